"""What ties a project to its own path. A back end that cannot mount has only a copy at another."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cauterule_packs.git.process import LINK_MODE, Git, GitError
from cauterule_packs.sandbox.choice import chosen_backend
from cauterule_packs.sandbox.restore import RestoredTree
from cauterule_packs.text import one_line

_EDITABLE_INSTALLS = ("*.pth", "*.egg-link", "__editable__*.py", "_editable_impl_*.py")


def tie_to_own_path(tree: RestoredTree) -> str | None:
    """The first thing that would reach for the real folder, and not for the copy."""
    if chosen_backend().CAN_MOUNT:
        return None
    ties = (_editable_installs(tree), _linked_packages(tree), _absolute_paths(tree))
    return next((tie for kind in ties for tie in kind), None)


def names_own_path(tree: RestoredTree, texts: Iterable[str]) -> bool:
    """Whether one names a file in the real folder that the sandbox does not have there."""
    if chosen_backend().CAN_MOUNT:
        return False
    path = rf"(?<![\w./-]){re.escape(tree.snapshot.root)}(?![\w.-])[^\s'\":;]*"
    return any(_is_hidden(tree, Path(found)) for text in texts for found in re.findall(path, text))


def file_naming_own_path(tree: RestoredTree) -> str | None:
    """Not yet a tie, since it may be a note. It is the likely cause once the copy has behaved differently."""
    if chosen_backend().CAN_MOUNT:
        return None
    with contextlib.suppress(GitError):  # no file has it
        rows = Git(tree.folder).raw("grep", "-IFz", "-e", tree.snapshot.root, tree.tree)
        for name, line in re.findall(r"(?m)^\w+:([^\0]+)\0(.*)", os.fsdecode(rows)):
            if names_own_path(tree, [line]):
                return str(name)
    return None


def _is_hidden(tree: RestoredTree, path: Path) -> bool:
    return path.is_relative_to(tree.snapshot.root) and not any(path.is_relative_to(real) for real, _ in tree.view.lent)


def _editable_installs(tree: RestoredTree) -> Iterator[str]:
    libraries = [*(real / "lib" for real, _ in tree.view.lent), *tree.view.needs.shown]
    sites = [site for each in libraries for site in (*each.glob("python*/site-packages"), each / "site-packages")]
    for file in (file for site in sites for name in _EDITABLE_INSTALLS for file in site.glob(name)):
        if names_own_path(tree, [os.fsdecode(file.read_bytes())]):
            yield f"an editable install (`{one_line(file.name)}`)"


def _linked_packages(tree: RestoredTree) -> Iterator[str]:
    """A workspace's own packages are links out of node_modules."""
    for real, at in tree.view.lent:
        for package in (*real.glob("*"), *real.glob("@*/*")) if at.name == "node_modules" else ():
            if package.is_symlink() and _is_hidden(tree, Path(os.path.realpath(package))):
                yield f"a linked package (`{one_line(str(package.relative_to(real.parent)))}`)"


def _absolute_paths(tree: RestoredTree) -> Iterator[str]:
    for mode, _, _, name in Git(tree.folder).tree(tree.tree):
        if mode == LINK_MODE and _is_hidden(tree, (tree.folder / name).readlink()):
            yield f"an absolute link (`{one_line(name)}`)"
        elif mode == "100755":
            with (tree.folder / name).open("rb") as script:
                first_line = os.fsdecode(script.readline(1024))
            if first_line.startswith("#!") and names_own_path(tree, [first_line]):
                yield f"an absolute shebang (`{one_line(name)}`)"
