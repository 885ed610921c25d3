"""The kept contents, named as git would name them.

The top bit of each byte is flipped, so that a search of the repository neither shows a copy nor leads `sed` to it.
"""

import contextlib
import hashlib
import io
import os
import shutil
import stat
import time
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from cauterule_packs import stamps
from cauterule_packs.checkpoints.model import PENDING, Version
from cauterule_packs.errors import CauterError

_PIECE = 1 << 20
_FLIPPED = bytes(byte ^ 0x80 for byte in range(256))
_CHANGING = "it changed while it was copied"
_MOST_HELD = 64
# By store and stamp: files that wait for their copy. While one is open here, removing it does not take its content.
_HELD: dict[Path, dict[int, tuple[Version, BinaryIO]]] = {}


class NoCopyError(CauterError):
    pass


def _opened(path: str) -> BinaryIO:
    """Should a pipe have taken the file's place, opening it must not wait."""
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | getattr(os, "O_NONBLOCK", 0)))


class Copies:
    def __init__(self, folder: Path, algorithm: str) -> None:
        self.folder, self.algorithm = folder, algorithm
        self.added = 0  # bytes
        self._held = _HELD.setdefault(folder, {})

    def keep(self, path: str, version: Version, deadline: float) -> Version:
        """The version with its digest, or with the reason why it has none."""
        try:
            if stat.S_ISLNK(version.mode):
                return version._replace(digest=self.add(os.fsencode(os.readlink(path))), problem="")
            with _opened(path) as file:
                digest = self._add(file, version.size, deadline)
                is_whole = stamps.stamp(os.fstat(file.fileno())) == version.stamp
        except TimeoutError:
            return version._replace(problem=PENDING)
        except OSError as error:
            return version._replace(problem=(error.strerror or str(error)).lower())
        return version._replace(digest=digest, problem="") if is_whole else version._replace(problem=_CHANGING)

    def hold(self, path: str, version: Version) -> None:
        if version.stamp not in self._held and len(self._held) < _MOST_HELD and stat.S_ISREG(version.mode):
            with contextlib.suppress(OSError):
                self._held[version.stamp] = version, _opened(path)

    def is_held(self, version: Version) -> bool:
        """And has not been written over."""
        with contextlib.suppress(KeyError, ValueError):
            facts = os.fstat(self._held[version.stamp][1].fileno())
            return (facts.st_size, facts.st_mtime_ns) == (version.size, version.modified_ns)
        return False

    def keep_held(self, done: Iterable[Version]) -> dict[int, Version]:
        """By stamp, those and the held files, with their digests."""
        kept = {version.stamp: version for version in done if version.digest}
        for stamp, (version, file) in list(self._held.items()):
            with contextlib.suppress(OSError):
                if stamp not in kept and self.is_held(version):
                    file.seek(0)
                    digest = self._add(file, version.size, float("inf"))
                    kept |= {stamp: version._replace(digest=digest, problem="")} if self.is_held(version) else {}
            if stamp not in kept:
                self.let_go([stamp])
        return kept

    def let_go(self, stamps: Iterable[int]) -> None:
        for stamp in self._held.keys() & stamps:
            self._held.pop(stamp)[1].close()

    def add(self, content: bytes) -> str:
        return self._add(io.BytesIO(content), len(content), float("inf"))

    def _add(self, source: BinaryIO, size: int, deadline: float) -> str:
        if size <= _PIECE:  # most are kept already, and need no writing
            content = source.read(size)
            digest = self._copied(io.BytesIO(content), None, size)
            if self.has(Version(0, digest, size=size)):
                return digest
            source = io.BytesIO(content)
        self.folder.mkdir(0o700, exist_ok=True)
        if size > _PIECE and size > shutil.disk_usage(self.folder).free // 2:
            raise OSError("the disk is nearly full")
        temporary = self.folder.with_name(f"{os.urandom(8).hex()}.tmp")
        try:
            with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as target:
                digest = self._copied(source, target, size, deadline)
            temporary.replace(self.folder / digest)
        except BaseException:
            temporary.unlink(missing_ok=True)
            raise
        self.added += size
        return digest

    def has(self, version: Version) -> bool:
        facts = stamps.facts_of(f"{self.folder}/{version.digest}") if version.digest else None
        return bool(facts and facts.st_size == version.size)

    def is_sound(self, version: Version) -> bool:
        with contextlib.suppress(NoCopyError):
            self.write(version, None)
            return True
        return False

    def read(self, version: Version, limit: int = -1) -> bytes:
        """Only the whole of a copy is checked."""
        if 0 <= limit < version.size:
            with self._open(version) as file:
                return file.read(limit).translate(_FLIPPED)
        content = io.BytesIO()
        self.write(version, content)
        return content.getvalue()

    def write(self, version: Version, target: BinaryIO | None) -> None:
        with self._open(version) as file:
            if self._copied(file, target, os.fstat(file.fileno()).st_size, is_copy=True) != version.digest:
                raise NoCopyError("its copy is damaged")

    def _open(self, version: Version) -> BinaryIO:
        if not version.digest:
            raise NoCopyError(f"it has no copy ({version.problem})")
        try:
            return open(self.folder / version.digest, "rb")
        except FileNotFoundError:
            raise NoCopyError("its copy was erased") from None

    def sizes(self) -> dict[str, int]:
        if not self.folder.is_dir():
            return {}
        with os.scandir(self.folder) as entries:
            return {entry.name: entry.stat().st_size for entry in entries}

    def stamp(self) -> int:
        return stamps.stamp_at(self.folder)

    def erase(self, digests: Iterable[str]) -> None:
        for digest in digests:
            (self.folder / digest).unlink(missing_ok=True)

    def _copied(
        self,
        source: BinaryIO,
        target: BinaryIO | None,
        size: int,
        deadline: float = float("inf"),
        is_copy: bool = False,
    ) -> str:
        """Returns the digest of the content, on whichever side that is."""
        digest = hashlib.new(self.algorithm, b"blob %d\0" % size, usedforsecurity=False)
        while size > 0 and (piece := source.read(min(size, _PIECE))):
            size -= len(piece)
            flipped = piece.translate(_FLIPPED) if is_copy or target else b""
            digest.update(flipped if is_copy else piece)
            if target:
                target.write(flipped)
            if size and time.monotonic() > deadline:
                raise TimeoutError
        return digest.hexdigest()
