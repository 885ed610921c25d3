"""The patterns of the program files. CONTRIBUTING.md gives their syntax."""

import fnmatch
import functools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cauterule_packs.shell.arguments import Arguments, Option

ANY_WORDS, END = "...", "$"


class Pattern(NamedTuple):
    words: tuple[str, ...]  # the first operands, in order
    options: tuple[str, ...]
    absent: tuple[str, ...]  # options and operands

    def fits(self, arguments: Arguments) -> bool:
        return (
            _words_fit(self.words, arguments.operands, 0)
            and all(_has_option(each, arguments) for each in self.options)
            and not any(_has(each, arguments) for each in self.absent)
        )


@functools.cache
def pattern(text: str) -> Pattern:
    parts = text.split()
    return Pattern(
        tuple(each for each in parts if each[0] not in "-!"),
        tuple(each for each in parts if each[0] == "-"),
        tuple(each[1:] for each in parts if each[0] == "!"),
    )


def first_fit(patterns: Iterable[str], arguments: Arguments) -> Pattern | None:
    return next((each for each in map(pattern, patterns) if each.fits(arguments)), None)


def _words_fit(wanted: Sequence[str], operands: Sequence[str], at: int) -> bool:
    if not wanted:
        return True
    if wanted[0] == ANY_WORDS:
        return any(_words_fit(wanted[1:], operands, each) for each in range(at, len(operands)))
    if wanted[0] == END:
        return at == len(operands)
    return at < len(operands) and bool(_test(wanted[0])(operands[at])) and _words_fit(wanted[1:], operands, at + 1)


def _has(part: str, arguments: Arguments) -> bool:
    return _has_option(part, arguments) if part[0] == "-" else any(map(_test(part), arguments.operands))


def _has_option(part: str, arguments: Arguments) -> bool:
    if not arguments.options:
        return False
    names, equals, values = part.partition("=")
    found = [option for name in names.split("|") for option in _named(name, arguments)]
    if not equals:
        return bool(found)
    fits = _test(values)
    return any(fits(each.value) or fits(arguments.value_of(each)) for each in found)


def _named(name: str, arguments: Arguments) -> list[Option]:
    if name.endswith("*"):
        return [each for each in arguments.options if each.name.startswith(name[:-1])]
    return arguments.named(name)


@functools.cache
def _test(text: str) -> Callable[[str], object]:
    if text.startswith("~"):
        return re.compile(text[1:], re.DOTALL).fullmatch
    choices = text.removeprefix("\\").split("|")
    if "*" not in text:
        return frozenset(choices).__contains__
    return re.compile("|".join(map(fnmatch.translate, choices))).match
