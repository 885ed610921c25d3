"""A command in the form that the safety checks read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cauterule_packs.safety.risks import MAX_LENGTH
from cauterule_packs.shell.parse import Command

Codes = Iterator[str]  # of the dangers that a call has


class Call(NamedTuple):
    """A program and its arguments, with what the line itself says about its variables filled in."""

    program: str
    arguments: list[str]
    command: Command

    def options(self, valued: str = "") -> list[str]:
        """Each option's name, with `-rf` as `-r` and `-f`. `valued` has the letters that take a value."""
        return [name for name, _ in self.parsed(valued) if name]

    def operands(self, valued: str = "") -> list[str]:
        return [value for name, value in self.parsed(valued) if not name]

    def has(self, names: str, valued: str = "") -> bool:
        """Whether one of these options is given. `--rec|ursive` may be cut short anywhere after the bar."""
        for name in names.split():
            least, _, rest = name.partition("|")
            if any(each.startswith(least) and (least + rest).startswith(each) for each in self.options(valued)):
                return True
        return False

    def parsed(self, valued: str = "") -> Iterator[tuple[str, str]]:
        """Options with their values, and operands with no name."""
        rest = iter(self.arguments)
        for argument in rest:
            if argument == "--":
                yield from (("", operand) for operand in rest)
            elif argument.startswith("--"):
                name, _, value = argument.partition("=")
                yield name, value
            elif re.match(r"-\w", argument):
                for position, letter in enumerate(argument[1:], 2):
                    yield f"-{letter}", (argument[position:] or next(rest, "")) if letter in valued else ""
                    if letter in valued:
                        break
            else:
                yield "", argument

    @property
    def text(self) -> str:
        return " ".join([self.program, *self.arguments])[:MAX_LENGTH]

    @property
    def is_dry_run(self) -> bool:
        """BSD's `rm` takes a late option for one more file, and `dd` has no options."""
        if self.program in ("rm", "dd") or self.has("--no-dry-run"):
            return False
        given = dict(self.parsed("oe"))
        if any(
            given.get(name, "no") in ("", "true", "client", "server") for name in ("--dry-run", "--dryrun", "--help")
        ):
            return True
        return "-n" in given and self.program in ("push", "rsync", "prune", "reflog")
