"""What is remembered of one agent run between its calls: rule ids, checksums, times and redacted text."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import time
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from cauterule_packs.files import locked
from cauterule_packs.history.model import Act
from cauterule_packs.history.spool import make_state_private
from cauterule_packs.project import Project
from cauterule_packs.rules.event import Event

REMIND_AFTER = 30 * 60  # seconds; by then the advice may have left the model's context
ANY_CALL = ""
_FIXES_PER_RULE = 2
_ECHO_WITHIN = 30
_STUCK_WITHIN = 5  # calls; an agent that went further had found its way
_KEPT_SECONDS = 7 * 24 * 3600
_LONGEST_CALL = 12 * 3600
_ROUND_SECONDS = 1
_ARRIVAL_BYTES = 9 * 1024  # nine for each event
_LOCK_PATIENCE = 5


class OpenCall(NamedTuple):
    """A call that has begun, and of whose end we have not heard."""

    time: float
    key: str
    line: str  # redacted
    allowed: list[str]  # the rules that asked before it; if it runs, a person has said yes
    agent: str
    session: str
    process: int  # ours, if the call is its child
    reflog_size: int
    is_checked: bool = False  # git has shown us a commit of it


class Memory:
    """Changes are kept only `with Memory(project, event) as memory`, all at once.

    An event that comes again, as its answer was lost, finds the memory as it was before.
    """

    def __init__(self, project: Project, event: Event) -> None:
        self.project, self.event = project, event
        self.path = _path(project, event)
        self.state: dict[str, Any] = {}
        self.is_kept = False

    def read(self) -> Memory:
        last, before, now = _versions(self.path)
        self._before = before if last == repr(self.event.time).encode() else now
        self.state = json.loads(self._before)
        return self

    def __enter__(self) -> Memory:
        self._lock = contextlib.ExitStack()
        with contextlib.suppress(OSError):
            if not self.project.runs_folder.is_dir():
                make_state_private(self.project)
            self.is_kept = self._lock.enter_context(locked(self.path, patience=_LOCK_PATIENCE))
        return self.read()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self.save()

    def save(self) -> bool:
        """Returns whether it is kept."""
        now = json.dumps({key: value for key, value in self.state.items() if value not in (None, [])}).encode()
        try:
            if self.is_kept and now != self._before:
                # In place, as the lock is on this very file, and in one write, which a kill cannot leave half done.
                with open(self.path, "r+b", buffering=0) as file:
                    data = b"\n".join((repr(self.event.time).encode(), self._before, now))
                    return file.write(data.ljust(os.fstat(file.fileno()).st_size)) >= len(data)
        except OSError:
            return False
        return self.is_kept

    @property
    def turn_began(self) -> float:
        return float(self.state.get("turn", 0))

    def begin_turn(self) -> None:
        """A prompt may cut a turn short. What that turn changed is still to be judged, and so belongs to this one."""
        self.state |= {"turn": self.state.get("finished", self.turn_began), "rounds": []}
        self.end_calls()

    def end_turn(self) -> None:
        self.state["finished"] = self.event.time

    def end_calls(self) -> None:
        self.state["open"] = []

    def rounds(self, rule_id: str) -> int | None:
        """How often the rule has spoken at the end of this turn. None where it has done so by another settings file.

        An agent that runs another's hooks too sends each end by every one of them, and acts on each answer.
        """
        event, rows = self.event, [row for row in self._recent("rounds", _KEPT_SECONDS) if row[2] == rule_id]
        is_echo = rows and event.is_borrowed and event.time - rows[-1][0] < _ROUND_SECONDS
        return None if is_echo or any(row[1] != event.route for row in rows) else len(rows)

    def count_round(self, rule_id: str) -> None:
        self._recent("rounds", _KEPT_SECONDS).append([self.event.time, self.event.route, rule_id])

    def keep_open(self, call: OpenCall) -> None:
        self.end_call(call.key)
        self.state["open"].append(list(call))

    def open_call(self, key: str) -> OpenCall | None:
        return next((OpenCall(*row) for row in self._recent("open", _LONGEST_CALL) if row[1] == key), None)

    def end_call(self, key: str) -> OpenCall | None:
        call = self.open_call(key)
        self.state["open"] = [row for row in self.state["open"] if row[1] != key]
        return call

    def note_success(self, commands: Iterable[str]) -> None:
        """An agent that has made the failed commands work, as from another folder, knows the way past their error."""
        thread, worked = _digest(self.event.thread), set(map(_digest, commands))
        self.state["failures"] = [
            row for row in self._recent("failures") if not (row[1] == thread and row[5:] and worked >= set(row[5:]))
        ]

    def is_stuck(self, error: str, failed: Iterable[str], has_changed_files: bool) -> bool:
        """Count this call. Whether one of the agent's last few ended with this error, and nothing has changed since."""
        event, thread, rows = self.event, _digest(self.event.thread), self._recent("failures")
        same = [row for row in rows if row[1:3] == [thread, _digest(error)]]
        is_echo = any((row[3] or event.is_borrowed) and event.time - row[0] < _ROUND_SECONDS for row in same)
        for row in (row for row in rows if row[1] == thread):
            row[4] = 0 if has_changed_files else row[4] - 1
        self.state["failures"] = [row for row in rows if row[4]]
        if error:
            row = [event.time, thread, _digest(error), event.is_borrowed, _STUCK_WITHIN, *map(_digest, failed)]
            self.state["failures"].append(row)
        return bool(same) and not is_echo

    def forget_advice(self) -> None:
        """The model's context was cleared or summarised."""
        self.state.pop("given", None)

    def is_news(self, topic: str, fix: str) -> bool:
        """A rule is given once, and once more if its command comes out differently. A sub-agent starts afresh."""
        name, given = _digest(f"{self.event.thread} {topic}"), self._recent("given")
        fixes = [row[2] for row in given if row[1] == name]
        if _digest(fix) in fixes or len(fixes) >= _FIXES_PER_RULE:
            return False
        given.append([self.event.time, name, _digest(fix)])
        return True

    def is_first_notice(self, key: str) -> bool:
        told: list[str] = self.state.setdefault("noticed", [])
        is_first = key not in told
        told += [key] * is_first
        return is_first

    def hold(self, command: str, shown: list[str], acts: list[Act]) -> None:
        """Keep what was done at a call until its step is recorded."""
        if shown or acts:
            self._recent("notes", _KEPT_SECONDS).append([self.event.time, _digest(command), shown, acts])

    def release(self) -> tuple[list[str], list[Act]]:
        rows = self._take("notes", _KEPT_SECONDS)
        return [name for row in rows for name in row[2]], [(kind, what) for row in rows for kind, what in row[3]]

    def note_correction(self, line: str) -> None:
        if self.event.call_id:
            self._recent("corrected").append([self.event.time, self.event.call_id, len(line), _digest(line)])

    def lost_correction(self) -> bool:
        """Whether this call was corrected, and ran as another line. Another hook may have put a wrapper before ours."""
        event, rows = self.event, self._recent("corrected")
        self.state["corrected"] = [row for row in rows if row[1] != event.call_id]
        return any(row[1] == event.call_id and _digest(event.command[-row[2] :]) != row[3] for row in rows)

    def say_later(self, command: str, text: str) -> None:
        """For an agent that passes words on only with a call's result."""
        self._recent("later").append([self.event.time, _digest(command), text])

    def due(self) -> list[str]:
        return list(dict.fromkeys(row[2] for row in self._take("later", REMIND_AFTER)))

    def was_stopped(self, reasons: str) -> bool:
        """Whether this call was stopped for these reasons, and comes again. If not, it is stopped now.

        Each stop lets one call through.
        """
        event, stops = self.event, self._recent("stops")
        call = [_digest(event.command), event.tool, _digest(f"{event.thread} {event.cwd} {reasons}")]
        earlier = next((row for row in reversed(stops) if row[1:4] == call), None)
        if earlier and event.call_id and earlier[4] == event.call_id and (event.is_borrowed or earlier[5]):
            return bool(earlier[6])
        passes = bool(earlier and not earlier[6])
        stops.append([event.time, *call, event.call_id, event.is_borrowed, passes])
        return passes

    def forget_stops(self, is_edit: bool) -> None:
        """A stop is spent once its call has run, and after an edit a command has more to lose."""
        event = self.event
        self.state["stops"] = [
            row
            for row in self._recent("stops")
            if row[0] > event.time or not (row[1] == _digest(event.command) or (is_edit and row[2] != event.tool))
        ]

    def is_echo(self) -> bool:
        """Whether this event has just come by another settings file."""
        event, seen = self.event, self._recent("seen", _ECHO_WITHIN)
        mark = _digest(f"{event.moment} {event.call_id} {event.serial} {event.command}")
        if any(row[1] == mark and (event.is_borrowed or row[2]) for row in seen):
            return True
        seen.append([event.time, mark, event.is_borrowed])
        return False

    def steps_since_failure(self, failed: bool) -> int | None:
        """Count this step. None if the run has had no failure."""
        earlier: int | None = self.state.get("since_failure")
        self.state["since_failure"] = count = 0 if failed else None if earlier is None else earlier + 1
        return count

    def _take(self, key: str, seconds: float) -> list[list[Any]]:
        rows, wanted = self._recent(key, seconds), (_digest(self.event.command), _digest(ANY_CALL))
        mine = [row for row in rows if row[1] in wanted and row[0] <= self.event.time]
        self.state[key] = [row for row in rows if row not in mine]
        return mine

    def _recent(self, key: str, seconds: float = REMIND_AFTER) -> list[list[Any]]:
        rows = self.state[key] = [row for row in self.state.get(key, ()) if abs(self.event.time - row[0]) < seconds]
        return rows


