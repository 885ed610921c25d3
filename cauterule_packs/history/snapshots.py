"""What replay may have of the checkpoint at a failure: no ignored file, and no credential.

A snapshot is a folder in our local state: a copy of the index, the files that differ from it as git objects, and a list
of those. It has no ref and adds nothing to the repository's own objects, so no push, fetch or log can find it.
"""

import contextlib
import json
import os
import re
import shutil
import stat
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cauterule_packs.checkpoints.copies import NoCopyError
from cauterule_packs.checkpoints.model import NOTES, Version
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.rules.config import read_config
from cauterule_packs.safety.secrets import DATA_SUFFIXES, is_secret_file, secret_spans

if TYPE_CHECKING:  # replay only reads snapshots, and need not load all that takes checkpoints
    from cauterule_packs.checkpoints.run import WorkingTree

FORMAT = 1
DEPENDENCY_FOLDERS = (".venv", "venv", "node_modules", "vendor", ".tox", "bower_components")
MAX_FILE_BYTES = 5 * 1024 * 1024
MAX_CHANGED_FILES = 5000
MAX_CHANGED_BYTES = 50 * 1024 * 1024
DELETED = "0"

_NAME = r"\d{10,}-[0-9a-f]{8}"
_DEFAULT_DAYS, _DEFAULT_MEGABYTES = 14, 200
_ABANDONED_SECONDS = 3600
_SETTINGS_NAME = rf"(?i)^(?!.*lock)(.*/)?\.?[\w-]+{DATA_SUFFIXES}"  # lock files are full of harmless random values


class Change(NamedTuple):
    """A file that differs from the index."""

    path: str
    mode: str  # as git writes it, or DELETED
    object_id: str = ""
    modified_ns: int = 0


class Snapshot(NamedTuple):
    folder: Path
    root: str  # of the worktree that it was taken in
    head: str  # empty before the first commit
    branch: str  # empty if detached
    refs: dict[str, str]
    changes: list[Change]
    left_out: list[str]

    @property
    def name(self) -> str:
        return self.folder.name


def new_name() -> str:
    """Names sort by age."""
    return f"{time.time_ns() // 1_000_000}-{os.urandom(4).hex()}"


def begin_snapshot(project: Project, name: str, tree: "WorkingTree") -> Callable[[], bool]:
    """Takes what the next command could change. The function does the slow rest, and says whether one was kept."""
    index = project.git_dir / "index"
    staged = index.read_bytes() if index.exists() else None
    refs = {name: commit for name, commit in tree.refs.items() if not name.startswith(NOTES)}
    description = {"format": FORMAT, "root": str(project.root), "head": tree.head, "branch": tree.branch, "refs": refs}

    def finish() -> bool:
        building, files = project.snapshots_folder / f".{name}", _wanted(tree)
        try:
            settings = read_config(project).section("snapshots")
            building.mkdir(parents=True)
            building.parent.chmod(0o700)
            if (contents := _contents(tree, files)) is not None:
                changes = _stored(project, building, contents)
                left_out = sorted(files.keys() - {change.path for change in changes})
                (building / "snapshot.json").write_text(
                    json.dumps({**description, "changes": changes, "left_out": left_out})
                )
                if staged:
                    (building / "index").write_bytes(staged)
                building.rename(building.with_name(name))
            _expire(project, settings.get("max_days", _DEFAULT_DAYS), settings.get("max_megabytes", _DEFAULT_MEGABYTES))
        except (CauterError, OSError):  # a snapshot is a bonus: the failure is recorded without it
            return False
        finally:
            shutil.rmtree(building, ignore_errors=True)
        return building.with_name(name).exists()

    return finish


