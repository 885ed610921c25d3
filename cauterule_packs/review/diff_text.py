"""A diff in words, for a terminal and for a pull request. What comes from rules and logs stays text in both."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cauterule_packs.clients import AGENTS
from cauterule_packs.replay.matches import Match
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import FAIL, KIND_WORDS, PASS, Judgement
from cauterule_packs.review.diff import ADDED, CHANGED, UNHOOKED, Diff, RuleChange
from cauterule_packs.review.evidence import SANDBOXED, current_evidence, public_summary, tried_here
from cauterule_packs.rules.official import is_bundled
from cauterule_packs.rules.provenance import Proof
from cauterule_packs.rules.render import code_span
from cauterule_packs.rules.rule import Guard
from cauterule_packs.safety.private import masked
from cauterule_packs.safety.redaction import redact
from cauterule_packs.safety.vocabulary import Vocabulary
from cauterule_packs.text import counted, one_line

Quote = Callable[[str], str]
Section = tuple[str, list[str]]  # a heading and its lines, each of which starts with words of ours

_MOST_RULES_IN_FULL = 30
_WAIVERS = {"allow", "exceptions", "supersedes"}  # fields that `is_bundled` does not compare
_LABELS = {
    "when.trigger": "When",
    "when.command": "Command",
    "when.output": "Output holds",
    "when.tool": "Tool",
    "when.paths": "Only in",
    "when.file": "Files",
    "when.adds": "Where the file gains",
    "when.removes": "Where the file loses",
    "when.lacks": "Where the file lacks",
    "when.new": "Only a new file",
    "when.by_hand": "Only when a call names the file",
    "when.at": "At",
    "when.input": "Arguments",
    "when.risk": "Any command with the effect",
    "when.exit": "Exit code",
    "when.unless.command": "Unless the command is",
    "when.unless.output": "Unless the output holds",
    "when.unless.file": "Unless the file is",
    "when.if": "Only if",
    "when.fallback": "Only when no other rule matches",
    "do.directive": "The agent is told",
    "do.because": "Because",
    "do.instead": "It is to run instead",
    "do.run": "It is to run first",
    "do.if": "The fix is given only if",
    "do.guard": "What the hook does",
    "do.policy": "Marked as policy",
    "supersedes": "Replaces",
    "tags": "Tags",
    "exceptions": "Exceptions in this project",
    "allow": "Allowed despite lint",
}
_GUARD_VERBS = {Guard.WARN: "warned about", Guard.ASK: "asked about", Guard.DENY: "stopped", Guard.FIX: "rewritten"}
_VERDICTS = {
    "pass": "The evidence is for it, and none is against it.",
    "fail": "Do not use it as it is.",
    "inconclusive": "It is neither proven nor disproven.",
}
_INTRODUCTION = (
    "A rule tells a coding agent what to do when a command fails in a known way, or holds it to an instruction. "
    "Agents are shown the fix. Only a guard acts before a call: it warns, asks, stops it or rewrites it."
)


def markdown(diff: Diff) -> str:
    parts = [f"**{summary(diff)}**"]
    for heading, lines in _sections(diff, _code_span):
        parts += [f"### {heading}", "\n".join(f"- {line}" for line in lines)]
    return "\n\n".join([*parts, *([_INTRODUCTION] if diff.changes else [])]) + "\n"


def terminal_sections(diff: Diff) -> list[Section]:
    return list(_sections(diff, _visible))


def summary(diff: Diff) -> str:
    kinds = Counter(change.kind for change in diff.changes)
    parts = [f"{counted(number, 'rule')} {kind}" for kind, number in kinds.items()]
    parts += [
        f"{counted(len(found), noun)} changed"
        for found, noun in ((diff.packs, "pack"), (diff.settings, "setting"), (diff.hidden, "overridden field"))
        if found
    ]
    if not parts and not diff.problems and not diff.is_weaker:
        return "No change to the active rules."
    verdicts = Counter(_standing(change.after) for change in _to_read(diff) if change.after)
    sentences = list(filter(None, (what_got_weaker(diff), ", ".join(parts))))
    if verdicts:
        sentences.append("Tested: " + ", ".join(f"{number} {verdict}" for verdict, number in verdicts.items()))
    if diff.has_findings:
        sentences.append("Fix what is listed first before merging")
    elif not diff.is_weaker:
        sentences.append("No rule has become unsafe, or fires where it should not")
    return ". ".join(sentences) + "."


def what_got_weaker(diff: Diff) -> str:
    """Empty if nothing did. Only ids and names, which hold no markup."""
    ids = [each.id for each in diff.weakened if each.how != UNHOOKED]
    named = ", ".join(re.sub(r"[^\w./-]", "?", each) for each in ids[:3])
    named += f" and {len(ids) - 3} more" if ids[3:] else ""
    parts = [f"{counted(len(ids), 'guard')} weakened ({named})"] if ids else []
    parts += [f"guards are weakened in {_titles(diff.unhooked)}, whose hooks were cut"] if diff.unhooked else []
    parts += [f"signing is weakened for {', '.join(diff.unsigned)}"] if diff.unsigned else []
    text = "; ".join(parts)
    return text[:1].upper() + text[1:]


def _titles(agents: Sequence[str]) -> str:
    return " and ".join(AGENTS[name].title for name in agents)


def _weaker_lines(diff: Diff, quote: Quote) -> Iterator[str]:
    yield from (f"Guard {quote(each.id)} is {each.how}" for each in diff.weakened if each.how != UNHOOKED)
    if diff.unhooked:
        yield f"Our hooks are removed, switched off or narrowed for {_titles(diff.unhooked)}, and every guard with them"
    yield from (f"Pack {quote(name)} now takes releases that its signers did not sign" for name in diff.unsigned)


def _sections(diff: Diff, quote: Quote) -> Iterator[Section]:
    if diff.has_findings:
        yield "To fix", list(_finding_lines(diff, quote))
    if diff.is_weaker:
        yield "Weakened", list(_weaker_lines(diff, quote))
    if diff.packs or diff.settings:
        lines = [
            f"Pack {quote(name)}: {_sides(before, after, quote)}" + (f", signed by {quote(signer)}" if signer else "")
            for name, before, after, signer in diff.packs
        ]
        lines += [f"Setting {quote(name)}: {_sides(*sides, quote)}" for name, sides in diff.settings.items()]
        yield "Packs and settings", lines
    if diff.hidden:
        lines = [
            f"Your override of {quote(name)} hides the pack's new {quote(field)}: {_sides(before, after, quote)}"
            for name, field, before, after in diff.hidden
        ]
        yield "Changed under an override", lines
    changes = _to_read(diff)
    if official := len(diff.changes) - len(changes):
        yield "Official rules", [f"The new packs add {counted(official, 'rule')} as published: see `cauter list`"]
    for change in changes[:_MOST_RULES_IN_FULL]:
        yield f"{change.kind.capitalize()}: {quote(change.id)}", list(_change_lines(change, quote))
    if rest := changes[_MOST_RULES_IN_FULL:]:
        yield "The other rules", [_brief(change, quote) for change in rest]


def _to_read(diff: Diff) -> list[RuleChange]:
    """The worst first. Not a new official pack's rules, unless they fail, differ or act on recorded calls."""
    new_packs = {each.name for each in diff.packs if each.before is None}

    def is_routine(change: RuleChange) -> bool:
        is_notable = change.new_failings or change.would_have_guarded or change.fields.keys() & _WAIVERS
        rule = change.after and change.after.rule
        return bool(rule and not is_notable and rule.pack in new_packs and is_bundled(rule))

    changes = [each for each in diff.changes if not is_routine(each)]
    return sorted(changes, key=lambda each: (not each.new_failings, bool(each.after and each.after.verdict == PASS)))


