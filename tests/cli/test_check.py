"""`cauter check`."""

import pytest

from cauterule_packs.rules.check import check_commits
from cauterule_packs.rules.texts import MAX_BYTES
from tests.support import rule_from

RULES = {
    "no-todo": "file: '*', adds: TODO",
    "keep-old": "file: old/, new: false",
    "changelog": "at: finish, if: {changed: src/, not: {changed: /CHANGES}}",
    "ticket": "at: commit, if: {not: {message: {regex: '^[A-Z]+-\\d+'}}}",
    "tested": "at: commit, if: {changed: src/, not: {ran: make}}",
    "no-pip": "command: pip",
}


def text(name, guard="deny"):
    return (
        f"{{format: 3, id: {name}, when: {{trigger: t, {RULES[name]}}}, do: {{directive: Mend it., guard: {guard}}}}}"
    )


@pytest.fixture
def project(repo):
    repo.write("old/1.sql", "TODO\n")
    repo.write("notes", "TODO: first\n")
    repo.commit()
    repo.git("tag", "start")
    for name in RULES:
        repo.add_rule(text(name))
    repo.commit("AB-1 Add rules")
    return repo


def breaches(repo, *args, status=1):
    found = repo.json("check", *args, status=status)["breaches"]
    return [(each["rule"], each["path"], each["line"], each["commit"]) for each in found]


def test_a_range_is_one_change_with_a_message_for_each_commit(project):
    project.write("src/é, b.c", b"one\r\nTODO\r\n")
    project.git("mv", "notes", "moved")
    project.commit("Forget the ticket")
    bad = project.git("rev-parse", "HEAD").strip()
    project.write("CHANGES", "")
    project.write("image", b"\0TODO")
    project.commit("AB-2 Note it")
    assert breaches(project, "start..HEAD") == [("no-todo", "src/é, b.c", 2, None), ("ticket", None, None, bad)]
    assert sorted(project.json("check", "start", status=1)["undecided"]) == ["no-pip", "tested"]
    annotations = project.cauter("check", "start..", "--github", status=1).stdout
    assert "::error file=src/é%2C b.c,line=2,title=no-todo::Mend it." in annotations
    assert f"::error title=ticket::commit {bad[:10]}: Mend it." in annotations
    assert breaches(project, "HEAD~1..HEAD", status=0) == []
    assert "names no commit" in project.cauter("check", "nowhere..HEAD", status=2).stderr


def test_what_is_staged_and_what_is_not(project):
    project.write("old/1.sql", "TODO\nmore\n")
    project.git("add", "-A")
    project.write("new", "TODO")
    assert breaches(project, "--staged") == [("keep-old", "old/1.sql", None, None)]
    assert {each[0] for each in breaches(project)} == {"keep-old", "no-todo"}
    project.git("reset", "-q")
    project.write(".git/message", "# A comment\n\nAB-3 Good\n")
    assert breaches(project, "--staged", "--message-file", ".git/message", status=0) == []
    project.write(".git/message", "Bad\n")
    assert breaches(project, "--staged", "--message-file", ".git/message") == [("ticket", None, None, None)]


def test_only_a_deny_fails_it(project):
    project.add_rule(text("no-todo", "ask"))
    project.write("a", "TODO")
    assert "no-todo (ask): Mend it.\n  a:1: adds TODO" in project.cauter("check").stdout


def test_a_huge_file_is_named(project):
    project.write("big", b"a" * (MAX_BYTES + 1))
    project.git("add", "-A")
    assert "big: it is larger than 16 MiB" in project.cauter("check", "--staged").stderr


def test_each_commit_by_itself(project):
    project.write("old/2.sql", "")
    project.commit("AB-2 Add")
    project.write("old/2.sql", "more")
    project.commit("Change")
    rules, ids = [rule_from(text("keep-old")), rule_from(text("ticket"))], project.git("rev-list", "HEAD").split()
    found = [(each.applied, len(each.broken)) for _, each in check_commits(rules, project.path, ids)]
    assert found[:3] == [(["keep-old", "ticket"], 2), (["keep-old", "ticket"], 0), (["ticket"], 0)]
    assert len(found) == len(ids)


def test_a_policy_on_edits_by_hand_is_named_as_skipped(repo):
    repo.cauter("new", "no-gen", "--policy", "never-edit")
    repo.commit()
    repo.write("gen/api.py", "edited")
    done = repo.cauter("check")
    assert "no-gen is skipped, as a diff does not show whether an edit was made by hand" in done.stderr
    assert "Nothing was checked" in done.stderr and "hooks still apply" in done.stderr and not done.stdout
