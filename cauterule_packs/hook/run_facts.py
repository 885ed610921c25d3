"""What the run has done so far, for the conditions `ran`, `read`, `changed` and `added`, and for file rules.

The calls and how they ended come from a log of our own, and what they changed from the checkpoints.
"""

import contextlib
import functools
import json
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.checkpoints.copies import NoCopyError
from cauterule_packs.checkpoints.run import Call, Change
from cauterule_packs.clients.client import OUR_MARK
from cauterule_packs.errors import CauterError
from cauterule_packs.history.model import Outcome
from cauterule_packs.history.outcome import echoes_a_failure, is_silently_excused
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.memory import call_key
from cauterule_packs.rules.call import is_outside
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.conditions import written
from cauterule_packs.rules.event import READ, SHELL
from cauterule_packs.rules.live import content_of
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import NO_FILE, Content, Done, Facts, UnknownError
from cauterule_packs.rules.targets import covers
from cauterule_packs.shell.errors import forms
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.text import strip_colour

_MOST_BYTES = 4 << 20  # of the log's end
_UNPROVEN = f"No exit code was reported, so this check does not count {OUR_MARK}. Run it with `&& echo passed` added."


class _Step(NamedTuple):
    time: float  # of its end
    key: str
    done: Done
    changes: list[Change]


def note_call(context: Context, allowed: Sequence[str]) -> None:
    """Behind a pipe, an output that reports no failure counts as a pass."""
    project, event, step = context.project, context.event, context.step
    if step.outcome is Outcome.NOT_RUN:
        return
    passed = step.outcome in (Outcome.SUCCEEDED, Outcome.UNKNOWN)
    commands = parse(event.command).reached if event.tool == SHELL else ()
    named = [name for each in commands for name in each.changed_files]
    files = [project.relative(os.path.join(event.cwd, each)) for each in (*event.files, *named) if passed]
    inside = [each for each in files if not is_outside(each)]  # a checkpoint knows better what changed
    changed, read = ([], files) if event.tool == READ else (inside, [])
    if commands and (echoes_a_failure(event.command, event.output) or is_silently_excused(event.command, event.output)):
        passed = False
    elif commands and event.exit is None and passed and not _shows_a_pass(commands, event.output):
        passed = False
        if _is_required(commands, context.rules.rules):
            context.reply.add(_UNPROVEN)
    done = Done(step.command if step.tool == SHELL else "", passed, changed, read, step.cwd, allowed=allowed)
    with contextlib.suppress(OSError), open(f"{context.memory.path}.steps", "ab", buffering=0) as file:
        file.write(f"\n{json.dumps([event.time, call_key(event), done])}".encode())


def _shows_a_pass(commands: Sequence[Command], output: str) -> bool:
    """With no exit code, silence proves nothing. A tool's own verdict does, or an `echo` that only a pass reaches."""
    last, output = commands[-1], strip_colour(output)
    if last.program == "echo" and last.source[: last.start].rstrip().endswith("&&"):
        return last.echoed in map(str.strip, output.splitlines())
    return re.search(rf"(?m)^[ \t]*(?:{forms('passed')})", output) is not None


def _is_required(commands: Sequence[Command], rules: Sequence[Rule]) -> bool:
    checks = (value for rule in rules if rule.guard for _, key, value in written(rule.when_if) if key == "ran")
    return any(command_pattern(check).match(each) for check in checks for each in commands)


class RunFacts:
    """Nothing is read before a rule asks."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def facts(self) -> Facts:
        return {"steps": lambda: [each.done for each in self._steps], "before": self._before, "left": self._left}

    def changed_by_call(self) -> list[str]:
        """Which is far quicker to find than all the steps."""
        run, event = self.context.run, self.context.event
        if run and (call := run.call(call_key(event))):
            return [each.path for each in self._counted(call.changes)]
        return self.changed_since(event.time)

    def changed_since(self, time: float) -> list[str]:
        """By the agent's own calls that have ended since."""
        own = (each.done for each in self._steps if each.done.by_agent and each.time >= time)
        return list(dict.fromkeys(path for done in own for path in done.changed))

    @functools.cached_property
    def _steps(self) -> list[_Step]:
        try:
            calls = self.context.run.calls() if self.context.run else []
        except CauterError:  # the log alone still knows what the file tools did
            calls = []
        theirs = ((call.time, [each.path for each in call.outside if not each.ignored]) for call in calls)
        steps = [_Step(time, "", Done(changed=paths, by_agent=False), []) for time, paths in theirs if paths]
        for time, key, done in reversed(self._logged()):
            call = next((each for each in reversed(calls) if each.id == key and each.time <= time + 1), None)
            if call:
                calls.remove(call)
            steps.append(self._step(time, done, call) if call else _Step(time, key, done, []))
        # The rest are still running, or we never heard of their end.
        steps += [self._step(each.time, Done(each.command, passed=False), each) for each in calls if each.changes]
        return sorted(steps, key=lambda each: (each.time, each.done.by_agent))

    def _step(self, time: float, done: Done, call: Call) -> _Step:
        changes = self._counted(call.changes)
        return _Step(max(time, call.time), call.id, done._replace(changed=[each.path for each in changes]), changes)

    def _counted(self, changes: list[Change]) -> list[Change]:
        """A file that git ignores counts only where a rule forbids touching it."""
        return [each for each in changes if not each.ignored or any(covers(r, each.path) for r in self._forbidding)]

    @functools.cached_property
    def _forbidding(self) -> list[Rule]:
        return [rule for rule in self.context.rules.file_guards if not rule.reads_content]

    def _logged(self) -> list[tuple[float, str, Done]]:
        rows = {}  # by time, since an event whose answer was lost comes again
        try:
            with open(f"{self.context.memory.path}.steps", "rb") as file:
                file.seek(max(os.fstat(file.fileno()).st_size - _MOST_BYTES, 0))
                lines = file.read().split(b"\n")[1:]
        except OSError:
            return []
        for time, key, fields in (json.loads(line) for line in lines if line.endswith(b"]]]")):
            rows[time] = time, key, Done(*fields)
        return list(rows.values())

    @functools.cached_property
    def _first_changes(self) -> dict[str, Change | None]:
        """Since a person last changed the file. None where no checkpoint saw the change."""
        first: dict[str, Change | None] = {}
        for step in self._steps:
            seen = {each.path: each for each in step.changes}
            for path in step.done.changed:
                if step.done.by_agent:
                    first.setdefault(path, seen.get(path))
                else:
                    first.pop(path, None)
        return first

    def _before(self, path: str) -> Content:
        if path not in self._first_changes:
            return content_of(self.context.project.root / path)
        return _content(self._first_changes[path], "before")

    def _left(self, number: int, path: str) -> Content:
        return _content(next((each for each in self._steps[number].changes if each.path == path), None), "after")


def _content(change: Change | None, side: str) -> Content:
    try:
        if change:
            data = change.before() if side == "before" else change.after()
            return NO_FILE if data is None else data
    except (NoCopyError, CauterError):
        pass
    raise UnknownError
