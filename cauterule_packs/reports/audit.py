"""The active rules that history counts against: stale, no longer working, or noisy."""

from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.problems import Document
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.from_rule import is_prohibition
from cauterule_packs.replay.history import stopped_successes
from cauterule_packs.replay.matches import Match, learned_in
from cauterule_packs.reports.narrowing import narrower
from cauterule_packs.reports.outcomes import Outcomes, outcomes
from cauterule_packs.review.amend import CONFIG, Amendment, path_of, retirement
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import RuleSet
from cauterule_packs.text import counted, one_line

_DAY = 86_400
_ENOUGH_RUNS = 3
_LATEST_TRIES = 5


class Staleness(NamedTuple):
    """A rule is stale once it has matched nothing for this long, and in this many runs."""

    days: int = 90
    runs: int = 20


class Concern(NamedTuple):
    rule: Rule
    kind: str  # stale, stopped-working or noisy
    reason: str
    amendment: Amendment | None  # None where only a person can say how to narrow it


class Audit(NamedTuple):
    agent_runs: int
    records: list[Outcomes]
    concerns: list[Concern]


def audit(project: Project, rules: RuleSet, staleness: Staleness, now: float) -> Audit:
    with Analysis.open(project) as analysis:
        auditor, found = _Auditor(project, rules, analysis), outcomes(rules.active, analysis)
        concerns = (
            auditor.noisy_guard(each) or auditor.misfiring(each) or auditor.stale(each, staleness, now)
            for each in found
        )
        return Audit(len(analysis.projects), found, [each for each in concerns if each])


class _Auditor:
    def __init__(self, project: Project, rules: RuleSet, analysis: Analysis) -> None:
        self.project = project
        self.config = rules.config
        self.analysis = analysis
        self.starts = [(analysis.projects[name], started) for name, started in analysis.starts().items()]
        self.errors = {each.place: each.signature for each in analysis.failures()}

    def noisy_guard(self, record: Outcomes) -> Concern | None:
        rule, stopped = record.rule, stopped_successes(record.matches)
        if not stopped:
            return None
        reason = (
            f"Its guard matches {counted(len(stopped), 'command')} that succeeded, such as `{_command(stopped[-1])}`. "
            "Without the guard it gives advice only after a failure."
        )
        return Concern(rule, "noisy", reason, self._narrowing(rule, reason, "do", {"guard": None}))

    def misfiring(self, record: Outcomes) -> Concern | None:
        """Narrowing comes before retiring: a fix that fails on one error may still be right for another."""
        rule, fired = record.rule, [each for each in record.matches if each.advised]
        good = [each for each in fired if each.attempt.worked]
        served = {self.errors.get(each.place) for each in good}
        others = [each for each in fired if good and each.failed and self.errors.get(each.place) not in served]
        bad = [each for each in fired if each.false_alarm]
        bad += [each for each in others if each.attempt.worked is False or not each.attempt.followed]
        noisy = _runs(bad) >= _ENOUGH_RUNS and len(bad) * 3 >= len(good)
        if noisy:
            reason = (
                f"It fired on {counted(len(bad), 'step')} in {counted(_runs(bad), 'run')} where its fix was no use, "
                f"such as `{_command(bad[-1])}`."
            )
            kept = good or [each for each in fired if each.failed]
            if change := narrower(rule, kept, bad, self.analysis):
                [(field, value)] = change.items()
                reason += (
                    f" With when.{field} `{value}` it still matches the {counted(len(kept), 'failure')} that it serves."
                )
                return Concern(rule, "noisy", reason, self._narrowing(rule, reason, "when", change))
        return self._stopped_working(record) or (Concern(rule, "noisy", reason, None) if noisy else None)

    def stale(self, record: Outcomes, staleness: Staleness, now: float) -> Concern | None:
        """A pack's rule costs nothing while it waits. Text-only rules and prohibitions do their work without firing."""
        rule = record.rule
        if rule.pack or rule.is_text_only or is_prohibition(rule):
            return None
        if not self._is_idle(rule, record.last_matched or 0, staleness, now):
            return None
        changed = Git(self.project.root).lookup(
            "log", "-1", "--no-show-signature", "--format=%ct", "--", path_of(self.project, rule)
        )
        since = max(record.last_matched or 0, int(changed) if changed else now)
        if not self._is_idle(rule, since, staleness, now) or self._may_be_preventing(rule, now - staleness.days * _DAY):
            return None
        days, runs = int((now - since) / _DAY), self._runs_since(rule, since)
        reason = f"It has had no failure to match in {counted(days, 'day')} and {counted(runs, 'run')}."
        return Concern(rule, "stale", reason, retirement(self.project, rule, reason))

    def _stopped_working(self, record: Outcomes) -> Concern | None:
        by_run: dict[str, bool] = {}
        for each in record.matches:
            if (worked := each.attempt.worked) is not None:
                by_run[each.agent_run] = by_run.get(each.agent_run, False) or worked
        latest = list(by_run.values())[-_LATEST_TRIES:]
        if latest.count(False) < _ENOUGH_RUNS or latest[-1]:
            return None
        share = f"{latest.count(False)} of the last {len(latest)}"
        reason = f"Its fix failed in {share} runs that tried it, with no edit in between."
        return Concern(record.rule, "stopped-working", reason, retirement(self.project, record.rule, reason))

    def _is_idle(self, rule: Rule, since: float, staleness: Staleness, now: float) -> bool:
        return now - since >= staleness.days * _DAY and self._runs_since(rule, since) >= staleness.runs

    def _runs_since(self, rule: Rule, since: float) -> int:
        return sum(project == (learned_in(rule) or "") and started > since for project, started in self.starts)

    def _may_be_preventing(self, rule: Rule, since: float) -> bool:
        """An agent that has read an exported rule uses its fix from the start, and never hits the failure."""
        text = max(placeholders.split(rule.fix)[0], key=len).strip()
        if not text or not self.config.items("exports"):
            return False
        steps = (step for each in self.analysis.since(since).agent_runs() for step in each.steps)
        return any(step.tool == SHELL and text in step.command and not step.failed for step in steps)

    def _narrowing(self, rule: Rule, reason: str, section: str, change: Document) -> Amendment:
        """In the rule's file, or as an override where it is a pack's or has one already. None removes a field."""
        [(field, value)] = change.items()
        overridden = rule.pack or field in (self.config.section("overrides").get(rule.id) or {}).get(section, {})

        def edit(editor: Editor) -> None:
            if overridden:
                editor.put(("overrides", rule.id, section, field), value)
            elif value is None:
                editor.remove((section, field))
            else:
                editor.put((section, field), value)

        return Amendment(rule, "narrow", reason, {CONFIG if overridden else path_of(self.project, rule): edit})


def _runs(found: Sequence[Match]) -> int:
    return len({each.agent_run for each in found})


def _command(match: Match) -> str:
    return one_line(match.command.partition("\n")[0], 60)
