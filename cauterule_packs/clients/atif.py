"""The Agent Trajectory Interchange Format: steps with `tool_calls` and an `observation`."""

import re
from collections.abc import Iterable, Iterator

from cauterule_packs.clients.client import Client, Transcripts
from cauterule_packs.clients.shared.fields import (
    Row,
    embedded,
    exit_code,
    identifier,
    mapping,
    mappings,
    moment,
    prose,
    string,
)
from cauterule_packs.clients.shared.transcript import Transcript, call_of
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.rules.event import SHELL

# The format has no place for an exit code, and each agent's own words for it come through in the text.
_STATED_CODE = re.compile(
    r"(?:^(?:Exit [Cc]ode:? |Process exited with code |<returncode>)"
    r"|(?:completed|finished|exited) with exit code )(-?\d{1,10})",
    re.MULTILINE,
)
_PROMPT = r"[^\n]{0,200}?[#$] "


def _recognises(row: Row) -> bool:
    return string(row.get("schema_version")).startswith("ATIF")


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    for row in rows:
        transcript = Transcript("atif", identifier(row.get("session_id")))
        for step in mappings(row.get("steps")):
            if step.get("source") == "user":
                transcript.hear(prose(step.get("message")), moment(step.get("timestamp")))
            elif not step.get("is_copied_context"):
                transcript.slots += _steps(step)
        yield transcript.agent_run()


def _steps(step: Row) -> Iterator[Step]:
    results = mappings(mapping(step.get("observation")).get("results"))
    by_call = {identifier(result.get("source_call_id")): result for result in results}
    unclaimed = [result for result in results if not result.get("source_call_id")]
    records = mappings(step.get("tool_calls"))
    for position, record in enumerate(records):
        arguments = embedded(record.get("arguments"))
        call_id = identifier(record.get("tool_call_id"))
        call = call_of(record.get("function_name"), arguments, "", moment(step.get("timestamp")), call_id)
        result = by_call.get(call_id) if call_id else None
        if result is None and unclaimed:
            result = unclaimed[position if len(unclaimed) == len(records) else 0]
        if call is None or result is None:
            continue
        call, output = call._replace(command=call.command.strip()), prose(result.get("content"))
        if "keystrokes" in arguments:
            yield call.finished(_part_of_screen(output, call.command, alone=len(records) == 1), None)
        elif call.tool == SHELL:
            code = _code(result, output)
            yield call.finished(output, code, Outcome.NOT_RUN if code == -1 else None)
        else:
            yield call.finished(output, int(output.startswith(("ERROR:", "<tool_use_error>"))))


def _code(result: Row, output: str) -> int | None:
    given = exit_code(mapping(result.get("extra")).get("exit_code"))
    stated = _STATED_CODE.search(output, 0, 200) or _STATED_CODE.search(output, max(0, len(output) - 300))
    return int(stated[1]) if given is None and stated else given


def _part_of_screen(screen: str, command: str, alone: bool) -> str:
    """One screen answers all the commands of a step. Each one's part runs from its echo to the next prompt."""
    echo = re.search(rf"(?m)^({_PROMPT}){re.escape(command.partition(chr(10))[0][:40])}.*\n?", screen)
    if not echo:
        return screen.removeprefix("New Terminal Output:").strip("\n") if alone else ""
    user = re.split("[:#$ ]", echo[1])[0] or echo[1].strip()
    return re.split(rf"(?m)^{re.escape(user)}[^\n]*?(?:[#$]|(?<=[#$]))(?: |$)", screen[echo.end() :])[0].strip("\n")


CLIENT = Client("ATIF", transcripts=Transcripts(_recognises, _read))
