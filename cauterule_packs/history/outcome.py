"""Whether a command failed, from its exit code where that can be believed, and from its output where it cannot."""

import functools
import itertools
import re

from cauterule_packs.history.model import Outcome, Stop
from cauterule_packs.shell.errors import forms
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import program
from cauterule_packs.text import head_and_tail, strip_colour

_READ_LIMIT = 64_000
_LINE_LIMIT = 2000
_INTERRUPTED, _BROKEN_PIPE = 130, 141

# Turborepo and its like start each line with the package and its task.
_TASK_PREFIX = r"[@\w/.-]++:[a-z][\w-]*+(?::[a-z][\w-]*+)*: ++"
_STATUS = r"\$\?|\$\{PIPESTATUS\[0\]\}"
_VERDICT = forms("verdict")
_ERROR = f"(?P<verdict>{_VERDICT})|{forms('message')}"
_DECLINED = (
    r"(?i)\buser (?:doesn't want|did not allow|(?:has )?(?:rejected|denied|declined|dismissed))"
    r"|(?:rejected|denied|declined) by (?:the )?user|tool use was rejected"
)
_CANCELLED = (
    r"(?i)^\W*(?:tool_use_error>)?(?:sibling tool call|cancell?ed|operation cancell?ed"
    r"|(?:request )?interrupted|aborted)"
    r"|(?:execution|call|command) (?:was )?(?:aborted|cancell?ed|interrupted)|temporarily unavailable"
)


def outcome_of(command: str, output: str, exit: int | None) -> Outcome:
    """`exit` is None if it was not recorded."""
    if exit == _INTERRUPTED:
        return Outcome.NOT_RUN
    if exit and not (exit == _BROKEN_PIPE and "|" in command):
        return Outcome.SUCCEEDED if exit == 1 and _only_said_no(command, output) else Outcome.FAILED
    if exit == 0 and not _may_hide_an_exit(command):
        return Outcome.SUCCEEDED
    if _reports_own_error(command, output) or _shell_reports_error(command, output):
        return Outcome.HIDDEN_FAILURE
    if exit == 0 and not any(_is_unchecked(each, 0) for each in parse(command).commands):
        return Outcome.SUCCEEDED
    return Outcome.HIDDEN_FAILURE if _hides_failure(command, _as_lines(output), exit) else Outcome.UNKNOWN


def echoes_a_failure(line: str, output: str) -> bool:
    """As `make test > log; echo "status $?"` does, in whatever words."""
    for before, command in itertools.pairwise(parse(line).commands):
        if command.program in ("echo", "printf") and (before.does_work or "PIPESTATUS" in command.text):
            start, *rest = re.split(_STATUS, command.echoed.strip())
            shown = rf"^{re.escape(start)}[1-9]\d{{0,2}}{re.escape(rest[0])}$" if len(rest) == 1 else ""
            if shown and re.search(shown, _as_lines(output), re.MULTILINE):
                return True
    return False


def is_silently_excused(line: str, output: str) -> bool:
    """`lint || true` that prints nothing has shown neither a pass nor a failure."""
    return not output.strip() and bool(re.search(r"(?:\|\||;)\s*(?:true|:|exit 0)[\s;)]*$", line))


def stop_of(message: str) -> Stop:
    """Why a call did not run, from what the client told the model."""
    start = message[:_LINE_LIMIT]
    if "(from cauter)" in start:
        return Stop.GUARDED
    first_line = start.strip().partition("\n")[0][:200]
    if re.search(_DECLINED, first_line):
        return Stop.DECLINED
    return Stop.CANCELLED if not first_line or re.search(_CANCELLED, first_line) else Stop.REFUSED


def error_lines(output: str, limit: int = _READ_LIMIT) -> list[str]:
    """The lines that have the form of an error or of a failing verdict, in order."""
    return [found[1].strip() for found in _lines_like(_ERROR).finditer(_as_lines(output, limit))]


