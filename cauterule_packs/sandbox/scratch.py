"""A scratch folder on the real disk, and the processes that work in it. By itself it confines nothing."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.sandbox.backend import Running, View, spawn, variables
from cauterule_packs.sandbox.limits import BYTES_PER_FILE, Limits, Meter

_SECONDS_TO_STOP = 10
# Our end of the pipe closes however we die, and the whole process group goes with it.
_ENDING_WITH_US = '{ read -r -u "$1"; kill -KILL 0; } </dev/null >/dev/null 2>&1 & shift; exec "$@"'
# macOS has no namespace to hold a process that detaches, so there it is known by its variables, which -E prints.
_LIST_PROCESSES = ["ps", "-A", "-ww", *["-E"] * (sys.platform == "darwin"), "-o", "pid=,ppid=,pgid=,rss=,stat=,args="]


@contextlib.contextmanager
def unconfined(command: Sequence[str], view: View, limits: Limits, errors: int) -> Iterator[Running]:
    """A scratch folder, home and environment. Nothing keeps the commands inside them."""
    with scratch_base() as base, supervised(command, scratch_variables(view, base), base, base, limits, errors) as run:
        yield run


@contextlib.contextmanager
def scratch_base() -> Iterator[str]:
    """It lies alone in a folder of ours, which is removed with it."""
    with tempfile.TemporaryDirectory(prefix="cauter-", ignore_cleanup_errors=True) as scratch:
        base = Path(scratch, "sandbox").resolve()
        for name in ("home", "work", "tmp"):
            (base / name).mkdir(parents=True)
        yield str(base)


def scratch_variables(view: View, base: str) -> dict[str, str]:
    # The scratch folder may lie inside some repository, which git must not find.
    return {**variables(view.needs, base, f"{base}/tmp"), "GIT_CEILING_DIRECTORIES": base}


@contextlib.contextmanager
def supervised(
    command: Sequence[str], environment: dict[str, str], folder: str, base: str, limits: Limits, errors: int
) -> Iterator[Running]:
    reader, writer = os.pipe()
    with open(reader, "rb"), open(writer, "wb"):
        watched = ["bash", "-c", _ENDING_WITH_US, "bash", str(reader), *command]
        with spawn(watched, environment, folder, errors, [reader]) as process:
            meter = _ScratchMeter(limits, base, process.pid)
            try:
                yield Running(process, base, base, meter)
            finally:
                meter.stop_processes()


class _ListedProcess(NamedTuple):
    id: int
    parent: int
    group: int
    memory_bytes: int
    command: str


class _ScratchMeter(Meter):
    seconds_between_readings = 0.5

    def __init__(self, limits: Limits, base: str, leader: int) -> None:
        super().__init__(limits, [base])
        self.base = base
        self.leader = leader
        self.helpers: set[int] = set()

    def attach(self) -> None:
        self.helpers = {each.id for each in self._own_processes()}

    def stop_processes(self) -> None:
        left = self._own_processes()  # while their parents still live, and show whose they are
        _kill(-self.leader)
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while left and time.monotonic() < deadline:
            for each in left:
                _kill(each.id)
            left = self._own_processes([each.id for each in left])

    def outside_path(self, folder: str) -> Path:
        return Path(folder)

    def bytes_written(self) -> int:
        total, folders = 0, [self.base]
        while folders and total < self.limits.disk_bytes:
            with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:  # it changes as we read
                for entry in entries:
                    total += entry.stat(follow_symlinks=False).st_blocks * 512 + BYTES_PER_FILE
                    folders += [entry.path] * entry.is_dir(follow_symlinks=False)
        return total

    def memory_by_process(self) -> list[int]:
        return [each.memory_bytes for each in self._own_processes() if each.id not in self.helpers]

    def _own_processes(self, known: Sequence[int] = ()) -> list[_ListedProcess]:
        listed, mark = _living_processes(), f" HOME={self.base}/home "
        own = {each.id for each in listed if each.group == self.leader or mark in each.command or each.id in known}
        while children := {each.id for each in listed if each.parent in own} - own:
            own |= children
        return [each for each in listed if each.id in own]


def _living_processes() -> list[_ListedProcess]:
    try:
        listing = subprocess.run(_LIST_PROCESSES, capture_output=True, env={"PATH": os.defpath}).stdout
    except FileNotFoundError:  # a slim container; the process group is still ended
        return []
    rows = (line.split(None, 5) for line in os.fsdecode(listing).split("\n"))
    return [
        _ListedProcess(int(row[0]), int(row[1]), int(row[2]), int(row[3]) * 1024, f"{row[5]} ")
        for row in rows
        if len(row) == 6 and "".join(row[:4]).isdigit() and not row[4].startswith("Z")
    ]


def _kill(process: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.kill(process, signal.SIGKILL)
