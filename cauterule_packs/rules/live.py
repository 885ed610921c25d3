"""The facts of a folder as it is now. Nothing is looked at before a rule asks."""

import fnmatch
import os
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cauterule_packs.files import decoded
from cauterule_packs.git.look import NoAnswerError, look
from cauterule_packs.rules.git_states import STATES
from cauterule_packs.rules.situation import NO_FILE, Content, Facts, Situation, UnknownError, holds_one
from cauterule_packs.rules.tasks import tasks_in
from cauterule_packs.rules.texts import MAX_BYTES

MAX_ENTRIES = 20_000  # that one glob may look at


def live(
    cwd: Path | str, root: Path | str | None, env: Mapping[str, str] | None = None, **more: Callable[..., Any]
) -> Situation:
    """Without `env`, this process's own. A resident hook gives its event's."""
    return Situation(Folder(cwd, root, env or os.environ).facts() | more)


def content_of(path: Path | str, follow: bool = False) -> Content:
    """Unless followed, a link is the name of its target, as in git. Of a huge file, enough to tell that it is one."""
    try:
        if not follow and os.path.islink(path):
            return os.fsencode(os.readlink(path))
        if not os.path.isfile(path):
            return NO_FILE
        with open(path, "rb") as file:
            return file.read(min(os.path.getsize(path), MAX_BYTES) + 1)
    except OSError as error:
        raise UnknownError from error


class Folder:
    """A sandbox has its own ways to find a folder and to ask git."""

    def __init__(self, cwd: Path | str, root: Path | str | None, env: Mapping[str, str]) -> None:
        self.cwd = os.fspath(cwd)
        self.root = None if root is None else os.path.normpath(root)
        self.env = env
        self._said: dict[tuple[str, ...], str | None] = {}

    def facts(self) -> Facts:
        return {
            "start": lambda: Path(self.cwd),
            "path": self.placed,
            "file": self.has_file,
            "text": lambda path: content_of(self._absolute(self.root, path)),
            "typed": lambda folder, name: content_of(self._absolute(self.real(folder), name), follow=True),
            "tasks": lambda folder: tasks_in(Path(self._absolute(self.root, folder))),
            "program": lambda name: shutil.which(name, path=self.env.get("PATH")) is not None,
            "os": lambda: {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform),
            "env": lambda: self.env,
            "branch": self.branch,
            "upstream": self.upstream,
            "remotes": lambda folder: self.says(folder, "remote").split(),
            "ref": lambda folder, name: not name.startswith("-") and self._resolves(folder, f"{name}^{{commit}}"),
            "git": lambda folder, state: STATES[state](lambda *args: self.says(folder, *args)),
            "committed": lambda path: self._resolves("", f"HEAD:{path}"),
            "ignored": lambda path: bool(self.says("", "check-ignore", "--", self._absolute(self.root, path))),
            "status": self.status,
            "listing": self.listing,
            "ignored_in": self.ignored_in,
        }

    def git(self, folder: str, *args: str) -> str | None:
        """What git prints, or None if it exits non-zero."""
        try:
            return look(folder, *args)
        except NoAnswerError as error:
            raise UnknownError from error

    def real(self, folder: str) -> str:
        path = os.path.normpath(self._absolute(self.cwd, folder))
        if not os.path.isdir(path):  # the line makes it, or a variable names it
            raise UnknownError
        return path

    def placed(self, path: str) -> str:
        if path == self.root:
            return "."
        real = Path(os.path.realpath(self._absolute(self.cwd, path)))
        for base, prefix in ((self.root, ""), (self.env.get("HOME"), "~")):
            if base and real.is_relative_to(base := os.path.realpath(base)):
                return (prefix / real.relative_to(base)).as_posix()
        return real.as_posix()

    def has_file(self, folder: str, glob: str, anchor: str, texts: Sequence[str]) -> bool:
        upwards = self._up_to_root(self.real("~" if anchor == "~/" else folder))
        starts = {"/": upwards[-1:], "": upwards}.get(anchor, upwards[:1])
        budget = iter(range(MAX_ENTRIES))
        parts = [part for part in glob.split("/") if part not in ("", ".")]
        found = (path for start in starts for path in _globbed(start, parts, budget))
        return any(not texts or holds_one(_text_of(path), texts) for path in found)

    def branch(self, folder: str) -> str:
        return self.says(folder, "symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")

    def upstream(self, folder: str) -> str:
        """As configured, though it may not have been fetched."""
        branch = self.branch(folder)
        name = self.says(folder, "for-each-ref", "--format=%(upstream)", f"refs/heads/{branch}") if branch else ""
        return name.removeprefix("refs/remotes/").removeprefix("refs/heads/")

    def status(self, folder: str, *pathspecs: str) -> list[tuple[str, str]]:
        rows = self.says(folder, "status", "--porcelain", "-z", "--no-renames", "-uall", "--", *pathspecs)
        return [(row[:2], row[3:]) for row in rows.split("\0") if row]

    def listing(self, with_ignored: bool) -> list[str]:
        """An ignored folder is not entered."""
        listing = ("ls-files", "-z", "--full-name", "--others", "--exclude-standard")
        ignored = self.says("", *listing, "--ignored", "--directory", ":/") if with_ignored else ""
        return [path for path in f"{self.says('', *listing, '--cached', ':/')}{ignored}".split("\0") if path]

    def ignored_in(self, folder: str) -> list[str]:
        listed = self.says("", "ls-files", "-z", "--full-name", "--others", f":(top,literal){folder}")
        return [path for path in listed.split("\0") if path]

    def says(self, folder: str, *args: str) -> str:
        if (folder, *args) not in self._said:
            self._said[folder, *args] = self.git(self.real(folder), *args)
        return (self._said[folder, *args] or "").rstrip("\n")

    def _resolves(self, folder: str, name: str) -> bool:
        return bool(self.says(folder, "rev-parse", "-q", "--verify", name))

    def _absolute(self, start: str | None, path: str) -> str:
        if path.partition("/")[0] == "~":
            start, path = self.env.get("HOME"), path[2:]
        if start is None:
            raise UnknownError
        return os.path.join(start, path)

    def _up_to_root(self, folder: str) -> list[str]:
        upwards = [folder, *map(str, Path(folder).parents)]
        is_root = (each == self.root or os.path.lexists(os.path.join(each, ".git")) for each in upwards)
        return upwards[: 1 + next((index for index, found in enumerate(is_root) if found), 0)]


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
    data = content_of(path, follow=True) or b""
    if len(data) > MAX_BYTES:
        raise UnknownError
    return decoded(data)
