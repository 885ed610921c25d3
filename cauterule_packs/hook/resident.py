"""The process that keeps the rules in memory between an agent's calls, and watches the tree. A kill loses nothing.

A hook that finds none answers by itself, and a copy of it stays. It takes one event at a time: a hook that has to wait
answers by itself too.
"""

import contextlib
import gc
import marshal
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs import cache
from cauterule_packs.checkpoints import approval
from cauterule_packs.files import locked
from cauterule_packs.hook import client
from cauterule_packs.hook.background import Work, begun, do, forked, in_background
from cauterule_packs.hook.client import Request
from cauterule_packs.hook.main import answer

IDLE_VARIABLE = "CAUTER_HOOK_IDLE"  # seconds; with 0, no process stays
_IDLE_SECONDS = 600
_LOOK_SECONDS = 1  # between its looks at whether it is still wanted
_HUNG_AFTER = 30
_LEFT_OVER_AFTER = 24 * 3600
_REQUEST_PATIENCE = 2
_ENDING_PATIENCE = 3
_HOOK_ENDS_IN = 0.002

_adopted: dict[bytes, bytes] = {}  # the last caller's environment


def answer_and_stay(request: Request) -> None:
    gc.set_threshold(50_000)
    text, later = _answered(request)
    with contextlib.suppress(OSError):
        sys.stdout.buffer.write(text)
        sys.stdout.flush()
    if os.name != "posix":
        return
    later = begun(later)
    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            if request[4] and len(request[4]) <= client.LARGEST_HANDED_OVER and _idle_seconds():
                _stay(request, later, stack)
        in_background(later and [*later, _see_the_call_through])


def _see_the_call_through() -> None:
    for thread in _waiting():
        thread.join(_idle_seconds())


def _waiting() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread.name == approval.THREAD]


def running(worktree: Path | None = None) -> list[int]:
    """The ids of the processes of one worktree, or of all."""
    return [process for _, process in _held_locks(Path(client.sockets_folder()), worktree)]


def end(worktree: Path | None = None, folder: Path | None = None) -> None:
    """A hook whose event is cut short answers by itself."""
    for lock, process in list(_held_locks(folder or Path(client.sockets_folder()), worktree)):
        _kill(lock, process)


def _stay(request: Request, later: list[Work], stack: contextlib.ExitStack) -> None:
    """Returns only if it is not this process's turn. The socket is there before the hook ends, for the next call."""
    folder, name = Path(client.sockets_folder()), client.socket_name(request)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not client.is_private(str(folder)):
        return
    listener = stack.enter_context(socket.socket(socket.AF_UNIX))
    lock = folder / f"{name}.lock"
    if (hung := _holder(lock)) and time.time() - lock.stat().st_mtime > _HUNG_AFTER:
        _kill(lock, hung)
    if not stack.enter_context(locked(lock, wait=False)):
        return
    lock.write_text("")
    os.chdir(folder)
    (folder / name).unlink(missing_ok=True)
    listener.bind(name)
    listener.listen(128)
    if process := forked():
        lock.write_text(f"{process} {client.machine()}")
    else:
        with contextlib.suppress(Exception):
            _serve(listener, folder / name, lock, client.worktree_of(request[1]), later)
    os._exit(0)


def _serve(listener: socket.socket, address: Path, lock: Path, worktree: str, later: list[Work]) -> None:
    os.chdir("/")
    _sweep(address.parent)
    listener.settimeout(_LOOK_SECONDS)
    own, code = address.stat().st_ino, cache.code_stamp()
    last_event = last_look = time.monotonic()
    workers: list[threading.Thread] = []
    while True:
        if later:
            workers = [*filter(threading.Thread.is_alive, workers), threading.Thread(target=do, args=(later,))]
            workers[-1].start()
        try:
            later = _take_event(listener.accept()[0])
            last_event = time.monotonic()
            if last_event - last_look < _HUNG_AFTER / 10:
                continue
        except TimeoutError:
            later = []
        last_look = time.monotonic()
        is_busy = _waiting() or last_look - last_event < _idle_seconds()
        is_wanted = is_busy and client.worktree_of(worktree) == worktree
        if not (is_wanted and _is_own(address, own) and cache.code_stamp.__wrapped__() == code):
            break
        os.utime(lock)
    listener.close()
    if _is_own(address, own):
        address.unlink()
        lock.unlink()
    do(later)
    for worker in workers:
        worker.join()


def _take_event(connection: socket.socket) -> list[Work]:
    later: list[Work] = []
    with connection, contextlib.suppress(OSError, EOFError, ValueError):  # the hook gave up waiting
        connection.settimeout(_REQUEST_PATIENCE)
        connection.sendall(b"%d" % os.getpid())
        text, later = _answered(marshal.loads(client.received(connection)))
        connection.sendall(text + b"\0")
    if later:
        time.sleep(_HOOK_ENDS_IN)  # it may have been woken on this very processor
    return begun(later)


def _answered(request: Request) -> tuple[bytes, list[Work]]:
    """In the caller's folder and environment."""
    arguments, folder, environment, moment, data = request
    if environment != _adopted:
        _adopted.clear()
        _adopted.update(environment)
        for name, _ in environment.items() ^ os.environb.items():
            if not os.fsdecode(name).startswith(client.FIXED_VARIABLES):
                os.environb.pop(name, None)
                os.environb.update({name: environment[name]} if name in environment else {})
    with contextlib.suppress(OSError):
        os.chdir(folder)
    try:
        return answer(arguments, folder, moment, data)
    finally:
        os.chdir("/")


def _sweep(folder: Path) -> None:
    """What processes left that were killed, as at a restart of the machine."""
    for lock in folder.glob("*.lock"):
        with contextlib.suppress(OSError):
            if time.time() - lock.stat().st_mtime > _LEFT_OVER_AFTER and not _holder(lock):
                lock.with_suffix("").unlink(missing_ok=True)
                lock.unlink()


def _is_own(address: Path, inode: int) -> bool:
    try:
        return address.stat().st_ino == inode
    except OSError:
        return False


def _idle_seconds() -> int:
    given = os.environ.get(IDLE_VARIABLE, "")
    return int(given) if given.isdecimal() else _IDLE_SECONDS


def _held_locks(folder: Path, worktree: Path | None) -> Iterator[tuple[Path, int]]:
    for lock in sorted(folder.glob(f"{client.name_start(str(worktree)) if worktree else ''}*.lock")):
        if process := _holder(lock):
            yield lock, process


def _holder(lock: Path) -> int:
    """0 if there is none. An id means something only on its machine, and only while the process holds its lock."""
    with contextlib.suppress(OSError, ValueError):
        process, _, machine = lock.read_text().partition(" ")
        with locked(lock, wait=False) as is_free:
            return 0 if is_free or machine != client.machine() else int(process)
    return 0


def _kill(lock: Path, process: int) -> None:
    with contextlib.suppress(OSError):
        os.kill(process, signal.SIGKILL)
        lock.with_suffix("").unlink(missing_ok=True)
        with locked(lock, patience=_ENDING_PATIENCE):
            lock.unlink()
