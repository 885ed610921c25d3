"""The order in which VS Code tells a hook of things, as seen in the real editor."""

import json

import pytest

from tests.hooking import NO_YARN, QUIET, a_file_call, answered, before, hook

CHECKED = """{format: 3, id: checked, do: {directive: Check before you finish., run: make check, guard: deny},
    when: {trigger: code is unchecked, at: finish, if: {changed: ["*.ts"], not: {ran: make check}}}}"""


def test_a_file_that_is_written_after_its_edit_was_reported_is_the_agents_work(repo):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.add_rule(CHECKED)
    repo.commit()
    edit = before("vscode", repo.path, "") | a_file_call("vscode", "edit", repo.path / "a.ts")
    answered(repo, "vscode", edit)
    answered(repo, "vscode", edit | {"hook_event_name": "PostToolUse", "tool_response": ""})
    repo.write("a.ts", "x\n")
    finish = {"hook_event_name": "Stop", "session_id": "one", "cwd": str(repo.path)}
    assert "Check before you finish." in json.dumps(answered(repo, "vscode", finish))


@pytest.mark.parametrize(
    ("line", "output", "counts"),
    [
        ("make check", "", False),
        ("make check", "checking 3 files", False),
        ("make check && echo passed", "checking 3 files", False),
        ("make check; echo passed", "passed", False),
        ("make check && echo passed", "checking 3 files\npassed", True),
        ("make check", "=== 4 passed in 0.1s ===", True),
    ],
)
def test_with_no_exit_code_a_check_counts_only_if_its_output_shows_a_pass(repo, line, output, counts):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.add_rule(CHECKED.replace('at: finish, if: {changed: ["*.ts"], ', "command: git push, if: {"))
    repo.commit()
    result = before("vscode", repo.path, line) | {"hook_event_name": "PostToolUse", "tool_response": output}
    assert ("&& echo passed" in json.dumps(answered(repo, "vscode", result))) != counts
    assert bool(answered(repo, "vscode", before("vscode", repo.path, "git push"))) != counts


def test_only_the_first_hook_that_gets_an_event_answers_and_it_may_ask_again(repo):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.add_rule(NO_YARN)
    for routes in (["copilot", "claude", "claude", "copilot"], ["claude", "copilot", "copilot", "claude"]):
        call = before("vscode", repo.path, "yarn add x") | {"timestamp": "2026-02-09T10:30:00.000Z"}
        assert [bool(hook(repo, route, call)) for route in routes] == [True, False, False, True]
