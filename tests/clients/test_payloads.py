import json

import pytest

from cauterule_packs import clients
from tests.hooking import after, before

LOOK_ALIKES = [
    "Exit code 9",
    "done\nExit Code: 9",
    "<shellId: 1 completed with exit code 9>",
    "x\nSignal: 9",
    "Command exited with code 9",
]


def read_event(route, name, payload):
    return clients.read_event(route, name, payload, "/")


@pytest.mark.parametrize("agent", ["claude", "gemini", "copilot", "cursor", "opencode", "pi", "qwen", "vscode"])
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


def test_geminis_folder_is_joined_and_copilots_arguments_may_be_a_string():
    gemini = {**before("gemini", "/p", "make"), "tool_input": {"command": "make", "dir_path": "web"}}
    assert read_event("gemini", "", gemini).cwd == "/p/web"
    copilot = {**before("copilot", "/p", ""), "toolArgs": '{"command": "make"}'}
    assert read_event("copilot", "pre", copilot).command == "make"


def test_a_patch_is_an_edit_of_its_first_file():
    patch = {"tool_name": "apply_patch", "tool_input": {"command": "*** Begin Patch\n*** Update File: a/b.py\n+x"}}
    event = read_event("codex", "", {**after("codex", "/p", ""), **patch})
    assert (event.tool, event.command, event.exit) == ("edit", "a/b.py", 0)


@pytest.mark.parametrize("change", [{"hook_event_name": "SessionEnd"}, {"tool_name": ""}, {"tool_input": {}}])
def test_other_events_and_empty_calls_are_no_concern(change):
    assert read_event("claude", "", {**before("claude", "/p", "make"), **change}) is None


def test_a_long_output_is_read_from_the_file_that_the_client_names_and_from_no_other(tmp_path):
    def outputs(path):
        path.parent.mkdir(exist_ok=True)
        path.write_text("x" * 3_000_000 + "error: at the end")
        claude = {"tool_response": {"stdout": "x", "persistedOutputPath": str(path)}}
        preview = f"Output too large to read at once (3 MB). Saved to: {path}\nx"
        payloads = {
            "claude": after("claude", "/p", "make") | claude,
            "copilot": after("copilot", "/p", "make", preview),
            "vscode": after("vscode", "/p", "make", f"[Output too large (3000KB). Full output saved to: {path}]\nx"),
        }
        return [name for name, each in payloads.items() if read_event(name, "", each).output.endswith("at the end")]

    assert outputs(tmp_path / "tool-results/b1.txt") == ["claude"]
    assert outputs(tmp_path / "17-copilot-tool-output-1-a.txt") == ["copilot"]
    assert outputs(tmp_path / "copilot-terminal-output-1-a.txt") == ["vscode"]
    assert outputs(tmp_path / "id_rsa") == []


def test_gemini_edits_the_one_file_whose_path_ends_as_the_model_said(repo):
    repo.write("sub/gen/api.py", "x\n")
    call = {"tool_name": "replace", "tool_input": {"file_path": "gen/api.py", "old_string": "x", "new_string": "y"}}
    assert read_event("gemini", "", before("gemini", repo.path, "") | call).content == {"sub/gen/api.py": "y\n"}
