"""Whether a command failed, from its exit code where that can be believed, and from its output where it cannot."""

import functools
import re

from cauterule_packs.history.model import Outcome, Stop
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import program
from cauterule_packs.text import head_and_tail, strip_colour

_READ_LIMIT = 64_000
_LINE_LIMIT = 2000
_INTERRUPTED, _BROKEN_PIPE = 130, 141

# Each of these patterns is tried at the start of a line, after its indentation.
# A runner's, build tool's or shell's last word: nothing later in the output takes it back.
_VERDICT = (
    r"(?:--- )?FAIL(?:ED|URE)?(?:[ \t:]|$)|\(fail\) |not ok \d|BUILD FAIL|npm (?:ERR!|error) |ELIFECYCLE|ERR_PNPM_"
    r"|g?make(?:\[\d+\])?: \*\*\* |test result: FAILED|error Command failed|error: script .* exited with code"
    r"|error: could not compile|exit status [1-9]|(?i:exit(?: ?code)?[:=] ?)[1-9]\d{0,2}$|Found [1-9]\d* errors?\b"
    r"|[1-9]\d* (?:fail|failing|issues?:|errors? generated\.)(?:$| \()|✖ [1-9]\d* problems? \([1-9]"
    r"|[#\u2139] fail [1-9]"
    r"|(?:=+ |Tests?:? +|Test (?:Files|Suites):? +|tests finished: )?(?:\d+ \w+, )*"
    r"[1-9]\d* (?:failed|errors?|exceptions)"
    r"(?:,| in \d| \| | \(\d|$)|\d+ (?:examples?|tests?|runs), (?:\d+ assertions, )?[1-9]\d* failures?|Failed! +- "
    r"|(?:\S*/)?(?:(?:ba|z|da)?sh|\(eval\)):.*(?:not found|[Nn]o such file|ermission denied|syntax error|no matches)"
    r"|Build FAILED|rake aborted!|[1-9]\d* files? would be reformatted|\[warn\] Code style issues|Killed$"
    r"|\S+: (?:line \d+: )?\S+: command not found|\S*python[\d.]*: (?:No module named|can't open file)"
)
# A message in the form that programs give their errors. A passing test may log one.
_MESSAGE = (
    r"(?:error|Error|ERROR|fatal|FATAL|panic)(?:\[\w+\]| [A-Z]+\d+)?: |Traceback \(most recent call last\)"
    r"|(?:\w+\.)*[A-Z]\w*(?:Error|Exception)(?: \[\w+\])?: |E   +\w|\[(?:ERROR|error)\] |\[[\w:-]+\] ERROR |ERROR +\w"
    r"|\S+(?::\d+(?::\d+)?:?|\(\d+,\d+\):) (?:- )?(?:fatal )?error\b|\S+\.go:\d+:\d+: |! \[(?:remote )?rejected\]"
    r"|CONFLICT \(|Segmentation fault|thread '.*' .*panicked at|Error response from daemon"
    r"|Exception in thread |E: [A-Z]"
    r"|[\w./-]+: (?:(?:fatal )?error: |(?:illegal|invalid|unrecognized|unknown) (?:option|command|flag|argument))"
    r"|(?:[Uu]nknown|[Uu]nrecognized) (?:flag|option|command|subcommand|arguments?)[: ]|[\xd7✖✗] \w"
    r"|[Ww]ould reformat|Diff in /|(?:Could not|Cannot|Unable to) (?:find|connect|locate|load|open|resolve) |│ Error: "
    r"|(?:PHP )?(?:Fatal|Parse) error: |\*\* \([\w.]+\) |\S+:\d+:in .*Error\)$|curl: \(\d+\) |❌ |missing go\.sum entry"
    r"|go: (?:cannot|updates to|no |unknown|invalid|.*not found)|(?:\S+: )?Permission denied"
    r"|\w+ ERROR \w|[Ff]ailed to \w.*: |\w+: .*\(HTTP [45]\d\d\)$|\w+: [1-9]\d* errors?\b"
    r"|[\w./-]+: .*(?:No such file or directory|Permission denied|Is a directory|Not a directory|is not a \w+ command)"
)
# Turborepo and its like start each line with the package and its task.
_TASK_PREFIX = r"[@\w/.-]++:[a-z][\w-]*+(?::[a-z][\w-]*+)*: ++"
_SHELL_ERROR = r"(?m)^(?:\(eval\):(?:\w+:)?\d+|zsh(?::\w+)?:\d+|(?:/\S*/)?bash: (?:eval: )?line \d+): "
_ERROR = f"(?P<verdict>{_VERDICT})|{_MESSAGE}"
_PASSED = (
    r"0 fail(?:ed|ures)?$|OK(?: \(.*\))?$|PASS$|ok +\t|test result: ok|BUILD SUCCESS|All checks passed"
    r"|[#\u2139] fail 0"
    r"|(?:=+ |Tests?:? +|tests finished: )?\d+ (?:passed|passing)\b|\d+ (?:examples?|tests?|runs),.* 0 failures"
    r"|(?i:exit(?: ?code)?[:=] ?)0$|Passed! +- |✓ built in |Successfully (?:built|installed) "
)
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
    if (
        command.piped_from
        or command.substituted
        or any(each.operator in (">", ">>", "<<") for each in command.redirects)
    ):
        return False
    if command.program == "git":
        return command.plain_words()[:1] in (["diff"], ["show"], ["log"])
    return command.program in ("cat", "sed", "nl", "grep", "rg") and "-i" not in command.arguments


def _reports_failure(output: str) -> bool:
    last = None
    for last in _lines_like(_ERROR).finditer(output):
        if last["verdict"]:
            return True
    return last is not None and not _lines_like(_PASSED).search(output, last.end())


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
    found = re.search(_SHELL_ERROR, output[:_READ_LIMIT])
    return bool(found) and not any(
        each.program in ("cat", "tail") and not each.piped_from for each in parse(line).commands
    )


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
