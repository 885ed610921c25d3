"""What needs no hurry: the copies that a look had no time for, and letting go of old ones."""

import heapq
import shutil
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from cauterule_packs.checkpoints.commits import Repository, to_keep
from cauterule_packs.checkpoints.look import copied, room_of
from cauterule_packs.checkpoints.losses import NAMES_SHOWN, listed, shown
from cauterule_packs.checkpoints.model import IN_OUTPUT, MADE, PENDING, File, Version, is_inside
from cauterule_packs.checkpoints.place import made_for, sweep
from cauterule_packs.checkpoints.store import Store, opened
from cauterule_packs.files import locked
from cauterule_packs.project import Project

_DAY = 86_400
_LARGE = 1 << 20


def is_due(store: Store) -> bool:
    return bool(store.state.get("has_backlog")) or _is_time_to_tidy(store) or _is_too_full(store)


def _is_time_to_tidy(store: Store) -> bool:
    tidied, limits = store.state.setdefault("tidied", [time.time(), list(store.limits)])
    return bool(abs(time.time() - tidied) > _DAY or limits != list(store.limits))


def _is_too_full(store: Store) -> bool:
    return bool(store.state.get("bytes", 0) > store.limits.max_megabytes << 20)


def hold_uncopied(store: Store) -> None:
    """Before a call, so that their copies can be finished even if it removes them. The largest take longest."""
    files = store.files() if store.state.get("has_backlog") else {}
    waiting = [(path, file.work) for path, file in files.items() if file.work and file.work.problem == PENDING]
    for path, work in sorted(waiting, key=lambda each: -each[1].size):
        store.copies.hold(store.base + path, work)


def wait_for_copies(project: Project) -> None:
    with locked(made_for(project) / "upkeep.lock"):
        pass


def catch_up(project: Project) -> None:
    """The store is not held while copying, so calls go on meanwhile."""
    with locked(made_for(project) / "upkeep.lock", wait=False) as is_ours:
        if not is_ours:
            return
        with opened(project) as store:
            is_untidy = _is_time_to_tidy(store)
            if is_untidy:
                store.state["tidied"] = [time.time(), list(store.limits)]
                sweep(store.folder)
            if is_untidy or _is_too_full(store):
                _expire(store)
            uncopied = {path: file for path, file in store.files().items() if file.work and file.work.problem}
            waiting = {path: _with(file, problem=PENDING) for path, file in uncopied.items()}
            room, tips = room_of(store, waiting), _wanted_commits(store)
            store.state["has_backlog"] = True  # until it is done, should this process be killed
        done = copied(store.copies, store.base, waiting, room, float("inf"))
        late = store.copies.keep_held(file.work for file in done.values() if file.work)
        for name, wanted in tips.items():
            Repository(store, name).keep(wanted, afresh=is_untidy)
        with opened(project) as store:
            files = store.files()
            store.update({path: file for path, file in done.items() if files.get(path) == uncopied[path]})
            held = {path: late.get(file.work.stamp) for path, file in files.items() if file.work and file.work.problem}
            store.update({path: files[path]._replace(work=work) for path, work in held.items() if work})
            store.fill_in(late)
            store.copies.let_go(late)
            store.check_copies()
            if _is_too_full(store):
                _expire(store)
            store.state["has_backlog"] = any(file.work and file.work.problem == PENDING for file in files.values())


def _with(file: File, problem: str) -> File:
    return file._replace(work=file.work and file.work._replace(problem=problem))


def _wanted_commits(store: Store) -> dict[str, dict[str, str]]:
    dropped = [move for move in store.moves() if move.fate != MADE and move.commit]
    return {
        name: {move.commit: move.ref for move in dropped if move.repository == name} | to_keep(store, name)
        for name in store.state.get("refs", ())
    }


def _expire(store: Store) -> None:
    now, calls = time.time(), store.calls()
    old = [call for call in calls if now - call.time > store.limits.max_days * _DAY]
    calls = calls[len(old) :]
    store.remove(old, min((call.first for call in calls), default=store.look))

    # Present files first, then announced losses, then small files, and of those alike the newest.
    announced = {path for call in calls if not call.is_undone for path in call.announced or ()}
    ranks = {
        version.digest: (1, row.path not in announced, version.size > _LARGE, -row.look)
        for row in store.differences()
        for version in _versions([row.before, row.after])
    }
    ranks |= dict.fromkeys((version.digest for version in _versions(store.files().values())), (0, False, False, 0))
    sizes, room = store.copies.sizes(), store.limits.max_megabytes << 20
    spare = room // 20  # or the very next copy would be one too many
    for digest in sorted(ranks.keys() & sizes.keys(), key=ranks.__getitem__):
        if ranks[digest][0] == 0 or sizes[digest] <= room - spare:
            room -= sizes.pop(digest)
    store.copies.erase(sizes)
    store.check_copies()

    names = {*store.state.get("tips", ()), *(move.repository for move in store.moves())}
    in_use = {Repository(store, name).kept for name in names}
    for folder in set(store.folder.glob("commits/*")) - in_use:
        shutil.rmtree(folder)
    for file in store.folder.glob("*.tmp"):  # of a process that was killed
        file.unlink()


def _versions(files: Iterable[File]) -> Iterator[Version]:
    return (version for file in files for version in (file.work, file.staged) if version and version.digest)


def forget(project: Project, paths: Sequence[str]) -> int:
    """Erases every copy of the files at or under these absolute paths, or of all. Returns how many there were."""
    with locked(made_for(project) / "upkeep.lock"), opened(project) as store:
        digests = set(store.copies.sizes())
        if paths:
            names = [store.name(path) for path in paths]
            history = [(row.path, file) for row in store.differences() for file in (row.before, row.after)]
            files = [
                file for path, file in [*history, *store.files().items()] if any(is_inside(path, n) for n in names)
            ]
            digests &= {version.digest for version in _versions(files)}
        else:
            store.remove(store.calls(), store.look)
            for name in ("commits", "operations"):
                shutil.rmtree(store.folder / name, ignore_errors=True)
        for file in store.folder.glob("*.tmp"):
            file.unlink()
        store.copies.erase(digests)
        store.check_copies()
        return len(digests)


def gaps(store: Store) -> str:
    """What has no copy and will get none, in words."""
    missing = {path: file.work.problem for path, file in store.files().items() if file.work and file.work.problem}
    reasons = {path: why for path, why in missing.items() if why != PENDING and store.files()[path].marks != IN_OUTPUT}
    names = [shown(store, path) for path in heapq.nsmallest(NAMES_SHOWN, reasons)]
    for name in store.state.get("tips", ()):
        if Repository(store, name).is_too_large:
            names.insert(0, f"the commits in {shown(store, name)} that no remote has")
            reasons[name] = "over a quarter of checkpoints.max_megabytes"
    if not reasons:
        return ""
    why = "; ".join(reason for reason, _ in Counter(reasons.values()).most_common())
    return f"No copy is kept of {listed(names, len(reasons))} ({why}), so its loss could not be undone."
