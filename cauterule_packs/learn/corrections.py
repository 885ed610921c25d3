"""What a person tells the agent in the middle of a run, where it is meant to hold for other runs too."""

import re

from cauterule_packs.failures.clusters import Cluster, Failure, failures_of
from cauterule_packs.grounding.terms import keys_in, terms_of
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.history.tools import USER
from cauterule_packs.learn import wording
from cauterule_packs.learn.drafting import as_candidate, tied
from cauterule_packs.learn.standing import CONDITIONAL, LONGEST_MESSAGE, advice_in, instruction_in
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import one_line

_STEPS_BACK = 8


def corrections_in(agent_run: AgentRun) -> list[Rule]:
    """Candidates, each tied to the failure that came just before it, or else left as text only."""
    rules, failures = [], None
    for index, step in enumerate(agent_run.steps):
        if step.tool != USER or len(step.output) > LONGEST_MESSAGE or step.thread:
            continue
        if not _correction(step, after_failure=True):  # most messages, and finding the failures is slow
            continue
        failures = failures_of(agent_run) if failures is None else failures
        recent = [each for each in failures if 0 < index - each.index_of_step <= _STEPS_BACK]
        if words := _correction(step, after_failure=bool(recent)):
            rules.append(_rule(words, recent, agent_run.steps[max(index - _STEPS_BACK, 0) : index]))
    return rules


def _correction(step: Step, after_failure: bool) -> str | None:
    if step.command == "correction":  # the transcript says that it is one
        return one_line(step.output, LONGEST_MESSAGE)
    return instruction_in(step.output, after_failure)


def _rule(words: str, recent: list[Failure], before: list[Step]) -> Rule:
    advice = advice_in(words)
    parts = re.match(CONDITIONAL, advice)
    condition, advice = parts.groups() if parts else ("", advice)
    do = {"directive": advice[0].upper() + advice[1:] + ("" if advice[-1] in ".!" else ".")}
    failure = _meant(words, recent, sure=not re.match(r"(?i)always|never", advice))
    if failure is None:
        text_only = Rule.from_document(
            {"id": "draft", "when": {"trigger": condition or _occasion(words, before)}, "do": do}
        )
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


def _occasion(words: str, before: list[Step]) -> str:
    programs = [step.command.split()[0] for step in reversed(before) if step.tool == SHELL and step.command.split()]
    named = next((program for program in programs if program in re.findall(r"[\w./-]*\w", words)), None)
    return f"about to run {named}" if named else "working in this repository"
