"""The figures behind `cauter report`."""

from collections import Counter
from collections.abc import Container
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import Failure
from cauterule_packs.history.model import AgentRun, is_pooled
from cauterule_packs.learn.extraction import Extraction, extract
from cauterule_packs.learn.matching import matching
from cauterule_packs.learn.uncovered import NO_LESSON, Repeat, repeats
from cauterule_packs.packs.tests import with_tests
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.verdict import INCONCLUSIVE, Blame, Cause, Judgement
from cauterule_packs.reports.before_after import BeforeAfter, before_and_after
from cauterule_packs.reports.guards import guarded_calls
from cauterule_packs.reports.outcomes import Outcomes, outcomes
from cauterule_packs.reports.periods import Period, periods_of
from cauterule_packs.reports.summary import Summary, summary
from cauterule_packs.reports.value import Help, Value
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.official import is_bundled
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted

OVERRIDDEN_REMEDY = "It keeps being overridden. Narrow it, add an entry to `exceptions` in the config, or retire it."
KINDS_OF_FAILURE = {
    "repeats_with_rule": "a repeat that has a rule",
    "repeats_without_rule": "a repeat with no rule",
    "other_failures": "new, a bug in the code, or a look around",
}
_MOST_COSTS = 10


class CauseCount(NamedTuple):
    cause: Cause
    whose: str  # in its released spelling, for JSON
    rules: int

    @property
    def kind(self) -> str:
        return Blame(self.whose).words


class Report(NamedTuple):
    summary: Summary
    periods: list[Period]  # of the shell's steps, and of its failures by `KINDS_OF_FAILURE`
    value: Value
    records: list[Outcomes]
    without_rule: list[Repeat]  # the costliest first
    judged: int
    not_judged: int  # they have a scenario, which was not run
    causes: list[CauseCount]
    pooled_runs: int
    merges: list[BeforeAfter]
    unproven: list[CauseCount]  # `causes`, less the official rules, which nobody here has to mend

    @property
    def failures_line(self) -> str:
        said = f"Of {counted(self.total('steps'), 'shell command')}, {self.failures:,} failed."
        if not self.repeats:
            return f"{said} None of them repeated a failure that a rule could spare." if self.failures else said
        ruled = self.total("repeats_with_rule")
        return f"{said} {self.repeats:,} repeated an earlier run's mistake, and {ruled:,} of those have a rule."

    @property
    def pooled_line(self) -> str:
        pooled = f"Of the runs, {self.pooled_runs:,} came from other clones, which do not share every step."
        return pooled if self.pooled_runs else ""

    @property
    def costliest(self) -> list[Repeat]:
        return self.without_rule[:_MOST_COSTS]

    @property
    def known(self) -> list[Repeat]:
        return [each for each in self.without_rule if each.cluster.is_known]

    def total(self, field: str) -> int:
        return sum(period.counts[field] for period in self.periods)

    @property
    def repeats(self) -> int:
        return self.total("repeats_with_rule") + self.total("repeats_without_rule")

    @property
    def failures(self) -> int:
        return self.repeats + self.total("other_failures")

    def as_json(self) -> dict[str, Any]:
        return {
            "summary": self.summary.as_json(),
            "trajectories": self.summary.agent_runs,
            "pooled": self.pooled_runs,
            "steps": self.total("steps"),
            "failures": self.failures,
            "periods": [
                {"label": label, **{key: counts[key] for key in ("steps", *KINDS_OF_FAILURE)}}
                for label, counts in self.periods
            ],
            "rules": [each.as_json() for each in self.records],
            "merges": [each.as_json() for each in self.merges],
            "costliest": [{**each.as_json(), "steps_spent": each.cluster.cost} for each in self.costliest],
            "known": [each.as_json() for each in self.known],
            "guards": [each.as_json() for each in self.summary.guards],
            **self.value.as_json(),
            "inconclusive": {
                "judged": self.judged,
                "not_judged": self.not_judged,
                "rate": round(sum(each.rules for each in self.causes) / self.judged, 3) if self.judged else None,
                "causes": [each._asdict() for each in self.causes],
            },
        }


def recording_line(repeat: Repeat) -> str:
    """For a known failure: its key, and how to record its fix unless it has one or the next step says so."""
    key = repeat.cluster.key
    if not repeat.cluster.is_known:
        return ""
    told = f"Known failure {key}: agents that hit it are told so."
    if repeat.state in ("has-rule", "on-branch") or key in (repeat.remedy or ""):
        return told
    return f"{told} To record its fix: `cauter new ID --from {key} --directive TEXT`."


