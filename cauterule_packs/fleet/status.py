"""Which packs each repository has, which are behind, and which guards are weakened."""

import functools
import hashlib
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs import cache
from cauterule_packs.clients.hooked import hook_files
from cauterule_packs.errors import CauterError
from cauterule_packs.fleet.compliance import Compliance, Inspector
from cauterule_packs.fleet.repositories import SECONDS, THIN, address, each_at_once, explained, git_in, shown
from cauterule_packs.fleet.standing import Standing, standing_of
from cauterule_packs.git.process import SUBMODULE_MODE, Git, GitError
from cauterule_packs.packs.outdated import Outdated, compared
from cauterule_packs.packs.pins import Pin
from cauterule_packs.packs.sources import FOLDER as IN_A_FOLDER
from cauterule_packs.project import FOLDER, Project, cache_folder

MAX_FILES = 20_000  # in one repository's `.cauterule/`
_SCRATCH = ("-c", "core.fsync=none", "-c", "pack.threads=1", "-c", "pack.writeReverseIndex=false")


class Status(NamedTuple):
    url: str
    standing: Standing = Standing({}, {})
    behind: Sequence[Outdated] = ()
    compliance: Compliance = Compliance({}, [], [])
    error: str | None = None

    @property
    def versions(self) -> dict[str, str | None]:
        return {name: each.pin.release and each.pin.release.version for name, each in self.standing.packs.items()}

    def as_json(self) -> dict[str, Any]:
        return {
            "url": shown(self.url),
            "packs": self.versions,
            "behind": [each.name for each in self.behind],
            "weakened": sorted(self.compliance.weakened),
            "waived": self.compliance.waived,
            "agents": self.standing.agents,
            "problems": [each._asdict() for each in self.compliance.found],
            "error": self.error,
        }


def fleet_status(urls: Sequence[str], inspector: Inspector, advance: Callable[[], None]) -> list[Status]:
    @functools.cache
    def newer(name: str, pin: Pin) -> Outdated | None:
        if pin.release is None or pin.origin.kind == IN_A_FOLDER:  # a path means nothing outside that checkout
            return None
        asked = (each.signers for each in inspector.baseline.packs if each.is_from(pin.origin, inspector.catalog.root))
        signers = next(asked, ()) or pin.signers  # an update brings the baseline's
        return compared(name, pin.release, [pin.spec] if pin.spec else [], signers, inspector.catalog)

    def judged(url: str, standing: Standing) -> Status:
        status, behind = Status(url, standing), []
        try:
            status = status._replace(compliance=inspector.inspect(url, standing))
        except CauterError as error:
            status = status._replace(error=explained(error, url))
        for name, pack in standing.packs.items():
            try:
                behind.append(newer(name, pack.pin))
            except CauterError as error:
                status = status._replace(error=f"{name}: {explained(error, url)}")
        return status._replace(behind=list(filter(None, behind)))

    rows = []
    for url, found in each_at_once(urls, _Reader().standing):
        rows.append(Status(url, error=found) if isinstance(found, str) else judged(url, found))
        advance()
    return rows


class _Reader:
    """Most repositories hold the same files as some other, so each is fetched and read once."""

    def __init__(self) -> None:
        self.paths = (FOLDER, *hook_files())
        self.blobs: dict[str, bytes] = {}
        self.standings: dict[frozenset[tuple[str, str]], Standing] = {}

    def standing(self, url: str) -> Standing:
        kept = cache_folder() / "fleet" / hashlib.sha256(os.fsencode(address(url))).hexdigest()[:40]
        if known := cache.load(kept):
            head = git_in(kept.parent).run("ls-remote", "--", address(url), "HEAD", timeout=SECONDS)
            if f"{known[0]}\tHEAD" in head.split("\n"):
                return Standing.restored(*known[1])
        with tempfile.TemporaryDirectory(prefix="cauter-fleet-", ignore_cleanup_errors=True) as scratch:
            commit, files = self._fetch(url, Path(scratch))
            if (key := frozenset(files.items())) not in self.standings:
                self.standings[key] = self._read(files, Path(scratch, "files").resolve())
        cache.save(kept, (commit, self.standings[key].plain()))
        return self.standings[key]

    def _fetch(self, url: str, scratch: Path) -> tuple[str, dict[str, str]]:
        """The default branch's commit, and the object id of each of our files there."""
        cloned = git_in(scratch).attempt(
            "clone", "--bare", *THIN, *_SCRATCH, "--", address(url), "git", timeout=SECONDS
        )
        if cloned.status:
            raise GitError("clone", cloned.stderr)
        git = git_in(scratch, GIT_DIR=str(scratch / "git"))
        shallow = scratch / "git/shallow"  # at depth 1 it names the commit, which spares a process
        listed = shallow.read_text().split() if shallow.exists() else []
        commit = listed[0] if len(listed) == 1 else git.commit_of("HEAD")
        if commit is None:
            raise CauterError("it has no default branch. Push one, or set it on the host.")
        rows = (row.split("\t", 1) for row in git.paths("ls-tree", "-r", "-z", commit, "--", *self.paths))
        files = {path: facts.split()[2] for facts, path in rows if not facts.startswith(SUBMODULE_MODE)}
        if len(files) > MAX_FILES:
            raise CauterError(f"{FOLDER} has over {MAX_FILES:,} files, which is the limit.")
        if absent := sorted({each for each in files.values() if each not in self.blobs}):
            if "filtering not recognized" not in cloned.stderr:  # or else the server has sent every file
                _fetch_blobs(git, absent)
            self.blobs |= git.blobs(absent)
        return commit, files

    def _read(self, files: dict[str, str], root: Path) -> Standing:
        for path, blob in files.items():
            if ".." not in path.split("/"):
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).write_bytes(self.blobs[blob])
        try:
            root.mkdir(exist_ok=True)
            return standing_of(Project(root, root / ".git", root / ".git"))
        except CauterError as error:
            raise CauterError(str(error).replace(f"{root}{os.sep}", "")) from error


def _fetch_blobs(git: Git, object_ids: list[str]) -> None:
    """In one request, as git does for a checkout. `cat-file` would make one for each."""
    options = ("--quiet", "--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--filter=blob:none", "--stdin")
    wanted = "".join(f"{each}\n" for each in object_ids).encode()
    git.run("-c", "fetch.negotiationAlgorithm=noop", "fetch", *options, "origin", stdin=wanted, timeout=SECONDS)
