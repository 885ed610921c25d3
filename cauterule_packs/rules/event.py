"""One moment of an agent run, however we came to hear of it."""

import os
import time
from dataclasses import dataclass, field
from typing import Any

from cauterule_packs.project import Project

# Moments
START = "start"  # of a run, or of a resumed one
COMPACTING = "compacting"  # the context is about to be summarised
COMPACTED = "compacted"
PROMPT = "prompt"  # a person begins a turn
BEFORE = "before"  # a tool call
AFTER = "after"
COMMIT = "commit"
FINISH = "finish"  # of a turn

# Tools. An MCP tool is `mcp__SERVER__TOOL` for every agent, and any other goes by its own name.
SHELL = "shell"
EDIT = "edit"  # any tool that changes a file
READ = "read"  # any tool that brings in text


@dataclass
class Event:
    moment: str
    agent: str = ""
    session: str = ""  # the agent run, which its sub-agents share
    cwd: str = ""  # absolute, or for a recorded step from the root
    command: str = ""  # for another tool than the shell, what it is called on
    tool: str = SHELL
    files: list[str] = field(default_factory=list)  # all that a file tool names, as it names them
    content: dict[str, str | None] = field(default_factory=dict)  # of those, after an edit, where known; None: deleted
    arguments: dict[str, Any] = field(default_factory=dict)
    output: str = ""
    exit: int | None = None
    ran: bool = True  # not interrupted, refused or sent to the background
    timed_out: bool = False
    refused: bool = False  # `output` is the client's reason for not running it
    time: float = field(default_factory=time.time)
    name: str = ""  # the agent's own name for the event
    route: str = ""  # whose settings file led here
    call_id: str = ""
    serial: str = ""  # what tells a call from its retry, where there is no id
    stamp: str = ""  # the agent's time for it, if it gives that to each hook in turn and heeds all their answers
    thread: str = ""  # the sub-agent
    job: str = ""  # the client's name for a command that outlasts its call; its end comes with this and no command
    shell_folder: str = ""  # where the agent's shell now is, if the call moved it
    tool_name: str = ""  # `mcp__SERVER__TOOL` or `fetch`, where `tool` only says that it edits or reads
    env: dict[str, str] = field(default_factory=dict, repr=False)  # the hook's; never stored
    message: str | None = None  # of a commit
    changed: list[str] = field(default_factory=list)  # from the root: by the call, in the commit, or in the turn

    @property
    def tools(self) -> tuple[str, ...]:
        """The names by which `when.tool` can mean it."""
        return (self.tool, self.tool_name) if self.tool_name else (self.tool,)

    @property
    def is_borrowed(self) -> bool:
        """Some agents also run another's hooks, so one call may reach us several times."""
        return self.route not in ("", self.agent)

    def subject(self, project: Project) -> str:
        """What rules are matched against: the line, or the first file from the root."""
        return project.relative(os.path.join(self.cwd, self.files[0])) if self.files else self.command
