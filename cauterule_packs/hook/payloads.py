"""What each agent tells a hook, as one kind of event."""

from __future__ import annotations

import json
import os
from typing import Any

from cauterule_packs.history.tools import read_call
from cauterule_packs.rules.event import AFTER, BEFORE, COMPACTED, COMPACTING, SHELL, START, Event

Payload = dict[str, Any]

_MOMENTS = {
    START: "start sessionstart",
    COMPACTING: "compact precompact",
    BEFORE: "pre pretooluse beforetool beforeshellexecution",
    AFTER: "post posttooluse posttoolusefailure aftertool",
}
_TRANSCRIPT_TAIL = 4 << 20
_TIMED_OUT = 124  # as `timeout` reports it


def read_event(route: str, name: str, payload: Payload) -> Event | None:
    """None for the events that are no concern of ours. `name` is for a payload that does not say which it is."""
    agent = _caller(route, payload)
    name = _text(payload, "hook_event_name") or name
    phase = name.lower() or ("post" if {"toolResult", "error"} & payload.keys() else "pre")
    moment = next((each for each, names in _MOMENTS.items() if phase in names.split()), None)
    if moment is None:
        return None
    if moment == START and payload.get("source") == "compact":
        moment = COMPACTED
    session = _text(payload, *(["conversation_id"] if agent == "cursor" else []), "session_id", "sessionId")
    event = Event(moment, agent, session or agent, _folder(payload))
    event.name, event.route = name, route
    event.call_id, event.thread = _text(payload, "tool_use_id"), _text(payload, "agent_id")
    if moment not in (BEFORE, AFTER):
        return event
    if phase == "beforeshellexecution":
        payload = {"tool_name": SHELL, "tool_input": {"command": payload.get("command")}}
    _read_call(event, payload)
    if moment == AFTER:
        (_RESULTS[agent] if event.tool == SHELL else _tool_result)(event, payload)
    is_our_own_stop = (
        event.exit != 0 and "(from cauter)" in event.output[:300] and (event.tool != SHELL or event.refused)
    )
    return event if event.tool and (event.command.strip() or event.tool != SHELL) and not is_our_own_stop else None


def _read_call(event: Event, payload: Payload) -> None:
    arguments = _object(payload, "tool_input", "toolArgs") or {"input": _text(payload, "tool_input", "toolArgs")}
    name = _text(payload, "tool_name", "toolName")
    read_call(event, SHELL if name == "Monitor" else name, arguments)  # Claude Code's Monitor runs a shell line
    if event.tool == SHELL:
        folder = _text(arguments, "dir_path", "working_directory", "workdir", "cwd")
        event.cwd = os.path.abspath(os.path.join(event.cwd, folder))


def _caller(route: str, payload: Payload) -> str:
    if "cursor_version" in payload:
        return "cursor"
    if "toolName" in payload or "tool_result" in payload:
        return "copilot"
    return "copilot" if route == "claude" and "timestamp" in payload and "tool_use_id" not in payload else route


def _folder(payload: Payload) -> str:
    roots = payload.get("workspace_roots")
    start = _text(payload, "cwd") or (str(roots[0]) if isinstance(roots, list) and roots else "")
    return os.path.abspath(start)


def _claude_result(event: Event, payload: Payload) -> None:
    response = _object(payload, "tool_response")
    if event.name == "PostToolUseFailure":
        first, _, rest = _text(payload, "error").partition("\n")
        event.exit = _number_after("Exit code ", first)
        event.output = _text(payload, "error") if event.exit is None else rest
        event.ran = not payload.get("is_interrupt")
    else:
        event.output, event.exit = _streams(response), 0
        event.ran = not response.get("interrupted") and not response.get("backgroundTaskId")


def _codex_result(event: Event, payload: Payload) -> None:
    event.output = _text(payload, "tool_response")
    event.exit = _exit_in_transcript(_text(payload, "transcript_path"), event.call_id)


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
                    item = _object(_object(_decoded(line), "payload"), "item")
                    if item.get("id") == call_id and isinstance(code := item.get("exit_code"), int):
                        return code
    return None


