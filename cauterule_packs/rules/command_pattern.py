"""`when.command`: a program, its first plain words, and options that may stand anywhere."""

from __future__ import annotations

import functools
import re
import shlex
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cauterule_packs.shell.arguments import Arguments, Option, read_arguments
from cauterule_packs.shell.command import Command
from cauterule_packs.shell.programs import program, program_name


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
        given = _as_a_pattern_sees(command.parsed)
        if (used := self._places(given)) is None:
            return None
        texts = {index: command.source[word.start : word.end] for index, word in enumerate(command.words) if index}
        taken: list[Option] = []
        for name, value in self.options:
            found = (each for each in given.named(name) if value in (None, given.value_of(each)))
            if not (option := min(found, key=taken.count, default=None)):
                return None
            taken.append(option)
            _remove(option, value is not None, given, texts)
        left = [index for index, text in texts.items() if text and index not in used]
        leading = [index for index in left if used and index < used[0] and not _is_variable(given, index)]
        return CommandMatch(
            command,
            args=" ".join(texts[index] for index in left if index not in leading),
            global_options=" ".join(texts[index] for index in leading),
        )

    def covers(self, other: CommandPattern) -> bool:
        """Whether it matches all that the other does."""
        is_prefix = (self.program, self.plain) == (other.program, other.plain[: len(self.plain)])
        return is_prefix and set(self.options) <= set(other.options)

    def _places(self, given: Arguments) -> tuple[int, ...] | None:
        """Of its plain words. A last `.` is one path among any others, as in `git checkout HEAD -- ./`."""
        count = len(self.plain)
        if given.operands[:count] == self.plain:
            return given.plain[:count]
        if count < 2 or self.plain != (*given.operands[: count - 1], "."):
            return None
        dots = [index for index in given.plain[count - 1 :] if given.words[index] in (".", "./")]
        return (*given.plain[: count - 1], dots[0]) if dots else None


@functools.lru_cache(maxsize=16_384)
def command_pattern(text: str) -> CommandPattern:
    try:
        words = pattern_words(text) or [""]
    except ValueError:  # an open quote, which lint reports
        words = text.split()
    name = program_name(words[0])
    wanted = _as_a_pattern_sees(read_arguments(program(name), words))
    options = tuple(
        (each.name, None if each.name in wanted.program.encloses else each.value or None) for each in wanted.options
    )
    return CommandPattern(name, wanted.operands, options)


@functools.lru_cache(maxsize=16_384)
def spellings(text: str) -> tuple[CommandPattern, ...]:
    """The pattern, and then the same by its subcommand's other names: `npm test`, `npm t` and `npm run test`."""
    pattern = command_pattern(text)
    facts, found = program(pattern.program), [pattern.plain]
    rows = [[tuple(name.split()) for name in row.split("|")] for row in facts.aliases]
    for words in found:  # it grows by the names of each
        others = [(*new, *words[len(old) :]) for row in rows for old in row if words[: len(old)] == old for new in row]
        script = words[words[:1] == ("run",) :]
        if facts.package_scripts and facts.subcommands and script and script[0] not in facts.subcommands.split():
            others += [script, ("run", *script)]
        found += [each for each in dict.fromkeys(others) if each not in found]
    return tuple(pattern._replace(plain=words) for words in found)


def all_covered(narrow: Iterable[str], wide: Sequence[str]) -> bool:
    return all(any(command_pattern(one).covers(each) for one in wide) for each in map(command_pattern, narrow))


def pattern_words(text: str) -> list[str]:
    """Raises ValueError for a quote that is not closed."""
    return shlex.split(text) if any(char in text for char in "'\"\\") else text.split()


def _remove(option: Option, with_value: bool, given: Arguments, texts: dict[int, str]) -> None:
    """From what is left of the command's words. The rest of a cluster such as `-rf` stays."""
    at = option.position
    rest = texts[at].replace(option.name[1:], "", 1)
    if with_value:
        rest = rest.removesuffix(option.value)
    is_shared = sum(each.position == at for each in given.options) > 1
    texts[at] = rest if is_shared and rest != "-" else ""
    if with_value and (option.end > at + 1 or not option.value):
        texts[at + 1] = ""


def _as_a_pattern_sees(arguments: Arguments) -> Arguments:
    """Git's own options are options like any other, and so are make's variables, which may stand anywhere."""
    arguments = arguments._replace(options=(*arguments.options, *arguments.leading))
    if not arguments.program.takes_variables:
        return arguments
    plain = tuple(index for index in arguments.plain if not _is_variable(arguments, index))
    pairs = {index: arguments.words[index].partition("=") for index in arguments.plain if index not in plain}
    variables = (Option(name, value, index, index + 1) for index, (name, _, value) in pairs.items())
    operands = tuple(arguments.words[index] for index in plain)
    return arguments._replace(options=(*arguments.options, *variables), plain=plain, operands=operands)


def _is_variable(arguments: Arguments, index: int) -> bool:
    return arguments.program.takes_variables and re.match(r"\w+[:+?]?=", arguments.words[index]) is not None
