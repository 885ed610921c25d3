import pytest

from cauterule_packs.project import open_project
from cauterule_packs.review.select import select_rules
from cauterule_packs.review.validate import validate_here

RULE = "id: stray\nwhen: {trigger: make lacks a target, command: make}\ndo: {directive: Run cmake.}\n"


def unread(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    return [each.path for each in validate_here([]).warnings if each.code == "unread-file"]


@pytest.mark.parametrize(
    "path",
    [
        ".cauterule/rules/stray",
        ".cauterule/rules/stray.json",
        ".cauterule/rules/web/stray.yaml",
        ".cauterule/stray.yaml",
        ".cauterule/rule/stray.yaml",
        ".cauterules/stray.yaml",
        "web/.cauterule/rules/stray.yaml",
    ],
)
def test_a_rule_that_nothing_reads_is_reported(repo, monkeypatch, path):
    repo.write(path, RULE)
    assert unread(repo, monkeypatch) == [path]


def test_notes_drafts_leftovers_and_ignored_files_are_not(repo, monkeypatch):
    repo.write(".gitignore", "vendor\n")
    for path in ("rules/README.md", "rules/stray.yaml~", "rules/stray.yaml", "drafts/b.yaml"):
        repo.write(f".cauterule/{path}", RULE)
    repo.write(".cauterule/rules/NOTES", "Ask the team first.\n")
    repo.write("vendor/lib/.cauterule/rules/stray.yaml", RULE)
    assert unread(repo, monkeypatch) == []


def test_a_pack_with_pack_yml_is_one_to_validate_and_replay(repo, monkeypatch):
    repo.write("pack.yml", "name: web\nversion: 1.0.0\n")
    repo.write("rules/stray.yaml", RULE)
    repo.write("beside.yaml", RULE)
    assert unread(repo, monkeypatch) == ["beside.yaml"]
    rules, problems = select_rules(["."], None)
    assert ([rule.id for rule in rules], problems) == (["stray"], [])


def test_replay_takes_the_start_of_an_id(repo):
    repo.add_rule(RULE)
    assert [rule.id for rule in select_rules(["str"], open_project(repo.path))[0]] == ["stray"]


def test_a_guard_that_no_agent_enforces_is_reported(repo):
    guard = "id: a\nwhen: {trigger: the env file is about to change, tool: edit, command: .env}\n"
    repo.write(".cauterule/rules/a.yaml", guard + "do: {directive: Leave it alone., guard: deny, policy: true}\n")
    assert "the rule a: no agent's hooks are installed" in repo.cauter("validate").stderr
    repo.cauter("hooks", "install", "--agent", "claude")
    assert repo.json("validate")["unenforced"] == []
