"""What a command that deletes or replaces files would lose."""

import fnmatch
import glob
import itertools
import os
import re
from collections.abc import Callable
from pathlib import Path

from cauterule_packs.git.look import look
from cauterule_packs.project import find_project
from cauterule_packs.safety.effects import Effect, Reach
from cauterule_packs.safety.scripts import first_stage
from cauterule_packs.safety.system import overwritten_files
from cauterule_packs.safety.work import NOTHING, Site, Stake, Unsaved, is_generated, together
from cauterule_packs.shell.files import running_code
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import words

_MOST_PATHS = 500
_SYSTEM_DATA = r"/(?:var/lib/(?!apt/)|var/www|etc|srv|data|mnt)(?:/|$|(?<=/))"  # often hidden from this user
# Alone in its word, so that it removes nothing if it is not set.
_SCRATCH_VARIABLE = r"(?i)\$\{?(?:\w+_)?(?:te?mp|scratch|build|cache|debug)(?:_?dir|_path)?\}?"
_NAME_TESTS = ("-name", "-iname", "-path", "-ipath", "-wholename")
_TREE_IN_CODE = (
    r"""(?:rmtree|remove_tree|rm_rf?|\b(?:rm(?:dir)?|remove)(?:Sync)?)[( ] *(?:[\w.]+\()*"""
    r"""((?:(?:['"]os['"]\))?[\w.]*home(?:dir)?\(\)|[\w.]+\[['"]HOME['"]\]|process\.env\.HOME) *[/,+] *)?"""
    r"""['"]([^'"\n]+)['"]"""
)
_HISTORY = Stake("a repository's history")
_OF_HISTORY = ("HEAD", "objects", "refs", "packed-refs", "reftable", "logs", "modules", "worktrees")
_WRITE_THROUGH_A_LINK = ("cp", "dd", "tee", "truncate", "shred", "rsync")  # as a redirection does

_Filter = Callable[[Unsaved], bool]


def file_loss(effect: Effect, site: Site) -> Stake | None:
    """None where it cannot be known."""
    call = effect.call
    lister = _lister(call)
    if lister and lister.program == "find":
        return _found_loss(lister.arguments, site)
    if lister and lister.program not in ("echo", "printf"):
        return _listed_loss(lister, site)
    targets = _targets(call)
    if targets is None or (not targets and call.program == "rm" and re.search("xargs|parallel", call.source)):
        return None
    if effect.doubtful and call.program in ("mv", "cp") and _was_written(call.operands[0], effect):
        targets = [each for each in targets if not _is_left_to_undo(each, site)]  # an edit by way of a second file
    if any(_names_a_repository(each, effect, site) for each in targets):
        return _HISTORY
    if deep := next((each for each in targets if "**/" in each), None):
        folder, _, name = deep.partition("**/")
        return _found_loss([folder or ".", "-name", name.rpartition("/")[2]], site)
    targets += [each for target in targets for each in _moved_into(target, effect)]
    targets = [each for each in targets if not _was_made(each, effect, site)]
    followed = targets if call.program in _WRITE_THROUGH_A_LINK else [each.target for each in call.redirects]
    targets = [f"{each}/" if each in followed and site.path(each) else each for each in targets]
    return _loss(targets, site, effect.reach is Reach.DOUBTFUL)


def _targets(call: Command) -> list[str] | None:
    if call.facts.copies and "recursive-delete" in call.risks:
        return None if ":" in "".join(call.operands[-1:]) else call.operands[-1:]
    if call.known_kind == "interpreter":
        trees = re.findall(_TREE_IN_CODE, running_code(call))
        return [f"~/{path.lstrip('/')}" if in_home else path for in_home, path in trees] + overwritten_files(call)
    if call.program == "mv" and call.arguments[-1:] == ["/dev/null"]:
        return call.operands[:-1]
    targets = overwritten_files(call)
    if any(each.startswith("/dev/") and each != "/dev/null" for each in targets):
        return None
    return targets if targets or call.program == "rm" else None


def _lister(call: Command) -> Command | None:
    """The command whose output names the files that the call deletes."""
    command = call.runner or call
    if command.program == "find":
        return command
    if call.program not in ("rm", "unlink", "shred"):
        return None
    if command.piped_from and re.search(r"xargs|parallel", command.prefix):
        return first_stage(command)
    commands = parse(f": {' '.join(call.arguments)}").commands if re.search(r"\$\(|`", call.code) else ()
    listers = (each for each in commands if each.substituted and (each.facts.lists_files or each.program == "cat"))
    return next(listers, None)


def _listed_loss(lister: Command, site: Site) -> Stake | None:
    """We do not run it, so all that it could list counts."""
    operands = lister.operands
    if lister.program == "git" and "rev-parse" in operands:
        return None
    places = operands if lister.program == "ls" else operands[1:] if lister.program in ("grep", "rg") else []
    return _loss(places or ["."], site, only=lambda _: True)


def _moved_into(path: str, effect: Effect) -> list[str]:
    """What the line may have moved there first."""
    moves = (call.operands for call in effect.before if call.program == "mv" and call.operands)
    into = (sources for *sources, target in moves if path.startswith(target.rstrip("/")) or target.startswith(path))
    return [each for sources in into for each in sources]


