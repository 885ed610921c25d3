"""Whether any of a great many files has changed, without a look at each.

Linux queues an inotify event before the write that causes it returns, so reading the queue misses no change that came
before. A library that reads it in a thread cannot promise that.
"""

import contextlib
import ctypes
import os
import select
import struct
import sys
import weakref
from collections.abc import Iterable
from pathlib import Path

# From <sys/inotify.h>: modify, attrib, close_write, moved_from, moved_to, create, delete, delete_self, move_self.
_CHANGES = 0x2 | 0x4 | 0x8 | 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800
_IS_FOLDER, _OVERFLOW, _SELF = 0x40000000, 0x4000, 0x400 | 0x800
_EVENT = struct.Struct("iIII")  # then a name
# On any other, such as a network's or a virtual machine's host's, another kernel may write.
_LOCAL_FILE_SYSTEMS = ("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "tmpfs", "overlay")


class Watch:
    """Of the entries of some folders. Raises OSError where changes could be missed."""

    def __init__(self, folders: Iterable[str]) -> None:
        if sys.platform != "linux":
            raise OSError("there is no inotify")
        self._system = ctypes.CDLL(None)
        self.queue = self._system.inotify_init1(os.O_CLOEXEC | os.O_NONBLOCK)
        if self.queue < 0:
            raise OSError("too many watches")
        weakref.finalize(self, os.close, self.queue)
        self._folders: dict[int, str] = {}
        self._local: set[int] = set()  # devices
        self.add(folders)

    def add(self, folders: Iterable[str]) -> None:
        for folder in filter(os.path.isdir, folders):
            if (device := os.stat(folder).st_dev) not in self._local and _file_system(
                folder
            ) not in _LOCAL_FILE_SYSTEMS:
                raise OSError(f"{folder} is not local")
            self._local.add(device)
            if (number := self._system.inotify_add_watch(self.queue, os.fsencode(folder), _CHANGES)) < 0:
                raise OSError("too many watches")
            self._folders[number] = folder

    def take_news(self) -> set[str] | None:
        """The paths that changed since it was last asked. None if folders did, or too much to tell."""
        paths, is_whole = set(), True
        with contextlib.suppress(BlockingIOError):
            while events := os.read(self.queue, 1 << 16):
                start = 0
                while start < len(events):
                    number, kind, _, length = _EVENT.unpack_from(events, start)
                    start += _EVENT.size + length
                    name = os.fsdecode(events[start - length : start].rstrip(b"\0"))
                    paths.add(os.path.join(self._folders.get(number, ""), name))
                    is_whole = is_whole and not kind & (_IS_FOLDER | _OVERFLOW | _SELF)
        return paths if is_whole else None

    def has_news(self) -> bool:
        waiting = select.poll()
        waiting.register(self.queue, select.POLLIN)
        return bool(waiting.poll(0))


def _file_system(folder: str) -> str:
    path = Path(folder).resolve()
    rows = [line.split() for line in Path("/proc/self/mounts").read_text(errors="replace").splitlines()]
    mounts = {Path(row[1].replace("\\040", " ")): row[2] for row in rows}
    return next((mounts[each] for each in (path, *path.parents) if each in mounts), "")
