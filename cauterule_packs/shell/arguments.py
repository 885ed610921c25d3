"""A command's words, read once as options, their values and operands."""

import bisect
import re
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.shell.programs import Program


class Option(NamedTuple):
    name: str  # `-rf` is two options, `-r` and `-f`
    value: str
    position: int  # of its word; the program's is 0
    end: int  # after its last word


class Arguments(NamedTuple):
    program: Program
    words: tuple[str, ...]  # the program first
    options: tuple[Option, ...]
    plain: tuple[int, ...]  # the positions of the operands, of which subcommands are the first
    operands: tuple[str, ...]
    leading: tuple[Option, ...] = ()  # git's own, apart from `options`: `git -C dir switch` is no `git switch -C`

    def named(self, *names: str) -> list[Option]:
        """By any spelling of one of the names: its short or long form, or an abbreviation."""
        if not self.options:
            return []
        spellings = self.program.spellings(names, self.operands)
        return [each for each in self.options if each.name in spellings or self._is_short(each.name, spellings)]

    def _is_short(self, typed: str, names: Sequence[str]) -> bool:
        may_be = self.program.abbreviates and len(typed) > 2
        return may_be and any(self.program.is_short_for(typed, whole) for whole in names)

    def value_of(self, option: Option) -> str:
        """Or the next word, for an option that we do not know to take a value."""
        at = bisect.bisect_left(self.plain, option.end)
        is_next = self.plain[at : at + 1] == (option.end,) and self.words[option.position].endswith(option.name[-1])
        return option.value or (self.words[option.end] if is_next else "")


def read_arguments(program: Program, words: Sequence[str]) -> Arguments:
    options: list[Option] = []
    plain: list[int] = []
    valued = program.valued_options(())
    position = 1
    while position < len(words):
        word = words[position]
        if word == "--":
            options.append(Option(word, "", position, position + 1))
            plain += range(position + 1, len(words))
            break
        if word.startswith("-") and word != "-":
            options += _options_at(position, words, program, valued)
            position = options[-1].end
        else:
            plain.append(position)
            position += 1
            if len(plain) <= 2:
                valued = program.valued_options(tuple(words[each] for each in plain))
    own = sum(each.position < plain[0] for each in options) if plain and program.own_options_first else 0
    operands = tuple(words[each] for each in plain)
    return Arguments(program, tuple(words), tuple(options[own:]), tuple(plain), operands, tuple(options[:own]))


def _options_at(position: int, words: Sequence[str], program: Program, valued: frozenset[str]) -> list[Option]:
    word, after = words[position], position + 1
    if word in program.encloses:
        end = next((each for each in range(after, len(words)) if words[each] in (";", "+")), len(words))
        return [Option(word, " ".join(words[after:end]), position, end + 1)]
    names, value = _split(word, valued, program.one_dash)
    if value is None and names[-1] in valued and after < len(words):
        last = Option(names[-1], words[after], position, after + 1)
    else:
        last = Option(names[-1], value or "", position, after)
    return [*(Option(name, "", position, after) for name in names[:-1]), last]


def _split(word: str, valued: frozenset[str], one_dash: bool) -> tuple[list[str], str | None]:
    """The names in a word, and the value that is joined to the last: `-am` has `-a` and `-m`, and `-mx` a value."""
    letters = None if one_dash or word in valued else re.match(r"-(\d*[a-zA-Z][a-zA-Z0-9]*)", word)
    if letters:
        names = [f"-{letter}" for letter in letters[1]]
        count = next((count for count, name in enumerate(names, 1) if name in valued), 0)
        if count or "=" not in word:
            return names[: count or None], word[1 + (count or len(names)) :] or None
    name, equals, value = word.partition("=")
    return [name], value if equals else None
