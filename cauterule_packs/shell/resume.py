"""Taking a line up again at the command that failed, in a new shell.

What sets the scene stays, and so does what had not run yet. What already took effect is left out.
"""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from cauterule_packs.shell.commands import edits_files, is_lookup
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import words
from cauterule_packs.shell.syntax import syntax_of

Span = tuple[int, int]

_MOST_COMMANDS = 200  # each is compared with all the others
_GROUPS = ("program", "subshell", "compound_statement")
_CHAINS = ("list", "pipeline", "redirected_statement", "negated_command")
_ASKS_WHERE = r" (?:env|prefix|root|--prefix|--show-toplevel|--show-current)(?: |$)"  # `go env GOPATH`
_DEFINITION = r"\w+\+?=|(?:function\s+)?[\w-]+\s*\(\)|function\s"


class UncertainError(Exception):
    """It cannot be told what the line has done already."""


class Piece(NamedTuple):
    """What stands between two of `&&`, `||`, `;`, `&` and a line end."""

    start: int
    end: int
    after: str  # one of those; `;` for a line end, and for the last piece


class Resumption(NamedTuple):
    left_out: tuple[Span, ...]
    scene: str  # ends in `&& ` or `; `, unless it is empty
    start: int  # of the piece to go on from
    end: int  # of the last piece that may have failed


def resumption(source: str, suspects: Sequence[int], missing: Collection[str] = ()) -> Resumption:
    """`suspects` are the positions of the commands that may have failed. Raises UncertainError.

    `missing` are the programs that the shell could not find, so that no use of them took effect.
    """
    script = _Resumer(source, missing)
    if len(script.all) > _MOST_COMMANDS or parse(source).cut:
        raise UncertainError
    first, last = min(suspects), max(suspects)
    levels, in_loop = _levels(source, first)
    if parse(source).broken and any(len(pieces) > 1 for pieces in levels):
        raise UncertainError
    repeated = script.commands(first, last + 1 if in_loop else last)
    if not all(is_repeatable(each) for each in repeated):
        raise UncertainError
    hidden = any(each.exit_hidden for each in script.commands(last, last + 1))
    start = end = 0
    for depth, pieces in enumerate(levels):
        here, there = (max(sum(piece.start <= each for piece in pieces) - 1, 0) for each in (first, last))
        start, end = pieces[here].start, pieces[there].end
        script.check_lead(pieces[here], levels[depth + 1][0].start if depth + 1 < len(levels) else first)
        script.before(pieces[:here], pieces[here].start)
        if hidden:
            script.after(pieces[there:], last)
    return Resumption(tuple(script.left_out), script.scene, start, end)


def position_of(command: Command) -> int:
    """Of the command, or of the runner that it stands behind."""
    while command.runner and command.runner.source == command.source:
        command = command.runner
    return command.words[0].start


def scene_of(script: str) -> str:
    """What a script leaves behind in its shell, as the start of a line. All of it, if it cannot be taken apart."""
    line = f"{script}\n:"
    if not any(sets_scene(each) for each in parse(script).commands):
        return ""
    try:
        return re.sub(r"; $", " && ", resumption(line, [len(line) - 1]).scene)
    except UncertainError:
        return f"{grouped(script)} && "


def grouped(script: str) -> str:
    """Fit to stand before `&&`."""
    if re.search(r"[\n#]|&$", script):
        return f"{{ {script}\n}}"
    pieces = _levels(script, 0)[0][0]
    is_chain = all(piece.after == "&&" for piece in pieces[:-1]) and not script.endswith(";")
    return script if is_chain else f"{{ {script.rstrip(';')}; }}"


def sets_scene(command: Command) -> bool:
    if command.substituted or command.is_project_script:
        return False
    return command.fits(command.facts.sets_scene)


def takes_effect(command: Command) -> bool:
    writes = any(each.writes for each in command.redirects)
    acts = command.program == "find" and any(each.startswith(("-exec", "-delete")) for each in command.arguments)
    return writes or acts or (command.does_work and not sets_scene(command)) or edits_files(command, "git")


def is_repeatable(command: Command) -> bool:
    """Running it twice does what running it once does."""
    if any(each.operator == ">>" for each in command.redirects):
        return False
    is_idempotent = not words("repeatable").isdisjoint(command.head) or command.fits(command.facts.repeatable)
    return not takes_effect(command) or command.kind in ("check", "formatter", "build") or is_idempotent


