"""What a pull request carries: our own change on the remote's base, and nothing else of the user's."""

import itertools
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.git.commits import commit_on_branch
from cauterule_packs.git.hooks import COMMIT_HOOKS, commit_through_hooks, project_hooks
from cauterule_packs.git.process import QUIET_FETCH, Git
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.review.hosts.remote import Remote
from cauterule_packs.review.privacy import holds_learned_rule, refuse_private
from cauterule_packs.safety.redaction import redact
from cauterule_packs.safety.secrets import secret_spans

NETWORK_TIMEOUT = 300


class Upstream(NamedTuple):
    """The remote as it is now."""

    base: str
    base_commit: str
    branch_commit: str | None


class Outgoing(NamedTuple):
    commit: str
    paths: list[str]
    message: str


def fetch_upstream(git: Git, remote: Remote, branch: str, base: str | None) -> Upstream:
    """Brings in the commits, and moves none of the user's refs."""
    if base is None:
        head = git.run("ls-remote", "--symref", "--", remote.name, "HEAD", timeout=NETWORK_TIMEOUT).split()
        base = head[1].removeprefix("refs/heads/") if head[:1] == ["ref:"] else git.current_branch() or "main"
    wanted = [f"refs/heads/{base}", f"refs/heads/{branch}"]
    rows = git.run("ls-remote", "--", remote.name, *wanted, timeout=NETWORK_TIMEOUT).splitlines()
    commits = {name: commit for commit, name in (row.split("\t") for row in rows)}
    if wanted[0] not in commits:
        raise CauterError(
            f"{remote.name} has no branch {base} to make a pull request against. "
            "Push it, or set `forge.base` in .cauterule/config.yaml."
        )
    if absent := [name for name in wanted if name in commits and git.commit_of(commits[name]) is None]:
        git.run("fetch", *QUIET_FETCH, "--", remote.name, *absent, timeout=NETWORK_TIMEOUT)
    return Upstream(base, commits[wanted[0]], commits.get(wanted[1]))


def prepare(project: Project, branch: str, upstream: Upstream) -> Outgoing | None:
    """The branch, replanted if it grew from commits that the remote lacks. None if the base has the change already."""
    git = Git(project.root)
    tip = git.run("rev-parse", f"refs/heads/{branch}")
    paths = _paths_of(git, tip)
    ahead = git.run("rev-list", f"{upstream.base_commit}..{tip}").split()
    if not ahead or not paths or not differing(git, upstream.base_commit, tip, paths):
        return None
    own = _own_commits(git, branch, ahead, paths)
    message = git.run("log", "-1", "--no-show-signature", "--format=%B", own[-1])
    if ahead != own:
        tip = _replant(project, branch, upstream, f"{own[-1]}^", Outgoing(tip, paths, message))
    _refuse_secrets(git, branch, f"{upstream.base_commit}..{tip}")
    for path in (each for each in paths if each.startswith(f"{FOLDER}/rules/")):  # an earlier release did not look
        if (data := git.file_at(tip, path)) and holds_learned_rule(data):
            remedy = "Take it out of the branch's commits, or push the branch yourself."
            refuse_private(branch, git.file_at(upstream.base_commit, path), data, remedy)
    return Outgoing(tip, paths, message)


def through_hooks(project: Project, branch: str, upstream: Upstream, change: Outgoing) -> Outgoing:
    """A branch of one commit takes what the hooks made of it, such as a reformatted file."""
    if not project_hooks(project, *COMMIT_HOOKS):
        return change
    git = Git(project.root, hooks=False)
    base = git.run("merge-base", upstream.base_commit, change.commit)
    try:
        checked = commit_through_hooks(project, base, change.commit, change.message)
    except FindingError as error:
        remedy = "Amend the branch's commit, and run this again."
        raise FindingError(f"{branch} was not pushed: {redact(str(error))}\n{remedy}") from error
    message = git.run("log", "-1", "--no-show-signature", "--format=%B", checked)
    is_as_it_was = message == change.message and not differing(git, checked, change.commit, change.paths)
    if is_as_it_was or git.commit_of(f"{change.commit}^") != base:
        return change
    files = {path: git.file_at(checked, path) for path in change.paths}
    return Outgoing(commit_on_branch(project, branch, files, message, base), change.paths, message)


def differing(git: Git, one: str, other: str, paths: list[str]) -> list[str]:
    return sorted(set(paths).intersection(git.paths("diff-tree", "-r", "-z", "--name-only", one, other)))


def may_replace(git: Git, upstream: Upstream, commit: str) -> bool:
    """Whether a push loses nobody's work: it only adds, or it replaces a lone commit that this user made."""
    there, keeping = upstream.branch_commit, (commit, upstream.base_commit)
    if there is None or any(git.succeeds("merge-base", "--is-ancestor", there, kept) for kept in keeping):
        return True
    committers = git.run("log", "--no-show-signature", "--format=%ce", f"{upstream.base_commit}..{there}").splitlines()
    return committers == [git.run("log", "-1", "--no-show-signature", "--format=%ce", commit)]


def _paths_of(git: Git, commit: str) -> list[str]:
    return git.paths("diff-tree", "-r", "-z", "--name-only", "--no-commit-id", commit)


def _own_commits(git: Git, branch: str, ahead: list[str], paths: list[str]) -> list[str]:
    """The tip, and below it the commits to the same files that only this branch has: a person may amend our rule."""
    only_here = git.run("rev-list", ahead[0], "--not", f"--exclude={branch}", "--branches").split()

    def is_own(commit: str) -> bool:
        return commit in only_here and set() < set(_paths_of(git, commit)) <= set(paths)

    return [ahead[0], *itertools.takewhile(is_own, ahead[1:])]


def _replant(project: Project, branch: str, upstream: Upstream, start: str, change: Outgoing) -> str:
    git = Git(project.root)
    unlike_ours = differing(git, upstream.base_commit, change.commit, change.paths)
    if entangled := differing(git, upstream.base_commit, start, unlike_ours):
        raise FindingError(
            f"{branch} changes {entangled[0]}, which differs between your branch and the remote's {upstream.base}, "
            "so the pull request would carry more than its own change. Push or pull first, and run this again."
        )
    present = {entry.path: entry.object_id for entry in git.tree(change.commit, *unlike_ours)}
    blobs = git.blobs(present.values())
    changes = {path: blobs[present[path]] if path in present else None for path in unlike_ours}
    return commit_on_branch(project, branch, changes, change.message, base=upstream.base_commit)


def _refuse_secrets(git: Git, branch: str, commits: str) -> None:
    """Every commit is read, since a secret that a later one removes is pushed all the same."""
    plain = ["--no-show-signature", "--no-color", "--no-ext-diff", "--no-textconv", "--no-prefix", "--text"]
    patch = git.run("log", *plain, "--patch", "--unified=0", "--format=+++ the commit message%n%w(0,1,1)%B", commits)
    added: dict[str, str] = {}
    place = ""
    for line in patch.split("\n"):
        if line.startswith("+++ "):
            place = line[4:]
        elif line.startswith(("+", " ")):
            added[place] = f"{added.get(place, '')}{line[1:]}\n"
    home = Path.home()
    for place, text in added.items():
        if secret_spans(text) or (len(home.parts) > 2 and f"{home}/" in text):
            raise FindingError(
                f"{branch} was not pushed: {place} holds what looks like a secret or your home folder's path. "
                "Take it out of the branch's commits, and run this again."
            )