def came_by_other_level(project: Project, event: Event, for_user: bool) -> bool:
    """With hooks in both the user's and the project's settings, an event comes twice, and the first arrival counts.

    Neither level can simply stand back, as an agent may skip either: in an untrusted folder, or before approval.
    An event with a stamp is also known when it comes by another agent's settings.
    """
    call = event.call_id or f"{event.serial} {event.tool} {event.command}"
    mark = b"%08x" % _digest(f"{event.route} {event.name} {event.moment} {event.thread} {call}")
    mine, theirs = (mark + b"u", mark + b"p") if for_user else (mark + b"p", mark + b"u")
    if not project.runs_folder.is_dir():
        project.runs_folder.mkdir(parents=True, exist_ok=True)
    with open(f"{_path(project, event)}.arrivals", "a+b", buffering=0) as file:
        if event.stamp:  # the hook that came first may come again, if its answer was lost
            anyones = b"%08x*" % _digest(f"{event.moment} {call} {event.stamp}")
            earlier = os.pread(file.fileno(), _ARRIVAL_BYTES, max(file.tell() - _ARRIVAL_BYTES, 0))
            file.write(b"" if anyones in earlier else anyones + mine)
            return anyones in earlier and anyones + mine not in earlier
        file.write(mine)  # appending is atomic, so both see one order
        end = file.tell() - len(mine)
        earlier = os.pread(file.fileno(), min(end, _ARRIVAL_BYTES), max(end - _ARRIVAL_BYTES, 0))
    return earlier.count(theirs) > earlier.count(mine)


