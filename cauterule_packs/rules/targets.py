"""Where in a call a rule applies: the commands that `when.command`, `when.risk` and `when.file` pick out."""

import fnmatch
import functools
import json
import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from cauterule_packs.rules import placeholders
from cauterule_packs.rules.call import Call, is_outside
from cauterule_packs.rules.command_pattern import CommandMatch, command_pattern, spellings
from cauterule_packs.rules.event import EDIT, SHELL
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.rule import FILE_TOOLS, Rule, several
from cauterule_packs.rules.searches import Search, printed_files, search_by
from cauterule_packs.rules.situation import UnknownError
from cauterule_packs.rules.texts import encoded, has_any
from cauterule_packs.safety.effects import Effect, effects
from cauterule_packs.safety.folders import Folders, joined
from cauterule_packs.shell.expansion import alternatives, expanded, loop_variables
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.text import without_quoting


class Target(NamedTuple):
    command: Command | None = None  # None for a rule that names none, and for a tool other than the shell
    match: CommandMatch | None = None
    folder: str | None = ""  # after the line's `cd`, from where the line starts; None if unknown
    effect: Effect | None = None
    file: str = ""  # from the root
    doubt: str = ""  # why it is not known whether the rule applies here

    @property
    def working_folder(self) -> str | None:
        """Also after an option such as `git -C`."""
        moved = self.command.folder_option[1] if self.command else ""
        return posixpath.join(self.folder, moved) if moved and self.folder is not None else self.folder

    def earlier(self, line: str) -> tuple[Command, ...]:
        """The commands that stand before it on its line."""
        own, commands = self.command, parse(line).reached
        found = [number for number, each in enumerate(commands) if own and each.position == own.position]
        return commands[: next((number for number in found if commands[number] is own), max(found, default=0))]

    def is_command(self, line: str, patterns: Iterable[str]) -> bool:
        """Whether a pattern matches its command, or a wrapper or runner of that."""
        own = self.command
        chain = [each for each in parse(line).possible if own and each.position == own.position]
        chain += parse(self.effect.spelled).commands[:1] if self.effect else ()
        return any(pattern.match(each) for text in patterns for pattern in spellings(text) for each in chain)


def targets(rule: Rule, call: Call) -> list[Target]:
    return [each for each in _targets(rule, call) if is_in_reach(rule, call, each)]


def is_in_reach(rule: Rule, call: Call, target: Target) -> bool:
    return not rule.paths or is_in(call, target, rule.paths) is not False


def is_in(call: Call, target: Target, globs: Iterable[str]) -> bool | None:
    """Whether it runs in such a folder."""
    if call.cwd is None or target.folder is None:
        return None
    folder = call.in_repository(target.folder)
    return folder is not None and is_under(f"{folder}/", globs)


def covers(rule: Rule, path: str) -> bool:
    """What a team says of its files is not about a scratch file elsewhere. A key must not be read wherever it lies."""
    globs = rule.files
    if is_outside(path) and rule.format >= 3 and rule.tool.lower() == EDIT:
        globs = tuple(each for each in globs if each.startswith(("~", "!")))
    return is_under(path, globs) and not is_under(path, rule.unless.files)


def named_files(call: Call, line: str, command: Command, names: list[str]) -> list[str]:
    """Files as a command of the line names them, placed."""
    folder = target_of(line, command).working_folder if names else None
    return [path for name in _filled_in(names, line) if (path := call.place(joined(folder, name)))]


def typed_text(call: Call, path: str) -> tuple[str, bool] | None:
    """What the line writes to a file, as in `cat > a <<EOF`, and whether it appends. None if it does more to it."""
    writers = [each for each, names in call.changing if path in named_files(call, call.line, each, names)]
    if len(writers) != 1 or len(writers[0].changed_files) != 1:
        return None
    command = writers[0]
    appends = command.has("-a --append") or any(each.operator == ">>" for each in command.redirects)
    if command.program == "echo" and all(word.literal for word in command.words):
        return f"{command.echoed}\n", appends
    copies = command.program == "tee" or (command.program == "cat" and not command.operands)
    return (command.fed_text[0], appends) if copies and len(command.fed_text) == 1 else None


