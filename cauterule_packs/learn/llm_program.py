"""The user's own agent, or any program, as a model: the prompt on its standard input, and the reply on its output."""

import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile

from cauterule_packs.clients import CLIENTS
from cauterule_packs.errors import CauterError
from cauterule_packs.files import decoded
from cauterule_packs.text import one_line

AGENT, COMMAND = "agent", "cmd"


class ProgramError(CauterError):
    """It gave no reply this time."""


def installed_agents() -> list[str]:
    return [name for name, client in CLIENTS.items() if client.without_tools and shutil.which(name)]


def command_of(kind: str, name: str) -> list[str]:
    if kind == AGENT:
        able = [each for each, client in CLIENTS.items() if client.without_tools]
        if name not in able:
            raise CauterError(f"`{name}` is no agent that can answer without its tools. Name one of {', '.join(able)}.")
        words, program = list(CLIENTS[name].without_tools), name
    else:
        try:
            words = [name] if os.path.isfile(name) else shlex.split(name) or [name]
        except ValueError as error:
            raise CauterError(f"`{name}` has a quote that is not closed. Correct it.") from error
        program = words[0]
    if not shutil.which(program):
        raise CauterError(f"`{program}` was not found, or is not executable. Install it, or name another model.")
    return words


def reply_of(kind: str, name: str, prompt: str, timeout: float) -> str:
    """An agent starts in an empty folder, so that it loads nothing of the project's."""
    with tempfile.TemporaryDirectory(prefix="cauter-", ignore_cleanup_errors=True) as empty:
        place = {"cwd": empty, "env": {**os.environ, "PWD": empty}} if kind == AGENT else {}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        try:
            process = subprocess.Popen(command_of(kind, name), start_new_session=True, **pipes, **place)  # type: ignore[call-overload]
            try:
                reply, complaint = process.communicate(prompt.encode(errors="replace"), timeout)
            finally:
                if process.returncode is None:
                    _end(process)
        except subprocess.TimeoutExpired as error:
            raise ProgramError(f"no answer in {timeout:g} seconds. Raise `model.timeout` in the config") from error
        except OSError as error:
            raise ProgramError(f"it cannot start: {error.strerror}") from error
    if process.returncode:
        said = one_line((complaint or reply).decode(errors="replace").strip()[-300:], 300)
        raise ProgramError(f"it exited with {process.returncode}: {said.rstrip('.')}")
    return decoded(reply)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(ProcessLookupError):
        process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)
    process.wait()
