"""Faults of ours must not stop an agent, so they go to a log."""

import contextlib
import os
import time
import traceback
from collections.abc import Callable, Iterator

from cauterule_packs.errors import CauterError
from cauterule_packs.project import Project
from cauterule_packs.safety.redaction import redact
from cauterule_packs.text import one_line

_MAX_BYTES = 256 * 1024
_RECENT_SECONDS = 7 * 24 * 3600
_TIME = "%Y-%m-%dT%H:%M:%SZ"


@contextlib.contextmanager
def faults_logged(project: Project | None, work: str) -> Iterator[None]:
    """The one handler that logs any fault and carries on."""
    try:
        yield
    except Exception as fault:
        if project:
            log(project, f"{work}: {_described(fault)}")


def logging_faults(project: Project, what: str, work: Callable[[], object]) -> Callable[[], None]:
    def logged() -> None:
        with faults_logged(project, what):
            work()

    return logged


def log(project: Project, message: str) -> None:
    path = project.hook_log
    with contextlib.suppress(OSError):
        path.parent.mkdir(exist_ok=True)
        if path.exists() and path.stat().st_size > _MAX_BYTES:
            path.replace(path.with_suffix(".log.1"))
        with path.open("a", encoding="utf-8") as file:
            file.write(f"{time.strftime(_TIME, time.gmtime())} {one_line(redact(message), 1000)}\n")


def recent_faults(project: Project) -> list[str]:
    """The last week's lines, oldest first."""
    if not project.hook_log.is_file():
        return []
    since = time.strftime(_TIME, time.gmtime(time.time() - _RECENT_SECONDS))
    return [line for line in project.hook_log.read_text("utf-8", "replace").splitlines() if line >= since]


def _described(fault: Exception) -> str:
    if isinstance(fault, CauterError | OSError):
        return str(fault)
    *_, (frame, line) = traceback.walk_tb(fault.__traceback__)
    return f"{type(fault).__name__}: {fault} ({os.path.basename(frame.f_code.co_filename)}:{line})"
