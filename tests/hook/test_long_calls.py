import json

import pytest

from tests.hooking import QUIET, after, answered, before, steps

SCHEMA = """{id: schema, when: {trigger: the build lacks a schema, command: make, output: schema is missing},
    do: {directive: Generate it first., run: make gen}}"""


@pytest.fixture
def repo(repo):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.add_rule(SCHEMA)
    return repo


@pytest.mark.parametrize(
    ("line", "ends_in", "handed_over"),
    [
        ("cd web && make | tail", "web", ": make gen && make | tail"),
        ("make | tail; cd web", "web", ": cd .. && make gen"),
        ("(cd web && make | tail)", "", "cd web && make gen"),
    ],
)
def test_a_fix_works_from_where_the_agents_shell_now_is(repo, line, ends_in, handed_over):
    repo.write("web/Makefile", "")
    answered(repo, "claude", call := before("claude", repo.path, line))
    result = after("claude", repo.path / ends_in, line, "error: schema is missing")
    assert handed_over in json.dumps(answered(repo, "claude", result | {"tool_use_id": call["tool_use_id"]}))
    assert [step.cwd for step in steps(repo)] == [""]


def test_a_slow_command_is_one_step_and_its_failure_gets_advice_once(repo):
    def result(tool, text):
        arguments = {"shellId": "b1", **({"command": "make"} if tool == "bash" else {})}
        fields = {"toolName": tool, "toolArgs": arguments, "toolResult": {"textResultForLlm": text}}
        return "Generate it first." in json.dumps(answered(repo, "copilot", before("copilot", repo.path, "") | fields))

    running = "<command with shellId: b1 is still running after 30 seconds.>"
    ended = "error: schema is missing\n<shellId: b1 completed with exit code 2>"
    calls = [("read_bash", ended), ("bash", running), ("read_bash", running), *[("read_bash", ended)] * 2]
    assert [result(*call) for call in calls] == [False, False, False, True, False]
    assert [(step.command, step.exit) for step in steps(repo)] == [("make", 2)]
