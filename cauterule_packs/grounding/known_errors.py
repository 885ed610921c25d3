"""Which rules of the packs are about the failure that a text-only trigger describes."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.failures.clusters import Failure, clusters_of, failures_of
from cauterule_packs.grounding.ground import Grounding
from cauterule_packs.grounding.ranking import Ranker, Trigger
from cauterule_packs.grounding.reading import Certainty, read_directive
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.rule import Rule

# A verdict rests on this choice, so it is stricter than a proposal's, and by words alone: the same on every machine.
_LIKELY, _SURE = 0.7, 0.85
_CLOSE = 0.08


class Meaning(NamedTuple):
    rules: list[Rule]  # several where the trigger does not tell them apart
    is_sure: bool


class KnownErrors:
    """A rule stands for the errors in its examples, and for what its own trigger says of them."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        runs = [_as_run(str(position), rule) for position, rule in enumerate(rules)]
        self.ranker = Ranker(clusters_of(runs), embedder=None)

    def meant_by(self, text: str) -> Meaning:
        trigger = self.ranker.read(text)
        if not trigger.programs and not any(term.wording or term.weight > 1 for term in trigger.terms):
            return Meaning([], False)  # everyday words, which some error will happen to hold
        meant = self._best(self.ranker, trigger)
        return meant if meant.rules else self._best(self._mixed, trigger)._replace(is_sure=False)

    @functools.cached_property
    def _mixed(self) -> Ranker:
        """For a trigger that has some of the error's words and some of the rule's."""
        runs = [_as_one_line(str(position), rule) for position, rule in enumerate(self.rules)]
        return Ranker(clusters_of(runs), embedder=None)

    def _best(self, ranker: Ranker, trigger: Trigger) -> Meaning:
        ranked = [each for each in ranker.ranked(trigger) if _names_all(each.cluster.failures[0], trigger.programs)]
        close = [each for each in ranked if each.score >= max(_LIKELY, ranked[0].score - _CLOSE)]
        positions = dict.fromkeys(int(each.cluster.project) for each in close)
        return Meaning([self.rules[each] for each in positions], bool(close) and close[0].score >= _SURE)

    def ground(self, rule: Rule) -> Grounding | None:
        """The rule with the pattern of the one failure that it surely means, and a fix if its directive is plain."""
        meant, is_sure = self.meant_by(rule.trigger)
        if not is_sure or len(meant) != 1 or rule.tool != SHELL:
            return None
        [known] = meant
        when = {key: known.document["when"][key] for key in ("command", "output") if key in known.document["when"]}
        example = known.examples("fires")[0]
        failure = None if rule.fix else as_failure(example.command, example.output)
        read = read_directive(rule.directive, failure) if failure else None
        do = {}
        # An operand that was taken from the pack's example would be wrong anywhere else.
        if (
            read
            and read.certainty != Certainty.GUESS
            and not _takes_from(example.command, read.fix.text, rule.directive)
        ):
            do = {read.fix.kind: read.fix.text}
            when |= {"command": read.fix.command} if read.fix.command else {}
        document = {**rule.document, "when": rule.document["when"] | when, "do": rule.document["do"] | do}
        grounded = Rule.from_document(document, rule.pack, rule.path)._replace(allowed=rule.allowed)
        source = "directive" if do else "rule" if rule.fix else None
        return Grounding(grounded, None, f"it means the failure that {known.id} is about", fix_source=source)


def _takes_from(command: str, fix: str, directive: str) -> bool:
    return any(word in command.split() and word not in directive for word in fix.split()[1:])


def _names_all(failure: Failure, programs: list[str]) -> bool:
    text = f"{failure.step.command}\n{failure.step.output}".lower()
    return all(re.search(rf"\b{re.escape(name)}", text) for name in programs)


def as_failure(command: str, output: str) -> Failure | None:
    return next(iter(failures_of(AgentRun("", [_failed(command, output)]))), None)


def _as_run(name: str, rule: Rule) -> AgentRun:
    steps = [_failed(each.command, each.output) for each in rule.examples("fires") if each.output]
    commands = dict.fromkeys(each.command for each in steps[:1]) | dict.fromkeys(
        each.command for each in rule.scenarios[:1]
    )
    return AgentRun(name, steps + [_failed(command, rule.trigger) for command in commands], project=name)


def _as_one_line(name: str, rule: Rule) -> AgentRun:
    examples = rule.examples("fires")[:1]
    steps = [_failed(each.command, " ".join([rule.trigger, *each.output.split()])) for each in examples]
    return AgentRun(name, steps, project=name)


def _failed(command: str, output: str) -> Step:
    return Step(SHELL, command, output, 1, Outcome.FAILED)
