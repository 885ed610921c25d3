"""The one HTTP client, for git hosts and models. It follows no redirect, so a key reaches only its own host."""

import functools
import json
import time
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from cauterule_packs.errors import CauterError
from cauterule_packs.text import one_line
from cauterule_packs.version import VERSION

if TYPE_CHECKING:
    import ssl

REPLY_LIMIT = 16 * 1024 * 1024
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class UnreachableError(CauterError):
    """No whole reply came."""


class TooSlowError(UnreachableError):
    """The server took the request, and did not finish its reply in time."""


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]  # by lower-case name
    text: str

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def data(self) -> Any:
        """None if the reply is not JSON."""
        try:
            return json.loads(self.text)
        except (ValueError, RecursionError):
            return None

    @property
    def error_line(self) -> str:
        """The status, and what the server gave as its reason."""
        return f"HTTP {self.status} {one_line('; '.join(_messages(self.data)), 300)}".strip()


def send(method: str, url: str, headers: Mapping[str, str], body: object = None, timeout: float = 30) -> Reply:
    """Send `body` as JSON. Any status is a reply."""
    import httpx  # slow to import, and most commands call no server

    host = urlsplit(url).hostname
    if not all(value.isascii() and value.isprintable() for value in headers.values()):
        raise CauterError(f"the key for {host} has a line break or another character that no key has. Set it again.")
    ours = {
        "User-Agent": f"cauterule-packs/{VERSION}",
        "Content-Type": "application/json",
        "Accept-Encoding": "identity",
    }
    deadline = time.monotonic() + timeout
    try:
        with httpx.stream(
            method,
            url,
            headers=ours | dict(headers),
            content=None if body is None else json.dumps(body),
            timeout=timeout,
            verify=_trusted_certificates(),
            trust_env=host not in _LOOPBACK,  # a proxy cannot reach this machine's own servers
        ) as response:
            data = _read(response.iter_bytes(), deadline)
            return Reply(response.status_code, dict(response.headers), data.decode(errors="replace"))
    except (httpx.ReadTimeout, TimeoutError) as error:
        raise TooSlowError(f"{host}: no answer in {timeout:g} seconds. Try again later.") from error
    except httpx.TimeoutException as error:
        raise _unreachable(host, f"no answer in {timeout:g} seconds") from error
    # A SOCKS proxy in the environment, which httpx needs a further package for, gives one of the last two.
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ImportError, ValueError) as error:
        raise _unreachable(host, one_line(str(error))) from error


@functools.cache
def _trusted_certificates() -> "ssl.SSLContext":
    """The system's, where a company keeps its own, and those that come with httpx, for a Python that has none."""
    import httpx

    context = httpx.create_ssl_context()
    context.load_default_certs()
    return context


def _unreachable(host: str | None, cause: str) -> UnreachableError:
    return UnreachableError(f"{host}: {cause}. Check the address and the connection.")


def _read(pieces: Iterable[bytes], deadline: float) -> bytes:
    """A socket's time-out starts again with every byte, so a server that drips needs a deadline too."""
    data = bytearray()
    for piece in pieces:
        data += piece
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(data) > REPLY_LIMIT:
            raise ValueError(f"the reply is larger than the limit of {REPLY_LIMIT >> 20} MiB")
    return bytes(data)


def _messages(data: object, levels: int = 5) -> list[str]:
    if isinstance(data, dict):
        data = [data.get(key) for key in ("message", "error", "errors")]
    if isinstance(data, list) and levels:
        return [message for each in data for message in _messages(each, levels - 1)]
    return [data] if isinstance(data, str) else []
