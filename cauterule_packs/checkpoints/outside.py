"""What a run makes outside any repository, such as a scratch folder. With a copy, no guard need ask before it goes."""

import os
import stat
import time
from collections.abc import Iterable

from cauterule_packs.checkpoints.model import is_inside
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.trees import names_in
from cauterule_packs.project import find_project
from cauterule_packs.shell.programs import is_credential_file
from cauterule_packs.stamps import facts_of, is_folder

_PLACES = "outside"  # in the store's state: by place, the run that named it while it did not exist, and when
_MOST_PLACES, _MOST_ENTRIES, _MOST_BYTES = 50, 500, 32 << 20
_CLOCK_TICK_NS = 20_000_000  # by which a file's time may lag


def expect(store: Store, run: str, paths: Iterable[str]) -> None:
    """Before a call that names these absolute paths. What another run made is by now a person's, and is let go."""
    places = store.state.setdefault(_PLACES, {})
    runs = {run, *(call.run for call in store.open_calls())} if places else ()
    for place in [name for name in places if places[name][0] not in runs or not os.path.lexists(store.place(name))]:
        if places.pop(place)[0] not in runs:
            store.update({}, [name for name in store.files() if is_inside(name, place)])
    for path in paths:
        while not os.path.lexists(folder := os.path.dirname(path)):
            path = folder
        is_new = len(places) < _MOST_PLACES and not (os.path.lexists(path) or find_project(folder))
        if is_new and not covers(store, name := store.name(path)):
            places[name] = run, time.time_ns() - _CLOCK_TICK_NS


def covers(store: Store, name: str) -> bool:
    return any(is_inside(name, place) for place in store.state.get(_PLACES, ()))


def files(store: Store) -> list[str]:
    """A place is given up once it is large, or holds a repository, a private file or one that was moved there."""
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
        if is_folder(path):
            entries += [f"{name}/{each}" for names in names_in(path) for each in names]
            is_ours = os.access(path, os.R_OK | os.X_OK)
        elif facts := facts_of(path):
            size += facts.st_size
            is_private = is_credential_file(path) or not facts.st_mode & (stat.S_IRGRP | stat.S_IROTH)
            is_ours = facts.st_mtime_ns >= since and not is_private
        else:
            continue
        if not is_ours or name.endswith("/.git") or len(entries) > _MOST_ENTRIES or size > _MOST_BYTES:
            return None
    return entries
