"""What was worked out from each run, kept on disk. The earlier runs' share has its own file, which seldom changes."""

import os
from collections.abc import Mapping
from typing import Any

from cauterule_packs import cache
from cauterule_packs.history.store import Revision
from cauterule_packs.project import Project

_Numbers = dict[str, tuple[int, int]]  # by run, its revision and its number
_Known = dict[str, tuple[int, dict[int, Any]]]  # by question, how far it is answered, and the answers by number
_Share = tuple[_Numbers, int, _Known]  # with the last number that it reaches to

_MOST_QUESTIONS = 3_000
_RECENT = 200  # revisions, or up to twice as many


class Answers:
    """Each revision of a run gets the next number, and each question has been answered up to some number."""

    def __init__(self, project: Project | None = None, window: int = 0) -> None:
        """A file that is lost, damaged or another version's counts as empty."""
        self._window = window
        stored: tuple[bytes, _Share] | None = cache.load(project.earlier_analysis_cache, window) if project else None
        self._seal, earlier = stored or (b"", ({}, 0, {}))
        recent: _Share = (project and cache.load(project.analysis_cache, self._seal)) or ({}, *earlier[1:])
        self._loaded = _outline(earlier), _outline(recent)
        self.numbers: _Numbers = earlier[0] | recent[0]
        self._last: int = recent[1]
        self.known: _Known = {
            question: (upto, earlier[2][question][1] | rows) for question, (upto, rows) in recent[2].items()
        }

    def renumber(self, revisions: Mapping[str, Revision]) -> None:
        """For history as it is now. What is known of a run that has changed or left goes."""
        former, self.numbers = self.numbers, {}
        for name, (_, revision, _) in revisions.items():
            if name in former and former[name][0] == revision:
                self.numbers[name] = former.pop(name)
            else:
                self._last += 1
                self.numbers[name] = revision, self._last
        gone = {number for _, number in former.values()}
        for _, rows in self.known.values():
            for number in gone & rows.keys():
                del rows[number]

    def save(self, project: Project) -> None:
        border = max(self._last // _RECENT - 1, 0) * _RECENT
        earlier, recent = self._share(0, border), self._share(border, self._last)
        if _outline(earlier) != self._loaded[0]:
            self._seal = os.urandom(8)  # another process may have numbered the runs otherwise
            cache.save(project.earlier_analysis_cache, (self._seal, earlier), self._window)
        if (_outline(earlier), _outline(recent)) != self._loaded:
            cache.save(project.analysis_cache, recent, self._seal)

    def _share(self, after: int, last: int) -> _Share:
        known = {
            question: (min(upto, last), {number: row for number, row in rows.items() if after < number <= last})
            for question, (upto, rows) in list(self.known.items())[-_MOST_QUESTIONS:]
        }
        return {name: each for name, each in self.numbers.items() if after < each[1] <= last}, last, known


def _outline(share: _Share) -> object:
    """It changes whenever the share does."""
    numbers, last, known = share
    return len(numbers), last, {question: upto for question, (upto, _) in known.items()}
