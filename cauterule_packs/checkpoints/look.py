"""One look: copy what is new, and write down how it differs from the last look."""

import contextlib
import os
import stat
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from cauterule_packs import stamps
from cauterule_packs.checkpoints import commits, outside
from cauterule_packs.checkpoints.commits import Repository
from cauterule_packs.checkpoints.copies import Copies
from cauterule_packs.checkpoints.model import (
    ENDED,
    LEFT,
    NO_ROOM,
    PENDING,
    TO_BE_ADDED,
    Difference,
    File,
    Move,
    Tree,
    Version,
    is_gits_own,
    same,
)
from cauterule_packs.checkpoints.place import has_git
from cauterule_packs.checkpoints.sentry import sentry_of
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.trees import Listing
from cauterule_packs.git.process import GitError, operation_in_progress

COPY_SECONDS = 2.0
_SMALL, _SMALL_IF_IGNORED = 1 << 20, 8 << 10
_LARGEST_STAGED = 16 << 20
_SHARE_OF_BULK = 0.9  # data may not take the room that the next edit needs


Found = tuple[list[Difference], list[Move]]


def look(store: Store, named: Sequence[str] = (), seconds: float = COPY_SECONDS, after_a_call: bool = True) -> Found:
    """At the whole clone. `named` files are copied even if git has them."""
    store.check_copies()
    sentry, is_first = sentry_of(store.project), "trees" not in store.state
    listing, unchanged = sentry.listing(store, after_a_call) if has_git(store.project) else (_as_last(store), set())
    listing.set_outside(outside.files(store))
    deadline = time.monotonic() + seconds
    found = _found(store, listing, unchanged, {*named, *store.files()}, deadline)
    differences = [] if is_first else _differences(store, listing, found, listing.trees)
    moves = [] if sentry.git_is_quiet and has_git(store.project) else _moves(store, listing.trees, deadline)
    result = _saved(store, found, {*named, *listing.files}, differences, [] if is_first else moves)
    sentry.note(store)
    return result


def _moves(store: Store, trees: dict[str, Tree], deadline: float) -> list[Move]:
    moves = commits.follow(store, trees, store.look + 1) + _ended(store, trees)
    for root, last in store.trees.items():
        if root in trees and last.head and last[:2] != trees[root][:2]:
            moves.append(Move(store.look + 1, last.git_dir, last.branch, last.head, LEFT))
    store.state["trees"] = trees
    for name in store.state["tips"]:
        if not Repository(store, name).keep(commits.to_keep(store, name), deadline):
            store.state["has_backlog"] = True
    return moves


def look_at_files(store: Store, named: Sequence[str]) -> Found:
    listing = Listing(store, sentry_of(store.project).rows(store))
    listing.add_files(named)
    return _look_at(store, listing, named)


def look_without_git(store: Store, named: Sequence[str]) -> Found:
    return _look_at(store, _as_last(store), named)


def _as_last(store: Store) -> Listing:
    listing = Listing(store)
    has_index = has_git(store.project)
    for path, file in store.files().items():
        if not (file.work and file.work.in_git):
            listing.files[path] = (
                file._replace(work=None) if has_index else File(file.tree, file.ignored, head=file.head)
            )
    return listing


def _ended(store: Store, trees: Mapping[str, Tree]) -> list[Move]:
    """The merges and rebases that were given up, as far as one look can tell."""
    earlier, tree = store.state.get("operation"), trees.get(store.tree)
    if tree is None:
        return []
    now = operation_in_progress(store.project.git_dir)
    store.state["operation"] = [store.tree, now] if now and now != "another git command" else None
    has_ended = earlier and earlier[0] == store.tree and not now
    return [Move(store.look + 1, tree.repository, earlier[1], "", ENDED)] if earlier and has_ended else []


def _look_at(store: Store, listing: Listing, named: Sequence[str]) -> Found:
    store.check_copies()
    found = _found(store, listing, set(), set(named), time.monotonic() + COPY_SECONDS)
    differences = _differences(store, listing, found, store.trees)
    return _saved(store, found, {*named, *listing.files}, differences, [])


def _found(store: Store, listing: Listing, unchanged: set[str], others: set[str], deadline: float) -> dict[str, File]:
    """The files that are not as at the last look, with their copies."""
    earlier = store.files()
    found = _changed(store, listing, unchanged)
    found |= {path: _unlisted(store, path, earlier.get(path)) for path in others - listing.files.keys()}
    found |= copied(store.copies, store.base, found, room_of(store, found), deadline)
    _copy_staged(store, found, earlier)
    store.note_copies()
    return found


def _saved(
    store: Store, found: Mapping[str, File], staying: set[str], differences: list[Difference], moves: list[Move]
) -> Found:
    changed = {path: file for path, file in found.items() if path in staying}
    store.update(changed, (found.keys() - staying) & store.files().keys())
    if any(file.work and file.work.problem == PENDING for file in changed.values()):
        store.state["has_backlog"] = True
    if differences or moves:
        store.state["look"] = store.look + 1
        store.add(sorted(differences, key=lambda row: row.path), moves)
    return differences, moves


def _changed(store: Store, listing: Listing, unchanged: set[str]) -> dict[str, File]:
    found, earlier, base, deleted = {}, store.files(), store.base, listing.deleted
    for path in listing.files.keys() - unchanged:
        file, old = listing.files[path], earlier.get(path)
        work = _version(None if path in deleted else stamps.facts_of(base + path), old and old.work)
        if not old or work is not old.work or old[3:] != file[3:] or old[:2] != file[:2] or (work and work.in_git):
            found[path] = file._replace(work=work and work._replace(in_git=False))
    return found


