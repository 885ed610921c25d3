"""What a rule's conditions can look at. Every answer is None where it cannot be known.

A `folder` is where the command runs, from where its line starts.
"""

from __future__ import annotations

import fnmatch
import os
import posixpath
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from cauterule_packs.documents.problems import Document
from cauterule_packs.rules.rule import several

Ran = Callable[[], Sequence[str] | None]  # the shell lines that succeeded in this agent run since the last edit

MAX_ENTRIES = 20_000  # that one glob may look at
MAX_FILE_BYTES = 16 << 20


class UnknownError(Exception):
    """A look that was begun and could not be finished."""


class Situation:
    """As of a step in an old transcript: nothing is known but, perhaps, what ran before it."""

    since: float | None = None  # when the agent run began

    def __init__(self, ran: Ran | None = None) -> None:
        self._ran = ran

    @property
    def start(self) -> Path | None:
        """The folder on this machine where the line starts."""
        return None

    def ran(self) -> Sequence[str] | None:
        return self._ran() if self._ran else None

    def from_root(self, path: str) -> str | None:
        """An absolute path, if it lies within the repository."""
        return None

    def has_file(self, folder: str, glob: str, anchor: str, texts: Sequence[str]) -> bool | None:
        """`anchor` is `/` for the root, `./` for the folder alone, or empty. The file must hold one of `texts`."""
        return None

    def has_program(self, name: str) -> bool | None:
        return None

    def system(self) -> str | None:
        return None

    def branch(self, folder: str) -> str | None:
        """Empty if there is none."""
        return None

    def upstream(self, folder: str) -> str | None:
        return None

    def remotes(self, folder: str) -> Sequence[str] | None:
        return None

    def has_ref(self, folder: str, name: str) -> bool | None:
        return None

    def is_in_state(self, folder: str, state: str) -> bool | None:
        return None


UNKNOWN = Situation()


class StatedSituation(Situation):
    """What an example gives."""

    def __init__(self, given: Document) -> None:
        self.given = given

    def ran(self) -> Sequence[str] | None:
        return self._all("ran")

    def has_file(self, folder: str, glob: str, anchor: str, texts: Sequence[str]) -> bool | None:
        if (files := self.given.get("files")) is None:
            return None
        contents = files if isinstance(files, dict) else dict.fromkeys(several(files))
        here = posixpath.normpath(posixpath.join(self.given.get("cwd", ""), folder))
        starts = {"/": [""], "./": [here], "": _upwards(here)}[anchor]
        globs = [posixpath.normpath(posixpath.join(start, glob)) for start in starts]
        found = [text for name, text in contents.items() if any(is_under(name, each) for each in globs)]
        if found and texts:
            return None if None in found else any(_holds(str(text), texts) for text in found)
        return bool(found)

    def has_program(self, name: str) -> bool | None:
        return self._has("programs", name)

    def system(self) -> str | None:
        return self.given.get("os")

    def branch(self, folder: str) -> str | None:
        return self.given.get("branch")

    def upstream(self, folder: str) -> str | None:
        return self.given.get("upstream")

    def remotes(self, folder: str) -> Sequence[str] | None:
        return self._all("remotes")

    def has_ref(self, folder: str, name: str) -> bool | None:
        return self._has("refs", name)

    def is_in_state(self, folder: str, state: str) -> bool | None:
        return self._has("git", state)

    def _all(self, key: str) -> Sequence[str] | None:
        return several(self.given[key]) if key in self.given else None

    def _has(self, key: str, name: str) -> bool | None:
        return name in several(self.given[key]) if key in self.given else None


