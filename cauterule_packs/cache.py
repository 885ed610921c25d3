"""Our own conclusions, kept on disk. Losing one only costs the time to work it out again."""

import contextlib
import functools
import marshal
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from cauterule_packs import bundled
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically

_PACKAGE = Path(__file__).parent


def load(path: Path, key: object = None) -> Any:
    """What was saved under this key. None if there is nothing, or it is damaged, or other code wrote it."""
    try:
        data = memoryview(path.read_bytes())
    except OSError:
        return None
    return marshal.loads(data[4:]) if data[:4] == _seal(data[4:], key) else None


def save(path: Path, value: Any, key: object = None) -> None:
    """Plain values only: text, numbers, tuples, lists, sets and dicts, and none of their subclasses."""
    data = marshal.dumps(value)
    with contextlib.suppress(CauterError):  # a read-only repository is only slower
        write_atomically(path, _seal(data, key) + data, mode=0o600)


def compiled(name: str, work_out: Callable[[], Any], key: object = None, spare: Path | None = None) -> Any:
    """What follows from our own files alone. It lies with their bytecode, or in `spare` where that is not written."""
    own = Path(cache_from_source(__file__, optimization=name))
    if (value := load(own, key) or (spare and load(spare, key))) is None:
        value = work_out()
        if path := own if os.access(own.parent, os.W_OK) and not sys.dont_write_bytecode else spare:
            save(path, value, key)
    return value


@functools.cache
def code_stamp() -> int:
    """The version will not do: installed from git, code changes under one version."""
    stamps = sorted([*_stamps(str(_PACKAGE)), *_stamps(str(bundled.SCHEMAS))])
    return zlib.crc32(repr((sys.version, stamps)).encode())


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    for each in os.scandir(folder):
        if each.is_file():
            yield each.path, each.stat().st_mtime_ns, each.stat().st_size
        elif not each.name.startswith("_"):  # bytecode, and the bundled packs
            yield from _stamps(each.path)


def _seal(data: bytes | memoryview, key: object) -> bytes:
    return zlib.crc32(data, zlib.crc32(repr(key).encode(), code_stamp())).to_bytes(4)
