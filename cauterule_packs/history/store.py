"""History: the agent runs of a repository and its worktrees, in one SQLite file under the git directory."""

import contextlib
import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from cauterule_packs.errors import CauterError
from cauterule_packs.history import merging, spool
from cauterule_packs.history.merging import Entry
from cauterule_packs.history.model import POOLED, AgentRun, Change, Outcome, Step, Stop
from cauterule_packs.history.steps import storable
from cauterule_packs.history.tools import KINDS
from cauterule_packs.project import Project
from cauterule_packs.rules.event import SHELL

FORMAT = 3
WAIT_SECONDS = 20.0
REMOVED_ON = "retention"  # among the files' states: the day on which old runs last left

_TABLES = (
    """CREATE TABLE IF NOT EXISTS trajectories (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, project TEXT NOT NULL, agent TEXT NOT NULL,
        source TEXT NOT NULL, started REAL, task TEXT NOT NULL, revision INTEGER NOT NULL, opening TEXT)""",
    "CREATE INDEX IF NOT EXISTS by_opening ON trajectories (opening)",
    # A step's key is its agent run's number, then its position. The output is late, so a search can leave it unread.
    """CREATE TABLE IF NOT EXISTS steps (
        key INTEGER PRIMARY KEY, tool TEXT, command TEXT, exit INTEGER, outcome TEXT, cwd TEXT, time REAL, call_id TEXT,
        thread TEXT, shown TEXT, snapshot TEXT, transcribed INTEGER, hooked REAL, output TEXT)""",
    "CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID",
)
_ADDED_IN_FORMAT_2 = (
    "ALTER TABLE steps ADD COLUMN stop TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE steps ADD COLUMN acts TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE trajectories ADD COLUMN ended REAL",  # null in a run that an earlier release stored
    "ALTER TABLE trajectories ADD COLUMN announced REAL",  # when the user was told that it will be removed
    "CREATE INDEX by_end ON trajectories (ended)",
)
_ADDED_IN_FORMAT_3 = (
    "ALTER TABLE steps ADD COLUMN changes TEXT NOT NULL DEFAULT ''",
    "DELETE FROM files",  # to be read again, for what earlier releases passed over
)
_POSITION_BITS = 32
_RUNS_A_PIECE = 100
_HEADS = "SELECT number, id, project, agent, source, started, task FROM trajectories"
_AFTER_POOLED = POOLED[:-1] + chr(ord(POOLED[-1]) + 1)  # ranges of ids, since they use the index
_OWN_RANGES = (f"id < '{POOLED}'", f"id >= '{_AFTER_POOLED}'")
_IS_POOLED, _IS_OWN = f"id >= '{POOLED}' AND id < '{_AFTER_POOLED}'", f"({' OR '.join(_OWN_RANGES)})"
_OLDEST_FIRST = "ORDER BY started, number"
_STEP = "tool, command, output, exit, outcome, cwd, time, call_id, thread, shown, snapshot, stop, acts, changes"
_OUTCOMES = {outcome.value: outcome for outcome in Outcome}
_STOPS = {stop.value: stop for stop in Stop}
_DISTINCT_IN_A_RANDOM_ID = 14

Revision = tuple[str, int, float | None]  # a run's project, a number that changes when its steps do, and its start


class Added(NamedTuple):
    """What was new. Steps and failures are the shell's."""

    agent_runs: int = 0
    steps: int = 0
    failures: int = 0  # the hidden ones included
    hidden: int = 0


