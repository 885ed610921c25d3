"""Guards that do less than they say, with the agents whose hooks are installed."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.clients.hooked import sees
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.project import Project
from cauterule_packs.rules.event import BEFORE, COMMIT, FINISH, SHELL
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.setup.agents import agents_with_hooks, installed_entries
from cauterule_packs.text import listed

_LACKS = {
    ("ask", "stops"): "ask you (it stops instead)",
    ("fix", "as ask"): "have a command corrected",
    ("commit", "typed"): "stop a script's commit",
    ("finish", "cannot"): "be made to finish its work",
}
_NO_GIT_HOOKS = "runs no git hooks: its `git commit` is stopped, but a commit from a script is only reported."
_TOOLS = {"shell": "commands", "edit": "edits", "read": "file reads", "mcp": "MCP tools", "fetch": "web requests"}


class Gap(NamedTuple):
    rule: Rule
    reason: str  # with the remedy, if there is one
    is_total: bool  # no installed agent enforces the rule
    has_remedy: bool = True


def gaps(project: Project, rules: Iterable[Rule]) -> list[Gap]:
    """With no hooks at all, only the project's own guards are named: a pack is installed for its advice as well."""
    guards, installed = [rule for rule in rules if rule.guard], agents_with_hooks(project)
    remedy = f"Run `cauter hooks install{' --user' * project.is_user} --agent AGENT`."
    if not installed:
        reason = f"no agent's hooks are installed, so nothing enforces it. {remedy}"
        return [Gap(rule, reason, True) for rule in guards if not rule.pack and rule.guard != Guard.WARN]
    obstacle = functools.cache(functools.partial(_obstacle, project, remedy))
    found = []
    for rule in guards:
        obstacles = [obstacle(agent, rule.tool.lower(), rule.at) for agent in installed]
        reasons = dict(each for each in obstacles if each)
        is_total = all(obstacles) and COMMIT not in rule.at
        found += [Gap(rule, reason, is_total, has_remedy) for reason, has_remedy in reasons.items()]
    at_commit = [rule for rule in guards if COMMIT in rule.at]
    if at_commit and not project.is_user and not git_hooks.is_installed(project, "prepare-commit-msg"):
        reason = "no prepare-commit-msg hook runs cauter, so a script's commits pass. Run `cauter hooks install`."
        found += [Gap(rule, reason, False) for rule in at_commit]
    return found


def _obstacle(project: Project, remedy: str, name: str, tool: str, at: tuple[str, ...]) -> tuple[str, bool] | None:
    """The reason, and whether it has a remedy."""
    agent, settings = AGENTS[name], hooks_of(name).settings
    remedy = remedy.replace("AGENT", settings.route or name)
    if FINISH in at and not agent.sends_back:
        instead = "Use `at: commit`, or `cauter check` in CI."
        return f"{agent.title} cannot be sent back at the end of a turn. {instead}", True
    if tool == "fetch" and not agent.fetches:
        return f"{agent.title} shows no hook the pages that it fetches. Turn its web search off.", True
    if COMMIT in at and not agent.runs_git_hooks:
        return f"{agent.title} {_NO_GIT_HOOKS}", False
    if settings.plugin:
        return None
    if FINISH in at and not installed_entries(project, name, FINISH):
        return f"the hooks of {agent.title} do not hear the end of a turn yet. {remedy}", True
    matchers = [str(entry.get("matcher", "")) for entry in installed_entries(project, name, BEFORE)]
    if at or tool == SHELL or any(sees(matcher, tool) for matcher in matchers):
        return None
    return f"the hooks of {agent.title} do not see {tool} tools yet. {remedy}", True


def abilities(name: str) -> dict[str, str]:
    agent, has_mcp = AGENTS[name], bool(hooks_of(name).settings.servers.file)
    return {
        "agent": agent.title,
        "guards": ", ".join(("shell", *agent.file_tools, *["mcp"] * has_mcp, *["fetch"] * agent.fetches)),
        "ask": "asks" if agent.asks else "stops",
        "fix": "rewrites" if agent.rewrites else "as ask",
        "advice_after": "any tool" if agent.other_failures else "shell",
        "brief": "start, compaction" if agent.after_compaction else "start",
        "commit": "any" if agent.runs_git_hooks else "typed",
        "finish": "sends back" if agent.sends_back else "cannot",
    }


def in_words(able: dict[str, str]) -> str:
    lacks = [_LACKS[each] for each in able.items() if each in _LACKS]
    limits = f" It cannot {' or '.join(lacks)}." if lacks else ""
    return f"{able['agent']}: rules see its {listed(_TOOLS[each] for each in able['guards'].split(', '))}.{limits}"
