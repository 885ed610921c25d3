"""What became of a rule's advice: where it was shown, whether the agent followed it, and whether that worked."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.learn.matching import firings_here
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.from_rule import trial_evidence
from cauterule_packs.replay.matches import Match, Record
from cauterule_packs.replay.verdict import Evidence
from cauterule_packs.rules.matcher import step_guards
from cauterule_packs.rules.rule import Rule

RECORD_COLUMNS = (
    "rule",
    "failures matched",
    "shown",
    "followed",
    "worked",
    "failed anyway",
    "found it alone",
    "false alarms",
)


class Counts(NamedTuple):
    steps: int
    followed: int | None  # None for a rule with no fix to follow
    worked: int | None
    failed_anyway: int | None


class Outcomes(NamedTuple):
    rule: Rule
    matches: list[Match]  # oldest first

    @property
    def matched(self) -> int:
        return sum(each.failed for each in self.matches)

    @property
    def false_alarms(self) -> int:
        return sum(each.false_alarm for each in self.matches)

    @property
    def last_matched(self) -> float | None:
        return max((each.time for each in self.matches if each.time and not each.false_alarm), default=None)

    @property
    def trial(self) -> Evidence | None:
        return trial_evidence(self.rule)

    @property
    def cells(self) -> tuple[int | None, ...]:
        """For `RECORD_COLUMNS`, after the first."""
        shown, alone = self.counts(shown=True), self.counts(shown=False)
        after_showing = shown[1:] if shown.steps else (None, None, None)
        return self.matched, shown.steps, *after_showing, alone.followed, self.false_alarms

    def counts(self, shown: bool) -> Counts:
        """Where a hook showed the rule, or else at the failures where the agent was on its own."""
        found = [each.attempt for each in self.matches if each.shown == shown and (shown or each.failed)]
        if not self.rule.fix:
            return Counts(len(found), None, None, None)
        results = [each.worked for each in found]
        return Counts(len(found), sum(each.followed for each in found), results.count(True), results.count(False))

    def as_json(self) -> dict[str, Any]:
        shown = self.counts(shown=True)._asdict()
        return {
            "id": self.rule.id,
            "met": self.matched,
            "shown": shown.pop("steps"),
            **shown,
            "not_shown": self.counts(shown=False)._asdict(),
            "false_alarms": self.false_alarms,
            "last_met": self.last_matched,
            **({"trial": self.trial.facts} if self.trial else {}),
        }


def busiest(found: Iterable[Outcomes]) -> list[Outcomes]:
    """Those that have something to show, most first."""
    busy = [each for each in found if each.matched or each.false_alarms or each.counts(shown=True).steps]
    return sorted(busy, key=lambda each: -each.matched)


def outcomes(rules: Sequence[Rule], analysis: Analysis, root: Path | None = None) -> list[Outcomes]:
    """Less the matches at which a rule gives way to another. With `root`, one for another kind of project has none."""
    records = analysis.records(rules)
    silent = _giving_way(records, analysis, root)
    return [
        Outcomes(rule, [each for each in found if each.shown or (rule.id, each.place) not in silent])
        for rule, found, _ in records
    ]


def _giving_way(records: list[Record], analysis: Analysis, root: Path | None) -> set[tuple[str, tuple[str, int]]]:
    by_step: dict[tuple[str, int], list[tuple[Rule, Match]]] = defaultdict(list)
    for rule, found, _ in records:
        for each in found:
            by_step[each.place].append((rule, each))
    silent = set()
    for place in sorted(by_step):
        rules, first = [rule for rule, _ in by_step[place]], by_step[place][0][1]
        if rules[1:] or (root and first.advised and first.unknown):
            step = analysis.step_of(first)
            speaking = [*firings_here(rules, step, None if first.project else root), *step_guards(rules, step)]
            silent |= {(name, place) for name in {rule.id for rule in rules} - {each.rule.id for each in speaking}}
    return silent
