"""Gemini CLI: messages with `toolCalls`, in one document or in rows that restate a message as it changes."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from cauterule_packs.history.model import AgentRun, Outcome, Step, Stop
from cauterule_packs.history.outcome import stop_of
from cauterule_packs.history.readers.fields import Row, identifier, mapping, mappings, moment, prose, string
from cauterule_packs.history.readers.transcript import Transcript, call_of
from cauterule_packs.history.steps import Call
from cauterule_packs.rules.event import SHELL

_FOOTER = re.compile(r"(?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): [^\n]*)+\s*$")
_FOOTER_LIMIT = 1000
_REFUSAL = r"Tool execution (?:blocked|denied|for .* denied)|Tool .* not found|params\b"


def recognises(row: Row) -> bool:
    if "sessionId" in row and ("projectHash" in row or "messages" in row):
        return True
    return row.get("type") == "gemini"


def read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    transcript = Transcript("gemini")
    slots: dict[tuple[str, int], int] = {}  # by message, and position in it
    for row in rows:
        transcript.id = transcript.id or identifier(row.get("sessionId"))
        for message in mappings(row.get("messages") or mapping(row.get("$set")).get("messages")) or [row]:
            name = identifier(message.get("id")) or f"#{len(slots)}"
            if message.get("type") == "user" and (name, -1) not in slots:
                slots[name, -1] = -1
                transcript.hear(prose(message.get("content")), moment(message.get("timestamp")))
            for position, call in enumerate(mappings(message.get("toolCalls"))):
                if (name, position) not in slots:
                    slots[name, position] = len(transcript.slots)
                    transcript.slots.append(None)
                transcript.slots[slots[name, position]] = _step(call) or transcript.slots[slots[name, position]]
    yield transcript.agent_run()


def _step(record: Row) -> Step | None:
    arguments, status = mapping(record.get("args")), record.get("status")
    call = call_of(record.get("name"), arguments, "", moment(record.get("timestamp")), identifier(record.get("id")))
    if call is None or status not in ("success", "error", "cancelled"):
        return None
    if call.tool == SHELL and (folder := string(arguments.get("dir_path") or arguments.get("directory"))):
        call = call._replace(cwd=posixpath.normpath(folder))
    return step_of(call, mappings(record.get("result")), status)


def step_of(call: Call, result: list[Row], status: str, started: bool = True) -> Step:
    parts = [mapping(mapping(part.get("functionResponse")).get("response")) for part in result]
    text = "\n".join(string(part.get("output") or part.get("error")) for part in parts)
    text = text.partition("<hook_context>")[0].strip()  # our own advice is no part of the output
    text = text.removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
    if status == "cancelled":
        return call.stopped(text, Stop.DECLINED if stop_of(text) is Stop.DECLINED else Stop.CANCELLED)
    if not started or (status == "error" and re.match(_REFUSAL, text)):
        return call.stopped(text)
    if call.tool != SHELL:
        return call.finished(text, int(status == "error"))
    return _shell_step(call, text, failed=status == "error")


def _shell_step(call: Call, text: str, failed: bool) -> Step:
    footer = _FOOTER.search(text, max(0, len(text) - _FOOTER_LIMIT))
    stated = re.findall(r"\nExit Code: (-?\d{1,10})", footer[0]) if footer else []
    signalled = footer and re.search(r"\nSignal: (?!\(none\)|0)", footer[0])
    opening = re.search(r"(?:^|\n)(?:Output|Stdout): ", text)
    if not stated and (failed or signalled or (not opening and text.startswith("Command "))):
        return call.stopped(text) if failed and not signalled else call.finished(text, None, Outcome.NOT_RUN)
    end = len(text)
    if footer:  # a last line of the output may look like the footer's `Error:`
        ours = re.search(r"\n(?:Error: \(none\)|Exit Code|Signal|Background|Process)", footer[0])
        end = footer.start() + ours.start() if ours else end
    output = text[opening.end() if opening else 0 : end]
    return call.finished("" if output == "(empty)" else output, int(stated[-1]) if stated else 0)  # 0 goes unsaid
