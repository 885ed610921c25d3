"""A list of repositories, and the little that is fetched of each."""

import contextlib
import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from cauterule_packs.clients.hooked import hook_files
from cauterule_packs.documents.load import InvalidDocumentError, Source
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git, GitError
from cauterule_packs.project import FOLDER, Project, open_project
from cauterule_packs.safety.redaction import redact
from cauterule_packs.text import one_line

Result = TypeVar("Result")

AT_ONCE = 8
SECONDS = 120  # for one answer of a server
THIN = ("--quiet", "--template=", "--depth=1", "--no-tags", "--filter=blob:none")

_MAX_LIST_BYTES = 4 * 1024 * 1024
_UNATTENDED = {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "SSH_ASKPASS_REQUIRE": "never"}


def read_list(path: Path) -> list[str]:
    """A git URL on each line. `#` starts a comment."""
    try:
        lines = Source.read(path, _MAX_LIST_BYTES).text.split("\n")
    except InvalidDocumentError as error:
        raise CauterError(str(error)) from error
    urls = list(dict.fromkeys(filter(None, (re.sub(r"(?:^|\s)#.*", "", line).strip() for line in lines))))
    if not urls:
        raise CauterError(f"{path}: it names no repository. Write a git URL on each line.")
    return urls


def shown(url: str) -> str:
    """Without the password or token that it may hold."""
    return re.sub(r"(?i)^(https?://)[^/]*@", r"\1", url)


def address(url: str) -> str:
    """Git copies a repository whole if it is named by its path."""
    return f"file://{os.path.realpath(url).replace('%', '%25')}" if os.path.isdir(url) else url


def git_in(folder: Path, **env: str) -> Git:
    """Eight prompts at once could not be answered, so none is shown."""
    return Git(folder, _UNATTENDED | env, hooks=False)


def each_at_once(urls: Sequence[str], job: Callable[[str], Result]) -> Iterator[tuple[str, Result | str]]:
    """In the order given. What goes wrong with one repository is its result, as text."""

    def attempt(url: str) -> Result | str:
        try:
            return job(url)
        except (CauterError, OSError, ValueError) as error:
            return explained(error, url)

    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        yield from zip(urls, pool.map(attempt, urls), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def explained(error: Exception, url: str) -> str:
    text = f"git could not read or write it: {error.detail}" if isinstance(error, GitError) else str(error)
    text = text.partition("\nfatal: Could not read from remote repository")[0]  # the cause comes before that
    return one_line(redact(text.replace(url, shown(url))), 600)


@contextlib.contextmanager
def checkout(url: str) -> Iterator[Project]:
    """A scratch clone of the default branch, with only our own files in it."""
    with tempfile.TemporaryDirectory(prefix="cauter-fleet-", ignore_cleanup_errors=True) as scratch:
        # No link: one could name any file of the user's.
        settings = ("-c", "core.sparseCheckout=true", "-c", "core.symlinks=false", "-c", "core.autocrlf=false")
        options = (*THIN, *settings, "--no-checkout", "--origin=origin")
        git_in(Path(scratch)).run("clone", *options, "--", address(url), "clone", timeout=SECONDS)
        project = open_project(Path(scratch, "clone"))
        (project.git_dir / "info").mkdir(exist_ok=True)
        (project.git_dir / "info/sparse-checkout").write_text("".join(f"/{each}\n" for each in (FOLDER, *hook_files())))
        git_in(project.root).run("checkout", "--quiet", timeout=SECONDS)
        yield project
