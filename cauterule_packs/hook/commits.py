"""A commit as the guards see it: as git makes it, or afterwards where git's hooks did not run."""

import dataclasses
from collections.abc import Iterator

from cauterule_packs.git.process import Git
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.memory import OpenCall
from cauterule_packs.project import Project
from cauterule_packs.rules.event import COMMIT, Event
from cauterule_packs.rules.situation import NO_FILE, Content, Facts

_MOST_COMMITS = 10
_OWN_COMMITS = ("commit:", "commit (amend):", "commit (initial):")  # as the reflog has them


def staged_facts(context: Context) -> Facts:
    git = Git(context.project.root, keep_index=True)
    return {"text": lambda path: _blob(git, f":0:{path}")}


def reflog_size(project: Project) -> int:
    """What is added to it from now on is the coming call's doing."""
    try:
        return (project.git_dir / "logs" / "HEAD").stat().st_size
    except OSError:
        return 0


def unchecked_commits(context: Context, call: OpenCall) -> Iterator[tuple[Event, Facts]]:
    """Those that the call made and that HEAD still has. An agent may switch git's hooks off for its shell."""
    project = context.project
    if call.is_checked or reflog_size(project) <= call.reflog_size:
        return
    with open(project.git_dir / "logs" / "HEAD", "rb") as file:
        file.seek(call.reflog_size)
        rows = [line.decode(errors="replace").partition("\t") for line in file.read().splitlines()[-_MOST_COMMITS:]]
    git = Git(project.root)
    for commit in (fields.split()[1] for fields, _, action in rows if action.startswith(_OWN_COMMITS)):
        if git.lookup("merge-base", "--is-ancestor", commit, "HEAD") is not None:
            event = dataclasses.replace(context.event, moment=COMMIT, cwd=str(project.root), output="")
            event.changed = git.paths("diff-tree", "--root", "--no-commit-id", "--name-only", "-r", "-z", commit)
            event.message = git.lookup("log", "-1", "--no-show-signature", "--format=%B", commit, "--")
            yield event, _facts_of(git, commit)


def _facts_of(git: Git, commit: str) -> Facts:
    return {
        "text": lambda path: _blob(git, f"{commit}:{path}"),
        "committed": lambda path: git.lookup("rev-parse", "-q", "--verify", f"{commit}^:{path}") is not None,
    }


def _blob(git: Git, name: str) -> Content:
    done = git.attempt("cat-file", "blob", name)
    return NO_FILE if done.status else done.stdout
