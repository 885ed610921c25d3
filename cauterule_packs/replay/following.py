"""Whether an agent, left to itself, did what a rule says, and what came of it."""

from typing import NamedTuple

from cauterule_packs.failures.episodes import LaterCommand, writes_what_was_checked
from cauterule_packs.failures.rewrites import keeps_goal
from cauterule_packs.failures.signatures import could_not_start, error_line
from cauterule_packs.history.model import Step
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.shell import commands as calls
from cauterule_packs.shell.parse import Command, parse


class Attempt(NamedTuple):
    followed: bool = False
    tried: bool = False  # to the end, with no edit in between
    cleared: bool = False
    succeeded: bool = False
    alone: bool = False  # succeeded with no other command that could have been the repair
    fix_step: int | None = None
    did_not_start: bool = False

    @property
    def worked(self) -> bool | None:
        """A right fix often ends in another failure, such as a test's. None if it was not tried to the end."""
        if self.did_not_start and not self.succeeded:
            return False
        return self.cleared if self.tried else None

    @property
    def progress(self) -> tuple[bool, ...]:
        return self.followed, self.tried, self.cleared, self.succeeded, self.alone


def attempt(firing: Firing, failed: Command, error: str, later: list[LaterCommand]) -> Attempt:
    rule = firing.rule
    expected = _commands_of_fix(firing)
    if rule.instead and any(each.assignments for each in expected):
        later = _with_exports_inline(later)
    later = _while_unsolved(rule, failed, later)
    positions = _positions(expected, later, failed, rule)
    never_started = not rule.outputs or any(map(could_not_start, rule.outputs))
    if not positions or (rule.instead and not keeps_goal(failed, error, expected, never_started)):
        return Attempt()
    last = positions[-1]
    fix = later[last]
    did_not_start = fix.step.failed and could_not_start(error_line(fix.step.output))
    followed = Attempt(followed=True, fix_step=fix.index_of_step, did_not_start=did_not_start)
    retry = next((i for i in range(last + 1, len(later)) if calls.is_retry(failed, later[i].command)), None)
    end = last if rule.instead else retry
    if end is None:
        return followed
    ending = later[end]  # the command that shows whether the fix worked
    cleared = not shows_error(rule, ending)
    if ending.after_edit or (cleared and not ending.ran):
        return followed
    succeeded = cleared and ending.succeeded
    if rule.instead:
        # An agent that goes back to the failed command did not take the other for a replacement.
        went_back = retry is not None and ending.command.head != failed.head
        succeeded &= not went_back and not _did_nothing(failed, ending)
    alone = succeeded and not _has_other_explanation(rule, failed, later[: end + 1], positions)
    return followed._replace(tried=True, cleared=cleared, succeeded=succeeded, alone=alone)


def plain_retry(failed: Command, later: list[LaterCommand]) -> LaterCommand | None:
    """The control: the same command again, with nothing changed in between."""
    for then in later:
        if then.after_edit or then.after_person:
            break
        if calls.is_retry(failed, then.command):
            return then if then.ran else None
        if then.changes_something or then.command.program == "cd":
            break
    return None


def shows_error(rule: Rule, then: LaterCommand) -> bool:
    return prints_error(rule, then.step) if rule.outputs else then.step.failed


def prints_error(rule: Rule, step: Step) -> bool:
    printed = Output.of(step.output)
    return any(output_pattern(text).search(printed) is not None for text in rule.outputs)


def _commands_of_fix(firing: Firing) -> list[Command]:
    """A `cd` counts only where it is the whole fix."""
    args = firing.match.args if firing.match else firing.line
    commands = parse(placeholders.fill(firing.rule.fix, {**firing.captures, "args": args})).commands
    return [each for each in commands if not each.substituted and (each.program != "cd" or len(commands) == 1)]


def _positions(expected: list[Command], later: list[LaterCommand], failed: Command, rule: Rule) -> list[int]:
    """Where the expected commands stand among the later ones, in order. Empty unless all of them do."""
    positions: list[int] = []
    for position, then in enumerate(later):
        if len(positions) < len(expected) and _is(expected[len(positions)], then.command, failed, rule):
            positions.append(position)
    return positions if len(positions) == len(expected) else []


