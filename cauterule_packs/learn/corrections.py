"""What a transcript marks as a person's correction. Among other messages, it takes a model to find one."""

import re

from cauterule_packs.failures.clusters import Cluster, Failure, failures_of
from cauterule_packs.grounding.ground import ALWAYS
from cauterule_packs.grounding.terms import keys_in, terms_of
from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.tools import USER
from cauterule_packs.learn import wording
from cauterule_packs.learn.drafting import as_candidate, tied
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import one_line

_STEPS_BACK, _LONGEST = 8, 600


def corrections_in(agent_run: AgentRun) -> list[Rule]:
    """Candidates, each tied to the failure that came just before it, or else left as text only."""
    rules = []
    for index, step in enumerate(agent_run.steps):
        if step.tool == USER and step.command == "correction" and step.output.strip():
            recent = [each for each in failures_of(agent_run) if 0 < index - each.index_of_step <= _STEPS_BACK]
            rules.append(_rule(one_line(step.output, _LONGEST), recent))
    return rules


def _rule(words: str, recent: list[Failure]) -> Rule:
    parts = re.match(r"(?i)((?:when|whenever) .+?), (?:then )?(.+)", words)
    condition, advice = parts.groups() if parts else ("", words)
    do = {"directive": advice[0].upper() + advice[1:] + ("" if advice[-1] in ".!" else ".")}
    failure = _meant(words, recent, sure=not re.match(r"(?i)always|never", advice))
    if failure is None:
        text_only = Rule.from_document({"id": "draft", "when": {"trigger": condition or ALWAYS}, "do": do})
        return as_candidate(text_only, "correction", [])
    cluster = Cluster(failure.project, failure.head, "", [failure])
    rule = tied({"trigger": condition or f"{failure.head} fails"}, do, cluster, describing=condition)
    if not condition and rule.outputs:
        when = {**rule.document["when"], "trigger": wording.trigger(failure.head, rule.outputs[0])}
        rule = Rule.from_document({**rule.document, "when": when})
    return as_candidate(rule, "correction", [failure])


def _meant(words: str, recent: list[Failure], sure: bool) -> Failure | None:
    """The failure that shares most with the words, else the last. A house rule may follow a failure by chance."""
    keys = {term.key for term in terms_of(words)}

    def shared(failure: Failure) -> int:
        return len(keys & keys_in(f"{failure.command} {failure.error_line}"))

    failure = max(reversed(recent), key=shared, default=None)
    return failure if failure and (sure or shared(failure)) else None
