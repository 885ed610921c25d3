"""Pure work on many items, shared among the cores."""

import collections
import contextlib
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from cauterule_packs.progress import THREAD_NAME

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_WORKERS = 4
_SHARES_WORTH_A_FORK, _SHARES_AHEAD = 4, 8
_FIRST_SHARE = 0.2  # of the others' size, since it is done before the fork
_inherited: list[Any] = []  # in a worker, the work and the shares: a fork spares us pickling them


def mapped(work: Callable[[Item], Result], items: Sequence[Item], weights: Sequence[float]) -> Iterator[Result]:
    """As `map`. A weight of 1 is about a twentieth of a second of work. What no worker delivers is done here."""
    shares, done = _shares(items, weights), 0
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    can_fork = sys.platform != "win32" and sum(each.name != THREAD_NAME for each in threading.enumerate()) < 2
    if len(shares) >= _SHARES_WORTH_A_FORK and workers > 1 and can_fork:
        from concurrent.futures import process  # slower to import than most work is to do
        from multiprocessing import get_context

        yield from map(work, shares.pop(0))  # the workers inherit what this imports and compiles
        gc.freeze()  # or a worker's collector would touch, and so copy, every page of ours
        with (
            contextlib.suppress(OSError, NotImplementedError, process.BrokenProcessPool),
            process.ProcessPoolExecutor(workers, get_context("fork"), _begin, (os.getpid(), work, shares)) as pool,
        ):
            ahead = collections.deque(
                pool.submit(_work_on, number) for number in range(min(_SHARES_AHEAD, len(shares)))
            )
            while ahead:
                yield from ahead.popleft().result()
                done += 1
                if done + len(ahead) < len(shares):
                    ahead.append(pool.submit(_work_on, done + len(ahead)))
    for share in shares[done:]:
        yield from map(work, share)


def _shares(items: Sequence[Item], weights: Sequence[float]) -> list[list[Item]]:
    shares, room = [list[Item]()], _FIRST_SHARE
    for item, weight in zip(items, weights, strict=True):
        if room <= 0:
            shares.append([])
            room = 1
        shares[-1].append(item)
        room -= weight
    return shares


def _begin(parent: int, *job: object) -> None:
    _inherited[:] = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, args=[parent], daemon=True).start()


def _end_with_the_parent(parent: int) -> None:
    """A pool's workers would wait for ever on a parent that was killed, and keep its locks."""
    while os.getppid() == parent:
        time.sleep(0.05)
    os._exit(1)


def _work_on(number: int) -> list[Any]:
    work, shares = _inherited
    return list(map(work, shares[number]))
