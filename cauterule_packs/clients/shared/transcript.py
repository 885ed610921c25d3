"""Pairs calls with their results, for the formats that write them apart."""

from cauterule_packs.clients.client import are_our_words
from cauterule_packs.clients.shared.fields import Row, derived_id, is_real_id, string
from cauterule_packs.history.edits import changes_in, edits_in
from cauterule_packs.history.model import AgentRun, Step
from cauterule_packs.history.steps import Call, said
from cauterule_packs.history.tools import KINDS, tool_and_target
from cauterule_packs.rules.event import EDIT, SHELL

# What a client puts in the user's mouth.
_NOT_THE_USER = ("<", "[Request interrupted", "Caveat:", "# AGENTS.md instructions", "This session is being continued")


def call_of(name: object, arguments: Row, cwd: str, time: float | None, call_id: str, thread: str = "") -> Call | None:
    """None for what is no step: keystrokes, or a call that names no tool."""
    tool, target = tool_and_target(string(name), arguments)
    changes = changes_in(edits_in(string(name), arguments)) if tool == EDIT else ()
    return (
        Call(tool, target, cwd, time, call_id, thread, changes) if tool and (tool != SHELL or target.strip()) else None
    )


class Transcript:
    """Steps stand in the order of their calls. A call that never gets a result is left out."""

    def __init__(self, agent: str, id: str = "", name: str = "") -> None:
        self.agent = agent
        self.id = id
        self.name = name or agent  # begins the id of a run that has none
        self.project = ""
        self.task = ""
        self.slots: list[Step | None] = []
        self._waiting: dict[str, list[tuple[int, Call | None]]] = {}

    def begin(self, call_id: str, call: Call | None) -> None:
        """None stands for a call that is no step: where ids repeat, its result must not go to another call."""
        self._waiting.setdefault(call_id, []).append((len(self.slots), call))
        if call:
            self.slots.append(None)

    def answered(self, call_id: str) -> tuple[int, Call | None]:
        """The oldest call with this id that has no result yet, and its place in `slots`."""
        waiting = self._waiting.get(call_id)
        if not waiting:
            return 0, None
        if len(waiting) == 1:
            del self._waiting[call_id]
        return waiting.pop(0)

    def hear(self, words: str, time: float | None = None) -> None:
        """What the user says before the first step is the task; after it, a step."""
        if not words.strip() or words.lstrip().startswith(_NOT_THE_USER) or are_our_words(words):
            return
        if self.slots:
            self.slots.append(said(words, time))
        elif not self.task:
            self.task = words

    def agent_run(self) -> AgentRun:
        steps = [step for step in self.slots if step]
        name = self.id
        if not is_real_id(name):
            first = [step for step in steps if step.tool in KINDS][:1]
            name = derived_id(self.name, self.task, [(step.command, step.time, step.call_id) for step in first])
        return AgentRun(name, steps, self.project, self.agent, task=self.task)
