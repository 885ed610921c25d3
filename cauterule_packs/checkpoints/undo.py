"""The calls that destroyed something, and putting it back. An undo is itself such a call, and can be undone."""

import contextlib
import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.checkpoints import operations, refs
from cauterule_packs.checkpoints.build_output import is_log
from cauterule_packs.checkpoints.look import look_without_git
from cauterule_packs.checkpoints.losses import loss_of, only_adds, shown
from cauterule_packs.checkpoints.model import (
    BETWEEN,
    CHMOD,
    CONFIG,
    DROPPED,
    ENDED,
    LEFT,
    LOST,
    MADE,
    NAMED,
    REMOVED,
    TO_BE_ADDED,
    UNDO,
    UNNAMED,
    Difference,
    File,
    Move,
    Record,
    is_gits_own,
    is_inside,
    same,
)
from cauterule_packs.checkpoints.restorer import Restorer, in_the_way
from cauterule_packs.checkpoints.run import observe
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.timeline import Timeline
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.git.process import GitError

WHAT_IS_COVERED = (
    "Undo covers what an agent destroys, and not what you do in your own shell or editor.\n"
    "To have a command of your own covered, start it with `cauter run -- COMMAND`."
)
_NO_HURRY = 3600.0
_OF_REFS = (DROPPED, LOST, UNNAMED, REMOVED, ENDED)
_BRANCHES = ("refs/heads/", "refs/remotes/")


class Entry(NamedTuple):
    call: Record
    changes: list[Difference]  # all that it made, less the growth of logs
    moves: list[Move]  # all that befell refs and commits

    @property
    def destroyed(self) -> list[Difference]:
        is_undo = self.call.kind == UNDO
        return [row for row in self.changes if row.destroyed or _is_unmarked(row) or (is_undo and row.after.content)]

    def modes(self, names: Sequence[str] = ()) -> dict[str, int]:
        """By path, the permissions that it replaced."""
        changed = {move.repository: int(move.ref, 8) for move in reversed(self.moves) if move.fate == CHMOD}
        return {path: changed[path] for path in sorted(changed) if not names or any(is_inside(path, n) for n in names)}

    @property
    def commits(self) -> list[Move]:
        """Those that are worth telling of."""
        named = [move for move in self.moves if move.fate == UNNAMED and not move.ref.startswith(_BRANCHES)]
        dropped = [move for move in self.moves if move.fate in (DROPPED, LOST)]
        return [move for move in self.moves if move.fate == REMOVED] or dropped + named


class Outcome(NamedTuple):
    call: Record
    restored: list[str]
    failures: list[str]
    reverse: int | None  # the id of the call that this undo was
    replaced: list[str]  # the files that had changed again since the call
    ended: list[str]  # a merge or rebase that the call gave up, and that is not under way again
    left: list[str]  # the files that it edited, and that stay so


def entries(store: Store, paths: Sequence[str] = ()) -> list[Entry]:
    """Newest first. A call whose end no hook heard is judged as it stands."""
    _look(store)
    timeline, names, found = Timeline(store, 0), [store.name(path) for path in paths], []
    for call in reversed(timeline.calls):
        changes = [row for row in timeline.changes(call) if not (is_log(row.path) and only_adds(store, row))]
        entry = Entry(call, changes, [move for move in timeline.moves_in(call) if move.fate != MADE])
        if entry.modes(names) or ((entry.destroyed or entry.commits) and (not names or _wanted(entry, names))):
            if call.last is None and call.kind != UNDO and not call.is_undone:
                entry = entry._replace(call=call._replace(announced=loss_of(store, call).names))
            found.append(entry)
    return found


