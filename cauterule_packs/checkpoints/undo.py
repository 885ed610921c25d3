"""The calls that destroyed something, and putting it back. An undo is itself such a call, and can be undone."""

import contextlib
import math
import os
import shutil
import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.checkpoints import modes, operations, refs
from cauterule_packs.checkpoints.build_output import is_log
from cauterule_packs.checkpoints.copies import NoCopyError
from cauterule_packs.checkpoints.look import look_without_git
from cauterule_packs.checkpoints.losses import in_words, loss_of, only_adds, shown
from cauterule_packs.checkpoints.model import (
    CHMOD,
    CONFIG,
    DROPPED,
    ENDED,
    LOST,
    MADE,
    REMOVED,
    STASH,
    TO_BE_ADDED,
    UNDO,
    UNNAMED,
    Difference,
    File,
    Move,
    Record,
    Version,
    is_gits_own,
    is_inside,
    same,
)
from cauterule_packs.checkpoints.run import observe
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.timeline import Timeline
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.git.process import GitError
from cauterule_packs.project import find_project
from cauterule_packs.stamps import is_folder

_TEMPORARY = ".cauter-undo.tmp"  # always the same, so that the next undo clears up after a killed one
_NO_HURRY = 3600.0
_BRANCHES = ("refs/heads/", "refs/remotes/")
_MARKING = {"update-index --skip-worktree": "Ss", "update-index --assume-unchanged": "hs", "add -fN": TO_BE_ADDED}


class Entry(NamedTuple):
    call: Record
    changes: list[Difference]  # all that it made, less the growth of logs
    moves: list[Move]  # all that befell refs and commits

    @property
    def destroyed(self) -> list[Difference]:
        is_undo = self.call.kind == UNDO
        return [row for row in self.changes if row.destroyed or _is_unmarked(row) or (is_undo and row.after.content)]

    def modes(self, names: Sequence[str] = ()) -> dict[str, int]:
        """By path, the permissions that it replaced."""
        changed = {move.repository: int(move.ref, 8) for move in reversed(self.moves) if move.fate == CHMOD}
        return {path: changed[path] for path in sorted(changed) if not names or any(is_inside(path, n) for n in names)}

    @property
    def commits(self) -> list[Move]:
        """Those that are worth telling of."""
        named = [move for move in self.moves if move.fate == UNNAMED and not move.ref.startswith(_BRANCHES)]
        dropped = [move for move in self.moves if move.fate in (DROPPED, LOST)]
        return [move for move in self.moves if move.fate == REMOVED] or dropped + named


class Outcome(NamedTuple):
    call: Record
    restored: list[str]
    failures: list[str]
    reverse: int | None  # the id of the call that this undo was
    replaced: list[str]  # the files that had changed again since the call
    ended: list[str]  # a merge or rebase that the call gave up, and that is not under way again


def entries(store: Store, paths: Sequence[str] = ()) -> list[Entry]:
    """Newest first. A call whose end no hook heard is judged as it stands."""
    _look(store)
    timeline, names, found = Timeline(store, 0), [store.name(path) for path in paths], []
    for call in reversed(timeline.calls):
        changes = [row for row in timeline.changes(call) if not (is_log(row.path) and only_adds(store, row))]
        entry = Entry(call, changes, [move for move in timeline.moves_in(call) if move.fate != MADE])
        if entry.modes(names) or ((entry.destroyed or entry.commits) and (not names or _wanted(entry, names))):
            if call.last is None and call.kind != UNDO and not call.is_undone:
                entry = entry._replace(call=call._replace(announced=loss_of(store, call).names))
            found.append(entry)
    return found


