"""What the guards make of one event: the level of each, and the line as they correct it."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cauterule_packs.rules.event import SHELL, Event
from cauterule_packs.rules.firing import Firing
from cauterule_packs.rules.matcher import match
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.rules.same_target import kept_to_target
from cauterule_packs.rules.situation import Situation

_MOST_REWRITES = 4
_LEVELS = (Guard.DENY, Guard.ASK, Guard.FIX, Guard.WARN)


class Findings(NamedTuple):
    denials: Sequence[Firing] = ()
    questions: Sequence[Firing] = ()  # for a person to decide
    rewrites: Sequence[Firing] = ()
    warnings: Sequence[Firing] = ()
    corrected: str = ""  # the line after the rewrites

    @property
    def guards(self) -> list[tuple[Guard, Firing]]:
        """The strongest first."""
        groups = (self.denials, self.questions, self.rewrites, self.warnings)
        return [(level, firing) for level, group in zip(_LEVELS, groups, strict=True) for firing in group]


def judge_call(
    event: Event,
    situation: Situation,
    guards_for: Callable[[Event], Sequence[Rule]],
    may_rewrite: Callable[[Rule], bool],
) -> Findings:
    """A corrected line is guarded like any other. It changes nothing, and keeps nothing."""
    found: dict[Guard, dict[str, Firing]] = {level: {} for level in _LEVELS}

    def guards(line: str) -> list[Firing]:
        tried = dataclasses.replace(event, command=line)
        return match(guards_for(tried), tried, situation).guards

    corrected = ""
    while True:
        firings, corrections = guards(corrected or event.command), []
        for firing in firings:
            if _gives_way(firing, [*firings, *found[Guard.FIX].values()], guards):
                continue
            firing = kept_to_target(firing, event, situation)
            level = firing.guard_level(
                firing.rule.guard == Guard.FIX and event.tool == SHELL and may_rewrite(firing.rule)
            )
            if not level:
                continue
            if level != Guard.FIX:
                found[level].setdefault(firing.rule.id, firing)
            elif firing.rule.id not in found[Guard.FIX]:
                corrections.append(firing)
        if not corrections or len(found[Guard.FIX]) == _MOST_REWRITES:
            break
        found[Guard.FIX][corrections[0].rule.id] = corrections[0]
        corrected = corrections[0].fix or corrected
    denials, questions, rewrites, warnings = (list(found[level].values()) for level in _LEVELS)
    return Findings(denials) if denials else Findings([], questions, rewrites, warnings, corrected)


def _gives_way(firing: Firing, beside: Sequence[Firing], guards: Callable[[str], list[Firing]]) -> bool:
    """A personal correction that names another command than the project does. A personal stop always holds."""
    rule = firing.rule
    if not (rule.is_personal and rule.guard in (Guard.FIX, Guard.WARN) and rule.instead and firing.fix):
        return False
    if any(not each.rule.is_personal and each.fix not in (None, firing.fix) for each in beside):
        return True
    objections = [each.rule for each in guards(firing.fix) if not each.rule.is_personal]
    return any(each.instead or each.guard == Guard.DENY for each in objections)
