"""The fix that a text-only directive asks for: the commands that it names, or the recorded repair that it describes."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.failures.clusters import Failure
from cauterule_packs.failures.repairs import Repair
from cauterule_packs.grounding.terms import keys_in, listed, stem, terms_of
from cauterule_packs.rules import placeholders
from cauterule_packs.shell import commands as calls
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import program_name, table

_MARK = "\ufffc"  # stands for a span in backticks
_SPAN = r"(?<!`)`++([^`]+)`+"
_CLAUSE_END = r"[.;!?](?:\s|$)|\n|,? (?:but|then|and then) |, (?=(?:just |always )?(?:run|use|do|try)\b)"
_RULED_OUT = (
    r"(?i)\b(?:never|do not|don't|avoid|stop using|not)\b(?! forget).*"
    r"|\b(?:instead of|rather than|in place of|without|before|so that|because|if|when|unless|or)\b[^,]*"
)
_BARE_END = r",|\s(?:to|before|first|then|and|instead|again|so|because|after|directly|here)\b(?![-/=])|$"
_NOT_AN_OPERAND = re.compile(
    r"\b(?:the|an?|it|its|this|that|your|them|with|on|in|for|is|are|fails?|will|can)\b(?![-/=.])"
)
_LACKS_ITS_OPERAND = (
    r"(?!git add (-u|-A|--update|--all)$)"
    r"(chmod \S+|cd|cp|kill|mkdir|mv|rm|(pip3?|apt|apt-get|brew) install|\w+ add|git (checkout|switch))( -\S+)*"
)
_REPLACES = r"(?i)\binstead\b|in place of|rather than|\bdirectly\b|^use\b.*\bnot\b"
_LEAVE_OUT = r"(?i)(?<!not )(?<!never )(?<!n't )\b(?:without|drop|omit|remove|skip|leave out) (?:the )?`?"
_BLANK = r"<([A-Za-z][\w -]*)>"
# What a verb such as "pull" works on anyway, and words that only urge.
_TAKEN_FOR_GRANTED = (
    r"(?i)\b(?:first|commits|(?:uncommitted )?(?:work|edits)|uncommitted|branch|origin|dependencies"
    r"|package (?:lists?|index)|make sure|be sure|remember|please|always|just|simply|once more|re-run|execute"
    r"|down)\b(?![-/])"
)


class Fix(NamedTuple):
    kind: str  # "instead" or "run"
    text: str
    source: str  # "directive" or "history"
    captures: dict[str, str]  # each word of the recorded errors that the fix takes, and its name there
    command: str = ""  # the `when.command` that an `instead` from history was written for


def fix_from(directive: str, failures: Sequence[Failure], programs: Collection[str]) -> Fix | None:
    """`programs` are those that count as a command outside backticks."""
    clauses, spans = _advice(directive)
    replaces = bool(re.search(_REPLACES, directive))
    named = [text for text in _commands(clauses, spans, programs, replaces) if not _only_looks(text)]
    retry = failures[0].head.split()
    if named and named[-1].split() == retry and (named[1:] or not _does_what_was_checked(named[0], failures[0])):
        named.pop()
    if not named:
        return _described(directive, failures)
    written = _written(named, directive, failures)
    return _recorded(failures, lambda repair: _completes(repair, named, written is not None)) or written


def clauses_of(directive: str) -> list[str]:
    clauses, spans = _masked_clauses(directive)
    return [_unmasked(clause, spans) for clause in clauses]


def _advice(directive: str) -> tuple[list[str], list[str]]:
    """The clauses less what they forbid, set aside or give as an alternative, and the code spans."""
    clauses, spans = _masked_clauses(directive)
    return [re.sub(_RULED_OUT, ",", clause) for clause in clauses], spans


def _unmasked(text: str, spans: list[str]) -> str:
    return re.sub(rf"{_MARK}(\d+){_MARK}", lambda found: spans[int(found[1])], text)


def _masked_clauses(directive: str) -> tuple[list[str], list[str]]:
    directive = directive.replace(_MARK, "")
    spans = [text.strip().removeprefix("$ ") for text in re.findall(_SPAN, directive)]
    numbers = iter(range(len(spans)))
    masked = re.sub(_SPAN, lambda _: f"{_MARK}{next(numbers)}{_MARK}", directive.replace("\u2019", "'"))
    return re.split(_CLAUSE_END, masked), spans


def _commands(clauses: list[str], spans: list[str], programs: Collection[str], replaces: bool) -> Iterator[str]:
    for clause in clauses:
        for found in re.finditer(
            rf"{_MARK}(\d+){_MARK}|(?:^|,|: |\b(?i:running|using|run|use|try|with|and|always))\s*(?=[\w.])", clause
        ):
            ordered = re.search(
                r"(?i)\b(run|running|execute)\s*$", clause[: found.start()] + found[0].partition(_MARK)[0]
            )
            if found[1]:
                text = spans[int(found[1])]
            else:
                text = re.split(f"{_BARE_END}|{_MARK}", clause[found.end() :])[0].strip()
                is_stand_in = replaces and found[0].strip().lower() == "use"
                if _NOT_AN_OPERAND.search(text) or not (ordered or is_stand_in or " " in text or "/" in text):
                    continue
            first = next((word for word in text.split() if "=" not in word), "")
            known = program_name(first) in programs or first.startswith(("./", "bin/")) or first in ("export", "source")
            if known or (found[1] and (ordered or " " in text) and re.fullmatch(r"[a-z.][\w./-]*", first)):
                yield text


def _only_looks(text: str) -> bool:
    commands = parse(re.sub(_BLANK, "x", text)).commands
    return all(calls.is_lookup(each) and each.program not in ("cd", "source") for each in commands)


def _does_what_was_checked(text: str, failure: Failure) -> bool:
    """`cargo fmt` is neither a retry of `cargo fmt --check` nor a way to write it."""
    return "--check" in failure.command.split() and "--check" not in text.split()


def _written(named: list[str], directive: str, failures: Sequence[Failure]) -> Fix | None:
    """None where a blank such as `<file>` is nothing that the error names."""
    captures: dict[str, str] = {}
    texts = []
    for text in named:
        if re.match(r"git (pull|fetch)\b", text):  # git knows the remote and branch
            text = re.sub(rf"(?: (?:origin|{_BLANK}))? {_BLANK}$", "", text)
        if re.fullmatch(r"chmod \S*x( <[\w -]+>)?", text) and "/" in failures[0].head:
            text = " ".join([*text.split()[:2], failures[0].head.split()[0]])
        adds_an_option = named == [text] and text.startswith(f"{failures[0].head} -")
        if re.fullmatch(_LACKS_ITS_OPERAND, text) and not adds_an_option:
            return None
        text = placeholders.escape(text)
        for blank in re.finditer(_BLANK, text):
            name = re.split(r"[ _-]", blank[1].lower())[0]
            said = rf"(?i)\b{name}:? ['\"`]?([\w./][\w./@=+-]*(?<!\.))"
            words = [found[1] for each in failures if (found := re.search(said, each.error_line))]
            if not words or name in ("package", "module"):  # a module's name is not its package's
                return None
            captures |= dict.fromkeys(words, name)
            text = text.replace(blank[0], f"{{{name}}}")
        texts.append(text)
    line, failed = parse(" && ".join(texts)), parse(failures[0].command).commands
    if line.broken or not line.commands or not failed or "…" in texts[-1] or texts[-1].endswith(" ..."):
        return None
    last = line.commands[-1]
    prepares = last.head != failed[0].head or _does_what_was_checked(last.text, failures[0])
    if prepares and not re.search(_REPLACES, directive):
        return Fix("run", " && ".join(texts), "directive", captures)
    return Fix("instead", " && ".join(texts) + ("" if _has_operands(last) else " {args}"), "directive", captures)


def _has_operands(command: Command) -> bool:
    return len(command.operands) >= len([word for word in command.head if word != "-m"])


def _completes(repair: Repair, named: list[str], usable_as_written: bool) -> bool:
    """The repair is what the directive names, with the operands that text leaves out: `chmod +x`, `pip install`."""
    recorded = [text.replace("{args}", "").split() for text in repair.fix.split(" && ")]
    wanted = [re.sub(_BLANK, "", text).split() for text in named]
    if len(recorded) != len(wanted):
        return False
    for ours, theirs in zip(wanted, recorded, strict=True):
        added = theirs[len(ours) :]
        if theirs[: len(ours)] != ours or any(word.startswith("-") for word in added):
            return False
        # `npm install` and `make` are whole as they stand, and an operand would make them another command.
        if added and usable_as_written and not any("{" in word or "/" in word or "." in word for word in added):
            return False
    return True


def _described(directive: str, failures: Sequence[Failure]) -> Fix | None:
    """The directive must name what the repair does, and say little else: "pull the weeds" is not `git pull`."""
    clauses, spans = _advice(directive)
    advice = _unmasked(" ".join(clauses), spans)
    said = _said(re.sub(r"(?i)\bfirst\b", "", advice), failures[0].command)
    options = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", advice))
    error_line = keys_in(failures[0].error_line)
    prepares = re.search(r"(?i)\b(before|first|then)\b", directive)

    def describes(repair: Repair) -> bool:
        if prepares and repair.kind == "instead":
            return False
        dropped = set(repair.command.split()) - set(repair.fix.split())
        if repair.kind == "instead" and set(repair.fix.split()) <= {*repair.command.split(), "{args}"}:
            return bool(dropped) and all(re.search(_LEAVE_OUT + re.escape(word), directive) for word in dropped)
        does = keys_in(repair.fix.replace("{args}", ""))
        explained = said & (does | error_line)
        return bool(said & does) and len(explained) * 2 > len(said) and options <= set(repair.fix.split())

    if recorded := _recorded(failures, describes):
        return recorded
    verbs = words_besides(advice, " ".join([failures[0].command, *options]))
    known = table("wording")["verbs"].get(failures[0].head.split()[0], {})
    text = next((text for words, text in known.items() if set(map(stem, words.split())) == verbs), None)
    return Fix("run", " ".join([text, *sorted(options)]), "directive", {}) if text else None


def words_besides(advice: str, commands: str) -> set[str]:
    """What the advice asks for that these commands do not name."""
    return _said(re.sub(_TAKEN_FOR_GRANTED, "", re.sub(_BLANK, "", advice)), commands)


def _said(advice: str, commands: str) -> set[str]:
    return {term.key for term in terms_of(advice)} - keys_in(commands) - set(map(stem, listed("manner")))


def _recorded(failures: Sequence[Failure], wanted: Callable[[Repair], bool]) -> Fix | None:
    """The wanted repair that most runs made."""
    runs: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    captured: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for failure in failures:
        for repair in filter(wanted, failure.repairs):
            runs[repair[:3]].add(failure.agent_run)
            captured[repair[:3]].update([repair.captured] if repair.captured else [])
    if not runs:
        return None
    best = max(runs, key=lambda key: (len(runs[key]), "{name}" not in key[2], bool(captured[key]), -len(key[2])))
    command, kind, text = best
    name = next((name for name in placeholders.names(text) if name != "args"), "")
    return Fix(kind, text, "history", dict.fromkeys(captured[best], name), command if kind == "instead" else "")
