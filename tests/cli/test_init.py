import json
import os
import pty
import re
import shutil
import subprocess

import pytest

from tests.hooking import before
from tests.support import CAUTER, Repo


@pytest.fixture(autouse=True)
def only_git(monkeypatch, tmp_path):
    """No agent of this machine is found."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", os.pathsep.join([str(CAUTER.parent), str(tmp_path / "bin"), "/usr/bin", "/bin"]))


def packs_of(repo):
    return {each["name"] for each in repo.json("pack", "list")["packs"]}


def test_off_a_terminal_it_installs_nothing_and_a_second_run_changes_nothing(repo):
    repo.write("docs/a.md", "")
    repo.write("CLAUDE.md", "")
    assert "`cauter init --yes` will install hooks for git and Claude Code" in repo.cauter("init", cwd="docs").stdout
    config = repo.path / ".cauterule/config.yaml"
    config.write_text(config.read_text() + "learn: off\n")
    repo.commit()
    repo.cauter("init")
    repo.cauter("validate")
    assert repo.git("status", "--porcelain") == ""
    assert repo.json("list") == {"rules": []}
    assert not (repo.path / ".git/hooks/pre-commit").exists()


@pytest.mark.parametrize(("answer", "packs"), [(b"y\n", {"git", "shell", "python"}), (b"n\n", set())])
def test_on_a_terminal_it_asks(repo, answer, packs):
    repo.write("pyproject.toml", "")
    ours, theirs = pty.openpty()
    os.write(ours, answer)
    subprocess.run([CAUTER, "init"], cwd=repo.path, stdin=theirs, stdout=theirs, check=True, timeout=120)
    assert packs_of(repo) == packs
    for made in (".git/hooks/pre-commit", ".git/cauterule/consent", ".cauterule"):
        assert (repo.path / made).exists() == bool(packs)


def test_it_ends_with_what_the_installed_hook_answers_and_harms_nothing(repo, home):
    (home / ".codex").mkdir()
    repo.write(".claude/settings.json", '{"model": "mine"}\n')
    repo.commit()
    repo.write("README.md", "Unsaved.\n")
    index = (repo.path / ".git/index").read_bytes()
    said = repo.cauter("init", "--yes").stdout
    assert "hooks for git, Claude Code and Codex" in said
    assert "git add .cauterule .claude/settings.json .codex/hooks.json\n" in said
    assert (repo.path / ".git/index").read_bytes() == index
    assert (repo.path / "README.md").read_text() == "Unsaved.\n"
    assert repo.json("report")["trajectories"] == 0
    settings = json.loads((repo.path / ".claude/settings.json").read_text())
    assert settings["model"] == "mine"
    hook = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
    payload = json.dumps(before("claude", repo.path, "git reset --hard"))
    answer = json.loads(subprocess.check_output(hook, shell=True, cwd=repo.path, input=payload, text=True))
    assert "`git reset --hard`" in said
    rule, at_stake = re.fullmatch(r"  (Rule .+) stops it. (At stake: .+)", said.splitlines()[-1]).groups()
    assert all(each in answer["hookSpecificOutput"]["permissionDecisionReason"] for each in (at_stake, rule))
    assert len(said.splitlines()) <= 14
    assert said.count("git/guard-") == 1 and said.count(".codex/hooks.json") == 1


def test_a_second_run_brings_back_no_pack_that_the_team_left_out(repo):
    repo.cauter("init", "--yes", "--agent", "gemini")
    repo.cauter("pack", "remove", "shell")
    repo.commit()
    said = repo.cauter("init", "--yes").stdout
    assert said.startswith("Already installed: hooks for git and Gemini CLI.")
    assert "git add" not in said
    assert repo.git("status", "--porcelain") == ""


def test_an_empty_repository_gets_a_stop_too(tmp_path):
    said = Repo.create(tmp_path / "empty", commit=False).cauter("init", "--yes").stdout
    assert "No coding agent was found" in said and "once you have set it up" in said
    assert "Rule git/guard-clean" in said


def test_an_instruction_that_commits_broke_comes_last_and_can_be_enforced(repo):
    repo.write("AGENTS.md", "Do not modify existing files in `db/`.\n")
    repo.write("db/1.sql", "a")
    repo.commit()
    repo.write("db/1.sql", "b")
    repo.commit()
    said = repo.cauter("init", "--yes").stdout
    assert "Merged commits broke this" in said
    repo.cauter(*said.rpartition("To enforce it: cauter ")[2].split())
    assert "(deny)" in repo.cauter("match", "--edit", "db/1.sql", stdin="c").stdout


def test_settings_that_cannot_be_read_are_left_alone_and_hold_up_no_other_agent(repo):
    broken = repo.write(".claude/settings.json", "{")
    repo.write("GEMINI.md", "")
    done = repo.cauter("init", "--yes")
    assert "Claude Code is not set up" in done.stderr
    assert "hooks for git and Gemini CLI" in done.stdout
    assert broken.read_text() == "{"


def test_it_says_when_it_found_no_instruction_and_where_the_rest_are(repo):
    repo.write("AGENTS.md", "Keep functions short.\n")
    assert "no instruction to start enforcing" in repo.cauter("init", "--yes").stdout
    repo.write("AGENTS.md", "".join(f"- Never run `make {each}`.\n" for each in ("ship", "seed", "wipe", "tag")))
    rest = repo.cauter("init", "--yes").stdout.partition("And 3 more: cauter ")[2].splitlines()[0]
    assert repo.cauter(*rest.split()).stdout.count(" deny ") == 4


def test_it_says_how_many_rules_it_added(repo):
    printed = repo.cauter("init", "--yes").stdout
    assert f"Of these {len(repo.json('list')['rules'])}, " in printed
