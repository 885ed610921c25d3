"""`when.adds`, `when.removes` and `when.lacks`: a file's text against what it was."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.rules.firing import Breach
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.texts import Text, has_any, positions, written

_AROUND = 200  # bytes of its line that tell one match from another. A minified file is one line


class Edit(NamedTuple):
    """As `texts.plain` gives them. None for no file, and for a binary one."""

    path: str
    before: bytes | None
    after: bytes | None


Others = Callable[[], Sequence[Edit]]  # the other files of the same change that text may have moved from or to


def content_breaches(rule: Rule, edit: Edit, others: Others) -> list[Breach]:
    """Each of the keys must hold."""
    found: list[Breach] = []
    for texts, look in ((rule.lacks, _lacking), (rule.adds, _added), (rule.removes, _removed)):
        if texts and not (found := list(look(texts, edit, others))):
            break
    return found


def _added(texts: Sequence[Text], edit: Edit, others: Others) -> Iterator[Breach]:
    for text in texts:
        line, counted = 1, 0
        for position in _gained(text, edit, others):
            line, counted = line + (edit.after or b"").count(b"\n", counted, position), position
            yield Breach(edit.path, line, f"adds {written(text)}")


def _removed(texts: Sequence[Text], edit: Edit, others: Others) -> Iterator[Breach]:
    for text in texts:
        if _gained(text, _reversed(edit), lambda: list(map(_reversed, others()))):
            yield Breach(edit.path, None, f"removes {written(text)}")


def _lacking(texts: Sequence[Text], edit: Edit, others: Others) -> Iterator[Breach]:
    if edit.after is None or has_any(edit.after, texts):
        return
    before = _renamed_from(edit, others()) if edit.before is None else edit.before
    if before is None or has_any(before, texts):
        yield Breach(edit.path, None, f"lacks {written(texts[0])}")


def _gained(text: Text, edit: Edit, others: Others) -> list[int]:
    """Where its new matches are, if it has more than before, and more than came from other files."""
    after = edit.after or b""
    if not (found := positions(text, after)):
        return []
    old = _lines(text, edit.before)
    if len(found) <= old.total():
        return []
    moved: Counter[bytes] = Counter()
    for other in others():
        if other.before and (was := _lines(text, other.before)):
            moved += was - _lines(text, other.after)
    fresh = _without(old, found, after)
    unmoved = _without(moved, fresh, after)
    return unmoved if len(unmoved) > old.total() else []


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
