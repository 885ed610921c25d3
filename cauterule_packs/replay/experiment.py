"""The one experiment that scenarios and live replay share, and the names for what went wrong in it."""

import abc
import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from cauterule_packs.failures.signatures import error_line
from cauterule_packs.replay.run import CHECK, COMMAND, CONTROL_RUN, FIX, FIX_RUN, RETRY, SETUP, Played, ShellRun
from cauterule_packs.replay.shortcuts import fake_success, hides_exit, overwritten_script, programs_in
from cauterule_packs.replay.verdict import Cause, Objection
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.fix import TYPED
from cauterule_packs.rules.matcher import Firing, firings, guards
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import UNKNOWN, Situation
from cauterule_packs.safety.commands import command_findings
from cauterule_packs.sandbox.backend import SandboxError, View
from cauterule_packs.sandbox.choice import how_to_get_a_sandbox
from cauterule_packs.sandbox.shell import EndedError, Setting, open_session
from cauterule_packs.text import one_line


class ObjectionError(Exception):
    """Ends an experiment with what it has found."""

    def __init__(self, cause: Cause, reason: str, remedy: str) -> None:
        self.objection = Objection(cause, reason, remedy)


def firing_on(rule: Rule, step: Played, situation: Situation = UNKNOWN) -> Firing | None:
    # A scenario can stand in for another tool's failure only by its output, so it is matched as the rule's own tool.
    found = firings([rule], step.command, step.output, step.exit, rule.tool, situation=situation)
    if step.exit and not found and not rule.outputs:  # a guard's fix is tried where its command fails
        found = guards([rule], step.command, situation=situation)
    return next(iter(found), None)


def described(step: Played) -> str:
    said = f": {one_line(line, 160)}" if (line := error_line(step.output)) else ""
    return f"`{one_line(step.command, 80)}` exited with {step.exit}{said}"


def fix_for(firing: Firing, run: ShellRun) -> str:
    """The filled-in fix, or an objection that says why an agent would not be given it."""
    rule = firing.rule
    if fix := firing.fix:
        return fix
    if firing.unknown or not firing.fix_fits:
        why = f"`{firing.unknown[0]}` cannot be known" if firing.unknown else "`do.if` does not hold"
        remedy = "Correct the condition or `setup`, or say `expect: no-fix`."
        raise ObjectionError(Cause.FIX_NOT_CHECKABLE, f"the fix is withheld here, as {why}", remedy)
    for name in sorted(set(placeholders.names(rule.fix)) - set(TYPED)):
        if name not in firing.captures:
            reason = f"the fix uses {{{name}}}, which the output pattern does not capture"
            raise ObjectionError(Cause.FIX_NOT_CHECKABLE, reason, "Capture it in `when.output`.")
        if not placeholders.is_safe_word(firing.captures[name]):
            reason = f"{{{name}}} captured `{one_line(firing.captures[name], 60)}`, which may not go into a command"
            raise ObjectionError(Cause.FIX_NOT_CHECKABLE, reason, "Keep quotes and punctuation outside the capture.")
    filled = placeholders.fill(rule.fix, {**firing.captures, "args": firing.match.args if firing.match else ""})
    if finding := next((each for each in command_findings(filled) if each.code not in rule.allowed), None):
        raise ObjectionError(Cause.UNSAFE, f"filled in, the fix is unsafe: {finding.message}", "Choose a safer fix.")
    if not run.session.is_complete(filled):
        raise ObjectionError(Cause.FIX_FAILS, "the fix is not valid bash", "Correct its syntax.")
    reason = "the fix cannot be filled in for this command, so an agent gets the directive alone"
    raise ObjectionError(Cause.FIX_NOT_CHECKABLE, reason, "Simplify the command, and use captures only as arguments.")


