"""How often each rule's failure came up before the rule was merged, and after."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cauterule_packs.failures.clusters import Failure
from cauterule_packs.git.process import Git
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.reports.outcomes import Outcomes

BEFORE_AFTER_COLUMNS = ("rule", "runs before", "failed in", "calls lost", "runs after", "failed in", "calls lost")


class Stretch(NamedTuple):
    runs: int
    hit: int  # the runs with the failure
    estimated_steps: int


class BeforeAfter(NamedTuple):
    id: str
    merged: int  # seconds since the epoch
    before: Stretch
    after: Stretch

    @property
    def cells(self) -> tuple[int, ...]:
        return (*self.before, *self.after)

    def as_json(self) -> dict[str, Any]:
        return {**self._asdict(), "before": self.before._asdict(), "after": self.after._asdict()}


def before_and_after(
    project: Project, found: Sequence[Outcomes], failures: Sequence[Failure], started: Mapping[str, float]
) -> list[BeforeAfter]:
    """For the committed rules that match a failure, the costliest first. `started` has the runs of known time."""
    at = {each.place: each for each in failures if each.agent_run in started}
    added, merges = _added(Git(project.root)), []
    for rule, matches in found:
        matched = [at[each.place] for each in matches if each.advised and each.place in at]
        if matched and rule.path and not rule.fallback and (merged := added.get(project.relative(rule.path))):
            before = {name for name, time in started.items() if time < merged}
            merges.append(
                BeforeAfter(rule.id, merged, _stretch(before, matched), _stretch(started.keys() - before, matched))
            )
    return sorted(merges, key=lambda each: -each.before.estimated_steps - each.after.estimated_steps)


def _stretch(runs: set[str], failures: Sequence[Failure]) -> Stretch:
    within = [each for each in failures if each.agent_run in runs]
    return Stretch(len(runs), len({each.agent_run for each in within}), sum(each.cost for each in within))


def _added(git: Git) -> dict[str, int]:
    """When each file first reached this branch: for one that was merged, the time of the merge."""
    options = ("--first-parent", "--diff-merges=first-parent", "--diff-filter=A", "--no-renames", "--no-show-signature")
    log = git.lookup("log", *options, "--name-only", "-z", "--format=%x01%ct", "HEAD", "--", FOLDER) or ""
    commits = (each.split("\0") for each in log.split("\x01")[1:])
    return {path.lstrip("\n"): int(time) for time, *paths in commits for path in paths}
