"""Our git hooks beside other people's tools, which are the real ones."""

import os
import shutil
import subprocess
import sys

import pytest

from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.project import open_project
from tests.setup.test_git_hooks import BAD, GOOD, RULE, commit, files_in, run
from tests.setup.test_git_hooks import project as project
from tests.support import TOOLS, Repo, missing

MANAGERS = {
    "lefthook": "hook-managers/node_modules/.bin",
    "husky": "hook-managers/node_modules/.bin",
    "prek": "hook-managers/python/bin",
    "pre-commit": "review/framework/bin",
}
THEIR_HOOK = "{id: theirs, name: theirs, language: system, entry: touch ran, always_run: true, pass_filenames: false}"
CONFIGS = {
    "lefthook": ("lefthook.yml", "# Ours.\npre-commit:\n  jobs:\n    - run: touch ran  # always\n"),
    "husky": (".husky/pre-commit", "touch ran\n"),
    "prek": (".pre-commit-config.yaml", f"repos: [{{repo: local, hooks: [{THEIR_HOOK}]}}]\n"),
}
CONFIGS["pre-commit"] = CONFIGS["prek"]


@pytest.fixture
def manage(repo, monkeypatch):
    def install(name, *options):
        if not (TOOLS / MANAGERS[name] / name).exists():
            missing(name)
        monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{TOOLS.resolve() / MANAGERS[name]}")
        status, printed = run(repo, name, *(options or ["install"] * (name != "husky")))
        assert status == 0, printed

    return install


def is_checked(repo, **env):
    """Whether an unsafe rule is refused, and the check then ran once."""
    repo.git("add", repo.write(RULE, BAD))
    status, printed = commit(repo, **env)
    repo.git("reset", "-q", "--hard", "HEAD" if status else "HEAD~")
    assert printed.count("the commit is refused") == (status != 0), printed
    return status != 0


def asks_about_an_agents_commit(repo):
    """Once, with git's arguments, and never about a person's. The stand-in for cauter refuses it."""
    (
        program := repo.write(".git/bin/cauter", '#!/bin/sh\n[ "$1" != hook ] || { echo "asked: $*" >&2; exit 1; }\n')
    ).chmod(0o755)
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    status, printed = commit(repo, "--no-verify", PATH=path, CODEX_THREAD_ID="1")
    assert commit(repo, "--no-verify", PATH=path)[0] == 0
    return status != 0 and printed.count("asked: hook git prepare-commit-msg .git/COMMIT_EDITMSG message") == 1


@pytest.mark.parametrize("first", ["they", "we"])
@pytest.mark.parametrize("name", MANAGERS)
def test_our_check_outlasts_a_managers_install_and_leaves_no_trace(repo, project, manage, name, first):
    config = repo.write(*CONFIGS[name])
    repo.commit()
    if first == "they":
        manage(name)
    git_hooks.install(project)
    repo.git("commit", "-qa", "--allow-empty", "--no-verify", "-m", "Register")
    manage(name)
    assert git_hooks.is_installed(project) and is_checked(repo)
    assert git_hooks.is_installed(project, "prepare-commit-msg") and asks_about_an_agents_commit(repo)
    git_hooks.uninstall(project)
    assert config.read_text() == CONFIGS[name][1]
    assert not git_hooks.is_installed(project)
    assert not [each for each in repo.path.glob(".git/hooks/*") if b"cauter " in each.read_bytes()]
    (repo.path / "ran").unlink(missing_ok=True)
    repo.write("README.md", "Changed.\n")
    assert commit(repo, "-a")[0] == 0 and (repo.path / "ran").exists()


def test_lefthook_runs_our_checks_whatever_files_it_excludes_and_before_it_is_installed_again(repo, project, manage):
    repo.write("lefthook.yml", 'pre-commit:\n  exclude: ["*.yaml"]\n  commands:\n    lint: {run: "true"}\n')
    manage("lefthook")
    git_hooks.install(project)
    assert asks_about_an_agents_commit(repo)
    repo.commit()
    assert is_checked(repo) and asks_about_an_agents_commit(repo)


