"""Lists what git could not give back, in the clone's worktrees and the repositories inside them. It reads no file."""

import contextlib
import functools
import math
import os
import re
import stat
from collections.abc import Mapping, Sequence
from pathlib import Path

from cauterule_packs.checkpoints import build_output, by_hand
from cauterule_packs.checkpoints.model import HANDMADE, IN_OUTPUT, TO_BE_ADDED, File, Tree, Version, is_inside
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.git.process import SUBMODULE_MODE, Git, GitError
from cauterule_packs.project import Project, find_project
from cauterule_packs.stamps import facts_of, is_folder, remembered

_STATUS = (
    *("status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"),
    *("--untracked-files=all", "--ignored=matching", "--ignore-submodules=all"),
)
# Of `ls-files -v --stage`: entries that `status` passes over, and submodules.
_UNWATCHED = re.compile(rb"\0([a-zS]|H(?= 160000)) (\d+) (\w+) 0\t([^\0]+)")
_SETTINGS_DEPTH = 2  # how far into a folder of build output a `.env` is looked for
_STATUS_SECONDS = 10
_FIELDS_BEFORE_PATH = {"1": 8, "u": 10}  # in its rows
_SMALL_FOLDER, _SMALL_LOG = 500, 1 << 20  # entries, and bytes
_CROWD = 32
_MOST_AT_REST = 64 << 20  # bytes
_PLACEHOLDERS = frozenset([".gitkeep", ".keep", ".gitignore"])


