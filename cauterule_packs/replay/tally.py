"""What one trajectory says about a rule."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

from cauterule_packs.history.trajectory import SHELL, Outcome, Step, Trajectory
from cauterule_packs.learn import signatures
from cauterule_packs.learn.episodes import culprit, moves_after
from cauterule_packs.replay.blind_spots import may_pass_by_itself
from cauterule_packs.replay.following import Trial, plain_retry, shows_error, trial
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.matcher import Firing, command_matches, firings
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.shell import Command, parse
from cauterule_packs.text import one_line, strip_colour


class Tally(NamedTuple):
    project: str
    trajectory: str
    fired: tuple[int, ...]  # the steps
    command: str  # of the first of them, or of the first success that a guard would stop
    best: Trial
    retry_cleared: bool | None  # None if there was no plain retry
    fired_unfailed: int  # firings on steps with a hidden exit code and no sign of failure
    successes: int  # plain successes of `when.command`
    other_endings: int  # its runs that printed something other than `when.output`
    error_in_success: bool  # `when.output` stands in one of them
    prompted: bool  # the fix's text stood in a tool's output before the agent first wrote it
    is_passing_trouble: bool  # its error is of a kind that time may cure


def tally(rules: Sequence[Rule], trajectory: Trajectory, window: int) -> dict[int, Tally]:
    """By position in `rules`, for those that the trajectory has something to say about."""
    steps = _Steps(trajectory)
    tallies = {}
    for position, rule in enumerate(rules):
        if rule.is_prose or _project_of(rule) not in (None, trajectory.project):
            continue
        near = steps.running(rule.commands, rule.tool == SHELL)
        if not near:
            continue
        with_error = steps.printing(rule.outputs, near) if rule.outputs else near
        near = near if counts_successes(rule) else with_error
        if near and (found := _tally(rule, trajectory, near, set(with_error), window)):
            tallies[position] = found
    return tallies


def counts_successes(rule: Rule) -> bool:
    """A guard is judged by them, and a learned rewrite may be given one."""
    return bool(rule.commands and (rule.guard or (rule.instead and "written_from" in _provenance(rule))))


def _provenance(rule: Rule) -> dict[str, Any]:
    return rule.document.get("provenance") or {}


def _project_of(rule: Rule) -> str | None:
    return _provenance(rule).get("project") if "written_from" in _provenance(rule) else None


class _Steps:
    """Quick looks for a word, which spare the matcher nearly every step. Rules share what was found."""

    def __init__(self, trajectory: Trajectory) -> None:
        self.steps = trajectory.steps
        self.commands = "\n".join(step.command for step in self.steps)
        self.by_command: dict[tuple[tuple[str, ...], bool], list[int]] = {}
        self.lowered: dict[int, str] = {}

    def running(self, patterns: tuple[str, ...], in_shell: bool) -> list[int]:
        if (patterns, in_shell) not in self.by_command:
            words = [word for word in _last_words(patterns) if word in self.commands]
            self.by_command[patterns, in_shell] = sorted(
                {
                    index
                    for word in words
                    for index, step in enumerate(self.steps)
                    if word in step.command and (step.tool == SHELL) == in_shell and step.outcome != Outcome.NOT_RUN
                }
            )
        return self.by_command[patterns, in_shell]

    def printing(self, patterns: tuple[str, ...], indexes: list[int]) -> list[int]:
        for index in indexes:
            if index not in self.lowered:
                self.lowered[index] = strip_colour(self.steps[index].output).lower()
        found = {
            index
            for pattern in patterns
            for word in [longest_word(pattern)]
            for index in indexes
            if word in self.lowered[index]
            and output_pattern(pattern).search(Output.of(self.steps[index].output)) is not None
        }
        return sorted(found)


@functools.cache
def _last_words(patterns: tuple[str, ...]) -> list[str]:
    return [(each.program, *each.plain)[-1] for each in map(command_pattern, patterns)] or [""]


@functools.cache
def longest_word(pattern: str) -> str:
    """A word that stands in every output, put in lower case, that the pattern matches."""
    words = " ".join(output_pattern(pattern).literals).split()
    return max((word for word in words if word.isascii()), key=len, default="")


def _tally(rule: Rule, trajectory: Trajectory, indexes: list[int], with_error: set[int], window: int) -> Tally | None:
    fired: list[tuple[int, Firing]] = []
    successes: list[Step] = []
    error_in_success, other_endings = False, 0
    for index in indexes:
        step, has_error = trajectory.steps[index], index in with_error
        if has_error and (found := firings([rule], step.command, step.output, step.exit, step.tool, _cwd(step))):
            fired.append((index, found[0]))
        elif (rule.outputs or rule.guard) and (commands := _commands_in_question(rule, step)):
            other_endings += bool(step.output.strip())
            if step.outcome == Outcome.SUCCEEDED and not all(command.exit_hidden for command in commands):
                successes.append(step)
                error_in_success |= has_error and bool(rule.outputs)
    if not (fired or successes or other_endings):
        return None
    best, retry_cleared = Trial(), None
    for index, firing in fired if rule.tool == SHELL else ():
        step = trajectory.steps[index]
        failed = firing.match.command if firing.match else culprit(step, signatures.complaint(step.output))
        if failed is not None:
            moves = moves_after(trajectory, index, failed.program, window)
            best = max(best, trial(firing, failed, moves), key=lambda each: each[:5]) if rule.fix else best
            if retry := plain_retry(failed, moves):
                retry_cleared = bool(retry_cleared) or (retry.succeeded and not shows_error(rule, retry))
    return Tally(
        trajectory.project,
        trajectory.id,
        tuple(index for index, _ in fired),
        one_line(successes[0].command if successes and rule.guard else fired[0][1].line if fired else ""),
        best,
        retry_cleared,
        sum(not trajectory.steps[index].failed for index, _ in fired),
        len(successes),
        other_endings,
        error_in_success,
        best.followed and _prompted(rule, trajectory, fired[0][1].line),
        best.succeeded and may_pass_by_itself(_error(rule, trajectory.steps[fired[0][0]])),
    )


def _commands_in_question(rule: Rule, step: Step) -> list[Command]:
    if rule.commands:
        return [match.command for match in command_matches(rule, step.command)]
    return [each for each in parse(step.command).commands if each.does_work] if step.tool == SHELL else []


def _error(rule: Rule, step: Step) -> str:
    return " ".join([*rule.outputs, signatures.complaint(step.output)])


def _cwd(step: Step) -> str | None:
    return None if step.cwd.startswith(("/", "~")) else step.cwd


def _prompted(rule: Rule, trajectory: Trajectory, failed_line: str) -> bool:
    pieces = [piece.strip() for text in placeholders.split(rule.fix)[0] for piece in text.split("&&")]
    for piece in (each for each in pieces if len(each) > 3 and each not in failed_line):
        first = next((step for step in trajectory.steps if piece in step.command or piece in step.output), None)
        if first is not None and piece not in first.command and first.tool != "user":
            return True
    return False