def target_of(line: str, command: Command) -> Target:
    return Target(command, None, _folder(line, command))


def _targets(rule: Rule, call: Call) -> Iterable[Target]:
    line = call.line
    if not call.is_shell:
        return _of_a_tool(rule, call)
    if rule.files and rule.tool.lower() in FILE_TOOLS:
        return _by_file(rule, call)
    if rule.tool != SHELL:
        return []
    if rule.risks:
        return _by_effect(rule, call)
    if rule.commands:
        matches = (each for each in command_matches(rule, line) if not _is_a_script(call, each.command))
        return [Target(each.command, each, _folder(line, each.command)) for each in matches]
    working = [each for each in parse(line).commands if each.program not in ("cd", "pushd")] if _moves(line) else []
    folders = dict.fromkeys(_folder(line, each) for each in working)
    return [Target(folder=folder) for folder in folders or [""]]


def command_matches(rule: Rule, line: str) -> list[CommandMatch]:
    """The simple commands in the line that `when.command` matches, behind a runner too."""
    if not may_match(rule, line):
        return []
    matches: list[CommandMatch] = []
    for command in parse(line).possible if rule.guard else parse(line).reached:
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
        return bool(runner and runner in rule.directive) and rule.format == 1
    blanks = dict.fromkeys(placeholders.names(rule.instead), "")
    wanted = parse(placeholders.fill(rule.instead, {**blanks, "command": command.text})).possible
    own = next((each for each in wanted if _match(rule, each)), None)
    if own is None or (len(wanted) == 1 and not own.assignments and own.text in (*rule.commands, command.text)):
        return False
    typed = parse(line).possible
    chain = [each for each in typed if each.position == command.position]
    return all(_is_among(each, chain if each.start == own.start else typed) for each in wanted)


def _match(rule: Rule, command: Command) -> CommandMatch | None:
    """Advice is about the words that failed, and a guard may ask for another name of the same subcommand."""
    is_exact = not rule.guard or rule.instead.startswith(f"{command.program} ")
    patterns = (each for text in rule.commands for each in spellings(text)[: 1 if is_exact else None])
    return next(filter(None, (each.match(command) for each in patterns)), None)


def _is_a_script(call: Call, command: Command) -> bool:
    """`yarn make` is not `make` where the project has a script of that name that starts something else."""
    if not (command.runner and command.runner.binary):
        return False
    folder = call.in_repository(target_of(call.line, command.runner).working_folder)
    tasks = None if folder is None else call.situation.fact("tasks", folder)
    lines = (tasks or {}).get(f"npm run {command.words[0].value}", ())
    started = (each for line in lines for each in parse(line.replace(" -- ", "; ")).reached)  # as by `dotenv -- prisma`
    return bool(lines) and all(each.program != command.program for each in started)


def _is_among(wanted: Command, typed: Iterable[Command]) -> bool:
    pattern = command_pattern(wanted.text)
    spelled = wanted.words[0].value  # `python3` for `python` is not yet followed by `python`
    typed = (each for each in typed if spelled in (wanted.program, each.words[0].value))
    return any(pattern.match(each) and set(wanted.assignments) <= set(each.assignments) for each in typed)


def _of_a_tool(rule: Rule, call: Call) -> list[Target]:
    if not call.is_for(rule) or (rule.commands and not may_match(rule, call.line)):
        return []
    try:
        if not all(_has_input(call.event.arguments, *each) for each in (rule.input or {}).items()):
            return []
    except UnknownError as error:
        return [Target(doubt=str(error))]
    if rule.files:
        named = [
            path
            for path in call.files
            if (covers(rule, path) if rule.tool.lower() == EDIT else _names(rule, call, path))
        ]
        return [Target(file=path) for path in named or _searched_by_a_tool(rule, call)]
    return [] if is_under(call.line, rule.unless.files) else [Target(file=call.line)]


