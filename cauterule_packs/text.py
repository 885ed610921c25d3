"""Text that some program printed, made fit to compare or to show."""

import re
from collections.abc import Iterable

# Colour and cursor codes, then window titles and hyperlinks.
_ESCAPE_CODE = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[()][0-9A-B]"
# C0 and C1 controls but for tab and newline, direction overrides, and lone surrogates.
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def strip_colour(text: str) -> str:
    return re.sub(_ESCAPE_CODE, "", text) if "\x1b" in text else text


def squeezed(text: str) -> str:
    """Without colour, and with single spaces."""
    return " ".join(strip_colour(text).split())


def fold_case(text: str) -> str:
    """In lower case, with every character at the same position."""
    # The dotted capital I is the one letter that grows in lower case; the sigma's form depends on its neighbours.
    return text.lower() if text.isascii() else text.replace("\u0130", "i").lower().replace("\u03c2", "\u03c3")


def without_quoting(line: str) -> str:
    """A shell line without its quotes and backslashes, for a look for a word before the line is parsed."""
    return line.replace("\\\n", "").replace('"', "").replace("'", "").replace("\\", "")


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return text if text.isprintable() else re.sub(_CONTROL, "", strip_colour(text))


def one_line(text: str, width: int = 100) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= width else line[: width - 1] + "…"


def head_and_tail(text: str, limit: int) -> str:
    """At most about `limit` characters. Errors stand at the start or the end of a log, seldom in the middle."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[… {len(text) - 2 * half} characters cut …]\n{text[-half:]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str]) -> str:
    """Such as "a, b and c"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
