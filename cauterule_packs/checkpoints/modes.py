"""The permissions of committed files and of folders, which git does not record.

Reading them takes a `stat` of each, so it is done once in a turn, and around a call that seems to change some.
"""

import contextlib
import heapq
import json
import os
import stat
from collections.abc import Iterator

from cauterule_packs.checkpoints.model import CHMOD, Move, is_gits_own
from cauterule_packs.checkpoints.sentry import sentry_of
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.files import write_atomically
from cauterule_packs.git.process import GitError

_MOST_PATHS = 20_000  # of a worktree, from the top down
_last_read: list[object] = []  # in which quiet spell


def known(store: Store) -> dict[str, int]:
    """As last read, also of paths that are gone."""
    with contextlib.suppress(OSError, ValueError):
        return dict(json.loads((store.folder / "modes.json").read_bytes()))
    return {}


def follow(store: Store, look: int) -> list[Move]:
    """Compares them with those last read, and writes down how they differ, as part of that look."""
    if _last_read == (spell := [sentry_of(store).spell]):
        return []
    earlier, now = known(store), {}
    for path in _paths(store):
        with contextlib.suppress(OSError):
            now[path] = os.lstat(store.base + path).st_mode
    if not now.items() <= earlier.items():
        write_atomically(store.folder / "modes.json", json.dumps(earlier | now))
    _last_read[:] = spell
    changed = (path for path, mode in now.items() if 0 < mode ^ earlier.get(path, mode) <= 0o7777)
    if moves := [Move(look, path, f"{earlier[path]:o}", "", CHMOD) for path in sorted(changed)]:
        store.state["look"] = look
        store.add((), moves)
    return moves


def restore(store: Store, path: str, mode: int | None) -> bool:
    """Whether it has changed. Anything else that has taken the path's place is left alone."""
    place = store.place(path)
    if mode is None or os.path.realpath(place) != place or not os.path.exists(place):
        return False
    if not 0 < mode ^ os.lstat(place).st_mode <= 0o7777:
        return False
    os.chmod(place, stat.S_IMODE(mode))
    return True


def _paths(store: Store) -> Iterator[str]:
    files = {path for path, file in store.files().items() if file.work and file.work.is_folder}
    for tree in store.state.get("trees", ()):
        with contextlib.suppress(GitError):
            tracked = store.git(tree).paths("ls-files", "-z")
            files.update(tree + path for path in heapq.nsmallest(_MOST_PATHS, tracked, lambda each: each.count("/")))
    while files := {path for path in files if path and not is_gits_own(path)}:
        yield from files
        files = {os.path.dirname(path) for path in files if os.path.basename(os.path.dirname(path)) != ".."}
