"""The rules over MCP. It reads rules, adds to history and takes drafts; it changes no rule and runs no command."""

import contextlib
import dataclasses
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from cauterule_packs.agents.api import Advice, Session
from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.git.diffs import uncommitted
from cauterule_packs.git.process import Git
from cauterule_packs.history.steps import COMMAND_LIMIT
from cauterule_packs.learn.ingest import ingest
from cauterule_packs.learn.proposals import propose_rule
from cauterule_packs.project import Project
from cauterule_packs.rules.check import check
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.render import rule_line
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import find_rule
from cauterule_packs.rules.search import TASK_BUDGET, rules_for_task
from cauterule_packs.text import counted
from cauterule_packs.version import VERSION

MAX_OUTPUT = 1_000_000  # characters, as are the next two
MAX_TASK = 20_000
MAX_AGENT_RUN = 4_000_000
_MOST_BREACHES = 100

_INSTRUCTIONS = (
    "This repository's tested rules and policies. Before a task, call find_rules. "
    "When a command fails, call report_failure with what it printed: the answer has the known fix, if there is one. "
    "If the answer has `known`, the failure keeps coming back: once you have fixed it, call propose_rule with its key. "
    "Before you commit or finish, call check_changes."
)

_Command = Annotated[str, Field(min_length=1, max_length=COMMAND_LIMIT, description="The shell line.")]
_Output = Annotated[str, Field(max_length=MAX_OUTPUT, description="What it printed, errors included.")]
_Folder = Annotated[str, Field(max_length=4096, description="Where it ran, from the repository's root.")]
_Task = Annotated[str, Field(max_length=MAX_TASK, description="The task, in words.")]
_Tool = Annotated[str, Field(max_length=200, description="The tool that was called; for a file, `edit` or `read`.")]
_Text = Annotated[str, Field(max_length=1000)]
_Name = Annotated[str, Field(max_length=200)]
_Status = Literal["active", "retired", "superseded", "all"]


def build_server(project: Project) -> MCPServer:
    server = MCPServer("cauter", version=VERSION, instructions=_INSTRUCTIONS, log_level="WARNING")
    tools = _Tools(project)
    reading = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    adding = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
    for tool in (tools.match_rules, tools.check_changes, tools.find_rules, tools.get_rule, tools.list_rules):
        server.add_tool(tool, annotations=reading)
    server.add_tool(tools.report_failure, annotations=adding)
    server.add_tool(tools.propose_rule, annotations=adding)
    for alias in (tools.get_matching_rules_tool, tools.get_rule_tool, tools.list_rules_tool):
        server.add_tool(alias, annotations=reading)
    server.add_tool(tools.report_failure_tool, annotations=adding)
    return server


