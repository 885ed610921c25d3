"""What each guard did, from what the hooks recorded. The rule may since have changed or gone."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from cauterule_packs.history.model import UNDONE, AgentRun, Outcome, Step
from cauterule_packs.replay.history import latest
from cauterule_packs.rules.event import SHELL
from cauterule_packs.text import one_line

ENDINGS = ("warned", "stopped", "rewritten", "approved", "overridden")
WARNED, STOPPED, REWRITTEN, APPROVED, OVERRIDDEN = ENDINGS
_OVERRIDDEN_IN_RUNS = 3


class GuardedCall(NamedTuple):
    guard: str  # empty for a loss that was undone
    ending: str
    agent_run: str
    time: float | None
    text: str  # empty if another clone told of it


class GuardRecord(NamedTuple):
    id: str
    calls: list[GuardedCall]  # oldest first

    @property
    def counts(self) -> Counter[str]:
        return Counter(call.ending for call in self.calls)

    @property
    def often_overridden(self) -> bool:
        runs = {call.agent_run for call in self.calls if call.ending == OVERRIDDEN}
        return len(runs) >= _OVERRIDDEN_IN_RUNS and self.counts[OVERRIDDEN] >= self.counts[STOPPED]

    @property
    def examples(self) -> list[str]:
        return latest(f"{call.ending}: {call.text}" for call in self.calls if call.text)

    def as_json(self) -> dict[str, Any]:
        counts = {ending: self.counts[ending] for ending in ENDINGS}
        return {"id": self.id, **counts, "often_overridden": self.often_overridden, "examples": self.examples}


def guarded_calls(agent_run: AgentRun) -> list[GuardedCall]:
    """A stopped call that a person then allows is one call: approved if it was asked about, overridden if denied."""
    calls: list[GuardedCall] = []
    stops: dict[str, tuple[int, bool]] = {}  # by guard, the place of its last stop in `calls`, and if that only asked
    for step in (each for each in agent_run.steps if each.acts):
        lines = (*step.subjects("replaced"), step.command) if step.command else ()
        text = " → ".join(one_line(line if step.tool == SHELL else f"{step.tool} {line}", 80) for line in lines)
        for guard, ending in _endings(step):
            call = GuardedCall(guard, ending, agent_run.id, step.time or agent_run.started, text)
            if guard in stops and guard in step.subjects("allow", "insist"):
                place, has_asked = stops.pop(guard)
                calls[place] = call._replace(ending=APPROVED) if has_asked and step.subjects("allow") else call
                continue
            stops |= {guard: (len(calls), guard in step.subjects("ask"))} if ending == STOPPED else {}
            calls.append(call)
    return calls


def guard_records(calls: Iterable[GuardedCall]) -> list[GuardRecord]:
    """Those that people override most first, then the busiest."""
    records: dict[str, GuardRecord] = {}
    for call in calls:
        if call.guard:
            records.setdefault(call.guard, GuardRecord(call.guard, [])).calls.append(call)
    return sorted(records.values(), key=lambda each: (-each.counts[OVERRIDDEN], -len(each.calls)))


def _endings(step: Step) -> list[tuple[str, str]]:
    """Where a guard did several things to one call, the later kind here stands. Other clones tell the ending itself."""
    asked = STOPPED if step.outcome is Outcome.NOT_RUN else APPROVED
    by_act = {
        "warn": WARNED,
        "ask": asked,
        "deny": STOPPED,
        "block": STOPPED,
        "fix": REWRITTEN,
        "allow": OVERRIDDEN,
        "insist": OVERRIDDEN,
    }
    own = {guard: ending for act, ending in by_act.items() for guard in step.subjects(act)}
    return [*own.items(), *((guard, act) for act, guard in step.acts if act in (*ENDINGS, UNDONE))]
