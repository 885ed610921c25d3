"""The arguments of a recorded command that may leave the clone.

A password can read as any word, so this lists what is known to be harmless: what our program data has, and what the
repository has published already.
"""

import functools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.git.process import Git
from cauterule_packs.safety.private import masked
from cauterule_packs.shell.programs import ANY, known_names, program, program_name

PLACEHOLDER = "value"

_PIECE = r"""(?P<end>[;|&(])|(?:"[^"]{0,4096}"|'[^']{0,4096}'|[^\s;|&()<>])+"""
_UNQUOTED = r"""(?:"[^"]*+"|'[^']*+'|<(?!<)|[^"'<#])*+"""
_NAME = r"(?:[A-Z_][A-Z\d_]*|--[a-z][a-z-]*)="
_HOLDS_NOTHING = (
    r"--[a-z]+(?:-[a-z]+)*|-[a-zA-Z]{0,3}|-?[a-z]?\d{0,3}|[^\w]*"  # an option's name, a small number, a sign
    r"|\$\w*|\$?\{\w+\}"  # a variable, a capture
)
_BEFORE_A_CREDENTIAL = r"(?i) (?:-u|--user(?:name)?)[ =]\S.* -p $|(?:pass|password|secret|token)=$|-pass(?:word)? $"
_LARGEST_FILE, _MOST_BYTES, _LOOK_BACK = 256 << 10, 16 << 20, 300


class Argument(NamedTuple):
    text: str
    start: int
    end: int
    is_credential: bool  # by its place, whatever it reads as


class Vocabulary:
    """Of the repository at `root`, if there is one. `also` is text that is published along with the command."""

    def __init__(self, root: Path | None = None, also: str = "") -> None:
        self.root = root
        self.also = also.encode(errors="replace")
        self.has = functools.cache(self._has)

    def unknown(self, line: str) -> list[Argument]:
        return list(self._unknown(line))

    def command(self, line: str, placeholder: str = PLACEHOLDER) -> str:
        for argument in reversed(self.unknown(line)):
            line = line[: argument.start] + placeholder + line[argument.end :]
        return masked(line, "{}" if placeholder == PLACEHOLDER else placeholder)  # `<host>` would be a redirection

    def prose(self, text: str) -> str:
        """For a sentence that quotes commands in backticks."""
        return masked(re.sub(r"`([^`]+)`", lambda found: f"`{self.command(found[1])}`", text))

    def _unknown(self, line: str) -> Iterator[Argument]:
        programs: set[str] = set()  # of this command so far: the first, and any that it may run
        # In a heredoc, or after a quote that was cut off, a word that follows a `;` is no program.
        text_starts = re.match(_UNQUOTED, line).end()  # type: ignore[union-attr]
        for piece in re.finditer(_PIECE, line):
            if piece["end"]:
                programs = set()
                continue
            name = re.match(_NAME, piece[0])
            start = piece.start() + (name.end() if name else 0)
            text = line[start : piece.end()].strip("\"'")
            is_credential = _is_credential(line, start) and text != PLACEHOLDER
            is_program = (
                text in known_names() if programs or start >= text_starts else re.fullmatch(r"[\w./+~-]+", text)
            )
            if is_program and not (name or is_credential):
                programs.add(program_name(text))
            elif re.fullmatch(_HOLDS_NOTHING, text):
                continue
            elif is_credential or not (any(program(each).knows(text) for each in programs) or self.has(text)):
                yield Argument(text, start, piece.end(), is_credential)

    def _has(self, text: str) -> bool:
        """All of it but the captures and variables."""
        parts = re.split(r"(?:(?<!\W)\W*)?(?:\$?\{\w+\}|\$\w+)\W*", text)
        return all(part == PLACEHOLDER or program(ANY).knows(part) or self._names(part) for part in parts if part)

    def _names(self, text: str) -> bool:
        word = text.removeprefix("./").rstrip("/").encode(errors="replace")
        return _holds(self.also, word) or _holds(self._tracked, word)

    @functools.cached_property
    def _tracked(self) -> bytes:
        """The last commit's paths, and the text of its files from the top down."""
        if self.root is None:
            return b""
        git = Git(self.root)
        listing = (git.lookup("ls-tree", "-r", "-z", "--full-tree", "HEAD") or "").split("\0")
        entries = {path: facts.split()[2] for facts, _, path in (row.partition("\t") for row in listing) if path}
        wanted, room = [], _MOST_BYTES
        for path in sorted(entries, key=lambda each: each.count("/")):
            # By the working tree, as a partial clone would fetch every file to learn its size.
            size = os.path.getsize(file) if os.path.isfile(file := self.root / path) else 0
            if 0 < size <= min(_LARGEST_FILE, room):
                wanted.append(entries[path])
                room -= size
        texts = (blob for blob in git.existing_blobs(wanted).values() if b"\0" not in blob)
        return b"\n".join([*map(os.fsencode, entries), *texts])


def _is_credential(line: str, start: int) -> bool:
    before = re.split(r"[;|&]", line[max(start - _LOOK_BACK, 0) : start])[-1]
    return bool(re.search(_BEFORE_A_CREDENTIAL, before)) and not re.match(r"[\d:.]+(?!\S)", line[start:])


def _holds(text: bytes, word: bytes) -> bool:
    escaped = re.escape(word)
    return word in text and bool(re.search(rb"%b(?!\w)(?<!\w%b)" % (escaped, escaped), text))
