"""Claude Code."""

from cauterule_packs.clients.client import Answer, Client, Protocol
from cauterule_packs.clients.payloads import decision, for_event, number_after, object_in, streams, text_in
from cauterule_packs.history.readers.fields import Row
from cauterule_packs.rules.event import AFTER, BEFORE, SHELL, START, Event


def _result(event: Event, payload: Row) -> None:
    response = object_in(payload, "tool_response")
    if event.name == "PostToolUseFailure":
        first, _, rest = text_in(payload, "error").partition("\n")
        event.exit = number_after("Exit code ", first)
        event.output = text_in(payload, "error") if event.exit is None else rest
        event.ran = not payload.get("is_interrupt")
    else:
        event.output, event.exit = streams(response), 0
        event.ran = not response.get("interrupted") and not response.get("backgroundTaskId")


def _adapted(payload: Row) -> Row:
    return {**payload, "tool_name": SHELL} if payload.get("tool_name") == "Monitor" else payload  # it runs a shell line


def _answer(event: Event, answer: Answer) -> Row:
    return for_event(event, decision(event, answer))


CLIENT = Client(
    "Claude Code",
    asks=True,
    rewrites=True,
    tells_the_person=True,
    export="claude",
    root_variable="CLAUDE_PROJECT_DIR",
    protocol=Protocol(
        {"SessionStart": START, "PreToolUse": BEFORE, "PostToolUse": AFTER, "PostToolUseFailure": AFTER},
        _result,
        _answer,
        adapt=_adapted,
    ),
)
