"""Versions, the tags that carry them, and what someone asks for."""

import functools
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.text import one_line

RANGE, TAG, COMMIT, BRANCH = "range", "tag", "commit", "branch"

_NUMBER = r"(?:0|[1-9][0-9]{0,17})"
_LABELS = r"[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*"
_VERSION = rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-{_LABELS})?(?:\+{_LABELS})?"
_PARTIAL = rf"(?:{_VERSION}|(?:{_NUMBER}\.){{0,2}}[xX*]|{_NUMBER}(?:\.{_NUMBER}|\.[xX*]\.[xX*])?)"
_CLAUSES = rf"{_PARTIAL} - {_PARTIAL}|(?:(?:[~^=]|[<>]=?)?{_PARTIAL}(?: |$))+"
_REF_NAME = r"(?![-/.])(?!.*(?:\.\.|//|@\{))[^\x00-\x20\x7f~^:?*\[\\]+"


class Want(NamedTuple):
    kind: str
    text: str

    def __str__(self) -> str:
        return self.text if self.kind == RANGE else f"{self.kind} {self.text}"

    def covers(self, version: str) -> bool:
        """Whether the range holds the version. A pre-release is in it only if the range names one of that version."""
        return bool(_range(self.text).match(ordered(version)))


ANY = Want(RANGE, "*")


def parse_want(text: str) -> Want:
    """A range, a commit or a tag, told apart by their look alone."""
    text = text.strip()
    if re.fullmatch(r"[0-9a-fA-F]{7,64}", text):
        return Want(COMMIT, text.lower())
    if re.fullmatch(rf"v?{_VERSION}|{_PARTIAL}|[^\w].*|.*[\s|,*<>^~].*|", text, re.DOTALL):
        _range(text)
        return Want(RANGE, text)
    return Want(TAG, _ref_name(text))


def branch_want(name: str) -> Want:
    return Want(BRANCH, _ref_name(name).removeprefix("refs/heads/"))


def full_version(written: object) -> str | None:
    """`1.10` as `1.10.0`, or None for what is no version."""
    text = str(written).strip().removeprefix("v")
    if re.fullmatch(rf"{_NUMBER}(\.{_NUMBER})?", text):
        text += ".0" * (2 - text.count("."))
    return text if _is_version(text) else None


@functools.cache
def ordered(version: str) -> Any:
    """The version as a value that sorts."""
    from semantic_version import Version

    return Version(version)


def tag_of(folder: str, version: str) -> str:
    return f"{folder}/v{version}" if folder else f"v{version}"


def version_tags(tags: Mapping[str, str], folder: str) -> dict[str, str]:
    """A pack's tags by version, newest first. Floating tags such as `v1` are no versions."""
    prefix = f"{folder}/" if folder else ""
    named = {tag.removeprefix(prefix).removeprefix("v"): tag for tag in sorted(tags) if tag.startswith(prefix)}
    return {version: named[version] for version in sorted(filter(_is_version, named), key=ordered, reverse=True)}


def _is_version(text: str) -> bool:
    labels = text.partition("+")[0].partition("-")[2].split(".")
    return bool(re.fullmatch(_VERSION, text)) and not any(re.fullmatch(r"0\d+", label) for label in labels)


def _ref_name(text: str) -> str:
    if not re.fullmatch(_REF_NAME, text):
        raise CauterError(f"`{one_line(text)}` is not a name that git allows for a tag or branch. Correct it.")
    return text


@functools.cache
def _range(text: str) -> Any:
    from semantic_version import NpmSpec

    # Cargo and pip put commas between clauses and spaces after operators; tags have a `v`.
    tidy = re.sub(r"(?<![^ |<>=~^])v(?=\d)", "", " ".join(text.replace(",", " ").split()))
    tidy = re.sub(r"([<>=~^]) ", r"\1", tidy).replace("==", "=")
    malformed = CauterError(
        f"`{one_line(text)}` is not a version range. Write one like `^1.2`, `~1.2.3`, `>=1.0 <2.0` or `1.2.3`."
    )
    # The library reads an empty range, and some broken ones, as "any version".
    if not all(re.fullmatch(_CLAUSES, choice.strip()) for choice in tidy.split("||")):
        raise malformed
    try:
        return NpmSpec(tidy)
    except (ValueError, AttributeError) as error:
        raise malformed from error
