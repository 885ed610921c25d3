"""Gemini CLI."""

from cauterule_packs.clients.client import Answer, Client, Protocol
from cauterule_packs.clients.payloads import decision, for_event, number_after, object_in, text_in
from cauterule_packs.history.readers.fields import Row
from cauterule_packs.rules.event import AFTER, BEFORE, START, Event


def _result(event: Event, payload: Row) -> None:
    response = object_in(payload, "tool_response")
    text = text_in(response, "llmContent").removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
    event.ran = text.startswith("Output: ")
    lines = text.removeprefix("Output: ").split("\n")
    event.exit = 0
    # The command can print a line like these, but then it is in the bare copy of the output too.
    bare = text_in(response, "returnDisplay").strip()
    for label in ("Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "):
        if len(lines) > 1 and lines[-1].startswith(label) and "\n".join(lines).strip() != bare:
            line = lines.pop()
            if label in ("Signal: ", "Exit Code: "):
                event.exit = number_after("Exit Code: ", line)
    event.output = "" if lines == ["(empty)"] else "\n".join(lines)


def _answer(event: Event, answer: Answer) -> Row:
    if answer.verdict:
        return {"decision": "deny", "reason": answer.text}
    return for_event(event, decision(event, answer, "tool_input"))


# Its `ask` overrules a policy that denies the call, and its PreCompress comes whether or not it then compresses.
CLIENT = Client(
    "Gemini CLI",
    rewrites=True,
    hears_before=(),
    other_failures=False,
    after_compaction=False,
    tells_the_person=True,
    export="gemini",
    root_variable="GEMINI_PROJECT_DIR",
    protocol=Protocol({"SessionStart": START, "BeforeTool": BEFORE, "AfterTool": AFTER}, _result, _answer),
)
