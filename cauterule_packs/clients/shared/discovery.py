"""Where the agents on this machine keep their transcripts of a repository."""

import itertools
import os
import re
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.clients.client import Place
from cauterule_packs.clients.shared.fields import string
from cauterule_packs.clients.shared.rows import rows_in
from cauterule_packs.project import Project, find_project

_ROWS_TO_FIND_A_FOLDER = 200
_NAME_LIMIT = 200  # a longer folder name is cut there and given a hash


def worktree_roots(project: Project) -> list[str]:
    """This worktree, the main one, and every linked one that git still knows of."""
    roots = [project.root]
    if project.common_dir.name == ".git":
        roots.append(project.common_dir.parent)
    for pointer in sorted(project.common_dir.glob("worktrees/*/gitdir")):
        roots.append(Path(os.path.realpath(pointer.parent / first_line(pointer))).parent)
    return list(dict.fromkeys(map(str, roots)))


def named_after(projects: Path, roots: Sequence[str]) -> Place:
    """A first choice by name. `app-2` and `app/2` share one, so the folder in the rows decides."""
    names = tuple(re.sub(r"[^A-Za-z0-9]+", "-", root)[: _NAME_LIMIT // 2].rstrip("-") for root in roots)
    folders = [each for each in projects.glob("*") if re.sub("-+", "-", each.name).startswith(names)]
    return Place(projects, [file for each in folders for file in each.rglob("*.jsonl")], lambda row: row.get("cwd"))


def began_in(file: Path, place: Place, roots: Sequence[str]) -> bool:
    if place.began_in is None:
        return True
    try:
        rows = itertools.islice(rows_in(file, lambda line, reason: None), _ROWS_TO_FIND_A_FOLDER)
        folders = (string(place.began_in(row)) for _, row in rows)
        return file.is_file() and is_ours(next(filter(None, folders), ""), roots)
    except OSError:
        return False  # nothing says that it is this repository's


def is_ours(folder: str, roots: Sequence[str]) -> bool:
    if not os.path.isabs(folder) or not folder.isprintable():
        return False
    real = Path(os.path.realpath(folder))
    if not any(real.is_relative_to(root) for root in roots):
        return False
    nearest = find_project(real)  # another repository may lie inside ours
    return nearest is None or str(nearest.root) in roots or not any(nearest.root.is_relative_to(each) for each in roots)


def first_line(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes()).partition("\n")[0].strip()
    except OSError:
        return ""
