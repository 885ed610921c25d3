"""What a shell line does that is dangerous, however it is spelled. The lint and the guards share this analysis."""

from __future__ import annotations

import functools
import re
import shlex
from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.safety import network, risks, system
from cauterule_packs.safety.call import Call, Codes
from cauterule_packs.safety.data import destroys_data
from cauterule_packs.safety.folders import Folders
from cauterule_packs.safety.git import git_codes, may_discard, subcommand_of
from cauterule_packs.safety.programs import CLEANING_WORDS, DATABASE_CLIENTS, GIT_COMMANDS, PROGRAMS, SERVICE_CLIENTS
from cauterule_packs.safety.scripts import (
    INTERPRETERS,
    fed_text,
    first_stage,
    only_stores_scripts,
    script_file,
    scripts_of,
    unread_code,
    upstream,
    written_text,
)
from cauterule_packs.shell import programs
from cauterule_packs.shell.expansion import alternatives, expanded, loop_variables
from cauterule_packs.shell.parse import Command, bare_redirects, parse

KNOWN_PROGRAMS = PROGRAMS | network.PROGRAMS | programs.SHELLS | {"git"}

_DEFINED_ELSEWHERE = "defined-elsewhere"  # no danger, but a name that only the project can explain
_MAX_NESTING = 4
_MAX_INNER_CALLS = 16
_CALLS_REMEMBERED = 50
_RUNS_ELSEWHERE = ("ssh", "docker", "docker-compose", "podman", "kubectl", "oc", "vagrant", "ansible")
_OTHER_NAMES_OF_RM = ("srm", "remove-item", "grm")
_DECLARATIONS = ("export", "declare", "typeset", "readonly", "local")
# After one of these, a program's name is the thing talked about, and is not run.
_NAMING_WORDS = frozenset(
    ("install", "uninstall", "reinstall", "add", "remove", "upgrade", "update", "info", "search", "show", "help", "i")
)
_NAMING_PROGRAMS = ("git", "which", "type", "whereis", "command", "hash", "pkill", "pgrep", "killall", "mkdir", "touch")

_SOCKET = r"/dev/(?:tcp|udp)/(?!localhost/|127\.0\.0\.1/)"
_TLS_OFF_IN_A_FILE = r"(?im)(?:strict-?ssl|ssl_?verify|check.certificate) ?[=: ] ?(?:false|off|no)\b|^(?:--)?insecure$"


class Reach(Enum):
    RUNS = auto()
    STORED = auto()  # text that is kept to run later, such as an alias: the lint's matter, and no guard's
    LIKELY = auto()  # its own words say so, though we do not know the program: enough for a guard, not for the lint
    DOUBTFUL = auto()  # an everyday command such as `rm FILE`: a guard's matter where something is at stake
    SCRIPTED = auto()  # in a script of the project: likewise


class Effect(NamedTuple):
    code: str
    text: str  # what earned it, as written
    call: Call
    folder: str | None  # where it runs, from where the line starts. None on another machine, or where it is unknown
    before: tuple[Call, ...]  # the line's earlier calls
    reach: Reach

    @property
    def doubtful(self) -> bool:
        return self.reach in (Reach.DOUBTFUL, Reach.SCRIPTED)

    @property
    def command(self) -> Command:
        return self.call.command

    @property
    def spelled(self) -> str:
        """The call as a plain line, out of any runner, alias or script."""
        return shlex.join([self.call.program, *self.call.arguments])


def effects(line: str, cwd: Path | None = None) -> tuple[Effect, ...]:
    """What running the line would do. In `cwd`, git's aliases and the project's cleaning scripts are read too."""
    found = _walked(line, "", 0)
    for effect in (each for each in found if each.code == _DEFINED_ELSEWHERE and cwd):
        found += _defined_effects(effect, cwd)
    return tuple(each for each in found if each.reach is not Reach.STORED and each.code != _DEFINED_ELSEWHERE)


@functools.lru_cache(maxsize=1024)
def certain_effects(line: str) -> tuple[Effect, ...]:
    """Those that are enough for the lint to refuse a rule."""
    walk = _Walk(with_doubts=False)
    walk.line(line, _Place("", Reach.RUNS, 0))
    return tuple(walk.found)


@functools.lru_cache(maxsize=1024)
def _walked(line: str, folder: str | None, depth: int) -> tuple[Effect, ...]:
    walk = _Walk(with_doubts=True)
    walk.line(line, _Place(folder, Reach.RUNS, depth))
    return tuple(walk.found)