class _Tools:
    """Each docstring is what the model reads about that tool."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.session = Session(project.root, agent="mcp")

    def match_rules(
        self,
        command: _Command,
        output: _Output = "",
        exit_code: int | None = None,
        cwd: _Folder = ".",
        tool: _Tool = SHELL,
    ) -> dict[str, Any]:
        """The rules for a failed command. With no output and no exit_code: the guards before running it."""
        with _explained():
            if not output and exit_code is None:
                return _answer(self.session.check(command, tool=tool, cwd=cwd))
            return _answer(self.session.match(command, output, exit_code, tool=tool, cwd=cwd))

    def check_changes(self) -> dict[str, Any]:
        """The team's policies that the uncommitted changes break. Call it before you commit or finish."""
        git = Git(self.project.root)
        with _explained():
            found = check(self._rules("active"), git, uncommitted(git, only_staged=False))
        breaches = [each.as_json() | {"directive": each.firing.directive} for each in found.broken]
        return {"breaches": breaches[:_MOST_BREACHES], "undecided": list(found.undecided)}

    def report_failure(
        self, command: _Command, output: _Output, exit_code: int = 1, cwd: _Folder = ".", tool: _Tool = SHELL
    ) -> dict[str, Any]:
        """Add a failed command to the repository's local history, and get the rules for it."""
        with _explained():
            return _answer(self.session.record(command, output, exit_code, tool=tool, cwd=cwd))

    def propose_rule(
        self, id: _Name, key: _Name, directive: _Text, run: _Text = "", instead: _Text = ""
    ) -> dict[str, Any]:
        """Record the fix for a known failure, by its key. It is tested, and a person reviews it before it is used.

        id is a short name such as generate-first. directive says in a sentence what to do. Give at most one of run,
        a command to run before trying again, and instead, one in place of the failed command ({args} is its arguments).
        """
        with _explained():
            proposed = propose_rule(self.project, id, key, directive, run, instead)
        return {"id": proposed.id, "message": proposed.message}

    def find_rules(
        self, task: _Task, budget: Annotated[int, Field(gt=0, description="In characters.")] = TASK_BUDGET
    ) -> dict[str, Any]:
        """The rules for a task, the best first."""
        kept, left_out = rules_for_task(self._rules("active"), task, budget)
        return {"rules": [{"id": rule.id, "text": rule_line(rule)[2:]} for rule in kept], "left_out": len(left_out)}

    def get_rule(self, rule_id: _Name) -> dict[str, Any]:
        """One rule in full."""
        with _explained():
            return _whole(find_rule(rule_id, self._rules("all"), listing="list_rules"))

    def list_rules(self, status: _Status = "active", tag: _Name | None = None) -> dict[str, Any]:
        """The id and trigger of each rule."""
        return {"rules": [{"id": rule.id, "trigger": rule.trigger} for rule in self._rules(status, tag)]}

    def get_matching_rules_tool(self, task: _Task) -> list[dict[str, Any]]:
        """CauterRule's name for find_rules."""
        return [_brief(rule) for rule in rules_for_task(self._rules("active"), task).kept]

    def get_rule_tool(self, rule_id: _Name) -> dict[str, Any] | None:
        """CauterRule's name for get_rule."""
        rules = self._rules("all")
        return self.get_rule(rule_id) if any(rule_id in (rule.id, rule.name) for rule in rules) else None

    def list_rules_tool(self, status: _Status | None = None, tag: _Name | None = None) -> list[dict[str, Any]]:
        """CauterRule's name for list_rules."""
        return [_brief(rule) for rule in self._rules(status or "all", tag)]

    def report_failure_tool(self, trajectory_json: Annotated[str, Field(max_length=MAX_AGENT_RUN)]) -> dict[str, Any]:
        """Add a CauterRule agent run to history: {trajectory_id, task, success, steps: [{tool, input, error}]}."""
        try:
            agent_run = json.loads(trajectory_json)
        except (ValueError, RecursionError) as error:
            raise ToolError(f"trajectory_json is not valid JSON: {error}.") from error
        if not isinstance(agent_run, dict) or not isinstance(steps := agent_run.get("steps"), list) or not steps:
            raise ToolError("trajectory_json must be an object with a list of `steps`, which is not empty.")
        with _explained(), tempfile.TemporaryDirectory(prefix="cauter-") as folder:
            file = Path(folder, "mcp.jsonl")
            file.write_text(json.dumps({"task": "", "success": False, **agent_run}) + "\n")
            added = ingest(self.project, [file])
        if added.skipped or not added.files:
            raise ToolError(f"trajectory_json was not read: {'; '.join(each.reason for each in added.skipped)}.")
        message = f"History has {counted(added.failures, 'new failure')} in {counted(added.steps, 'new shell step')}."
        return {"accepted": True, "trajectory_length": len(steps), "message": message}

    def _rules(self, status: str, tag: str | None = None) -> list[Rule]:
        with _explained():
            rules = self.session._rules() if status == "active" else load_rules(self.project, personal=True).all
        return [rule for rule in rules if status in ("all", rule.status) and (tag is None or tag in rule.tags)]


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    """The SDK hides the message of any error but its own."""
    try:
        yield
    except (CauterError, OSError) as error:
        raise ToolError(str(error)) from error


def _answer(advice: Advice) -> dict[str, Any]:
    rules = [dataclasses.asdict(match) for match in advice.matches]
    return {"rules": rules, "denied": advice.denied, "action": advice.action, "known": advice.known}


def _whole(rule: Rule) -> Document:
    return {**rule.document, "id": rule.id, "status": rule.status, "tags": list(rule.tags)}


def _brief(rule: Rule) -> Document:
    """A rule's proof is most of its size, and of no use to an agent at work."""
    return {key: value for key, value in _whole(rule).items() if key not in ("examples", "scenario")}
