import fcntl
import json
import os
import shutil
import subprocess

import pytest

from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.history.model import SHELL, Outcome, Step
from cauterule_packs.history.store import History
from cauterule_packs.hook.notices import leave_notice
from cauterule_packs.project import open_project
from cauterule_packs.rules.candidates import Candidates
from tests.hooking import eventually
from tests.support import CHECKOUT, TOOLS, Repo, missing

GOOD = "id: a\nwhen: {trigger: make lacks a target, command: make}\ndo: {directive: Run cmake., run: cmake .}\n"
BAD = GOOD.replace("cmake .", "git push -f")
RULE = ".cauterule/rules/a.yaml"


@pytest.fixture
def project(repo):
    """With the learner's lock held, so that hooks leave their requests and start no process."""
    repo.write(RULE, GOOD)
    repo.commit()
    project = open_project(repo.path)
    project.shared_state.mkdir(exist_ok=True)
    with project.learner_lock.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield project


def run(repo, *command, **env):
    done = subprocess.run(
        command, cwd=repo.path, env={**os.environ, **env}, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    return done.returncode, done.stdout


def commit(repo, *options, **env):
    return run(repo, shutil.which("git"), "commit", "-q", "--allow-empty", "-m", "Change", *options, **env)


def files_in(folder):
    return {path.name: (path.is_symlink(), path.stat().st_mode, path.read_bytes()) for path in folder.iterdir()}


def test_it_judges_what_is_committed_however_that_is_chosen(repo, project):
    git_hooks.install(project)
    repo.write(RULE, BAD)
    assert commit(repo) == (0, "")
    for options in (["-a"], ["--", RULE]):
        status, printed = commit(repo, *options)
        assert status == 1
        assert f"{RULE}:3: unsafe" in printed
    repo.git("add", RULE)
    repo.write(RULE, GOOD.replace("cmake .", "ninja"))
    assert commit(repo)[0] == 1
    assert commit(repo, "-a") == (0, "cauter: a changed\n")


def test_in_a_linked_worktree(repo, project, tmp_path):
    git_hooks.install(project)
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.write(RULE, BAD)
    assert "force-push" in commit(linked, "-a")[1]
    linked.git("rm", "-qf", RULE)
    assert commit(linked) == (0, "cauter: a removed\n")


def test_in_a_first_commit(tmp_path):
    repo = Repo.create(tmp_path, commit=False)
    git_hooks.install(open_project(tmp_path))
    repo.git("add", repo.write(RULE, GOOD))
    assert commit(repo, CAUTER_OWN_COMMIT="1") == (0, "cauter: a added\n")
    assert not open_project(tmp_path).learning_requests_folder.exists()


def test_a_rule_that_history_refutes_is_refused_and_a_damaged_history_refuses_nothing(repo, project):
    git_hooks.install(project)
    with History.open(project) as history:
        history.record("run", [Step(SHELL, "make", "built", 0, Outcome.SUCCEEDED)], "test")
    repo.write(RULE, GOOD.replace("run:", "guard: deny, run:"))
    status, printed = commit(repo, "-a")
    assert (status, "a fails (fires where it should not)" in printed) == (1, True)
    project.history_file.write_text("junk" * 100)
    status, printed = commit(repo, "-a")
    assert (status, "were not replayed" in printed) == (0, True)


def test_an_ordinary_commit_asks_for_learning_tells_the_news_once_and_loads_no_checker(repo, project):
    git_hooks.install(project)
    Candidates(project).add({"id": "c", "when": {"trigger": "t"}, "do": {"directive": "d"}})
    leave_notice(project, "a branch is ready")
    status, printed = commit(repo, PYTHONPROFILEIMPORTTIME="1")
    assert status == 0
    assert "a branch is ready" in printed
    assert "1 candidate rule waiting" in printed
    imported = {line.rpartition("|")[2].strip() for line in printed.splitlines()}
    assert not imported & {"click", "git", "ruamel.yaml", "jsonschema", "tree_sitter", "sqlite3"}
    assert commit(repo) == (0, "")

    def roots():
        return [json.loads(path.read_text())["root"] for path in project.learning_requests_folder.glob("[0-9]*")]

    eventually(lambda: roots().count(str(project.root)) == 2, "both requests")


def test_with_nothing_to_tell_a_commit_does_not_wait_and_the_learner_knows_of_it(repo, project, tmp_path):
    git_hooks.install(project)
    assert commit(repo) == (0, "")
    (stuck := tmp_path / "bin/cauter").parent.mkdir()
    os.mkfifo(gate := tmp_path / "gate")
    stuck.write_text(f"#!/bin/sh\nread line < {gate}\n")
    stuck.chmod(0o755)
    env = os.environ | {"PATH": f"{stuck.parent}:{os.environ['PATH']}"}
    git = subprocess.Popen(["git", "commit", "-qm", "Change", "--allow-empty"], cwd=repo.path, env=env)
    try:
        assert git.wait(60) == 0
    finally:
        gate.write_text("go on\n")
    assert [git.pid] in [json.loads(path.read_text())["git"] for path in project.learning_requests_folder.iterdir()]
    Candidates(project).add({"id": "c", "when": {"trigger": "t"}, "do": {"directive": "d"}})
    assert "1 candidate rule waiting" in commit(repo)[1]
    leave_notice(project, "a branch is ready")
    assert "a branch is ready" in commit(repo)[1]


def test_exports_are_refreshed_after_a_commit_and_a_merge_and_never_staged(repo, project):
    git_hooks.install(project)
    repo.git("switch", "-qc", "topic")
    repo.git("add", repo.write(".cauterule/config.yaml", "exports: [agents]"))
    assert "git add AGENTS.md" in commit(repo)[1]
    assert repo.git("status", "--porcelain") == "?? AGENTS.md"
    (repo.path / "AGENTS.md").unlink()
    repo.git("switch", "-q", "main")
    repo.git("merge", "topic")
    assert "cmake" in (repo.path / "AGENTS.md").read_text()


@pytest.mark.parametrize(
    ("script", "mode", "linked", "runs"),
    [
        ('#!/usr/bin/env bash\nset -eu\necho "theirs: ${0##*/}"\nexit 7', 0o755, False, "theirs: pre-commit\n"),
        ("#!/usr/bin/env python3\nprint('theirs')\nexit(7)\n", 0o700, False, "theirs\n"),
        ("#!/bin/sh\necho theirs; exit 7\n", 0o755, True, "theirs\n"),
        ("#!/bin/sh\necho theirs; exit 7\n", 0o644, False, ""),
    ],
)
def test_an_existing_hook_keeps_working_and_comes_back_exactly(repo, project, script, mode, linked, runs):
    repo.git("config", "core.hooksPath", "my hooks")
    folder = repo.path / "my hooks"
    repo.write("my hooks/real" if linked else "my hooks/pre-commit", script).chmod(mode)
    if linked:
        (folder / "pre-commit").symlink_to("real")
    before = files_in(folder)
    assert folder / "pre-commit" in git_hooks.install(project)
    assert git_hooks.install(project) == []
    assert git_hooks.is_installed(project)
    assert commit(repo) == (1 if runs else 0, runs)
    assert len(list(project.learning_requests_folder.iterdir())) == 1
    git_hooks.uninstall(project)
    assert files_in(folder) == before


def test_lines_that_a_person_added_to_our_hook_stay(repo, project):
    hook = git_hooks.install(project)[0]
    hook.write_text(hook.read_text() + "echo mine\n")
    git_hooks.uninstall(project)
    assert commit(repo) == (0, "mine\n")


def test_husky_gets_the_script_that_it_does_not_overwrite(repo, project):
    repo.git("config", "core.hooksPath", ".husky/_")
    repo.write(".husky/_/h", "")
    script = repo.write(".husky/pre-commit", "npm test\n")
    assert script in git_hooks.install(project)
    assert script.read_text().endswith("# <<< cauter\nnpm test\n")
    git_hooks.uninstall(project)
    assert script.read_text() == "npm test\n"


def test_with_a_bare_path_it_is_still_found_and_once_gone_it_blocks_nothing(repo, project, tmp_path):
    git_hooks.install(project)
    (bare := tmp_path / "bin").mkdir()
    for name in ("cat", "env", "git"):
        (bare / name).symlink_to(shutil.which(name))
    repo.write(RULE, BAD)
    assert commit(repo, "-a", PATH=str(bare))[0] == 1
    project.program_file.write_text("/gone/cauter")
    assert commit(repo, "-a", PATH=str(bare)) == (0, "cauter was not found, so the rules were not checked.\n")


def test_the_real_pre_commit_framework_installs_the_hook_and_rejects_a_broken_rule(repo, project, tmp_path):
    framework, wheels = TOOLS / "review/framework/bin/pre-commit", TOOLS / "review/wheels"
    if not (framework.exists() and wheels.exists()):
        missing("the pre-commit framework")
    source = Repo.create(tmp_path / "source")
    for name in ("cauterule_packs", "packs", "schemas", "hooks"):
        shutil.copytree(CHECKOUT / name, source.path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(CHECKOUT / name, source.path)
    config = {"repos": [{"repo": str(source.path), "rev": source.commit(), "hooks": [{"id": "cauter"}]}]}
    repo.git("add", repo.write(".pre-commit-config.yaml", json.dumps(config)))
    offline = {
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(wheels),
        "PIP_COMPILE": "0",
        "VIRTUALENV_NO_PERIODIC_UPDATE": "1",
    }
    assert run(repo, framework, "install")[0] == 0
    assert git_hooks.is_installed(project)
    repo.write(RULE, BAD)
    status, printed = commit(repo, "-a", **offline)
    assert (status, f"{RULE}:3: unsafe" in printed) == (1, True), printed
    assert commit(repo, "-a", "--no-verify")[0] == 0
    assert f"{RULE}:3: unsafe" in run(repo, framework, "run", "--all-files")[1]
    repo.write(RULE, GOOD)
    assert commit(repo, "-a")[0] == 0
