"""Codex."""

import os

from cauterule_packs.clients.client import Answer, Client, Protocol
from cauterule_packs.clients.payloads import decision, decoded, for_event, object_in, text_in
from cauterule_packs.history.readers.fields import Row
from cauterule_packs.rules.event import AFTER, BEFORE, START, Event

_TRANSCRIPT_TAIL = 4 << 20


def _result(event: Event, payload: Row) -> None:
    event.output = text_in(payload, "tool_response")
    event.exit = _exit_in_transcript(text_in(payload, "transcript_path"), event.call_id)


def _exit_in_transcript(path: str, call_id: str) -> int | None:
    """Codex's payload holds no sign of failure, but its transcript has the exit code by the time a hook runs."""
    if not call_id or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return None
    with open(path, "rb") as file:
        size = file.seek(0, os.SEEK_END)
        for length in (1 << 17, _TRANSCRIPT_TAIL):
            file.seek(max(size - length, 0))
            for line in reversed(file.read(length).split(b"\n")):
                if b"CommandExecution" in line and call_id.encode() in line:
                    item = object_in(object_in(decoded(line), "payload"), "item")
                    if item.get("id") == call_id and isinstance(code := item.get("exit_code"), int):
                        return code
    return None


def _answer(event: Event, answer: Answer) -> Row:
    fields = decision(event, answer)
    if answer.corrected:  # it takes a new command only with this word, and still applies its sandbox and its rules
        fields["permissionDecision"] = "allow"
    return for_event(event, fields)


CLIENT = Client(
    "Codex",
    rewrites=True,
    file_tools=("edit",),
    other_failures=False,
    tells_the_person=True,
    protocol=Protocol({"SessionStart": START, "PreToolUse": BEFORE, "PostToolUse": AFTER}, _result, _answer),
)
