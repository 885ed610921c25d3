"""The sandbox through bubblewrap, on Linux: new namespaces, and a file system of its own."""

import contextlib
import functools
import json
import os
import random
import re
import select
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from cauterule_packs.sandbox.backend import Running, SandboxError, View, spawn, variables
from cauterule_packs.sandbox.gateway import Gateway
from cauterule_packs.sandbox.limits import BYTES_PER_FILE, Limits, Meter
from cauterule_packs.sandbox.programs import SYSTEM_FOLDERS, SYSTEM_PATH, SYSTEM_SETTINGS, private_among_system_folders

NAME = "bubblewrap"
CAN_MOUNT = True
CAN_SHARE_NETWORK = True
BASE = "/sandbox"  # holds `home` and `work`
_UNASSIGNED_IDS = range(1_900_000_000, 2_000_000_000)
_CAP_SYS_ADMIN = 1 << 21


def absence() -> str | None:
    if sys.platform != "linux":
        return "bubblewrap runs only on Linux"
    return None if shutil.which("bwrap") else "bubblewrap is not installed"


@contextlib.contextmanager
def start(command: Sequence[str], view: View, limits: Limits, errors: int) -> Iterator[Running]:
    # The kernel limits no process of root's, and lets it change the devices that it owns. So root becomes a user that
    # nothing else is. Anyone else, and root in a container that may not mount, gets a user namespace.
    user = random.choice(_UNASSIGNED_IDS) if _is_real_root() and _may_mount() else None
    with contextlib.ExitStack() as stack:
        gateway = Gateway(view.hosts, stack) if view.hosts else None
        reader, writer = os.pipe()
        info = stack.enter_context(open(reader, "rb"))
        given = {name: _pipe_holding(text) for name, text in _identity_files(user).items()}
        arguments = [shutil.which("bwrap") or "bwrap", "--info-fd", str(writer), *_isolation(user)]
        arguments += _read_only(_name_servers()) if view.shares_network else ["--unshare-net"]
        arguments += [word for name, fd in given.items() for word in ("--perms", "0644", "--file", str(fd), name)]
        copies = {path: stack.enter_context(path.open("rb")).fileno() for path in _roots_alone(view) if user}
        opened = [word for at, fd in copies.items() for word in ("--perms", "0555", "--ro-bind-data", str(fd), str(at))]
        # Root stays root to the kernel in a user namespace, and could change its settings through /proc.
        closed = ["--remount-ro", "/proc"] if _is_real_root() and not user else []
        arguments += [*_mounts(view, limits, opened), *closed, "--", *_become(user)]
        arguments += [*(gateway.launcher if gateway else ()), *command]
        passed = (writer, *given.values(), *copies.values(), *([gateway.inside.fileno()] if gateway else ()))
        try:
            process = spawn(arguments, variables(view.needs, BASE, "/tmp"), "/", errors, passed)
        finally:
            for descriptor in (writer, *given.values()):
                os.close(descriptor)
        stack.enter_context(process)
        stack.callback(process.kill)
        answer = info.read()
        if not answer:
            raise SandboxError
        meter = _NamespaceMeter(limits, view, json.loads(answer)["child-pid"], user)
        stack.callback(meter.close)
        if gateway:
            gateway.open()
        yield Running(process, BASE, str(view.folder or BASE), meter, bool(user) or _counts_processes_by_namespace())


class _NamespaceMeter(Meter):
    seconds_between_readings = 0.05

    def __init__(self, limits: Limits, view: View, first_process: int, user: int | None) -> None:
        super().__init__(limits, [BASE, "/tmp", "/dev/shm", *([str(view.folder)] if view.folder else [])])
        self.view = view
        self.user = user
        self.root = f"/proc/{first_process}/root"
        self.opened: dict[str, int] = {}  # these stay readable after the last process has ended
        self.first_process: int | None = None
        with contextlib.suppress(OSError):  # it has ended already, or the kernel is older than 5.3
            self.first_process = os.pidfd_open(first_process)

    def attach(self) -> None:
        for folder in self.folders:
            with contextlib.suppress(OSError):  # a setuid bubblewrap does not let us look
                self.opened[folder] = os.open(self.root + folder, os.O_RDONLY | os.O_DIRECTORY)
        self._furnish()

    def stop_processes(self) -> None:
        """The kernel lets the first process of a namespace end only after all the others."""
        if self.first_process is not None:
            with contextlib.suppress(ProcessLookupError):
                signal.pidfd_send_signal(self.first_process, signal.SIGKILL)
            select.select([self.first_process], [], [], 30)
            os.close(self.first_process)
            self.first_process = None

    def close(self) -> None:
        self.stop_processes()
        while self.opened:
            os.close(self.opened.popitem()[1])

    def outside_path(self, folder: str) -> Path | None:
        return Path(f"/proc/{os.getpid()}/fd/{self.opened[folder]}") if folder in self.opened else None

    def bytes_written(self) -> int:
        return sum(
            (each.f_blocks - each.f_bfree) * each.f_frsize + (each.f_files - each.f_ffree) * BYTES_PER_FILE
            for each in map(os.fstatvfs, self.opened.values())
        )

    def memory_by_process(self) -> list[int]:
        try:
            names = os.listdir(f"{self.root}/proc")
        except OSError:  # it has just ended
            return []
        return [_own_memory(f"{self.root}/proc/{name}/statm") for name in names if name.isdigit()]

    def _furnish(self) -> None:
        """Make `home` and `work`, and give the sandbox's user the folders that bubblewrap made as root."""
        view, base = self.view, self.outside_path(BASE)
        owned = [base / "home", base / "work"] if base else []
        for folder in owned:
            folder.mkdir()
        if view.folder and (root := self.outside_path(str(view.folder))):
            inside = [at.relative_to(view.folder) for _, at in view.lent if at.is_relative_to(view.folder)]
            owned += [root, *(root / parent for path in inside for parent in path.parents)]
        for folder in owned if self.user else ():
            os.chown(folder, self.user or -1, self.user or -1)


