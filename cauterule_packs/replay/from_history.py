"""Evidence from history, counted by trajectory."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from cauterule_packs.history.trajectory import SHELL, Outcome, Step, Trajectory
from cauterule_packs.learn import signatures
from cauterule_packs.learn.episodes import culprit, moves_after
from cauterule_packs.learn.mining import trajectory_mark
from cauterule_packs.replay.following import Trial, plain_retry, shows_error, trial
from cauterule_packs.replay.verdict import Evidence, Objection
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.config import Gates
from cauterule_packs.rules.matcher import Firing, command_matches, firings
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.safety import is_destructive
from cauterule_packs.text import counted, one_line

_MOST_STEPS_SHOWN = 20
_MIN_CLEARED_SHARE = 2 / 3


class Tally(NamedTuple):
    """What one trajectory says about one rule."""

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


def history_evidence(rules: Sequence[Rule], trajectories: Iterable[Trajectory], gates: Gates) -> list[Evidence]:
    tallies: list[list[Tally]] = [[] for _ in rules]
    for trajectory in trajectories:
        for position, each in tally(rules, trajectory, gates.window).items():
            tallies[position].append(each)
    return [weigh(rule, found, gates) for rule, found in zip(rules, tallies, strict=True)]


def tally(rules: Sequence[Rule], trajectory: Trajectory, window: int) -> dict[int, Tally]:
    """By position in `rules`, for those that the trajectory has something to say about."""
    steps = [(index, step) for index, step in enumerate(trajectory.steps) if step.outcome != Outcome.NOT_RUN]
    commands = "\n".join(step.command for _, step in steps)
    outputs = _Outputs(trajectory)
    tallies = {}
    for position, rule in enumerate(rules):
        if rule.is_prose or _project_of(rule) not in (None, trajectory.project):
            continue
        near = steps
        if rule.commands:
            needles = [(each.program, *each.plain)[-1] for each in map(command_pattern, rule.commands)]
            needles = [needle for needle in needles if needle in commands]
            near = [each for needle in needles for each in steps if needle in each[1].command]
            near = sorted(dict(near).items()) if len(needles) > 1 else near
        if near and (found := _tally(rule, trajectory, near, outputs, window)):
            tallies[position] = found
    return tallies


def weigh(rule: Rule, tallies: Sequence[Tally], gates: Gates) -> Evidence:
    """Projects are not pooled: the evidence is this repository's, or else that of the one that saw it most."""
    by_project = defaultdict(list)
    for each in tallies:
        by_project[each.project].append(each)
    fired = {project: sum(bool(each.fired) for each in found) for project, found in by_project.items()}
    project = max(fired, key=lambda name: (bool(fired[name]), name == "", fired[name]), default="")
    facts = _facts(rule, project, by_project[project])
    objections = [*_noise(rule, facts, by_project[project]), *_doubts(rule, facts, gates)]
    summary = f"seen in {counted(facts['seen'], 'run')}"
    if facts["followed"] is not None:
        summary += f", fix followed in {facts['followed']}"
    if facts["tried"]:
        summary += (
            f"; with no edit in between, error cleared in {facts['cleared']} and goal met in {facts['succeeded']}"
        )
    return Evidence(summary, facts, tuple(objections), proves=bool(rule.fix) and not objections)


def _project_of(rule: Rule) -> str | None:
    provenance = rule.document.get("provenance") or {}
    return provenance.get("project") if "written_from" in provenance else None


class _Outputs(dict[int, Output]):
    """Each step's output is normalised once, and only if some rule looks at it."""

    def __init__(self, trajectory: Trajectory) -> None:
        self.steps = trajectory.steps

    def __missing__(self, index: int) -> Output:
        return self.setdefault(index, Output.of(self.steps[index].output))


def _tally(
    rule: Rule, trajectory: Trajectory, steps: list[tuple[int, Step]], outputs: _Outputs, window: int
) -> Tally | None:
    fired: list[tuple[int, Firing]] = []
    successes: list[Step] = []
    error_in_success, other_endings = False, 0
    patterns = [output_pattern(text) for text in rule.outputs]
    counts_successes = bool(rule.guard) or "written_from" in (rule.document.get("provenance") or {})
    for index, step in steps:
        if (step.tool == SHELL) != (rule.tool == SHELL):
            continue
        has_error = not patterns or any(pattern.search(outputs[index]) is not None for pattern in patterns)
        if has_error and (found := firings([rule], step.command, step.output, step.exit, step.tool, _cwd(step))):
            fired.append((index, found[0]))
        elif (counts_successes or (has_error and patterns)) and (matches := command_matches(rule, step.command)):
            other_endings += bool(step.output.strip())
            if step.outcome == Outcome.SUCCEEDED and not all(match.command.exit_hidden for match in matches):
                successes.append(step)
                error_in_success |= has_error and bool(patterns)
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
    )


def _cwd(step: Step) -> str | None:
    return None if step.cwd.startswith(("/", "~")) else step.cwd


def _prompted(rule: Rule, trajectory: Trajectory, failed_line: str) -> bool:
    pieces = [piece.strip() for text in placeholders.split(rule.fix)[0] for piece in text.split("&&")]
    for piece in (each for each in pieces if len(each) > 3 and each not in failed_line):
        first = next((step for step in trajectory.steps if piece in step.command or piece in step.output), None)
        if first is not None and piece not in first.command and first.tool != "user":
            return True
    return False


