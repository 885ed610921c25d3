"""All that the agent ran between a failure and its success. Live replay finds out which of it mattered.

Unlike a mined repair, a plan may have edits around it. The snapshot has none of them, so what works there needs none.
"""

import re
import shlex
from collections.abc import Callable
from typing import NamedTuple

from cauterule_packs.failures.clusters import Failure
from cauterule_packs.failures.episodes import (
    LaterCommand,
    change_of_folder,
    commands_after,
    failed_command,
    writes_what_was_checked,
)
from cauterule_packs.failures.repairs import Repair, occurrences, repairs
from cauterule_packs.failures.rewrites import operands_of, task_pattern
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.learn.miner import claim
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.placeholders import is_safe_word
from cauterule_packs.rules.rule import Rule
from cauterule_packs.shell import commands as calls
from cauterule_packs.shell.parse import Command

_WINDOW = 20  # shell steps
_MOST_COMMANDS = 12
_LONGEST_COMMAND = 300
_REFUSAL = r"(?i)(unrecogni[sz]ed|unknown|invalid|unexpected|illegal|no such|bad) (option|flag|argument|choice|value)"


class Plan(NamedTuple):
    failed: Command
    commands: tuple[str, ...]  # run first, in order
    ending: Repair  # a rewrite of the failed command, or a `run` with no fix yet for a plain retry
    edited: bool  # files were edited too
    general: dict[str, list[Repair]]  # for a command, the forms of it that could serve other files

    def repair(self, commands: tuple[str, ...]) -> Repair:
        repair = self.ending._replace(fix=" && ".join(filter(None, (*commands, self.ending.fix))))
        operands = set(self.failed.operands) - set(shlex.split(task_pattern(self.failed)))
        if repair.kind == "run" and not operands.isdisjoint(repair.fix.split()):  # then it is for those alone
            return repair._replace(command=_whole(self.failed))
        return repair


def plans_for(agent_run: AgentRun, index: int, error_line: str) -> list[Plan]:
    """The way to the first retry that succeeded, then the ways to the first rewrite that did."""
    step = agent_run.steps[index]
    failed = failed_command(step, error_line)
    if failed is None:
        return []
    afterwards = commands_after(agent_run, index, failed.program, _WINDOW)

    def way_to(later: LaterCommand) -> list[str]:
        return change_of_folder(agent_run, index, later.index_of_step, later.command)

    plans: list[Plan] = []
    for position, attempt in enumerate(afterwards):
        if not attempt.succeeded or attempt.command.wraps:
            continue
        before = _preparations(afterwards[:position], failed, way_to)
        commands = (*before, *way_to(attempt))
        if calls.is_retry(failed, attempt.command):
            ending = Repair(task_pattern(failed), "run", "", success=attempt.command.text)
            general = {text: _general(text, ending, failed, step.output) for text in before if text[0] != "("}
            return [Plan(failed, commands, ending, attempt.after_edit, general), *plans] if commands else plans
        if not plans:
            endings = _rewrites(failed, step, error_line, attempt._replace(after_edit=False))
            plans = [Plan(failed, commands, ending, attempt.after_edit, {}) for ending in endings]
    return plans


def exact_draft(failure: Failure, failed: Command, repair: Repair) -> Rule | None:
    """For an error too short to tell one failure from another: then the whole command has to."""
    line = " ".join(failure.error_line.split())
    if before_a_path := re.match(r"([^\s/]+(?: [^\s/]+)+) \S*/", line):
        line = before_a_path[1]
    if not re.search(r"[A-Za-z]{3}", line) or re.search(r"\d|(^|\W)[/~]|REDACTED", line) or len(line) > 80:
        return None
    repair = repair._replace(command=_whole(failed)) if repair.kind == "run" else repair
    fires = [{"command": failure.command, "exit": failure.step.exit or 1, "output": line}]
    return Rule.from_document({**claim(repair, placeholders.escape(line), [failure]), "examples": {"fires": fires}})


def _whole(command: Command) -> str:
    return shlex.join([command.head[0], *command.arguments])


def _rewrites(failed: Command, step: Step, error_line: str, attempt: LaterCommand) -> list[Repair]:
    """As the miner would generalise it, then word for word. Another operand is no repair unless it was refused."""
    later = attempt.command
    if writes_what_was_checked(failed, later):
        return []
    found = repairs(failed, step, error_line, [attempt], lambda _: False)[:1]
    dropped = [word.partition("=")[2] or word for word in failed.arguments if word not in later.arguments]
    corrected = later.program == failed.program and re.search(_REFUSAL, error_line) and dropped
    if not (corrected and all(word.lstrip("-") in error_line for word in dropped)) or "\n" in later.text:
        return found
    return [*found, Repair(_whole(failed), "instead", f"{placeholders.escape(later.text)} {{args}}", "", later.text)]


def _preparations(
    afterwards: list[LaterCommand], failed: Command, way_to: Callable[[LaterCommand], list[str]]
) -> list[str]:
    found = []
    for attempt in afterwards:
        command = attempt.command
        saves = bool(calls.written_files(command))
        if command.wraps or command.piped_from or not attempt.succeeded or (calls.is_lookup(command) and not saves):
            continue
        if command.program in ("cd", "pushd", "popd"):
            continue
        if calls.edits_files(command, failed.program) and not (saves and calls.is_generator(command)):
            continue
        redirects = [command.source[each.start : each.end] for each in command.redirects if saves]
        text = " ".join([command.prefix + command.text, *redirects])
        if away := way_to(attempt):
            text = f"({away[0]} && {text})" if command.program not in ("export", "unset", "source", ".") else text
        if "\n" not in text and len(text) <= _LONGEST_COMMAND and "[REDACTED]" not in text:
            found.append(placeholders.escape(text))
    return list(dict.fromkeys(found))[-_MOST_COMMANDS:]


def _general(text: str, ending: Repair, failed: Command, output: str) -> list[Repair]:
    """One case can show that a word varies only if the failed command was given it too."""
    operands = operands_of(failed)
    found = []
    if operands and text.endswith(f" {shlex.join(operands)}"):
        found.append(ending._replace(fix=text.removesuffix(shlex.join(operands)) + "{args}"))
    program, *words = text.split(" ")
    for word in words:
        is_program = calls.related(word, failed.words[0].value)
        if is_safe_word(word) and (is_program or word in operands) and occurrences(word).search(output):
            fix = " ".join([program, *("{name}" if each == word else each for each in words)])
            found.append(ending._replace(command="" if is_program else ending.command, fix=fix, captured=word))
    return found
