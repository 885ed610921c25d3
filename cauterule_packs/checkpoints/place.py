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
    with contextlib.suppress(OSError):
        noted = Path(os.fsdecode(_note(project.checkpoints_pointer) or os.fsencode(os.devnull)))
        _, owner = _owner(noted)
        if owner == project.common_dir or not owner.exists():  # or else this is a copy of that clone
            return noted
    return _usual(project.common_dir)


def made_for(project: Project) -> Path:
    folder = folder_of(project)
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError:  # a container may have no home to write in
        folder = project.shared_state / "copies"
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def claim(folder: Path, project: Project, days: int) -> None:
    notes = {folder / _OWNER: b"%d %b" % (days, bytes(project.common_dir))}
    if has_git(project):
        notes[project.checkpoints_pointer] = bytes(folder)
    for path, content in notes.items():
        if _note(path) != content:
            write_atomically(path, content)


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


def _note(path: Path) -> bytes:
    """Empty if there is none."""
    return remembered(("note", path), [path], lambda: path.read_bytes() if path.exists() else b"")


def _usual(common_dir: Path) -> Path:
    return User().shared_state / "checkpoints" / hashlib.sha256(bytes(common_dir)).hexdigest()[:16]


def _owner(folder: Path) -> tuple[int, Path]:
    days, _, path = _note(folder / _OWNER).partition(b" ")
    if not days.isdigit():
        raise OSError("not a store of checkpoints")
    return int(days), Path(os.fsdecode(path))
