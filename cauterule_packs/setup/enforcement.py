"""Guards that do less than they say, with the agents whose hooks are installed."""

from collections.abc import Iterable

from cauterule_packs.clients import AGENTS
from cauterule_packs.project import Project
from cauterule_packs.rules.event import EDIT, READ, SHELL
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.setup.agents import agents_with_hooks, outdated_agents


def unenforced(project: Project, rules: Iterable[Rule]) -> list[tuple[Rule, str]]:
    """Each guard that no installed agent can enforce, with the reason and the remedy.

    With no hooks at all, only the project's own are named: a pack is installed for its advice as well.
    """
    installed, outdated = agents_with_hooks(project), outdated_agents(project)
    remedy = f"cauter hooks install{' --user' * project.is_user} --agent"
    return [
        (rule, problem)
        for rule in rules
        if rule.guard and (installed or not rule.pack) and (problem := _problem(rule, installed, outdated, remedy))
    ]


def _problem(rule: Rule, installed: list[str], outdated: list[str], remedy: str) -> str:
    tool = rule.tool.lower()
    if tool not in (SHELL, EDIT, READ):
        return f"guards act on shell, edit and read tools, and never on `{rule.tool}`. Remove `do.guard`."
    if not installed:
        if rule.guard == Guard.WARN:
            return ""
        return f"no agent's hooks are installed, so nothing enforces it. Run `{remedy} AGENT`."
    if tool == SHELL or any(name not in outdated for name in installed):
        return ""
    titles = ", ".join(AGENTS[name].title for name in outdated)
    return f"the hooks of {titles} do not see {tool} tools yet. Run `{remedy} {outdated[0]}`."


def table(names: list[str]) -> list[list[str]]:
    """A heading, and a row for each of these agents."""
    rows = [["Agent", "Guards", "ask", "fix", "Advice after", "Brief"]]
    for agent in map(AGENTS.__getitem__, names):
        rows.append(
            [
                agent.title,
                ", ".join(("shell", *agent.file_tools)),
                "asks" if agent.asks else "stops once",
                "rewrites" if agent.rewrites else "as ask",
                "any tool" if agent.other_failures else "shell",
                "start, compaction" if agent.after_compaction else "start",
            ]
        )
    return rows
