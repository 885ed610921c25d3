"""`when.command`: a program, its first plain words, and options that may stand anywhere."""

from __future__ import annotations

import functools
import re
import shlex
from typing import NamedTuple

from cauterule_packs.shell import programs
from cauterule_packs.shell.parse import Command
from cauterule_packs.shell.words import roles


class CommandMatch(NamedTuple):
    command: Command
    args: str  # the source text that the pattern left over
    global_options: str  # those before the subcommand, such as `-C dir`; not in `args`


class CommandPattern(NamedTuple):
    program: str
    plain: tuple[str, ...]
    options: tuple[tuple[str, str | None], ...]  # each with the value that it must have

    def match(self, command: Command) -> CommandMatch | None:
        if command.program != self.program:
            return None
        values = [word.value for word in command.words]
        plain, options = _roles(self.program, values)
        used = plain[: len(self.plain)]
        if tuple(values[index] for index in used) != self.plain:
            return None
        subcommand = used[0] if used else 0
        texts = {index: command.source[word.start : word.end] for index, word in enumerate(command.words) if index}
        for option, value in self.options:
            if not self._take_option(option, value, values, options, texts):
                return None
        left = [index for index, text in texts.items() if text and index not in used]
        leading = [index for index in left if index < subcommand and not _is_variable(self.program, values[index])]
        return CommandMatch(
            command,
            args=" ".join(texts[index] for index in left if index not in leading),
            global_options=" ".join(texts[index] for index in leading),
        )

    def _take_option(
        self, option: str, value: str | None, values: list[str], options: list[int], texts: dict[int, str]
    ) -> bool:
        """Find the option among the command's, and remove it from `texts`."""
        for index in options:
            name, equals, given = values[index].partition("=")
            if name != option:
                continue
            if value is not None and not equals:
                if values[index + 1 : index + 2] != [value]:
                    continue
                texts[index + 1] = ""
            elif value is not None and given != value:
                continue
            texts[index] = ""
            return True
        if value is not None or not self._is_cluster(option):
            return False
        clusters = {index: self._letters(values[index]) for index in options if self._is_cluster(values[index])}
        for letter in option[1:]:
            holder = next((index for index, letters in clusters.items() if letter in letters), None)
            if holder is None:
                return False
            rest = texts[holder].replace(letter, "", 1)
            texts[holder] = "" if rest == "-" else rest
        return True

    def _letters(self, cluster: str) -> str:
        """Up to the first that takes a value: `git commit -mnew` has no `-n`."""
        name = " ".join(("git", *self.plain[:1])) if self.program == "git" else self.program
        valued = programs.VALUED_OPTIONS.get(name) or programs.JOINED_VALUE_OPTIONS.get(name, frozenset())
        end = next((index for index, letter in enumerate(cluster) if f"-{letter}" in valued), len(cluster))
        return cluster[1 : end + 1]

    def _is_cluster(self, option: str) -> bool:
        return option[1:].isalpha() and self.program not in programs.SINGLE_DASH_PROGRAMS


@functools.lru_cache(maxsize=4096)
def command_pattern(text: str) -> CommandPattern:
    try:
        values = pattern_words(text) or [""]
    except ValueError:  # an open quote, which lint reports
        values = text.split()
    program = programs.program_name(values[0])
    plain, given_options = _roles(program, values)
    options: list[tuple[str, str | None]] = []
    for index, value in enumerate(values[1:], 1):
        if index in plain:
            continue
        if index in given_options:
            name, equals, given = value.partition("=")
            options.append((name, given if equals else None))
        else:
            options[-1] = (options[-1][0], value)
    return CommandPattern(program, tuple(values[index] for index in plain), tuple(options))


def pattern_words(text: str) -> list[str]:
    """Raises ValueError for a quote that is not closed."""
    return shlex.split(text) if any(char in text for char in "'\"\\") else text.split()


def _roles(program: str, values: list[str]) -> tuple[list[int], list[int]]:
    """Make's variables may stand anywhere, so to a pattern they are options."""
    plain, options = roles(program, values)
    variables = [index for index in plain if _is_variable(program, values[index])]
    return [index for index in plain if index not in variables], options + variables


def _is_variable(program: str, value: str) -> bool:
    return program in ("make", "gmake") and re.match(r"\w+[:+?]?=", value) is not None
