"""The calls that destroyed something, and putting it back. An undo is itself such a call, and can be undone."""

import contextlib
import os
import shutil
import stat
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.checkpoints.commits import Repository
from cauterule_packs.checkpoints.copies import NoCopyError
from cauterule_packs.checkpoints.look import look_without_git
from cauterule_packs.checkpoints.losses import in_words, loss_of, shown
from cauterule_packs.checkpoints.model import (
    MADE,
    STASH,
    UNDO,
    Difference,
    Move,
    Record,
    Version,
    is_gits_own,
    is_inside,
    same,
)
from cauterule_packs.checkpoints.run import observe
from cauterule_packs.checkpoints.stamps import is_folder
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.timeline import Timeline
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.git.process import GitError

_TEMPORARY = ".cauter-undo.tmp"  # always the same, so that the next undo clears up after a killed one
_NO_HURRY = 3600.0


class Entry(NamedTuple):
    call: Record
    changes: list[Difference]  # all that it made
    commits: list[Move]  # that no ref reached after it

    @property
    def destroyed(self) -> list[Difference]:
        return [row for row in self.changes if row.destroyed or (self.call.kind == UNDO and row.after.content)]


class Outcome(NamedTuple):
    call: Record
    restored: list[str]
    failures: list[str]
    reverse: int | None  # the id of the call that this undo was


def entries(store: Store, paths: Sequence[str] = ()) -> list[Entry]:
    """Newest first. A call whose end no hook heard is judged as it stands."""
    _look(store)
    timeline, names, found = Timeline(store, 0), [store.name(path) for path in paths], []
    for call in reversed(timeline.calls):
        commits = [move for move in timeline.moves_in(call) if move.fate != MADE]
        entry = Entry(call, timeline.changes(call), commits)
        if (entry.destroyed or commits) and (not names or _wanted(entry, names)):
            if call.last is None and call.kind != UNDO and not call.is_undone:
                entry = entry._replace(call=call._replace(announced=loss_of(store, call).names))
            found.append(entry)
    return found


def undo(store: Store, call_id: str | None, paths: Sequence[str] = ()) -> Outcome:
    """`paths` are absolute."""
    names = [store.name(path) for path in paths]
    entry = _chosen(entries(store), call_id, names)
    rows, commits = _wanted(entry, names), [] if names else entry.commits
    if not rows and not commits:
        raise FindingError(f"Call {entry.call.id} destroyed nothing at those paths. See `cauter undo --list`.")
    named = sorted({path for row in rows for path in (row.path, *_in_the_way(store, row))})
    _look(store, named)
    command = f"cauter undo {entry.call.id}"
    own = store.save(Record(0, UNDO, "", UNDO, command, time.time(), store.tree, store.look))
    store.commit()  # from here on, what is replaced can be had back, even if we are killed

    restorer = _Restorer(store, is_exact=entry.call.kind == UNDO)
    restorer.restore(rows, commits)
    _look(store, named)
    own = store.save(own._replace(last=store.look))
    left = {row.path for row in entry.destroyed} - {row.path for row in rows}
    if not restorer.may_retry and not left and commits == entry.commits:
        store.save(entry.call._replace(is_undone=True))
    for killed in store.open_calls():
        if killed.kind == UNDO:
            store.save(killed._replace(last=own.first))
    is_reversible = Entry(own, Timeline(store, own.first).changes(own), []).destroyed
    return Outcome(entry.call, restorer.restored, restorer.failures, own.id if is_reversible else None)


def _look(store: Store, named: Sequence[str] = ()) -> None:
    try:
        observe(store, named, seconds=_NO_HURRY)
    except GitError:  # the call may have broken the repository too
        look_without_git(store, named)


def _chosen(listed: Sequence[Entry], call_id: str | None, names: Sequence[str]) -> Entry:
    if call_id is not None:
        if entry := next((each for each in listed if str(each.call.id) == call_id), None):
            return entry
        raise CauterError(f"No call that destroyed anything has the id {call_id}. See `cauter undo --list`.")
    for entry in listed:
        if entry.call.announced and not entry.call.is_undone and (not names or _wanted(entry, names)):
            return entry
    others = " Other calls changed unsaved work: see `cauter undo --list`." if listed else ""
    raise FindingError(f"No loss{' at those paths' if names else ''} is waiting to be undone.{others}")


