"""Take the other clones' evidence into history. All of it is untrusted."""

import functools
import hashlib
import json
import re
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.documents.schema import fits
from cauterule_packs.history.model import POOLED
from cauterule_packs.history.store import History
from cauterule_packs.safety.redaction import redact
from cauterule_packs.sync.mirror import CLONE_ID, Mirror, Piece
from cauterule_packs.sync.pooled import FORMAT, HOUR, as_agent_run, mark_of, oldest_kept, steps_in
from cauterule_packs.text import one_line

PIECE_NAME = r"\d{6}-\d{8}\.json"  # its number, and the day it was sent
MOST_STEPS, MOST_PIECES, MOST_BYTES = 200_000, 10_000, 16 << 20  # for one clone
_TAKEN = "taken:"  # before a clone's id, among history's states


class Arrived(NamedTuple):
    runs: int
    skipped: dict[str, str]  # why, by clone


class _Taken(NamedTuple):
    """How much of one clone's ref is in history."""

    tip: str = ""  # empty while all of the ref has to be read again
    pieces: int = 0
    digest: str = ""  # of those pieces
    steps: int = 0
    problem: str = ""
    has_copies: bool = False  # another clone sent some of its runs too


class _UnusableError(Exception):
    pass


def take_in(history: History, mirror: Mirror, tips: Mapping[str, str], own_ids: Iterable[str]) -> Arrived:
    """`tips` are the other clones' commits. A run in `own_ids` is this clone's, whoever else sends it."""
    taken = _taken(history)
    gone = taken.keys() - tips.keys()
    changed = _behind(taken, tips)
    for clone in gone:
        with history.writing():
            _drop(history, clone)
            history.forget_files(_TAKEN + clone)
    runs = 0
    own_marks = set(map(mark_of, own_ids)) if gone or changed else set()
    while behind := _behind(taken := _taken(history), tips):
        for clone in behind:
            runs += _from_clone(history, mirror, clone, tips[clone], own_marks)
    _remove(history, history.pooled(ended_before=oldest_kept()))
    if gone or changed:
        mirror.tidy(forget_now=bool(gone))
    return Arrived(runs, {clone: taken[clone].problem for clone in tips if taken[clone].problem})


def drop_copies(history: History, own_ids: Iterable[str]) -> None:
    """A transcript may reach this clone after another has shared its run."""
    _remove(history, [POOLED + mark_of(each) for each in own_ids])


def _taken(history: History) -> dict[str, _Taken]:
    states = history.file_states(f"{_TAKEN}*").items()
    return {name.removeprefix(_TAKEN): _Taken(*json.loads(state)) for name, state in states}


def _behind(taken: Mapping[str, _Taken], tips: Mapping[str, str]) -> list[str]:
    return [clone for clone, tip in tips.items() if taken.get(clone, _Taken()).tip != tip]


def _from_clone(history: History, mirror: Mirror, clone: str, tip: str, own_marks: Collection[str]) -> int:
    """Returns how many runs are new here."""
    state = history.file_states(_TAKEN + clone).get(_TAKEN + clone, "[]")  # git allows no `*` or `[` in a ref
    before = _Taken(*json.loads(state))
    try:
        pieces = _pieces(mirror, clone, tip)
        continues = _digest(pieces[: before.pieces]) == before.digest
        read = before if continues and before.tip else _Taken()
        new = pieces[read.pieces :]
        blobs = mirror.git.blobs(each.object_id for each in new)
        found = [run for each in new for run in _runs_in(each.name, blobs[each.object_id])]
        now = _Taken(tip, len(pieces), _digest(pieces), read.steps + sum(map(steps_in, found)), "", read.has_copies)
        if now.steps > MOST_STEPS:
            raise _UnusableError(f"it tells of more than {MOST_STEPS:,} steps")
    except _UnusableError as error:
        now, found, continues = _Taken(tip, problem=str(error)), [], False
    oldest = oldest_kept() / HOUR
    wanted = {each["run"]: each for each in found if each["hour"] >= oldest and each["run"] not in own_marks}
    with history.writing():
        if before.steps and not continues:
            _drop(history, clone)
        senders = [history.put_pooled(as_agent_run(each, clone)) for each in wanted.values()]
        if others := set(senders) - {None, clone}:
            now = now._replace(has_copies=True)
            sharing = {name: each._replace(has_copies=True) for name, each in _taken(history).items() if name in others}
            _remember(history, sharing)
        _remember(history, {clone: now})
    return senders.count(None)


def _remember(history: History, taken: Mapping[str, _Taken]) -> None:
    history.remember_files({_TAKEN + clone: json.dumps(each) for clone, each in taken.items()})


def _drop(history: History, clone: str) -> None:
    """Its runs go, so the copies that others sent of them are wanted after all."""
    _remove(history, history.pooled(clone))
    again = {name: each._replace(tip="") for name, each in _taken(history).items() if each.has_copies}
    _remember(history, again)


def _remove(history: History, agent_run_ids: Sequence[str]) -> None:
    if agent_run_ids:
        with history.writing():
            for name in agent_run_ids:
                history.remove(name)


def _digest(pieces: Sequence[Piece]) -> str:
    return hashlib.sha256(" ".join(each.object_id for each in pieces).encode()).hexdigest()


def _pieces(mirror: Mirror, clone: str, tip: str) -> list[Piece]:
    pieces = mirror.pieces(tip) if re.fullmatch(CLONE_ID, clone) else None
    if pieces is None or not all(re.fullmatch(PIECE_NAME, each.name) for each in pieces):
        raise _UnusableError("it is not laid out as a clone's evidence")
    if len(pieces) > MOST_PIECES or sum(each.size for each in pieces) > MOST_BYTES:
        raise _UnusableError(f"it is larger than {MOST_BYTES >> 20} MiB or {MOST_PIECES:,} files")
    return pieces


def _runs_in(name: str, data: bytes) -> list[Document]:
    try:
        piece = json.loads(data, object_hook=_redacted, parse_float=str)  # to the schema, 2.0 is an integer
    except (ValueError, RecursionError) as error:
        raise _UnusableError(f"{name} is not JSON: {one_line(str(error), 80)}") from error
    if isinstance(piece, dict) and isinstance(piece.get("format"), int) and piece["format"] > FORMAT:
        raise _UnusableError(f"{name} is of a newer format: upgrade cauter")
    if not fits(piece, "evidence"):
        raise _UnusableError(f"{name} does not fit the schema of evidence")
    if any(each["hour"] > time.time() / HOUR + 24 for each in piece["runs"]):
        raise _UnusableError(f"{name} tells of runs in the future")
    return list(piece["runs"])


def _redacted(fields: Document) -> Document:
    """Whatever the sender did, history stores no secret."""
    texts = (key for key in ("command", "error", "folder") if isinstance(fields.get(key), str))
    return fields | {key: _redact(fields[key]) for key in texts}


_redact = functools.lru_cache(4096)(redact)
