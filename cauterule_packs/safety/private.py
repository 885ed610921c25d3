"""Opaque values, account numbers, addresses and private hosts, in text that a program printed.

Redaction knows where secrets stand, and such a list is never complete. This works the other way round: a value passes
only if it reads as words, and a host only if it is known to be public. `vocabulary` judges a command's arguments.
"""

import ipaddress
import itertools
import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from cauterule_packs.shell.programs import collected, words


class Privacy(StrEnum):
    ADDRESS = "an address"
    HOST = "a private host"
    NUMBER = "an account number"
    OPAQUE = "an opaque value"
    PASSWORD = "a possible password or id"


class PrivateValue(NamedTuple):
    kind: Privacy
    text: str
    start: int
    end: int

    @property
    def name(self) -> str:
        """For a capture or a placeholder."""
        return "value" if self.kind is Privacy.OPAQUE else self.kind.name.lower()


# The letters that commonly follow each letter, in English and in identifiers. Half of all random pairs are not here.
_FOLLOWERS = (
    "a:bcdfgiklmnprstuvwxy b:aceijlorsuy c:acehiklmorstuy d:adefgilorstuy e:abcdefgiklmnopqrstvwxy f:aefilorstuy "
    "g:aehilnorsu h:aeiortu i:abcdefglmnoprstvxz j:aeosu k:aeilsu l:acdeilopstuy m:abdeilmopstuy n:acdefgiklnopstuvy "
    "o:abcdfgiklmnoprstuvw p:adehilmoprstuy q:lu r:acdefgiklmnoprstuvy s:acdefghiklmnopqrstuy t:acdefhilmnoprstuwy "
    "u:abcdefgilmnprst v:aeio w:aehinors x:ceipt y:aenopst z:aeio"
)
_COMMON_PAIRS = frozenset(entry[0] + letter for entry in _FOLLOWERS.split() for letter in entry[2:])
_ODD_PAIRS, _ODD_SHARE = 5, 0.42  # a random value has about 0.7, and an identifier about 0.15
_WORD = r"[A-Za-z0-9][\w!#$%^&*+@?~-]{6,}[A-Za-z0-9]"
_HEXADECIMAL = r"(?i)(?<![a-z0-9])(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{8,}+(?![a-z0-9]))"
_NUMBER = (
    r"(?<![\w.])(?:\d{9,}+(?![A-Za-z])|\d{3,4}(?:-\d{2,4}){1,3}-\d{4}\b|\d{4}(?: \d{4}){2,3}\b|\+\d[\d ()-]{8,18}\d)"
)
_EMAIL = r"(?<![\w.+-])[\w.+-]++@(?:[A-Za-z0-9-]++\.)+[A-Za-z]{2,}+(?![\w-])"
# As in a connection string, with or without a scheme. `actions/checkout@v4` has no server after it.
_BEFORE_A_SERVER = r"(?<=\w[:/])(?![$<{\[*]|password@)[^\s:/@]{4,256}+(?=@(?://|\w{0,8}\(|[\w.-]{1,256}+:\d{2,5}\b))"
_IP = r"(?<![\w.])(?<![=<>]=)(?:\d{1,3}\.){3}\d{1,3}(?!\.?\w)|(?<![\w:])[0-9a-fA-F:]{9,39}(?![\w:])"
_HARDWARE_ADDRESS = r"(?i)[0-9a-f]{2}(?::[0-9a-f]{2}){5}"
_EXAMPLE_NETWORKS = ("192.0.2.", "198.51.100.", "203.0.113.", "2001:db8:")

_LABEL = r"[A-Za-z0-9][A-Za-z0-9-]{0,62}+"
_HOST = rf"({_LABEL}(?:\.{_LABEL})*+)(?!\w)"
_HOST_PLACES = (
    rf"://(?:[^\s/@]{{0,300}}@)?{_HOST}",
    rf"\b(?:ssh|scp|sftp|rsync|mosh) (?:[^\n|;&@]{{0,100}} )?[\w.-]{{1,64}}@{_HOST}",
    rf"\b(?:ssh|ping|telnet|nslookup|dig) {_HOST}",
    rf"(?<!\S)(?:-h |--(?:host|hostname|server)[ =])[\"']?{_HOST}",
    rf"(?:\b[Hh]ost(?: ?name)?[:= ] ?|HOST=|ENOTFOUND |tcp: lookup )[\"']?{_HOST}",
)
_BARE_HOST = rf"(?<![\w.-]){_HOST}"
_RESERVED = ("localhost", "example", "test", "invalid")
_IDS = ("id", "supersedes", "superseded_by")
_OURS = ("hash", "written_from", "failure")  # keys of `provenance` that hold our own digests


def private_values(text: str) -> list[PrivateValue]:
    """In order, and without overlaps."""
    found = [*_addresses(text), *_passwords(text), *_hosts(text), *_numbers(text), *_opaque_values(text)]
    kept: list[PrivateValue] = []
    for value in sorted(found, key=lambda each: (each.start, -each.end)):
        if kept and value.start < kept[-1].end:
            start, end = kept[-1].start, max(kept[-1].end, value.end)
            kept[-1] = kept[-1]._replace(text=text[start:end], end=end)
        else:
            kept.append(value)
    return kept


