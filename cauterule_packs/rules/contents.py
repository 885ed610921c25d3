"""`when.adds`, `when.removes` and `when.lacks`: a file's text against what it was."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.rules.firing import Breach
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.texts import Finder, Text, has_any, positions, written

_AROUND = 200  # bytes of its line that tell one match from another. A minified file is one line


class Edit(NamedTuple):
    """As `texts.plain` gives them. None for no file, and for a binary one."""

    path: str
    before: bytes | None
    after: bytes | None


class Contents:
    """One rule's look at the files of one change. `near` gives those that text may have moved from or to."""

    def __init__(self, rule: Rule, finder: Finder, near: Callable[[], Sequence[Edit]]) -> None:
        self.rule = rule
        self.finder = finder
        self.near = functools.cache(near)
        self._moved: dict[tuple[str, bool], dict[str, Counter[bytes]]] = {}

    def breaches(self, edit: Edit) -> list[Breach]:
        """Each of the keys must hold."""
        rule, found = self.rule, list[Breach]()
        for texts, look in ((rule.lacks, self._lacking), (rule.adds, self._added), (rule.removes, self._removed)):
            if texts and not (found := list(look(texts, edit))):
                break
        return found

    def _added(self, texts: Sequence[Text], edit: Edit) -> Iterator[Breach]:
        for text in texts:
            line, counted = 1, 0
            for position in self._gained(text, edit, backwards=False):
                line, counted = line + (edit.after or b"").count(b"\n", counted, position), position
                yield Breach(edit.path, line, f"adds {written(text)}")

    def _removed(self, texts: Sequence[Text], edit: Edit) -> Iterator[Breach]:
        for text in texts:
            if self._gained(text, _reversed(edit), backwards=True):
                yield Breach(edit.path, None, f"removes {written(text)}")

    def _lacking(self, texts: Sequence[Text], edit: Edit) -> Iterator[Breach]:
        if edit.after is None or has_any(edit.after, texts):
            return
        before = _renamed_from(edit, self.near()) if edit.before is None else edit.before
        if before is None or has_any(before, texts):
            yield Breach(edit.path, None, f"lacks {written(texts[0])}")

    def _gained(self, text: Text, edit: Edit, backwards: bool) -> list[int]:
        """Where its new matches are, if it has more than before, and more than came from other files."""
        after = edit.after or b""
        if not (self.finder.may_hold(after, text) and (found := positions(text, after))):
            return []
        old = _lines(text, edit.before)
        if len(found) <= old.total():
            return []
        moved: Counter[bytes] = Counter()
        for path, lines in self._lost(text, backwards).items():
            moved.update(lines if path != edit.path else {})
        unmoved = _without(moved, _without(old, found, after), after)
        if unmoved and edit.before is None:  # a renamed file may have been edited as well
            former = _renamed_from(edit, map(_reversed, self.near()) if backwards else self.near())
            if len(found) <= _lines(text, former).total():
                return []
        return unmoved if len(unmoved) > old.total() else []  # `old` is now the matches that are gone

    def _lost(self, text: Text, backwards: bool) -> dict[str, Counter[bytes]]:
        """The lines with a match that each file has lost."""
        if (key := (repr(text), backwards)) not in self._moved:
            edits = (
                each
                for each in (map(_reversed, self.near()) if backwards else self.near())
                if each.before and self.finder.may_hold(each.before, text)
            )
            lost = ((each, _lines(text, each.before)) for each in edits)
            left = ((each.path, lines - _lines(text, each.after)) for each, lines in lost if lines)
            self._moved[key] = {path: lines for path, lines in left if lines}
        return self._moved[key]


def _without(lines: Counter[bytes], found: list[int], data: bytes) -> list[int]:
    """The matches on other lines than these. It uses the lines up."""
    left = []
    for position in found:
        if lines[line := _line(data, position)] > 0:
            lines[line] -= 1
        else:
            left.append(position)
    return left


def _lines(text: Text, data: bytes | None) -> Counter[bytes]:
    return Counter(_line(data, position) for position in positions(text, data)) if data else Counter()


def _line(data: bytes, position: int) -> bytes:
    head, tail = data[max(position - _AROUND, 0) : position], data[position : position + _AROUND]
    return (head.rpartition(b"\n")[2] + tail.partition(b"\n")[0]).strip()


def _reversed(edit: Edit) -> Edit:
    return Edit(edit.path, edit.after, edit.before)


def _renamed_from(edit: Edit, others: Iterable[Edit]) -> bytes | None:
    """As for git, a deleted file that shares half its lines with the new one."""
    lines = set((edit.after or b"").splitlines())
    for gone in (each.before for each in others if each.before and each.after is None):
        old = set(gone.splitlines())
        if 2 * len(old & lines) >= max(len(old), len(lines)):
            return gone
    return None
