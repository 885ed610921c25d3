"""Claude Code: `tool_use` blocks, answered by `tool_result` blocks in later rows."""

import re
from collections.abc import Iterable, Iterator

from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.readers.fields import Row, identifier, is_real_id, mapping, moment, prose, string
from cauterule_packs.history.readers.transcript import Transcript, call_of
from cauterule_packs.history.steps import Call
from cauterule_packs.rules.event import SHELL

_NEVER_RAN = re.compile(
    r"The user doesn't want|\[Request interrupted|Permission (?:to use|for this)|Claude requested permission"
    r"|(?:Error: )?(?:PreToolUse|Hook PreToolUse|Blocked|Denied)|[^\n]{0,200}(?:blocked by|denied by|requires? approval"
    r"|was blocked|hook error|operation blocked|cannot determine the safety)|Tool (?:use|call|permission)"
    r"|User (?:rejected|denied)|Interrupted by"
    r"|<tool_use_error>(?:Sibling tool call|Cancelled|InputValidationError|Blocked|Error: No such tool)"
)
_USER_REPLY = re.compile(r"the user said:\s*(.+)", re.DOTALL)
_SIDE_ROWS = ("summary", "file-history-snapshot", "queue-operation")


def recognises(row: Row) -> bool:
    kind = row.get("type")
    return kind in _SIDE_ROWS or (kind in ("user", "assistant") and isinstance(row.get("message"), dict))


def read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    # A resumed session's file begins with a copy of the rows of the session before.
    transcripts: dict[str, _Conversation] = {}
    name = ""
    for row in rows:
        kind = row.get("type")
        if kind != "assistant" and kind != "user" and kind != "progress":
            continue
        name = identifier(row.get("sessionId") or row.get("session_id")) or name
        transcript = transcripts.get(name) or transcripts.setdefault(name, _Conversation("claude", name))
        if kind == "progress":
            data = mapping(row.get("data"))
            if data.get("type") == "agent_progress":
                transcript.take(mapping(data.get("message")), row, identifier(data.get("agentId")) or "agent")
        elif row.get("isSidechain"):
            transcript.take(row, row, identifier(row.get("agentId")) or "agent")
        else:
            transcript.take(row, row, identifier(row.get("parent_tool_use_id")))
    return (transcript.agent_run() for transcript in transcripts.values())


class _Conversation(Transcript):
    def __init__(self, agent: str, id: str) -> None:
        super().__init__(agent, id)
        self.seen: set[tuple[str, str, str]] = set()

    def take(self, row: Row, outer: Row, thread: str) -> None:
        content = mapping(row.get("message")).get("content")
        spoken = row.get("type") == "user" and not (thread or row.get("isMeta") or row.get("isCompactSummary"))
        if not isinstance(content, list):
            content = [{"type": "text", "text": content}] if spoken else []
        for block in content:
            kind = block.get("type") if isinstance(block, dict) else None
            if kind == "tool_use":
                self.take_call(block, row, outer, thread)
            elif kind == "tool_result":
                self.take_result(block, row, thread)
            elif kind == "text" and spoken:
                self.hear(string(block.get("text")), moment(row.get("timestamp")))

    def take_call(self, block: Row, row: Row, outer: Row, thread: str) -> None:
        call_id, stamp = identifier(block.get("id")), string(row.get("timestamp"))
        arguments, cwd = mapping(block.get("input")), string(outer.get("cwd"))
        call = call_of(block.get("name"), arguments, cwd, moment(stamp), call_id, thread)
        signature = (call_id, stamp, call.command if call else "")
        if signature in self.seen and stamp and is_real_id(call_id):  # the row was written twice
            return
        self.seen.add(signature)
        self.begin(thread + call_id, call)

    def take_result(self, block: Row, row: Row, thread: str) -> None:
        slot, call = self.answered(thread + identifier(block.get("tool_use_id")))
        if call is None:
            return
        output = prose(block.get("content"))
        if not block.get("is_error"):
            self.slots[slot] = _unflagged(call, output, mapping(row.get("toolUseResult")))
        elif call.tool == SHELL and (stated := re.match(r"(?:Error: )?Exit code (-?\d{1,10})\n?", output)):
            output = output[stated.end() :]
            stopped = "[Request interrupted by user" in output[:200]
            self.slots[slot] = call.finished(output, int(stated[1]), Outcome.NOT_RUN if stopped else None)
        elif _NEVER_RAN.match(output) or (call.tool == SHELL and _would_state_a_code(row, output)):
            self.slots[slot] = call.stopped(_untagged(output))
            if reply := _USER_REPLY.search(output):
                self.hear(reply[1], moment(row.get("timestamp")))
        else:
            self.slots[slot] = call.finished(_untagged(output), 1)


def _untagged(error: str) -> str:
    return error.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")


def _would_state_a_code(row: Row, output: str) -> bool:
    """From version 2.1, an error with no exit code is a refusal in the words of some hook or setting, or a time-out."""
    version = re.match(r"(\d{1,4})\.(\d{1,4})", string(row.get("version")))
    modern = version is not None and (int(version[1]), int(version[2])) >= (2, 1)
    return output.startswith("<tool_use_error>") or (modern and "timed out" not in output[:200])


def _unflagged(call: Call, output: str, details: Row) -> Step:
    if call.tool != SHELL:
        return call.finished(output, 0)
    if details.get("interrupted") or details.get("backgroundTaskId") or output.startswith("Command running in backg"):
        return call.finished(output, None, Outcome.NOT_RUN)
    if output.startswith("<persisted-output>"):
        output = string(details.get("stdout")) or output.partition("):\n")[2].removesuffix("</persisted-output>")
    return call.finished(output, 0)
