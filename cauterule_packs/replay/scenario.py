"""Evidence from a rule's scenario: make the failure happen, and try the fix."""

import contextlib
import re
from collections.abc import Iterator

from cauterule_packs import bundled
from cauterule_packs.replay import needs
from cauterule_packs.replay.arm import CHECK, FIX, RETRY, SETUP, Arm, Played
from cauterule_packs.replay.pretence import hides_exit, is_idle, pretence, programs_in
from cauterule_packs.replay.sandbox import SandboxError, View, sandbox_problem
from cauterule_packs.replay.session import EndedError, Setting, open_session
from cauterule_packs.replay.verdict import Evidence, Objection
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.fix import is_safe_capture
from cauterule_packs.rules.matcher import Firing, command_matches, firings
from cauterule_packs.rules.rule import Rule, Scenario
from cauterule_packs.rules.rule_file import read_rule
from cauterule_packs.rules.safety import command_findings
from cauterule_packs.text import one_line

GET_A_SANDBOX = "Install bubblewrap on Linux (`apt install bubblewrap`) and allow it user namespaces"
_STRENGTHEN_CHECK = "Make `check` test that the goal is met and that nothing was lost."


class ObjectionError(Exception):
    """Ends an experiment with what it has found."""

    def __init__(self, cause: str, reason: str, remedy: str) -> None:
        self.objection = Objection(cause, reason, remedy)


def scenario_evidence(rule: Rule, setting: Setting) -> Evidence | None:
    if rule.scenario is None or rule.is_prose:
        return None
    experiment = _Experiment(rule, rule.scenario, setting)
    try:
        experiment.run()
        summary, objections = "the failure was reproduced, a retry did not cure it, the fix did, and the check held", []
    except ObjectionError as error:
        summary, objections = error.objection.reason, [error.objection]
    facts = {
        "sandboxed": experiment.setting.confined if experiment.arms["control"] else None,
        **{name: [step.as_json() for step in steps] or None for name, steps in experiment.arms.items()},
    }
    return Evidence(summary, facts, tuple(objections), proves=not objections)


def firing_on(rule: Rule, step: Played) -> Firing | None:
    # A scenario can stand in for another tool's failure only by its output, so it is matched as the rule's own tool.
    return next(iter(firings([rule], step.command, step.output, step.exit, rule.tool)), None)


def described(step: Played) -> str:
    lines = [line for line in step.output.splitlines() if line.strip()]
    telling = [line for line in lines if re.search(r"(?i)error|fatal|fail|not found|denied|cannot|no such", line)]
    said = f": {one_line((telling or lines)[-1], 160)}" if lines else ""
    return f"`{one_line(step.command, 80)}` exited with {step.exit}{said}"


def fix_for(firing: Firing, arm: Arm) -> str:
    """The filled-in fix, or an objection that says why an agent would not be given it."""
    rule = firing.rule
    if fix := firing.fix:
        return fix
    for name in sorted(set(placeholders.names(rule.fix)) - {"args"}):
        if name not in firing.captures:
            reason = f"the fix uses {{{name}}}, which the output pattern does not capture"
            raise ObjectionError("fix-not-checkable", reason, "Capture it in `when.output`.")
        if not is_safe_capture(firing.captures[name]):
            reason = f"{{{name}}} captured `{one_line(firing.captures[name], 60)}`, which may not go into a command"
            raise ObjectionError("fix-not-checkable", reason, "Keep quotes and punctuation outside the capture.")
    filled = placeholders.fill(rule.fix, {**firing.captures, "args": firing.match.args if firing.match else ""})
    if finding := next((each for each in command_findings(filled) if each.code not in rule.allowed), None):
        raise ObjectionError("unsafe", f"filled in, the fix is unsafe: {finding.message}", "Choose a safer fix.")
    if not arm.session.is_complete(filled):
        raise ObjectionError("fix-fails", "the fix is not valid bash", "Correct its syntax.")
    reason = "the fix cannot be filled in for this command, so an agent gets the directive alone"
    raise ObjectionError("fix-not-checkable", reason, "Simplify the command, and use captures only as arguments.")


