"""What became of a rule's advice: where it was shown, whether the agent followed it, and whether that worked."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.failures import signatures
from cauterule_packs.failures.episodes import commands_after
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.learn.matching import firings_here
from cauterule_packs.replay.following import Trial, fired_command, trial
from cauterule_packs.replay.from_rule import is_prohibition
from cauterule_packs.replay.tally import learned_in
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.matcher import Firing, step_guards
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import head_and_tail

RECORD_COLUMNS = (
    "rule",
    "failures matched",
    "shown",
    "followed",
    "worked",
    "failed anyway",
    "same fix unaided",
    "false alarms",
)
_KEPT_TEXT = 4000


class Hit(NamedTuple):
    """A step that a rule fires on, that its guard matches, or at which a hook showed it."""

    agent_run: str
    index_of_step: int
    time: float | None
    step: Step  # long text is cut
    shown: bool
    false_alarm: bool  # the step ran, and nothing says that it failed
    by_guard: bool  # only the guard matches
    followed: bool
    worked: bool | None  # None if the fix was not tried to the end with no edit in between


class Counts(NamedTuple):
    steps: int
    followed: int | None  # None for a rule with no fix to follow
    worked: int | None
    failed_anyway: int | None


class RuleRecord(NamedTuple):
    """One rule's hits, oldest first."""

    rule: Rule
    hits: list[Hit]

    @property
    def matched(self) -> int:
        return sum(each.step.failed or each.step.refused for each in self.hits)

    @property
    def false_alarms(self) -> int:
        return sum(each.false_alarm for each in self.hits)

    @property
    def last_matched(self) -> float | None:
        return max((each.time for each in self.hits if each.time and not each.false_alarm), default=None)

    @property
    def cells(self) -> tuple[int | None, ...]:
        """For `RECORD_COLUMNS`, after the first."""
        shown, unaided = self.counts(shown=True), self.counts(shown=False)
        after_showing = shown[1:] if shown.steps else (None, None, None)
        return self.matched, shown.steps, *after_showing, unaided.followed, self.false_alarms

    def counts(self, shown: bool) -> Counts:
        """Where a hook showed the rule, or else at the failures where the agent was on its own."""
        found = [each for each in self.hits if each.shown == shown and (shown or each.step.failed)]
        if not self.rule.fix:
            return Counts(len(found), None, None, None)
        results = [each.worked for each in found]
        return Counts(len(found), sum(each.followed for each in found), results.count(True), results.count(False))

    def as_json(self) -> dict[str, Any]:
        shown = self.counts(shown=True)._asdict()
        return {
            "id": self.rule.id,
            "met": self.matched,
            "shown": shown.pop("steps"),
            **shown,
            "not_shown": self.counts(shown=False)._asdict(),
            "false_alarms": self.false_alarms,
            "last_met": self.last_matched,
        }


def busiest(found: Iterable[RuleRecord]) -> list[RuleRecord]:
    """Those that have something to show, most first."""
    busy = [each for each in found if each.matched or each.false_alarms or each.counts(shown=True).steps]
    return sorted(busy, key=lambda each: -len(each.hits))


def records(
    rules: Sequence[Rule], agent_runs: Iterable[AgentRun], window: int, root: Path | None = None
) -> list[RuleRecord]:
    """With `root`, a rule for another kind of project matches nothing."""
    found = {rule.id: RuleRecord(rule, []) for rule in rules}
    for agent_run in agent_runs:
        for rule, hit in hits_in(rules, agent_run, window, None if agent_run.project else root):
            found[rule.id].hits.append(hit)
    return list(found.values())


def hits_in(
    rules: Sequence[Rule], agent_run: AgentRun, window: int, root: Path | None = None
) -> Iterator[tuple[Rule, Hit]]:
    rules = [rule for rule in rules if learned_in(rule) in (None, agent_run.project)]
    guarding = [rule for rule in rules if rule.guard]
    for index, step in enumerate(agent_run.steps):
        may_have_failed = step.failed or step.refused or step.outcome is Outcome.UNKNOWN
        fired = firings_here(rules, step, root) if may_have_failed else []
        guarded = step_guards(guarding, step) if guarding else []
        found = {each.rule.id: (each, True) for each in guarded} | {each.rule.id: (each, False) for each in fired}
        for firing, by_guard in found.values():
            yield firing.rule, _hit(firing, by_guard, agent_run, index, window)
        # A rule that was edited since may no longer fire where it was shown.
        for rule in (rule for rule in rules if rule.id in step.shown and rule.id not in found) if step.shown else ():
            time = step.time or agent_run.started
            yield rule, Hit(agent_run.id, index, time, _cut(step), True, False, False, False, None)


def _hit(firing: Firing, by_guard: bool, agent_run: AgentRun, index: int, window: int) -> Hit:
    rule, step = firing.rule, agent_run.steps[index]
    if by_guard:  # it has no output to go by, so only a plain success speaks against it
        hidden = firing.match is not None and firing.match.command.exit_hidden
        false_alarm = step.outcome is Outcome.SUCCEEDED and not hidden and not is_prohibition(rule)
    else:
        false_alarm = not (step.failed or step.refused)
    attempt = Trial()
    if rule.fix and step.tool == SHELL and step.outcome is not Outcome.SUCCEEDED:
        failed = fired_command(firing, step)
        if failed is not None:
            attempt = trial(firing, failed, commands_after(agent_run, index, failed.program, window))
    return Hit(
        agent_run.id,
        index,
        step.time or agent_run.started,
        _cut(step),
        rule.id in step.shown,
        false_alarm and not attempt.followed,  # an agent that repairs it saw a failure that we did not
        by_guard,
        attempt.followed,
        _worked(attempt, agent_run),
    )


def _worked(attempt: Trial, agent_run: AgentRun) -> bool | None:
    """A right fix often ends in another failure, such as a test's. One that cannot even start has not worked."""
    if attempt.fix_step is not None and not attempt.succeeded:
        fix = agent_run.steps[attempt.fix_step]
        if fix.failed and signatures.could_not_start(signatures.error_line(fix.output)):
            return False
    return attempt.cleared if attempt.tried else None


def _cut(step: Step) -> Step:
    return step._replace(command=step.command[:_KEPT_TEXT], output=head_and_tail(step.output, _KEPT_TEXT))
