"""Whether a person's work is gone, and the words for it."""

import collections
import contextlib
import functools
import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.checkpoints.archives import unpacked
from cauterule_packs.checkpoints.build_output import is_cache, is_settings, made_by_tools
from cauterule_packs.checkpoints.commits import Repository
from cauterule_packs.checkpoints.copies import NoCopyError
from cauterule_packs.checkpoints.model import (
    BY_HAND,
    CALL,
    CONFIG,
    EDIT,
    HANDMADE,
    IN_OUTPUT,
    LOST,
    MADE,
    NOTES,
    REMOVED,
    STASH,
    UNNAMED,
    Difference,
    File,
    Move,
    Record,
    Version,
    is_gits_own,
    is_inside,
    same,
)
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.checkpoints.timeline import USUAL_CALL_SECONDS, Timeline
from cauterule_packs.git.process import GitError
from cauterule_packs.text import counted, one_line

_READ_BYTES = 4 << 20  # of each file
_MOST_SEARCHED = 2000  # files that the call wrote, or blobs in commits
_LONG_LINE = 16  # characters; a shorter one could stand anywhere by chance
_FEW_LINES, _MOST_ADDED = 3, 50  # of a file that is measured in words, and the words that a small edit may add
_SIDE_FILES = ("-wal", "-shm", "-journal", ".lock")  # a database removes its own
_PROGRAMS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_CONFLICT_MARKERS = (b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>")
_AS_FORMATTED = bytes.maketrans(b"'", b'"'), b" \t\r\f\v,;"
_WORD = re.compile(rb"([A-Za-z_]\w*)")
_SHEBANG = re.compile(rb"\A#!/.*")  # which is nobody's work
_SECRET = re.compile(rb"(?i)(?!#)\w*(key|secret|token|pass)\w*=.{4}")
NAMES_SHOWN = 3


class Loss(NamedTuple):
    files: list[Difference]
    commits: list[Move]

    @property
    def names(self) -> list[str]:
        return [*(row.path for row in self.files), *(move.commit for move in self.commits)]


def loss_of(store: Store, call: Record) -> Loss:
    """Less what an overlapping call of its run has announced."""
    if call.kind == EDIT:
        return Loss([], [])
    recent = Timeline(store, call.first)
    told = {
        name
        for other in recent.calls
        if other.id != call.id and other.run == call.run and (other.last or 0) > call.first
        for name in other.announced or ()
    }
    changes = recent.changes(call)
    files = [row for row in changes if row.destroyed and row.path not in told and not is_gits_own(row.path)]
    if call.files is None:  # a file tool is never pointed at build output by chance
        by_tools = made_by_tools([row.path for row in files if row.before.ignored and not row.before.head])
        by_tools |= {row.path for row in files if row.before.marks == IN_OUTPUT}
        by_tools |= {row.path for row in files if not row.before.head and is_cache(row.path)}
        files = [row for row in files if row.path not in by_tools or row.before.marks == BY_HAND]
    commits = [move for move in recent.moves_in(call) if _may_be_lost(move) and move.commit not in told]
    if not commits and all(only_adds(store, row) for row in files):
        return Loss([], [])
    judge = _Judge(Timeline(store, min(store.start_of(call.run), call.first)), call, changes)
    removals = [move for move in commits if move.fate == REMOVED]
    lost = {move.commit: move for move in commits if not removals and judge.is_persons(move)}
    files = judge.lost([row for row in files if not (removals and row.path.startswith(HANDMADE))])
    return Loss(files, removals or list(lost.values()))


def _may_be_lost(move: Move) -> bool:
    return move.fate in (LOST, REMOVED) or (move.fate == UNNAMED and move.ref.startswith(("refs/tags/", NOTES)))


def only_adds(store: Store, row: Difference) -> bool:
    """Then it does not matter whose the lines are, which takes the whole run to tell."""
    new = row.after.content
    if not new or new.size > _READ_BYTES:
        return False
    with contextlib.suppress(NoCopyError):
        lines = _lines(store.copies.read(new))
        return all(old.size <= new.size and _lines(store.copies.read(old)) <= lines for old in row.destroyed)
    return False


class _Judge:
    def __init__(self, timeline: Timeline, call: Record, changes: Sequence[Difference]) -> None:
        self.store, self.timeline, self.call = timeline.store, timeline, call
        self.authors = timeline.authors(call.run)
        lasting = (row.after for row in changes if row.after.marks != IN_OUTPUT)
        self.written = {each: file.tree for file in lasting for each in (file.content, file.staged) if each}
        self.read = functools.cache(self._read)
        self.blobs: dict[str, bytes] = {}

    def lost(self, rows: Sequence[Difference]) -> list[Difference]:
        theirs = [row for row in rows if any(self._is_a_persons(row, each) for each in row.destroyed)]
        missing = {row.path: lines for row in theirs if (lines := self._missing(row)) and not self._lives_on(row)}
        rows = [row for row in theirs if row.path in missing]
        if not rows:
            return []
        elsewhere: set[bytes] = set()
        for version, tree in list(self.written.items())[:_MOST_SEARCHED]:
            content = self.read(version, tree)
            elsewhere.update(_lines(content, version), *map(_lines, unpacked(content or b"", _READ_BYTES)))
        committed = self._in_commits(rows)
        gone = {row: missing[row.path] - elsewhere - committed.get(row.path, set()) for row in rows}
        gone = {row: {line for line in lines if not line.startswith(_CONFLICT_MARKERS)} for row, lines in gone.items()}
        return [row for row, lines in gone.items() if self._is_much(row, lines) or (lines and self._was_reset(row))]

    def _was_reset(self, row: Difference) -> bool:
        """Then any line is a loss: an aborted merge leaves most in their commits, but none that resolved it."""
        if row.after.unsaved or not os.path.lexists(self.store.place(row.path)):
            return False
        return all(move.fate != MADE for move in self.timeline.moves_in(self.call))

    def _is_much(self, row: Difference, lines: set[bytes]) -> bool:
        """One secret, one remote or one patch is a loss, however much else stays."""
        if row.before.marks == BY_HAND:
            return bool(lines)
        if row.path == CONFIG:
            return any(line.startswith(b"[remote") for line in lines)
        return 2 * len(lines) > len(self._persons_lines(row)) or (_has_secrets(row) and any(map(_SECRET.match, lines)))

    def _is_a_persons(self, row: Difference, version: Version) -> bool:
        """And not merely moved."""
        return bool(self.authors.shares(version)) and self._moved.isdisjoint((version.key, version.outline))

    def _lives_on(self, row: Difference) -> bool:
        """Whether it was the run's own backup, and the files that it was made of still have the work."""
        files = self.store.files()
        heirs = [row._replace(path=path, after=files[path]) for path in self.authors.heirs(row.path, row.destroyed[0])]
        if not heirs or any(same(each.after.work, row.destroyed[0]) for each in heirs):
            return bool(heirs)
        kept = (self._lines(each.after.work, each.after.tree) for each in heirs[:_MOST_SEARCHED])
        return not self._is_much(row, self._missing(heirs[0]).difference(*kept))

    @functools.cached_property
    def _moved(self) -> set[str]:
        return {version.key for version in self.written}

    def _persons_lines(self, row: Difference) -> set[bytes]:
        tree, found = row.before.tree, set[bytes]()
        for version in filter(None, (row.before.unsaved, row.before.staged)):
            content, shares = self.read(version, tree), self.authors.shares(version)
            packed = {line for member in unpacked(content or b"", _READ_BYTES) for line in _lines(member)}
            lines = packed or _lines(content, version)
            if _is_text(content):
                lines &= {each for new, old in shares for each in self._lines(new, tree) - self._lines(old, tree)}
            found |= lines if shares else set()
        return found and found - self._lines(row.before.head, tree)

    def _missing(self, row: Difference) -> set[bytes]:
        """The person's lines that the file no longer has."""
        old, new, tree = row.destroyed[0], row.after.content, row.before.tree
        was, now = self.read(old, tree), new and self.read(new, tree)
        if new and now is None:
            with contextlib.suppress(OSError), open(self.store.place(row.path), "rb") as file:
                now = file.read(_READ_BYTES)
        has_shrunk = not new or 2 * new.size < old.size
        if was is None or (new and now is None) or (has_shrunk and old.size > _READ_BYTES):  # they cannot be compared
            return self._persons_lines(row) if has_shrunk else set()
        if row.before.ignored and not _is_text(was):
            is_changed_in_place = now and not _is_text(now) and not _is_begun_anew(was, now)
            if is_changed_in_place or was.startswith(_PROGRAMS) or row.path.endswith(_SIDE_FILES):
                return set()
        if now and (_is_remade(was, now) or (not row.before.ignored and _is_renaming(was, now))):
            return set()
        if now and self._is_touched_up(row, was, now):
            return set()
        lines = self._persons_lines(row) - _lines(now) - self._lines(row.after.staged, tree)
        if now and len(lines) * len(now) < 100 * _READ_BYTES:  # a formatter splits and joins lines
            joined = _joined(now)
            lines = {line for line in lines if len(line) < _LONG_LINE or line not in joined}
        return lines

    def _is_touched_up(self, row: Difference, was: bytes, now: bytes) -> bool:
        """In a file of a line or two, any edit changes most lines. So there its words are counted."""
        committed = (row.before.head and self.read(row.before.head, row.before.tree)) or b""
        is_short = _is_text(was) and len(_lines(was) - _lines(committed)) <= _FEW_LINES
        if not (is_short and row.after.unsaved and row.destroyed == [row.before.unsaved]) or _has_secrets(row):
            return False
        old, new = _words(was), _words(now)
        own = old - _words(committed)
        lost, added = ((old - new) & own).total(), (new - old).total()
        return lost < own.total() and lost <= max(1, own.total() // 4) and added <= own.total() + _MOST_ADDED

    def _in_commits(self, rows: Sequence[Difference]) -> dict[str, set[bytes]]:
        """By path, the lines that it has at the tips: at the call's own first, then at as many as is quick."""
        found: dict[str, set[bytes]] = {}
        made = {move.commit for move in self.timeline.moves_in(self.call) if move.fate == MADE}
        for tree in {row.before.tree for row in rows} & self.store.trees.keys():
            head, _, _, repository = self.store.trees[tree]
            tips: dict[str, str] = self.store.state["tips"][repository]
            paths = [row.path for row in rows if row.before.tree == tree and "\n" not in row.path]
            paths = [path for path in paths if is_inside(path, tree)]
            order = sorted(tips, key=lambda tip: (tip not in made, tip != head, tips[tip] != STASH))
            searched = order[: max(_MOST_SEARCHED // (len(paths) or 1), 3)]
            commits = [tip + part for tip in searched for part in (("", "^2", "^3") if tips[tip] == STASH else ("",))]
            names = {f"{commit}:{path[len(tree) :]}": path for commit in commits for path in paths}
            for name, content in self.store.git(tree).existing_blobs(names).items():
                found.setdefault(names[name], set()).update(_lines(content[:_READ_BYTES]))
        return found

    def is_persons(self, move: Move) -> bool:
        own_moves = [each for call in self.timeline.calls_of(self.call.run) for each in self.timeline.moves_in(call)]
        own = {each.commit for each in own_moves if each.fate == MADE}
        with contextlib.suppress(GitError, OSError):
            repository = Repository(self.store, move.repository)
            if move.repository not in self.store.state["tips"]:
                return move.commit not in own
            if move.fate == UNNAMED:  # a plain tag is only a name
                has_words = move.ref.startswith(NOTES) or repository.git.run("cat-file", "-t", move.commit) == "tag"
                return has_words and move.commit not in own
            if move.ref == STASH:
                return bool(self.lost(list(self._stashed(repository, move))))
            if move.commit in own:  # it may stand on a person's commits, which are older than the run
                began = min(call.time for call in [self.call, *self.timeline.calls_of(self.call.run)])
                older = repository.unreached([move.commit], "--reflog", f"--until={int(began)} +0000")
                return any(commit not in own for commit in older)
        return True

    def _stashed(self, repository: Repository, move: Move) -> Iterator[Difference]:
        """The files of a stash entry, as if the call had replaced each with what is at its path now."""
        trees = [root for root, tree in self.store.trees.items() if tree.repository == move.repository]
        tree = self.call.tree if self.call.tree in trees else trees[0]
        base, *parts = repository.git.run("rev-parse", f"{move.commit}^@").split()
        edits = repository.edits("", parts[1]) if parts[1:] else {}
        edits |= repository.edits(base, parts[0]) | repository.edits(base, move.commit)
        self.blobs |= repository.git.existing_blobs(each.digest for edit in edits.values() for each in edit if each)
        for path, (head, stashed) in edits.items():
            now = self.store.files().get(tree + path, File(tree))
            row = Difference(
                move.look, tree + path, File(tree, False, stashed and stashed._replace(in_git=False), None, head), now
            )
            if row.destroyed:
                yield row

    def _lines(self, version: Version | None, tree: str) -> set[bytes]:
        return _lines(self.read(version, tree), version) if version else set()

    def _read(self, version: Version, tree: str) -> bytes | None:
        with contextlib.suppress(NoCopyError):
            return (self.blobs.get(version.digest) or self.store.content(version, tree, _READ_BYTES))[:_READ_BYTES]
        return None


def _has_secrets(row: Difference) -> bool:
    return row.before.ignored and is_settings(os.path.basename(row.path))


def _words(text: bytes) -> collections.Counter[bytes]:
    return collections.Counter(re.findall(rb"[\w\x80-\xff]+", _SHEBANG.sub(b"", text)))


def _is_begun_anew(before: bytes, after: bytes) -> bool:
    """SQLite counts a database's changes in its header, and a count that has fallen is another database's."""
    return before.startswith(b"SQLite format 3\0") and after[24:28] < before[24:28]


def _is_remade(before: bytes, after: bytes) -> bool:
    """A program that was linked again, or the same text in another layout."""
    if before.startswith(_PROGRAMS):
        return after.startswith(_PROGRAMS)
    return _is_text(before) and _joined(before) == _joined(after)


def _joined(text: bytes) -> bytes:
    return text.translate(*_AS_FORMATTED).replace(b"\n", b"")


def _is_renaming(before: bytes, after: bytes) -> bool:
    """Whether one name has become another throughout, and nothing else has changed."""
    old, new = _WORD.split(before), _WORD.split(after)
    pairs = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]] if len(old) == len(new) else []
    names = {_without_common_ends(*pair) for pair in set(pairs)}
    if len(names) != 1 or not all(_WORD.fullmatch(word) for pair in pairs for word in pair):
        return False
    return (len(pairs) > 1 or b"_" in pairs[0][0]) and all(names.pop())


def _without_common_ends(old: bytes, new: bytes) -> tuple[bytes, bytes]:
    start = next((at for at, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), 0)
    backwards = zip(old[start:][::-1], new[start:][::-1], strict=False)
    end = next((at for at, pair in enumerate(backwards) if pair[0] != pair[1]), 0)
    return old[start : len(old) - end], new[start : len(new) - end]


def _is_text(content: bytes | None) -> bool:
    return content is not None and b"\0" not in content[:8000]


def _lines(content: bytes | None, version: Version | None = None) -> set[bytes]:
    """A binary file, or one with no copy, is one line. A patch holds the lines that it adds."""
    if content is None:
        return {version.key.encode()} if version else set()
    if not _is_text(content):
        return {b"%d" % hash(content)}
    return {line.lstrip(b"+") for line in _SHEBANG.sub(b"", content).translate(*_AS_FORMATTED).split(b"\n")} - {b""}


def announcement(store: Store, call: Record, loss: Loss) -> str:
    """Two lines, for the agent and the person alike."""
    names = [*(in_words(store, move) for move in loss.commits), *(shown(store, row.path) for row in loss.files)]
    end = call.last or 0
    beside = [each for each in store.calls(call.first + 1) if each.kind == CALL and each.first < end and not each.files]
    suspects = [each for each in beside if each.id != call.id and abs(call.time - each.time) < USUAL_CALL_SECONDS]
    who = " or ".join(f"`{one_line(each.command, 60)}`" for each in (call, *suspects[-2:]))
    who += ", which ran at the same time," if suspects else ""
    first = f"cauter: {who} destroyed work that was saved nowhere else: {listed(names)}."
    unstaged = {row.path: row.destroyed[0] for row in loss.files if not row.before.staged}
    uncopied = [path for path, old in unstaged.items() if not (store.copies.has(old) or store.copies.is_held(old))]
    if len(uncopied) == len(names):
        return f"{first}\nNo copy of it could be kept. For the copies that there are, see `cauter undo --list`"
    but = f" of all but {listed([shown(store, path) for path in uncopied])}" if uncopied else ""
    return f"{first}\nA copy{but} was kept. Unless this was meant, put it back with `cauter undo`"


def of_damage(call: Record) -> str:
    first = f"cauter: `{one_line(call.command, 60)}` damaged the repository (.git), and git cannot read it."
    return f"{first}\nMend it from the last checkpoint with `cauter undo`"


def in_words(store: Store, move: Move) -> str:
    name = move.ref.split("/", 2)[-1]
    if move.fate == REMOVED:
        return "the repository's history (.git)"
    if move.fate == UNNAMED:
        kind = {"tags": "the tag", "notes": "notes in", "heads": "the branch"}.get(move.ref.split("/")[1], "the ref")
        return f"{kind} {move.ref if move.ref.startswith(NOTES) else name}"
    subject = Repository(store, move.repository).git.lookup(
        "log", "-1", "--no-show-signature", "--format=%s", move.commit
    )
    title = f'"{one_line(subject, 40)}"' if subject else move.commit[:7]
    return f"the stash entry {title}" if move.ref == STASH else f"the commit {title} of {name}"


def shown(store: Store, path: str) -> str:
    """From the root of this worktree."""
    return os.path.relpath(store.place(path), store.project.root)


def listed(names: Sequence[str], count: int = 0) -> str:
    """`count` is of all, where only the first are given."""
    others = (count or len(names)) - NAMES_SHOWN
    more = f" and {counted(others, 'other')}" if others > 0 else ""
    return ", ".join(one_line(name, 80) for name in names[:NAMES_SHOWN]) + more