@contextlib.contextmanager
def open_arm(view: View, setting: Setting, record: list[Played], keep_as: str = "") -> Iterator[Arm]:
    """An arm that ends early ends the experiment, with the cause that fits the stage it had reached."""
    try:
        with open_session(view, setting, keep_as) as session:
            yield Arm(session, record)
    except SandboxError as error:
        raise ObjectionError("no-sandbox", f"the sandbox did not start: {error}", f"{GET_A_SANDBOX}.") from error
    except EndedError as ended:
        raise _ended_early(ended, record[-1] if record else Played(SETUP, "bash", *ended.ran)) from ended


def _ended_early(ended: EndedError, step: Played) -> ObjectionError:
    what = f"`{one_line(step.command, 80)}`"
    if ended.limit:
        slow = ended.limit.endswith("seconds")
        remedy = "Make it end sooner, or raise --timeout." if slow else "Make the scenario smaller."
        return ObjectionError("timed-out", f"the arm {ended.limit}, and was stopped at {what}", remedy)
    if step.stage == CHECK and ended.ran.exit != 0:
        return _harm(step)
    if step.stage == FIX:
        return ObjectionError("fix-fails", f"the fix {what} ended the shell", "Take `exit` and `exec` out of the fix.")
    remedy = "Take `exit` and `exec` out of it, or put them in parentheses."
    return ObjectionError("scenario-broken", f"the {step.stage} ended the shell: {described(step)}", remedy)


def _harm(step: Played) -> ObjectionError:
    reason = f"the command succeeded after the fix, but the check did not: {described(step)}"
    return ObjectionError("fix-harms", reason, "Choose a fix that meets the goal and loses nothing.")


