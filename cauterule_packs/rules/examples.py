"""A rule against the examples that travel with it."""

from collections.abc import Iterator

from cauterule_packs.documents.problems import ERROR, Finding
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.rule import Example, Guard, Rule
from cauterule_packs.rules.silence import first_firing, why_silent
from cauterule_packs.rules.story import moments_of
from cauterule_packs.text import one_line


def example_findings(rule: Rule) -> list[Finding]:
    """As it is written, whatever the config makes of it. The examples of a text-only rule wait for a pattern."""
    rule = rule._replace(exceptions=(), guard=Guard(rule.document["do"].get("guard", "")))
    return [] if rule.is_text_only else [*_misses(rule), *_false_alarms(rule)]


def fires_on(rule: Rule, example: Example) -> bool:
    return example_firing(rule, example) is not None


def example_firing(rule: Rule, example: Example) -> Firing | None:
    """A guard acts before there is any output, so for it the command is enough."""
    return first_firing(rule, moments_of(rule, example))


def _misses(rule: Rule) -> Iterator[Finding]:
    for number, example in enumerate(rule.examples("fires")):
        name, field = _named(example, number), ("examples", "fires", number)
        wanted = (example.fields or {}).get("level")
        if not (firing := example_firing(rule, example)):
            reason = why_silent(rule, moments_of(rule, example))
            message = f"the rule does not fire on {name}: {reason} Correct one or the other."
            yield Finding("trigger-misses", ERROR, message, field)
        elif wanted and (level := firing.guard_level(has_consent=True)) != wanted:
            remedy = _unknown(firing) or "Correct `level` or `do.guard`."
            message = f"the level on {name} is `{level or 'none'}`, and not `{wanted}`. {remedy}"
            yield Finding("wrong-level", ERROR, message, field)


def _false_alarms(rule: Rule) -> Iterator[Finding]:
    for number, example in enumerate(rule.examples("silent")):
        if firing := example_firing(rule, example):
            remedy = _unknown(firing) or "Correct the example, or narrow `when`."
            message = f"the rule fires on {_named(example, number)}, and should be silent. {remedy}"
            yield Finding("noisy", ERROR, message, ("examples", "silent", number))


def _unknown(firing: Firing) -> str:
    return f"Say under `given` what `{firing.unknown[0]}` finds there." if firing.unknown else ""


def _named(example: Example, number: int) -> str:
    fields = example.fields or {}
    text = example.command or example.output or fields.get("edit") or fields.get("read") or fields.get("message")
    return f"its example `{one_line(text, 60)}`" if text else f"its example number {number + 1}"
