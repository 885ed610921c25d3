"""`when.if` and `do.if`. A condition holds, fails, or cannot be known (None)."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from cauterule_packs.documents.problems import Document, Field
from cauterule_packs.rules import corrections, git_commands, placeholders, run_so_far
from cauterule_packs.rules.call import Call
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.event import AFTER, COMMIT
from cauterule_packs.rules.firing import Firing
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.output_pattern import output_pattern
from cauterule_packs.rules.rule import GLOB_LISTS, Conditions, Rule, several
from cauterule_packs.rules.situation import NO_FILE, UnknownError
from cauterule_packs.rules.targets import Target, is_in
from cauterule_packs.rules.texts import Text, encoded, has_any
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.words import unquoted

Known = TypeVar("Known")

Truth = bool | None

OWN_NAMES = ("current", "program", "args")  # in braces: the branch, and the matched command's first word and the rest
_ASKS_THE_BRANCH = r"\$\(git (?:branch --show-current|(?:rev-parse --abbrev-ref|symbolic-ref --short) HEAD)\)"
_LOGIC = ("not", "all", "any")
_ON_THE_STEP = ("args", "line", "command", "output", "creates_branch")  # these need no fact, so they come first


def checked(firing: Firing, call: Call, target: Target) -> Firing | None:
    """With its conditions looked at."""
    rule = firing.rule
    if is_excepted(rule, call, target):
        return None
    if target.doubt:
        firing = firing._replace(is_sure=False, unknown=(target.doubt,))
    if not rule.when_if and not rule.do_if:
        return firing
    inquiry = Inquiry(rule, call, target, firing.captures)
    if (holds := inquiry.holds(rule.when_if)) is False:
        return None
    if rule.is_correction and not (holds and corrections.is_as_it_stands(rule, call, target)):
        return None
    fix_fits = not rule.fix or inquiry.holds(rule.do_if) is not False
    unknown = tuple(dict.fromkeys((*firing.unknown, *inquiry.unknown)))
    return firing._replace(is_sure=firing.is_sure and bool(holds), unknown=unknown, fix_fits=fix_fits)


def is_excepted(rule: Rule, call: Call, target: Target) -> bool:
    """An exception in the config counts only where it is known to hold."""
    return any(
        ("command" not in entry or target.is_command(call.line, several(entry["command"])))
        and ("file" not in entry or (target.file and is_under(target.file, several(entry["file"]))))
        and ("paths" not in entry or is_in(call, target, several(entry["paths"])))
        and Inquiry(rule, call, target, {}).holds(entry.get("if"))
        for entry in rule.exceptions
    )


class Inquiry:
    """One rule's look at one target."""

    def __init__(self, rule: Rule, call: Call, target: Target, captures: Mapping[str, str]) -> None:
        self.rule = rule
        self.call = call
        self.target = target
        self.captures = captures
        self.fact = call.situation.known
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
            truth = _any((self._check(key, fields) for key in keys), decisive=False)
        if truth is not None:
            del self.unknown[known:]
        return truth

    def _check(self, key: str, fields: Document) -> Truth:
        if key == "not":
            truth = self.holds(fields[key])
            return None if truth is None else not truth
        if key in _LOGIC:
            return _any(map(self.holds, fields[key]), decisive=key == "any")
        truth = _any(
            self._one(key, value, fields)
            for value in ([several(fields[key])] if key in GLOB_LISTS else several(fields[key]))
        )
        self.unknown += [key] if truth is None else []
        return truth

    def _one(self, key: str, value: Any, fields: Document) -> Truth:
        try:
            return CHECKS[key](self, value, fields)
        except UnknownError:
            return None

    @property
    def folder(self) -> str:
        return _known(self.target.working_folder)

    def text(self, template: str, escape: Callable[[str], str] = str) -> str:
        names = placeholders.names(template)
        return placeholders.fill(template, {name: escape(self._value(name)) for name in names})

    def _value(self, name: str) -> str:
        if name in self.captures or name not in OWN_NAMES:
            return _known(self.captures.get(name))
        if name == "current":
            return self.branch()
        match = _known(self.target.match)
        value, is_literal = unquoted(match.args) if name == "args" else (match.command.words[0].value, True)
        return _known(value if is_literal else None)

    def glob(self, template: str) -> str:
        return self.text(template, lambda value: re.sub(r"([*?[])", r"[\1]", value))

    def branch(self) -> str:
        """Before the call, as the line's earlier commands will leave it."""
        for command in reversed(
            self.target.earlier(self.call.line) if self.call.event.moment not in (AFTER, COMMIT) else []
        ):
            verb, *names = command.operands or [""]
            if command.program != "git" or verb not in ("checkout", "switch") or "--" in command.arguments:
                continue
            if created := git_commands.created_branch(command):
                return created
            if not names or names[0] == "-" or "$" in names[0]:
                raise UnknownError
            if verb == "switch" or not self.call.situation.fact("file", self.folder, names[0], "./", ()):
                return names[0]
        return str(self.fact("branch", self.folder))

    def changed(self, globs: Sequence[str]) -> Iterator[str]:
        """Of the change at hand: the commit, or else all that the run changed and did not put back."""
        if self.is_at_commit:
            return (path for path in git_commands.committed_files(self.call, self.target) if is_under(path, globs))
        paths = (path for path in self.call.run_changes if is_under(path, globs))
        return (path for path in paths if not run_so_far.is_put_back(self.call, path))

    @property
    def is_at_commit(self) -> bool:
        is_before = self.call.event.moment != AFTER and git_commands.is_commit(self.target.command)
        return self.call.event.moment == COMMIT or is_before


