"""Work that exists only in a working tree, as git sees it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.git.look import look
from cauterule_packs.project import find_project
from cauterule_packs.safety.folders import joined

_TEMPORARY = r"(?:/private)?/(?:tmp|var/tmp|var/folders|dev/shm)/[^*/]|\$\{?TMPDIR\}?/."
# Made by a tool, whether or not the project ignores it.
_GENERATED = (
    r"node_modules|__pycache__|\.\w*[_-]?cache|\.(?:tox|nox|venv|next|nuxt|turbo|gradle|svelte-kit|coverage|DS_Store)"
    r"|venv|htmlcov|.*\.(?:py[co]|egg-info|tsbuildinfo|o|class|log|orig|rej|tmp|swp)"
)
# Names that say so where the folder cannot be looked at.
_BUILT = r"_?build|dist|out|target|obj|Debug|Release|coverage|caches?|te?mp|.*\.bak"
# Ignored because they are private, and not because they can be made again.
_PRIVATE = (
    r"\.env(?:rc|\..*)?|.*\.local(?:\..*)?|\.dev\.vars|.*\.(?:sqlite3?|db|pem|key|tfstate|tfvars|sql|dump)"
    r"|uploads?|media|storage|(?:pg|db[_-]?)?data|backups?|notes|secrets?|volumes|checkpoints"
)


def is_generated(path: str, by_name_alone: bool = False) -> bool:
    names = f"{_GENERATED}|{_BUILT}" if by_name_alone else _GENERATED
    return ".." not in path and any(re.fullmatch(names, part) for part in path.split("/"))


class Site(NamedTuple):
    """Where a command runs."""

    cwd: Path | None  # where its line starts, if that can be looked at
    folder: str | None  # from there, as the line spells it
    since: float | None

    def path(self, spelled: str) -> str | None:
        """None for one that cannot be looked at from here."""
        path = joined(self.folder, spelled)
        if path is None or self.cwd is None or self.folder is None:
            return None
        path = os.path.expandvars(os.path.expanduser(path))
        return None if re.search(r"[$`]|\{\}", path) else os.path.normpath(self.cwd / path)

    def is_scratch(self, spelled: str) -> bool:
        """In the system's temporary folder. A project or a home may lie there too, and is no scratch."""
        written = joined(self.folder, spelled) or ""
        if not re.match(_TEMPORARY, os.path.normpath(written)):
            return False
        path, project = self.path(spelled), self.cwd and find_project(self.cwd)
        kept = [Path.home(), *([project.root] if project else [])]
        real = path and Path(os.path.realpath(path))
        return not real or not any(real.is_relative_to(each) or each.is_relative_to(real) for each in kept)


class Unsaved(NamedTuple):
    path: str  # from the repository's root
    state: str  # the two letters of `git status --short`

    @property
    def is_tracked(self) -> bool:
        return self.state not in ("??", "!!")


def unsaved(folder: str, paths: Sequence[str] = (), untracked: bool = False) -> list[Unsaved] | None:
    """Changed files, and perhaps those that git does not have and no tool makes again. None outside a repository."""
    others = ("--untracked-files=all", "--ignored=matching") if untracked else ("--untracked-files=no",)
    status = look(folder, "status", "--porcelain", "-z", "--no-renames", *others, "--", *paths)
    if status is None:
        return None
    return [each for each in (Unsaved(row[3:], row[:2]) for row in status.split("\0") if row) if _is_work(each)]


def _is_work(file: Unsaved) -> bool:
    if file.is_tracked:
        return file.state.strip() != "D"
    is_private = re.fullmatch(_PRIVATE, file.path.rstrip("/").rpartition("/")[2])
    return not is_generated(file.path) and (file.state == "??" or bool(is_private))


def in_words(files: Sequence[Unsaved]) -> str:
    if not files:
        return ""
    more = f" and {len(files) - 1:,} more" if files[1:] else ""
    return f"uncommitted work in {files[0].path}{more}"