def _finding_lines(diff: Diff, quote: Quote) -> Iterator[str]:
    for change in diff.changes:
        if change.new_failings:
            yield f"Rule {quote(change.id)} now fails: {', '.join(change.new_failings)}"
    for problem in diff.problems:
        yield f"In {quote(f'{problem.path}:{problem.line}')}: {quote(problem.message)}"


def _brief(change: RuleChange, quote: Quote) -> str:
    line = f"{change.kind.capitalize()}: {quote(change.id)}"
    if change.after is None:
        return line
    rule = change.after.rule
    guard = f", guard {rule.guard}" if rule.guard else ""
    return f"{line}{guard}, {_standing(change.after)}: {quote(rule.fix or rule.directive)}"


def _change_lines(change: RuleChange, quote: Quote) -> Iterator[str]:
    judgement = change.after or change.before
    assert judgement is not None
    if change.kind != ADDED and (change.kind != CHANGED or "when.trigger" not in change.fields):
        yield f"When: {quote(judgement.rule.trigger)}"
    for name, (before, after) in change.fields.items() if change.after else ():
        if name in _LABELS:
            yield f"{_LABELS[name]}: {_sides(before, after, quote) if change.before else _value(after, quote)}"
        elif change.before:
            yield f"Its {name}: {'added' if not before else 'edited' if after else 'removed'}"
    if change.kind == ADDED and (source := judgement.rule.provenance).instruction:
        yield f"From {quote(source.origin)}: {quote(source.instruction)}"
    if change.reason:
        yield f"Reason: {quote(change.reason)}"
    if change.after:
        yield from (f"Review with care: {quote(flag)}" for flag in change.after.rule.provenance.flags)
        yield from _verdict_lines(change.after, change.before, quote)
        if trial := change.after.evidence.get("trial"):
            yield f"Trial, as recorded: {quote(trial.summary)}"
    else:
        yield f"Verdict before: {judgement.label}"
    yield from _guard_lines(change, quote)
    if not is_policy(judgement.rule) or change.newly_matched or change.no_longer_matched:
        yield from _failure_lines(change, quote)


