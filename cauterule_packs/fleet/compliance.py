"""One repository against a baseline. A pin is only a claim, so what it says is looked up at the source."""

import contextlib
import fnmatch
import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.clients.hooked import hook_files
from cauterule_packs.documents.load import Problem
from cauterule_packs.documents.problems import ERROR, WARNING
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.fleet.baseline import Baseline, RequiredPack, Waiver, read_baseline
from cauterule_packs.fleet.standing import PackStanding, Standing, digests, standing_of
from cauterule_packs.git.process import Git
from cauterule_packs.git.trees import project_at
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.sources import BUNDLED, GIT, Origin, Release
from cauterule_packs.packs.versions import RANGE, VersionSpec
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.rules.ruleset import active

_EDITED = "edited or removed in the installed pack"
_EVERY_VERSION = VersionSpec(RANGE, ">=0.0.0")


class Compliance(NamedTuple):
    weakened: dict[str, str]  # how, by id. Of every installed pack, less what is waived
    waived: list[str]
    found: list[Problem]

    @property
    def problems(self) -> list[Problem]:
        return [each for each in self.found if each.severity != WARNING]


def shortfalls(project: Project, baseline: str, staged: bool) -> list[Problem]:
    """Of this clone, which waivers know by its remote."""
    git = Git(project.root)
    remotes = sorted(git.run("remote").splitlines(), key=lambda name: name != "origin")
    url = (remotes and git.config(f"remote.{remotes[0]}.url")) or project.root.as_posix()
    with contextlib.ExitStack() as stack:
        catalog = stack.enter_context(Catalog(project.root))
        inspector = Inspector(read_baseline(baseline, catalog), catalog)
        files = stack.enter_context(project_at(project, None, hook_files())) if staged else project
        return inspector.inspect(url, standing_of(files)).found


