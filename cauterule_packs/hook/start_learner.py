"""Asking for background learning. A hook leaves a request, and starts the learner unless one is at work."""

import json
import os
import sys
import time
from pathlib import Path

from cauterule_packs.files import locked, write_atomically
from cauterule_packs.git.variables import OWN_COMMIT_VARIABLE, REPOSITORY_VARIABLES
from cauterule_packs.project import Project

# Git gives its hooks the date of the commit in hand, which is not the date of ours.
_NOT_INHERITED = (*REPOSITORY_VARIABLES, "GIT_AUTHOR_DATE", "GIT_EDITOR", "GIT_REFLOG_ACTION", "PRE_COMMIT")
_MAX_ANCESTORS = 24


def start_learning(project: Project) -> None:
    """Returns at once. Called from a git hook, the learner first waits for the git command that runs it."""
    if os.environ.get(OWN_COMMIT_VARIABLE) or sys.platform == "win32" or is_paused(project):
        return
    # While its editor is open, `git commit` holds no lock that would show it.
    request = {"root": str(project.root), "git": [pid for pid, program in ancestors() if program == "git"]}
    write_atomically(project.learning_requests_folder / f"{time.time_ns()}-{os.getpid()}.json", json.dumps(request))
    with locked(project.learner_lock, wait=False) as idle:
        if not idle:
            return
    # -P keeps the repository's own files off the import path. The shell makes the learner no child of ours.
    learner = [sys.executable, "-P", "-m", "cauterule_packs.hook.learner", str(project.common_dir)]
    script = 'exec </dev/null >/dev/null 2>&1; cd "$0" && exec "$@" &'  # a worktree may be removed at any time
    env = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    shell = ["/bin/sh", "-c", script, str(project.common_dir), *learner]
    os.waitpid(os.posix_spawn(shell[0], shell, env, setsid=True), 0)


def is_paused(project: Project) -> bool:
    """After an error that repeats. No step is lost: the first round after the pause takes them all."""
    try:
        return project.learner_pause_file.stat().st_mtime > time.time()
    except OSError:
        return False


def process_facts(pid: int) -> tuple[str, int] | None:
    """A live process's program and parent."""
    if os.path.isdir("/proc/self"):
        try:
            name, _, rest = Path(f"/proc/{pid}/stat").read_text(errors="replace").partition("(")[2].rpartition(")")
        except OSError:
            return None
        state, parent = rest.split()[:2]
    else:
        with os.popen(f"ps -o state=,ppid=,comm= -p {pid:d}") as ps:
            if not (listing := ps.read().strip()):
                return None
        state, parent, name = listing.split(None, 2)
    return None if state.startswith("Z") else (os.path.basename(name), int(parent))


def ancestors() -> list[tuple[int, str]]:
    """Each one's id and program, the parent first."""
    found: list[tuple[int, str]] = []
    pid = os.getppid()
    while len(found) < _MAX_ANCESTORS and pid > 1 and (facts := process_facts(pid)):
        found.append((pid, facts[0]))
        pid = facts[1]
    return found
