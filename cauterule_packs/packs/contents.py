"""A pack's files as bytes: which belong to it, their limits and their hash."""

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from cauterule_packs.documents.load import MAX_FILE_BYTES, SUFFIXES, InvalidDocumentError, Source, parse
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.files import read_bytes
from cauterule_packs.git.process import FILE_MODE, LINK_MODE, SUBMODULE_MODE, Git, TreeEntry
from cauterule_packs.rules.files import MANIFESTS
from cauterule_packs.rules.files import rule_paths as rule_paths
from cauterule_packs.rules.rule import name_problem
from cauterule_packs.rules.rule_tests import FIXTURES, names_beside
from cauterule_packs.text import one_line

Files = dict[str, bytes]  # by path within the pack, with LF line ends

MAX_PACK_FILES = 5_000
MAX_PACK_BYTES = 16 * 1024 * 1024

_LICENCE = r"(?i)(licen[cs]e|copying|notice)([-.][\w.-]+)?"


class NoPackError(CauterError):
    """The folder or commit has no manifest."""


def content_hash(files: Files) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        digest.update(b"%s\0%d\0%s" % (os.fsencode(path), len(files[path]), files[path]))
    return f"sha256:{digest.hexdigest()}"


def reformatted_hash(files: Files, pinned_hash: str) -> str:
    """Of a pack that was installed as a folder: a hash that a formatter keeps and an edit changes."""
    return content_hash({"": pinned_hash.encode(), **{path: _without_layout(path, files[path]) for path in files}})


def _without_layout(path: str, data: bytes) -> bytes:
    """A file's values as YAML reads them, and its letters and digits, which take in comments and licences."""
    try:
        values = parse(Source.decode(path, data)) if path.endswith(SUFFIXES) else None
    except InvalidDocumentError:
        return data
    return json.dumps(values).encode() + re.sub(rb"[^0-9A-Za-z#\x80-\xff]", b"", data)


def manifest_path(paths: Iterable[str]) -> str | None:
    return min(set(paths) & set(MANIFESTS), key=MANIFESTS.index, default=None)


def tests_paths(paths: Collection[str]) -> list[str]:
    """With no file of tests, a `fixtures` folder is none of ours, and no part of the pack's hash."""
    present = set(paths)
    tests = [each for path in rule_paths(paths) for each in names_beside(path) if each in present]
    return tests and tests + [path for path in paths if re.fullmatch(rf"{FIXTURES}/[^./][^/]*\.sh", path)]


def installed_part(files: Files) -> Files:
    paths = [manifest_path(files), *sorted(licence_paths(files)), *rule_paths(files)]
    return {path: files[path] for path in paths if path}


def licence_paths(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if re.fullmatch(_LICENCE, path, re.ASCII) and not path.endswith(SUFFIXES)]


def from_commit(git: Git, commit: str, folder: str, label: str) -> Files:
    """From blobs, so that no filter, attribute or line-end setting has a say."""
    prefix = f"{folder}/" if folder else ""
    listed = git.tree(commit, *([prefix] if prefix else []))
    entries = _chosen([entry._replace(path=entry.path.removeprefix(prefix)) for entry in listed], label)
    blobs = git.blobs(entry.object_id for entry in entries)
    return {entry.path: _with_lf(blobs[entry.object_id]) for entry in entries}


def from_folder(folder: Path, label: str) -> Files:
    return {path: _with_lf(read_bytes(folder / path, MAX_FILE_BYTES)) for path in paths_in(folder, label)}


def paths_in(folder: Path, label: str) -> list[str]:
    if not folder.is_dir():
        raise CauterError(f"{label}: there is no such folder. Name the folder that holds pack.yaml.")
    entries = _entries(folder, "")
    if manifest_path(entry.path for entry in entries) is None:  # so that the message can name the packs below
        below = (path.relative_to(folder).as_posix() for name in MANIFESTS for path in folder.glob(f"*/{name}"))
        entries += [TreeEntry(FILE_MODE, "", 0, path) for path in below]
    return [each.path for each in _chosen(entries, label)]