def undo(store: Store, call_id: str | None, paths: Sequence[str] = ()) -> Outcome:
    """`paths` are absolute."""
    names = [store.name(path) for path in paths]
    mended = _mended(store)
    listed = entries(store)
    if mended and call_id is None and not (listed and listed[0].call.announced and listed[0].call.last is None):
        return Outcome(store.calls()[-1], mended, [], None, [], [], [])  # the damage was all of the last loss
    entry = _chosen(listed, call_id, names)
    rows, moves = _wanted(entry, names), [] if names else [move for move in entry.moves if move.fate in _OF_REFS]
    ended = [move.ref for move in moves if move.fate == ENDED]
    if resumes := bool(ended) and operations.can_resume(store, entry.call) and _is_as_left(store, entry):
        rows = [row for row in entry.changes if not is_gits_own(row.path) and not _is_new(row)]
        moves = [move for move in moves if move.ref != "HEAD"]
    if not (rows or moves or entry.modes(names)):
        raise FindingError(f"Call {entry.call.id} destroyed nothing at those paths. See `cauter undo --list`.")
    heads, branches = ({}, []) if names or resumes else _to_take_back(store, entry, rows)
    _look(store, named := _at_stake(store, rows))
    own = store.save(Record(0, UNDO, "", UNDO, f"cauter undo {entry.call.id}", time.time(), store.tree, store.look))
    store.commit()  # from here on, what is replaced can be had back, even if we are killed

    newer = [shown(store, row.path) for row in rows if _has_changed_since(store, row)]
    restorer = Restorer(store, is_exact=resumes or entry.call.kind == UNDO)
    restorer.restore_modes(entry.modes(names))
    if moves or heads or branches:  # first, as files rest on them
        before = store.trees
        restorer.restore_commits([move for move in moves if move.ref != "HEAD"])
        restorer.take_back(heads, branches, rows)
        restorer.restore_commits([move for move in moves if move.ref == "HEAD"])  # on a branch, if HEAD is not back
        _look(store, named)
        # What the call had committed went with its commit, and was unsaved work before.
        moved = {root for root, tree in store.trees.items() if tree.head != before.get(root, tree).head}
        taken = (row for row in entry.changes if row.is_committed and row.before.tree in moved)
        rows += [row._replace(after=File(row.after.tree)) for row in taken]
        _look(store, named := sorted({*named, *_at_stake(store, rows)}))
    restorer.restore(rows, [store.tree] if any(move.fate == REMOVED for move in moves) else [])
    if resumes and not restorer.failures:
        operations.resume(store, entry.call)
        restorer.restored.append(f"{ended.pop()}, which is under way again")
    _look(store, named)
    own = store.save(own._replace(last=store.look))
    is_whole = not names or ({row.path for row in entry.destroyed} <= {row.path for row in rows} and not entry.commits)
    if is_whole and not restorer.may_retry:
        _mark_undone(store, entry.call, [each.call for each in listed])
    for killed in store.open_calls():
        if killed.kind == UNDO:
            store.save(killed._replace(last=own.first))
    done = Entry(own, Timeline(store, own.first).changes(own), store.moves(own.first))
    reverse = own.id if done.destroyed or done.modes() else None
    replaced = [path for path in newer if path in restorer.restored]
    left = [] if names else _still_edited(store, entry, rows)
    return Outcome(entry.call, mended + restorer.restored, restorer.failures, reverse, replaced, ended, left)


def _still_edited(store: Store, entry: Entry, restored: Sequence[Difference]) -> list[str]:
    paths, files = {row.path for row in restored}, store.files()
    edits = (row for row in entry.changes if row.before.work and not same(row.before.work, row.after.work))
    others = (row for row in edits if row.path not in paths and not (row.brought or is_gits_own(row.path)))
    return [
        shown(store, row.path) for row in others if row.path in files and same(files[row.path].work, row.after.work)
    ]


def _at_stake(store: Store, rows: Sequence[Difference]) -> list[str]:
    return sorted({path for row in rows for path in (row.path, *in_the_way(store, row))})


def _mended(store: Store) -> list[str]:
    """A repository that git cannot read, with what was staged in it."""
    if not (store.calls() and refs.is_damaged(store)):
        return []
    files = {path: file for path, file in store.files().items() if file.tree == store.tree}
    is_anew = refs.mend(store)
    for file in files.values():  # the index may name blobs that are gone, as it does the empty one for `add -N`
        if file.staged or file.marks == TO_BE_ADDED:
            with contextlib.suppress(CauterError):
                content = store.content(file.staged, store.tree) if file.staged else b""
                store.git(store.tree).run("hash-object", "-w", "--no-filters", "--stdin", stdin=content)
    if is_anew:
        rows = [Difference(0, path, file, File(file.tree)) for path, file in files.items()]
        Restorer(store, is_exact=False).restore_staged(store.tree, rows, {})
    return [] if refs.is_damaged(store) else ["the repository (.git)"]


def _is_as_left(store: Store, entry: Entry) -> bool:
    """Whether nothing has been staged since the call, which its old index would take away."""
    later = store.differences(entry.call.last) if entry.call.last else ()
    return all(same(row.before.staged, row.after.staged) for row in later)


