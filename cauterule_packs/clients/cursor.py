"""Cursor."""

from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.clients import client
from cauterule_packs.clients.client import TIMEOUT, Answer, Client
from cauterule_packs.clients.shared.fields import Row, exit_code
from cauterule_packs.clients.shared.payloads import decision, object_in, streams, text_in
from cauterule_packs.history.steps import TIMED_OUT
from cauterule_packs.history.tools import mcp_name
from cauterule_packs.rules.event import AFTER, BEFORE, COMPACTING, FINISH, PROMPT, SHELL, START, Event


def _adapted(payload: Row) -> Row | None:
    name, tool, roots = payload["hook_event_name"], text_in(payload, "tool_name"), payload.get("workspace_roots")
    fields = {**payload, "session_id": text_in(payload, "conversation_id", "session_id")}
    fields["cwd"] = text_in(payload, "cwd") or (roots[0] if isinstance(roots, list) and roots else "")
    if name == "beforeShellExecution":
        fields |= {"moment": BEFORE, "tool_name": SHELL, "tool_input": {"command": payload.get("command")}}
    elif name == "beforeMCPExecution":  # the only event that names the server
        fields["tool_name"] = mcp_name(text_in(payload, "mcp_server_name"), tool)
    elif tool.startswith("MCP:"):
        return None if name == "preToolUse" else {**fields, "tool_name": mcp_name("", tool.removeprefix("MCP:"))}
    return None if name == "stop" and payload.get("status") in ("aborted", "error") else fields


def _result(event: Event, payload: Row) -> None:
    if "error_message" in payload:
        kind = payload.get("failure_type", "error")
        event.output, event.exit = text_in(payload, "error_message"), TIMED_OUT if kind == "timeout" else 1
        event.refused = kind == "permission_denied"
        event.ran = not payload.get("is_interrupt") and not event.refused
    else:
        result = object_in(payload, "tool_output")
        event.output = (streams(result) or text_in(result, "output")) if result else text_in(payload, "tool_output")
        event.exit = exit_code(result.get("exitCode"))


def _answer(event: Event, answer: Answer) -> Row:
    if event.moment == FINISH:
        return {"followup_message": answer.text}
    if answer.verdict and event.moment == BEFORE:  # its shell tool gives the model the first, and others the second
        return {"permission": "deny", "user_message": answer.text, "agent_message": answer.text}
    fields = decision(event, answer, "updated_input")
    if "additionalContext" in fields:
        fields["additional_context"] = fields.pop("additionalContext")
    return fields


def _front_matter(globs: Sequence[str]) -> str:
    """Not YAML: quotes would be taken as part of the glob."""
    scope = f"globs: {','.join(globs)}\nalwaysApply: false" if globs else "globs:\nalwaysApply: true"
    return f"---\ndescription: Rules from cauter\n{scope}\n---\n"


_EXPORT = client.ExportTarget(
    ".cursor/rules/cauter.mdc",
    opening=_front_matter(()),
    scoped_file=".cursor/rules/cauter-*.mdc",
    front_matter=_front_matter,
    also_loads=("AGENTS.md", ".cursorrules", ".cursor/rules/**/*.mdc"),
)
CLIENT = Client(
    "Cursor",
    rewrites=True,
    hears_before=("fix",),
    export="cursor",
    root_variable="CURSOR_PROJECT_DIR",
    shell_variable="CURSOR_AGENT",
    hooks=client.Hooks(
        {
            "sessionStart": START,
            "beforeSubmitPrompt": PROMPT,
            "preCompact": COMPACTING,
            "preToolUse": BEFORE,
            "beforeMCPExecution": BEFORE,
            "postToolUse": AFTER,
            "postToolUseFailure": AFTER,
            "stop": FINISH,
        },
        _result,
        _answer,
        client.Settings(
            (".cursor/hooks.json",),
            lambda name: Path.home() / name,
            client.Servers(".cursor/mcp.json"),
            lambda command: {"command": command, "timeout": TIMEOUT},
            one_command=True,
            versioned=True,
            next_step="When Cursor asks whether you trust this workspace, say yes.",
        ),
        _adapted,
        ("claude",),
        lambda payload, env: "cursor_version" in payload,
        keeps_shell=True,
    ),
    instructions=client.Instructions(
        {"cursor": _EXPORT, "cursorrules": client.ExportTarget(".cursorrules")},
        (".cursor/rules/**/*.mdc",),
        (".cursorignore",),
    ),
)
