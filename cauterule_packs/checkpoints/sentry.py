"""Spares a long-lived process most of a look, where the kernel can say that nothing has changed.

The kernel does not tell of a write through a memory map until the file is closed, nor of one by a hard link from
elsewhere. So git is always asked after a call, and only the files of crowded, ignored folders go without a `stat`.
"""

import os
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.trees import Listing, names_in
from cauterule_packs.checkpoints.watch import Watch

_LOOKS_BEFORE_WATCHING = 2  # a process that handles one call gains nothing
_SHARE_OF_WATCHES = 8  # editors and servers need the user's watches too
_RULES_OF_IGNORING = (".gitignore", "/.git", "/exclude", "/config")
_MOST_SENTRIES = 4
_sentries: dict[tuple[int, Path], "Sentry"] = {}


class Sentry:
    def __init__(self) -> None:
        self._looks = 0
        self._watch: Watch | None = None
        self._has_tried = False
        self._listing: Listing | None = None  # one that was made wholly under watch
        self._revision: object = None  # of the store, once that listing was in it

    def listing(self, store: Store, after_a_call: bool) -> tuple[Listing, set[str]]:
        """And those of its files that are known to be as they were at the last look."""
        news = self._watch.take_news() if self._watch else None
        news = news and {path for path in news if not path.endswith("/index.lock")}  # any `git status` takes that
        earlier = self._listing if self._revision == store.state.get("revision", "") else None
        self._listing = self._revision = None
        self._looks += 1
        if earlier and news == set() and not after_a_call:
            listing = earlier
        else:
            listing = Listing(store)
            listing.add_clone()
        if news is None or any(path.endswith(_RULES_OF_IGNORING) for path in news):
            self._watch_folders(store, listing)
            return listing, set()
        self._listing, heard = listing, {os.path.join(os.path.dirname(path), "") for path in news}
        quiet = (
            [folder for folder in listing.crowds.keys() & earlier.crowds.keys() if store.base + folder not in heard]
            if earlier
            else []
        )
        return listing, {path for folder in quiet for path in listing.crowds[folder]}

    def note(self, store: Store) -> None:
        """That the last listing is in the store."""
        self._revision = store.state.get("revision", "")

    def _watch_folders(self, store: Store, listing: Listing) -> None:
        if self._looks <= _LOOKS_BEFORE_WATCHING or (self._has_tried and not self._watch):
            return
        self._has_tried = True
        try:
            room = int(Path("/proc/sys/fs/inotify/max_user_watches").read_text()) // _SHARE_OF_WATCHES
            if len(folders := {store.base + folder for folder in _folders(store, listing)}) > room:
                raise OSError("too many watches")
            self._watch = self._watch or Watch(())
            self._watch.add(folders)
        except OSError:
            self._watch = None


def sentry_of(store: Store) -> Sentry:
    key = os.getpid(), store.project.root  # a forked process must not read its parent's news
    if key not in _sentries:
        for each in list(_sentries)[:-_MOST_SENTRIES]:
            _sentries.pop(each, None)
    return _sentries.setdefault(key, Sentry())


def _folders(store: Store, listing: Listing) -> Iterator[str]:
    """All in which a change could alter the listing."""
    yield from listing.folders
    waiting = list(listing.trees)
    ends = {*listing.passed_over, *listing.trees, *(f"{tree.git_dir}/cauterule/" for tree in listing.trees.values())}
    for tree in listing.trees.values():
        yield from (f"{tree.repository}/{name}" for name in ("", "info/", "logs/", "logs/refs/", "reftable/"))
        waiting += [f"{tree.repository}/refs/", f"{tree.repository}/worktrees/"]
    while waiting:
        yield (folder := waiting.pop())
        inside = (f"{folder}{name}/" for name in names_in(store.base + folder)[0] if name != ".git")
        waiting += [each for each in inside if each not in ends]
