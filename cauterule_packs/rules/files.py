"""A rule as a YAML file."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.load import InvalidDocumentError, Problem, Source
from cauterule_packs.documents.problems import Document
from cauterule_packs.rules import pack_file
from cauterule_packs.rules.pack_file import PackFile
from cauterule_packs.rules.rule import Rule, name_problem
from cauterule_packs.rules.rule_tests import without_test_files

# From `.cauterule/rules/` to the copy that `cauter init` keeps for editors.
SCHEMA_COMMENT = "# yaml-language-server: $schema=../schemas/rule.schema.json\n"

MANIFESTS = ("pack.yaml", "pack.yml", "manifest.yaml", "manifest.yml")  # the last two are CauterRule's
NOT_RULES = ("pack", "manifest", "index")  # the other YAML files at the top of a pack, without their suffix

# CauterRule's counters. We accept them and never write them: a tracked file holds no live counter.
_RUN_TIME_KEYS = (
    "hit_count",
    "prevented_count",
    "broke_count",
    "neutral_count",
    "last_match",
    "last_outcome",
    "last_outcome_at",
    "outcome_trend",
    "specificity",
    "specificity_inputs",
)


def read_rule(path: Path, pack: str = "") -> Rule:
    return parse_rule(Source.read(path), pack, path)


def read_rules(
    path: Path, pack: str = "", parse: Callable[[Source, str, Path], Rule] | None = None, sources: Sequence[Source] = ()
) -> tuple[list[Rule], list[Problem]]:
    """Of a rule's file, or of an installed pack's. One broken rule does not take the others with it."""
    rules, problems = [], []
    try:
        sources = sources or texts_in(path)
    except InvalidDocumentError as error:
        return [], error.problems
    for source in sources:
        try:
            rules.append((parse or parse_rule)(source, pack, path))
        except InvalidDocumentError as error:
            problems += error.problems
    if pack and any(name.rpartition("/")[0] not in ("", pack) for rule in rules for name in rule.supersedes):
        prefix = f"{_published_name(path, pack)}/"  # installed `--as` another name, it still calls its rules so
        for at, rule in enumerate(rules):
            if names := [each.removeprefix(prefix) for each in rule.supersedes]:
                rules[at] = Rule.from_document(rule.document | {"supersedes": names}, pack, path)
    return rules, problems


def texts_in(path: Path) -> list[Source]:
    """One for each rule."""
    if not path.name.endswith(pack_file.SUFFIX):
        return [Source.read(path)]
    parts = PackFile.read(path).parts
    if parts.keys().isdisjoint(MANIFESTS):
        raise InvalidDocumentError([Problem(str(path), 1, "this is no pack. Run `cauter pack install --force`.")])
    return [source for name, source in parts.items() if name.endswith(documents.SUFFIXES) and name not in MANIFESTS]


def _published_name(path: Path, pack: str) -> str:
    try:
        if path.name.endswith(pack_file.SUFFIX):
            source = next(source for name, source in PackFile.read(path).parts.items() if name in MANIFESTS)
        else:
            source = Source.read(manifest_in(path.parent) or manifest_in(path.parent.parent) or path)
        return str(documents.parse(source).get("name", pack))
    except InvalidDocumentError:
        return pack


def parse_rule(source: Source, pack: str = "", path: Path | None = None) -> Rule:
    document = documents.parse(source)
    if isinstance(document.get("id"), int | float) and not isinstance(document["id"], bool):
        document["id"] = str(document["id"])
    if source.name.endswith(".test.yaml") and not document.keys() & {"id", "when"}:
        message = "these tests have no rule beside them. Call the file ID.test.yaml, and the rule's ID.yaml."
        raise InvalidDocumentError([source.problem((), message)])
    documents.check(source, document, "rule")
    if problem := name_problem(document["id"]):
        raise InvalidDocumentError([source.problem(("id",), f"`{document['id']}` {problem}")])
    return Rule.from_document(document, pack, path)


def rule_text(document: Document, schema_comment: bool = True) -> str:
    kept = {key: value for key, value in document.items() if key not in _RUN_TIME_KEYS}
    return (SCHEMA_COMMENT if schema_comment else "") + documents.dump(kept)


def yaml_files(folder: Path) -> list[Path]:
    return [folder / name for name in _yaml_names(folder)]


def rule_files(folder: Path) -> list[Path]:
    return [folder / name for name in without_test_files(_yaml_names(folder))]


def _yaml_names(folder: Path) -> list[str]:
    names = sorted(os.listdir(folder)) if folder.is_dir() else []  # sorting paths takes ten times as long
    return [name for name in names if name.endswith(documents.SUFFIXES) and name[0] != "."]


def loose_rule_files(folder: Path) -> list[Path]:
    """Of a folder that a person named. CauterRule keeps an index among its rules."""
    return [path for path in rule_files(folder) if path.stem != "index"]


def searched_subfolders(folder: Path) -> list[Path]:
    children = (each for each in sorted(folder.iterdir()) if each.is_dir() and not each.is_symlink())
    return [each for each in children if each.name[0] != "." and each.name != "node_modules"]


def manifest_in(folder: Path) -> Path | None:
    """What makes a folder a pack."""
    return next((folder / name for name in MANIFESTS if (folder / name).is_file()), None)


def pack_rule_files(folder: Path) -> list[Path]:
    names = [*_yaml_names(folder), *(f"rules/{name}" for name in _yaml_names(folder / "rules"))]
    return [folder / path for path in rule_paths(names)]


def rule_paths(paths: Iterable[str]) -> list[str]:
    """Of a pack's files. Its rules lie in `rules/`; CauterRule's may lie beside the manifest."""
    names = without_test_files(sorted(path for path in paths if path.endswith(documents.SUFFIXES)))
    beside = [name for name in names if "/" not in name and name[0] != "." and name.rpartition(".")[0] not in NOT_RULES]
    return [name for name in names if re.fullmatch(r"rules/[^./][^/]*", name)] or beside


def claim_hash(document: Document) -> str:
    """A hash of `when` and `do`, to tell whether recorded evidence is about the rule as it stands."""
    claim = json.dumps([document["when"], document["do"]], sort_keys=True)
    return hashlib.sha256(claim.encode()).hexdigest()[:16]
