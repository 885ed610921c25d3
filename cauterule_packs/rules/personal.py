"""Personal rules are active in every repository, after the project's. Neither config has a say over the other's."""

from collections.abc import Sequence

from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.project import PERSONAL_PREFIX, User
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.files import read_rules
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.ruleset import ReadRules, RuleSet, load_rules

_STRICTNESS = {Guard.WARN: 1, Guard.ASK: 2, Guard.FIX: 2, Guard.DENY: 3}


def personal_rules(user: User, read: ReadRules = read_rules) -> RuleSet:
    """A slip in the personal config stops no project, and takes no guard away: the rules then stand as written."""
    try:
        found = load_rules(user, read)
    except InvalidDocumentError as error:
        found = load_rules(user, read, Config({}))
        found = found._replace(problems=[*error.problems, *found.problems])
    renamed = {id(rule): rule._replace(id=PERSONAL_PREFIX + rule.id) for rule in found.all}
    return found._replace(active=[renamed[id(rule)] for rule in found.active], all=list(renamed.values()))


def with_personal(own: RuleSet, personal: RuleSet) -> RuleSet:
    lost = overruled(personal.active, own)
    active = own.active + [rule for rule in personal.active if rule.id not in lost]
    return RuleSet(active, own.all + personal.all, own.config, own.problems + personal.problems)


def overruled(personal: Sequence[Rule], own: RuleSet) -> dict[str, Rule]:
    """By personal id, the project's rule that it gives way to. `advise` settles what only shows on a call."""
    if not personal or not own.all:
        return {}
    from cauterule_packs.rules.conflicts import pattern_key

    packed = {PERSONAL_PREFIX + rule.id: rule for rule in own.all if rule.pack and not rule.is_personal}
    by_pattern = {pattern_key(rule): rule for rule in reversed(own.active) if not rule.is_personal}
    found = {}
    for rule in personal:
        if rule.id in packed:  # one pack at both levels: the project's version and settings hold, but for `deny:`
            if rule.guard != Guard.DENY or packed[rule.id].guard == Guard.DENY:
                found[rule.id] = packed[rule.id]
        elif (other := by_pattern.get(pattern_key(rule))) and not _only_adds_caution(rule, other):
            found[rule.id] = other
    return found


def _only_adds_caution(rule: Rule, other: Rule) -> bool:
    """To be stricter about what the project objects to as well is no conflict."""
    is_stricter = _STRICTNESS.get(rule.guard, 0) > _STRICTNESS.get(other.guard, 0)
    return is_stricter and rule.name != other.name and (not rule.fix or not other.fix or rule.fix == other.fix)
