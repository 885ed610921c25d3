"""Work that exists only in a working tree, as git sees it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cauterule_packs.git.look import look
from cauterule_packs.project import find_project
from cauterule_packs.safety.folders import Folders, joined
from cauterule_packs.shell.parse import parse

if TYPE_CHECKING:  # only a live run has one, and lint and replay should not load all that takes checkpoints
    from cauterule_packs.checkpoints.run import Run

_TEMPORARY = r"(?:/private)?/(?:tmp|var/tmp|var/folders|dev/shm)/[^*/]|\$\{?TMPDIR\}?/."
_LEADS_AWAY, _A_PATH = r"(?<![\w.])(?:[~/$]|\.\.)", r"(?:[\w-]+=)?([^-\0\n][^\0\n]{0,250})"
# Made by a tool, whether or not the project ignores it.
_GENERATED = (
    r"node_modules|__pycache__|\.\w*[_-]?cache|\.(?:tox|nox|venv|next|nuxt|turbo|gradle|svelte-kit|coverage|DS_Store)"
    r"|venv|htmlcov|.*\.(?:py[co]|egg-info|tsbuildinfo|o|class|log|orig|rej|tmp|swp)"
)
# Names that say so where the folder cannot be looked at.
_BUILT = r"_?build|dist|out|target|obj|Debug|Release|coverage|caches?|te?mp|.*\.bak"
# Ignored because they are private, and not because they can be made again.
_PRIVATE = (
    r"\.env(?:rc|\..*)?|.*\.local(?:\..*)?|\.dev\.vars|.*\.(?:sqlite3?|db|pem|key|tfstate|tfvars|sql|dump)"
    r"|uploads?|media|storage|(?:pg|db[_-]?)?data|backups?|notes|secrets?|volumes|checkpoints"
)


def is_generated(path: str, by_name_alone: bool = False) -> bool:
    names = f"{_GENERATED}|{_BUILT}" if by_name_alone else _GENERATED
    return ".." not in path and any(re.fullmatch(names, part) for part in path.split("/"))


@dataclass(frozen=True)
class Stake:
    """What a call would lose. It is false where that is nothing."""

    words: str = ""
    is_kept: bool = False  # a checkpoint could give all of it back

    def __bool__(self) -> bool:
        return bool(self.words)


NOTHING = Stake()


def together(stakes: Iterable[Stake | None]) -> Stake | None:
    """None, which is a stake that cannot be known, counts unless something is plainly lost."""
    given = list(stakes)
    lost = [each for each in given if each]
    if not lost:
        return None if None in given else NOTHING
    return Stake(lost[0].words, None not in given and all(each.is_kept for each in lost))


class Site(NamedTuple):
    """Where a command runs."""

    cwd: Path | None  # where its line starts, if that can be looked at
    folder: str | None  # from there, as the line spells it
    run: Run | None = None  # the agent's, with its checkpoints
    is_as_seen: bool = True  # nothing earlier on the line may put files there

    def path(self, spelled: str) -> str | None:
        """None for one that cannot be looked at from here."""
        path = joined(self.folder, spelled)
        if path is None or self.cwd is None or self.folder is None:
            return None
        path = os.path.expandvars(os.path.expanduser(path))
        return None if re.search(r"[$`]|\{\}", path) else os.path.normpath(self.cwd / path)

    def is_scratch(self, spelled: str) -> bool:
        """In the system's temporary folder. A project or a home may lie there too, and is no scratch."""
        written = joined(self.folder, spelled) or ""
        if not re.match(_TEMPORARY, os.path.normpath(written)):
            return False
        path, project = self.path(spelled), self.cwd and find_project(self.cwd)
        kept = [Path.home(), *([project.root] if project else [])]
        places = [Path(path), Path(os.path.realpath(path))] if path else []
        return not any(place.is_relative_to(each) or each.is_relative_to(place) for place in places for each in kept)

    def work(self, folder: str, paths: Sequence[str] = (), untracked: bool = False) -> list[Unsaved] | None:
        """Changed files, and perhaps those that git lacks and no tool makes again. None outside a repository."""
        project = find_project(folder)
        is_usual = project and self.run and project.root == self.run.project.root and not (paths or untracked)
        if is_usual and self.run and (changed := self.run.changed_files()) is not None:
            return list(filter(self._is_work, (Unsaved(*each, self.run.project.root) for each in changed)))
        others = ("--untracked-files=all", "--ignored=matching") if untracked else ("--untracked-files=no",)
        status = look(folder, "status", "--porcelain", "-z", "--no-renames", *others, "--", *paths)
        if status is None or project is None:
            return None
        files = (Unsaved(row[3:], row[:2], project.root) for row in status.split("\0") if row)
        return list(filter(self._is_work, files))

    def _is_work(self, file: Unsaved) -> bool:
        """Any other ignored file is left to the checkpoint, if that has a copy."""
        if file.state not in ("??", "!!"):
            return file.state.strip() != "D"
        if is_generated(file.path):
            return False
        is_private = re.fullmatch(_PRIVATE, file.path.rstrip("/").rpartition("/")[2])
        if file.state == "??" or is_private:
            return True
        if self.run and not self.run.watches(file.place):  # in another repository, as a home may be for its dotfiles
            return not is_generated(file.path, by_name_alone=True)
        return bool(self.run and self.run.uncopied([file.place]))

    def stake(self, files: Sequence[Unsaved] | None, by_name: bool = False) -> Stake | None:
        """What only the agent wrote is its own to remove `by_name`."""
        if not files:
            return None if files is None else NOTHING
        places = [each.place for each in files]
        is_kept = self.keeps(places)
        persons = self.run.persons_work(places) if self.run and is_kept else [each.path for each in files]
        if by_name and not persons:
            return NOTHING
        named = persons or [each.path for each in files]
        more = f" and {len(named) - 1:,} more" if named[1:] else ""
        return Stake(f"uncommitted work in {max(named)}{more}", is_kept)  # the same each time, and seldom a dotfile

    def is_own(self, *spelled: str) -> bool:
        """Whether these are files that only the agent wrote."""
        paths = [path for each in spelled if (path := self.path(each))]
        return self.run is not None and len(paths) == len(spelled) and self.run.has_made(paths)

    def is_runs_scratch(self, path: str) -> bool:
        """Whether only the agent has written there, and a checkpoint holds it all."""
        return bool(self.run and self.is_as_seen and self.run.holds([path]) and not self.run.persons_work([path]))

    def keeps(self, places: Sequence[Path]) -> bool:
        return self.run is not None and self.run.holds(places)


def named_elsewhere(line: str, cwd: Path) -> list[str]:
    """The words of a line that may be paths away from where it starts, other than in the temporary folder."""
    if not re.search(_LEADS_AWAY, line):
        return []
    folders, named = Folders(""), _away(Site(cwd, ""), parse(line).assignments)
    for command in parse(line).commands:
        named += _away(Site(cwd, folders.of(command)), (*command.arguments, *(x.target for x in command.redirects)))
    return named


def _away(site: Site, words: Iterable[str]) -> list[str]:
    values = (found[1] for word in words if (found := re.fullmatch(_A_PATH, word)))
    away = (each for each in values if site.folder or re.match(_LEADS_AWAY, each))
    return [path for each in away if not site.is_scratch(each) and (path := site.path(each))]


class Unsaved(NamedTuple):
    path: str  # from the repository's root
    state: str  # the two letters of `git status --short`
    root: Path

    @property
    def place(self) -> Path:
        return self.root / self.path
