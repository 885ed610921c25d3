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
from cauterule_packs.review.deliver import Mode, configured_mode
from cauterule_packs.review.hosts.pull_request import host_status
from cauterule_packs.review.validate import Validation, validate_personal, validate_project
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.rule import Guard
from cauterule_packs.sandbox.choice import chosen_backend, how_to_get_a_sandbox, sandbox_problem
from cauterule_packs.setup import enforcement
from cauterule_packs.setup.agents import agents_with_hooks, installed_agents, outdated_agents
from cauterule_packs.sync.identity import Identity, is_on
from cauterule_packs.text import counted, one_line

OK = "ok"
OFF = "off"  # not set up, and nothing that is set up needs it
BROKEN = "broken"
_GOES = {Mode.BRANCH: "on a local branch", Mode.COMMIT: "into a commit", Mode.PR: "into a pull request"}
_LEVELS = {Guard.DENY: "stop an agent", Guard.ASK: "ask you", Guard.FIX: "correct a command", Guard.WARN: "warn"}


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
    kept = f"; background process {processes} keeps them in memory" if processes else ""
    return State(OK, f"{counted(len(active), 'rule')} active{kept}")


def _git_hook(project: Project) -> State:
    folder = project.relative(git_hooks.hooks_folder(project))
    if git_hooks.is_installed(project):
        return State(OK, f"installed in {folder}")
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
        return State(OFF, "no agent has hooks, so only `cauter run` applies them" if guards else "there are none")
    levels = Counter(rule.guard for rule in guards)
    return State(OK, ", ".join(f"{levels[each]} to {words}" for each, words in _LEVELS.items() if levels[each]))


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
        return State(OK, f"all uncommitted work has a copy ({megabytes:,.1f} MB in {store.folder})")


def _consent(project: Project) -> State:
    wanted = needing_consent(load_rules(project), project)
    if project.has_consent and not wanted:
        return State(OK, "you have agreed to what .cauterule/config.yaml turns on")
    detail = f"without it, cauter will not {'; nor '.join(wanted)}" if wanted else "not given, and nothing needs it"
    return State(OFF, detail, "Run `cauter init` to give it." if wanted else None)


def _learning(project: Project) -> State:
    if is_paused(project):
        return State(BROKEN, "paused for up to an hour, after an error that repeats", "Run `cauter learn` to see it.")
    mode = configured_mode(project.user if project.is_visited else project)
    if mode and project.is_visited:
        return State(OK, "in the background; `cauter list --candidates` has what it suggests")
    return State(OK, f"in the background; each goes {_GOES[mode]}") if mode else State(OFF, "turned off in the config")


def _history(project: Project) -> State:
    runs = 0
    if project.shared_state.is_dir():
        with History.open(project) as history:
            runs = len(history.revisions())
    if not runs:
        return State(OFF, "no session is recorded yet", "`cauter learn` reads the logs of earlier ones.")
    return State(OK, f"{counted(runs, 'session')} recorded")


def _sync(project: Project) -> State:
    if not is_on(project, read_config(project).syncs):
        return State(OFF, "what your agents did stays on this machine (see `cauter sync --help`)")
    return State(OK, f"in the background, through {Identity.of(project).remote or 'the default remote'}")


def _exports(project: Project) -> State:
    if not (formats := read_config(project).items("exports")):
        return State(OFF, "only agents that have no hooks need this (see `cauter export --help`)")
    if stale := stale_exports(project):
        return State(BROKEN, f"out of date: {', '.join(map(project.relative, stale))}", "Run `cauter export`.")
    return State(OK, f"up to date: {', '.join(formats)}")


def _sandbox(project: Project) -> State:
    if problem := sandbox_problem():
        found = f"only official rules can be tested, as no program here can keep a test away from your files: {problem}"
        return State(OFF, found, f"Policies and undo work without one. {how_to_get_a_sandbox()}.")
    return State(OK, f"the program {chosen_backend().NAME} keeps a rule's test away from your files")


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
    "learning": ("suggesting rules", _learning),
    "history": ("agents' history", _history),
    "sync": ("team sharing", _sync),
    "exports": ("rules as Markdown", _exports),
    "sandbox": ("testing rules", _sandbox),
    "forge": ("pull requests", _forge),
}
