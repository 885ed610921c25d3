"""The journal of looks and calls, in SQLite, beside the copies. One process at a time has it open."""

import contextlib
import functools
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from cauterule_packs.checkpoints import place
from cauterule_packs.checkpoints.copies import Copies, NoCopyError
from cauterule_packs.checkpoints.model import PENDING, Difference, File, Limits, Move, Record, Tree, Version
from cauterule_packs.errors import CauterError
from cauterule_packs.files import locked
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.stamps import stamp_at

FORMAT = 1
_PATIENCE = 8  # seconds; guards are matched after a checkpoint, and within the time that an agent gives its hook
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE state (value TEXT);
    INSERT INTO state VALUES ('{{}}');
    CREATE TABLE files (path BLOB PRIMARY KEY, value TEXT) WITHOUT ROWID;
    CREATE TABLE differences (look INTEGER, value TEXT);
    CREATE INDEX differences_by_look ON differences (look);
    CREATE TABLE moves (look INTEGER, value TEXT);
    CREATE TABLE calls (id INTEGER PRIMARY KEY, run TEXT, last INTEGER, value TEXT);
    CREATE INDEX calls_by_run ON calls (run);
    CREATE INDEX calls_by_end ON calls (last);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
# By store: the files of the last look, and the revision that they are of.
_FILES: dict[Path, tuple[str, dict[str, File]]] = {}
# By process and journal: a connection, and the stamp that it left. Opening one takes longer than a quiet look.
_CONNECTIONS: dict[tuple[int, str], tuple[sqlite3.Connection, int]] = {}


@contextlib.contextmanager
def _reading() -> Iterator[None]:
    """SQLite notices no damage inside a row, and tries to allocate a damaged size."""
    try:
        yield
    except (AttributeError, MemoryError, OverflowError, TypeError, ValueError) as error:
        raise sqlite3.DatabaseError(error) from error


