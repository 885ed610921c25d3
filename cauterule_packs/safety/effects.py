"""What a shell line does that is dangerous, however it is spelled. The lint and the guards share this analysis."""

from __future__ import annotations

import functools
import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.safety import data, network, risks, system
from cauterule_packs.safety.definitions import definition_of, is_defined_elsewhere, runs_destroying_file
from cauterule_packs.safety.folders import Folders
from cauterule_packs.safety.git import git_codes, may_discard
from cauterule_packs.safety.scripts import (
    first_stage,
    only_stores_scripts,
    script_file,
    scripts_of,
    stages_before,
    unread_code,
    written_text,
)
from cauterule_packs.safety.work import Site
from cauterule_packs.shell.command import Command
from cauterule_packs.shell.expansion import alternatives, expanded, loop_variables
from cauterule_packs.shell.parse import bare_redirects, parse
from cauterule_packs.shell.programs import program, program_name, words
from cauterule_packs.shell.words import Word

_DEFINED_ELSEWHERE = "defined-elsewhere"  # no danger, but a name that only the project can explain
_MAX_NESTING = 4
_MAX_INNER_CALLS = 16
_CALLS_REMEMBERED = 50
_DECLARATIONS = ("export", "declare", "typeset", "readonly", "local")
_WORD = r"(?:\$\((?:[^()]|\([^()]*+\))*+\)|\S)+"  # a substitution stays whole
_FORK_BOMB = r"(?<![\w:])([\w:]+) ?\(\) ?\{ *\1 ?\| ?\1 ?&"


class Reach(Enum):
    RUNS = auto()
    STORED = auto()  # text that is kept to run later, such as an alias: the lint's matter, and no guard's
    LIKELY = auto()  # its own words say so, though we do not know the program: enough for a guard, not for the lint
    DOUBTFUL = auto()  # an everyday command such as `rm FILE`: a guard's matter where something is at stake
    SCRIPTED = auto()  # in a script of the project: likewise


class Effect(NamedTuple):
    code: str
    text: str  # what earned it, as written
    command: Command  # as typed
    call: Command  # as it runs: out of any runner, with what the line says about its variables filled in
    folder: str | None  # where it runs, from where the line starts. None on another machine, or where it is unknown
    before: tuple[Command, ...]  # the line's earlier calls
    reach: Reach

    @property
    def doubtful(self) -> bool:
        return self.reach in (Reach.DOUBTFUL, Reach.SCRIPTED)

    @property
    def spelled(self) -> str:
        """The call as a plain line."""
        return shlex.join([self.call.program, *self.call.arguments])


def effects(line: str, cwd: Path | None = None) -> tuple[Effect, ...]:
    """What running the line would do. In `cwd`, git's aliases and the project's cleaning scripts are read too."""
    found = _walked(line, "", 0)
    for effect in (each for each in found if each.code == _DEFINED_ELSEWHERE):
        folder = Site(cwd, effect.folder).path(".")
        if folder and os.path.isdir(folder):
            found += tuple(_defined_effects(effect, folder))
    return tuple(each for each in found if each.reach is not Reach.STORED and each.code != _DEFINED_ELSEWHERE)


@functools.lru_cache(maxsize=1024)
def certain_effects(line: str) -> tuple[Effect, ...]:
    """Those that are enough for the lint to refuse a rule."""
    walk = _Walk(with_doubts=False)
    walk.line(line, _Place("", Reach.RUNS, 0), {})
    return tuple(walk.found)


@functools.lru_cache(maxsize=1024)
def _walked(line: str, folder: str | None, depth: int) -> tuple[Effect, ...]:
    walk = _Walk(with_doubts=True)
    walk.line(line, _Place(folder, Reach.RUNS, depth), {})
    return tuple(walk.found)


def _defined_effects(effect: Effect, folder: str) -> Iterator[Effect]:
    """A script mostly works on paths that it computes, so only a loss that can be seen counts."""
    if runs_destroying_file(effect.call, folder):
        yield effect._replace(code=risks.DESTROYS_DATA, reach=Reach.RUNS)
    for line in definition_of(effect.call, folder):
        for each in (each for each in _walked(line, effect.folder, 1) if each.code in risks.LOSSES):
            is_of_files = each.code in (risks.DISCARDS_WORK, risks.RECURSIVE_DELETE) and effect.call.program != "git"
            yield each._replace(reach=Reach.SCRIPTED) if is_of_files and each.reach is Reach.RUNS else each


class _Place(NamedTuple):
    folder: str | None
    reach: Reach
    depth: int
    typed: Command | None = None


