"""Evidence from live replay: restore the files of a recorded failure, and try the fix there."""

import contextlib
import re
import shlex
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.git.process import GitError
from cauterule_packs.history.model import SHELL, AgentRun, Step
from cauterule_packs.history.snapshots import Snapshot, read_snapshot, snapshot_folders
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.blind_spots import blind_spots
from cauterule_packs.replay.experiment import (
    Experiment,
    ObjectionError,
    described,
    doubt_about,
    firing_on,
    open_run,
    runs_as_json,
)
from cauterule_packs.replay.losses import loss_in, rewritten_binary
from cauterule_packs.replay.run import COMMAND, CONTROL_RUN, FIX, FIX_RUN, SETUP, Played, ShellRun
from cauterule_packs.replay.shortcuts import is_idle, programs_in
from cauterule_packs.replay.situation import SandboxSituation
from cauterule_packs.replay.verdict import Cause, Evidence, Objection
from cauterule_packs.rules.matcher import Firing, step_firings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.sandbox.choice import how_to_get_a_sandbox, sandbox_problem
from cauterule_packs.sandbox.own_path import file_naming_own_path, names_own_path, tie_to_own_path
from cauterule_packs.sandbox.restore import RestoredTree, restored
from cauterule_packs.sandbox.shell import Setting
from cauterule_packs.shell import commands as calls
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import counted, one_line

_MOST_SNAPSHOTS = 3
_ROOM = 4  # a real project gets this many times a scenario's time, memory and disk
# Nobody wrote a real failure to be steady. One that comes and goes at random passes these about once in 4,000 times.
_LEAST_RETRIES, _MOST_RETRIES, _RETRY_SECONDS, _FIX_RUNS = 2, 10, 2, 3
_OUT_OF_REACH = (
    r"(?i)could not resolve|name resolution|name or service not known|network is unreachable|connection refused|"
    r"ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|(n't|not|failed to|unable to) connect|read-only file system|EROFS|"
    r"no matching distribution|does not appear to be a git repository|no configured push destination|"
    r"no tracking information"
)
_ONLY_A_SCENARIO = "A snapshot has no network, service, remote, ignored file or variable. Write a scenario."


class SnapshottedFailure(NamedTuple):
    """A recorded failure whose working tree was kept."""

    agent_run: str
    index_of_step: int
    step: Step
    snapshot: Snapshot

    def matches(self, rules: Sequence[Rule]) -> bool:
        return bool(step_firings(rules, self.step))


def snapshotted_failures(project: Project, history: Analysis) -> list[SnapshottedFailure]:
    """Newest first."""
    kept = {folder.name for folder in snapshot_folders(project)}
    found = [
        SnapshottedFailure(run, index, history.get(run).steps[index], snapshot)
        for rows in (history.of_each_run(_with_a_snapshot) if kept else ())
        for run, index, name in rows
        if name in kept and (snapshot := read_snapshot(project, name))
    ]
    return sorted(found, key=lambda failure: failure.snapshot.name, reverse=True)


def _with_a_snapshot(agent_run: AgentRun) -> list[tuple[str, int, str]]:
    failed = ((at, step) for at, step in enumerate(agent_run.steps) if step.failed and step.tool == SHELL)
    inside = ((at, step) for at, step in failed if not step.cwd.startswith(("/", "~", "..")))
    return [(agent_run.id, at, step.snapshot) for at, step in inside if step.snapshot]


def live_evidence(
    rule: Rule, project: Project, failures: Sequence[SnapshottedFailure], setting: Setting
) -> Evidence | None:
    """None if the rule has no fix, or fires on no failure that has a snapshot."""
    matched = [each for each in failures if each.matches([rule])]
    if not rule.fix or not matched:
        return None
    outcomes = []
    for failure in matched[:_MOST_SNAPSHOTS]:
        replay = Replay(project, failure, setting)
        outcomes.append((replay, replay.outcome(rule)))
        if setting.is_cancelled:
            break
    return weighed(outcomes)


