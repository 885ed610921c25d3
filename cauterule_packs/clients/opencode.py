"""OpenCode."""

from cauterule_packs.clients.client import Answer, Client, Protocol
from cauterule_packs.clients.payloads import object_in, text_in
from cauterule_packs.history.readers.fields import Row
from cauterule_packs.history.steps import TIMED_OUT
from cauterule_packs.rules.event import AFTER, BEFORE, START, Event


def _result(event: Event, payload: Row) -> None:
    """As hooks/opencode.js sends it."""
    result = object_in(payload, "tool_response")
    event.output = text_in(result, "output") or text_in(payload, "error")
    event.exit = code if isinstance(code := result.get("exit"), int) else TIMED_OUT if result.get("timeout") else None
    event.refused, event.ran = "error" in payload, event.exit is not None


def _answer(_: Event, answer: Answer) -> Row:
    return {"stop": bool(answer.verdict), "text": answer.text, "command": answer.corrected}


CLIENT = Client(
    "OpenCode",
    rewrites=True,
    protocol=Protocol(
        {"SessionStart": START, "PreToolUse": BEFORE, "PostToolUse": AFTER, "PostToolUseFailure": AFTER},
        _result,
        _answer,
    ),
)
