"""The parts of a hook's payload and answer that most agents have in common."""

import contextlib
import os
from collections.abc import Iterable

from cauterule_packs.clients.client import STOP, Answer
from cauterule_packs.clients.shared.fields import Row, embedded, prose
from cauterule_packs.history.edits import text_in as text_in
from cauterule_packs.history.tools import mcp_name, read_call
from cauterule_packs.rules.event import AFTER, BEFORE, FINISH, SHELL, Event
from cauterule_packs.text import head_and_tail

_SAVED_BYTES = 1 << 20  # from each end
_REPEATED_OUTPUT = 2_000


def take_call(event: Event, payload: Row) -> None:
    arguments = object_in(payload, "tool_input") or {"input": text_in(payload, "tool_input")}
    read_call(event, text_in(payload, "tool_name"), arguments)
    if event.tool == SHELL:
        folder = text_in(arguments, "dir_path", "directory", "working_directory", "workdir", "cwd")
        event.cwd = os.path.normpath(os.path.join(event.cwd, folder))


def take_tool_result(event: Event, payload: Row) -> None:
    """Of a tool other than the shell. Only an error's text is kept."""
    response = object_in(payload, "tool_response")
    event.output = text_in(payload, "error", "error_message") or text_in(object_in(response, "error"), "message")
    if response.get("isError"):  # an MCP server's
        event.output = prose(response.get("content"))
    event.exit = 1 if event.output else 0
    event.ran = not payload.get("is_interrupt")


def split_mcp_name(name: str, separator: str, servers: Iterable[str]) -> str:
    """For an agent that joins the two names with a character that either may hold."""
    server = max((each for each in servers if name.startswith(each + separator)), key=len, default="")
    server = server or name.partition(separator)[0]
    return mcp_name(server, name[len(server) + len(separator) :])


def saved_output(path: str) -> str:
    """Both ends of an output that the agent put in a file, as it was too long. Empty if that is gone."""
    with contextlib.suppress(OSError, ValueError):
        if os.path.isfile(path) and not os.path.islink(path):
            with open(path, "rb") as file:
                head = file.read(_SAVED_BYTES)
                file.seek(max(len(head), os.fstat(file.fileno()).st_size - _SAVED_BYTES))
                return (head + file.read(_SAVED_BYTES)).decode(errors="replace")
    return ""


def decision(event: Event, answer: Answer, new_arguments: str = "updatedInput") -> Row:
    """A verdict counts only before a call. At other moments its text is context."""
    verdict = answer.verdict if event.moment == BEFORE else ""
    fields: Row = {}
    if verdict:
        fields = {"permissionDecision": "deny" if verdict == STOP else "ask", "permissionDecisionReason": answer.text}
    if answer.text and verdict != STOP:  # the reason for a question is shown to the person alone
        fields["additionalContext"] = answer.text
    if answer.corrected:  # these take the place of all the old ones
        fields[new_arguments] = {**event.arguments, "command": answer.corrected}
    return fields


def block(event: Event, answer: Answer, hides_result: bool = True) -> Row | None:
    """The answer that sends an agent back, after a call or at the finish. Most show it in place of the result."""
    if not answer.verdict or event.moment not in (AFTER, FINISH):
        return None
    reason = answer.text
    if event.moment == AFTER and hides_result:
        reason += f"\nThe call did run{f', and exited with {event.exit}' if event.exit else ''}."
        reason += f" It printed:\n{head_and_tail(event.output, _REPEATED_OUTPUT)}" if event.output.strip() else ""
    return {"decision": "block", "reason": reason}


def plugin_answer(_: Event, answer: Answer) -> Row:
    """For a plugin of our own."""
    return {"stop": bool(answer.verdict), "text": answer.text, "command": answer.corrected}


def for_event(event: Event, fields: Row) -> Row:
    return {"hookSpecificOutput": {"hookEventName": event.name, **fields}}


def streams(result: Row) -> str:
    return "\n".join(filter(None, (text_in(result, "stdout"), text_in(result, "stderr"))))


def object_in(source: Row, *keys: str) -> Row:
    """Some agents send an object as a string of JSON."""
    return embedded(next((source[key] for key in keys if key in source), None))
