"""An installed pack as one file: its manifest, its licences and its rules, each a YAML document under its path.

Formatters and `typos` pass over a name that ends in `.lock`.
"""

import functools
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.load import SUFFIXES, Source
from cauterule_packs.rules.rule_tests import TEST_KEYS, without_tests

SUFFIX = ".rules.lock"
MAX_BYTES = 32 * 1024 * 1024

_NOTICE = "# Written by `cauter pack install`. To change a rule, use `cauter pack override`.\n"
_HEADING = re.compile(r"^--- # (\S+) *\n", re.MULTILINE)
# Tests, a second document, or white space that an editor or a commit hook would trim.
_NEEDS_REWRITING = re.compile(rf"\b(?:{'|'.join(TEST_KEYS)})['\"]?\s*:|^(?:---|\.\.\.|%)|[ \t]$", re.MULTILINE)


class PackFile(NamedTuple):
    release_hash: str  # of the release that it was made from, tests and all
    is_as_written: bool
    parts: dict[str, Source]

    @classmethod
    def read(cls, path: Path) -> "PackFile":
        return cls.parse(Source.read(path, MAX_BYTES))

    @classmethod
    def parse(cls, source: Source) -> "PackFile":
        head, *rest = _HEADING.split(source.text)
        parts, lines = {}, head.count("\n")
        for path, text in zip(rest[::2], rest[1::2], strict=True):
            parts[path] = Source(source.name, text if path.endswith(SUFFIXES) else _uncommented(text), lines + 1)
            lines += text.count("\n") + 1
        stated = dict(re.findall(r"^# (release|checksum): (\S+)", head, re.MULTILINE))
        release, body = stated.get("release", ""), source.text[len(head) :]
        is_as_written = head.count("\n") == 3 and stated.get("checksum") == _checksum(release, body)
        return cls(release, is_as_written, parts)

    @property
    def files(self) -> dict[str, bytes]:
        return {path: source.text.encode() for path, source in self.parts.items()}


def pack_file_bytes(files: Mapping[str, bytes], release_hash: str) -> bytes:
    body = "".join(f"--- # {path}\n{_part(path, data)}" for path, data in files.items())
    return f"{_NOTICE}# release: {release_hash}\n# checksum: {_checksum(release_hash, body)}\n{body}".encode()


def _part(path: str, data: bytes) -> str:
    if not path.endswith(SUFFIXES):
        return "".join(f"# {line}".rstrip() + "\n" for line in data.decode(errors="replace").splitlines())
    source = Source.decode(path, data)
    if _NEEDS_REWRITING.search(source.text) or not re.search(r"\S\n\Z", source.text):
        return documents.dump(without_tests(documents.parse(source)))
    return source.text


def _uncommented(text: str) -> str:
    return re.sub(r"(?m)^# ?", "", text)


@functools.lru_cache(maxsize=32)  # a fleet has the same packs in most repositories
def _checksum(release_hash: str, body: str) -> str:
    """White space at the end of a line or of the file is not an edit."""
    lines = [release_hash, *(line.rstrip(" \t") for line in body.rstrip().split("\n"))]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()
