"""A rule's tests in the file beside it, and the fixtures that its scenarios start from."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.load import SUFFIXES, InvalidDocumentError, Source
from cauterule_packs.documents.problems import Document, Field, did_you_mean
from cauterule_packs.rules.rule import Rule, several
from cauterule_packs.text import one_line

TEST_KEYS = ("examples", "scenario")
FIXTURES = "fixtures"  # the folder beside `rules/`


class RuleTests(NamedTuple):
    source: Source
    fixtures: dict[str, str]  # each script by its name, without `.sh`


def names_beside(rule_file: str) -> list[str]:
    """What the file of a rule's tests may be called."""
    return [f"{rule_file.rpartition('.')[0]}.test{suffix}" for suffix in SUFFIXES]


def without_test_files(names: Iterable[str]) -> list[str]:
    """`npm.test.yaml` is the rule `npm.test`, unless `npm.yaml` lies beside it."""
    names = list(names)
    tests = {each for name in names for each in names_beside(name)} if ".test." in "".join(names) else set()
    return [name for name in names if name not in tests]


def file_beside(path: Path) -> Path | None:
    return next(map(Path, filter(os.path.exists, names_beside(str(path)))), None)


def rule_file_of(path: Path) -> Path:
    """To name a file of tests is to name its rule."""
    beside = (path.with_name(path.stem.removesuffix(".test") + suffix) for suffix in SUFFIXES)
    return next((each for each in beside if path.stem.endswith(".test") and each.exists()), path)


def read_beside(path: Path) -> RuleTests | None:
    if (beside := file_beside(path)) is None:
        return None
    source = Source.read(beside)
    folder = path.absolute().parent.parent / FIXTURES
    names = [name[:-3] for name in (os.listdir(folder) if folder.is_dir() else ()) if name.endswith(".sh")]
    return RuleTests(source, {name: Source.read(folder / f"{name}.sh").text for name in names if name in source.text})


def with_tests_beside(rule: Rule) -> Rule:
    return with_tests_of(rule, read_beside(rule.path) if rule.path else None)


def with_tests_of(rule: Rule, tests: RuleTests | None) -> Rule:
    """The rule as if its tests stood in its own file, with each fixture written out in `setup`."""
    if tests is None:
        return rule
    written = documents.parse(tests.source)
    for key in written:
        if key not in (*TEST_KEYS, "format") and not key.startswith("x-"):
            message = f"unknown key `{one_line(key)}`. A file of tests holds `examples` and `scenario`."
            raise InvalidDocumentError([tests.source.problem((key,), message)])
    found = {key: written[key] for key in TEST_KEYS if key in written}
    if isinstance(scenarios := found.get("scenario"), list):
        found["scenario"] = [_written_out(each, ("scenario", at), tests) for at, each in enumerate(scenarios)]
    elif scenarios:
        found["scenario"] = _written_out(scenarios, ("scenario",), tests)
    documents.check(tests.source, rule.document | written | found, "rule")
    return rule._replace(document=rule.document | {key: found[key] for key in found if key not in rule.document})


def without_tests(document: Document) -> Document:
    return {key: value for key, value in document.items() if key not in TEST_KEYS}


def _written_out(scenario: Any, field: Field, tests: RuleTests) -> Any:
    """What has the wrong form is left for the schema to name."""
    if not isinstance(scenario, dict) or "from" not in scenario:
        return scenario
    scripts = []
    for name in map(str, several(scenario["from"])):
        if name not in tests.fixtures:
            remedy = did_you_mean(name, tests.fixtures) or f"Write it as {FIXTURES}/NAME.sh, beside rules/."
            message = f"there is no fixture `{one_line(name)}`. {remedy}"
            raise InvalidDocumentError([tests.source.problem((*field, "from"), message)])
        scripts.append(tests.fixtures[name].removesuffix("\n") + "\n")
    own = scenario.get("setup", "")
    setup = "".join([*scripts, own]) if isinstance(own, str) else own
    return {**{key: value for key, value in scenario.items() if key != "from"}, "setup": setup}
