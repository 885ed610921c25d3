"""OpenHands: a list of events, bare or as the `history` of each row of an evaluation's output."""

from collections.abc import Iterable, Iterator

from cauterule_packs.clients.client import Client, Transcripts
from cauterule_packs.clients.shared.fields import (
    Row,
    exit_code,
    identifier,
    mapping,
    mappings,
    moment,
    project_of,
    string,
)
from cauterule_packs.clients.shared.rows import BARE_LIST
from cauterule_packs.clients.shared.transcript import Transcript
from cauterule_packs.history.model import AgentRun, Outcome, Stop
from cauterule_packs.history.steps import Call
from cauterule_packs.history.tools import is_keystroke, kind_of
from cauterule_packs.rules.event import SHELL

_STILL_RUNNING = -1
_OTHER_TOOLS = ("edit", "write", "read", "browse", "run_ipython", "mcp")
_STOPS = {"error": None, "user_rejected": Stop.DECLINED}


def _recognises(row: Row) -> bool:
    return any("source" in event and ("action" in event or "observation" in event) for event in _events(row))


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    for row in rows:
        transcript = _EventLog(identifier(row.get("instance_id")))
        for event in _events(row):
            transcript.take(event)
        yield transcript.agent_run()


def _events(row: Row) -> list[Row]:
    events = row.get("history") or row.get(BARE_LIST)
    if isinstance(events, list) and events and isinstance(events[0], list):  # older versions wrote pairs
        return [event for pair in events for event in mappings(pair)]
    return mappings(events)


class _EventLog(Transcript):
    def __init__(self, instance: str) -> None:
        super().__init__("openhands", name=instance)
        self.project = project_of(instance)
        self.cwd = ""
        self.is_input = False
        self.target = ""  # of the latest action
        self.running: tuple[int, Call, str] | None = None  # its slot, call and output so far

    def take(self, event: Row) -> None:
        kind, extras = string(event.get("observation")), mapping(event.get("extras"))
        time, content = moment(event.get("timestamp")), string(event.get("content"))
        if event.get("action") == "message" and event.get("source") == "user":
            self.hear(string(mapping(event.get("args")).get("content") or event.get("message")), time)
        elif event.get("action"):
            arguments = mapping(event.get("args"))
            self.is_input = is_keystroke("", arguments)
            self.target = string(arguments.get("path") or arguments.get("command"))
        elif kind == "run":
            self.take_run(content, extras, time)
        elif kind in _OTHER_TOOLS:
            tool = f"mcp__{string(extras.get('name'))}" if kind == "mcp" else kind
            call = Call(kind_of(tool), string(extras.get("path") or extras.get("url")), self.cwd, time)
            self.slots.append(call.finished(content, int(content.startswith("ERROR:"))))
        elif kind in _STOPS and (name := string(mapping(event.get("tool_call_metadata")).get("function_name"))):
            self.slots.append(Call(kind_of(name), self.target, self.cwd, time).stopped(content, _STOPS[kind]))

    def take_run(self, output: str, extras: Row, time: float | None) -> None:
        command, facts = string(extras.get("command")).strip(), mapping(extras.get("metadata", extras))
        code = exit_code(facts.get("exit_code"))
        self.cwd = self.cwd or string(facts.get("working_dir"))
        if command and not self.is_input and not is_keystroke(command, extras):
            slot, call = len(self.slots), Call(SHELL, command, self.cwd, time)
            self.slots.append(None)
        elif self.running and not command.startswith("C-"):
            slot, call, earlier = self.running
            output = f"{earlier}\n{output}".strip("\n")
        else:
            self.running = None
            return
        step = self.slots[slot] = call.finished(output, code, Outcome.NOT_RUN if code == _STILL_RUNNING else None)
        if code != _STILL_RUNNING:
            self.running = None
        elif "NOT executed" not in string(facts.get("suffix")):
            self.running = slot, call, step.output
        self.cwd = string(facts.get("working_dir")) or self.cwd  # where the command left the shell


CLIENT = Client("OpenHands", transcripts=Transcripts(_recognises, _read, lists_are_runs=True))
