"""Which back end this machine uses, whether it works, and how to get one."""

import contextlib
import functools
import os
import shutil
import sys
import tempfile

from cauterule_packs.errors import CauterError
from cauterule_packs.sandbox import bwrap, srt
from cauterule_packs.sandbox.backend import Backend, SandboxError, View
from cauterule_packs.sandbox.limits import Limits
from cauterule_packs.text import one_line

VARIABLE = "CAUTER_SANDBOX"
_BACKENDS: dict[str, Backend] = {bwrap.NAME: bwrap, srt.NAME: srt}
_INSTALLERS = {
    "apt-get": "apt install",
    "dnf": "dnf install",
    "pacman": "pacman -S",
    "zypper": "zypper install",
    "apk": "apk add",
}


def chosen_backend() -> Backend:
    name = os.environ.get(VARIABLE) or (bwrap.NAME if sys.platform == "linux" else srt.NAME)
    if name not in _BACKENDS:
        raise CauterError(f"{VARIABLE} is `{one_line(name, 40)}`. Set it to {' or '.join(_BACKENDS)}, or unset it.")
    return _BACKENDS[name]


def sandbox_problem() -> str | None:
    """Why there is no sandbox here, or None if there is one."""
    if sys.platform == "win32":
        return "the sandbox needs Linux or macOS"
    backend = chosen_backend()
    return backend.absence() or _failure_to_start(backend.NAME)


def install_line() -> str:
    """The one command that installs the sandbox on this system."""
    if sys.platform == "win32":
        return "wsl --install"
    from_npm = "npm install -g @anthropic-ai/sandbox-runtime"
    if sys.platform != "linux":
        return from_npm if shutil.which("npm") else f"brew install node && {from_npm}"
    installer = next((line for name, line in _INSTALLERS.items() if shutil.which(name)), _INSTALLERS["apt-get"])
    line = f"{'sudo ' if os.geteuid() else ''}{installer} bubblewrap"
    return line if chosen_backend() is bwrap else f"{line} socat ripgrep && {from_npm}"


def how_to_get_a_sandbox() -> str:
    """The start of a sentence."""
    if sys.platform == "linux" and not chosen_backend().absence():
        return "Allow user namespaces, which Ubuntu 24.04 and most containers forbid (see docs/reference/testing.md)"
    return f"Run `{install_line()}`"


@functools.cache
def _failure_to_start(name: str) -> str | None:
    with tempfile.TemporaryFile() as errors:
        start = _BACKENDS[name].start(["true"], View(), Limits(), errors.fileno())
        with contextlib.suppress(SandboxError), start as running:
            if running.process.wait() == 0:
                return None
        errors.seek(0)
        return f"{name} cannot start here ({one_line(errors.read().decode(errors='replace'), 300)})"
