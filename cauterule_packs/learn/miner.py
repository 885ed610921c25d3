"""Draft rules, from the repairs that recur."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.failures import signatures
from cauterule_packs.failures.clusters import Failure
from cauterule_packs.failures.phrases import CAPTURE, as_pattern, common_phrases
from cauterule_packs.failures.repairs import Repair, occurrences
from cauterule_packs.history.model import agent_run_mark, is_pooled
from cauterule_packs.learn import wording
from cauterule_packs.learn.examples import examples
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.candidates import candidate_id
from cauterule_packs.rules.rule import Rule, latest
from cauterule_packs.safety.private import private_values
from cauterule_packs.text import squeezed

_MOST_WRITTEN_FROM = 5  # the earliest, so that a rule keeps its wording and id as history grows
_MOST_PHRASES = 3
_MOSTLY = 0.75  # where one command has this share of the cases, the rule is about that command


class Case(NamedTuple):
    failure: Failure
    repair: Repair


def mine(failures: Sequence[Failure]) -> list[Rule]:
    """Several drafts may answer one failure. Replay picks among them."""
    by_head: dict[tuple[str, str], dict[object, Failure]] = defaultdict(dict)  # one of each that look alike
    by_key: dict[tuple[str, str], list[Failure]] = defaultdict(list)
    for failure in failures:
        by_head[failure.project, failure.head].setdefault((failure.command, failure.error_line), failure)
        by_key[failure.project, failure.key].append(failure)
    cases = [Case(failure, repair) for failure in failures for repair in failure.repairs]
    rules: dict[tuple[str, str], Rule] = {}
    for group in (*_for_one_command(cases), *_for_several_commands(cases)):
        first = group[0].failure
        captured = {case.repair.captured for case in group}
        if group[0].repair.captured and len(captured) < 2 and not private_values(group[0].repair.captured):
            continue  # the word never varied, so the fix without the capture says more
        if _is_chance(group, by_key[first.project, first.key]):
            continue
        # The last is held out where two remain: the rule must also hold on a run that it was not written from.
        # Where this clone's own runs are enough for that, the others' are not needed.
        own = [case for case in group if not is_pooled(case.failure.agent_run)]
        sources = own if len(own) > 2 else group
        written_from = sources[: max(2, min(len(sources) - 1, _MOST_WRITTEN_FROM))]
        for rule in drafts(written_from, by_head[first.project, first.head].values()):
            rules.setdefault((first.project, rule.id), rule)
    return list(rules.values())


def drafts(cases: Sequence[Case], neighbours: Iterable[Failure] = ()) -> Iterator[Rule]:
    """A rule for each distinctive phrase that the cases share. `neighbours` supply the near miss."""
    repair, failures = _as_wide_as_tested(cases), [case.failure for case in cases]
    outputs = [_marked_output(case) for case in cases]
    phrases = common_phrases(outputs)
    capture = next((f"{{{name}}}" for name in placeholders.names(repair.fix) if name not in ("args", "command")), "")
    if capture:
        phrases = [phrase for phrase in phrases if CAPTURE in phrase]
    if not repair.command:
        phrases = [_anchored(phrase, outputs) for phrase in phrases]
    for phrase in phrases[:_MOST_PHRASES]:
        document = claim(repair, as_pattern(phrase).replace(CAPTURE, capture), failures)
        found = examples(Rule.from_document(document), failures, neighbours, repair.success)
        if found["fires"]:
            document = {**document, "examples": found, "provenance": _provenance(cases)}
            yield Rule.from_document(latest(document))


def claim(repair: Repair, pattern: str, failures: Sequence[Failure]) -> Document:
    """The id, `when` and `do` of the rule that answers this output with this repair."""
    when: Document = {"trigger": wording.trigger(repair.command, pattern), "command": repair.command, "output": pattern}
    when = {key: value for key, value in when.items() if value}
    is_whole_command = all(failure.command == repair.command for failure in failures)
    do = {"directive": wording.directive(repair, is_whole_command), repair.kind: repair.fix}
    return {"id": candidate_id(wording.slug_words(repair, pattern), when, do), "when": when, "do": do}


def _for_one_command(cases: list[Case]) -> Iterator[list[Case]]:
    """All the cases of each repair, then those of each error, since one repair may fix several."""
    for group in _grouped(cases, lambda case: (case.repair.command, case.repair.kind, case.repair.fix)):
        yield group
        yield from (each for each in _grouped(group, lambda case: case.failure.signature) if len(each) < len(group))


def _for_several_commands(cases: list[Case]) -> Iterator[list[Case]]:
    """One error with one fix under several commands, as a repair of what those commands have in common."""
    general = [Case(each.failure, repair) for each in cases if (repair := _for_any_command(each))]
    for group in _grouped(general, lambda case: (case.failure.key, case.repair.fix)):
        counts = Counter(case.repair.command for case in group)
        if max(counts.values()) >= len(group) * _MOSTLY:
            continue
        shared = " ".join(posixpath.commonprefix([command.split() for command in counts])).removesuffix(" -m")
        if shared or len(counts) > 2 or signatures.names_a_cause(group[0].failure.error_line):
            yield [Case(failure, repair._replace(command=shared, task="")) for failure, repair in group]


def _for_any_command(case: Case) -> Repair | None:
    """The repair, if it does not depend on the command: it comes first, or puts a variable or a runner in front."""
    repair = case.repair
    if repair.captured or not case.failure.can_be_known:
        return None
    if repair.kind == "run":
        return None if "{args}" in repair.fix else repair
    front = repair.fix.removesuffix(f" {repair.command} {{args}}")
    return None if front == repair.fix else repair._replace(fix=f"{front} {{command}}")


def _grouped(cases: list[Case], key: Callable[[Case], object]) -> list[list[Case]]:
    """Each group has the first case of each of two runs or more. Projects are never pooled."""
    groups: dict[object, dict[str, Case]] = defaultdict(dict)
    for case in cases:
        groups[case.failure.project, key(case)].setdefault(case.failure.agent_run, case)
    return [list(group.values()) for group in groups.values() if len(group) > 1]


def _is_chance(cases: list[Case], same_error: list[Failure]) -> bool:
    """The controls: the command soon worked without the change too, or had the same error with it."""
    worked_without = sum(case.repair.by_chance for case in cases)
    repair = cases[0].repair
    change = set(repair.fix.split()) - {*cases[0].failure.step.command.split(), "{args}", "{command}"}
    with_it = (each for each in same_error if change and change <= set(each.step.command.split()))
    failed_with = len({each.agent_run for each in with_it}) if repair.kind == "instead" or "cd" in change else 0
    return max(worked_without, failed_with) * 2 >= len(cases)


def _as_wide_as_tested(cases: Sequence[Case]) -> Repair:
    """`npm run build` for `yarn build` says nothing about `yarn add`."""
    repair = cases[0].repair
    if not repair.task or any(case.repair.task != repair.task for case in cases):
        return repair
    fix = repair.fix.replace("{args}", f"{placeholders.escape(repair.task)} {{args}}")
    return repair._replace(command=f"{repair.command} {repair.task}", fix=fix)


def _marked_output(case: Case) -> str:
    output, captured = case.failure.step.output, case.repair.captured
    return occurrences(captured).sub(CAPTURE, output) if captured else output


def _anchored(phrase: str, outputs: list[str]) -> str:
    """With the colon after the shell's name. In a rule for any command, it keeps out the tails of sentences."""
    return f": {phrase}" if all(f": {phrase}" in squeezed(output) for output in outputs) else phrase


def _provenance(cases: Sequence[Case]) -> Document:
    project = cases[0].failure.project
    marks = [agent_run_mark(failure.agent_run) for failure, _ in cases]
    return {"source": "history", **({"project": project} if project else {}), "written_from": marks}
