"""The permissions of committed files and of folders, which git does not record.

Reading them all takes a `stat` of each, so it is done as a turn begins, and around a call that seems to change some.
Any other look reads those that the kernel has told of.
"""

import contextlib
import heapq
import json
import os
import stat
from collections.abc import Iterable, Iterator

from cauterule_packs.checkpoints.model import CHMOD, Move, is_gits_own
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.files import write_atomically
from cauterule_packs.git.process import GitError
from cauterule_packs.stamps import remembered

_MOST_PATHS = 20_000  # of a worktree, from the top down


def known(store: Store) -> dict[str, int]:
    """As last read, also of paths that are gone."""
    file = store.folder / "modes.json"
    with contextlib.suppress(OSError, ValueError):
        return remembered(("modes", file), [file], lambda: dict(json.loads(file.read_bytes())))
    return {}


def follow(store: Store, look: int, only: Iterable[str] | None = None) -> list[Move]:
    """Compares them with those last read, and writes down how they differ, as part of that look."""
    earlier, now = known(store), {}
    for path in _paths(store) if only is None else earlier.keys() & {each.rstrip("/") for each in only}:
        with contextlib.suppress(OSError):
            now[path] = os.lstat(store.base + path).st_mode
    if not now.items() <= earlier.items():
        write_atomically(store.folder / "modes.json", json.dumps(earlier | now))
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
    for tree in store.trees:
        with contextlib.suppress(GitError):
            tracked = store.git(tree).paths("ls-files", "-z")
            files.update(tree + path for path in heapq.nsmallest(_MOST_PATHS, tracked, lambda each: each.count("/")))
    while files := {path for path in files if path and not is_gits_own(path)}:
        yield from files
        files = {os.path.dirname(path) for path in files if os.path.basename(os.path.dirname(path)) != ".."}
