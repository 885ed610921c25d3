"""The releases that each source offers, and their files."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from cauterule_packs import bundled
from cauterule_packs.documents.problems import did_you_mean
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.git.process import is_attended
from cauterule_packs.packs import cache, contents
from cauterule_packs.packs.contents import Files, content_hash
from cauterule_packs.packs.fetch import PackRemote
from cauterule_packs.packs.pack import Pack
from cauterule_packs.packs.signing import SignatureError, signer_of
from cauterule_packs.packs.sources import BUNDLED, GIT, Origin, Release, bundled_names
from cauterule_packs.packs.versions import (
    ANY,
    BRANCH,
    COMMIT,
    RANGE,
    VersionSpec,
    tag_of,
    version_in,
    version_of,
    version_tags,
)
from cauterule_packs.text import one_line

MAX_CONNECTIONS = 8


class Catalog(contextlib.ExitStack):
    """Asks each remote at most once for its refs, and only when they are needed. Leaving it removes what it fetched."""

    def __init__(self, root: Path, offline: bool = False) -> None:
        super().__init__()
        self.root = root
        self._offline = offline
        self._remotes: dict[str, PackRemote] = {}
        self._releases: dict[tuple[Origin, VersionSpec], list[Release]] = {}
        self._files: dict[tuple[Origin, str], Files] = {}

    def releases(self, origin: Origin, spec: VersionSpec = ANY) -> list[Release]:
        """Newest first: the versions in a range and perhaps others, or the one tag, branch or commit."""
        if (origin, spec) not in self._releases:
            self._releases[origin, spec] = self._listed(origin, spec)
        return self._releases[origin, spec]

    def _listed(self, origin: Origin, spec: VersionSpec) -> list[Release]:
        if origin.kind != GIT:
            if spec.kind != RANGE:
                raise CauterError(f"{origin} is not a git source, so it has no {spec}. Give a version range or none.")
            release = Release(origin, "")
            pack = self.pack(release)
            return [release._replace(version=pack.manifest().version, hash=content_hash(pack.files))]
        if spec.kind != RANGE:
            return [self._fixed(origin, spec)]
        remote = self._remote(origin)
        if (version := spec.exact) and (commit := remote.fetch_new_tag(tag := tag_of(origin.folder, version))):
            return [Release(origin, version, commit, tag)]
        tags = remote.tags()
        versions = version_tags(tags, origin.folder, self._names(origin))
        found = [Release(origin, version, tags[tag], tag) for version, tag in versions.items()]
        if not found and spec.text in tags and (version := version_in(spec.text)):
            return [Release(origin, version, tags[spec.text], spec.text)]  # a subfolder at a tag of the whole
        if not found and spec == ANY and (head := self.head(origin)):
            return [self._with_version(Release(origin, "", head))]
        return [each for each in found if not remote.offline or cache.cached_files(origin, each.commit)]

    def _names(self, origin: Origin) -> Iterator[str]:
        """What a release tool may call the pack in its tags. The manifest is fetched only if some tag could fit."""
        yield origin.last_name
        if (head := self.head(origin)) and any(map(version_in, self._remote(origin).tags())):
            with contextlib.suppress(CauterError):
                yield self.pack(Release(origin, "", head)).manifest().name

    def best(self, origin: Origin, spec: VersionSpec) -> Release:
        releases = self.releases(origin, spec)
        found = next((each for each in releases if each.meets(spec)), None)
        if found is None:
            raise FindingError(f"{origin} has no version that matches {spec}. {self.offer(origin)}")
        return found

    def versions(self, origin: Origin) -> list[str]:
        return [each.version for each in self.releases(origin, VersionSpec(RANGE, ">=0.0.0"))]

    def head(self, origin: Origin) -> str | None:
        """The commit of a repository's default branch."""
        return self._remote(origin).refs().get("HEAD")

    def tagged_folders(self, origin: Origin) -> dict[str, str]:
        """The newest tagged commit of each folder that tags name, by its path within the origin's folder."""
        tags = self._remote(origin).tags()
        by_folder: dict[str, list[str]] = {}
        for tag in tags:
            by_folder.setdefault(tag.rpartition("/")[0], []).append(tag)
        newest = {folder: next(iter(version_tags(own, folder).values()), "") for folder, own in by_folder.items()}
        top = f"{origin.folder}/".lstrip("/")
        inside = {folder: tag for folder, tag in newest.items() if tag.startswith(top) and tag}
        return {folder[len(top) :]: tags[tag] for folder, tag in inside.items()}

    def paths(self, origin: Origin, commit: str) -> list[str]:
        """Of the files within the origin's folder."""
        git = self._remote(origin).holding(commit)
        return (git.lookup("ls-tree", "-r", "-z", "--name-only", f"{commit}:{origin.folder}") or "").split("\0")

    def file(self, origin: Origin, ref: str) -> bytes:
        """The one at the origin's path, on a tag or branch, or else on the default branch."""
        remote = self._remote(origin)
        names = (f"refs/tags/{ref}", f"refs/heads/{ref}") if ref else ("HEAD",)
        commit = next(filter(None, map(remote.refs().get, names)), None)
        data = remote.holding(commit).file_at(commit, origin.folder) if commit else None
        if data is None:
            raise CauterError(
                f"{origin.location} has no file {origin.folder} on {ref or 'its default branch'}. Check both."
            )
        return data

    def offer(self, origin: Origin) -> str:
        """A sentence on the versions that there are."""
        if versions := self.versions(origin):
            where = "The cache has" if self._offline and origin.kind == GIT else "It has"
            return f"{where} {one_line(', '.join(versions), 200)}."
        if self._offline:
            return "The cache has none of its versions: run again without --offline."
        tag = f"{origin.folder}/v1.2.0".lstrip("/")
        return f"It has no tag of the form {tag}. Name a branch with --ref, or ask its author to publish a version."

    def pack(self, release: Release, name: str = "") -> Pack:
        """The release's files. If it is pinned, as `name`, they are held to its hash."""
        key = (release.origin, release.commit)
        label = f"{release.origin}@{release.tag or release.commit[:12]}" if release.commit else str(release.origin)
        if key not in self._files:
            is_git = release.origin.kind == GIT
            self._files[key] = (
                self._from_git(release, name, label)
                if is_git
                else contents.from_folder(self.folder(release.origin), label)
            )
        if release.hash and (found := content_hash(self._files[key])) != release.hash:
            raise FindingError(
                f"{label} is not what its pin says: the pinned hash is {release.hash}, and the files "
                f"{f'of commit {release.commit} ' if release.commit else ''}have {found}. "
                f"Restore the pack with git; or, if you trust them, run `cauter pack update {name} --accept`."
            )
        return Pack(label, self._files[key])

    def check_tag(self, release: Release, name: str) -> None:
        """Refuse a pinned release whose tag has moved."""
        now = release.tag and self._remote(release.origin).tagged(release.tag)
        if now and now != release.commit:
            raise FindingError(
                f"the tag {release.tag} of {release.origin} has moved: the pin has commit {release.commit}, and the "
                f"tag is now at {now}. Look at what changed; if you trust it, run `cauter pack update {name} --accept`."
            )

    def signer(self, release: Release, signers: Sequence[str]) -> str:
        """Raises unless one of them signed the release."""
        url, tag = release.origin.location, release.tag
        if not tag:
            raise SignatureError(release, "is no tag of a git repository")
        with contextlib.suppress(SignatureError):
            return signer_of(release, cache.cached_tag(url, tag), signers)
        if not self._remote(release.origin).tagged(tag):
            raise SignatureError(release, "is gone")
        cache.keep_tag(url, tag, data := self._remote(release.origin).tag_object(tag))
        return signer_of(release, data, signers)

    def is_signed(self, release: Release, signers: Sequence[str]) -> bool:
        with contextlib.suppress(SignatureError):
            return bool(self.signer(release, signers))
        return False

    def at_once(self, jobs: Sequence[tuple[Origin, Callable[[], object]]]) -> None:
        """Do the jobs for different remotes side by side. On a terminal they take turns, as each may ask to sign in."""
        queues: dict[str, list[Callable[[], object]]] = {}
        for origin, job in jobs:
            queues.setdefault(origin.location if origin.kind == GIT and not is_attended() else "", []).append(job)
        if len(queues) < 2:
            _in_turn([job for _, job in jobs])
            return
        from concurrent.futures import ThreadPoolExecutor  # slow to import

        with ThreadPoolExecutor(MAX_CONNECTIONS) as pool:
            list(pool.map(_in_turn, queues.values()))

    def folder(self, origin: Origin) -> Path:
        if origin.kind != BUNDLED:
            return (self.root / origin.location).resolve()  # the personal folder may not exist yet
        names = bundled_names()
        if origin.location not in names:
            raise CauterError(
                f"no bundled pack is named `{origin.location}`. "
                + (did_you_mean(origin.location.lower(), names) or f"There are: {', '.join(names)}.")
                + f" For a folder, write ./{origin.location}."
            )
        return bundled.PACKS / origin.location

    def _remote(self, origin: Origin) -> PackRemote:
        if origin.location not in self._remotes:
            scratch = tempfile.TemporaryDirectory(prefix="cauter-fetch-", ignore_cleanup_errors=True)
            folder = Path(self.enter_context(scratch))
            self._remotes[origin.location] = PackRemote(
                origin.location, folder, self._offline and not origin.is_local, self.root
            )
        return self._remotes[origin.location]

    def _from_git(self, release: Release, name: str, label: str) -> Files:
        files = cache.cached_files(release.origin, release.commit)
        if files is None or (release.hash and content_hash(files) != release.hash):
            self.check_tag(release, name)
            git = self._remote(release.origin).holding(release.commit)
            files = contents.from_commit(git, release.commit, release.origin.folder, label)
            cache.keep_files(release.origin, release.commit, files)
        return files

    def _fixed(self, origin: Origin, spec: VersionSpec) -> Release:
        remote = self._remote(origin)
        if spec.kind == COMMIT:
            return self._with_version(Release(origin, "", remote.full_commit(spec.text)))
        branch, tags = remote.refs().get(f"refs/heads/{spec.text}"), remote.tags()
        if spec.kind == BRANCH:
            if branch:
                return self._with_version(Release(origin, "", branch, branch=spec.text))
            remedy = f"For the tag, write @{spec.text}." if spec.text in tags else "Check its name."
            raise CauterError(f"{origin.location} has no branch `{spec.text}`. {remedy}")
        for tag in (f"{origin.folder}/{spec.text}", spec.text):
            if tag in tags:
                version = version_of(tag, origin.folder, origin.last_name)
                return self._with_version(Release(origin, version, tags[tag], tag))
        remedy = f"For the branch, use --ref {spec.text}." if branch else self.offer(origin)
        raise CauterError(f"`{spec.text}` is not a version range, nor a tag of {origin.location}. {remedy}")

    def _with_version(self, release: Release) -> Release:
        return release._replace(version=release.version or self.pack(release).manifest().version)


def _in_turn(jobs: list[Callable[[], object]]) -> None:
    for job in jobs:
        job()
