"""mini-swe-agent: a chat in which each reply of the model holds a command, and the next message its result."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cauterule_packs.clients.client import Client, Transcripts
from cauterule_packs.clients.shared.fields import (
    Row,
    derived_id,
    embedded,
    exit_code,
    identifier,
    mapping,
    mappings,
    moment,
    project_of,
    prose,
    string,
)
from cauterule_packs.clients.shared.rows import BARE_LIST, INCOMPLETE, Complain
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.history.steps import TIMED_OUT, Call
from cauterule_packs.rules.event import SHELL

_BLOCK = re.compile(r"```(?:bash|sh|mswea_bash_command)[ \t\r]*\n")
_CODE = re.compile(r"<returncode>(-?\d{1,10})</returncode>")


def _recognises(row: Row) -> bool:
    messages = mappings(row.get("messages") or row.get(BARE_LIST))
    if string(row.get("trajectory_format")).startswith("mini-swe-agent"):
        return True
    return any("role" in each and _result(each) for each in messages)


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    for row in rows:
        messages = mappings(row.get("messages") or row.get(BARE_LIST))
        instance = identifier(row.get("instance_id"))
        name = derived_id(instance or "mini", [each.get("content") for each in messages[:3]])
        task = next((prose(each.get("content")) for each in messages if each.get("role") == "user"), "")
        yield AgentRun(name, list(_steps(messages)), project_of(instance), "mini-swe-agent", task=task)


def _steps(messages: list[Row]) -> Iterator[Step]:
    waiting: list[str] = []
    for message in messages:
        if message.get("role") == "assistant":
            waiting = _commands(message)
        elif waiting:
            command = waiting.pop(0)
            if command and (result := _result(message)):
                time = moment(mapping(message.get("extra")).get("timestamp") or message.get("timestamp"))
                yield Call(SHELL, command, time=time).finished(*result)


def _commands(message: Row) -> list[str]:
    if actions := mappings(mapping(message.get("extra")).get("actions")):
        return [string(action.get("command")) for action in actions]
    if calls := mappings(message.get("tool_calls")):
        return [string(embedded(mapping(call.get("function")).get("arguments")).get("command")) for call in calls]
    text = prose(message.get("content"))
    block = _BLOCK.search(text)
    return [text[block.end() :].partition("\n```")[0].strip()] if block else []


def _result(message: Row) -> tuple[str, int] | None:
    text, extra = prose(message.get("content")), mapping(message.get("extra"))
    if "raw_output" in extra and (code := exit_code(extra.get("returncode"))) is not None:
        return string(extra["raw_output"]), code
    if stated := _CODE.search(text, 0, 1000):
        if text.startswith("\n<output>", stated.end()) or "<output_head>" not in text:
            return _inside(text, "output"), int(stated[1])
        return f"{_inside(text, 'output_head')}\n[… cut …]\n{_inside(text, 'output_tail')}", int(stated[1])
    if text.startswith("The last command"):
        return f"{_inside(text, 'output')}\nThe command timed out and was killed.".lstrip(), TIMED_OUT
    fields = embedded(text)
    code = exit_code(fields.get("returncode", extra.get("returncode")))
    return None if code is None else (string(fields.get("output", text)), code)


def _inside(text: str, tag: str) -> str:
    start, end = text.find(f"<{tag}>"), text.rfind(f"</{tag}>")
    return text[start + len(tag) + 2 : end if end > start else None].strip("\n") if start >= 0 else ""


def _with_instance_ids(rows: Iterable[tuple[int, Row]], path: Path, _: Complain) -> Iterator[Row]:
    """It writes `instance_id` last, so in a cut-off file only the file's name still has it."""
    named = re.fullmatch(r"(.+__.+)\.traj\.json", path.name)
    for _line, row in rows:
        yield {"instance_id": named[1], **row} if named and INCOMPLETE in row else row


CLIENT = Client(
    "mini-swe-agent", transcripts=Transcripts(_recognises, _read, prepare=_with_instance_ids, lists_are_runs=True)
)
