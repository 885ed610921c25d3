"""The one pass over history: where a rule matches a run's steps, and what came of it. All counts are sums of these."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from cauterule_packs.failures import signatures
from cauterule_packs.failures.episodes import commands_after, failed_command
from cauterule_packs.history.model import SHELL, USER, AgentRun, Outcome, Step
from cauterule_packs.replay.blind_spots import may_pass_by_itself
from cauterule_packs.replay.following import Attempt, attempt, plain_retry, shows_error
from cauterule_packs.replay.from_rule import is_prohibition
from cauterule_packs.replay.occasions import Occasion, RecordedRun, is_policy
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.matcher import Firing, command_matches, step_firings, step_guards
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.tasks import Tasks
from cauterule_packs.safety.effects import effects
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import strip_colour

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


def matches(rules: Sequence[Rule], agent_run: AgentRun, window: int, tasks: Tasks | None = None) -> list[Record]:
    """A record for each rule, as if it were the only one."""
    steps, story = _Steps(agent_run), RecordedRun(agent_run, tasks or {})
    records = [Record(rule, [], []) for rule in rules]
    near: dict[int, list[tuple[Record, bool, Occasion | None]]] = defaultdict(list)
    for record in (each for each in records if learned_in(each.rule) in (None, agent_run.project)):
        found, breaches = steps.near(record.rule), _breaches(record, story, agent_run.project)
        for index in found.keys() | breaches.keys():
            near[index].append((record, found.get(index, False), breaches.get(index)))
    for index in sorted(near):  # step by step, since what was parsed last is remembered
        for record, has_error, breach in near[index]:
            match = _match(record.rule, agent_run, index, has_error, breach, window)
            record.matches.extend([match] if match else [])
            if (record.rule.outputs or counts_successes(record.rule)) and not (match and match.advised):
                _note_silence(record, agent_run.project, agent_run.steps[index], has_error)
    return records


def counts_successes(rule: Rule) -> bool:
    """A guard is judged by them, and a learned rewrite may be given one."""
    is_in_question = (rule.guard and not is_policy(rule)) or (rule.instead and learned_in(rule) is not None)
    return bool(rule.commands and is_in_question)


def learned_in(rule: Rule) -> str | None:
    """The project that a learned rule belongs to: empty for this repository, or a benchmark's."""
    fields = rule.document.get("provenance")  # not `rule.provenance`, as this is asked for each rule in each run
    return str(fields.get("project") or "") if isinstance(fields, dict) and "written_from" in fields else None


@functools.cache
def printed_words(pattern: str) -> list[str]:
    """Words that stand in every output, put in lower case, that the pattern matches. The longest is first."""
    words = " ".join(output_pattern(pattern).literals).split()
    return sorted((word for word in words if word.isascii()), key=len, reverse=True) or [""]


class _Texts:
    """One for each step. Rules share what was found in them."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(texts)
        self.whole = "\n".join(self.texts)
        self.found: dict[str, set[int]] = {}

    def with_any(self, words: Iterable[str]) -> set[int]:
        found = set[int]()
        for word in filter(self.whole.__contains__, words):
            if word not in self.found:
                self.found[word] = {index for index, text in enumerate(self.texts) if word in text}
            found |= self.found[word]
        return found


class _Steps:
    """Quick looks for a word, which spare the matcher nearly every step."""

    def __init__(self, agent_run: AgentRun) -> None:
        self.steps = agent_run.steps
        self.commands = _Texts(step.command for step in self.steps)
        self.shown: dict[str, list[int]] = defaultdict(list)
        for index, step in enumerate(self.steps):
            for name in step.shown:
                self.shown[name].append(index)
        self.risks: dict[int, set[str]] = {}

    @functools.cached_property
    def outputs(self) -> _Texts:
        return _Texts(strip_colour(step.output).lower() for step in self.steps)

    def near(self, rule: Rule) -> dict[int, bool]:
        """The steps that are worth a look, each with whether it has the rule's error."""
        near = dict.fromkeys(self.shown.get(rule.id, ()), False)
        every_run_counts = (rule.guard and not is_policy(rule)) or counts_successes(rule)
        running = self.commands.with_any(_last_words(rule.commands)) if rule.advises or every_run_counts else set()
        if not running:
            return near
        printing = self.outputs.with_any(printed_words(each)[0] for each in rule.outputs) if rule.outputs else running
        for index in running if every_run_counts else running & printing:
            if self._may_concern(rule, index):
                has_error = not rule.outputs or (index in printing and _prints(self.steps[index], rule))
                if has_error or every_run_counts:
                    near[index] = has_error
        return near

    def _may_concern(self, rule: Rule, index: int) -> bool:
        step = self.steps[index]
        if (rule.tool == SHELL) != (step.tool == SHELL) and not rule.files:
            return False
        if rule.risks:
            if index not in self.risks:
                self.risks[index] = {each.code for each in effects(step.command)}
            return not self.risks[index].isdisjoint(rule.risks)
        may_be_at_a_success = rule.outputs or rule.guard or rule.instead or 0 in rule.exits
        return bool(may_be_at_a_success) or step.outcome is not Outcome.SUCCEEDED


def _prints(step: Step, rule: Rule) -> bool:
    printed = Output.of(step.output)
    return any(output_pattern(text).search(printed) is not None for text in rule.outputs)


@functools.cache
def _last_words(patterns: tuple[str, ...]) -> list[str]:
    words = ((each.program, *each.plain)[-1] for each in map(command_pattern, patterns))
    return ["" if any(char in word for char in "*?[") else word for word in words] or [""]


def _breaches(record: Record, story: RecordedRun, project: str) -> dict[int, Occasion]:
    """Of a policy, by step. The occasions on which it was kept go into the record."""
    found: dict[int, Occasion] = {}
    for each in story.occasions(record.rule) if is_policy(record.rule) else ():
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
