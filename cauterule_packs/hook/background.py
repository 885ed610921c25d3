"""Work that follows an answer, and that nobody waits for."""

import contextlib
import os
from collections.abc import Callable, Sequence

Work = Callable[[], None]  # which logs its own faults
_NICENESS = 10


class InTwoParts:
    """Work whose first part must come before the agent's next event, and returns the rest."""

    def __init__(self, first: Callable[[], Work]) -> None:
        self.first = first

    def __call__(self) -> None:
        self.first()()


def begun(later: Sequence[Work]) -> list[Work]:
    return [work.first() if isinstance(work, InTwoParts) else work for work in later]


def do(later: Sequence[Work]) -> None:
    for work in later:
        work()


def in_background(later: Sequence[Work]) -> None:
    if (later := begun(later)) and not forked():
        try:
            yield_processor()
            do(later)
        finally:
            os._exit(0)


def forked() -> int:
    """As `os.fork`, with a copy that holds none of the caller's streams."""
    if process := os.fork():
        return process
    os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    return 0


def yield_processor() -> None:
    """For a process in a session of its own. Linux shares the processor out by session before it looks at `nice`."""
    with contextlib.suppress(OSError):  # not Linux, or nicer than that already
        os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)
        with open("/proc/self/autogroup", "w") as session:
            session.write(str(_NICENESS))
