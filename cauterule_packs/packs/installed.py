"""What `.cauterule/packs/` holds now."""

import os
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.load import MAX_FILE_BYTES, InvalidDocumentError, Problem, Source
from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_bytes
from cauterule_packs.packs import contents, pins
from cauterule_packs.packs.contents import Files
from cauterule_packs.packs.originals import original_files
from cauterule_packs.packs.pack import Pack, pack_name_problem
from cauterule_packs.packs.pins import Pin
from cauterule_packs.project import Project
from cauterule_packs.rules.files import yaml_files
from cauterule_packs.rules.pack_file import MAX_BYTES, SUFFIX, PackFile

INTACT, MISSING, EDITED, CONFLICTED, UNRESOLVED, UNPINNED = (
    "intact", "missing", "edited", "conflicted", "unresolved", "unpinned"
)  # fmt: skip


class Installed(NamedTuple):
    name: str
    state: str
    pin: Pin | None
    pin_path: Path
    pin_data: bytes | None  # None if the pin is to be written afresh
    files: Files
    has_pinned_files: bool = False
    may_hold_edits: bool = False
    is_folder: bool = False  # as earlier releases installed a pack

    @property
    def path(self) -> Path:
        return self.pin_path.with_name(self.name + ("" if self.is_folder else SUFFIX))

    @property
    def pack(self) -> Pack:
        return Pack(str(self.path), self.files)


class InstalledPacks(NamedTuple):
    packs: dict[str, Installed]
    problems: list[Problem]  # of the pins that cannot be read


def installed_packs(project: Project) -> dict[str, Installed]:
    """Raises if a pin cannot be read: what it needs is unknown, so no other pack may be judged or moved."""
    installed = read_installed(project)
    if installed.problems:
        raise InvalidDocumentError([each._replace(path=project.relative(each.path)) for each in installed.problems])
    return installed.packs


def is_installed(project: Project, name: str) -> bool:
    return any((project.packs_folder / f"{name}{end}").exists() for end in (SUFFIX, ""))


def named(packs: dict[str, Installed], name: str) -> Installed:
    found = next((each for each in packs.values() if each.name.lower() == name.lower()), None)
    if found is None:
        known = f"These are: {', '.join(packs)}." if packs else "Install one with `cauter pack install SOURCE`."
        raise CauterError(f"no pack named `{name}` is installed. {known}")
    return found


def read_installed(project: Project) -> InstalledPacks:
    packs, problems, folder = {}, [], project.packs_folder
    seen: dict[str, Path] = {}
    for path in yaml_files(folder):
        try:
            if (first := seen.setdefault(path.stem.lower(), path)) != path:
                raise CauterError(f"{first.name} pins a pack of the same name (case is ignored). Remove one of them.")
            if problem := pack_name_problem(path.stem):
                raise CauterError(f"`{path.stem}` {problem}")
            packs[path.stem] = _pinned(project, path)
        except InvalidDocumentError as error:
            problems += error.problems
        except CauterError as error:
            problems.append(Problem(str(path), 1, str(error).removeprefix(f"{path}: ")))
    held = [path for path in folder.glob("[!.]*") if path.is_dir() or path.name.endswith(SUFFIX)]
    for name in {path.name.removesuffix(SUFFIX) for path in held} - {path.stem for path in seen.values()}:
        if (found := _with_files(project, Installed(name, UNPINNED, None, folder / f"{name}.yaml", None, {}))).files:
            packs[name] = found
    return InstalledPacks(dict(sorted(packs.items())), problems)


def _pinned(project: Project, path: Path) -> Installed:
    data = read_bytes(path, MAX_FILE_BYTES)
    source = Source.decode(str(path), data)
    if pins.has_conflict_markers(source.text):
        return _with_files(project, Installed(path.stem, CONFLICTED, pins.settled(source), path, None, {}))
    pin = pins.parse_pin(source)
    found = _with_files(project, Installed(path.stem, INTACT, pin, path, data, {}))
    if pin.release is None:
        return found._replace(state=UNRESOLVED)
    if found.has_pinned_files or found.state == CONFLICTED:
        return found
    return found._replace(state=EDITED if found.may_hold_edits else MISSING)


def _with_files(project: Project, pack: Installed) -> Installed:
    release, folder = pack.pin and pack.pin.release, pack.pin_path.with_name(pack.name)
    if os.path.lexists(pack.path):
        try:
            source = Source.read(pack.path, MAX_BYTES)
        except InvalidDocumentError:
            return pack._replace(may_hold_edits=True)
        held, texts = PackFile.parse(source), [source.text]
        is_pinned = held.is_as_written and release is not None and held.release_hash == release.hash
        pack = pack._replace(files=held.files, has_pinned_files=is_pinned, may_hold_edits=not held.is_as_written)
    elif os.path.lexists(folder):
        files = contents.as_installed(folder)
        texts, is_pinned = [data.decode(errors="replace") for data in files.values()], _are_pinned(project, pack, files)
        pack = pack._replace(files=files, has_pinned_files=is_pinned, may_hold_edits=bool(files) and not is_pinned)
        pack = pack._replace(is_folder=True)
    else:
        return pack
    is_conflicted = pack.pin and pack.may_hold_edits and any(map(pins.has_conflict_markers, texts))
    return pack._replace(state=CONFLICTED) if is_conflicted else pack


def _are_pinned(project: Project, pack: Installed, files: Files) -> bool:
    """A folder's files, but for what a formatter changes."""
    if not (pack.pin and pack.pin.release and files):
        return False
    release = pack.pin.release
    if contents.content_hash(files) == release.hash:
        return True
    found = contents.reformatted_hash(files, release.hash)
    if found == pack.pin.reformatted_hash:
        return True
    originals = original_files(project, pack.name, release)  # the first release's pin has only the exact hash
    return originals is not None and contents.reformatted_hash(originals, release.hash) == found
