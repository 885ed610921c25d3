"""Whether each part that runs by itself is working, and how to fix it."""

import shutil
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from cauterule_packs.checkpoints.place import folder_of
from cauterule_packs.checkpoints.run import observe
from cauterule_packs.checkpoints.store import opened
from cauterule_packs.checkpoints.upkeep import catch_up, gaps
from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.errors import CauterError
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.history.store import History
from cauterule_packs.hook import resident
from cauterule_packs.hook.consent import needing_consent
from cauterule_packs.hook.log import recent_faults
from cauterule_packs.hook.start_learner import is_paused
from cauterule_packs.instructions.export import stale_exports
from cauterule_packs.project import Project
from cauterule_packs.review.deliver import configured_mode
from cauterule_packs.review.hosts.pull_request import host_status
from cauterule_packs.review.validate import Validation, validate_personal, validate_project
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.sandbox.choice import chosen_backend, how_to_get_a_sandbox, sandbox_problem
from cauterule_packs.setup import enforcement
from cauterule_packs.setup.agents import agents_with_hooks, installed_agents, outdated_agents
from cauterule_packs.sync.identity import Identity, is_on
from cauterule_packs.text import counted, one_line

OK = "ok"
OFF = "off"  # not set up, and nothing that is set up needs it
BROKEN = "broken"


class State(NamedTuple):
    status: str
    detail: str
    remedy: str | None = None


def examine(project: Project) -> dict[str, State]:
    return {name: _state(check, project) for name, (_, check) in CHECKS.items()}


def _state(check: Callable[[Project], State], project: Project) -> State:
    try:
        return check(project)
    except CauterError as error:  # its message has the remedy
        return State(BROKEN, one_line(str(error).replace(f"{project.root}/", ""), 400))
    except OSError as error:
        return State(BROKEN, str(error), "Check the path, its permissions and the free space.")


def _rules(project: Project) -> State:
    if not project.folder.is_dir():
        return State(OFF, "there is no .cauterule folder", "Run `cauter init`.")
    return _validated(validate_project(project), ", with no problems", "cauter validate")


def _personal(project: Project) -> State:
    if not project.user.folder.is_dir():
        return State(OFF, "you have no personal rules")
    return _validated(validate_personal(project.user), f" in {project.user.folder}", "cauter validate --user")


def _validated(report: Validation, if_fine: str, command: str) -> State:
    if problems := report.problems:
        detail = f"{counted(len(problems), 'problem')}, the first in {problems[0].path}"
        return State(BROKEN, detail, f"Run `{command}`.")
    return State(OK, counted(len(report.rules), "rule") + if_fine)


def _index(project: Project) -> State:
    if not project.folder.is_dir() and not project.user.folder.is_dir():
        return State(OFF, "there are no rules")
    active = load_rules(project, personal=True).active
    processes = ", ".join(map(str, resident.running(project.root)))
    kept = f"process {processes} keeps them in memory" if processes else "the next hook call loads them"
    return State(OK, f"{counted(len(active), 'rule')} active; {kept}")


def _git_hook(project: Project) -> State:
    folder = project.relative(git_hooks.hooks_folder(project))
    if git_hooks.is_installed(project):
        return State(OK, f"{folder}/pre-commit checks the rules")
    status = BROKEN if git_hooks.was_installed(project) else OFF
    return State(status, f"no pre-commit hook in {folder} runs cauter", "Run `cauter hooks install`.")


def _agent_hooks(project: Project) -> State:
    agents = ", ".join(agents_with_hooks(project))
    if not agents:
        return State(OFF, "none are installed", "Run `cauter init`, or `cauter hooks install --agent AGENT`.")
    if not shutil.which("cauter"):
        return State(BROKEN, f"installed for {agents}, but `cauter` is not on PATH", "Add its folder to PATH.")
    # A broken rule is the concern of the check of the rules, and only until it is mended.
    if faults := [line for line in recent_faults(project) if not line.partition(" ")[2].startswith("broken: ")]:
        detail = f"{counted(len(faults), 'fault')} this week, the last: {one_line(faults[-1], 300)}"
        return State(BROKEN, detail, f"Read {project.relative(project.hook_log)}, fix the cause, and delete it.")
    for agent in agents_with_hooks(project):
        if obstacle := hooks_of(agent).settings.obstacle(project, agent in installed_agents(project.user)):
            cause, _, remedy = obstacle.replace(f"{project.root}/", "").rpartition(". ")
            return State(BROKEN, f"{AGENTS[agent].title} does not run our hooks: {cause}", remedy)
    for level, flag in ((project, ""), (project.user, " --user")):
        if outdated := outdated_agents(level):
            detail = f"installed for {agents}; not as this release writes them: {', '.join(outdated)}"
            return State(OK, detail, f"Run `cauter hooks install{flag}{''.join(f' --agent {n}' for n in outdated)}`.")
    return State(OK, f"installed for {agents}")


