"""What the run has done before this event: the commands that passed, and the files that it read."""

import itertools
import posixpath
from collections.abc import Iterator, Sequence

from cauterule_packs.rules.call import Call, is_outside
from cauterule_packs.rules.command_pattern import CommandPattern, spellings
from cauterule_packs.rules.event import BEFORE, Event
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.situation import Done
from cauterule_packs.rules.targets import Target, named_files, target_of
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import program

_MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml", "Gemfile", "composer.json")


def has_passed(call: Call, target: Target, text: str, watched: Sequence[str]) -> bool:
    """Whether its last real run passed, with no change to a watched file since.

    In `pytest && git commit`, the tests have passed by the time of the commit.
    """

    def runs(command: Command) -> bool:
        tests = (CommandPattern.match, _runs_the_task, _runs_the_script)
        return any(fits(each, command) for each in spellings(text) for fits in tests) and not command.is_dry_run

    def is_watched(paths: Sequence[str]) -> bool:
        return any(not is_outside(path) and is_under(path, watched) for path in paths)

    earlier = target.earlier(call.line)
    for number, command in reversed(list(enumerate(earlier))):
        if runs(command) and target.command and _leads_to([*earlier[number:], target.command]):
            return True
        names = [] if runs(command) else command.changed_files
        if is_watched(names if call.cwd is None else named_files(call, call.line, command, names)):
            return False
    steps: Sequence[Done] = call.situation.known("steps")
    for step in reversed(steps):
        commands = parse(step.line).reached
        if any(runs(each) and not _is_elsewhere(call, step, each, watched) for each in commands):
            later = itertools.takewhile(lambda each: not runs(each), reversed(commands))
            return step.passed and not (is_watched(step.changed) and any(each.changes_files for each in later))
        if is_watched(step.changed):
            return False
    return False


def _is_elsewhere(call: Call, step: Done, command: Command, watched: Sequence[str]) -> bool:
    """Whether it ran outside the repository, or in one package while all that the run changed lies in others."""
    then = Call(Event(BEFORE, cwd=step.cwd, command=step.line), call.situation)
    folder = then.place(target_of(step.line, command).working_folder)
    if folder is None or is_outside(folder):
        return folder is not None and then.cwd is not None
    if not (package := _package_of(call, folder)):
        return False
    changed = (path for path in call.run_changes if not is_outside(path) and is_under(path, watched))
    others = {_package_of(call, posixpath.dirname(path)) for path in changed}
    # The packages that a line names, or that lie within its own, may well be run from there.
    return bool(others) and not any(f"{each}/".startswith(f"{package}/") or each in step.line for each in others)


def _package_of(call: Call, folder: str) -> str:
    """The nearest folder with a manifest. Empty for the root."""
    while folder not in ("", ".") and not any(
        call.situation.fact("file", "", f"{folder}/{each}", "/", ()) for each in _MANIFESTS
    ):
        folder = posixpath.dirname(folder)
    return "" if folder == "." else folder


def files_read(call: Call, target: Target) -> Iterator[str]:
    for command in target.earlier(call.line):
        yield from named_files(call, call.line, command, command.read_files)
    steps: Sequence[Done] = call.situation.known("steps")
    for step in steps:
        yield from step.read
        for command in parse(step.line).reached:
            if command.read_files:
                then = Call(Event(BEFORE, cwd=step.cwd, command=step.line), call.situation)
                yield from map(posixpath.normpath, named_files(then, step.line, command, command.read_files))


def is_put_back(call: Call, path: str) -> bool:
    before = call.situation.fact("before", path)
    return before is not None and before == call.situation.fact("text", path)


def _runs_the_task(pattern: CommandPattern, command: Command) -> bool:
    """`make fmt lint` runs `make lint`."""
    if command.program != pattern.program or not pattern._replace(plain=()).match(command):
        return False
    return "" in command.facts.runs_tasks and set(pattern.plain) <= set(command.operands)


def _runs_the_script(pattern: CommandPattern, command: Command) -> bool:
    """`./check.sh` and `bash check.sh` are one."""

    def bare(name: str, words: Sequence[str]) -> list[str]:
        is_started = words and not {"shell", "interpreter"}.isdisjoint(program(name).kind)
        return [posixpath.basename(words[0]), *words[1:]] if is_started else [name, *words]

    wanted, given = bare(pattern.program, pattern.plain), bare(command.program, command.operands)
    return not pattern.options and "." in wanted[0] and given[: len(wanted)] == wanted


def _leads_to(commands: Sequence[Command]) -> bool:
    """Whether the last runs only if the first has passed."""
    first = commands[0]
    if not first.exit_hidden:
        return True
    spans = {
        (each.start, max([each.words[-1].end, *(redirect.end for redirect in each.redirects)]))
        for each in commands
        if each.source == first.source and not each.substituted
    }
    gaps = [first.source[end:start] for (_, end), (start, _) in itertools.pairwise(sorted(spans)) if end <= start]
    return bool(gaps) and all(gap.replace("\\\n", "").strip(" \t\n()") == "&&" for gap in gaps)
