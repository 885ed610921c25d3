"""What help each repeated failure got, and what it cost. The kinds of help differ too much to be added up."""

from collections import Counter, defaultdict
from enum import StrEnum
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import Failure

COST_NOTE = "Calls lost are an estimate: the failed call, and those until the same task was tried again."
HELP_COLUMNS = ("what the agent got", "repeats", "calls lost", "past it at once")


class Help(StrEnum):
    """From the most useful to the least, as JSON spells them."""

    PREVENTED = "prevented"
    BRIEFED = "briefed"
    ADVISED = "advised"
    NOTICED = "noticed"
    UNAIDED = "unaided"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Help.PREVENTED: "a guard stopped or corrected the call",
    Help.BRIEFED: "told the rule as its run began",
    Help.ADVISED: "told the fix after the failure",
    Help.NOTICED: "told only that the failure is known",
    Help.UNAIDED: "no help",
}


class HelpCount(NamedTuple):
    repeats: int
    estimated_steps: int
    next_call_worked: int  # there, help after the failure had nothing left to save


class RepeatCost(NamedTuple):
    """The repeats of one error."""

    latest: Failure
    estimated_steps: int
    by_help: Counter[Help]

    def as_json(self) -> dict[str, Any]:
        failure = self.latest
        return {
            "key": failure.key,
            "tool": failure.step.tool,
            "command": failure.head,
            "error": failure.signature,
            "repeats": self.by_help.total(),
            "estimated_steps": self.estimated_steps,
            **{str(kind): self.by_help[kind] for kind in Help},
        }


class Value:
    def __init__(self) -> None:
        self.repeats: list[tuple[Failure, Help]] = []

    def counts(self) -> dict[Help, HelpCount]:
        by_kind = {kind: [failure for failure, help in self.repeats if help is kind] for kind in Help}
        return {
            kind: HelpCount(len(found), sum(each.cost for each in found), sum(each.next_call_worked for each in found))
            for kind, found in by_kind.items()
        }

    def rows(self) -> list[tuple[str, HelpCount]]:
        """For `HELP_COLUMNS`."""
        return [(kind.words, count) for kind, count in self.counts().items() if count.repeats]

    def costliest(self) -> list[RepeatCost]:
        by_error = defaultdict(list)
        for failure, help in self.repeats:
            by_error[failure.project, failure.key].append((failure, help))
        costs = (
            RepeatCost(found[-1][0], sum(failure.cost for failure, _ in found), Counter(help for _, help in found))
            for found in by_error.values()
        )
        return sorted(costs, key=lambda each: -each.estimated_steps)

    def as_json(self) -> dict[str, Any]:
        return {
            "help": {str(kind): count._asdict() for kind, count in self.counts().items()},
            "repeats": [each.as_json() for each in self.costliest()],
        }
