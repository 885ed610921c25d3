"""From the sources that a user types to what the project then requires."""

import functools
from collections.abc import Mapping, Sequence
from pathlib import Path

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.graph import names_of, origins_of
from cauterule_packs.packs.installed import Installed
from cauterule_packs.packs.pack import pack_name_problem
from cauterule_packs.packs.sources import (
    BUNDLED,
    FOLDER,
    Origin,
    Requirement,
    anchored,
    as_repository,
    bundled_names,
    parse_source,
)
from cauterule_packs.packs.versions import ANY, RANGE, VersionSpec, branch_spec


def located(
    text: str, root: Path, known: Mapping[str, Origin], branch: str = "", through_git: bool = False
) -> tuple[Origin, VersionSpec | None]:
    """A bare name that is not bundled may be an installed pack's. A path is a folder, unless git is needed."""
    origin, spec = parse_source(text)
    if branch and spec:
        raise CauterError(f"{text} names a version, and --ref a branch. Give one of them.")
    spec = branch_spec(branch) if branch else spec
    if origin.kind == BUNDLED and origin.location not in bundled_names():
        return known.get(origin.location, origin), spec
    if origin.kind != FOLDER:
        return origin, spec
    path = Path(origin.location.partition("//")[0])
    is_bare = (path / "HEAD").is_file() and (path / "objects").is_dir()
    if is_bare or (spec and spec.kind != RANGE) or ((spec or through_git) and (path / ".git").exists()):
        return as_repository(origin, Path.cwd()), spec
    return anchored(origin, Path.cwd(), root), spec


def requested(
    texts: Sequence[str],
    packs: Mapping[str, Installed],
    catalog: Catalog,
    alias: str = "",
    branch: str = "",
    through_git: bool = False,
) -> list[Requirement]:
    """Only a source that is not installed yet is asked for its name."""
    if (alias or branch) and len(texts) != 1:
        raise CauterError("--as and --ref apply to one source. Name exactly one.")
    if alias and (problem := pack_name_problem(alias)):
        raise CauterError(f"`{alias}` {problem}")
    known = origins_of(packs)
    sources = [located(text, catalog.root, known, branch, through_git) for text in texts]
    new = [(origin, spec or ANY) for origin, spec in sources if not names_of(origin, known, catalog.root)]
    catalog.at_once([(origin, functools.partial(_own_name, origin, spec, catalog)) for origin, spec in new])
    requirements: dict[str, Requirement] = {}
    for text, (origin, spec) in zip(texts, sources, strict=True):
        names = sorted(names_of(origin, known, catalog.root), key=lambda name: name != text.partition("@")[0])
        name = alias or next(iter(names), "") or _own_name(origin, spec or ANY, catalog)
        for other in {**packs, **known}:
            if other.lower() == name.lower() and (other != name or (other in known and other not in names)):
                raise FindingError(
                    f"the name {other} is taken by the pack from {known.get(other, 'a folder with no pin')}, so "
                    f"{origin} cannot be installed as {name}. Choose another name with --as, or remove that pack."
                )
        pin = packs[name].pin if name in packs else None
        requirement = Requirement(name, origin, spec or (pin and pin.spec) or ANY)
        if requirements.setdefault(name, requirement) != requirement:
            raise CauterError(f"{name} is named twice, with different versions. Name it once.")
        known[name] = origin
    return list(requirements.values())


def _own_name(origin: Origin, spec: VersionSpec, catalog: Catalog) -> str:
    return catalog.pack(catalog.best(origin, spec)).manifest().name
