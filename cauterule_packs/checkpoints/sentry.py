"""Spares a long-lived process most of a look, where the kernel can say which paths have changed.

Kept files still get their `stat`, but for those of crowded, ignored folders. The kernel does not tell of a write
through a memory map until the file is closed, so git is asked for a second opinion while the agent thinks.
"""

import functools
import os
import threading
from collections.abc import Iterable
from pathlib import Path

from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.trees import Listing, names_in, path_in, status
from cauterule_packs.checkpoints.watch import Watch
from cauterule_packs.errors import CauterError
from cauterule_packs.project import Project
from cauterule_packs.stamps import facts_of

_SECOND_OPINION_AFTER = 0.5  # seconds
_LOOKS_BEFORE_WATCHING = 2  # a process that handles one call gains nothing
_MOST_ASKED_ABOUT = 50  # paths; git tries each of them on each of its files
_BEARING_ON_OTHERS = ("/", "/.git", "/.gitignore", "/.gitattributes")

Rows = dict[str, list[str]]  # the `status` of each worktree


class Sentry:
    def __init__(self) -> None:
        self.git_is_quiet = False  # the store has the refs as they were at the last listing
        self.touched: set[str] = set()  # the paths that it heard of between the last two listings
        self._looks = 0
        self._watch: Watch | None = None
        self._folders: dict[str, bool] = {}  # that are watched, and whether git enters them
        self._hears_all = True  # each file has a watch of its own
        self._listing: Listing | None = None  # one that was made wholly under watch
        self._news: set[str] = set()  # since that listing
        self._rows: Rows = {}
        self._outdated: set[str] = set()  # the paths whose rows may be
        self._roots: dict[str, int] = {}
        self._revision: object = None  # of the store, once that listing was in it
        self._is_doubted = False
        self._unconfirmed: Store | None = None  # of a look after a call, at which git was not asked
        self._is_waiting = False

    def listing(self, store: Store, after_a_call: bool) -> tuple[Listing, set[str]]:
        """And those of its files that are known to be as they were at the last look."""
        rows = self.rows(store, must_hear_all=after_a_call)
        earlier, news, is_stored = self._listing, self._news, self._revision == _revision(store)
        self._listing, self._news, self._revision, self._is_doubted = None, set(), None, False
        self._looks, self.touched = self._looks + 1, news
        if earlier and rows and is_stored and not news:
            listing = earlier
        else:
            listing = Listing(store, rows)
            listing.add_clone()
        self._rows, self._outdated = listing.rows, set()
        if earlier and _ground(listing) == _ground(earlier) and not any(path.endswith("/") for path in news):
            self._listing = listing
        else:
            self._go_on_from(listing, store)
        if rows and after_a_call:
            self._unconfirmed = store
        if not (earlier and is_stored and self._listing):
            self.git_is_quiet = False
            return listing, set()
        self.git_is_quiet = listing.trees == earlier.trees and not _is_about_git(earlier, news)
        quiet = (listing.crowds.keys() & earlier.crowds.keys()) - set(map(_folder_of, news))
        return listing, set().union(*(listing.crowds[folder] for folder in quiet))

    def note(self, store: Store) -> None:
        """That the last listing is in the store."""
        self._revision = _revision(store)

    def watch_from_now_on(self) -> None:
        self._looks = max(self._looks, _LOOKS_BEFORE_WATCHING)

    def wait_for_news(self, seconds: float) -> bool:
        """False, at once, if none can come."""
        if watch := self._listing and self._watch:
            watch.wait(seconds)
        return bool(watch)

    def rows(self, store: Store, must_hear_all: bool = True) -> Rows:
        """Of the worktrees for which it takes no more than to ask git about the changed paths."""
        self._take_news(store)
        if not self._listing or self._is_doubted or (must_hear_all and not self._hears_all):
            return {}
        if self._outdated:
            is_enough = not _is_about_git(self._listing, self._outdated)
            self._rows = _brought_up_to_date(store, self._rows, self._outdated) if is_enough else {}
            self._outdated = set()
        return self._rows

    def _take_news(self, store: Store) -> None:
        """What they name is watched again before it is looked at."""
        listing, folders = self._listing, self._folders
        self._listing, self._folders = None, {}  # until all is noted, as a signal may cut this short
        paths = self._watch.take_news() if self._watch else None
        if paths is None or store.base in paths or _inodes(store, self._roots) != self._roots:
            return
        # Any `git status` takes that lock.
        news = {path.removeprefix(store.base) for path in paths if not path.endswith("/index.lock")}
        self._news |= news
        self._outdated |= news
        if replaced := tuple(path for path in news if path.endswith("/")):
            folders = {name: each for name, each in folders.items() if not name.startswith(replaced)}
        self._watch_files(store, [path for path in news if folders.get(_folder_of(path))])
        self._listing, self._folders = listing, folders

    def _go_on_from(self, listing: Listing, store: Store) -> None:
        """Watches all that it rests on. It holds only if that was watched while it was made."""
        if self._looks <= _LOOKS_BEFORE_WATCHING or (self._looks > _LOOKS_BEFORE_WATCHING + 1 and not self._watch):
            return
        try:
            self._watch = self._watch or Watch(())
            new = self._watch_folders(self._watch, store, listing)
        except OSError:
            self._watch = None
            return
        self._listing, self._roots = None if new else listing, _inodes(store, listing.roots)

    def _watch_folders(self, watch: Watch, store: Store, listing: Listing) -> bool:
        """All in which a change could alter the listing. Returns whether any is new."""
        waiting, files, before = list(listing.trees), list[str](), dict(self._folders)
        ends = {*listing.passed_over, *listing.trees}

        def add(folder: str, is_entered: bool = False) -> None:
            if folder not in self._folders and os.path.isdir(store.base + folder):
                watch.add([store.base + folder])
                self._folders[folder] = False
            if is_entered and folder in self._folders and not self._folders[folder]:
                self._folders[folder] = True
                files.extend(folder + name for name in names_in(store.base + folder)[1])

        for tree in listing.trees.values():
            for name in ("", "info/", "logs/", "logs/refs/", "reftable/"):
                add(f"{tree.repository}/{name}")
            waiting += [f"{tree.repository}/refs/", f"{tree.repository}/worktrees/"]
            ends.add(f"{tree.git_dir}/cauterule/")
        while waiting:
            add(folder := waiting.pop(), is_entered=True)  # before it is read, so a new entry is seen or heard of
            inside = (f"{folder}{name}/" for name in names_in(store.base + folder)[0] if name != ".git")
            waiting += [each for each in inside if each not in ends]
        for folder in listing.folders:
            add(folder)
        self._watch_files(store, files)
        return self._folders != before

    def _watch_files(self, store: Store, paths: list[str]) -> None:
        """Without a watch on each, git is asked after every call."""
        paths = [path for path in paths if "/.git/" not in f"/{path}" and not path.endswith("/")]
        if paths and self._watch and self._hears_all:
            try:
                self._watch.add_files([store.base + path for path in paths])
            except OSError:
                self._hears_all = False

    def second_opinion(self) -> threading.Timer | None:
        """If one is wanted. It is to be started once the agent has its answer."""
        store = self._unconfirmed

        def compare(store: Store) -> None:
            self._unconfirmed, self._is_waiting = None, False
            try:
                self._is_doubted |= any(set(status(store.git(tree))) != set(rows) for tree, rows in self._rows.items())
            except (CauterError, OSError):
                self._is_doubted = True

        if self._is_waiting or not store:
            return None
        timer = threading.Timer(_SECOND_OPINION_AFTER, compare, [store])
        timer.daemon = self._is_waiting = True
        return timer


