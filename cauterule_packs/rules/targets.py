"""Where in a call a rule applies: the commands that `when.command`, `when.risk` and `when.file` pick out."""

from __future__ import annotations

import fnmatch
import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import CommandMatch, command_pattern
from cauterule_packs.rules.rule import FILE_TOOLS, Rule
from cauterule_packs.rules.situation import Situation, is_under
from cauterule_packs.safety.effects import Effect
from cauterule_packs.shell import programs
from cauterule_packs.shell.parse import Command, bare_redirects, parse
from cauterule_packs.text import without_quoting


class Target(NamedTuple):
    command: Command | None = None  # None for a rule that names none, and for a tool other than the shell
    match: CommandMatch | None = None
    folder: str | None = ""  # after the line's `cd`, from where the line starts; None if unknown
    effect: Effect | None = None
    file: str = ""  # from the root

    @property
    def working_folder(self) -> str | None:
        """Also after an option such as `git -C`."""
        moved = folder_option(self.command)[1] if self.command else ""
        return posixpath.join(self.folder, moved) if moved and self.folder is not None else self.folder

    def is_command(self, line: str, patterns: Iterable[str]) -> bool:
        """Whether a pattern matches its command, or a wrapper or runner of that."""
        own = self.command
        chain = [each for each in parse(line).reached if own and (each.source, each.start) == (own.source, own.start)]
        chain += parse(self.effect.spelled).commands[:1] if self.effect else ()
        return any(command_pattern(text).match(each) for text in patterns for each in chain)


def targets(rule: Rule, line: str, tool: str, cwd: str | None, situation: Situation) -> list[Target]:
    if tool.lower() != "shell":
        return _of_a_tool(rule, line, tool, situation)
    if rule.files and rule.tool.lower() in FILE_TOOLS:
        return list(_by_file(rule, line, cwd, situation))
    if rule.tool != "shell":
        return []
    if rule.risks:
        return list(_by_effect(rule, line, situation))
    if rule.commands:
        return [Target(each.command, each, _folder(line, each.command)) for each in command_matches(rule, line)]
    working = [each for each in parse(line).commands if each.program not in ("cd", "pushd")] if _moves(line) else []
    folders = dict.fromkeys(_folder(line, each) for each in working)
    return [Target(folder=folder) for folder in folders or [""]]


def command_matches(rule: Rule, line: str) -> list[CommandMatch]:
    """The simple commands in the line that `when.command` matches, behind a runner too."""
    if not may_match(rule, line):
        return []
    matches: list[CommandMatch] = []
    for command in parse(line).reached:
        if command.runner and any(each.command is command.runner for each in matches):
            continue
        match = _match(rule, command)
        if match and not (command.runner and is_followed(rule, line, command)):
            matches.append(match)
    return matches


def may_match(rule: Rule, line: str) -> bool:
    """A look for the program's name, which spares most lines the parser. Quotes could hide it, as in `g"i"t`."""
    bare = without_quoting(line)
    return any(command_pattern(text).program in bare for text in rule.commands)


def is_followed(rule: Rule, line: str, command: Command) -> bool:
    """Whether the command is already what the rule asks for, as `uv run pytest` is for a rule on `pytest`."""
    if not rule.instead:  # format 1 never saw behind a runner, and had no `unless` to name the right one with
        runner = command.runner and " ".join(word.value for word in command.runner.words[:2])
        return bool(runner and runner in rule.directive) and rule.document.get("format", 1) == 1
    blanks = dict.fromkeys(placeholders.names(rule.instead), "")
    wanted = parse(placeholders.fill(rule.instead, {**blanks, "command": command.text})).reached
    own = next((each for each in wanted if _match(rule, each)), None)
    if own is None or (len(wanted) == 1 and not own.assignments and own.text in (*rule.commands, command.text)):
        return False
    typed = parse(line).reached
    chain = [each for each in typed if (each.source, each.start) == (command.source, command.start)]
    return all(_is_among(each, chain if each.start == own.start else typed) for each in wanted)


