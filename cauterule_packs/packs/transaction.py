"""Changes to `.cauterule/packs/`: one process at a time, and each file whole."""

import contextlib
import os
import shutil
from collections.abc import Collection, Iterator, Mapping

from cauterule_packs.documents.load import SUFFIXES
from cauterule_packs.errors import CauterError
from cauterule_packs.files import locked, write_atomically
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.rules.pack_file import SUFFIX


@contextlib.contextmanager
def exclusive(project: Project) -> Iterator[None]:
    """One install at a time. A read-only checkout needs no lock: it can be checked, and nothing can change it."""
    with contextlib.ExitStack() as stack:
        try:
            stack.enter_context(locked(project.packs_lock))
        except OSError:
            if os.access(project.git_dir, os.W_OK) or os.access(project.root, os.W_OK):
                raise
        yield


def replace(project: Project, dropped: Collection[str], written: Mapping[str, bytes]) -> None:
    """Nothing is put in place until all is written. Call it inside `exclusive`.

    Pins arrive first and leave last, so `pack install` completes whatever a kill between two renames has left.
    """
    folder = project.packs_folder
    if folder.is_symlink():
        raise CauterError(f"{folder} is a symlink, and packs are never written through one. Remove it.")
    outcome = "No pack was changed."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _drop_drafts(project)
        for name, data in written.items():
            (folder / f".{name}.draft").write_bytes(data)
        outcome = "`cauter pack install` completes the change."
        for name in sorted(written, key=lambda name: not name.endswith(SUFFIXES)):
            (folder / f".{name}.draft").replace(folder / name)
        for name in sorted(set(dropped) - set(written), key=lambda name: name.endswith(SUFFIXES)):
            if (path := folder / name).is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    except OSError as error:
        with contextlib.suppress(OSError):
            _drop_drafts(project)
        raise CauterError(
            f"{folder}: cannot be written: {error.strerror or error}. {outcome} "
            "Check the folder's permissions and the free space."
        ) from error


def keep_tracked(project: Project, names: Collection[str]) -> None:
    """Many libraries ignore `*.lock`, and a pin without its rules would guard nothing in another clone."""
    files = [f"{project.relative(project.packs_folder)}/{name}" for name in names if name.endswith(SUFFIX)]
    marker = project.packs_folder / ".gitignore"
    if files and not project.is_user and not marker.exists():
        git = Git(project.root)
        if git.succeeds("check-ignore", "--", *files) and not git.succeeds("check-ignore", "--", str(marker)):
            write_atomically(marker, f"!*{SUFFIX}\n")


def _drop_drafts(project: Project) -> None:
    for path in project.packs_folder.glob(".*.draft"):
        path.unlink()
