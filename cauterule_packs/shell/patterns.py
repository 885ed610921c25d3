"""The patterns of the program files. CONTRIBUTING.md gives their syntax."""

import fnmatch
import functools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cauterule_packs.shell.arguments import Arguments

ANY_WORDS, END = "...", "$"


class Pattern(NamedTuple):
    words: tuple[str, ...]  # the first operands, in order
    options: tuple[str, ...]
    absent: tuple[str, ...]  # options and operands

    def fits(self, arguments: Arguments) -> bool:
        if (self.options and not arguments.options) or not _words_fit(self.words, arguments.operands, 0):
            return False
        has_options = all(_has_option(each, arguments) for each in self.options)
        return has_options and not any(_has(each, arguments) for each in self.absent)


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
    names, prefixes, values = _option(part)
    found = arguments.named(*names)
    if prefixes:
        found += [each for each in arguments.options if each.name.startswith(prefixes)]
    if values is None or not found:
        return bool(found)
    fits = _test(values)
    return any(fits(each.value) or fits(arguments.value_of(each)) for each in found)


@functools.cache
def _option(part: str) -> tuple[list[str], tuple[str, ...], str | None]:
    """Its whole names, the starts of those that end in `*`, and the values if it asks for any."""
    written, equals, values = part.partition("=")
    names = written.split("|")
    prefixes = tuple(name[:-1] for name in names if name.endswith("*"))
    return [name for name in names if not name.endswith("*")], prefixes, values if equals else None


@functools.cache
def _test(text: str) -> Callable[[str], object]:
    if text.startswith("~"):
        return re.compile(text[1:], re.DOTALL).fullmatch
    choices = text.removeprefix("\\").split("|")
    if "*" not in text:
        return frozenset(choices).__contains__
    return re.compile("|".join(map(fnmatch.translate, choices))).match