class Store:
    def __init__(self, project: Project, folder: Path, database: sqlite3.Connection) -> None:
        self.project, self.folder, self._database = project, folder, database
        self.base, self.tree = _base_and_tree(project)
        with _reading():
            self._saved = database.execute("SELECT value FROM state").fetchone()[0]
            self.state: dict[str, Any] = {**json.loads(self._saved)}
        if "hash" not in self.state:
            self.state["hash"] = Git(project.root).run("rev-parse", "--show-object-format")
        self.copies = Copies(self.folder / "copies", self.state["hash"])

    @property
    @_reading()
    def look(self) -> int:
        """The number of the last look that found a difference. 0 before the first look."""
        return int(self.state.get("look", 0))

    @property
    @_reading()
    def limits(self) -> Limits:
        return Limits(*self.state.get("limits", ()))

    @property
    @_reading()
    def trees(self) -> dict[str, Tree]:
        """By root, as of the last look."""
        return {root: Tree(*fields) for root, fields in self.state.get("trees", {}).items()}

    def name(self, path: Path | str) -> str:
        """Of an absolute path. A link is named by itself, and not by its target."""
        folder, own = os.path.split(os.path.abspath(path))
        name = os.path.relpath(os.path.join(os.path.realpath(folder), own), self.base).replace(os.sep, "/")
        return "" if name == "." else name

    def tree_at(self, root: Path | str) -> str:
        name = self.name(os.path.realpath(root))
        return name and f"{name}/"

    def place(self, name: str) -> str:
        return os.path.normpath(self.base + name)

    def git(self, tree: str) -> Git:
        return Git(Path(self.place(tree)), hooks=False)

    def content(self, version: Version, tree: str, limit: int = -1) -> bytes:
        try:
            return self.copies.read(version, limit)
        except NoCopyError:
            if not version.digest or (found := self.git(tree).attempt("cat-file", "blob", version.digest)).status:
                raise
            return found.stdout

    @_reading()
    def files(self) -> dict[str, File]:
        """As of the last look."""
        revision, files = _FILES.get(self.folder, ("", {}))
        if revision != self.state.get("revision"):
            rows = self._database.execute("SELECT path, value FROM files")
            files = {os.fsdecode(path): File.read(json.loads(value)) for path, value in rows}
            _FILES[self.folder] = self.state.get("revision", ""), files
        return files

    def update(self, changed: Mapping[str, File], gone: Iterable[str] = ()) -> None:
        files, gone = self.files(), list(gone)
        if not changed and not gone:
            return
        self.state["revision"] = revision = os.urandom(8).hex()
        _FILES[self.folder] = revision, files  # should this not be saved, the revisions differ
        files.update(changed)
        for path in gone:
            del files[path]
        rows = ((os.fsencode(path), json.dumps(file)) for path, file in changed.items())
        self._database.executemany("REPLACE INTO files VALUES (?, ?)", rows)
        self._database.executemany("DELETE FROM files WHERE path = ?", ((os.fsencode(path),) for path in gone))

    def check_copies(self) -> None:
        """If someone else has been at the copies, take note of those that are missing or cut short."""
        if self.state.get("copies") == self.copies.stamp():
            return
        sizes = self.copies.sizes()
        self.state["bytes"] = sum(sizes.values())
        missing = {
            path: file._replace(work=work._replace(digest="", is_recent=True, problem=PENDING))
            for path, file in self.files().items()
            if (work := file.work) and work.digest and sizes.get(work.digest) != work.size
        }
        self.update(missing)
        self.note_copies()

    def note_copies(self) -> None:
        self.state["copies"] = self.copies.stamp()
        self.state["bytes"] = self.state.get("bytes", 0) + self.copies.added
        self.copies.added = 0

    def add(self, differences: Iterable[Difference], moves: Iterable[Move]) -> None:
        for table, rows in (("differences", differences), ("moves", moves)):
            self._database.executemany(
                f"INSERT INTO {table} VALUES (?, ?)", ((row[0], json.dumps(row)) for row in rows)
            )

    @_reading()
    def fill_in(self, copied: Mapping[int, Version]) -> None:
        """By stamp, the copies that were finished only after their files were gone."""
        rows = self._database.execute("SELECT rowid, value FROM differences WHERE instr(value, ?)", (PENDING,))
        for number, row in [(number, _difference(value)) for number, value in rows]:
            if row.before.work and (work := copied.get(row.before.work.stamp)):
                value = json.dumps(row._replace(before=row.before._replace(work=work)))
                self._database.execute("UPDATE differences SET value = ? WHERE rowid = ?", (value, number))

    @_reading()
    def differences(self, after: int = 0) -> list[Difference]:
        rows = self._database.execute("SELECT value FROM differences WHERE look > ? ORDER BY look, rowid", (after,))
        return [_difference(value) for (value,) in rows]

    @_reading()
    def moves(self, after: int = 0) -> list[Move]:
        return [Move(*row) for row in self._select("moves WHERE look > ? ORDER BY rowid", after)]

    @_reading()
    def calls(self, since: int = 0) -> list[Record]:
        """Those that had not ended before that look, oldest first."""
        query = "SELECT value FROM calls WHERE last IS NULL OR last >= ? ORDER BY +id"
        return [_record(value) for (value,) in self._database.execute(query, (since,))]

    def open_calls(self) -> list[Record]:
        return self.calls(self.look + 1)

    @_reading()
    def start_of(self, run: str) -> int:
        """The look before the run's first call."""
        rows = self._select("calls WHERE run = ? ORDER BY id LIMIT 1", json.dumps(run))
        return Record(*rows[0]).first if rows else self.look

    def save(self, call: Record) -> Record:
        """One with the id 0 is new."""
        if not call.id:
            self.state["calls"] = self.state.get("calls", 0) + 1
            call = call._replace(id=self.state["calls"])
        row = call.id, json.dumps(call.run), call.last, json.dumps(call)
        self._database.execute("REPLACE INTO calls VALUES (?, ?, ?, ?)", row)
        return call

    def remove(self, calls: Iterable[Record], up_to_look: int) -> None:
        self._database.executemany("DELETE FROM calls WHERE id = ?", ((call.id,) for call in calls))
        for table in ("differences", "moves"):
            self._database.execute(f"DELETE FROM {table} WHERE look <= ?", (up_to_look,))

    def commit(self) -> None:
        if (state := json.dumps(self.state)) != self._saved:
            self._database.execute("UPDATE state SET value = ?", (state,))
            self._saved = state
        self._database.commit()

    def _select(self, source: str, value: object) -> list[Any]:
        return [json.loads(row[0]) for row in self._database.execute(f"SELECT value FROM {source}", (value,))]


