"""What a teammate on Windows runs, without what Windows lacks. The docs say what was tried under Wine."""

import subprocess
import sys

import pytest

# The platform is changed only after the imports that would look for the real Windows behind it.
AS_ON_WINDOWS = """
import sys, types
import asyncio, click, git, multiprocessing, concurrent.futures.process, subprocess, sysconfig
sysconfig.get_config_vars()
sys.modules.update(dict.fromkeys(["fcntl", "termios", "resource", "pwd", "grp", "pty"]))
sys.modules["msvcrt"] = types.SimpleNamespace(LK_NBLCK=2, locking=lambda *_: None)
import os, signal
for name in ("fork", "setsid", "killpg", "geteuid", "getuid", "posix_spawnp", "uname", "nice", "O_NOFOLLOW"):
    delattr(os, name)
for name in ("SIGALRM", "SIGHUP", "SIGKILL", "SIGPIPE", "SIGQUIT"):
    delattr(signal, name)
import cauterule_packs.cli.main
sys.platform = "win32"
sys.stdout.reconfigure(encoding="cp1252")
from cauterule_packs.__main__ import main
main()
"""
RULE = "id: build\nwhen: {trigger: 构建失败, command: make, output: is stale}\ndo: {directive: Clean ✓, run: FIX}\n"


@pytest.fixture
def cauter(repo):
    def run(*args, status=0):
        done = subprocess.run(
            [sys.executable, "-c", AS_ON_WINDOWS, *args], cwd=repo.path, capture_output=True, input=b""
        )
        assert done.returncode == status, done.stderr.decode()
        return (done.stdout + done.stderr).decode()

    return run


def test_packs_rules_and_exports(repo, cauter):
    repo.add_rule(RULE.replace("FIX", "make clean"))
    cauter("pack", "install", "docker")
    assert "no problems" in cauter("validate")
    assert "构建失败" in cauter("list")
    assert "Clean ✓" in cauter("export", "--format", "markdown", "-o", "-")


def test_the_pre_commit_check(repo, cauter):
    cauter("hooks", "install")
    repo.add_rule(RULE.replace("FIX", "git push --force"))
    repo.git("add", "-A")
    assert "the commit is refused" in cauter("hooks", "run", "pre-commit", status=1)
    repo.add_rule(RULE.replace("FIX", "make clean"))
    repo.git("add", "-A")
    assert "build added" in cauter("hooks", "run", "pre-commit")


@pytest.mark.parametrize("args", [("run", "--", "true"), ("hooks", "install", "--agent", "claude")])
def test_the_rest_says_what_it_needs(cauter, args):
    assert "run it in WSL" in cauter(*args, status=2)
