"""One bash process that is handed commands one at a time, so that `cd` and `export` carry over."""

import contextlib
import math
import os
import re
import selectors
import shlex
import shutil
import signal
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.sandbox.backend import Running, SandboxError, View
from cauterule_packs.sandbox.choice import chosen_backend
from cauterule_packs.sandbox.limits import MEBIBYTE, Limits
from cauterule_packs.sandbox.scratch import unconfined
from cauterule_packs.shell import syntax
from cauterule_packs.text import head_and_tail

_TICK_SECONDS = 0.05
_SECONDS_TO_START = 60
KEPT_CHARACTERS = 200_000
# Commands come on stdin and their exit codes leave on stdout. A command sees neither, so nothing that it prints or
# reads can pass for ours. It is all on one line so that bash's errors say "line 1", as they do for an agent.
_LOOP = (
    'while builtin printf "%s %s\\n" "${__cauter_turn-}" "${__cauter_status-0}"; __cauter_status=1; '
    "IFS= builtin read -r -d '' __cauter_turn && IFS= builtin read -r -d '' __cauter_text; do "
    '{ builtin eval -- "$__cauter_text"; } </dev/null >&2 2>&1; __cauter_status=$?; done'
)


class Setting(NamedTuple):
    """How to run, the same for every rule of a run."""

    limits: Limits = Limits()
    confined: bool = True
    keep: Path | None = None  # each run's files are copied below this folder
    cancelled: threading.Event | None = None

    @property
    def is_cancelled(self) -> bool:
        return self.cancelled is not None and self.cancelled.is_set()


class Ran(NamedTuple):
    exit: int
    output: str


class EndedError(Exception):
    """The shell is gone: a command ended it, or it broke a limit."""

    def __init__(self, ran: Ran, limit: str | None = None) -> None:
        self.ran = ran
        self.limit = limit


class Session:
    def __init__(self, running: Running, output: int, setting: Setting) -> None:
        assert running.process.stdin and running.process.stdout
        self.running = running
        self.setting = setting
        self.requests, self.replies = running.process.stdin.fileno(), running.process.stdout.fileno()
        self.output = output
        self.printed_bytes = 0
        self.deadline = time.monotonic() + _SECONDS_TO_START
        self.next_reading = math.inf  # until the meter is attached
        for descriptor in (self.requests, self.replies, output):
            os.set_blocking(descriptor, False)

    def run(self, script: str) -> Ran:
        turn = os.urandom(8).hex()
        text = re.sub("[\0\ud800-\udc7f\udd00-\udfff]", "", script)  # the other surrogates are a file name's bytes
        return self._exchange(f"{turn}\0{text}\0".encode(errors="surrogateescape"), turn)

    def is_complete(self, script: str) -> bool:
        """Whether bash can read this to its end. Nothing in it is run."""
        definition = f"__cauter_probe() {{ :\n{script}\n}}"
        return self.run(f"(shopt -s extglob; builtin eval -- {shlex.quote('set -n' + chr(10) + definition)})").exit == 0

    def statements(self, script: str) -> list[str] | None:
        """The top-level statements, or None after a syntax error. Only bash itself reads every heredoc rightly."""
        found, pending = [], ""
        for line in script.split("\n"):
            pending += line
            if not pending.strip() or pending.lstrip().startswith("#"):
                pending = ""
            elif _is_plain(pending) or self.is_complete(pending):
                several = ";" in pending and "<<" not in pending and syntax.statements(pending)
                found += several or [pending.strip()]
                pending = ""
            else:
                pending += "\n"
        return None if pending else found

    def begin(self) -> None:
        limits = self.setting.limits
        try:
            self._exchange(b"", "")
        except EndedError as ended:
            if self.setting.is_cancelled:
                raise
            raise SandboxError(ended.ran.output.strip() or "it gave no answer") from ended
        self.running.meter.attach()
        self.next_reading = time.monotonic() + self.running.meter.seconds_between_readings
        self.deadline = time.monotonic() + limits.seconds
        # Backstops that the kernel holds, above what the meter allows. Threads count as processes here.
        caps = [f"-f {limits.disk_bytes // 1024}", "-c 0", f"-d {4 * limits.memory_bytes // 1024}"]
        if self.running.counts_processes_apart:
            caps.append(f"-u {4 * limits.processes}")
        self.run("; ".join([*(f"ulimit {cap}" for cap in caps), "[ -d work ] || mkdir home work; cd work"]))

    def _exchange(self, request: bytes, turn: str) -> Ran:
        printed, reply = bytearray(), b""
        with selectors.DefaultSelector() as selector:
            selector.register(self.replies, selectors.EVENT_READ)
            selector.register(self.output, selectors.EVENT_READ)
            while True:
                gone = self.running.process.poll() is not None
                request = self._send(request)
                selector.select(0 if gone else 0.001 if request else _TICK_SECONDS)
                answer = _available(self.replies, 4096)
                reply = (reply + (answer or b""))[-4096:]
                self._collect(printed)  # after the reply, so that all that came before it is here
                words = reply.decode(errors="replace").rpartition("\n")[0].rpartition("\n")[2].split(" ")
                answered = len(words) == 2 and words[0] == turn and words[1].isdigit()
                if limit := self._broken_limit(now=answered and words[1] != "0"):
                    raise EndedError(Ran(128 + signal.SIGKILL, _text(printed)), limit)
                if answered:
                    return Ran(int(words[1]), _text(printed))
                if gone:
                    raise EndedError(Ran(self.running.process.returncode, _text(printed)))
                if answer == b"":  # the shell is closing; it would make `select` spin
                    time.sleep(0.001)

    def _send(self, request: bytes) -> bytes:
        """What is left to send."""
        try:
            return request and request[os.write(self.requests, request) :]
        except BlockingIOError:
            return request
        except BrokenPipeError:
            return b""

    def _collect(self, printed: bytearray) -> None:
        while self.printed_bytes <= self.setting.limits.output_bytes and (data := _available(self.output, MEBIBYTE)):
            printed += data
            self.printed_bytes += len(data)

    def _broken_limit(self, now: bool) -> str | None:
        """`now` is for a command that failed, perhaps because the kernel refused it something."""
        limits, clock = self.setting.limits, time.monotonic()
        if self.setting.is_cancelled:
            return "was interrupted"
        if self.printed_bytes > limits.output_bytes:
            return f"printed more than {limits.output_bytes // MEBIBYTE} MiB"
        if clock > self.deadline:
            return f"ran for more than {limits.seconds:g} seconds"
        if not now and clock < self.next_reading:
            return None
        self.next_reading = clock + self.running.meter.seconds_between_readings
        return self.running.meter.exceeded()


