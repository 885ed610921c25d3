import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters

from cauterule_packs.agents.mcp import MAX_AGENT_RUN, MAX_OUTPUT, build_server
from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from cauterule_packs.setup.mcp import register
from tests.real_clients import run_client
from tests.support import CAUTER

RULE = """
id: upstream
tags: [git]
when: {trigger: git push has no upstream, command: git push, output: "branch {branch} has no upstream"}
do: {directive: Set the upstream., instead: "git push -u origin {branch}"}
"""
FAILURE = {"command": "git push", "output": "fatal: The current branch x has no upstream branch.", "exit_code": 128}


def call(repo, name, **arguments):
    async def once():
        async with Client(build_server(open_project(repo.path))) as client:
            return await client.call_tool(name, arguments)

    return asyncio.run(once())


def history(repo):
    with History.open(open_project(repo.path)) as store:
        return [step for agent_run in store.agent_runs() for step in agent_run.steps]


def test_the_sdks_client_drives_the_server_as_a_child(repo):
    async def converse():
        server = StdioServerParameters(command=str(CAUTER), args=["mcp"], cwd=repo.path, env=dict(os.environ))
        async with Client(server) as client:

            async def ask(name, **arguments):
                result = await client.call_tool(name, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            assert len((await client.list_tools()).tools) == 11
            assert (await ask("match_rules", **FAILURE))["rules"] == []
            repo.add_rule(RULE)
            assert (await ask("match_rules", **FAILURE))["rules"][0]["fix"] == "git push -u origin x"
            assert (await ask("find_rules", task="push my work"))["rules"][0]["id"] == "upstream"
            assert "at most 1000000 characters" in await ask("match_rules", command="x", output="y" * (MAX_OUTPUT + 1))
            assert "command\n  Field required" in await ask("report_failure", output="")
            assert (await ask("report_failure", **FAILURE))["rules"][0]["id"] == "upstream"
            repo.write(".cauterule/config.yaml", "disable: [upstream]\n")
            assert await ask("list_rules") == {"rules": []}

    asyncio.run(converse())
    [step] = history(repo)
    assert (step.command, step.failed, step.shown) == ("git push", True, ("upstream",))


def test_a_command_alone_gets_its_guards(repo):
    repo.add_rule("{id: g, when: {trigger: forced, command: git push -f}, do: {directive: Do not., guard: deny}}")
    assert call(repo, "match_rules", command="git push -f").structured_content["denied"] is True


def test_the_uncommitted_changes_are_checked(repo):
    repo.add_rule("{id: g, when: {trigger: t, file: '*.py', adds: TODO}, do: {directive: Do it., guard: deny}}")
    repo.write("a.py", "TODO")
    [breach] = call(repo, "check_changes").structured_content["breaches"]
    assert (breach["path"], breach["line"], breach["directive"]) == ("a.py", 1, "Do it.")


def test_cauterules_names_and_shapes(repo):
    repo.write(".cauterule/packs/git/rules/upstream.yaml", RULE)
    repo.add_rule("{id: old, status: retired, when: {trigger: push}, do: {directive: No.}}")

    def ids(name, **arguments):
        return [rule["id"] for rule in call(repo, name, **arguments).structured_content["result"]]

    assert ids("get_matching_rules_tool", task="push my work") == ids("list_rules_tool", tag="git") == ["git/upstream"]
    assert ids("list_rules_tool", status="retired") == ["old"]
    found = call(repo, "get_rule_tool", rule_id="upstream").structured_content["result"]
    assert found["do"]["directive"] == "Set the upstream."
    assert call(repo, "get_rule_tool", rule_id="none").structured_content == {"result": None}


def test_a_reported_agent_run_enters_history_once_and_redacted(repo):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    steps = [{"tool": "bash", "input": "git push", "error": f"fatal: bad token {token}"}]
    for _ in range(2):
        result = call(repo, "report_failure_tool", trajectory_json=json.dumps({"id": "T", "steps": steps}, indent=2))
        assert result.structured_content["accepted"] is True
    [step] = history(repo)
    assert step.failed
    assert token not in step.output


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("match_rules", {"command": "x", "exit_code": "bad"}, "exit_code\n  Input should be a valid integer"),
        ("get_rule", {"rule_id": "upstrem"}, "Did you mean `upstream`"),
        ("list_rules_tool", {"status": "open"}, "'active', 'retired'"),
        ("find_rules", {"task": "x", "budget": 0}, "greater than 0"),
        ("report_failure_tool", {"trajectory_json": "{"}, "not valid JSON"),
        ("report_failure_tool", {"trajectory_json": '{"id": "x"}'}, "list of `steps`"),
        ("report_failure_tool", {"trajectory_json": '{"id": "x", "steps": [1]}'}, "trajectory_json"),
        ("report_failure_tool", {"trajectory_json": "x" * (MAX_AGENT_RUN + 1)}, "at most 4000000 characters"),
    ],
)
def test_errors_name_the_cause(repo, name, arguments, cause):
    repo.add_rule(RULE)
    result = call(repo, name, **arguments)
    assert result.is_error
    assert cause in result.content[0].text
    assert len(result.content[0].text) < 1000


def test_a_broken_config_is_named(repo):
    repo.write(".cauterule/config.yaml", "disabel: []\n")
    assert "Did you mean `disable`?" in call(repo, "list_rules").content[0].text


def test_without_the_extra_the_command_says_what_to_install(repo, tmp_path):
    (tmp_path / "mcp.py").write_text("")
    assert "cauterule-packs[mcp]" in repo.cauter("mcp", env={"PYTHONPATH": str(tmp_path)}, status=2).stderr


def test_claude_code_gets_a_fix_from_the_registered_server(repo, home):
    repo.add_rule(RULE)
    register(open_project(repo.path), "claude")
    tool = "mcp__cauter__report_failure"
    run = run_client("claude", repo.path, home, [(tool, FAILURE)], ["--allowedTools", tool])
    assert "git push -u origin x" in run.requests[-1]