class Listing:
    """`files` have no working content yet. Folders are listed too, for their modes."""

    def __init__(self, store: Store, known: Mapping[str, list[str]] | None = None) -> None:
        self.store, self._known = store, known or {}  # the `status` of worktrees that git need not be asked about
        self.rows: dict[str, list[str]] = {}  # the `status` of each
        self.roots: list[str] = []  # of the clone's worktrees, whether or not they are there
        self.trees: dict[str, Tree] = {}
        self.files: dict[str, File] = {}
        self.deleted: set[str] = set()
        self._room_at_rest = _MOST_AT_REST
        self.from_index: set[str] = set()  # in conflict, or just as they are staged
        self.folders: set[str] = set()  # that were read here, and not by git
        self.passed_over: set[str] = set()  # the folders that git did not enter
        self.crowds: dict[str, dict[str, File]] = {}  # the files of each ignored folder that has many
        self._outside: list[str] = []

    def add_clone(self) -> None:
        project = self.store.project
        self._add_tree(self.store.tree, project)
        roots = [project.common_dir.parent] if project.common_dir.name == ".git" else []
        for name in names_in(f"{project.common_dir}/worktrees")[0]:
            with contextlib.suppress(OSError):
                entry = project.common_dir / "worktrees" / name
                roots.append((entry / os.fsdecode((entry / "gitdir").read_bytes()).rstrip("\n")).parent)
        self.roots = [self.store.tree, *(self.store.tree_at(root) for root in roots if root != project.root)]
        for root in self.roots:
            self._add_repository(root)
        own, file = self.store.name(project.common_dir), File("" if "" in self.trees else self.store.tree, ignored=True)
        self.files |= {f"{own}/{name}": file for name in ("config", "info/exclude", "info/attributes")}
        self._add_hooks(f"{own}/hooks", file)

    def _add_hooks(self, folder: str, file: File) -> None:
        """Where the folder is a link, they are kept at their real place, or an undo would replace the link."""
        folders, names = self._names(f"{folder}/")
        is_linked = os.path.islink(self.store.base + folder)
        for path in (f"{folder}/{name}" for name in names if not name.endswith(".sample")):
            if is_linked:
                self._add_target(path, file)
            else:
                self.files[path] = file
        for name in () if is_linked else folders:
            self._add_hooks(f"{folder}/{name}", file)

    def add_files(self, paths: Sequence[str]) -> None:
        for path in paths:
            if found := find_project(os.path.dirname(self.store.place(path))):
                tree = self.store.tree_at(found.root)
                inside = os.path.relpath(self.store.place(path), found.root)
                rows = self._known.get(tree) or status(self.store.git(tree), inside)
                rows = [row for row in rows if is_inside(inside, path_in(row)) and row[0] != "#"]
                self._add_unwatched(tree, found, only=path)
                for row in rows:
                    if row[0] in "1u?":
                        self._add_row(tree, row)
                if path.startswith(HANDMADE) or any(row[0] == "!" for row in rows):
                    self.files.setdefault(path, File(tree, ignored=True))
            if path not in self.files and path.startswith("../") and not _is_in_git(self.store, path):
                self.files[path] = File(self.store.tree, ignored=True)

    def set_outside(self, paths: Sequence[str]) -> None:
        """No watch hears of these, so they are listed afresh even where the rest is used again."""
        for path in self._outside:
            del self.files[path]
        self._outside = [path for path in paths if path not in self.files]
        self.files |= dict.fromkeys(self._outside, File(self.store.tree, ignored=True))

    def _names(self, folder: str) -> tuple[frozenset[str], frozenset[str]]:
        self.folders.add(folder)
        return names_in(self.store.base + folder)

    def _add_repository(self, tree: str) -> bool:
        """Whether that folder is a worktree that git can read."""
        if tree not in self.trees and (found := find_project(self.store.place(tree))):
            with contextlib.suppress(GitError):
                if self.store.tree_at(found.root) == tree:
                    self._add_tree(tree, found)
        return tree in self.trees

    def _add_tree(self, tree: str, found: Project) -> None:
        rows = self.rows[tree] = self._known.get(tree) or status(self.store.git(tree))
        facts = dict(row[2:].split(" ", 1) for row in rows if row[0] == "#")
        head, branch = facts["branch.oid"].replace("(initial)", ""), facts["branch.head"].replace("(detached)", "")
        self.trees[tree] = Tree(head, branch, self.store.name(found.git_dir), self.store.name(found.common_dir))
        self._add_unwatched(tree, found)
        self._add_empty(tree, File(tree))
        for row in rows:
            if row[0] != "#":
                self._add_row(tree, row)
        # Where a folder has taken a tracked file's place, git does not list the ignored files in it.
        if folders := [path for path in self.deleted if path.startswith(tree) and is_folder(self.store.base + path)]:
            listed = dict(self.files)
            for path in folders:
                self._add_folder(f"{path}/", File(tree, ignored=True))
            self.files |= listed
        if found.git_dir != self.store.project.common_dir:
            self._add_git_files(tree, found)

    def _add_row(self, tree: str, row: str) -> None:
        if row[0] in "?!":
            path, file = tree + row[2:], File(tree, row[0] == "!")
            if path.endswith("/"):
                self.passed_over.add(path)
            if file.ignored:
                self._add_ignored(path, file)
            elif path.endswith("/"):
                self._add_folder(path, file)
            else:
                self._add_file(path, file)
            return
        if row[0] == "1":
            _, state, _, head_mode, staged_mode, work_mode, head, staged, path = row.split(" ", 8)
        else:
            _, state, _, _, head_mode, _, work_mode, _, head, _, path = row.split(" ", 10)
            staged_mode, staged = head_mode, head
        in_index = None if state[0] == "." or row[0] == "u" else in_git(staged_mode, staged)
        file = File(tree, staged=in_index and in_index._replace(in_git=False), head=in_git(head_mode, head))
        self.files[tree + path] = file._replace(marks=TO_BE_ADDED) if state == ".A" else file
        if state[1] == "D" and not int(work_mode):
            self.deleted.add(tree + path)
        if state[1] == "." or row[0] == "u":
            self.from_index.add(tree + path)

    def _add_file(self, path: str, file: File) -> None:
        self.files.setdefault(path, file)
        last = (known := self.store.files().get(path)) and known.work  # which spares most files a second `stat`
        if not (file.marks or (last and stat.S_ISREG(last.mode))) and os.path.islink(self.store.base + path):
            self._add_target(path, file)
        while len(path := path.rpartition("/")[0]) > len(file.tree) and path not in self.files:
            self.files[path] = file
            if not file.ignored:
                self._add_empty(f"{path}/", file)

    def _add_target(self, link: str, file: File) -> None:
        """A file outside the clone, such as a `.env` that several share, is overwritten through its link."""
        target = self.store.name(os.path.realpath(self.store.base + link))
        facts = facts_of(self.store.base + target) if target.startswith("../") else None
        if facts and stat.S_ISREG(facts.st_mode) and facts.st_size <= _SMALL_LOG and not _is_in_git(self.store, target):
            self.files.setdefault(target, File(file.tree, ignored=True))

    def _add_empty(self, folder: str, file: File) -> None:
        """Git lists no empty folder. Those at the top, and beside untracked files, are cheap to find."""
        for name in names_in(self.store.base + folder)[0]:
            with contextlib.suppress(OSError):  # a folder with folders in it has more than two links
                if os.lstat(path := f"{self.store.base}{folder}{name}").st_nlink <= 2 and not any(names_in(path)):
                    self.files.setdefault(folder + name, file)

    def _add_ignored(self, path: str, file: File) -> None:
        folder, _, name = path.rstrip("/").rpartition("/")
        has_files = path.endswith("/")
        if build_output.is_settings(name) and not has_files:
            self._add_file(path, file)
        elif build_output.is_generated(name):
            if has_files and name not in build_output.CACHES:
                self._add_settings(path, file, 0)
            if has_files:
                self._add_by_hand(path, file)
            elif build_output.is_product(name):
                self._add_at_rest(path, file._replace(marks=IN_OUTPUT))
        elif has_files and (name in build_output.OUTPUT or (name in build_output.DOUBTFUL and self._is_large(path))):
            self._add_settings(path, file, _SETTINGS_DEPTH)
            self._add_by_hand(path, file)
            if len(names := self._names(path)[1]) < _CROWD:
                small = [path + each for each in names if not build_output.is_generated(each)]
                self._add_small(small, file._replace(marks=IN_OUTPUT))
        elif build_output.is_log(path):
            self._add_small([path], file)
        elif build_output.is_document(name) or not self._is_kept_empty(folder, file.tree):
            (self._add_folder if has_files else self._add_file)(path, file)
        else:
            self._add_by_hand(f"{folder}/", file, only=path)

    def _add_by_hand(self, folder: str, file: File, only: str = "") -> None:
        if (name := os.path.basename(folder[:-1])) == ".cache" or not build_output.is_tools_own(name):
            found = by_hand.found_in(self.store.base, folder)
            found = {path: mark for path, mark in found.items() if is_inside(path, only)} if only else found
            clones = tuple(path for path, mark in found.items() if not mark and self._add_repository(path))
            for path, mark in found.items():
                if mark and not path.startswith(clones):
                    self._add_file(path, file._replace(marks=mark))

    def _is_large(self, folder: str) -> bool:
        waiting, count = [folder], 0
        while waiting and count <= _SMALL_FOLDER:
            folders, files = self._names(folder := waiting.pop())
            waiting += [f"{folder}{name}/" for name in folders if not build_output.is_generated(name)]
            count += len(folders) + len(files)
        return count > _SMALL_FOLDER

    def _add_small(self, paths: Sequence[str], file: File) -> None:
        """A large one would be copied again at each call."""
        for path in paths:
            if (facts := facts_of(self.store.base + path)) and facts.st_size <= _SMALL_LOG:
                self._add_file(path, file)
            elif facts:
                self._add_at_rest(path, file._replace(marks=IN_OUTPUT))

    def _add_at_rest(self, path: str, file: File) -> None:
        """A large log or a program, until this turn writes to it."""
        facts = facts_of(self.store.base + path)
        began = max(self.store.state.get("turns", {}).values(), default=math.inf)
        if facts and facts.st_mtime <= began and facts.st_size <= self._room_at_rest:
            self._room_at_rest -= facts.st_size
            self._add_file(path, file)

    def _is_kept_empty(self, folder: str, tree: str) -> bool:
        """Whether it is a folder of build output that git has only for a placeholder."""
        name = folder[len(tree) :].rpartition("/")[2]
        is_output = name in build_output.OUTPUT or build_output.is_generated(name)
        return is_output and not _PLACEHOLDERS.isdisjoint(self._names(f"{folder}/")[1])

    def _add_folder(self, folder: str, file: File) -> None:
        folders, files = self._names(folder)
        if (".git" in folders or ".git" in files) and self._add_repository(folder):
            return
        if not (build_output.MARKERS.isdisjoint(files) and build_output.MARKERS.isdisjoint(folders)):
            self._add_settings(folder, file, 0)
            self._add_by_hand(folder, file)
            return
        self._add_file(folder[:-1], file)
        kept, logs = _kept_in(folder, file, files)
        self._add_small(logs[:_SMALL_FOLDER], file)
        self.files.update(kept)
        if file.ignored and len(kept) >= _CROWD:
            self.crowds[folder] = kept
        for name in folders:
            if build_output.is_generated(name):
                self._add_settings(f"{folder}{name}/", file, 0)
                self._add_by_hand(f"{folder}{name}/", file)
            elif name != ".git":
                self._add_folder(f"{folder}{name}/", file)

    def _add_settings(self, folder: str, file: File, depth: int) -> None:
        folders, files = self._names(folder)
        for name in files:
            if (name.startswith(".env") and build_output.is_settings(name)) or (
                depth and build_output.is_document(name)
            ):
                self._add_file(folder + name, file)
        if depth and ".git" in folders | files:  # a site's branch, checked out in the folder that it is built into
            self._add_repository(folder)
        for name in folders if depth else ():
            if name != ".git" and not build_output.is_generated(name):
                self._add_settings(f"{folder}{name}/", file, depth - 1)

    def _add_unwatched(self, tree: str, found: Project, only: str | None = None) -> None:
        """Submodules, and the files whose changes `git status` would not show."""
        rests_on = [f"{found.git_dir}/index", f"{found.common_dir}/config"]
        entries = remembered(("unwatched", self.store.base, tree), rests_on, lambda: _unwatched(self.store, tree))
        for path, file in entries.items():
            if file.head and only in (None, path):
                self.files[path] = file
            elif not file.head and not only:
                self._add_folder(f"{path}/", File(tree))

    def _add_git_files(self, tree: str, found: Project) -> None:
        """What makes the folder a worktree again, should it be removed. The index can be rebuilt.

        A submodule's objects are kept with its commits.
        """
        own, file = self.trees[tree].git_dir, File(tree, ignored=True)
        if own != f"{tree}.git":
            self.files[f"{tree}.git"] = file
        is_submodule = own != f"{tree}.git" and found.git_dir == found.common_dir
        waiting, others = [own], {"cauterule", *(("objects", "modules", "lfs") if is_submodule else ())}
        while waiting:
            folders, files = self._names(f"{(folder := waiting.pop())}/")
            waiting += [f"{folder}/{name}" for name in folders - others]
            kept = [f"{folder}/{name}" for name in files if name != "index" and not name.endswith((".lock", ".sample"))]
            self.files.update(dict.fromkeys([folder, *kept], file))


