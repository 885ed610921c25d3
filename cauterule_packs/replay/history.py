"""Evidence from history, counted by agent run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cauterule_packs.history.model import agent_run_mark, is_pooled
from cauterule_packs.replay.blind_spots import blind_spots
from cauterule_packs.replay.matches import Match, Record, counts_successes
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import Breaches, Cause, Evidence, HistoryCounts, Objection
from cauterule_packs.rules.config import Gates
from cauterule_packs.rules.event import COMMIT
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted, one_line

_MOST_STEPS_SHOWN, _EXAMPLES = 20, 3
_MIN_CLEARED_SHARE = 2 / 3
_NOISY_SHARE = 0.25  # below it, such firings are as likely to be hidden failures that we did not recognise
_PROOF = "a scenario or `cauter replay --live`"


def history_evidence(record: Record, gates: Gates) -> Evidence:
    """Projects are not pooled: the evidence is this repository's, or else that of the one that saw it most."""
    rule = record.rule
    seen_in = Counter(run[0].project for run in _by_run(record))
    named = [each.project for each in record.matches] + [each.project for each in record.silences]
    project = max(dict.fromkeys(named), key=lambda name: (name in seen_in, name == "", seen_in[name]), default="")
    own = Record(
        rule,
        [each for each in record.matches if each.project == project],
        [each for each in record.silences if each.project == project],
    )
    runs = _by_run(own)
    counts = _counts(own, project, runs)
    objections = [*_noise(own), *filter(None, [_doubt(rule, counts, gates)])]
    if not objections and rule.fix:
        is_passing_trouble = sum(_best(run).is_passing_trouble for run in runs) * 2 > counts.seen
        objections += blind_spots(rule, is_passing_trouble, retries_failed=counts.retries_cleared == 0)
    proves = bool(rule.fix) and not objections
    if proves and counts.pooled:
        alone = own._replace(matches=[each for each in own.matches if not is_pooled(each.agent_run)])
        counts = counts._replace(rests_on_pooled=not history_evidence(alone, gates).proves)
    facts = {**counts._asdict(), "steps": list(map(_step, runs[-_MOST_STEPS_SHOWN:]))}
    evidence = Evidence(_summary(counts), facts, tuple(objections), proves, counts)
    return _with_breaches(evidence, own) if is_policy(rule) else evidence


def _with_breaches(evidence: Evidence, record: Record) -> Evidence:
    broken = [each for each in record.matches if each.guarded]
    occasions = len(broken) + sum(each.kept for each in record.silences)
    if sum(each.undecided for each in record.silences) > occasions:
        facts = evidence.facts | {"occasions": None, "breaches": None, "examples": None}
        return evidence._replace(summary="the agents' runs do not show whether it was kept", facts=facts)
    examples = latest(one_line(each.command.partition("\n")[0], 80) for each in broken)
    found = Breaches(
        occasions, len(broken), _unit(record.rule), examples, runs=len({each.agent_run for each in broken})
    )
    runs = counted(found.runs, "run")
    summary = f"agents broke it in {found.share} ({runs})" if broken else f"agents kept it, in {found.whole}"
    summary = summary if occasions else "no agent came near it"
    return evidence._replace(summary=summary, facts=evidence.facts | found.as_json(), breaches=found)


def latest(texts: Iterable[str]) -> list[str]:
    """A few, as examples."""
    return list(dict.fromkeys(reversed(list(texts))))[:_EXAMPLES]


def _unit(rule: Rule) -> str:
    if rule.at:
        return "commit or turn" if rule.at[1:] else "commit" if COMMIT in rule.at else "turn"
    if rule.files and not rule.commands:
        return rule.tool.lower()
    return {"git commit": "commit", "git push": "push"}.get(", ".join(rule.commands), "call")


def stopped_successes(found: Sequence[Match]) -> list[Match]:
    """The commands that worked, and that the rule's guard would have met."""
    return [each for each in found if each.false_alarm and not each.advised]


def _by_run(record: Record) -> list[list[Match]]:
    runs = defaultdict(list)
    for each in record.matches:
        if each.advised:
            runs[each.agent_run].append(each)
    return list(runs.values())


def _best(run: Sequence[Match]) -> Match:
    """Where the fix got furthest."""
    return max(run, key=lambda each: each.attempt.progress)


def _summary(counts: HistoryCounts) -> str:
    summary = f"seen in {counted(counts.seen, 'run')}"
    if counts.pooled:
        summary += f" ({counts.pooled} in other clones)"
    if counts.followed is not None:
        summary += f", fix followed in {counts.followed}"
    if counts.tried:
        summary += f"; with no edit in between, error cleared in {counts.cleared} and goal met in {counts.succeeded}"
    if counts.unknown_conditions:
        summary += f" (history cannot show {', '.join(f'`{name}`' for name in counts.unknown_conditions)})"
    return summary


def _counts(record: Record, project: str, runs: list[list[Match]]) -> HistoryCounts:
    rule, seen = record.rule, list(map(_best, runs))
    followed = [each for each in seen if each.attempt.followed]
    tried = [each for each in seen if each.attempt.tried]
    retries = ([each.retry_cleared for each in run if each.retry_cleared is not None] for run in runs)
    retried = [any(results) for results in retries if results]
    counts = HistoryCounts(
        project=project or None,
        seen=len(seen),
        retries=len(retried) or None,
        retries_cleared=sum(retried) if retried else None,
        command_successes=sum(each.successes for each in record.silences) if counts_successes(rule) else None,
        error_in_success=any(each.error_in_success for each in record.silences),
        fix_first_seen_in_output=followed[0].prompted if followed else None,
        unknown_conditions=sorted({name for run in runs for each in run for name in each.unknown}),
        pooled=sum(is_pooled(each.agent_run) for each in seen),
        fix_only_pooled=bool(followed) and all(is_pooled(each.agent_run) for each in followed),
    )
    if seen and rule.fix:
        counts = counts._replace(followed=len(followed), tried=len(tried))
    return _with_results(counts, tried, rule.provenance.written_from) if tried else counts