def folder_option(command: Command) -> tuple[str, str]:
    """An option that moves the command to another folder, as written, and that folder."""
    names = programs.FOLDER_OPTIONS.get(command.program, ())
    words = command.words[: next(iter(command.plain_indexes()), None)] if command.program == "git" else command.words
    for word, following in zip(words, [*words[1:], None], strict=True) if names else ():
        name, equals, value = word.value.partition("=")
        if name in names and equals:
            return command.source[word.start : word.end], value
        if name in names and following:
            return command.source[word.start : following.end], following.value
    return "", ""


def from_root(path: str | None, cwd: str | None, situation: Situation) -> str | None:
    """For a path from where the line starts. None if it lies outside the repository, or cannot be placed."""
    if path is None or path.startswith(("~", "$")):
        return None
    if path.startswith("/"):
        return situation.from_root(path)
    placed = None if cwd is None else posixpath.normpath(posixpath.join(cwd, path))
    return None if placed is None or placed.split("/")[0] in ("..", "") else placed


def _match(rule: Rule, command: Command) -> CommandMatch | None:
    return next(filter(None, (command_pattern(text).match(command) for text in rule.commands)), None)


def _is_among(wanted: Command, typed: Iterable[Command]) -> bool:
    pattern = command_pattern(wanted.text)
    return any(pattern.match(each) and set(wanted.assignments) <= set(each.assignments) for each in typed)


def _of_a_tool(rule: Rule, subject: str, tool: str, situation: Situation) -> list[Target]:
    if rule.tool.lower() != tool.lower() or (rule.commands and not may_match(rule, subject)):
        return []
    path = subject if "://" in subject else from_root(subject, "", situation) or subject
    return [Target(file=path)] if not rule.files or any(is_under(path, glob) for glob in rule.files) else []


def _by_file(rule: Rule, line: str, cwd: str | None, situation: Situation) -> Iterator[Target]:
    from cauterule_packs.safety.folders import joined
    from cauterule_packs.shell.named_files import changed_files, read_files

    for command in (*parse(line).reached, *bare_redirects(line)):
        match = _match(rule, command)
        names = changed_files(command) if rule.tool.lower() == "edit" else read_files(command)
        for name in _filled_in(names, line) if match or not rule.commands else ():
            target = Target(command, match, _folder(line, command))
            path = from_root(joined(target.working_folder, name), cwd, situation)
            if path and any(is_under(path, glob) or _expands_to(path, glob) for glob in rule.files):
                yield target._replace(file=path)


def _filled_in(names: list[str], line: str) -> list[str]:
    if not any(char in name for name in names for char in "$`{"):
        return names
    from cauterule_packs.shell.expansion import alternatives, expanded, loop_variables

    variables = dict(each.partition("=")[::2] for each in parse(line).assignments) | loop_variables(line)
    return [each for name in names for word in expanded(name, variables).split() for each in alternatives(word)]


def _expands_to(typed: str, glob: str) -> bool:
    """`cat .env*` reads `.env`, and `cat *` does not."""
    name, wanted = posixpath.basename(typed), posixpath.basename(glob)
    if "*" not in name or (wanted.startswith(".") and not name.startswith(".")):
        return False
    return fnmatch.fnmatchcase(wanted, name) and is_under(posixpath.join(posixpath.dirname(typed), wanted), glob)


def _by_effect(rule: Rule, line: str, situation: Situation) -> Iterator[Target]:
    from cauterule_packs.safety.cues import may_have

    if not any(may_have(code, line) for code in rule.risks):
        return
    from cauterule_packs.safety.effects import effects

    for effect in (each for each in effects(line, situation.start) if each.code in rule.risks):
        spelled = parse(effect.spelled).commands[:1] if rule.commands else ()
        if not rule.commands or any(_match(rule, each) for each in spelled):
            yield Target(effect.command, _match(rule, effect.command), effect.folder, effect)


def _moves(line: str) -> bool:
    return re.search(r"\b(?:cd|pushd)\b", line) is not None


def _folder(line: str, command: Command) -> str | None:
    if not _moves(line):
        return ""
    from cauterule_packs.safety.call import Call
    from cauterule_packs.safety.folders import Folders

    folders = Folders("")
    for each in parse(line).reached:
        folder = folders.of(Call(each.program, each.arguments, each))
        if each is command:
            return folder
    return None
