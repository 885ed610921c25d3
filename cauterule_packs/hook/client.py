"""`cauter hook`: hands the agent's payload to the resident process, and prints its answer.

It starts on every call of an agent, so it imports only what is built into Python.
"""

import _socket
import marshal
import os
import sys
import time

MAX_PAYLOAD = 64 << 20
GREETING_SECONDS = 0.2
ANSWER_SECONDS = 20  # which leaves time to answer without it, within the time-out that we install
_KILL = 9
LARGEST_HANDED_OVER = 4 << 20  # a process does not give all its memory back
# These decide where things are and what a child process runs, so each setting of them has a process of its own.
FIXED_VARIABLES = ("PATH", "HOME", "XDG_", "GIT_", "LD_", "DYLD_", "PYTHON", "CAUTER_", "BASH_ENV", "LANG", "LC_")

# The arguments, the folder, the environment, the time and the payload. The time also names the event.
Request = tuple[list[str], str, dict[bytes, bytes], float, bytes]


def main(arguments: list[str]) -> None:
    try:
        data = b"" if os.isatty(0) else sys.stdin.buffer.read(MAX_PAYLOAD + 1)
        if len(data) > MAX_PAYLOAD:  # an agent takes it for a fault if we do not read to the end
            data += _end_of_input()
        request = (arguments, _current_folder(), _environment(), time.time(), data)
        answer = _handed_over(request) if 0 < len(data) <= LARGEST_HANDED_OVER and os.name == "posix" else None
        if answer is None:
            os.closerange(3, 256)  # or the copy that stays would hold the agent's pipes open
            from cauterule_packs.hook.resident import answer_and_stay

            answer_and_stay(request)
        elif answer:
            sys.stdout.buffer.write(answer)
            sys.stdout.flush()
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(0)  # any other code would deny the call on some agent


def sockets_folder() -> str:
    """In `project.cache_folder`, where an agent's sandbox cannot write."""
    base = os.environ.get("XDG_CACHE_HOME", "")
    base = base if base.startswith("/") else os.path.expanduser("~/.cache")
    return f"{base if base.startswith('/') else os.devnull}/cauterule-packs/hook"


def worktree_of(folder: str) -> str:
    """Outside a repository, the top of the file system."""
    while folder and not os.access(f"{folder}/.git", os.F_OK):
        folder = folder.rpartition("/")[0]
    return folder or "/"


def name_start(worktree: str) -> str:
    """What the names of all the processes of one worktree start with."""
    return f"{_checksum(worktree)}-"


def socket_name(request: Request) -> str:
    """An upgrade, another environment, another machine or a container gets another process."""
    _, folder, environment, _, _ = request
    prefixes = tuple(each.encode() for each in FIXED_VARIABLES)
    fixed = sorted(each for each in environment.items() if each[0].startswith(prefixes))
    mark = (fixed, sys.executable, __file__, os.stat(__file__).st_ctime_ns, machine(), _namespace("mnt"))
    return f"{name_start(worktree_of(folder))}{_checksum(mark)}"


def machine() -> str:
    return f"{os.uname().nodename} {_namespace('pid')}"


def is_private(folder: str) -> bool:
    status = os.stat(folder)
    return status.st_uid == os.getuid() and not status.st_mode & 0o077


def received(connection: _socket.socket) -> bytes:
    parts = []
    while part := connection.recv(1 << 16):
        parts.append(part)
    return b"".join(parts)


def _handed_over(request: Request) -> bytes | None:
    """None if no process answered. Nothing is sent before its greeting, so a late one does not answer as well."""
    process, connection = 0, None
    try:
        os.chdir(sockets_folder())  # the path of a socket may have only a hundred bytes
        if not is_private("."):
            return None
        connection = _socket.socket(_socket.AF_UNIX)
        connection.settimeout(GREETING_SECONDS)
        connection.connect(socket_name(request))
        process = int(connection.recv(16))
        connection.settimeout(ANSWER_SECONDS)
        connection.sendall(marshal.dumps(request))
        connection.shutdown(_socket.SHUT_WR)
        answer = received(connection)
    except TimeoutError:
        try:
            if process:  # it hangs over this event, and must not go on with it later
                os.kill(process, _KILL)
        except OSError:
            pass
        return None
    except (OSError, ValueError):
        return None
    finally:
        if connection:
            connection.close()
    return answer[:-1] if answer.endswith(b"\0") else None


def _checksum(value: object) -> str:
    """The remainder by a prime, as loading zlib would take a fiftieth of the whole hook."""
    return f"{int.from_bytes(ascii(value).encode()) % 3_141_592_661:08x}"


def _namespace(kind: str) -> str:
    try:
        return os.readlink(f"/proc/self/ns/{kind}")
    except OSError:
        return ""


def _end_of_input() -> bytes:
    end = b""
    while part := sys.stdin.buffer.read(1 << 20):
        end = end[-(1 << 20) :] + part
    return end


def _environment() -> dict[bytes, bytes]:
    return dict(os.environb) if os.supports_bytes_environ else {}


def _current_folder() -> str:
    try:
        return os.getcwd()
    except OSError:  # it was removed; the payload names another
        return "/"
