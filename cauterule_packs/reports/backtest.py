"""History walked in time order: each run gets only the help that `learn` could have given before it began."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import Cluster, Failure, by_error, failures_of
from cauterule_packs.failures.known import costliest
from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.store import History
from cauterule_packs.learn.best_drafts import best_drafts, with_fix_guard
from cauterule_packs.learn.extraction import Progress, no_progress
from cauterule_packs.learn.matching import matching
from cauterule_packs.learn.miner import mine
from cauterule_packs.learn.settled import is_among, settled_rules
from cauterule_packs.project import Project
from cauterule_packs.replay.judge import judge_rule
from cauterule_packs.replay.tally import Tally, tally
from cauterule_packs.replay.verdict import PASS
from cauterule_packs.reports.guards import GuardForecast, forecasts
from cauterule_packs.reports.outcomes import Hit, hits_in
from cauterule_packs.reports.value import Help, Value
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.config import Gates, read_config
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.matcher import step_guards
from cauterule_packs.rules.rule import Guard, Rule


@dataclass
class Agreement:
    matched: int = 0  # later failures
    agreed: int = 0  # of those, where the agent's own repair was the rule's fix
    wrong_firings: int = 0  # on steps with no sign of failure

    def count(self, at_one_step: list[Hit]) -> None:
        if at_one_step[0].step.failed:
            self.matched += 1
            self.agreed += any(each.followed for each in at_one_step)
        else:
            self.wrong_firings += any(each.false_alarm for each in at_one_step)

    def as_json(self) -> dict[str, Any]:
        share = round(self.agreed / self.matched, 3) if self.matched else None
        return {"met": self.matched, "agreed": self.agreed, "agreement": share, "wrong_firings": self.wrong_firings}


@dataclass
class LearnedRule:
    rule: Rule
    after_runs: int
    score: Agreement = field(default_factory=Agreement)


@dataclass
class ProjectBacktest:
    project: str
    agent_runs: int = 0
    failures: int = 0  # the shell's
    score: Agreement = field(default_factory=Agreement)
    learned: list[LearnedRule] = field(default_factory=list)
    value: Value = field(default_factory=Value)

    def as_json(self) -> dict[str, Any]:
        rules = [
            {"id": each.rule.id, "learned_after": each.after_runs, **each.score.as_json(), "rule": each.rule.document}
            for each in self.learned
        ]
        counts = {"trajectories": self.agent_runs, "failures": self.failures, **self.score.as_json()}
        return {"project": self.project or None, **counts, "rules": rules, **self.value.as_json()}


class Backtest(NamedTuple):
    projects: list[ProjectBacktest]
    guards: list[GuardForecast]

    def as_json(self) -> dict[str, Any]:
        total = Agreement(*(sum(getattr(each.score, name) for each in self.projects) for name in vars(Agreement())))
        projects = [each.as_json() for each in self.projects]
        return {**total.as_json(), "projects": projects, "guards": [each.as_json() for each in self.guards]}


def backtest(project: Project, progress: Progress = no_progress) -> Backtest:
    """The repository's rules play no part in the walk: it asks what learning alone would have done."""
    config, settled = read_config(project), settled_rules(project)
    results = []
    with History.open(project) as history, progress("Walking history", len(history.revisions())) as advance:
        for name in sorted({name for name, _ in history.revisions().values()}):
            result = ProjectBacktest(name)
            learner = _Learner(history.get, config.gates, project.root, briefs=bool(config.brief_tokens))
            for agent_run in history.agent_runs(name):
                failures = failures_of(agent_run, config.gates.window)
                _score(result, agent_run, config.gates.window)
                for failure, help in learner.help_for(failures):
                    result.value.add(failure, help, agent_run)
                passed = learner.learn_from(agent_run, failures)
                result.learned += (LearnedRule(rule, result.agent_runs) for rule in passed)
                advance()
            results.append(result)
        rules = [*Candidates(project).waiting(), *settled.waiting, *settled.active]
        return Backtest(results, forecasts(rules, history.agent_runs("")))


def _score(result: ProjectBacktest, agent_run: AgentRun, window: int) -> None:
    result.agent_runs += 1
    result.failures += sum(step.failed and step.tool == SHELL for step in agent_run.steps)
    scores = {each.rule.id: each.score for each in result.learned}
    by_step = defaultdict(list)
    for rule, hit in hits_in([each.rule for each in result.learned], agent_run, window) if scores else ():
        if hit.false_alarm or not hit.by_guard:
            scores[rule.id].count([hit])
            by_step[hit.index_of_step].append(hit)
    for at_one_step in by_step.values():
        result.score.count(at_one_step)


