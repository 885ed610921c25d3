"""A bare repository in our local state, which holds the refs of evidence. The user's own gets no ref and no object."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import FILE_MODE, PLAIN_PUSH, QUIET_FETCH, Git
from cauterule_packs.project import Project
from cauterule_packs.safety.redaction import redact
from cauterule_packs.sync.idle import PREFIX as PREFIX
from cauterule_packs.sync.idle import refs_in
from cauterule_packs.text import one_line

CLONE_ID = r"[0-9a-f]{16}"
_NETWORK_SECONDS = 300
_INCLUDED = "../../config"
_NOBODY = {
    f"GIT_{role}_{part}": "cauter" if part == "NAME" else "cauter@invalid"
    for role in ("AUTHOR", "COMMITTER")
    for part in ("NAME", "EMAIL")
}


class RefusedError(CauterError):
    """The host took nothing."""


class Piece(NamedTuple):
    """One file of a clone's evidence. A sync adds files, and changes none."""

    name: str
    object_id: str
    size: int


class Mirror:
    def __init__(self, project: Project, remote: str) -> None:
        self.remote = remote
        self.folder = project.sync_mirror
        self.git = Git(project.root, {"GIT_DIR": str(self.folder), "TZ": "UTC", **_NOBODY}, hooks=False)
        config = self.folder / "config"
        if not config.exists() or _INCLUDED not in config.read_text(errors="replace"):
            self._start_afresh()

    def _start_afresh(self) -> None:
        """Nothing is lost: the remote has all of it."""
        shutil.rmtree(self.folder, ignore_errors=True)
        theirs = Git(self.git.folder)
        object_format = theirs.run("rev-parse", "--show-object-format")
        theirs.run("init", "--quiet", "--bare", "--template=", f"--object-format={object_format}", str(self.folder))
        # The remote, and all that signs in to it, are as the user has set them up.
        theirs.run("config", "--file", str(self.folder / "config"), "include.path", _INCLUDED)

    def knows(self, remote: str) -> bool:
        return remote in self.git.run("remote").splitlines()

    def fetch(self) -> tuple[dict[str, str], dict[str, str]]:
        """Each clone's commit, and why the others could not be fetched."""
        failed = {}
        for lock in (*self.folder.glob("*.lock"), *self.folder.glob("refs/**/*.lock")):
            lock.unlink()  # a kill left it, as only one sync runs at a time
        trouble = self._fetch(f"{PREFIX}*", "--prune")
        if trouble and self.git.attempt("fsck", "--connectivity-only", "--no-dangling").status:
            self._start_afresh()
            trouble = self._fetch(f"{PREFIX}*", "--prune")
        if trouble:
            listed = self.git.attempt("ls-remote", "--", self.remote, f"{PREFIX}*", timeout=_NETWORK_SECONDS)
            if listed.status:
                raise self._unreachable(listed.stderr)
            there, here = refs_in(os.fsdecode(listed.stdout)), self.git.refs(PREFIX)
            for ref in there.keys() | here.keys():
                if ref not in there:
                    self.git.run("update-ref", "-d", ref)
                elif here.get(ref) != there[ref] and (trouble := self._fetch(ref)):
                    failed[ref.removeprefix(PREFIX)] = f"it cannot be fetched: {one_line(redact(trouble), 200)}"
        return {ref.removeprefix(PREFIX): commit for ref, commit in self.git.refs(PREFIX).items()}, failed

    def pieces(self, commit: str) -> list[Piece] | None:
        """None if this is no commit of plain files."""
        listing = self.git.attempt("ls-tree", "-l", "-z", "--full-tree", f"{commit}^{{commit}}")
        rows = [row.replace("\t", " ", 1).split(None, 4) for row in os.fsdecode(listing.stdout).split("\0") if row]
        if listing.status or any(row[0] != FILE_MODE or not row[3].isdigit() for row in rows):
            return None
        return [Piece(row[-1], row[2], int(row[3])) for row in rows]

    def commit(self, parent: str | None, kept: Sequence[Piece], files: Mapping[str, bytes]) -> str:
        stored = {name: self.git.run("hash-object", "-w", "--stdin", stdin=data) for name, data in files.items()}
        entries = {each.name: each.object_id for each in kept} | stored
        listing = "".join(f"{FILE_MODE} blob {blob}\t{name}\n" for name, blob in entries.items())
        tree = self.git.run("mktree", stdin=listing.encode())
        return self.git.run("commit-tree", "--no-gpg-sign", *(["-p", parent] if parent else []), "-m", "Evidence", tree)

    def tidy(self, forget_now: bool) -> None:
        self.git.attempt("-c", "gc.autoDetach=false", "gc", "--quiet", "--prune=now" if forget_now else "--auto")

    def push(self, clone: str, there: str | None, commit: str) -> None:
        """With no commit, the ref is deleted."""
        ref = PREFIX + clone
        options = ("--porcelain", *PLAIN_PUSH, f"--force-with-lease={ref}:{there or ''}")
        arguments = ("-c", "push.pushOption=", "push", *options, "--", self.remote, f"{commit}:{ref}")
        done = self.git.attempt(*arguments, timeout=_NETWORK_SECONDS)
        if refusal := re.search(r"\[remote rejected\] *(.*)", done.stdout.decode(errors="replace")):
            said = " ".join([refusal[1], *re.findall(r"(?m)^remote: *(.+)", done.stderr)])
            raise RefusedError(
                f"{self.remote} refuses the ref {ref}: {one_line(redact(said), 300)}. Ask its administrator to allow "
                f"{PREFIX}*, or add a repository for the evidence as another remote, and run `cauter sync THAT`."
            )
        if done.status:
            raise self._unreachable(done.stderr)
        self.git.run("update-ref", *((ref, commit) if commit else ("-d", ref)))

    def _fetch(self, ref: str, *options: str) -> str:
        """What went wrong, if anything did."""
        arguments = (*QUIET_FETCH, "--no-auto-gc", "--no-filter", *options, "--", self.remote, f"+{ref}:{ref}")
        done = self.git.attempt("fetch", *arguments, timeout=_NETWORK_SECONDS)
        return done.stderr or "git failed" if done.status else ""

    def _unreachable(self, detail: str) -> CauterError:
        if not self.knows(self.remote):
            return CauterError(
                f"this clone last synced with {self.remote}, which is no longer one of its remotes. Name the one to "
                "use: `cauter sync REMOTE`, or `cauter sync --withdraw REMOTE`."
            )
        said = one_line(redact(detail), 300).rstrip(".")
        return CauterError(f"could not sync with {self.remote}: {said}. See that you can fetch from it and push to it.")
