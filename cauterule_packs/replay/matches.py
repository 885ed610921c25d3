"""The one pass over history: where a rule matches a run's steps, and what came of it. All counts are sums of these."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from cauterule_packs.failures import signatures
from cauterule_packs.failures.episodes import commands_after, failed_command
from cauterule_packs.history.model import SHELL, USER, AgentRun, Outcome, Step
from cauterule_packs.replay.blind_spots import may_pass_by_itself
from cauterule_packs.replay.following import Attempt, attempt, plain_retry, prints_error, shows_error
from cauterule_packs.replay.from_rule import is_prohibition
from cauterule_packs.replay.near import ByOutput, Steps
from cauterule_packs.replay.occasions import Occasion, RecordedRun, is_policy
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.matcher import Firing, command_matches, step_firings, step_guards
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.tasks import Tasks
from cauterule_packs.shell.parse import parse

_KEPT_COMMAND = 1000


class Match(NamedTuple):
    """A step at which a rule advises, at which its guard acts, or at which a hook showed it."""

    project: str
    agent_run: str
    index_of_step: int
    time: float | None
    command: str
    failed: bool  # or was refused
    shown: bool
    advised: bool = False
    guarded: bool = False
    false_alarm: bool = False  # the step ran, and nothing says that it failed
    unknown: Sequence[str] = ()  # the rule's conditions that the record cannot answer
    retry_cleared: bool | None = None  # None if there was no plain retry
    prompted: bool = False  # the fix's text stood in a tool's output before the agent first wrote it
    is_passing_trouble: bool = False  # its error is of a kind that time may end
    attempt: Attempt = Attempt()

    @property
    def place(self) -> tuple[str, int]:
        return self.agent_run, self.index_of_step


class Silence(NamedTuple):
    """The times in one run that a rule was near, and had nothing to say."""

    project: str
    successes: int = 0
    other_endings: int = 0  # it printed something other than `when.output`
    error_in_success: bool = False  # `when.output` stands in the output of a success
    kept: int = 0  # the occasions on which a policy was kept
    undecided: int = 0  # and those of which the transcript does not tell


class Record(NamedTuple):
    """What history holds on one rule, oldest first."""

    rule: Rule
    matches: list[Match]
    silences: list[Silence]

    @classmethod
    def of(cls, rule: Rule, runs: Sequence[Any]) -> "Record":
        """From the matches and the silences of each run."""
        found = [Match._make((*row[:-1], Attempt._make(row[-1]))) for rows, _ in runs for row in rows]
        return cls(rule, found, [Silence._make(row) for _, rows in runs for row in rows])


class Pass:
    """Many rules, to be matched on run after run."""

    def __init__(self, rules: Sequence[Rule], window: int, tasks: Tasks) -> None:
        self._rules, self._window, self._tasks = rules, window, tasks
        self._by_output = ByOutput(rules)
        # These count in a run that never had their error, too.
        self._guards = {position for position, rule in enumerate(rules) if rule.guard or counts_successes(rule)}

    def over(self, agent_run: AgentRun) -> dict[int, Record]:
        """By position, the record of each rule that has one, as if it were the only rule."""
        steps, story = Steps(agent_run.steps), RecordedRun(agent_run, self._tasks)
        shown: dict[str, list[int]] = defaultdict(list)
        for index, step in enumerate(agent_run.steps):
            for name in step.shown:
                shown[name].append(index)
        positions = self._guards | self._by_output.near(agent_run.steps)
        positions |= {position for position, rule in enumerate(self._rules if shown else ()) if rule.id in shown}
        records = {position: Record(self._rules[position], [], []) for position in positions}
        near: dict[int, list[tuple[Record, bool, Occasion | None]]] = defaultdict(list)
        for record in (each for each in records.values() if learned_in(each.rule) in (None, agent_run.project)):
            found = dict.fromkeys(shown.get(record.rule.id, ()), False) | _near(record.rule, agent_run, steps)
            breaches = _breaches(record, story, steps, agent_run.project) if is_policy(record.rule) else {}
            for index in found.keys() | breaches.keys():
                near[index].append((record, found.get(index, False), breaches.get(index)))
        for index in sorted(near):  # step by step, since what was parsed last is remembered
            for record, has_error, breach in near[index]:
                match = _match(record.rule, agent_run, index, has_error, breach, self._window)
                record.matches.extend([match] if match else [])
                if (record.rule.outputs or counts_successes(record.rule)) and not (match and match.advised):
                    _note_silence(record, agent_run.project, agent_run.steps[index], has_error)
        return {position: record for position, record in records.items() if record.matches or record.silences}


def counts_successes(rule: Rule) -> bool:
    """A guard is judged by them, and a learned rewrite may be given one."""
    is_in_question = (rule.guard and not is_policy(rule)) or (rule.instead and learned_in(rule) is not None)
    return bool(rule.commands and is_in_question)


def learned_in(rule: Rule) -> str | None:
    """The project that a learned rule belongs to: empty for this repository, or a benchmark's."""
    fields = rule.document.get("provenance")  # not `rule.provenance`, as this is asked for each rule in each run
    return str(fields.get("project") or "") if isinstance(fields, dict) and "written_from" in fields else None