def _wanted(entry: Entry, names: Sequence[str]) -> list[Difference]:
    """A deleted file comes back even if git has it too. A committed file that was only edited stays, unless named."""
    if names:
        rows = [row for row in entry.changes if any(is_inside(row.path, name) for name in names)]
        return [row for row in rows if row.before.work or row.destroyed or entry.call.kind == UNDO]
    if entry.call.kind == UNDO:
        return [row for row in entry.changes if not is_gits_own(row.path)]
    is_deleted = (row.before.work and not row.after.work and not row.brought for row in entry.changes)
    return [row for row, deleted in zip(entry.changes, is_deleted, strict=True) if row.destroyed or deleted]


def _in_the_way(store: Store, row: Difference) -> Iterator[str]:
    """A file or link where a folder must be, and what lies in a folder where a file must be."""
    if row.before.work is None:
        return
    for parent in reversed(Path(row.path).parents):
        place = store.place(str(parent))
        if parent.name not in ("", "..") and os.path.lexists(place) and not is_folder(place):
            yield parent.as_posix()
            return
    if is_folder(store.place(row.path)) and not row.before.work.is_folder:
        for folder, folders, files in os.walk(store.place(row.path)):
            links = [name for name in folders if os.path.islink(f"{folder}/{name}")]
            yield from (store.name(f"{folder}/{name}") for name in files + links)


