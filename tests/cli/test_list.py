import os
import pty
import subprocess

from tests.support import CAUTER


def test_a_filter_that_leaves_nothing_is_not_taken_for_an_empty_project(repo):
    assert "No rules here" in repo.cauter("list", "--tag", "web").stderr
    repo.add_rule("{id: r, when: {trigger: make fails, command: make}, do: {directive: Mend it.}}")
    assert "Nothing fits the filter" in repo.cauter("list", "--tag", "web").stderr


def test_rules_that_stop_come_first_and_a_terminal_gets_one_screen(repo):
    repo.cauter("pack", "install", "git")
    repo.cauter("new", "z", "--policy", "never-run")
    piped = repo.cauter("list").stdout
    assert piped.startswith("Stop the agent:\n  z ") and "git/push-no-upstream" in piped
    ours, theirs = pty.openpty()
    subprocess.run([CAUTER, "list"], cwd=repo.path, stdout=theirs, check=True, timeout=120)
    screen = os.read(ours, 4096).decode()
    assert "git/guard-reset-hard" in screen and "cauter list --pack git" in screen
    assert "git/push-no-upstream" not in screen
