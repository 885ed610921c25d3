"""What each guard did, and what one would have done."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.replay.history import latest
from cauterule_packs.rules.event import SHELL
from cauterule_packs.text import one_line

ENDINGS = ("warned", "stopped", "rewritten", "overridden")
_OVERRIDDEN_IN_RUNS = 3


class GuardedCall(NamedTuple):
    agent_run: str
    ending: str
    text: str


class GuardRecord(NamedTuple):
    """From what the hooks recorded, so the rule may since have changed or gone."""

    id: str
    calls: list[GuardedCall]  # oldest first

    @property
    def counts(self) -> Counter[str]:
        return Counter(call.ending for call in self.calls)

    @property
    def often_overridden(self) -> bool:
        runs = {call.agent_run for call in self.calls if call.ending == "overridden"}
        return len(runs) >= _OVERRIDDEN_IN_RUNS and self.counts["overridden"] >= self.counts["stopped"]

    @property
    def examples(self) -> list[str]:
        return latest(f"{call.ending}: {call.text}" for call in self.calls)

    def as_json(self) -> dict[str, Any]:
        counts = {ending: self.counts[ending] for ending in ENDINGS}
        return {"id": self.id, **counts, "often_overridden": self.often_overridden, "examples": self.examples}


def guarded_calls(agent_run: AgentRun) -> list[tuple[str, GuardedCall]]:
    """Each with its guard's id. A stopped call that later goes through as it was is one call, overridden."""
    calls: list[tuple[str, GuardedCall]] = []
    held: dict[tuple[str, str], dict[str, int]] = {}  # by tool and command: each guard's place in `calls`
    for step in agent_run.steps:
        ran = step.outcome is not Outcome.NOT_RUN
        released = held.pop((step.tool, step.command), {}) if held and ran else {}
        for place in released.values():
            calls[place] = calls[place][0], calls[place][1]._replace(ending="overridden")
        for guard, ending in _endings(step, ran).items() if step.acts else ():
            if ending == "stopped":
                held.setdefault((step.tool, step.command), {})[guard] = len(calls)
            if guard not in released:
                lines = (*step.subjects("replaced"), step.command)
                text = " → ".join(_shown(step.tool, line) for line in lines)
                calls.append((guard, GuardedCall(agent_run.id, ending, text)))
    return calls


def guard_records(calls: Iterable[tuple[str, GuardedCall]]) -> list[GuardRecord]:
    """Those that people keep overriding first, then the busiest."""
    records: dict[str, GuardRecord] = {}
    for guard, call in calls:
        records.setdefault(guard, GuardRecord(guard, [])).calls.append(call)
    return sorted(records.values(), key=lambda each: (not each.often_overridden, -len(each.calls)))


def _endings(step: Step, ran: bool) -> dict[str, str]:
    """Where a guard did several things to one call, the later kind here stands."""
    by_act = {
        "warn": "warned",
        "ask": "overridden" if ran else "stopped",
        "deny": "overridden" if ran else "stopped",
        "fix": "rewritten",
        "allow": "overridden",
    }
    return {guard: ending for act, ending in by_act.items() for guard in step.subjects(act)}


def _shown(tool: str, command: str) -> str:
    return one_line(command if tool == SHELL else f"{tool} {command}", 80)
