"""Where an agent's file lies: in the project under the name that we know it by, or among the user's own settings."""

import contextlib
from collections.abc import Collection
from pathlib import Path

from cauterule_packs.clients import hooks_of
from cauterule_packs.files import decoded
from cauterule_packs.project import Project


def place(project: Project, agent: str, name: str) -> Path:
    return hooks_of(agent).settings.user_path(name) if project.is_user else project.root / name


def note_path(project: Project, name: str) -> Path:
    """Where we note what that file was like before we changed it."""
    return project.installed_folder / name.lstrip(".").replace("/", "-")


def folders_of(project: Project, agent: str, name: str) -> dict[str, Path]:
    """Those that lie between the file and the root or home, the innermost first."""
    return dict(zip(map(str, Path(name).parents[:-1]), place(project, agent, name).parents, strict=False))


def remove_empty_folders(project: Project, agent: str, name: str, kept: Collection[str] = ()) -> None:
    for label, folder in folders_of(project, agent, name).items():
        if label not in kept:
            with contextlib.suppress(OSError):  # it holds something else
                folder.rmdir()


def mentions_us(path: Path) -> bool:
    """A broken file that never was ours should not stop the uninstalling of the others."""
    return path.is_file() and "cauter" in decoded(path.read_bytes())
