"""One pull request for one branch: opened once, kept up to date, and left alone once a person has closed it."""

import re
from typing import NamedTuple
from urllib.parse import quote

from cauterule_packs.errors import CauterError
from cauterule_packs.files import locked, write_atomically
from cauterule_packs.git.hooks import PUSH_HOOK, project_hooks
from cauterule_packs.git.process import Git, GitError
from cauterule_packs.git.variables import OWN_COMMIT_VARIABLE
from cauterule_packs.http import UnreachableError
from cauterule_packs.project import Project
from cauterule_packs.review.diff import compare
from cauterule_packs.review.diff_text import markdown
from cauterule_packs.review.hosts import outgoing
from cauterule_packs.review.hosts.api import CLOSED, HOST_APIS, OPEN, HostApi, HostError, PullRequest
from cauterule_packs.review.hosts.auth import sign_in, sign_in_advice
from cauterule_packs.review.hosts.outgoing import Outgoing, Upstream
from cauterule_packs.review.hosts.remote import GITLAB, Remote, chosen_remote, gitlab_root, host_kind
from cauterule_packs.rules.config import read_config
from cauterule_packs.safety.redaction import redact
from cauterule_packs.text import one_line, printable

# In bytes. GitHub takes 65,536 characters, and a push option must fit one packet of 65,520 bytes after escaping.
_BODY_LIMIT = 30_000
_NO_REMOTE = "This repository has no remote. Add one with `git remote add origin URL`"
_NO_HOST = "{} is not on GitHub, GitLab or Gitea. Push branches yourself"
_NO_KIND = "{} is not known as GitHub, GitLab or Gitea. If it is one, set `forge.kind` in .cauterule/config.yaml"


class Result(NamedTuple):
    message: str  # what happened, with the URL or with what to do next
    url: str | None = None  # of the open pull request


class _Destination(NamedTuple):
    remote: Remote
    kind: str
    api: HostApi | None  # None without credentials
    base: str | None


def open_pull_request(project: Project, branch: str) -> Result:
    """Push the local branch, and open or update its pull request."""
    if not Git(project.root).refs(f"refs/heads/{branch}", f"refs/remotes/*/{branch}"):
        raise CauterError(f"there is no branch {branch} to propose. Promote the rule with --branch first.")
    destination = _destination(project)
    if isinstance(destination, str):
        return Result(f"The branch {branch} stays local. {destination}; or merge it with `git merge {branch}`.")
    try:
        with locked(project.pull_requests_lock):
            return _Opener(project, branch, destination).run()
    except (GitError, HostError, UnreachableError) as error:
        raise CauterError(
            f"no pull request was made for {branch}, and the branch stays. {redact(str(error))}"
        ) from error


def host_status(project: Project) -> tuple[bool, str]:
    """Whether a pull request could be opened, and in words why, or how to fix it. Changes nothing."""
    try:
        destination = _destination(project)
        if isinstance(destination, str):
            return False, f"{destination}."
        where = f"{destination.kind} at {destination.remote.host}"
        if destination.api:
            destination.api.call("GET", destination.api.repository)
            return True, f"{where}, through {destination.api.login.source}"
    except CauterError as error:
        return False, str(error)
    if destination.kind == GITLAB:
        return True, f"{where}, through push options"
    return False, f"{where}, with no credentials: {sign_in_advice(destination.remote, destination.kind)}."


def _destination(project: Project) -> _Destination | str:
    """Where pull requests go, or why there is no such place."""
    git, settings = Git(project.root), read_config(project).section("forge")
    remote = chosen_remote(git, settings)
    if remote is None:
        return _NO_REMOTE
    kind = host_kind(remote, settings)
    if kind is None:
        return _NO_KIND.format(remote.host) if remote.host else _NO_HOST.format(remote.name)
    login, base = sign_in(git, remote, kind), settings.get("base")
    return _Destination(remote, kind, login and HOST_APIS[kind](remote, login, base), base)


