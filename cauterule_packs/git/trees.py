"""A project's rules as a commit or the index has them, laid out in a scratch folder for the usual readers."""

import contextlib
import posixpath
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from cauterule_packs.git.process import LINK_MODE, SUBMODULE_MODE, Git, TreeEntry
from cauterule_packs.project import FOLDER, Project


@contextlib.contextmanager
def project_at(project: Project, commit: str | None, also: Sequence[str] = ()) -> Iterator[Project]:
    """With no commit, what is staged. `also` are further files and folders. History and caches stay the real ones."""
    git = Git(project.root, {"GIT_LITERAL_PATHSPECS": "1"}, keep_index=True)
    entries = git.tree(commit, FOLDER, *also) if commit else _staged(git, FOLDER, *also)
    entries = [each for each in entries if each.mode != SUBMODULE_MODE and ".." not in each.path.split("/")]
    blobs = git.blobs(each.object_id for each in entries)
    with tempfile.TemporaryDirectory(prefix="cauter-") as folder:
        root = Path(folder).resolve()
        for parent in {posixpath.dirname(each.path) for each in entries}:
            (root / parent).mkdir(parents=True, exist_ok=True)
        for entry in entries:
            data = blobs[entry.object_id]
            (root / entry.path).write_bytes(_linked(git, commit, entry, data) if entry.mode == LINK_MODE else data)
        yield Project(root, project.git_dir, project.common_dir)


def _staged(git: Git, *paths: str) -> list[TreeEntry]:
    """Less the files of `git add --intent-to-add`, which the index lists and a commit leaves out."""
    intended = set(git.paths("diff-files", "-z", "--name-only", "--diff-filter=A", "--", *paths))
    entries = {}
    for row in git.paths("ls-files", "--stage", "-z", "--", *paths):
        facts, path = row.split("\t", 1)
        mode, object_id, _ = facts.split()
        if path not in intended:
            entries[path] = TreeEntry(mode, object_id, 0, path)
    return list(entries.values())


def _linked(git: Git, commit: str | None, link: TreeEntry, target: bytes) -> bytes:
    """A link is followed within the same tree, and never out to this machine's files."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(link.path), target.decode(errors="replace")))
    found = git.file_at(commit or ":0", path)
    return target if found is None else found