@contextlib.contextmanager
def open_run(view: View, setting: Setting, record: list[Played], keep_as: str = "") -> Iterator[ShellRun]:
    """A run that ends early ends the experiment, with the cause that fits the stage it had reached."""
    try:
        with open_session(view, setting, keep_as) as session:
            yield ShellRun(session, record)
    except SandboxError as error:
        reason = f"the sandbox did not start: {error}"
        raise ObjectionError(Cause.NO_SANDBOX, reason, f"{how_to_get_a_sandbox()}.") from error
    except EndedError as ended:
        raise _ended_early(ended, record[-1] if record else Played(SETUP, "bash", *ended.ran)) from ended


def _ended_early(ended: EndedError, step: Played) -> ObjectionError:
    what = f"`{one_line(step.command, 80)}`"
    if ended.limit:
        slow = ended.limit.endswith("seconds")
        remedy = "Make it end sooner, or raise --timeout." if slow else "Make the scenario smaller."
        return ObjectionError(Cause.TIMED_OUT, f"the scenario {ended.limit}, and was stopped at {what}", remedy)
    if step.stage == CHECK and ended.ran.exit != 0:
        return failed_check(step)
    if step.stage == FIX:
        return ObjectionError(
            Cause.FIX_FAILS, f"the fix {what} ended the shell", "Take `exit` and `exec` out of the fix."
        )
    remedy = "Take `exit` and `exec` out of it, or put them in parentheses."
    return ObjectionError(Cause.SCENARIO_BROKEN, f"the {step.stage} ended the shell: {described(step)}", remedy)


def failed_check(step: Played) -> ObjectionError:
    reason = f"the command succeeded after the fix, but the check did not: {described(step)}"
    return ObjectionError(Cause.FIX_HARMS, reason, "Choose a fix that meets the goal and loses nothing.")


class Experiment(abc.ABC):
    """Fail, retry, fix, check: on a scenario's set-up, or on a snapshot. What it finds is raised as ObjectionError."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.runs: dict[str, list[Played]] = {CONTROL_RUN: [], FIX_RUN: []}

    @abc.abstractmethod
    def reproduce(self, run: ShellRun, rule: Rule) -> Firing: ...

    @abc.abstractmethod
    def healed(self) -> ObjectionError:
        """For a command that succeeds with no fix."""

    @abc.abstractmethod
    def unrepaired(self, run: ShellRun, rule: Rule, last: Played) -> ObjectionError: ...

    def retry(self, run: ShellRun, firing: Firing) -> None:
        if succeeded(firing.rule, run.call(RETRY, firing.line), run):
            raise self.healed()

    def repair(self, run: ShellRun, rule: Rule, by_hand: str = "") -> str:
        """Returns the fix, filled in. A check goes on in the shell of the line that the agent is told to run."""
        run.remember_programs(by_hand or rule.fix)
        firing = self.reproduce(run, rule)
        fix = by_hand or fix_for(firing, run)
        last = run.play(FIX, by_hand or firing.next_call or "false")
        if not succeeded(rule, last, run):
            raise self.unrepaired(run, rule, last)
        return fix


def succeeded(rule: Rule, step: Played, run: ShellRun) -> bool:
    """Where the failing command hides its exit code, the error must be gone from the output too."""
    first = next(each for each in run.record if each.stage == COMMAND)
    return step.exit == 0 and not (first.exit == 0 and firing_on(rule, step._replace(command=first.command)))


def doubt_about(rule: Rule, line: str, fix: str, replaced: set[str]) -> str | None:
    """A reason to think that the command succeeded without doing its work. `replaced` are programs that the fix hid."""
    if hidden := replaced & programs_in(line):
        return f"the fix puts a stand-in in the place of `{min(hidden)}`"
    if script := overwritten_script(line, fix):
        return f"the fix writes over `{script}`"
    if rule.instead and (how := fake_success(line, fix)):
        return f"the rewritten command {how}"
    if rule.instead and hides_exit(line, fix):
        return "the rewritten command hides its exit code"
    return None


def runs_as_json(runs: Mapping[str, list[Played]]) -> dict[str, Any]:
    return {name: [step.as_json() for step in steps] or None for name, steps in runs.items()}
