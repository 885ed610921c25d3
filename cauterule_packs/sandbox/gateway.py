"""The one way out of a sandbox that has no network: a proxy to some hosts, and some ports of this machine."""

import contextlib
import fnmatch
import re
import select
import socket
import sys
import threading
from collections.abc import Callable, Sequence

_LOOPBACK = ("localhost", "127.0.0.1")
_REQUEST = re.compile(rb"(\w+) (?:http://)?([\w.-]+)(?::(\d{1,5}))?(\S*) (HTTP/1\.\d\r\n)")
_CHUNK = 1 << 16
# Runs inside, before the command. A socket stays in the network in which it was made, whoever holds it.
_HAND_OVER = """
import os, signal, socket, sys
with socket.socket(fileno=int(sys.argv[1])) as channel:
    listeners = [socket.create_server(("127.0.0.1", int(port))) for port in sys.argv[2].split()]
    socket.send_fds(channel, [b"."], [each.fileno() for each in listeners])
proxy = "http://127.0.0.1:%d" % listeners[-1].getsockname()[1]
for name, value in {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "localhost,127.0.0.1"}.items():
    os.environ[name] = os.environ[name.upper()] = value
for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(ignored_by_python, signal.SIG_DFL)
os.execvp(sys.argv[3], sys.argv[3:])
"""


class Gateway:
    def __init__(self, hosts: Sequence[str], stack: contextlib.ExitStack) -> None:
        """Each host is a glob, with any port. This machine's own name opens only the port that it comes with."""
        parts = [each.lower().partition(":") for each in hosts]
        self.names = [name for name, _, _ in parts if name not in _LOOPBACK]
        self.local = {int(port): name for name, _, port in parts if name in _LOOPBACK and port}
        self.stack = stack
        self.outside, self.inside = map(stack.enter_context, socket.socketpair())

    @property
    def launcher(self) -> list[str]:
        """To stand before the command, which must be given `inside`."""
        ports = " ".join(map(str, [*self.local, 0]))
        return [sys.executable, "-I", "-S", "-c", _HAND_OVER, str(self.inside.fileno()), ports]

    def open(self) -> None:
        """Once the sandbox has been started."""
        self.inside.close()
        for descriptor in socket.recv_fds(self.outside, 1, len(self.local) + 1)[1]:
            listener = self.stack.enter_context(socket.socket(fileno=descriptor))
            self.stack.callback(listener.shutdown, socket.SHUT_RDWR)  # which ends the wait for a connection
            _in_a_thread(self._accept, listener)

    def _accept(self, listener: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while True:
                _in_a_thread(self._relay, listener.accept()[0])

    def _relay(self, client: socket.socket) -> None:
        with contextlib.suppress(OSError, OverflowError, UnicodeError), client, self._destination(client) as server:
            others = {client: server, server: client}
            while server in others:
                for source in select.select(list(others), [], [])[0]:
                    if data := source.recv(_CHUNK):
                        others[source].sendall(data)
                    else:
                        others.pop(source).shutdown(socket.SHUT_WR)

    def _destination(self, client: socket.socket) -> socket.socket:
        if (port := client.getsockname()[1]) in self.local:
            return socket.create_connection((self.local[port], port))
        head = b""
        while b"\r\n\r\n" not in head and len(head) < _CHUNK and (data := client.recv(_CHUNK)):
            head += data
        request = _REQUEST.match(head)
        if not request or not any(fnmatch.fnmatch(request[2].decode().lower(), name) for name in self.names):
            client.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            raise PermissionError
        method, host, number, path, version = request.groups()
        server = socket.create_connection((host.decode(), int(number or 80)))
        if method == b"CONNECT":
            client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
        else:  # only this request is put into a server's form, so the next must come anew
            server.sendall(b"%s %s %sConnection: close\r\n%s" % (method, path or b"/", version, head[request.end() :]))
        return server


def _in_a_thread(work: Callable[[socket.socket], None], connection: socket.socket) -> None:
    threading.Thread(target=work, args=[connection], daemon=True).start()