def _facts(rule: Rule, project: str, tallies: list[Tally]) -> dict[str, Any]:
    seen = [each for each in tallies if each.fired]
    followed = [each for each in seen if each.best.followed]
    tried = [each for each in seen if each.best.tried]
    retried = [each for each in seen if each.retry_cleared is not None]
    written_from = (rule.document.get("provenance") or {}).get("written_from")
    held_out = None
    if isinstance(written_from, list):
        held_out = sum(each.best.succeeded and trajectory_mark(each.trajectory) not in written_from for each in tried)
    return {
        "project": project or None,
        "seen": len(seen),
        "followed": len(followed) if seen and rule.fix else None,
        "tried": len(tried) if seen and rule.fix else None,
        "cleared": sum(each.best.cleared for each in tried) if tried else None,
        "succeeded": sum(each.best.succeeded for each in tried) if tried else None,
        "succeeded_alone": sum(each.best.alone for each in tried) if tried else None,
        "held_out": held_out if tried else None,
        "retries": len(retried) or None,
        "retries_cleared": sum(bool(each.retry_cleared) for each in retried) if retried else None,
        "command_successes": sum(each.successes for each in tallies) if rule.guard or written_from else None,
        "error_in_success": any(each.error_in_success for each in tallies),
        "fix_first_seen_in_output": followed[0].prompted if followed else None,
        "steps": [
            {
                "trajectory": each.trajectory,
                "step": each.fired[0],
                "command": each.command,
                "fix_step": each.best.fix_step,
                "cleared": each.best.cleared if each.best.tried else None,
                "succeeded": each.best.succeeded if each.best.tried else None,
            }
            for each in seen[-_MOST_STEPS_SHOWN:]
        ],
    }


def _noise(rule: Rule, facts: dict[str, Any], tallies: list[Tally]) -> Iterable[Objection]:
    stopped = [each for each in tallies if each.successes]
    if rule.guard and stopped and not rule.policy and not all(map(is_destructive, rule.commands)):
        yield Objection(
            "noisy",
            f"the guard matches {counted(facts['command_successes'], 'command')} that succeeded, "
            f"such as `{stopped[0].command}`",
            "Narrow when.command, drop the guard, or mark it `policy: true` if the command is unwanted anyway.",
        )
    if facts["error_in_success"] and (wrong := sum(each.fired_unfailed for each in tallies)):
        yield Objection(
            "noisy",
            f"successful runs print when.output too, so it fired on {counted(wrong, 'step')} with no sign of failure",
            "Use text in when.output that only the failure prints.",
        )


def _doubts(rule: Rule, facts: dict[str, Any], gates: Gates) -> Iterable[Objection]:
    seen, followed, tried = facts["seen"], facts["followed"], facts["tried"]
    cleared, succeeded = facts["cleared"] or 0, facts["succeeded"] or 0
    prove = "a scenario or `cauter replay --live`"
    if not seen:
        yield Objection(
            "never-seen", "it fires on no recorded step", "Add a scenario, or ingest a run that has the failure."
        )
    elif (facts["retries_cleared"] or 0) >= max(gates.min_cleared, facts["retries"] or 0) * _MIN_CLEARED_SHARE and (
        facts["retries_cleared"] >= succeeded / 2
    ):
        reason = f"a plain retry cleared it in {facts['retries_cleared']} of {counted(facts['retries'], 'run')}"
        yield Objection("heals-itself", reason, "Narrow the trigger to the cases that a retry does not cure.")
    elif not rule.fix:
        return
    elif not tried:
        how = "only with an edit in between, or without a retry" if followed else "in none"
        yield Objection(
            "fix-untried", f"seen in {counted(seen, 'run')}; the fix was followed {how}", f"Try it with {prove}."
        )
    elif not cleared and tried >= gates.min_cleared:
        yield Objection("fix-fails", f"the error stayed in all {tried} runs that tried the fix", "Find another fix.")
    elif cleared < tried * _MIN_CLEARED_SHARE or succeeded < cleared * gates.min_succeeded_share:
        reason = (
            f"tried in {counted(tried, 'run')}, the fix cleared the error in {cleared} and met the goal in {succeeded}"
        )
        yield Objection(
            "mixed-outcomes", reason, f"Narrow the trigger to where the fix works, or prove it with {prove}."
        )
    elif short := max(gates.min_cleared - cleared, gates.min_succeeded - succeeded, facts["held_out"] == 0, 0):
        reason = f"the fix worked, with no edit in between, in {counted(succeeded, 'run')}"
        yield Objection("too-few-cases", reason, f"It takes {counted(int(short), 'more such run')}, or {prove}.")
    elif followed < seen * gates.min_followed_share:
        reason = f"the fix was followed in only {followed} of the {seen} runs that had the failure"
        yield Objection(
            "mixed-outcomes", reason, f"Narrow the trigger to where the fix applies, or prove it with {prove}."
        )
    elif facts["succeeded_alone"] * 2 < gates.min_succeeded:
        reason = "the fix may be a bystander: other commands that could be the repair ran beside it"
        yield Objection("mixed-outcomes", reason, f"Try it alone, with {prove}.")
