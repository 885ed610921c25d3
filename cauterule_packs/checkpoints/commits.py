"""Follows the tips of branches, tags, stash entries and HEADs, and keeps the objects that no remote has."""

import contextlib
import hashlib
import json
import os
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.checkpoints.model import DROPPED, LOST, MADE, STASH, Move, Version
from cauterule_packs.checkpoints.stamps import remembered
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.trees import Tree, in_git
from cauterule_packs.files import locked, write_atomically
from cauterule_packs.git.process import Git, GitError

_MOST_IN_REFLOGS = 50
_MOST_REFLOG_ENTRIES = 100
_PUSHED = "refs/remotes/"


class Edit(NamedTuple):
    before: Version | None
    after: Version | None


class Repository:
    """Git here sees the repository's objects and ours, and writes only among ours."""

    def __init__(self, store: Store, name: str) -> None:
        self.name, self.git_dir = name, Path(store.place(name))
        self.kept = store.folder / "commits" / hashlib.sha256(os.fsencode(name)).hexdigest()[:16]
        self.room = (store.limits.max_megabytes << 20) // 4
        self.own = Git(self.git_dir, {"GIT_DIR": str(self.git_dir), "GIT_WORK_TREE": str(self.git_dir)}, hooks=False)

    @property
    def git(self) -> Git:
        (self.kept / "pack").mkdir(parents=True, exist_ok=True)
        theirs = json.dumps(str(self.git_dir / "objects"), ensure_ascii=False)  # quoted, as it may hold a colon
        objects = {"GIT_OBJECT_DIRECTORY": str(self.kept), "GIT_ALTERNATE_OBJECT_DIRECTORIES": theirs}
        return Git(self.git_dir, self.own.env | objects, hooks=False)

    def tips(self, trees: Iterable[Tree]) -> dict[str, str]:
        """A ref for each commit. One that a remote has goes by the remote's name."""

        def read() -> dict[str, str]:
            form = "--format=%(refname) %(objectname) %(*objectname)"
            rows = self.own.run("for-each-ref", form, "refs/heads", "refs/tags", STASH, _PUSHED).split("\n")
            refs = {row.split(" ")[0]: row.split()[-1] for row in rows if row}
            stashes = self.own.run("rev-list", "--walk-reflogs", STASH, "--").split() if STASH in refs else []
            order = sorted(refs, key=lambda ref: (ref.startswith(_PUSHED), ref.startswith("refs/heads/")))
            return dict.fromkeys(stashes, STASH) | {refs[ref]: ref for ref in order}

        heads = {tree.head: "HEAD" for tree in trees if tree.head}
        return heads | remembered(("tips", self.git_dir), self._ref_files(), read)

    def _ref_files(self) -> list[str]:
        """Git changes a ref by a rename, which shows in its folder."""
        folders = [folder for folder, _, _ in os.walk(self.git_dir / "refs")]
        return [*folders, *(f"{self.git_dir}/{name}" for name in ("packed-refs", "reftable", f"logs/{STASH}"))]

    def unreached(self, commits: Iterable[str], *others: str) -> list[str]:
        """Those commits and their ancestors, less what any ref reaches."""
        lines = "".join(f"{commit}\n" for commit in commits).encode()
        if not lines:
            return []
        return self.git.run("rev-list", "--ignore-missing", "--stdin", "--not", "--all", *others, stdin=lines).split()

    def edits(self, old: str, new: str) -> dict[str, Edit]:
        """Between two commits. An empty name stands for no commit."""
        nothing = "" if old and new else self.own.run("hash-object", "-t", "tree", "--stdin")
        try:
            rows = self.git.paths("diff-tree", "-r", "-z", "--no-renames", old or nothing, new or nothing, "--")
        except GitError:  # another repository has taken this one's place
            return {}
        facts = {path: row[1:].split() for row, path in zip(rows[::2], rows[1::2], strict=True)}
        return {path: Edit(in_git(each[0], each[2]), in_git(each[1], each[3])) for path, each in facts.items()}

    def committed_since(self, git: Git, old: str) -> dict[str, Version | None]:
        """The files of the commits that were made in that worktree since its HEAD was `old`, as they were before."""
        log = git.lookup(
            "log", "-g", "--no-show-signature", f"-{_MOST_REFLOG_ENTRIES}", "--format=%H %gs", "HEAD", "--"
        )
        entries = [line.partition(" ") for line in (log or "").split("\n")]
        found: dict[str, Version | None] = {}
        for (commit, _, action), (earlier, _, _) in zip(entries, [*entries[1:], ("", "", "")], strict=True):
            if commit == old:
                break
            if action.startswith(("commit:", "commit (amend)", "commit (initial)")):
                found |= {path: edit.before for path, edit in self.edits(earlier, commit).items()}
        return found

    @property
    def is_too_large(self) -> bool:
        return (self.kept / "too-large").exists()

    def keep(self, tips: Mapping[str, str], deadline: float | None = None, afresh: bool = False) -> bool:
        """Whether nothing is left to do. `afresh` lets go of what these tips do not reach."""
        listed = self.kept / "tips"
        packed = set(listed.read_text().split()) if listed.exists() and not afresh else set()
        wanted = {commit for commit, ref in tips.items() if not ref.startswith(_PUSHED)} - packed
        if not wanted and not afresh:
            return True
        with locked(self.kept / "lock", wait=False) as is_ours, contextlib.suppress(GitError):
            if is_ours:
                earlier = list(self.kept.glob("pack/*")) if afresh else []
                pack = self._pack(wanted, packed | tips.keys() - wanted, deadline)
                write_atomically(listed, "\n".join(packed | wanted))
                for file in earlier:
                    if pack and pack not in file.name:
                        file.unlink()
                return True
        return False

    def _pack(self, wanted: set[str], known: set[str], deadline: float | None) -> str | None:
        lines = "".join([*(f"{each}\n" for each in wanted), *(f"^{each}\n" for each in known)]).encode()

        def run(*args: str, stdin: bytes) -> str:
            return self.git.run(*args, stdin=stdin, timeout=deadline and max(deadline - time.monotonic(), 0.5))

        objects = ("rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin")
        if int(run(*objects, "--disk-usage", stdin=lines)) > self.room:
            (self.kept / "too-large").touch()
            return None
        names = os.fsencode(run(*objects, "--no-object-names", stdin=lines) + "\n").lstrip()
        quickly = ("-c", "core.fsync=none", "pack-objects", "-q", "--window=0", "--compression=1")
        return run(*quickly, str(self.kept / "pack/pack"), stdin=names)

    def bring_back(self, commit: str) -> None:
        """Into the repository's own objects."""
        objects = self.git.raw("rev-list", "--objects", "--no-object-names", commit, "--not", "--all")
        self.own.run("unpack-objects", "-q", stdin=self.git.raw("pack-objects", "-q", "--stdout", stdin=objects))