def sentry_of(project: Project) -> Sentry:
    return _sentry(os.getpid(), project.root)


@functools.lru_cache(maxsize=5)
def _sentry(process: int, root: Path) -> Sentry:
    """A forked process must not read its parent's news."""
    return Sentry()


def _ground(listing: Listing) -> object:
    """What decides which folders are watched."""
    return listing.folders, listing.passed_over, listing.roots, [tree[2:] for tree in listing.trees.values()]


def _inodes(store: Store, roots: Iterable[str]) -> dict[str, int]:
    """No watch hears that a folder above a worktree was replaced, or that a missing worktree is back."""
    return {root: facts.st_ino if (facts := facts_of(store.base + root)) else 0 for root in roots}


def _folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _is_about_git(listing: Listing, news: set[str]) -> bool:
    """Or about a folder, which may hold anything."""
    repositories = tuple(f"{tree.repository}/" for tree in listing.trees.values())
    return any(f"/{path}".endswith(_BEARING_ON_OTHERS) or path.startswith(repositories) for path in news)


def _revision(store: Store) -> object:
    """A look may be cut short after it has been noted."""
    return store.state.get("revision"), store.look, store.state.get("tips"), store.state.get("refs")


def _brought_up_to_date(store: Store, earlier: Rows, news: set[str]) -> Rows:
    found, left = {}, set(news)
    for tree in sorted(earlier, key=len, reverse=True):
        inside = {path for path in left if path.startswith(tree)}
        left -= inside
        if rows := _with_changes(store, tree, earlier[tree], {path[len(tree) :] for path in inside}):
            found[tree] = rows
    return found


def _with_changes(store: Store, tree: str, rows: list[str], paths: set[str]) -> list[str] | None:
    if not paths:
        return rows
    ignored = tuple(row[2:] for row in rows if row[0] == "!" and row[-1] == "/")
    # Another write leaves a file untracked, ignored or modified. If it is as committed again, its copy shows that.
    unsaved = {path_in(row) for row in rows if row[0] in "?!" or (row[0], row[3]) == ("1", "M")}
    paths = {path for path in paths if not (path in unsaved and os.path.isfile(store.base + tree + path))}
    if not (paths := {path for path in paths if not path.startswith(ignored)}):
        return rows
    if len(paths) > _MOST_ASKED_ABOUT:
        return None
    new = [row for row in status(store.git(tree), *paths) if row[0] != "#"]
    if not paths.issuperset(map(path_in, new)):  # a folder has taken a file's place, or the other way round
        return None
    rows = [row for row in rows if row[0] == "#" or path_in(row) not in paths]
    return sorted(rows + new, key=lambda row: "#1u?!".index(row[0]))  # as git orders them
