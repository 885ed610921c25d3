"""Install, update and remove: plan under the lock, then change everything at once."""

import contextlib
import re
from collections.abc import Callable, Mapping, Sequence

from cauterule_packs import cache
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs import transaction
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.fetch import UnreachableSourceError
from cauterule_packs.packs.graph import installed_graph, origins_of, required_by
from cauterule_packs.packs.installed import Installed, installed_packs, named
from cauterule_packs.packs.outdated import newer_bundled
from cauterule_packs.packs.plan import Plan, plan
from cauterule_packs.packs.requested import requested
from cauterule_packs.packs.settled import state_of
from cauterule_packs.packs.solver import Goal
from cauterule_packs.packs.sources import FOLDER, Requirement
from cauterule_packs.packs.versions import ANY, RANGE, ordered, parse_spec
from cauterule_packs.project import Project

Packs = dict[str, Installed]


def install(
    project: Project,
    sources: Sequence[str] = (),
    *,
    alias: str = "",
    branch: str = "",
    signers: tuple[str, ...] = (),
    frozen: bool = False,
    force: bool = False,
    offline: bool = False,
    dry_run: bool = False,
) -> Plan:
    """With no source, restore what the pins say."""
    if signers and (frozen or not sources):
        raise CauterError("--signers is written into the pin of a source. Name one, and leave out --frozen.")

    def goal(packs: Packs, catalog: Catalog) -> Goal:
        wanted = tuple(requested(sources, packs, catalog, alias, branch, through_git=bool(signers)))
        signed_by = {each.name: signers for each in wanted if signers}
        return Goal(wanted, (), not_signed(packs, signed_by, catalog), force=force, frozen=frozen, signers=signed_by)

    return carry_out(project, goal, offline, dry_run)


def update(
    project: Project,
    names: Sequence[str] = (),
    *,
    latest: bool = False,
    accept: bool = False,
    force: bool = False,
    offline: bool = False,
    dry_run: bool = False,
) -> Plan:
    """Move these packs, or all, to the newest versions that every range allows. `latest` first widens the project's."""
    if accept and not names:
        raise CauterError("--accept trusts what a pack's source holds now. Name the packs that you mean.")

    def goal(packs: Packs, catalog: Catalog) -> Goal:
        chosen = [each for name in names or packs if (each := named(packs, name)).pin]
        wider = filter(None, (widened(each, catalog) for each in chosen if latest))
        return Goal(tuple(wider), updated=tuple(each.name for each in chosen), accept=accept, force=force)

    return carry_out(project, goal, offline, dry_run)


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

    return carry_out(project, goal, False, dry_run)


def widened(pack: Installed, catalog: Catalog) -> Requirement | None:
    """A range of the same kind around the latest release, if the pin's range stops short of it."""
    if not (pack.pin and pack.pin.spec and pack.pin.spec.kind == RANGE and pack.pin.release):
        return None
    try:
        newest = next((each for each in catalog.releases(pack.pin.origin) if each.meets(ANY)), pack.pin.release)
    except UnreachableSourceError:  # the update says so, and goes on with the others
        return None
    if newest.meets(pack.pin.spec) or ordered(newest.version) <= ordered(pack.pin.release.version):
        return None
    kind = re.match(r"~|(?=v?\d+\.\d+\.\d+$)", pack.pin.spec.text)
    return Requirement(pack.name, pack.pin.origin, parse_spec(f"{kind[0] if kind else '^'}{newest.version}"))


def not_signed(packs: Packs, signers: Mapping[str, tuple[str, ...]], catalog: Catalog) -> tuple[str, ...]:
    """The installed packs that must move to a newer release, to have one that their new signers signed."""
    pins = ((name, packs[name].pin) for name in sorted(signers.keys() & packs.keys()))
    return tuple(
        name for name, pin in pins if pin and pin.release and not catalog.is_signed(pin.release, signers[name])
    )


def carry_out(project: Project, goal: Callable[[Packs, Catalog], Goal], offline: bool, dry_run: bool) -> Plan:
    lock = contextlib.nullcontext() if dry_run else transaction.exclusive(project)
    with lock, Catalog(project.root, offline) as catalog:
        packs = installed_packs(project)
        result = plan(project, packs, catalog, goal(packs, catalog))
        if result.steps and not dry_run:
            if installed_packs(project) != packs:  # a fetch can be slow, and editors and git take no lock of ours
                raise FindingError(".cauterule/packs changed while this ran, so nothing was written. Run it again.")
            dropped, written = result.edits()
            transaction.replace(project, dropped, written)
            transaction.keep_tracked(project, written)
        if not dry_run:
            _note_if_settled(project)
    return result


def _note_if_settled(project: Project) -> None:
    """A pack from a folder depends on more than the state, and an update that waits is still to be told of."""
    with contextlib.suppress(CauterError), Catalog(project.root, offline=True) as catalog:
        state, packs = state_of(project), installed_packs(project)
        if any(origin.kind == FOLDER for origin in origins_of(packs).values()) or newer_bundled(project):
            return
        if not any(plan(project, packs, catalog, Goal())) and state == state_of(project):
            cache.save(project.settled_packs_cache, state)
