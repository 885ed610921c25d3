"""Claude Code."""

import re
import sys
from pathlib import Path

from cauterule_packs.clients.client import Answer, Client, Environment, Hooks, Servers, Settings
from cauterule_packs.clients.shared.payloads import (
    block,
    decision,
    for_event,
    number_after,
    object_in,
    saved_output,
    streams,
    text_in,
)
from cauterule_packs.clients.shared.settings import home_folder, nested_entry, switched_off, within
from cauterule_packs.history.readers.fields import Row, exit_code, mappings, prose
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, BEFORE, FINISH, PROMPT, SHELL, START, Event

_FILES = (".claude/settings.json", ".claude/settings.local.json")  # only the second is read from a subfolder
_DROPPED = ("Sibling tool call", "Cancelled")
_MANAGED = "/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code"


def _folder() -> Path:
    return home_folder("CLAUDE_CONFIG_DIR", ".claude")


def _user_path(name: str) -> Path:
    return home_folder("CLAUDE_CONFIG_DIR", "") / name if name == ".claude.json" else within(_folder)(name)


def _obstacle(project: Project, _: bool) -> str:
    managed = [Path(_MANAGED, "managed-settings.json"), *sorted(Path(_MANAGED).glob("managed-settings.d/*.json"))]
    files = [_folder() / "settings.json", *(project.root / name for name in _FILES), *managed]
    return switched_off(files, "disableAllHooks") or switched_off(managed, "allowManagedHooksOnly")


def _adapted(payload: Row, _: Environment) -> Row | None:
    name, prompt = payload["hook_event_name"], text_in(payload, "prompt")
    if name == "PostToolBatch":  # the only event of a call whose arguments do not fit, such as an edit's old text
        for call in mappings(payload.get("tool_calls")):
            error = prose(call.get("tool_response"))
            if error.startswith("<tool_use_error>") and not error.startswith(_DROPPED, len("<tool_use_error>")):
                return {**payload, **call, "error": _untagged(error)}
        return None
    if name == "UserPromptSubmit" and prompt.startswith("<task-notification>"):
        end = _job_end(prompt)
        return end and {**payload, **end, "moment": AFTER, "tool_name": SHELL}
    return {**payload, "tool_name": SHELL} if payload.get("tool_name") == "Monitor" else payload  # it runs a line


def _job_end(notice: str) -> Row | None:
    """None unless it tells how a background command ended by itself."""
    tags = dict(re.findall(r"(?s)<(task-id|tool-use-id|output-file|summary)>(.*?)</\1>", notice[:100_000]))
    stated = re.search(r"exit code (\d{1,3})\)?$", tags.get("summary", ""))
    job, path = tags.get("task-id"), tags.get("output-file", "")
    if not job or not stated:
        return None
    output = saved_output(path) if path.endswith(f"/{job}.output") else ""
    return {"job": job, "tool_use_id": tags.get("tool-use-id"), "exit": int(stated[1]), "output": output}


def _result(event: Event, payload: Row) -> None:
    response, error = object_in(payload, "tool_response"), text_in(payload, "error")
    if event.job:
        event.output, event.exit = text_in(payload, "output"), exit_code(payload.get("exit"))
    elif event.name == "PostToolBatch":
        event.output, event.ran, event.refused = error, False, True
    elif event.name == "PostToolUseFailure":
        first, _, rest = error.partition("\n")
        event.exit = number_after("Exit code ", first)
        event.output = error if event.exit is None else rest
        event.ran = not payload.get("is_interrupt")
    elif isinstance(payload.get("tool_response"), str):  # not its own form, so nothing says how the command ended
        event.output = payload["tool_response"]
    else:
        event.output, event.exit = _persisted(response) or streams(response), 0
        event.job = text_in(response, "backgroundTaskId")
        event.ran = not response.get("interrupted") and not event.job


def _persisted(result: Row) -> str:
    path = text_in(result, "persistedOutputPath")
    return saved_output(path) if Path(path).parent.name == "tool-results" else ""


def _untagged(error: str) -> str:
    return error.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")


def _answer(event: Event, answer: Answer) -> Row:
    # At a batch a block would end the turn, and at a prompt it would erase that.
    blocked = block(event, answer, hides_result=False) if event.name in ("PostToolUse", "Stop") else None
    return blocked or for_event(event, decision(event, answer))


CLIENT = Client(
    "Claude Code",
    asks=True,
    rewrites=True,
    tells_the_person=True,
    export="claude",
    root_variable="CLAUDE_PROJECT_DIR",
    shell_variable="CLAUDECODE",
    session_variable="CLAUDE_CODE_SESSION_ID",
    without_tools=("claude", "-p", "--safe-mode", "--strict-mcp-config", "--no-session-persistence", "--tools", ""),
    hooks=Hooks(
        {
            "SessionStart": START,
            "UserPromptSubmit": PROMPT,
            "PreToolUse": BEFORE,
            "PostToolUse": AFTER,
            "PostToolUseFailure": AFTER,
            "PostToolBatch": AFTER,
            "Stop": FINISH,
        },
        _result,
        _answer,
        Settings(
            _FILES,
            _user_path,
            Servers(".mcp.json", user_file=".claude.json"),
            nested_entry,
            one_command=True,  # for Cursor, which runs these hooks too
            obstacle=_obstacle,
        ),
        _adapted,
    ),
)
