"""Commits of our own files that leave the rest of the user's index and working tree alone."""

import contextlib
import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.files import locked, write_atomically
from cauterule_packs.git.process import FILE_MODE, FOLDER_MODE, LINK_MODE, Git, GitError, operation_in_progress
from cauterule_packs.git.variables import OWN_COMMIT_VARIABLE
from cauterule_packs.project import Project

FileChanges = Mapping[str, bytes | None]  # by path from the root; None deletes


def commit_on_branch(project: Project, branch: str, changes: FileChanges, message: str, base: str = "HEAD") -> str:
    """Commit on top of `base`, and point the branch there.

    Built from git's objects alone: there is no checkout, no index and no hook, so the repository's size and its
    hooks' needs do not matter. The user's identity and signing apply.
    """
    git = Git(project.root, hooks=False)
    parent = git.commit_of(base)
    if parent is None:
        raise CauterError(f"there is no commit at {base} for the branch {branch} to start from. Make a first commit.")
    if f"branch refs/heads/{branch}" in git.run("worktree", "list", "--porcelain").splitlines():
        raise CauterError(f"the branch {branch} is checked out, so it was not moved. Switch to another branch.")
    previous = git.commit_of(f"refs/heads/{branch}")
    tree = _edited_tree(git, parent, _stored(git, changes)) or git.run("mktree")
    signing = ["-S"] if git.lookup("config", "--type=bool", "commit.gpgSign") == "true" else []
    try:
        commit = git.run("commit-tree", *signing, "-p", parent, tree, stdin=message.encode())
    except GitError as error:
        raise _refused(error) from error
    git.run("update-ref", "-m", "cauter", f"refs/heads/{branch}", commit, previous or "")
    return commit


def commit_here(project: Project, changes: FileChanges, message: str) -> str:
    """Commit only these files on the current branch. If git refuses, they are put back as they were."""
    if operation := operation_in_progress(project.git_dir):
        raise CauterError(f"{operation} is in progress in {project.root}. Finish it, or use --branch.")
    git = Git(project.root, {OWN_COMMIT_VARIABLE: "1"})
    if git.current_branch() is None:
        raise CauterError("HEAD is detached, where a commit is easily lost. Switch to a branch, or use --branch.")
    with locked(project.commit_lock):
        _undo_commit(project)
        files = {path: [_as_text(_content(project, path)), _as_text(new)] for path, new in changes.items()}
        staged = git.run("ls-files", "--stage", "-z", "--", *changes)
        write_atomically(project.commit_journal, json.dumps({"files": files, "staged": staged}))
        try:
            _write(project.root, changes)
            _commit(git, changes, message)
        except BaseException:
            with contextlib.suppress(GitError):  # git may still hold the index, and the next command tries again
                _undo_commit(project, whatever_they_hold=True)
            raise
        project.commit_journal.unlink()
    return git.run("rev-parse", "HEAD")


def undo_killed_commit(project: Project) -> None:
    """A rule that was written and never committed would be active with no review."""
    with contextlib.suppress(OSError, CauterError), locked(project.commit_lock, wait=False) as ours:
        if ours:
            _undo_commit(project)


def _undo_commit(project: Project, whatever_they_hold: bool = False) -> None:
    """A hook may have reformatted our files. After a kill, it may as well be a person who changed them."""
    if not project.commit_journal.exists():
        return
    journal, git = json.loads(project.commit_journal.read_bytes()), Git(project.root)
    files = journal["files"]
    is_as_we_left_it = all(_as_text(_content(project, path)) in versions for path, versions in files.items())
    is_uncommitted = git.run("status", "--porcelain", "--ignored", "--untracked-files=all", "--", *files)
    if is_uncommitted and (whatever_they_hold or is_as_we_left_it):
        _write(project.root, {path: None if old is None else old.encode("latin-1") for path, (old, _) in files.items()})
        git.run("update-index", "--force-remove", "--", *files)
        git.run("update-index", "-z", "--index-info", stdin=os.fsencode(journal["staged"]))
    project.commit_journal.unlink()


def _content(project: Project, path: str) -> bytes | None:
    return (project.root / path).read_bytes() if (project.root / path).exists() else None


def _as_text(content: bytes | None) -> str | None:
    return None if content is None else content.decode("latin-1")


def _write(root: Path, changes: FileChanges) -> None:
    for path, content in changes.items():
        if content is None:
            (root / path).unlink(missing_ok=True)
        else:
            write_atomically(root / path, content)


def _commit(git: Git, changes: FileChanges, message: str) -> None:
    """No content is staged, so that a commit of the user's cannot take it along if we are killed."""
    written = [path for path, content in changes.items() if content is not None]
    git.run("-c", "core.sparseCheckout=false", "add", "--intent-to-add", "--force", "--", *written)
    try:
        git.run("commit", "--quiet", "--cleanup=whitespace", "--file=-", "--", *changes, stdin=message.encode())
    except GitError as error:
        raise _refused(error) from error


def _refused(error: GitError) -> FindingError:
    return FindingError(f"git refused the commit, and nothing was changed. Fix this, and try again:\n{error.detail}")


def _stored(git: Git, changes: FileChanges) -> dict[str, str | None]:
    """The object id of each new content, from one start of git."""
    contents = {path: content for path, content in changes.items() if content is not None}
    with tempfile.TemporaryDirectory(prefix="cauter-") as folder:
        files = [Path(folder, str(number)) for number in range(len(contents))]
        for file, content in zip(files, contents.values(), strict=True):
            file.write_bytes(content)
        listing = b"".join(os.fsencode(file) + b"\n" for file in files)
        object_ids = git.run("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=listing).split()
    return dict.fromkeys(changes) | dict(zip(contents, object_ids, strict=True))


def _edited_tree(git: Git, tree: str | None, blobs: Mapping[str, str | None]) -> str | None:
    """Only the folders on the way to a change are read and written. None if nothing is left in it."""
    rows = (row.split("\t", 1) for row in (git.paths("ls-tree", "-z", "--full-tree", tree) if tree else ()))
    entries = {name: facts.split() for facts, name in rows}
    below: dict[str, dict[str, str | None]] = defaultdict(dict)
    for path, blob in blobs.items():
        name, _, rest = path.partition("/")
        if rest:
            below[name][rest] = blob
            continue
        mode, kind, _ = entries.pop(name, (FILE_MODE, "blob", ""))
        if blob:
            entries[name] = [mode if kind == "blob" and mode != LINK_MODE else FILE_MODE, "blob", blob]
    for name, inner in below.items():
        mode, _, subtree = entries.pop(name, (FOLDER_MODE, "tree", ""))
        if mode != FOLDER_MODE:
            raise CauterError(
                f"`{name}` is a link or a submodule, so no branch can hold files in it. Make it a folder."
            )
        if edited := _edited_tree(git, subtree, inner):
            entries[name] = [FOLDER_MODE, "tree", edited]
    listing = "".join(f"{' '.join(facts)}\t{name}\0" for name, facts in entries.items())
    # Without --missing, a partial clone would fetch every blob that the folder lists.
    return git.run("mktree", "-z", "--missing", stdin=os.fsencode(listing)) if entries else None