def _searched_by_a_tool(rule: Rule, call: Call) -> Iterable[str]:
    """The agents' search tools are ripgrep, with hidden files."""
    given = call.event.arguments
    if (
        rule.tool.lower() == EDIT
        or not isinstance(given.get("pattern"), str)
        or given.get("output_mode", "content") != "content"
    ):
        return ()
    folders = list(call.files) if call.event.files else [call.cwd or "."]
    search = Search(["(?i)" * bool(given.get("-i")) + given["pattern"]])
    return printed_files(call, search, folders, functools.partial(covers, rule))


def _has_input(arguments: dict[str, Any], name: str, texts: Any) -> bool:
    values = [value for key, value in arguments.items() if name in ("*", key)]
    for value in values:  # it grows by what each holds
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
        elif has_any(encoded(value if isinstance(value, str) else json.dumps(value, default=str)), several(texts)):
            return True
    return False


def _by_file(rule: Rule, call: Call) -> Iterator[Target]:
    line = call.line
    for command, names in call.changing if rule.tool.lower() == EDIT else call.reading:
        match = _match(rule, command)
        for path in named_files(call, line, command, names) if match or not rule.commands else ():
            if _names(rule, call, path) and (rule.format >= 3 or not is_outside(path)):
                yield Target(command, match, _folder(line, command), file=path)
        if rule.tool.lower() != EDIT and (match or not rule.commands) and (search := search_by(command)):
            folders = named_files(call, line, command, names or ["."] * (not command.piped_from))
            for path in printed_files(call, search, folders, functools.partial(covers, rule)):
                yield Target(command, match, _folder(line, command), file=path)


def _names(rule: Rule, call: Call, typed: str) -> bool:
    """A command or a search may name a folder, or a glob. `*.json` means `keys.json` only if there is such a file."""
    if covers(rule, typed) or covers(rule, f"{typed}/"):
        return True
    if "*" not in typed and "?" not in typed:
        return False
    fits = any(covers(rule, each) for glob in rule.files if (each := _expansion(typed, glob)))
    is_doubtful = fits if posixpath.basename(typed).startswith("*") else not fits  # `site.*` may mean `*.pem`
    files = call.situation.fact("listing", True) if is_doubtful else None
    return fits if files is None else any(is_under(path, [f"/{typed}"]) and covers(rule, path) for path in files)


def _filled_in(names: list[str], line: str) -> list[str]:
    if not any(char in name for name in names for char in "$`{"):
        return names
    variables = dict(each.partition("=")[::2] for each in parse(line).assignments) | loop_variables(line)
    return [each for name in names for word in expanded(name, variables).split() for each in alternatives(word)]


def _expansion(typed: str, glob: str) -> str:
    """`cat .env*` reads `.env`, and `cat *` does not."""
    folder, name = posixpath.split(typed.replace("**/", ""))
    wanted = posixpath.basename(glob)
    if (wanted.startswith(".") and not name.startswith(".")) or (wanted.startswith("*") and name == "*"):
        return ""
    return posixpath.join(folder, wanted) if fnmatch.fnmatchcase(wanted, name) else ""


def _by_effect(rule: Rule, call: Call) -> Iterator[Target]:
    for effect in (each for each in effects(call.line, call.situation.fact("start")) if each.code in rule.risks):
        spelled = parse(effect.spelled).commands[:1] if rule.commands else ()
        if not rule.commands or any(_match(rule, each) for each in spelled):
            yield Target(effect.command, _match(rule, effect.command), effect.folder, effect)


@functools.lru_cache(maxsize=256)  # each rule asks, of lines that may hold whole files
def _moves(line: str) -> bool:
    return re.search(r"\b(?:cd|pushd)\b", line) is not None


def _folder(line: str, command: Command) -> str | None:
    return _folders(line).get(command.position) if _moves(line) else ""


@functools.lru_cache(maxsize=16)
def _folders(line: str) -> dict[tuple[str, int], str | None]:
    """By each command's position."""
    folders, found = Folders(""), dict[tuple[str, int], str | None]()
    for command in parse(line).reached:
        found.setdefault(command.position, folders.of(command))
    return found
