"""The commands that are known to do no harm. History shows that a fix worked, and never that it was harmless.

This is a list of what is good, since a list of what is bad is never complete.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.safety.commands import command_findings
from cauterule_packs.safety.project_scripts import MAKEFILES, adds_to_build, install_scripts, lines_of
from cauterule_packs.safety.work import is_generated
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import program, program_name
from cauterule_packs.text import one_line

_MAX_NESTING = 6
# An option can make a compiler write over a file, or a linter load a plug-in, so these are listed too.
_OPTIONS = (
    r"--|-[abdiklmnpqsvwx]{1,3}|-j\d*|-race|-count=\d+|--(?:write|fix|apply|check|diff|in-place|recursive|autocorrect"
    r"|list-different|ignore-unknown|staged|changed|cache|quiet|silent|verbose|(?:no-)?color|pretty|log-?level|line-length"
    r"|strict|all|all-targets|all-features|workspace|release|locked|frozen|offline|build|project|parallel|noEmit"
    r"|incremental|sourcemap|minify|run|runInBand|tb|maxfail)(?:=\S+)?"
)
# In a script, the project chose the value.
_OPTION_OF_A_SCRIPT = r"-c|--(?:config|ext|ignore-path|max-warnings|mode|format|dts|bundle|platform|profile)(?:=.*)?"
_OPTION_OF_AN_INSTALL = (
    r"--(?:frozen(?:-lockfile)?|immutable|locked|offline|prefer-offline|no-audit|no-fund|ignore-scripts|silent|quiet"
    r"|no-interaction|no-root|dev|all-(?:extras|groups|packages)|(?:extra|group|with)(?:=[\w,-]+)?|init|recursive)|-[qsn]"
)
_ABSENT = (
    r"not (?:be )?found|no such|missing|(?:not|n't|unable to|failed to) (?:find|locate|resolve|load|open|exist)|enoent"
    r"|no module|import|undefined|not defined|stale|out of (?:date|sync)|outdated"
)


class _Kind(NamedTuple):
    name: str
    cures: str  # what a failure that it repairs would mention, in its command or its error
    options: str = _OPTIONS


_FORMATTER = _Kind("a formatter", r"\b(?:re|un)?format|fmt|lint|style|\bcheck\b|\bcommit\b|\bhook|\bdiff\b|fixable")
_INSTALL = _Kind(
    "an install",  # of what the project has locked or declared
    rf"{_ABSENT}|module|package|depend|install|lock ?file|\.lock|version",
    _OPTION_OF_AN_INSTALL,
)
_BUILD = _Kind("a build", rf"{_ABSENT}|buil[dt]|compil|generat|\bdist\b|export")
_CHECK = _Kind("a check", r"(?!)")  # it changes nothing
_PREPARATION = _Kind(
    "a change of folder, environment or mode",
    rf"{_ABSENT}|permission|executable|folder|director|environment|not a \w+ (?:repository|project)",
)
_KINDS = {"formatter": _FORMATTER, "install": _INSTALL, "build": _BUILD, "check": _CHECK}
_PREPARING = r"cd [^-]\S*|(?:source|\.) [\w./-]*venv/bin/activate|chmod u?\+x [\w./{}-]+|mkdir -p(?: [\w./-]+)+"
# They are harmless inside a script, and repair nothing by themselves.
_IN_A_SCRIPT = r"(?:echo|printf|true|set|exit|ls|pwd|test|\[|tail|head)(?: .*)?|husky(?: install)?|patch-package"
_OPTION_OF_A_RUNNER = r"--|-[mq]|--(?:quiet|frozen|locked|offline|no-sync|no-install|dev|all-extras|extra|group)"
_OUTSIDE_PATH = r"(?:.*=)?(?:[/~]|\.\./.)"
_VARIABLES = r"(?:PYTHONPATH|CI|NO_COLOR|FORCE_COLOR|LANG|LC_ALL|TZ|CGO_ENABLED)=[\w./:-]*|NODE_OPTIONS=--max-old-\S+"
_UNREAD = "runs a script that could not be read here, and can do whatever that does"
_WRAPPERS = ("env", "time", "timeout", "nice")


def doubts(fix: str, failed: Sequence[str] = (), folder: Path | None = None, failure: str = "") -> list[str]:
    """What each command of the fix can do, unless it is of a harmless kind.

    `failed` has the lines that the fix stands in for, if it does. `folder` is where the project's scripts are read.
    `failure` is the command and the error that the fix runs after, if it does: a harmless fix can still be useless.
    """
    if findings := command_findings(fix):
        return [each.message for each in findings]
    originals = [each for line in failed for each in parse(line).commands if each.does_work]
    found = dict.fromkeys(_in_line(fix, originals, folder, 0))
    said, kinds = [each for each in found if isinstance(each, str)], [each for each in found if isinstance(each, _Kind)]
    if failure and kinds and not said and not any(_is_called_for(each, failure) for each in kinds):
        return [f"`{one_line(fix, 60)}` is {kinds[-1].name}, which this failure does not call for. It may do nothing."]
    return said


def _is_called_for(kind: _Kind, failure: str) -> bool:
    named = (program(word).kind.keys() for word in re.findall(r"[\w-]+", failure.lower()))
    names_a_formatter = any("formatter" in kinds and kinds <= {"formatter", "check"} for kinds in named)
    return bool(re.search(kind.cures, failure.lower())) or (kind is _FORMATTER and names_a_formatter)


def _in_line(line: str, originals: list[Command], folder: Path | None, depth: int) -> Iterator[str | _Kind]:
    """The kind of each harmless command, and a sentence about any other."""
    parsed = parse(line)
    if parsed.broken or depth > _MAX_NESTING:
        yield f"`{one_line(line, 60)}` cannot be read, so it can do anything."
        return
    if not parsed.commands and not depth:
        yield f"`{one_line(line, 60)}` runs no command."
    yield from _settings(parsed.assignments)
    for command in parsed.commands:
        words = command.innermost.parsed.words
        yield from _settings([*command.assignments, *(command.arguments if command.program == "export" else ())])
        written = [each.target for each in command.redirects if each.writes]
        if written:
            yield f"`{one_line(command.text, 60)}` writes to {one_line(', '.join(written), 60)}."
        if command.program == "export" or (command.wraps and (command.program in _WRAPPERS or command.facts.is_shell)):
            continue
        if kind := _kind_of(command, depth):
            yield kind
            if kind is _INSTALL and folder:
                yield from _in_script(command, install_scripts(words, folder), folder, depth)
            elif folder and adds_to_build(words, folder):
                yield f"`{one_line(command.text, 60)}` also runs tasks that the project added, which can do anything."
        elif not (written and command.only_shows_text) and not any(_is_same_task(command, each) for each in originals):
            yield from _as_script(command, folder, depth)
        if command.program == "cd":
            target = " ".join(command.arguments)
            folder = folder / target if folder and re.fullmatch(r"[\w.][\w./-]*", target) else None


def _settings(assignments: Sequence[str]) -> Iterator[str]:
    for assignment in assignments:
        if not re.fullmatch(_VARIABLES, assignment):
            yield f"`{one_line(assignment, 60)}` can change what a program does, or where it does it."


def _kind_of(typed: Command, depth: int) -> _Kind | None:
    command = typed.innermost
    path = command.words[0].value
    if "/" in path and not re.fullmatch(r"(?:\./)?(?:node_modules/\.bin/.*|\.?venv/bin/.*|mvnw|gradlew)", path):
        return None
    if (_reaches_further(typed) or any("$" in word for word in typed.arguments)) and path != "echo":
        return None
    if depth and command.program in ("rm", "rimraf"):
        is_cleaning = all(is_generated(each, by_name_alone=True) and each[0] not in "/~" for each in command.operands)
        return _BUILD if is_cleaning else None
    text = " ".join([command.program, *command.arguments])
    if depth and re.fullmatch(_IN_A_SCRIPT, text):
        return _CHECK
    if re.fullmatch(_PREPARING, text):
        return _PREPARATION
    kind = _KINDS.get(command.known_kind)
    if kind is None or "@" in path:
        return None
    allowed = f"{kind.options}|{_OPTION_OF_A_SCRIPT}" if depth else kind.options
    return kind if all(re.fullmatch(allowed, each) for each in command.arguments if each[:1] in "-@") else None


def _reaches_further(command: Command) -> bool:
    """By a path that may be outside the repository, or an option of its runner, such as `--with` or `--env-file`."""
    of_runners = command.parsed.words[: len(command.words) - len(command.innermost.words)]
    is_plain = all(re.fullmatch(_OPTION_OF_A_RUNNER, word) for word in of_runners if word.startswith("-"))
    return not is_plain or any(re.match(_OUTSIDE_PATH, word) for word in command.arguments)


def _is_same_task(command: Command, failed: Command) -> bool:
    """The agent's own command, with a runner added or changed, or without a program that stood in front of it."""
    # Such as npx, which can fetch a stranger's package of that name.
    may_fetch = command.inner and not command.runs_anything and command.program not in ("python", "corepack")
    if may_fetch or _reaches_further(command) or re.match(_OUTSIDE_PATH, command.words[0].value):
        return False
    given = _named(command.innermost.parsed.words)
    for other in (_named(failed.innermost.parsed.words), _named(failed.arguments)):
        if given == other or (given[-1] == "{args}" and given[1:] and given[:-1] == other[: len(given) - 1]):
            return True
    return False


