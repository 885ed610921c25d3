"""Of the drafts that answer one failure, replay keeps the best."""

from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.failures.episodes import check_options
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.history import history_evidence
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.matches import Record
from cauterule_packs.replay.verdict import PASS, Evidence, Judgement
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.rule import Guard, Rule, latest
from cauterule_packs.safety.commands import command_findings
from cauterule_packs.safety.harmless import doubts
from cauterule_packs.safety.private import private_values
from cauterule_packs.shell.parse import parse

_MOST_OTHER_ENDINGS = 0.05  # a filter such as `| grep x` can hide the error of a command that never works


def best_drafts(drafts: Sequence[Rule], analysis: Analysis) -> list[Judgement]:
    """The strongest first. A draft is dropped if stronger ones already match most of its failures."""
    chosen: dict[str, Rule] = {}
    met: set[tuple[str, int]] = set()
    weighed = ((record, history_evidence(record, analysis.gates)) for record in analysis.records(drafts))
    for record, evidence in sorted(weighed, key=lambda each: _strength(each[0].rule, each[1]), reverse=True):
        rule, facts = record.rule, evidence.facts
        steps = {each.place for each in record.matches if each.advised}
        is_matched_already = rule.id in chosen or len(steps & met) * 2 >= len(steps)
        if is_matched_already or facts["error_in_success"] or not facts["succeeded"]:
            continue
        is_proven_here = evidence.proves and not facts["rests_on_pooled"]
        chosen[rule.id] = _guarded(rule, Guard.WARN) if is_proven_here and _can_guard(record) else rule
        met |= steps
    return judge_rules(list(chosen.values()), None, scenarios=False, history=analysis)


def with_fix_guard(judgement: Judgement, root: Path) -> Judgement:
    """A command that never worked is corrected before it runs, if the other one is proven or harmless."""
    rule, live = judgement.rule, judgement.evidence.get("live")
    if judgement.verdict != PASS or rule.guard != Guard.WARN or rule.provenance.source != "history":
        return judgement
    failed = [example.command for example in rule.examples("fires")]
    if not (live and live.proves) and doubts(rule.instead, failed, root):
        return judgement
    return judgement._replace(rule=_guarded(rule, Guard.FIX))


def _guarded(rule: Rule, guard: Guard) -> Rule:
    return Rule.from_document(latest({**rule.document, "do": {**rule.document["do"], "guard": guard.value}}))


def _can_guard(record: Record) -> bool:
    """The command never worked, and its rewrite needs no word of the output, which a guard does not see."""
    rule, advised = record.rule, sum(each.advised for each in record.matches)
    if not (rule.commands and rule.instead and set(placeholders.names(rule.fix)) <= {"args"}):
        return False
    if any(check_options(each) for pattern in rule.commands for each in parse(pattern).commands):
        return False  # a check fails only where it finds a fault
    other_endings = sum(each.other_endings for each in record.silences)
    return not any(each.successes for each in record.silences) and other_endings <= advised * _MOST_OTHER_ENDINGS


def _strength(rule: Rule, evidence: Evidence) -> tuple[float, ...]:
    facts, safe = evidence.facts, not command_findings(rule.fix)
    return (
        safe and evidence.proves,
        safe,
        not private_values(rule.fix),
        -rule.fix.count("&&"),  # the fewest commands
        facts["succeeded"] or 0,
        (facts["followed"] or 0) / (facts["seen"] or 1),
        rule.fix.count(" -"),  # all else equal, an option that every run gave stays in the fix
    )
