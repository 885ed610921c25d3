"""Where a repository keeps its rules and our local state. Found without starting git, as the hook cannot afford to."""

import os
from pathlib import Path

from cauterule_packs.errors import CauterError

FOLDER = ".cauterule"


class Project:
    def __init__(self, root: Path, git_dir: Path, common_dir: Path) -> None:
        self.root = root
        self.git_dir = git_dir
        self.common_dir = common_dir
        self.folder = root / FOLDER
        self.config_file = self.folder / "config.yaml"
        self.rules_folder = self.folder / "rules"
        self.packs_folder = self.folder / "packs"
        # Untracked: history and candidates are shared by all worktrees, caches belong to one.
        self.shared_state = common_dir / "cauterule"
        self.worktree_state = git_dir / "cauterule"

    def relative(self, path: Path | str) -> str:
        """The path from the root with forward slashes: empty for the root, unchanged if it lies outside."""
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self.root):
            return str(path)
        return "" if real == self.root else real.relative_to(self.root).as_posix()


def find_project(start: Path | None = None) -> Project | None:
    folder = Path(os.path.realpath(start or "."))
    for root in (folder, *folder.parents):
        git_dir = root / ".git"
        if git_dir.is_file():  # a linked worktree or a submodule
            git_dir = _pointed_to(git_dir)
        if (git_dir / "HEAD").exists():
            pointer = git_dir / "commondir"
            return Project(root, git_dir, _pointed_to(pointer) if pointer.exists() else git_dir)
    return None


def open_project(start: Path | None = None) -> Project:
    project = find_project(start)
    if project is None:
        raise CauterError(
            f"{os.path.abspath(start or '.')} is not in a git repository (looked there and in every folder above). "
            "Change to your repository, or run `git init`."
        )
    return project


def _pointed_to(pointer: Path) -> Path:
    target = os.fsdecode(pointer.read_bytes()).removeprefix("gitdir:").strip()
    return Path(os.path.realpath(pointer.parent / target))
