"""Reading files as people save them, and writing them so that an interrupt loses nothing."""

from __future__ import annotations

import contextlib
import json
import os
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.errors import CauterError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if not stat.S_ISREG((facts := os.stat(path)).st_mode):
            raise CauterError(f"{path}: not a regular file. Name a file.")
        with open(path, "rb") as file:  # Python would first make room for as much as we ask
            data = file.read(min(facts.st_size, limit) + 1)
            data += file.read(limit + 1 - len(data)) if len(data) > facts.st_size else b""
    except (OSError, ValueError) as error:  # the second for a NUL in the name
        reason = getattr(error, "strerror", error)
        raise CauterError(f"{path}: cannot be read: {reason}. Check the path and its permissions.") from error
    if len(data) > limit:
        raise CauterError(f"{path}: larger than the limit of {limit // 1024:,} KiB. Shorten or split it.")
    return data


def read_text(path: Path, limit: int) -> str:
    """For a file that is only looked through, so that a stray byte does no harm."""
    return decoded(read_bytes(path, limit))


def decoded(data: bytes, errors: str = "replace") -> str:
    """A file's text, with line feeds, however it was saved."""
    return data.decode(encoding_of(data), errors).replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    """The Unicode encoding of a file. Decoding with it drops a byte order mark, and encoding puts one back."""
    return json.detect_encoding(data)


def write_atomically(path: Path, content: str | bytes, mode: int | None = None) -> bool:
    """Replace the file whole, through any symlink, keeping its mode. Returns whether a byte changed."""
    data = content.encode() if isinstance(content, str) else content
    target = os.path.realpath(path) if os.path.islink(path) else os.fspath(path)
    folder, name = os.path.split(target)
    temporary = os.path.join(folder, f".{name}.{os.urandom(4).hex()}.tmp")
    try:
        if os.path.exists(target):
            if path.stat().st_size == len(data) and path.read_bytes() == data:
                return False
            mode = path.stat().st_mode if mode is None else mode
        elif not os.path.isdir(folder):
            os.makedirs(os.path.realpath(folder), exist_ok=True)
        with open(temporary, "wb") as file:
            file.write(data)
        if mode is not None:
            os.chmod(temporary, mode)
        os.replace(temporary, target)
    except OSError as error:
        raise CauterError(
            f"{path}: cannot be written: {error.strerror}. Check the folder's permissions and the free space."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
    return True


@contextlib.contextmanager
def locked(path: Path | str, wait: bool = True, patience: float | None = None) -> Iterator[bool]:
    """Hold a lock that dies with the process.

    Yields False when another process has it: at once without `wait`, or after `patience` seconds.
    """
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        os.makedirs(folder, exist_ok=True)
    with open(path, "ab", buffering=0) as file:
        yield _acquire(file.fileno(), patience if wait else 0)


def _acquire(descriptor: int, patience: float | None) -> bool:
    deadline = None if patience is None else time.monotonic() + patience
    while not _take(descriptor, wait=deadline is None):
        if deadline is not None and time.monotonic() >= deadline:
            return False
        time.sleep(0.01)
    return True


def _take(descriptor: int, wait: bool) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
