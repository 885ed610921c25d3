"""Steps that hooks saw, on their way into the store: one redacted file each, so a hook never waits for SQLite."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path

from cauterule_packs.history.model import Step
from cauterule_packs.project import Project

FORMAT = 2
_WRITER_PATIENCE = 20


def make_state_private(project: Project) -> None:
    """Any of the local state may quote what agents saw."""
    project.shared_state.mkdir(parents=True, exist_ok=True)
    try:  # noqa: SIM105 (as below)
        project.shared_state.chmod(0o700)
    except OSError:  # it is another user's, or read-only here
        pass


def announce(project: Project) -> int:
    """Tell readers that a step is on its way. They wait until every copy of this descriptor is closed."""
    import fcntl  # absent on Windows, where this module must still load

    if not project.spool_folder.is_dir():
        make_state_private(project)
        project.spool_folder.mkdir(exist_ok=True)
    descriptor = os.open(f"{project.spool_folder}/.writers", os.O_RDWR | os.O_CREAT, 0o666)
    try:  # noqa: SIM105 (contextlib would cost every hook call a millisecond)
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:  # a reader has it for an instant, and the next one will find this step
        pass
    return descriptor


def add(project: Project, agent_run_id: str, agent: str, step: Step) -> None:
    """The step must be redacted already, as `steps.Call.finished` leaves it."""
    from cauterule_packs.files import write_atomically

    row = {"format": FORMAT, "trajectory": agent_run_id, "agent": agent, "step": step._asdict()}
    name = f"{step.time or time.time():020.6f}-{os.urandom(4).hex()}.json"
    write_atomically(project.spool_folder / name, json.dumps(row), mode=0o600)


def settled(project: Project, patience: float) -> bool:
    """Wait for the steps that were announced. Not for a process that has announced one itself."""
    from cauterule_packs.files import locked

    with locked(project.spool_folder / ".writers", patience=patience) as in_time:
        return in_time


class drained:
    """`with drained(project) as batches`: each run's id, agent and waiting steps, gone if the block ends well."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.folder = project.spool_folder
        self.taken: list[Path] = []

    def __enter__(self) -> list[tuple[str, str, list[Step]]]:
        if not os.access(self.folder, os.W_OK):
            return []
        settled(self.project, _WRITER_PATIENCE)
        paths = sorted(self.folder.glob("*.json"))
        runs: dict[tuple[str, str], list[Step]] = {}
        for path in paths:
            try:
                run, step = _read(path)
                runs.setdefault(run, []).append(step)
            except FileNotFoundError:  # another reader was quicker
                continue
            except (ValueError, KeyError, TypeError):  # cut short by a power failure: the transcript still has it
                pass
            self.taken.append(path)
        return [(agent_run_id, agent, steps) for (agent_run_id, agent), steps in runs.items()]

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            for path in self.taken:
                path.unlink(missing_ok=True)


def _read(path: Path) -> tuple[tuple[str, str], Step]:
    from cauterule_packs.errors import CauterError
    from cauterule_packs.history.model import Outcome, Step, Stop

    row = json.loads(path.read_bytes())
    if row["format"] > FORMAT:
        raise CauterError(f"{path}: a newer release recorded this step: upgrade cauter.")
    step = Step(**row["step"])
    acts = tuple((kind, subject) for kind, subject in step.acts)
    step = step._replace(outcome=Outcome(step.outcome), shown=tuple(step.shown), stop=Stop(step.stop), acts=acts)
    return (row["trajectory"], row["agent"]), step
