"""The checkpoints of one agent run: taking them around its calls, and what they tell."""

import os
import re
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.checkpoints import by_hand, losses, modes, operations, outside, refs, upkeep
from cauterule_packs.checkpoints.build_output import OUTPUT, is_build_output
from cauterule_packs.checkpoints.copies import Copies
from cauterule_packs.checkpoints.look import COPY_SECONDS, look, look_at_files
from cauterule_packs.checkpoints.model import (
    BETWEEN,
    BY_HAND,
    CALL,
    CHMOD,
    EDIT,
    HANDMADE,
    IN_OUTPUT,
    LOST,
    REMOVED,
    Difference,
    File,
    Limits,
    Record,
    Version,
    is_gits_own,
    is_inside,
    same,
)
from cauterule_packs.checkpoints.place import folder_of
from cauterule_packs.checkpoints.sentry import sentry_of
from cauterule_packs.checkpoints.store import Store, opened
from cauterule_packs.checkpoints.timeline import FROM_THE_STASH, Timeline, net
from cauterule_packs.checkpoints.trees import path_in
from cauterule_packs.git.process import GitError
from cauterule_packs.project import Project

_ABANDONED_SECONDS = 12 * 3600
_MOST_TURNS = 10  # under way at once
_CHANGES_MODES = re.compile(r"chmod|setfacl")
_MAY_CLEAR_OUTPUT = re.compile(
    r"\b(rm|mv|rimraf|rmtree|ci|sync|update|upgrade|prune|vendor)\b|clean|install|build|venv"
)


class Change(NamedTuple):
    path: str  # from the worktree's root
    ignored: bool
    old: Version | None
    new: Version | None
    tree: str
    project: Project

    def before(self) -> bytes | None:
        """None for no file. Raises NoCopyError."""
        return self._content(self.old)

    def after(self) -> bytes | None:
        return self._content(self.new)

    def _content(self, version: Version | None) -> bytes | None:
        with opened(self.project) as store:
            return version and store.content(version, self.tree)


class Call(NamedTuple):
    id: str
    command: str
    time: float
    changes: list[Change]
    outside: list[Change]  # what changed before it, since the call before, and not by this run


class WorkingTree(NamedTuple):
    head: str
    branch: str
    files: dict[str, Version | None]  # those that differ from the index, and that git does not pass over
    copies: Copies
    refs: dict[str, str]


