"""`when.if` and `do.if`. A condition holds, fails, or cannot be known (None)."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypeVar

from cauterule_packs.documents.problems import Document, Field
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Conditions, several
from cauterule_packs.rules.situation import Situation, UnknownError
from cauterule_packs.rules.targets import Target
from cauterule_packs.shell.commands import edits_files, is_dry_run
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.words import unquoted

Known = TypeVar("Known")

Truth = bool | None

CURRENT = "current"  # in braces, the current branch
_ASKS_THE_BRANCH = r"\$\(git (?:branch --show-current|(?:rev-parse --abbrev-ref|symbolic-ref --short) HEAD)\)"
_LOGIC = ("not", "all", "any")
_ON_THE_STEP = ("args", "line", "command", "output")  # these need no look at the situation, so they come first


class Inquiry:
    """One look at one step. `output` is None before the call."""

    def __init__(
        self, line: str, output: Output | None, target: Target, captures: Mapping[str, str], situation: Situation
    ) -> None:
        self.line = line
        self.output = output
        self.target = target
        self.captures = captures
        self.situation = situation
        self.unknown: list[str] = []  # the conditions that left an answer open

    def holds(self, conditions: Conditions) -> Truth:
        known = len(self.unknown)
        if isinstance(conditions, list):
            truth = _any(map(self.holds, conditions))
        else:
            fields = conditions or {}
            keys = sorted(
                (key for key in fields if key in CHECKS or key in _LOGIC), key=lambda key: key not in _ON_THE_STEP
            )
            truth = _all(self._check(key, fields) for key in keys)
        if truth is not None:
            del self.unknown[known:]
        return truth

    def _check(self, key: str, fields: Document) -> Truth:
        if key == "not":
            truth = self.holds(fields[key])
            return None if truth is None else not truth
        if key in _LOGIC:
            return (_all if key == "all" else _any)(map(self.holds, fields[key]))
        truth = _any(self._one(key, value, fields) for value in several(fields[key]))
        self.unknown += [key] if truth is None else []
        return truth

    def _one(self, key: str, value: str, fields: Document) -> Truth:
        try:
            return CHECKS[key](self, value, fields)
        except UnknownError:
            return None

    @property
    def folder(self) -> str:
        return _known(self.target.working_folder)

    def text(self, template: str, escape: Callable[[str], str] = str) -> str:
        values = {}
        for name in placeholders.names(template):
            is_branch = name == CURRENT and name not in self.captures
            values[name] = escape(self.branch() if is_branch else _known(self.captures.get(name)))
        return placeholders.fill(template, values)

    def glob(self, template: str) -> str:
        return self.text(template, lambda value: re.sub(r"([*?[])", r"[\1]", value))

    def branch(self) -> str:
        """Before the call, as the line's earlier commands will leave it."""
        for command in reversed(self.earlier() if self.output is None else []):
            verb, *names = command.plain_words() or [""]
            if command.program != "git" or verb not in ("checkout", "switch") or "--" in command.arguments:
                continue
            is_new = not {"-b", "-B"}.isdisjoint(command.arguments)
            if not names or names[0] == "-" or "$" in names[0]:
                raise UnknownError
            if verb == "switch" or is_new or not self.situation.has_file(self.folder, names[0], "./", ()):
                return names[0]
        return _known(self.situation.branch(self.folder))

    def earlier(self) -> list[Command]:
        commands = parse(self.line).reached if self.target.command else ()
        return list(commands[: next((n for n, each in enumerate(commands) if each is self.target.command), 0)])


def written(conditions: Conditions, field: Field = ()) -> Iterator[tuple[Field, str, str]]:
    """Each condition's place, key and value, however deep it stands."""
    for number, fields in enumerate(several(conditions)):
        place = (*field, number) if isinstance(conditions, list) else field
        if isinstance(fields, list):
            yield from written(fields, place)
            continue
        for key, value in fields.items():
            if key in _LOGIC:
                yield from written(value, (*place, key))
            elif key in CHECKS or key == "contains":
                yield from (((*place, key), key, each) for each in several(value))


