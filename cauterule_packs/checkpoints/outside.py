"""Copies outside any repository: of what a run makes there, such as a scratch folder, and of files that it edits."""

import os
import time
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.checkpoints.model import is_inside
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.trees import names_in
from cauterule_packs.project import find_project
from cauterule_packs.shell.programs import is_credential_file
from cauterule_packs.stamps import facts_of

_PLACES = "outside"  # in the store's state: by place, the run that named it, and when, or 0 if it existed by then
_MOST_PLACES, _MOST_ENTRIES, _MOST_BYTES = 50, 500, 32 << 20
_CLOCK_TICK_NS = 20_000_000  # by which a file's time may lag


class Named(NamedTuple):
    """The absolute paths in a call."""

    paths: Sequence[str] = ()
    changed: Sequence[str] = ()  # those that it plainly writes to or removes


def expect(store: Store, run: str, named: Named) -> None:
    """Before a call. What another run made is by now a person's, and so is a file that an earlier call changed."""
    others = store.open_calls() if store.state.get(_PLACES) else ()
    places = store.state[_PLACES] = {
        name: (maker, since)
        for name, (maker, since) in store.state.get(_PLACES, {}).items()
        if os.path.lexists(store.place(name)) and ((since and maker == run) or any(x.run == maker for x in others))
    }
    new = {_first_missing(path): time.time_ns() - _CLOCK_TICK_NS for path in named.paths if not os.path.lexists(path)}
    for path, since in (dict.fromkeys(filter(os.path.isfile, map(os.path.realpath, named.changed)), 0) | new).items():
        if len(places) < _MOST_PLACES and not (find_project(path) or covers(store, name := store.name(path))):
            places[name] = run, since


def _first_missing(path: str) -> str:
    while not os.path.lexists(folder := os.path.dirname(path)):
        path = folder
    return path


def covers(store: Store, name: str) -> bool:
    return any(is_inside(name, place) for place in store.state.get(_PLACES, ()))


def files(store: Store) -> list[str]:
    """A place is given up once it is large, or holds a repository, a credential or a file that was moved there."""
    found: list[str] = []
    for place, (_, since) in list(store.state.get(_PLACES, {}).items()):
        if (inside := _new_files(store, place, since)) is None:
            del store.state[_PLACES][place]
        found += inside or ()
    return found


def _new_files(store: Store, place: str, since: int) -> list[str] | None:
    entries, size = [place], 0
    for name in entries:  # it grows by those of each folder
        path = store.place(name)
        if os.path.isdir(path) and not os.path.islink(path):
            entries += [f"{name}/{each}" for names in names_in(path) for each in names]
            is_new = os.access(path, os.R_OK | os.X_OK)
        elif is_new := not (facts := facts_of(path)) or facts.st_mtime_ns >= since:
            size += facts.st_size if facts else 0
        is_ours = is_new and not (name.endswith("/.git") or is_credential_file(path))
        if not is_ours or len(entries) > _MOST_ENTRIES or size > _MOST_BYTES:
            return None
    return entries
