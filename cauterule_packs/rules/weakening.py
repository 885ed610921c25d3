"""Whether a guard still stops all that it stopped. What cannot be shown to be as wide counts as narrowed."""

import fnmatch
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cauterule_packs.rules.command_pattern import all_covered
from cauterule_packs.rules.compare import differences
from cauterule_packs.rules.event import AFTER
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.rule import GLOB_LISTS, Guard, Rule, several
from cauterule_packs.rules.ruleset import superseded_ids
from cauterule_packs.rules.targets import command_matches

_ABOUT_A_FAILURE = ("when.trigger", "when.output", "when.exit", "when.unless.output")  # no guard waits for these


class Weakened(NamedTuple):
    id: str
    how: str  # starts with removed, retired, superseded, disabled, lowered, narrowed or excepted


def weakened(before: Iterable[Rule], after: Iterable[Rule], inactive_too: Sequence[Rule] = ()) -> list[Weakened]:
    """Between two sets of active rules. `inactive_too` tells what became of one that is gone."""
    now = {rule.id: rule for rule in after}
    found = [
        Weakened(old.id, ", ".join(_losses(old, now[old.id])) if old.id in now else fate(old.id, inactive_too))
        for old in before
        if old.guard
    ]
    return sorted(each for each in found if each.how)


def fate(rule_id: str, rules: Sequence[Rule]) -> str:
    """Why a rule is not active."""
    rule = next((each for each in rules if each.id == rule_id), None)
    if rule is None or rule.status != "active":
        return rule.status if rule else "removed"
    return "superseded" if any(rule_id in superseded_ids(each) for each in rules) else "disabled"


def _losses(old: Rule, new: Rule) -> Iterator[str]:
    if new.guard.strength < old.guard.strength:
        yield f"lowered from {old.guard} to {new.guard or 'advice'}"
    if new.guard and (fields := _narrowed(old, new)):
        yield f"narrowed in {' and '.join(fields)}"
    known = [entry | {"reason": "", "rule": ""} for entry in old.exceptions]
    if any(entry | {"reason": "", "rule": ""} not in known for entry in new.exceptions):
        yield "excepted in the config"


def _narrowed(old: Rule, new: Rule) -> list[str]:
    if old.document == new.document:
        return []
    changed = differences(old, new)
    fields = [name for name, sides in changed.items() if not _is_as_wide(name, *sides, new)]
    acts_less_often = old.moments - new.moments - {AFTER} or old.watches_files > new.watches_files
    return fields or (["when"] if acts_less_often else [])


def _is_as_wide(field: str, old: Any, new: Any, rule: Rule) -> bool:
    if field in ("do.instead", "do.run"):  # a guard lets its own fix through
        return not (new and rule.commands and command_matches(rule, new))
    if field == "do.if":
        return rule.guard != Guard.FIX or _implies(old, new)
    if not field.startswith("when.") or field in _ABOUT_A_FAILURE:
        return True
    if field.startswith("when.unless."):
        return new is None or (old is not None and _covers(field, old, new))
    if field == "when.tool":
        return fnmatch.fnmatchcase(str(old or "shell").lower(), str(new or "shell").lower())
    if field == "when.if":
        return _implies(old, new)
    if (field, old, new) == ("when.by_hand", "text", True):
        return True
    if old is None or new is None:  # an absent key matches all, so long as another is left
        return new is None and not rule.is_text_only and not (field == "when.file" and rule.tool != "shell")
    return _covers(field, old, new) if field == "when.lacks" else _covers(field, new, old)


def _covers(field: str, wide: Any, narrow: Any) -> bool:
    """Whether one value of a key matches all that another does."""
    key = field.rpartition(".")[2]
    if key in ("file", "paths", *GLOB_LISTS):
        return _globs_cover(several(wide), several(narrow))
    if key == "command":
        return all_covered(several(narrow), several(wide))
    return all(each in several(wide) for each in several(narrow))


def _globs_cover(wide: Sequence[str], narrow: Sequence[str]) -> bool:
    """Tried on paths that the narrow globs stand for."""
    if any(glob.startswith("!") and glob not in narrow for glob in wide):
        return False
    if any(re.search(r"[?\[\\]", glob) and glob not in wide for glob in narrow if not glob.startswith("!")):
        return False
    paths = (path for glob in (*narrow, *wide) for path in _paths_like(glob.removeprefix("!")))
    return all(is_under(path, wide) for path in paths if is_under(path, narrow))


def _paths_like(glob: str) -> Iterator[str]:
    for folders in ("", "\1/\2/"):
        for letters in ("", "\3"):
            path = glob.removeprefix("./").replace("**/", folders).replace("*", letters).lstrip("/")
            yield from (above + path + below for above in ("", folders) for below in ("", "/\4", "\4"))


def _implies(one: Any, other: Any) -> bool:
    """Whether the other condition holds wherever the one does."""
    if not other or one == other:
        return True
    if isinstance(one, list):
        return all(_implies(each, other) for each in one)
    if isinstance(other, list):
        return any(_implies(one, each) for each in other)
    return all(key in (one or {}) and _key_implies(key, one[key], value) for key, value in other.items())


def _key_implies(key: str, one: Any, other: Any) -> bool:
    if key == "all":
        return all(any(_implies(each, wanted) for each in one) for wanted in other)
    if key in ("not", "any"):
        return _implies(other, one) if key == "not" else _implies(one, other)
    return _covers(key if key in GLOB_LISTS else "", other, one)