def masked(text: str, form: str = "<{}>") -> str:
    """With `form`, filled with the value's `name`, in place of each private value."""
    for value in reversed(private_values(text)):
        text = text[: value.start] + form.format(value.name) + text[value.end :]
    return text


def texts_in(document: Any, field: str = "") -> Iterator[tuple[str, str]]:
    """Those of a rule's document, each with its field, such as `do.run`. Our own digests are left out."""
    if isinstance(document, dict):
        for key in document:
            if not (field.startswith("provenance") and key in _OURS):
                yield from texts_in(document[key], f"{field}.{key}".lstrip("."))
    elif isinstance(document, list | tuple):
        for item in document:
            yield from texts_in(item, field)
    elif isinstance(document, str):
        yield field, re.sub(r"-[0-9a-f]{6}$", "", document) if field in _IDS else document  # our own digest


def _addresses(text: str) -> Iterator[PrivateValue]:
    for found in re.finditer(_EMAIL, text) if "@" in text else ():
        user, _, host = found[0].partition("@")
        if not (user in ("git", "noreply") and not _is_private_host(host)) and not re.match(r"\d+x?\.", host):
            yield _value(Privacy.ADDRESS, found)
    for found in re.finditer(_IP, text):
        if _is_private_address(found[0]):
            yield _value(Privacy.ADDRESS, found)


def _passwords(text: str) -> Iterator[PrivateValue]:
    for found in re.finditer(_BEFORE_A_SERVER, text) if "@" in text else ():
        yield _value(Privacy.PASSWORD, found)


def _is_private_address(text: str) -> bool:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return bool(re.fullmatch(_HARDWARE_ADDRESS, text))
    return not (address.is_loopback or address.is_unspecified or text.startswith(_EXAMPLE_NETWORKS))


def _hosts(text: str) -> Iterator[PrivateValue]:
    for found in itertools.chain.from_iterable(re.finditer(place, text) for place in _HOST_PLACES):
        # A plain word, such as `db`, is a role and names no machine.
        named = "." in found[1] or re.search(r"\d|-", found[1])
        if named and not re.fullmatch(r"[\d.]+", found[1]) and _is_private_host(found[1]):
            yield _value(Privacy.HOST, found, 1)
    for found in re.finditer(_BARE_HOST, text):
        *names, ending = found[1].split(".")
        has_port = re.match(r":\d{2,5}\b(?!:)", text[found.end() : found.end() + 8])
        likely = ending in words("host-endings") or (
            ending in words("doubtful-endings") and (len(names) > 1 or has_port)
        )
        if names and likely and _is_private_host(found[1]):
            yield _value(Privacy.HOST, found, 1)


def _is_private_host(host: str) -> bool:
    *names, ending = host.lower().split(".")
    ours = [each for hosts in collected("hosts") for each in hosts]
    if ending in _RESERVED or (host in ours and names):
        return False
    if not names or ending in ("internal", "intranet", "lan", "corp", "local"):
        return True
    is_public = names[-1] in (*words("public-hosts"), *ours) and words("public-subdomains").issuperset(names[:-1])
    return not is_public and names[-1] != "example"


def _numbers(text: str) -> Iterator[PrivateValue]:
    for found in re.finditer(_NUMBER, text):
        number = int(found[0]) if found[0].isdecimal() and len(found[0]) < 40 else 0
        is_a_limit = number and (number % 1_000_000 == 0 or number.bit_count() == 1 or (number + 1).bit_count() == 1)
        if not is_a_limit:
            yield _value(Privacy.NUMBER, found)


def _opaque_values(text: str) -> Iterator[PrivateValue]:
    for found in re.finditer(_HEXADECIMAL, text):
        if not found[0].isdecimal() and not (found[0].isalpha() and len(found[0]) < 12):
            yield _value(Privacy.OPAQUE, found)
    for found in re.finditer(_WORD, text):
        parts = re.findall(r"[A-Za-z0-9]{8,}", found[0])
        is_a_format = found[0].count("%") > 1
        if (_is_opaque(found[0]) and not is_a_format) or any(map(_is_opaque, parts)):
            yield _value(Privacy.OPAQUE, found)


def _is_opaque(word: str) -> bool:
    pairs = [pair for pair in itertools.pairwise(word) if "-" not in pair and "_" not in pair]
    odd = sum(_is_odd(*pair) for pair in pairs)
    switches = sum(first.isdigit() != second.isdigit() for first, second in pairs) if word.isalnum() else 0
    if len(word) >= 10 and (switches >= 4 or (switches >= 2 and odd >= max(_ODD_PAIRS, len(pairs) / 3))):
        return True  # names have their digits in one place, as `sha256sum` does
    plain = word.isalpha() and (word.islower() or word.isupper())  # only its pairs of letters can give it away
    return odd >= _ODD_PAIRS - plain and odd >= (_ODD_SHARE - 0.1 * plain) * len(pairs) and "rwx" not in word


def _is_odd(first: str, second: str) -> bool:
    if first.isalpha() and second.isalpha():
        return (first.islower() and second.isupper()) or (first + second).lower() not in _COMMON_PAIRS
    return not (first.isdigit() and second.isdigit())


def _value(kind: Privacy, found: re.Match[str], group: int = 0) -> PrivateValue:
    return PrivateValue(kind, found[group], *found.span(group))