def test_lefthook_with_a_config_that_is_no_yaml_and_on_a_deletion(repo, project, manage):
    repo.write("lefthook.toml", '[pre-commit.commands.theirs]\nrun = "true"\n')
    repo.commit()
    manage("lefthook")
    assert repo.path / "lefthook-local.yml" in git_hooks.install(project)
    assert git_hooks.install(project) == []
    repo.git("rm", "-q", RULE)
    assert "cauter: a removed" in commit(repo)[1]
    git_hooks.uninstall(project)
    assert repo.git("status", "--porcelain") == ""


def test_a_shared_folder_serves_those_that_installed_until_the_last_leaves(repo, project, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    repo.git("config", "--global", "core.hooksPath", shared)
    other = Repo.create(tmp_path / "other")
    other.write(RULE, GOOD)
    other.commit()
    git_hooks.install(project)
    assert not is_checked(other) and not git_hooks.is_installed(open_project(other.path))
    assert "other repositories share" in other.cauter("hooks", "install").stderr
    assert "other repositories share" in other.cauter("hooks", "uninstall").stderr
    assert is_checked(repo) and not is_checked(other)
    git_hooks.uninstall(project)
    assert files_in(shared) == {}


@pytest.mark.parametrize("again", [git_hooks.install, git_hooks.uninstall])
def test_a_folder_that_git_no_longer_uses_is_cleaned(repo, project, again):
    repo.git("config", "core.hooksPath", "first")
    repo.write("first/pre-commit", "#!/usr/bin/env python3\n").chmod(0o755)
    before = files_in(repo.path / "first")
    git_hooks.install(project)
    repo.git("config", "core.hooksPath", "second")
    assert not git_hooks.is_installed(project)
    again(project)
    assert files_in(repo.path / "first") == before
    assert git_hooks.is_installed(project) == (again is git_hooks.install)


KILLED_AT_A_STEP = """
import os, sys
from cauterule_packs.git_hooks import managers as git
from cauterule_packs.project import open_project
steps = [int(sys.argv[2])]
def die(event, arguments):
    if event in ("os.rename", "os.remove", "os.symlink") and "/hooks/" in str(arguments):
        steps[0] -= 1
        steps[0] < 0 and os._exit(9)
sys.addaudithook(die)
getattr(git, sys.argv[1])(open_project())
"""


@pytest.mark.parametrize("action", ["install", "uninstall"])
def test_a_kill_at_any_step_leaves_the_users_hook_running(repo, project, action):
    hook = repo.write(".git/hooks/pre-commit", f"#!{sys.executable} -IS\nprint('theirs')\n")
    hook.chmod(0o755)
    before = files_in(hook.parent)
    for step in range(100):
        if action == "uninstall":
            git_hooks.install(project)
        status, printed = run(repo, sys.executable, "-c", KILLED_AT_A_STEP, action, str(step))
        assert status in (0, 9), printed
        assert run(repo, hook, CAUTER_OWN_COMMIT="1") == (0, "theirs\n")
        git_hooks.uninstall(project)
        assert {name: each for name, each in files_in(hook.parent).items() if not name.endswith(".tmp")} == before
        if status == 0:
            break
    assert step > 1


@pytest.mark.parametrize("script", ["#!/gone/python\n", f"#!{sys.executable} -IS\nimport cauterule_packs\n"])
def test_a_cauter_that_cannot_start_says_so_and_blocks_nothing(repo, project, script):
    git_hooks.install(project)
    (broken := repo.write(".git/bin/cauter", script)).chmod(0o755)
    repo.write(RULE, GOOD.replace("cmake .", "ninja"))
    status, printed = commit(repo, "-a", PATH=f"{broken.parent}:{os.defpath}")
    assert (status, f"{broken} cannot start, so the rules were not checked" in printed) == (0, True)


def test_our_scripts_are_plain_posix_shell(project):
    shellcheck = shutil.which("shellcheck", path=TOOLS / "review/lint/bin") or missing("shellcheck")
    subprocess.run([shellcheck, "--shell=sh", *git_hooks.install(project)], check=True)