@contextlib.contextmanager
def open_session(view: View, setting: Setting, keep_as: str = "") -> Iterator[Session]:
    """A fresh shell in an empty folder. Raises SandboxError if it cannot be had."""
    reader, writer = os.pipe()
    with open(reader, "rb"), open(writer, "wb"), contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            os.fchmod(writer, 0o666)  # `> /dev/stderr` opens the pipe anew, as the sandbox's user
        start = chosen_backend().start if setting.confined else unconfined
        try:
            running = stack.enter_context(start(["bash", "-c", _LOOP], view, setting.limits, writer))
        except (SandboxError, OSError) as error:
            os.set_blocking(reader, False)
            raise SandboxError(_text(_available(reader, 4096) or str(error).encode()).strip()) from error
        session = Session(running, reader, setting)
        session.begin()
        try:
            yield session
        finally:
            if setting.keep and keep_as:
                _keep(running, setting.keep / keep_as)


def _keep(running: Running, target: Path) -> None:
    running.meter.stop_processes()  # with nothing left running, no file can turn into a link while we copy
    source = running.meter.outside_path(running.folder)
    # Where the folder is no mount, a command may have put a link in its place.
    if source and (source != Path(running.folder) or source.resolve() == source):
        _copy(source, target)


def _copy(source: Path, target: Path) -> None:
    def copy_file(file: str, copy: str) -> None:
        # No pipes or sockets, no set-user-id bit, and no sparse file that would fill a real disk.
        facts = os.stat(file)
        if os.path.isfile(file) and facts.st_size <= facts.st_blocks * 512 + 4096:
            shutil.copyfile(file, copy)
            os.chmod(copy, facts.st_mode & 0o755)

    with contextlib.suppress(shutil.Error, RecursionError):  # what cannot be read is left out
        shutil.copytree(source, target, symlinks=True, copy_function=copy_file, dirs_exist_ok=True)


def _is_plain(line: str) -> bool:
    """Surely whole commands, which spares asking bash: closed quotes, and nothing that opens a block or goes on."""
    bare = re.sub(r"""'[^']*'|"[^"\\`$]*\"""", "x", line)
    opens = re.search(r"(^|[;&|!])\s*(if|for|while|until|case|select|function|coproc|time)\b", bare)
    return not opens and re.fullmatch(r"[\w \t./=:@+,>*~$!;&|-]*[\w./*]\s*", bare) is not None


def _available(descriptor: int, size: int) -> bytes | None:
    """None if there is nothing yet, and empty at the end."""
    try:
        return os.read(descriptor, size)
    except BlockingIOError:
        return None


def _text(data: bytes | bytearray) -> str:
    return head_and_tail(data.decode(errors="replace"), KEPT_CHARACTERS)
