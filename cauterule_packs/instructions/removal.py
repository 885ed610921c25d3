"""Taking every export out again. What people wrote around a block stays."""

from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.files import read_bytes
from cauterule_packs.git.process import Git
from cauterule_packs.instructions.block import SharedFile
from cauterule_packs.instructions.export import FileChange, is_our_json
from cauterule_packs.instructions.files import MAX_FILE_BYTES
from cauterule_packs.instructions.targets import OTHER_PLACES, TARGETS, is_our_opening
from cauterule_packs.project import Project


def export_removals(project: Project) -> list[FileChange]:
    """Raises for a file whose markers are damaged."""
    git, changes = Git(project.root), []
    for path in _files_to_look_at(project):
        name, data = project.relative(path), read_bytes(path, MAX_FILE_BYTES)
        if name == TARGETS["json"].file:
            changes += [FileChange(path, None)] * is_our_json(data)
        elif (file := SharedFile.parse(name, data)).block:
            committed = git.file_at("HEAD", name) if git.commit_of("HEAD") else None
            changes.append(FileChange(path, _as_before(file, committed)))
    for target in TARGETS.values():
        if (
            FileChange(project.root / target.file, None) in changes
            and (config := project.root / target.config).is_file()
        ):
            changes += [FileChange(config, None)] * (config.read_bytes() == f"read: {target.file}\n".encode())
    return changes


def _as_before(file: SharedFile, committed: bytes | None) -> bytes | None:
    """Without the blank line that was put before a block at the end. None if the file is there only for the block."""
    shorter = (file._replace(before=file.before.removesuffix(file.newline * n)).without_block() for n in range(3))
    if committed is not None and committed in shorter:
        return committed
    if is_our_opening(file.outside):
        return None
    is_last = not file.after.strip() and file.before.endswith(file.newline * 2)
    return file._replace(before=file.before.removesuffix(file.newline * is_last)).without_block()


def _files_to_look_at(project: Project) -> list[Path]:
    """The usual places, which git may ignore, and any other that `export -o` was given."""
    marker = ("-E", "-e", "^<!-- cauter:begin ")
    found = (
        Git(project.root).lookup("grep", "--untracked", "--no-recurse-submodules", "--no-color", "-Ilz", *marker) or ""
    )
    paths = {each.resolve() for each in (*_usual(project), *(project.root / name for name in found.split("\0")))}
    return sorted(path for path in paths if path.is_file() and path.is_relative_to(project.root))


def _usual(project: Project) -> Iterator[Path]:
    for target in (*TARGETS.values(), *OTHER_PLACES):
        for glob in filter(None, (target.file, target.scoped_file)):
            yield from project.root.glob(glob)