class LiveSituation(Situation):
    """A folder as it is now. Nothing is looked at before a condition asks, and the agent hook is spared pathlib."""

    def __init__(
        self, folder: Path | str, root: Path | str | None, ran: Ran | None = None, since: float | None = None
    ) -> None:
        super().__init__(ran)
        self.folder = os.fspath(folder)
        self.root = None if root is None else os.path.normpath(root)
        self.since = since
        self._answers: dict[tuple[str, ...], str | None] = {}

    @property
    def start(self) -> Path | None:
        from pathlib import Path

        return Path(self.folder)

    def git(self, folder: str, *args: str) -> str | None:
        """What git prints, or None if it exits non-zero."""
        from cauterule_packs.git.look import NoAnswerError, look

        try:
            return look(folder, *args)
        except NoAnswerError as error:
            raise UnknownError from error

    def from_root(self, path: str) -> str | None:
        real = os.path.realpath(path)
        is_inside = self.root and os.path.join(real, "").startswith(os.path.join(self.root, ""))
        return os.path.relpath(real, self.root).replace(os.sep, "/") if is_inside else None

    def has_file(self, folder: str, glob: str, anchor: str, texts: Sequence[str]) -> bool | None:
        upwards = self._up_to_root(self._real(folder))
        starts = {"/": upwards[-1:], "./": upwards[:1], "": upwards}[anchor]
        budget = iter(range(MAX_ENTRIES))
        parts = [part for part in glob.split("/") if part not in ("", ".")]
        found = (path for start in starts for path in _globbed(start, parts, budget))
        return any(not texts or _holds(_text_of(path), texts) for path in found)

    def has_program(self, name: str) -> bool | None:
        paths = (os.path.join(each, name) for each in os.get_exec_path())
        return any(os.path.isfile(path) and os.access(path, os.X_OK) for path in paths)

    def system(self) -> str | None:
        return {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)

    def branch(self, folder: str) -> str | None:
        return self._says(folder, "symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")

    def upstream(self, folder: str) -> str | None:
        """As configured, though it may not have been fetched."""
        branch = self.branch(folder)
        name = self._says(folder, "for-each-ref", "--format=%(upstream)", f"refs/heads/{branch}") if branch else ""
        return name.removeprefix("refs/remotes/").removeprefix("refs/heads/")

    def remotes(self, folder: str) -> Sequence[str] | None:
        return self._says(folder, "remote").split()

    def has_ref(self, folder: str, name: str) -> bool | None:
        return not name.startswith("-") and bool(
            self._says(folder, "rev-parse", "-q", "--verify", f"{name}^{{commit}}")
        )

    def is_in_state(self, folder: str, state: str) -> bool | None:
        from cauterule_packs.rules.git_states import STATES

        return STATES[state](lambda *args: self._says(folder, *args))

    def _says(self, folder: str, *args: str) -> str:
        if (folder, *args) not in self._answers:
            self._answers[folder, *args] = self.git(self._real(folder), *args)
        return (self._answers[folder, *args] or "").rstrip("\n")

    def _real(self, folder: str) -> str:
        path = os.path.normpath(os.path.join(self.folder, os.path.expanduser(folder)))
        if not os.path.isdir(path):  # the line makes it, or a variable names it
            raise UnknownError
        return path

    def _up_to_root(self, folder: str) -> list[str]:
        upwards = _upwards(folder)
        is_root = (each == self.root or os.path.lexists(os.path.join(each, ".git")) for each in upwards)
        return upwards[: 1 + next((index for index, found in enumerate(is_root) if found), 0)]


def is_under(path: str, glob: str) -> bool:
    """Whether the glob names the path, or a folder above it."""
    stem = glob.removeprefix("./").removesuffix("/**").strip("/")
    stems = (stem, stem.replace("**/", ""))
    return stem in (".", "**") or any(fnmatch.fnmatchcase(f"{path}/", f"{each}/*") for each in stems)


def _upwards(folder: str) -> list[str]:
    """The folder, and each one above it."""
    found = [folder]
    while (parent := os.path.dirname(found[-1])) != found[-1]:
        found.append(parent)
    return found


def _globbed(folder: str, parts: Sequence[str], budget: Iterator[int]) -> Iterator[str]:
    """`glob` cannot be stopped, and `**` may stand above a million files."""
    if not parts:
        yield from [folder] if os.path.exists(folder) else []
    elif not any(char in parts[0] for char in "*?["):
        yield from _globbed(os.path.join(folder, parts[0]), parts[1:], budget)
    elif os.path.isdir(folder) and os.access(folder, os.R_OK):
        if parts[0] == "**":
            yield from _globbed(folder, parts[1:], budget)
        for entry in list(os.scandir(folder)):
            if next(budget, None) is None:
                raise UnknownError
            if parts[0] != "**" and fnmatch.fnmatchcase(entry.name, parts[0]):
                yield from _globbed(entry.path, parts[1:], budget)
            elif parts[0] == "**" and entry.name != ".git" and entry.is_dir(follow_symlinks=False):
                yield from _globbed(entry.path, parts, budget)


def _text_of(path: str) -> str:
    from pathlib import Path

    from cauterule_packs.errors import CauterError
    from cauterule_packs.files import encoding_of, read_bytes

    try:
        data = read_bytes(Path(path), MAX_FILE_BYTES) if os.path.isfile(path) else b""
    except CauterError as error:
        raise UnknownError from error
    return data.decode(encoding_of(data), errors="replace")


def _holds(content: str, texts: Sequence[str]) -> bool:
    folded = content.casefold()
    return any(text.casefold() in folded for text in texts)
