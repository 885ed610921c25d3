"""Rules as lines of Markdown that can do nothing but be read, and the choice of those that fit a budget."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from cauterule_packs.rules import placeholders
from cauterule_packs.rules.rule import Guard, Rule, bare_words
from cauterule_packs.text import printable

_CODE_SPAN = re.compile(r"(?<![`\\])(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_SPAN_OR_BRACKET = re.compile(_CODE_SPAN.pattern + r"|(?<!\\)\\*([<\[])")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060-\u2064\ufeff\U000e0000-\U000e007f]")
_CONDITION = re.compile(r"(?i)(when|whenever|if|before|after|while|unless|for|in|on)\b")


class Selection(NamedTuple):
    kept: list[Rule]
    left_out: list[Rule]


def rule_line(rule: Rule, with_paths: bool = True) -> str:
    """One line, so that no rule can stand where a marker, a fence or a heading would."""
    parts = [f"In {', '.join(map(_path, rule.paths))}:"] if rule.paths and with_paths else []
    if bare_words(rule.trigger) not in bare_words(rule.directive):
        lead = "" if _CONDITION.match(rule.trigger) else "When "
        parts.append(f"{lead}{inert(rule.trigger).rstrip('.:')}:")
    # Nothing is ever filled into a text-only rule, so its braces are plain.
    directive = rule.directive if rule.is_text_only else placeholders.in_prose(rule.directive, {}, rule.outputs)
    parts.append(_sentence(inert(directive)))
    # A line has no room for conditions, so a fix or a ban that has them is left to the hook.
    if rule.guard and not (rule.when_if or rule.risks or any(rule.unless) or rule.exceptions):
        parts += filter(None, [_ban(rule)])
    if rule.run and rule.policy and rule.when_if and not rule.do_if:
        parts.append(f"The command is {_code(placeholders.fill(rule.run, {}))}.")
    elif rule.fix and not (rule.when_if or rule.do_if):
        fix = _code(placeholders.fill(rule.fix, {}))
        parts.append(f"Run instead: {fix}." if rule.instead else f"Run {fix}, then try again.")
    if rule.because:
        parts.append(f"Why: {_sentence(inert(rule.because))}")
    line = " ".join([*parts, f"({rule.id})"])
    if "@" in line:  # a tag or a link could swallow the backtick that keeps an `@` from importing
        line = _SPAN_OR_BRACKET.sub(lambda found: f"\\{found[3]}" if found[3] else found[0], line)
    return "- " + ("\\" if line.startswith(("~~~", "#", ">", "<")) else "") + line


def _ban(rule: Rule) -> str:
    """Empty where the directive says it better than a pattern would."""
    verb, things = "run", " or ".join(map(_code, rule.commands))
    if rule.files:
        verb = "create" if rule.new else rule.tool
        things = " or ".join(_path(each) for each in rule.files if each[0] != "!")
        spared = ", ".join(_path(each[1:]) for each in rule.files if each[0] == "!")
        things += f" (except {spared})" * bool(spared)
    elif rule.names_a_tool:
        verb, things = "call", _code(rule.tool)
    if rule.reads_content:
        return f"This holds for {'new ' * bool(rule.new)}{things}."
    if not things or rule.input or rule.new is False:
        return ""
    return f"Do not {verb} {things}." if rule.guard == Guard.DENY else f"Take care with {things}."


def _path(glob: str) -> str:
    """An agent would take `/web` for an absolute path."""
    return _code(f".{glob}" if glob.startswith("/*") else glob.removeprefix("/"))


def inert(text: str) -> str:
    """Prose on one line that opens no comment and no code span, and names no file for an agent to import."""
    line = _flat(text)
    pieces, position = [], 0
    for span in _CODE_SPAN.finditer(line):
        pieces += [_inert_prose(line[position : span.start()]), _code(span[2])]
        position = span.end()
    pieces.append(_inert_prose(line[position:]))
    joined = ""
    for piece in pieces:  # two spans that touch would read as one longer run of backticks
        joined += f" {piece}" if joined.endswith(("`", "\\")) and piece.startswith("`") else piece
    return joined


def by_usefulness(rules: Iterable[Rule]) -> list[Rule]:
    """Only what is tracked counts, never local history, so that every teammate exports the same file."""
    turns: Counter[tuple[str, int]] = Counter()
    ranked = []
    for rule in sorted(rules, key=_merit):
        # No hook ever hands over a text-only rule, so an export is its only way to the agent.
        kind = 0 if rule.guard else 1 if rule.is_text_only else 3 if rule.fallback else 2
        turns[rule.pack, kind] += 1  # packs take turns, or the first would spend the whole budget
        ranked.append(((bool(rule.pack), kind, turns[rule.pack, kind], rule.pack), rule))
    return [rule for _, rule in sorted(ranked, key=lambda pair: pair[0])]


def within(rules: Iterable[Rule], budget: int, size: Callable[[str], int] = len) -> Selection:
    """In order, every rule that still fits. A rule is never cut."""
    selection = Selection([], [])
    for rule in rules:
        cost = size(rule_line(rule) + "\n")
        if cost <= budget:
            selection.kept.append(rule)
            budget -= cost
        else:
            selection.left_out.append(rule)
    return selection


def _merit(rule: Rule) -> tuple[bool, int, bool, bool, bool, str]:
    common = "common" in rule.tags
    evidence = rule.provenance.evidence
    times_seen = (evidence and evidence.seen) or 0
    is_unproven = "unproven" in rule.document or not (rule.pack or rule.scenarios)  # a pack is installed without tests
    return rule.guard != Guard.DENY, -times_seen, not common, not rule.fix, is_unproven, rule.id


def _flat(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", printable(" ".join(text.split()))).split())


def _without_comments(text: str) -> str:
    return text.replace("<!--", "<\\!--").replace("-->", "--\\>")


def _inert_prose(text: str) -> str:
    words = _without_comments(text).replace("`", "'").split(" ")
    names = (word.rstrip(".,;:!?") for word in words)
    return " ".join(
        f"`{name}`{word[len(name) :]}" if "@" in name else word for name, word in zip(names, words, strict=True)
    )


def _code(text: str) -> str:
    lines = filter(None, map(_flat, text.replace("\\\n", " ").splitlines()))
    line = _without_comments("; ".join(lines))
    return code_span(line) if line else ""


def code_span(line: str) -> str:
    ticks = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    return f"{ticks} {line} {ticks}" if "`" in line or not line else f"`{line}`"


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "。")) else f"{text}."
