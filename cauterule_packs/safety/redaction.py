"""Secrets and home paths, taken out of a text before it is stored."""

import os
import re

from cauterule_packs.safety.secrets import secret_spans
from cauterule_packs.text import strip_colour

REDACTED = "[REDACTED]"
_MARGIN = 4096  # a secret that straddles a cut is still seen whole

# The look behind follows the literal text so that `re` can skip to it. It spares `src/home/x` and `example.com/home/x`.
_NAME = r"""[^\s/\\:;,"'`<>|()\[\]{}*$=&]+"""
_HOMES = (
    ("/home/", rf"/home/(?:(?<![\w.~)}}\]@*-]/home/)|(?<=-[IL]/home/)|(?<=\\n/home/)){_NAME}", "~"),
    ("/var/home/", rf"/var/home/{_NAME}", "~"),
    ("/c/Users/", rf"(?:/mnt)?/c/Users/{_NAME}", "~"),
    (":/Users/", rf"\b[A-Za-z]:/Users/{_NAME}", "~"),
    ("/Users/", rf"/Users/(?:(?<![\w.~)}}\]@*-]/Users/)|(?<=-[IL]/Users/)|(?<=\\n/Users/)){_NAME}", "~"),
    ("\\Users\\", rf"\b[A-Za-z]:\\+Users\\+(?:[\w.-]+(?: [\w.-]+){{1,2}}(?=\\)|{_NAME})", "~"),
    ("/root", r"/root(?<![\w.~)}\]@*<-]/root)(?![\w.-])", "~"),
    # Some agents name a project's folder after its path.
    ("/-Users-", r"/-Users-[^\s/-]+", "/-~"),
    ("/-home-", r"/-home-[^\s/-]+", "/-~"),
)


def redact(text: str, unnamed: bool = False) -> str:
    """The text with `[REDACTED]` for each secret and `~` for each home folder, and without colour codes."""
    text = strip_colour(text)  # or a code could split a secret
    if spans := secret_spans(text, unnamed):
        starts, ends = [start for start, _ in spans], [end for _, end in spans]
        text = REDACTED.join(text[start:end] for start, end in zip([0, *ends], [*starts, len(text)], strict=True))
    return _without_homes(text) if "/" in text or "\\" in text else text


def redacted_excerpt(text: str, limit: int) -> str:
    """The redacted head and tail of a text of any size, in about `limit` characters. It has no random value."""
    if len(text) <= limit + 100:  # so that an excerpt is not cut again
        return redact(text, unnamed=True)
    half = limit // 2
    head, tail = redact(text[: half + _MARGIN], unnamed=True), redact(text[-half - _MARGIN :], unnamed=True)
    head_length, tail_length = _kept(head, half), _kept(tail, half)
    return f"{head[:head_length]}\n[… {len(text) - limit} characters cut …]\n{tail[len(tail) - tail_length :]}"


def _kept(redacted: str, half: int) -> int:
    # Where redaction shortened the text, part of the margin comes into view, and its far edge may hold half a secret.
    return max(0, min(half, len(redacted) - 256))


def _without_homes(text: str) -> str:
    home = os.environ.get("HOME", "").rstrip("/")
    if home in text and home.count("/") > 1:
        text = re.sub(rf"(?<![\w.~-]){re.escape(home)}(?![\w.-])", "~", text)
    if "home" in text or "Users" in text or "/root" in text:
        for sign, pattern, replacement in _HOMES:
            if sign in text:
                text = re.sub(pattern, replacement, text)
    return text
