"""Evidence from a rule's scenarios: make the failure happen, and try the fix."""

import contextlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs import bundled
from cauterule_packs.replay.experiment import (
    Experiment,
    ObjectionError,
    described,
    doubt_about,
    failed_check,
    firing_on,
    open_run,
    runs_as_json,
)
from cauterule_packs.replay.from_rule import is_prohibition
from cauterule_packs.replay.run import CHECK, COMMAND, CONTROL_RUN, FIX_RUN, RETRY, SETUP, Played, ShellRun
from cauterule_packs.replay.shortcuts import cannot_fail, programs_in
from cauterule_packs.replay.situation import SandboxSituation
from cauterule_packs.replay.verdict import Blame, Cause, Evidence, Objection
from cauterule_packs.rules.files import read_rule
from cauterule_packs.rules.matcher import Firing, command_matches, guards
from cauterule_packs.rules.rule import Expect, Rule, Scenario
from cauterule_packs.rules.rule_tests import with_tests_beside
from cauterule_packs.sandbox.backend import View
from cauterule_packs.sandbox.choice import how_to_get_a_sandbox, sandbox_problem
from cauterule_packs.sandbox.programs import locate
from cauterule_packs.sandbox.shell import EndedError, Setting
from cauterule_packs.text import counted, one_line

_STRENGTHEN_CHECK = "Make `check` test that the goal is met and that nothing was lost."
_ADD_A_FIX = "Add `do.instead` or `do.run`, or give the scenario a `fix`: what following the advice would run."
_PROVEN = "the failure was reproduced, a retry did not fix it, the fix did, and the check held"


class ScenarioResult(NamedTuple):
    scenario: Scenario
    objection: Objection | None
    runs: dict[str, list[Played]]
    sandboxed: bool | None  # None if nothing ran
    proves: bool  # a fix was tried and worked, or a guard acted


def scenario_evidence(rule: Rule, setting: Setting, only: Sequence[Scenario] | None = None) -> Evidence | None:
    """It proves the rule only if every scenario holds."""
    scenarios = rule.scenarios if only is None else only
    if not scenarios or rule.is_text_only:
        return None
    results, objections = [], []
    for number, scenario in enumerate(scenarios, 1):
        own = setting._replace(keep=setting.keep / str(number)) if setting.keep and scenarios[1:] else setting
        result = try_scenario(rule, scenario, own)
        results.append(result := _blaming_the_machine(rule, result) if only is None else result)
        if objection := result.objection:
            name = f'"{one_line(scenario.name, 80)}"' if scenario.name else str(number) if scenarios[1:] else ""
            objections.append(objection._replace(reason=f"scenario {name}: {objection.reason}") if name else objection)
    if not objections and not any(each.proves for each in results):
        objections.append(Objection(Cause.FIX_NOT_CHECKABLE, "no scenario has a fix to try", _ADD_A_FIX))
    shown = next((each for each in results if each.objection), results[0])
    rows = [
        {
            "name": each.scenario.name or None,
            "expect": str(each.scenario.expect) or None,
            "cause": each.objection and each.objection.cause,
        }
        for each in results
    ]
    facts = {
        "sandboxed": shown.sandboxed,
        "name": shown.scenario.name or None,
        "scenarios": rows,
        **runs_as_json(shown.runs),
    }
    return Evidence(
        objections[0].reason if objections else _summary(rule, results), facts, tuple(objections), proves=not objections
    )


def try_scenario(rule: Rule, scenario: Scenario, setting: Setting, is_borrowed: bool = False) -> ScenarioResult:
    experiment = _OnSetUp(rule, scenario, setting)
    try:
        experiment.require_machine(is_borrowed)
        proves, objection = experiment.run(), None
    except ObjectionError as error:
        proves, objection = False, error.objection
    sandboxed = experiment.setting.confined if experiment.runs[CONTROL_RUN] else None
    return ScenarioResult(scenario, objection, experiment.runs, sandboxed, proves)


def _blaming_the_machine(rule: Rule, result: ScenarioResult) -> ScenarioResult:
    """We release a rule only once its scenarios hold. So with both unchanged, only the machine can have differed."""
    found = result.objection
    if not found or found.cause.blame == Blame.MACHINE or not is_bundled_with_tests(rule):
        return result
    programs = ", ".join(result.scenario.needs) or "bash"
    reason = f"it holds where cauter is tested, but here {found.reason}"
    remedy = f"See that these work and are up to date: {programs}."
    return result._replace(objection=Objection(Cause.MACHINE_DIFFERS, reason, remedy))


