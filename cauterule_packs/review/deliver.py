"""The one way that a change of ours reaches git: as a commit, on a branch, or as a pull request."""

import re
import textwrap
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from cauterule_packs.documents.load import MAX_FILE_BYTES
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.files import read_bytes, write_atomically
from cauterule_packs.git.commits import FileChanges, commit_here, commit_on_branch
from cauterule_packs.git.default_branch import default_branches
from cauterule_packs.git.hooks import COMMIT_HOOKS, PUSH_HOOK, project_hooks
from cauterule_packs.git.process import Git
from cauterule_packs.project import Project
from cauterule_packs.review.privacy import refuse_private
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.grants import is_granted
from cauterule_packs.safety.vocabulary import Vocabulary
from cauterule_packs.text import one_line

_ACTS_ON_A_HOST = r"(?i)(?<!\w)@(?=\w)|#(?=\d)|\[(?=(?:skip|ci|no|actions)[ _-](?:ci|skip|actions)\])"

ReadFile = Callable[[str], bytes | None]  # by path from the root; None if there is no such file


class Mode(StrEnum):
    EDIT = "edit"  # only the working tree changes
    COMMIT = "commit"
    BRANCH = "branch"
    PR = "pr"


class Proposal(NamedTuple):
    id: str  # of the rule or pack
    branch: str
    message: str  # of the commit
    paths: Sequence[str]  # the files and folders that it builds on
    changes: Callable[[ReadFile], FileChanges]  # given the files as they are where it is delivered
    flags: tuple[str, ...] = ()  # why a person should look at it
    from_logs: bool = False  # so it must hold nothing private
    replaces_branch: bool = False  # otherwise one that waits is left: a person may have worked on it, or said no


class Delivery(NamedTuple):
    id: str
    message: str  # what happened, for a person
    branch: str | None = None
    commit: str | None = None
    url: str | None = None
    flags: tuple[str, ...] = ()


def configured_mode(project: Project) -> Mode | None:
    """What `learn` in the config asks for. A tracked file alone never pushes, or commits on the user's branch."""
    wanted = read_config(project).document.get("learn", Mode.BRANCH)
    if wanted == "off":
        return None
    return Mode(wanted) if is_granted(project, f"learn: {wanted}") and not why_not_pushed(project) else Mode.BRANCH


def why_not_pushed(project: Project) -> str:
    """The project's hooks must have their say on a push, and may be slow or ask something. So a person starts it."""
    wanted = read_config(project).document.get("learn") == Mode.PR and not project.is_user
    if hooks := wanted and project_hooks(project, *COMMIT_HOOKS, PUSH_HOOK):
        return f"learned rules stay on local branches, as this project has a {hooks[0]} hook. Run `cauter learn --pr`."
    return ""


def deliver(project: Project, proposal: Proposal, mode: Mode) -> Delivery:
    if proposal.from_logs:
        subject, _, body = proposal.message.partition("\n")
        proposal = proposal._replace(message=f"{subject}\n{Vocabulary(project.root).prose(body)}")
    if mode is not Mode.EDIT:
        proposal = proposal._replace(message=_in_house_style(project, proposal.message))
    if mode in (Mode.EDIT, Mode.COMMIT):
        return _in_working_tree(project, proposal, mode)
    delivery = _on_branch(project, proposal)
    return with_pull_request(project, delivery) if mode is Mode.PR else delivery


def with_pull_request(project: Project, delivery: Delivery) -> Delivery:
    """Open or update the pull request of what is on a branch."""
    from cauterule_packs.review.hosts.pull_request import open_pull_request  # slow to import

    assert delivery.branch is not None
    message, url = open_pull_request(project, delivery.branch)
    return delivery._replace(message=message, url=url, commit=Git(project.root).commit_of(delivery.branch))


def commit_message(subject: str, paragraphs: list[str], quoted: bool = True) -> str:
    """`quoted` text is another's, as from a log."""
    lines = [one_line(each, 2000) for each in paragraphs]
    lines = list(map(inert, lines)) if quoted else lines
    body = (textwrap.fill(line, 72, break_long_words=False, break_on_hyphens=False) for line in lines)
    return "\n\n".join([subject, *body]) + "\n"


