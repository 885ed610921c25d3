"""How far a pack's version must move for a change."""

from collections.abc import Iterator

from cauterule_packs.packs.changes import rule_changes
from cauterule_packs.packs.pack import Pack
from cauterule_packs.packs.versions import ordered, raised
from cauterule_packs.rules.compare import EXPLAINING_FIELDS, differences
from cauterule_packs.rules.ruleset import active
from cauterule_packs.rules.weakening import weakened

PATCH, MINOR, MAJOR = "patch", "minor", "major"


def needed_bump(before: Pack, after: Pack) -> tuple[str, list[str]]:
    """The size, and the changes of that size."""
    reasons = list(_reasons(before, after))
    size = next((each for each in (MAJOR, MINOR) if any(found == each for found, _ in reasons)), PATCH)
    return size, [reason for found, reason in reasons if found == size]


def least_version(previous: str, size: str) -> str:
    """Below 1.0.0 each size is one place smaller, since `^0.2` stops short of 0.3.0."""
    if ordered(previous).major == 0:
        size = MINOR if size == MAJOR else PATCH
    return raised(previous, size)


def _reasons(before: Pack, after: Pack) -> Iterator[tuple[str, str]]:
    old, new = before.manifest(), after.manifest()
    if old.name != new.name:
        yield MAJOR, f"the pack was named {old.name}"
    if set(old.requires) != set(new.requires):
        is_dropped = {each.name for each in old.requires} - {each.name for each in new.requires}
        yield (MAJOR, "a pack is no longer required") if is_dropped else (MINOR, "`requires` has changed")
    was, now = (active(pack.rules(new.name)[0]) for pack in (before, after))
    changes = rule_changes(was, now)
    for rule in changes.removed:
        yield MAJOR, f"{rule.name} is removed, retired or superseded"
    for each in weakened([rule for rule, _ in changes.changed], now):
        yield MAJOR, f"the guard {each.id.rpartition('/')[2]} is {each.how}"
    for rule in changes.added:
        yield MINOR, f"{rule.name} is new"
    for earlier, rule in changes.changed:
        if fields := [name for name in differences(earlier, rule) if name not in EXPLAINING_FIELDS]:
            yield MINOR, f"{rule.name} has another {', '.join(fields)}"
