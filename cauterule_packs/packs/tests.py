"""The tests of rules: from the file beside each, or for an installed pack from the release that its pin names."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.load import SUFFIXES, InvalidDocumentError, Source
from cauterule_packs.errors import CauterError
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.contents import rule_paths
from cauterule_packs.packs.pack import Pack
from cauterule_packs.packs.pins import parse_pin
from cauterule_packs.project import FOLDER
from cauterule_packs.rules import pack_file
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import TEST_KEYS, with_tests_beside


class RuleAndTests(NamedTuple):
    rule: Rule
    problem: str = ""  # why it is without its tests
    remedy: str = ""  # empty if the fault lies in the tests themselves


def with_tests(rules: Sequence[Rule], fetch: bool) -> list[RuleAndTests]:
    """Without `fetch`, no server is asked."""
    release_of = functools.cache(lambda path: _pinned_release(path, fetch))

    def complete(rule: Rule) -> RuleAndTests:
        if rule.path is None or not rule.path.name.endswith(pack_file.SUFFIX):
            return RuleAndTests(with_tests_beside(rule))
        name = rule.path.name.removesuffix(pack_file.SUFFIX)
        if (pack := release_of(rule.path)) is None:
            problem = f"the tests of the pinned release of {name} are not at hand"
            return RuleAndTests(rule, problem, f"Check its source, or run `cauter pack update {name}`.")
        return RuleAndTests(rule._replace(document=rule.document | _tests_in(pack, rule.name)))

    found = []
    for rule in rules:
        try:
            found.append(complete(rule))
        except InvalidDocumentError as error:
            found.append(RuleAndTests(rule, str(error.problems[0])))
    return found


def _pinned_release(path: Path, fetch: bool) -> Pack | None:
    name, above = path.name.removesuffix(pack_file.SUFFIX), path.absolute().parent.parent
    pins = [pin for pin in (path.with_name(name + suffix) for suffix in SUFFIXES) if pin.exists()]
    try:
        release = parse_pin(Source.read(pins[0])).release if pins else None
        with Catalog(above.parent if above.name == FOLDER else above, offline=not fetch) as catalog:
            return catalog.pack(release, name) if release else None
    except CauterError:
        return None


def _tests_in(pack: Pack, name: str) -> dict[str, object]:
    """A rule's file is nearly always named after it, which spares reading the others."""
    usual = f"rules/{name}.yaml"
    for path in [usual] if usual in pack.files else rule_paths(pack.files):
        if (rule := pack.rule(path, "")).name == name:
            return {key: value for key, value in pack.tested(rule).document.items() if key in TEST_KEYS}
    return {}