def read_snapshot(project: Project, name: str) -> Snapshot | None:
    """None if it has expired, was never finished or is damaged."""
    if not re.fullmatch(_NAME, name):
        return None
    folder = project.snapshots_folder / name
    try:
        kept = json.loads((folder / "snapshot.json").read_bytes())
        if kept["format"] > FORMAT:
            raise CauterError(f"{folder} has format {kept['format']}, and this release reads {FORMAT}: upgrade cauter.")
        changes = [Change(*each) for each in kept["changes"]]
        return Snapshot(folder, kept["root"], kept["head"], kept["branch"], kept["refs"], changes, kept["left_out"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def drop_credentials(project: Project, name: str) -> None:
    """From a snapshot that an earlier release took. One that cannot be read cannot be cleaned, and goes whole."""
    folder = project.snapshots_folder / name
    try:
        description = json.loads((folder / "snapshot.json").read_bytes())
        changes = [Change(*each) for each in description["changes"]]
        git = Git(project.root, {"GIT_OBJECT_DIRECTORY": str(folder / "objects")})
        blobs = git.blobs(change.object_id for change in changes if change.object_id)
        contents = {change: blobs.get(change.object_id, b"") for change in changes}
        kept = {
            change: content
            for change, content in contents.items()
            if not (content and (is_secret_file(change.path) or _holds_a_credential(change.path, content)))
        }
        if len(kept) < len(contents):
            shutil.rmtree(folder / "objects")
            left_out = sorted([*description["left_out"], *(change.path for change in changes if change not in kept)])
            description |= {"changes": _stored(project, folder, kept), "left_out": left_out}
            (folder / "snapshot.json").write_text(json.dumps(description))
    except (CauterError, OSError, ValueError, KeyError, TypeError):
        shutil.rmtree(folder, ignore_errors=True)


def snapshot_folders(project: Project) -> list[Path]:
    """Newest first."""
    folders = project.snapshots_folder.glob("*") if project.snapshots_folder.is_dir() else ()
    return sorted((each for each in folders if re.fullmatch(_NAME, each.name)), reverse=True)


def _wanted(tree: "WorkingTree") -> dict[str, Version | None]:
    files = tree.files.items()
    return {path: version for path, version in files if set(path.split("/")[:-1]).isdisjoint(DEPENDENCY_FOLDERS)}


def _contents(tree: "WorkingTree", files: dict[str, Version | None]) -> dict[Change, bytes] | None:
    """None if there is too much."""
    small = {path: each for path, each in files.items() if each and each.size <= MAX_FILE_BYTES}
    if len(files) > MAX_CHANGED_FILES or sum(each.size for each in small.values()) > MAX_CHANGED_BYTES:
        return None
    found = {Change(path, DELETED): b"" for path, version in files.items() if version is None}
    for path, version in small.items():
        with contextlib.suppress(NoCopyError):
            content, is_link = tree.copies.read(version), stat.S_ISLNK(version.mode)
            mode = "120000" if is_link else "100755" if version.mode & stat.S_IXUSR else "100644"
            if (is_link or not is_secret_file(path)) and not _holds_a_credential(path, content):
                found[Change(path, mode, "", version.modified_ns)] = content
    return found


def _holds_a_credential(path: str, content: bytes) -> bool:
    is_settings = bool(re.match(_SETTINGS_NAME, path))
    return bool(content and secret_spans(content.decode(errors="replace"), unnamed=is_settings))


def _stored(project: Project, folder: Path, contents: dict[Change, bytes]) -> list[Change]:
    (folder / "objects" / "pack").mkdir(parents=True)
    present = [change for change in contents if change.mode != DELETED]
    stream = b"".join(
        b"blob\nmark :%d\ndata %d\n%b\nget-mark :%d\n" % (mark, len(contents[change]), contents[change], mark)
        for mark, change in enumerate(present, 1)
    )
    git = Git(project.root, {"GIT_OBJECT_DIRECTORY": str(folder / "objects")})
    quickly = ("-c", "fastimport.unpackLimit=0", "-c", "pack.compression=1", "-c", "core.fsync=none")
    object_ids = git.run(*quickly, "fast-import", "--quiet", "--depth=0", stdin=stream).split() if present else []
    stored = [change._replace(object_id=each) for change, each in zip(present, object_ids, strict=True)]
    return [change for change in contents if change.mode == DELETED] + stored


def _expire(project: Project, days: int, megabytes: int) -> None:
    room = megabytes * 1024 * 1024
    for folder in snapshot_folders(project):
        with contextlib.suppress(FileNotFoundError):  # another process is expiring it
            room -= _size(folder) if room >= 0 else 0
        if room < 0 or _age_seconds(folder.name) > days * 86_400:
            shutil.rmtree(folder, ignore_errors=True)
    for folder in project.snapshots_folder.glob(".*"):
        if re.fullmatch(_NAME, folder.name[1:]) and _age_seconds(folder.name[1:]) > _ABANDONED_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


def _size(folder: Path | str) -> int:
    with os.scandir(folder) as entries:
        return sum(_size(each.path) if each.is_dir() else each.stat().st_blocks * 512 for each in entries)


def _age_seconds(name: str) -> float:
    return time.time() - int(name.partition("-")[0]) / 1000