def _as_lines(output: str, limit: int = _READ_LIMIT) -> str:
    output = strip_colour(head_and_tail(output, limit))
    return "\n" + (output.replace("\r", "\n") if "\r" in output else output)


@functools.cache
def _lines_like(pattern: str) -> re.Pattern[str]:
    # Starting with a newline, not `^`, lets `re` skip from line to line.
    return re.compile(rf"\n[ \t]*+(?=[^\n]{{1,{_LINE_LIMIT}}}+$)(?:{_TASK_PREFIX})??((?:{pattern}).*)", re.MULTILINE)


def _hides_failure(line: str, output: str, exit: int | None) -> bool:
    if not _reports_failure(output):
        return False
    commands = parse(line).commands
    if not any(_is_unchecked(each, exit) for each in commands):
        return False
    # An error in a file that the line prints is not the line's, and a filter may have dropped a test run's "0 failed".
    quotes = any(_prints_a_file(each) for each in commands)
    filtered = "test" in line and any(each.piped_from and each.program in ("grep", "rg") for each in commands)
    return not (quotes or filtered) or bool(_lines_like(_VERDICT).search(output))


def _prints_a_file(command: Command) -> bool:
    is_redirected = any(each.operator in (">", ">>", "<<") for each in command.redirects)
    if command.piped_from or command.substituted or is_redirected:
        return False
    if command.program == "git":
        return command.operands[:1] in (["diff"], ["show"], ["log"])
    return command.program in ("cat", "sed", "nl", "grep", "rg") and "-i" not in command.arguments


def _reports_failure(output: str) -> bool:
    last = None
    for last in _lines_like(_ERROR).finditer(output):
        if last["verdict"]:
            return True
    return last is not None and not _lines_like(forms("passed")).search(output, last.end())


def _may_hide_an_exit(command: str) -> bool:
    return "|" in command or ";" in command or "\n" in command or "&" in command.replace("&&", "").replace(">&", "")


def _is_unchecked(command: Command, exit: int | None) -> bool:
    return command.does_work and (exit != 0 or command.exit_hidden)


def _reports_own_error(command: str, output: str) -> bool:
    """A program that only shows text can still fail, and then the first line is its own."""
    name, colon, rest = output[:_LINE_LIMIT].partition("\n")[0].partition(": ")
    if not colon or not ("" in program(name).shows or program(name).silent) or name not in command.split():
        return False
    return bool(re.search(r"(?i)(?:illegal|invalid|unrecognized|unknown) |No such file|can(?:'|no)t ", rest))


def _shell_reports_error(line: str, output: str) -> bool:
    """The shell could not run a part of the line, such as a glob that matches nothing, and went on to the next."""
    if "(eval):" not in output and "zsh:" not in output and "sh: " not in output:
        return False
    quoting = (each.program in ("cat", "tail") and not each.piped_from for each in parse(line).commands)
    return bool(re.search(forms("shell"), output[:_READ_LIMIT])) and not any(quoting)


def _only_said_no(command: str, output: str) -> bool:
    """An empty grep, a diff that found differences, a test that came out false."""
    commands = [each for each in parse(command).commands if not (each.wraps or each.substituted)]
    deciding = [each for each in commands if not each.exit_hidden]
    asking = [each for each in deciding if _asks(each)]
    if not asking:
        return False
    if any(each.does_work and not _asks(each) for each in commands):
        # `make && grep x log`: make may be what failed. `make | grep error` with nothing printed is a plain "no".
        if any(each.does_work and not _asks(each) for each in deciding):
            return False
        return not _reports_failure(_as_lines(output))
    names = "|".join(re.escape(each.program) for each in commands)
    return not re.search(rf"(?m)^(?:\S*/)?(?:{names}|(?:ba|z)?sh|\(eval\)|fatal):", output[-_READ_LIMIT:])


def _asks(command: Command) -> bool:
    return not command.is_project_script and command.fits(command.facts.answers)
