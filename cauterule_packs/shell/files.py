"""The files that a command plainly names, and whether it reads, changes or replaces them."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cauterule_packs.shell.patterns import first_fit

if TYPE_CHECKING:
    from cauterule_packs.shell.command import Command

_PATCHED = r"(?m)^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |(?:\+\+\+ (?:b/)?|--- a/))([^\t\n]+)"
_QUOTED_PATH = r"""['"]([\w./-]{1,200})['"]"""
_READ_IN_CODE = rf"\b(?:open|readFile\w*|File\.read)\({_QUOTED_PATH}(?!, *['\"][wax])|Path\({_QUOTED_PATH}\)\.read"
_WRITTEN_IN_CODE = (
    rf"\bopen\({_QUOTED_PATH}, *['\"](?:[wax]|r\+)|(?:(?:write|append)File\w*|File\.write)\({_QUOTED_PATH}"
    rf"|Path\({_QUOTED_PATH}\)\.write"
)
_REMOVED_IN_CODE = (
    r"""(?:\bos\.remove|\bunlink(?:Sync)?|\brm(?:Sync|tree)?|File\.delete)[( ] *(?:glob )?['"]([^'"\n]{1,200})['"]"""
    rf"|Path\({_QUOTED_PATH}\)\.unlink"
)
_STRING = r"""(?s)"{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_MAX_CODE = 100_000


def read_by(command: Command) -> list[str]:
    facts = command.facts
    found = [each.target for each in command.redirects if each.operator == "<"]
    if command.fits(facts.reads):
        found += _operands(command, facts.reads) + _searched(command)
    if command.fits(facts.copies):
        found += _sources_and_target(command)[0]
    if command.kind == "interpreter":
        found += _in_code(command, _READ_IN_CODE)
    if facts.downloads:
        found += [each.partition("@")[2] for each in command.arguments if re.match(r"(?:\w+=)?@.", each)]
    if command.program == "git":  # `HEAD:.env`
        found = [each.rpartition(":")[2] for each in found]
    return found + _values(command, facts.reads_from)


def changed_by(command: Command) -> list[str]:
    facts = command.facts
    found = [each.target for each in command.redirects if each.writes]
    if command.is_dry_run:
        return found
    if command.fits(facts.changes):
        found += _operands(command, facts.changes) + _searched(command)
    if command.fits(facts.moves):
        found += _sources_and_target(command)[0] + _searched(command)
    if command.fits((*facts.copies, *facts.moves)):
        found += _destinations(command)
    if command.fits(facts.patches):
        for each in (command, *command.piped_from):
            found += [name.strip() for name in re.findall(_PATCHED, each.code)]
    if command.kind == "interpreter":
        found += _in_code(command, _WRITTEN_IN_CODE) + _in_code(command, _REMOVED_IN_CODE)
    if command.program == "find" and command.has("-delete"):
        found += _found_by(command)
    if command.program == "git" and command.operands[:1] == ["checkout"] and command.has("--"):
        found += command.arguments[command.arguments.index("--") + 1 :]
    return found + _values(command, facts.writes_to)


def replaced_by(command: Command) -> list[str]:
    """Those that the program removes, or replaces whole."""
    facts = command.facts
    if command.kind == "interpreter":
        return _in_code(command, _REMOVED_IN_CODE)
    if not command.fits(facts.replaces):
        return []
    if facts.copies or facts.moves:
        return _destinations(command)
    return _values(command, facts.writes_to) if facts.writes_to else _operands(command, facts.changes)


def running_code(interpreter: Command) -> str:
    """Its script, without the code that the script only writes to a file."""
    code = interpreter.code[:_MAX_CODE]
    return re.sub(_STRING, lambda text: "''" if "(" in text[0] else text[0], code) if "write" in code else code


def _operands(command: Command, patterns: Sequence[str]) -> list[str]:
    """Without the subcommand, and the pattern or script that some programs take first."""
    fit = first_fit(patterns, command.parsed)
    operands = [each for each in command.operands[len(fit.words) if fit else 0 :] if each]
    script_options = " ".join(command.facts.script_options)
    return operands[1:] if script_options and not command.has(script_options) else operands


def _sources_and_target(command: Command) -> tuple[list[str], str]:
    if folders := command.values("-t --target-directory"):
        return command.operands, folders[-1]
    return command.operands[:-1], "".join(command.operands[-1:])


def _destinations(command: Command) -> list[str]:
    """The target may be a file or a folder."""
    sources, target = _sources_and_target(command)
    return [target, *(f"{target}/{each.rstrip('/').rpartition('/')[2]}" for each in sources)] if sources else []


def _values(command: Command, names: Sequence[str]) -> list[str]:
    """Of options, and of operands such as `of=FILE`."""
    keys = tuple(name for name in names if name.endswith("="))
    given = [each.partition("=")[2] for each in command.operands if each.startswith(keys)] if keys else []
    return given + command.values(" ".join(names))


def _searched(command: Command) -> list[str]:
    """What the `find` names that hands the command its files."""
    feeding = (command.runner, *(command.piped_from if command.is_fed_arguments else ()))
    return [name for each in feeding if each and each.program == "find" for name in _found_by(each)]


def _found_by(find: Command) -> list[str]:
    roots = itertools.takewhile(lambda word: word[:1] not in "-(!", find.arguments)
    names = [name for test, name in itertools.pairwise(find.arguments) if test == "-name"]
    return [f"{root}/{name}" for root in roots for name in names or ["*"]]


def _in_code(command: Command, pattern: str) -> list[str]:
    return ["".join(found) for found in re.findall(pattern, running_code(command))]