def _entries(top: Path, folder: str) -> list[TreeEntry]:
    """In the folders that can hold a pack's files, or a rule that is misplaced. No link is followed."""
    entries = []
    for each in list(os.scandir(top / folder)):
        path = folder + each.name
        if not each.is_dir(follow_symlinks=False):
            mode = LINK_MODE if each.is_symlink() else FILE_MODE
            entries.append(TreeEntry(mode, "", each.stat(follow_symlinks=False).st_size, path))
        elif path in ("rules", FIXTURES) or folder == "rules/":
            entries += _entries(top, f"{path}/")
    return entries


def as_installed(folder: Path) -> Files:
    """All that lies in an installed pack's folder, but for what editors and file managers leave behind."""
    if folder.is_symlink() or not folder.is_dir():
        return {".": b"not a folder"}
    files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name[0] != "."]
        for path in (Path(parent, name) for name in names + folders if not _is_litter(name)):
            if path.is_symlink() or not path.is_dir():
                is_plain = not path.is_symlink() and path.is_file() and path.stat().st_size <= 2 * MAX_FILE_BYTES
                data = _with_lf(read_bytes(path, 2 * MAX_FILE_BYTES)) if is_plain else b"not a pack's file"
                files[path.relative_to(folder).as_posix()] = data
    return files


def _is_litter(name: str) -> bool:
    return name[0] == "." or name.endswith(("~", ".yaml.orig", ".yml.orig")) or name in ("Thumbs.db", "desktop.ini")


def _with_lf(data: bytes) -> bytes:
    """UTF-16 stays as it is: git never converts it either."""
    return re.sub(rb"(?<!\r)\r+\n", b"\n", data) if b"\r" in data and b"\0" not in data else data


def _chosen(entries: list[TreeEntry], label: str) -> list[TreeEntry]:
    """The manifest, the licences, the rules and their tests."""
    paths = [entry.path for entry in entries]
    manifest = manifest_path(paths)
    if manifest is None:
        raise NoPackError(f"{label}: no pack here (looked for pack.yaml and manifest.yaml). {_packs_below(paths)}")
    wanted = {manifest, "rules", *licence_paths(paths), *rule_paths(paths), *tests_paths(paths)}
    for path in paths:
        if ".." in path.split("/"):
            raise FindingError(f"{label}: the path `{one_line(path)}` leads out of the pack. Ask its author to fix it.")
        if re.fullmatch(r"rules/[^./][^/]*/[^./][^/]*\.ya?ml", path):
            raise FindingError(f"{label}: `{one_line(path)}` lies in a subfolder. Put each rule directly in rules/.")
    chosen = [entry for entry in entries if entry.path in wanted]
    _check(chosen, label)
    return [entry for entry in chosen if entry.path != "rules"]


def _packs_below(paths: list[str]) -> str:
    folders = sorted({str(path.parent) for path in map(PurePosixPath, paths) if path.name in MANIFESTS})
    if not folders:
        return "Check the source, or start a pack with `cauter pack new`."
    return f"These folders hold packs: {one_line(', '.join(folders), 300)}. Name one, as URL//folder or by its path."


def _check(entries: list[TreeEntry], label: str) -> None:
    if len(entries) > MAX_PACK_FILES or sum(entry.size for entry in entries) > MAX_PACK_BYTES:
        limits = f"{MAX_PACK_FILES:,} files and {MAX_PACK_BYTES // 1024**2} MiB"
        raise FindingError(f"{label}: the pack is larger than the limit of {limits}. Split it.")
    seen: dict[str, str] = {}
    for entry in entries:
        where = f"{label}: `{one_line(entry.path)}`"
        if entry.mode in (LINK_MODE, SUBMODULE_MODE):
            kind = "symlink" if entry.mode == LINK_MODE else "submodule"
            raise FindingError(f"{where} is a {kind}, which a pack may not hold. Put the file itself there.")
        if entry.size > MAX_FILE_BYTES:
            raise FindingError(f"{where} is larger than the limit of {MAX_FILE_BYTES // 1024} KiB. Shorten it.")
        if problem := name_problem(posixpath.splitext(posixpath.basename(entry.path))[0].removesuffix(".test")):
            raise FindingError(f"{where} {problem}")
        if (other := seen.setdefault(entry.path.lower(), entry.path)) != entry.path:
            raise FindingError(f"{where} and `{other}` differ only by case, so they collide on macOS. Rename one.")