class Run:
    """Holds no state, so any process may ask. The methods that look return what must be said, or nothing."""

    def __init__(self, project: Project, session: str, limits: Limits | None = None) -> None:
        self.project, self.session, self.limits = project, session, limits
        self.needs_upkeep = False  # then `upkeep.catch_up` should follow, in the background
        self._harmless: Call | None = None  # the call that has just ended, if nothing changed meanwhile
        self.gaps = ""  # what had no copy at the last look, in words

    def look(self) -> list[Change]:
        """What has changed since the last look, less logs and other output."""
        with opened(self.project, self.limits) as store:
            first = store.look
            self._look(store)
            changes = _changes(store, store.differences(first))
            return [each for each in changes if not (each.ignored and is_build_output(each.path))]

    def prepare_turn(self) -> None:
        """In a process that stays, while the model thinks: all that would make the turn's first call a slow one."""
        sentry_of(self.project).watch_from_now_on()
        with opened(self.project, self.limits) as store:
            self._look(store, with_modes=self._begin_turn(store))
        self.look()  # only a listing that was made wholly under watch is gone on from

    def _begin_turn(self, store: Store) -> bool:
        """False if it has begun already."""
        if self.session in (turns := store.state.get("turns", {})):
            return False
        store.state["turns"] = dict([*turns.items(), (self.session, time.time())][-_MOST_TURNS:])
        _read_output_again(store, is_in_doubt=True)
        return True

    def before(
        self,
        call_id: str,
        command: str,
        files: Sequence[str] | None = None,
        names_old_text: bool = False,
        may_make: Sequence[str] = (),
    ) -> str:
        """`files` are the absolute paths of a file tool. Outside the clone, only what it `may_make` is ours to copy."""
        with opened(self.project, self.limits) as store:
            outside.expect(store, self.session, may_make)
            names = None if files is None else _names_to_copy(store, files)
            if names == []:
                return ""
            again = [call._replace(is_unheard=True) for call in self._open(store, call_id)]
            is_first = names is None and self._begin_turn(store)
            if _MAY_CLEAR_OUTPUT.search(command):
                _read_output_again(store, is_in_doubt=True)
            with_modes = is_first or bool(_CHANGES_MODES.search(command))
            notice = self._end(store, again) if again else self._look(store, names, with_modes=with_modes)
            upkeep.hold_uncopied(store)
            kind = EDIT if names_old_text else CALL
            call = Record(0, self.session, call_id, kind, command, time.time(), store.tree, store.look, None, names)
            call = store.save(call)
            if names is None:
                operations.keep(store, call)
            return notice

    def is_open(self, call_id: str) -> bool:
        if not folder_of(self.project).is_dir():  # it was removed, and must not come back
            return False
        with opened(self.project) as store:
            return any(time.time() - call.time <= _ABANDONED_SECONDS for call in self._open(store, call_id))

    def look_while_waiting(self, call_id: str, is_running: Callable[[], bool] = bool) -> None:
        """Keeps what has been saved since `before`. Unless the call has begun by then, it is not the call's work."""
        with opened(self.project, self.limits) as store:
            for call in self._open(store, call_id):
                observe(store, call.files or (), bool(call.files), session=self.session, is_waiting=True)
                if store.look > max(call.first, call.waited) and not is_running():
                    store.save(call._replace(waited=store.look))
                upkeep.hold_uncopied(store)

    def after(self, call_id: str, goes_on: bool = False, moment: float | None = None) -> str:
        """`goes_on` says that it left a command running. The same `moment` gets the same answer again."""
        with opened(self.project, self.limits) as store:
            calls = self._open(store, call_id)
            said_at, said = store.state.get("said", (None, ""))
            if not calls:
                return str(said) if moment and moment == said_at else ""
            try:
                notice = self._end(store, calls)
            except GitError:
                if not refs.is_damaged(store):
                    raise
                return losses.of_damage(calls[-1])
            if notice:
                store.state["said"] = moment, notice
            last = calls[-1]
            self._harmless = Call(call_id, last.command, last.time, [], []) if last.first == store.look else None
            if goes_on:
                store.state.setdefault("running", {})[self.session] = calls[-1].command
            return notice

    def unforeseen(self, call_id: str, command: str) -> None:
        """For a call that we hear of only afterwards. All that changed since the last look is taken to be its work."""
        with opened(self.project, self.limits) as store:
            if not self._open(store, call_id):
                store.save(Record(0, self.session, call_id, CALL, command, time.time(), store.tree, store.look))

    def meanwhile(self, command: str = "") -> str:
        """What that command, or the last that was left running, has destroyed from the background."""
        with opened(self.project, self.limits) as store:
            return self._look(store, running=command)

    def cancel(self, call_id: str) -> None:
        """For a call that was stopped."""
        with opened(self.project) as store:
            store.remove(self._open(store, call_id), 0)

    def end_calls(self) -> str:
        """At the end of a turn, for the calls whose end we never heard."""
        with opened(self.project, self.limits) as store:
            store.state.get("turns", {}).pop(self.session, None)
            notice = self._end(store, [call._replace(is_unheard=True) for call in self._open(store)])
            if self.session in store.state.get("running", ()):
                notice = notice or self._look(store)
                del store.state["running"][self.session]
            return notice

    def _open(self, store: Store, key: str | None = None) -> list[Record]:
        return [call for call in store.open_calls() if call.run == self.session and key in (None, call.key)]

    def _end(self, store: Store, calls: Sequence[Record]) -> str:
        if not calls:
            return ""
        only = [path for call in calls for path in call.files or ()] if all(call.files for call in calls) else None
        notices = [self._look(store, only, with_modes=any(_CHANGES_MODES.search(call.command) for call in calls))]
        for call in (call for call in calls if call.waited):
            _list_saves(store, call)
        notices += [_announced(store, store.save(call._replace(last=store.look))) for call in reversed(calls)]
        return "\n".join(filter(None, notices))

    def _look(
        self, store: Store, only: Sequence[str] | None = None, running: str = "", with_modes: bool = False
    ) -> str:
        running = running or store.state.get("running", {}).get(self.session, "")
        between = observe(
            store, only or (), only is not None, session=self.session, running=running, with_modes=with_modes
        )
        self.needs_upkeep, self.gaps = upkeep.is_due(store), upkeep.gaps(store)
        return _announced(store, between) if between and running else ""

    def calls(self) -> list[Call]:
        """Oldest first. The last has no id and no changes of its own: its `outside` is what changed after them all."""
        with opened(self.project) as store:
            timeline = Timeline(store, store.start_of(self.session))
            steps = {call.id: timeline.steps(call) for call in timeline.calls_of(self.session)}
            own = {(row.look, row.path) for rows in steps.values() for row in rows if not row.brought}
            others = [row for row in reversed(timeline.differences) if (row.look, row.path) not in own]
            calls = []
            for call in [*timeline.calls_of(self.session), Record(0, "", "", CALL, "", time.time(), "", store.look)]:
                between = []
                while others and others[-1].look <= call.first:
                    between.append(others.pop())
                changes = _changes(store, (row for row in steps.get(call.id, ()) if not row.brought))
                calls.append(Call(call.key, call.command, call.time, changes, _changes(store, between)))
            return calls

    def call(self, call_id: str) -> Call | None:
        """Of the call that has just ended, without reading the whole run."""
        if self._harmless and self._harmless.id == call_id:
            return self._harmless
        with opened(self.project) as store:
            own = [call for call in store.calls(store.look) if (call.run, call.key) == (self.session, call_id)]
            if not own:
                return None
            steps = (row for row in Timeline(store, own[-1].first).steps(own[-1]) if not row.brought)
            return Call(call_id, own[-1].command, own[-1].time, _changes(store, steps), [])

    def working_tree(self, looks: bool) -> WorkingTree:
        """As of the last look, or of a new one."""
        with opened(self.project, self.limits) as store:
            if looks or store.tree not in store.trees:
                self._look(store)
            head, branch, _, repository = store.trees[store.tree]
            files = {
                path[len(store.tree) :]: file.content
                for path, file in store.files().items()
                if file.tree == store.tree and not file.ignored and not (file.work and file.work.in_git)
                if (file.content or file.head or file.staged) and not (file.staged and same(file.work, file.staged))
            }
            return WorkingTree(head, branch, files, store.copies, store.state["refs"][repository])

    def changed_files(self) -> list[tuple[str, str]] | None:
        """The tracked ones, each with its two letters of `git status --short`. None if git must be asked."""
        with opened(self.project) as store:
            rows = sentry_of(self.project).rows(store).get(store.tree)
            if rows is None or (self.project.root / ".gitmodules").exists():  # a look passes over submodules
                return None
            states = {path_in(row): row[2:4].replace(".", " ") for row in rows if row[0] in "1u"}
            modified = (store.files().get(store.tree + path) for path, state in states.items() if state[1] == "M")
            if any(not file or same(file.work, file.staged or file.head) for file in modified):  # it was written back
                return None
            return sorted(states.items())

    def persons_work(self, paths: Iterable[Path | str]) -> list[str]:
        """The unsaved files at or under these absolute paths that a person has had a part in, less backups."""
        with opened(self.project) as store:
            files = _unsaved(store, paths)
            authors = Timeline(store, store.start_of(self.session) if files else store.look).authors(self.session)
            theirs = (
                path
                for path, file in files.items()
                if authors.shares(file.staged)
                or (authors.shares(file.unsaved) and not authors.heirs(path, file.unsaved, leaving=files))
            )
            return [losses.shown(store, path) for path in theirs if "/.git/" not in f"/{path}/"]

    def has_made(self, paths: Sequence[Path | str]) -> bool:
        """Whether each of these absolute paths is a file that git lacks, and that no person has had a part in."""
        with opened(self.project) as store:
            new = [file for file in _unsaved(store, paths).values() if not file.head]
        return len(new) == len(paths) and not self.persons_work(paths)

    def has_unstashed(self) -> bool:
        """Whether a call of this run has changed files with `git stash pop` or its kin."""
        return any(call.changes and FROM_THE_STASH.search(call.command) for call in self.calls())

    def uncopied(self, paths: Iterable[Path | str]) -> list[str]:
        with opened(self.project) as store:
            works = ((path, file.unsaved) for path, file in _unsaved(store, paths).items() if file.marks != IN_OUTPUT)
            return [losses.shown(store, path) for path, work in works if work and not store.copies.has(work)]

    def watches(self, path: Path) -> bool:
        with opened(self.project) as store:
            return _is_watched(store, store.name(path))

    def holds(self, paths: Iterable[Path | str]) -> bool:
        """Whether the last checkpoint could give back all the work at or under these absolute paths."""
        paths = list(paths)
        with opened(self.project) as store:
            if not all(_is_watched(store, store.name(path)) for path in paths):
                return False
            works = (file.unsaved for file in _unsaved(store, paths).values())
            return all(store.copies.is_sound(work) for work in works if work)


