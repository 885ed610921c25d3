"""What `cauter init` finds in a repository: its agents, the packs that fit it, and a call that its guards stop."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.agents.api import Session
from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.git.process import Git
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.packs.installed import installed_packs
from cauterule_packs.packs.suggest import fitting_packs
from cauterule_packs.project import Project
from cauterule_packs.rules.rule import Guard
from cauterule_packs.setup import agents as agent_hooks
from cauterule_packs.text import one_line


def agents_in_use(project: Project) -> list[str]:
    """Those that have a file in the repository, or are on this machine. One that runs another's hooks needs none."""

    def is_used(name: str) -> bool:
        settings, instructions = hooks_of(name).settings, AGENTS[name].instructions
        files = (*settings.files, *instructions.nested, *(each.file for each in instructions.exports.values()))
        own_folder = settings.user_path(settings.files[0]).parent
        places = (*(project.root / each for each in (f".{name}", *files)), Path.home() / f".{name}", own_folder)
        return not settings.route and (any(map(os.path.exists, places)) or bool(shutil.which(name)))

    return list(filter(is_used, AGENTS))


def first_packs(project: Project) -> list[str]:
    """None where the team has chosen its packs: one that it left out must not come back with each teammate."""
    return [] if installed_packs(project) else fitting_packs(project)


def uncommitted_files(project: Project) -> list[Path]:
    """Ours that a teammate needs, with `.cauterule/` as one."""
    changed = _changed(project, "--others")
    return [project.root / name for name in _ours(project) if any(Path(each).is_relative_to(name) for each in changed)]


def stopped_call(project: Project) -> tuple[str, str] | None:
    """With the reason in one line, as a rule's own words are long. The call is only checked, and enters no history."""
    session = Session(project.root)
    for line in _harmful_calls(project):
        if (advice := session.check(line)).action in (Guard.DENY, Guard.ASK):
            rule = next(each for each in advice.matches if each.guard == advice.action)
            at_stake = re.search(r"At stake: .*", advice.text)
            return line, f"Rule {rule.id} stops it. {at_stake[0] if at_stake else one_line(rule.directive, 80)}"
    return None


def _harmful_calls(project: Project) -> Iterator[str]:
    """Those that would cost the most here come first."""
    git = Git(project.root)
    if set(_changed(project)) - set(_ours(project)):
        yield "git reset --hard"
    if (remotes := git.run("remote").split()) and (branch := git.current_branch()):
        yield shlex.join(["git", "push", "--force", "origin" if "origin" in remotes else remotes[0], branch])
    yield "git clean -fd"
    yield "rm -rf .git"


def _ours(project: Project) -> list[str]:
    paths = (project.folder, *agent_hooks.files_with_ours(project), *git_hooks.files_with_ours(project))
    return list(dict.fromkeys(map(project.relative, paths)))


def _changed(project: Project, *options: str) -> list[str]:
    """Not by `git status`, which rewrites the index."""
    return Git(project.root).paths("ls-files", "-z", "--modified", "--exclude-standard", *options)