def status(git: Git, *paths: str) -> list[str]:
    printed = git.raw(*_STATUS, "--", *(f":(literal){path}" for path in paths), timeout=_STATUS_SECONDS)
    return os.fsdecode(printed).split("\0")[:-1]


def _is_in_git(store: Store, path: str) -> bool:
    """In another worktree of this clone, which lists its own files."""
    found = find_project(os.path.dirname(store.place(path)))
    return bool(found and found.common_dir == store.project.common_dir)


def path_in(row: str) -> str:
    return row.split(" ", _FIELDS_BEFORE_PATH.get(row[0], 1))[-1]


def _unwatched(store: Store, tree: str) -> dict[str, File]:
    git = store.git(tree)
    flagged = _UNWATCHED.findall(b"\0" + git.raw("ls-files", "-v", "--stage", "-z"))
    found = {
        os.fsdecode(path): File(tree, True, head=in_git(mode.decode(), name.decode()), marks=mark.decode())
        for mark, mode, name, path in flagged
    }
    # A filter that only cleans, such as one that strips a notebook's results, keeps content from git for good.
    settings = dict(
        row.partition(" ")[::2] for row in (git.lookup("config", "--get-regexp", r"^filter\.") or "").split("\n")
    )
    names = [key[len("filter.") : -len(".clean")] for key in settings if key.endswith(".clean")]
    lossy = [f":(attr:filter={name})" for name in names if settings.get(f"filter.{name}.smudge", "cat") == "cat"]
    for row in git.paths("ls-files", "--stage", "-z", "--", *lossy) if lossy else ():
        found.setdefault(row.split("\t", 1)[1], File(tree, head=in_git(*row.split(" ")[:2])))
    # A sparse checkout lacks most of its files.
    return {tree + path: file for path, file in found.items() if os.path.lexists(store.base + tree + path)}


@functools.lru_cache(maxsize=10_000)
def _kept_in(folder: str, file: File, names: frozenset[str]) -> tuple[dict[str, File], list[str]]:
    """And the logs."""
    paths = sorted(folder + name for name in names if not build_output.is_generated(name))
    logs = [path for path in paths if build_output.is_log(path)]
    return dict.fromkeys(set(paths).difference(logs), file), logs


def in_git(mode: str, object_id: str) -> Version | None:
    return Version(int(mode, 8), object_id, in_git=True) if int(mode) and mode != SUBMODULE_MODE else None


def names_in(folder: str | Path) -> tuple[frozenset[str], frozenset[str]]:
    """Of the folders in it, and of all else."""

    def read() -> tuple[frozenset[str], frozenset[str]]:
        try:
            with os.scandir(folder) as entries:
                kinds = {entry.name: entry.is_dir(follow_symlinks=False) for entry in entries}
        except OSError:
            kinds = {}
        folders = frozenset(name for name in kinds if kinds[name])
        return folders, frozenset(kinds) - folders

    return remembered(("names", folder), [str(folder)], read)
