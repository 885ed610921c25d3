"""A way to call a git host as the user: their `gh`, a token in their environment, or what git signs in with."""

import base64
import json
import os
import re
import shutil
import subprocess
import urllib.parse
from collections.abc import Callable
from typing import NamedTuple

from cauterule_packs import http as web
from cauterule_packs.git.process import Git, GitError
from cauterule_packs.review.hosts.remote import GITEA, GITHUB, GITLAB, Remote, gitea_root, gitlab_root
from cauterule_packs.text import one_line

_TIMEOUT = 60


class Login(NamedTuple):
    source: str  # what it signs in with, in the user's words
    call: Callable[[str, str, object], web.Reply]  # method, path under the API's root, body


def sign_in(git: Git, remote: Remote, kind: str) -> Login | None:
    if kind == GITHUB and _gh_knows(remote.host):
        return Login("gh", lambda method, path, body: _through_gh(remote.host, method, path, body))
    found = _token_header(remote, kind) or _git_header(git, remote, kind)
    if found is None:
        return None
    source, authorization = found
    root, headers = _api_root(remote, kind), {"Authorization": authorization, "Accept": "application/json"}
    return Login(source, lambda method, path, body: web.send(method, f"{root}/{path}", headers, body, _TIMEOUT))


def sign_in_advice(remote: Remote, kind: str) -> str:
    variable = _token_variables(remote, kind)[0]
    return f"run `gh auth login --hostname {remote.host}` or set {variable}" if kind == GITHUB else f"set {variable}"


def _api_root(remote: Remote, kind: str) -> str:
    if kind == GITHUB:
        return f"https://api.{remote.host}" if _is_github_cloud(remote.host) else f"{remote.site}/api/v3"
    return f"{gitlab_root(remote)[0]}/api/v4" if kind == GITLAB else f"{gitea_root(remote)[0]}/api/v1"


def _is_github_cloud(host: str) -> bool:
    return host == "github.com" or host.endswith(".ghe.com")


def _token_variables(remote: Remote, kind: str) -> list[str]:
    if kind != GITHUB:
        return [f"{kind.upper()}_TOKEN"]
    if _is_github_cloud(remote.host):
        return ["GH_TOKEN", "GITHUB_TOKEN"]
    in_its_actions = _host_in("GITHUB_SERVER_URL") == remote.host
    return ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", *(["GITHUB_TOKEN"] if in_its_actions else [])]


def _token_header(remote: Remote, kind: str) -> tuple[str, str] | None:
    """Where the user has said which host their token is for, no other host gets it."""
    if kind != GITHUB and _host_in(f"{kind.upper()}_HOST") not in (None, remote.host):
        return None
    for variable in _token_variables(remote, kind):
        if token := os.environ.get(variable, "").strip():
            return variable, f"Bearer {token}"
    return None


def _host_in(variable: str) -> str | None:
    address = os.environ.get(variable)
    return re.sub(r"^\w+://|(:\d+)?(/.*)?$", "", address).lower() if address else None


def _git_header(git: Git, remote: Remote, kind: str) -> tuple[str, str] | None:
    """The password in the remote's URL or in a credential helper. Nobody is asked to type one."""
    quiet = Git(git.folder, prompts=False)
    url = remote.url if remote.over_http else f"{remote.site}/{urllib.parse.quote(remote.path)}.git"
    try:
        answer = quiet.run("credential", "fill", stdin=f"url={url}\n\n".encode(), timeout=_TIMEOUT)
    except GitError:
        return None
    fields = dict(line.partition("=")[::2] for line in answer.splitlines())
    if not (secret := fields.get("password") or fields.get("username")):
        return None
    pair = base64.b64encode(f"{fields.get('username', '')}:{fields.get('password', '')}".encode()).decode()
    return "git's credentials", f"Basic {pair}" if kind == GITEA else f"Bearer {secret}"


def _gh_knows(host: str) -> bool:
    return shutil.which("gh") is not None and _gh("auth", "token", "--hostname", host).returncode == 0


def _through_gh(host: str, method: str, path: str, body: object) -> web.Reply:
    sending = [] if body is None else ["--input", "-"]
    done = _gh("api", "--hostname", host, "--include", "--method", method, *sending, path, stdin=json.dumps(body))
    status = re.match(r"HTTP/\S+ (\d+)", done.stdout)
    if status is None:
        raise web.UnreachableError(f"gh could not reach {host}: {one_line(done.stderr, 300)}. Try `gh auth status`.")
    return web.Reply(int(status[1]), {}, done.stdout.partition("\n\n")[2])


def _gh(*args: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    plain = {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1", "GH_FORCE_TTY": "", "CLICOLOR_FORCE": "0"}
    try:
        return subprocess.run(
            ["gh", *args],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, **plain},
            timeout=_TIMEOUT,
        )
    except subprocess.TimeoutExpired as error:
        raise web.UnreachableError(f"gh gave no answer in {_TIMEOUT} seconds. Check the connection.") from error
