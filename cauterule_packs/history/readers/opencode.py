"""OpenCode: messages made of parts, as `opencode export` writes them and as its database holds them."""

import contextlib
import re
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.readers.fields import (
    Row,
    embedded,
    exit_code,
    identifier,
    mapping,
    mappings,
    moment,
    string,
)
from cauterule_packs.history.readers.transcript import Transcript, call_of
from cauterule_packs.history.steps import TIMED_OUT, Call
from cauterule_packs.rules.event import SHELL

_NEVER_RAN = (
    r"(?i)(?:Error: )?(?:The user (?:rejected|dismissed|has specified a rule)"
    r"|Tool execution (?:aborted|was interrupted)|The \S+ tool was called with invalid arguments|Cancelled|Aborted)"
    r"|(?s:.{0,300}?\(from cauter\))"
)
_NOTES = r"\s*<(?:bash|shell)_metadata>(?s:(.*))</(?:bash|shell)_metadata>"


class StoredSession(NamedTuple):
    id: str
    parent: str
    directory: str


def recognises(row: Row) -> bool:
    return "info" in row and any("parts" in message for message in mappings(row.get("messages")))


def read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    for row in rows:
        info = mapping(row.get("info"))
        own, parent = identifier(info.get("id")), identifier(info.get("parentID"))
        transcript = Transcript("opencode", parent or own)
        for message in mappings(row.get("messages")):
            about, parts = mapping(message.get("info")), mappings(message.get("parts"))
            cwd = string(mapping(about.get("path")).get("cwd") or info.get("directory"))
            if about.get("role") == "user" and not parent:
                typed = [string(part.get("text")) for part in parts if not part.get("synthetic")]
                transcript.hear("\n".join(filter(None, typed)), moment(mapping(about.get("time")).get("created")))
            transcript.slots += (_step(part, cwd, parent and own) for part in parts if part.get("type") == "tool")
        yield transcript.agent_run()


def is_database(path: Path) -> bool:
    if path.is_file():
        with contextlib.suppress(OSError), path.open("rb") as file:
            return file.read(16) == b"SQLite format 3\0"
    return False


class Database:
    """Opened only to read, while OpenCode may be writing."""

    def __init__(self, path: Path) -> None:
        self.address = f"{path.absolute().as_uri()}?mode=ro"
        self.connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self.connection:
            self.connection.close()

    def sessions(self) -> list[StoredSession]:
        """Oldest first. A sub-agent's `parent` is the session that a person began."""
        sessions: dict[str, StoredSession] = {}
        for name, parent, directory in self._all("SELECT id, parent_id, directory FROM session ORDER BY time_created"):
            top = (parent in sessions and sessions[parent].parent) or string(parent)
            sessions[name] = StoredSession(string(name), top, string(directory))
        return list(sessions.values())

    def state_of(self, session: StoredSession) -> str:
        return str(self._all("SELECT count(*), max(time_updated) FROM part WHERE session_id = ?", session.id))

    def exported(self, session: StoredSession) -> Row:
        rows = self._all("SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id", session.id)
        messages: dict[str, Row] = {name: {"info": embedded(data), "parts": []} for name, data in rows}
        for message, data in self._all(
            "SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id", session.id
        ):
            if message in messages:
                messages[message]["parts"].append(embedded(data))
        info = {"id": session.id, "parentID": session.parent, "directory": session.directory}
        return {"info": info, "messages": list(messages.values())}

    def _all(self, query: str, *values: str) -> list[Any]:
        try:
            self.connection = self.connection or sqlite3.connect(self.address, uri=True)
            return self.connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise CauterError(f"cannot be read as OpenCode's database: {error}") from error


def _step(part: Row, cwd: str, thread: str) -> Step | None:
    state = mapping(part.get("state"))
    arguments, time = mapping(state.get("input")), moment(mapping(state.get("time")).get("start"))
    workdir = string(arguments.get("workdir"))
    cwd = f"{cwd}/{workdir}" if cwd and re.match(r"(?!\w:)[^/]", workdir) else workdir or cwd
    call = call_of(part.get("tool"), arguments, cwd, time, identifier(part.get("callID")), thread)
    if call is None or state.get("status") not in ("completed", "error"):
        return None
    if call.tool == "invalid":  # what a call of a tool that does not exist is turned into
        return call._replace(tool=string(arguments.get("tool")) or call.tool).stopped(string(arguments.get("error")))
    if state["status"] == "error":
        error = string(state.get("error"))
        return call.stopped(error) if call.tool == SHELL or re.match(_NEVER_RAN, error) else call.finished(error, 1)
    return _shell_step(call, state) if call.tool == SHELL else call.finished(string(state.get("output")), 0)


def _shell_step(call: Call, state: Row) -> Step:
    facts, shown = mapping(state.get("metadata")), string(state.get("output"))
    code, notes = exit_code(facts.get("exit")), re.search(_NOTES, shown[-2000:])
    output = string(facts.get("output", shown))  # the other copy may have a hook's advice added
    output = output.removesuffix(notes[0] if notes else "").removeprefix("(no output)")
    if code is None and notes and "timeout" in notes[1]:
        return call.finished(f"{output}\n{notes[1].strip()}".lstrip(), TIMED_OUT)
    return call.finished(output, code, Outcome.NOT_RUN if code is None and notes else None)
