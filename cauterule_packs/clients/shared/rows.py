"""The JSON objects in a file: one a line, or pretty-printed. What is damaged is named, and the rest is read."""

import functools
import io
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import orjson

from cauterule_packs.files import encoding_of

LIMIT = 128 * 1024 * 1024  # bytes in one line, or in a file that is one pretty-printed document
BARE_LIST = "[]"  # a document that is a list comes as an object with this one key

INCOMPLETE = "[incomplete]"  # a key added to an object whose end is missing
_SNIFFED, _BUFFER = 16_384, 1 << 17
_DECODER = json.JSONDecoder(strict=False)
_TOO_LONG = f"longer than the limit of {LIMIT >> 20} MiB"

Complain = Callable[[int, str], None]  # takes the line and what is wrong


def rows_in(path: Path, complain: Complain) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each with its line, or 0 in a pretty-printed file."""
    with path.open("rb", buffering=_BUFFER) as raw:
        start = raw.read(_SNIFFED)
        encoding = encoding_of(start)
        raw.seek(0)
        file = io.TextIOWrapper(raw, encoding, errors="replace", newline="\n")
        values: Iterator[tuple[int, Any]]
        if _is_pretty_printed(start.decode(encoding, "replace")):
            values = ((0, each) for each in _documents(file.read(LIMIT + 1), complain))
        else:
            is_utf8 = encoding.startswith("utf-8")
            values = _lines(raw.readline if is_utf8 else lambda most: file.readline(most).encode(), complain)
        try:
            for line, value in values:
                yield line, value if isinstance(value, dict) else {BARE_LIST: value}
        except UnicodeError:
            complain(0, f"not valid {encoding.upper()}")


def _is_pretty_printed(start: str) -> bool:
    if re.match(r"(?:[^{\n]*\n){1,5}[\[{]\s*\n +\S", start):  # after a comment, a fence or a line of junk
        return True
    first, _, rest = start.lstrip().partition("\n")
    has_whole_rows = re.match(r'\{ ?"', rest) and first.rstrip() != "["
    return (
        first.startswith(("[", "{")) and bool(rest) and not first.rstrip().endswith(("}", "]")) and not has_whole_rows
    )


def _lines(readline: Callable[[int], bytes], complain: Complain) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(iter(functools.partial(readline, LIMIT), b""), 1):
        if len(line) >= LIMIT and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = readline(1 << 20)
            complain(number, _TOO_LONG)
            continue
        try:
            yield number, orjson.loads(line)
        except orjson.JSONDecodeError:
            yield from ((number, each) for each in _leniently(line.decode("utf-8-sig", "replace"), number, complain))


def _leniently(line: str, number: int, complain: Complain) -> Iterator[Any]:
    """Python's own parser is slower, and takes more: control characters, half a surrogate pair, NaN."""
    try:
        value, end = _DECODER.raw_decode(line)
    except (ValueError, RecursionError):
        yield from _salvaged(line, number, complain)
    else:
        yield value
        yield from _salvaged(line[end:], number, complain) if line[end + 2 :] else ()


def _salvaged(line: str, number: int, complain: Complain) -> Iterator[Any]:
    """What can be had from a line with stray bytes, with several objects, or that ends early."""
    if not line.strip("\ufeff\0\x1a \t\r\n"):
        return
    position = 0 if number == 1 and line.startswith("[") else line.find("{")
    if position >= 0 and line[:position].strip("\ufeff\0 \t\r"):
        complain(number, "stray bytes before the JSON")
    while position >= 0:
        try:
            value, end = _DECODER.raw_decode(line, position)
        except (ValueError, RecursionError):
            break
        yield value
        position = line.find("{", end)
        if position < 0:
            return
    complain(number, "not valid JSON" if line.endswith("\n") or position < 0 else "cut off")
    if number == 1 and position == 0 and not line.endswith("\n"):  # a whole run on one line
        yield from _closed(line)


def _documents(text: str, complain: Complain) -> Iterator[Any]:
    if len(text) > LIMIT:
        complain(0, f"{_TOO_LONG}: only its start was read")
    position = 0
    while opening := re.compile(r"[\[{]").search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, opening.start())
        except json.JSONDecodeError as error:
            following = re.compile(r"\n[\[{]").search(text, max(error.pos - 1, opening.end()))
            complain(error.lineno, "not valid JSON from here" if "\n" in text[error.pos :].strip() else "cut off")
            yield from _closed(text[opening.start() : error.pos])
            position = following.start() if following else len(text)
        except (ValueError, RecursionError):
            complain(0, "JSON that is nested too deeply, or holds too long a number")
            return
        else:
            yield value


def _closed(start: str) -> Iterator[Any]:
    """The start of a document, up to its last complete object, with the open brackets closed."""
    closers, end, closing = "", 0, ""
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', start):
        char = start[token.start()]
        if char in "[{":
            closers += "]" if char == "[" else "}"
        elif char != '"':
            closers = closers[:-1]
            if closers.endswith("]"):
                end, closing = token.end(), closers[::-1]
        if len(closers) > 200:
            return
    try:
        value = _DECODER.decode(start[:end] + closing)
    except ValueError:
        return
    yield {**value, INCOMPLETE: True} if isinstance(value, dict) else value
