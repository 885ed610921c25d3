"""One line on the terminal that says what a command is doing, whenever it has been silent for a second.

The command line turns it on. Anywhere else these functions do nothing.
"""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator

THREAD_NAME = "progress"
_SILENCE, _TICK = 1.0, 0.2  # seconds


class _Line:
    def __init__(self, label: str) -> None:
        self.stages: list[Callable[[], str]] = [lambda: label]
        self.start = self.silent_since = time.monotonic()
        self.lock = threading.RLock()
        self.pauses = 0  # of those who write to the terminal, or wait there for an answer
        self.width = 0  # of what is drawn now

    def keep_drawing(self) -> None:
        while _line is self:
            time.sleep(_TICK)
            with self.lock:
                if not self.pauses and (now := time.monotonic()) - self.silent_since > _SILENCE:
                    self.draw(f"{self.stages[-1]()} ({now - self.start:.0f} s)")

    def draw(self, text: str) -> None:
        """With no escape code, which a plain terminal would print."""
        with contextlib.suppress(OSError):
            if (text or self.width) and _is_in_front():
                text = text[: (os.get_terminal_size(2).columns or 80) - 1]
                os.write(2, f"\r{' ' * self.width}\r{text}".encode(errors="replace"))
                self.width = len(text)


_line: _Line | None = None


@contextlib.contextmanager
def shown(label: str) -> Iterator[None]:
    """For a whole command."""
    global _line
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    _line = line = _Line(label)
    threading.Thread(target=line.keep_drawing, name=THREAD_NAME, daemon=True).start()
    try:
        yield
    finally:
        with line.lock:
            _line, line.pauses = None, 1
            line.draw("")


@contextlib.contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """A stage of the work. Yields the function that counts one more item as done."""
    stages, done = _line.stages if _line else [], 0

    def advance() -> None:
        nonlocal done
        done += 1

    def text() -> str:
        return f"{label}: {done:,} of {total:,}" if total else f"{label}: {done:,}" if done else label

    stages.append(text)
    try:
        yield advance
    finally:
        stages.remove(text)


@contextlib.contextmanager
def paused(waiting: bool = False) -> Iterator[None]:
    """For whatever prints or may ask. While `waiting` for a program, the line stands before its question."""
    if (line := _line) is None:
        yield
        return
    with line.lock:
        line.pauses += 1
        line.draw(f"{line.stages[-1]()}... " if waiting else "")
    try:
        yield
    finally:
        with line.lock:
            line.pauses -= 1
            line.silent_since = line.silent_since if waiting else time.monotonic()
            if not line.pauses:
                line.draw("")


def _forget() -> None:
    """In a fork, where no thread would ever let go of the lock."""
    global _line
    _line = None


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget)


def _is_in_front() -> bool:
    """A job in the background would draw over the shell's prompt."""
    with contextlib.suppress(OSError):
        return sys.platform == "win32" or os.tcgetpgrp(2) == os.getpgrp()
    return True
