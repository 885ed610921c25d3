"""What a run makes outside the clone, such as a scratch folder. With a copy of it, no guard need ask before it goes."""

import os
import time
from collections.abc import Iterable

from cauterule_packs.checkpoints.model import is_inside
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.trees import names_in
from cauterule_packs.project import find_project
from cauterule_packs.stamps import facts_of

_MADE = "made outside"  # in the store's state: by place, the run that named it while it did not exist, and when
_MOST_PLACES, _MOST_ENTRIES, _MOST_BYTES = 50, 500, 32 << 20
_CLOCK_TICK_NS = 20_000_000  # by which a file's time may lag


def expect(store: Store, run: str, paths: Iterable[str]) -> None:
    """Before a call that names these absolute paths. What another run made is by now a person's."""
    runs = {run, *(call.run for call in store.open_calls())} if store.state.get(_MADE) else ()
    places = store.state[_MADE] = {
        name: made
        for name, made in store.state.get(_MADE, {}).items()
        if made[0] in runs and os.path.lexists(store.place(name))
    }
    for path in paths:
        while not os.path.lexists(folder := os.path.dirname(path)):
            path = folder
        is_new = len(places) < _MOST_PLACES and not (os.path.lexists(path) or find_project(folder))
        if is_new and not covers(store, name := store.name(path)):
            places[name] = [run, time.time_ns() - _CLOCK_TICK_NS]


def covers(store: Store, name: str) -> bool:
    return any(is_inside(name, place) for place in store.state.get(_MADE, ()))


def files(store: Store) -> list[str]:
    """A place is given up once it is large, or holds a repository or a file that was moved there."""
    found: list[str] = []
    for place, (_, since) in list(store.state.get(_MADE, {}).items()):
        if (inside := _new_files(store, place, since)) is None:
            del store.state[_MADE][place]
        found += inside or ()
    return found


def _new_files(store: Store, place: str, since: int) -> list[str] | None:
    entries, found, size = [place], [], 0
    for name in entries:  # it grows by those of each folder
        path = store.place(name)
        if os.path.isdir(path) and not os.path.islink(path):
            entries += [f"{name}/{each}" for names in names_in(path) for each in names]
            is_new = os.access(path, os.R_OK | os.X_OK)
        elif is_new := not (facts := facts_of(path)) or facts.st_mtime_ns >= since:
            found.append(name)
            size += facts.st_size if facts else 0
        if not is_new or name.endswith("/.git") or len(entries) > _MOST_ENTRIES or size > _MOST_BYTES:
            return None
    return found