class History:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @classmethod
    @contextlib.contextmanager
    def open(cls, project: Project) -> Iterator[Self]:
        path = project.history_file
        spool.make_state_private(project)
        if not path.exists():
            path.touch(0o600)
        try:
            with contextlib.closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as connection:
                history = cls(connection)
                history._prepare(path)
                history._clean_earlier(project)
                history._take_in(project)
                yield history
        except sqlite3.DatabaseError as error:
            if not hasattr(error, "sqlite_errorname"):
                raise
            raise CauterError(f"{path}: {_trouble(error)}") from error

    def agent_runs(self) -> Iterator[AgentRun]:
        """Oldest first, one in memory at a time."""
        for head in self._all(f"{_HEADS} {_OLDEST_FIRST}"):
            yield self._agent_run(head)

    def revisions(self) -> dict[str, Revision]:
        """By each agent run's id, oldest first."""
        rows = self._all(f"SELECT id, project, revision, started FROM trajectories {_OLDEST_FIRST}")
        return {row[0]: row[1:] for row in rows}

    def own_revisions(self) -> dict[str, int]:
        """Of the runs in this very clone, oldest first."""
        own = " UNION ALL ".join(f"SELECT * FROM trajectories WHERE {each}" for each in _OWN_RANGES)  # `OR` would scan
        return dict(self._all(f"SELECT id, revision FROM ({own}) WHERE project = '' {_OLDEST_FIRST}"))

    def get(self, agent_run_id: str) -> AgentRun | None:
        heads = self._all(f"{_HEADS} WHERE id = ?", agent_run_id)
        return self._agent_run(heads[0]) if heads else None

    def add(self, agent_run: AgentRun) -> Added:
        """Take in what is new in a transcript's account of a run."""
        with self.writing():
            if opening := _opening(agent_run):
                agent_run = self._without_inherited(agent_run, opening)
            for thread in {step.thread for step in agent_run.steps} - {"", agent_run.id}:
                self._adopt(thread, agent_run)
            name, copies = agent_run.id, 1
            while True:
                stored = self._entries(name)
                if merging.continues(stored, agent_run.steps):
                    break
                copies += 1
                name = f"{agent_run.id}~{copies}"
            merged = merging.with_transcript(stored, agent_run.steps) if stored else list(map(Entry, agent_run.steps))
            added = self._save(agent_run._replace(id=name), stored, merged)
            if opening:
                self._all("UPDATE trajectories SET opening = ? WHERE id = ? AND opening IS NULL", opening, name)
            return added

    def record(self, agent_run_id: str, steps: Iterable[Step], agent: str) -> Added:
        """Append steps that were seen as they happened. One that is there already counts once."""
        steps = [storable(step) for step in steps]
        with self.writing():
            stored = self._entries(agent_run_id)
            head = AgentRun(agent_run_id, [], agent=agent, source="hook")
            return self._save(head, stored, merging.with_hook(stored, steps))

    def put_pooled(self, agent_run: AgentRun) -> str | None:
        """Of two clones' copies the fuller holds, so none can hide a failure. Returns who had sent it before."""
        with self.writing():
            for number, sender in self._all("SELECT number, source FROM trajectories WHERE id = ?", agent_run.id):
                if sender == agent_run.source or len(self._rows(number, "key")) < len(agent_run.steps):
                    self.remove(agent_run.id)
                    self.put_pooled(agent_run)
                return str(sender)
            self._save(agent_run, [], list(map(Entry, agent_run.steps)))
            return None

    def pooled(self, source: str | None = None, ended_before: float = 0) -> list[str]:
        """The ids of the runs from one other clone, or else of the old ones from any."""
        if source is None:
            rows = self._all("SELECT id FROM trajectories WHERE ended < ? AND +id GLOB ?", ended_before, f"{POOLED}*")
        else:
            rows = self._all(f"SELECT id FROM trajectories WHERE {_IS_POOLED} AND source = ?", source)
        return [name for (name,) in rows]

    def file_states(self, pattern: str = "*") -> dict[str, str]:
        """How each transcript stood when it was last read, by a hash of its path."""
        return dict(self._all("SELECT name, state FROM files WHERE name GLOB ?", pattern))

    def remember_files(self, states: dict[str, str]) -> None:
        self._connection.executemany("REPLACE INTO files VALUES (?, ?)", states.items())

    def forget_files(self, pattern: str) -> None:
        self._all("DELETE FROM files WHERE name GLOB ?", pattern)

    def ended_before(self, moment: float) -> dict[str, float | None]:
        """Newest first, each with when the user was told that it will be removed."""
        query = f"SELECT id, announced FROM trajectories WHERE ended < ? AND {_IS_OWN} ORDER BY ended DESC"
        return dict(self._all(query, moment))

    def note_announced(self, agent_run_ids: Iterable[str], moment: float) -> None:
        with self.writing():
            rows = ((moment, name) for name in agent_run_ids)
            self._connection.executemany("UPDATE trajectories SET announced = ? WHERE id = ?", rows)

    def withdraw_announcements(self, since: float) -> None:
        """For the runs that ended since then: one that is to be kept after all must be announced afresh."""
        spared = "announced NOT NULL AND ended >= ?"
        if self._all(f"SELECT 1 FROM trajectories WHERE {spared} LIMIT 1", since):  # or it would wait for a writer
            self._all(f"UPDATE trajectories SET announced = NULL WHERE {spared}", since)

    def shrink(self) -> None:
        """Give the space back once much of the file is empty. Until then, new runs fill it."""
        [(free,)], [(pages,)] = self._all("PRAGMA freelist_count"), self._all("PRAGMA page_count")
        if free * 3 > pages:
            self._all("VACUUM")

    def remove(self, agent_run_id: str) -> None:
        with self.writing():
            for (number,) in self._all("DELETE FROM trajectories WHERE id = ? RETURNING number", agent_run_id):
                self._all("DELETE FROM steps WHERE key >= ? AND key < ?", *_keys_of(number))

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        """All that is written inside is stored, or none of it."""
        if self._connection.in_transaction:
            yield
            return
        self._all("BEGIN IMMEDIATE")
        with self._connection:
            yield

    def _prepare(self, path: Path) -> None:
        [(version,)] = self._all("PRAGMA user_version")
        if version > FORMAT:
            raise CauterError(f"{path}: has format {version}, and this version reads up to {FORMAT}: upgrade cauter.")
        if version < FORMAT:
            self._all("PRAGMA page_size = 16384")
            with self.writing():
                [(version,)] = self._all("PRAGMA user_version")  # another process may have been quicker
                for statements in (_TABLES, _ADDED_IN_FORMAT_2, _ADDED_IN_FORMAT_3)[version:]:
                    for statement in statements:
                        self._all(statement)
                self._all(f"PRAGMA user_version = {FORMAT}")

    def _clean_earlier(self, project: Project) -> None:
        """In pieces, so that no other process waits long, and an interrupt loses nothing."""
        query = f"{_HEADS} WHERE ended IS NULL LIMIT {_RUNS_A_PIECE}"
        if not self._all(query):
            return
        from cauterule_packs.history import upgrade

        upgrade.clean_files(project)
        self._all("VACUUM")  # free pages hold earlier copies of rows
        self._all("PRAGMA secure_delete = ON")
        while heads := self._all(query):
            with self.writing():
                for number, name, *_, task in heads:
                    stored = self._entries(name)
                    self._write(number, stored, [each._replace(step=upgrade.cleaned(each.step)) for each in stored])
                    ended = (stored and stored[-1].step.time) or time.time()
                    update = "UPDATE trajectories SET ended = ?, task = ?, revision = ? WHERE number = ?"
                    self._all(update, ended, upgrade.cleaned_task(task), _new_revision(), number)

    def _take_in(self, project: Project) -> None:
        with spool.drained(project) as batches, self.writing() if batches else contextlib.nullcontext():
            for agent_run_id, agent, steps in batches:
                self.record(agent_run_id, steps, agent)

    def _adopt(self, thread: str, parent: AgentRun) -> None:
        """Some clients' hooks know a sub-agent only by its own id, and so began a run for it."""
        if (hooked := self.get(thread)) and hooked.source == "hook" and hooked.agent == parent.agent:
            self.remove(thread)
            self.record(parent.id, (step._replace(thread=thread) for step in hooked.steps), parent.agent)

    def _without_inherited(self, agent_run: AgentRun, opening: str) -> AgentRun:
        """A forked or resumed session repeats the steps of its origin under a new id, and they happened only once."""
        relatives = self._all("SELECT number FROM trajectories WHERE opening = ? AND id != ?", opening, agent_run.id)
        known = {row for (number,) in relatives for row in self._rows(number, "call_id, time, command")}
        steps = [step for step in agent_run.steps if (step.call_id, step.time, step.command) not in known]
        return agent_run._replace(steps=steps)

    def _all(self, statement: str, *values: object) -> list[Any]:
        return self._connection.execute(statement, _encodable(values)).fetchall()

    def _rows(self, number: int, columns: str) -> list[Any]:
        return self._all(f"SELECT {columns} FROM steps WHERE key >= ? AND key < ? ORDER BY key", *_keys_of(number))

    def _agent_run(self, head: Sequence[Any]) -> AgentRun:
        return AgentRun(head[1], list(map(_step, self._rows(head[0], _STEP))), *head[2:])

    def _entries(self, agent_run_id: str) -> list[Entry]:
        found = self._all("SELECT number FROM trajectories WHERE id = ?", agent_run_id)
        rows = self._rows(found[0][0], f"{_STEP}, transcribed, hooked") if found else []
        return [Entry(_step(row), bool(row[-2]), row[-1]) for row in rows]

    def _save(self, head: AgentRun, stored: list[Entry], merged: list[Entry]) -> Added:
        if merged == stored:
            return Added()
        started = min(filter(None, (head.started, merged[0].step.time)), default=None)
        ended = merged[-1].step.time or time.time()
        [(number,)] = self._all(
            """INSERT INTO trajectories VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, ?, NULL) ON CONFLICT (id) DO UPDATE SET
                ended = excluded.ended, announced = NULL,
                revision = excluded.revision, started = coalesce(min(started, excluded.started), started),
                source = CASE source WHEN 'hook' THEN excluded.source ELSE source END,
                task = CASE task WHEN '' THEN excluded.task ELSE task END
            RETURNING number""",
            *(head.id, head.project, head.agent, head.source, started, head.task, _new_revision(), ended),
        )
        self._write(number, stored, merged)
        return Added(
            int(not stored), *(max(0, now - then) for now, then in zip(_counts(merged), _counts(stored), strict=True))
        )

    def _write(self, number: int, stored: list[Entry], merged: list[Entry]) -> None:
        rows = [
            _row((number << _POSITION_BITS) + position, entry)
            for position, entry in enumerate(merged)
            if position >= len(stored) or entry != stored[position]
        ]
        statement = f"REPLACE INTO steps (key, {_STEP}, transcribed, hooked) VALUES ({', '.join('?' * 17)})"
        try:
            self._connection.executemany(statement, rows)
        except UnicodeEncodeError:
            self._connection.executemany(statement, map(_encodable, rows))