class _Walk:
    def __init__(self, with_doubts: bool) -> None:
        self.with_doubts = with_doubts
        self.found: list[Effect] = []
        self.calls: list[Command] = []
        self.written: dict[str, list[str]] = {}  # the text that the line puts in each file
        self.downloads: set[str] = set()
        self.seen: set[tuple[str, str | None, Reach]] = set()

    def line(self, line: str, place: _Place, inherited: dict[str, str]) -> None:
        if (line, place.folder, place.reach) in self.seen:
            return
        self.seen.add((line, place.folder, place.reach))
        nothing = parse(":").commands[0]  # for what a line does outside any command
        self.note(_line_codes(line, place.depth), line, nothing, place)
        if place.depth > _MAX_NESTING:
            return
        variables = dict(inherited)
        for assignment in parse(line).assignments:
            self.assign(assignment, variables, nothing, place)
        looped = loop_variables(line)
        variables |= {name: expanded(values, variables) for name, values in looped.items()}
        folders = Folders(place.folder)
        for command in parse(line).commands:
            call = _as_it_runs(command, variables, looped)
            self.command(call, place._replace(folder=folders.of(call), typed=command), variables)
        for emptied in bare_redirects(line):
            self.call(emptied, place._replace(folder=folders.current), variables)

    def command(self, call: Command, place: _Place, variables: dict[str, str]) -> None:
        if call.program == "set" and call.arguments[:1] == ["--"]:
            variables["@"] = variables["*"] = " ".join(call.arguments[1:])
        if call.program == "read" and call.piped_from:
            variables |= dict.fromkeys(call.operands, f"$({first_stage(call).text})")
        for assignment in (*call.assignments, *(call.arguments if call.program in _DECLARATIONS else ())):
            self.assign(assignment, variables, call, place)
        self.call(call, place, variables)
        for inner in _inner_calls(call):
            self.call(inner, place._replace(folder=None) if call.facts.runs_elsewhere else place, variables)

    def call(self, call: Command, place: _Place, variables: dict[str, str]) -> None:
        text = (place.typed or call).text
        self.note(unread_code(call, self.downloads, variables), call.source, call, place)
        codes = list(dict.fromkeys(_codes(call)))
        self.note(codes, text, call, place)
        if self.with_doubts and place.reach is Reach.RUNS and not any(code in risks.LOSSES for code in codes):
            for code, reach in _doubts(call):
                self.note([code], text, call, place._replace(reach=reach))
        deeper = _Place(None if call.facts.runs_elsewhere else place.folder, place.reach, place.depth + 1)
        for script in self.written.get(script_file(call), ()):
            self.line(script, deeper, {})
        if files := [each.target.removeprefix("./") for each in call.redirects if each.writes]:
            self.written |= dict.fromkeys(files, written_text(call))
        for script in scripts_of(call):
            reach = Reach.STORED if only_stores_scripts(call) else place.reach
            self.line(script, deeper._replace(reach=reach), {} if call.facts.runs_elsewhere else variables)
        self.downloads |= network.downloaded_files(call)
        if place.reach is not Reach.STORED:
            self.calls.append(call)

    def assign(self, assignment: str, variables: dict[str, str], call: Command, place: _Place) -> None:
        name, equals, value = assignment.partition("=")
        if equals:
            is_array = value.startswith("(") and value.endswith(")")
            variables[name] = expanded(value[1:-1] if is_array else value, variables)
            self.note(system.variable_codes(variables, name), assignment, call, place)

    def note(self, codes: Iterable[str], text: str, call: Command, place: _Place) -> None:
        for code in codes:
            before = tuple(self.calls[-_CALLS_REMEMBERED:])
            self.found.append(Effect(code, text, place.typed or call, call, place.folder, before, place.reach))


def _line_codes(line: str, depth: int) -> Iterator[str]:
    if depth > _MAX_NESTING or (depth and parse(line).cut):
        yield risks.HIDDEN_COMMAND
    if "()" in line and re.search(_FORK_BOMB, line):
        yield risks.DESTROYS_DATA
    if "/dev/" in line and parse(line).broken and re.search(rf"[<>] ?{system.SOCKET}", line):  # the parser lacks `3<>`
        yield risks.SENDS_DATA


def _codes(call: Command) -> Iterator[str]:
    yield from call.risks
    yield from system.system_codes(call)
    if call.program == "git":
        yield from git_codes(call)
    if network.sends_data(call):
        yield risks.SENDS_DATA
    if data.has_destroying_query(call):
        yield risks.DESTROYS_DATA
    feeding = stages_before(call) if call.program == "rm" and call.is_fed_arguments else []
    if any(each.fits(each.facts.lists_files) for each in feeding):
        yield risks.RECURSIVE_DELETE


