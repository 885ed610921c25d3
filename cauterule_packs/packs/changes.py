"""How one version of a pack's rules differs from another."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.rules.compare import EXPLAINING_FIELDS, differences
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.rule_tests import TEST_KEYS
from cauterule_packs.rules.ruleset import active, configured


class PackGuard(NamedTuple):
    id: str
    trigger: str
    level: Guard  # as far as the config permits
    needs: str | None  # the config's list that must name the pack before it does more than warn


class RuleChanges(NamedTuple):
    added: list[Rule]
    changed: list[tuple[Rule, Rule]]  # before and after
    removed: list[Rule]

    def as_json(self) -> dict[str, Any]:
        return {
            "added": [rule.id for rule in self.added],
            "changed": [{"id": new.id, "fields": changed_fields(old, new)} for old, new in self.changed],
            "removed": [rule.id for rule in self.removed],
        }


def rule_changes(before: Iterable[Rule], after: Iterable[Rule]) -> RuleChanges:
    old, new = {rule.name: rule for rule in before}, {rule.name: rule for rule in after}
    return RuleChanges(
        [rule for name, rule in new.items() if name not in old],
        [(old[name], rule) for name, rule in new.items() if name in old and changed_fields(old[name], rule)],
        [rule for name, rule in old.items() if name not in new],
    )


def changed_fields(before: Rule, after: Rule) -> list[str]:
    return [name for name in differences(before, after) if name not in TEST_KEYS]


def hidden_by_override(before: Rule, after: Rule, config: Config) -> dict[str, tuple[Any, Any]]:
    """What the pack has changed, and the project will not get."""
    if after.id not in config.section("overrides"):
        return {}
    try:
        old, new = (Rule.from_document(configured(rule, config).document, rule.pack) for rule in (before, after))
    except InvalidDocumentError:  # the override no longer fits, which has a message of its own
        return {}
    seen = differences(old, new)
    return {field: sides for field, sides in differences(before, after).items() if field not in (*seen, *TEST_KEYS)}


def config_warnings(changes: RuleChanges, config: Config) -> Iterator[str]:
    """Where the project's config was written against rules that are no longer as they were."""
    for old, new in changes.changed:
        for field in hidden_by_override(old, new, config):
            yield f"{new.id}: `{field}` has changed in the pack, and your override still hides it. Review it."
    named = {key: config.document.get(key) or () for key in ("overrides", "disable")}
    named["exceptions"] = [each["rule"] for each in config.items("exceptions")]
    for rule in changes.removed:
        for key in (key for key, names in named.items() if rule.id in names):
            yield f"{rule.id} is gone, and `{key}` in the config still names it. Remove that entry."


def new_guards(changes: RuleChanges, rules: list[Rule], config: Config) -> list[PackGuard]:
    """Those that are added, or now act in another way."""
    altered = [new for old, new in changes.changed if set(differences(old, new)) - set(EXPLAINING_FIELDS)]
    names = {rule.id for rule in (*changes.added, *altered)}
    return [each for each in guards_of(rules, config) if each.id in names]


def guards_of(rules: list[Rule], config: Config) -> list[PackGuard]:
    guards = []
    for rule in active(rules, config):
        with contextlib.suppress(InvalidDocumentError):
            if level := configured(rule, config).guard:
                needs = "rewrite" if level == Guard.ASK and rule.guard == Guard.FIX else None
                guards.append(PackGuard(rule.id, rule.trigger, level, needs))
    return sorted(guards)
