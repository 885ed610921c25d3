"""What stands behind a name that the project or the user defined: an alias, a script, a make target, a file of SQL."""

import os
import re
import shlex
from pathlib import Path

from cauterule_packs.files import decoded
from cauterule_packs.git.look import NoAnswerError, look
from cauterule_packs.safety import data
from cauterule_packs.safety.git import alias_line, verb
from cauterule_packs.safety.project_scripts import lines_of
from cauterule_packs.safety.scripts import script_file
from cauterule_packs.shell.command import Command
from cauterule_packs.shell.programs import words

_MOST_SQL = 200_000  # of a file. A dump drops its tables before it fills them


def is_defined_elsewhere(command: Command) -> bool:
    if command.program == "git":
        return verb(command) not in command.facts.subcommands.split()
    if command.facts.takes_queries:
        return bool(_query_files(command)) and not command.is_spared
    name = " ".join([script_file(command), *command.arguments[:2]])
    is_script = command.program == "make" or command.facts.package_scripts or script_file(command)
    return bool(is_script) and not command.is_spared and not words("cleaning").isdisjoint(re.findall("[a-z]+", name))


def definition_of(command: Command, folder: str) -> list[str]:
    """As shell lines."""
    if command.program == "git":
        return _alias(command, folder)
    if command.facts.takes_queries:
        return []
    first, *arguments = command.parsed.words
    if script := script_file(command):  # whatever it is given
        return lines_of([first, script] if command.facts.is_shell else [os.path.join(".", script)], Path(folder)) or []
    if command.facts.package_scripts and arguments[:1] != ["run"]:
        arguments = ["run", *arguments]
    return lines_of([first, *arguments], Path(folder)) or []


def runs_destroying_file(client: Command, folder: str) -> bool:
    for path in (os.path.join(folder, os.path.expanduser(each)) for each in _query_files(client)):
        if os.path.isfile(path) and os.access(path, os.R_OK):
            with open(path, "rb") as file:
                if data.destroys(decoded(file.read(_MOST_SQL))):
                    return True
    return False


def _query_files(client: Command) -> list[str]:
    piped = [name for each in client.piped_from if each.program == "cat" for name in each.read_files]
    named = re.findall(r"(?m)^(?:\.read|\\i|source) +(\S+?);?$", "\n".join([*client.arguments, *client.fed_text]))
    return [*client.read_files, *piped, *named] if client.facts.takes_queries else []


def _alias(git: Command, folder: str) -> list[str]:
    try:
        value = verb(git) and look(folder, "config", "--get", f"alias.{verb(git)}")
    except NoAnswerError:
        return []
    return [f"{alias_line(value)} {shlex.join(git.arguments[git.parsed.plain[0] :])}"] if value else []
