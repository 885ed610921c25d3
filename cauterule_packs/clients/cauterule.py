"""CauterRule's agent runs. Only the task, the steps and a person's correction are read, never the labels."""

from collections.abc import Iterable, Iterator

from cauterule_packs.clients.client import Client, Transcripts
from cauterule_packs.clients.shared.fields import Row, identifier, mapping, mappings, moment, string
from cauterule_packs.clients.shared.transcript import Transcript
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.outcome import error_lines
from cauterule_packs.history.steps import Call, said
from cauterule_packs.history.tools import KINDS, command_line, kind_of
from cauterule_packs.rules.event import SHELL

_SPEECH = ("communication", "user", "message", "chat")


def _recognises(row: Row) -> bool:
    return any("tool" in step or ("trajectory_id" in row and "input" in step) for step in mappings(row.get("steps")))


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    for run in rows:
        transcript = Transcript("cauterule", identifier(run.get("trajectory_id") or run.get("id")))
        transcript.task = string(run.get("task"))
        records = mappings(run.get("steps"))
        run_failed = str(run.get("success")).lower() in ("false", "0", "no")
        steps = [_step(record) for record in records]
        if run_failed and not any(step.failed for step in steps):  # then the error is only in some output
            steps = [_reconsidered(step) for step in steps]
        transcript.slots += steps
        if correction := string(run.get("human_correction")):
            transcript.slots.append(said(correction)._replace(command="correction"))
        yield transcript.agent_run()._replace(started=moment(run.get("timestamp")))


def _step(record: Row) -> Step:
    name, given = string(record.get("tool")).lower(), record.get("input")
    command = command_line(mapping(given).get("command") or mapping(given).get("path") or given)
    output, error = _unescaped(string(record.get("output"))), _unescaped(string(record.get("error")))
    if name in _SPEECH:
        return said(command.removeprefix("User: ") or output)
    call = Call(kind_of(name) if kind_of(name) in KINDS else SHELL, command)  # a program's name is the shell
    if error:
        return call.finished(f"{output.rstrip()}\n{error}".lstrip("\n"), 1, Outcome.FAILED)
    return call.finished(output, None)


def _reconsidered(step: Step) -> Step:
    if step.tool == SHELL and step.outcome is Outcome.UNKNOWN and error_lines(step.output):
        return step._replace(outcome=Outcome.HIDDEN_FAILURE)
    return step


def _unescaped(text: str) -> str:
    """Some files were escaped twice."""
    return text if "\n" in text else text.replace("\\n", "\n").replace("\\t", "\t").replace('\\"', '"')


CLIENT = Client("CauterRule", transcripts=Transcripts(_recognises, _read))
