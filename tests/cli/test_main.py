import os
import re
import subprocess
import sys

import click
import pytest

from cauterule_packs.cli import ground
from cauterule_packs.cli.main import cauter
from cauterule_packs.grounding import embeddings
from tests.support import CAUTER


def test_help_is_grouped_and_imports_no_command():
    done = subprocess.run([sys.executable, "-X", "importtime", CAUTER, "--help"], capture_output=True, text=True)
    assert "Learn from your agents:" in done.stdout
    assert not {"git", "jsonschema", "ruamel.yaml", "rich"} & {line.split()[-1] for line in done.stderr.splitlines()}


def test_help_lists_the_everyday_commands_and_help_all_every_one(repo):
    def listed(*args):
        return set(re.findall(r"(?m)^  ([a-z]+) +[A-Z]", repo.cauter(*args).stdout))

    everyday = "init hooks doctor pack learn promote new validate replay diff list check run export report undo"
    assert listed("--help") == listed("help") == set(everyday.split())
    assert listed("help", "--all") == set(cauter.list_commands(None)) - {"help"}
    assert repo.cauter("help", "pack", "install").stdout == repo.cauter("pack", "install", "--help").stdout


def test_a_misspelt_command_gets_a_suggestion(repo):
    assert "Did you mean 'validate'?" in repo.cauter("valdate", status=2).stderr


def test_a_command_by_another_programs_name_gets_ours(repo):
    for typed, meant in {"status": "doctor", "install": "init", "restore": "undo"}.items():
        assert f"Did you mean '{meant}'?" in repo.cauter(typed, status=2).stderr


def test_completion_works_in_bash():
    script = """
        eval "$(_CAUTER_COMPLETE=bash_source cauter)"
        complete_line() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMPREPLY=(); _cauter_completion cauter; }
        complete_line cauter le; echo "${COMPREPLY[@]}"
        complete_line cauter pack inst; echo "${COMPREPLY[@]}"
        complete_line cauter learn --br; echo "${COMPREPLY[@]}"
    """
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["learn", "install", "--branch"]


def test_colour_only_on_a_terminal_and_never_a_logs_control_characters(repo):
    repo.add_rule('{id: r, when: {trigger: make fails, command: make}, do: {directive: "Mend \\e]0;x\\a\\e[2Jit."}}')

    def on_terminal(**env):
        ours, theirs = os.openpty()
        arguments = [CAUTER, "match", "--command", "make", "--exit", "1"]
        subprocess.run(arguments, cwd=repo.path, stdin=subprocess.DEVNULL, stdout=theirs, env={**os.environ, **env})
        return os.read(ours, 4096).decode()

    assert "\x1b[1m" in on_terminal()
    assert on_terminal(NO_COLOR="1") == "r\r\n  Mend it.\r\n"
    assert repo.cauter("match", "--command", "make", "--exit", "1").stdout == "r\n  Mend it.\n"


def test_a_closed_pipe_is_no_error(repo):
    repo.cauter("pack", "install", "git")
    done = subprocess.run(["bash", "-c", "cauter list --json | true"], cwd=repo.path, capture_output=True, text=True)
    assert done.stderr == ""


def test_every_command_takes_json_but_those_that_only_act():
    def without_json(command, path):
        if not isinstance(command, click.Group):
            return [] if any("--json" in each.opts for each in command.params) else [" ".join(path)]
        context = click.Context(command)
        below = {name: command.get_command(context, name) for name in command.list_commands(context)}
        return [found for name, each in below.items() for found in without_json(each, [*path, name])]

    acting = {"init", "demo", "hooks run", "run", "new", "mcp", "hook", "help"}
    assert set(without_json(cauter, [])) <= acting | {
        "pack new",
        "pack disable",
        "pack enable",
        "pack override",
        "hooks allow",
    }


def test_completing_a_line_downloads_nothing(monkeypatch):
    downloads = []
    monkeypatch.setattr(embeddings, "download", lambda: downloads.append("model"))
    ground.command.make_context("ground", ["--download"], resilient_parsing=True)
    assert downloads == []
    ground.command.make_context("ground", ["--download"])
    assert downloads == ["model"]


@pytest.mark.parametrize("line", ["init", "inject -", "match --command make --exit 1"])
def test_a_closed_stdin_is_an_empty_one(repo, line):
    done = subprocess.run(["bash", "-c", f"cauter {line} <&-"], cwd=repo.path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("command", ["ingest", "learn"])
def test_a_named_file_that_is_no_transcript_is_unreadable_input(repo, command):
    assert "nothing could be read" in repo.cauter(command, "README.md", status=2).stderr