def undo(store: Store, call_id: str | None, paths: Sequence[str] = ()) -> Outcome:
    """`paths` are absolute."""
    names = [store.name(path) for path in paths]
    mended = _mended(store)
    listed = entries(store)
    try:
        entry = _chosen(listed, call_id, names)
    except CauterError:
        if not (mended and store.calls()):
            raise
        return Outcome(store.calls()[-1], mended, [], None, [], [])
    rows, moves = _wanted(entry, names), [] if names else [move for move in entry.moves if move.fate != CHMOD]
    ended = [move.ref for move in moves if move.fate == ENDED]
    if resumes := bool(ended) and operations.can_resume(store, entry.call) and _is_as_left(store, entry):
        rows = [row for row in entry.changes if not is_gits_own(row.path)]
        rows = [
            row for row in rows if row.before.work or row.before.head or row.after.head
        ]  # the call's new files stay
        moves = [move for move in moves if move.ref != "HEAD"]
    if not (rows or moves or entry.modes(names)):
        raise FindingError(f"Call {entry.call.id} destroyed nothing at those paths. See `cauter undo --list`.")
    named = sorted({path for row in rows for path in (row.path, *_in_the_way(store, row))})
    _look(store, named)
    own = store.save(Record(0, UNDO, "", UNDO, f"cauter undo {entry.call.id}", time.time(), store.tree, store.look))
    store.commit()  # from here on, what is replaced can be had back, even if we are killed

    newer = [shown(store, row.path) for row in rows if _has_changed_since(store, row)]
    restorer = _Restorer(store, is_exact=resumes or entry.call.kind == UNDO)
    restorer.restore_modes(entry.modes(names))
    if moves:  # first, as files rest on them
        restorer.restore_commits(moves)
        _look(store, sorted({*named, *(path for row in rows for path in _in_the_way(store, row))}))
    restorer.restore(rows, [store.tree] if any(move.fate == REMOVED for move in moves) else [])
    if resumes and not restorer.failures:
        operations.resume(store, entry.call)
        restorer.restored.append(f"{ended.pop()}, which is under way again")
    _look(store, named)
    own = store.save(own._replace(last=store.look))
    is_whole = not names or ({row.path for row in entry.destroyed} <= {row.path for row in rows} and not entry.commits)
    if is_whole and not restorer.may_retry:
        _mark_undone(store, entry.call, [each.call for each in listed])
    for killed in store.open_calls():
        if killed.kind == UNDO:
            store.save(killed._replace(last=own.first))
    done = Entry(own, Timeline(store, own.first).changes(own), store.moves(own.first))
    reverse = own.id if done.destroyed or done.modes() else None
    replaced = [path for path in newer if path in restorer.restored]
    return Outcome(entry.call, mended + restorer.restored, restorer.failures, reverse, replaced, ended)


def _mended(store: Store) -> list[str]:
    """A repository that git cannot read, with what was staged in it."""
    if not refs.is_damaged(store):
        return []
    files = {path: file for path, file in store.files().items() if file.tree == store.tree}
    if refs.mend(store):
        rows = [Difference(0, path, file, File(file.tree)) for path, file in files.items()]
        _Restorer(store, is_exact=False).restore_staged(store.tree, rows, {})
    return [] if refs.is_damaged(store) else ["the repository (.git)"]


def _is_as_left(store: Store, entry: Entry) -> bool:
    """Whether nothing has been staged since the call, which its old index would take away."""
    later = store.differences(entry.call.last) if entry.call.last else ()
    return all(same(row.before.staged, row.after.staged) for row in later)


def _has_changed_since(store: Store, row: Difference) -> bool:
    now = store.files().get(row.path)
    return bool(now and now.content and not same(now.content, row.after.content))


def _mark_undone(store: Store, call: Record, others: Sequence[Record]) -> None:
    """With the calls of other agents that ran beside it, and were told of the same loss."""
    store.save(call._replace(is_undone=True))
    for other in others:
        overlaps = other.first < (call.last or math.inf) and call.first < (other.last or math.inf)
        if overlaps and other.announced and set(other.announced) <= set(call.announced or ()):
            store.save(other._replace(is_undone=True))


def _look(store: Store, named: Sequence[str] = ()) -> None:
    try:
        observe(store, named, seconds=_NO_HURRY, with_modes=True)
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
    is_removed = any(move.fate == REMOVED for move in entry.moves)
    rows = [
        row
        for row in entry.changes
        if row.destroyed
        or _is_gone(row)
        or _was_only_restaged(row)
        or (is_removed and (row.before.staged or row.brought))
    ]
    is_incidental = entry.call.announced and CONFIG not in entry.call.announced and not entry.commits
    return [row for row in rows if row.path != CONFIG or not is_incidental]


def _is_gone(row: Difference) -> bool:
    """A file, a folder, or the index's note that a file is to be added."""
    before, after = row.before.work, row.after.work
    is_replaced = before and before.is_folder and not same(before, after)
    return bool(before and (is_replaced or not after) and not row.brought) or _is_unmarked(row)


def _is_unmarked(row: Difference) -> bool:
    return row.before.marks == TO_BE_ADDED != row.after.marks and not row.after.head


