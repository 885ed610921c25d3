"""The files in ignored build output that a person may have written or patched.

A tool writes many files at once, and a person one at a time, so their times tell them apart. A folder is read once,
and again when the kernel says that it has changed.
"""

import collections
import contextlib
import functools
import itertools
import os
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.checkpoints import build_output
from cauterule_packs.checkpoints.model import BY_HAND, IN_OUTPUT
from cauterule_packs.checkpoints.watch import Watch
from cauterule_packs.stamps import facts_of

_MOST_READ = {True: 100_000, False: 5_000}  # entries, from the top down: of dependencies, and of what builds rewrite
_SMALL_FOLDER, _MOST_BYTES = 200, 16 << 20  # kept of one folder
_MOST_CLONES = 3  # some installers clone each package
_FEW = 20  # files that are written together
_PAUSE, _TICK = 1.0, 0.01  # seconds: between a tool and a person, and between two times that differ


class _Entry(NamedTuple):
    time: float
    path: str
    size: int
    is_linked: bool  # into an installer's store, and not written to since


class _Folders:
    """Those of one kind share a watch, of which a user may have only few."""

    def __init__(self) -> None:
        self.found: dict[tuple[str, int], dict[str, str]] = {}  # by path and inode: one above may be replaced
        self.watch: Watch | None = None
        self.is_deaf = False

    def listen(self, folder: str) -> None:
        try:
            if not self.is_deaf:
                self.watch = self.watch or Watch(())
                self.watch.add([folder])
        except OSError:
            self.watch, self.is_deaf = None, True

    def forget_changed(self, is_in_doubt: bool) -> bool:
        news = self.watch.take_news() if self.watch else None if is_in_doubt else set()
        paths = [path for path in news or () if not build_output.is_tools_own(os.path.basename(path.rstrip("/")))]
        changed = [each for each in self.found if news is None or any(path.startswith(each[0]) for path in paths)]
        for folder in changed:
            del self.found[folder]
        return bool(changed)


@functools.lru_cache(maxsize=6)
def _folders(process: int, base: str, is_installed: bool) -> _Folders:
    """A forked process must not read its parent's news."""
    return _Folders()


def forget_changed(base: str, is_in_doubt: bool) -> bool:
    """Whether any folder of that clone must be read again. Without a watch, that takes a doubt."""
    return sum(_folders(os.getpid(), base, kind).forget_changed(is_in_doubt) for kind in _MOST_READ) > 0


def found_in(base: str, folder: str) -> dict[str, str]:
    """Each file with its mark, and the repositories in it. A folder's path ends in a slash."""
    is_installed = build_output.holds_dependencies(base + folder)
    folders, facts = _folders(os.getpid(), base, is_installed), facts_of(base + folder)
    if (place := (base + folder, facts.st_ino if facts else 0)) not in folders.found:
        entries, clones = _read(base + folder, folders, _MOST_READ[is_installed])
        found = dict.fromkeys(clones if len(clones) <= _MOST_CLONES else (), "") | _chosen(entries, is_installed)
        folders.found[place] = {path[len(base) :]: mark for path, mark in found.items()}
    return folders.found[place]


def _read(top: str, folders: _Folders, room: int) -> tuple[list[_Entry], list[str]]:
    """Its files, oldest first, and the folders that have a `.git`."""
    waiting, entries, clones = collections.deque([top]), [], []
    while waiting and room > 0:
        folders.listen(folder := waiting.popleft())
        with contextlib.suppress(OSError), os.scandir(folder) as found:
            for entry in found:
                room -= 1
                if entry.name == ".git":
                    clones.append(folder)
                if build_output.is_tools_own(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(f"{entry.path}/")
                elif entry.is_file(follow_symlinks=False):
                    facts = entry.stat()
                    # A link into an installer's store has the time of its first download.
                    is_linked = facts.st_nlink > 1 and facts.st_ctime > facts.st_mtime
                    time = os.stat(folder).st_mtime if is_linked else facts.st_mtime
                    entries.append(_Entry(time, entry.path, facts.st_size, is_linked))
    return sorted(entries), clones


def _chosen(entries: Sequence[_Entry], is_installed: bool) -> dict[str, str]:
    """All of a small folder. Of any other, what was written apart from the rest, or last."""
    starts = [at for at in range(1, len(entries)) if entries[at].time - entries[at - 1].time > _PAUSE]
    bursts = [entries[start:end] for start, end in itertools.pairwise([0, *starts, len(entries)])]
    apart = [
        entry
        for burst in bursts
        if starts and len(burst) <= _FEW and not any(build_output.is_receipt(each.path) for each in burst)
        for entry in burst
        if entry.size and not entry.is_linked
    ][-_SMALL_FOLDER:]
    kept = entries if len(entries) <= _SMALL_FOLDER else [*apart, *_last(entries, is_installed)]
    sure = _patched(apart, entries, _PAUSE) if is_installed else _unlike_the_rest(apart, entries)
    chosen, room = {}, _MOST_BYTES
    for entry in sorted(kept, key=lambda each: (each.path not in sure, each.size)):
        if (room := room - entry.size) >= 0:
            chosen[entry.path] = BY_HAND if entry.path in sure else IN_OUTPUT
    return chosen


def _last(entries: Sequence[_Entry], is_installed: bool) -> list[_Entry]:
    """Those after the earliest halt among the newest, should the tool have ended only just before."""
    halts = (at for at in range(-_FEW, 0) if entries[at].time - entries[at - 1].time > _TICK)
    newest = [each for each in entries[halt:] if not each.is_linked] if (halt := next(halts, None)) else []
    if not is_installed or len(newest) == 1:
        return [each for each in newest if not build_output.is_receipt(each.path)]
    # An undo should not leave part of a package that would pass for the whole.
    patched = _patched(newest, entries, _TICK)
    return [each for each in newest if each.path in patched and not each.path.endswith(("/package.json", "/RECORD"))]


def _patched(apart: Sequence[_Entry], entries: Sequence[_Entry], seconds: float) -> set[str]:
    """Later than their folder, or than another file in it."""
    oldest = {os.path.dirname(each.path): each.time for each in reversed(entries)} if apart else {}
    found = set()
    for entry in apart:
        folder, name = os.path.split(entry.path)
        with contextlib.suppress(OSError):
            if not name.startswith(".") and entry.time - min(oldest[folder], os.stat(folder).st_mtime) > seconds:
                found.add(entry.path)
    return found


def _unlike_the_rest(apart: Sequence[_Entry], entries: Sequence[_Entry]) -> set[str]:
    """A build may rewrite only a few files, but those are of the kinds that it wrote before."""
    kinds = collections.Counter(os.path.splitext(each.path)[1] for each in entries)
    lone = (each.path for each in apart if not build_output.may_be_built(each.path))
    return {path for path in lone if kinds[os.path.splitext(path)[1]] == 1}
