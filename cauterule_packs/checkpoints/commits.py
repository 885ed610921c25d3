"""Follows the tips of branches, tags, stash entries and HEADs, and keeps the objects that they reach."""

import contextlib
import hashlib
import json
import os
import re
import shutil
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from cauterule_packs.checkpoints.model import (
    DROPPED,
    LOST,
    MADE,
    NAMED,
    NOTES,
    REMOVED,
    STASH,
    UNNAMED,
    Move,
    Tree,
    Version,
)
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.trees import in_git
from cauterule_packs.files import locked, write_atomically
from cauterule_packs.git.process import Git, GitError
from cauterule_packs.stamps import remembered

_MOST_IN_REFLOGS = 50
_MOST_REFLOG_ENTRIES = 100
_PUSHED = "refs/remotes/"
_COMMITTING = r"commit(?::| \((?:amend|initial)\))"  # in a reflog
_OF_TOOLS = tuple(f"refs/{name}/" for name in ("cauter", "prefetch", "bisect", "rewritten", "worktree", "pull", "jj"))


class Repository:
    """Git here sees the repository's objects and ours, and writes only among ours."""

    def __init__(self, store: Store, name: str) -> None:
        self.name, self.git_dir = name, Path(store.place(name))
        self.kept = store.folder / "commits" / hashlib.sha256(os.fsencode(name)).hexdigest()[:16]
        self.room = (store.limits.max_megabytes << 20) // 4
        self._found: tuple[dict[str, str], dict[str, str]] | None = None
        self.own = Git(self.git_dir, {"GIT_DIR": str(self.git_dir), "GIT_WORK_TREE": str(self.git_dir)}, hooks=False)

    @property
    def git(self) -> Git:
        (self.kept / "pack").mkdir(parents=True, exist_ok=True)
        theirs = json.dumps(str(self.git_dir / "objects"), ensure_ascii=False)  # quoted, as it may hold a colon
        objects = {"GIT_OBJECT_DIRECTORY": str(self.kept), "GIT_ALTERNATE_OBJECT_DIRECTORIES": theirs}
        return Git(self.git_dir, self.own.env | objects, hooks=False)

    def tips(self, trees: Iterable[Tree]) -> dict[str, str]:
        """A ref for each commit. One that a remote has goes by the remote's name."""
        return {tree.head: "HEAD" for tree in trees if tree.head} | self._read()[0]

    def refs(self) -> dict[str, str]:
        """All but the stash, and those that tools make and remove."""
        return self._read()[1]

    def stashes(self) -> list[str]:
        return (self.own.lookup("rev-list", "--walk-reflogs", STASH, "--") or "").split()

    def _read(self) -> tuple[dict[str, str], dict[str, str]]:
        def read() -> tuple[dict[str, str], dict[str, str]]:
            form = "--format=%(refname) %(objectname) %(*objectname)"
            listed = self.own.run("for-each-ref", form)
            lines = (line for line in listed.split("\n") if line and not line.startswith(_OF_TOOLS))
            rows = {row[0]: row for row in (line.strip(" ").split(" ") for line in lines)}
            order = sorted(rows, key=lambda ref: (ref.startswith(_PUSHED), ref.startswith("refs/heads/")))
            tips = dict.fromkeys(self.stashes() if STASH in rows else (), STASH)
            tips |= {
                rows[ref][-1]: ref for ref in order if ref.startswith(("refs/heads/", "refs/tags/", STASH, _PUSHED))
            }
            return tips, {ref: row[1] for ref, row in rows.items() if ref != STASH}

        self._found = self._found or remembered(("tips", self.git_dir), self.ref_files(), read)
        return self._found

    def has_any(self, objects: Iterable[str]) -> bool:
        lines = "".join(f"{each}\n" for each in objects).encode()
        return b" commit " in self.own.attempt("cat-file", "--batch-check", stdin=lines).stdout

    def ref_files(self) -> list[str]:
        """Git changes a ref by a rename, which shows in its folder."""
        folders = [folder for folder, _, _ in os.walk(self.git_dir / "refs")]
        return [*folders, *(f"{self.git_dir}/{name}" for name in ("packed-refs", "reftable", f"logs/{STASH}"))]

    def unreached(self, commits: Iterable[str], *others: str) -> list[str]:
        """Those commits and their ancestors, less what any ref reaches."""
        lines = "".join(f"{commit}\n" for commit in commits).encode()
        if not lines:
            return []
        return self.git.run("rev-list", "--ignore-missing", "--stdin", "--not", "--all", *others, stdin=lines).split()

    def edits(self, old: str, new: str) -> dict[str, tuple[Version | None, Version | None]]:
        """Each file that differs between two commits, as it is in both. An empty name stands for no commit."""
        nothing = "" if old and new else self.own.run("hash-object", "-t", "tree", "--stdin")
        try:
            rows = self.git.paths("diff-tree", "-r", "-z", "--no-renames", old or nothing, new or nothing, "--")
        except GitError:  # another repository has taken this one's place
            return {}
        facts = {path: row[1:].split() for row, path in zip(rows[::2], rows[1::2], strict=True)}
        return {path: (in_git(each[0], each[2]), in_git(each[1], each[3])) for path, each in facts.items()}

    def committed_since(self, git: Git, old: str, actions: str = _COMMITTING) -> dict[str, Version | None]:
        """The files of the commits that were made in that worktree since its HEAD was `old`, as they were before."""
        log = git.lookup(
            "log", "-g", "--no-show-signature", f"-{_MOST_REFLOG_ENTRIES}", "--format=%H %gs", "HEAD", "--"
        )
        entries = [line.partition(" ") for line in (log or "").split("\n")]
        found: dict[str, Version | None] = {}
        for (commit, _, action), (earlier, _, _) in zip(entries, [*entries[1:], ("", "", "")], strict=True):
            if commit == old:
                break
            if re.match(actions, action):
                found |= {path: before for path, (before, _) in self.edits(earlier, commit).items()}
        return found

    @property
    def is_too_large(self) -> bool:
        return (self.kept / "too-large").exists()

    @property
    def lacks_pushed(self) -> bool:
        """Whether what a remote has is left out, for its size."""
        return (self.kept / "lacks-pushed").exists()

    def keep(self, tips: Mapping[str, str], deadline: float | None = None, afresh: bool = False) -> bool:
        """Whether nothing is left to do. `afresh` lets go of what these tips do not reach."""
        listed = self.kept / "tips"
        packed = set(listed.read_text().split()) if listed.exists() and not afresh else set()
        if not (wanted := tips.keys() - packed) and not afresh:
            return True
        with locked(self.kept / "lock", wait=False) as is_ours, contextlib.suppress(GitError):
            if not is_ours:
                return False
            earlier = list(self.kept.glob("pack/*")) if afresh else []
            pushed = {commit for commit, ref in tips.items() if ref.startswith(_PUSHED)}
            pack = None if self.lacks_pushed else self._pack(wanted, packed, deadline)
            if pack is None:
                (self.kept / "lacks-pushed").touch()
                pack = self._pack(wanted - pushed, packed | pushed, deadline)
            if pack is None:
                (self.kept / "too-large").touch()
            self._note_shallow()
            write_atomically(listed, "\n".join(packed | wanted))
            for file in earlier:
                if pack and pack not in file.name:
                    file.unlink()
            return True
        return False

    def _note_shallow(self) -> None:
        """Where a shallow clone's history ends. Another repository in its place says nothing of that."""
        own, kept = self.git_dir / "shallow", self.kept / "shallow"
        if own.exists():
            shutil.copyfile(own, kept)
        elif kept.exists() and self.has_any(kept.read_text().split()):
            kept.unlink()

    def _pack(self, wanted: set[str], known: set[str], deadline: float | None) -> str | None:
        """Its name, or None if it would be too large."""
        lines = "".join([*(f"{each}\n" for each in wanted), *(f"^{each}\n" for each in known)]).encode()

        def run(*args: str, stdin: bytes) -> str:
            return self.git.run(*args, stdin=stdin, timeout=deadline and max(deadline - time.monotonic(), 0.5))

        objects = ("rev-list", "--objects", "--ignore-missing", "--missing=allow-any", "--stdin")
        if int(run(*objects, "--disk-usage", stdin=lines)) > self.room:
            return None
        names = os.fsencode(run(*objects, "--no-object-names", stdin=lines) + "\n").lstrip()
        quickly = ("-c", "core.fsync=none", "pack-objects", "-q", "--window=0", "--compression=1")
        return run(*quickly, str(self.kept / "pack/pack"), stdin=names)

    def bring_back(self, objects: Iterable[str]) -> None:
        """Into the repository's own objects, with all that they reach."""
        lines = "".join(f"{each}\n" for each in objects).encode()
        listing = ("rev-list", "--objects", "--no-object-names", "--missing=allow-promisor", "--stdin")
        if lines and (names := self.git.raw(*listing, "--not", "--all", stdin=lines)):
            self.own.run("index-pack", "--stdin", stdin=self.git.raw("pack-objects", "-q", "--stdout", stdin=names))


