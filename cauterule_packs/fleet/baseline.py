"""A baseline: the packs and hooks that every repository must have, and the waivers."""

import datetime
import fnmatch
import os
import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.clients import AGENTS
from cauterule_packs.documents import load as documents
from cauterule_packs.documents.load import InvalidDocumentError, Source
from cauterule_packs.documents.problems import Document, Field
from cauterule_packs.errors import CauterError
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.signing import signers_in
from cauterule_packs.packs.sources import BUNDLED, FOLDER, GIT, Origin, as_repository, parse_origin, parse_source
from cauterule_packs.packs.versions import ANY, RANGE, VersionSpec, parse_spec

_LONGEST_GLOB = 1_000  # translating one can take the square of its length


class RequiredPack(NamedTuple):
    origin: Origin
    spec: VersionSpec
    signers: tuple[str, ...]

    def is_from(self, origin: Origin, root: Path) -> bool:
        """`root` is what a pin's path starts from."""
        one, other = (as_repository(each, root) if each.kind == FOLDER else each for each in (self.origin, origin))
        return one.same_as(other)


class Waiver(NamedTuple):
    repository: str
    rule: str
    until: datetime.date
    reason: str
    place: str  # the file and line

    @property
    def is_live(self) -> bool:
        return datetime.datetime.now(datetime.UTC).date() <= self.until

    def is_for(self, url: str) -> bool:
        """By the whole URL, by its host and path, or by its path."""
        whole = url.lower().rstrip("/")
        bare = re.sub(r"^(?:[\w+.-]+://)?(?:[^/@]*@)?([^/:]*)(?::\d+(?=/))?[:/]+", r"\1/", whole)
        names = [each for name in (whole, bare, bare.partition("/")[2]) for each in (name, name.removesuffix(".git"))]
        return any(fnmatch.fnmatchcase(name, self.repository.lower()) for name in names)


class Baseline(NamedTuple):
    packs: tuple[RequiredPack, ...] = ()
    agents: tuple[str, ...] = ()
    waivers: tuple[Waiver, ...] = ()


def read_baseline(text: str, catalog: Catalog) -> Baseline:
    """From a file, or from `URL//path`, with `@` and a tag or branch if it is not the default branch's."""
    try:
        if os.path.lexists(text) or ":" not in text:
            folder = Path(os.path.realpath(text)).parent
            here = Origin(FOLDER, folder.as_posix())
            return _parsed(Source.read(Path(text)), here, lambda name: Source.read(folder / name))
        origin, ref = parse_source(text)
        if not origin.folder:
            raise CauterError(f"{text} names no file. Write the baseline's path after it, as URL//baseline.yaml.")
        above, name = posixpath.split(origin.folder)

        def read(name: str) -> Source:
            path = origin._replace(folder=posixpath.normpath(posixpath.join(above, name)))
            return Source.decode(str(path), catalog.file(path, ref.text if ref else ""))

        return _parsed(read(name), origin._replace(folder=above), read)
    except InvalidDocumentError as error:  # exit 1 would say that a repository falls short of it
        raise CauterError(f"the baseline cannot be used, so nothing was checked:\n{error}") from error


def _parsed(source: Source, folder: Origin, read: Callable[[str], Source]) -> Baseline:
    document = documents.load(source, "baseline")
    packs, waivers = [], []
    field: Field = ()
    try:
        for at, entry in enumerate(document.get("packs", ())):
            field = ("packs", at)
            packs.append(_required(entry, folder, read))
        for at, agent in enumerate(document.get("agents", ())):
            field = ("agents", at)
            if agent not in AGENTS:
                raise CauterError(f"`{agent}` is no agent that has hooks. Use one of: {', '.join(AGENTS)}.")
        for at, entry in enumerate(document.get("waivers") or ()):
            field = ("waivers", at)
            if not re.search(r"[/*]", entry["rule"]):
                raise CauterError(f"`{entry['rule']}` lacks its pack's name. Write it as PACK/{entry['rule']}.")
            if len(entry["repository"]) > _LONGEST_GLOB:
                raise CauterError(f"`repository` is longer than {_LONGEST_GLOB:,} characters. Shorten it.")
            place = f"{source.name}:{source.line_of(field)}"
            waivers.append(Waiver(entry["repository"], entry["rule"], _date(entry["until"]), entry["reason"], place))
    except CauterError as error:
        raise InvalidDocumentError([source.problem(field, str(error))]) from error
    return Baseline(tuple(packs), tuple(document.get("agents", ())), tuple(waivers))


def _required(entry: Document, folder: Origin, read: Callable[[str], Source]) -> RequiredPack:
    origin, spec = parse_source(entry["source"])
    if spec and "version" in entry:
        raise CauterError("the version is given after `@` and as `version`. Keep one.")
    spec = parse_spec(str(entry["version"])) if "version" in entry else spec or ANY
    if spec.kind != RANGE:
        raise CauterError(f"`{spec.text}` is not a version range. Write one like `>=2.1`.")
    if origin.kind == BUNDLED and "signers" in entry:
        raise CauterError(f"{origin} comes with cauter, and has no tag to be signed. Remove `signers`.")
    if origin.kind == FOLDER:
        origin = _placed(origin, folder)
    return RequiredPack(origin, spec, signers_in(read(entry["signers"])) if "signers" in entry else ())


def _placed(origin: Origin, folder: Origin) -> Origin:
    """A path, from the baseline's own folder or repository. A git repository is read through git."""
    if folder.kind == GIT:
        if os.path.isabs(origin.location):
            raise CauterError(f"{origin} is a path on one machine. Give a URL, or a path from the baseline's folder.")
        return parse_origin(f"{folder.location}//{posixpath.normpath(posixpath.join(folder.folder, origin.location))}")
    path = Path(folder.location, origin.location.partition("//")[0])
    if os.path.exists(path / ".git") or os.path.isdir(path / "objects"):
        return as_repository(origin, Path(folder.location))
    return Origin(FOLDER, Path(os.path.realpath(Path(folder.location, origin.location))).as_posix())


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError as error:
        raise CauterError(f"`until` is `{text}`, which is no date. Write one like 2027-03-01.") from error