def inert(text: str) -> str:
    """So that it notifies nobody, closes no issue and skips no CI. Backticks do not stop that."""
    return re.sub(_ACTS_ON_A_HOST, r"\g<0> ", text)


def _in_house_style(project: Project, message: str) -> str:
    """A hook that holds people to Conventional Commits would refuse a plain subject."""
    if not project_hooks(project, "commit-msg"):
        return message
    recent = Git(project.root).lookup("log", "-9", "--no-merges", "--no-show-signature", "--format=%s") or ""
    subjects = recent.split("\n")
    is_conventional = 2 * sum(bool(re.match(r"[a-z]+(?:\(.+\))?!?: ", each)) for each in subjects) >= len(subjects)
    return f"chore: {message[0].lower()}{message[1:]}" if is_conventional else message


def _checked_changes(project: Project, proposal: Proposal, read: ReadFile) -> FileChanges:
    changes = proposal.changes(read)
    for path, content in changes.items():
        if proposal.from_logs and content:
            refuse_private(proposal.id, read(path), content, vocabulary=Vocabulary(project.root))
    return changes


def _in_working_tree(project: Project, proposal: Proposal, mode: Mode) -> Delivery:
    def read(path: str) -> bytes | None:
        return read_bytes(project.root / path, MAX_FILE_BYTES) if (project.root / path).exists() else None

    changes = _checked_changes(project, proposal, read)
    if mode is Mode.EDIT:
        for path, content in changes.items():
            assert content is not None
            write_atomically(project.root / path, content)
        return Delivery(proposal.id, f"edited {' and '.join(changes)}")
    if dirty := uncommitted(project, proposal.paths):
        raise FindingError(f"{dirty[0]} has changes that are not committed. Commit them, or leave out --commit.")
    commit = commit_here(project, changes, proposal.message)
    return Delivery(proposal.id, f"committed as {commit[:10]}", commit=commit, flags=proposal.flags)


def uncommitted(project: Project, paths: Sequence[str]) -> list[str]:
    status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    return [row[3:] for row in Git(project.root).paths(*status, "--", *paths)]


def _on_branch(project: Project, proposal: Proposal) -> Delivery:
    git, branch = Git(project.root), proposal.branch
    tips = () if proposal.replaces_branch else git.refs(f"refs/heads/{branch}", f"refs/remotes/*/{branch}").values()
    for tip in tips:
        if not git.succeeds("merge-base", "--is-ancestor", tip, "HEAD"):
            return Delivery(proposal.id, f"the branch {branch} exists already", branch, tip)
    base, remark = _base(project, proposal.paths)
    changes = _checked_changes(project, proposal, lambda path: git.file_at(base, path))
    commit = commit_on_branch(project, branch, changes, proposal.message, base)
    why = f", for review since {' and '.join(proposal.flags)}" if proposal.flags else ""
    return Delivery(proposal.id, f"on branch {branch}{remark}{why}", branch, commit, flags=proposal.flags)


def _base(project: Project, paths: Sequence[str]) -> tuple[str, str]:
    """Where HEAD left the main branch, so that none of the user's other work comes along.

    A change to what only the user's branch has can start nowhere but there, and then the remark says so.
    """
    git = Git(project.root)
    if git.commit_of("HEAD") is None:
        raise CauterError("there is no commit for a branch to start from. Make a first commit.")
    fork_point = _fork_point(project)
    if own := git.paths("diff-tree", "-r", "-z", "--name-only", fork_point, "HEAD", "--", *paths):
        return "HEAD", f" (on top of your branch, which changes {own[0]} too)"
    return fork_point, ""


def _fork_point(project: Project) -> str:
    git = Git(project.root)
    mains = default_branches(git, read_config(project).section("forge"))
    return next(filter(None, (git.lookup("merge-base", "HEAD", *tips) for tips in mains)), "HEAD")
