"""Which rules speak to a step. The one matcher, for replay, hooks and MCP alike."""

import fnmatch
import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import CommandMatch, command_pattern
from cauterule_packs.rules.fix import filled_fix, is_safe_capture
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.shell import parse


class Firing(NamedTuple):
    rule: Rule
    line: str
    match: CommandMatch | None
    captures: dict[str, str]

    @property
    def fix(self) -> str | None:
        if self.rule.tool != "shell" and self.rule.instead:
            return None
        return filled_fix(self.rule, self.line, self.match, self.captures)

    @property
    def directive(self) -> str:
        """With the captures that are safe to repeat filled in."""
        values = {name: text for name, text in self.captures.items() if is_safe_capture(text)}
        return placeholders.fill(self.rule.directive, {**values, **({"args": self.match.args} if self.match else {})})

    def as_json(self) -> dict[str, str | None]:
        fix = self.fix
        return {
            "id": self.rule.id,
            "directive": self.directive,
            "fix": fix,
            "fix_kind": fix and ("instead" if self.rule.instead else "run"),
            "because": self.rule.because or None,
            "guard": self.rule.guard or None,
        }


def firings(
    rules: Iterable[Rule], line: str, output: str, exit: int | None, tool: str = "shell", cwd: str | None = None
) -> list[Firing]:
    """The rules that fire on a finished step. `exit` is None if unrecorded; `cwd` is from the root, None if unknown."""
    printed: Output | None = None
    found = []
    for rule in rules:
        if rule.is_prose or not _same_tool(rule.tool, tool) or (not exit and not rule.outputs):
            continue
        if rule.commands and not _may_match(rule, line):
            continue
        captures: dict[str, str] | None = {}
        if rule.outputs:
            printed = printed or Output.of(output)
            searches = (output_pattern(text).search(printed) for text in rule.outputs)
            captures = next((each for each in searches if each is not None), None)
        if captures is not None and _in_scope(rule, line, cwd) and (firing := _firing(rule, line, exit, captures)):
            found.append(firing)
    return found


def guards(rules: Iterable[Rule], line: str, cwd: str | None = None) -> list[Firing]:
    """The guards that act on a command before it runs."""
    return [
        Firing(rule, line, matches[0], {})
        for rule in rules
        if rule.guard and (matches := command_matches(rule, line)) and _in_scope(rule, line, cwd)
    ]


def command_matches(rule: Rule, line: str) -> list[CommandMatch]:
    """The simple commands in the line that `when.command` matches."""
    if not _may_match(rule, line):
        return []
    matches = []
    for command in parse(line).commands:
        attempts = (command_pattern(text).match(command) for text in rule.commands)
        if match := next(filter(None, attempts), None):
            matches.append(match)
    return matches


def _firing(rule: Rule, line: str, exit: int | None, captures: dict[str, str]) -> Firing | None:
    if rule.tool != "shell":
        return Firing(rule, line, None, captures) if exit != 0 else None
    if rule.commands:
        for match in command_matches(rule, line):
            if exit or ((exit is None or match.command.exit_hidden) and not match.command.only_shows_text):
                return Firing(rule, line, match, captures)
        return None
    if exit or any(each.does_work and (exit is None or each.exit_hidden) for each in parse(line).commands):
        return Firing(rule, line, None, captures)
    return None


def _may_match(rule: Rule, line: str) -> bool:
    """A look for the program's name, which spares most lines the parser. Quotes could hide it, as in `g"i"t`."""
    bare = line.replace('"', "").replace("'", "").replace("\\", "")
    return any(command_pattern(text).program in bare for text in rule.commands)


def _same_tool(wanted: str, tool: str) -> bool:
    return wanted == tool or wanted.lower() == tool.lower()


def _in_scope(rule: Rule, line: str, cwd: str | None) -> bool:
    """Whether the working folder, or one that the line changes to, is under one of `when.paths`."""
    if not rule.paths or cwd is None:
        return True
    folders = [cwd]
    for command in parse(line).commands:
        if command.program == "cd" and (targets := command.plain_words()):
            folders.append(posixpath.normpath(posixpath.join(folders[-1], targets[0])))
    return any(_under(folder, glob) for folder in folders[1:] or folders for glob in rule.paths)


def _under(folder: str, glob: str) -> bool:
    stem = glob.removeprefix("./").removesuffix("/**").rstrip("/")
    stems = (stem, stem.removeprefix("**/"))
    return stem in (".", "**") or any(fnmatch.fnmatchcase(f"{folder}/", f"{each}/*") for each in stems)
