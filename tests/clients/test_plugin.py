import json
import re
import shutil

import pytest

from cauterule_packs.setup.entries import entries
from cauterule_packs.version import VERSION
from tests.hooking import steps, with_rules
from tests.real_clients import run_client
from tests.support import CHECKOUT

PLUGIN = CHECKOUT / "plugin"


def test_it_has_the_hooks_that_are_installed_for_a_user_and_this_version():
    hooks = json.loads((PLUGIN / "hooks/hooks.json").read_text())["hooks"]
    assert hooks == {event: [entry] for event, entry in entries("claude", for_user=True).items()}
    assert json.loads((PLUGIN / ".claude-plugin/plugin.json").read_text())["version"] == VERSION


def test_the_skills_commands_exist(repo):
    commands = set(re.findall(r"`cauter (\w+)", (PLUGIN / "skills/record-rule/SKILL.md").read_text()))
    assert len(commands) > 2 and all("Usage:" in repo.cauter(each, "--help").stdout for each in commands)


@pytest.mark.parametrize(("client", "beside_the_projects"), [("claude", True), ("copilot", False)])
def test_a_real_client_loads_its_hooks_and_its_skill(repo, home, client, beside_the_projects):
    with_rules(repo).cauter("hooks", "install", *[f"--agent={client}"] * beside_the_projects)
    script = ["touch ran && yarn add x", "make clean"]
    last = run_client(client, repo.path, home, script, ["--plugin-dir", str(PLUGIN)]).requests[-1]
    assert "npm install x" in last and last.count("A full build takes an hour.") == 1
    assert "record-rule" in last and not (repo.path / "ran").exists()
    assert [step.command for step in steps(repo)] == script


def test_installed_from_the_marketplace_it_guards_and_its_server_answers(repo, home, tmp_path):
    pytest.importorskip("mcp")
    for name in (".claude-plugin", "plugin"):
        shutil.copytree(CHECKOUT / name, tmp_path / "marketplace" / name)
    with_rules(repo)
    search = "mcp__plugin_cauter_cauter__find_rules"
    line = f"""claude plugin marketplace add {tmp_path}/marketplace && claude plugin install cauter@cauterule-packs &&
        claude -p go --allowedTools Bash,{search}"""
    script = ["touch ran && yarn add x", (search, {"task": "run make clean"})]
    requests = run_client("claude", repo.path, home, script, command=["sh", "-c", line]).requests
    assert "npm install x" in requests[1] and not (repo.path / "ran").exists()
    assert ["A full build takes an hour." in each for each in requests] == [False, False, True]
