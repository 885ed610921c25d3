"""Patterns and fixes that do not say what their author meant."""

import re
from collections.abc import Iterable, Iterator

from cauterule_packs.documents.problems import ERROR, WARNING, Field, Finding, did_you_mean
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import command_pattern, pattern_words
from cauterule_packs.rules.conditions import OWN_NAMES, written
from cauterule_packs.rules.fix import TYPED, misplaces_capture
from cauterule_packs.rules.output_pattern import output_pattern
from cauterule_packs.rules.rule import FILE_TOOLS, GLOB_LISTS, Guard, Rule
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import one_line

_REGEX = r"\.[*+]|\\[dswb.(\[]|^\^\w|\[\^|\[(?:a-z|A-Z|0-9)|\(\?[:i]|\(\w+\|\w+"


def pattern_findings(rule: Rule) -> Iterator[Finding]:
    for number, text in enumerate(rule.commands):
        yield from _command_findings(text, ("when", "command", number))
    for number, text in enumerate(rule.outputs):
        yield from _output_findings(text, ("when", "output", number))
    for number, text in enumerate(rule.unless.commands):
        yield from _command_findings(text, ("when", "unless", "command", number))
    for number, text in enumerate(rule.unless.outputs):
        yield from _output_findings(text, ("when", "unless", "output", number))
    yield from _shape_findings(rule)
    yield from _condition_findings(rule)
    if rule.fix:
        yield from _fix_findings(rule, ("do", "instead" if rule.instead else "run"))


def _shape_findings(rule: Rule) -> Iterator[Finding]:
    """Keys that need another beside them."""
    if rule.guard and not (rule.commands or rule.files or rule.risks or rule.at or rule.names_a_tool):
        message = "a guard needs `command`, `file`, `at`, `risk` or a tool's name under `when`. Add one."
        yield Finding("guard-without-command", ERROR, message, ("do", "guard"))
    if rule.document["do"].get("guard") == Guard.FIX and not (rule.instead and rule.commands):
        message = "a `fix` guard puts `do.instead` in the place of `when.command`. Give both, or use `ask`."
        yield Finding("guard-without-fix", ERROR, message, ("do", "guard"))
    if rule.files and rule.tool.lower() not in FILE_TOOLS:
        message = "beside `when.file`, `when.tool` is `edit` or `read`. For another tool, use `when.input`."
        yield Finding("file-without-tool", ERROR, message, ("when", "file"))
    if (rule.commands or rule.risks) and rule.tool != "shell" and not rule.files:
        key = "command" if rule.commands else "risk"
        message = f"`when.{key}` reads shell lines, and `when.tool` is `{rule.tool}`. Remove one of them."
        yield Finding("bad-command-pattern", WARNING, message, ("when", key))
    if rule.do_if and not rule.fix:
        message = "`do.if` decides whether the fix is given, and this rule has none. Move it to `when.if`."
        yield Finding("bad-condition", WARNING, message, ("do", "if"))
    if rule.when_if and rule.is_text_only:
        message = "`when.if` is looked at only after a pattern matches, and this rule has none. Add `when.command`."
        yield Finding("bad-condition", WARNING, message, ("when", "if"))
    names = [each.name for each in rule.scenarios if each.name]
    for name in sorted({name for name in names if names.count(name) > 1}):
        yield Finding("bad-scenario", WARNING, f"two scenarios are called `{name}`. Rename one.", ("scenario",))


def _condition_findings(rule: Rule) -> Iterator[Finding]:
    known = set(OWN_NAMES).union(*(output_pattern(text).names for text in rule.outputs))
    for field, key, value in (*written(rule.when_if, ("when", "if")), *written(rule.do_if, ("do", "if"))):
        takes_captures = isinstance(value, str) and key not in ("output", "message", *GLOB_LISTS)
        for name in (name for name in placeholders.names(value if takes_captures else "") if name not in known):
            yield _unknown_capture(name, known, field)
        if key in ("command", "ran"):
            yield from _command_findings(placeholders.fill(value, dict.fromkeys(placeholders.names(value), "x")), field)
        elif key == "output":
            yield from _output_findings(value, field)
        elif key in ("args", "line") and not rule.commands:
            message = f"`{key}` is about the command that `when.command` matched, and this rule has none. Add one."
            yield Finding("bad-condition", ERROR, message, field)


