"""An agent's settings files."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from cauterule_packs.clients.client import TIMEOUT
from cauterule_packs.clients.shared.fields import Row, mapping
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.errors import CauterError
from cauterule_packs.project import Project


def home_folder(variable: str, usual: str) -> Path:
    """The agent's own folder, which a variable may move."""
    return Path(os.environ.get(variable) or Path.home() / usual)


def within(folder: Callable[[], Path]) -> Callable[[str], Path]:
    """For an agent whose user folder is laid out like its folder in a project."""
    return lambda name: folder() / name.partition("/")[2]


def nested_entry(command: str, timeout: int = TIMEOUT) -> Row:
    return {"hooks": [{"type": "command", "command": command, "timeout": timeout}]}


def setting(path: Path, *keys: str) -> object:
    """None if it is not set. A file that cannot be read sets nothing."""
    with contextlib.suppress(CauterError, OSError):
        value: object = SettingsFile(path, trailing_commas=True).document
        for key in keys:
            value = mapping(value).get(key)
        return value
    return None


def switched_off(paths: list[Path], *keys: str, when: bool = True) -> str:
    """What to say if the last of these files to have this setting turns hooks off with it."""
    for path in reversed(paths):
        if (value := setting(path, *keys)) is not None:
            words = f"{path} sets `{'.'.join(keys)}` to {str(when).lower()}. Remove that setting."
            return words if value is when else ""
    return ""


def covers(folder: object, project: Project) -> bool:
    """Whether the trust that was given to this folder reaches the repository, or the one that it is a worktree of."""
    if not isinstance(folder, str) or not folder.isprintable() or not os.path.isabs(folder):
        return False
    return any(each.is_relative_to(os.path.realpath(folder)) for each in (project.root, project.common_dir))


def kept(path: Path, *keys: str) -> Row:
    """Those of these settings that the file has."""
    return {key: value for key in keys if (value := setting(path, key)) is not None}