def _has_other_explanation(rule: Rule, failed: Command, later: list[LaterCommand], fix_positions: list[int]) -> bool:
    """For the success of the last command: another command, a person's help, or that the fix changes nothing."""
    others = (then for position, then in enumerate(later[:-1]) if position not in fix_positions)
    if any(then.succeeded and then.changes_something and not _is_another_attempt(failed, then) for then in others):
        return True
    if rule.run:
        return later[-1].after_person or not any(later[position].changes_something for position in fix_positions)
    return False


def _is(expected: Command, ran: Command, failed: Command, rule: Rule) -> bool:
    """Whether `ran` is the fix's command. What came from `{args}` may differ as agents narrow or widen a run."""
    carried = set(failed.arguments) if "{args}" in rule.fix else set()
    return (
        _same_program(expected, ran, failed)
        and not calls.is_retry(failed, ran)
        and set(expected.assignments) <= set(ran.assignments)
        and _same_options(expected, ran, failed, carried, rule)
        and _same_operands(expected, ran, carried, rule)
    )


def _respells(expected: Command, failed: Command) -> bool:
    """As `python3` does `python`."""
    return expected.program == failed.program and calls.spelled_program(expected) != calls.spelled_program(failed)


def _same_program(expected: Command, ran: Command, failed: Command) -> bool:
    if expected.program != ran.program:
        return False
    spelling_matters = _respells(expected, failed) or expected.is_project_script
    return not spelling_matters or calls.spelled_program(expected) == calls.spelled_program(ran)


def _same_options(expected: Command, ran: Command, failed: Command, carried: set[str], rule: Rule) -> bool:
    """Where the program stays as it was, the options are the fix: none may be missing, and none added."""
    if expected.facts.is_interpreter and not _leading_options(expected) <= _leading_options(ran):
        return False
    wanted, given = (calls.options(each) - calls.QUIET_OPTIONS for each in (expected, ran))
    respelled = _respells(expected, failed)
    if expected.program == failed.program and not respelled:
        return wanted == given
    if rule.run and not respelled and not given <= wanted:
        return False
    return wanted - carried <= given


def _same_operands(expected: Command, ran: Command, carried: set[str], rule: Rule) -> bool:
    wanted, given = expected.operands, ran.operands
    if calls.syncs_with_remote(expected):
        return given[: len(wanted)] == wanted
    if not calls.all_related((word for word in wanted if word not in carried), given):
        return False
    if "{args}" not in rule.fix:
        return len(wanted) == len(given)
    widened = calls.all_related(wanted, given)
    narrowed = len(given) >= len(expected.head) and calls.all_related(given, wanted)
    return widened or narrowed


def _leading_options(command: Command) -> set[str]:
    """Those before the script are the interpreter's own."""
    return set(command.arguments[: next(iter(command.parsed.plain), len(command.words)) - 1])


def _with_exports_inline(later: list[LaterCommand]) -> list[LaterCommand]:
    """`export A=1; make` is as good a trial of `A=1 make`."""
    exported: list[str] = []
    inlined = []
    for then in later:
        if then.command.program == "export":
            exported += then.command.arguments
        else:
            inlined.append(
                then._replace(command=then.command._replace(assignments=(*exported, *then.command.assignments)))
            )
    return inlined


def _while_unsolved(rule: Rule, failed: Command, later: list[LaterCommand]) -> list[LaterCommand]:
    """What comes after the command has got past the error is no repair of it."""
    for position, then in enumerate(later):
        same_task = calls.is_retry(failed, then.command) or (rule.run and calls.is_same_task(failed, then.command))
        same_task = same_task and not writes_what_was_checked(failed, then.command)
        if same_task and then.ran and not then.command.wraps and not shows_error(rule, then):
            return later[: position + 1]
    return later


def _did_nothing(failed: Command, then: LaterCommand) -> bool:
    """Tests that pass say so. Silence under another name is a test file that was run without its runner."""
    return not then.step.output.strip() and "test" in failed.head[-1] and then.command.head != failed.head


def _is_another_attempt(failed: Command, then: LaterCommand) -> bool:
    operands = failed.operands[len(failed.head) - 1 :]
    return (
        bool(operands)
        and then.command.program == failed.program
        and calls.all_related(operands, then.command.arguments)
    )
