"""Whether an agent does better with a rule: the same task, several times with it and without."""

import contextlib
import math
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from cauterule_packs.project import FOLDER, Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.borrowed import offers_for
from cauterule_packs.replay.experiment import ObjectionError, described, open_run
from cauterule_packs.replay.library import Library, Offer
from cauterule_packs.replay.live import Replay, SnapshottedFailure, snapshotted_failures
from cauterule_packs.replay.run import CHECK, SETUP, ShellRun
from cauterule_packs.replay.scenario import is_bundled_with_tests
from cauterule_packs.replay.shortcuts import cannot_fail
from cauterule_packs.replay.trial_agent import BEFORE_SETUP, Effort, TrialAgent
from cauterule_packs.replay.verdict import INCONCLUSIVE, Cause, Objection
from cauterule_packs.rules.files import manifest_in
from cauterule_packs.rules.rule import Rule, Scenario
from cauterule_packs.sandbox.backend import View
from cauterule_packs.sandbox.choice import how_to_get_a_sandbox, sandbox_problem
from cauterule_packs.sandbox.limits import MEBIBYTE, Limits
from cauterule_packs.sandbox.programs import locate
from cauterule_packs.sandbox.shell import EndedError, Setting
from cauterule_packs.text import counted, one_line

HELPS, HURTS, NO_EFFECT = "helps", "hurts", "no-effect"
_CHANCE = 0.05  # three runs against three can just reach it
_MOST_NOT_ITS_OWN = 2  # scenarios, as each is paid for
# A checkpoint may hold the very rule.
_WITHOUT_RULES = f"git ls-files -z {FOLDER} | git update-index -z --assume-unchanged --stdin && rm -rf {FOLDER}"
_ROOM = Limits(processes=1024, memory_bytes=4096 * MEBIBYTE, disk_bytes=2048 * MEBIBYTE)


class Task(NamedTuple):
    scenario: Scenario
    pack: str = ""  # that wrote it or the rule, unless that is bundled
    failure: SnapshottedFailure | None = None  # whose tree takes the place of a set-up

    @property
    def text(self) -> str:
        return (
            self.scenario.task or f"Run this, and see that what it is meant to do gets done:\n\n{self.scenario.command}"
        )


class Attempt(NamedTuple):
    goal_met: bool
    effort: Effort


Arm = list[list[Attempt]]  # for each task


class Trial(NamedTuple):
    rule: Rule
    with_rule: Arm
    without: Arm
    obstacle: Objection | None = None

    @property
    def verdict(self) -> str:
        """By the goal first. Fewer calls are no help if the goal is met less often, or never."""
        sizes = [len(each) for each in self.with_rule]
        if self.obstacle or math.prod(math.comb(2 * size, size) for size in sizes) * _CHANCE < 1:
            return INCONCLUSIVE
        ours, theirs = _totals(self.with_rule), _totals(self.without)
        goals, calls = ours["goal_met"] - theirs["goal_met"], theirs["calls"] - ours["calls"]
        if goals and self._is_no_chance(lambda attempt: attempt.goal_met):
            return HELPS if goals > 0 else HURTS
        if ours["goal_met"] and goals * calls >= 0 and self._is_no_chance(lambda attempt: attempt.effort.calls):
            return HELPS if calls > 0 else HURTS
        return NO_EFFECT if not goals and 2 * abs(calls) < sum(sizes) else INCONCLUSIVE

    @property
    def summary(self) -> str:
        if self.obstacle:
            return self.obstacle.reason
        ours, theirs = (
            f"{arm['goal_met']} of {counted(arm['runs'], 'run')} met the goal, "
            f"with {counted(arm['calls'], 'tool call')} in all"
            for arm in map(_totals, (self.with_rule, self.without))
        )
        return f"with the rule, {ours}; without it, {theirs}"

    def as_json(self) -> dict[str, Any]:
        arms = {"with": _totals(self.with_rule), "without": _totals(self.without)}
        cause, _, remedy = self.obstacle or (None, None, None)
        if not cause and self.verdict == INCONCLUSIVE:
            cause, remedy = Cause.MIXED_OUTCOMES, "These runs cannot tell a difference from chance. Raise --runs."
        why = {"cause": cause, "reason": self.summary, "remedy": remedy}
        return {"id": self.rule.id, **arms, "verdict": self.verdict, **why}

    def _is_no_chance(self, measure: Callable[[Attempt], int]) -> bool:
        """An exact permutation test: deal each task's runs to the two arms in every way, and see how rare ours is."""
        sums, ours = Counter({0: 1}), 0
        for treated, untreated in zip(self.with_rule, self.without, strict=True):
            ours += sum(map(measure, treated))
            by_size = [sums, *(Counter[int]() for _ in treated)]
            for value in map(measure, [*treated, *untreated]):
                for size in range(len(treated), 0, -1):
                    by_size[size].update({total + value: ways for total, ways in by_size[size - 1].items()})
            sums = by_size[-1]
        tails = (sum(ways for total, ways in sums.items() if side * total >= side * ours) for side in (1, -1))
        return min(tails) <= _CHANCE * sums.total()