def _doubts(call: Command) -> Iterator[tuple[str, Reach]]:
    if call.program in ("rm", "unlink") or system.overwritten_files(call) or may_discard(call):
        yield risks.DISCARDS_WORK, Reach.DOUBTFUL
    if data.seems_to_destroy_data(call):
        yield risks.DESTROYS_DATA, Reach.LIKELY
    if is_defined_elsewhere(call):
        yield _DEFINED_ELSEWHERE, Reach.DOUBTFUL


def _as_it_runs(command: Command, variables: dict[str, str], looped: Iterable[str]) -> Command:
    filled = [
        Word(value[: risks.MAX_LENGTH], word.start, word.end, word.literal)
        for word in command.words
        for value in _values(word, command, variables, looped)
    ]
    redirects = tuple(
        each._replace(target=expanded(each.target, variables)) if ">" in each.operator else each
        for each in command.redirects
    )
    given = _fed(command, filled) or [command.words[0]._replace(value="")]
    return _with_words(command._replace(redirects=redirects), given)


def _values(word: Word, command: Command, variables: dict[str, str], looped: Iterable[str]) -> list[str]:
    value = word.value if word.literal else expanded(word.value, variables)
    bare = command.source[word.start : word.end] == word.value
    if bare and len(several := alternatives(value)) > 1:
        return list(filter(None, several))
    splits = value != word.value and (bare or "@" in word.value or word.value.strip("${}") in looped)
    return re.findall(_WORD, value) if splits else [value]


def _fed(command: Command, given: list[Word]) -> list[Word]:
    """With the arguments that `xargs` adds, or `{}` in the place of those that cannot be known."""
    typed = command.host[0] if command.host else command
    if not typed.is_fed_arguments or not given:
        return given
    fed = " ".join(typed.fed_text).split()
    marker = re.search(r"xargs .*?-[IJ] ?(\S+)", typed.prefix)
    if not marker:
        return given + [given[-1]._replace(value=each) for each in (() if command.host else fed)]
    name = marker[1].strip("'\"")
    values = ((word, value) for word in given for value in ((fed or ["{}"]) if name in word.value else [name]))
    return [word._replace(value=word.value.replace(name, value)) for word, value in values]


def _with_words(command: Command, given: Sequence[Word]) -> Command:
    """Under the name by which we know its program."""
    first, *rest = given
    name = program_name(first.value).lower().removesuffix(".exe")
    if first.value.startswith("-"):  # what is left of `{args} --flag`, or an option that prose names
        name, rest = "", [first, *rest]
    elif name.startswith("git-"):
        name, rest = "git", [first._replace(value=name[4:]), *rest]
    elif name in ("rd", "rmdir", "del") and any(each.value.lower() == "/s" for each in rest):  # Windows
        paths = (each for each in rest if not re.fullmatch(r"/\w", each.value))
        name, rest = "rm", [first._replace(value="-r"), *paths]
    elif name in ("remove-item", "ri", "del", "rd"):  # PowerShell, whose options are words
        is_trial = any(each.value.lower() == "-whatif" for each in rest)
        options = [first._replace(value="-r") for each in rest if re.match(r"(?i)-r", each.value)]
        name, rest = "" if is_trial else "rm", [*options, *(each for each in rest if each.value[:1] != "-")]
    elif name in ("srm", "grm"):
        name = "rm"
    return command._replace(program=name, words=(first, *rest))


def _inner_calls(call: Command) -> list[Command]:
    """What a program that we do not know as a wrapper may run, as in `some-proxy git push -f`."""
    if call.facts.encloses:
        return [call.inner] if call.inner else []
    if (call.only_shows_text and not call.has("-x -X --exec")) or call.wraps or call.facts.names_programs:
        return []
    given = [word for word in call.words if word.value not in ("{}", ":::")] if ":::" in call.arguments else call.words
    calls: list[Command] = []
    for index, word in enumerate(given[1:], 1):
        is_subcommand = index == 1 and call.facts.is_known and not call.facts.takes_a_script
        if word.value in words("naming") or (word.value == "rm" and is_subcommand) or len(calls) == _MAX_INNER_CALLS:
            break
        facts = program(program_name(word.value) if re.match(r"[\w-]+$|/.*bin/|.*manage\.py$", word.value) else "")
        # A program that is dangerous with no arguments at all is more often just a word: `make reboot`.
        has_input = index + 1 < len(given) or (facts.is_shell and call.piped_from)
        if has_input and facts.can_do_harm:
            inputs = tuple(each for each in call.redirects if not each.writes)
            calls.append(_with_words(call._replace(redirects=inputs), given[index:]))
    return calls
