"""A rule that fires on an event."""

from collections.abc import Iterable
from typing import NamedTuple

from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import CommandMatch
from cauterule_packs.rules.event import AFTER, BEFORE, FINISH
from cauterule_packs.rules.fix import Fix, filled_fix
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.safety.effects import Effect
from cauterule_packs.safety.risks import LOSSES
from cauterule_packs.shell.parse import Command
from cauterule_packs.text import one_line

_MOST_PLACES = 5
_MOST_FIXES = 32
# A fix is slow to fill in, and one answer asks for it often. Holding the firing keeps its id from being used again.
_fixes: dict[int, tuple["Firing", Fix | None]] = {}


class Breach(NamedTuple):
    path: str
    line: int | None = None
    text: str = ""  # the rule's own words for what is there, and never the file's, which may be a secret

    def __str__(self) -> str:
        return one_line(self.path, 200) + (f":{self.line}" if self.line else "")


class Firing(NamedTuple):
    rule: Rule
    line: str
    match: CommandMatch | None
    captures: dict[str, str]
    error: str = ""  # the text that `when.output` found, in lower case
    suspects: tuple[Command, ...] = ()  # the commands that may have failed; none before the call
    later: tuple[CommandMatch, ...] = ()  # the rule's other matches on the line
    is_sure: bool = True  # False if `when` has a part that is unknown
    unknown: tuple[str, ...] = ()  # the conditions that could not be known
    fix_fits: bool = True  # False if `do.if` fails
    effect: Effect | None = None  # for a rule with `when.risk`
    at_stake: str = ""  # what that effect would lose
    unread: bool = False  # the line is too long to read, and a guard might match it
    missing: tuple[str, ...] = ()  # the programs of the suspects that the shell could not find
    breaches: tuple[Breach, ...] = ()  # the files that it is about
    moment: str = BEFORE

    @property
    def fix(self) -> str | None:
        """For `instead`, the corrected line; for `run`, what to run first. None where it may be wrong."""
        return None if self.unknown else self.assumed_fix

    @property
    def assumed_fix(self) -> str | None:
        """As if all that is unknown held."""
        return fix.text if (fix := self._filled()) else None

    @property
    def retry(self) -> str | None:
        """The line to try again after a `run` fix."""
        return fix.retry if not self.unknown and (fix := self._filled()) else None

    @property
    def next_call(self) -> str | None:
        """The fix and any retry as one line."""
        return fix.next_call if not self.unknown and (fix := self._filled()) else None

    @property
    def loss(self) -> str:
        """What is at stake, where that can be named."""
        return self.at_stake if self.effect and self.effect.code in LOSSES else ""

    @property
    def places(self) -> str:
        """The first few breaches, for a message."""
        names = list(dict.fromkeys(map(str, self.breaches)))
        return ", ".join(names[:_MOST_PLACES]) + (
            f" and {len(names) - _MOST_PLACES} more" if names[_MOST_PLACES:] else ""
        )

    @property
    def directive(self) -> str:
        """With the captures that are safe to repeat filled in."""
        values = {name: text for name, text in self.captures.items() if placeholders.is_safe_word(text)}
        values |= {"args": self.match.args} if self.match else {}
        return placeholders.in_prose(self.rule.directive, values, self.rule.outputs)

    def guard_level(self, has_consent: bool) -> Guard:
        """What to do about this call. The config has had its say in `rule.guard`; on a doubt, the person decides."""
        level = self.rule.guard
        if level == Guard.ASK and self.moment in (AFTER, FINISH):  # there is no call left to ask about
            return Guard.DENY
        if level == Guard.FIX and not (has_consent and self.rule.instead and self.fix):
            return Guard.NONE if self.rule.is_correction else Guard.ASK
        return Guard.ASK if level == Guard.DENY and (self.unread or not self.is_sure) else level

    def as_json(self) -> dict[str, str | None]:
        fix = self.fix
        return {
            "id": self.rule.id,
            "directive": self.directive,
            "fix": fix,
            "fix_kind": fix and ("instead" if self.rule.instead else "run"),
            "because": self.rule.because or None,
            "guard": str(self.rule.guard) or None,
        }

    def _filled(self) -> Fix | None:
        if not self.rule.fix or not self.fix_fits or self.unread:
            return None
        if not (kept := _fixes.get(id(self))):
            if len(_fixes) >= _MOST_FIXES:
                _fixes.clear()
            matches = (self.match, *self.later) if self.match else ()
            fix = filled_fix(self.rule, self.line, matches, self.captures, self.suspects, self.missing)
            kept = _fixes[id(self)] = self, fix
        return kept[1]


def fixable(found: Iterable[Firing | None]) -> tuple[CommandMatch, ...]:
    return tuple(each.match for each in found if each and each.match and each.fix_fits and not each.unknown)
