"""Which call each difference belongs to, and whose work each content is."""

import bisect
import functools
import itertools
import math
import re
from collections.abc import Container, Iterable, Mapping

from cauterule_packs.checkpoints.model import BETWEEN, IN_OUTPUT, UNDO, Difference, File, Move, Record, Version
from cauterule_packs.checkpoints.store import Store

USUAL_CALL_SECONDS = 600  # a call that has been open for longer may never have run
FROM_THE_STASH = re.compile(r"\bstash\s+(pop|apply|branch)\b")
_PACKED = (".gz", ".tgz", ".bz2", ".xz", ".zip", ".tar", ".patch", ".diff")

# A person's part in a content: the lines of the first version that the second lacks.
Share = tuple[Version, Version | None]


class Timeline:
    """All that happened after one look."""

    def __init__(self, store: Store, start: int) -> None:
        self.store = store
        self.calls, self.differences, self.moves = store.calls(start), store.differences(start), store.moves(start)
        self._looks = [row.look for row in self.differences]
        self._by_run: dict[str, list[Record]] = {}
        for call in self.calls:
            self._by_run.setdefault(call.run, []).append(call)

    def steps(self, call: Record) -> list[Difference]:
        """Not what `cauter undo` did meanwhile, nor what another agent did in a worktree of its own."""
        end = len(self._looks) if call.last is None else bisect.bisect_right(self._looks, call.last)
        rows = self.differences[bisect.bisect_right(self._looks, call.first) : end]
        if not rows:
            return []
        strangers = (other for run, calls in self._by_run.items() if run != call.run for other in calls)
        others = [each for each in strangers if each.first < rows[-1].look and (each.last or math.inf) > call.first]
        rows = [row for row in rows if call.covers(row.look, row.path)]
        return _since_saved([row for row in rows if not any(_is_theirs(row, other, call) for other in others)], call)

    def changes(self, call: Record) -> list[Difference]:
        return net(self.steps(call))

    def moves_in(self, call: Record) -> list[Move]:
        return [move for move in self.moves if call.covers(move.look)]

    def calls_of(self, run: str) -> list[Record]:
        return [call for call in self._by_run.get(run, ()) if call.kind != BETWEEN]

    def authors(self, run: str) -> "Authors":
        ran = (call for call in self.calls_of(run) if call.last is not None and not call.is_unheard)
        doers = {(row.look, row.path): call for call in ran for row in self.steps(call)}
        files = {path: file for path, file in self.store.files().items() if file.marks != IN_OUTPUT}
        differences = [row for row in self.differences if IN_OUTPUT not in (row.before.marks, row.after.marks)]
        authors = Authors(files, differences)
        for _, group in itertools.groupby(differences, key=lambda row: row.look):
            rows = list(group)
            inherited = [authors.meet(row) for row in rows]  # first, so that a moved file keeps its author
            taken = tuple(each for row, shares in zip(rows, inherited, strict=True) if row.destroyed for each in shares)
            for row, own in zip(rows, inherited, strict=True):
                call, shares = doers.get((row.look, row.path)), own or (taken if row.path.endswith(_PACKED) else ())
                authors.note(row, shares, by_agent=bool(call and not FROM_THE_STASH.search(call.command)))
        return authors


def _since_saved(rows: list[Difference], call: Record) -> list[Difference]:
    """What a call replaced is a file as it was last saved while the call waited.

    A file's last change is always the call's, which may have come and gone unseen.
    """
    starts: dict[str, int] = {}
    last_seen: dict[str, int] = {}
    for row in rows if call.waited else ():
        content = row.before.content  # half way through a save, a file may be empty or gone
        if last_seen.get(row.path, 0) <= call.waited and content and content.size:
            starts[row.path] = row.look
        last_seen[row.path] = row.look
    return [row for row in rows if row.look >= starts.get(row.path, 0)]


def _is_theirs(row: Difference, other: Record, call: Record) -> bool:
    if not other.covers(row.look, row.path) or call.kind == UNDO:
        return False
    if other.kind == UNDO:
        return other.last is not None
    is_running = other.last is not None or call.time - other.time < USUAL_CALL_SECONDS
    return other.tree == row.before.tree != call.tree and is_running


class Authors:
    """By content, so that work stays a person's when it is moved, copied, packed, stashed or put back."""

    def __init__(self, files: Mapping[str, File], differences: list[Difference]) -> None:
        at_first = {row.path: row.before for row in reversed(differences)}
        self._files = files
        self._made = {path for path, file in at_first.items() if file.work is None and file.staged is None}
        written = {version.key for row in differences if (version := row.after.unsaved) and version.size}
        originals = (file.unsaved for file in {**files, **at_first}.values() if file.work and file.work.key in written)
        self._shares: dict[str, tuple[Share, ...]] = {each.key: ((each, None),) for each in originals if each}

    def heirs(self, path: str, version: Version | None, leaving: Container[str] = ()) -> list[str]:
        """For a backup that the run made: the other files in which all of its person's work has gone on."""
        shares = self.shares(version) if path in self._made else ()
        others = ((each for each in self._holders.get(share, ()) if each != path) for share in shares)
        found = [next((each for each in paths if each not in leaving), "") for paths in others]
        return found if all(found) else []

    @functools.cached_property
    def _holders(self) -> dict[Share, list[str]]:
        found: dict[Share, list[str]] = {}
        for path, file in self._files.items():
            for share in self.shares(file.unsaved):
                found.setdefault(share, []).append(path)
        return found

    def shares(self, version: Version | None) -> tuple[Share, ...]:
        """Empty for the run's own work. What the run has not touched is all a person's."""
        if version is None:
            return ()
        return self._shares.get(version.key, self._shares.get(version.outline, ((version, None),)))

    def meet(self, row: Difference) -> tuple[Share, ...]:
        for version in filter(None, (row.before.unsaved, row.before.staged)):
            self._shares.setdefault(version.key, self.shares(version))
        return self.shares(row.before.unsaved)

    def note(self, row: Difference, inherited: tuple[Share, ...], by_agent: bool) -> None:
        for version in filter(None, (row.after.unsaved, row.after.staged)):
            added = () if by_agent or row.brought else ((version, row.before.content),)
            self._shares.setdefault(version.key, self._shares.get(version.outline, inherited + added))


def net(rows: Iterable[Difference]) -> list[Difference]:
    """One for each path: from its first state to its last."""
    found: dict[str, Difference] = {}
    for row in rows:
        first = found.get(row.path, row)
        found[row.path] = row._replace(before=first.before, brought=first.brought and row.brought)
    return list(found.values())