def _was_only_restaged(row: Difference) -> bool:
    """Which files are in the index is a person's choice too."""
    before, after = row.before, row.after
    is_uncommitted = before.unsaved and after.unsaved and same(before.work, after.work)
    return bool(is_uncommitted) and not same(before.staged, after.staged)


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
        self._modes = modes.known(store)

    def restore_modes(self, wanted: Mapping[str, int]) -> None:
        self._modes |= wanted
        for path, mode in wanted.items():
            with self._attempt(shown(self.store, path)):
                if modes.restore(self.store, path, mode):
                    self.restored.append(f"the permissions of {shown(self.store, path)}")

    def restore_commits(self, moves: Sequence[Move]) -> None:
        store, removal = self.store, next((move for move in moves if move.fate == REMOVED), None)
        if removal:
            with self._attempt(in_words(store, removal)):
                refs.begin_anew(store)
        for name in sorted({move.repository for move in moves}):
            if os.path.exists(f"{store.place(name)}/HEAD"):  # or it comes back whole, with its files
                own = [move for move in moves if move.repository == name]
                self._restore_refs(own, removal if removal in own else None)

    def _restore_refs(self, moves: Sequence[Move], removal: Move | None) -> None:
        store, commits = self.store, [move for move in moves if move.fate in (DROPPED, LOST)]
        if names := [move for move in moves if move.fate == UNNAMED]:
            with self._attempt(in_words(store, removal or names[0])):
                self.restored += refs.restore_names(store, names, is_whole=bool(removal))
        if removal and not self.failures:
            with self._attempt(in_words(store, removal)):
                refs.switch_back(store, removal)
                self.restored.insert(0, in_words(store, removal))
        stashes = [move for move in commits if move.ref == STASH]
        with self._attempt(in_words(store, stashes[0]) if stashes else "the stash"):
            self.restored += refs.restore_stashes(store, moves[0].repository, stashes)
        for move in (move for move in commits if move.ref != STASH):
            with self._attempt(in_words(store, move)):
                self.restored += refs.restore_commit(store, move)

    def restore(self, rows: Sequence[Difference], emptied: Sequence[str]) -> None:
        """`emptied` are worktrees that may lack committed files too."""
        for row in sorted(rows, key=lambda row: (row.before.work is not None, row.path)):
            with self._attempt(shown(self.store, row.path)):
                if self._restore_file(row) and not is_gits_own(row.path):
                    self.restored.append(shown(self.store, row.path))
        for tree in sorted({*emptied, *(row.before.tree for row in rows if is_gits_own(row.path))}):
            with self._attempt(shown(self.store, tree)):
                self._check_out(tree)
        for tree in sorted({row.before.tree for row in rows}):
            with self._attempt(f"the index of {self.store.place(tree)}"):
                self.restore_staged(tree, [row for row in rows if row.before.tree == tree], self.store.files())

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
        self._make_folder(os.path.dirname(row.path))
        if version.is_folder:
            self._remove(row.path)
            os.makedirs(place, exist_ok=True)
            os.chmod(place, stat.S_IMODE(version.mode) | stat.S_IRWXU)
            return False
        self._write(row, version, place)
        if not version.stamp:
            self._as_last_seen(row.path)
        return True

    def _make_folder(self, path: str) -> None:
        if not os.path.isdir(self.store.place(path)):
            self._make_folder(os.path.dirname(path))
            os.mkdir(self.store.place(path))
            self._as_last_seen(path, stat.S_IRWXU)

    def _as_last_seen(self, path: str, at_least: int = 0) -> None:
        """The permissions that git does not record. It knows best whether a file runs."""
        if (mode := self._modes.get(path)) and not (mode ^ os.lstat(self.store.place(path)).st_mode) & stat.S_IXUSR:
            modes.restore(self.store, path, mode | at_least)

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
        git, found = self.store.git(tree), find_project(self.store.place(tree))
        if found and not (found.common_dir / "objects").exists():  # a submodule's
            refs.restore_objects(self.store, self.store.name(found.common_dir))
        if not git.commit_of("HEAD"):
            return
        if not git.raw("ls-files"):
            git.run("read-tree", "HEAD")
        if deleted := git.raw("ls-files", "--deleted", "-z"):
            git.run("checkout-index", "--index", "-z", "--stdin", stdin=deleted)
        if deleted or tree != self.store.tree:
            self.restored.append(f"the worktree {shown(self.store, tree)}")

    def restore_staged(self, tree: str, rows: Sequence[Difference], present: Mapping[str, File]) -> None:
        git, lines = self.store.git(tree), []
        for row in rows:
            staged, now = row.before.staged, present.get(row.path)
            is_exact = self.is_exact or (now and same(now.staged, row.after.staged) and row.before.unsaved)
            if same(staged, now and now.staged) or same(staged, row.after.staged) or not (staged or is_exact):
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
        for command, marks in _MARKING.items():
            unmarked = (row for row in rows if row.before.marks not in ("", present.get(row.path, File(tree)).marks))
            for row in (row for row in unmarked if row.before.marks in marks):
                git.attempt("--literal-pathspecs", *command.split(), "--", row.path[len(tree) :])
