"""Running a command as if we were not there, while keeping the two ends of what it prints."""

import contextlib
import errno
import fcntl
import os
import select
import shlex
import signal
import subprocess
import sys
import termios
import threading
from collections.abc import Sequence
from typing import IO

_KEPT_BYTES = 1 << 20  # of each end
_CHUNK = 1 << 16
_FROM_KEYBOARD = (signal.SIGINT, signal.SIGQUIT)
_PASSED_ON = (*_FROM_KEYBOARD, signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM)


class _Ends:
    def __init__(self) -> None:
        self.head, self.tail = bytearray(), bytearray()
        self.lock = threading.Lock()

    def add(self, chunk: bytes) -> None:
        with self.lock:
            (self.head if len(self.head) < _KEPT_BYTES else self.tail).extend(chunk)
            del self.tail[:-_KEPT_BYTES]

    def text(self) -> str:
        gap = b"\n" if len(self.tail) == _KEPT_BYTES else b""
        return (self.head + gap + self.tail).decode(errors="replace")


def run_through(arguments: Sequence[str]) -> tuple[int, str]:
    """The exit code (negative for a signal) and the output. Stdin and other open files are the command's own."""
    awaited = {*_PASSED_ON, signal.SIGCHLD}
    signal.signal(signal.SIGCHLD, lambda *_: None)  # or some systems drop it, blocked or not
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    try:
        process = _started(arguments, mask)
    except OSError as error:
        if error.errno == errno.ENOEXEC:  # a script with no `#!` line, which a shell would run all the same
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            return run_through(["/bin/sh", "-c", 'exec "$@"', "sh", *arguments])
        missing = isinstance(error, FileNotFoundError)
        message = f"cauter: {arguments[0]}: {'command not found' if missing else error.strerror}\n"
        hint = f"For a whole line of shell: cauter run -- sh -c {shlex.quote(arguments[0])}\n"
        sys.stderr.write(message + hint * (missing and shlex.quote(arguments[0]) != arguments[0]))
        return 127 if missing else 126, message
    else:
        return _attended(process, awaited)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def end_like(status: int) -> int:
    """Die of the signal that the command died of, since a shell tells that from an exit code."""
    if status >= 0:
        return status
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # the core that matters is the command's
    with contextlib.suppress(OSError):  # SIGKILL has no handler to reset
        signal.signal(-status, signal.SIG_DFL)
    os.kill(os.getpid(), -status)
    return 128 - status


def _started(arguments: Sequence[str], mask: set[int | signal.Signals]) -> subprocess.Popen[bytes]:
    # Where both streams go to one place, one pipe keeps their order.
    together = os.path.samestat(os.fstat(1), os.fstat(2))
    return subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if together else subprocess.PIPE,
        close_fds=False,
        preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_SETMASK, mask),
    )


def _attended(process: subprocess.Popen[bytes], awaited: set[signal.Signals]) -> tuple[int, str]:
    ends = _Ends()
    ended, announce_end = os.pipe()
    pumps = [
        threading.Thread(target=_pump, args=(source, stream, ended, ends))
        for source, stream in ((process.stdout, 1), (process.stderr, 2))
        if source
    ]
    for pump in pumps:
        pump.start()
    while process.poll() is None:
        number, reached_it_too = _next_signal(awaited)
        if number != signal.SIGCHLD and not reached_it_too:
            process.send_signal(number)
    os.close(announce_end)
    for pump in pumps:
        pump.join()
    os.close(ended)
    while pending := signal.sigpending() & awaited:  # the command has had its say on these
        signal.sigwait(pending)
    return process.returncode, ends.text()


def _next_signal(awaited: set[signal.Signals]) -> tuple[int, bool]:
    """A signal, and whether it came from the terminal, which sends it to the command as well."""
    if sys.platform == "darwin":  # which cannot say who sent it
        number = signal.sigwait(awaited)
        return number, number in _FROM_KEYBOARD and any(map(os.isatty, range(3)))
    received = signal.sigwaitinfo(awaited)
    return received.si_signo, received.si_signo in _FROM_KEYBOARD and received.si_code > 0


def _pump(source: IO[bytes], stream: int, ended: int, ends: _Ends) -> None:
    # If our reader has gone, closing the source gives the command the same broken pipe.
    with source, contextlib.suppress(OSError):
        while ended not in select.select([source.fileno(), ended], [], [])[0]:
            if not _copy(source, stream, _CHUNK, ends):
                return
        left = int.from_bytes(fcntl.ioctl(source, termios.FIONREAD, bytes(4)), sys.byteorder)
        while left > 0:
            left -= _copy(source, stream, left, ends)
        if not select.select([source], [], [], 0)[0] or _copy(source, stream, _CHUNK, ends):
            # Something that the command left running still has the pipe. It keeps its output, and we do not wait.
            subprocess.Popen(["cat"], stdin=source, stdout=stream, stderr=subprocess.DEVNULL)


def _copy(source: IO[bytes], stream: int, size: int, ends: _Ends) -> int:
    chunk = os.read(source.fileno(), size)
    ends.add(chunk)
    view = memoryview(chunk)
    while view:
        try:
            view = view[os.write(stream, view) :]
        except BlockingIOError:  # Node leaves its pipes non-blocking
            select.select([], [stream], [])
    return len(chunk)