def _unrepeated_proofs(judgement: Judgement) -> list[Proof]:
    """What a sandbox proved when the rule was promoted, and this machine could not try again."""
    evidence = current_evidence(judgement.rule)
    if evidence is None or judgement.verdict == FAIL:
        return []
    untried = SANDBOXED.keys() - tried_here(judgement)
    return [each for each in evidence.proofs if each.verdict == PASS and each.kind in untried]


def _standing(judgement: Judgement) -> str:
    proofs = _unrepeated_proofs(judgement) if judgement.verdict != PASS else []
    return f"recorded as passed ({proofs[0].kind} replay, not repeated here)" if proofs else judgement.verdict


def _verdict_lines(judgement: Judgement, before: Judgement | None, quote: Quote) -> Iterator[str]:
    known = Vocabulary(also=str(judgement.rule.document))  # evidence may quote a recorded command
    proofs = _unrepeated_proofs(judgement)
    for proof in proofs:
        count = f", the fix worked in {proof.worked} of {counted(proof.tried, 'case')}" if proof.tried else ""
        yield f"Recorded by its author: it passed {proof.kind} replay{count}, in {quote(proof.where)}"
    was = f", and before it was {before.label}" if before else ""
    if proofs and judgement.verdict != PASS:
        yield f"Checked again here: nothing is against it, and that proof could not be repeated{was}"
    else:
        yield f"Verdict: {judgement.label}{was}. {_VERDICTS[judgement.verdict]}"
        for objection in judgement.objections[:1]:
            yield f"Why: {quote(known.prose(objection.reason))}"
            yield f"Next step: {quote(masked(objection.remedy))}"
    for kind, evidence in judgement.evidence.items():
        if evidence is not None:
            yield f"Evidence, {KIND_WORDS.get(kind, kind)}: {quote(public_summary(kind, evidence, known.prose))}"


def _guard_lines(change: RuleChange, quote: Quote) -> Iterator[str]:
    if change.after is None or not change.after.rule.guard:
        return
    label = f"Recorded calls that it would have {_GUARD_VERBS[change.after.rule.guard]}"
    calls, since = change.would_have_guarded, change.after.breaches("history")
    if calls is None:
        yield f"{label}: not counted, as there is no history here"
        return
    if change.before and "do.guard" not in change.fields:
        label += ", beyond the earlier ones"
    elif since and since.breaches < len(calls):
        label += ", with those from before the instruction"
    yield f"{label}: {_calls(calls, quote) if calls else 'none'}"


def _failure_lines(change: RuleChange, quote: Quote) -> Iterator[str]:
    if change.newly_matched is None or change.no_longer_matched is None:
        yield "Recorded failures: not counted, as there is no history here"
    elif not change.newly_matched and not change.no_longer_matched:
        yield "Recorded failures: none newly matched, none lost"
    for label, failures in (("newly matched", change.newly_matched), ("no longer matched", change.no_longer_matched)):
        if failures:
            yield f"Recorded failures {label}: {_calls(failures, quote)}"


def _calls(calls: list[Match], quote: Quote) -> str:
    runs = counted(len({each.agent_run for each in calls}), "run")
    commonest = Counter(one_line(each.command, 400) for each in calls).most_common(2)
    # Logs are private, and reviews are not.
    shown = dict.fromkeys(quote(one_line(Vocabulary().command(line), 80)) for line, _ in commonest)
    return f"{len(calls):,} in {runs}, such as {' and '.join(shown)}"


def _sides(before: Any, after: Any, quote: Quote) -> str:
    return f"{_value(after, quote)} (before: {_value(before, quote)})"


def _value(value: Any, quote: Quote) -> str:
    if value is None:
        return "none"
    if isinstance(value, list) and value:
        return ", ".join(_value(each, quote) for each in value)
    return quote(value if isinstance(value, str) else json.dumps(value))


def _visible(text: str) -> str:
    """On one line and whole, with nothing unseen. `##[` would be a command to GitHub's runner."""
    text = redact(text).strip().replace("\n", " ⏎ ").replace("\t", " ").replace("##[", "## [")
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def _code_span(text: str) -> str:
    """No git host reads mentions, links, markup or closing keywords inside one."""
    return code_span(_visible(text))
