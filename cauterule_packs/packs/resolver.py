"""Which release of each pack meets every requirement. Values in, values out."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from resolvelib import AbstractProvider, BaseReporter, ResolutionImpossible, ResolutionTooDeep, Resolver

from cauterule_packs.errors import FindingError
from cauterule_packs.packs.sources import Origin, Release, Requirement
from cauterule_packs.packs.versions import ANY, RANGE, Want

MAX_ROUNDS = 20_000


class Candidate(NamedTuple):
    name: str
    release: Release


class Demand(NamedTuple):
    requirement: Requirement
    by: Candidate | None  # None for the project itself


class Index(Protocol):
    def releases(self, name: str, origin: Origin, want: Want) -> Iterable[Release]:
        """The best first. It may hold some that do not meet the want."""

    def requirements(self, candidate: Candidate) -> Iterable[Requirement]: ...


class ConflictError(FindingError):
    def __init__(self, demands: Iterable[Demand]) -> None:
        self.demands = sorted(dict.fromkeys(demands), key=lambda each: (each.requirement.name, each.by is not None))
        super().__init__("the requirements conflict")


def resolve(
    roots: Sequence[Requirement], index: Index, pinned: Mapping[str, Release], held: Collection[str]
) -> dict[str, Release]:
    """A pinned release is tried before any other. Those in `held` move only if nothing else works, and then as few
    as may be."""
    held = [name for name in held if name in pinned]
    try:
        return _solve(roots, index, pinned, held)
    except ConflictError:
        if not held:
            raise
    solution = _solve(roots, index, pinned, ())
    for name in held:
        if solution.get(name, pinned[name]) != pinned[name]:
            unmoved = [each for each in held if solution.get(each, pinned[each]) == pinned[each]]
            try:
                solution = _solve(roots, index, pinned, [*unmoved, name])
            except ConflictError:
                continue
    return solution


def _solve(
    roots: Sequence[Requirement], index: Index, pinned: Mapping[str, Release], held: Collection[str]
) -> dict[str, Release]:
    try:
        result = Resolver(_Provider(index, pinned, held), BaseReporter()).resolve(roots, max_rounds=MAX_ROUNDS)
    except ResolutionImpossible as error:
        raise ConflictError(Demand(cause.requirement, cause.parent) for cause in error.causes) from error
    except ResolutionTooDeep as error:
        raise FindingError(f"no set of versions was found in {MAX_ROUNDS:,} rounds. Give narrower ranges.") from error
    return dict(sorted(result.mapping.values()))


class _Provider(AbstractProvider[Requirement, Candidate, str]):
    def __init__(self, index: Index, pinned: Mapping[str, Release], held: Collection[str]) -> None:
        self.index = index
        self.pinned = {name.lower(): release for name, release in pinned.items()}
        self.held = {name.lower() for name in held}

    def identify(self, requirement_or_candidate: Requirement | Candidate) -> str:
        return requirement_or_candidate.name.lower()

    def get_preference(
        self,
        identifier: str,
        resolutions: Any,
        candidates: Any,
        information: Mapping[str, Iterator[Any]],
        backtrack_causes: Any,
    ) -> tuple[bool, bool, str]:
        """What is to move goes first, and so gets its newest version; then what the project asked for."""
        is_direct = any(each.parent is None for each in information[identifier])
        return identifier in self.pinned, not is_direct, identifier

    def find_matches(
        self,
        identifier: str,
        requirements: Mapping[str, Iterator[Requirement]],
        incompatibilities: Mapping[str, Iterator[Candidate]],
    ) -> Callable[[], Iterator[Candidate]]:
        wanted = list(requirements[identifier])
        rejected = {each.release for each in incompatibilities[identifier]}
        # Lazy, so that no remote is asked while the pinned release will do.
        return lambda: (
            Candidate(wanted[0].name, release)
            for release in self._releases(identifier, wanted)
            if release not in rejected and all(each.is_met_by(release) for each in wanted)
        )

    def is_satisfied_by(self, requirement: Requirement, candidate: Candidate) -> bool:
        return requirement.is_met_by(candidate.release)

    def get_dependencies(self, candidate: Candidate) -> Iterable[Requirement]:
        return self.index.requirements(candidate)

    def _releases(self, identifier: str, wanted: list[Requirement]) -> Iterator[Release]:
        if identifier in self.pinned:
            yield self.pinned[identifier]
        origins = [each.origin for each in wanted if each.origin]
        if identifier not in self.held and origins and all(each.same_as(origins[0]) for each in origins):
            wants = [each.want for each in wanted]
            narrowest = min(wants, key=lambda each: (each.kind == RANGE, each == ANY))
            yield from self.index.releases(wanted[0].name, origins[0], narrowest)
