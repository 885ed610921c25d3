"""`cauter uninstall`: all that we put into a clone or a home folder. Everything is listed before anything goes."""

import contextlib
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cauterule_packs import bundled
from cauterule_packs.checkpoints.place import folder_of
from cauterule_packs.clients import AGENTS
from cauterule_packs.files import locked, write_atomically
from cauterule_packs.git.process import Git
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.instructions.export import FileChange
from cauterule_packs.instructions.removal import export_removals
from cauterule_packs.learn.across_projects import lessons_file
from cauterule_packs.learn.proposals import SOURCE as PROPOSED
from cauterule_packs.packs.installed import INTACT, read_installed
from cauterule_packs.packs.pins import pin_bytes
from cauterule_packs.project import Project, User, base_folder, cache_folder, find_project
from cauterule_packs.review.branches import BRANCH_PREFIX
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.files import rule_files
from cauterule_packs.setup import agents as agent_hooks
from cauterule_packs.setup import mcp
from cauterule_packs.setup.steps import end_processes, has_starter_config
from cauterule_packs.sync.identity import Identity
from cauterule_packs.sync.mirror import PREFIX

_LEARNER_PATIENCE = 60
_WHO_MOVED = ("log", "--walk-reflogs", "--no-show-signature", "--format=%gs")


class Removal(NamedTuple):
    kind: str
    names: list[str]  # files, or refs
    remove: Callable[[], object]


class Plan(NamedTuple):
    removals: list[Removal]  # in the order in which they must go: the state, which knows what files had before, last
    kept: list[tuple[str, str]]  # each with the reason

    def carry_out(self) -> None:
        for each in self.removals:
            each.remove()


def plan_uninstall(project: Project, with_rules: bool) -> Plan:
    """Changes nothing, and raises for a file of ours that cannot be edited."""
    plan = Plan([], [])

    def add(kind: str, paths: list[Path], remove: Callable[[], object] | None = None) -> None:
        paths = [path for path in dict.fromkeys(paths) if os.path.lexists(path)]
        if paths or remove:
            plan.removals.append(Removal(kind, list(map(project.shown, paths)), remove or partial(_delete, paths)))

    def add_state(kind: str, place: Project) -> None:
        kept = _written_candidates(place)
        plan.kept.extend((project.shown(each), "you may have written in this candidate") for each in kept)
        kept += [Candidates(place).copy_of(each.stem) for each in kept]  # by which an edit is known next time
        add("candidates", _all_but(rule_files(place.candidates_folder), kept))
        paths = _all_but([place.shared_state, *_states(place)], kept)
        add(kind, paths, partial(_drop_state, place, kept))

    places = [project] if project.is_user else _worktrees(project)
    for each in places:
        for agent in [name for name in AGENTS if mcp.is_registered(each, name)]:
            add("MCP server", [mcp.path_of(each, agent)], partial(mcp.unregister, each, agent))
        add("agent hooks", agent_hooks.files_with_ours(each), partial(_unhook, each))
        if not project.is_user:
            add("git hooks", git_hooks.files_with_ours(each), partial(git_hooks.uninstall, each))
            changes = export_removals(each)
            add("export", [change.path for change in changes], partial(_take_out, each, changes))
        add("rules and config" if with_rules else "our files", *_in_folder(each, with_rules, plan))
    if isinstance(project, User):
        for each in _visited(project):
            if shared_ref(each):
                plan.kept.append((str(each.shared_state), "it has shared evidence; run `cauter uninstall` there"))
                continue
            add_state("history", each)
        add("state", [project.shared_state])
        add("cache", [cache_folder()])
    else:
        _plan_refs(project, plan)
        copies, lessons, state_home = folder_of(project), lessons_file(project), project.user.shared_state.parent
        add("copies for undo", [copies], partial(_delete_up_to, copies, state_home))
        add_state("history and state", project)
        add("state", [lessons], partial(_delete_up_to, lessons, state_home))
    return plan._replace(kept=list(dict.fromkeys(plan.kept)))


def shared_ref(project: Project) -> tuple[str, str] | None:
    """The remote and the ref with this clone's evidence. Only the clone's state knows which ref that is."""
    me = Identity.of(project)
    return (me.remote, PREFIX + me.clone) if me.has_shared else None


def _worktrees(project: Project) -> list[Project]:
    rows = Git(project.root).run("worktree", "list", "--porcelain").splitlines()
    found = (find_project(Path(row.removeprefix("worktree "))) for row in rows if row.startswith("worktree "))
    others = {each.root: each for each in found if each and each.common_dir == project.common_dir}
    return list({project.root: project, **others}.values())


def _visited(user: User) -> Iterator[Project]:
    """The repositories that have state only because personal rules were active there."""
    roots = user.visited_file.read_bytes().split(b"\0") if user.visited_file.is_file() else []
    for root in filter(None, dict.fromkeys(roots)):
        project = find_project(Path(os.fsdecode(root)))
        if project and os.fsencode(project.root) == root and not project.folder.is_dir() and not project.has_consent:
            yield project


def _states(project: Project) -> list[Path]:
    return sorted(project.common_dir.glob(f"worktrees/*/{project.worktree_state.name}"))