def _with_results(counts: HistoryCounts, tried: list[Match], written_from: Sequence[str] | None) -> HistoryCounts:
    succeeded = [agent_run_mark(each.agent_run) for each in tried if each.attempt.succeeded]
    return counts._replace(
        cleared=sum(each.attempt.cleared for each in tried),
        succeeded=len(succeeded),
        succeeded_alone=sum(each.attempt.alone for each in tried),
        held_out=None if written_from is None else sum(mark not in written_from for mark in succeeded),
    )


def _step(run: Sequence[Match]) -> dict[str, Any]:
    made = _best(run).attempt
    return {
        "trajectory": run[0].agent_run,
        "step": run[0].index_of_step,
        "command": one_line(run[0].command),
        "fix_step": made.fix_step,
        "cleared": made.cleared if made.tried else None,
        "succeeded": made.succeeded if made.tried else None,
    }


def _noise(record: Record) -> Iterator[Objection]:
    if stopped := stopped_successes(record.matches):
        yield Objection(
            Cause.NOISY,
            f"the guard matches {counted(len(stopped), 'command')} that succeeded, "
            f"such as `{one_line(stopped[0].command)}`",
            "Narrow when.command, drop the guard, or mark it `policy: true` if the command is unwanted anyway.",
        )
    advised = [each for each in record.matches if each.advised]
    wrong = sum(each.false_alarm for each in advised)
    if any(each.error_in_success for each in record.silences) and wrong and wrong >= len(advised) * _NOISY_SHARE:
        yield Objection(
            Cause.NOISY,
            f"successful runs print when.output too, so it fired on {counted(wrong, 'step')} with no sign of failure",
            "Use text in when.output that only the failure prints.",
        )


def _doubt(rule: Rule, counts: HistoryCounts, gates: Gates) -> Objection | None:
    """The first gate that the counts do not get through."""
    if not counts.seen:
        remedy = "Add a scenario, or ingest a run that has the failure."
        return Objection(Cause.NEVER_SEEN, "it fires on no recorded step", remedy)
    if _heals_itself(counts, gates):
        reason = f"a plain retry cleared it in {counts.retries_cleared} of {counted(counts.retries or 0, 'run')}"
        return Objection(Cause.HEALS_ITSELF, reason, "Narrow the trigger to the cases that a retry does not clear.")
    if not rule.fix:
        return None
    if not counts.tried:
        how = "only with an edit in between, or without a retry" if counts.followed else "in none"
        reason = f"seen in {counted(counts.seen, 'run')}; the fix was followed {how}"
        return Objection(Cause.FIX_UNTRIED, reason, f"Try it with {_PROOF}.")
    return _doubt_that_it_works(counts, gates) or _doubt_that_it_is_the_repair(counts, gates)


def _heals_itself(counts: HistoryCounts, gates: Gates) -> bool:
    """Plain retries mostly cleared the error, and in at least half as many runs as the fix succeeded."""
    retries, healed, succeeded = counts.retries or 0, counts.retries_cleared or 0, counts.succeeded or 0
    return healed >= max(gates.min_cleared, retries) * _MIN_CLEARED_SHARE and healed * 2 >= succeeded


def _doubt_that_it_works(counts: HistoryCounts, gates: Gates) -> Objection | None:
    tried, cleared, succeeded = counts.tried or 0, counts.cleared or 0, counts.succeeded or 0
    if not cleared and tried >= gates.min_cleared:
        return Objection(
            Cause.FIX_FAILS, f"the error stayed in all {tried} runs that tried the fix", "Find another fix."
        )
    if cleared < tried * _MIN_CLEARED_SHARE or succeeded < cleared * gates.min_succeeded_share:
        runs = counted(tried, "run")
        reason = f"tried in {runs}, the fix cleared the error in {cleared} and met the goal in {succeeded}"
        remedy = f"Narrow the trigger to where the fix works, or prove it with {_PROOF}."
        return Objection(Cause.MIXED_OUTCOMES, reason, remedy)
    lacks_held_out = 1 if counts.held_out == 0 else 0
    lacking = max(gates.min_cleared - cleared, gates.min_succeeded - succeeded, lacks_held_out)
    if lacking:
        reason = f"the fix worked, with no edit in between, in {counted(succeeded, 'run')}"
        return Objection(Cause.TOO_FEW_CASES, reason, f"It takes {counted(lacking, 'more such run')}, or {_PROOF}.")
    return None


def _doubt_that_it_is_the_repair(counts: HistoryCounts, gates: Gates) -> Objection | None:
    seen, followed = counts.seen, counts.followed or 0
    if followed < seen * gates.min_followed_share:
        reason = f"the fix was followed in only {followed} of the {seen} runs that had the failure"
        remedy = f"Narrow the trigger to where the fix applies, or prove it with {_PROOF}."
        return Objection(Cause.MIXED_OUTCOMES, reason, remedy)
    if (counts.succeeded_alone or 0) * 2 < gates.min_succeeded:
        reason = "the fix may be unrelated to the success: other commands that could be the repair ran beside it"
        return Objection(Cause.MIXED_OUTCOMES, reason, f"Try it alone, with {_PROOF}.")
    return None
