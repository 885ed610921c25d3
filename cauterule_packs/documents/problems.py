"""A document, a place in it, and what lint says about that place."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

Document = dict[str, "Any"]
Field = tuple[str | int, ...]

UNSAFE = "unsafe"  # fails the rule's verdict, `validate` and a pack's installation
ERROR = "error"  # fails `validate`
WARNING = "warning"


class Finding(NamedTuple):
    code: str  # the name by which a project allows it
    severity: str
    message: str  # what is wrong, then what to do
    field: Field = ()  # where in the rule, such as ("do", "instead")


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question that names the nearest, or nothing if none is near. A rule's name is near its whole id."""
    import difflib

    names = list(known)
    close = [each for each in names if each.endswith(f"/{name}") or sorted(each) == sorted(name)]  # letters swapped
    close = close or difflib.get_close_matches(name, names, 1)
    return f"Did you mean `{close[0]}`?" if close else ""
