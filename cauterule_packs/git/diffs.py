"""What a range, a commit, the index or the working tree changes, and the files on both sides."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git

_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=dirty")
ON_DISK = "on disk"  # in the place of an object's id


class Sides(NamedTuple):
    """A file's object ids. Empty where there is no file."""

    old: str
    new: str


class Commit(NamedTuple):
    id: str
    parents: list[str]
    message: str


class Diff(NamedTuple):
    files: dict[str, Sides]
    commits: list[Commit]


def uncommitted(git: Git, only_staged: bool) -> Diff:
    base = git.commit_of("HEAD") or git.run("hash-object", "-t", "tree", "--stdin")
    rows = git.paths("diff", "--no-relative", *_RAW, *["--cached"] * only_staged, base, "--")
    untracked = [] if only_staged else git.paths("ls-files", "-z", "--others", "--exclude-standard")
    return Diff(dict.fromkeys(untracked, Sides("", ON_DISK)) | _files(rows)[""], [])


def of_range(git: Git, revisions: str) -> Diff:
    """`A..B`, as a pull request shows it: what B did since it left A. B is HEAD by default."""
    start, _, end = revisions.replace("...", "..").partition("..")
    start, end = start or "HEAD", end or "HEAD"
    if start[0] == "-" or end[0] == "-" or not (base := git.lookup("merge-base", start, end)):
        unknown = next((name for name in (start, end) if not git.commit_of(name)), None)
        problem = f"`{unknown}` names no commit here" if unknown else f"`{start}` and `{end}` share no commit here"
        raise CauterError(f"{problem}. Give a range such as main..HEAD. In CI, fetch the whole history.")
    files = _files(git.paths("diff-tree", "-r", *_RAW, base, f"{end}^{{commit}}", "--"))[""]
    return Diff(files, _commits(git, "--reverse", f"{start}..{end}"))


def of_commits(git: Git, ids: Sequence[str]) -> list[Diff]:
    """Each against its first parent."""
    commits = _commits(git, "--no-walk=unsorted", *ids) if ids else []
    pairs = "".join(" ".join([each.id, *each.parents[:1]]) + "\n" for each in commits)
    listed = git.raw("diff-tree", "--stdin", "--root", "-r", *_RAW, stdin=pairs.encode())
    files = _files([os.fsdecode(row) for row in listed.split(b"\0") if row])
    return [Diff(files.get(each.id, {}), [each]) for each in commits]


def sizes(git: Git, object_ids: Iterable[str]) -> dict[str, int]:
    """Of those that are files."""
    wanted = "".join(f"{each}\n" for each in object_ids).encode()
    rows = map(str.split, git.run("cat-file", "--batch-check", "--buffer", stdin=wanted).splitlines() if wanted else ())
    return {row[0]: int(row[2]) for row in rows if row[1] == "blob"}


def _commits(git: Git, *revisions: str) -> list[Commit]:
    rows = git.paths("log", "-z", "--no-show-signature", "--encoding=UTF-8", "--format=%H %P%n%B", *revisions, "--")
    heads = ((row.partition("\n")[0].split(), row.partition("\n")[2]) for row in rows)
    return [Commit(ids[0], ids[1:], message) for ids, message in heads]


def _files(rows: list[str]) -> dict[str, dict[str, Sides]]:
    """By the commit that heads them, if any."""
    found: dict[str, dict[str, Sides]] = {"": {}}
    files, remaining = found[""], iter(rows)
    for row in remaining:
        if not row.startswith(":"):
            files = found[row.strip()] = {}
            continue
        old_mode, new_mode, old, new, _ = row[1:].split()
        new = new if new.strip("0") else ON_DISK
        files[next(remaining)] = Sides(old if int(old_mode) else "", new if int(new_mode) else "")
    return found
