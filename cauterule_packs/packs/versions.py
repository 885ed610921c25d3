"""Versions, the tags that carry them, and what someone asks for."""

import functools
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.text import one_line

RANGE, TAG, COMMIT, BRANCH = "range", "tag", "commit", "branch"

_NUMBER = r"(?:0|[1-9][0-9]{0,17})"
_LABELS = r"[0-9A-Za-z-]{1,256}(?:\.[0-9A-Za-z-]{1,256})*"
_VERSION = rf"{_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-{_LABELS})?(?:\+{_LABELS})?"
_PARTIAL = rf"(?:{_VERSION}|(?:{_NUMBER}\.){{0,2}}[xX*]|{_NUMBER}(?:\.{_NUMBER}|\.[xX*]\.[xX*])?)"
_REF_NAME = r"(?![-/.])(?!.*(?:\.\.|//|@\{))[^\x00-\x20\x7f~^:?*\[\\]+"


class VersionSpec(NamedTuple):
    kind: str
    text: str

    def __str__(self) -> str:
        return self.text if self.kind == RANGE else f"{self.kind} {self.text}"

    @property
    def exact(self) -> str:
        """The version, if the range is just one."""
        return _after("", self.text)

    def covers(self, version: str) -> bool:
        """Whether the range holds the version. A pre-release is in it only if the range names one of that version."""
        return (bool(version) and version == self.exact) or _covers(self.text, version.partition("+")[0])


ANY = VersionSpec(RANGE, "*")


class Version(NamedTuple):
    """Sorts by precedence."""

    major: int
    minor: int
    patch: int
    prerelease: tuple[object, ...]  # (1,) for a full release, which follows its pre-releases


def parse_spec(text: str) -> VersionSpec:
    """A range, a commit or a tag, told apart by their look alone."""
    text = text.strip()
    if re.fullmatch(r"[0-9a-fA-F]{7,64}", text):
        return VersionSpec(COMMIT, text.lower())
    if re.fullmatch(rf"v?{_VERSION}|{_PARTIAL}|[^\w].*|.*[\s|,*<>^~].*|", text, re.DOTALL):
        _range(text)
        return VersionSpec(RANGE, text)
    return VersionSpec(TAG, _ref_name(text))


def branch_spec(name: str) -> VersionSpec:
    return VersionSpec(BRANCH, _ref_name(name).removeprefix("refs/heads/"))


def full_version(written: object) -> str | None:
    """`1.10` as `1.10.0`, or None for what is no version."""
    text = str(written).strip().removeprefix("v")
    if re.fullmatch(rf"{_NUMBER}(\.{_NUMBER})?", text):
        text += ".0" * (2 - text.count("."))
    return text if _is_version(text) else None


@functools.cache
def ordered(version: str) -> Version:
    major, minor, patch, *rest = _semver().full_key_function(version)
    return Version(major, minor, patch, tuple(rest))


def raised(version: str, size: str) -> str:
    return str(_semver().inc(version, size, loose=False))


def is_prerelease(version: str) -> bool:
    return "-" in version.partition("+")[0]


def tag_of(folder: str, version: str) -> str:
    return f"{folder}/v{version}" if folder else f"v{version}"


def version_tags(tags: Collection[str], folder: str, names: Iterable[str] = ()) -> dict[str, str]:
    """A pack's tags by version, newest first. Floating tags such as `v1` are no versions.

    With no tag of our own form, those count that release tools make from one of its `names`.
    """
    for prefixes in _tag_forms(folder, names):
        found = {_after(prefix, tag): tag for tag in sorted(tags) for prefix in prefixes if _after(prefix, tag)}
        if found:
            return {version: found[version] for version in sorted(found, key=ordered, reverse=True)}
    return {}


def version_of(tag: str, folder: str, name: str) -> str:
    """Empty if the tag is no version of that pack."""
    return next(filter(None, (_after(each, tag) for form in _tag_forms(folder, [name]) for each in form)), "")


def version_in(tag: str) -> str:
    """The version that a tag ends with, whatever its form. Empty if there is none."""
    found = re.search(rf"(?:^|[-@/])v?({_VERSION})$", tag)
    return found[1] if found and _is_version(found[1]) else ""


def _semver() -> Any:
    import nodesemver  # slow to import, and most commands compare no versions

    return nodesemver


def _tag_forms(folder: str, names: Iterable[str]) -> Iterator[tuple[str, ...]]:
    yield (f"{folder}/" if folder else "",)
    for name in names:
        yield f"{name}-", f"{name}@", f"{name}/"


def _after(prefix: str, tag: str) -> str:
    version = tag.removeprefix(prefix).removeprefix("v")
    return version if tag.startswith(prefix) and _is_version(version) else ""


def _is_version(text: str) -> bool:
    labels = text.partition("+")[0].partition("-")[2].split(".")
    return bool(re.fullmatch(_VERSION, text)) and not any(re.fullmatch(r"0\d+", label) for label in labels)


def _ref_name(text: str) -> str:
    if not re.fullmatch(_REF_NAME, text):
        raise CauterError(f"`{one_line(text)}` is not a name that git allows for a tag or branch. Correct it.")
    return text


@functools.cache
def _covers(text: str, version: str) -> bool:
    return bool(_semver().satisfies(version, _range(text)))


def _range(text: str) -> str:
    """As npm spells it. The library takes a malformed range for "none" and an empty one for "any", so we look first."""
    # Cargo and pip put commas between clauses and spaces after operators; tags have a `v`.
    tidy = re.sub(r"(?<![^ |<>=~^])v(?=\d)", "", " ".join(text.replace(",", " ").split()))
    tidy = re.sub(r"([<>=~^]) ", r"\1", tidy).replace("==", "=")
    choices = [re.sub(r"^(\S+) - (\S+)$", r">=\1 <=\2", each.strip()) for each in tidy.split("||")]
    found = [re.fullmatch(rf"(?:[~^=]|[<>]=?)?({_PARTIAL})", word) for each in choices for word in each.split(" ")]
    if not all(each and ("-" not in each[1] or _is_version(each[1])) for each in found):
        raise CauterError(
            f"`{one_line(text)}` is not a version range. Write one like `^1.2`, `~1.2.3`, `>=1.0 <2.0` or `1.2.3`."
        )
    return " || ".join(choices)
