"""`pack.yaml`, and the pack that it describes."""

import functools
import re
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.load import InvalidDocumentError, Problem, Source
from cauterule_packs.documents.problems import Document, Field
from cauterule_packs.errors import CauterError
from cauterule_packs.packs import contents
from cauterule_packs.packs.contents import Files
from cauterule_packs.packs.sources import Requirement, parse_source
from cauterule_packs.packs.versions import ANY, branch_spec, full_version, parse_spec
from cauterule_packs.rules import pack_file
from cauterule_packs.rules.files import MANIFESTS, manifest_in, parse_rule
from cauterule_packs.rules.rule import Rule, name_problem
from cauterule_packs.rules.rule_tests import FIXTURES, RuleTests, names_beside, with_tests_of


class Manifest(NamedTuple):
    name: str
    version: str
    requires: list[Requirement]
    document: Document

    @property
    def description(self) -> str:
        return str(self.document.get("description") or "").strip()


class Pack(NamedTuple):
    """`label` stands before a file's path in messages."""

    label: str
    files: Files

    def source(self, path: str) -> Source:
        return Source.decode(f"{self.label}/{path}", self.files[path])

    def file_of(self, rule: Rule) -> str:
        assert rule.path is not None
        return rule.path.as_posix()

    def manifest(self) -> Manifest:
        path = contents.manifest_path(self.files)
        if path is None:
            raise InvalidDocumentError([Problem(self.label, 1, "the pack has no pack.yaml. Add one.")])
        return parse_manifest(self.source(path))

    def rule(self, path: str, name: str) -> Rule:
        return parse_rule(self.source(path), name, Path(path))

    def tested(self, rule: Rule) -> Rule:
        """With the tests that lie beside it."""
        beside = next((path for path in names_beside(self.file_of(rule)) if path in self.files), None)
        scripts = (path for path in self.files if path.startswith(f"{FIXTURES}/"))
        fixtures = {PurePosixPath(path).stem: self.source(path).text for path in scripts}
        return with_tests_of(rule, RuleTests(self.source(beside), fixtures)) if beside else rule

    def rules(self, name: str) -> tuple[list[Rule], list[Problem]]:
        """The rules that can be read, each with its path in the pack, and what is wrong with the others."""
        rules: dict[str, Rule] = {}
        problems = []
        for path in contents.rule_paths(self.files):
            try:
                rule = self.rule(path, name)
            except InvalidDocumentError as error:
                problems += error.problems
                continue
            if (first := rules.setdefault(rule.name.lower(), rule)) is not rule:
                message = f"the id `{rule.name}` is taken by {first.path} (case is ignored). Rename one."
                problems.append(self.source(path).problem(("id",), message))
        return list(rules.values()), problems


def pack_name_problem(name: str) -> str | None:
    if name.lower().endswith((*documents.SUFFIXES, pack_file.SUFFIX)):
        return "ends like a pin's file, or that of a pack's rules. Choose another name."
    return name_problem(name)


@functools.lru_cache(maxsize=256)
def parse_manifest(source: Source) -> Manifest:
    document = documents.load(source, "pack")
    name, version = str(document["name"]), full_version(document["version"])
    if problem := pack_name_problem(name):
        raise _invalid(source, ("name",), f"`{name}` {problem}")
    if version is None:
        raise _invalid(source, ("version",), f"`{document['version']}` is not a version. Write one like 1.2.0.")
    entries: list[tuple[Field, str, object]] = [
        (("requires", key), key, value) for key, value in (document.get("requires") or {}).items()
    ]
    for index, line in enumerate(document.get("deps") or []):  # CauterRule's: "base >=0.1.0,<1.0.0"
        key, versions = re.split(r"(?![\w.-])@?", line.strip(), maxsplit=1)
        entries.append((("deps", index), key, {"version": versions.strip() or None}))
    requires = []
    for field, key, value in entries:
        try:
            requires.append(_requirement(key, value))
        except CauterError as error:
            raise _invalid(source, field, str(error)) from error
    return Manifest(name, version, requires, document)


def manifest_problems(folder: Path) -> list[Problem]:
    """What is wrong with the pack's manifest and layout. Its rules are checked apart."""
    path = manifest_in(folder) or folder / MANIFESTS[0]
    try:
        source = Source.read(path)
        manifest = parse_manifest(source)
        paths = contents.paths_in(folder, str(folder))
    except InvalidDocumentError as error:
        return error.problems
    except CauterError as error:
        return [Problem(str(path), 1, str(error).removeprefix(f"{folder}: "))]
    present = {PurePosixPath(each).stem for each in contents.rule_paths(paths)}
    return [
        source.problem(("rules", index), f"the rule `{name}` is listed, and has no file. Add it, or remove this line.")
        for index, name in enumerate(manifest.document.get("rules") or [])
        if str(name) not in present
    ]


def _requirement(name: str, value: Any) -> Requirement:
    if problem := pack_name_problem(name):
        raise CauterError(f"`{name}` {problem}")
    if not isinstance(value, dict):  # `base: URL@^1` or `git: ^1`
        value = {"version" if value is None or re.match(r"v?\d|[~^<>=*]", str(value)) else "source": value}
    origin, spec = parse_source(value["source"]) if value.get("source") else (None, None)
    specs = [spec] if spec else []
    specs += [parse_spec(str(value["version"]))] if value.get("version") is not None else []
    specs += [branch_spec(str(value["ref"]))] if value.get("ref") is not None else []
    if len(specs) > 1:
        raise CauterError(f"{name} is given more than one of `@version`, `version` and `ref`. Keep one.")
    return Requirement(name, origin, specs[0] if specs else ANY)


def _invalid(source: Source, field: Field, message: str) -> InvalidDocumentError:
    return InvalidDocumentError([source.problem(field, message)])
