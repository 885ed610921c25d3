"""Cursor."""

from cauterule_packs.clients.client import Answer, Client, Protocol
from cauterule_packs.clients.payloads import decision, object_in, streams, text_in
from cauterule_packs.history.readers.fields import Row
from cauterule_packs.history.steps import TIMED_OUT
from cauterule_packs.rules.event import AFTER, BEFORE, COMPACTING, SHELL, START, Event


def _adapted(payload: Row) -> Row:
    roots = payload.get("workspace_roots")
    adapted = {**payload, "session_id": text_in(payload, "conversation_id", "session_id")}
    adapted["cwd"] = text_in(payload, "cwd") or (roots[0] if isinstance(roots, list) and roots else "")
    if payload.get("hook_event_name") == "beforeShellExecution":
        adapted |= {"tool_name": SHELL, "tool_input": {"command": payload.get("command")}}
    return adapted


def _result(event: Event, payload: Row) -> None:
    if "error_message" in payload:
        kind = payload.get("failure_type", "error")
        event.output, event.exit = text_in(payload, "error_message"), TIMED_OUT if kind == "timeout" else 1
        event.refused = kind == "permission_denied"
        event.ran = not payload.get("is_interrupt") and not event.refused
    else:
        result = object_in(payload, "tool_output")
        event.output = (streams(result) or text_in(result, "output")) if result else text_in(payload, "tool_output")
        event.exit = code if isinstance(code := result.get("exitCode"), int) else None


def _answer(event: Event, answer: Answer) -> Row:
    if answer.verdict:  # its shell tool gives the model `user_message`, and others give `agent_message`
        return {"permission": "deny", "user_message": answer.text, "agent_message": answer.text}
    fields = decision(event, answer, "updated_input")
    if "additionalContext" in fields:
        fields["additional_context"] = fields.pop("additionalContext")
    return fields


CLIENT = Client(
    "Cursor",
    rewrites=True,
    hears_before=("fix",),
    export="cursor",
    root_variable="CURSOR_PROJECT_DIR",
    protocol=Protocol(
        {
            "sessionStart": START,
            "preCompact": COMPACTING,
            "preToolUse": BEFORE,
            "postToolUse": AFTER,
            "postToolUseFailure": AFTER,
            "beforeShellExecution": BEFORE,
        },
        _result,
        _answer,
        lambda route, payload: "cursor_version" in payload,
        _adapted,
    ),
)