@functools.lru_cache(maxsize=16)
def _base_and_tree(project: Project) -> tuple[str, str]:
    base = os.path.join(project.common_dir.parent, "")
    name = os.path.relpath(os.path.realpath(project.root), base).replace(os.sep, "/")
    return base, "" if name == "." else f"{name}/"


@functools.lru_cache(maxsize=2_000)
def _record(text: str) -> Record:
    return Record(*json.loads(text))


@functools.lru_cache(maxsize=20_000)  # a run's are read again at each of its calls
def _difference(text: str) -> Difference:
    look, path, before, after, brought = json.loads(text)
    return Difference(look, path, File.read(before), File.read(after), brought)


@contextlib.contextmanager
def opened(project: Project, limits: Limits | None = None) -> Iterator[Store]:
    """What is changed is saved at the end, or not at all."""
    folder = place.folder_of(project)
    try:
        if not folder.is_dir():
            folder = place.made_for(project)
            place.sweep(folder)
        with locked(f"{folder}/lock", patience=_PATIENCE) as is_ours:
            if not is_ours:
                raise CauterError(f"{folder} has been in use by another process for {_PATIENCE} seconds. Try again.")
            with _connected(f"{folder}/journal.sqlite") as database:
                store = Store(project, folder, database)
                if limits:
                    store.state["limits"] = list(limits)
                if limits or "limits" not in store.state:
                    place.claim(folder, project, store.limits.max_days)
                yield store
                store.commit()
    except BrokenPipeError:  # of whoever prints what we found
        raise
    except (OSError, sqlite3.OperationalError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CauterError(f"{folder} cannot be used: {reason}. Check its permissions and the free space.") from error


@_reading()
def _connect(journal: str) -> sqlite3.Connection:
    database = sqlite3.connect(journal, check_same_thread=False)  # the store's lock keeps threads apart
    # Safe against a killed process, and no call waits for the disk.
    database.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = TRUNCATE")
    found = database.execute("PRAGMA user_version").fetchone()[0]
    if found > FORMAT:
        raise CauterError(f"{journal} has format {found}, and this release reads {FORMAT}: upgrade cauter.")
    if not found:
        database.executescript(_SCHEMA)
    return database


@contextlib.contextmanager
def _connected(journal: str) -> Iterator[sqlite3.Connection]:
    database, stamp = _CONNECTIONS.pop((os.getpid(), journal), (None, 0))
    _CONNECTIONS.clear()
    try:
        if database is None or stamp != stamp_at(journal):
            database = _connect(journal)
        with database:
            database.execute("BEGIN")  # or each query would take and drop SQLite's own locks
            yield database
        _CONNECTIONS[os.getpid(), journal] = database, stamp_at(journal)
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError and not str(error).startswith("Could not decode"):
            raise
        # Left in place, it would keep every later call from being covered too.
        os.replace(journal, Path(journal).with_suffix(".damaged"))
        raise CauterError(
            f"{journal} was damaged ({error}), so earlier calls cannot be undone. It is set aside, and the next call "
            "starts a new one."
        ) from error
