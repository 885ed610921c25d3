"""A text in a rule: a literal, or `{regex: …}`. Expressions come from packs, so RE2 runs them, in linear time."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any

import re2

from cauterule_packs.cues import Cues
from cauterule_packs.files import decoded
from cauterule_packs.rules.rule import Text as Text
from cauterule_packs.rules.situation import UnknownError

MAX_BYTES = 16 << 20  # of a file whose text is read
MAX_MATCHES = 10_000  # of one text in one file
_SNIFFED = 8000  # bytes in which a NUL marks a file as binary, as it does for git


def has_any(data: bytes, texts: Iterable[Text]) -> bool:
    return any(next(_starts(text, data), None) is not None for text in texts)


def positions(text: Text, data: bytes) -> list[int]:
    found = list(itertools.islice(_starts(text, data), MAX_MATCHES + 1))
    if len(found) > MAX_MATCHES:
        raise UnknownError(f"it has over {MAX_MATCHES:,} matches")
    return found


class Finder:
    """Which of many texts a file holds, in one pass over it."""

    def __init__(self, texts: Iterable[Text]) -> None:
        self._texts = texts
        self._absent: dict[bytes, frozenset[str]] = {}

    def may_hold(self, data: bytes, text: Text) -> bool:
        if data not in self._absent:
            cues = _cues(self._regexes)
            self._absent[data] = self._regexes.difference(cues.found_in(data) if cues else self._regexes)
        return _as_regex(text) not in self._absent[data]

    @functools.cached_property
    def _regexes(self) -> frozenset[str]:
        return frozenset(map(_as_regex, self._texts))


def plain(data: bytes) -> bytes | None:
    """A file as UTF-8 with bare newlines, however it was saved. None if it is binary."""
    if "\0" in decoded(data[:_SNIFFED]):
        return None
    if len(data) > MAX_BYTES:
        raise UnknownError(f"it is larger than {MAX_BYTES >> 20} MiB")
    return decoded(data).encode()


def encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def written(text: Text) -> str:
    return text if isinstance(text, str) else text["regex"]


def regex_problem(regex: str) -> str:
    """RE2's reason for refusing it."""
    try:
        _compile(regex)
    except re2.error as error:
        reason = error.args[0]
        return reason.decode(errors="replace") if isinstance(reason, bytes) else str(reason)
    return ""


@functools.lru_cache(maxsize=16384)
def expression(regex: str) -> Any:
    """None if it does not compile."""
    try:
        return _compile(regex)
    except re2.error:
        return None


@functools.lru_cache(maxsize=16)
def _cues(regexes: frozenset[str]) -> Cues | None:
    try:
        return Cues(regexes, literal=False)
    except re2.error:
        return None


def _as_regex(text: Text) -> str:
    return re.escape(text) if isinstance(text, str) else text["regex"]


def _compile(regex: str) -> Any:
    options = re2.Options()
    options.log_errors, options.never_capture = False, True
    return re2.compile(encoded(regex), options)


def _starts(text: Text, data: bytes) -> Iterator[int]:
    if isinstance(text, dict):
        if (compiled := expression(text["regex"])) is None:
            raise UnknownError(f"`{text['regex']}` does not compile")
        yield from (found.start() for found in compiled.finditer(data))
        return
    literal, position = encoded(text), 0
    while (position := data.find(literal, position)) >= 0:
        yield position
        position += len(literal) or 1
