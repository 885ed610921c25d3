"""Where a clone's checkpoints lie: in the user's state folder, so that they outlast its `.git`."""

import contextlib
import hashlib
import os
import shutil
import time
from pathlib import Path

from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project, User, find_project
from cauterule_packs.stamps import remembered

_OWNER = "clone"  # a file in the store: the days for which it is kept, then the git folder that it is of


def folder_of(project: Project) -> Path:
    """The clone remembers it, so it is found from another environment, and after the clone was moved."""
    pointer = project.checkpoints_pointer
    noted = remembered(("place", pointer), [pointer], lambda: _noted(project))
    return noted if noted and os.path.isdir(noted) else _usual(project.common_dir)


def _noted(project: Project) -> Path | None:
    with contextlib.suppress(OSError):
        noted = Path(os.fsdecode(project.checkpoints_pointer.read_bytes()))
        _, owner = _owner(noted)
        if owner == project.common_dir or not owner.exists():  # or else this is a copy of that clone
            return noted
    return None


def made_for(project: Project) -> Path:
    folder = folder_of(project)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError:  # a container may have no home to write in
        folder = project.shared_state / "copies"
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def claim(folder: Path, project: Project, days: int) -> None:
    _note(f"{folder}/{_OWNER}", b"%d %b" % (days, bytes(project.common_dir)))
    if has_git(project):
        _note(str(project.checkpoints_pointer), bytes(folder))


def has_git(project: Project) -> bool:
    return os.path.exists(f"{project.common_dir}/HEAD")


def without_git(start: Path | str) -> Project | None:
    """The clone around that folder, if it has checkpoints and has lost its `.git`."""
    if os.path.exists(f"{start}/.git/HEAD"):
        return None
    start, outer = Path(os.path.realpath(start)), find_project(start)
    for root in (start, *start.parents):
        if outer and root == outer.root:
            break
        if _usual(root / ".git").is_dir():
            return Project(root, root / ".git", root / ".git")
    return None


def sweep(own: Path) -> None:
    """The stores of clones in which no call has been made for as long as calls are kept."""
    for journal in own.parent.glob("*/journal.sqlite"):
        with contextlib.suppress(OSError):
            days, _ = _owner(journal.parent)
            if journal.parent != own and time.time() - journal.stat().st_mtime > days * 86_400:
                shutil.rmtree(journal.parent)


def _note(path: str, content: bytes) -> None:
    if remembered(("note", path), [path], lambda: os.path.exists(path) and Path(path).read_bytes()) != content:
        write_atomically(Path(path), content)


def _usual(common_dir: Path) -> Path:
    return User().shared_state / "checkpoints" / hashlib.sha256(bytes(common_dir)).hexdigest()[:16]


def _owner(folder: Path) -> tuple[int, Path]:
    days, _, path = (folder / _OWNER).read_bytes().partition(b" ")
    if not days.isdigit():
        raise OSError("not a store of checkpoints")
    return int(days), Path(os.fsdecode(path))