def _guards(project: Project) -> State:
    guards = [rule for rule in load_rules(project, personal=True).active if rule.guard]
    if found := enforcement.gaps(project, guards):
        total = [gap for gap in found if gap.is_total]
        names = one_line(", ".join(dict.fromkeys(gap.rule.id for gap in total or found)), 200)
        reasons = " ".join(dict.fromkeys(gap.reason[0].upper() + gap.reason[1:] for gap in total or found))
        status = OK if not total else BROKEN if agents_with_hooks(project) else OFF
        return State(status, f"not enforced{'' if total else ' everywhere'}: {names}", reasons)
    if not guards or not agents_with_hooks(project):
        return State(OFF, "only `cauter run` and the Python API check them" if guards else "no rule is a guard")
    levels = Counter(str(rule.guard) for rule in guards)
    return State(OK, ", ".join(f"{number} {level}" for level, number in sorted(levels.items())))


def _checkpoints(project: Project) -> State:
    if not (limits := read_config(project).checkpoints):
        return State(OFF, "the config turns the copies for undo off, so no loss can be undone")
    if not folder_of(project).is_dir():
        return State(OFF, "no copies for undo have been made yet")
    with opened(project, limits) as store:
        observe(store)
    catch_up(project)
    with opened(project) as store:
        if words := gaps(store):
            return State(OK, words, "Raise checkpoints.max_megabytes, or keep a backup of your own.")
        megabytes = store.state["bytes"] / 2**20
        return State(OK, f"all unsaved work has a copy; they take {megabytes:,.1f} MB in {store.folder}")


def _consent(project: Project) -> State:
    wanted = needing_consent(load_rules(project), project)
    if project.has_consent and not wanted:
        return State(OK, "you have agreed, in this clone, to what the config does")
    detail = f"without it, cauter will not {'; nor '.join(wanted)}" if wanted else "not given, and nothing needs it"
    return State(OFF, detail, "Run `cauter init` to give it." if wanted else None)


def _learning(project: Project) -> State:
    if is_paused(project):
        return State(BROKEN, "paused for up to an hour, after an error that repeats", "Run `cauter learn` to see it.")
    mode = configured_mode(project.user if project.is_visited else project)
    if mode and project.is_visited:
        return State(OK, "in the background; rules stay candidates, as this repository is not set up")
    return State(OK, f"in the background, with `learn: {mode}`") if mode else State(OFF, "the config has `learn: off`")


def _history(project: Project) -> State:
    runs = 0
    if project.shared_state.is_dir():
        with History.open(project) as history:
            runs = len(history.revisions())
    return State(OK, counted(runs, "run")) if runs else State(OFF, "no runs are recorded", "Run `cauter ingest`.")


def _sync(project: Project) -> State:
    if not is_on(project, read_config(project).syncs):
        return State(OFF, "this clone shares no failures or repairs with others")
    return State(OK, f"in the background, through {Identity.of(project).remote or 'the default remote'}")


def _exports(project: Project) -> State:
    if not (formats := read_config(project).items("exports")):
        return State(OFF, "none are configured", "For agents without hooks, list formats under `exports`.")
    if stale := stale_exports(project):
        return State(BROKEN, f"out of date: {', '.join(map(project.relative, stale))}", "Run `cauter export`.")
    return State(OK, f"up to date: {', '.join(formats)}")


def _sandbox(project: Project) -> State:
    if problem := sandbox_problem():
        return State(OFF, f"{problem}, so only the bundled packs' scenarios run", f"{how_to_get_a_sandbox()}.")
    return State(OK, f"{chosen_backend().NAME} runs")


def _forge(project: Project) -> State:
    works, words = host_status(project)
    is_needed = read_config(project).document.get("learn") == "pr"
    return State(OK if works else BROKEN if is_needed else OFF, words)


CHECKS = {  # by the name in JSON: the title for a person, and the check
    "rules": ("rule files", _rules),
    "personal": ("personal rules", _personal),
    "index": ("rules in use", _index),
    "git-hook": ("git hooks", _git_hook),
    "agent-hooks": ("agents' hooks", _agent_hooks),
    "guards": ("rules that stop", _guards),
    "checkpoints": ("copies for undo", _checkpoints),
    "consent": ("your permission", _consent),
    "learning": ("learning rules", _learning),
    "history": ("agents' history", _history),
    "sync": ("team sharing", _sync),
    "exports": ("rules as Markdown", _exports),
    "sandbox": ("rule test sandbox", _sandbox),
    "forge": ("git host", _forge),
}