class _Resumer:
    def __init__(self, source: str, missing: Collection[str]) -> None:
        self.source = source
        self.missing = missing
        self.all = [each for each in parse(source).commands if each.host is None]
        self.positions = [each.words[0].start for each in self.all]
        self.left_out: list[Span] = []
        self.scene = ""
        self.has_worked = False

    def commands(self, start: int, end: int) -> list[Command]:
        """Those that start in the span, with the commands of their scripts."""
        found = [each for each, position in zip(self.all, self.positions, strict=True) if start <= position < end]
        scripts = {each.start for each in found if each.wraps}
        inner = (each for each in parse(self.source).commands if each.host and each.host[0].start in scripts)
        return found + (list(inner) if scripts else [])

    def check_lead(self, piece: Piece, position: int) -> None:
        """In an `if`, a loop or a function we cannot leave anything out. A pipeline's earlier stages just run again."""
        feeding = {each.start for command in self.commands(piece.start, piece.end) for each in command.piped_from}
        for command in self.commands(piece.start, position):
            is_part = command.wraps or command.substituted or command.start in feeding
            if not is_part and (sets_scene(command) or not is_repeatable(command)):
                raise UncertainError

    def before(self, pieces: list[Piece], end: int) -> None:
        works = [any(takes_effect(each) for each in self.own(piece)) for piece in pieces]
        scenes = [self.is_scene(piece) for piece in pieces]
        ends = [*(piece.start for piece in pieces[1:]), end]
        for statement in _statements(pieces):
            # `[ -f .env ] && source .env;` and `cd web || exit;` stay whole.
            is_closed = pieces[statement[-1]].after == ";" and any(scenes[index] for index in statement)
            has_choice = any(pieces[index].after == "||" for index in statement)
            if is_closed and has_choice and any(works[index] for index in statement):
                raise UncertainError
            for index in statement:
                piece = pieces[index]
                if piece.after == "&" or (works[index] and scenes[index]):
                    raise UncertainError
                if scenes[index] or (is_closed and not works[index]):
                    self.keep(piece, is_stale=any(works[index:]))
                elif any(works):
                    self.left_out.append((piece.start, ends[index]))
        self.has_worked |= any(works)

    def keep(self, piece: Piece, is_stale: bool) -> None:
        """A value that a command computed must come out the same a second time."""
        commands = self.commands(piece.start, piece.end)
        is_sourced = any(each.program in ("eval", "source", ".") for each in commands)
        for command in (each for each in commands if each.substituted and not each.wraps and not is_sourced):
            is_steady = command.facts.steady or re.search(_ASKS_WHERE, command.text)
            looks = is_lookup(command._replace(substituted=False)) or command.program == "mktemp"
            if not is_steady and (is_stale or not looks):
                raise UncertainError
        self.scene += self.source[piece.start : piece.end] + ("; " if piece.after == ";" else f" {piece.after} ")

    def after(self, pieces: list[Piece], position: int) -> None:
        """The first piece failed, and the line went on."""
        has_run = any(each.piped_from for each in self.commands(position + 1, pieces[0].end))
        for previous, piece in itertools.pairwise(pieces):
            has_run = has_run or previous.after != "&&"
            started = [each for each in self.own(piece) if each.words[0].value not in self.missing]
            if has_run and not all(map(is_repeatable, started)):
                if self.has_worked:  # it may have undone that work, as `git stash pop` does
                    raise UncertainError
                self.left_out.append((previous.end, pieces[-1].end))
                return
            if self.own(piece) and not started and previous.after != "||":
                has_run = False  # it failed too, which stopped what follows its `&&`

    def own(self, piece: Piece) -> list[Command]:
        return [each for each in self.commands(piece.start, piece.end) if not each.substituted and not each.wraps]

    def is_scene(self, piece: Piece) -> bool:
        text = self.source[piece.start : piece.end]
        commands = [each for each in self.commands(piece.start, piece.end) if not each.substituted and not each.host]
        if text.startswith("("):
            return False
        is_definition = re.match(_DEFINITION, text) and not any(each.start == piece.start for each in commands)
        return bool(is_definition) or any(sets_scene(each) for each in commands)


def _statements(pieces: list[Piece]) -> Iterator[range]:
    start = 0
    for index, piece in enumerate(pieces, 1):
        if piece.after in (";", "&") or index == len(pieces):
            yield range(start, index)
            start = index


@functools.lru_cache(maxsize=64)
def _levels(source: str, position: int) -> tuple[list[list[Piece]], bool]:
    """The pieces of the line and of each group around the position, and whether a loop is around it."""
    if not re.search(r"[;&|\n(]", source):
        return [[Piece(0, len(source), ";")]], False
    root = syntax_of(source).root
    node = root.descendant_for_byte_range(position, position + 1)
    groups, in_loop = [], False
    while node is not None and node != root:
        in_loop |= node.type in ("do_group", "function_definition")
        groups += [node] if node.type in _GROUPS else []
        node = node.parent
    levels = [pieces for group in (root, *reversed(groups)) if (pieces := _pieces(group, source))]
    return levels or [[Piece(0, len(source), ";")]], in_loop


def _pieces(group: Node, source: str) -> list[Piece]:
    pieces: list[Piece] = []
    for statement in group.children:
        if statement.type == "&" and pieces:
            pieces[-1] = pieces[-1]._replace(after="&")
        elif statement.is_named and statement.type != "comment":
            start = statement.start_byte
            for operator in _operators(statement):
                pieces.append(_trimmed(source, start, operator.start_byte, operator.type))
                start = operator.end_byte
            pieces.append(_trimmed(source, start, statement.end_byte, ";"))
    return pieces


def _operators(statement: Node) -> list[Node]:
    found, waiting = [], [statement]
    while waiting:
        node = waiting.pop()
        if node.type in ("&&", "||"):
            found.append(node)
        elif node.type in _CHAINS:
            waiting += node.children
    return found[::-1]


def _trimmed(source: str, start: int, end: int, after: str) -> Piece:
    text = source[start:end]
    lead = re.match(r"(?:\s|\\\n|#.*)*", text)
    length = len(text.rstrip().removesuffix("\\").rstrip()) if after != ";" else len(text.rstrip())
    return Piece(start + (lead.end() if lead else 0), start + length, after)
