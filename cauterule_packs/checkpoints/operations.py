"""A merge, rebase, cherry-pick or revert that is under way, so that it can go on after a call has given it up."""

import os
import shutil
from pathlib import Path

from cauterule_packs.checkpoints.commits import Repository
from cauterule_packs.checkpoints.model import Record
from cauterule_packs.checkpoints.store import Store
from cauterule_packs.errors import CauterError

_SIGNS = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
_OTHERS = ("sharedindex.*", "ORIG_HEAD", "REBASE_HEAD", "MERGE_MSG", "MERGE_MODE", "MERGE_AUTOSTASH", "sequencer")
_MOST_KEPT = 20
_TEMPORARY = "cauter-undo.tmp"


def keep(store: Store, call: Record) -> None:
    """Git's own record of it, with the index that holds its conflicts."""
    if _is_under_way(store) and (store.project.git_dir / "index").exists():
        for old in sorted(store.folder.glob("operations/*"))[:-_MOST_KEPT]:
            shutil.rmtree(old)
        (folder := _folder(store, call)).mkdir(parents=True, exist_ok=True)
        shutil.copyfile(store.project.git_dir / "index", folder / "index")
        _copy(store.project.git_dir, folder)
        (folder / "commit").write_text(store.trees[store.tree].head)


def can_resume(store: Store, call: Record) -> bool:
    """Whether it was given up and not finished, and HEAD has stayed where that left it."""
    folder = _folder(store, call)
    if call.tree != store.tree or _is_under_way(store) or not (folder / "commit").exists():
        return False
    start = next(folder.glob("rebase-*/orig-head"), next(folder.glob("sequencer/head"), folder / "commit"))
    return store.git(store.tree).commit_of("HEAD") == start.read_text().strip()


def resume(store: Store, call: Record) -> None:
    """Once the working files are back."""
    folder, git = _folder(store, call), store.git(store.tree)
    commit, is_detached = (folder / "commit").read_text(), any(folder.glob("rebase-*"))
    Repository(store, store.name(store.project.common_dir)).bring_back([commit])
    shutil.copyfile(folder / "index", temporary := store.project.git_dir / _TEMPORARY)
    try:
        (lock := temporary.with_name("index.lock")).touch(exist_ok=False)  # as git takes it
    except FileExistsError:
        temporary.unlink()
        raise CauterError(f"another git command holds {lock}. Undo again when it has ended") from None
    temporary.replace(lock)
    lock.replace(lock.with_name("index"))
    git.run("update-ref", "-m", "cauter undo", *(["--no-deref"] if is_detached else []), "HEAD", commit)
    _copy(folder, store.project.git_dir)


def _is_under_way(store: Store) -> bool:
    return any(os.path.exists(f"{store.project.git_dir}/{name}") for name in _SIGNS)


def _folder(store: Store, call: Record) -> Path:
    return store.folder / "operations" / f"{call.id:09}"


def _copy(source: Path, target: Path) -> None:
    for path in (path for pattern in (*_OTHERS, *_SIGNS) for path in source.glob(pattern)):
        if path.is_dir():
            shutil.copytree(path, target / path.name, dirs_exist_ok=True)
        else:
            shutil.copyfile(path, target / _TEMPORARY)
            os.replace(target / _TEMPORARY, target / path.name)
