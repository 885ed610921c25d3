"""What the rules say of one call. Hooks, `cauter run`, the Python API and MCP all ask here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cauterule_packs.rules import matcher
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.rule import Exit, Guard, Rule
from cauterule_packs.rules.situation import Situation

_MOST_REWRITES = 4


class Question(NamedTuple):
    """A call, and the rules that could match it."""

    tool: str
    subjects: Sequence[str]  # the line, or each file from the root
    cwd: str | None  # from the root; None outside it
    guards_for: Callable[[str], Sequence[Rule]]  # by subject, since a corrected line is guarded like any other
    may_rewrite: bool = False  # the caller can, and someone has consented in this clone
    rules: Sequence[Rule] = ()  # for a call that has ended
    output: str = ""
    exit: Exit = None
    can_rewrite: bool = False  # which is enough for a personal rule: no tracked file brought that


class Findings(NamedTuple):
    denials: Sequence[Firing] = ()
    questions: Sequence[Firing] = ()  # for a person to decide
    rewrites: Sequence[Firing] = ()
    corrected: str = ""  # the line after them
    warnings: Sequence[Firing] = ()
    advice: Sequence[Firing] = ()  # on the failure, the most specific first

    @property
    def guards(self) -> list[tuple[Guard, Firing]]:
        """The strongest first."""
        groups = (self.denials, self.questions, self.rewrites, self.warnings)
        levels = (Guard.DENY, Guard.ASK, Guard.FIX, Guard.WARN)
        return [(level, firing) for level, group in zip(levels, groups, strict=True) for firing in group]


def advise(question: Question, situation: Situation) -> Findings:
    """Changes nothing and keeps nothing. It sees the world only through `situation`."""
    tool, subjects, cwd = question[:3]
    advice = matcher.firings(question.rules, subjects[0], question.output, question.exit, tool, cwd, situation)
    found: dict[Guard, dict[str, Firing]] = {level: {} for level in Guard}

    def guards(subject: str) -> list[Firing]:
        return matcher.guards(question.guards_for(subject), subject, cwd, tool, situation)

    def is_overruled(firing: Firing, beside: list[Firing]) -> bool:
        """A personal guard that names another command than the project does. Together they could allow neither."""
        if not (firing.rule.is_personal and firing.rule.instead and firing.fix):
            return False
        is_projects_line = any(not each.rule.is_personal for each in found[Guard.FIX].values())
        if is_projects_line or any(not e.rule.is_personal and e.fix not in (None, firing.fix) for e in beside):
            return True
        objections = [each.rule for each in guards(firing.fix) if not each.rule.is_personal]
        return any(each.instead or each.guard == Guard.DENY for each in objections)

    def guard(subject: str) -> Firing | None:
        """Returns the next correction to make."""
        corrections, firings = [], guards(subject)
        for firing in [each for each in firings if not is_overruled(each, firings)]:
            may_rewrite = question.can_rewrite if firing.rule.is_personal else question.may_rewrite
            level = firing.guard_level(may_rewrite and tool == SHELL)
            if level != Guard.FIX:
                found[level].setdefault(firing.rule.id, firing)
            elif firing.rule.id not in found[Guard.FIX]:
                corrections.append(firing)
        return next(iter(corrections), None)

    corrected = ""
    for subject in subjects:
        while (correction := guard(subject)) and len(found[Guard.FIX]) < _MOST_REWRITES:
            found[Guard.FIX][correction.rule.id] = correction
            subject = corrected = correction.fix or subject
    denials, questions, rewrites, warnings = (
        list(found[level].values()) for level in (Guard.DENY, Guard.ASK, Guard.FIX, Guard.WARN)
    )
    if denials:
        return Findings(denials, advice=advice)
    advised = {each.rule.id for each in advice}
    return Findings([], questions, rewrites, corrected, [e for e in warnings if e.rule.id not in advised], advice)
