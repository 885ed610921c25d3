"""History walked in time order: each run gets only the help that `learn` could have given before it began."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import Failure, by_error
from cauterule_packs.failures.known import RECENT_RUNS, costliest
from cauterule_packs.learn.best_drafts import best_drafts, with_fix_guard
from cauterule_packs.learn.extraction import mined_drafts, unsettled
from cauterule_packs.learn.policies import most_broken_first, policy_json
from cauterule_packs.learn.settled import Settled, settled_rules
from cauterule_packs.progress import progress
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.history import latest
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.matches import Match
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import PASS, Judgement
from cauterule_packs.reports.outcomes import outcomes
from cauterule_packs.reports.value import Help, Value
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.text import one_line

_CASES_THAT_SHAPE_A_DRAFT = 7
_MANY_CASES, _GROWTH = 100, 1.1


class Agreement(NamedTuple):
    matched: int  # later failures
    agreed: int  # of those, where the agent's own repair was the rule's fix
    wrong_firings: int  # on steps with no sign of failure

    @classmethod
    def of(cls, found: Sequence[Match]) -> "Agreement":
        failed = [each for each in found if each.advised and each.failed]
        agreed, wrong = (each for each in failed if each.attempt.followed), (each for each in found if each.false_alarm)
        return cls(*(len({each.place for each in some}) for some in (failed, agreed, wrong)))

    def as_json(self) -> dict[str, Any]:
        share = round(self.agreed / self.matched, 3) if self.matched else None
        return {"met": self.matched, "agreed": self.agreed, "agreement": share, "wrong_firings": self.wrong_firings}


class LearnedRule(NamedTuple):
    rule: Rule
    after_runs: int
    earlier: list[Match]
    later: list[Match]

    @property
    def score(self) -> Agreement:
        return Agreement.of(self.later)


class ProjectBacktest(NamedTuple):
    project: str
    agent_runs: int
    failures: int  # the shell's
    learned: list[LearnedRule]
    value: Value

    @property
    def score(self) -> Agreement:
        return _together(self.learned)

    def as_json(self) -> dict[str, Any]:
        rules = [
            {"id": each.rule.id, "learned_after": each.after_runs, **each.score.as_json(), "rule": each.rule.document}
            for each in self.learned
        ]
        counts = {"trajectories": self.agent_runs, "failures": self.failures, **self.score.as_json()}
        return {"project": self.project or None, **counts, "rules": rules, **self.value.as_json()}


class GuardForecast(NamedTuple):
    """The recorded calls that a guard matches. Where history cannot tell what was at stake, the words alone decide."""

    rule: Rule
    calls: list[Match]

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.rule.id,
            "guard": self.rule.guard,
            "calls": len(self.calls),
            "runs": len({each.agent_run for each in self.calls}),
            "failed": sum(each.failed for each in self.calls),
            "examples": latest(one_line(each.command, 80) for each in self.calls),
        }


class Backtest(NamedTuple):
    projects: list[ProjectBacktest]
    guards: list[GuardForecast]  # the busiest first
    policies: list[Judgement]  # the most broken first

    def as_json(self) -> dict[str, Any]:
        total = _together(rule for each in self.projects for rule in each.learned)
        projects = [each.as_json() for each in self.projects]
        guards, policies = [each.as_json() for each in self.guards], list(map(policy_json, self.policies))
        return {**total.as_json(), "projects": projects, "guards": guards, "policies": policies}


def backtest(project: Project) -> Backtest:
    """The repository's rules play no part in the walk: it asks what learning alone would have done."""
    settled, briefs = settled_rules(project), bool(read_config(project).brief_tokens)
    rules = {rule.id: rule for rule in (*settled.active, *settled.waiting, *Candidates(project).waiting())}
    with Analysis.open(project) as analysis, progress("Walking history", len(analysis.projects)) as advance:
        by_project: dict[str, dict[str, list[Failure]]] = defaultdict(dict)
        for run, name in analysis.projects.items():
            by_project[name][run] = []
        for failure in analysis.failures():
            by_project[failure.project][failure.agent_run].append(failure)
        results = []
        for name, runs in sorted(by_project.items()):
            learned = _with_matches(list(_learned(runs, analysis, project.root, advance)), analysis.within(runs))
            failed = sum(each.step.failed and each.step.tool == SHELL for found in runs.values() for each in found)
            results.append(ProjectBacktest(name, len(runs), failed, learned, _value(runs, learned, briefs)))
        own = analysis.within(by_project[""])
        guarding = outcomes([rule for rule in rules.values() if rule.guard], own)
        policies = judge_rules(list(filter(is_policy, rules.values())), project, scenarios=False, history=own)
    forecasts = (GuardForecast(rule, [each for each in found if each.guarded]) for rule, found in guarding)
    shown = (each for each in forecasts if each.calls or not each.rule.pack)
    return Backtest(results, sorted(shown, key=lambda each: -len(each.calls)), most_broken_first(policies))


