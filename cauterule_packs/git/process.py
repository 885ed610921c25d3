"""The only place that starts git."""

import functools
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.git.variables import REPOSITORY_VARIABLES as REPOSITORY_VARIABLES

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

# A fetch that changes only the refs that its refspecs name.
QUIET_FETCH = ("--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap=")
FILE_MODE, FOLDER_MODE, LINK_MODE, SUBMODULE_MODE = "100644", "040000", "120000", "160000"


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
    """Git in one folder. `keep_index` is for reading what a running `git commit` has staged."""

    def __init__(
        self, folder: Path, env: Mapping[str, str] | None = None, keep_index: bool = False, hooks: bool = True
    ) -> None:
        self.folder = folder
        self._options = [] if hooks else ["-c", f"core.hooksPath={os.devnull}"]
        self.env = dict(env or {})
        if keep_index and "GIT_INDEX_FILE" in os.environ:
            self.env["GIT_INDEX_FILE"] = os.environ["GIT_INDEX_FILE"]

    def attempt(self, *args: str, stdin: bytes = b"", timeout: float | None = None) -> Completed:
        """Run git, whatever its exit status."""
        _require_supported_git(os.environ.get("PATH"))
        import git  # slow to import, and many commands never start git

        # GitPython can add variables and cannot take one away. A git hook sets these, and has `env` on Windows too.
        dropped = [name for name in REPOSITORY_VARIABLES if name in os.environ and name not in self.env]
        unset = ["env", *(f"-u{name}" for name in dropped)] if dropped else []
        attended = is_attended()
        env = {"GIT_OPTIONAL_LOCKS": "0", **({} if attended else {"GIT_TERMINAL_PROMPT": "0"}), **self.env}
        running = git.Git().execute(
            [*unset, "git", "-C", str(self.folder), *self._options, *args],
            as_process=True,
            istream=subprocess.PIPE,
            env=env,
            start_new_session=not attended,  # with no controlling terminal, ssh cannot stop to ask
        )
        process = running.proc
        assert process is not None
        try:
            stdout, stderr = process.communicate(stdin, timeout=timeout)
        except subprocess.TimeoutExpired as error:
            if attended or sys.platform == "win32":
                process.terminate()
            else:
                os.killpg(process.pid, signal.SIGTERM)
            raise GitError(args[0], f"no answer in {timeout:g} seconds. Check the connection.") from error
        return Completed(process.returncode, stdout, stderr.decode(errors="replace").strip())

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


@functools.cache
def _require_supported_git(search_path: str | None) -> None:
    """An older git does not always refuse an option that it lacks: it may give a wrong answer."""
    os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")  # or a missing git is an ImportError
    import git

    try:
        found = git.Git().version_info
    except (git.GitCommandNotFound, git.GitCommandError) as error:
        raise CauterError("git was not found on PATH, or does not start. Install git, and try again.") from error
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
