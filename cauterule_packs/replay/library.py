"""The scenarios of the bundled and installed packs: a library of failures that can be made to happen."""

import functools
import itertools
import threading
from collections.abc import Iterable
from typing import NamedTuple

from cauterule_packs.grounding.ground import Grounding
from cauterule_packs.grounding.known_errors import KnownErrors, Meaning
from cauterule_packs.packs.tests import with_tests
from cauterule_packs.project import Project
from cauterule_packs.replay.shortcuts import cannot_fail
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.matcher import command_matches
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Expect, Rule, Scenario, bare_words
from cauterule_packs.rules.rule_tests import without_tests
from cauterule_packs.rules.ruleset import read_all, rule_sources

MOST_BORROWED = 24  # scenarios for one rule


class Offer(NamedTuple):
    """A scenario of one rule, in which another may be tried."""

    owner: Rule
    scenario: Scenario

    @property
    def name(self) -> str:
        return self.owner.id + (f' "{self.scenario.name}"' if self.scenario.name else "")


class Library:
    """It reads the packs only when a rule first asks."""

    def __init__(self, project: Project | None) -> None:
        self.project = project
        self.lock = threading.Lock()

    def fired_on_by(self, rule: Rule) -> list[Offer]:
        """Those that the rule may match, to judge by the errors that their owners recorded. The likest first."""
        with self.lock:
            owners = [each for each in self._printing(rule.outputs) if each.id != rule.id]
        said = set(bare_words(rule.trigger).split())
        offers = offers_of(sorted(owners, key=lambda each: -len(said.intersection(bare_words(each.trigger).split()))))
        return [each for each in offers if not rule.commands or command_matches(rule, each.scenario.command)]

    def meant_by(self, trigger: str) -> Meaning:
        with self.lock:
            return self._known_errors.meant_by(trigger)

    def ground(self, rule: Rule) -> Grounding | None:
        return self._known_errors.ground(rule)

    def _printing(self, outputs: tuple[str, ...]) -> list[Rule]:
        if not outputs:
            return self._rules
        found = {
            position
            for pattern in map(output_pattern, outputs)
            for literal in [pattern.longest_literal]
            for position, error in self._errors
            if literal in error.folded and pattern.search(error) is not None
        }
        return [self._rules[position] for position in sorted(found)]

    @functools.cached_property
    def _errors(self) -> list[tuple[int, Output]]:
        """Those that the owners recorded, each with its owner's place in `_rules`."""
        return [(at, Output.of(each.output)) for at, rule in enumerate(self._rules) for each in rule.examples("fires")]

    @functools.cached_property
    def _rules(self) -> list[Rule]:
        shipped = bundled_rules()
        known = {rule.id: without_tests(rule.document) for rule in shipped}
        installed = read_all(each for each in rule_sources(self.project) if each[1])[0] if self.project else []
        others = [rule for rule in installed if known.get(rule.id) != without_tests(rule.document)]
        rules = [*shipped, *(each.rule for each in with_tests(others, fetch=False))]
        return [each for each in rules if each.tool == SHELL and each.outputs]

    @functools.cached_property
    def _known_errors(self) -> KnownErrors:
        return KnownErrors(self._rules)


def offers_of(owners: Iterable[Rule]) -> list[Offer]:
    """Each owner's first scenario, then each one's second.

    Where a owner expects silence or no fix, it speaks of its own rule. Without a check, nothing can be proven.
    """
    by_owner = [
        [
            Offer(owner, each)
            for each in owner.scenarios
            if each.expect == Expect.FIX and not cannot_fail(each.check.splitlines())
        ]
        for owner in owners
    ]
    offers: dict[tuple[str, str, str], Offer] = {}
    for offer in filter(None, itertools.chain.from_iterable(itertools.zip_longest(*by_owner))):
        offers.setdefault((offer.scenario.setup, offer.scenario.command, offer.scenario.check), offer)
    return list(offers.values())