def _summary(rule: Rule, results: list[ScenarioResult]) -> str:
    proven = "the guard acted" if _only_guards(rule) else _PROVEN
    if len(results) == 1:
        return proven
    proving = sum(each.proves for each in results)
    withheld = f"; in {len(results) - proving} it rightly gave no fix" if proving < len(results) else ""
    return f"{counted(len(results), 'scenario')} held: in {proving} {proven}{withheld}"


def _only_guards(rule: Rule) -> bool:
    return is_prohibition(rule) and not rule.fix and not rule.outputs


class _OnSetUp(Experiment):
    def __init__(self, rule: Rule, scenario: Scenario, setting: Setting) -> None:
        super().__init__(setting)
        self.rule = rule
        self.scenario = scenario
        self.view = View(locate(scenario.needs))
        self.setup: list[str] = []
        self.check: list[str] = []
        self.tries_own_fix = bool(rule.fix) and scenario.expect == Expect.FIX

    def run(self) -> bool:
        """Whether it proved anything, besides holding."""
        with self.opened(CONTROL_RUN) as run:
            self.setup = self.read(run, SETUP, self.scenario.setup)
            self.check = self.read(run, CHECK, self.scenario.check)
            self.set_up(run)
            if _only_guards(self.rule):
                return self.guards(run)
            if self.scenario.expect == Expect.SILENT:
                return self.stays_silent(run)
            firing = self.reproduce(run, self.rule)
            if not self.tries_own_fix and not self.scenario.fix:
                return False
            self.retry(run, firing)
        with self.opened(FIX_RUN) as run:
            doubt = self.try_fix(run)
        if doubt and self.check_holds_unfixed():
            raise ObjectionError(Cause.FIX_HARMS, f"{doubt}, and the check holds with no fix at all", _STRENGTHEN_CHECK)
        if cannot_fail(self.check):
            reason = "the command succeeded after the fix, but no `check` tests what it did"
            raise ObjectionError(Cause.FIX_NOT_CHECKABLE, reason, _STRENGTHEN_CHECK)
        # What the advice leads to says nothing for a command that the rule gives elsewhere.
        return self.tries_own_fix or not self.rule.fix

    def require_machine(self, is_borrowed: bool) -> None:
        if missing := self.view.needs.missing:
            names = ", ".join(f"`{one_line(name, 40)}`" for name in missing)
            raise ObjectionError(Cause.TOOL_MISSING, f"not found on PATH: {names}", "Install it, and replay again.")
        if self.setting.confined and (problem := sandbox_problem()):
            if is_borrowed or not is_bundled_with_tests(self.rule):
                remedy = f"{how_to_get_a_sandbox()}, or read the scenario and pass --no-sandbox."
                raise ObjectionError(Cause.NO_SANDBOX, problem, remedy)
            self.setting = self.setting._replace(confined=False)

    def opened(self, name: str) -> contextlib.AbstractContextManager[ShellRun]:
        return open_run(self.view, self.setting, self.runs[name], name)

    def read(self, run: ShellRun, stage: str, script: str) -> list[str]:
        statements = run.session.statements(script)
        if statements is None:
            raise ObjectionError(Cause.SCENARIO_BROKEN, f"`{stage}` is not valid bash", "Close its quotes and blocks.")
        return statements

    def set_up(self, run: ShellRun) -> None:
        if failed := run.play_all(SETUP, self.setup):
            remedy = "List its program in `needs`." if failed.exit == 127 else "Make every statement of it succeed."
            raise ObjectionError(Cause.SCENARIO_BROKEN, f"the setup failed: {described(failed)}", remedy)

    def situation(self, run: ShellRun) -> SandboxSituation:
        return SandboxSituation(run.session, f"{run.session.running.base}/work")

    def guards(self, run: ShellRun) -> bool:
        acts = bool(guards([self.rule], self.scenario.command, situation=self.situation(run)))
        shown = one_line(self.scenario.command, 80)
        if acts and self.scenario.expect == Expect.SILENT:
            raise ObjectionError(Cause.NOISY, f"the guard acts on `{shown}`", "Narrow `when` until it is silent there.")
        if not acts and self.scenario.expect != Expect.SILENT:
            raise ObjectionError(Cause.TRIGGER_MISSES, f"the guard lets `{shown}` be", "Make `when` match it.")
        return acts

    def stays_silent(self, run: ShellRun) -> bool:
        step = run.call(COMMAND, self.scenario.command)
        if firing_on(self.rule, step, self.situation(run)):
            reason = f"the rule fires where it must be silent: {described(step)}"
            raise ObjectionError(Cause.NOISY, reason, "Narrow `when`, with `when.if` or `when.unless` if need be.")
        if step.exit == 2:  # as for a syntax error
            self.blame_scenario(run, step)
        return False

    def reproduce(self, run: ShellRun, rule: Rule) -> Firing:
        step = run.call(COMMAND, self.scenario.command)
        if firing := firing_on(rule, step, self.situation(run)):
            if self.scenario.expect == Expect.NO_FIX and firing.fix:
                reason = f"the rule gives `{one_line(firing.fix, 80)}` where it must give no fix"
                raise ObjectionError(Cause.NOISY, reason, "Withhold it there with `do.if`.")
            return firing
        if firing_on(rule, step):
            reason = f"`when.if` keeps the rule silent in its own scenario, where {described(step)}"
            raise ObjectionError(Cause.TRIGGER_MISSES, reason, "Correct `when.if` or `setup`, or say `expect: silent`.")
        if step.exit == 0:
            when = " the second time" if self.runs[FIX_RUN] else ""
            reason = f"`{one_line(step.command, 80)}` succeeded{when} with no fix"
            raise ObjectionError(Cause.NOT_REPRODUCED, reason, "Change `setup` so that the command always fails.")
        self.blame_scenario(run, step)
        part = "command" if rule.commands and not command_matches(rule, step.command) else "output"
        reason = f"the rule does not fire on its own scenario, where {described(step)}"
        raise ObjectionError(Cause.TRIGGER_MISSES, reason, f"Make `when.{part}` match it; `replay -v` shows it all.")

    def blame_scenario(self, run: ShellRun, step: Played) -> None:
        """A command that never started says nothing about the trigger."""
        if step.exit == 2 and not run.session.is_complete(step.command):
            raise ObjectionError(Cause.SCENARIO_BROKEN, "`command` is not valid bash", "Correct its syntax.")
        absent = re.search(r"^bash: (?:line \d+: )?(\S+): command not found", step.output, re.MULTILINE)
        if step.exit == 127 and absent and not any("not found" in text.lower() for text in self.rule.outputs):
            reason = f"the sandbox has no `{one_line(absent[1], 40)}`"
            raise ObjectionError(Cause.TOOL_MISSING, reason, "Install it, and list it in `needs`.")

    def try_fix(self, run: ShellRun) -> str | None:
        """Returns a reason to doubt the success, which only a check that the fix had to earn can lift."""
        by_hand, line = "" if self.tries_own_fix else self.scenario.fix, self.scenario.command
        self.set_up(run)
        fix = self.repair(run, self.rule, by_hand)
        replaced = run.restore_programs(programs_in(line, *self.check))
        # `-e` catches a failure inside a loop or a block, which the statement's own exit code would hide.
        if failed := run.play_all(CHECK, self.check, before="builtin set -e"):
            raise failed_check(failed)
        return doubt_about(self.rule._replace(instead=by_hand) if by_hand else self.rule, line, fix, replaced)

    def healed(self) -> ObjectionError:
        reason = "a plain retry succeeded, so no fix can take the credit"
        return ObjectionError(Cause.HEALS_ITSELF, reason, "Change `setup` so that the failure lasts.")

    def unrepaired(self, run: ShellRun, rule: Rule, last: Played) -> ObjectionError:
        return ObjectionError(
            Cause.FIX_FAILS, f"the fix failed: {described(last)}", "Choose a fix that repairs this failure."
        )

    def check_holds_unfixed(self) -> bool:
        with open_run(self.view, self.setting, []) as run:
            self.set_up(run)
            try:
                run.play(RETRY, self.scenario.command, before="builtin set +eu")
                return run.play_all(CHECK, self.check, before="builtin set -e") is None
            except EndedError:
                return False


def is_bundled_with_tests(rule: Rule) -> bool:
    """By what it would run, since anyone can give a pack our name."""
    paths = bundled.PACKS.glob(f"*/rules/{rule.name}.yaml")
    ours = (with_tests_beside(read_rule(path)).document for path in paths)
    return any(all(each.get(key) == rule.document.get(key) for key in ("when", "do", "scenario")) for each in ours)
