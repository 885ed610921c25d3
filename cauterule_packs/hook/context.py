"""What the handlers of one event work with."""

import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.clients.client import Client
from cauterule_packs.history.edits import changes_in, edits_in
from cauterule_packs.history.model import Act, AgentRun, Outcome, Step, Stop
from cauterule_packs.history.steps import Call, placed
from cauterule_packs.hook.active import ActiveRules
from cauterule_packs.hook.background import Work
from cauterule_packs.hook.log import logging_faults
from cauterule_packs.hook.memory import Memory
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, EDIT, Event
from cauterule_packs.rules.matcher import Firing


@dataclass
class Reply:
    text: str = ""  # for the model
    verdict: str = ""  # `stop` or `ask`; otherwise the call goes ahead
    corrected: str = ""  # the line to run in its place
    loss: str = ""  # the part of `text` that announces one
    for_person: list[str] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)  # the ids of the rules in `text`
    acts: list[Act] = field(default_factory=list)
    repeats: list[Firing] = field(default_factory=list)  # left out, as this run has had them
    breaches: list[Firing] = field(default_factory=list)  # that send the agent back, after a call or at the finish
    later: list[Work] = field(default_factory=list)  # for when the answer has been given

    def add(self, text: str, firings: Sequence[Firing] = (), act: str = "") -> None:
        self.text = "\n".join(filter(None, (self.text, text)))
        self.shown += [each.rule.id for each in firings]
        self.acts += [(act, each.rule.id) for each in firings if act]


@dataclass
class Context:
    project: Project
    event: Event
    agent: Client
    rules: ActiveRules
    memory: Memory
    is_command: bool = False  # the process is ours, and not a program's that uses the API
    reply: Reply = field(default_factory=Reply)
    run: Run | None = None  # its checkpoints, unless they are off or could not be taken

    @functools.cached_property
    def step(self) -> Step:
        """Redacted. Before a call it has not run, and history joins it with the result if one follows."""
        project, event = self.project, self.event
        call = Call(
            event.tool, event.subject(project), project.relative(event.cwd), event.time, event.call_id, event.thread
        )
        if event.tool == EDIT:  # a whole text among the arguments is the file's, whatever the tool is called
            changes = changes_in(edits_in(event.tool_name or "write", event.arguments))
            real = (
                each._replace(path=os.path.realpath(os.path.join(event.cwd, each.path)))
                for each in changes
                if each.path in event.files
            )
            call = call._replace(changes=tuple(real))
        if event.moment != AFTER:
            step = call.stopped("", Stop.GUARDED)
        elif event.refused:
            step = call.stopped(event.output)
        else:
            step = call.finished(event.output, event.exit, None if event.ran else Outcome.NOT_RUN)
        # A folder outside the repository stays absolute, and must not be taken for the root.
        return placed(AgentRun("", [step._replace(cwd=str(project.root)), step]), [str(project.root)]).steps[1]

    def afterwards(self, what: str, work: Callable[[], object]) -> None:
        self.reply.later.append(logging_faults(self.project, what, work))