def to_keep(store: Store, name: str) -> dict[str, str]:
    """The objects of a repository's tips and refs, each with its ref."""
    tips: dict[str, str] = store.state["tips"][name]
    return {each: ref for ref, each in store.state["refs"][name].items()} | tips


def follow(store: Store, trees: Mapping[str, Tree], look: int) -> list[Move]:
    """Compares the refs and tips with those of the last look, and notes the new ones."""
    earlier: dict[str, dict[str, str]] = store.state.get("tips", {})
    earlier_refs: dict[str, dict[str, str]] = store.state.get("refs", {})
    repositories = {name: Repository(store, name) for name in sorted({tree.repository for tree in trees.values()})}
    now = store.state["tips"] = {
        name: each.tips(tree for tree in trees.values() if tree.repository == name)
        for name, each in repositories.items()
    }
    refs = store.state["refs"] = {name: each.refs() for name, each in repositories.items()}
    is_recloned = _is_recloned(store)
    if (now, refs) == (earlier, earlier_refs) and not any(store.state.get("in_reflogs", {}).values()):
        return []
    known = {commit for tips in earlier.values() for commit in tips}
    known |= {each for named in earlier_refs.values() for each in named.values()}
    still = {commit for tips in now.values() for commit in tips}
    made = {name: {each: ref for ref, each in refs[name].items()} | now[name] for name in now}
    moves = [Move(look, name, ref, each, MADE) for name in now for each, ref in made[name].items() if each not in known]
    for name, tips in earlier.items():
        gone = {commit: ref for commit, ref in tips.items() if commit not in still and not ref.startswith(_PUSHED)}
        repository, named = Repository(store, name), earlier_refs.get(name, {})
        if name == store.name(store.project.common_dir) and (is_recloned or _is_another(repository, tips, still)):
            head, branch, *_ = store.trees.get(store.tree, ("", ""))
            moves.append(Move(look, name, branch, head, REMOVED))
            moves += [Move(look, name, ref, each, UNNAMED) for ref, each in named.items()]
            moves += [Move(look, name, ref, each, LOST) for each, ref in gone.items() if ref in (STASH, "HEAD")]
        elif name in now:
            moves += _unnamed(repository, named, refs[name], look) + _fates(store, repository, gone, look)
            new = (ref for ref in refs[name].keys() - named.keys() if ref.startswith("refs/heads/"))
            moves += [Move(look, name, ref, refs[name][ref], NAMED) for ref in new if refs[name][ref] in known]
        elif not (repository.git_dir / "HEAD").exists():
            moves += [Move(look, name, ref, commit, LOST) for commit, ref in gone.items()]
    return moves


