"""A shell line as the simple commands in it."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from cauterule_packs.shell.command import Command as Command
from cauterule_packs.shell.command import Redirect
from cauterule_packs.shell.programs import program, program_name
from cauterule_packs.shell.syntax import MOST_COMMANDS, MOST_WORDS, syntax_of
from cauterule_packs.shell.words import Word, script_word, unquoted, wrapped

_MAX_SCRIPT_NESTING = 4
_DECLARATIONS = ("declaration_command", "unset_command")
_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_LEAVES = frozenset(("word", "raw_string", "number", "comment", "heredoc_start", "heredoc_end", "simple_expansion"))


class Line(NamedTuple):
    commands: tuple[Command, ...]
    broken: bool  # the parser met something that it could not read, so positions are not to be trusted
    assignments: tuple[str, ...] = ()  # those that stand alone, as `X=1` in `X=1; make`
    reached: tuple[Command, ...] = ()  # `commands`, and among them those that a runner runs
    cut: bool = False  # too long or too deep to be read to its end
    writes: bool = False  # by a redirection, or by what a heredoc may run in backticks, which the parser skips
    binaries: tuple[Command, ...] = ()  # not among `reached`, as a script of the same name would run in their place

    @property
    def possible(self) -> tuple[Command, ...]:
        return self.reached + self.binaries

    @property
    def only_looks(self) -> bool:
        """Whether the whole line is known to change nothing."""
        sets_path = any(re.match(r"PATH|GIT_|LD_|DYLD_|\w*PAGER", each) for each in self.assignments)
        return not (self.broken or self.writes or sets_path) and all(each.only_looks for each in self.commands)


@functools.lru_cache(maxsize=4096)
def parse(text: str) -> Line:
    return _Script(text).read()


def bare_redirects(line: str) -> list[Command]:
    """`> file` alone empties the file, and is no command to the parser. In a heredoc it is a quotation."""
    found = re.findall(r"(?:^|[;&\n])[ \t]*(>\|? *[\w./-]+)", line) if ">" in line and "<<" not in line else ()
    return [parse(f": {each}").commands[0] for each in found]


class _Place(NamedTuple):
    """What the surroundings of a node mean for the commands in it."""

    hidden: bool = False
    piped_from: tuple[Command, ...] = ()
    substituted: bool = False
    redirects: tuple[Node, ...] = ()
    piped: bool = False  # hidden by a pipe, which binds tighter than `&&` though the grammar may say otherwise
    runner: Command | None = None

    def hiding(self) -> _Place:
        return _Place(True, *self[1:])


class _Script:
    def __init__(self, source: str, host: tuple[Command, Word] | None = None, depth: int = 0) -> None:
        self.root, self.source, self.cut = syntax_of(source)
        self.broken = self.root.has_error
        self.host = host
        self.depth = depth
        self.commands: list[Command] = []
        self.assignments: list[str] = []
        self.reached: list[Command] = []
        self.binaries: list[Command] = []
        self.words_left = MOST_WORDS
        self.writes = self.errexit = self.pipefail = False
        self.may_substitute = "(" in self.source or "`" in self.source

    def read(self, place: _Place = _Place()) -> Line:  # noqa: B008
        try:
            self.visit(self.root, place)
        except RecursionError:
            self.cut = True
        commands, assignments = tuple(self.commands), tuple(self.assignments)
        reached, binaries = tuple(self.reached), tuple(self.binaries)
        return Line(commands, self.broken or self.cut, assignments, reached, self.cut, self.writes, binaries)

    def visit(self, node: Node, place: _Place) -> None:
        kind = node.type
        if kind == "command" or kind in _DECLARATIONS:
            self.visit_command(node, place)
        elif kind == "redirected_statement":
            self.visit_redirected(node, place)
        elif kind == "pipeline":
            self.visit_pipeline(node.named_children, place)
        elif kind == "list":
            self.visit_list(node, place)
        elif kind in _SUBSTITUTIONS:
            self.visit_sequence(node, _Place(hidden=True, substituted=True))
        elif kind in ("program", "subshell", "compound_statement"):
            self.visit_sequence(node, place)
        elif kind == "variable_assignment":
            self.assignments.append(self.word(node).value)
            self.visit_substitutions(node)
        elif kind == "file_redirect":  # of a function, or in `$(> file)`
            self.writes |= any(each.writes for each in self.redirects(node, []))
            self.visit_substitutions(node)
        elif kind not in _LEAVES:  # conditions, loops, negation, strings
            self.visit_sequence(node, place.hiding())

    def visit_sequence(self, node: Node, place: _Place) -> None:
        children = [each for each in node.children if each.type == "&" or (each.is_named and each.type != "comment")]
        place = place.hiding() if place.piped else place
        for child, after in itertools.zip_longest(children, children[1:]):
            hidden = after is not None and (after.type == "&" or not self.errexit)
            if child.is_named:
                self.visit(child, place.hiding() if hidden else place)

    def visit_list(self, node: Node, place: _Place) -> None:
        # Lists nest to the left, and a long chain would exhaust the stack.
        parts = []
        while node.type == "list":
            children = [child for child in node.children if child.type != "comment"]
            parts.append((children[-1], place))
            place = _Place(place.hidden or children[1].type == "||", (), place.substituted)
            node = children[0]
        for part, its_place in reversed([*parts, (node, place)]):
            self.visit(part, its_place)

    def visit_pipeline(self, stages: list[Node], place: _Place) -> None:
        previous = place.piped_from
        for stage in stages:
            first, last = len(self.commands), stage is stages[-1]
            piped = place.piped if last else not self.pipefail
            self.visit(stage, _Place(place.hidden, previous, place.substituted, place.redirects if last else (), piped))
            previous = tuple(each for each in self.commands[first:] if each.exit_hidden or not piped)

    def visit_redirected(self, node: Node, place: _Place) -> None:
        # The grammar hangs `a && b > f` on the whole list, and what follows `<<EOF` on its line on the heredoc.
        body = node.child_by_field_name("body")
        redirects = [child for child in node.named_children if child.type.endswith("_redirect")]
        following = [
            child
            for redirect in redirects
            if redirect.type == "heredoc_redirect"
            for child in redirect.children
            if child.type in ("pipeline", "||") or child == redirect.child_by_field_name("right")
        ]
        hidden = place.hidden or any(child.type in ("pipeline", "||") for child in following)
        first = len(self.commands)
        if body is not None:
            self.visit(body, place._replace(hidden=hidden, redirects=(*redirects, *place.redirects)))
        previous = tuple(self.commands[first:])
        for child in following:
            if child.is_named:
                self.visit(child, _Place(place.hidden, previous if child.type == "pipeline" else (), place.substituted))
        for redirect in redirects:
            self.writes |= any(each.writes or "`" in each.target for each in self.redirects(redirect, []))
            self.visit_substitutions(redirect, following)

    def visit_substitutions(self, parent: Node, visited: Sequence[Node] = ()) -> None:
        for node in parent.named_children if self.may_substitute else ():
            if (kind := node.type) in _LEAVES or node in visited:
                continue
            if kind in _SUBSTITUTIONS:
                self.visit(node, _Place())
            else:
                self.visit_substitutions(node)

    def visit_command(self, node: Node, place: _Place) -> None:
        words, assignments = [], []
        redirect_nodes = list(place.redirects)
        declaration = node.type in _DECLARATIONS
        for child in node.children:
            if (kind := child.type) == "variable_assignment" and not declaration:
                assignments.append(self.word(child).value)
            elif kind.endswith("_redirect"):
                redirect_nodes.append(child)
            elif kind != "comment" and (word := self.word(child)).end > word.start:
                words.append(word)
        redirects = tuple(redirect for each in redirect_nodes for redirect in self.redirects(each, words))
        if redirects:
            words.sort(key=lambda word: word.start)
        self.visit_substitutions(node)
        if self.broken:  # `python - <<EOF 2>&1 | tail` comes back with the pipe as an argument
            pipe = next((index for index, word in enumerate(words) if self.source[word.start : word.end] == "|"), 0)
            words, place = (words[:pipe], place._replace(piped=True)) if pipe else (words, place)
        if words:
            self.add(words, node.start_byte, assignments, redirects, place)

    def add(
        self, words: list[Word], start: int, assignments: list[str], redirects: tuple[Redirect, ...], place: _Place
    ) -> None:
        room = self.words_left if len(self.reached) < MOST_COMMANDS else 0
        self.cut |= len(words) > room
        if not (words := words[:room]):
            return
        self.words_left -= len(words)
        name = program_name(words[0].value)
        if place.runner:  # `npx prettier@3`
            name = name.partition("@")[0]
        facts = program(name)
        inner = wrapped(facts, words)
        script = script_word(facts, words) if self.depth < _MAX_SCRIPT_NESTING else None
        command = Command(
            name,
            tuple(words),
            self.source,
            start,
            tuple(assignments),
            redirects,
            place.hidden or place.piped,
            place.piped_from,
            place.substituted,
            wraps=bool(inner or script),
            host=self.host,
            runner=place.runner,
        )
        self.reached.append(command)
        if not command.runner:
            self.commands.append(command)
        if name == "set":
            self.note_settings(" ".join(command.arguments))
        if inner:
            given = [word.value for word in words[1:inner] if re.match(r"\w+=", word.value)]
            self.add(words[inner:], start, assignments + given, redirects, place)
        elif script:
            line = _Script(script.value, (command, script), self.depth + 1).read(place._replace(redirects=()))
            self.reached.extend(line.reached)
            self.binaries.extend(line.binaries)
            if not command.runner:
                self.commands.extend(line.commands)
                self.assignments.extend(line.assignments)
                self.broken |= line.broken
                self.cut |= line.cut
                self.writes |= line.writes
        elif (facts.runs_a_command or facts.runs_a_package) and (run := command.inner):
            self.add(list(run.words), start, assignments, redirects, place._replace(runner=command))
        elif facts.runs_a_binary and (binary := command.binary):
            first = len(self.reached)
            self.add(list(binary), start, assignments, redirects, place._replace(runner=command))
            self.binaries += self.reached[first:]
            del self.reached[first:]

    def note_settings(self, arguments: str) -> None:
        for sign, letters, name in re.findall(r"(?<!\S)([-+])([a-zA-Z]+)(?:(?<=o) (\w+))?", arguments):
            self.pipefail = sign == "-" if name == "pipefail" else self.pipefail
            self.errexit = sign == "-" if name == "errexit" or "e" in letters else self.errexit

    def redirects(self, node: Node, words: list[Word]) -> Iterator[Redirect]:
        """The grammar takes the arguments that follow a redirection for more targets: those go to `words`."""
        start, end = node.byte_range
        operator = next((child.type for child in node.children if not child.is_named), "")
        if node.type == "heredoc_redirect":
            body = next((child for child in node.children if child.type == "heredoc_body"), None)
            yield Redirect("<<", self.source[body.start_byte : body.end_byte] if body else "", start, end)
            words.extend(self.word(child) for child in node.children_by_field_name("argument"))
            for child in node.children_by_field_name("redirect"):
                yield from self.redirects(child, words)
            return
        targets = [self.word(child) for child in node.named_children if child.type != "file_descriptor"]
        words.extend(targets[1:])
        yield Redirect(operator, targets[0].value if targets else "", start, targets[0].end if targets else end)

    def word(self, node: Node) -> Word:
        start, end = node.byte_range
        value, literal = unquoted(self.source[start:end])
        return Word._make((value, start, end, literal))
