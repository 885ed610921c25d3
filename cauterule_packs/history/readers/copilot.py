"""Copilot CLI: `tool.execution_start` events, answered by `tool.execution_complete` events."""

import re
from collections.abc import Iterable, Iterator

from cauterule_packs.history.model import AgentRun, Outcome, Step, Stop
from cauterule_packs.history.readers.fields import Row, embedded, exit_code, identifier, mapping, moment, string
from cauterule_packs.history.readers.transcript import Transcript, call_of
from cauterule_packs.history.steps import Call
from cauterule_packs.rules.event import SHELL

_ENDING = re.compile(r"<[^<>\n]{0,100}with exit code (-?\d{1,10})>")
_STILL_RUNNING = re.compile(r"<command [^<>\n]{0,100}?(?:shellId|sessionId): (\w+)")


def recognises(row: Row) -> bool:
    return row.get("type") in ("session.start", "tool.execution_start", "user.message") and "data" in row


def read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    transcript, cwd = Transcript("copilot"), ""
    running: dict[str, tuple[int, Call | None]] = {}  # by shell
    polls: dict[str, str] = {}  # the shell that a call asks after
    for row in rows:
        kind, data = row.get("type"), mapping(row.get("data"))
        call_id = identifier(data.get("toolCallId"))
        if kind in ("session.start", "session.resume", "session.context_changed"):
            transcript.id = transcript.id or identifier(data.get("sessionId"))
            cwd = string(mapping(data.get("context", data)).get("cwd")) or cwd
        elif kind == "user.message":
            transcript.hear(string(data.get("content")), moment(row.get("timestamp")))
        elif kind == "tool.execution_start":
            arguments = embedded(data.get("arguments")) or {"patch": data.get("arguments")}
            thread = identifier(data.get("parentToolCallId"))
            time = moment(row.get("timestamp"))
            transcript.begin(call_id, call_of(data.get("toolName"), arguments, cwd, time, call_id, thread))
            if data.get("toolName") in ("read_bash", "write_bash"):
                polls[call_id] = identifier(arguments.get("shellId", arguments.get("sessionId")))
        elif kind == "tool.execution_complete":
            slot, call = transcript.answered(call_id)
            if call_id in polls:
                slot, call = running.get(polls.pop(call_id), (0, None))
            if call:
                transcript.slots[slot] = step = _step(call, data)
                if step.outcome is Outcome.NOT_RUN and (shell := _STILL_RUNNING.search(step.output)):
                    running[shell[1]] = slot, call
                else:
                    running = {name: each for name, each in running.items() if each[0] != slot}
    yield transcript.agent_run()


def _step(call: Call, data: Row) -> Step:
    error = mapping(data.get("error"))
    text = string(mapping(data.get("result")).get("content")) or string(error.get("message"))
    if error.get("code") in ("denied", "rejected"):
        return call.stopped(text, Stop.DECLINED if error["code"] == "rejected" else None)
    if call.tool != SHELL:
        return call.finished(text, int(data.get("success") is False))
    code = exit_code(mapping(data.get("shellExecution")).get("exitCode"))
    if endings := list(_ENDING.finditer(text)):  # what follows is a hook's advice
        text, code = text[: endings[-1].start()].removesuffix("\n"), int(endings[-1][1])
    if code is None and data.get("success") is False:
        return call.stopped(text)
    return call.finished(text, code, Outcome.NOT_RUN if code is None and _STILL_RUNNING.search(text) else None)