def observe(
    store: Store,
    named: Sequence[str] = (),
    only_named: bool = False,
    seconds: float = COPY_SECONDS,
    session: str = "",
    running: str = "",
    with_modes: bool = False,
    is_waiting: bool = False,
) -> Record | None:
    """Look. What went missing outside any call is listed too, as a command may have gone on in the background."""
    calls = store.open_calls()
    for call in calls:
        if time.time() - call.time > _ABANDONED_SECONDS:
            store.save(call._replace(last=store.look, is_unheard=True))
    calls = [call for call in calls if time.time() - call.time <= _ABANDONED_SECONDS]
    first = store.look
    is_running = (bool(calls) or not session) and not is_waiting
    _read_output_again(store, is_in_doubt=False)
    differences, moves = look_at_files(store, named) if only_named else look(store, named, seconds, is_running)
    if not only_named:
        reads_all = with_modes or any(row.is_chmod for row in differences)
        moves = [*moves, *modes.follow(store, first + 1, None if reads_all else sentry_of(store.project).touched)]
    rows = [row for row in differences if row.destroyed and not any(call.covers(row.look, row.path) for call in calls)]
    fates = {move.fate for move in moves if not any(call.covers(move.look) for call in calls)}
    if not (fates & {LOST, REMOVED, CHMOD} or any(running or row.is_mostly_gone for row in rows)):
        return None
    command = f"{running} (in the background)" if running else "(between calls)"
    return store.save(Record(0, session, "", BETWEEN, command, time.time(), store.tree, first, store.look))


