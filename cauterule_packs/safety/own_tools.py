"""Whether a fix belongs to the tools of the command that failed. Any other may only have run while a fault passed."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cauterule_packs.safety.project_scripts import lines_of
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.programs import known_names, program_name, table

_MAX_NESTING = 4


def foreign_commands(fix: str, failed: Sequence[str], errors: str, folder: Path) -> list[str]:
    """Those that share no toolchain with the failing lines, the scripts they run, or a program that the error names."""
    named = known_names().intersection(re.findall(r"(?<![\w-])[a-z][\w-]{2,}", errors)) - {"make"}
    own = {*(each for line in failed for each in _toolchains(line, folder, 0)), *map(_toolchain, named)}
    foreign = []
    for command in parse(fix).commands:
        if command.program in ("chmod", "mkdir"):
            is_own = Path(command.arguments[-1]).name in f"{failed} {errors}" or "{" in command.text
        else:
            is_own = not command.does_work or bool(own.intersection(_toolchains(command.text, folder, 0)))
        foreign += [] if is_own else [command.text]
    return foreign


def _toolchains(line: str, folder: Path, depth: int) -> Iterator[str]:
    for command in parse(line).reached if depth < _MAX_NESTING else ():
        if command.does_work:
            yield _toolchain(command.program)
            for inner in lines_of(command.parsed.words, folder) or ():
                yield from _toolchains(inner, folder, depth + 1)
        script = folder / command.words[0].value
        if "/" in command.words[0].value and script.resolve().is_relative_to(folder) and script.is_file():
            with script.open("rb") as file:
                interpreter = re.match(rb"#!(?:\S*env )?(\S+)", file.readline(200))
            if interpreter and not interpreter[1].endswith(b"sh"):
                yield _toolchain(program_name(interpreter[1].decode(errors="replace")))


def _toolchain(name: str) -> str:
    chains = (key for key, names in table("words").items() if key.endswith("-tools") and name in names.split())
    return next(chains, name)
