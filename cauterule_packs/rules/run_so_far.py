"""What the run has done before this event: the commands that passed, and the files that it read."""

import functools
import itertools
import posixpath
from collections.abc import Iterable, Iterator, Sequence

from cauterule_packs.rules.call import Call, is_outside
from cauterule_packs.rules.event import BEFORE, Event
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.situation import Done
from cauterule_packs.rules.targets import Target, named_files, target_of
from cauterule_packs.rules.tasks import Tasks, is_run_of, parts_of, stand_ins
from cauterule_packs.safety.folders import joined
from cauterule_packs.shell.parse import Command, parse

_MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml", "Gemfile", "composer.json")
_MOST_PACKAGES, _DEEPEST_TASK = 5, 4


def has_passed(call: Call, target: Target, check: str, watched: Sequence[str]) -> bool:
    """By itself, through a task of the project that runs it, or as all the checks that it is made of."""
    run = _Run(call, target, watched)
    if run.has_passed(check):
        return True
    folders = dict.fromkeys(["", *sorted(run.packages)[:_MOST_PACKAGES]])
    return any(run.has_done(check, call.situation.fact("tasks", each) or {}, _DEEPEST_TASK) for each in folders)


class _Run:
    def __init__(self, call: Call, target: Target, watched: Sequence[str]) -> None:
        self.call = call
        self.target = target
        self.watched = watched

    @functools.cached_property
    def changed(self) -> list[str]:
        return self._watched([] if self.call.situation.fact("steps") is None else self.call.run_changes)

    @functools.cached_property
    def packages(self) -> set[str]:
        return {_package_of(self.call, posixpath.dirname(path)) for path in self.changed}

    def has_done(self, check: str, tasks: Tasks, depth: int) -> bool:
        if any(map(self.has_passed, [check, *stand_ins(check, tasks, self.changed)])):
            return True
        parts = parts_of(check, tasks) if depth else []
        return bool(parts) and all(self.has_done(each, tasks, depth - 1) for each in parts)

    def has_passed(self, check: str) -> bool:
        """Whether its last real run passed, with no change to a watched file since.

        In `pytest && git commit`, the tests have passed by the time of the commit.
        """
        call, last = self.call, self.target.command
        earlier = self.target.earlier(call.line)
        for number, command in reversed(list(enumerate(earlier))):
            is_beside = target_of(call.line, command).working_folder == self.target.working_folder
            runs = is_run_of(check, command, self.changed) and (is_beside or not self._is_elsewhere(call, command))
            if runs and last and _leads_to([*earlier[number:], last]):
                return True
            names = [] if runs or command.kind == "formatter" else command.changed_files  # which may change nothing
            if self._watched(names if call.cwd is None else named_files(call, call.line, command, names)):
                return False
        steps: Sequence[Done] = call.situation.known("steps")
        for step in reversed(steps):
            then, commands = _call_of(step, call), parse(step.line).reached
            if places := [number for number, each in enumerate(commands) if self._runs(check, then, each)]:
                later = commands[places[-1] + 1 :]
                return step.passed and not (self._watched(step.changed) and any(each.changes_files for each in later))
            if self._watched(step.changed):
                return False
        return False

    def _watched(self, paths: Iterable[str]) -> list[str]:
        return [path for path in paths if not is_outside(path) and is_under(path, self.watched)]

    def _runs(self, check: str, then: Call, command: Command) -> bool:
        return is_run_of(check, command, self.changed) and not self._is_elsewhere(then, command)

    def _is_elsewhere(self, then: Call, command: Command) -> bool:
        """Whether it ran outside the repository, or in one package while all that the run changed lies in others."""
        moved = target_of(then.line, command).working_folder
        folder = then.place(joined(then.event.cwd, moved) if then.cwd is None and moved is not None else moved)
        if folder is None or is_outside(folder):
            return folder is not None and (self.call.cwd, then.cwd) != (None, None)
        if not (package := _package_of(self.call, folder)):
            return False
        # The packages that a line names, or that lie within its own, may well be run from there.
        is_near = (f"{each}/".startswith(f"{package}/") or each in then.line for each in self.packages)
        return bool(self.packages) and not any(is_near)


def _call_of(step: Done, call: Call) -> Call:
    return Call(Event(BEFORE, cwd=step.cwd, command=step.line), call.situation)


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
                paths = named_files(_call_of(step, call), step.line, command, command.read_files)
                yield from map(posixpath.normpath, paths)


def is_put_back(call: Call, path: str) -> bool:
    before = call.situation.fact("before", path)
    return before is not None and before == call.situation.fact("text", path)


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
