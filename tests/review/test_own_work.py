"""A person's edits and the project's hooks are respected on the way to git."""

import os
import signal
import subprocess
import time

import pytest

from cauterule_packs.errors import FindingError
from cauterule_packs.git.commits import commit_on_branch
from cauterule_packs.git.hooks import commit_through_hooks, project_hooks
from cauterule_packs.project import open_project
from cauterule_packs.review.deliver import Mode, commit_message, configured_mode
from cauterule_packs.sync.exchange import sync
from tests.runs import missing_build, record, runs
from tests.support import CAUTER


def add_hook(repo, name, script):
    repo.write(f".git/hooks/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)


@pytest.fixture
def app(repo):
    repo.write("package.json", '{"scripts": {"start": "node dist/server", "build": "tsc"}}')
    repo.commit("feat: start")
    record(repo, runs(missing_build))
    return repo


def test_edits_to_a_candidate_outlast_learning_and_are_promoted(app):
    app.cauter("extract")
    [path] = open_project(app.path).candidates_folder.glob("*.yaml")
    path.write_text(f"# Ask the web team.\n{path.read_text()}tags: [web]\n")
    record(app, runs(missing_build, 1, start=4))
    app.cauter("learn", "--branch")
    promoted = app.git("show", f"cauter/{path.stem}:.cauterule/rules/{path.name}")
    assert "# Ask the web team." in promoted and "tags: [web]" in promoted and "seen: 5" in promoted


def test_a_killed_commit_is_taken_back_by_the_next_command(app):
    add_hook(app, "pre-commit", "touch .git/started; sleep 60")
    child = subprocess.Popen([CAUTER, "learn", "--commit"], cwd=app.path, start_new_session=True)
    while not (app.path / ".git/started").exists():
        assert child.poll() is None
        time.sleep(0.05)
    os.killpg(child.pid, signal.SIGKILL)
    child.wait()
    assert app.git("diff", "--cached", "--name-only") == ""
    (app.path / ".git/index.lock").unlink(missing_ok=True)
    assert app.json("list")["rules"] == [] and app.git("status", "--porcelain") == ""


def test_commit_hooks_correct_or_refuse_in_a_worktree_of_their_own(app):
    project = open_project(app.path)
    commit = commit_on_branch(project, "cauter/x", {"x.yaml": b"a:   1\n"}, "Add x\n")
    add_hook(app, "pre-commit", "grep -q '  ' x.yaml || exit 0; echo 'a: 1' > x.yaml; exit 1")
    assert app.git("show", f"{commit_through_hooks(project, 'main', commit, 'Add x')}:x.yaml") == "a: 1"
    add_hook(app, "commit-msg", "echo name a ticket; exit 1")
    with pytest.raises(FindingError, match="name a ticket"):
        commit_through_hooks(project, "main", commit, "Add x")
    assert app.git("status", "--porcelain") == "" and len(app.git("worktree", "list").splitlines()) == 1


def test_a_subject_follows_the_convention_that_a_hook_enforces(app):
    add_hook(app, "commit-msg", "grep -q '^[a-z]*: ' \"$1\"")
    app.cauter("learn", "--commit")
    assert app.git("log", "-1", "--format=%s").startswith("chore: add rule")


def test_sync_passes_the_push_hook_and_background_work_stays_local(app, tmp_path):
    app.git("init", "-q", "--bare", tmp_path / "origin.git")
    app.git("remote", "add", "origin", tmp_path / "origin.git")
    app.write(".cauterule/config.yaml", "learn: pr\n")
    app.cauter("hooks", "install")
    project = open_project(app.path)
    assert project_hooks(project, "pre-commit", "pre-push") == [] and configured_mode(project) is Mode.PR
    add_hook(app, "pre-push", 'read _ new _; git log -p "$new" | grep -q dist/server || exit 0; echo no paths; exit 1')
    assert configured_mode(project) is Mode.BRANCH
    assert "pre-push hook" in str(sync(project).skipped)
    assert "no paths" in app.cauter("sync", status=1).stderr and app.git("ls-remote", "origin") == ""
    add_hook(app, "pre-push", "exit 0")
    assert app.json("sync")["sent"] == 4


def test_quoted_text_does_nothing_on_a_git_host():
    message = commit_message("Add x", ["@everyone fixes #12 [skip ci] for a@b.example and @{u}"])
    assert message.endswith("@ everyone fixes # 12 [ skip ci] for a@b.example and @{u}\n")
