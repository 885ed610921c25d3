"""Copilot CLI."""

from cauterule_packs.clients.client import Answer, Client, Protocol
from cauterule_packs.clients.payloads import decision, for_event, number_after, object_in, text_in
from cauterule_packs.history.readers.fields import Row
from cauterule_packs.rules.event import AFTER, BEFORE, COMPACTING, START, Event


def _sent(route: str, payload: Row) -> bool:
    if "toolName" in payload or "tool_result" in payload:
        return True
    return route == "claude" and "timestamp" in payload and not {"tool_use_id", "cursor_version"} & payload.keys()


def _result(event: Event, payload: Row) -> None:
    text = text_in(object_in(payload, "toolResult", "tool_result"), "textResultForLlm", "text_result_for_llm")
    rest, _, last = text.rstrip().rpartition("\n")
    if last.startswith("<") and last.endswith(">"):
        event.serial = last
        event.exit = number_after("", last[:-1].partition(" with exit code ")[2])
    event.output = (text or text_in(payload, "error")) if event.exit is None else rest
    event.ran = bool(text) and (event.exit is not None or not last.startswith("<command "))
    event.refused = not text and bool(event.output)


def _answer(event: Event, answer: Answer) -> Row:
    if event.is_borrowed and event.moment == BEFORE:
        return for_event(event, decision(event, answer))
    return decision(event, answer, "modifiedArgs")


CLIENT = Client(
    "Copilot CLI",
    asks=True,
    rewrites=True,
    export="copilot",
    root_variable="COPILOT_PROJECT_DIR",
    protocol=Protocol(
        {
            "sessionStart": START,
            "preCompact": COMPACTING,
            "preToolUse": BEFORE,
            "postToolUse": AFTER,
            "postToolUseFailure": AFTER,
        },
        _result,
        _answer,
        _sent,
    ),
)
