"""The rules that someone has decided on, or is about to. None of them may be proposed again."""

from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.project import Project
from cauterule_packs.review.branches import rules_on_branches
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.examples import fires_on
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.rule import Guard, Rule, bare_words


class Settled(NamedTuple):
    active: list[Rule]
    waiting: list[Rule]  # on a branch
    declined: list[Rule]  # rejected, retired or disabled

    @property
    def all(self) -> list[Rule]:
        return [*self.active, *self.waiting, *self.declined]

    @property
    def own(self) -> list[Rule]:
        """Those that leave nothing to learn where they match. A pack's advice may be general, or wrong here."""
        return [rule for rule in self.active + self.waiting if not rule.pack and not rule.fallback]

    @property
    def pack_fixes(self) -> list[Rule]:
        return [rule for rule in self.active if rule.pack and rule.fix]

    def has(self, rule: Rule) -> bool:
        turned_down = any(rule.fix_key and rule.fix_key == other.fix_key for other in self.declined if not other.pack)
        return turned_down or is_among(
            rule, [*(each for each in self.active if not each.pack), *self.waiting, *self.declined]
        )


def settled_rules(project: Project) -> Settled:
    rule_set = load_rules(project)
    active = {rule.id for rule in rule_set.active}
    declined = [rule for rule in rule_set.all if rule.id not in active] + Candidates(project).rejected()
    known = active | {rule.id for rule in declined}
    return Settled(rule_set.active, [rule for rule in rules_on_branches(project) if rule.id not in known], declined)


def is_among(rule: Rule, others: Sequence[Rule]) -> bool:
    """By id, or as the same answer to the same failure in other words. The wording of a trigger decides an id."""
    return any(rule.id == other.id or _is_same_answer(rule, other) for other in others)


def _is_same_answer(rule: Rule, other: Rule) -> bool:
    if rule.provenance.source == other.provenance.source == "correction":
        return bare_words(rule.directive) == bare_words(other.directive)
    if not rule.fix or _commands_of(rule) != _commands_of(other):
        return False
    if (rule.commands, rule.outputs) == (other.commands, other.outputs):
        return True
    return overlaps(rule, other) or overlaps(other, rule)


def overlaps(rule: Rule, other: Rule) -> bool:
    """By the error too, which a guard would not look at."""
    return any(fires_on(rule._replace(guard=Guard.NONE), each) for each in other.examples("fires"))


def _commands_of(rule: Rule) -> list[str]:
    """What the fix brings in: `npm run docs` for `yarn docs` is only a narrower form of `npm run` for `yarn`."""
    words = rule.fix.replace("{args}", "").split()
    typed = " ".join(rule.commands).split() if rule.instead else []
    return [word for word in words if word not in typed] or words