def _is_recloned(store: Store) -> bool:
    """A new clone has the old one's history. The first line of its reflog, with its time, tells them apart."""
    first = ""
    with contextlib.suppress(OSError), open(store.project.common_dir / "logs/HEAD", errors="replace") as log:
        first = log.readline()
    birth = first.partition("\tclone: ")[0].rpartition(">")[2] if "\tclone: " in first else ""
    earlier, store.state["cloned"] = store.state.get("cloned", birth), birth
    return birth not in ("", earlier)


def _is_another(repository: Repository, tips: Mapping[str, str], still: set[str]) -> bool:
    """Whether it was removed, and perhaps begun anew."""
    if not tips or not still.isdisjoint(tips):
        return False
    lines = "".join(f"{commit}\n" for commit in tips).encode()
    roots = repository.git.attempt("rev-list", "--max-parents=0", "--ignore-missing", "--stdin", stdin=lines).stdout
    return not repository.has_any([*tips, *roots.decode().split()])


def _unnamed(repository: Repository, before: Mapping[str, str], after: Mapping[str, str], look: int) -> list[Move]:
    """The refs that were deleted, the tags that were moved, and those of notes that now lack one."""

    def lacks_notes(ref: str) -> bool:
        edits = repository.edits(before[ref], after[ref]) if ref.startswith(NOTES) else {}
        return any(not after for _, after in edits.values())

    changed = (ref for ref in before if before[ref] != after.get(ref))
    gone = (ref for ref in changed if ref not in after or ref.startswith("refs/tags/") or lacks_notes(ref))
    return [Move(look, repository.name, ref, before[ref], UNNAMED) for ref in gone]


def _fates(store: Store, repository: Repository, gone: dict[str, str], look: int) -> list[Move]:
    in_reflogs: dict[str, str] = store.state.setdefault("in_reflogs", {}).get(repository.name, {})
    unreached = set(repository.unreached(gone))
    dropped = {commit: ref for commit, ref in gone.items() if commit in unreached}
    if not (watched := in_reflogs | dropped):
        return []
    question = ("lost", repository.git_dir, *watched)
    rests_on = [*repository.ref_files(), *(f"{repository.git_dir}/{name}" for name in ("logs/HEAD", "worktrees"))]
    lost = remembered(question, rests_on, lambda: set(repository.unreached(watched, "--reflog")))
    held = [(commit, ref) for commit, ref in watched.items() if commit not in lost]
    store.state["in_reflogs"][repository.name] = dict(held[-_MOST_IN_REFLOGS:])
    return [
        Move(look, repository.name, ref, commit, LOST if commit in lost else DROPPED)
        for commit, ref in watched.items()
        if commit in lost or commit in dropped
    ]
