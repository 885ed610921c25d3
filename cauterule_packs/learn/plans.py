"""All that the agent ran between a failure and its success. Live replay finds out which of it mattered.

Unlike a mined repair, a plan may have edits around it. The snapshot has none of them, so what works there needs none.
"""

import posixpath
import shlex
from typing import NamedTuple

from cauterule_packs.history.trajectory import Step, Trajectory
from cauterule_packs.learn import calls
from cauterule_packs.learn.episodes import Move, culprit, moves_after
from cauterule_packs.learn.repairs import Repair, occurrences, repairs
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.fix import is_safe_capture
from cauterule_packs.rules.shell import Command, parse

_WINDOW = 20  # shell steps
_MOST_COMMANDS = 12
_LONGEST_COMMAND = 300


class Plan(NamedTuple):
    failed: Command
    commands: tuple[str, ...]  # run first, in order
    ending: Repair  # a rewrite of the failed command, or a `run` with no fix yet for a plain retry
    edited: bool  # files were edited too
    general: dict[str, list[Repair]]  # for a command, the forms of it that could serve other files

    def repair(self, commands: tuple[str, ...]) -> Repair:
        repair = self.ending._replace(fix=" && ".join(filter(None, (*commands, self.ending.fix))))
        operands = set(self.failed.plain_words()) - set(calls.head(self.failed))
        if repair.kind == "run" and not operands.isdisjoint(repair.fix.split()):  # then it is for those alone
            return repair._replace(command=shlex.join([calls.head(self.failed)[0], *self.failed.arguments]))
        return repair


def plans_for(trajectory: Trajectory, index: int, complaint: str) -> list[Plan]:
    """The way to the first retry that succeeded, then the way to the first rewrite that did."""
    step = trajectory.steps[index]
    failed = culprit(step, complaint)
    if failed is None:
        return []
    moves = moves_after(trajectory, index, failed.program, _WINDOW)
    home = _folder(step, failed)
    retried = rewritten = None
    for position, move in enumerate(moves):
        if not move.succeeded or move.command.wraps:
            continue
        unedited = move._replace(after_edit=False)
        if calls.is_retry(failed, move.command):
            ending = Repair(shlex.join(calls.head(failed)), "run", "", success=move.command.text)
            before = _preparations(moves[:position], failed, home)
            general = {text: _general(text, ending, failed, step.output) for text in before if text[0] != "("}
            retried = Plan(failed, (*before, *_change_of_folder(home, move)), ending, move.after_edit, general)
            break
        if not rewritten and (found := repairs(failed, step.output, complaint, [unedited], ())):
            before = _preparations(moves[:position], failed, home)
            rewritten = Plan(failed, (*before, *_change_of_folder(home, move)), found[0], move.after_edit, {})
    return [plan for plan in (retried, rewritten) if plan and (plan.commands or plan.ending.fix)]


def is_generator(command: Command) -> bool:
    """A program whose output is saved, as in `./gen.py > table.c`. Saving text from `echo` or `cat` is an edit."""
    return (
        command.does_work
        and not calls.edits_files(command._replace(redirects=()), command.program)
        and not any(each.operator == "<<" for each in command.redirects)
    )


def _preparations(moves: list[Move], failed: Command, home: str) -> list[str]:
    found = []
    for move in moves:
        command = move.command
        saves = bool(calls.written_files(command))
        if command.wraps or command.piped_from or not move.succeeded or (calls.only_looks(command) and not saves):
            continue
        if command.program in ("cd", "pushd", "popd"):
            continue
        if calls.edits_files(command, failed.program) and not (saves and is_generator(command)):
            continue
        redirects = [command.source[each.start : each.end] for each in command.redirects if saves]
        text = " ".join([calls.prefix(command) + command.text, *redirects])
        if away := _change_of_folder(home, move):
            text = f"({away[0]} && {text})" if command.program not in ("export", "unset", "source", ".") else text
        if "\n" not in text and len(text) <= _LONGEST_COMMAND and "[REDACTED]" not in text:
            found.append(placeholders.escape(text))
    return list(dict.fromkeys(found))[-_MOST_COMMANDS:]


def _general(text: str, ending: Repair, failed: Command, output: str) -> list[Repair]:
    """One case can show that a word varies only if the failed command was given it too."""
    operands = [word.value for word in failed.words[calls.head_length(failed) :]]
    found = []
    if operands and text.endswith(f" {shlex.join(operands)}"):
        found.append(ending._replace(fix=text.removesuffix(shlex.join(operands)) + "{args}"))
    program, *words = text.split(" ")
    for word in words:
        is_program = calls.related(word, failed.words[0].value)
        if is_safe_capture(word) and (is_program or word in operands) and occurrences(word).search(output):
            fix = " ".join([program, *("{name}" if each == word else each for each in words)])
            found.append(ending._replace(command="" if is_program else ending.command, fix=fix, captured=word))
    return found


def _change_of_folder(home: str, move: Move) -> list[str]:
    folder = _folder(move.step, move.command)
    if folder == home or folder.startswith(("/", "~")) or home.startswith(("/", "~")):
        return []
    return [f"cd {shlex.quote(posixpath.relpath(f'/root/{folder}', f'/root/{home}'))}"]


def _folder(step: Step, command: Command) -> str:
    """Where the command ran: the step's folder, and each `cd` before it in the line that is still in effect."""
    folder = step.cwd or "."
    for each in parse(step.command).commands:
        if each == command:
            break
        between = each.source[each.words[-1].end : command.start]
        if each.program == "cd" and each.plain_words() and between.count(")") <= between.count("("):
            folder = posixpath.join(folder, each.plain_words()[0])
    return posixpath.normpath(folder)
