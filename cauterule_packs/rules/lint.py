"""All that can be said of one rule without running anything."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from cauterule_packs.documents.problems import UNSAFE, Document, Field, Finding
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.conflicts import quality_findings
from cauterule_packs.rules.pattern_lint import pattern_findings
from cauterule_packs.rules.policy_lint import policy_findings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety import risks
from cauterule_packs.safety.commands import command_findings
from cauterule_packs.safety.prose import prose_findings
from cauterule_packs.safety.secrets import secret_spans

# Direction overrides and tag characters, which no honest log needs.
_DECEIVING = "[\u202a-\u202e\u2066-\u2069\U000e0000-\U000e0fff]"
# Letters and marks that show as nothing.
_BLANK = "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180d\u2800\u3164\uffa0\ufe00-\ufe0d]"
_JOINERS = "\u200c\u200d\u200e\u200f\ufe0e\ufe0f"  # Persian, Hebrew and emoji need them
_STAND_IN = (
    r".{0,4}|(?:(?:dummy|fake|test(?:ing)?|example|sample|placeholder|change_?me|dev|local|demo|mock|postgres|root|admin"
    r"|abc|123|foo|bar|my|not|real|token|key|secret|value|password)[_-]?){1,5}"
)
_MIXED_SCRIPTS = "[a-zA-Z][\u0400-\u04ff\u03bf\u03b1\u03bd]|[\u0400-\u04ff\u03bf][a-zA-Z]"


def lint_rule(rule: Rule) -> list[Finding]:
    """Less the findings that the project allows."""
    findings = (
        *_safety_findings(rule),
        *_text_findings(rule),
        *pattern_findings(rule),
        *policy_findings(rule),
        *quality_findings(rule),
    )
    return [finding for finding in findings if finding.code not in rule.allowed]


def _safety_findings(rule: Rule) -> Iterator[Finding]:
    """A scenario's scripts are left out: they build and inspect a failure in a sandbox, and no agent is shown them."""
    fix_field = ("do", "instead" if rule.instead else "run")
    fix = _as_shown(rule, rule.fix)
    yield from (each._replace(field=fix_field) for each in command_findings(fix))
    if len(fix) > risks.MAX_LENGTH:
        message = f"the fix is longer than the limit of {risks.MAX_LENGTH:,} characters. Move it into a script."
        yield Finding(risks.HIDDEN_COMMAND, UNSAFE, message, fix_field)
    prose: dict[Field, str] = {
        ("do", "directive"): rule.directive,
        ("do", "because"): rule.because,
        ("when", "trigger"): rule.trigger,
        ("tags",): ". ".join(tag for tag in rule.tags if " " in tag),
        fix_field: fix if re.search(r"#|echo|printf", fix) else "",
    }
    for field, text in prose.items():
        if text:
            found = prose_findings(_as_shown(rule, text), instructs=field == ("do", "directive"))
            yield from (each._replace(field=field) for each in found)


def _as_shown(rule: Rule, text: str) -> str:
    """With a plain word for each capture. A lease on a push that was forced already makes it safer."""
    if "lease" in text and _is_about_forced_pushes(rule):
        text = re.sub(r"(?i)--force-with-lease[=\w/:]*|force[- ]push with (?:a )?lease", "", text)
    return placeholders.fill(text, {**dict.fromkeys(placeholders.names(text), "x"), "args": ""})


def _is_about_forced_pushes(rule: Rule) -> bool:
    forced = [any(each.code == risks.FORCE_PUSH for each in command_findings(text)) for text in rule.commands]
    return rule.risks == (risks.FORCE_PUSH,) or (bool(forced) and all(forced))


def _text_findings(rule: Rule) -> Iterator[Finding]:
    texts = _texts(rule.document)
    for field, text in texts:
        recorded = field[0] in ("examples", "scenario", "provenance") or field[:2] == ("when", "output")
        if hidden := _hidden(text, recorded):
            yield Finding("hidden-text", UNSAFE, f"{hidden}, which hides text from a reviewer. Remove it.", field)
    # One search of the whole spares nearly every rule a search of each part.
    if secret_spans("\n".join(text for _, text in texts)):
        for field, text in texts:
            if any(_is_real(text[start:end], field) for start, end in secret_spans(text)):
                message = "this holds what looks like a secret. Remove it, and revoke it if it was ever shared."
                yield Finding("secret", UNSAFE, message, field)


def _is_real(secret: str, field: Field) -> bool:
    """Redaction may err towards hiding, and a verdict may not: `API_TOKEN=dummy` is how a test is made to run."""
    if field[0] == "examples" and re.search(r"(?:dummy){3}|x{16}|EXAMPLE$", secret):  # for a policy on keys
        return False
    if secret_spans(secret):  # its issuer's prefix gives it away
        return True
    if field[0] == "scenario" and len(secret) < 20:
        return False
    return not re.fullmatch(_STAND_IN, secret, re.IGNORECASE)


def _texts(document: Document) -> list[tuple[Field, str]]:
    values: list[tuple[Field, Any]] = [((), document)]
    for field, value in values:
        if isinstance(value, dict | list):
            pairs = value.items() if isinstance(value, dict) else enumerate(value)
            values += [((*field, key), each) for key, each in pairs]
    return [(field, value) for field, value in values if isinstance(value, str)]


def _hidden(text: str, recorded: bool) -> str | None:
    """What a program printed may hold colour codes and odd spaces. What an agent is told may not."""
    if not recorded and "<!--" in text and "<!--" in re.sub(r"`[^`]*`", "", text):
        return "this holds an HTML comment"
    if text.isascii() and (recorded or text.replace("\n", "").isprintable()):
        return None
    for position, char in enumerate(text):
        if re.match(_DECEIVING, char) or (not recorded and _is_invisible(text, position)):
            return f"this holds the character U+{ord(char):04X} ({unicodedata.name(char, 'unnamed').lower()})"
    if not recorded and (mixed := re.search(_MIXED_SCRIPTS, text)):
        return f"this holds a word with the look-alike letter U+{ord(max(mixed[0])):04X}"
    return None


def _is_invisible(text: str, position: int) -> bool:
    char = text[position]
    if char in _JOINERS:
        before = text[position - 1] if position else " "
        keycap = text[position + 1 : position + 2] == "\u20e3"
        return not keycap and (before.isascii() or (before in _JOINERS and before + char != "\ufe0f\u200d"))
    invisible = unicodedata.category(char) in ("Cc", "Cf", "Co", "Cs", "Zl", "Zp") or re.match(_BLANK, char)
    return bool(invisible) and char not in "\n\t"
