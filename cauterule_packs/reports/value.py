"""What help each repeated failure got, and what it cost. The kinds of help differ too much to be added up."""

from collections import Counter, defaultdict
from enum import StrEnum
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import Failure

COST_NOTE = "Steps are an estimate: the failed call and those until the same task was tried again."
HELP_NOTE = (
    "Prevented: by a guard. Briefed: the agent had the rule from the start of its run. Advised: it got the rule after "
    "the failure. Noticed: it was only told that the failure is a known one. Unaided: none of these."
)


class Help(StrEnum):
    """From the most useful to the least."""

    PREVENTED = "prevented"  # a guard stopped or corrected the call
    BRIEFED = "briefed"  # the rule was in the brief at the start of the run
    ADVISED = "advised"  # a rule's fix came after the failure
    NOTICED = "noticed"  # the agent was only told that the failure is a known one
    UNAIDED = "unaided"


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