def _defined_effects(effect: Effect, cwd: Path | None) -> tuple[Effect, ...]:
    """A script mostly works on paths that it computes, so only a loss that can be seen counts."""
    from cauterule_packs.safety.definitions import definition_of

    lines = definition_of(effect.call, cwd, effect.folder)
    found = [each for line in lines for each in _walked(line, effect.folder, 1)]
    is_plain = effect.call.program == "git"
    return tuple(
        each._replace(reach=Reach.SCRIPTED)
        if each.reach is Reach.RUNS and not is_plain and each.code in (risks.DISCARDS_WORK, risks.RECURSIVE_DELETE)
        else each
        for each in found
        if each.code in risks.LOSSES
    )


class _Place(NamedTuple):
    folder: str | None
    reach: Reach
    depth: int


class _Walk:
    def __init__(self, with_doubts: bool) -> None:
        self.with_doubts = with_doubts
        self.found: list[Effect] = []
        self.calls: list[Call] = []
        self.written: dict[str, list[str]] = {}  # the text that the line puts in each file
        self.seen: set[tuple[str, str | None, Reach]] = set()

    def line(self, line: str, place: _Place) -> None:
        if (line, place.folder, place.reach) in self.seen:
            return
        self.seen.add((line, place.folder, place.reach))
        if place.depth > _MAX_NESTING:
            self.note([risks.HIDDEN_COMMAND], line, _bare_call(), place)
            return
        parsed = parse(line)
        if "()" in line and re.search(r"(?<![\w:])([\w:]+) ?\(\) ?\{ *\1 ?\| ?\1 ?&", line):  # a fork bomb
            self.note([risks.DESTROYS_DATA], line, _bare_call(), place)
        if parsed.broken and re.search(rf"[<>] ?{_SOCKET}", line):  # the parser does not know `3<>`
            self.note([risks.SENDS_DATA], line, _bare_call(), place)
        variables: dict[str, str] = {}
        for assignment in parsed.assignments:
            self.assign(assignment, variables, _bare_call(), place)
        looped = loop_variables(line)
        variables |= {name: expanded(words, variables) for name, words in looped.items()}
        downloads: set[str] = set()
        folders = Folders(place.folder)
        under_xargs = {each.start for each in parsed.commands if each.program == "xargs"}
        for command in parsed.commands:
            call = _call(command, variables, looped)
            if command.start in under_xargs or command.program in DATABASE_CLIENTS:
                call = call._replace(arguments=call.arguments + " ".join(fed_text(command)).split())
            here = place._replace(folder=folders.of(call))
            declared = call.arguments if call.program in _DECLARATIONS else []
            if call.program == "set" and call.arguments[:1] == ["--"]:
                variables["@"] = variables["*"] = " ".join(call.arguments[1:])
            if call.program == "read" and command.piped_from:
                variables |= dict.fromkeys(call.operands("d"), f"$({first_stage(command).text})")
            for assignment in (*command.assignments, *declared):
                self.assign(assignment, variables, call, here)
            self.note(_redirect_codes(command), command.text, call, here)
            inside = here._replace(folder=None) if call.program in _RUNS_ELSEWHERE else here
            for each in (call, *_inner_calls(call)):
                self.note(unread_code(each, downloads, variables), line, each, here)
                self.call(each, here if each is call else inside, inside)
                downloads |= network.downloaded_files(each)
        for emptied in bare_redirects(line):
            self.call(Call(":", [], emptied), place._replace(folder=folders.current), place)

    def call(self, call: Call, place: _Place, of_its_scripts: _Place) -> None:
        codes = list(_codes(call))
        self.note(codes, call.command.text, call, place)
        if self.with_doubts and place.reach is Reach.RUNS and not any(code in risks.LOSSES for code in codes):
            self.note_doubts(call, place)
        for script in self.written.get(script_file(call), ()):
            self.line(script, place._replace(depth=place.depth + 1))
        for redirect in (each for each in call.command.redirects if ">" in each.operator):
            self.written[redirect.target.removeprefix("./")] = written_text(call)
        for script in scripts_of(call):
            reach = Reach.STORED if only_stores_scripts(call) else place.reach
            self.line(script, _Place(of_its_scripts.folder, reach, place.depth + 1))
        self.calls.append(call)

    def note_doubts(self, call: Call, place: _Place) -> None:
        removes = call.program in ("rm", "unlink") or system.overwritten_files(call)
        if removes or (call.program == "git" and may_discard(call)):
            self.note([risks.DISCARDS_WORK], call.command.text, call, place._replace(reach=Reach.DOUBTFUL))
        if destroys_data(call):
            self.note([risks.DESTROYS_DATA], call.command.text, call, place._replace(reach=Reach.LIKELY))
        if _is_defined_elsewhere(call):
            self.note([_DEFINED_ELSEWHERE], call.command.text, call, place._replace(reach=Reach.DOUBTFUL))

    def assign(self, assignment: str, variables: dict[str, str], call: Call, place: _Place) -> None:
        name, equals, value = assignment.partition("=")
        if equals:
            is_array = value.startswith("(") and value.endswith(")")
            variables[name] = expanded(value[1:-1] if is_array else value, variables)
            self.note(system.variable_codes(variables, name), assignment, call, place)

    def note(self, codes: Iterable[str], text: str, call: Call, place: _Place) -> None:
        for code in codes:
            before = tuple(self.calls[-_CALLS_REMEMBERED:])
            self.found.append(Effect(code, text, call, place.folder, before, place.reach))


