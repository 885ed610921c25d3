"""Finding, opening and editing a pull request through each git host's REST API."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from cauterule_packs.clients.shared.fields import mapping
from cauterule_packs.errors import CauterError
from cauterule_packs.review.hosts.auth import Login
from cauterule_packs.review.hosts.remote import GITEA, GITHUB, GITLAB, Remote, gitea_root, gitlab_root

OPEN, CLOSED, MERGED = "open", "closed", "merged"
_GITEA_PAGES = 2


class HostError(CauterError):
    pass


class PullRequest(NamedTuple):
    number: int
    url: str
    state: str
    title: str
    body: str


class HostApi:
    """GitHub's API. The others differ from it in a few names."""

    body_key = "body"
    branch_keys = ("head", "base")
    edit_method = "PATCH"

    def __init__(self, remote: Remote, login: Login, base: str | None) -> None:
        self.remote = remote
        self.login = login
        self.base = base  # if the config names one

    @property
    def repository(self) -> str:
        return f"repos/{quote(self.remote.path)}"

    @property
    def collection(self) -> str:
        return f"{self.repository}/pulls"

    @staticmethod
    def page_to_open(remote: Remote, base: str, branch: str) -> str:
        return f"{remote.site}/{remote.path}/compare/{quote(base)}...{quote(branch)}"

    def find(self, branch: str) -> PullRequest | None:
        """The open pull request from this branch, or else the latest."""
        found = [self._pull(row) for row in self._rows_from(branch)]
        return max(found, key=lambda pull: (pull.state == OPEN, pull.number), default=None)

    def create(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        fields = {**dict(zip(self.branch_keys, (branch, base), strict=True)), "title": title, self.body_key: body}
        try:
            return self._pull(self.call("POST", self.collection, fields))
        except HostError:
            # A teammate's run may have opened it a moment ago, and each git host words that refusal its own way.
            if (pull := self.find(branch)) and pull.state == OPEN:
                return pull
            raise

    def edit(self, pull: PullRequest, title: str, body: str) -> None:
        self.call(self.edit_method, f"{self.collection}/{pull.number}", {"title": title, self.body_key: body})

    def call(self, method: str, path: str, body: object = None) -> Any:
        reply = self.login.call(method, path, body)
        if reply.ok and reply.data is not None:
            return reply.data
        if 300 <= reply.status < 400:
            remedy = f"The repository may have moved: correct it with `git remote set-url {self.remote.name} URL`."
        elif reply.status == 429 or reply.status >= 500 or "rate limit" in reply.text.lower():
            remedy = "Try again later."
        elif reply.status in (401, 403, 404):
            remedy = f"Check that {self.login.source} may read and write pull requests in {self.remote.path}."
        else:
            remedy = "Check `forge.kind` and `forge.base` in .cauterule/config.yaml."
        raise HostError(f"{self.remote.host} answered {reply.error_line.rstrip('.')}. {remedy}")

    def _rows_from(self, branch: str) -> Iterator[dict[str, Any]]:
        yield from self._list(state="all", head=f"{self.remote.path.partition('/')[0]}:{branch}", per_page=100)

    def _list(self, **query: object) -> list[dict[str, Any]]:
        rows = self.call("GET", f"{self.collection}?{urlencode(query)}")
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise self._not_understood()
        return rows

    def _pull(self, row: Any) -> PullRequest:
        try:
            state = MERGED if row.get("merged_at") or row["state"] == MERGED else row["state"]
            return PullRequest(
                number=int(row.get("iid") or row["number"]),
                url=str(row.get("web_url") or row["html_url"]),
                state=state if state in (CLOSED, MERGED) else OPEN,
                title=str(row["title"]),
                body=str(row.get(self.body_key) or ""),
            )
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
            raise self._not_understood() from error

    def _not_understood(self) -> HostError:
        return HostError(f"{self.remote.host} does not answer like this kind of git host. Check `forge.kind`.")


class _Gitea(HostApi):
    @property
    def repository(self) -> str:
        return f"repos/{quote(gitea_root(self.remote)[1])}"

    def _rows_from(self, branch: str) -> Iterator[dict[str, Any]]:
        """Gitea's list cannot filter by branch, and may be thousands long.

        From 1.22 it gives the first pull request between two branches. A later one, or one with another base, is
        looked for among the latest. Once a branch is deleted, only `label` still has its name.
        """
        base = self.base or str(mapping(self.call("GET", self.repository)).get("default_branch"))
        first = self.login.call("GET", f"{self.collection}/{quote(base, safe='')}/{quote(branch)}", None)
        if first.ok and isinstance(first.data, dict):
            yield first.data
            if first.data.get("state") == OPEN:
                return
        for page in range(1, _GITEA_PAGES + 1):
            rows = self._list(state="all", sort="recentupdate", page=page, limit=50)
            for row in rows:
                head, onto = mapping(row.get("head")), mapping(row.get("base"))
                if head.get("label") == branch and head.get("repo_id") == onto.get("repo_id"):
                    yield row
            if not rows:
                return


class _GitLab(HostApi):
    body_key = "description"
    branch_keys = ("source_branch", "target_branch")
    edit_method = "PUT"

    @property
    def repository(self) -> str:
        return f"projects/{quote(gitlab_root(self.remote)[1], safe='')}"

    @property
    def collection(self) -> str:
        return f"{self.repository}/merge_requests"

    @staticmethod
    def page_to_open(remote: Remote, base: str, branch: str) -> str:
        query = urlencode({"merge_request[source_branch]": branch, "merge_request[target_branch]": base})
        return f"{'/'.join(gitlab_root(remote))}/-/merge_requests/new?{query}"

    def _rows_from(self, branch: str) -> Iterator[dict[str, Any]]:
        rows = self._list(state="all", source_branch=branch, per_page=100)
        return (row for row in rows if row.get("source_project_id") == row.get("target_project_id"))


HOST_APIS: dict[str, type[HostApi]] = {GITHUB: HostApi, GITLAB: _GitLab, GITEA: _Gitea}
