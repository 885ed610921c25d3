"""The parts of a hook's payload and answer that most agents have in common."""

import json
import os

from cauterule_packs.clients.client import STOP, Answer
from cauterule_packs.history.readers.fields import Row, mapping, prose
from cauterule_packs.history.tools import read_call
from cauterule_packs.rules.event import SHELL, Event


def take_call(event: Event, payload: Row) -> None:
    arguments = object_in(payload, "tool_input", "toolArgs") or {"input": text_in(payload, "tool_input", "toolArgs")}
    read_call(event, text_in(payload, "tool_name", "toolName"), arguments)
    if event.tool == SHELL:
        folder = text_in(arguments, "dir_path", "working_directory", "workdir", "cwd")
        event.cwd = os.path.normpath(os.path.join(event.cwd, folder))


def take_tool_result(event: Event, payload: Row) -> None:
    """Of a tool other than the shell. Only an error's text is kept."""
    response, result = object_in(payload, "tool_response"), object_in(payload, "toolResult", "tool_result")
    event.output = text_in(payload, "error", "error_message") or text_in(object_in(response, "error"), "message")
    if response.get("isError"):  # an MCP server's
        event.output = prose(response.get("content"))
    if text_in(result, "resultType", "result_type") == "failure":
        event.output = text_in(result, "textResultForLlm", "text_result_for_llm")
    event.exit = 1 if event.output else 0
    event.ran = not payload.get("is_interrupt")


def decision(event: Event, answer: Answer, new_arguments: str = "updatedInput") -> Row:
    fields: Row = {}
    if answer.verdict:
        fields = {"permissionDecision": "deny" if answer.verdict == STOP else "ask"}
        fields["permissionDecisionReason"] = answer.text
    if answer.text and answer.verdict != STOP:  # the reason for a question is shown to the person alone
        fields["additionalContext"] = answer.text
    if answer.corrected:  # these take the place of all the old ones
        fields[new_arguments] = {**event.arguments, "command": answer.corrected}
    return fields


def for_event(event: Event, fields: Row) -> Row:
    return {"hookSpecificOutput": {"hookEventName": event.name, **fields}}


def streams(result: Row) -> str:
    return "\n".join(filter(None, (text_in(result, "stdout"), text_in(result, "stderr"))))


def number_after(label: str, line: str) -> int | None:
    number = line[len(label) :].strip() if line.startswith(label) else ""
    return int(number) if number.removeprefix("-").isdecimal() and len(number) < 12 else None


def text_in(source: Row, *keys: str) -> str:
    return next((value for key in keys if isinstance(value := source.get(key), str) and value), "")


def object_in(source: Row, *keys: str) -> Row:
    """Some agents send an object as a string of JSON."""
    value = next((source[key] for key in keys if key in source), None)
    return decoded(value) if isinstance(value, str) else mapping(value)


def decoded(text: str | bytes) -> Row:
    try:
        return mapping(json.loads(text))
    except (ValueError, RecursionError):
        return {}
