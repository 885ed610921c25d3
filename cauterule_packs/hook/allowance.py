"""A person lets one stopped call through."""

from __future__ import annotations

import contextlib
import json
import time
import zlib
from typing import Any, NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.rules.event import Event

VALID_SECONDS = 3600
_ECHO_WITHIN = 2  # seconds, in which some agents ask about one call by each settings file


class StoppedCall(NamedTuple):
    mark: int
    text: str  # redacted
    rules: list[str]


def note_stopped(project: Project, event: Event, text: str, rules: list[str]) -> None:
    with contextlib.suppress(CauterError):
        write_atomically(project.stopped_file, json.dumps(StoppedCall(_mark(event), text, rules)), mode=0o600)


def last_stopped(project: Project) -> StoppedCall:
    try:
        return StoppedCall(*json.loads(project.stopped_file.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise CauterError("no guard has stopped a call here, so there is nothing to allow.") from error


def allow(project: Project, call: StoppedCall) -> None:
    write_atomically(project.allowed_file, json.dumps([call.mark, time.time() + VALID_SECONDS, None]))


def is_allowed(project: Project, event: Event) -> bool:
    return _allowance(project, event) is not None


def take_allowance(project: Project, event: Event) -> bool:
    if (allowance := _allowance(project, event)) is None:
        return False
    mark, _, taker = allowance
    if taker is not None:
        # The same event again, as its answer was lost, or the same call by another settings file.
        return bool(event.time in taker or (taker[0] == event.call_id and (taker[1] or event.is_borrowed)))
    spent = [mark, event.time + _ECHO_WITHIN, [event.call_id, event.is_borrowed, event.time]]
    write_atomically(project.allowed_file, json.dumps(spent))
    return True


def _allowance(project: Project, event: Event) -> tuple[int, float, Any] | None:
    try:
        mark, until, taker = json.loads(project.allowed_file.read_bytes())
    except (OSError, ValueError, TypeError):
        return None
    return (mark, until, taker) if mark == _mark(event) and event.time <= until else None


def _mark(event: Event) -> int:
    return zlib.crc32(f"{event.tool} {event.cwd} {event.command} {event.files}".encode(errors="replace"))
