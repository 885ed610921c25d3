"""A narrower trigger for a rule that fires where it does no good."""

from collections.abc import Iterator, Sequence

from cauterule_packs.documents.problems import Document
from cauterule_packs.failures.phrases import as_pattern, common_phrases
from cauterule_packs.history.model import Step
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.matches import Match
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.matcher import step_firings
from cauterule_packs.rules.rule import Rule

_MOST_WRITTEN_FROM = 8
_MOST_PHRASES = 10
_SHARE_SILENCED = 0.8


def narrower(rule: Rule, good: Sequence[Match], bad: Sequence[Match], analysis: Analysis) -> Document | None:
    """A field of `when` that keeps the same fixes at the good steps, silences most of the bad, and adds none."""
    steps = list(map(analysis.step_of, good))
    before = {each.place for each in analysis.records([rule])[0].matches}
    for change in _changes(rule, steps[-_MOST_WRITTEN_FROM:]) if good else ():
        changed = Rule.from_document({**rule.document, "when": {**rule.document["when"], **change}}, rule.pack)
        if _fixes(changed, steps) == _fixes(rule, steps) and not example_findings(changed):
            after = {each.place for each in analysis.records([changed])[0].matches if each.advised}
            if after <= before and sum(each.place not in after for each in bad) >= _SHARE_SILENCED * len(bad):
                return change
    return None


def _changes(rule: Rule, good: Sequence[Step]) -> Iterator[Document]:
    phrases = common_phrases([step.output for step in good])[:_MOST_PHRASES]
    # A longer form of the present text first: it is the smallest change to review.
    for phrase in sorted(phrases, key=lambda each: not any(text.lower() in each.lower() for text in rule.outputs)):
        yield {"output": as_pattern(phrase)}
    found = (firing.match for step in good for firing in step_firings([rule], step))
    heads = sorted({" ".join(match.command.head) for match in found if match})
    if heads and tuple(heads) != rule.commands:
        yield {"command": heads[0] if len(heads) == 1 else heads}


def _fixes(rule: Rule, steps: Sequence[Step]) -> list[list[str | None]]:
    return [[firing.fix for firing in step_firings([rule], step)] for step in steps]
