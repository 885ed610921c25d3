"""Our own format, for any agent: one step a line. docs/reference/learning.md defines it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from cauterule_packs.clients.client import Client, Transcripts
from cauterule_packs.clients.shared.fields import Row, exit_code, identifier, moment, string
from cauterule_packs.clients.shared.rows import Complain
from cauterule_packs.clients.shared.transcript import Transcript
from cauterule_packs.errors import CauterError
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.history.steps import Call
from cauterule_packs.history.tools import command_line, kind_of
from cauterule_packs.rules.event import EDIT, READ, SHELL

FORMAT = 1
_STEPS_HELD = 20_000


def _recognises(row: Row) -> bool:
    return ("command" in row or "tool" in row) and ("exit" in row or "output" in row or "trajectory" in row)


def _fault_in(row: Row) -> str:
    """People write this format themselves, so a slip is named where another format's odd row is passed over."""
    tool = row.get("tool", SHELL)
    if not tool or not isinstance(tool, str):
        return "`tool` must be shell, edit, read, user or another tool's name"
    if kind_of(tool) in (SHELL, EDIT, READ) and not command_line(row.get("command")):
        return "`command` must be a string, and not empty"
    if row.get("exit") is not None and exit_code(row["exit"]) is None:
        return "`exit` must be a whole number or null"
    if not isinstance(row.get("output") or "", str):
        return "`output` must be a string"
    if row.get("time") and moment(row["time"]) is None:
        return "`time` must be ISO 8601, or seconds since 1970"
    if slip := next((key for key in ("exit_code", "returncode") if key in row and "exit" not in row), ""):
        return f"`{slip}` must be called `exit`"
    return ""


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    transcripts: dict[str, Transcript] = {}
    lengths: Counter[str] = Counter()
    for number, row in enumerate(rows, 1):
        if (version := exit_code(row.get("format")) or FORMAT) > FORMAT:
            raise CauterError(f"has format {version}, and this version reads up to {FORMAT}: upgrade cauter")
        name = identifier(row.get("trajectory"))
        transcript = transcripts.get(name) or transcripts.setdefault(
            name, Transcript(identifier(row.get("agent")) or "plain", name)
        )
        transcript.task = transcript.task or string(row.get("task"))
        lengths[name] += 1
        # A named run may come in pieces, and its steps' positions are what tells a repeated command from a reread one.
        transcript.slots.append(_step(row, f"#{lengths[name]}" if name else ""))
        if number % _STEPS_HELD == 0:
            yield from (transcripts.pop(other).agent_run() for other in list(transcripts) if other not in (name, ""))
    yield from (transcript.agent_run() for transcript in transcripts.values())


def _step(row: Row, position: str) -> Step:
    tool, command = row.get("tool", SHELL), command_line(row.get("command"))
    time = moment(row.get("time"))
    call_id = identifier(row.get("id")) or (position and (f"@{time}" if time else position))
    call = Call(kind_of(string(tool)), command, string(row.get("cwd")), time, call_id, identifier(row.get("thread")))
    output = string(row.get("output"))
    return call.stopped(output) if row.get("ran") is False else call.finished(output, exit_code(row.get("exit")))


def _without_slips(rows: Iterable[tuple[int, Row]], _: Path, complain: Complain) -> Iterator[Row]:
    for line, row in rows:
        if fault := _fault_in(row):
            complain(line, fault)
        else:
            yield row


CLIENT = Client("Any agent", transcripts=Transcripts(_recognises, _read, prepare=_without_slips))