def _unlisted(store: Store, path: str, old: File | None) -> File:
    """A file that is gone, or that git has again."""
    folder = os.path.dirname(store.place(path))
    is_there = os.path.realpath(folder) == folder  # and not behind a link that has taken a folder's place
    work = _version(stamps.facts_of(store.place(path)) if is_there else None, old and old.work)
    if old is None:
        old = File(max((tree for tree in store.trees if path.startswith(tree)), key=len, default=""))
    return File(old.tree, old.ignored, work and work._replace(in_git=True))


def _version(facts: os.stat_result | None, old: Version | None) -> Version | None:
    if facts is None:
        return None
    stamp, mode = stamps.stamp(facts), facts.st_mode
    if old and old.stamp == stamp and not old.is_recent:
        return old
    if stat.S_ISDIR(mode):
        return old if old and old.mode == mode else Version(mode)
    if not (stat.S_ISREG(mode) or stat.S_ISLNK(mode)):
        return None
    return Version(mode, "", False, facts.st_size, facts.st_mtime_ns, stamp, stamps.is_recent(facts), PENDING)


def room_of(store: Store, replaced: Mapping[str, File]) -> tuple[int, int]:
    """The bound, and how much of it the copies of present files take. Older copies give way to those."""
    bound = store.limits.max_megabytes << 20
    taken = store.state.get("bytes", 0)
    new = [(file, file.work) for file in replaced.values() if file.work and file.work.problem == PENDING]
    share = _SHARE_OF_BULK if any(_is_bulk(*each) for each in new) else 1
    if new and taken + sum(work.size for _, work in new) > bound * share:
        works = (file.work for file in (store.files() | dict(replaced)).values())
        taken = sum({work.digest: work.size for work in works if work and work.digest}.values())
    return bound, taken


def copied(
    copies: Copies, base: str, files: Mapping[str, File], room: tuple[int, int], deadline: float
) -> dict[str, File]:
    """Those that waited for a copy, each with one or with the reason why not. Small files come first."""
    (bound, taken), done = room, {}
    waiting = [(path, file, work) for path, file in files.items() if (work := file.work) and work.problem == PENDING]
    for path, file, work in sorted(waiting, key=lambda row: (_is_bulk(row[1], row[2]), row[2].size)):
        if taken + work.size > bound * (_SHARE_OF_BULK if _is_bulk(file, work) else 1):
            done[path] = file._replace(work=work._replace(problem=NO_ROOM))
            continue
        if time.monotonic() < deadline:
            done[path] = file._replace(work=copies.keep(base + path, work, deadline))
        taken += work.size
    return done


def _is_bulk(file: File, work: Version) -> bool:
    return work.size > (_SMALL_IF_IGNORED if file.ignored else _SMALL)


def _copy_staged(store: Store, found: Mapping[str, File], earlier: Mapping[str, File]) -> None:
    """Once nothing refers to a staged blob, `git gc` may remove it. Most are the same as their working file."""
    wanted: dict[str, set[str]] = {}
    for path, file in found.items():
        staged = file.staged if path not in earlier or earlier[path].staged != file.staged else None
        is_large = file.work and (file.work.size > _LARGEST_STAGED or file.work.problem)
        if staged and not is_large and not (store.copies.folder / staged.digest).exists():
            wanted.setdefault(file.tree, set()).add(staged.digest)
    for tree, digests in wanted.items():
        with contextlib.suppress(GitError):
            for content in store.git(tree).existing_blobs(digests).values():
                store.copies.add(content)


def _differences(
    store: Store, listing: Listing, found: Mapping[str, File], trees: Mapping[str, Tree]
) -> list[Difference]:
    earlier, before, number = store.files(), store.trees, store.look + 1
    found = {path: file for path, file in found.items() if path in listing.files or path in earlier}
    rows = {
        path: Difference(number, path, earlier.get(path) or _as_committed(file), file) for path, file in found.items()
    }
    moved = [root for root, tree in trees.items() if root in before and before[root].head != tree.head]
    for root in moved:
        rows |= _across_commits(store, root, before[root].head, trees[root], found, number)
    merging = {root for root, tree in trees.items() if rows and operation_in_progress(Path(store.place(tree.git_dir)))}
    from_git = listing.from_index - earlier.keys() if merging else ()
    return [
        row._replace(brought=True) if row.after.tree in merging and path in from_git else row
        for path, row in rows.items()
        if _is_news(row) or (row.before.tree in moved and row.is_committed)
        if row.before.tree not in trees or not is_gits_own(path)
    ]


def _as_committed(file: File) -> File:
    return File(file.tree, file.ignored, file.head, None, file.head)


def _across_commits(
    store: Store, root: str, old_head: str, tree: Tree, found: Mapping[str, File], number: int
) -> dict[str, Difference]:
    """For the files that were as committed at the last look, now that HEAD is another commit."""
    repository, earlier, rows = Repository(store, tree.repository), store.files(), {}
    edits = {path: edit for path, edit in repository.edits(old_head, tree.head).items() if root + path not in earlier}
    own = repository.committed_since(store.git(root), old_head) if edits else {}
    for path, (old, new) in edits.items():
        after = found.get(root + path)
        if after is None:
            after, old = File(root, work=new, head=new), own.get(path, old)
        elif not same(old, after.work):  # or only HEAD has moved
            old = own.get(path, new)
        brought = path not in own and root + path not in found
        rows[root + path] = Difference(number, root + path, File(root, work=old, head=old), after, brought)
    return rows


def _is_news(row: Difference) -> bool:
    before, after = row.before, row.after
    is_new_folder = before.work is None and after.work and after.work.is_folder
    is_restaged = not same(before.staged, after.staged) or before.marks == TO_BE_ADDED != after.marks
    return is_restaged or not (is_new_folder or same(before.work, after.work))
