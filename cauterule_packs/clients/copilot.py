"""Copilot CLI."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cauterule_packs.clients import client
from cauterule_packs.clients.client import TIMEOUT, Answer, Client, Environment
from cauterule_packs.clients.shared.fields import Row, embedded, exit_code, identifier, mapping, moment, string
from cauterule_packs.clients.shared.payloads import (
    block,
    decision,
    for_event,
    object_in,
    saved_output,
    split_mcp_name,
    text_in,
)
from cauterule_packs.clients.shared.settings import covers, home_folder, setting, switched_off, within
from cauterule_packs.clients.shared.transcript import Transcript, call_of
from cauterule_packs.history.model import AgentRun, Outcome, Step, Stop
from cauterule_packs.history.steps import Call
from cauterule_packs.history.tools import mcp_name
from cauterule_packs.project import Project, find_project
from cauterule_packs.rules.event import AFTER, BEFORE, COMPACTING, FINISH, PROMPT, SHELL, START, Event

_SWITCHES = (".github/copilot/settings.json", ".github/copilot/settings.local.json")
_FILE = ".github/hooks/cauter.json"
_KEYS = {"sessionId": "session_id", "agentId": "agent_id", "toolName": "tool_name", "toolArgs": "tool_input"}
_POLLS = ("read_bash", "write_bash")
_STILL_RUNNING = re.compile(r"<command [^<>\n]{0,100}?(?:shellId|sessionId): ([\w-]+)")
_SAVED = re.compile(
    r"Output too large to read at once \(.{0,20}\)\. Saved to: (/.*/\d+-copilot-tool-output-[\w-]+\.txt)\n"
)
_ENDING = re.compile(r"<[^<>\n]{0,100}with exit code (-?\d{1,10})>")


def _folder() -> Path:
    return home_folder("COPILOT_HOME", ".copilot")


def _obstacle(project: Project, in_user_settings: bool) -> str:
    config = _folder() / "config.json"
    files = [config, _folder() / "settings.json", *(project.root / name for name in _SWITCHES)]
    if words := switched_off(files, "disableAllHooks") or switched_off([project.root / _FILE], "disableAllHooks"):
        return words
    trusted = setting(config, "trustedFolders") or setting(config, "trusted_folders")
    if in_user_settings or not isinstance(trusted, list) or any(covers(each, project) for each in trusted):
        return ""
    return "the folder is not trusted. Start it here, and trust the folder."


def _sent(payload: Row, env: Environment) -> bool:
    if {"toolName", "tool_result", "initial_prompt", "stop_reason"} & payload.keys():
        return True
    is_its_own = "tool_use_id" not in payload if "tool_name" in payload else "COPILOT_PROJECT_DIR" in env
    return "timestamp" in payload and is_its_own


def _adapted(payload: Row) -> Row | None:
    fields = {_KEYS.get(key, key): value for key, value in payload.items()}
    result = object_in(payload, "toolResult", "tool_result")
    fields["text"] = text_in(result, "textResultForLlm", "text_result_for_llm")
    if text_in(result, "resultType", "result_type") == "failure":
        fields["error"] = fields["text"]
    fields["hook_event_name"] = fields["hook_event_name"] or ("post" if result or "error" in fields else "pre")
    fields["session_id"] = text_in(payload, "parentAgentId", "parent_agent_id") or fields.get("session_id")
    tool = text_in(fields, "tool_name")
    if tool in _POLLS and result:
        job = identifier(object_in(fields, "tool_input").get("shellId"))
        fields |= {"tool_name": SHELL, "tool_input": {}, "job": job}
    elif "-" in tool and not tool.startswith("mcp__"):
        fields["tool_name"] = split_mcp_name(tool, "-", _servers(text_in(payload, "cwd")))
    return None if tool in _POLLS and not result else fields


def _servers(cwd: str) -> list[str]:
    project = find_project(cwd) if os.path.isdir(cwd) else None
    own = [project.root / name for name in (".mcp.json", ".github/mcp.json")] if project else []
    listed = (mapping(setting(path, "mcpServers")) for path in (_folder() / "mcp-config.json", *own))
    return ["github-mcp-server", *(name for each in listed for name in each)]


def _result(event: Event, payload: Row) -> None:
    text = payload["text"]
    rest, _, last = text.rstrip().rpartition("\n")
    if last.startswith("<") and last.endswith(">"):
        event.serial = last
        event.exit = int(ending[1]) if (ending := _ENDING.fullmatch(last)) else None
    event.output = (text or text_in(payload, "error")) if event.exit is None else _whole(rest)
    if event.exit is None and (running := _STILL_RUNNING.match(last)):
        event.job = running[1]
    event.ran = bool(text) and (event.exit is not None or not (event.job or last.startswith("<command ")))
    event.refused = not text and bool(event.output)


def _whole(output: str) -> str:
    saved = _SAVED.match(output)
    return (saved and saved_output(saved[1])) or output


def _answer(event: Event, answer: Answer) -> Row:
    if event.is_borrowed and event.moment == BEFORE:
        return for_event(event, decision(event, answer))
    return block(event, answer) or decision(event, answer, "modifiedArgs")


def _place(_: Sequence[str]) -> client.Place:
    folder = _folder() / "session-state"
    files = [*folder.glob("*/events.jsonl"), *folder.glob("*.jsonl")]
    return client.Place(folder, files, lambda row: mapping(mapping(row.get("data")).get("context")).get("cwd"))


def _recognises(row: Row) -> bool:
    return row.get("type") in ("session.start", "tool.execution_start", "user.message") and "data" in row


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    """`tool.execution_start` events, answered by `tool.execution_complete` events."""
    transcript, cwd = Transcript("copilot"), ""
    running: dict[str, tuple[int, Call | None]] = {}  # by shell
    polls: dict[str, str] = {}  # the shell that a call asks after
    for row in rows:
        kind, data = row.get("type"), mapping(row.get("data"))
        call_id = identifier(data.get("toolCallId"))
        if kind in ("session.start", "session.resume", "session.context_changed"):
            transcript.id = transcript.id or identifier(data.get("sessionId"))
            cwd = string(mapping(data.get("context", data)).get("cwd")) or cwd
        elif kind == "user.message" and not row.get("agentId"):  # a sub-agent's task is a model's words
            transcript.hear(string(data.get("content")), moment(row.get("timestamp")))
        elif kind == "tool.execution_start":
            arguments = embedded(data.get("arguments")) or {"patch": data.get("arguments")}
            thread = identifier(row.get("agentId") or data.get("parentToolCallId"))
            time = moment(row.get("timestamp"))
            server, tool = string(data.get("mcpServerName")), string(data.get("mcpToolName"))
            name = mcp_name(server, tool) if server and tool else data.get("toolName")
            transcript.begin(call_id, call_of(name, arguments, cwd, time, call_id, thread))
            if name in _POLLS:
                polls[call_id] = identifier(arguments.get("shellId", arguments.get("sessionId")))
        elif kind == "tool.execution_complete":
            slot, call = transcript.answered(call_id)
            if call_id in polls:
                slot, call = running.get(polls.pop(call_id), (0, None))
            if call:
                transcript.slots[slot] = step = _step(call, data)
                if step.outcome is Outcome.NOT_RUN and (shell := _STILL_RUNNING.search(step.output)):
                    running[shell[1]] = slot, call
                else:
                    running = {name: each for name, each in running.items() if each[0] != slot}
    yield transcript.agent_run()


def _step(call: Call, data: Row) -> Step:
    error = mapping(data.get("error"))
    text = string(mapping(data.get("result")).get("content")) or string(error.get("message"))
    if error.get("code") in ("denied", "rejected"):
        return call.stopped(text, Stop.DECLINED if error["code"] == "rejected" else None)
    if call.tool != SHELL:
        return call.finished(text, int(data.get("success") is False))
    code = exit_code(mapping(data.get("shellExecution")).get("exitCode"))
    if endings := list(_ENDING.finditer(text)):  # what follows is a hook's advice
        text, code = _whole(text[: endings[-1].start()].removesuffix("\n")), int(endings[-1][1])
    if code is None and data.get("success") is False:
        return call.stopped(text)
    return call.finished(text, code, Outcome.NOT_RUN if code is None and _STILL_RUNNING.search(text) else None)


_EXPORT = client.ExportTarget(
    ".github/copilot-instructions.md",
    scoped_file=".github/instructions/cauter-*.instructions.md",
    front_matter=lambda globs: f"---\napplyTo: {json.dumps(','.join(globs))}\n---\n",
    also_loads=("AGENTS.md", ".github/instructions/**/*.instructions.md"),
)
EVENTS = {
    "sessionStart": START,
    "userPromptSubmitted": PROMPT,
    "preCompact": COMPACTING,
    "preToolUse": BEFORE,
    "postToolUse": AFTER,
    "postToolUseFailure": AFTER,
    "agentStop": FINISH,
}
SETTINGS = client.Settings(
    (_FILE,),
    within(_folder),
    client.Servers(".mcp.json", user_file=".github/mcp-config.json"),
    lambda command: {"type": "command", "bash": command, "timeoutSec": TIMEOUT},
    names_events=True,
    versioned=True,
    next_step="When Copilot CLI asks whether you trust this folder, say yes.",
    obstacle=_obstacle,
    switches=_SWITCHES,
)
CLIENT = Client(
    "Copilot CLI",
    asks=True,
    rewrites=True,
    export="copilot",
    root_variable="COPILOT_PROJECT_DIR",
    shell_variable="COPILOT_CLI",
    session_variable="COPILOT_AGENT_SESSION_ID",
    without_tools=(
        "copilot",
        "--silent",
        "--no-custom-instructions",
        "--disable-builtin-mcps",
        "--available-tools=none",
    ),
    headless=client.Headless(
        ("copilot", "--allow-all", "--no-auto-update"),
        ("COPILOT_GITHUB_TOKEN", "COPILOT_PROVIDER_", "COPILOT_MODEL", "COPILOT_OFFLINE"),
        ("api.github.com", "*.githubcopilot.com"),
    ),
    hooks=client.Hooks(EVENTS, _result, _answer, SETTINGS, _adapted, ("claude",), _sent),
    transcripts=client.Transcripts(_recognises, _read, _place),
    instructions=client.Instructions({"copilot": _EXPORT}),
)
