"""What the handlers of one event work with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.clients.client import Client
from cauterule_packs.history.model import Act
from cauterule_packs.hook.active import ActiveRules
from cauterule_packs.hook.background import Work
from cauterule_packs.hook.log import faults_logged
from cauterule_packs.hook.memory import Memory
from cauterule_packs.project import Project
from cauterule_packs.rules.event import Event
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

    def afterwards(self, what: str, work: Callable[[], object]) -> None:
        project = self.project

        def logged() -> None:
            with faults_logged(project, what):
                work()

        self.reply.later.append(logged)
