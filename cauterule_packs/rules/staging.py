"""How the packs folder is replaced whole, as far as its readers must know.

An install builds the next state in `draft`, then moves the packs folder to `previous`, which commits it, then moves
`draft` into place. So while both `draft` and `previous` exist, `draft` is the truth.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from cauterule_packs.errors import CauterError
from cauterule_packs.project import Project

Result = TypeVar("Result")


class Staging:
    def __init__(self, project: Project) -> None:
        self.folder = project.folder / ".installing"  # beside the packs: a rename cannot cross file systems
        self.draft = self.folder / "draft"
        self.previous = self.folder / "previous"

    def is_committed(self) -> bool:
        return self.previous.is_dir() and self.draft.is_dir() and not self.folder.is_symlink()


def read_steadily(project: Project, read: Callable[[Path], Result]) -> Result:
    """Call `read` with the packs folder, and again if an install replaced the folder meanwhile."""
    while True:
        before = _state(project)
        try:
            result = read(before[0])
        except (OSError, CauterError):
            if _state(project) == before:
                raise
        else:
            if _state(project) == before:
                return result


def _state(project: Project) -> tuple[Path, int, int]:
    staging = Staging(project)
    for _ in range(2):  # a folder that is missing may be on the move
        folder = staging.draft if staging.is_committed() else project.packs_folder
        try:
            facts = os.stat(folder)
        except OSError:
            continue
        return folder, facts.st_ino, facts.st_ctime_ns
    return project.packs_folder, 0, 0