def _own_memory(statm: str) -> int:
    try:
        _, resident, shared, *_ = map(int, Path(statm).read_bytes().split())
    except (OSError, ValueError):  # it has just ended
        return 0
    return (resident - shared) * os.sysconf("SC_PAGE_SIZE")


def _counts_processes_by_namespace() -> bool:
    return [int(each) for each in re.findall(r"\d+", os.uname().release)[:2]] >= [5, 14]


def _isolation(user: int | None) -> list[str]:
    arguments = ["--unshare-ipc", "--unshare-pid", "--unshare-uts", "--unshare-cgroup-try"]
    arguments += ["--hostname", "sandbox", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    if user:
        return [*arguments, "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    return [*arguments, "--unshare-user", "--uid", "1000", "--gid", "1000", *_if_known("--disable-userns")]


def _name_servers() -> list[tuple[Path, Path]]:
    return [(path.resolve(), path) for path in [Path("/etc/resolv.conf")] if path.exists()]


def _become(user: int | None) -> list[str]:
    if not user:
        return []
    setpriv = shutil.which("setpriv", path=os.pathsep.join(SYSTEM_PATH)) or "setpriv"
    return [setpriv, f"--reuid={user}", f"--regid={user}", "--clear-groups", "--inh-caps=-all", "--"]


def _roots_alone(view: View) -> list[Path]:
    """Programs made with `chmod u+x`. The user that root becomes could not run them, so it is shown a copy."""
    outside = (path for path in view.needs.programs if not (view.folder and path.is_relative_to(view.folder)))
    return [path for path in outside if path.stat().st_mode & 0o005 != 0o005]


def _mounts(view: View, limits: Limits, last: list[str]) -> list[str]:
    def writable(folder: Path | str) -> list[str]:
        return ["--perms", "0777", *_if_known("--size", str(limits.disk_bytes)), "--tmpfs", str(folder)]

    hidden = [str(folder) for folder in private_among_system_folders()]
    arguments = [*_system_mounts(), "--proc", "/proc", "--dev", "/dev"]
    arguments += [word for folder in hidden for word in ("--tmpfs", folder)]
    arguments += [*writable("/dev/shm"), *writable("/tmp"), *writable(BASE)]
    for path in view.needs.shown:
        if view.folder and path.is_relative_to(view.folder):
            continue
        if path.is_symlink() and path.is_file() and not path.is_relative_to("/etc"):
            # A script finds its library from where it really is.
            arguments += ["--dir", str(path.parent), "--symlink", str(path.resolve()), str(path)]
        else:
            arguments += _read_only([(path, path)])
    if view.folder:
        arguments += writable(view.folder)
    arguments += [*_read_only(view.lent), *last]
    frozen = [folder for folder in (*hidden, "/dev", "/") if folder != str(view.folder)]
    return [*arguments, *(word for folder in frozen for word in ("--remount-ro", folder)), "--chdir", BASE]


def _read_only(pairs: Sequence[tuple[Path, Path]]) -> list[str]:
    # Left to bubblewrap, the folders above a mount would be closed to all but their owner.
    return [word for real, at in pairs for word in ("--dir", str(at.parent), "--ro-bind", str(real), str(at))]


@functools.cache
def _system_mounts() -> list[str]:
    folders = [Path(folder) for folder in SYSTEM_FOLDERS if os.path.exists(folder)]
    links = [word for each in folders if each.is_symlink() for word in ("--symlink", os.readlink(each), str(each))]
    settings = [Path(name) for name in SYSTEM_SETTINGS if os.path.exists(name)]
    shown = [each for each in folders if not each.is_symlink()] + settings
    return [*links, *_read_only([(path, path) for path in shown])]


def _identity_files(user: int | None) -> dict[str, str]:
    number = user or 1000
    return {
        "/etc/passwd": f"root:x:0:0::/:/bin/sh\nsandbox:x:{number}:{number}::{BASE}/home:/bin/bash\n",
        "/etc/group": f"root:x:0:\nsandbox:x:{number}:\n",
        "/etc/hosts": "127.0.0.1 localhost sandbox\n",
    }


def _pipe_holding(text: str) -> int:
    reader, writer = os.pipe()
    os.write(writer, text.encode())
    os.close(writer)
    return reader


def _is_real_root() -> bool:
    """Root in a rootless container is an ordinary user to the kernel."""
    return os.geteuid() == 0 and Path("/proc/self/uid_map").read_text().split()[:2] == ["0", "0"]


def _may_mount() -> bool:
    effective = re.search(r"CapEff:\s*(\w+)", Path("/proc/self/status").read_text())
    return effective is not None and bool(int(effective[1], 16) & _CAP_SYS_ADMIN)


def _if_known(option: str, *values: str) -> list[str]:
    return [option, *values] if option in _known_options() else []


@functools.cache
def _known_options() -> list[str]:
    return subprocess.run(["bwrap", "--help"], capture_output=True, text=True).stdout.split()