class Inspector:
    """It asks each source once, however many repositories it sees."""

    def __init__(self, baseline: Baseline, catalog: Catalog) -> None:
        self.baseline, self.catalog = baseline, catalog
        self._published = functools.cache(self._read_published)
        self._unsigned = functools.cache(self._check_signature)

    def installed_as(self, required: RequiredPack, standing: Standing) -> str | None:
        names = (name for name, each in standing.packs.items() if required.is_from(each.pin.origin, self.catalog.root))
        return next(names, None)

    def inspect(self, url: str, standing: Standing) -> Compliance:
        weaker = {f"{name}/{rule}": how for name, pack in standing.packs.items() for rule, how in pack.weakened.items()}
        result = Compliance(weaker, [], [])
        waivers = [each for each in self.baseline.waivers if each.is_for(url)]
        for required in self.baseline.packs:
            if name := self.installed_as(required, standing):
                self._pack(required, name, standing.packs[name], waivers, result)
            else:
                self._missing(required, result)
        for name, pack in standing.packs.items():
            if not pack.is_intact:
                result.weakened.update({f"{name}/{rule}": _EDITED for rule in self._edited(pack, pack.pin.release)})
        for agent in (each for each in self.baseline.agents if standing.hooks[each]):
            remedy = f". Run `cauter hooks install --agent {agent}`, and commit." * standing.needs_hooks(agent)
            message = f"{AGENTS[agent].title} {standing.hooks[agent]}{remedy}"
            result.found.append(Problem(hooks_of(agent).settings.files[0], 1, message, ERROR, "no-hooks"))
        result.found.extend(_expired(waivers, result.found))
        return result

    def _missing(self, required: RequiredPack, result: Compliance) -> None:
        signed = " --signers FILE" * bool(required.signers)
        message = f"the pack {required.origin} is missing. Run `cauter pack install {required.origin}{signed}`."
        result.found.append(Problem(f"{FOLDER}/packs", 1, message, ERROR, "missing-pack"))
        name, guards = self._published(self.catalog.best(required.origin, required.spec))
        result.weakened.update({f"{name}/{rule}": "removed" for rule in guards})

    def _pack(
        self, required: RequiredPack, name: str, pack: PackStanding, waivers: list[Waiver], result: Compliance
    ) -> None:
        def report(code: str, message: str, path: str = f"{FOLDER}/packs/{name}.yaml", line: int = 1) -> None:
            result.found.append(Problem(path, line, message, ERROR, code))

        release = pack.pin.release and self._at_source(pack.pin.release, required.origin)
        if release is None:
            report("not-a-release", f"{name} is pinned to no release of its source. Run `cauter pack update {name}`.")
            return
        if not release.meets(required.spec):
            remedy = f"Run `cauter pack update {name} --latest`."
            report("too-old", f"{name} is at {release.version}, and the baseline asks for {required.spec}. {remedy}")
        if cause := required.signers and self._unsigned(release, required.signers):
            report("not-signed", cause)
        elif required.signers and not set() < _keys(pack.pin.signers) <= _keys(required.signers):
            remedy = f"Run `cauter pack install {name} --signers FILE` with the baseline's file."
            report("not-signed", f"the pin of {name} takes releases that the baseline's signers did not sign. {remedy}")
        for rule in self._edited(pack, release):
            result.weakened[f"{name}/{rule}"] = _EDITED
            report("weakened", f"the guard {name}/{rule} is {_EDITED}. Run `cauter pack install {name} --force`.")
        if not pack.is_intact:
            report("drift", f"the rules of {name} are not those of its pin. Run `cauter pack install {name} --force`.")
        for rule, how in pack.weakened.items():
            ids = [f"{each}/{rule}" for each in (name, self._published(release)[0]) if each]
            own = [each for each in waivers if any(fnmatch.fnmatchcase(one, each.rule) for one in ids)]
            if any(each.is_live for each in own):
                result.waived.append(ids[0])
                result.weakened.pop(ids[0])
                continue
            why = f"Its waiver at {own[0].place} expired on {own[0].until}" if own else "It has no waiver"
            remedy = f"undo that, or ask the baseline's owners for {'a new one' if own else 'one'}"
            report("weakened", f"the guard {ids[0]} is {how}. {why}: {remedy}.", *pack.places[rule])

    def _at_source(self, pinned: Release, origin: Origin) -> Release | None:
        """The release as its source lists it. A folder or a bundled pack has no past to look in."""
        if pinned.origin.kind != GIT:
            now = pinned if origin.kind == GIT else self.catalog.releases(origin)[0]
            return (
                now
                if (now.origin.kind, now.version) == (BUNDLED, pinned.version)
                else pinned._replace(origin=now.origin)
            )
        origin = origin if origin.kind == GIT else pinned.origin
        listed = self.catalog.releases(origin, _EVERY_VERSION)
        if not listed:
            commit = Release(origin, "", pinned.commit)
            return commit._replace(version=self.catalog.pack(commit).manifest().version)
        return next((each for each in listed if (each.version, each.commit) == (pinned.version, pinned.commit)), None)

    def _edited(self, pack: PackStanding, release: Release | None) -> list[str]:
        published = self._published(release)[1] if release else {}
        return [rule for rule, digest in published.items() if pack.guards.get(rule) != digest]

    def _read_published(self, release: Release) -> tuple[str, dict[str, str]]:
        """The pack's own name, and its guards. Nothing for what a folder or an earlier cauter once held."""
        if release.origin.kind != GIT:
            try:
                self.catalog.pack(release)
            except CauterError:
                return "", {}
        pack = self.catalog.pack(release._replace(hash=""))
        name = pack.manifest().name
        return name, digests(rule for rule in active(pack.rules(name)[0]) if rule.guard)

    def _check_signature(self, release: Release, signers: tuple[str, ...]) -> str:
        try:
            self.catalog.signer(release, signers)
        except FindingError as error:
            return str(error)
        return ""


def _keys(signers: Iterable[str]) -> set[str]:
    return {line.split()[-1] for line in signers}


def _expired(waivers: list[Waiver], found: list[Problem]) -> Iterator[Problem]:
    """Those that nothing here rests on any more."""
    for each in waivers:
        if not each.is_live and not any(f"{each.place} " in problem.message for problem in found):
            path, _, line = each.place.rpartition(":")
            message = f"the waiver of {each.rule} for {each.repository} expired on {each.until}. Remove it."
            yield Problem(path, int(line), message, WARNING, "expired-waiver")
