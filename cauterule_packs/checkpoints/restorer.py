"""Puts files, staged content and refs back. It replaces nothing of which it has no copy."""

import contextlib
import os
import shutil
import stat
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cauterule_packs.checkpoints import modes, refs
from cauterule_packs.checkpoints.copies import NoCopyError
from cauterule_packs.checkpoints.losses import in_words, shown
from cauterule_packs.checkpoints.model import (
    DROPPED,
    LOST,
    REMOVED,
    STASH,
    TO_BE_ADDED,
    UNNAMED,
    Difference,
    File,
    Move,
    Version,
    is_gits_own,
    is_inside,
    same,
)
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.errors import CauterError
from cauterule_packs.project import find_project
from cauterule_packs.stamps import is_folder

_TEMPORARY = ".cauter-undo.tmp"  # always the same, so that the next undo clears up after a killed one
_MARKING = {"update-index --skip-worktree": "Ss", "update-index --assume-unchanged": "hs", "add -fN": TO_BE_ADDED}


def in_the_way(store: Store, row: Difference) -> Iterator[str]:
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


class Restorer:
    def __init__(self, store: Store, is_exact: bool) -> None:
        self.store, self.is_exact = store, is_exact
        self.restored: list[str] = []
        self.failures: list[str] = []
        self.may_retry = False
        self._modes = modes.known(store)

    def restore_modes(self, wanted: Mapping[str, int]) -> None:
        self._modes = {**self._modes, **wanted}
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

    def take_back(self, heads: Mapping[str, Move], branches: Sequence[Move], rows: Sequence[Difference]) -> None:
        files = self.store.files()
        for tree, move in heads.items():
            with self._attempt(f"HEAD of {shown(self.store, tree)}"):
                for row in rows if self.is_exact else ():  # they are about to be replaced, and would stop git
                    if row.before.tree == tree and row.path in files and files[row.path].unsaved:
                        self._remove(row.path)
                self.restored += refs.restore_head(self.store, tree, move)
        for move in branches:
            with self._attempt(move.ref):
                self.restored += refs.remove_branch(self.store, move)

    def restore(self, rows: Sequence[Difference], emptied: Sequence[str]) -> None:
        """`emptied` are worktrees that may lack committed files too."""
        for row in sorted(rows, key=lambda row: (row.before.work is not None, row.path)):
            with self._attempt(shown(self.store, row.path)):
                self._keep_from_git(row)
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

    def _keep_from_git(self, row: Difference) -> None:
        """An ignored file, such as a `.env`, must not come back as an edit that the next commit would take in."""
        before, after = row.before, row.after
        may_be_tracked = after.head or (after.work and after.work.in_git)
        if not (before.ignored and not before.head and row.destroyed and may_be_tracked):
            return
        if self.store.git(before.tree).succeeds("update-index", "--skip-worktree", "--", row.path[len(before.tree) :]):
            name = shown(self.store, row.path)
            self.restored.append(f"({name} is tracked now, so it is marked skip-worktree: no commit takes yours)")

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
        obstacles = list(in_the_way(self.store, row))
        if obstacles and not any(is_inside(row.path, tree) for tree in (row.before.tree, *self.store.trees)):
            raise CauterError(f"{shown(self.store, obstacles[0])} is in its way. Move it away first")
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
            entry = staged or (now or row.after).head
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
