"""The only place that starts git."""

import contextlib
import functools
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from cauterule_packs import progress
from cauterule_packs.errors import CauterError
from cauterule_packs.git.variables import REPOSITORY_VARIABLES

OLDEST_GIT = (2, 33)
_UNFINISHED_OPERATIONS = {
    "MERGE_HEAD": "a merge",
    "rebase-merge": "a rebase",
    "rebase-apply": "a rebase",
    "CHERRY_PICK_HEAD": "a cherry-pick",
    "REVERT_HEAD": "a revert",
    "BISECT_LOG": "a bisection",
    "index.lock": "another git command",
}
# For a password, a key's passphrase, or in one of the user's hooks.
_MAY_ASK = frozenset(("clone", "fetch", "ls-remote", "push", "credential", "commit", "commit-tree", "tag", "hook"))
# An editor's terminal sets GIT_ASKPASS, and a desktop SSH_ASKPASS, to programs that open a window.
_NO_WINDOWS = {"GIT_ASKPASS": "", "SSH_ASKPASS_REQUIRE": "never", "GCM_INTERACTIVE": "never"}

# A fetch that changes only the refs that its refspecs name.
QUIET_FETCH = ("--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap=")
PLAIN_PUSH = ("--no-follow-tags", "--no-signed", "--recurse-submodules=no")  # whatever the user's config says
FILE_MODE, FOLDER_MODE, LINK_MODE, SUBMODULE_MODE = "100644", "040000", "120000", "160000"

_Process = subprocess.Popen[bytes]


class GitError(CauterError):
    def __init__(self, command: str, detail: str) -> None:
        super().__init__(f"`git {command}` failed: {detail}")
        self.detail = detail


class Completed(NamedTuple):
    status: int
    stdout: bytes
    stderr: str


class TreeEntry(NamedTuple):
    mode: str
    object_id: str
    size: int
    path: str


