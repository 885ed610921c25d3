"""One agent run, as a list of steps."""

import hashlib
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from cauterule_packs.history.edits import Change as Change
from cauterule_packs.history.tools import USER as USER
from cauterule_packs.rules.event import EDIT as EDIT
from cauterule_packs.rules.event import READ as READ
from cauterule_packs.rules.event import SHELL as SHELL

# What a hook did at a step, and to what: `warn`, `ask`, `deny`, `fix`, `allow`, `insist`, `block` or `brief` with a
# rule's id, `notice` with a known failure's key, and `replaced` with the line that a `fix` guard replaced.
Act = tuple[str, str]
UNDONE = "undone"  # the act, with no subject, of putting back what one of the run's calls destroyed

POOLED = "pooled:"  # starts the id of a run that another clone shared, of which only the failures are known


class Outcome(StrEnum):
    SUCCEEDED = "succeeded"  # exit 0 of the command itself, or a harmless non-zero exit such as an empty grep
    FAILED = "failed"
    HIDDEN_FAILURE = "hidden-failure"  # the exit code is hidden or unrecorded, and the output reports a failure
    UNKNOWN = "unknown"  # the exit code is hidden or unrecorded, and the output reports none
    NOT_RUN = "not-run"  # `Step.stop` says why


class Stop(StrEnum):
    """Why a call did not run."""

    NONE = ""
    REFUSED = "refused"  # by the agent's client: a permission, a hook or a check of the arguments
    DECLINED = "declined"  # by a person
    CANCELLED = "cancelled"  # interrupted, dropped with a parallel call, or sent to the background with no result
    GUARDED = "guarded"  # by one of our guards


class Step(NamedTuple):
    tool: str
    command: str
    output: str = ""
    exit: int | None = None  # as the matcher takes it: 1 if only flagged, 0 if harmless, None if not recorded
    outcome: Outcome = Outcome.UNKNOWN
    cwd: str = ""  # from the project's root where that is known
    time: float | None = None  # seconds since the epoch
    call_id: str = ""
    thread: str = ""  # the sub-agent that took the step; empty for the main agent
    shown: tuple[str, ...] = ()  # the ids of the rules that a hook handed over at this step
    snapshot: str = ""  # the name under which the working tree of this failure was kept
    stop: Stop = Stop.NONE
    acts: tuple[Act, ...] = ()
    changes: tuple[Change, ...] = ()

    @classmethod
    def from_json(cls, row: Iterable[Any]) -> "Step":
        step = cls(*row)
        acts, changes = tuple(map(tuple, step.acts)), tuple(map(Change._make, step.changes))
        notes = tuple(step.shown), step.snapshot, Stop(step.stop), acts, changes
        return cls._make((*step[:4], Outcome(step.outcome), *step[5:9], *notes))

    @property
    def failed(self) -> bool:
        return self.outcome in (Outcome.FAILED, Outcome.HIDDEN_FAILURE)

    @property
    def refused(self) -> bool:
        return self.stop is Stop.REFUSED

    def subjects(self, *kinds: str) -> list[str]:
        """What the hook's acts of these kinds were about."""
        return [subject for kind, subject in self.acts if kind in kinds]


class AgentRun(NamedTuple):
    id: str
    steps: list[Step]
    project: str = ""  # empty for this repository's own; a benchmark run names another
    agent: str = ""
    source: str = ""  # the transcript's file name, or the hook that saw it
    started: float | None = None
    task: str = ""


def agent_run_mark(agent_run_id: str) -> str:
    """Tells agent runs apart in a tracked file without publishing a session's id."""
    return hashlib.sha256(agent_run_id.encode(errors="replace")).hexdigest()[:8]


def is_pooled(agent_run_id: str) -> bool:
    return agent_run_id.startswith(POOLED)