class _Restorer:
    def __init__(self, store: Store, is_exact: bool) -> None:
        self.store, self.is_exact = store, is_exact
        self.restored: list[str] = []
        self.failures: list[str] = []
        self.may_retry = False

    def restore(self, rows: Sequence[Difference], commits: Sequence[Move]) -> None:
        for move in commits:  # first, as a worktree's HEAD may name one
            with self._attempt(in_words(move)):
                self._restore_commit(move)
        for row in sorted(rows, key=lambda row: (row.before.work is not None, row.path)):
            with self._attempt(shown(self.store, row.path)):
                if self._restore_file(row) and not is_gits_own(row.path):
                    self.restored.append(shown(self.store, row.path))
        for tree in sorted({row.before.tree for row in rows if is_gits_own(row.path)}):
            with self._attempt(shown(self.store, tree)):
                self._check_out(tree)
        for tree in sorted({row.before.tree for row in rows}):
            with self._attempt(f"the index of {self.store.place(tree)}"):
                self._restore_staged(tree, [row for row in rows if row.before.tree == tree])

    @contextlib.contextmanager
    def _attempt(self, what: str) -> Iterator[None]:
        """One failure must not keep the rest from coming back."""
        try:
            yield
        except (CauterError, OSError) as error:
            self.may_retry |= not isinstance(error, NoCopyError)
            self.failures.append(f"{what}: {getattr(error, 'strerror', None) or error}")

    def _restore_file(self, row: Difference) -> bool:
        """Whether a file has changed."""
        version, place = row.before.work, self.store.place(row.path)
        now = self.store.files().get(row.path)
        if same(version, now and now.work) or (same(version, row.after.work) and not self.is_exact):
            return False
        if is_gits_own(row.path) and os.path.lexists(place):  # it is another repository's by now
            return False
        if version is None:
            return self.is_exact and self._remove(row.path)
        if not version.is_folder and not version.in_git:
            self.store.copies.write(version, None)  # nothing is removed for a copy that is damaged
        obstacles = list(_in_the_way(self.store, row))
        for path in [*obstacles, row.path]:
            self._require_copy(path)
        for path in obstacles:
            self._remove(path)
        if version.is_folder:
            self._remove(row.path)
            os.makedirs(place, exist_ok=True)
            os.chmod(place, stat.S_IMODE(version.mode) | stat.S_IRWXU)
            return False
        os.makedirs(os.path.dirname(place), exist_ok=True)
        self._write(row, version, place)
        return True

    def _require_copy(self, path: str) -> None:
        """Of what is there this very moment."""
        place = self.store.place(path)
        if (
            not os.path.lexists(place)
            or is_folder(place)
            or os.path.realpath(os.path.dirname(place)) != os.path.dirname(place)
        ):
            return
        work = (file := self.store.files().get(path)) and file.work
        if not work or work.modified_ns != os.lstat(place).st_mtime_ns or not self.store.copies.is_sound(work):
            raise CauterError(f"no copy can be kept of what is now at {shown(self.store, path)}. Move it away first")

    def _remove(self, path: str) -> bool:
        place = self.store.place(path)
        if not os.path.lexists(place) or is_folder(place):
            return False
        self._require_copy(path)
        os.unlink(place)
        return True

    def _write(self, row: Difference, version: Version, place: str) -> None:
        temporary, tree = Path(place).with_name(_TEMPORARY), row.before.tree
        temporary.unlink(missing_ok=True)
        try:
            if stat.S_ISLNK(version.mode):
                temporary.symlink_to(os.fsdecode(self.store.content(version, tree)))
            elif version.stamp:
                with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    self.store.copies.write(version, file)
                temporary.chmod(stat.S_IMODE(version.mode))
            else:  # as git would check it out
                content = self.store.git(tree).raw(
                    "cat-file", "--filters", f"--path={row.path[len(tree) :]}", version.digest
                )
                temporary.touch(0o777 if version.mode & stat.S_IXUSR else 0o666)
                temporary.write_bytes(content)
            if is_folder(place):  # only empty folders are left in it
                shutil.rmtree(place)
            temporary.replace(place)
        finally:
            temporary.unlink(missing_ok=True)

    def _check_out(self, tree: str) -> None:
        """The committed files of a worktree that has come back. No file that is there is replaced."""
        git = self.store.git(tree)
        if not git.commit_of("HEAD"):
            return
        if not git.raw("ls-files"):
            git.run("read-tree", "HEAD")
        git.run("checkout-index", "--index", "-z", "--stdin", stdin=git.raw("ls-files", "--deleted", "-z"))
        self.restored.append(f"the worktree {shown(self.store, tree)}")

    def _restore_staged(self, tree: str, rows: Sequence[Difference]) -> None:
        git, lines = self.store.git(tree), []
        for row in rows:
            staged, now = row.before.staged, self.store.files().get(row.path)
            if same(staged, now and now.staged) or same(staged, row.after.staged) or not (staged or self.is_exact):
                continue
            if not os.path.lexists(self.store.place(f"{tree}.git")):
                raise CauterError("it is no longer a worktree")
            if staged and not git.succeeds("cat-file", "-e", staged.digest):
                git.run("hash-object", "-w", "--no-filters", "--stdin", stdin=self.store.content(staged, tree))
            entry = staged or row.after.head
            mode, name = (
                (entry.mode, entry.digest)
                if entry
                else (0, "0" * len(row.after.staged.digest if row.after.staged else ""))
            )
            lines.append(f"{mode:o} {name}\t{row.path[len(tree) :]}\0")
            if shown(self.store, row.path) not in self.restored:
                self.restored.append(f"{shown(self.store, row.path)}, in the index")
        if lines:
            git.run("update-index", "--add", "--replace", "-z", "--index-info", stdin=os.fsencode("".join(lines)))

    def _restore_commit(self, move: Move) -> None:
        repository = Repository(self.store, move.repository)
        git = repository.own
        if not repository.git_dir.exists():  # it comes back whole, with its files
            return
        if not repository.git.succeeds("cat-file", "-e", move.commit):
            raise NoCopyError("git has removed it, and it has no copy")
        is_stash = move.ref == STASH
        if move.commit in repository.tips(()) or not repository.unreached([move.commit]):
            return
        repository.bring_back(move.commit)
        # An entry that the stash's reflog lacks would be lost under a new one.
        if is_stash and (not git.commit_of(STASH) or git.lookup("rev-list", "--walk-reflogs", STASH, "--")):
            subject = git.run("log", "-1", "--no-show-signature", "--format=%s", move.commit)
            git.run("update-ref", "--create-reflog", "-m", subject, STASH, move.commit)
            self.restored.append(f"{in_words(move)}, as stash@{{0}}")
            return
        ref = move.ref
        if not ref.startswith("refs/heads/") or not git.succeeds(
            "update-ref", "-m", "cauter undo", ref, move.commit, ""
        ):
            ref = f"refs/heads/recovered-{move.commit[:7]}"
            git.run("update-ref", "-m", "cauter undo", ref, move.commit, "")
        self.restored.append(f"{in_words(move)}, on the branch {ref.removeprefix('refs/heads/')}")
