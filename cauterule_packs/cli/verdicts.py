"""Verdicts as a person reads them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cauterule_packs.cli.output import say, say_labelled
from cauterule_packs.replay.run import CONTROL_RUN, FIX_RUN
from cauterule_packs.replay.verdict import FAIL, INCONCLUSIVE, KIND_WORDS, PASS, Blame, Cause, Judgement
from cauterule_packs.text import counted

COLOURS = {PASS: "green", FAIL: "red", INCONCLUSIVE: "yellow"}
_INDENT = "    "
_ALWAYS_SHOWN = ("recorded", "trial", "grounding", "borrowed")


def print_judgements(judgements: Sequence[Judgement], verbose: bool = False) -> None:
    for judgement in judgements:
        _print_judgement(judgement, verbose)
    if len(judgements) > 1:
        _print_totals(judgements)


def _print_judgement(judgement: Judgement, verbose: bool) -> None:
    causes = "; ".join(f"{each.words} [{each}]" for each in judgement.causes)
    say_labelled(judgement.verdict, COLOURS[judgement.verdict], f"{judgement.rule.id}: {causes}".removesuffix(": "))
    reasons = [each.reason for each in judgement.objections[: None if verbose else 1]]
    for reason in reasons:
        say(_INDENT + reason)
    for kind, evidence in judgement.evidence.items():
        if evidence is None:
            continue
        matters = evidence.proves or kind in _ALWAYS_SHOWN or (evidence.counts and evidence.counts.seen)
        if (verbose or matters) and evidence.summary not in reasons:
            say(f"{_INDENT}{KIND_WORDS.get(kind, kind)}: {evidence.summary}")
        if verbose:
            _print_steps(evidence.facts if kind not in ("recorded", "trial") else {})
    if judgement.objections:
        say(f"{_INDENT}next step: {judgement.objections[0].remedy}")


def _print_steps(facts: dict[str, Any]) -> None:
    for step in facts.get("steps") or ():
        say(f"{_INDENT * 2}{step['trajectory']} step {step['step']}: {step['command']}")
    for run, title in ((CONTROL_RUN, "without the fix"), (FIX_RUN, "with the fix")):
        if facts.get(run):
            say(_INDENT + title, bold=True)
        for step in facts.get(run) or ():
            margin = "\n" + _INDENT * 2 + " " * 10
            say(f"{_INDENT * 2}{step['stage']:<8}$ " + step["command"].replace("\n", margin))
            if output := step["output"].rstrip():
                say(margin[1:] + output.replace("\n", margin))
            if step["exit"]:
                say(f"{margin[1:]}[exit {step['exit']}]", colour="red")


def _print_totals(judgements: Sequence[Judgement]) -> None:
    verdicts = Counter(each.verdict for each in judgements)
    causes = Counter(each.cause for each in judgements)
    say()
    say(f"{counted(len(judgements), 'rule')}: " + ", ".join(f"{verdicts[each]} {each}" for each in COLOURS), bold=True)
    for blame in (None, *Blame):
        if counts := [f"{cause.words} ({causes[cause]})" for cause in Cause if cause.blame == blame and causes[cause]]:
            say(f"{_INDENT}{f'{INCONCLUSIVE}, {blame.words}' if blame else FAIL}: {', '.join(counts)}")
