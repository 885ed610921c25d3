"""The resolver's view of a project: its pins, then its sources."""

import contextlib
import functools
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.conflict import explained
from cauterule_packs.packs.contents import NoPackError
from cauterule_packs.packs.fetch import UnreachableSourceError
from cauterule_packs.packs.graph import origins_of, requirements_of
from cauterule_packs.packs.installed import CONFLICTED, Installed
from cauterule_packs.packs.originals import original_files
from cauterule_packs.packs.pack import Pack
from cauterule_packs.packs.resolver import Choice, ConflictError, resolve
from cauterule_packs.packs.sources import BUNDLED, FOLDER, GIT, Origin, Release, Requirement
from cauterule_packs.packs.versions import VersionSpec, ordered
from cauterule_packs.project import Project


class Goal(NamedTuple):
    requested: tuple[Requirement, ...] = ()
    removed: tuple[str, ...] = ()
    updated: tuple[str, ...] = ()
    accept: bool = False  # moved tags and changed hashes, of the updated packs
    force: bool = False  # overwrite hand edits
    frozen: bool = False
    signers: Mapping[str, tuple[str, ...]] = {}

    def restores(self, name: str) -> bool:
        """Whether the pack's files are to be as its pin says, even if its version stays."""
        named = {*(each.name for each in self.requested), *self.removed}
        return name in named or (self.force and name in self.updated) or not (named or self.updated)


class _UnreadableError(Exception):
    """Resolve again, without that release."""


