"""Transcripts into history."""

import hashlib
import os
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.clients.client import Place
from cauterule_packs.clients.shared import discovery, reading
from cauterule_packs.clients.shared.reading import Skipped, runs_in, worth_keeping
from cauterule_packs.errors import CauterError
from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.store import REMOVED_ON, Added, History
from cauterule_packs.parallel import mapped
from cauterule_packs.progress import progress
from cauterule_packs.project import Project
from cauterule_packs.rules.config import read_config

_STEPS_A_TRANSACTION = 20_000
_BYTES_A_SHARE, _LARGEST_READ_AHEAD = 1 << 20, 8 << 20
_ANY_NAME = "[0-9a-f]" * 32  # of a transcript's state
_NOT_TRANSCRIPT_FOLDERS = (".git", "node_modules", ".venv", "__pycache__")


class Ingested(NamedTuple):
    """What was new. Steps and failures are the shell's."""

    agent_runs: int
    steps: int
    failures: int  # the hidden ones included
    hidden: int
    skipped: list[Skipped]
    files: int  # transcripts that were read, now or before
    looked_in: list[str]  # with no paths given, the agents' folders
    without_calls: int  # of the transcripts that were read now


def ingest(project: Project, paths: Sequence[Path] = ()) -> Ingested:
    """Files and folders, or with none this repository's local transcripts."""
    skipped: list[Skipped] = []
    roots = discovery.worktree_roots(project)
    named, places = transcript_files(paths, skipped), [] if paths else reading.places(roots)
    files = [*((path, None) for path in named), *((path, place) for place in places for path in sorted(place.files))]
    with History.open(project) as history:
        if history.file_states(REMOVED_ON) and not read_config(project).history_days:
            for pattern in (_ANY_NAME, REMOVED_ON):  # the limit is gone, so the runs that it removed come back
                history.forget_files(pattern)
        intake = _Intake(history, roots, skipped)
        transcripts = sum(intake.look_at(path, place) for path, place in files)
        weights = [each.size / _BYTES_A_SHARE for each in intake.due]
        with progress("Reading transcripts", len(intake.due)) as advance:
            for due, ahead in zip(intake.due, mapped(intake.read_ahead, intake.due, weights), strict=True):
                transcripts += intake.take(due, ahead)
                advance()
        intake.store()
    agent_runs, steps, failures, hidden = map(sum, zip(*intake.added, strict=True))
    looked_in = [str(each.folder) for each in places]
    return Ingested(agent_runs, steps, failures, hidden, skipped, transcripts, looked_in, intake.without_calls)


def read_agent_runs(path: Path, skipped: list[Skipped] | None = None) -> Iterator[AgentRun]:
    """The redacted agent runs in a file or folder, without storing them. What cannot be read goes to `skipped`."""
    skipped = [] if skipped is None else skipped
    for file in transcript_files([path], skipped):
        yield from runs_in(file, (), skipped)


def transcript_files(paths: Iterable[Path], skipped: list[Skipped]) -> list[Path]:
    files = []
    for path in paths:
        if not path.exists():
            raise CauterError(f"{path}: no such file or folder. Name a transcript, or a folder of them.")
        files += _walk(path, skipped) if path.is_dir() else [path]
    return list(dict.fromkeys(files))


def _walk(top: Path, skipped: list[Skipped]) -> list[Path]:
    def unreadable(error: OSError) -> None:
        skipped.append(Skipped(str(error.filename), None, f"cannot be read: {error.strerror}"))

    files: list[Path] = []
    for folder, folders, names in os.walk(top, onerror=unreadable):
        folders[:] = sorted(name for name in folders if name not in _NOT_TRANSCRIPT_FOLDERS)
        files += (Path(folder, name) for name in sorted(names))
    return files


class _Due(NamedTuple):
    path: Path
    named: bool
    state: str  # from before it is read, since it may grow meanwhile

    @property
    def size(self) -> int:
        return int(self.state.partition(" ")[0] or 0)


_Read = tuple[list[AgentRun], list[Skipped]]


class _Intake:
    """Files are read outside the transaction, so that another process never waits long for history."""

    def __init__(self, history: History, roots: Sequence[str], skipped: list[Skipped]) -> None:
        self.history = history
        self.roots = roots
        self.skipped = skipped
        self.known = history.file_states()
        self.elsewhere = f"not in {zlib.crc32(ascii(sorted(roots)).encode())}"  # a new worktree asks again
        self.due: list[_Due] = []
        self.added = [Added()]
        self.agent_runs: list[AgentRun] = []
        self.states: dict[str, str] = {}
        self.steps = 0
        self.without_calls = 0

    def look_at(self, path: Path, place: Place | None) -> int:
        """Note the file if it is due. Returns 1 for a transcript that is as it was last time, and is not opened."""
        name, state = _name_of(path), _state_of(path)
        if state and self._is_known(name, state, named=place is None):
            return 1
        if place and self.known.get(name) == f"{state} {self.elsewhere}":
            return 0
        if place and not discovery.began_in(path, place, self.roots):
            self.states[name] = f"{state} {self.elsewhere}"
            return 0
        self.due.append(_Due(path, place is None, state))
        return 0

    def read_ahead(self, due: _Due) -> _Read | None:
        """This may run in another process. A large file is left, to be read one run at a time."""
        if due.size > _LARGEST_READ_AHEAD or reading.is_database(due.path):
            return None
        problems: list[Skipped] = []
        return list(runs_in(due.path, self.roots, problems)), problems

    def take(self, due: _Due, ahead: _Read | None) -> int:
        """Returns the number of transcripts in the file."""
        if not ahead and reading.is_database(due.path):
            return self._take_database(due.path, due.named)
        problems = ahead[1] if ahead else []
        found = self._take(ahead[0] if ahead else runs_in(due.path, self.roots, problems))
        if not problems:
            self.states[_name_of(due.path)] = due.state
        self.skipped += problems
        self.without_calls += not (found or problems)
        return int(found or not problems)

    def store(self) -> None:
        if self.agent_runs or self.states:
            with self.history.writing():
                self.added += map(self.history.add, self.agent_runs)
                self.history.remember_files(self.states)
        self.agent_runs, self.states, self.steps = [], {}, 0

    def _is_known(self, name: str, state: str, named: bool) -> bool:
        """A person who names a file wants its runs, also those that have expired since it was read."""
        return self.known.get(name) == state and not (named and REMOVED_ON in self.known)

    def _take_database(self, path: Path, named: bool) -> int:
        """It holds every project's runs. One that was named and has none of ours comes from another machine."""
        try:
            with reading.stored_runs(path) as sessions:
                folders = {each.folder for each in sessions}
                ours = {folder for folder in folders if discovery.is_ours(folder, self.roots)}
                sessions = [each for each in sessions if each.folder in ours or (named and not ours)]
                for session in sessions:
                    name, state = _name_of(path / session.id), session.state()
                    if not self._is_known(name, state, named):
                        self._take(worth_keeping(session.read(), path, self.roots))
                        self.states[name] = state
        except CauterError as error:
            self.skipped.append(Skipped(str(path), None, str(error)))
            return 0
        return len(sessions)

    def _take(self, agent_runs: Iterable[AgentRun]) -> bool:
        found = False
        for agent_run in agent_runs:
            found = True
            self.agent_runs.append(agent_run)
            self.steps += len(agent_run.steps)
            if self.steps >= _STEPS_A_TRANSACTION:
                self.store()
        return found


def _name_of(path: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.abspath(path))).hexdigest()[:32]


def _state_of(path: Path) -> str:
    try:
        facts = path.stat()
    except OSError:
        return ""
    return f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"
