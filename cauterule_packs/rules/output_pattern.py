"""`when.output`: literal text with captures, found in linear time."""

from __future__ import annotations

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
    @functools.lru_cache(maxsize=1)  # once to find the rules that could match, and again to match them
    def of(cls, printed: str) -> Output:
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
        first = folded.find(self.literals[0] or self.literals[1])
        position = folded.rfind(" ", 0, first) + 1
        if len(self.names) == 1 and (span := self._only_capture(folded, first, position)):
            return {self.names[0]: output.text[span]}
        while found := _expression(self).search(folded, position):
            texts = [output.text[slice(*found.span(number))] for number in range(1, len(self.names) + 1)]
            captures = dict(zip(self.names, texts, strict=True))
            if [captures[name] for name in self.names] == texts:
                return captures
            position = found.start() + 1
        return None

    def _only_capture(self, folded: str, first: int, word_start: int) -> slice | None:
        """Most patterns match where their text first stands. That needs no expression, which is slow to compile."""
        before, after = self.literals
        start = first + len(before) if before else word_start
        word_end = space if (space := folded.find(" ", start)) >= 0 else len(folded)
        if _may_end_a_name(after):
            end = folded.rfind(after, start + 1, word_end)
        else:
            end = folded.find(after, start + 1, word_end + len(after))
        return slice(start, end) if end >= 0 else None


def _may_end_a_name(closing: str) -> bool:
    """Like the full stop in `branch v1.2.`, so the capture takes as much as it can."""
    return re.fullmatch(r"[\w./@=+-]*", closing) is not None


@functools.lru_cache(maxsize=4096)
def _expression(pattern: OutputPattern) -> re.Pattern[str]:
    """It is tried once for each word, and never goes back on a capture, which keeps the search linear."""
    first, *others = pattern.literals
    parts = [f"(?<![^ ])(?>[^ ]*?{re.escape(first)})"]
    for number, (name, literal) in enumerate(zip(pattern.names, others, strict=True), 1):
        if (earlier := pattern.names.index(name) + 1) < min(number, 100):
            parts.append(rf"(?=\{earlier})")
        is_greedy = number == len(others) and _may_end_a_name(literal)
        run = "[^ ]++" if literal.startswith(" ") else "[^ ]+" if is_greedy else "[^ ]+?"
        parts.append(f"(?>({run}){re.escape(literal)})")
    return re.compile("".join(parts))


@functools.lru_cache(maxsize=16_384)
def output_pattern(text: str) -> OutputPattern:
    literals, names = placeholders.split(squeezed(text))
    return OutputPattern(tuple(fold_case(literal) for literal in literals), tuple(names))