def _in_folder(project: Project, with_rules: bool, plan: Plan) -> tuple[list[Path], Callable[[], None]]:
    """Only the names that we know, as the folder may be a repository of its own, or hold notes."""
    if project.folder.is_symlink():  # a tracked link can point anywhere
        plan.kept.append((project.shown(project.folder), "it is a link"))
        return [], lambda: None
    paths = [project.drafts_folder]
    is_bare = not any(each.is_dir() and any(each.iterdir()) for each in (project.rules_folder, project.packs_folder))
    if with_rules or (is_bare and has_starter_config(project)):
        paths += [project.config_file, project.rules_folder, project.packs_folder, project.folder / "schemas"]
    elif project.folder.is_dir():
        plan.kept.append((project.shown(project.folder), "your rules, packs and config; --rules removes them too"))
    unsaved = list(_unsaved(paths, {*_saved_in(project.folder), *_as_written(project)}))
    plan.kept.extend((project.shown(each), "it is not committed") for each in unsaved)
    paths = _all_but(paths, unsaved)

    def remove() -> None:
        _delete(paths)
        if not (project.is_user and Path(base_folder("XDG_CONFIG_HOME", ".config"), "cauterule").is_symlink()):
            with contextlib.suppress(OSError):  # it holds something else
                project.folder.rmdir()

    return paths, remove


def _saved_in(folder: Path) -> set[Path]:
    """The files that git can give back. Any tag but `H` is of one that is modified, or that git does not look at."""
    listed = Git(folder).lookup("ls-files", "-z", "-v", "--cached", "--modified") if folder.is_dir() else None
    rows = [(row[0], folder / row[2:]) for row in (listed or "").split("\0") if row]
    return {path for _, path in rows} - {path for tag, path in rows if tag != "H"}


def _as_written(project: Project) -> Iterator[Path]:
    """The files that are still as we wrote them."""
    yield project.drafts_folder / ".gitignore"
    if has_starter_config(project):
        yield project.config_file
    for schema in bundled.SCHEMAS.glob("*.json"):
        if (copy := project.folder / "schemas" / schema.name).is_file() and copy.read_bytes() == schema.read_bytes():
            yield copy
    for pack in read_installed(project).packs.values():
        if pack.state == INTACT and pack.pin and pack.pin_data == pin_bytes(pack.pin, pack.name, None):
            yield from (pack.pin_path, pack.path)


def _unsaved(paths: Iterable[Path], spare: set[Path]) -> Iterator[Path]:
    for path in filter(os.path.lexists, paths):
        if not _is_folder(path):
            yield from {path} - spare
        elif (path / ".git").exists():  # a repository of its own
            yield path
        else:
            yield from _unsaved(sorted(path.iterdir()), spare)


def _written_candidates(project: Project) -> list[Path]:
    """All but those that we drafted, and that nobody has touched."""
    candidates = Candidates(project)
    drafted = (rule for rule in candidates.waiting() if rule.provenance.source not in ("", PROPOSED))
    ours = {candidates.folder / f"{rule.id}.yaml" for rule in drafted if not candidates.is_touched(rule.id)}
    return [path for path in rule_files(candidates.folder) if path not in ours]


def _all_but(paths: Iterable[Path], kept: Collection[Path]) -> list[Path]:
    """A folder that holds a kept file gives way to the rest of what it holds."""
    found = []
    for path in (each for each in paths if each not in kept):
        found += _all_but(sorted(path.iterdir()), kept) if any(path in each.parents for each in kept) else [path]
    return found


def _plan_refs(project: Project, plan: Plan) -> None:
    git = Git(project.root)
    checked_out = git.run("worktree", "list", "--porcelain").splitlines()
    for ref, commit in git.refs(f"refs/heads/{BRANCH_PREFIX}", PREFIX).items():
        branch = ref.removeprefix("refs/heads/")
        if branch == ref:
            plan.removals.append(Removal("ref", [ref], partial(git.run, "update-ref", "-d", ref, commit)))
        elif f"branch {ref}" in checked_out:
            plan.kept.append((branch, "the branch is checked out"))
        elif set(git.run(*_WHO_MOVED, ref, "--").splitlines()) != {"cauter"}:
            plan.kept.append((branch, "the branch may hold work of yours"))
        else:
            name = f"{branch} (at {commit[:10]})"
            plan.removals.append(Removal("branch", [name], partial(git.run, "branch", "--quiet", "-D", branch)))


def _unhook(project: Project) -> None:
    for agent in AGENTS:
        agent_hooks.uninstall(project, agent)
    end_processes(project)


def _take_out(project: Project, changes: list[FileChange]) -> None:
    for path, content in changes:
        if content is None:
            _delete_up_to(path, project.root)
        else:
            write_atomically(path, content)


def _drop_state(project: Project, kept: list[Path]) -> None:
    """Once the background learner has left, or it would put some back. It leaves when it misses its lock file."""
    _delete([project.learning_requests_folder])
    if project.learner_lock.exists():
        moved = project.learner_lock.replace(project.learner_lock.with_suffix(".leaving"))
        with locked(moved, patience=_LEARNER_PATIENCE):
            pass
    _delete(_all_but([project.shared_state, *_states(project)], kept))


def _delete_up_to(path: Path, top: Path) -> None:
    """With the folders below `top` that this leaves empty."""
    _delete([path])
    for folder in (each for each in path.parents if top in each.parents):
        with contextlib.suppress(OSError):  # it holds something else
            folder.rmdir()


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _delete(paths: list[Path]) -> None:
    for path in paths:
        if _is_folder(path):
            shutil.rmtree(path)
        elif os.path.lexists(path):
            path.unlink()
