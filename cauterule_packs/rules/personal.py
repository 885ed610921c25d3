"""Personal rules are active in every repository, after the project's. Neither config has a say over the other's."""

from collections.abc import Sequence

from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.project import PERSONAL_PREFIX, User
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.conflicts import pattern_key
from cauterule_packs.rules.files import claim_hash, read_rules
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.ruleset import ReadRules, RuleSet, load_rules

_STRICTNESS = {Guard.WARN: 1, Guard.ASK: 2, Guard.FIX: 2, Guard.DENY: 3}


def personal_rules(user: User, read: ReadRules = read_rules, config: Config | None = None) -> RuleSet:
    """A slip in the personal config stops no project."""
    try:
        found = load_rules(user, read, config)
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
    packed = {PERSONAL_PREFIX + rule.id: rule for rule in own.active if rule.pack and not rule.is_personal}
    by_pattern = {pattern_key(rule): rule for rule in reversed(own.active) if not rule.is_personal}
    rivals = ((rule, packed.get(rule.id) or by_pattern.get(pattern_key(rule))) for rule in personal)
    return {rule.id: other for rule, other in rivals if other and _gives_way(rule, other)}


def _gives_way(rule: Rule, other: Rule) -> bool:
    """A project has the say on how things are done in it. It cannot take away a stop, nor a warning."""
    is_as_strict = _STRICTNESS.get(other.guard, 0) >= _STRICTNESS.get(rule.guard, 0)
    if rule.guard in (Guard.ASK, Guard.DENY):
        is_the_same = claim_hash(rule.document) == claim_hash(other.document) and not other.exceptions
        return is_the_same and is_as_strict
    return is_as_strict or bool(rule.fix and other.fix and rule.fix != other.fix)