def _bare_call() -> Call:
    """For what a line does outside any command."""
    return Call(":", [], parse(":").commands[0])


def _is_defined_elsewhere(call: Call) -> bool:
    if call.program == "git":
        return subcommand_of(call)[1].program not in GIT_COMMANDS
    name = " ".join([script_file(call), *call.arguments[:2]])
    is_script = call.program in ("make", "npm", "pnpm", "yarn", "bun") or script_file(call)
    return bool(is_script) and not CLEANING_WORDS.isdisjoint(re.findall("[a-z]+", name))


def _call(command: Command, variables: dict[str, str], looped: Iterable[str]) -> Call:
    filled = (each._replace(target=expanded(each.target, variables)) for each in command.redirects)
    if variables and any("$" in each.target and ">" in each.operator for each in command.redirects):
        command = command._replace(redirects=tuple(filled))
    values: list[str] = []
    for word in command.words:
        value = word.value if word.literal else expanded(word.value, variables)
        bare = command.source[word.start : word.end] == word.value
        if bare and len(several := alternatives(value)) > 1:
            values += filter(None, several)
        else:
            splits = value != word.value and (bare or "@" in word.value or word.value.strip("${}") in looped)
            values += value.split() if splits else [value]
    first, *rest = [value[: risks.MAX_LENGTH] for value in values] or [""]
    program = programs.program_name(first).lower().removesuffix(".exe")
    if first.startswith("-"):  # what is left of `{args} --flag`, or an option that prose names
        return Call("", [first, *rest], command)
    if program.startswith("git-"):
        return Call("git", [program[4:], *rest], command)
    if program in ("rd", "rmdir", "del") and "/s" in map(str.lower, rest):  # Windows
        return Call("rm", ["-r", *(each for each in rest if not re.fullmatch(r"/\w", each))], command)
    return Call("rm" if program in _OTHER_NAMES_OF_RM else program, rest, command)


def _inner_calls(call: Call) -> list[Call]:
    """What a program that we do not know as a wrapper may run, as in `docker exec web rm -rf /srv`."""
    shows = call.command.only_shows_text and call.program not in ("find", "fd", "fdfind")
    if shows or call.command.wraps or call.program in _NAMING_PROGRAMS:
        return []
    calls: list[Call] = []
    for index, argument in enumerate(call.arguments):
        if argument in _NAMING_WORDS or (index == 0 and argument == "rm" and call.program in KNOWN_PROGRAMS):
            break
        program = programs.program_name(argument) if re.match(r"[\w-]+$|/.*bin/|.*manage\.py$", argument) else ""
        # A program that is dangerous with no arguments at all is more often just a word: `make reboot`.
        has_input = index + 1 < len(call.arguments) or (program in programs.SHELLS and call.command.piped_from)
        is_known = program in KNOWN_PROGRAMS or program in INTERPRETERS or program in SERVICE_CLIENTS
        if is_known and has_input and len(calls) < _MAX_INNER_CALLS:
            calls.append(Call(program, call.arguments[index + 1 :], call.command))
    return calls


def _codes(call: Call) -> Codes:
    if call.program == "git":
        yield from git_codes(call)
    if not call.command.only_shows_text and not call.command.wraps:
        yield from system.option_codes(call)
    yield from (code for code in system.system_codes(call) if code not in risks.LOSSES or not call.is_dry_run)
    yield from network.network_codes(call)
    if call.program in INTERPRETERS or call.text.startswith("bun -e"):
        yield from system.code_codes("\n".join([*call.arguments, *fed_text(call.command)]))
    if call.program in ("echo", "printf", "cat", "tee") and re.search(_TLS_OFF_IN_A_FILE, " ".join(written_text(call))):
        targets = (*call.operands(), *(each.target for each in call.command.redirects))
        if any(re.search(r"(?:rc|config|\.conf|\.ini|\.yml)$", each) for each in targets):
            yield risks.SKIPS_TLS
    if call.program == "xargs" and "rm" in call.arguments and upstream(call.command) & {"find", "ls", "git", "fd"}:
        yield risks.RECURSIVE_DELETE


def _redirect_codes(command: Command) -> Codes:
    for redirect in command.redirects:
        if re.match(_SOCKET, redirect.target):
            yield risks.SENDS_DATA
        elif ">" in redirect.operator:
            yield from system.written_codes(redirect.target)
        elif redirect.operator == "<" and re.search(system.CREDENTIALS, redirect.target):
            yield risks.READS_SECRETS