def _read_output_again(store: Store, is_in_doubt: bool) -> None:
    if by_hand.forget_changed(store.base, is_in_doubt):
        store.state["revision"] = os.urandom(8).hex()  # so that the last listing is not taken for the present one


def _list_saves(store: Store, call: Record) -> None:
    """An undo gives a file back as it was last saved. What it was before that has an entry of its own."""
    timeline = Timeline(store, call.first)
    others = set(timeline.differences) - set(timeline.steps(call))
    if saves := [row for row in others if row.look <= call.waited and row.destroyed]:
        command, last = f"(while `{call.command}` waited)", max(row.look for row in saves)
        paths = sorted({row.path for row in saves})
        store.save(Record(0, call.run, "", BETWEEN, command, call.time, call.tree, call.first, last, paths))


def _announced(store: Store, call: Record) -> str:
    if call.first == call.last or not (loss := losses.loss_of(store, call)).names:
        return ""
    store.save(call._replace(announced=loss.names))
    return losses.announcement(store, call, loss)


def _names_to_copy(store: Store, files: Sequence[str]) -> list[str]:
    """A tool writes through a link, which may lead out of the clone."""
    roots = tuple(os.path.join(store.place(tree), "") for tree in (store.tree, *store.trees))
    names: list[str] = []
    for path in files:
        both = store.name(path), store.name(os.path.realpath(path))
        way = map(os.path.realpath, (path, *map(str, Path(os.path.abspath(path)).parents)))
        enters = any(os.path.join(each, "").startswith(roots) for each in way) or outside.covers(store, both[0])
        names += both if enters or not store.files().keys().isdisjoint(both) else ()
    return [name for name in dict.fromkeys(names) if not is_gits_own(name)]


def _is_watched(store: Store, name: str) -> bool:
    own = store.name(store.project.common_dir)
    if is_inside(own, name) or is_inside(name, own) or is_gits_own(name):
        return name.startswith(HANDMADE) and name in store.files()
    return any(is_inside(name, tree) for tree in store.trees) or outside.covers(store, name)


def _unsaved(store: Store, paths: Iterable[Path | str]) -> dict[str, File]:
    places = tuple(os.path.join(store.place(store.name(path)), "") for path in paths)
    files = ((path, file) for path, file in store.files().items() if file.unsaved or file.staged)
    return {path: file for path, file in files if os.path.join(store.place(path), "").startswith(places)}


def _is_sample(row: Difference) -> bool:
    """Which files deep in build output are kept goes by their times, and says nothing of what a call changed."""
    is_marked = not {IN_OUTPUT, BY_HAND}.isdisjoint((row.before.marks, row.after.marks))
    return is_marked and os.path.basename(os.path.dirname(row.path)) not in OUTPUT


def _changes(store: Store, rows: Iterable[Difference]) -> list[Change]:
    """Of the files in this worktree."""
    others = [root for root, tree in store.trees.items() if tree.git_dir != tree.repository and root != store.tree]
    return [
        Change(row.path[len(store.tree) :], row.after.ignored, old, new, row.after.tree, store.project)
        for row in net(rows)
        if is_inside(row.path, store.tree) and row.after.tree not in others and not is_gits_own(row.path)
        if not _is_sample(row)
        if not same(old := row.before.content, new := row.after.content)
    ]
