"""Why a rule stays silent. Each key is taken away in turn, until the rule fires."""

import json
from collections.abc import Iterator, Sequence

from cauterule_packs.documents.problems import Document
from cauterule_packs.rules.event import AFTER, BEFORE, EDIT, FINISH
from cauterule_packs.rules.matcher import Firing, command_matches, match
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule, Unless
from cauterule_packs.rules.story import Moment
from cauterule_packs.rules.texts import written
from cauterule_packs.text import one_line


def first_firing(rule: Rule, moments: Sequence[Moment]) -> Firing | None:
    found = (match([rule], *moment) for moment in moments if rule.guard or moment[0].moment == AFTER)
    return next((firing for each in found for firing in (*each.guards, *each.advice)), None)


def why_silent(rule: Rule, moments: Sequence[Moment]) -> str:
    """For a rule that fires at none of the moments, which are of one call."""
    for found in (match([rule], *moment) for moment in moments):
        if found.undecided:
            return f"it does not act on a doubt, and this is not known: {', '.join(found.undecided[0].unknown)}."
        if found.spared:
            return "it would lose nothing here."
    event = moments[0][0]
    if rule.reads_content and event.tool == EDIT and not event.content and not event.changed:
        return "the file's new text is not given."
    wider = rule
    for changes, reason in _parts(rule):
        wider = wider._replace(**changes)
        if first_firing(wider, moments):
            return reason or _failing_condition(wider._replace(when_if=rule.when_if), moments)
    return _mismatch(rule, moments)


def _parts(rule: Rule) -> Iterator[tuple[Document, str]]:
    def listed(texts: Sequence[str]) -> str:
        return one_line(" or ".join(f"`{each}`" for each in texts))

    yield {"exceptions": ()}, "an exception in the config covers it."
    yield {"when_if": None}, ""
    yield {"unless": Unless()}, "`when.unless` silences it."
    yield {"paths": ()}, "the working folder is not in `when.paths`."
    yield {"input": None}, "`when.input` is not in the tool's arguments."
    yield {"new": None}, f"`when.new` is not met: the last commit {'has' if rule.new else 'lacks'} the file."
    adds, removes, lacks = (listed(list(map(written, each))) for each in (rule.adds, rule.removes, rule.lacks))
    yield {"lacks": ()}, f"`when.lacks` is not met: the file has {lacks}, or had none before."
    yield {"adds": ()}, f"`when.adds` is not met: the file has no more of {adds} than before."
    yield {"removes": ()}, f"`when.removes` is not met: the file has no less of {removes} than before."


def _failing_condition(rule: Rule, moments: Sequence[Moment]) -> str:
    fields = rule.when_if if isinstance(rule.when_if, dict) else {}
    for key, value in fields.items():
        beside: Document = {
            each: fields[each] for each in ("contains", "changed") if each in fields and key in ("file", "not")
        }
        if key != "contains" and not first_firing(rule._replace(when_if={**beside, key: value}), moments):
            if key == "not":
                return f"`when.if` does not hold: it wants `not`, and `{_shown(value)}` is true."
            return f"`when.if` does not hold: `{key}: {_shown(value)}` is false."
    return "`when.if` does not hold."


def _shown(value: object) -> str:
    return one_line(json.dumps(value, ensure_ascii=False).replace('"', "").replace("\\\\", "\\"))


def _mismatch(rule: Rule, moments: Sequence[Moment]) -> str:
    event = moments[-1][0]
    if rule.is_text_only:
        return "it is text alone, with nothing to match."
    if rule.at and (event.moment in (BEFORE, AFTER) or event.moment not in rule.at):
        return f"it acts only at {' and '.join(rule.at)}."
    if event.moment == FINISH and not event.changed:
        return "the turn changed no file."
    if rule.files:
        return f"`when.file` matches no file that is {'read' if rule.tool == 'read' else 'changed'} here."
    if rule.names_a_tool and not rule.outputs:
        return "`when.tool` names another tool."
    if rule.risks:
        return "it has none of the effects in `when.risk`."
    if rule.commands and not command_matches(rule, event.command):
        return "`when.command` matches no command in it."
    return (
        _step_mismatch(rule, event.output) if event.moment == AFTER or rule.guard else "it speaks only after a failure."
    )


def _step_mismatch(rule: Rule, printed: str) -> str:
    output = Output.of(printed)
    if rule.outputs and all(output_pattern(text).search(output) is None for text in rule.outputs):
        return "`when.output` is not in its output."
    if rule.exits:
        return "its exit code is not in `when.exit`."
    if rule.guard and not rule.outputs:
        return "it is a dry run, or already what the fix asks for."
    return "the step is not a failure."
