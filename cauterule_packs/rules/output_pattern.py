"""`when.output`: literal text with captures, found in linear time."""

import functools
import re
from typing import NamedTuple

from cauterule_packs.rules import placeholders
from cauterule_packs.text import fold_case, squeezed


class Output(NamedTuple):
    """What a step printed, without colour and with single spaces. `folded` has the same positions, in lower case."""

    text: str
    folded: str

    @classmethod
    def of(cls, printed: str) -> "Output":
        text = squeezed(printed)
        return cls(text, fold_case(text))


class OutputPattern(NamedTuple):
    literals: tuple[str, ...]  # one more than names; only the first and the last can be empty
    names: tuple[str, ...]

    @property
    def longest_literal(self) -> str:
        return max(self.literals, key=len)

    def search(self, output: Output) -> dict[str, str] | None:
        """The captures of the first match."""
        folded = output.folded
        if not all(literal in folded for literal in self.literals):
            return None
        if not self.names:
            return {}
        position = 0
        while (start := self._next_start(folded, position)) >= 0:
            captures = self._captures_from(output, start)
            if captures is not None:
                return captures
            # A later start inside the same word would fail the same way: skipping it keeps the search linear.
            word_end = _word_end(folded, start)
            position = max(word_end - len(self.literals[0]), start - len(self.literals[0])) + 1
        return None

    def _next_start(self, folded: str, position: int) -> int:
        """Where the first capture could begin."""
        if self.literals[0]:
            found = folded.find(self.literals[0], position)
            return found + len(self.literals[0]) if found >= 0 else -1
        found = folded.find(self.literals[1], position + 1)
        return max(folded.rfind(" ", position, found) + 1, position) if found >= 0 else -1

    def _captures_from(self, output: Output, start: int) -> dict[str, str] | None:
        captures: dict[str, str] = {}
        for number, (name, literal) in enumerate(zip(self.names, self.literals[1:], strict=True), 1):
            word_end = _word_end(output.folded, start)
            if number == len(self.names) and re.fullmatch(r"[\w./@=+-]*", literal):
                # The closing text could be part of a name, like the full stop in `branch v1.2.`
                end = output.folded.rfind(literal, start + 1, word_end)
            else:
                end = output.folded.find(literal, start + 1, word_end + len(literal))
            if end < 0 or captures.setdefault(name, output.text[start:end]) != output.text[start:end]:
                return None
            start = end + len(literal)
        return captures


@functools.lru_cache(maxsize=4096)
def output_pattern(text: str) -> OutputPattern:
    literals, names = placeholders.split(squeezed(text))
    return OutputPattern(tuple(fold_case(literal) for literal in literals), tuple(names))


def _word_end(text: str, start: int) -> int:
    end = text.find(" ", start)
    return end if end >= 0 else len(text)