def written(conditions: Conditions, field: Field = ()) -> Iterator[tuple[Field, str, Any]]:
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
    anchor = next((each for each in ("/", "./", "~/") if value.startswith(each)), "")
    texts = tuple(inquiry.text(each) for each in several(fields.get("contains")))
    return bool(inquiry.fact("file", inquiry.folder, inquiry.glob(value.removeprefix(anchor)), anchor, texts))


def _ran(inquiry: Inquiry, value: str, _: Document) -> Truth:
    watched = several(inquiry.rule.scope.get("changed")) or ("*",)
    return run_so_far.has_passed(inquiry.call, inquiry.target, inquiry.text(value), watched)


def _added(inquiry: Inquiry, globs: Sequence[str], _: Document) -> Truth:
    def is_new(path: str) -> bool:
        was_there = (
            inquiry.fact("committed", path) if inquiry.is_at_commit else inquiry.fact("before", path) is not NO_FILE
        )
        return not was_there and inquiry.call.situation.fact("text", path) is not NO_FILE

    return any(map(is_new, inquiry.changed(globs)))


def _message(inquiry: Inquiry, text: Text, _: Document) -> Truth:
    command = inquiry.target.command
    is_signed_later = inquiry.call.event.message is None and command and command.has("-s --signoff")
    if is_signed_later and "signed" in str(text).lower():  # git adds that line, and then asks again
        raise UnknownError
    return has_any(encoded(git_commands.message(inquiry.call, inquiry.target)), [text])


def _creates_branch(inquiry: Inquiry, glob: str, _: Document) -> Truth:
    return _named(git_commands.created_branch(inquiry.target.command), inquiry.glob(glob))


def _env(inquiry: Inquiry, wanted: Document, _: Document) -> Truth:
    command = inquiry.target.command
    exported = (
        word
        for each in inquiry.target.earlier(inquiry.call.line)
        if each.program == "export"
        for word in each.arguments
    )
    typed = dict(each.split("=", 1) for each in (*exported, *(command.assignments if command else ())) if "=" in each)

    def fits(name: str) -> bool:
        if name in typed and re.search("[$`]", typed[name]):
            raise UnknownError
        value = unquoted(typed[name])[0] if name in typed else inquiry.fact("env").get(name)
        return value is not None and any(fnmatch.fnmatchcase(value, glob) for glob in several(wanted[name]))

    return all(map(fits, wanted))


def _args(inquiry: Inquiry, value: Text, _: Document) -> Truth:
    match = _known(inquiry.target.match)
    args = re.sub(_ASKS_THE_BRANCH, lambda _: inquiry.branch(), match.args) if "$(git" in match.args else match.args
    if isinstance(value, dict) and has_any(encoded(unquoted(args)[0]), [value]):
        return True
    if not all(word.literal for word in match.command.words[1:]) and re.search(r"[$`]", args):
        raise UnknownError
    return isinstance(value, str) and fnmatch.fnmatchcase(unquoted(args)[0], inquiry.glob(value))


def _line(inquiry: Inquiry, value: str, _: Document) -> Truth:
    own = _known(inquiry.target.command)
    if value == "unquoted":
        shell = own.host[0].program if own.host else own.unquoted_for_zsh and inquiry.fact("env").get("SHELL", "")
        return bool(own.unquoted_for_zsh) and str(shell).endswith("zsh")
    earlier = inquiry.target.earlier(inquiry.call.line)
    others = parse(inquiry.call.line).reached[len(earlier) if value == "last" else 0 :]
    return not any(each.does_work and each.position != own.position for each in others)


def _command(inquiry: Inquiry, value: str, _: Document) -> Truth:
    return any(map(command_pattern(inquiry.text(value)).match, parse(inquiry.call.line).reached))


def _output(inquiry: Inquiry, value: str, _: Document) -> Truth:
    """`{program}` and the captures of `when.output` stand for their text. Another name captures, as it would there."""
    literals, names = placeholders.split(value)
    known = {*inquiry.captures, *(["program"] if inquiry.target.match else [])}
    fills = (inquiry.text(f"{{{name}}}", placeholders.escape) if name in known else f"{{{name}}}" for name in names)
    text = "".join(placeholders.escape(literal) + fill for literal, fill in zip(literals, [*fills, ""], strict=True))
    return output_pattern(text).search(_known(inquiry.call.printed)) is not None


def _named(name: str, glob: str) -> bool:
    return bool(name) and fnmatch.fnmatchcase(name, glob)


# To add a condition, add it here and to `definitions.condition` in the rule's schema.
CHECKS: dict[str, Callable[[Inquiry, Any, Document], Truth]] = {
    "file": _file,
    "program": lambda it, value, _: it.fact("program", it.text(value)),
    "os": lambda it, value, _: it.fact("os") == value,
    "branch": lambda it, value, _: _named(it.branch(), it.glob(value)),
    "upstream": lambda it, value, _: _named(it.fact("upstream", it.folder), it.glob(value)),
    "remote": lambda it, value, _: it.text(value) in it.fact("remotes", it.folder),
    "ref": lambda it, value, _: it.fact("ref", it.folder, it.text(value)),
    "git": lambda it, value, _: it.fact("git", it.folder, value),
    "changed": lambda it, globs, _: any(it.changed(globs)),
    "added": _added,
    "read": lambda it, globs, _: any(is_under(path, globs) for path in run_so_far.files_read(it.call, it.target)),
    "message": _message,
    "creates_branch": _creates_branch,
    "env": _env,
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


def _any(truths: Iterable[Truth], decisive: bool = True) -> Truth:
    """The decisive answer if one gives it, else unknown if one is."""
    result: Truth = not decisive
    for truth in truths:
        if truth is None:
            result = None
        elif bool(truth) is decisive:
            return decisive
    return result
