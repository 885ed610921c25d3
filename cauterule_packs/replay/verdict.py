"""Evidence, and the verdict that follows from it."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"


PASS, FAIL, INCONCLUSIVE = Verdict.PASS, Verdict.FAIL, Verdict.INCONCLUSIVE


class Blame(StrEnum):
    """Why a verdict is inconclusive, as JSON spells it."""

    RULE = "the rule's doing"
    MACHINE = "ours or the machine's"
    DATA = "the data's"

    @property
    def words(self) -> str:
        return {"RULE": "problem in the rule", "MACHINE": "cannot be tried here", "DATA": "not enough data"}[self.name]


class Cause(StrEnum):
    """In order of precedence, each as JSON spells it and as a person reads it."""

    words: str

    UNSAFE = "unsafe", "unsafe"
    NOISY = "noisy", "fires where it should not"
    TRIGGER_MISSES = "trigger-misses", "misses what it should match"
    FIX_FAILS = "fix-fails", "its fix fails"
    FIX_HARMS = "fix-harms", "its fix does harm"
    TRIGGER_VAGUE = "trigger-vague", "too vague"
    SCENARIO_BROKEN = "scenario-broken", "its scenario is broken"
    NOT_REPRODUCED = "not-reproduced", "the failure did not happen"
    HEALS_ITSELF = "heals-itself", "a plain retry works too"
    FIX_NOT_CHECKABLE = "fix-not-checkable", "its fix cannot be checked"
    TRIGGER_UNGROUNDED = "trigger-ungrounded", "fits no known failure"
    TOOL_MISSING = "tool-missing", "a program is missing"
    MACHINE_DIFFERS = "machine-differs", "a program here behaves otherwise"
    TESTS_MISSING = "tests-missing", "its tests are missing"
    NO_SANDBOX = "no-sandbox", "no sandbox"
    TIMED_OUT = "timed-out", "timed out"
    AGENT_FAILED = "agent-failed", "the agent failed"
    NEVER_SEEN = "never-seen", "no run has the failure"
    FIX_UNTRIED = "fix-untried", "no run tried its fix"
    TOO_FEW_CASES = "too-few-cases", "too few cases"
    MIXED_OUTCOMES = "mixed-outcomes", "its fix works only sometimes"

    def __new__(cls, code: str, words: str = "") -> "Cause":
        cause = str.__new__(cls, code)
        cause._value_, cause.words = code, words
        return cause

    @property
    def blame(self) -> Blame | None:
        """None for a cause that fails the rule."""
        causes = list(Cause)
        firsts = {
            Blame.DATA: Cause.NEVER_SEEN,
            Blame.MACHINE: Cause.TRIGGER_UNGROUNDED,
            Blame.RULE: Cause.TRIGGER_VAGUE,
        }
        return next((blame for blame, first in firsts.items() if causes.index(self) >= causes.index(first)), None)


# What a person reads for a kind of evidence, where its JSON key would not tell them.
KIND_WORDS = {"borrowed": "another rule's scenario", "grounding": "failure meant", "live": "snapshot"}


class HistoryCounts(NamedTuple):
    """Agent runs, unless a name says otherwise. What was not measured is None."""

    project: str | None
    seen: int
    followed: int | None = None
    tried: int | None = None  # to the end, with no edit in between
    cleared: int | None = None
    succeeded: int | None = None
    succeeded_alone: int | None = None
    held_out: int | None = None  # successes in runs that the rule was not written from
    retries: int | None = None
    retries_cleared: int | None = None
    command_successes: int | None = None
    error_in_success: bool = False
    fix_first_seen_in_output: bool | None = None
    unknown_conditions: Sequence[str] = ()  # no transcript records them, so they were taken to hold
    pooled: int = 0  # of those seen, the runs that other clones shared
    rests_on_pooled: bool = False  # without them it would not pass
    fix_only_pooled: bool = False  # no run of this clone followed the fix


class Breaches(NamedTuple):
    """How a policy fared on one history."""

    occasions: int
    breaches: int
    unit: str  # what an occasion is, such as "commit"
    examples: list[str]  # the latest breaches
    is_forecast: bool = False  # all of that was before anyone asked for it
    runs: int = 0  # the agent runs that the breaches lie in

    @property
    def whole(self) -> str:
        plurals = {"push": "pushes", "commit or turn": "commits or turns"}
        return counted(self.occasions, self.unit, plurals.get(self.unit, ""))

    @property
    def share(self) -> str:
        """Such as "61 of 114 commits". Each occasion of a ban is a breach."""
        return self.whole if self.breaches == self.occasions else f"{self.breaches:,} of {self.whole}"

    def as_json(self) -> dict[str, Any]:
        return {"occasions": self.occasions, "breaches": self.breaches, "examples": self.examples}


class Objection(NamedTuple):
    cause: Cause
    reason: str  # what was seen
    remedy: str  # the next step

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
    counts: HistoryCounts | None = None
    breaches: Breaches | None = None
    is_owed: bool = False  # it might have shown a harm, so nothing passes without it
    held: Breaches | None = None  # of the merged commits, those that count against the policy


class Judgement(NamedTuple):
    rule: Rule
    verdict: Verdict
    objections: tuple[Objection, ...]  # by precedence; none on a pass
    evidence: Mapping[str, Evidence | None]  # by kind; None where there was nothing to test

    @property
    def cause(self) -> Cause | None:
        return self.objections[0].cause if self.objections else None

    @property
    def causes(self) -> list[Cause]:
        return list(dict.fromkeys(objection.cause for objection in self.objections))

    @property
    def counts(self) -> HistoryCounts | None:
        history = self.evidence.get("history")
        return history.counts if history else None

    def breaches(self, kind: str) -> Breaches | None:
        """Of a policy, in `history` or in `commits`. None where that cannot decide it."""
        evidence = self.evidence.get(kind)
        return evidence.breaches if evidence else None

    @property
    def label(self) -> str:
        """Such as "inconclusive (too few cases)"."""
        return self.verdict + (f" ({'; '.join(each.words for each in self.causes)})" if self.objections else "")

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
    order = list(Cause)
    objections = [*(each for kind in found for each in kind.objections), *gaps]
    objections.sort(key=lambda each: order.index(each.cause))
    if any(each.cause.blame is None for each in objections):
        return Judgement(rule, FAIL, tuple(objections), evidence)
    is_held = any(each.is_owed for each in found) or any(each.cause.blame == Blame.RULE for each in objections)
    if any(each.proves for each in found) and not is_held:
        return Judgement(rule, PASS, (), evidence)
    return Judgement(rule, INCONCLUSIVE, tuple(objections), evidence)


def strongest(judgements: Iterable[Judgement]) -> Judgement:
    """Of several wordings of one rule, the one that replay favours."""

    def strength(judgement: Judgement) -> tuple[int, ...]:
        found = judgement.counts
        counts = (found.succeeded or 0, found.cleared or 0, found.followed or 0) if found else (0, 0, 0)
        return judgement.verdict == PASS, judgement.verdict != FAIL, *counts, bool(judgement.rule.fix)

    return max(judgements, key=strength)
