"""A question to git that changes nothing, and must be answered soon."""

import os
import threading
from subprocess import DEVNULL, PIPE, Popen

from cauterule_packs.git.variables import REPOSITORY_VARIABLES


class NoAnswerError(Exception):
    """Git could not be started, or took too long."""


def look(folder: str | os.PathLike[str], *args: str, timeout: float = 2) -> str | None:
    """What git prints, or None if it exits non-zero, as it does outside a repository or for an unknown name."""
    line = ["git", "--no-optional-locks", "-C", os.fspath(folder), *args]
    env = {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}
    try:
        git = Popen(line, env=env, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL)
    except (OSError, ValueError) as error:
        raise NoAnswerError(f"git could not be started: {error}") from error
    timer = threading.Timer(timeout, git.kill)  # waiting with a time-out polls, which doubles most questions' time
    timer.daemon = True
    timer.start()
    output = git.communicate()[0]
    is_late = timer.finished.is_set() or git.returncode < 0
    timer.cancel()
    if is_late:
        raise NoAnswerError(f"git gave no answer in {timeout:g} seconds")
    return None if git.returncode else os.fsdecode(output).removesuffix("\n")
