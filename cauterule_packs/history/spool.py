"""Steps that hooks saw, on their way into the store: one redacted file each, so a hook never waits for SQLite."""

import contextlib
import json
import os
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.history.model import Step
from cauterule_packs.project import Project

FORMAT = 2


def make_state_private(project: Project) -> None:
    """Any of the local state may quote what agents saw."""
    project.shared_state.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(OSError):  # it is another user's, or read-only here
        project.shared_state.chmod(0o700)


def add(project: Project, agent_run_id: str, agent: str, step: Step) -> None:
    """The step must be redacted already, as `steps.Call.finished` leaves it. One that is added again counts once."""
    row = {"format": FORMAT, "trajectory": agent_run_id, "agent": agent, "step": step._asdict()}
    mark = zlib.crc32(ascii((agent_run_id, step.call_id, step.command)).encode())
    name = f"{step.time or time.time():020.6f}-{mark:08x}.json"
    write_atomically(project.spool_folder / name, json.dumps(row), mode=0o600)


@contextlib.contextmanager
def drained(project: Project) -> Iterator[list[tuple[str, str, list[Step]]]]:
    """Each run's id, agent and waiting steps. They are gone if the block ends well."""
    paths = sorted(project.spool_folder.glob("*.json")) if os.access(project.spool_folder, os.W_OK) else []
    runs: dict[tuple[str, str], list[Step]] = {}
    for path in paths:
        # Another reader was quicker, or a power failure cut it short. The transcript still has it.
        with contextlib.suppress(FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
            run, step = _read(path)
            runs.setdefault(run, []).append(step)
    yield [(agent_run_id, agent, steps) for (agent_run_id, agent), steps in runs.items()]
    for path in paths:
        path.unlink(missing_ok=True)


def _read(path: Path) -> tuple[tuple[str, str], Step]:
    row = json.loads(path.read_bytes())
    if row["format"] > FORMAT:
        raise CauterError(f"{path}: a newer release recorded this step: upgrade cauter.")
    return (row["trajectory"], row["agent"]), Step.from_json(Step(**row["step"]))
