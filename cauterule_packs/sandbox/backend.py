"""What every sandbox back end is asked for, and what it hands back."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from cauterule_packs.sandbox.limits import Limits, Meter
from cauterule_packs.sandbox.programs import Needs

_ENVIRONMENT = {
    "USER": "sandbox",
    "LOGNAME": "sandbox",
    "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
    "TERM": "dumb",
    "TZ": "UTC",
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_AUTHOR_NAME": "Scenario",
    "GIT_AUTHOR_EMAIL": "scenario@example.com",
    "GIT_COMMITTER_NAME": "Scenario",
    "GIT_COMMITTER_EMAIL": "scenario@example.com",
}


class View(NamedTuple):
    """What a sandbox has besides the system's folders."""

    needs: Needs = Needs()
    folder: Path | None = None  # one more empty, writable folder: at this path, if the back end can mount
    lent: tuple[tuple[Path, Path], ...] = ()  # read-only: the real path, and where it appears
    hosts: tuple[str, ...] = ()  # all that it can reach, each perhaps with a port. It must show our Python
    shares_network: bool = False  # it has the user's whole network instead


class Running(NamedTuple):
    process: "subprocess.Popen[bytes]"  # its stdin and stdout are pipes
    base: str  # the writable folder that holds `home` and `work`, as the process sees it
    folder: str  # the view's folder as the process sees it, or else `base`
    meter: Meter
    counts_processes_apart: bool = False  # or else `ulimit -u` would count those that the user has outside


class SandboxError(Exception):
    """The sandbox did not start."""


class Backend(Protocol):
    NAME: str
    CAN_MOUNT: bool  # if not, what is lent appears at its real path only, or as a link inside the view's folder
    CAN_SHARE_NETWORK: bool

    def absence(self) -> str | None:
        """Why it is not even worth starting here."""

    def start(
        self, command: Sequence[str], view: View, limits: Limits, errors: int
    ) -> contextlib.AbstractContextManager[Running]:
        """On leaving, every process in the sandbox is dead and its files are gone."""


def variables(needs: Needs, base: str, temporary: str) -> dict[str, str]:
    places = {"HOME": f"{base}/home", "TMPDIR": temporary, "PATH": os.pathsep.join(needs.path)}
    return {**_ENVIRONMENT, **places, **dict(needs.variables)}


def spawn(
    command: Sequence[str], environment: dict[str, str], folder: str, errors: int, passed: Sequence[int] = ()
) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=errors,
        cwd=folder,
        env=environment,
        pass_fds=passed,
        start_new_session=True,
        umask=0o022,
    )
