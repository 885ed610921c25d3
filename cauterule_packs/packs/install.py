"""Install, update and remove: plan under the lock, then change everything at once."""

import contextlib
from collections.abc import Callable, Sequence

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs import transaction
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.graph import installed_graph, required_by
from cauterule_packs.packs.installed import Installed, installed_packs, named
from cauterule_packs.packs.plan import Plan, plan
from cauterule_packs.packs.requested import requested
from cauterule_packs.packs.solver import Goal
from cauterule_packs.project import Project

Packs = dict[str, Installed]


def install(
    project: Project,
    sources: Sequence[str] = (),
    *,
    alias: str = "",
    branch: str = "",
    frozen: bool = False,
    force: bool = False,
    offline: bool = False,
    dry_run: bool = False,
) -> Plan:
    """With no source, restore what the pins say."""

    def goal(packs: Packs, catalog: Catalog) -> Goal:
        return Goal(tuple(requested(sources, packs, catalog, alias, branch)), force=force, frozen=frozen)

    return _carry_out(project, goal, offline, dry_run)


def update(
    project: Project,
    names: Sequence[str] = (),
    *,
    accept: bool = False,
    force: bool = False,
    offline: bool = False,
    dry_run: bool = False,
) -> Plan:
    """Move these packs, or all, to the newest versions that every range allows."""
    if accept and not names:
        raise CauterError("--accept trusts what a pack's source holds now. Name the packs that you mean.")

    def goal(packs: Packs, catalog: Catalog) -> Goal:
        chosen = [named(packs, name) for name in names or packs]
        return Goal(updated=tuple(each.name for each in chosen if each.pin), accept=accept, force=force)

    return _carry_out(project, goal, offline, dry_run)


def remove(project: Project, names: Sequence[str], *, force: bool = False, dry_run: bool = False) -> Plan:
    """The packs that only these needed go too. One that another still needs stays, as a dependency."""

    def goal(packs: Packs, catalog: Catalog) -> Goal:
        removed = tuple(named(packs, name).name for name in names)
        graph = installed_graph(packs, project.root)
        for name in removed:
            pin, needed_by = packs[name].pin, [each for each in required_by(graph, name) if each not in removed]
            if pin and pin.spec is None and needed_by:
                raise FindingError(
                    f"{name} is installed only because {', '.join(needed_by)} requires it. Remove that pack, or "
                    f"switch these rules off with `cauter pack disable {name}`."
                )
        return Goal(removed=removed, force=force)

    return _carry_out(project, goal, False, dry_run)


def _carry_out(project: Project, goal: Callable[[Packs, Catalog], Goal], offline: bool, dry_run: bool) -> Plan:
    lock = contextlib.nullcontext() if dry_run else transaction.exclusive(project)
    with lock, Catalog.open(project.root, offline) as catalog:
        packs = installed_packs(project)
        result = plan(project, packs, catalog, goal(packs, catalog))
        if result.steps and not dry_run:
            if installed_packs(project) != packs:  # a fetch can be slow, and editors and git take no lock of ours
                raise FindingError(".cauterule/packs changed while this ran, so nothing was written. Run it again.")
            dropped, written = result.edits()
            transaction.replace(project, dropped, written)
            transaction.keep_tracked(project, written)
    return result