def _unknown_capture(name: str, known: Iterable[str], field: Field) -> Finding:
    remedy = did_you_mean(f"{{{name}}}", map("{{{}}}".format, sorted(known)))
    remedy = remedy or "Capture it there, or write a brace as `{{`."
    return Finding("unknown-capture", ERROR, f"`when.output` does not capture `{{{name}}}`. {remedy}", field)


def _command_findings(text: str, field: Field) -> Iterator[Finding]:
    name = f"`{one_line(text, 60)}`"
    try:
        words = pattern_words(text)
    except ValueError:
        yield Finding("bad-command-pattern", ERROR, f"{name} has a quote that is not closed. Close it.", field)
        return
    if {"&&", "||", "|", ";", ">", "2>&1"}.intersection(words) or re.match(r"-|\w+=", text):
        message = f"{name} can never match: a pattern is one program with its words and options. Keep only those."
        yield Finding("bad-command-pattern", ERROR, message, field)
    elif placeholders.names(text):
        message = (
            f"{name} has a capture, which only `when.output` takes. Remove it: `{{args}}` holds what is left over."
        )
        yield Finding("misplaced-capture", ERROR, message, field)
    elif "*" in text or re.search(_REGEX, text):
        message = f"{name} is matched word for word, not as a glob or a regular expression. Give the first words only."
        yield Finding("not-a-regex", WARNING, message, field)
    elif not command_pattern(text).program:
        yield Finding("bad-command-pattern", ERROR, f"{name} names no program. Start it with one.", field)


def _output_findings(text: str, field: Field) -> Iterator[Finding]:
    pattern, name = output_pattern(text), f"`{one_line(text, 60)}`"
    if not "".join(pattern.literals).strip():
        yield Finding("bad-output-pattern", ERROR, f"{name} has no literal text. Add the error's own words.", field)
    elif not all(pattern.literals[1:-1]):
        message = f"{name} has two captures with nothing between them. Keep one."
        yield Finding("bad-output-pattern", ERROR, message, field)
    elif "args" in pattern.names:
        message = "`{args}` is what `when.command` left over. Give this capture another name."
        yield Finding("misplaced-capture", ERROR, message, field)
    elif re.search(_REGEX, text):
        message = f"{name} is matched as literal text, not as a regular expression. Use `{{name}}` for what varies."
        yield Finding("not-a-regex", WARNING, message, field)


def _fix_findings(rule: Rule, field: Field) -> Iterator[Finding]:
    names = placeholders.names(rule.fix)
    captured = [set(output_pattern(text).names) for text in rule.outputs]
    known = set(TYPED).union(*captured)
    for name in dict.fromkeys(names):
        if name not in known:
            yield _unknown_capture(name, known, field)
        elif name not in TYPED and not all(name in each for each in captured):
            message = f"only some patterns of `when.output` capture `{{{name}}}`, so the others give no fix. Add it."
            yield Finding("unknown-capture", WARNING, message, field)
    if misplaces_capture(rule.fix, set().union(*captured)):
        message = "a capture may not be a program, a script or an option's name, so this fix is never shown. Move it."
        yield Finding("misplaced-capture", WARNING, message, field)
    if parse(placeholders.fill(rule.fix, dict.fromkeys(names, "x"))).broken:
        message = "the fix cannot be read as a shell line, so it is never shown. Check its quotes and brackets."
        yield Finding("unreadable-fix", WARNING, message, field)