def _together(learned: Iterable[LearnedRule]) -> Agreement:
    return Agreement.of([match for each in learned for match in each.later])


def _learned(
    runs: dict[str, list[Failure]], analysis: Analysis, root: Path, advance: Callable[[], None]
) -> Iterator[tuple[Rule, int]]:
    """`learn` after every run, with each rule merged at once. It is given the cases of that run's repairs."""
    settled, so_far = Settled([], [], []), analysis.within([])
    # Most of the drafts can be foreseen, and so matched in one reading of history.
    analysis.prepare([rule for each in _drafts_by_run(runs, settled, _CASES_THAT_SHAPE_A_DRAFT) for rule in each])
    for name, drafts in zip(runs, _drafts_by_run(runs, settled), strict=True):
        so_far.extend({name: analysis.projects[name]})
        for judgement in best_drafts(drafts, so_far) if drafts else ():
            if judgement.verdict == PASS and not settled.has(judgement.rule):
                settled.active.append(rule := with_fix_guard(judgement, root).rule)
                yield rule, len(so_far.projects)
        advance()


def _drafts_by_run(runs: dict[str, list[Failure]], settled: Settled, most: float = math.inf) -> Iterator[list[Rule]]:
    """From the cases so far of each fix that the run has a case of, unless they are more than `most`."""
    cases: dict[str, list[Failure]] = defaultdict(list)  # by fix
    seen = Counter[str]()  # how many there were at the last look
    for failures in runs.values():
        repaired = [each._replace(repairs=(repair,)) for each in failures for repair in each.repairs]
        for each in repaired:
            cases[each.repairs[0].fix].append(each)
        due = []
        for fix in dict.fromkeys(each.repairs[0].fix for each in repaired):
            if len(cases[fix]) <= most and _is_worth_a_look(len(cases[fix]), seen[fix]):
                cases[fix] = unsettled(cases[fix], settled)
                seen[fix] = len(cases[fix])
                due += cases[fix]
        yield mined_drafts(due, settled) if due else []


def _is_worth_a_look(cases: int, at_the_last_look: int) -> bool:
    """One more among many changes little, and a look at all of them each time would take quadratic time."""
    return cases <= _MANY_CASES or cases >= at_the_last_look * _GROWTH


def _with_matches(learned: list[tuple[Rule, int]], analysis: Analysis) -> list[LearnedRule]:
    order, split = {name: position for position, name in enumerate(analysis.projects)}, []
    for (rule, found, _), (_, after) in zip(analysis.records([rule for rule, _ in learned]), learned, strict=True):
        count = sum(order[each.agent_run] < after for each in found)
        split.append(LearnedRule(rule, after, found[:count], found[count:]))
    return split


def _value(runs: dict[str, list[Failure]], learned: list[LearnedRule], briefs: bool) -> Value:
    """The help for each failure that repeats an earlier run's."""
    matched: dict[tuple[str, int], list[tuple[LearnedRule, Match]]] = defaultdict(list)
    for each in learned:
        for match in each.earlier + each.later:
            matched[match.place].append((each, match))
    value, costs = Value(), list[Counter[str]]()
    earlier: dict[str, _EarlierFailures] = defaultdict(_EarlierFailures)  # by key
    for failures in runs.values():
        briefed = costliest(costs[-RECENT_RUNS:]) if briefs and failures else []
        for failure in failures:
            active = [(each.rule, match) for each, match in matched[failure.place] if each.after_runs <= len(costs)]
            if help := _help_from_rules(active, briefed) or _help_from_notices(failure, earlier):
                value.repeats.append((failure, help))
        costs.append(Counter())
        for failure in failures:
            costs[-1].update({each.rule.id: failure.cost for each, match in matched[failure.place] if match.advised})
            for key in {failure.key, failure.wider_key} - {""}:
                earlier[key].failures.append(failure)
    return value


def _help_from_rules(found: list[tuple[Rule, Match]], briefed: list[str]) -> Help | None:
    if any(match.guarded and rule.guard != Guard.WARN for rule, match in found):
        return Help.PREVENTED
    advising = {rule.id for rule, match in found if match.advised}
    return Help.BRIEFED if advising.intersection(briefed) else Help.ADVISED if advising else None


class _EarlierFailures:
    """Those with one key."""

    def __init__(self) -> None:
        self.failures: list[Failure] = []
        self._seen, self._help = 0, set[Help]()

    def help(self, key: str) -> set[Help]:
        if len(self.failures) > self._seen and _is_worth_a_look(len(self.failures), self._seen):
            same = (each for each in by_error(self.failures) if each.key == key)
            self._help = {Help.NOTICED if each.is_known else Help.UNAIDED for each in same}
            self._seen = len(self.failures)
        return self._help


def _help_from_notices(failure: Failure, earlier: dict[str, _EarlierFailures]) -> Help | None:
    keys = {failure.key, failure.wider_key} - {""} if failure.can_be_known else ()
    found = {each for key in keys for each in earlier[key].help(key)}
    return next((each for each in Help if each in found), None)
