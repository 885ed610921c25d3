"""Writing a pack's folder."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_bytes, write_atomically
from cauterule_packs.packs.bump import least_version, needed_bump
from cauterule_packs.packs.contents import Files, from_folder, manifest_path, rule_paths
from cauterule_packs.packs.pack import Pack, pack_name_problem
from cauterule_packs.packs.tagging import is_released
from cauterule_packs.project import Project
from cauterule_packs.rules.files import MANIFESTS, SCHEMA_COMMENT, manifest_in
from cauterule_packs.rules.loading import own_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import FIXTURES, read_beside

FIRST_VERSION = "0.1.0"


def name_for(folder: Path, name: str = "") -> str:
    name = name or Path(os.path.abspath(folder)).name
    if problem := pack_name_problem(name):
        raise CauterError(f"`{name}` {problem} --name sets a name other than the folder's.")
    return name


def manifest_bytes(name: str, description: str, **more: Document | str) -> bytes:
    given = {key: value for key, value in more.items() if value}
    return documents.dump({"name": name, "version": FIRST_VERSION, "description": description, **given}).encode()


def empty_pack(name: str) -> Files:
    return {"pack.yaml": manifest_bytes(name, f"Rules for {name}")}


def project_rule_files(project: Project, tags: Sequence[str] = ()) -> Files:
    """The project's own active rules, as written, comments and all."""
    rule_set = own_rules(project)
    if problems := [each for each in rule_set.problems if Path(each.path).parent == project.rules_folder]:
        raise InvalidDocumentError(problems)
    rules = [rule for rule in rule_set.active if not rule.pack and (not tags or set(tags) & set(rule.tags))]
    if not rules:
        which = f" with the tag {' or '.join(tags)}" if tags else ""
        raise CauterError(f"this project has no rules of its own{which}. Leave out --from-project for an empty pack.")
    files = {f"rules/{rule.name}.yaml": as_written(rule) for rule in rules}
    return files | {path: data for rule in rules for path, data in files_of_tests(rule).items()}


def files_of_tests(rule: Rule) -> Files:
    """What lies beside a rule of the project's own, by its path in a pack."""
    tests = read_beside(rule.path) if rule.path else None
    if tests is None:
        return {}
    fixtures = {f"{FIXTURES}/{name}.sh": text.encode() for name, text in tests.fixtures.items()}
    return {f"rules/{rule.name}.test.yaml": tests.source.text.encode(), **fixtures}


def write_pack(folder: Path, files: Files) -> None:
    """Into a new folder, or one that holds no pack yet. The manifest comes last: without it there is no pack."""
    taken = [name for name in (*MANIFESTS, *files) if os.path.lexists(folder / name)]
    if taken or folder.is_file():
        raise CauterError(f"{folder / taken[0] if taken else folder} exists already. Choose another folder.")
    is_new = not folder.exists()
    try:
        (folder / "rules").mkdir(parents=True, exist_ok=True)
        for path in sorted(files, key=lambda path: path in MANIFESTS):
            write_atomically(folder / path, files[path])
    except BaseException:
        for path in files:
            (folder / path).unlink(missing_ok=True)
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        raise


def pack_in(folder: Path, name: str = "") -> Pack:
    """The pack that the folder holds, or an empty one that it could hold."""
    if manifest_in(folder) is None:
        return Pack(str(folder), empty_pack(name_for(folder, name)))
    pack = Pack(str(folder), from_folder(folder, str(folder)))
    if problems := pack.rules("")[1]:
        raise InvalidDocumentError(problems)
    if name not in ("", pack.manifest().name):
        raise CauterError(f"{folder} holds the pack {pack.manifest().name}. Leave out --name, or name another folder.")
    return pack


def add_rules(folder: Path, pack: Pack, files: Files, dry_run: bool) -> Pack:
    """Write them into what `pack_in` gave. A version that is published already is raised as far as they need."""
    grown = Pack(pack.label, pack.files | files)
    if manifest_in(folder) is None:
        if not dry_run:
            write_pack(folder, grown.files)
        return grown
    if beside := [path for path in rule_paths(pack.files) if "/" not in path]:
        raise CauterError(
            f"{folder / beside[0]} would be hidden by rules in rules/. Move the pack's rules there first."
        )
    if taken := [path for path in files if (folder / path).exists() and pack.files.get(path) != files[path]]:
        raise CauterError(f"{folder / min(taken)} exists already, and holds something else. Rename it.")
    if is_released(folder, pack.manifest()):
        path = str(manifest_path(pack.files))
        editor = Editor(path, read_bytes(folder / path, documents.MAX_FILE_BYTES))
        editor.put(("version",), least_version(pack.manifest().version, needed_bump(pack, grown)[0]))
        files = {**files, path: editor.data}
    for path, data in () if dry_run else files.items():
        write_atomically(folder / path, data)
    return Pack(pack.label, pack.files | files)


def as_written(rule: Rule) -> bytes:
    assert rule.path is not None
    return documents.Source.read(rule.path).text.removeprefix(SCHEMA_COMMENT).encode()  # a path within the project
