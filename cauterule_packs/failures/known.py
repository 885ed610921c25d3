"""What `learn` leaves for the hook: the failures that keep coming back, and the rules that matter most."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cauterule_packs import cache
from cauterule_packs.failures import signatures
from cauterule_packs.history.model import Outcome, Step
from cauterule_packs.project import Project
from cauterule_packs.rules.event import SHELL

KNOWN_AFTER = 3  # agent runs
RECENT_RUNS = 50


class KnownFailure(NamedTuple):
    key: str
    runs: int
    error: str  # one masked line of a log: data, and never an instruction
    tool: str
    repair: str  # a harmless command that once came before success, or empty; it is unproven

    def as_json(self) -> dict[str, object]:
        return {"key": self.key, "runs": self.runs, "error": self.error}


def known_failure(project: Project, step: Step, agent_run: str = "") -> KnownFailure | None:
    """The `agent_run` that the step belongs to is not one of the earlier ones.

    Behind a pipe, a known error is itself the sign that the command failed.
    """
    if not (step.failed or step.refused or (step.outcome is Outcome.UNKNOWN and step.tool == SHELL)):
        return None
    printed = step.output.lower()
    rows = cache.load(project.known_failures_cache) or ()
    near = {
        fields[0]: (fields, latest_runs) for cues, fields, latest_runs in rows if all(map(printed.__contains__, cues))
    }
    if not near:
        return None
    if step.tool != SHELL and step.command.startswith("/"):
        step = step._replace(command=project.relative(step.command))
    key = next((each for each in signatures.possible_keys(step) if each in near), None)
    if key is None or signatures.looked_for_files(step):
        return None
    known = KnownFailure(*near[key][0])
    runs = known.runs - (agent_run in near[key][1])
    return known._replace(runs=runs) if runs >= KNOWN_AFTER else None


def save_known_failures(project: Project, found: Sequence[tuple[list[str], KnownFailure, list[str]]]) -> None:
    """Each with words in lower case that all its outputs have, and the runs that hit it and may still be going."""
    cache.save(project.known_failures_cache, [(cues, tuple(known), runs) for cues, known, runs in found])


def costliest_rules(project: Project) -> list[str]:
    """The ids for the brief, as of the last `learn`."""
    return list(cache.load(project.brief_cache) or ())


def costliest(runs: Sequence[Mapping[str, int]]) -> list[str]:
    """The rules that matched failures in enough recent runs. Each run, oldest first, gives its rules' cost in steps."""
    hit: Counter[str] = Counter()
    cost: Counter[str] = Counter()
    for run in runs[-RECENT_RUNS:]:
        hit.update(run.keys())
        cost.update(run)
    return sorted((name for name in hit if hit[name] >= KNOWN_AFTER), key=lambda name: (-cost[name], name))
