"""A file of any format, read into redacted agent runs."""

import contextlib
import functools
import itertools
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.clients import CLIENTS
from cauterule_packs.clients.client import Place, StoredRun
from cauterule_packs.clients.shared.fields import Row, mappings
from cauterule_packs.clients.shared.rows import BARE_LIST, Complain, rows_in
from cauterule_packs.errors import CauterError
from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.steps import placed
from cauterule_packs.history.tools import KINDS
from cauterule_packs.text import counted

_FORMATS = [client.transcripts for client in CLIENTS.values() if client.transcripts]
_ROWS_TO_RECOGNISE = 200
_COMPLAINTS_A_FILE = 5


class Skipped(NamedTuple):
    path: str
    line: int | None  # None for the whole file
    reason: str

    def __str__(self) -> str:
        return f"{self.path}{f':{self.line}' if self.line else ''}: {self.reason}"


def places(roots: Sequence[str]) -> list[Place]:
    return [each.place(roots) for each in _FORMATS if each.place]


def is_database(path: Path) -> bool:
    if path.is_file():
        with contextlib.suppress(OSError), path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    return False


@contextlib.contextmanager
def stored_runs(path: Path) -> Iterator[list[StoredRun]]:
    """The database is opened only to read, as its agent may be writing."""
    with contextlib.ExitStack() as stack:
        address = f"{path.absolute().as_uri()}?mode=ro"
        connect = functools.cache(lambda: stack.enter_context(contextlib.closing(sqlite3.connect(address, uri=True))))

        def query(sql: str, *values: str) -> list[Any]:
            try:
                return connect().execute(sql, values).fetchall()
            except sqlite3.Error as error:
                raise CauterError(f"cannot be read as an agent's database: {error}") from error

        yield [run for each in _FORMATS if each.stored_runs for run in each.stored_runs(query)]


def runs_in(path: Path, roots: Sequence[str], skipped: list[Skipped]) -> Iterator[AgentRun]:
    complaints: list[Skipped] = []
    count = itertools.count(1)

    def complain(line: int, reason: str) -> None:
        if next(count) <= _COMPLAINTS_A_FILE:
            complaints.append(Skipped(str(path), line or None, reason))

    try:
        yield from worth_keeping(_recognised(path, complain), path, roots)
    except CauterError as error:
        skipped.append(Skipped(str(path), None, str(error)))
    except OSError as error:
        skipped.append(Skipped(str(path), None, f"cannot be read: {error.strerror}"))
    else:
        skipped += complaints
        if (more := next(count) - 1 - _COMPLAINTS_A_FILE) > 0:
            skipped.append(Skipped(str(path), None, f"{counted(more, 'more line')} that could not be read"))


def worth_keeping(agent_runs: Iterable[AgentRun], path: Path, roots: Sequence[str]) -> Iterator[AgentRun]:
    """Without those that only talked, planned or started a sub-agent."""
    for agent_run in agent_runs:
        if any(step.tool in KINDS or step.exit != 0 for step in agent_run.steps):
            yield placed(agent_run._replace(source=path.name), roots)


def _recognised(path: Path, complain: Complain) -> Iterator[AgentRun]:
    if path.exists() and not path.is_file():
        raise CauterError("not a regular file")
    if is_database(path):
        raise CauterError("a database, which only `cauter ingest` and `cauter learn` read")
    rows, first_rows = _unlisted(rows_in(path, complain)), []
    for line, row in itertools.islice(rows, _ROWS_TO_RECOGNISE):
        first_rows.append((line, row))
        if known := next((each for each in _FORMATS if each.recognises(row)), None):
            numbered = itertools.chain(first_rows, rows)
            return known.read(
                known.prepare(numbered, path, complain) if known.prepare else (row for _, row in numbered)
            )
    if not path.stat().st_size:
        raise CauterError("empty")
    raise CauterError(
        "not a transcript in a format that cauter reads" if first_rows else "not a transcript: holds no complete JSON"
    )


def _unlisted(rows: Iterator[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
    for line, row in rows:
        if BARE_LIST in row and not any(each.lists_are_runs and each.recognises(row) for each in _FORMATS):
            yield from ((line, each) for each in mappings(row[BARE_LIST]))
        else:
            yield line, row
