"""Checking a pack as it is committed, and tagging it."""

import posixpath
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.load import InvalidDocumentError, Source
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.git.process import Git, GitError
from cauterule_packs.packs import contents
from cauterule_packs.packs.bump import least_version, needed_bump
from cauterule_packs.packs.fetch import FETCH_SECONDS, LIST_SECONDS
from cauterule_packs.packs.pack import Manifest, Pack
from cauterule_packs.packs.signing import SignatureError, signer_of, signers_in
from cauterule_packs.packs.sources import FOLDER, Origin, Release
from cauterule_packs.packs.versions import is_prerelease, ordered, tag_of, version_in, version_tags
from cauterule_packs.project import Project, find_project
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import active

_SIGNERS = "allowed_signers"


class Publication(NamedTuple):
    """A committed pack whose version fits its change."""

    manifest: Manifest
    commit: str
    tag: str
    is_tagged: bool  # by an earlier run
    previous: str | None
    rules: list[Rule]


def prepare(project: Project, path: Path, remote: str | None = None) -> Publication:
    """With a remote, the versions that only it has count too."""
    git, folder = Git(project.root, {"GIT_LITERAL_PATHSPECS": "1"}), project.relative(path)
    written = contents.from_folder(path, str(path))
    commit = git.commit_of("HEAD")
    pack = Pack(str(path), written)
    _require_installable(pack)
    if commit is None or _committed(git, commit, folder) != written:
        raise FindingError(
            f"{path}: the pack has changes that are not committed, and a tag holds a commit. Commit them."
        )
    manifest = pack.manifest()
    tags, names = _tags(git), _names(project, folder, manifest)
    versions = version_tags(tags, folder, names)
    if remote:
        _require_tags_of(git, remote, folder, names, tags)
    is_tagged = _is_tagged(git, versions.get(manifest.version), written, folder)
    previous = _previous(git, versions, manifest.version, folder, asked_remote=bool(remote))
    if previous and not is_tagged:
        _check_bump(git, versions[previous], folder, pack)
    rules = [rule._replace(path=path / str(rule.path)) for rule in pack.rules(manifest.name)[0]]
    tag = versions.get(manifest.version) or _next_tag(versions, folder, manifest.version)
    return Publication(manifest, commit, tag, is_tagged, previous, active(rules))


def is_released(path: Path, manifest: Manifest) -> bool:
    """Whether this clone has a tag for the version in the pack's manifest."""
    if (project := find_project(path)) is None:
        return False
    folder = project.relative(path)
    return manifest.version in version_tags(_tags(Git(project.root)), folder, _names(project, folder, manifest))


def _tags(git: Git) -> dict[str, str]:
    return {name.removeprefix("refs/tags/"): each for name, each in git.refs("refs/tags").items()}


def _names(project: Project, folder: str, manifest: Manifest) -> list[str]:
    return [posixpath.basename(folder) or project.root.name, manifest.name]


def _next_tag(versions: dict[str, str], folder: str, version: str) -> str:
    """In a release tool's form if the earlier ones are: a first tag of our form would hide them all."""
    if not versions or version_tags(versions.values(), folder):
        return tag_of(folder, version)
    newest, tag = next(iter(versions.items()))
    return tag.removesuffix(newest) + version


def create_tag(project: Project, publication: Publication, sign: bool) -> None:
    """Annotated, and signed too if the user's git signs every tag."""
    git, tag = Git(project.root), publication.tag
    if publication.is_tagged:
        if sign and b" SIGNATURE-----" not in git.attempt("cat-file", "tag", f"refs/tags/{tag}").stdout:
            raise FindingError(
                f"the tag {tag} exists, and is not signed. Raise `version`; or, if it was never pushed, delete it "
                f"with `git tag -d {tag}`."
            )
        return
    message = f"{publication.manifest.name} {publication.manifest.version}"
    done = git.attempt("tag", "--sign" if sign else "--annotate", "--message", message, "--", tag, publication.commit)
    # Some versions of git say that signing failed, exit 0, and leave a tag with no signature.
    if done.status or (sign and b" SIGNATURE-----" not in git.raw("cat-file", "tag", f"refs/tags/{tag}")):
        if not done.status:
            git.run("tag", "--delete", "--", tag)
        remedy = " To sign with an SSH key, set `gpg.format` to ssh and `user.signingKey` to its file." * sign
        raise CauterError(f"git did not make the tag {tag}.{remedy} It said:\n{done.stderr}")
    if sign and (project.root / _SIGNERS).is_file():
        _require_listed_key(git, publication)


