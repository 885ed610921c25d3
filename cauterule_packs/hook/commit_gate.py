"""`cauter hook git prepare-commit-msg`: the guards on a commit that an agent makes, as git makes it."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.clients import agents_in
from cauterule_packs.clients.client import Client
from cauterule_packs.git.process import Git
from cauterule_packs.git.variables import OWN_COMMIT_VARIABLE
from cauterule_packs.hook.log import faults_logged
from cauterule_packs.hook.memory import OpenCall, open_calls
from cauterule_packs.hook.respond import respond
from cauterule_packs.hook.start_learner import ancestors
from cauterule_packs.project import Project, find_project
from cauterule_packs.rules.event import COMMIT, Event
from cauterule_packs.rules.live import live
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import printable

_GIT = Client("git", tells_the_person=True)  # whoever reads the commit's output


def refuses(arguments: Sequence[str]) -> bool:
    """The arguments are git's: the message's file, its source, and the commit that it is taken from."""
    file, source, taken_from, *_ = (*arguments, "", "", "")
    project = find_project()
    if project is None or os.environ.get(OWN_COMMIT_VARIABLE) or source == "merge":
        return False
    with faults_logged(project, "checking a commit"):
        call = _agents_call(project)
        if call is None or _only_reverts(call.line) or live(project.root, project.root).fact("git", "", "in-progress"):
            return False
        git = Git(project.root, keep_index=True)
        event = Event(COMMIT, call.agent, call.session, str(project.root), call.line, call_id=call.key)
        event.changed = _committed(git, amends=(source, taken_from) == ("commit", "HEAD") or "--amend" in call.line)
        if os.environ.get("GIT_EDITOR") == ":":  # as git sets it where no editor will change the message
            event.message = Path(file).read_text("utf-8", "replace")
        reply = respond(project, event, _GIT)
        for text in filter(None, (reply.text, *reply.for_person)):
            print(printable(text), file=sys.stderr)
        return bool(reply.verdict)
    return False


def _agents_call(project: Project) -> OpenCall | None:
    """A person's terminal in an editor may have an agent's variables too, so a call must be under way as well."""
    agents, processes = agents_in(os.environ), dict(ancestors())
    calls = [each for each in open_calls(project) if each.agent in agents or each.process in processes]
    return max(calls, key=lambda each: (each.session in agents.values(), each.time), default=None)


def _only_reverts(line: str) -> bool:
    """Git leaves no mark of a revert that has no conflict."""
    verbs = {"".join(each.operands[:1]) for each in parse(line).reached if each.program == "git"}
    return "revert" in verbs and "commit" not in verbs


def _committed(git: Git, amends: bool) -> list[str]:
    parent = git.lookup("rev-parse", "-q", "--verify", "HEAD^") if amends else None
    return git.paths("diff", "--cached", "--name-only", "--no-renames", "-z", *([parent] if parent else []), "--")
