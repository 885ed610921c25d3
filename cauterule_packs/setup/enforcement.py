"""Guards that do less than they say, with the agents whose hooks are installed."""

from collections.abc import Iterable

from cauterule_packs.clients import AGENTS
from cauterule_packs.history.tools import kind_of
from cauterule_packs.project import Project
from cauterule_packs.rules.event import BEFORE, EDIT, READ, SHELL
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.setup.agents import agents_with_hooks, installed_entries


def unenforced(project: Project, rules: Iterable[Rule]) -> list[tuple[Rule, str]]:
    """Each guard that no installed agent can enforce, with the reason and the remedy.

    With no hooks at all, only the project's own are named: a pack is installed for its advice as well.
    """
    installed = agents_with_hooks(project)
    remedy = f"cauter hooks install{' --user' * project.is_user} --agent"
    return [
        (rule, problem)
        for rule in rules
        if rule.guard and (installed or not rule.pack) and (problem := _problem(project, rule, installed, remedy))
    ]


def _problem(project: Project, rule: Rule, installed: list[str], remedy: str) -> str:
    tool = rule.tool.lower()
    if tool not in (SHELL, EDIT, READ):
        return f"guards act on shell, edit and read tools, and never on `{rule.tool}`. Remove `do.guard`."
    if not installed:
        if rule.guard == Guard.WARN:
            return ""
        return f"no agent's hooks are installed, so nothing enforces it. Run `{remedy} AGENT`."
    outdated = [name for name in installed if not _sees(project, name, tool)]
    if outdated != installed:
        return ""
    titles = ", ".join(AGENTS[name].title for name in outdated)
    return f"the hooks of {titles} do not see {tool} tools yet. Run `{remedy} {outdated[0]}`."


def _sees(project: Project, agent: str, tool: str) -> bool:
    """Earlier releases narrowed their entries to some tools."""
    matchers = [str(entry.get("matcher", "")) for entry in installed_entries(project, agent, BEFORE)]
    return not matchers or any(not each or tool in map(kind_of, each.split("|")) for each in matchers)


def table(names: list[str]) -> list[list[str]]:
    """A heading, and a row for each of these agents."""
    rows = [["Agent", "Guards", "ask", "fix", "Advice after", "Brief", "Finish"]]
    for agent in map(AGENTS.__getitem__, names):
        rows.append(
            [
                agent.title,
                ", ".join(("shell", *agent.file_tools, "mcp", *["fetch"] * agent.fetches)),
                "asks" if agent.asks else "stops once",
                "rewrites" if agent.rewrites else "as ask",
                "any tool" if agent.other_failures else "shell",
                "start, compaction" if agent.after_compaction else "start",
                "sends back" if agent.sends_back else "cannot",
            ]
        )
    return rows
