"""The packs that are written in a repository, as against those that are installed in it."""

import posixpath
import re
from pathlib import Path

from cauterule_packs.files import decoded
from cauterule_packs.git.process import Git
from cauterule_packs.packs.contents import licence_paths
from cauterule_packs.packs.suggest import is_own_code
from cauterule_packs.rules.files import pack_rule_files
from cauterule_packs.rules.rule_tests import FIXTURES

_MANIFEST = r"(?:.*/)?pack\.ya?ml"  # many projects have a `manifest.yaml` of another kind


def paths_of_packs(git: Git, commit: str) -> list[str]:
    """The files and folders that a review must have of that commit."""
    paths = git.paths("ls-tree", "-r", "-z", "--name-only", "--full-tree", commit)
    folders = set(_folders(paths))
    names = [posixpath.split(path) for path in paths if posixpath.dirname(path) in folders]
    loose = [(folder, name) for folder, name in names if name.endswith((".yaml", ".yml")) or licence_paths([name])]
    return [posixpath.join(*each) for each in (*loose, *((at, name) for at in folders for name in ("rules", FIXTURES)))]


def packs_written_in(root: Path) -> list[Path]:
    """In a working tree, or in the scratch copy of a commit. Other tools have a `pack.yaml` too, and other rules."""
    if (root / ".git").exists():
        paths = Git(root).paths("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", "*pack.y*ml")
    else:
        paths = [path.relative_to(root).as_posix() for path in root.rglob("pack.y*ml")]
    folders = [root / folder for folder in _folders([path for path in paths if (root / path).is_file()])]
    return [folder for folder in folders if any(map(_is_rule, pack_rule_files(folder)))]


def _folders(paths: list[str]) -> list[str]:
    manifests = (path for path in paths if re.fullmatch(_MANIFEST, path) and not re.search(r"(^|/)\.", path))
    return sorted({posixpath.dirname(path) for path in manifests if is_own_code(posixpath.dirname(path))})


def _is_rule(path: Path) -> bool:
    return path.is_file() and all(key in decoded(path.read_bytes()) for key in ("trigger", "directive"))