def _new_revision() -> int:
    return int.from_bytes(os.urandom(7))  # not a count: a cache may outlive the database


def _keys_of(number: int) -> tuple[int, int]:
    return number << _POSITION_BITS, (number + 1) << _POSITION_BITS


def _opening(agent_run: AgentRun) -> str:
    """What two transcripts share only if one began as a copy of the other."""
    first = next((step for step in agent_run.steps if step.call_id and step.tool in KINDS), None)
    if first is None or first.thread or not first.time or len(set(first.call_id)) < _DISTINCT_IN_A_RANDOM_ID:
        return ""
    return f"{first.call_id} {first.time}"


def _step(row: Sequence[Any]) -> Step:
    acts = tuple(map(tuple, json.loads(row[12]))) if row[12] else ()
    changes = tuple(map(Change._make, json.loads(row[13]))) if row[13] else ()
    notes = tuple(row[9].split()), row[10], _STOPS[row[11]], acts, changes
    return Step._make((*row[:4], _OUTCOMES[row[4]], *row[5:9], *notes))


def _row(key: int, entry: Entry) -> tuple[object, ...]:
    """The key, the columns of `_STEP`, and who saw the step."""
    step, transcribed, hooked = entry
    return (
        key,
        *step[:4],
        str(step.outcome),
        *step[5:9],
        " ".join(step.shown),
        step.snapshot,
        str(step.stop),
        json.dumps(step.acts) if step.acts else "",
        json.dumps(step.changes) if step.changes else "",
        int(transcribed),
        hooked,
    )


def _encodable(values: Sequence[object]) -> list[object]:
    """JSON can hold half a surrogate pair, and SQLite cannot."""
    return [each.encode(errors="replace").decode() if isinstance(each, str) else each for each in values]


def _counts(entries: list[Entry]) -> tuple[int, int, int]:
    outcomes = [entry.step.outcome for entry in entries if entry.step.tool == SHELL]
    hidden = outcomes.count(Outcome.HIDDEN_FAILURE)
    return len(outcomes), outcomes.count(Outcome.FAILED) + hidden, hidden


def _trouble(error: sqlite3.DatabaseError) -> str:
    name = error.sqlite_errorname
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"another process has held history for {WAIT_SECONDS:g} seconds. Let it finish, and try again."
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
        return (
            f"history is damaged ({error}), and was left as it is. "
            "Move the file away, then run `cauter ingest` to rebuild it from the transcripts."
        )
    return f"history cannot be used: {error}. Check the file's permissions and the free space."
