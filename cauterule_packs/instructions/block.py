"""The one marked block that we own in a file that people write too. Every other byte stays as it is."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cauterule_packs.errors import FindingError
from cauterule_packs.files import encoding_of

BEGIN = "<!-- cauter:begin (written by `cauter export`: change the rules in .cauterule/, not this block) -->"
END = "<!-- cauter:end -->"

_LINE = re.compile(r"([^\r\n]*)(\r\n|\n|\r|\Z)")
_MARKER = re.compile(r"[ \t]*<!--\s*cauter:(begin|end)\b[^>]*-->[ \t]*")
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})(.*)")


class _Line(NamedTuple):
    number: int
    start: int
    text: str
    ending: str


class SharedFile(NamedTuple):
    before: str
    block: str  # from the first marker to the last; empty if there is none
    after: str
    newline: str
    codec: str

    @classmethod
    def parse(cls, name: str, data: bytes) -> "SharedFile":
        text, codec = _decoded(name, data)
        lines = _lines(text)
        markers = list(_markers(lines))
        if not markers:
            endings = Counter(line.ending for line in lines if line.ending)
            return cls(text, "", "", endings.most_common(1)[0][0] if endings else "\n", codec)
        first, last = _bounds(name, markers, lines)
        end = last.start + len(last.text)
        return cls(text[: first.start], text[first.start : end], text[end:], first.ending, codec)

    @property
    def outside(self) -> str:
        """What people wrote, with plain line ends, and blank lines in the block's place to keep the line numbers."""
        gap = "\n" * _plain(self.block).count("\n")
        return _plain(self.before) + gap + _plain(self.after)

    def with_block(self, body: str) -> bytes:
        block = marked(body).replace("\n", self.newline)
        if self.block:
            return self._encoded(self.before + block + self.after)
        written = _plain(self.before)
        missing = 0 if not written or written.endswith("\n\n") else 1 if written.endswith("\n") else 2
        return self._encoded(self.before + self.newline * missing + block + self.newline)

    def without_block(self) -> bytes:
        return self._encoded(self.before + self.after.removeprefix(self.newline))

    def _encoded(self, text: str) -> bytes:
        return text.encode(self.codec, _lossless(self.codec))


def marked(body: str) -> str:
    return f"{BEGIN}\n\n{body}\n\n{END}" if body else f"{BEGIN}\n{END}"


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(name: str, data: bytes) -> tuple[str, str]:
    """Text that encodes to the same bytes again, whatever they were."""
    codec = encoding_of(data)
    if codec == "utf-8" and b"\0" in data[:4]:  # with a block added, it would pass for UTF-16
        raise FindingError(f"{name}: this is not a text file. Save it as UTF-8, or delete it.")
    try:
        return data.decode(codec, _lossless(codec)), codec
    except UnicodeDecodeError as error:
        raise FindingError(f"{name}: starts like {codec.upper()} text and is not. Save the file as UTF-8.") from error


def _lossless(codec: str) -> str:
    return "surrogateescape" if codec.startswith("utf-8") else "surrogatepass"


def _lines(text: str) -> list[_Line]:
    return [_Line(number, line.start(), line[1], line[2]) for number, line in enumerate(_LINE.finditer(text), 1)]


def _markers(lines: list[_Line]) -> Iterator[tuple[str, _Line]]:
    """Markers between code fences are somebody's example. A fence that is never closed hides nothing."""
    fence = ""
    fenced: list[tuple[str, _Line]] = []
    for line in lines:
        if marker := _MARKER.fullmatch(line.text):
            if fence:
                fenced.append((marker[1], line))
            else:
                yield marker[1], line
        elif edge := _FENCE.match(line.text):
            if not fence:
                fence = edge[1]
            elif edge[1].startswith(fence) and not edge[2].strip():
                fence, fenced = "", []
    yield from fenced


def _bounds(name: str, markers: list[tuple[str, _Line]], lines: list[_Line]) -> tuple[_Line, _Line]:
    first, last = markers[0][1], markers[-1][1]
    if [kind for kind, _ in markers] != ["begin", "end"]:
        found = ", ".join(f"`cauter:{kind}` on line {line.number}" for kind, line in markers[:6])
        raise FindingError(
            f"{name}:{first.number}: the markers of cauter's block are damaged ({found}), so the file was left alone. "
            "Keep one `cauter:begin` line and one `cauter:end` line after it, or delete the block with its markers."
        )
    signs = "".join(line.text[0] for line in lines[first.number : last.number] if line.text[:7] in ("<" * 7, ">" * 7))
    if signs.replace("<>", ""):
        raise FindingError(
            f"{name}:{first.number}: a merge conflict reaches out of cauter's block, so the file was left alone. "
            "Resolve the conflict, and export again."
        )
    return first, last


def imports_in(text: str) -> list[str]:
    """The files that `@path` brings in."""
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`|<!--.*?(?:-->|\Z)", "", text)
    return [each.rstrip(".") for each in re.findall(r"(?<!\S)@([\w./-]+)", prose)]