def _gemini_result(event: Event, payload: Payload) -> None:
    response = _object(payload, "tool_response")
    text = _text(response, "llmContent").removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
    event.ran = text.startswith("Output: ")
    lines = text.removeprefix("Output: ").split("\n")
    event.exit = 0
    # The command can print a line like these, but then it is in the bare copy of the output too.
    bare = _text(response, "returnDisplay").strip()
    for label in ("Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "):
        if len(lines) > 1 and lines[-1].startswith(label) and "\n".join(lines).strip() != bare:
            line = lines.pop()
            if label in ("Signal: ", "Exit Code: "):
                event.exit = _number_after("Exit Code: ", line)
    event.output = "" if lines == ["(empty)"] else "\n".join(lines)


def _copilot_result(event: Event, payload: Payload) -> None:
    text = _text(_object(payload, "toolResult", "tool_result"), "textResultForLlm", "text_result_for_llm")
    rest, _, last = text.rstrip().rpartition("\n")
    if last.startswith("<") and last.endswith(">"):
        event.serial = last
        event.exit = _number_after("", last[:-1].partition(" with exit code ")[2])
    event.output = (text or _text(payload, "error")) if event.exit is None else rest
    event.ran = bool(text) and (event.exit is not None or not last.startswith("<command "))
    event.refused = not text and bool(event.output)


def _cursor_result(event: Event, payload: Payload) -> None:
    if "error_message" in payload:
        kind = payload.get("failure_type", "error")
        event.output, event.exit = _text(payload, "error_message"), _TIMED_OUT if kind == "timeout" else 1
        event.refused = kind == "permission_denied"
        event.ran = not payload.get("is_interrupt") and not event.refused
    else:
        result = _object(payload, "tool_output")
        event.output = (_streams(result) or _text(result, "output")) if result else _text(payload, "tool_output")
        event.exit = code if isinstance(code := result.get("exitCode"), int) else None


def _opencode_result(event: Event, payload: Payload) -> None:
    """As hooks/opencode.js sends it."""
    result = _object(payload, "tool_response")
    event.output = _text(result, "output") or _text(payload, "error")
    event.exit = code if isinstance(code := result.get("exit"), int) else _TIMED_OUT if result.get("timeout") else None
    event.refused, event.ran = "error" in payload, event.exit is not None


def _tool_result(event: Event, payload: Payload) -> None:
    """Of a tool other than the shell. Only an error's text is kept."""
    response, result = _object(payload, "tool_response"), _object(payload, "toolResult", "tool_result")
    event.output = _text(payload, "error", "error_message") or _text(_object(response, "error"), "message")
    if response.get("isError") and isinstance(blocks := response.get("content"), list):  # an MCP server's
        event.output = "\n".join(_text(each, "text") for each in blocks if isinstance(each, dict))
    if _text(result, "resultType", "result_type") == "failure":
        event.output = _text(result, "textResultForLlm", "text_result_for_llm")
    event.exit = 1 if event.output else 0
    event.ran = not payload.get("is_interrupt")


_RESULTS = {
    "claude": _claude_result,
    "codex": _codex_result,
    "gemini": _gemini_result,
    "copilot": _copilot_result,
    "cursor": _cursor_result,
    "opencode": _opencode_result,
}


def _streams(result: Payload) -> str:
    return "\n".join(filter(None, (_text(result, "stdout"), _text(result, "stderr"))))


def _number_after(label: str, line: str) -> int | None:
    number = line[len(label) :].strip() if line.startswith(label) else ""
    return int(number) if number.removeprefix("-").isdecimal() and len(number) < 12 else None


def _text(source: Payload, *keys: str) -> str:
    return next((value for key in keys if isinstance(value := source.get(key), str) and value), "")


def _object(source: Payload, *keys: str) -> Payload:
    """Some agents send an object as a string of JSON."""
    value = next((source[key] for key in keys if key in source), None)
    return value if isinstance(value, dict) else _decoded(value) if isinstance(value, str) else {}


def _decoded(text: str | bytes) -> Payload:
    try:
        value = json.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