def report(project: Project, since: float, scenarios: bool) -> Report:
    """Of the runs that began since then. Whether a failure is a repeat is judged on all of history."""
    extraction = extract(project)
    found = repeats(project, extraction)
    lessons = [_as_it_stands(each, extraction) for each in found if each.state not in NO_LESSON]
    with Analysis.open(project) as whole:
        analysis = whole.since(since)
        records, starts = outcomes(extraction.settled.active, analysis, project.root), analysis.starts()
        runs = dict(zip(analysis.projects, map(_Run._make, analysis.of_each_run(_run, [guarded_calls])), strict=True))
    value, counts = _repeats(lessons, runs, extraction.settled.active)
    without_rule = [recent for each in lessons if each.state != "has-rule" and (recent := _within(each, runs))]
    judgements, not_judged = _judgements(project, extraction, scenarios)
    own = {name: time for name, time in starts.items() if time and not analysis.projects[name]}
    return Report(
        summary(project, since),
        periods_of([(starts[name], counts[name]) for name in runs]),
        value,
        records,
        sorted(without_rule, key=lambda each: -each.cluster.cost),
        len(judgements),
        not_judged,
        _causes(judgements),
        sum(map(is_pooled, runs)),
        before_and_after(project, records, extraction.failures, own),
        _causes([each for each in judgements if scenarios or not is_bundled(each.rule)]),
    )


def _causes(judgements: list[Judgement]) -> list[CauseCount]:
    causes = Counter(each.cause for each in judgements if each.cause and each.verdict == INCONCLUSIVE)
    return [CauseCount(cause, cause.blame or "", count) for cause, count in causes.most_common()]


def _within(repeat: Repeat, runs: Container[str]) -> Repeat | None:
    failures = [each for each in repeat.cluster.failures if each.agent_run in runs]
    return repeat._replace(cluster=repeat.cluster._replace(failures=failures)) if failures else None


def _as_it_stands(repeat: Repeat, extraction: Extraction) -> Repeat:
    """A candidate that passes helps nobody until it is promoted."""
    if repeat.state == "has-rule" and repeat.rule and repeat.rule not in extraction.settled.active:
        return repeat._replace(state="candidate", remedy="Run `cauter learn --branch`.")
    return repeat


def _judgements(project: Project, extraction: Extraction, scenarios: bool) -> tuple[list[Judgement], int]:
    """Without its scenario a proven rule would look unproven, so it is left out instead."""
    known = {each.rule.id for each in extraction.judgements}
    others = [*extraction.settled.active, *extraction.settled.waiting, *Candidates(project).waiting()]
    others = list({rule.id: rule for rule in others if rule.id not in known}.values())
    chosen = [each.rule for each in with_tests(others, fetch=scenarios) if scenarios or not each.rule.scenarios]
    return extraction.judgements + judge_rules(chosen, project, scenarios=scenarios), len(others) - len(chosen)


class _Run(NamedTuple):
    steps: int  # the shell's
    failures: int
    shown: list[str]
    briefed: list[str]
    noticed: list[str]


def _run(agent_run: AgentRun) -> _Run:
    steps = agent_run.steps
    shell = [step for step in steps if step.tool == SHELL]
    briefed, noticed = ([each for step in steps for each in step.subjects(act)] for act in ("brief", "notice"))
    shown = [name for step in steps for name in step.shown]
    return _Run(len(shell), sum(step.failed for step in shell), shown, briefed, noticed)


def _repeats(lessons: list[Repeat], runs: dict[str, _Run], active: list[Rule]) -> tuple[Value, dict[str, Counter[str]]]:
    """The help that each got, and each run's counts. A failure is a repeat if an earlier run had it too."""
    value = Value()
    counts = {name: Counter(steps=run.steps, other_failures=run.failures) for name, run in runs.items()}
    for lesson in lessons:
        kind = "repeats_with_rule" if lesson.state == "has-rule" else "repeats_without_rule"
        for failure in lesson.cluster.failures:
            if failure.agent_run in runs and failure.agent_run != lesson.cluster.failures[0].agent_run:
                value.repeats.append((failure, _help(failure, runs[failure.agent_run], active)))
                if failure.step.tool == SHELL and failure.step.failed:
                    counts[failure.agent_run].update({kind: 1, "other_failures": -1})
    return value, counts


def _help(failure: Failure, run: _Run, active: list[Rule]) -> Help:
    """A hook gives the same advice or notice once a run, so it counts for the rest of that run."""
    if run.briefed and matching([rule for rule in active if rule.id in run.briefed], failure):
        return Help.BRIEFED
    if failure.key in run.noticed or failure.wider_key in run.noticed:  # no specific rule matched
        return Help.NOTICED
    is_advised = failure.step.shown or (run.shown and matching([r for r in active if r.id in run.shown], failure))
    return Help.ADVISED if is_advised else Help.UNAIDED