def _require_listed_key(git: Git, publication: Publication) -> None:
    """Once pushed, a release with another key would stop the updates of all who trust that file."""
    tag = publication.tag
    release = Release(Origin(FOLDER, str(git.folder)), publication.manifest.version, publication.commit, tag)
    try:
        signer_of(
            release, git.raw("cat-file", "tag", f"refs/tags/{tag}"), signers_in(Source.read(git.folder / _SIGNERS))
        )
    except CauterError as error:
        git.run("tag", "--delete", "--", tag)
        if not isinstance(error, SignatureError):
            raise
        raise FindingError(
            f"your key is not in {_SIGNERS}, so nothing was tagged. Set `user.signingKey` to one that is, or add yours."
        ) from error


def push_tag(project: Project, publication: Publication, remote: str) -> None:
    try:
        refspec = f"refs/tags/{publication.tag}"
        Git(project.root).run("push", "--quiet", "--no-follow-tags", "--", remote, refspec, timeout=FETCH_SECONDS)
    except GitError as error:
        raise FindingError(
            f"the tag {publication.tag} is made, and {remote} did not take it. Fix this, and run the same command "
            f"again:\n{error.detail}"
        ) from error


def default_remote(project: Project) -> str:
    git = Git(project.root)
    remotes, branch = git.run("remote").split(), git.current_branch()
    keys = (f"branch.{branch}.pushRemote", "remote.pushDefault", f"branch.{branch}.remote")
    choices = [*map(git.config, keys), "origin", *(remotes if len(remotes) == 1 else [])]
    remote = next((each for each in choices if each in remotes), None)
    if remote is None:
        raise CauterError("there is no remote to push to. Add one with `git remote add origin URL`.")
    return remote


def _require_installable(pack: Pack) -> None:
    manifest = pack.manifest()
    source = pack.source(str(contents.manifest_path(pack.files)))
    problems = [
        source.problem(("requires", name), f"{name} is required by a path, which no user has. Give a URL.")
        for name, origin, _ in manifest.requires
        if origin and origin.kind == FOLDER
    ]
    if not contents.rule_paths(pack.files) and not manifest.requires:
        problems.append(source.problem((), "the pack has no rules. Add one with `cauter new ID`."))
    if problems:
        raise InvalidDocumentError(problems)


def _committed(git: Git, revision: str, folder: str) -> contents.Files:
    """Empty where that commit has no pack."""
    listed = git.paths("ls-tree", "-z", "--name-only", "--full-tree", revision, *([f"{folder}/"] if folder else []))
    if contents.manifest_path(map(posixpath.basename, listed)) is None:
        return {}
    return contents.from_commit(git, revision, folder, revision)


def _require_tags_of(git: Git, remote: str, folder: str, names: list[str], tags: dict[str, str]) -> None:
    rows = git.run("ls-remote", "--tags", "--refs", "--", remote, timeout=LIST_SECONDS).splitlines()
    theirs = {name: object_id for object_id, name in (row.split("\trefs/tags/") for row in rows)}
    for tag in version_tags(theirs, folder, names).values():
        if tags.get(tag) != theirs[tag]:
            remedy = f"Delete yours with `git tag -d {tag}`, and fetch" if tag in tags else "Fetch"
            raise FindingError(
                f"{remote} has a tag {tag} that {'differs from yours' if tag in tags else 'you lack'}, so the version "
                f"cannot be checked. {remedy} the tags: `git fetch --tags {remote}`."
            )


def _is_tagged(git: Git, tag: str | None, files: contents.Files, folder: str) -> bool:
    if tag and _committed(git, f"refs/tags/{tag}", folder) != files:
        raise FindingError(
            f"the tag {tag} exists with other contents, and a published version never changes. "
            "Raise `version` in the manifest, and commit."
        )
    return tag is not None


def _previous(git: Git, versions: dict[str, str], version: str, folder: str, asked_remote: bool) -> str | None:
    """The newest full release below this one. Pre-releases promise nothing."""
    if not versions and not asked_remote and git.run("rev-parse", "--is-shallow-repository") == "true":
        raise FindingError(
            f"this clone is shallow and has no tag like {tag_of(folder, '1.2.0')}, so earlier versions may be hidden. "
            "Run `git fetch --unshallow --tags`."
        )
    return next((each for each in versions if not is_prerelease(each) and ordered(each) < ordered(version)), None)


def _check_bump(git: Git, tag: str, folder: str, after: Pack) -> None:
    try:
        before = Pack(tag, _committed(git, f"refs/tags/{tag}", folder))
        before.manifest()
    except FindingError:  # nobody could install that version, so no change can break them
        return
    previous = version_in(tag)
    size, reasons = needed_bump(before, after)
    least, version = least_version(previous, size), after.manifest().version
    if ordered(version)[:3] < ordered(least)[:3]:
        lines = "".join(f"\n  {reason}" for reason in reasons[:10])
        raise FindingError(
            f"{version} is too small a step from {previous} for a {size} change:{lines}\n"
            f"Set `version` to {least} or more, and commit."
        )
