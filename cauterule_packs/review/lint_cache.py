"""Reading and linting rule files, with what was found kept by content so that only a changed file costs time."""

import contextlib
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from cauterule_packs import cache
from cauterule_packs.documents.load import InvalidDocumentError, Problem, Source
from cauterule_packs.documents.problems import Document, Field
from cauterule_packs.parallel import mapped
from cauterule_packs.progress import progress
from cauterule_packs.project import Project
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.files import parse_rule, read_rules, texts_in
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import TEST_KEYS, RuleTests, read_beside, with_tests_of
from cauterule_packs.rules.yaml_lint import yaml_findings

_WEIGHT_OF_A_FILE = 1 / 25
_SPARE_ENTRIES = 500  # for the other side of a diff, or another branch

_Row = tuple[Field, str, str, str]  # a problem without its file
_Entry = tuple[Document, list[_Row]]


class _Written(NamedTuple):
    source: Source
    tests: RuleTests | None
    key: bytes

    @classmethod
    def of(cls, source: Source, tests: RuleTests | None) -> "_Written":
        beside = tests and (tests.source.text, sorted(tests.fixtures.items()))
        return cls(source, tests, hashlib.sha256(f"{beside!r}\n{source.text}".encode(errors="surrogatepass")).digest())

    def holding(self, field: Field) -> Source:
        if self.tests and field and field[0] in TEST_KEYS and self.tests.source.node_at(field[:1]):
            return self.tests.source
        return self.source


class Checker:
    def __init__(self, project: Project | None) -> None:
        self.path = project and project.lint_cache
        self.known: dict[bytes, _Entry] = (self.path and cache.load(self.path)) or {}
        self.saved = len(self.known)
        self.written: dict[Path, dict[Source, _Written]] = {}
        self.files: dict[tuple[Path | None, str], tuple[_Written, _Entry]] = {}

    def read_ahead(self, paths: Iterable[Path]) -> None:
        """Where many files are new, share them among the cores. `read` reports what is wrong with each."""
        new = {}
        for path in paths:
            self.written.pop(path, None)
            with contextlib.suppress(InvalidDocumentError):
                tests = read_beside(path)
                self.written[path] = {source: _Written.of(source, tests) for source in texts_in(path)}
                new.update({each.key: each for each in self.written[path].values() if each.key not in self.known})
        entries = mapped(_checked_if_valid, list(new.values()), [_WEIGHT_OF_A_FILE] * len(new))
        with progress("Checking rules", len(new)) as advance:
            for key, entry in zip(new, entries, strict=True):
                self.known.update({key: entry} if entry else {})
                advance()

    def read(self, path: Path, pack: str = "") -> tuple[list[Rule], list[Problem]]:
        """Each rule with the tests that lie beside it."""
        ahead = self.written.get(path, {})

        def parse(source: Source, pack: str, path: Path) -> Rule:
            written = ahead.get(source) or _Written.of(source, read_beside(path))
            self.known[written.key] = entry = self.known.get(written.key) or _checked(written)
            rule = Rule.from_document(entry[0], pack, path)
            self.files[path, rule.name] = (written, entry)
            return rule

        return read_rules(path, pack, parse, list(ahead))

    def source(self, rule: Rule) -> Source:
        return self.files[rule.path, rule.name][0].source

    def as_published(self, rule: Rule) -> Rule:
        """Without the project's override."""
        return Rule.from_document(self.files[rule.path, rule.name][1][0], rule.pack, rule.path)

    def problems(self, rule: Rule) -> list[Problem]:
        """Of a rule that `read` gave, with any override, and with no regard to allowances."""
        written, (document, rows) = self.files[rule.path, rule.name]
        if rule.document is not document:
            rows = _lint(rule._replace(allowed=()), written)
        return [written.holding(row[0]).problem(*row) for row in rows]

    def save(self) -> None:
        if self.path and len(self.known) > self.saved:
            used = {written.key: entry for written, entry in self.files.values()}
            spare = [pair for pair in self.known.items() if pair[0] not in used][:_SPARE_ENTRIES]
            cache.save(self.path, used | dict(spare))
            self.saved = len(self.known)


def _checked(written: _Written) -> _Entry:
    rule = parse_rule(written.source)
    for key in TEST_KEYS if written.tests else ():
        if key in rule.document and written.holding((key,)) is not written.source:
            message = f"`{key}` stands here and in the file of tests beside it. Keep it in one."
            raise InvalidDocumentError([written.source.problem((key,), message)])
    rule = with_tests_of(rule, written.tests)
    return rule.document, _lint(rule, written)


def _checked_if_valid(written: _Written) -> _Entry | None:
    try:
        return _checked(written)
    except InvalidDocumentError:
        return None


def _lint(rule: Rule, written: _Written) -> list[_Row]:
    findings = (*lint_rule(rule), *example_findings(rule), *yaml_findings(written.source))
    return [(each.field, each.message, each.severity, each.code) for each in findings]
