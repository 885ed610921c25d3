"""Which changes to a guard count as weakening it."""

import pytest

from cauterule_packs.documents.load import Source, parse
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.weakening import weakened

# Each row is a wider `when` and a narrower one.
ROWS = [
    ("command: git push", "command: git push --force"),
    ("command: git", "command: git push"),
    ("command: [npm, yarn]", "command: npm"),
    ("risk: [force-push, discards-work]", "risk: force-push"),
    ("command: make", "command: make, paths: web"),
    ("command: make", "command: make, fallback: true"),
    ("command: make", "command: make, unless: {command: make test}"),
    ("command: make, unless: {command: make test}", "command: make, unless: {command: make}"),
    ("file: '.env*'", "file: .env"),
    ("file: .env", "file: /.env"),
    ("file: '*.ts'", "file: 'src/**/*.ts'"),
    ("file: src/", "file: 'src/*.ts'"),
    ("file: 'src/**/a'", "file: 'src/*/a'"),
    ("file: '*.ts'", "file: ['*.ts', '!scripts/']"),
    ("file: ['!a.ts', '*.ts']", "file: ['*.ts', '!a.ts']"),
    ("file: '*.ts'", "file: '*.ts', unless: {file: gen/}"),
    ("file: '*.ts'", "file: '*.ts', adds: any"),
    ("file: '*.ts'", "file: '*.ts', new: true"),
    ("file: '*.ts'", "file: '*.ts', by_hand: true"),
    ("file: '*.ts', by_hand: true", "file: '*.ts', by_hand: text"),
    ("file: '*.ts', adds: [any, {regex: x+}]", "file: '*.ts', adds: any"),
    ("file: '*.ts', lacks: a", "file: '*.ts', lacks: [a, b]"),
    ("at: [commit, finish]", "at: commit"),
    ("at: commit", "at: commit, if: {branch: main}"),
    ("at: commit, if: {branch: [main, dev]}", "at: commit, if: {branch: main}"),
    ("at: commit, if: {changed: '*.rs'}", "at: commit, if: {changed: ['*.rs', '!tests/']}"),
    ("at: commit, if: {not: {ran: make test}}", "at: commit, if: {not: {ran: [make test, 'true']}}"),
    ("at: commit, if: [{os: linux}, {os: macos}]", "at: commit, if: {os: linux}"),
    ("tool: 'mcp__db__*'", "tool: mcp__db__drop"),
    ("tool: fetch", "tool: fetch, input: {url: evil}"),
]


def guard(when, do="guard: deny"):
    text = f"{{format: 3, id: a, when: {{trigger: t, {when}}}, do: {{directive: d, {do}}}}}"
    return [Rule.from_document(parse(Source("", text)))]


@pytest.mark.parametrize(("wide", "narrow"), ROWS)
def test_narrowing_weakens_and_widening_does_not(wide, narrow):
    assert [each.how.split()[0] for each in weakened(guard(wide), guard(narrow))] == ["narrowed"]
    assert weakened(guard(narrow), guard(wide)) == []


@pytest.mark.parametrize(
    ("before", "after", "is_weaker"),
    [
        ("guard: deny", "guard: ask", True),
        ("guard: ask", "guard: fix, instead: pnpm", True),
        ("guard: warn", "policy: true", True),
        ("guard: warn", "guard: deny", False),
        ("guard: deny, instead: pnpm", "guard: deny, instead: npm install", True),
        ("guard: deny, instead: pnpm", "guard: deny, instead: yarn, because: b", False),
    ],
)
def test_what_it_does(before, after, is_weaker):
    assert bool(weakened(guard("command: npm", before), guard("command: npm", after))) == is_weaker


def test_a_guard_that_is_left_with_nothing_to_match():
    assert weakened(guard("command: npm"), guard("output: x"))
    assert weakened(guard("tool: read, file: .env"), guard("tool: edit, file: .env"))
