"""A rule that a person or a model worded, made into a candidate like the miner's."""

import re
import shlex
from collections.abc import Sequence

from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import Cluster, Failure
from cauterule_packs.failures.phrases import ANY_WORD, as_pattern, common_phrases
from cauterule_packs.failures.signatures import MASK
from cauterule_packs.grounding.ground import Grounder
from cauterule_packs.grounding.ranking import Likeness, distinctive_lines
from cauterule_packs.history.model import agent_run_mark
from cauterule_packs.learn import wording
from cauterule_packs.learn.examples import examples
from cauterule_packs.rules.candidates import candidate_id
from cauterule_packs.rules.event import EDIT, READ, SHELL
from cauterule_packs.rules.matcher import firings, step_firings
from cauterule_packs.rules.rule import Rule, latest, several
from cauterule_packs.safety.private import masked, private_values
from cauterule_packs.text import one_line

_MOST_SAMPLED = 8  # runs


def tied(when: Document, do: Document, cluster: Cluster, describing: str) -> Rule:
    """The failure is known, so `describing` only chooses the piece of its error to quote. Text-only if none."""
    grounder = Grounder([cluster], embeddings=False)
    rule = Rule.from_document({"id": "draft", "when": when, "do": do})
    return grounder.tie(rule, grounder.ranker.read(describing), [Likeness(cluster, 1, 0)]).rule


def as_candidate(rule: Rule, source: str, failures: Sequence[Failure], **provenance: str) -> Rule:
    """With its id, an example, and the runs that it was written from, which then cannot prove it."""
    when, do = rule.document["when"], rule.document["do"]
    document: Document = {"id": candidate_id(rule.trigger.removeprefix("when "), when, do), "when": when, "do": do}
    for failure in failures[:1]:
        command = masked(one_line(failure.command, 200), "{}")
        lines = (masked(one_line(line, 300)) for line in distinctive_lines(failure))
        if line := next((line for line in lines if firings([rule], command, line, 1)), None):
            document["examples"] = {"fires": [{"command": command, "exit": failure.step.exit or 1, "output": line}]}
        provenance |= {"project": failure.project} if failure.project else {}
    marks = list(dict.fromkeys(agent_run_mark(failure.agent_run) for failure in failures))
    return Rule.from_document({**document, "provenance": {"source": source, **provenance, "written_from": marks}})


def rule_for_failure(cluster: Cluster, rule_id: str, directive: str, kind: str, fix: str, source: str) -> Rule:
    """With the trigger and examples that history gives. `kind` is "run" or "instead"."""
    sample = list({failure.agent_run: failure for failure in cluster.failures}.values())[-_MOST_SAMPLED:]
    if fix and kind == "instead":
        if cluster.tool != SHELL:
            raise CauterError("this is no shell call, so no command can take its place. Give the directive alone.")
        fix = _with_args(fix, sample)
    scope = _scope(cluster, sample, fix if kind == "instead" else "")
    do = {"directive": directive, **({kind: fix} if fix else {})}
    subject = " or ".join(several(scope.get("command"))) if cluster.tool == SHELL else f"The {cluster.tool} tool"
    rules = []
    for pattern in _patterns(cluster, sample):
        when = {"trigger": wording.trigger(subject, pattern), **scope, "output": pattern}
        rules.append(Rule.from_document({"id": rule_id, "when": when, "do": do}))
    hit = [[failure for failure in sample if step_firings([rule], failure.step)] for rule in rules]
    rule, failures = max(zip(rules, hit, strict=True), key=lambda each: len(each[1]), default=(None, []))
    if rule is None or len(failures) < 2:
        raise CauterError(f"no words of the error of {cluster.key} stay the same. Write the rule with `cauter new ID`.")
    provenance = {"source": source, "failure": cluster.key, **({"project": cluster.project} if cluster.project else {})}
    document = {**rule.document, "examples": examples(rule, failures, ()), "provenance": provenance}
    return Rule.from_document(latest(document))


def _patterns(cluster: Cluster, sample: Sequence[Failure]) -> list[str]:
    """Only from the error line, so that the rule matches what the notice quoted."""
    phrases = common_phrases([failure.error_line for failure in sample])
    steady = cluster.signature.strip(f"{MASK} ")
    if " " in steady and not private_values(steady):
        phrases.append(steady.replace(MASK, ANY_WORD, 1).partition(MASK)[0].strip())
    for status in re.findall(r"\b[45]\d\d\b", cluster.signature)[:1]:  # a number that is no accident
        phrases = [f"{phrase} {status}" for phrase in phrases] + phrases
    return [as_pattern(phrase) for phrase in phrases]


def _scope(cluster: Cluster, sample: Sequence[Failure], instead: str) -> Document:
    """The tool, and the commands or the file where the error alone does not tell."""
    if cluster.tool != SHELL:
        target = cluster.signature.partition(": ")[0]
        if all(re.match(rf"https?://{re.escape(target)}/", each.command) for each in sample):
            return {"tool": cluster.tool, "file": f"**/{target}/**"}
        is_about_a_file = cluster.tool in (READ, EDIT) and all(each.command.endswith(target) for each in sample)
        return {"tool": cluster.tool, **({"file": f"**/{target}"} if target and is_about_a_file else {})}
    commands = list(dict.fromkeys(_replaced(each, instead) if instead else each.head for each in sample))
    if len(commands) == 1:
        return {"command": commands[0]}
    return {"command": commands} if instead else {}


def _replaced(failure: Failure, instead: str) -> str:
    """The words that the fix stands for. `{args}` is the rest."""
    for repair in failure.repairs:
        if repair.kind == "instead" and repair.fix == instead and repair.command:
            return repair.command
    head, new = failure.head.split(), instead.split()
    length = max((index + 1 for index, word in enumerate(head) if word in new and "{args}" in new), default=len(head))
    refused = [word for word in failure.command.split() if word[0] == "-" and word in failure.error_line.split()]
    return shlex.join([*head[:length], *(word for word in refused if word not in new)])


def _with_args(instead: str, sample: Sequence[Failure]) -> str:
    """An agent writes the line that worked for it, and the rule is for the next one's arguments."""
    if "{args}" in instead:
        return instead
    for failure in reversed(sample):
        arguments = " ".join(failure.command.split()[len(failure.head.split()) :])
        if arguments and instead.endswith(f" {arguments}"):
            return instead.removesuffix(arguments) + "{args}"
    ends_as_the_head = any(instead.split()[-1] in each.head.split() for each in sample)
    return f"{instead} {{args}}" if ends_as_the_head else instead
