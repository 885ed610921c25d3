"""Whether a command failed, where the line's exit code is not its own."""

import re
from collections.abc import Iterable

from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Exit, Rule
from cauterule_packs.shell.parse import Command, parse

TIMEOUT_EXIT = 124  # as `timeout` reports it
_SHELL_ERROR = r"(?m)^(?:(?:/\S{0,40}/)?-?(?:ba|z|da)?sh|\(eval\)):(.*)"
# As the agents' shell tools report it.
_TIMED_OUT = r"(?i)command timed out|command (?:was automatically cancelled|after exceeding timeout)"


def has_failed(rule: Rule, command: Command, line: str, output: str, exit: Exit) -> bool:
    """For a command that the rule names, in a step whose output matches the rule's."""
    if exit and is_exit_its_own(command, line):
        return True
    if not rule.outputs or not (exit is None or command.exit_hidden):
        return False
    if not command.only_shows_text or _is_own_error(command, line, output):
        return True
    name = "fatal" if command.program == "git" else re.escape(command.program)
    own_lines = Output.of("\n".join(re.findall(rf"(?m)^(?:/\S{{0,40}}/)?{name}: .*", output)))
    return any(output_pattern(text).search(own_lines) is not None for text in rule.outputs)


def is_exit_its_own(command: Command, line: str) -> bool:
    """`make | tail` that exits non-zero ran under `pipefail`, and a loop has the exit code of its body."""
    visible = (each for each in parse(line).commands if not each.exit_hidden and not each.wraps)
    passes_on = (each.piped_from and each.program in ("tail", "head", "tee", "cat") for each in visible)
    return not command.exit_hidden or all(passes_on)


def hides_an_error(line: str, output: str, exit: Exit) -> bool:
    hidden = (each for each in parse(line).commands if exit is None or each.exit_hidden)
    return any(_may_have_failed(each, line, output) for each in hidden)


def exit_fits(wanted: Iterable[Exit], exit: Exit, output: str) -> bool:
    if exit in wanted:
        return True
    return "timeout" in wanted and exit != 0 and (exit == TIMEOUT_EXIT or re.search(_TIMED_OUT, output) is not None)


def suspects(line: str, error_line: str) -> list[Command]:
    """The commands that may have printed an error, for a rule that names none. The error often names its own."""
    commands = [each for each in parse(line).commands if not each.wraps and not each.substituted]
    words = set(re.findall(r"[\w./@+-]*\w", error_line))
    by_program = [each for each in commands if each.words[0].value in words]
    return by_program or [each for each in commands if each.does_work] or commands


def is_missing(command: Command, output: str) -> bool:
    """Whether the shell says that it cannot find the program."""
    name = re.escape(command.words[0].value)
    missing = rf"(?m)sh: (?:(?:line )?\d+: )?{name}: (?:command )?not found\r?$|command not found: {name}\r?$"
    return "not found" in output and re.search(missing, output) is not None


def _may_have_failed(command: Command, line: str, output: str) -> bool:
    """What `cat "$(make path)"` prints is the file, and not a word of `make`."""
    if _is_own_error(command, line, output):
        return True
    if command.substituted and any(each.only_shows_text and not each.substituted for each in parse(line).commands):
        return False
    return command.does_work


def _is_own_error(command: Command, line: str, output: str) -> bool:
    """A command that does no work can still be the cause of the output: the shell cannot find it, or refuses it."""
    if is_missing(command, output):
        return True
    if command.program == "sed" and not _prints_files(command):
        return not any(map(_prints_files, parse(line).commands))
    error = re.search(_SHELL_ERROR, output)
    if error is None or error[1].strip() in line:
        return False
    return error[0].startswith("(eval)") or not any(map(_prints_files, parse(line).commands))


def _prints_files(command: Command) -> bool:
    writes = any(each.operator in (">", ">>") and command.source[each.start] != "2" for each in command.redirects)
    shows = command.only_shows_text and command.program not in ("echo", "printf")
    return shows and not writes and command.kind != "editor"
