"""What a person saves while a call waits for their approval. No agent has a hook between that and the call's start.

So each change is looked at as it happens, unless a process of the call is running: then the change is the call's own.
"""

import contextlib
import functools
import os
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.checkpoints.sentry import sentry_of

THREAD = "waiting for a call"
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.25, 2.0  # seconds between looks, where the kernel tells of no change
_WAIT_PER_PAUSE = 1000
_PROCESSES = Path("/proc")


def keep_looking(run: Run, call_id: str, commands: Sequence[Sequence[str]], since: float, is_asked: bool) -> None:
    """Until the call has ended. `commands` are its words; a file tool has none."""
    wanted = [words for each in commands if (words := _pieces(" ".join(each)))]
    is_running = functools.partial(_is_running, wanted, since)
    time.sleep(0 if is_asked else _SHORTEST_PAUSE)  # most other calls are over by then
    while run.is_open(call_id):
        if is_running():
            time.sleep(_LONGEST_PAUSE)
            continue
        start = time.monotonic()
        run.look_while_waiting(call_id, is_running)
        time.sleep(2 * (time.monotonic() - start))  # so that hooks have their turn at the store
        if not sentry_of(run.project).wait_for_news(_LONGEST_PAUSE):
            time.sleep(min(max(_SHORTEST_PAUSE, (time.time() - since) / _WAIT_PER_PAUSE), _LONGEST_PAUSE))


def _is_running(wanted: Sequence[set[str]], since: float) -> bool:
    lines = _started_within(time.time() - since) if wanted else ()
    return any(words <= given for given in map(_pieces, lines) for words in wanted)


def _started_within(seconds: float) -> Iterator[str]:
    """The command lines of those processes. An older one is not the call's, whatever its words."""
    if not (_PROCESSES / "self").exists():
        listed = subprocess.run(["ps", "-Aww", "-o", "etime=", "-o", "args="], capture_output=True).stdout
        rows = re.findall(r"(?m)^ *(?:(\d+):)?(\d+):(\d+) (.*)", os.fsdecode(listed))
        yield from (line for h, m, s, line in rows if 3600 * int(h or 0) + 60 * int(m) + int(s) <= seconds + 1)
        return
    earliest = int((time.clock_gettime(time.CLOCK_BOOTTIME) - seconds) * os.sysconf("SC_CLK_TCK"))
    for process in _PROCESSES.glob("[0-9]*"):
        with contextlib.suppress(OSError, IndexError):
            if int((process / "stat").read_bytes().rpartition(b")")[2].split()[19]) >= earliest:
                yield os.fsdecode((process / "cmdline").read_bytes())


def _pieces(text: str) -> set[str]:
    """However a shell has quoted them."""
    return set(re.findall(r"\w+", text))