class _Opener:
    def __init__(self, project: Project, branch: str, destination: _Destination) -> None:
        self.project = project
        self.git = Git(project.root, hooks=False)
        self.branch = branch
        self.remote, self.kind, self.api, self.base = destination
        # Without the API, only this tells a pull request that was closed and lost its branch from one never made.
        self.receipt = project.pull_requests_folder / quote(f"{self.remote.name}/{branch}", safe="")

    def run(self) -> Result:
        pull = self._existing()
        if pull and pull.state == CLOSED:
            return Result(f"{pull.url} was closed, so {self.branch} is not proposed again. Reopen it there.")
        pull = pull if pull and pull.state == OPEN else None
        if self.git.commit_of(f"refs/heads/{self.branch}") is None:
            see = f" See {pull.url}" if pull else ""
            return Result(f"{self.branch} was pushed from another clone.{see}", pull.url if pull else None)
        upstream = outgoing.fetch_upstream(self.git, self.remote, self.branch, self.base)
        change = outgoing.prepare(self.project, self.branch, upstream)
        if change is None:
            return Result(f"{upstream.base} on {self.remote.name} already has what {self.branch} changes.")
        there = upstream.branch_commit
        stale = there is None or bool(outgoing.differing(self.git, there, change.commit, change.paths))
        if stale and not outgoing.may_replace(self.git, upstream, change.commit):
            see = f"See {pull.url}" if pull else "Another clone may be proposing it. If not, delete it there."
            whose = f"{self.branch} on {self.remote.name} has commits that are not yours, so it was left as it is."
            return Result(f"{whose} {see}", pull.url if pull else None)
        if pull and not stale:  # what a person wrote in the pull request stands until the change itself is new
            return Result(f"{pull.url} is up to date.", pull.url)
        change = outgoing.through_hooks(self.project, self.branch, upstream, change) if stale else change
        return self._publish(pull, upstream, change, stale)

    def _publish(self, pull: PullRequest | None, upstream: Upstream, change: Outgoing, stale: bool) -> Result:
        if self.kind == GITLAB and not pull and (stale or not self.api):
            proposal = self._by_push_options(upstream, change if stale else None)
            if proposal.url or not self.api:
                return proposal
        elif stale:
            self._push(upstream, change)
        return self._by_api(pull, upstream, change)

    def _existing(self) -> PullRequest | None:
        try:
            return self.api.find(self.branch) if self.api else None
        except (HostError, UnreachableError):
            # What git signs in with is often good for git alone, and push options need no more.
            if self.kind != GITLAB:
                raise
            self.api = None
            return None

    def _by_api(self, pull: PullRequest | None, upstream: Upstream, change: Outgoing) -> Result:
        if self.api is None:
            return Result(f"{self.branch} is pushed. {self._by_hand(upstream)}")
        title, body = self._wording(upstream, change)
        if pull is None:
            url = self.api.create(self.branch, upstream.base, title, body).url
            return Result(f"Opened {url}", url)
        self.api.edit(pull, title, body)
        return Result(f"Updated {pull.url}", pull.url)

    def _by_push_options(self, upstream: Upstream, change: Outgoing | None) -> Result:
        known = self.receipt.read_text(errors="replace").strip() if self.receipt.exists() else None
        if change is None:
            see = f"Its pull request is {known}" if known else f"If it has no pull request: {self._by_hand(upstream)}"
            return Result(f"{self.branch} on {self.remote.name} is up to date. {see}", known)
        if known and upstream.branch_commit is None and not self.api:
            return Result(f"{known} lost its branch, so it was closed or merged. It is not proposed again.")
        # Without `create`, GitLab edits the open pull request and makes no new one in the place of a closed one.
        create = upstream.branch_commit is None or self.api is not None
        title, body = self._wording(upstream, change)
        options = [f"title={title}", "description=" + body.replace("\\n", "\\\u200bn").replace("\n", "\\n")]
        options.append(f"target_project={gitlab_root(self.remote)[1]}")  # in a fork, the default is its parent
        options += ["create", f"target={upstream.base}", "remove_source_branch"] if create else []
        try:
            said = self._push(upstream, change, *(f"--push-option=merge_request.{option}" for option in options))
        except GitError as error:
            if "does not support push options" not in error.detail:
                raise
            said = self._push(upstream, change)
        found = re.search(r"(?m)^remote:\s+(https?://\S+/merge_requests/\d+)\s*$", said)
        if found is None:
            return Result(f"{self.branch} is pushed, and has no open pull request. {self._by_hand(upstream)}")
        write_atomically(self.receipt, f"{found[1]}\n")
        return Result(f"{'Opened' if create else 'Updated'} {found[1]}", found[1])

    def _push(self, upstream: Upstream, change: Outgoing, *options: str) -> str:
        """Returns what the remote said."""
        ref = f"refs/heads/{self.branch}"
        lease = f"--force-with-lease={ref}:{upstream.branch_commit or ''}"
        options = ("--no-follow-tags", "--recurse-submodules=no", lease, *options)
        arguments = [*options, "--", self.remote.name, f"{change.commit}:{ref}"]
        timeout = None if project_hooks(self.project, PUSH_HOOK) else outgoing.NETWORK_TIMEOUT  # it may run the tests
        done = Git(self.project.root, {OWN_COMMIT_VARIABLE: "1"}).attempt("push", *arguments, timeout=timeout)
        if done.status != 0:
            raise GitError("push", done.stdout.decode(errors="replace") + done.stderr)
        return printable(done.stderr)

    def _by_hand(self, upstream: Upstream) -> str:
        page = HOST_APIS[self.kind].page_to_open(self.remote, upstream.base, self.branch)
        return f"Open one at {page} or {sign_in_advice(self.remote, self.kind)} and run this again."

    def _wording(self, upstream: Upstream, change: Outgoing) -> tuple[str, str]:
        subject = change.message.partition("\n")[0]
        body = markdown(compare(self.project, upstream.base_commit, change.commit))
        body = printable(redact(body)).strip()
        if len(body.encode()) > _BODY_LIMIT:
            kept = body.encode()[:_BODY_LIMIT].decode(errors="ignore").rpartition("\n")[0]
            body = f"{kept}\n\nCut short. `cauter diff` shows the whole review."
        return one_line(redact(subject), 250), body
