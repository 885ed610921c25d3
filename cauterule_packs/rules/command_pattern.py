"""`when.command`: a program, its first plain words, and options that may stand anywhere."""

import functools
import shlex
from typing import NamedTuple

from cauterule_packs.rules import programs
from cauterule_packs.rules.shell import Command, plain_indexes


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
        plain = command.plain_indexes()
        used = plain[: len(self.plain)]
        if tuple(values[index] for index in used) != self.plain:
            return None
        subcommand = used[0] if used else 0
        texts = {index: command.source[word.start : word.end] for index, word in enumerate(command.words) if index}
        options = [index for index in texts if index not in plain and values[index].startswith("-")]
        for option, value in self.options:
            if not self._take_option(option, value, values, options, texts):
                return None
        left = [(index, text) for index, text in texts.items() if text and index not in used]
        return CommandMatch(
            command,
            args=" ".join(text for index, text in left if index > subcommand),
            global_options=" ".join(text for index, text in left if index < subcommand),
        )

    def _take_option(
        self, option: str, value: str | None, values: list[str], options: list[int], texts: dict[int, str]
    ) -> bool:
        """Find the option among the command's, and remove it from `texts`."""
        valued = option in programs.VALUED_OPTIONS.get(self.program, ())
        for index in options:
            name, equals, given = values[index].partition("=")
            if name != option:
                continue
            if value is not None and not equals:
                if not valued or values[index + 1 : index + 2] != [value]:
                    continue
                texts[index + 1] = ""
            elif value is not None and given != value:
                continue
            texts[index] = ""
            return True
        if value is not None or not self._is_cluster(option):
            return False
        clusters = [index for index in options if self._is_cluster(values[index])]
        for letter in option[1:]:
            holder = next((index for index in clusters if letter in values[index]), None)
            if holder is None:
                return False
            rest = texts[holder].replace(letter, "", 1)
            texts[holder] = "" if rest == "-" else rest
        return True

    def _is_cluster(self, option: str) -> bool:
        return option[1:].isalpha() and self.program not in programs.SINGLE_DASH_PROGRAMS


@functools.lru_cache(maxsize=4096)
def command_pattern(text: str) -> CommandPattern:
    try:
        values = shlex.split(text) or [""]
    except ValueError:  # an open quote, which lint reports
        values = text.split()
    program = programs.program_name(values[0])
    plain = plain_indexes(program, values)
    options: list[tuple[str, str | None]] = []
    for index, value in enumerate(values[1:], 1):
        if index in plain:
            continue
        if value.startswith("-"):
            name, equals, given = value.partition("=")
            options.append((name, given if equals else None))
        else:
            options[-1] = (options[-1][0], value)
    return CommandPattern(program, tuple(values[index] for index in plain), tuple(options))
