"""What a checkpoint records. Paths are from the folder that holds the clone's `.git`, so the clone can be moved."""

import stat
from typing import Any, NamedTuple

PENDING = "not copied yet"
NO_ROOM = "over checkpoints.max_megabytes"

# What became of a commit at the tip of a branch, a stash entry or a HEAD.
MADE = "made"
DROPPED = "dropped"  # only a reflog reaches it
LOST = "lost"
UNNAMED = "unnamed"  # a ref was deleted, whatever became of its commit
NAMED = "named"  # a branch was made
LEFT = "left"  # by the HEAD of a worktree; the repository is its own git folder, and the ref the branch, if any
REMOVED = "removed"  # with the whole repository; the ref is the branch that was checked out
ENDED = "ended"  # no commit: the ref names a merge or rebase that was under way
CHMOD = "chmod"  # no commit: the repository names a path, and the ref the mode that it had, in octal
STASH, NOTES = "refs/stash", "refs/notes/"
CONFIG = ".git/config"
HANDMADE = (CONFIG, ".git/hooks", ".git/info")  # of the clone's own git folder

# Marks of a file, beside git's own.
TO_BE_ADDED = "N"  # by `git add --intent-to-add`
IN_OUTPUT = "o"  # kept in case it was written by hand, though a build is more likely
BY_HAND = "p"  # in build output, and written or patched apart from it

# Kinds of call.
CALL = "call"
EDIT = "edit"  # by a tool that names the text that it replaces
BETWEEN = "between"  # no call of an agent's: what happened between two
UNDO = "undo"


class Limits(NamedTuple):
    max_days: int = 7
    max_megabytes: int = 1024


class Tree(NamedTuple):
    head: str  # empty before the first commit
    branch: str  # empty if detached
    git_dir: str
    repository: str  # the git folder that its worktrees share


class Version(NamedTuple):
    """The content of a file, a link or a folder."""

    mode: int
    digest: str = ""  # as git would name the blob; empty without a copy
    in_git: bool = False  # a commit has it
    size: int = 0
    modified_ns: int = 0
    stamp: int = 0
    is_recent: bool = False  # it could change again and keep its stamp
    problem: str = ""  # why it has no copy

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def key(self) -> str:
        return self.digest or self.outline

    @property
    def outline(self) -> str:
        """What is known of a content with no copy, and stays so when the file is moved."""
        return f"{self.size}@{self.modified_ns}"


def same(one: Version | None, other: Version | None) -> bool:
    if one is None or other is None:
        return one is other
    if one.is_folder or other.is_folder:
        return one.is_folder and other.is_folder
    bits = 0o177777 if one.stamp and other.stamp else 0o170100  # git knows only the kind, and whether it runs
    alike = one.digest == other.digest if one.digest and other.digest else one.stamp == other.stamp
    return alike and not (one.mode ^ other.mode) & bits


class File(NamedTuple):
    """One path, in the working tree, the index and the last commit."""

    tree: str  # the root of its worktree, empty or ending in a slash
    ignored: bool = False  # or git is told to pass over its changes
    work: Version | None = None
    staged: Version | None = None  # only where it differs from `head`
    head: Version | None = None
    marks: str = ""  # `S` for skip-worktree, `h` for assume-unchanged, `s` for both, or one of ours

    @property
    def unsaved(self) -> Version | None:
        work = self.work
        return None if not work or work.in_git or work.is_folder or same(work, self.head) else work

    @property
    def content(self) -> Version | None:
        return None if self.work and self.work.is_folder else self.work

    @classmethod
    def read(cls, fields: list[Any]) -> "File":
        tree, ignored, work, staged, head, *marks = fields
        return cls(tree, ignored, work and Version(*work), staged and Version(*staged), head and Version(*head), *marks)


class Difference(NamedTuple):
    """Of one path, between a look and the one before it."""

    look: int
    path: str
    before: File
    after: File
    brought: bool = False  # by git, from other commits

    @property
    def destroyed(self) -> list[Version]:
        """The unsaved content that is no longer at this path."""
        before, after = self.before, self.after
        work = None if same(before.unsaved, after.work) else before.unsaved
        is_still_staged = any(same(before.staged, each) for each in (after.staged, after.work, after.head))
        return [each for each in (work, None if is_still_staged else before.staged) if each]

    @property
    def is_mostly_gone(self) -> bool:
        after = self.after.unsaved
        return bool(self.destroyed) and (not after or 2 * after.size < self.destroyed[0].size)

    @property
    def is_committed(self) -> bool:
        """The same content, which git now has."""
        return bool(self.before.unsaved and not self.after.unsaved) and same(self.before.work, self.after.work)

    @property
    def is_chmod(self) -> bool:
        old, new = self.before.work, self.after.work
        return bool(old and new and not self.brought and (old.mode ^ new.mode) & (0o777 if old.stamp else 0o100))


class Move(NamedTuple):
    look: int
    repository: str  # its git folder
    ref: str
    commit: str
    fate: str


class Record(NamedTuple):
    """A call. It takes in the looks after `first`, up to `last`."""

    id: int
    run: str
    key: str  # by which its end is recognised
    kind: str
    command: str
    time: float
    tree: str
    first: int
    last: int | None = None
    files: list[str] | None = None  # of a file tool
    announced: list[str] | None = None  # the paths and commits of its loss
    is_undone: bool = False
    is_unheard: bool = False  # it may never have run, and a person may have made its changes
    waited: int = 0  # the last look at which it had not begun, as far as could be told

    def covers(self, look: int, path: str | None = None) -> bool:
        in_time = self.first < look and (self.last is None or look <= self.last)
        return in_time and (self.files is None or path in self.files)


def is_inside(path: str, folder: str) -> bool:
    """Or the folder itself."""
    folder = folder.rstrip("/")
    return f"{path}/".startswith(f"{folder}/") if folder else not path.startswith("../")


def is_gits_own(path: str) -> bool:
    """And not written by hand."""
    return "/.git/" in f"/{path}/" and not path.startswith(HANDMADE)
