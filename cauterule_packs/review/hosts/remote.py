"""The git remote that pull requests go to, and the kind of git host behind it."""

import contextlib
import os
import re
import subprocess
import urllib.parse
from typing import NamedTuple

from cauterule_packs import http as web
from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git

GITHUB, GITLAB, GITEA = "github", "gitlab", "gitea"

# No setting overrules these: a pulled config must not send one git host's token to another.
_PUBLIC_HOSTS = {"github.com": GITHUB, "gitlab.com": GITLAB, "codeberg.org": GITEA, "gitea.com": GITEA}
_SSH_ENTRANCES = {"ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com"}
_WORDS_IN_HOSTS = {"github": GITHUB, "ghe": GITHUB, "gitlab": GITLAB, "gitea": GITEA, "forgejo": GITEA}


class Remote(NamedTuple):
    name: str
    url: str  # may hold a password: never show it
    host: str = ""  # empty for a folder
    site: str = ""  # the scheme, host and port of its web pages
    path: str = ""  # owner/name

    @classmethod
    def at(cls, name: str, url: str, ssh: str = "ssh") -> "Remote":
        short = None if "://" in url else re.fullmatch(r"([^/:]+|[^/\[]*\[[^/\]]+\]):(?!:)(.+)", url)
        try:
            parts = urllib.parse.urlsplit(f"ssh://{short[1]}/{short[2]}" if short else url)
        except ValueError:
            return cls(name, url)
        path = parts.path.strip("/").removesuffix(".git")
        if not parts.hostname or "/" not in path or parts.scheme == "file":
            return cls(name, url)
        if parts.scheme in ("http", "https"):
            return cls(name, url, parts.hostname, f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", path)
        host = _web_host(parts.hostname, ssh)
        return cls(name, url, host, f"https://[{host}]" if ":" in host else f"https://{host}", path)

    @property
    def over_http(self) -> bool:
        return self.url.lower().startswith(("http://", "https://"))


def chosen_remote(git: Git, settings: Document) -> Remote | None:
    """`forge.remote` is only ever a name: the config is tracked, and must not be able to say where data goes."""
    names = git.run("remote").splitlines()
    wanted = settings.get("remote")
    if wanted and wanted not in names:
        raise CauterError(
            f"`forge.remote` in .cauterule/config.yaml is `{wanted}`, and this repository has no remote of that name. "
            "Add it with `git remote add`, or correct the setting."
        )
    followed = git.config(f"branch.{git.current_branch()}.remote")
    name = next((each for each in (wanted, followed, "origin", *names) if each in names), None)
    if name is None:
        return None
    ssh = os.environ.get("GIT_SSH_COMMAND") or git.config("core.sshCommand") or "ssh"
    return Remote.at(name, git.run("remote", "get-url", "--push", "--", name), ssh)


def host_kind(remote: Remote, settings: Document) -> str | None:
    if not remote.host:
        return None
    named = (_WORDS_IN_HOSTS[word] for word in re.split(r"[.-]", remote.host) if word in _WORDS_IN_HOSTS)
    return _PUBLIC_HOSTS.get(remote.host) or settings.get("kind") or next(named, None) or _kind_by_asking(remote)


def gitlab_root(remote: Remote) -> tuple[str, str]:
    """The site and the project's path. Groups nest, so only `GITLAB_HOST` can tell that a site lies in a subfolder."""
    address = os.environ.get("GITLAB_HOST", "").strip()
    host, _, folder = address.rpartition("://")[2].strip("/").partition("/")
    if not folder or re.sub(r":\d+$", "", host).lower() != remote.host:
        return remote.site, remote.path
    # An SSH URL has no such folder in it.
    return f"{remote.site}/{folder}", remote.path.removeprefix(f"{folder}/") if remote.over_http else remote.path


def gitea_root(remote: Remote) -> tuple[str, str]:
    """The site, which may lie in a subfolder, and owner/name."""
    *folders, owner, name = remote.path.split("/")
    return "/".join([remote.site, *folders]), f"{owner}/{name}"


def _web_host(written: str, ssh: str) -> str:
    """The host behind an alias in ssh's config. A real name stays: ssh may only be sent to another way in."""
    if written in _PUBLIC_HOSTS or written in _SSH_ENTRANCES:
        return _SSH_ENTRANCES.get(written, written)
    real = _ssh_host_name(written, ssh)
    real = _SSH_ENTRANCES.get(real, real)
    if real != written and ("." not in written or real in _PUBLIC_HOSTS or real in written):
        return real
    # Where ssh knows of no such alias, as in a container, its usual forms still tell.
    usual = re.fullmatch(r"(github|gitlab)(?:\.com)?[-_][\w-]+", written)
    return f"{usual[1]}.com" if usual else written


def _ssh_host_name(host: str, ssh: str) -> str:
    """`ssh -G` prints its settings for a host, and connects to nothing. Git gives `ssh` to a shell, and so do we."""
    if re.fullmatch(r"\w[\w.-]*", host):
        with contextlib.suppress(subprocess.TimeoutExpired):
            done = subprocess.run(f"{ssh} -G {host}", shell=True, input=b"", capture_output=True, timeout=10)
            if found := re.search(r"(?m)^hostname (\S+)", done.stdout.decode(errors="replace")):
                return found[1].lower()
    return host


def _kind_by_asking(remote: Remote) -> str | None:
    """Ask the server that git already talks to, with no credentials."""
    if not remote.over_http:
        return None
    try:
        reply = web.send("GET", f"{gitea_root(remote)[0]}/api/v1/version", {}, timeout=10)
    except web.UnreachableError:
        return None
    if "x-gitlab-meta" in reply.headers:
        return GITLAB
    if "x-github-request-id" in reply.headers:
        return GITHUB
    return GITEA if reply.ok and isinstance(reply.data, dict) and "version" in reply.data else None
