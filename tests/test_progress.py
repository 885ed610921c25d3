"""The line of progress, on a real terminal. A git that waits for a file makes any command as slow as a test needs."""

import contextlib
import json
import os
import pty
import select
import shutil
import subprocess
import time

import pytest

from tests.support import CAUTER


class Terminal:
    def __init__(self, repo, *args, stdout=None):
        self.ours, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [CAUTER, *args], cwd=repo.path, stdin=theirs, stdout=stdout or theirs, stderr=theirs
        )
        os.close(theirs)
        self.said = ""

    def read(self, until=None, seconds=60):
        end = time.monotonic() + seconds
        with contextlib.suppress(OSError):  # the command has ended
            while not (until and until in self.said) and time.monotonic() < end:
                if select.select([self.ours], [], [], 0.1)[0]:
                    self.said += (data := os.read(self.ours, 4096)).decode()
                    if not data:
                        break
        assert until is None or until in self.said
        return self.said

    def screen(self):
        """The lines that are left once it has ended."""
        lines = []
        for written in self.read().split("\r\n"):
            line = ""
            for part in written.split("\r"):
                line = part + line[len(part) :]
            lines.append(line.rstrip())
        self.process.wait()
        os.close(self.ours)
        return [line for line in lines if line]


@pytest.fixture
def slow_git(repo, tmp_path, monkeypatch):
    """Returns the function that lets git go on."""
    repo.cauter("init")
    script, gate = tmp_path / "bin" / "git", tmp_path / "go"
    script.parent.mkdir()
    script.write_text(
        f"""#!/bin/sh
case "$*" in
  *ls-remote*) printf 'Username: ' >/proc/$PPID/fd/2 ;;
  *ls-files*) ;;
  *) exec {shutil.which("git")} "$@" ;;
esac
while ! [ -e {gate} ]; do sleep 0.05; done
exec {shutil.which("git")} "$@"
"""
    )
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{script.parent}{os.pathsep}{os.environ['PATH']}")
    yield gate.touch
    gate.touch()


def test_a_silent_command_says_that_it_is_working_and_leaves_no_trace(repo, slow_git):
    terminal = Terminal(repo, "validate")
    terminal.read(until="cauter validate is working (")
    slow_git()
    assert terminal.screen() == repo.cauter("validate").stderr.splitlines()


def test_json_holds_nothing_of_it(repo, slow_git):
    terminal = Terminal(repo, "validate", "--json", stdout=subprocess.PIPE)
    terminal.read(until="is working")
    slow_git()
    assert json.load(terminal.process.stdout)["rules"] == 0
    assert terminal.screen() == []


def test_nothing_is_added_off_a_terminal(repo, slow_git):
    process = subprocess.Popen([CAUTER, "validate", "--json"], cwd=repo.path, stdout=-1, stderr=-1)
    time.sleep(1.6)
    slow_git()
    assert process.communicate()[1] == b""


@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="the stand-in for git finds the terminal there")
def test_it_stands_still_while_git_may_be_asking(repo, slow_git):
    terminal = Terminal(repo, "pack", "list", f"file://{repo.path}")
    terminal.read(until="Username: ")
    assert terminal.read(seconds=1.6).endswith("cauter pack is working... Username: ")
    slow_git()
    terminal.screen()


@pytest.mark.parametrize("command", ["uninstall", "init"])
def test_it_is_not_drawn_over_a_question(repo, command):
    if command == "uninstall":
        repo.cauter("hooks", "install")
    terminal = Terminal(repo, command)
    asked = terminal.read(until="]: ")
    assert terminal.read(seconds=1.6) == asked
    os.write(terminal.ours, b"n\n")
    terminal.screen()


def test_the_child_of_run_has_the_terminal_to_itself(repo):
    assert Terminal(repo, "run", "--", "sleep", "1.6").read() == ""