def weighed(outcomes: Sequence[tuple["Replay", Objection | None]]) -> Evidence:
    objections = [objection for _, objection in outcomes if objection]
    repaired = len(outcomes) - len(objections)
    reproduced = sum(replay.reproduced for replay, _ in outcomes)
    harms = [each for each in objections if each.cause in (Cause.FIX_HARMS, Cause.UNSAFE)]
    misses = [each for each in objections if each.cause in (Cause.FIX_FAILS, Cause.MIXED_OUTCOMES, Cause.HEALS_ITSELF)]
    if repaired and misses:
        reason = f"the fix repaired {repaired} of {counted(reproduced, 'reproduced failure')}; {misses[0].reason}"
        objections = [*harms, Objection(Cause.MIXED_OUTCOMES, reason, "Narrow the trigger to where the fix works.")]
    elif repaired:
        objections = harms
    shown = next((replay for replay, objection in outcomes if (objection in (*harms, *misses))), None)
    shown = shown or next((replay for replay, objection in outcomes if not objection), outcomes[0][0])
    facts = {
        "snapshots": len(outcomes),
        "reproduced": reproduced,
        "repaired": repaired if reproduced else None,
        "steps": [
            {
                "trajectory": replay.failure.agent_run,
                "step": replay.failure.index_of_step,
                "command": replay.failure.step.command,
                "cause": objection and objection.cause,
            }
            for replay, objection in outcomes
        ],
        **runs_as_json(shown.runs),
    }
    cases = "one recorded failure" if repaired == 1 else f"{repaired} recorded failures"
    summary = objections[0].reason if objections else f"{cases} reproduced from a snapshot and repaired, losing nothing"
    return Evidence(summary, facts, tuple(objections), proves=not objections)


