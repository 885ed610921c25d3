"""This clone's place in the pool. The file is local state: nothing tracked names a clone or switches a push on."""

import json
import os
import time
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project
from cauterule_packs.rules.grants import SYNC, is_granted

_BACKGROUND_SECONDS = 600


class Identity(NamedTuple):
    clone: str  # random, so it names nobody
    remote: str = ""  # of the last sync
    tip: str = ""  # what was last pushed
    pushing: str = ""  # noted first, so that after a kill the ref is still known as ours
    since: float = 0  # when the ref was last written afresh
    by_hand: bool = False  # a person ran `cauter sync`, which is consent
    withdrawn: bool = False

    @classmethod
    def new(cls) -> "Identity":
        return cls(os.urandom(8).hex())

    @classmethod
    def of(cls, project: Project) -> "Identity":
        try:
            return cls(**json.loads(project.sync_file.read_bytes()))
        except FileNotFoundError:
            return cls.new()
        except (ValueError, TypeError) as error:  # a new id would hide what was shared, and forget a withdrawal
            raise CauterError(
                f"{project.sync_file} is damaged, so this clone does not know which ref is its own. Delete the file to "
                "start with a new ref. The old one stays until `git push REMOTE --delete refs/cauter/ID`."
            ) from error

    @property
    def has_shared(self) -> bool:
        return bool(self.tip or self.pushing)

    def saved(self, project: Project) -> "Identity":
        write_atomically(project.sync_file, json.dumps(self._asdict()))
        return self


def is_on(project: Project, configured: bool) -> bool:
    identity = Identity.of(project)
    return not identity.withdrawn and (identity.by_hand or (configured and is_granted(project, SYNC)))


def is_due(project: Project, configured: bool) -> bool:
    """For the background round."""
    if not is_on(project, configured):
        return False
    file = project.sync_file
    return not file.exists() or time.time() - file.stat().st_mtime > _BACKGROUND_SECONDS