class _Learner:
    """`learn` after every run, with each rule merged at once. It does again only what that run changed."""

    def __init__(self, get: Callable[[str], AgentRun | None], gates: Gates, root: Path, briefs: bool) -> None:
        self.get = get
        self.gates = gates
        self.root = root
        self.briefs = briefs
        self.seen: dict[str, list[Failure]] = {}  # by run, oldest first
        self.active: list[Rule] = []
        self.errors: dict[str, list[Failure]] = defaultdict(list)  # by key
        self.costs: list[Counter[str]] = []  # of each run, by the active rule that matches
        self.cases: dict[tuple[str, ...], list[Failure]] = defaultdict(list)  # by repair
        self.drafts: dict[tuple[str, ...], list[Rule]] = {}
        self.tallies: dict[str, list[Tally]] = {}  # by draft

    def help_for(self, failures: list[Failure]) -> Iterable[tuple[Failure, Help]]:
        """For those of the next run's failures that repeat an earlier run's."""
        briefed = set(costliest(self.costs) if self.briefs else ())
        stopping = [rule for rule in self.active if rule.guard not in (Guard.NONE, Guard.WARN)]
        for failure in failures:
            if step_guards(stopping, failure.step):
                yield failure, Help.PREVENTED
            elif rules := matching(self.active, failure):
                yield failure, Help.BRIEFED if any(rule.id in briefed for rule in rules) else Help.ADVISED
            elif failure.can_be_known and (earlier := self._earlier(failure)):
                yield failure, Help.NOTICED if any(each.is_known for each in earlier) else Help.UNAIDED

    def _earlier(self, failure: Failure) -> list[Cluster]:
        keys = {failure.key, failure.wider_key} - {""}
        return [each for key in keys for each in by_error(self.errors.get(key, ())) if each.key == key]

    def learn_from(self, agent_run: AgentRun, failures: list[Failure]) -> list[Rule]:
        self._redraft(self._take(failures))
        drafts = list({rule.id: rule for rules in self.drafts.values() for rule in rules}.values())
        new = [rule for rule in drafts if rule.id not in self.tallies]
        self.tallies = {rule.id: self.tallies.get(rule.id, []) for rule in drafts}
        if new:
            self._tally(new, filter(None, map(self.get, self.seen)))
        self._tally(drafts, [agent_run])
        self.seen[agent_run.id] = failures
        self.costs.append(self._costs_of(failures))
        before = len(self.active)
        for rule in self._passing(drafts) if failures else ():
            self.active += [] if is_among(rule, self.active) else [rule]
        if len(self.active) > before:
            self.costs = list(map(self._costs_of, self.seen.values()))
            self.cases = defaultdict(list, {key: self._unmatched(found) for key, found in self.cases.items()})
            self._redraft(list(self.drafts))
        return self.active[before:]

    def _costs_of(self, failures: list[Failure]) -> Counter[str]:
        costs: Counter[str] = Counter()
        for failure in failures:
            costs.update({rule.id: failure.cost for rule in matching(self.active, failure)})
        return costs

    def _take(self, failures: list[Failure]) -> list[tuple[str, ...]]:
        """Returns the repairs that have a new case."""
        for failure in failures:
            for error in {failure.key, failure.wider_key} - {""}:
                self.errors[error].append(failure)
        keys = []
        for failure in self._unmatched([each for each in failures if each.repairs]):
            for repair in failure.repairs:
                keys.append(key := (repair.kind, repair.fix))
                self.cases[key].append(failure._replace(repairs=(repair,)))
        return list(dict.fromkeys(keys))

    def _unmatched(self, failures: list[Failure]) -> list[Failure]:
        return [each for each in failures if not matching(self.active, each)]

    def _redraft(self, keys: Iterable[tuple[str, ...]]) -> None:
        for key in keys:
            self.drafts.pop(key, None)
            if drafts := mine(self.cases[key]):
                self.drafts[key] = drafts

    def _tally(self, drafts: list[Rule], agent_runs: Iterable[AgentRun]) -> None:
        for agent_run in agent_runs:
            for position, found in tally(drafts, agent_run, self.gates.window).items():
                self.tallies[drafts[position].id].append(found)

    def _passing(self, drafts: list[Rule]) -> list[Rule]:
        choices = best_drafts(drafts, [self.tallies[rule.id] for rule in drafts], self.gates)
        proven = (judge_rule(each.rule, {"history": each.evidence}) for each in choices if each.evidence.proves)
        return [with_fix_guard(each, self.root).rule for each in proven if each.verdict == PASS]
