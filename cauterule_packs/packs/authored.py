"""The packs that are written in a repository, as against those that are installed in it."""

import contextlib
import posixpath
import re
from collections.abc import Container
from pathlib import Path

from cauterule_packs.files import decoded
from cauterule_packs.git.look import NoAnswerError, look
from cauterule_packs.git.process import Git
from cauterule_packs.packs.contents import licence_paths
from cauterule_packs.packs.suggest import is_own_code
from cauterule_packs.rules.files import pack_rule_files
from cauterule_packs.rules.rule_tests import FIXTURES

_MANIFEST = r"(?:.*/)?pack\.ya?ml"  # many projects have a `manifest.yaml` of another kind
_NAME = "*pack.y*ml"
_NOT_IGNORED = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--")


def paths_of_packs(git: Git, commit: str, among: Container[str]) -> list[str]:
    """The files and folders that a review must have of that commit, for the packs among those folders."""
    paths = git.paths("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit)
    folders = set(_folders(paths, among))
    names = [posixpath.split(path) for path in paths if posixpath.dirname(path) in folders]
    loose = [(folder, name) for folder, name in names if name.endswith((".yaml", ".yml")) or licence_paths([name])]
    return [posixpath.join(*each) for each in (*loose, *((at, name) for at in folders for name in ("rules", FIXTURES)))]


def packs_written_in(root: Path, among: Container[str] | None = None) -> list[Path]:
    """In a working tree, or in the scratch copy of a commit. Other tools have a `pack.yaml` too, and other rules."""
    folders = [root / folder for folder in _folders([path for path in _listed(root) if (root / path).is_file()], among)]
    return [folder for folder in folders if any(map(_is_rule, pack_rule_files(folder)))]


def _listed(root: Path) -> list[str]:
    with contextlib.suppress(NoAnswerError):
        if (root / ".git").exists() and (found := look(root, *_NOT_IGNORED, _NAME, timeout=60)) is not None:
            return found.split("\0")
    return [path.relative_to(root).as_posix() for path in root.rglob(_NAME)]


def _folders(paths: list[str], among: Container[str] | None) -> list[str]:
    manifests = (path for path in paths if re.fullmatch(_MANIFEST, path) and not re.search(r"(^|/)\.", path))
    folders = {posixpath.dirname(path) for path in manifests}
    return sorted(each for each in folders if is_own_code(each) and (among is None or each in among))


def _is_rule(path: Path) -> bool:
    return path.is_file() and all(key in decoded(path.read_bytes()) for key in ("trigger", "directive"))
