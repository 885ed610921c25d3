"""Evidence from other rules' scenarios, for a rule that has none."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from cauterule_packs.grounding.known_errors import as_failure
from cauterule_packs.grounding.reading import Certainty, read_directive
from cauterule_packs.replay.experiment import firing_on, runs_as_json
from cauterule_packs.replay.fairness import Fairness
from cauterule_packs.replay.library import MOST_BORROWED, Library, Offer, offers_of
from cauterule_packs.replay.run import COMMAND, FIX, FIX_RUN, Played
from cauterule_packs.replay.scenario import ScenarioResult, try_scenario
from cauterule_packs.replay.verdict import Blame, Cause, Evidence, Objection
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.rule import Rule, Scenario
from cauterule_packs.sandbox.shell import Setting
from cauterule_packs.text import one_line

_MOST_MEANINGS = 8  # a trigger that fits more of the packs' failures describes none of them
_WRITE_THE_FIX = "Write the command as `do.run` or `do.instead`."
_WRITE_A_SCENARIO = "Write a scenario of the rule's own."
# Since 2.33 a plain `git pull` of diverged branches stops until the user has chosen a way, as most have.
_GIT_ASKS_HOW_TO_PULL, _PULL_BY_MERGING = "divergent branches", "git config --global pull.rebase false"


class Finding(StrEnum):
    WORKED = "worked"
    FAILED = "failed"  # the same error came back
    HARMED = "harmed"
    DOUBTFUL = "doubtful"  # the check failed, and may only be asking for its own fix
    NOTHING = "no evidence"


class _Reading(NamedTuple):
    rule: Rule  # with the pattern and the fix that it would have for this scenario
    offer: Offer
    certainty: Certainty


class _Attempt(NamedTuple):
    offer: Offer
    result: ScenarioResult
    fix: str  # filled in
    finding: Finding
    is_sure: bool  # that this is the failure and the fix that the rule means
    rider: str | None = None  # a command of the fix that the scenario does not test

    @property
    def told(self) -> str:
        how = " (with git set to merge on a pull)" if _PULL_BY_MERGING in self.result.scenario.setup else ""
        return f"`{one_line(self.fix, 120)}`{how} in the scenario of {one_line(self.offer.name, 120)}"


def borrowed_evidence(rule: Rule, library: Library, setting: Setting) -> Evidence | None:
    """None where no pack can make the failure happen."""
    offers, is_sure = offers_for(rule, library)
    readings = list(_readings(rule, offers, Certainty.CERTAIN if is_sure else Certainty.ONE_WAY))
    if sure := [each for each in readings if each.certainty != Certainty.GUESS]:
        attempts = [attempt for each in sure if (attempt := _attempt(*each, setting))]
        return _weigh(attempts) if attempts else None
    if readings:
        reason = f"the directive may mean `{one_line(readings[0].rule.fix, 120)}`, but says more than that"
    elif offers and rule.is_text_only:
        reason = f"{offers[0].owner.id} can make such a failure happen, but the directive names no command to try"
    else:
        return None
    return _evidence(reason, [], None, Objection(Cause.FIX_NOT_CHECKABLE, reason, _WRITE_THE_FIX))


def offers_for(rule: Rule, library: Library) -> tuple[list[Offer], bool]:
    """And whether theirs is surely the failure that the rule means."""
    if rule.is_text_only:
        owners, is_sure = library.meant_by(rule.trigger)
        return offers_of(owners) if len(owners) <= _MOST_MEANINGS else [], is_sure
    # With no error of its own, a rule may be about a failure of its command that no pack has.
    return library.fired_on_by(rule), bool(rule.outputs)


def _readings(rule: Rule, offers: list[Offer], most: Certainty) -> Iterator[_Reading]:
    for offer in offers[:MOST_BORROWED]:
        owner = offer.owner
        grounded = rule._replace(commands=owner.commands, outputs=owner.outputs) if rule.is_text_only else rule
        failure = as_failure(offer.scenario.command, next((each.output for each in owner.examples("fires")), ""))
        if grounded.fix:
            yield _Reading(grounded, offer, most)
        elif failure and (read := read_directive(rule.directive, failure)):
            if rule.is_text_only and read.fix.command:
                grounded = grounded._replace(commands=(read.fix.command,))
            text = read.fix.text
            fixed = grounded._replace(instead=text) if read.fix.kind == "instead" else grounded._replace(run=text)
            yield _Reading(fixed, offer, min(most, read.certainty))


def _attempt(rule: Rule, offer: Offer, certainty: Certainty, setting: Setting) -> _Attempt | None:
    """None where the rule does not fire after all."""
    result = _try(rule, offer.scenario, setting)
    if (last := _fix_step(result)) and last.exit and "git pull" in rule.fix and _GIT_ASKS_HOW_TO_PULL in last.output:
        result = _try(rule, offer.scenario._replace(setup=f"{offer.scenario.setup}\n{_PULL_BY_MERGING}"), setting)
    cause = result.objection and result.objection.cause
    if cause in (Cause.TRIGGER_MISSES, Cause.NOT_REPRODUCED, Cause.SCENARIO_BROKEN):
        return None
    first = next((each for each in result.runs[FIX_RUN] if each.stage == COMMAND), None)
    firing = first and firing_on(rule, first)
    if not (first and firing):
        return _Attempt(offer, result, rule.fix, Finding.NOTHING, False)
    fix = placeholders.fill(rule.fix, {**firing.captures, "args": firing.match.args if firing.match else ""}).strip()
    fairness = Fairness(offer, fix, first.output)
    finding = _finding(rule, offer, result, fairness)
    rider = _rider(rule, result.scenario, fairness, setting) if finding == Finding.WORKED else None
    return _Attempt(offer, result, fix, Finding.NOTHING if rider else finding, certainty == Certainty.CERTAIN, rider)


def _rider(rule: Rule, scenario: Scenario, fairness: Fairness, setting: Setting) -> str | None:
    """A command that the repair does as well without. Standing beside a right fix proves nothing about it."""
    if aimed_elsewhere := fairness.untested_part():
        return aimed_elsewhere
    for text, plain in fairness.possible_riders(rule.fix).items():
        plain = placeholders.escape(plain)
        shorter = rule._replace(run=rule.run.replace(text, plain), instead=rule.instead.replace(text, plain))
        if _try(shorter, scenario, setting).objection is None:
            return text
    return None


def _try(rule: Rule, scenario: Scenario, setting: Setting) -> ScenarioResult:
    return try_scenario(rule, scenario._replace(fix=""), setting._replace(keep=None), is_borrowed=True)


def _fix_step(result: ScenarioResult) -> Played | None:
    return next((each for each in result.runs[FIX_RUN] if each.stage == FIX), None)


def _finding(rule: Rule, offer: Offer, result: ScenarioResult, fairness: Fairness) -> Finding:
    if result.objection is None:
        return Finding.WORKED
    if result.objection.cause == Cause.FIX_HARMS:
        return Finding.HARMED if fairness.check_counts() else Finding.DOUBTFUL
    last = _fix_step(result)
    if result.objection.cause != Cause.FIX_FAILS or last is None:
        return Finding.NOTHING
    # Another error than the first may be the fix's own, for want of a network, a program or a file.
    again = last._replace(command=offer.scenario.command)
    came_back = last.exit == 0 or firing_on(rule, again) or firing_on(offer.owner, again)
    return Finding.FAILED if came_back and fairness.failure_counts() else Finding.NOTHING


def _weigh(attempts: list[_Attempt]) -> Evidence:
    """Each owner is one failure. The fix must repair at least half of those where it had its chance, and harm none."""
    worked, failed, harmed, doubtful = (
        [each for each in attempts if each.finding == kind] for kind in list(Finding)[:4]
    )
    unrepaired = {each.offer.owner.id for each in failed}
    repaired = {each.offer.owner.id for each in worked} - unrepaired
    if repaired and len(repaired) >= len(unrepaired) and not harmed and not doubtful:
        more = f", and in {len(worked) - 1} more" if worked[1:] else ""
        but = f"; it does not repair {', '.join(sorted(unrepaired))}" if unrepaired else ""
        return _evidence(f"the check held after {worked[0].told}{more}{but}", attempts, worked[0])
    shown = next(iter([*harmed, *doubtful, *failed, *attempts]))
    objection = _objection(shown, worked)
    reason = objection.reason if objection else f"no evidence from {shown.told}: {_what_happened(shown)}"
    return _evidence(reason, attempts, shown, objection, proves=False)


def _objection(shown: _Attempt, worked: list[_Attempt]) -> Objection | None:
    found = shown.result.objection
    if found is None:
        return None
    if shown.finding == Finding.NOTHING:
        cannot_run = found.cause.blame == Blame.MACHINE and not _fix_step(shown.result)
        reason = f"{shown.offer.owner.id} has a scenario, but {found.reason}"
        return found._replace(reason=reason) if cannot_run else None
    reason = f"with {shown.told}, {found.reason}"
    if worked:
        return Objection(Cause.MIXED_OUTCOMES, f"{reason}; it worked in {worked[0].offer.name}", "Narrow the trigger.")
    if shown.finding == Finding.DOUBTFUL:
        return Objection(Cause.MIXED_OUTCOMES, f"{reason}; that check was written for another fix", _WRITE_A_SCENARIO)
    if not shown.is_sure:
        return Objection(Cause.FIX_NOT_CHECKABLE, f"{reason}; the rule can be read in other ways", _WRITE_THE_FIX)
    return found._replace(reason=reason)


def _what_happened(attempt: _Attempt) -> str:
    found = attempt.result.objection
    return found.reason if found else f"nothing there tests what `{one_line(attempt.rider or '', 80)}` does"


def _evidence(
    summary: str,
    attempts: list[_Attempt],
    shown: _Attempt | None,
    objection: Objection | None = None,
    proves: bool = True,
) -> Evidence:
    rows = [
        {"rule": each.offer.owner.id, "name": each.offer.scenario.name or None, "fix": each.fix, "result": each.finding}
        for each in attempts
    ]
    facts = {
        "rule": shown and shown.offer.owner.id,
        "name": shown and (shown.offer.scenario.name or None),
        "fix": shown and shown.fix,
        "sandboxed": shown and shown.result.sandboxed,
        "scenarios": rows,
        **(runs_as_json(shown.result.runs) if shown else {}),
    }
    return Evidence(summary, facts, (objection,) if objection else (), proves and not objection)
