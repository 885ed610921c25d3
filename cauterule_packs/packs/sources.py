"""Where a pack comes from: bundled, a folder, or a git repository."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from cauterule_packs import bundled
from cauterule_packs.errors import CauterError
from cauterule_packs.packs.versions import COMMIT, RANGE, TAG, VersionSpec, parse_spec
from cauterule_packs.rules.files import manifest_in
from cauterule_packs.rules.rule import name_problem
from cauterule_packs.text import one_line

BUNDLED, FOLDER, GIT = "bundled", "folder", "git"

# Up to the repository's path: `scheme://user@host`, perhaps behind a remote helper, or scp's `user@host:`.
_HOST = r"(?:[\w+.-]+::)?[A-Za-z][\w+.-]*://[^/]*/?|[\w+.-]+::|(?:[^/:@\s]+@)?(?:\[[^\]]+\]|[^/:@\s]+):"


class Origin(NamedTuple):
    kind: str
    location: str  # a name; a path, absolute or from the project's root; or a URL
    folder: str = ""  # within a git repository

    def __str__(self) -> str:
        return f"{self.location}//{self.folder}" if self.folder else self.location

    @property
    def is_local(self) -> bool:
        return self.kind == FOLDER or self.location.startswith("file://")

    @property
    def last_name(self) -> str:
        """Of the pack's folder, or else of its repository."""
        return re.split(r"[/:]", (self.folder or self.location).rstrip("/"))[-1].removesuffix(".git")

    def same_as(self, other: "Origin") -> bool:
        """One repository is the same over SSH and HTTPS, with or without `.git`."""
        return self == other or self._identity() == other._identity()

    def _identity(self) -> tuple[str, str, str]:
        host = re.match(_HOST, self.location)
        if self.kind != GIT or self.is_local or not host:
            return self.kind, self.location.rstrip("/"), self.folder
        name = host[0].rpartition("://")[2].rpartition("@")[2].rstrip(":/").lower()
        return self.kind, f"{name}/{self.location[host.end() :].strip('/').removesuffix('.git')}", self.folder


class Release(NamedTuple):
    """One state of a pack at its source."""

    origin: Origin
    version: str
    commit: str = ""
    tag: str = ""
    branch: str = ""
    hash: str = ""  # of a git release, unknown until it is fetched

    def __str__(self) -> str:
        return f"{self.version} ({self.commit[:12]})" if self.commit and not self.tag else self.version

    def meets(self, spec: VersionSpec) -> bool:
        if spec.kind == RANGE:
            # A folder or a branch has one version only, so "any" takes it even if it is a pre-release.
            return (spec.text == "*" and not (self.tag and "-" in self.version)) or spec.covers(self.version)
        if spec.kind == COMMIT:
            return self.commit.startswith(spec.text)
        if spec.kind == TAG:
            return self.tag in (spec.text, f"{self.origin.folder}/{spec.text}")
        return self.branch == spec.text


class Requirement(NamedTuple):
    name: str
    origin: Origin | None  # CauterRule's `deps` name no source
    spec: VersionSpec

    def is_met_by(self, release: Release) -> bool:
        return (self.origin is None or self.origin.same_as(release.origin)) and release.meets(self.spec)


def parse_source(text: str) -> tuple[Origin, VersionSpec | None]:
    """`NAME`, `PATH` or `URL[//folder]`, each with an optional `@version`."""
    _refuse_unsafe(text)
    host = None if _is_path(text) else re.match(_HOST, text)
    for mark in re.finditer(r"(?<!/)@|@(?![^/]*/)", text):
        if mark.start() >= (host.end() if host else 0) and not _is_part_of_path(text, mark.start()):
            return parse_origin(text[: mark.start()]), parse_spec(text[mark.end() :])
    return parse_origin(text), None


def parse_origin(text: str) -> Origin:
    _refuse_unsafe(text)
    if _is_path(text):
        return Origin(FOLDER, text)
    if host := re.match(_HOST, text):
        path, _, folder = text[host.end() :].partition("//")
        return Origin(GIT, host[0] + path, _inner_folder(folder))
    if name_problem(text):
        raise CauterError(
            f"`{one_line(text)}` is not a source. Give a bundled pack's name, a path that starts with `./`, `../` "
            "or `/`, or a git URL such as https://example.com/team/rules.git."
        )
    return Origin(BUNDLED, text)


def anchored(origin: Origin, base: Path, root: Path) -> Origin:
    """A path written in `base`, as a pin spells it: from the root, unless it was absolute and lies outside."""
    if origin.kind != FOLDER:
        return origin
    path = Path(os.path.realpath(base / origin.location))
    if os.path.isabs(origin.location) and not path.is_relative_to(root):
        return Origin(FOLDER, path.as_posix())
    relative = Path(os.path.relpath(path, root)).as_posix()
    return Origin(FOLDER, relative if _is_path(relative) else f"./{relative}")


def as_repository(origin: Origin, base: Path) -> Origin:
    """A path, to be read through git."""
    path, _, folder = origin.location.partition("//")
    real = Path(os.path.realpath(base / path)).as_posix()
    return Origin(GIT, f"file:///{real.lstrip('/').replace('%', '%25')}", _inner_folder(folder))


def bundled_names() -> list[str]:
    return sorted(folder.name for folder in bundled.PACKS.iterdir() if manifest_in(folder))


def _is_path(text: str) -> bool:
    if os.name == "nt" and re.match(r"[A-Za-z]:[/\\]|\.{0,2}\\", text):  # elsewhere `c:/x` is a host's path to git
        return True
    return text in (".", "..") or text.startswith(("/", "./", "../", ".@", "..@"))


def _is_part_of_path(text: str, position: int) -> bool:
    """Local folders may have an `@` in their name, as Jenkins's `workspace@2` does."""
    path = (text[:position] + text[position:].partition("/")[0]).removeprefix("file://")
    return _is_path(path) and os.path.isdir(path)


def _inner_folder(text: str) -> str:
    parts = [part for part in text.split("/") if part not in ("", ".")]
    if ".." in parts or "\\" in text or text.startswith((":", "-")):
        raise CauterError(f"the folder `{one_line(text)}` does not lie inside its repository. Name one that does.")
    return "/".join(parts)


def _refuse_unsafe(text: str) -> None:
    """Messages here never repeat a password."""
    login = re.search(r"\b(\w+)://([^/]*)@", text)
    is_token = login and login[1].lower() in ("http", "https") and re.fullmatch(r"(?=.*\d)[\w-]{20,}", login[2])
    if is_token or (login and re.search(r":|%3[aA]", login[2])):
        raise CauterError(
            "the source's URL holds a password or token, which would be committed with the pin. "
            "Leave it out, and let a git credential helper supply it."
        )
    if not text.isprintable():
        raise CauterError(f"the source `{one_line(text)}` holds a control character. Correct it.")
    if not _is_path(text) and re.match(r"\s*(?:[\w+.-]+://)?(?:[^/@:]*@)?-", text):
        raise CauterError(f"the source `{one_line(text)}` looks like an option. If it is a path, start it with `./`.")
    if re.match(r"(?i)\s*(ext|fd)(::|://)", text):
        raise CauterError(
            f"the source `{one_line(text)}` uses git's `ext::` or `fd::` transport, which runs a command or reads "
            "an open file. Use an https, ssh or file URL."
        )
