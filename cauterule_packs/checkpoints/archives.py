"""What an archive holds. A file that was packed is not lost."""

import bz2
import contextlib
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import Any

_MOST_MEMBERS = 200
_DECOMPRESSORS: dict[bytes, Callable[[], Any]] = {
    b"\x1f\x8b": lambda: zlib.decompressobj(31),
    b"BZh": bz2.BZ2Decompressor,
    b"\xfd7zXZ": lzma.LZMADecompressor,
}


def unpacked(content: bytes, limit: int) -> Iterator[bytes]:
    """The start of each member, as far as it can be read. Nothing for any other file."""
    with contextlib.suppress(Exception):  # each format has its own ways to be cut short or damaged
        if content.startswith(b"PK\3\4"):
            with zipfile.ZipFile(io.BytesIO(content)) as zipped:
                yield from (zipped.open(each).read(limit) for each in zipped.infolist()[:_MOST_MEMBERS])
            return
        if start := next((each for mark, each in _DECOMPRESSORS.items() if content.startswith(mark)), None):
            yield (content := start().decompress(content, limit))
        if content[257:262] == b"ustar":
            with tarfile.open(fileobj=io.BytesIO(content)) as tar:
                yield from (file.read(limit) for each in tar if each.isfile() and (file := tar.extractfile(each)))
