"""Whether any of a great many files has changed, without a look at each.

Linux queues an inotify event before the write that causes it returns, so reading the queue misses no change that came
before. A library that reads it in a thread cannot promise that.
"""

import ctypes
import os
import select
import sys
import weakref
from collections.abc import Iterable
from pathlib import Path

# From <sys/inotify.h>: modify, attrib, close_write, moved_from, moved_to, create, delete, delete_self, move_self.
_CHANGES = 0x2 | 0x4 | 0x8 | 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800
# On any other, such as a network's or a virtual machine's host's, another kernel may write.
_LOCAL_FILE_SYSTEMS = ("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "tmpfs", "overlay")


class Watch:
    """Of the entries of some folders. Raises OSError where changes could be missed."""

    def __init__(self, folders: Iterable[str]) -> None:
        if sys.platform != "linux":
            raise OSError("there is no inotify")
        system = ctypes.CDLL(None)
        self.queue = system.inotify_init1(os.O_CLOEXEC)
        if self.queue < 0:
            raise OSError("too many watches")
        weakref.finalize(self, os.close, self.queue)
        for folder in filter(os.path.isdir, folders):
            if _file_system(folder) not in _LOCAL_FILE_SYSTEMS:
                raise OSError(f"{folder} is not local")
            if system.inotify_add_watch(self.queue, os.fsencode(folder), _CHANGES) < 0:
                raise OSError("too many watches")

    def has_news(self) -> bool:
        waiting = select.poll()
        waiting.register(self.queue, select.POLLIN)
        return bool(waiting.poll(0))


def _file_system(folder: str) -> str:
    path = Path(folder).resolve()
    rows = [line.split() for line in Path("/proc/self/mounts").read_text(errors="replace").splitlines()]
    mounts = {Path(row[1].replace("\\040", " ")): row[2] for row in rows}
    return next((mounts[each] for each in (path, *path.parents) if each in mounts), "")
