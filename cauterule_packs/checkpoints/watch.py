"""Whether any of a great many files has changed, without a look at each.

Linux queues an inotify event before the write that causes it returns, so reading the queue misses no change that came
before. A library that reads it in a thread cannot promise that.
"""

import contextlib
import ctypes
import errno
import os
import select
import struct
import sys
import weakref
from collections.abc import Collection, Iterable
from pathlib import Path

# From <sys/inotify.h>: modify, attrib, close_write, moved_from, moved_to, create, delete, delete_self, move_self.
_CHANGES = 0x2 | 0x4 | 0x8 | 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800
_IS_FOLDER, _OVERFLOW, _ENDED, _LINK_ITSELF = 0x40000000, 0x4000, 0x8000, 0x2000000
_SHARE = 8  # editors and servers need the user's watches too
_EVENT = struct.Struct("iIII")  # then a name
# On any other, such as a network's or a virtual machine's host's, another kernel may write.
_LOCAL_FILE_SYSTEMS = ("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "tmpfs", "overlay")


class Watch:
    """Of the entries of some folders. Raises OSError where changes could be missed."""

    def __init__(self, folders: Iterable[str]) -> None:
        if sys.platform != "linux":
            raise OSError("there is no inotify")
        self._room = int(Path("/proc/sys/fs/inotify/max_user_watches").read_text()) // _SHARE
        self._system = ctypes.CDLL(None, use_errno=True)
        self._queue = self._system.inotify_init1(os.O_CLOEXEC | os.O_NONBLOCK)
        if self._queue < 0:
            raise OSError("too many watches")
        weakref.finalize(self, os.close, self._queue)
        self._names: dict[int, tuple[str, ...]] = {}  # by the number of a watch; a file may have several
        self._local: set[int] = set()  # devices
        self.add(folders)

    def add(self, folders: Iterable[str]) -> None:
        for folder in filter(os.path.isdir, folders):
            device = os.stat(folder).st_dev
            if device not in self._local and _file_system(folder) not in _LOCAL_FILE_SYSTEMS:
                raise OSError(f"{folder} is not local")
            self._local.add(device)
            self._need_room(1)
            self._add(os.path.join(folder, ""), _CHANGES)

    def add_files(self, paths: Collection[str]) -> None:
        """A watch on its folder does not hear of a write by a hard link from elsewhere."""
        self._need_room(len(paths))
        for path in paths:
            self._add(path, _CHANGES | _LINK_ITSELF)

    def wait(self, seconds: float) -> None:
        """Until there is news, which it leaves to be taken."""
        poll = select.poll()
        poll.register(self._queue, select.POLLIN)
        poll.poll(seconds * 1000)

    def take_news(self) -> set[str] | None:
        """The paths that changed since it was last asked; a folder's ends in a slash. None if too much did to tell."""
        paths: set[str] = set()
        is_whole = True
        with contextlib.suppress(BlockingIOError):
            while events := os.read(self._queue, 1 << 16):
                start = 0
                while start < len(events):
                    number, kind, _, length = _EVENT.unpack_from(events, start)
                    start += _EVENT.size + length
                    name = os.fsdecode(events[start - length : start].rstrip(b"\0"))
                    name += "/" if name and kind & _IS_FOLDER else ""
                    paths.update(each + name for each in self._names.get(number, ()))
                    is_whole = is_whole and not kind & _OVERFLOW
                    if kind & _ENDED:
                        self._names.pop(number, None)
        return paths if is_whole else None

    def _need_room(self, more: int) -> None:
        if len(self._names) + more > self._room:
            raise OSError("too many watches")

    def _add(self, path: str, kinds: int) -> None:
        number = self._system.inotify_add_watch(self._queue, os.fsencode(path), kinds)
        if number < 0 and ctypes.get_errno() not in (errno.ENOENT, errno.ENOTDIR):
            raise OSError(f"{path} cannot be watched")
        if number >= 0 and path not in (names := self._names.get(number, ())):
            self._names[number] = (*names, path)


def _file_system(folder: str) -> str:
    path = Path(folder).resolve()
    rows = [line.split() for line in Path("/proc/self/mounts").read_text(errors="replace").splitlines()]
    mounts = {Path(row[1].replace("\\040", " ")): row[2] for row in rows}
    return next((mounts[each] for each in (path, *path.parents) if each in mounts), "")
