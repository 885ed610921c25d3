import json
import subprocess

import pytest

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.project import open_project
from cauterule_packs.setup import agents as hook_install
from cauterule_packs.setup.entries import entries
from tests.support import Repo

THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "./audit.sh"}]}
EVERY_AGENT = [word for agent in AGENTS for word in ("--agent", agent)]
WITH_SETTINGS = [agent for agent in AGENTS if entries(agent, False) and not hooks_of(agent).settings.route]
SETTINGS = {
    "blank": b"",
    "empty": b"{}",
    "empty over two lines": b"{\n}\n",
    "only a comment": b"// nothing yet",
    "one line": b'{"model":"x","hooks":{"PreToolUse":[{"hooks":[]}],"AfterTool":[ ]}}',
    "empty hooks": b'{\n    "version": 1,\n    "hooks": {}\n}\n',
    "own hooks": json.dumps({"hooks": {"PreToolUse": [THEIRS], "Stop": [THEIRS]}, "x": "é"}, indent=3).encode(),
    "windows": b'\xef\xbb\xbf{\r\n\t"size": 1.50,\r\n\t"url": "http:\\/\\/x"\r\n}',
    "utf-16": '{\n  "a": "é"\n}\n'.encode("utf-16"),
    "comments": b'{\n  // the theme\n  "theme": "dark" // not light\n  /* end */\n}\n',
    "a comment in the hooks": b'{\n  "hooks": { // none yet\n  }\n}\n',
}


def contents(repo):
    """Every file and folder, the git hooks and exclusions included."""
    paths = [path for path in repo.path.rglob("*") if ".git/cauterule" not in str(path)]
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mode) for path in paths}


@pytest.mark.parametrize("original", SETTINGS.values(), ids=SETTINGS)
def test_installing_keeps_the_settings_and_uninstalling_gives_back_every_byte(repo, original):
    project = open_project(repo.path)
    paths = [repo.write(hooks_of(agent).settings.files[0], original) for agent in WITH_SETTINGS]
    before, document = contents(repo), SettingsFile(paths[0]).document
    for agent, path in zip(WITH_SETTINGS, paths, strict=True):
        assert path in hook_install.install(project, agent)
        assert hook_install.install(project, agent) == []
        merged = SettingsFile(path).document
        assert all(merged[key] == value for key, value in document.items() if key != "hooks")
        assert all(merged["hooks"][event][: len(own)] == own for event, own in document.get("hooks", {}).items())
    assert hook_install.installed_agents(project) == [*WITH_SETTINGS, "vscode"]
    for agent in AGENTS:
        hook_install.uninstall(project, agent)
    assert contents(repo) == before


def test_the_command_installs_everything_and_takes_it_all_away(repo):
    before = contents(repo)
    changed = repo.json("hooks", "install", *EVERY_AGENT, "--mcp")["changed"]
    assert {".git/hooks/pre-commit", ".claude/settings.json", ".mcp.json", ".codex/config.toml"} <= set(changed)
    assert "settings.local.json" not in repo.git("status", "--porcelain", "--untracked-files=all")
    assert repo.json("hooks", "install", *EVERY_AGENT, "--mcp")["changed"] == []
    assert repo.json("hooks", "uninstall", "--agent", "claude")["changed"] == [
        ".claude/settings.json",
        ".claude/settings.local.json",
    ]
    repo.cauter("hooks", "uninstall")
    assert contents(repo) == before


def test_what_a_person_adds_afterwards_survives(repo):
    project, path = open_project(repo.path), repo.path / ".codex/hooks.json"
    hook_install.install(project, "codex")
    document = json.loads(path.read_text())
    document["hooks"]["PreToolUse"][0]["hooks"][0]["timeout"] = 3
    document["hooks"]["PreToolUse"][0]["hooks"] += THEIRS["hooks"]
    path.write_text(json.dumps(document))
    assert hook_install.outdated_agents(project) == ["codex"] and hook_install.install(project, "codex") == [path]
    assert json.loads(path.read_text())["hooks"]["PreToolUse"] == [
        {"hooks": THEIRS["hooks"]},
        entries("codex", False)["PreToolUse"],
    ]
    hook_install.uninstall(project, "codex")
    assert json.loads(path.read_text()) == {"hooks": {"PreToolUse": [{"hooks": THEIRS["hooks"]}]}}


def test_a_teammate_can_uninstall_what_was_committed(repo, tmp_path):
    for agent in AGENTS:
        hook_install.install(open_project(repo.path), agent)
    repo.commit()
    repo.git("clone", "-q", ".", tmp_path / "clone")
    for agent in AGENTS:
        hook_install.uninstall(open_project(tmp_path / "clone"), agent)
    assert {path.name for path in Repo(tmp_path / "clone").path.iterdir()} == {".git", "README.md"}


@pytest.mark.parametrize("broken", ['{"a": ', '{"hooks": []}', '{"hooks": {"AfterTool": {}}}'])
def test_broken_settings_stop_the_installation_before_anything_is_written(repo, broken):
    repo.write(".gemini/settings.json", broken)
    before = contents(repo)
    assert ".gemini/settings.json" in repo.cauter("hooks", "install", *EVERY_AGENT, status=2).stderr
    assert contents(repo) == before


@pytest.mark.parametrize("name", [".mcp.json", ".codex/config.toml"])
def test_so_does_a_broken_list_of_servers(repo, name):
    repo.write(name, '{"a": ')
    before = contents(repo)
    assert name in repo.cauter("hooks", "install", *EVERY_AGENT, "--mcp", status=2).stderr
    assert contents(repo) == before


@pytest.mark.parametrize("agent", WITH_SETTINGS)
def test_where_cauter_is_missing_every_command_exits_0_and_only_the_start_says_so(agent):
    for event, entry in entries(agent, False).items():
        [hook] = entry.get("hooks", [entry])
        line = hook.get("command") or hook["bash"]
        done = subprocess.run(["/bin/sh", "-c", line], env={"PATH": "/nonexistent"}, capture_output=True)
        assert done.returncode == 0 and bool(done.stdout) == (event.lower() == "sessionstart")
        assert not done.stdout or "not enforced" in next(iter(json.loads(done.stdout).values()))
