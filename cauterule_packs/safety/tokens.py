"""Secrets that their shape gives away, wherever they stand: an issuer's prefix, or randomness."""

import functools
import re

Span = tuple[int, int]
compiled = functools.cache(re.compile)  # on first use, and for good: the cache of `re` forgets

_SHORTEST_WORDS = 3  # letters on average; the pieces of a random value have two
_SHORTEST_TOKEN = b"a" * 20
_LONGEST_REMEMBERED = 200
_TOKEN_CHARACTERS = bytes(97 if chr(n) in "_-." or (n < 128 and chr(n).isalnum()) else 32 for n in range(256))
_TOKEN = (
    rb"(?<![A-Za-z0-9])(?=[ghsrwxAGnldptSeyL])(?:gh[pousr]_[A-Za-z0-9]{16,}|github_pat_\w{20,}|gl(?:pat|dt|rt|ptt|cbt)-[\w-]{14,}"
    rb"|sk-(?:ant|proj|or|svcacct|admin|live|test)-[\w-]{12,}|sk-[A-Za-z0-9]{20,}|[sr]k_(?:live|test)_\w{12,}"
    rb"|whsec_\w{16,}|xox[a-z]-[\w-]{14,}|xapp-\d[\w-]{14,}|(?:AKIA|ASIA)[A-Z0-9]{16}(?![A-Za-z0-9])|AIza[\w-]{30,}"
    rb"|GOCSPX-[\w-]{20,}|(?:npm|hf|gsk|r8|lin_api|ntn|sbp|shpat|shpss|do[por]_v1|glsa|pplx|xai)[_-][A-Za-z0-9]{30,}"
    rb"|pypi-Ag[\w-]{20,}|dckr_pat_[\w-]{16,}|dapi[0-9a-f]{32}|ATATT[\w=-]{30,}|AGE-SECRET-KEY-1\w{30,}"
    rb"|tskey-[\w-]{20,}|sntry[su]_[\w+/=]{30,}|(?<![_-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"
    rb"|ya29\.[\w.-]{20,}|hv[sb]\.[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}"
    rb"|LS0tLS1CRUdJTi[A-Za-z0-9+/]{20,}|(?<=\d{7}:)AA[\w-]{30,})"  # a PEM file in base64, and a Telegram bot's key
)
# Most long words are plain names.
_TOKEN_SIGN = re.compile(rb"[0-9-]|[A-Z]{4}|gh._|b_pat|k_[lt]|npm_|hf_|whsec_|AIza|eyJ|AA")
_LONG_PART = re.compile(rb"[A-Za-z0-9]{20,}")


def token_spans(data: bytes, unnamed: bool) -> list[Span]:
    """With `unnamed`, any long random value counts. Only long words are looked at."""
    spans: list[Span] = []
    shape = data.translate(_TOKEN_CHARACTERS)
    start = shape.find(_SHORTEST_TOKEN)
    while start >= 0:
        end = shape.find(b" ", start)
        end = len(data) if end < 0 else end
        word = data[start:end]
        may_have_prefix, random = _examined_once(word) if end - start < _LONGEST_REMEMBERED else _examined(word)
        if may_have_prefix:
            spans += map(re.Match.span, compiled(_TOKEN).finditer(data, start, end))
        if random and unnamed:
            spans += [(start + first, start + last) for first, last in random]
        start = shape.find(_SHORTEST_TOKEN, end)
    return spans


def is_random(word: bytes) -> bool:
    """Of both cases, and in pieces too short to be the words of an identifier."""
    if not word.isalnum() or word.islower() or word.isupper() or word.isdigit():
        return False
    pieces = re.findall(rb"[A-Z][a-z]{2,}|[a-z]+|[A-Z]+?(?=[A-Z][a-z]{2}|[^A-Z]|$)|\d+", word)
    few_capitals = word.isalpha() and len(re.findall(rb"[A-Z]", word)) * 3 <= len(word)  # getUserByIdOrNull
    return len(pieces) * _SHORTEST_WORDS > len(word) and not few_capitals


def _examined(word: bytes) -> tuple[bool, list[Span]]:
    """Whether it may hold an issuer's prefix, and its random parts."""
    parts = () if word.islower() else _LONG_PART.finditer(word)
    return bool(_TOKEN_SIGN.search(word)), [part.span() for part in parts if is_random(part[0])]


_examined_once = functools.lru_cache(maxsize=8192)(_examined)
