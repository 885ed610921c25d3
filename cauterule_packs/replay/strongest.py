"""Of several wordings of one rule, the one that replay favours."""

from collections.abc import Iterable

from cauterule_packs.replay.verdict import FAIL, PASS, Judgement


def strongest(judgements: Iterable[Judgement]) -> Judgement:
    return max(judgements, key=_strength)


def _strength(judgement: Judgement) -> tuple[int, ...]:
    history = judgement.evidence.get("history")
    counts = [(history and history.facts.get(name)) or 0 for name in ("succeeded", "cleared", "followed")]
    return judgement.verdict == PASS, judgement.verdict != FAIL, *counts, bool(judgement.rule.fix)