def _found_loss(search: list[str], site: Site) -> Stake | None:
    roots = list(itertools.takewhile(lambda word: word[:1] not in "-(!", search)) or ["."]
    if "-empty" in search:
        return NOTHING
    tests = zip(["", *search], search, search[1:], strict=False)
    names = [name.lower() for before, test, name in tests if test in _NAME_TESTS and before not in ("!", "-not")]
    if "-prune" in search and "-o" in search:  # the names may be those that it keeps
        names = []
    if any(fnmatch.fnmatch(".git", name.rpartition("/")[2]) for name in names if "git" in name):
        return _HISTORY
    if names and all(is_generated(name.replace("*", "x"), site.path(".") is None) for name in names):
        return NOTHING

    def is_found(file: Unsaved) -> bool:
        spellings = [f"./{file.path}".lower(), *file.path.lower().split("/")]
        return any(fnmatch.filter(spellings, name) for name in names)

    return _loss(roots, site, only=is_found if names else None)


def _names_a_repository(path: str, effect: Effect, site: Site) -> bool:
    """Whether or not it seems to be there: after a `cd` that failed, it is another."""
    is_fresh = any(
        call.program in ("git", "cp") and {"clone", "-r", "-R", "-a"} & set(call.arguments) for call in effect.before
    )
    return bool(re.fullmatch(r"(?:.*/)?\.git/?\*?", path)) and not site.is_scratch(path) and not is_fresh


def _was_written(path: str, effect: Effect) -> bool:
    return any(each.target == path for call in effect.before for each in call.redirects)


def _is_left_to_undo(target: str, site: Site) -> bool:
    path = site.path(target)
    if path and site.run:
        return site.run.watches(Path(os.path.realpath(path)))
    return not path or bool(find_project(path))


def _was_made(path: str, effect: Effect, site: Site) -> bool:
    """By the line itself. Where the folder can be looked at, what does not exist yet holds nothing anyway."""
    makes = (call for call in effect.before if call.program in ("mkdir", "git", "cp", "python"))
    return site.path(path) is None and any(path.rstrip("/") in call.arguments for call in makes)


def _loss(targets: list[str], site: Site, files_only: bool = False, only: _Filter | None = None) -> Stake | None:
    """`only` picks what a search deletes, of all that lies under the targets. A link is followed if a `/` ends it."""
    paths: list[str] = []
    for target in (each for each in targets if each.rstrip("/") != "/dev/null" and not site.is_scratch(each)):
        if re.match(_SYSTEM_DATA, target) and not files_only and not os.access(target, os.R_OK):
            return None
        if re.match(r"[\w.-]+/(?!.*\.\.)", target):  # below a folder that it names, a variable may be any name
            target = re.sub(r"\$\w+|\$\{\w+\}", "*", target)
        if (path := site.path(target)) is not None:
            found = _matches(path, site.path(".") or "", follow=os.path.basename(target) in ("", "."))
            paths += [each for each in found if not files_only or os.path.isfile(each)]
        elif not is_generated(f"{site.folder or ''}/{target}", by_name_alone=True) and not re.fullmatch(
            _SCRATCH_VARIABLE, target
        ):
            return None
    if len(paths) > _MOST_PATHS:
        return None
    by_root: dict[Path, list[str]] = {}
    stakes: list[Stake | None] = []
    for path in paths:
        if not only and (".git" in Path(path).parts or os.path.lexists(f"{path}/.git")):
            stakes.append(_repository_loss(Path(path), site))
        elif project := find_project(Path(path)):
            by_root.setdefault(project.root, []).append(project.relative(path) or ".")
        elif _holds_files(path) and not site.is_runs_scratch(path):
            stakes.append(Stake(f"{path}, which is in no repository"))
    for root, inside in by_root.items():
        files = site.work(str(root), [f":(literal){each}" for each in inside], untracked=True)
        files = files and list(filter(only, files))
        # A folder that git tracks is more than a scratch of the agent's.
        by_name = bool(files) and (files_only or look(root, "--literal-pathspecs", "ls-files", "--", *inside) == "")
        stakes.append(site.stake(files, by_name))
    return together(stakes)


def _matches(path: str, folder: str, follow: bool) -> list[str]:
    """What exists of a path or a glob. Removing a link leaves what it points to."""
    found = [path]
    if not os.path.lexists(path) and re.search(r"[*?\[]", path):
        found = glob.glob(glob.escape(folder) + path.removeprefix(folder) if path.startswith(folder) else path)
    return [os.path.realpath(each) for each in found if os.path.exists(each) and (follow or not os.path.islink(each))]


def _repository_loss(path: Path, site: Site) -> Stake | None:
    """For a path that is a repository or a worktree, or lies in a repository's own folder."""
    if ".git" in path.parts:
        inner = path.parts[path.parts.index(".git") + 1 :]
        if path.suffix == ".lock" or path.name.endswith("_EDITMSG") or (inner[1:] and site.keeps([path])):
            return NOTHING  # a hook with a copy is left to the checkpoint, as an ignored file is
        return (
            Stake(f".git/{'/'.join(inner)}, which no commit holds")
            if inner and inner[0] not in _OF_HISTORY
            else _HISTORY
        )
    if (path / ".git").is_dir() and not is_generated(str(path)):
        return Stake(f"the repository {path.name}")
    return site.stake(site.work(str(path), untracked=True) or [], by_name=True)


def _holds_files(path: str) -> bool:
    if is_generated(path) or any(f"/{each}/" in path for each in words("thrown-away")):
        return False
    return not os.path.isdir(path) or next(os.scandir(path), None) is not None