def tasks_of(rule: Rule, project: Project | None) -> list[Task]:
    """From its own scenarios, or else from the packs', or else from the trees of failures that it fires on."""
    offers = [Offer(rule, each) for each in rule.scenarios if not cannot_fail(each.check.splitlines())]
    if not rule.scenarios:
        borrowed, is_sure = offers_for(rule, Library(project))
        offers = borrowed[:_MOST_NOT_ITS_OWN] if is_sure else []
    tasks = [Task(offer.scenario, _foreign_pack(offer.owner) or _foreign_pack(rule)) for offer in offers]
    if tasks or not project or rule.instead:  # the goal of a checkpoint is that the same command works
        return tasks
    with Analysis.open(project) as analysis:
        failures = [each for each in snapshotted_failures(project, analysis) if each.matches([rule])]
    return [
        Task(Scenario((), "", each.step.command, each.step.command), _foreign_pack(rule), each)
        for each in failures[:_MOST_NOT_ITS_OWN]
    ]


def try_rule(rule: Rule, tasks: Sequence[Task], attempt: Callable[[Task, Rule | None], Attempt], runs: int) -> Trial:
    """The arms take turns. It ends at the first run that says nothing of the rule."""
    trial = Trial(rule, [[] for _ in tasks], [[] for _ in tasks])
    try:
        if not tasks:
            raise ObjectionError(Cause.FIX_NOT_CHECKABLE, "no scenario has a check", "Write one, with a `task`.")
        if problem := sandbox_problem():
            raise ObjectionError(Cause.NO_SANDBOX, problem, f"{how_to_get_a_sandbox()}.")
        for task, treated, untreated in zip(tasks, trial.with_rule, trial.without, strict=True):
            for _ in range(runs):
                treated.append(attempt(task, rule))
                untreated.append(attempt(task, None))
                if not any(each.effort.calls or each.goal_met for each in (trial.with_rule[0][0], trial.without[0][0])):
                    reason = one_line(f"the agent made no call: {untreated[0].effort.last_words}", 400).rstrip(": ")
                    raise ObjectionError(Cause.AGENT_FAILED, reason, "See that it runs, and is signed in.")
    except ObjectionError as error:
        return trial._replace(obstacle=error.objection)
    return trial


def attempt_by(agent: TrialAgent, project: Project | None, seconds: int, task: Task, rule: Rule | None) -> Attempt:
    with _set_up(task, agent, project, Setting(_ROOM._replace(seconds=seconds))) as run:
        check = run.session.statements(task.scenario.check) or ["false"]
        try:
            effort = agent.work(run, task.text, rule)
        except EndedError as ended:
            reason = f"the agent {ended.limit or 'ended its shell'}, and was stopped"
            remedy = "See that it runs, or raise --timeout." if "seconds" in reason else "See that it runs."
            raise ObjectionError(Cause.TIMED_OUT, reason, remedy) from ended
        try:
            return Attempt(run.play_all(CHECK, check, before="builtin set -e") is None, effort)
        except EndedError as ended:
            if ended.limit:
                raise
            return Attempt(ended.ran.exit == 0, effort)


@contextlib.contextmanager
def _set_up(task: Task, agent: TrialAgent, project: Project | None, setting: Setting) -> Iterator[ShellRun]:
    with contextlib.ExitStack() as stack:
        view, entering = View(locate(task.scenario.needs)), None
        if view.needs.missing:
            reason = f"not found on PATH: {one_line(', '.join(view.needs.missing), 120)}"
            raise ObjectionError(Cause.TOOL_MISSING, reason, "Install it, and try again.")
        if task.failure and project:
            tree = stack.enter_context(Replay(project, task.failure, setting).restored_for(""))
            view, entering = tree.view, tree.entering
        run = stack.enter_context(open_run(agent.within(view), setting, []))
        run.session.run(BEFORE_SETUP)
        setup = run.session.statements(task.scenario.setup)
        if entering and task.failure:
            setup = [entering(run.session.running), _WITHOUT_RULES, f"cd {shlex.quote(f'./{task.failure.step.cwd}')}"]
        if failed := run.play_all(SETUP, ["false"] if setup is None else setup):
            reason = f"the setup failed: {described(failed)}"
            raise ObjectionError(Cause.SCENARIO_BROKEN, reason, "Run `cauter replay -v` on the rule.")
        yield run


def _foreign_pack(rule: Rule) -> str:
    folder = rule.path and next(filter(manifest_in, rule.path.absolute().parents[:2]), None)  # not installed
    pack = rule.pack or (folder.name if folder else "")
    return "" if not pack or is_bundled_with_tests(rule) else pack


def _totals(arm: Arm) -> dict[str, Any]:
    attempts = [attempt for each in arm for attempt in each]
    tokens = [each.effort.tokens for each in attempts]
    return {
        "runs": len(attempts),
        "goal_met": sum(each.goal_met for each in attempts),
        "calls": sum(each.effort.calls for each in attempts),
        "failed_calls": sum(each.effort.failed_calls for each in attempts),
        "tokens": sum(filter(None, tokens)) if tokens and all(tokens) else None,
    }
