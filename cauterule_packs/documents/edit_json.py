"""An agent's JSON settings, changed by the least edit: comments, order, spacing and encoding stay as they are.

Taking out what was put in gives back the same bytes.
"""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.files import encoding_of, read_bytes, write_atomically

MAX_BYTES = 4 << 20
# What is never closed matches too, or it would be searched again from each of its characters.
_COMMENT_OR_STRING = r'(//[^\r\n]*|/\*[\s\S]*?\*/)|/\*[\s\S]*|"(?:[^"\\\n]|\\.)*+"?'
_STRING_OR_LAST_COMMA = r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*[\]}])'
_SPACE = " \t\r\n"


class SettingsFile:
    """Change `document`, then `save`. A file that is missing or blank reads as an empty object."""

    def __init__(self, path: Path, trailing_commas: bool = False) -> None:
        """Most agents ignore a file that has trailing commas, so our entries would be of no use in one."""
        self.path = path
        data = read_bytes(path, MAX_BYTES) if path.exists() else b""
        self._encoding = encoding_of(data)
        try:
            self.text = data.decode(self._encoding)
            document = json.loads((bare_json if trailing_commas else _without_comments)(self.text).rstrip() or "{}")
        except UnicodeDecodeError as error:
            raise CauterError(f"{path}: not UTF-8 text, so it was left alone. Save it as UTF-8.") from error
        except (ValueError, RecursionError) as error:
            cause = _cause(error)
            raise CauterError(f"{path}: not valid JSON ({cause}), so it was left alone. Correct it first.") from error
        if not isinstance(document, dict):
            raise CauterError(f"{path}: does not hold a JSON object, so it was left alone. Correct it first.")
        self.document: dict[str, Any] = document

    @property
    def is_blank(self) -> bool:
        return not _without_comments(self.text).strip()

    def save(self) -> bool:
        """Returns whether a byte changed."""
        if self.is_blank and not self.document:
            return False
        gap = "\n" if self.is_blank and self.text.strip() and not self.text.endswith("\n") else ""
        editor = _Editor(f"{self.text}{gap}{{}}\n" if self.is_blank else self.text)
        editor.change(len(editor.bare) - len(editor.bare.lstrip()), self.document)
        return self.write(editor.text)

    def write(self, text: str) -> bool:
        self.text = text
        return write_atomically(self.path, text.encode(self._encoding))


class _Member(NamedTuple):
    key: str | None  # None in an array
    start: int
    value_start: int
    end: int
    value: Any


class _Editor:
    """Edits go from the end of a container to its start, so the positions before them stay true."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.bare = bare_json(text)
        self.newline = "\r\n" if "\r\n" in text else "\n"
        indented = re.search(r'\n([ \t]*)"', self.bare)
        self.indent = indented[1] if indented else "  "
        self.one_line = '"' in self.bare and not indented

    def change(self, start: int, new: Any) -> None:
        old, end = json.JSONDecoder().raw_decode(self.bare, start)
        if old == new:
            return
        if isinstance(old, dict) and isinstance(new, dict):
            self.change_object(start, new)
        elif isinstance(old, list) and isinstance(new, list):
            self.change_array(start, old, new)
        else:
            self.splice(start, end, self.rendered(new, self.margin(start)))

    def change_object(self, start: int, new: dict[str, Any]) -> None:
        done = set()  # of a key that appears twice, the last counts
        for number, member in reversed(list(enumerate(self.members(start)))):
            if member.key not in new:
                self.remove(start, number)
            elif member.key not in done:
                self.change(member.value_start, new[member.key])
            done.add(member.key)
        for key in (key for key in new if key not in done):
            self.append(start, f"{json.dumps(key)}: ", new[key])

    def change_array(self, start: int, old: list[Any], new: list[Any]) -> None:
        kept: list[int] = []
        for number, value in enumerate(old):
            if new[len(kept) : len(kept) + 1] == [value]:
                kept.append(number)
        for number in reversed(range(len(old))):
            if number not in kept:
                self.remove(start, number)
        for value in new[len(kept) :]:
            self.append(start, "", value)

    def append(self, start: int, label: str, value: Any) -> None:
        members = self.members(start)
        own_line = members and "\n" in self.bare[start : members[0].start]
        margin = self.margin(members[0].start) if own_line else self.margin(start) + self.indent
        entry = self.line_break(margin) + label + self.rendered(value, margin)
        if members:
            self.splice(members[-1].end, members[-1].end, f",{' ' * self.one_line}{entry}")
        else:
            self.splice(start + 1, start + 1, entry + self.line_break(self.margin(start)))

    def remove(self, start: int, number: int) -> None:
        members = self.members(start)
        begin, end = len(self.text[: members[number].start].rstrip(_SPACE)), members[number].end
        if self.bare[begin - 1] == " " and "\n" not in self.text[end : self.skip(end)]:
            begin = members[number].start  # the line break before it ends a comment
        if len(members) == 1:
            if (comma := _without_comments(self.text).find(",", end, self.skip(end))) >= 0:
                self.splice(comma, comma + 1, "")
            closing = self.line_break(self.margin(start))
            self.splice(begin, end + len(closing) if self.text.startswith(closing, end) else end, "")
        elif number == len(members) - 1:
            self.splice(begin, end, "")
            comma = self.skip(members[number - 1].end)
            self.splice(comma, comma + 1, "")
        else:
            comma = self.skip(end)
            self.splice(comma, comma + 1, "")
            self.splice(begin, end, "")

    def members(self, start: int) -> list[_Member]:
        decoder, members = json.JSONDecoder(), []
        position = self.skip(start + 1)
        while self.bare[position] not in "]}":
            key, value_start = None, position
            if self.bare[start] == "{":
                key, key_end = decoder.raw_decode(self.bare, position)
                value_start = self.skip(self.skip(key_end) + 1)
            value, end = decoder.raw_decode(self.bare, value_start)
            members.append(_Member(key, position, value_start, end, value))
            position = self.skip(end)
            position = self.skip(position + 1) if self.bare[position] == "," else position
        return members

    def skip(self, position: int) -> int:
        while self.bare[position] in _SPACE:
            position += 1
        return position

    def margin(self, position: int) -> str:
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def line_break(self, margin: str) -> str:
        return "" if self.one_line else self.newline + margin

    def rendered(self, value: Any, margin: str) -> str:
        text = json.dumps(value, indent=None if self.one_line else self.indent)
        return text.replace("\n", self.newline + margin)

    def splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.bare = self.bare[:start] + text + self.bare[end:]


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        if error.doc.startswith("```", error.pos):
            return f"line {error.lineno} is a Markdown code fence"
        if error.doc.startswith(("}", "]"), error.pos) and error.doc[: error.pos].rstrip().endswith(","):
            return f"a comma follows the last item before line {error.lineno}"
    return str(error)


def _without_comments(text: str) -> str:
    """Of the same length. Some agents allow comments in their settings."""
    return re.sub(_COMMENT_OR_STRING, lambda found: re.sub(r"[^\r\n]", " ", found[1]) if found[1] else found[0], text)


def bare_json(text: str) -> str:
    """Of the same length, with no trailing commas either."""
    return re.sub(_STRING_OR_LAST_COMMA, lambda found: found[1] or " ", _without_comments(text))