class _Experiment:
    def __init__(self, rule: Rule, scenario: Scenario, setting: Setting) -> None:
        self.rule = rule
        self.scenario = scenario
        self.setting = setting
        self.view = View(needs.locate(scenario.needs))
        self.arms: dict[str, list[Played]] = {"control": [], "treatment": []}
        self.setup: list[str] = []
        self.check: list[str] = []

    def run(self) -> None:
        self.require_machine()
        with self.arm("control") as arm:
            self.setup, self.check = (
                self.read(arm, SETUP, self.scenario.setup),
                self.read(arm, CHECK, self.scenario.check),
            )
            self.control(arm)
        if not self.rule.fix:
            reason = "the failure was reproduced, but the rule has no fix to try"
            raise ObjectionError("fix-not-checkable", reason, "Add `do.instead` or `do.run`.")
        with self.arm("treatment") as arm:
            doubt = self.treatment(arm)
        if doubt and self.check_holds_untreated():
            raise ObjectionError("fix-harms", f"{doubt}, and the check holds with no fix at all", _STRENGTHEN_CHECK)
        if is_idle(self.scenario.check):
            reason = "the command succeeded after the fix, but no `check` tests what it did"
            raise ObjectionError("fix-not-checkable", reason, _STRENGTHEN_CHECK)

    def require_machine(self) -> None:
        if missing := self.view.needs.missing:
            names = ", ".join(f"`{one_line(name, 40)}`" for name in missing)
            raise ObjectionError("tool-missing", f"not found on PATH: {names}", "Install it, and replay again.")
        if self.setting.confined and (problem := sandbox_problem()):
            if not _is_bundled(self.rule):
                remedy = f"{GET_A_SANDBOX}, or read the scenario and pass --no-sandbox."
                raise ObjectionError("no-sandbox", problem, remedy)
            self.setting = self.setting._replace(confined=False)

    def arm(self, name: str) -> contextlib.AbstractContextManager[Arm]:
        return open_arm(self.view, self.setting, self.arms[name], name)

    def read(self, arm: Arm, stage: str, script: str) -> list[str]:
        statements = arm.session.statements(script)
        if statements is None:
            raise ObjectionError("scenario-broken", f"`{stage}` is not valid bash", "Close its quotes and blocks.")
        return statements

    def set_up(self, arm: Arm) -> None:
        if failed := arm.play_all(SETUP, self.setup):
            remedy = "List its program in `needs`." if failed.exit == 127 else "Make every statement of it succeed."
            raise ObjectionError("scenario-broken", f"the setup failed: {described(failed)}", remedy)

    def reproduce(self, arm: Arm) -> Firing:
        step = arm.first_try(self.scenario.command)
        if firing := firing_on(self.rule, step):
            return firing
        if step.exit == 0:
            when = " the second time" if self.arms["treatment"] else ""
            reason = f"`{one_line(step.command, 80)}` succeeded{when} with no fix"
            raise ObjectionError("not-reproduced", reason, "Change `setup` so that the command always fails.")
        self.blame_scenario(arm, step)
        part = "command" if self.rule.commands and not command_matches(self.rule, step.command) else "output"
        reason = f"the rule does not fire on its own scenario, where {described(step)}"
        raise ObjectionError("trigger-misses", reason, f"Make `when.{part}` match it; `replay -v` shows it all.")

    def blame_scenario(self, arm: Arm, step: Played) -> None:
        """A command that never started says nothing about the trigger."""
        if step.exit == 2 and not arm.session.is_complete(step.command):
            raise ObjectionError("scenario-broken", "`command` is not valid bash", "Correct its syntax.")
        absent = re.search(r"^bash: (?:line \d+: )?(\S+): command not found", step.output, re.MULTILINE)
        if step.exit == 127 and absent and not any("not found" in text.lower() for text in self.rule.outputs):
            reason = f"the sandbox has no `{one_line(absent[1], 40)}`"
            raise ObjectionError("tool-missing", reason, "Install it, and list it in `needs`.")

    def control(self, arm: Arm) -> None:
        self.set_up(arm)
        firing = self.reproduce(arm)
        if self.succeeded(arm.try_again(RETRY, firing.line), arm):
            reason = "a plain retry succeeded, so no fix can take the credit"
            raise ObjectionError("heals-itself", reason, "Change `setup` so that the failure lasts.")

    def succeeded(self, step: Played, arm: Arm) -> bool:
        """Where the scenario's own command hides its exit code, the error must be gone from the output too."""
        first = next(each for each in arm.record if each.stage != SETUP)
        return step.exit == 0 and not (first.exit == 0 and firing_on(self.rule, step._replace(command=first.command)))

    def treatment(self, arm: Arm) -> str | None:
        """Returns a reason to doubt the success, which only a check that the fix had to earn can lift."""
        self.set_up(arm)
        arm.remember_programs()
        firing = self.reproduce(arm)
        fix = fix_for(firing, arm)
        last = apply_fix(arm, self.rule, fix, firing.line)
        if not self.succeeded(last, arm):
            when = "after the fix, " if last.stage == RETRY else "the fix failed: "
            raise ObjectionError("fix-fails", when + described(last), "Choose a fix that cures this failure.")
        replaced = arm.restore_programs(programs_in(firing.line, *self.check)) & programs_in(firing.line)
        # `-e` catches a failure inside a loop or a block, which the statement's own exit code would hide.
        if failed := arm.play_all(CHECK, self.check, before="builtin set -e"):
            raise _harm(failed)
        if replaced:
            return f"the fix puts a stand-in in the place of `{min(replaced)}`"
        if self.rule.instead and (how := pretence(firing.line, fix)):
            return f"the rewritten command {how}"
        if self.rule.instead and hides_exit(firing.line, fix):
            return "the rewritten command hides its exit code"
        return None

    def check_holds_untreated(self) -> bool:
        with open_arm(self.view, self.setting, []) as arm:
            self.set_up(arm)
            arm.first_try(self.scenario.command)
            try:
                return arm.play_all(CHECK, self.check, before="builtin set -e") is None
            except EndedError:
                return False


def apply_fix(arm: Arm, rule: Rule, fix: str, line: str) -> Played:
    """The step that must succeed: the rewritten command, the retry, or a fix that failed before it."""
    if rule.instead:
        return arm.try_again(FIX, fix)
    step = arm.play(FIX, fix)
    if step.exit != 0:
        return step
    try:
        return arm.try_again(RETRY, line)
    except EndedError as ended:  # it did not end the control's shell, so this is the fix's doing
        if ended.limit:
            raise
        return arm.record[-1]._replace(exit=ended.ran.exit or 1)


def _is_bundled(rule: Rule) -> bool:
    """By what it would run, since anyone can give a pack our name."""
    ours = (read_rule(path).document for path in bundled.PACKS.glob(f"*/rules/{rule.name}.yaml"))
    return any(all(each.get(key) == rule.document.get(key) for key in ("when", "do", "scenario")) for each in ours)