def _file(inquiry: Inquiry, value: str, fields: Document) -> Truth:
    anchor = next((each for each in ("/", "./") if value.startswith(each)), "")
    texts = [inquiry.text(each) for each in several(fields.get("contains"))]
    return inquiry.situation.has_file(inquiry.folder, inquiry.glob(value.removeprefix(anchor)), anchor, texts)


def _ran(inquiry: Inquiry, value: str, _: Document) -> Truth:
    """In `pytest && git commit`, the tests have passed by the time of the commit."""
    pattern = command_pattern(inquiry.text(value))
    for command in reversed(inquiry.earlier()):
        if pattern.match(command) and not command.exit_hidden and not is_dry_run(command):
            return True
        if edits_files(command, "git"):
            return False
    commands = (each for line in _known(inquiry.situation.ran()) for each in parse(line).reached)
    return any(pattern.match(each) and not is_dry_run(each) for each in commands)


def _args(inquiry: Inquiry, value: str, _: Document) -> Truth:
    match = _known(inquiry.target.match)
    args = re.sub(_ASKS_THE_BRANCH, lambda _: inquiry.branch(), match.args) if "$(git" in match.args else match.args
    if not all(word.literal for word in match.command.words[1:]) and re.search(r"[$`]", args):
        raise UnknownError
    return fnmatch.fnmatchcase(unquoted(args)[0], inquiry.glob(value))


def _line(inquiry: Inquiry, value: str, _: Document) -> Truth:
    own = _known(inquiry.target.command)
    earlier = inquiry.earlier()
    others = parse(inquiry.line).reached[len(earlier) if value == "last" else 0 :]
    return not any(each.does_work and (each.source, each.start) != (own.source, own.start) for each in others)


def _command(inquiry: Inquiry, value: str, _: Document) -> Truth:
    return any(map(command_pattern(inquiry.text(value)).match, parse(inquiry.line).reached))


def _output(inquiry: Inquiry, value: str, _: Document) -> Truth:
    """A name that `when.output` captured stands for that text. Any other captures, as it would there."""
    literals, names = placeholders.split(value)
    fills = (
        placeholders.escape(inquiry.captures[name]) if name in inquiry.captures else f"{{{name}}}" for name in names
    )
    text = "".join(placeholders.escape(literal) + fill for literal, fill in zip(literals, [*fills, ""], strict=True))
    return output_pattern(text).search(_known(inquiry.output)) is not None


def _named(name: str, glob: str) -> bool:
    return bool(name) and fnmatch.fnmatchcase(name, glob)


# To add a condition, add it here and to `definitions.condition` in the rule's and the config's schema.
CHECKS: dict[str, Callable[[Inquiry, str, Document], Truth]] = {
    "file": _file,
    "program": lambda it, value, _: it.situation.has_program(it.text(value)),
    "os": lambda it, value, _: _known(it.situation.system()) == value,
    "branch": lambda it, value, _: _named(it.branch(), it.glob(value)),
    "upstream": lambda it, value, _: _named(_known(it.situation.upstream(it.folder)), it.glob(value)),
    "remote": lambda it, value, _: it.text(value) in _known(it.situation.remotes(it.folder)),
    "ref": lambda it, value, _: it.situation.has_ref(it.folder, it.text(value)),
    "git": lambda it, value, _: it.situation.is_in_state(it.folder, value),
    "ran": _ran,
    "args": _args,
    "line": _line,
    "command": _command,
    "output": _output,
}


def _known(value: Known | None) -> Known:
    if value is None:
        raise UnknownError
    return value


def _all(truths: Iterable[Truth]) -> Truth:
    result: Truth = True
    for truth in truths:
        if truth is False:
            return False
        result = None if truth is None else result
    return result


def _any(truths: Iterable[Truth]) -> Truth:
    result: Truth = False
    for truth in truths:
        if truth:
            return True
        result = None if truth is None else result
    return result
