"""`.cauterule/packs/<name>.yaml`: what the project asked for, and what it got."""

import functools
import re
from typing import NamedTuple

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.load import InvalidDocumentError, Source
from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.packs.sources import GIT, Origin, Release, parse_origin
from cauterule_packs.packs.versions import (
    ANY,
    BRANCH,
    Version,
    VersionSpec,
    branch_spec,
    full_version,
    ordered,
    parse_spec,
    version_of,
)

_CONFLICT = re.compile(r"^<{7,}(?: .*)?\n((?s:.*?))(?:^\|{7,}(?: .*)?\n(?s:.*?))?^={7,}\n((?s:.*?))^>{7,}.*\n?", re.M)
_REFORMATTED_KEY = "x-reformatted"
_KEYS = ("source", "wanted", "ref", "version", "tag", "commit", "hash", _REFORMATTED_KEY, "signer", "signers")


class Pin(NamedTuple):
    origin: Origin
    spec: VersionSpec | None  # None if the pack is only a dependency
    release: Release | None  # None in a pin written by hand, until it is installed
    reformatted_hash: str = ""  # of a pack that was installed as a folder
    signer: str = ""
    signers: tuple[str, ...] = ()  # where there are any, only a release that one of them signed is taken

    def document(self) -> Document:
        release = self.release or Release(self.origin, "")
        wanted = self.spec and ("*" if self.spec.kind == BRANCH else self.spec.text)
        place = (str(self.origin), wanted, release.branch, release.version, release.tag, release.commit)
        values = (*place, release.hash, self.reformatted_hash, self.signer, list(self.signers))
        return {key: value for key, value in zip(_KEYS, values, strict=True) if value}


@functools.lru_cache(maxsize=256)
def parse_pin(source: Source) -> Pin:
    document = documents.load(source, "pin")
    values = {key: "" if document.get(key) is None else str(document[key]) for key in _KEYS}
    key = "source"
    try:
        origin = parse_origin(values["source"])
        key = "wanted"
        unstated = None if values["hash"] else ANY  # only a dependency, or a pin written by hand
        spec = parse_spec(values["wanted"]) if values["wanted"] else unstated
        key = "ref"
        branch = branch_spec(values["ref"]) if values["ref"] else None
        key = "hash"
        release = _release(origin, values) if values["hash"] else None
    except CauterError as error:
        raise InvalidDocumentError([source.problem((key,), str(error))]) from error
    wanted, signers = branch if branch and spec == ANY else spec, tuple(document.get("signers", ()))
    return Pin(origin, wanted, release, values[_REFORMATTED_KEY], values["signer"], signers)


def pin_bytes(pin: Pin, name: str, previous: bytes | None) -> bytes:
    """The pin's file. Comments, quotes and line ends in the previous one are kept."""
    document = pin.document()
    if previous is None:
        return re.sub(r"""(?m): '([^'"\\]*)'$""", r': "\1"', documents.dump(document)).encode()  # as Prettier quotes
    editor = Editor(name, previous)
    for key in _KEYS:
        if key in document:
            editor.put((key,), document[key])
        else:
            editor.remove((key,))
    return editor.data


def has_conflict_markers(text: str) -> bool:
    return "<<<<<<<" in text and bool(_CONFLICT.search(text))


def settled(source: Source) -> Pin:
    """One pin from the two that a merge left: the newer release, and wanted if either side wanted it."""
    ours, theirs = (parse_pin(Source(source.name, _CONFLICT.sub(side, source.text))) for side in (r"\1", r"\2"))
    if not ours.origin.same_as(theirs.origin):
        message = (
            f"a merge left two sources for this pack, {ours.origin} and {theirs.origin}. Keep one side "
            "(`git checkout --ours` or `--theirs` on this file), then run `cauter pack install`."
        )
        raise InvalidDocumentError([documents.Problem(source.name, 1, message)])
    newer, older = sorted((ours, theirs), key=_version, reverse=True)
    return newer._replace(spec=newer.spec or older.spec, signers=newer.signers or older.signers)


def _version(pin: Pin) -> Version:
    return ordered(pin.release.version if pin.release else "0.0.0")


def _release(origin: Origin, values: dict[str, str]) -> Release:
    version = full_version(values["version"])
    if version is None or (origin.kind == GIT and not values["commit"]):
        raise CauterError(
            f"the pin has a hash and no valid `{'commit' if version else 'version'}`. "
            "Restore the file from git, or remove `hash` and run `cauter pack install`."
        )
    if version_of(values["tag"], origin.folder, origin.last_name) not in ("", version):
        raise CauterError(
            f"the pin has version {version} and the tag {values['tag']}. Put `version` back; to get another "
            "version, change `wanted` and run `cauter pack install`."
        )
    return Release(origin, version, values["commit"], values["tag"], values["ref"], values["hash"])
