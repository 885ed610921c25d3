"""Whether an agent, left to itself, did what a rule says, and what came of it."""

from typing import NamedTuple

from cauterule_packs.learn import calls
from cauterule_packs.learn.episodes import Move
from cauterule_packs.learn.signatures import could_not_start
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.shell import Command, parse


class Trial(NamedTuple):
    followed: bool = False
    tried: bool = False  # to the end, with no edit in between
    cleared: bool = False
    succeeded: bool = False
    alone: bool = False  # succeeded with no other command that could have been the repair
    fix_step: int | None = None


def trial(firing: Firing, failed: Command, moves: list[Move]) -> Trial:
    rule = firing.rule
    args = firing.match.args if firing.match else firing.line
    commands = parse(placeholders.fill(rule.fix, {**firing.captures, "args": args})).commands
    expected = [each for each in commands if not each.substituted and (each.program != "cd" or len(commands) == 1)]
    carried = set(failed.arguments) if "{args}" in rule.fix else set()
    if rule.instead and any(each.assignments for each in expected):
        moves = _with_exports_inline(moves)
    moves = _while_unsolved(rule, failed, moves)
    positions: list[int] = []
    for command in expected:
        start = positions[-1] + 1 if positions else 0
        found = (i for i in range(start, len(moves)) if _is(command, moves[i].command, failed, carried, rule))
        if (position := next(found, None)) is None:
            return Trial()
        positions.append(position)
    if not positions or (rule.instead and not _keeps_goal(rule, failed, expected)):
        return Trial()
    last = positions[-1]
    retry = next((i for i in range(last + 1, len(moves)) if calls.is_retry(failed, moves[i].command)), None)
    end = last if rule.instead else retry
    followed = Trial(followed=True, fix_step=moves[last].index_of_step)
    if end is None or moves[end].after_edit or not (moves[end].ran or shows_error(rule, moves[end])):
        return followed
    cleared = not shows_error(rule, moves[end])
    succeeded = cleared and moves[end].succeeded
    if rule.instead:
        # An agent that goes back to the failed command did not take the other for a replacement.
        went_back = retry is not None and calls.head(moves[end].command) != calls.head(failed)
        succeeded &= not went_back and not _did_nothing(failed, moves[end])
    others = [move for i, move in enumerate(moves[:end]) if i not in positions and move.succeeded]
    helped = any(move.changes_something and not _is_another_attempt(failed, move) for move in others)
    inert = bool(rule.run) and (moves[end].after_person or not any(moves[i].changes_something for i in positions))
    return followed._replace(
        tried=True, cleared=cleared, succeeded=succeeded, alone=succeeded and not (helped or inert)
    )


def plain_retry(failed: Command, moves: list[Move]) -> Move | None:
    """The control: the same command again, with nothing changed in between."""
    for move in moves:
        if move.after_edit or move.after_person:
            break
        if calls.is_retry(failed, move.command):
            return move if move.ran else None
        if move.changes_something or move.command.program == "cd":
            break
    return None


def shows_error(rule: Rule, move: Move) -> bool:
    if not rule.outputs:
        return move.step.failed
    printed = Output.of(move.step.output)
    return any(output_pattern(text).search(printed) is not None for text in rule.outputs)


def _is(expected: Command, ran: Command, failed: Command, carried: set[str], rule: Rule) -> bool:
    """Whether `ran` is the fix's command. What came from `{args}` may differ as agents narrow or widen a run."""
    same_program = expected.program == failed.program
    if (
        expected.program != ran.program
        or calls.is_retry(failed, ran)
        or not set(expected.assignments) <= set(ran.assignments)
    ):
        return False
    respelled = same_program and calls.spelled_program(expected) != calls.spelled_program(failed)
    if (respelled or expected.is_project_script) and calls.spelled_program(expected) != calls.spelled_program(ran):
        return False
    wanted, given = calls.options(expected), calls.options(ran)
    if not wanted - (set() if same_program and not respelled else carried) - calls.QUIET_OPTIONS <= given:
        return False
    if (same_program or rule.run) and not respelled and not given <= wanted | calls.QUIET_OPTIONS:
        return False
    if expected.program in calls.INTERPRETERS and not _leading_options(expected) <= _leading_options(ran):
        return False
    plain, ran_plain = expected.plain_words(), ran.plain_words()
    if calls.head(expected) in (["git", "pull"], ["git", "fetch"]):
        return ran_plain[: len(plain)] == plain
    if not calls.all_related((word for word in plain if word not in carried), ran_plain):
        return False
    if "{args}" not in rule.fix:
        return len(plain) == len(ran_plain)
    widened = calls.all_related(plain, ran_plain)
    return widened or (len(ran_plain) >= len(calls.head(expected)) and calls.all_related(ran_plain, plain))


def _leading_options(command: Command) -> set[str]:
    """Those before the script are the interpreter's own."""
    return set(command.arguments[: next(iter(command.plain_indexes()), len(command.words)) - 1])


def _with_exports_inline(moves: list[Move]) -> list[Move]:
    """`export A=1; make` is as good a trial of `A=1 make`."""
    exported: list[str] = []
    inlined = []
    for move in moves:
        if move.command.program == "export":
            exported += move.command.arguments
        else:
            inlined.append(
                move._replace(command=move.command._replace(assignments=(*exported, *move.command.assignments)))
            )
    return inlined


def _while_unsolved(rule: Rule, failed: Command, moves: list[Move]) -> list[Move]:
    """What comes after the command has got past the error is no repair of it."""
    for position, move in enumerate(moves):
        same_task = calls.is_retry(failed, move.command) or (rule.run and calls.is_same_task(failed, move.command))
        if same_task and move.ran and not move.command.wraps and not shows_error(rule, move):
            return moves[: position + 1]
    return moves


def _keeps_goal(rule: Rule, failed: Command, expected: list[Command]) -> bool:
    if calls.only_looks(expected[-1]) and not calls.only_looks(failed):
        return False
    words = [word.value for command in expected for word in command.words]
    return calls.stands_in_for(failed, words, not rule.outputs or any(map(could_not_start, rule.outputs)))


def _did_nothing(failed: Command, move: Move) -> bool:
    """Tests that pass say so. Silence under another name is a test file that was run without its runner."""
    return (
        not move.step.output.strip()
        and "test" in calls.head(failed)[-1]
        and calls.head(move.command) != calls.head(failed)
    )


def _is_another_attempt(failed: Command, move: Move) -> bool:
    operands = failed.plain_words()[len(calls.head(failed)) - 1 :]
    return (
        bool(operands)
        and move.command.program == failed.program
        and calls.all_related(operands, move.command.arguments)
    )
