"""What we know of one agent."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cauterule_packs.history.readers.fields import Row
from cauterule_packs.rules.event import Event

STOP, ASK = "stop", "ask"


class Answer(NamedTuple):
    verdict: str = ""  # `stop` or `ask`; otherwise the agent goes ahead
    text: str = ""  # for the model
    corrected: str = ""  # the line to run in the call's place
    for_person: str = ""


@dataclass(frozen=True)
class Protocol:
    """How an agent talks to a hook."""

    events: Mapping[str, str]  # the moment of each, by the agent's own name for it
    read_result: Callable[[Event, Row], None]  # of a shell call
    write_answer: Callable[[Event, Answer], Row]  # it never approves a call, and has no key that the agent lacks
    sent: Callable[[str, Row], bool] = lambda route, payload: False  # for one that also runs another's hooks
    adapt: Callable[[Row], Row] = lambda payload: payload  # to the keys that the others use


@dataclass(frozen=True)
class Client:
    title: str
    asks: bool = False  # it can put a question to the person, without setting a denial of their own aside
    rewrites: bool = False
    file_tools: tuple[str, ...] = ("edit", "read")  # those that it shows a hook before the call
    hears_before: tuple[str, ...] = ("warn", "fix")  # the guards whose words reach the model from before a call
    other_failures: bool = True  # our words on a failed tool that is not the shell reach the model
    after_compaction: bool = True
    tells_the_person: bool = False  # it shows `Answer.for_person`
    export: str = "agents"  # the format of its instruction file
    root_variable: str = ""  # names the folder in which the agent was started
    protocol: Protocol | None = field(default=None, repr=False)