def call_key(event: Event, line: str = "") -> str:
    """What a call and its result have in common."""
    call = f"{event.tool} {line or event.command}"
    return event.call_id or hashlib.sha256(call.encode(errors="replace")).hexdigest()[:16]


def open_calls(project: Project) -> list[OpenCall]:
    """Of all the runs in this clone."""
    paths = (path for path in project.runs_folder.glob("*") if not path.suffix)
    recent = (path for path in paths if time.time() - path.stat().st_mtime < _LONGEST_CALL)
    return [OpenCall(*row) for path in recent for row in json.loads(_versions(str(path))[-1]).get("open", ())]


def forget_old_runs(project: Project) -> None:
    for path in project.runs_folder.glob("*"):
        with contextlib.suppress(FileNotFoundError):
            if time.time() - os.path.getmtime(path) > _KEPT_SECONDS:
                path.unlink()


def _versions(path: str) -> list[bytes]:
    """The time of the last event that changed a memory, and the memory before and after that."""
    with contextlib.suppress(OSError, ValueError, RecursionError), open(path, "rb") as file:
        last, before, now = file.read().split(b"\n")
        if float(last) and all(isinstance(json.loads(each), dict) for each in (before, now)):
            return [last, before, now.rstrip()]
    return [b"", b"{}", b"{}"]


def _path(project: Project, event: Event) -> str:
    return os.path.join(str(project.runs_folder), f"{_digest(event.session):08x}")


def _digest(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
