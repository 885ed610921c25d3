import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cauterule_packs import clients
from cauterule_packs.clients import AGENTS
from tests.hooking import after, before
from tests.support import SHARED, needs_shared

LOOK_ALIKES = ["Exit code 9", "done\nExit Code: 9", "<shellId: 1 completed with exit code 9>", "x\nSignal: 9"]


def read_event(route, name, payload):
    return clients.read_event(route, name, payload, "/")


@pytest.mark.parametrize("agent", ["claude", "gemini", "copilot", "cursor", "opencode"])
@pytest.mark.parametrize("exit", [0, 3])
@pytest.mark.parametrize("output", ["plain\ntext", *LOOK_ALIKES])
def test_the_exit_code_is_the_agents_and_not_text_that_looks_like_it(agent, exit, output):
    event = read_event(agent, "", after(agent, "/p", "make", output, exit))
    assert (event.exit, event.output, event.ran, event.moment) == (exit, output, True, "after")


def test_codexs_exit_code_comes_from_its_transcript(tmp_path):
    payload = {**after("codex", "/p", "make", "boom"), "transcript_path": str(tmp_path / "rollout.jsonl")}
    assert read_event("codex", "", payload).exit is None
    items = [
        {"type": "CommandExecution", "id": payload["tool_use_id"], "exit_code": 2, "aggregated_output": "x" * 300_000},
        {"type": "CommandExecution", "id": payload["tool_use_id"] + "0", "exit_code": 0},
    ]
    rows = [json.dumps({"payload": {"type": "item_completed", "item": item}}) for item in items]
    (tmp_path / "rollout.jsonl").write_text("\n".join([*rows, '{"half a line']))
    assert read_event("codex", "", payload).exit == 2


@pytest.mark.parametrize(
    ("agent", "result"),
    [
        ("claude", {"tool_response": {"stdout": "", "backgroundTaskId": "b1"}}),
        ("claude", {"hook_event_name": "PostToolUseFailure", "error": "Exit code 137", "is_interrupt": True}),
        ("gemini", {"tool_response": {"llmContent": "Command moved to background (PID: 5)."}}),
        ("copilot", {"toolResult": {"textResultForLlm": "<command started in background with shellId: 2>"}}),
        ("cursor", {"error_message": "Denied", "failure_type": "permission_denied"}),
    ],
)
def test_a_command_with_no_result_did_not_run(agent, result):
    assert not read_event(agent, "", {**after(agent, "/p", "make"), **result}).ran


def test_cursors_documented_payloads():
    common = {"conversation_id": "c", "cursor_version": "2", "workspace_roots": ["/p"], "transcript_path": None}
    shell = read_event(
        "cursor", "", {**common, "hook_event_name": "beforeShellExecution", "command": "make", "cwd": ""}
    )
    assert (shell.moment, shell.command, shell.cwd, shell.session) == ("before", "make", "/p", "c")
    failure = {"hook_event_name": "postToolUseFailure", "error_message": "boom", "failure_type": "error"}
    event = read_event("claude", "", {**before("cursor", "/p", "make"), **failure})
    assert (event.agent, event.exit, event.output, event.ran) == ("cursor", 1, "boom", True)


def test_geminis_folder_is_joined_and_copilots_arguments_may_be_a_string():
    gemini = {**before("gemini", "/p", "make"), "tool_input": {"command": "make", "dir_path": "web"}}
    assert read_event("gemini", "", gemini).cwd == "/p/web"
    copilot = {**before("copilot", "/p", ""), "toolArgs": '{"command": "make"}'}
    assert read_event("copilot", "pre", copilot).command == "make"


def test_a_patch_is_an_edit_of_its_first_file():
    patch = {"tool_name": "apply_patch", "tool_input": {"command": "*** Begin Patch\n*** Update File: a/b.py\n+x"}}
    event = read_event("codex", "", {**after("codex", "/p", ""), **patch})
    assert (event.tool, event.command, event.exit) == ("edit", "a/b.py", 0)


@pytest.mark.parametrize("change", [{"hook_event_name": "Stop"}, {"tool_name": ""}, {"tool_input": {}}])
def test_other_events_and_empty_calls_are_no_concern(change):
    assert read_event("claude", "", {**before("claude", "/p", "make"), **change}) is None


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["command", "error", "stdout"]), inner),
    max_leaves=3,
)


@given(st.sampled_from(list(AGENTS)), st.data(), _VALUES)
def test_a_field_of_any_type_raises_nothing(agent, data, value):
    payload = after(agent, "/p", "make", "boom", 2)
    event = read_event(agent, "", {**payload, data.draw(st.sampled_from(sorted(payload))): value})
    assert event is None or (isinstance(event.command, str) and isinstance(event.output, str))


@needs_shared
def test_the_recorded_payloads_of_the_real_clients():
    seen = 0
    for path in (SHARED / "payloads").glob("*/*.json"):
        route = "claude" if path.name.startswith("via-claude") else path.parent.name.partition("-")[0]
        name = "" if path.stem.startswith(("p", "via")) else path.stem.removeprefix("session-")
        event = read_event(route, name, json.loads(path.read_bytes()))
        assert (event is not None) == any(each in path.stem for each in ("pre", "post", "start")), path
        if event:
            seen += 1
            assert (event.agent, event.moment == "before") == (
                path.parent.name.partition("-")[0],
                "pre" in path.stem,
            ), path
        if event and event.moment == "after" and event.agent != "codex":
            assert bool(event.exit) == ("failure" in path.stem or "not-found" in path.stem), path
            assert "xit code" not in event.output.lower() and "PGID" not in event.output, path
    assert seen > 20
