"""The facts that an example states."""

import posixpath
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from cauterule_packs.documents.problems import Document
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.rule import several
from cauterule_packs.rules.situation import Done, Situation, holds_one


def stated(given: Document) -> Situation:
    def listed(key: str) -> tuple[Any, ...]:
        return several(given[key])

    by_key: dict[str, tuple[str, Any]] = {
        "files": ("file", lambda *args: _has_file(given, *args)),
        "programs": ("program", lambda name: name in listed("programs")),
        "os": ("os", lambda: given["os"]),
        "env": ("env", lambda: given["env"]),
        "branch": ("branch", lambda _: given["branch"]),
        "upstream": ("upstream", lambda _: given["upstream"]),
        "remotes": ("remotes", lambda _: listed("remotes")),
        "refs": ("ref", lambda _, name: name in listed("refs")),
        "git": ("git", lambda _, state: state in listed("git")),
        "ran": ("steps", lambda: [Done(line) for line in listed("ran")]),
    }
    return Situation({"env": dict} | dict(fact for key, fact in by_key.items() if key in given))


def stated_files(given: Document) -> dict[str, str | None]:
    """With None where only the name is given."""
    files = given.get("files")
    return files if isinstance(files, dict) else dict.fromkeys(several(files))


def _has_file(given: Document, folder: str, glob: str, anchor: str, texts: Sequence[str]) -> bool | None:
    here = PurePosixPath(posixpath.normpath(posixpath.join(given.get("cwd", ""), folder)))
    upwards = [str(each) for each in (here, *here.parents)]
    starts = {"/": ["."], "~/": ["~"], "./": upwards[:1], "": upwards}[anchor]
    globs = ["/" + posixpath.normpath(posixpath.join(start, glob)) for start in starts]
    found = [text for name, text in stated_files(given).items() if is_under(name, globs)]
    if found and texts:
        return None if None in found else any(holds_one(str(text), texts) for text in found)
    return bool(found)
