"""That a sync has nothing to do, known without history, whose code takes longer to load than the remote to answer."""

import contextlib
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from cauterule_packs import cache
from cauterule_packs.git.look import NoAnswerError, look
from cauterule_packs.project import Project
from cauterule_packs.stamps import stamp_at

PREFIX = "refs/cauter/"
_SECONDS = 60


class Synced(NamedTuple):
    remote: str
    ref: str
    sent: int  # runs
    received: int
    clones: int  # the others whose evidence is in use
    skipped: dict[str, str]  # why, by ref

    def as_json(self) -> dict[str, Any]:
        return {**self._asdict(), "skipped": [{"ref": ref, "reason": why} for ref, why in self.skipped.items()]}


def local_state(project: Project) -> object:
    """With the hour, since evidence expires."""
    stamps = stamp_at(project.history_file), stamp_at(project.spool_folder)
    return stamps, project.sync_file.read_bytes(), time.time() // 3600


def note_idle(project: Project, state: object, refs: Mapping[str, str], last: Synced) -> None:
    cache.save(project.idle_sync_cache, (refs, tuple(last._replace(sent=0, received=0))), state)


def idle_sync(project: Project, remote: str | None) -> Synced | None:
    """None if anything has changed here or on the remote since a person last synced."""
    with contextlib.suppress(OSError, NoAnswerError):
        if noted := cache.load(project.idle_sync_cache, local_state(project)):
            refs, last = noted[0], Synced(*noted[1])
            if remote not in (None, last.remote):
                return None
            listed = look(project.root, "ls-remote", "--", last.remote, f"{PREFIX}*", timeout=_SECONDS)
            if listed is not None and refs_in(listed) == refs:
                project.sync_file.touch()  # its time paces the background round
                return last
    return None


def refs_in(listing: str) -> dict[str, str]:
    """`ls-remote` also lists a branch whose name ends like the pattern."""
    rows = (line.split("\t") for line in listing.splitlines())
    return {ref: commit for commit, ref in rows if ref.startswith(PREFIX) and not ref.endswith("^{}")}
