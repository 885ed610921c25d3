"""Evidence, and the verdict that follows from it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cauterule_packs.rules.rule import Rule

PASS, FAIL, INCONCLUSIVE = "pass", "fail", "inconclusive"
THE_RULE, THE_MACHINE, THE_DATA = "the rule's doing", "ours or the machine's", "the data's"

# In order of precedence. An inconclusive cause has whose doing it is; a failing one has None.
CAUSES = {
    "unsafe": None,
    "noisy": None,
    "trigger-misses": None,
    "fix-fails": None,
    "fix-harms": None,
    "trigger-vague": THE_RULE,
    "scenario-broken": THE_RULE,
    "not-reproduced": THE_RULE,
    "heals-itself": THE_RULE,
    "fix-not-checkable": THE_RULE,
    "trigger-ungrounded": THE_MACHINE,
    "tool-missing": THE_MACHINE,
    "no-sandbox": THE_MACHINE,
    "timed-out": THE_MACHINE,
    "never-seen": THE_DATA,
    "fix-untried": THE_DATA,
    "too-few-cases": THE_DATA,
    "mixed-outcomes": THE_DATA,
}


class Objection(NamedTuple):
    cause: str
    reason: str  # what was seen
    remedy: str  # the one thing that would settle it

    @property
    def reason_and_remedy(self) -> str:
        """A reason may end by quoting a sentence, with its full stop."""
        return f"{self.reason.rstrip('.')}. {self.remedy}"


class Evidence(NamedTuple):
    """What one kind of test found."""

    summary: str  # one line, with the counts
    facts: dict[str, Any]  # for JSON; what was not measured is None
    objections: tuple[Objection, ...] = ()
    proves: bool = False  # shows that the fix works


class Judgement(NamedTuple):
    rule: Rule
    verdict: str
    objections: tuple[Objection, ...]  # by precedence; none on a pass
    evidence: Mapping[str, Evidence | None]  # by kind; None where there was nothing to test

    @property
    def cause(self) -> str | None:
        return self.objections[0].cause if self.objections else None

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(objection.cause for objection in self.objections))

    def as_json(self) -> dict[str, Any]:
        first = self.objections[0] if self.objections else None
        return {
            "id": self.rule.id,
            "verdict": self.verdict,
            "cause": self.cause,
            "causes": self.causes,
            "reason": first and first.reason,
            "remedy": first and first.remedy,
            "evidence": {kind: each and each.facts for kind, each in self.evidence.items()},
            "rule": self.rule.document,
        }


def decide(rule: Rule, evidence: Mapping[str, Evidence | None], gaps: Iterable[Objection] = ()) -> Judgement:
    """A pass needs evidence that the fix works, and nothing against the rule. Missing evidence is not against it."""
    found = [each for each in evidence.values() if each is not None]
    order = list(CAUSES)
    objections = [*(each for kind in found for each in kind.objections), *gaps]
    objections.sort(key=lambda each: order.index(each.cause))
    if any(CAUSES[each.cause] is None for each in objections):
        return Judgement(rule, FAIL, tuple(objections), evidence)
    if any(each.proves for each in found) and not any(CAUSES[each.cause] == THE_RULE for each in objections):
        return Judgement(rule, PASS, (), evidence)
    return Judgement(rule, INCONCLUSIVE, tuple(objections), evidence)
