"""That `pack install` has nothing to do, known from the bytes of all that its plan rested on."""

import contextlib
import os

from cauterule_packs import bundled, cache
from cauterule_packs.project import Project, find_project

NOTHING_TO_INSTALL = "Everything is installed already."


def state_of(project: Project) -> dict[str, bytes]:
    """Empty if it cannot be told, as of a pack that was installed as a folder."""
    with contextlib.suppress(OSError):
        held = list(project.packs_folder.iterdir())
        if held and all(map(os.path.isfile, held)):
            return {str(path): path.read_bytes() for path in (*held, *bundled.PACKS.glob("*/pack.yaml"))}
    return {}


def is_settled() -> bool:
    """In the repository of the working folder. Whatever is amiss there is left for the command to report."""
    with contextlib.suppress(OSError):
        if (project := find_project()) and not any(each.commit_journal.exists() for each in (project, project.user)):
            return bool(noted := cache.load(project.settled_packs_cache)) and noted == state_of(project)
    return False
