"""OpenCode. It has no hook settings, so its payloads are those of our plugin, hooks/opencode.js."""

from pathlib import Path

from cauterule_packs.clients.client import Answer, Client, Environment, Hooks, Servers, Settings
from cauterule_packs.clients.shared.payloads import object_in, split_mcp_name, text_in
from cauterule_packs.clients.shared.settings import within
from cauterule_packs.history.readers.fields import Row, mapping
from cauterule_packs.history.steps import TIMED_OUT
from cauterule_packs.project import base_folder
from cauterule_packs.rules.event import AFTER, BEFORE, FINISH, PROMPT, START, Event


def _adapted(payload: Row, _: Environment) -> Row:
    tool, servers = text_in(payload, "tool_name"), mapping(payload.get("servers"))
    if any(tool.startswith(f"{server}_") for server in servers):
        return {**payload, "tool_name": split_mcp_name(tool, "_", servers)}
    return payload


def _result(event: Event, payload: Row) -> None:
    result = object_in(payload, "tool_response")
    event.output = text_in(result, "output") or text_in(payload, "error")
    event.exit = code if isinstance(code := result.get("exit"), int) else TIMED_OUT if result.get("timeout") else None
    event.refused, event.ran = "error" in payload, event.exit is not None


def _answer(_: Event, answer: Answer) -> Row:
    return {"stop": bool(answer.verdict), "text": answer.text, "command": answer.corrected}


CLIENT = Client(
    "OpenCode",
    rewrites=True,
    sends_back=False,  # `opencode run` has ended by the time that the plugin hears of it
    shell_variable="OPENCODE",
    without_tools=("env", 'OPENCODE_PERMISSION={"*":"deny"}', "opencode", "run", "--pure"),
    hooks=Hooks(
        {
            "SessionStart": START,
            "UserPromptSubmit": PROMPT,
            "PreToolUse": BEFORE,
            "PostToolUse": AFTER,
            "PostToolUseFailure": AFTER,
            "Stop": FINISH,
        },
        _result,
        _answer,
        Settings(
            (".opencode/plugins/cauter.js",),
            within(lambda: Path(base_folder("XDG_CONFIG_HOME", ".config"), "opencode")),
            Servers(".opencode/opencode.json", "mcp", {"type": "local", "command": ["cauter", "mcp"]}),
            plugin="opencode.js",
        ),
        _adapted,
    ),
)