class Git:
    """Git in one folder. `keep_index` is for reading what a running `git commit` has staged.

    Without `prompts` nobody is asked for a password, at a terminal or in a window.
    """

    def __init__(
        self,
        folder: Path,
        env: Mapping[str, str] | None = None,
        keep_index: bool = False,
        hooks: bool = True,
        prompts: bool = True,
    ) -> None:
        self.folder = folder
        self._options = [] if hooks else ["-c", f"core.hooksPath={os.devnull}"]
        self._prompts = prompts
        self.env = {**({} if prompts else _NO_WINDOWS), **(env or {})}
        if keep_index and "GIT_INDEX_FILE" in os.environ:
            self.env["GIT_INDEX_FILE"] = os.environ["GIT_INDEX_FILE"]

    def attempt(self, *args: str, stdin: bytes = b"", timeout: float | None = None) -> Completed:
        """Run git, whatever its exit status."""
        _require_supported_git(os.environ.get("PATH"))
        attended = self._prompts and is_attended()
        may_ask = attended and (timeout is not None or not _MAY_ASK.isdisjoint(args))
        with (
            progress.paused(waiting=True) if may_ask else contextlib.nullcontext(),
            self._start(_safer_popen(), args, attended) as process,
        ):
            try:
                stdout, stderr = process.communicate(stdin, timeout=timeout)
            except BaseException as error:
                _end(process, attended)
                if isinstance(error, subprocess.TimeoutExpired):
                    raise GitError(args[0], f"no answer in {timeout:g} seconds. Check the connection.") from error
                raise
        return Completed(process.returncode, stdout, stderr.decode(errors="replace").strip())

    def glance(self, *args: str, timeout: float) -> str | None:
        """A `lookup` that asks nobody, for where milliseconds count. Raises TimeoutError, or what `Popen` raises."""
        with self._start(subprocess.Popen, args, attended=False) as process:
            deadline = time.monotonic() + timeout
            timer = threading.Timer(timeout, _end, (process, False))  # a wait with a time-out polls, and is slower
            timer.daemon = True
            timer.start()
            output = process.communicate()[0]
            timer.cancel()
        if process.returncode < 0 or (process.returncode and time.monotonic() >= deadline):
            raise TimeoutError
        return None if process.returncode else os.fsdecode(output).removesuffix("\n")

    def raw(self, *args: str, stdin: bytes = b"", timeout: float | None = None) -> bytes:
        completed = self.attempt(*args, stdin=stdin, timeout=timeout)
        if completed.status != 0:
            raise GitError(args[0], completed.stderr or completed.stdout.decode(errors="replace").strip())
        return completed.stdout

    def run(self, *args: str, stdin: bytes = b"", timeout: float | None = None) -> str:
        return os.fsdecode(self.raw(*args, stdin=stdin, timeout=timeout)).removesuffix("\n")

    def succeeds(self, *args: str) -> bool:
        return self.attempt(*args).status == 0

    def lookup(self, *args: str) -> str | None:
        """The answer of a query that exits non-zero to say "there is none"."""
        completed = self.attempt(*args)
        return os.fsdecode(completed.stdout).removesuffix("\n") if completed.status == 0 else None

    def paths(self, *args: str) -> list[str]:
        """The NUL-separated answer of a command given `-z`."""
        return [os.fsdecode(path) for path in self.raw(*args).split(b"\0") if path]

    def commit_of(self, revision: str) -> str | None:
        return self.lookup("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def current_branch(self) -> str | None:
        branch = self.lookup("symbolic-ref", "--quiet", "HEAD")
        return branch and branch.removeprefix("refs/heads/")

    def config(self, key: str) -> str | None:
        return self.lookup("config", "--get", key)

    def refs(self, *patterns: str) -> dict[str, str]:
        lines = self.run("for-each-ref", "--format=%(refname) %(objectname)", *patterns).splitlines()
        return dict(line.split(" ") for line in lines)

    def tree(self, revision: str, *folders: str) -> list[TreeEntry]:
        entries = []
        for row in self.paths("ls-tree", "-r", "-l", "-z", "--full-tree", revision, "--", *folders):
            facts, path = row.split("\t", 1)
            mode, _, object_id, size = facts.split()
            entries.append(TreeEntry(mode, object_id, int(size) if size.isdigit() else 0, path))
        return entries

    def file_at(self, revision: str, path: str) -> bytes | None:
        found = self.attempt("cat-file", "blob", f"{revision}:{path}")
        return found.stdout if found.status == 0 else None

    def blobs(self, object_ids: Iterable[str]) -> dict[str, bytes]:
        wanted = list(object_ids)
        blobs = self.existing_blobs(wanted)
        if missing := next((name for name in wanted if name not in blobs), None):
            raise GitError("cat-file", f"{missing} is missing from {self.folder}. Run `git fsck` there.")
        return blobs

    def existing_blobs(self, names: Iterable[str]) -> dict[str, bytes]:
        """By object id, or by `COMMIT:PATH`."""
        wanted = list(dict.fromkeys(names))
        if not wanted:
            return {}
        stream = self.raw("cat-file", "--batch", stdin=os.fsencode("".join(f"{name}\n" for name in wanted)))
        blobs, position = {}, 0
        for name in wanted:
            start = stream.index(b"\n", position) + 1
            size, position = stream[position:start].split()[-1], start
            if size.isdigit():
                blobs[name] = stream[start : start + int(size)]
                position += int(size) + 1
        return blobs

    def _start(self, popen: Callable[..., _Process], args: Iterable[str], attended: bool) -> _Process:
        env = {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}
        env |= {"GIT_OPTIONAL_LOCKS": "0", **({} if attended else {"GIT_TERMINAL_PROMPT": "0"}), **self.env}
        env |= {"LANGUAGE": "C", "LC_ALL": "C"}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        line = ["git", "-C", str(self.folder), *self._options, *args]
        # With no controlling terminal, ssh cannot stop to ask.
        return popen(line, env=env, start_new_session=not attended, **pipes)


def _safer_popen() -> Callable[..., _Process]:
    os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")  # or a missing git is an ImportError
    from git.cmd import safer_popen  # slow to import, and many commands never start git

    return safer_popen


def _end(process: _Process, attended: bool) -> None:
    if attended or sys.platform == "win32":
        process.terminate()
    else:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)


@functools.cache
def _require_supported_git(search_path: str | None) -> None:
    """An older git does not always refuse an option that it lacks: it may give a wrong answer."""
    said = b""
    with contextlib.suppress(OSError):
        said = _safer_popen()(["git", "version"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).communicate()[0]
    if not (number := re.match(rb"git version (\d+(?:\.\d+)+)", said)):
        raise CauterError("git was not found on PATH, or does not start. Install git, and try again.")
    found = tuple(map(int, number[1].split(b".")))
    if found < OLDEST_GIT:
        have, needed = (".".join(map(str, version)) for version in (found, OLDEST_GIT))
        raise CauterError(f"git {have} is too old: cauter needs {needed} or newer. Upgrade git, and try again.")


def is_attended() -> bool:
    """Whether a person is there to answer git's prompts."""
    return sys.stdin is not None and not sys.stdin.closed and sys.stdin.isatty()


def operation_in_progress(git_dir: Path) -> str | None:
    found = next((name for marker, name in _UNFINISHED_OPERATIONS.items() if (git_dir / marker).exists()), None)
    if found or not (git_dir / "reftable").is_dir():
        return found
    git = Git(git_dir, {"GIT_DIR": str(git_dir)})  # these two are refs, so reftable keeps no file for them
    return next(
        (_UNFINISHED_OPERATIONS[ref] for ref in ("CHERRY_PICK_HEAD", "REVERT_HEAD") if git.commit_of(ref)), None
    )
