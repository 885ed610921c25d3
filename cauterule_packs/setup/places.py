"""Where an agent's file lies: in the project under the name that we know it by, or among the user's own settings."""

import contextlib
import os
from collections.abc import Collection
from pathlib import Path

from cauterule_packs.project import Project, base_folder

# By the first part of a file's name: the variable that moves the agent's folder, and its usual place in the home.
_FOLDERS = {
    ".claude": ("CLAUDE_CONFIG_DIR", ".claude"),
    ".codex": ("CODEX_HOME", ".codex"),
    ".github": ("COPILOT_HOME", ".copilot"),
    ".cursor": ("", ".cursor"),
    ".claude.json": ("CLAUDE_CONFIG_DIR", ""),
}


def place(project: Project, name: str) -> Path:
    if not project.is_user:
        return project.root / name
    first, _, rest = name.partition("/")
    if first == ".gemini":
        return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), name)
    if first == ".opencode":
        return Path(base_folder("XDG_CONFIG_HOME", ".config"), "opencode", rest)
    variable, usual = _FOLDERS[first]
    return Path(os.environ.get(variable) or Path.home() / usual, rest or name)


def folders_of(project: Project, name: str) -> dict[str, Path]:
    """Those that lie between the file and the root or home, the innermost first."""
    return dict(zip(map(str, Path(name).parents[:-1]), place(project, name).parents, strict=False))


def remove_empty_folders(project: Project, name: str, kept: Collection[str] = ()) -> None:
    for label, folder in folders_of(project, name).items():
        if label not in kept:
            with contextlib.suppress(OSError):  # it holds something else
                folder.rmdir()


def mentions_us(path: Path) -> bool:
    """A broken file that never was ours should not stop the uninstalling of the others."""
    return path.is_file() and b"cauter" in path.read_bytes().replace(b"\0", b"")