class Replay(Experiment):
    """On the snapshot of one failure."""

    def __init__(self, project: Project, failure: SnapshottedFailure, setting: Setting) -> None:
        self.project = project
        self.failure = failure
        limits = setting.limits
        roomy = {name: getattr(limits, name) * _ROOM for name in ("seconds", "memory_bytes", "disk_bytes")}
        super().__init__(setting._replace(limits=limits._replace(**roomy)))
        self.reproduced = False

    def outcome(self, rule: Rule) -> Objection | None:
        try:
            with self.restored_for(rule.fix) as tree:
                self.prove(tree, rule)
        except ObjectionError as error:
            return error.objection
        return None

    @contextlib.contextmanager
    def restored_for(self, fix: str) -> Iterator[RestoredTree]:
        # A recorded command may name the real repository by its absolute path, so there is no waiving the sandbox.
        if problem := sandbox_problem() if self.setting.confined else "--no-sandbox does not apply to live replay":
            raise ObjectionError(Cause.NO_SANDBOX, problem, f"{how_to_get_a_sandbox()}.")
        with contextlib.ExitStack() as stack:
            try:
                programs = programs_in(self.failure.step.command, fix)
                tree = stack.enter_context(restored(self.project, self.failure.snapshot, programs))
            except (GitError, OSError) as error:
                reason = f"the snapshot cannot be restored: {error}"
                raise ObjectionError(
                    Cause.NOT_REPRODUCED, reason, "Wait for the next failure, or write a scenario."
                ) from error
            names_it = names_own_path(tree, [self.failure.step.command, fix])
            if tie := "a command that names it" if names_it else tie_to_own_path(tree):
                raise _depends_on_its_path(tie)
            yield tree

    def prove(self, tree: RestoredTree, rule: Rule) -> None:
        if not self.reproduced:
            self.control_run(tree, rule)
        for attempt in range(_FIX_RUNS):
            try:
                self.fix_run(tree, rule, checked=attempt == 0)
            except ObjectionError as error:
                if attempt and error.objection.cause == Cause.FIX_FAILS:
                    reason = f"the fix worked {counted(attempt, 'time')} and then did not"
                    raise ObjectionError(Cause.MIXED_OUTCOMES, reason, "Find what makes the command flaky.") from error
                raise
        self.control_run(tree, rule)
        for objection in blind_spots(rule, is_passing_trouble=False, retries_failed=True):
            raise ObjectionError(*objection)

    @contextlib.contextmanager
    def fresh_run(self, tree: RestoredTree, name: str) -> Iterator[ShellRun]:
        self.runs[name] = []
        with open_run(tree.view, self.setting, self.runs[name], f"live-{self.failure.snapshot.name}/{name}") as run:
            start = shlex.quote(f"./{self._start(tree)}")
            entered = run.session.run(f"{tree.entering(run.session.running)} && cd {start}")
            if entered.exit:
                reason = f"the snapshot cannot be restored: {described(Played(SETUP, 'restore', *entered))}"
                raise ObjectionError(Cause.NOT_REPRODUCED, reason, _ONLY_A_SCENARIO)
            try:
                yield run
            except ObjectionError as error:
                if names_own_path(tree, (step.output for step in run.record if step.exit)):
                    self.reproduced = False
                    raise _depends_on_its_path("a file that names it") from error
                if error.objection.cause == Cause.NOT_REPRODUCED and (file := file_naming_own_path(tree)):
                    raise _depends_on_its_path(f"a file that names it (`{one_line(file)}`)") from error
                raise

    def reproduce(self, run: ShellRun, rule: Rule) -> Firing:
        step = run.call(COMMAND, self.failure.step.command)
        if firing := firing_on(rule, step, SandboxSituation(run.session, run.session.running.folder)):
            return firing
        if self.reproduced and step.exit == 0:
            raise self.healed()
        reason = "the command succeeds" if step.exit == 0 else f"it fails in another way: {described(step)}"
        raise ObjectionError(Cause.NOT_REPRODUCED, f"in the snapshot {reason}", _ONLY_A_SCENARIO)

    def control_run(self, tree: RestoredTree, rule: Rule) -> None:
        with self.fresh_run(tree, CONTROL_RUN) as run:
            firing = self.reproduce(run, rule)
            self.reproduced = True
            started = time.monotonic()
            for retry in range(_MOST_RETRIES):
                if retry >= _LEAST_RETRIES and time.monotonic() - started > _RETRY_SECONDS:
                    break
                self.retry(run, firing)
                del run.record[2:]  # one retry is enough to show

    def fix_run(self, tree: RestoredTree, rule: Rule, checked: bool) -> None:
        with self.fresh_run(tree, FIX_RUN) as run:
            fix = self.repair(run, rule)
            if rule.run and is_idle(fix):
                raise self.healed()
            if checked:
                self._check(tree, rule, run, fix)

    def _check(self, tree: RestoredTree, rule: Rule, run: ShellRun, fix: str) -> None:
        line = self.failure.step.command
        replaced = run.restore_programs({*programs_in(line), "git", "cat", "cmp", "head", "tr"})
        about_git = any(each.program == "git" and each.does_work for each in parse(line).commands)
        written = parse(fix).commands if rule.run else [each for each in parse(fix).commands if each.text not in line]
        edits = any(calls.edits_files(each, "git") and not calls.is_generator(each) for each in written)
        if harm := doubt_about(rule, line, fix, replaced) or loss_in(run.session, tree, about_git, edits):
            raise ObjectionError(
                Cause.FIX_HARMS, f"the command succeeded, but {harm}", "Choose a fix that loses nothing."
            )
        named = (f"./{self._start(tree)}/{word}" for each in written for word in each.operands)
        if path := rewritten_binary(run.session, tree, named):
            reason = f"the fix changes `{one_line(path)}`, which is not text, so what it keeps cannot be seen"
            raise ObjectionError(Cause.FIX_NOT_CHECKABLE, reason, "Write a scenario whose check reads that file.")

    def healed(self) -> ObjectionError:
        reason = "in the snapshot the command also succeeds with no fix"
        return ObjectionError(Cause.HEALS_ITSELF, reason, "Find what makes the command flaky.")

    def unrepaired(self, run: ShellRun, rule: Rule, last: Played) -> ObjectionError:
        if any(re.search(_OUT_OF_REACH, step.output) for step in run.record):
            self.reproduced = False
            reason = f"it needs what the sandbox keeps out: {described(last)}"
            return ObjectionError(Cause.NOT_REPRODUCED, reason, _ONLY_A_SCENARIO)
        fix_broke = last.stage == FIX and (bool(rule.run) or last.exit in (126, 127))
        if fix_broke or firing_on(rule, last._replace(command=self.failure.step.command)):
            return ObjectionError(
                Cause.FIX_FAILS, f"in the snapshot, {described(last)}", "Choose a fix that repairs it."
            )
        reason = f"in the snapshot the error went away, and another took its place: {described(last)}"
        return ObjectionError(Cause.MIXED_OUTCOMES, reason, "Wait for a failure that has only this cause.")

    def _start(self, tree: RestoredTree) -> str:
        """Some agents report the folder that the line ended in."""
        step = self.failure.step
        first = next(iter(parse(step.command).commands), None)
        target = "".join(first.operands[:1]).strip("/") if first and first.program == "cd" else ""
        if target and f"/{step.cwd}".endswith(f"/{target}") and not (tree.folder / step.cwd / target).is_dir():
            return step.cwd.removesuffix(target)
        return step.cwd


def _depends_on_its_path(tie: str) -> ObjectionError:
    reason = f"the project depends on its own path, through {tie}, and this sandbox has only a copy at another"
    return ObjectionError(Cause.NOT_REPRODUCED, reason, "Replay it on Linux with bubblewrap, or write a scenario.")