def follow(store: Store, trees: Mapping[str, Tree], look: int) -> list[Move]:
    """Compares the tips with those of the last look, and notes the new ones."""
    earlier: dict[str, dict[str, str]] = store.state.get("tips", {})
    now = store.state["tips"] = {
        name: Repository(store, name).tips(tree for tree in trees.values() if tree.repository == name)
        for name in sorted({tree.repository for tree in trees.values()})
    }
    known, still = ({commit for tips in each.values() for commit in tips} for each in (earlier, now))
    moves = [
        Move(look, name, ref, commit, MADE) for name in now for commit, ref in now[name].items() if commit not in known
    ]
    for name, tips in earlier.items():
        gone = {commit: ref for commit, ref in tips.items() if commit not in still and not ref.startswith(_PUSHED)}
        if name in now:
            moves += _fates(store, Repository(store, name), gone, look)
        elif not os.path.exists(f"{store.place(name)}/HEAD"):
            moves += [Move(look, name, ref, commit, LOST) for commit, ref in gone.items()]
    return moves


def _fates(store: Store, repository: Repository, gone: dict[str, str], look: int) -> list[Move]:
    in_reflogs: dict[str, str] = store.state.setdefault("in_reflogs", {}).get(repository.name, {})
    unreached = set(repository.unreached(gone))
    dropped = {commit: ref for commit, ref in gone.items() if commit in unreached}
    if not (watched := in_reflogs | dropped):
        return []
    question = ("lost", repository.git_dir, *watched)
    reflogs = [f"{repository.git_dir}/{name}" for name in ("logs/HEAD", "worktrees", "reftable")]
    lost = remembered(question, reflogs, lambda: set(repository.unreached(watched, "--reflog")))
    held = [(commit, ref) for commit, ref in watched.items() if commit not in lost]
    store.state["in_reflogs"][repository.name] = dict(held[-_MOST_IN_REFLOGS:])
    return [
        Move(look, repository.name, ref, commit, LOST if commit in lost else DROPPED)
        for commit, ref in watched.items()
        if commit in lost or commit in dropped
    ]
