"""Telling from `stat` alone that a file has not changed."""

import os
import time
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")
_Path = str | os.PathLike[str]
_MOST_ANSWERS = 100_000
_ANSWERS: dict[Hashable, tuple[list[int], Any]] = {}


def stamp(facts: os.stat_result) -> int:
    """No program can set the change time, so a file that is restored with its old size and date still differs."""
    return hash((facts.st_ctime_ns, facts.st_mtime_ns, facts.st_size, facts.st_ino, facts.st_mode))


def stamp_at(path: _Path) -> int:
    """0 if nothing is there."""
    return stamp(facts) if (facts := facts_of(path)) else 0


def is_recent(facts: os.stat_result) -> bool:
    """Within one tick of the file system's clock, where a further write would leave the times as they are."""
    tick = 20_000_000 if facts.st_ctime_ns % 10_000_000 else 2_000_000_000
    return abs(time.time_ns() - facts.st_ctime_ns) < tick


def remembered(question: Hashable, paths: Iterable[_Path], answer: Callable[[], T], follow: bool = False) -> T:
    """The earlier answer, for as long as the paths that it rests on stay as they are. `follow` is for links."""
    found = [facts_of(path, follow) for path in paths]
    stamps = [stamp(facts) if facts else 0 for facts in found]
    earlier = _ANSWERS.get(question)
    if earlier and earlier[0] == stamps:
        return earlier[1]  # type: ignore[no-any-return]
    is_settled = not any(facts and is_recent(facts) for facts in found)
    result = answer()
    if len(_ANSWERS) > _MOST_ANSWERS:
        _ANSWERS.clear()
    if is_settled:
        _ANSWERS[question] = stamps, result
    return result


def facts_of(path: _Path, follow: bool = False) -> os.stat_result | None:
    try:
        return os.stat(path, follow_symlinks=follow)
    except OSError:
        return None


def is_folder(path: str) -> bool:
    """And no link to one."""
    return os.path.isdir(path) and not os.path.islink(path)
