"""What a person saves while a call waits for their approval. No agent has a hook between that and the call's start."""

import contextlib
import os
import re
import time
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.checkpoints.run import Run

_SHORTEST_PAUSE, _LONGEST_PAUSE, _LONGEST_WAIT = 0.25, 2.0, 3600.0  # seconds
_PROCESSES = Path("/proc")


def keep_looking(run: Run, call_id: str, commands: Sequence[Sequence[str]]) -> None:
    """Until the call has ended, or a process has the words of one of its commands. A file tool has none."""
    start, cost = time.monotonic(), 0.0
    while (waited := time.monotonic() - start) < _LONGEST_WAIT and (_PROCESSES / "self").exists():
        time.sleep(max(_SHORTEST_PAUSE, min(waited / 30, _LONGEST_PAUSE), cost))
        moment = time.monotonic()
        if not run.not_yet_begun(call_id, lambda: _is_running(commands)):
            return
        cost = time.monotonic() - moment


def _is_running(commands: Sequence[Sequence[str]]) -> bool:
    wanted = [words for each in commands if (words := _pieces(" ".join(each)))]
    for file in _PROCESSES.glob("[0-9]*/cmdline") if wanted else ():
        with contextlib.suppress(OSError):
            given = _pieces(os.fsdecode(file.read_bytes()))
            if any(words <= given for words in wanted):
                return True
    return False


def _pieces(text: str) -> set[str]:
    """However a shell has quoted them."""
    return set(re.findall(r"\w+", text))
