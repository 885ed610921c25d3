"""The versions that lie beyond the pins."""

import contextlib
import functools
from typing import NamedTuple

from cauterule_packs import bundled
from cauterule_packs.documents.load import Source, parse
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.graph import installed_graph, required_by
from cauterule_packs.packs.installed import installed_packs
from cauterule_packs.packs.pins import parse_pin
from cauterule_packs.packs.sources import BUNDLED, GIT, Release
from cauterule_packs.packs.versions import ANY, RANGE, VersionSpec, ordered
from cauterule_packs.project import Project
from cauterule_packs.rules.files import manifest_in, yaml_files


class Outdated(NamedTuple):
    name: str
    current: Release
    allowed: Release  # the newest that the project and every pack allow; what it requires is not looked at
    latest: Release


class Survey(NamedTuple):
    outdated: list[Outdated]
    errors: dict[str, CauterError]  # by pack: one source that is out of reach does not hide the others


def survey(project: Project, offline: bool = False) -> Survey:
    packs = installed_packs(project)
    graph = installed_graph(packs, project.root)
    found = Survey([], {})

    def look(name: str, current: Release, specs: list[VersionSpec], signers: tuple[str, ...]) -> None:
        try:
            found.outdated.extend(filter(None, [compared(name, current, specs, signers, catalog)]))
        except CauterError as error:
            found.errors[name] = error

    jobs = []
    for name, pack in packs.items():
        if pack.pin and pack.pin.release:
            specs = [*required_by(graph, name).values(), *([pack.pin.spec] if pack.pin.spec else [])]
            jobs.append((pack.pin.origin, functools.partial(look, name, pack.pin.release, specs, pack.pin.signers)))
    with Catalog(project.root, offline) as catalog:
        catalog.at_once(jobs)
    return Survey(sorted(found.outdated), dict(sorted(found.errors.items())))


def newer_bundled(project: Project) -> list[tuple[str, str, str]]:
    """The name, the pinned and the bundled version of each pack that this cauter has newer. Reads no rule."""
    found = []
    for path in yaml_files(project.packs_folder):
        with contextlib.suppress(CauterError):  # `validate` tells of a broken pin
            release = parse_pin(Source.read(path)).release
            manifest = release and release.origin.kind == BUNDLED and manifest_in(bundled.PACKS / str(release.origin))
            if release and manifest:
                version = str(parse(Source.read(manifest))["version"])
                if version != release.version and ordered(version) > ordered(release.version):
                    found.append((path.stem, release.version, version))
    return found


def update_notice(project: Project) -> str:
    """That bundled packs have an update. Each clone hears of each version once; after that this is empty."""
    markers = {row: project.told_folder / f"update-{row[0]}-{row[2]}" for row in newer_bundled(project)}
    news = [row for row, marker in markers.items() if not marker.exists()]
    with contextlib.suppress(CauterError):  # a read-only clone hears it again
        for row in news:
            write_atomically(markers[row], "")
    listed = ", ".join(f"{name} {pinned} -> {version}" for name, pinned, version in news)
    return listed and f"This cauter has an update for {listed}. `cauter pack update` takes it; the pins stay valid."


def compared(
    name: str, current: Release, specs: list[VersionSpec], signers: tuple[str, ...], catalog: Catalog
) -> Outdated | None:
    """None if there is nothing newer. A release that an update would refuse is not offered."""
    catalog.check_tag(current, name)
    versions = catalog.releases(current.origin)
    fixed = next((spec for spec in specs if spec.kind != RANGE), None)
    candidates = catalog.releases(current.origin, fixed) if fixed else versions
    allowed = _newer(current, next((each for each in candidates if all(map(each.meets, specs))), current))
    tagged = (each for each in versions if each.meets(ANY) and ordered(each.version) > ordered(allowed.version))
    latest = next(tagged, allowed)
    if latest is current:
        return None
    if signers and allowed is not current and not catalog.is_signed(allowed, signers):
        allowed = current
    if signers and allowed is current:
        catalog.signer(latest, signers)  # with nothing else to offer, the refusal is the news
    elif signers and not catalog.is_signed(latest, signers):
        latest = allowed
    return Outdated(name, current, allowed, latest)


def _newer(current: Release, other: Release) -> Release:
    is_same = other.commit == current.commit if current.origin.kind == GIT else other.hash == current.hash
    return current if is_same or ordered(other.version) < ordered(current.version) else other