def _near(rule: Rule, agent_run: AgentRun, steps: Steps) -> dict[int, bool]:
    """The steps that are worth a look, each with whether it has the rule's error."""
    every_call_counts = (rule.guard and not is_policy(rule)) or counts_successes(rule)
    running = steps.running(rule) if rule.advises or every_call_counts else set()
    if not running:
        return {}
    printing = steps.printing(rule) if rule.outputs else running
    near, found = running if every_call_counts else running & printing, {}
    for index in steps.risking(rule, near) if rule.risks else near:
        step = agent_run.steps[index]
        if _may_concern(rule, step):
            has_error = not rule.outputs or (index in printing and prints_error(rule, step))
            if has_error or every_call_counts:
                found[index] = has_error
    return found


def _may_concern(rule: Rule, step: Step) -> bool:
    if (rule.tool == SHELL) != (step.tool == SHELL) and not rule.files:
        return False
    may_be_at_a_success = rule.outputs or rule.guard or rule.instead or rule.risks or 0 in rule.exits
    return bool(may_be_at_a_success) or step.outcome is not Outcome.SUCCEEDED


def _breaches(record: Record, story: RecordedRun, steps: Steps, project: str) -> dict[int, Occasion]:
    """Of a policy, by step. The occasions on which it was kept go into the record."""
    found: dict[int, Occasion] = {}
    for each in story.occasions(record.rule, steps):
        if each.breach or each.index_of_step not in found:
            found[each.index_of_step] = each
    if others := [each.is_decided for each in found.values() if not each.breach]:
        record.silences.append(Silence(project, kept=others.count(True), undecided=others.count(False)))
    return {index: each for index, each in found.items() if each.breach}


def _match(
    rule: Rule, agent_run: AgentRun, index: int, has_error: bool, occasion: Occasion | None, window: int
) -> Match | None:
    step = agent_run.steps[index]
    advice = step_firings([rule], step) if has_error and _has_ended(step) else []
    guards = step_guards([rule], step) if rule.guard and not is_policy(rule) else []
    guards += [occasion.breach] if occasion and occasion.breach else []
    if not (advice or guards or rule.id in step.shown):
        return None
    failed, time = step.failed or step.refused, step.time or agent_run.started
    match = Match(
        agent_run.project, agent_run.id, index, time, step.command[:_KEPT_COMMAND], failed, rule.id in step.shown
    )
    if not (advice or guards):  # the rule was edited since it was shown
        return match
    firing = (advice or guards)[0]
    match = match._replace(advised=bool(advice), guarded=bool(guards), unknown=firing.unknown)
    if occasion:
        match = match._replace(command=occasion.subject[:_KEPT_COMMAND])
    if step.tool == SHELL and not step.refused and (advice or step.outcome is not Outcome.SUCCEEDED):
        match = _with_what_followed(match, firing, agent_run, window)
    if advice:  # an agent that repairs it saw a failure that we did not
        return match._replace(false_alarm=not failed and not match.attempt.followed)
    is_plain_success = step.outcome is Outcome.SUCCEEDED and not (firing.match and firing.match.command.exit_hidden)
    return match._replace(false_alarm=is_plain_success and not firing.unknown and not is_prohibition(rule))


def _has_ended(step: Step) -> bool:
    return step.outcome is not Outcome.NOT_RUN or step.refused


def _with_what_followed(match: Match, firing: Firing, agent_run: AgentRun, window: int) -> Match:
    rule, step = firing.rule, agent_run.steps[match.index_of_step]
    error = signatures.error_line(step.output)
    failed = firing.match.command if firing.match else failed_command(step, error)
    if failed is None:
        return match
    later = commands_after(agent_run, match.index_of_step, failed.program, window)
    made, retry = attempt(firing, failed, error, later) if rule.fix else Attempt(), plain_retry(failed, later)
    return match._replace(
        attempt=made,
        retry_cleared=retry and retry.succeeded and not shows_error(rule, retry),
        prompted=made.followed and _prompted(rule, agent_run, step.command),
        is_passing_trouble=made.succeeded and may_pass_by_itself(" ".join([*rule.outputs, error]), rule.fix),
    )


def _note_silence(record: Record, project: str, step: Step, has_error: bool) -> None:
    if step.tool != SHELL or not _has_ended(step):
        return
    if record.rule.commands:
        found = [each.command for each in command_matches(record.rule, step.command)]
    else:
        found = [each for each in parse(step.command).commands if has_error and record.rule.outputs and each.does_work]
    if found:
        never_started = step.failed and signatures.could_not_start(signatures.error_line(step.output))
        succeeded = step.outcome is Outcome.SUCCEEDED and not all(each.exit_hidden for each in found)
        _, successes, endings, misleads, *rest = record.silences.pop() if record.silences else Silence(project)
        endings += bool(step.output.strip()) and not never_started
        misleads |= succeeded and has_error and bool(record.rule.outputs)
        record.silences.append(Silence(project, successes + succeeded, endings, misleads, *rest))


def _prompted(rule: Rule, agent_run: AgentRun, failed_line: str) -> bool:
    pieces = [piece.strip() for text in placeholders.split(rule.fix)[0] for piece in text.split("&&")]
    for piece in (each for each in pieces if len(each) > 3 and each not in failed_line):
        first = next((step for step in agent_run.steps if piece in step.command or piece in step.output), None)
        if first is not None and piece not in first.command and first.tool != USER:
            return True
    return False
