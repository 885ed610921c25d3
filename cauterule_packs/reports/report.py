"""The figures behind `cauter report`."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import Failure
from cauterule_packs.history.model import AgentRun, is_pooled
from cauterule_packs.learn.extraction import Extraction, Progress
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.learn.matching import matching
from cauterule_packs.learn.uncovered import NO_LESSON, Repeat, repeats, uninstalled_rules
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.verdict import CAUSES, INCONCLUSIVE, Blame, Judgement
from cauterule_packs.reports.before_after import BeforeAfter, before_and_after
from cauterule_packs.reports.guards import GuardedCall, GuardRecord, guard_records, guarded_calls
from cauterule_packs.reports.outcomes import Outcomes, outcomes
from cauterule_packs.reports.periods import Period, periods_of
from cauterule_packs.reports.value import Help, Value
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted

OVERRIDDEN_REMEDY = "It keeps being overridden. Narrow it, add an entry to `exceptions` in the config, or retire it."
_MOST_COSTS = 10


class CauseCount(NamedTuple):
    cause: str
    whose: str  # in its released spelling, for JSON
    rules: int

    @property
    def kind(self) -> str:
        return Blame(self.whose).words


class Report(NamedTuple):
    name: str
    agent_runs: int
    periods: list[Period]
    value: Value
    records: list[Outcomes]
    guards: list[GuardRecord]
    without_rule: list[Repeat]  # the costliest first
    judged: int
    not_judged: int  # they have a scenario, which was not run
    causes: list[CauseCount]
    pooled_runs: int
    merges: list[BeforeAfter]

    @property
    def pooled_line(self) -> str:
        pooled = f"Of the runs, {self.pooled_runs:,} came from other clones, which share only failures and repairs."
        return pooled if self.pooled_runs else ""

    @property
    def costliest(self) -> list[Repeat]:
        return self.without_rule[:_MOST_COSTS]

    @property
    def known(self) -> list[Repeat]:
        return [each for each in self.without_rule if each.cluster.is_known]

    def total(self, field: str) -> int:
        return sum(getattr(period, field) for period in self.periods)

    @property
    def repeats(self) -> int:
        return self.total("repeats_with_rule") + self.total("repeats_without_rule")

    @property
    def failures(self) -> int:
        return self.repeats + self.total("other_failures")

    @property
    def inconclusive(self) -> int:
        return sum(each.rules for each in self.causes)

    @property
    def verdict_line(self) -> str:
        left_out = ""
        if self.not_judged:
            left_out = f" Not judged: {counted(self.not_judged, 'rule')} with a scenario, which --scenarios runs."
        if not self.judged:
            return f"No rule or candidate was judged.{left_out}"
        share = f"{self.inconclusive:,} of {self.judged:,} ({self.inconclusive / self.judged:.0%})"
        return f"Inconclusive: {share} of the rules and candidates judged.{left_out}"

    def as_json(self) -> dict[str, Any]:
        return {
            "trajectories": self.agent_runs,
            "pooled": self.pooled_runs,
            "steps": self.total("steps"),
            "failures": self.failures,
            "periods": [each._asdict() for each in self.periods],
            "rules": [each.as_json() for each in self.records],
            "merges": [each.as_json() for each in self.merges],
            "costliest": [{**each.as_json(), "steps_spent": each.cluster.cost} for each in self.costliest],
            "known": [each.as_json() for each in self.known],
            "guards": [each.as_json() for each in self.guards],
            **self.value.as_json(),
            "inconclusive": {
                "judged": self.judged,
                "not_judged": self.not_judged,
                "rate": round(self.inconclusive / self.judged, 3) if self.judged else None,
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


def report(project: Project, scenarios: bool, progress: Progress) -> Report:
    extraction = learn(project, Options(), progress=progress).extraction
    explained = [
        _as_it_stands(each, extraction) for each in repeats(project, extraction, uninstalled_rules(project, extraction))
    ]
    walk = _Walk([each for each in explained if each.state not in NO_LESSON], extraction.active)
    with Analysis.open(project) as analysis:
        found = outcomes(extraction.active, analysis, project.root)
        walk.through(analysis.agent_runs())
    without_rule = [each for each in explained if each.state not in ("has-rule", *NO_LESSON)]
    judgements, not_judged = _judgements(project, extraction, scenarios)
    causes = Counter(each.cause or "" for each in judgements if each.verdict == INCONCLUSIVE)
    return Report(
        project.root.name,
        len(walk.runs),
        periods_of(walk.runs),
        walk.value,
        found,
        guard_records(walk.guarded),
        sorted(without_rule, key=lambda each: -each.cluster.cost),
        len(judgements),
        not_judged,
        [CauseCount(cause, CAUSES[cause] or "", count) for cause, count in causes.most_common()],
        sum(map(is_pooled, extraction.own_runs)),
        before_and_after(project, found, extraction.failures, walk.started),
    )


def _as_it_stands(repeat: Repeat, extraction: Extraction) -> Repeat:
    """A candidate that passes helps nobody until it is promoted."""
    if repeat.state == "has-rule" and repeat.rule and repeat.rule not in extraction.active:
        return repeat._replace(state="candidate", remedy=f"Run `cauter promote {repeat.rule.id}`.")
    return repeat


def _judgements(project: Project, extraction: Extraction, scenarios: bool) -> tuple[list[Judgement], int]:
    """Without its scenario a proven rule would look unproven, so it is left out instead."""
    known = {each.rule.id for each in extraction.judgements}
    others = [*extraction.active, *extraction.waiting, *Candidates(project).waiting()]
    others = list({rule.id: rule for rule in others if rule.id not in known}.values())
    chosen = [rule for rule in others if scenarios or not rule.scenarios]
    return extraction.judgements + judge_rules(chosen, project, scenarios=scenarios), len(others) - len(chosen)


class _Walk:
    """One pass over history that counts each run's repeats, and what the hooks did in it."""

    def __init__(self, lessons: list[Repeat], active: list[Rule]) -> None:
        self.active = active
        self.runs: list[tuple[float | None, Period]] = []
        self.started: dict[str, float] = {}  # this repository's runs
        self.value = Value()
        self.guarded: list[tuple[str, GuardedCall]] = []
        self.repeats: dict[str, list[tuple[Failure, bool]]] = defaultdict(list)  # by run, with whether a rule matches
        for lesson in lessons:
            for failure in lesson.cluster.failures:
                if failure.agent_run != lesson.cluster.failures[0].agent_run:
                    self.repeats[failure.agent_run].append((failure, lesson.state == "has-rule"))

    def through(self, agent_runs: Iterable[AgentRun]) -> None:
        for agent_run in agent_runs:
            own = self.repeats[agent_run.id]
            self._count_help([failure for failure, _ in own], agent_run)
            self.guarded += guarded_calls(agent_run)
            has_rule = Counter(ruled for failure, ruled in own if failure.step.tool == SHELL and failure.step.failed)
            shell = [step for step in agent_run.steps if step.tool == SHELL]
            others = sum(step.failed for step in shell) - has_rule.total()
            self.runs.append((agent_run.started, Period("", len(shell), has_rule[True], has_rule[False], others)))
            if agent_run.started and not agent_run.project:
                self.started[agent_run.id] = agent_run.started

    def _count_help(self, failures: list[Failure], agent_run: AgentRun) -> None:
        """A hook gives the same advice or notice once a run, so it counts for the rest of that run."""
        acts = {act for step in agent_run.steps for act in step.acts}
        shown = {name for step in agent_run.steps for name in step.shown}
        briefed = [rule for rule in self.active if ("brief", rule.id) in acts]
        advised = [rule for rule in self.active if rule.id in shown]
        for failure in failures:
            if matching(briefed, failure):
                help = Help.BRIEFED
            elif {("notice", failure.key), ("notice", failure.wider_key)} & acts:  # no specific rule matched
                help = Help.NOTICED
            else:
                help = Help.ADVISED if failure.step.shown or matching(advised, failure) else Help.UNAIDED
            self.value.repeats.append((failure, help))