def _to_take_back(store: Store, entry: Entry, rows: Sequence[Difference]) -> tuple[dict[str, Move], list[Move]]:
    """Where the call found the HEAD of each worktree, and the branches that it made. None if work has gone on."""
    call, last = entry.call, store.look if entry.call.last is None else entry.call.last
    roots = {call.tree, *(row.before.tree for row in rows)} & store.trees.keys()
    trees = {store.trees[root].git_dir: root for root in roots}
    is_edited = any(row.after.tree in roots and (row.before.head or row.after.head) for row in store.differences(last))
    has_moved = any(move.fate == LEFT and move.repository in trees for move in store.moves(last))
    if is_edited or has_moved or call.kind == BETWEEN or any(move.fate == REMOVED for move in entry.moves):
        return {}, []
    named = [move for move in entry.moves if move.fate == NAMED]
    gone = {move.commit for move in entry.moves if move.fate == UNNAMED and move.ref.startswith("refs/heads/")}
    if any(move.commit in gone for move in named):  # a branch that was renamed has the old one's upstream and reflog
        return {}, []
    left = (move for move in reversed(entry.moves) if move.fate == LEFT and move.repository in trees)
    return {trees[move.repository]: move for move in left}, named


def _has_changed_since(store: Store, row: Difference) -> bool:
    now = store.files().get(row.path)
    return bool(now and now.content and not same(now.content, row.after.content))


def _mark_undone(store: Store, call: Record, others: Sequence[Record]) -> None:
    """With the calls of other agents that ran beside it, and were told of the same loss."""
    store.save(call._replace(is_undone=True))
    for other in others:
        overlaps = other.first < (call.last or math.inf) and call.first < (other.last or math.inf)
        if overlaps and other.announced and set(other.announced) <= set(call.announced or ()):
            store.save(other._replace(is_undone=True))


def _look(store: Store, named: Sequence[str] = ()) -> None:
    try:
        observe(store, named, seconds=_NO_HURRY, with_modes=True)
    except GitError:  # the call may have broken the repository too
        look_without_git(store, named)


def _chosen(listed: Sequence[Entry], call_id: str | None, names: Sequence[str]) -> Entry:
    if call_id is not None:
        if entry := next((each for each in listed if str(each.call.id) == call_id), None):
            return entry
        raise CauterError(f"No call that destroyed anything has the id {call_id}. See `cauter undo --list`.")
    for entry in listed:
        if entry.call.announced and not entry.call.is_undone and (not names or _wanted(entry, names)):
            return entry
    others = "\nFor the commands that changed unsaved work, see `cauter undo --list`." if listed else ""
    raise FindingError(f"There is nothing to undo{' at those paths' if names else ''}. {WHAT_IS_COVERED}{others}")


def _wanted(entry: Entry, names: Sequence[str]) -> list[Difference]:
    """A deleted file comes back even if git has it too. A committed file that was only edited stays, unless named."""
    if names:
        rows = [row for row in entry.changes if any(is_inside(row.path, name) for name in names)]
        return [row for row in rows if row.before.work or row.destroyed or entry.call.kind == UNDO]
    if entry.call.kind == UNDO:
        return [row for row in entry.changes if not is_gits_own(row.path)]
    is_removed = any(move.fate == REMOVED for move in entry.moves)
    rows = [
        row
        for row in entry.changes
        if row.destroyed
        or _is_gone(row)
        or _was_only_restaged(row)
        or (is_removed and (row.before.staged or row.brought))
    ]
    is_incidental = entry.call.announced and CONFIG not in entry.call.announced and not entry.commits
    return [row for row in rows if row.path != CONFIG or not is_incidental]


def _is_gone(row: Difference) -> bool:
    """A file, a folder, or the index's note that a file is to be added."""
    before, after = row.before.work, row.after.work
    is_replaced = before and before.is_folder and not same(before, after)
    return bool(before and (is_replaced or not after) and not row.brought) or _is_unmarked(row)


def _is_new(row: Difference) -> bool:
    return not (row.before.work or row.before.head or row.after.head)


def _is_unmarked(row: Difference) -> bool:
    return row.before.marks == TO_BE_ADDED != row.after.marks and not row.after.head


def _was_only_restaged(row: Difference) -> bool:
    """Which files are in the index is a person's choice too."""
    before, after = row.before, row.after
    is_uncommitted = before.unsaved and after.unsaved and same(before.work, after.work)
    return bool(is_uncommitted) and not same(before.staged, after.staged)