class Solver:
    """`left_alone` are the edited packs that this command is not about."""

    def __init__(
        self,
        project: Project,
        packs: Mapping[str, Installed],
        catalog: Catalog,
        goal: Goal,
        left_alone: Collection[str],
    ) -> None:
        self.packs, self.catalog, self.goal, self.left_alone = packs, catalog, goal, left_alone
        pins = {name: each.pin for name, each in packs.items() if each.pin}
        self.pinned = {name: pin.release for name, pin in pins.items() if pin.release}
        self.roots = {
            name: Requirement(name, pin.origin, pin.spec)
            for name, pin in pins.items()
            if pin.spec and name not in goal.removed
        }
        self.known = origins_of(packs)
        self._requirements: dict[Choice, list[Requirement]] = {}
        self._tried: dict[str, Release] = {}
        self._unreadable: set[Release] = set()
        self._loose = set(goal.updated)
        self._recovered: dict[Release, Pack] = {}
        self.unreachable: dict[str, CauterError] = {}  # the packs that an update leaves as they are
        self.warnings: list[str] = []
        for name, release in self.pinned.items():
            # A folder has no past to fetch, and the merge may have changed it as well.
            if packs[name].state == CONFLICTED and release.origin.kind != GIT and not self.is_on_disk(name, release):
                self._loose.add(name)
            elif release.origin.kind == BUNDLED and name not in goal.removed and not self.is_on_disk(name, release):
                self._recover(project, name, release)
        for each in goal.requested:
            self._request(each)

    def solution(self) -> dict[str, Release]:
        preferred = {name: release for name, release in self.pinned.items() if name not in self._loose}
        # An update may take the packs that are only dependencies along. An install moves nothing that it need not.
        held = [name for name in preferred if name in self.roots or not self.goal.updated]
        self.catalog.at_once(
            [
                (origin, functools.partial(self._prepare, name, preferred.get(name)))
                for name, origin in self.known.items()
                if name in self.roots and (name not in preferred or not self.is_on_disk(name, preferred[name]))
            ]
        )
        while True:
            try:
                return resolve(list(self.roots.values()), self, preferred, held)
            except _UnreadableError:
                continue
            except ConflictError as error:
                raise FindingError(explained(error.demands, self.catalog)) from error

    def releases(self, name: str, origin: Origin, spec: VersionSpec) -> Iterable[Release]:
        pinned = self.pinned.get(name)
        try:
            found = [each for each in self.catalog.releases(origin, spec) if each not in self._unreadable]
        except UnreachableSourceError as error:
            if not (self.goal.updated and pinned and self.is_on_disk(name, pinned) and pinned.meets(spec)):
                raise
            self.unreachable[name] = error
            return [pinned]
        if pinned and origin.kind == BUNDLED and ordered(pinned.version) > ordered(found[0].version):
            return [pinned, *found]  # a teammate has a newer cauter
        if pinned is None or pinned.origin.kind != GIT or (self.goal.accept and name in self.goal.updated):
            return found
        self.catalog.check_tag(pinned, name)
        return [each._replace(hash=pinned.hash) if each.commit == pinned.commit else each for each in found]

    def requirements(self, candidate: Choice) -> list[Requirement]:
        if candidate not in self._requirements:
            self._requirements[candidate] = self._read_requirements(*candidate)
        return self._requirements[candidate]

    def _read_requirements(self, name: str, release: Release) -> list[Requirement]:
        """A broken first choice is an error. An old release that backtracking comes to is passed over."""
        try:
            found = requirements_of(self.pack(name, release), release.origin, self.known, self.catalog.root)
        except (InvalidDocumentError, NoPackError) as error:
            tried = self._tried.get(name)
            if tried is None or release.hash or ordered(release.version) >= ordered(tried.version):
                raise
            self._unreadable.add(release)
            raise _UnreadableError from error
        self._tried.setdefault(name, release)
        return found

    def pack(self, name: str, release: Release) -> Pack:
        if self.is_on_disk(name, release):
            return self.packs[name].pack
        return self._recovered.get(release) or self.catalog.pack(release, name)

    def signers_of(self, name: str) -> tuple[str, ...]:
        pin = self.packs[name].pin if name in self.packs else None
        return self.goal.signers.get(name) or (pin.signers if pin else ())

    def signers_at(self, origin: Origin) -> tuple[str, ...]:
        """Of the packs that the project takes from that repository."""
        repository = origin._replace(folder="")
        names = (name for name in self.roots if self.known[name]._replace(folder="").same_as(repository))
        return tuple(dict.fromkeys(line for name in names for line in self.signers_of(name)))

    def _recover(self, project: Project, name: str, release: Release) -> None:
        """A bundled pack's earlier version went with the earlier cauter, unless the repository's history has it."""
        now = self.catalog.releases(release.origin)[0]
        if ordered(now.version) <= ordered(release.version) or name in self._loose:
            return
        if files := original_files(project, name, release):
            self._recovered[release] = Pack(name, files)
            return
        gone = f"{name} is pinned to {release}, whose files are neither here nor in git, and this cauter has {now}"
        if self.goal.frozen:
            raise FindingError(f"{gone}. Run `cauter pack update {name}`, and commit the result.")
        self._loose.add(name)
        self.warnings.append(f"{gone}. It takes that one.")

    def is_on_disk(self, name: str, release: Release) -> bool:
        if name not in self.pinned or release.hash != self.pinned[name].hash:
            return False
        if name in self.left_alone:
            with contextlib.suppress(CauterError):
                return bool(self.packs[name].pack.manifest())
        return self.packs[name].has_pinned_files

    def _prepare(self, name: str, pinned: Release | None) -> None:
        """Fetch what the resolver will most likely ask for."""
        spec = self.roots[name].spec
        releases = [pinned] if pinned and pinned.meets(spec) else self.releases(name, self.known[name], spec)
        if release := next((each for each in releases if each.meets(spec)), None):
            self.pack(name, release)

    def _request(self, requirement: Requirement) -> None:
        name, origin, spec = requirement
        assert origin is not None
        if name in self.pinned:
            self.pinned[name] = release = self.pinned[name]._replace(origin=origin)
            # Naming a folder again asks for what it holds now; a new range leaves a branch or a bare commit.
            leaves_commit = bool(release.commit and not release.tag) and name in self.roots
            if not self.goal.frozen and (origin.kind == FOLDER or (leaves_commit and self.roots[name].spec != spec)):
                self._loose.add(name)
        self.roots[name], self.known[name] = requirement, origin