def _named(words: Sequence[str]) -> list[str]:
    is_installed = words and re.fullmatch(r"[^/]*|.*(?:node_modules/\.|venv/)bin/.*", words[0])
    return [program_name(words[0]), *words[1:]] if is_installed else list(words)


def _as_script(command: Command, folder: Path | None, depth: int) -> Iterator[str | _Kind]:
    shown = one_line(command.text, 60)
    words = [word for word in command.innermost.parsed.words if word != "{args}"] or ["{args}"]
    lines = lines_of(words, folder) if folder else None
    if lines is not None:
        yield from _in_script(command, lines, folder, depth)
    elif findings := command_findings(command.text):
        yield findings[0].message
    else:
        yield _BUILD if _is_build_by_name(words, folder) else f"`{shown}` {_can(command.innermost)}."


def _in_script(command: Command, lines: list[str] | None, folder: Path | None, depth: int) -> Iterator[str | _Kind]:
    shown = one_line(command.text, 60)
    if lines is None:
        yield f"`{shown}` {_UNREAD}."
    for found in (each for line in lines or () for each in _in_line(line, [], folder, depth + 1)):
        yield found if isinstance(found, _Kind) else f"`{shown}` runs a script in which {found}"


def _is_build_by_name(words: Sequence[str], folder: Path | None) -> bool:
    """Only where the project has no file that could say otherwise, as with another machine's transcripts."""
    definitions = ("package.json", *MAKEFILES)
    places = [folder, *folder.parents] if folder else []  # npm looks upwards
    top = next((at for at, each in enumerate(places) if (each / ".git").exists()), 0)
    has_definition = not places or any((each / name).exists() for each in places[: top + 1] for name in definitions)
    runs_scripts = words[0] == "make" or program(words[0]).package_scripts
    return not has_definition and bool(runs_scripts) and list(words[1:]) in (["build"], ["run", "build"])


def _can(command: Command) -> str:
    facts = command.facts
    if not {"install", "add", "i", "get", "update", "upgrade"}.isdisjoint(command.arguments[:2]):
        return "can install packages, or versions, that the project has not locked"
    if "/" in command.words[0].value or facts.is_shell or (facts.runs_tasks and not command.known_kind):
        return _UNREAD
    if command.program == "git":
        return "can change the working tree, branches or settings"
    if facts.stops_processes:
        return "stops processes, which may be someone else's"
    changes = facts.changes or facts.replaces or command.program in ("chmod", "chown")
    if changes and command.known_kind not in _KINDS:
        return "can replace, change or delete files"
    if command.known_kind in _KINDS:
        return "has an option that is not known to be harmless, and can change what it writes, loads or skips"
    return "is not a formatter, a build, a check or a locked install, so it can change files, data or services"
