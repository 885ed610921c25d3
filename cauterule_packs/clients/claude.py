"""Claude Code."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cauterule_packs.clients import client
from cauterule_packs.clients.client import USUAL_EVENTS, Answer, Client
from cauterule_packs.clients.shared.discovery import named_after
from cauterule_packs.clients.shared.fields import (
    Row,
    exit_code,
    identifier,
    is_real_id,
    mapping,
    mappings,
    moment,
    prose,
    string,
)
from cauterule_packs.clients.shared.payloads import (
    block,
    decision,
    for_event,
    object_in,
    saved_output,
    streams,
    text_in,
)
from cauterule_packs.clients.shared.settings import home_folder, kept, nested_entry, setting, switched_off, within
from cauterule_packs.clients.shared.transcript import Transcript, call_of
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.steps import Call
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, SHELL, Event

_FILES = (".claude/settings.json", ".claude/settings.local.json")  # only the second is read from a subfolder
_DROPPED = ("Sibling tool call", "Cancelled")
_MANAGED = "/Library/Application Support/ClaudeCode" if sys.platform == "darwin" else "/etc/claude-code"
_NEVER_RAN = re.compile(
    r"The user doesn't want|\[Request interrupted|Permission (?:to use|for this)|Claude requested permission"
    r"|(?:Error: )?(?:PreToolUse|Hook PreToolUse|Blocked|Denied)|[^\n]{0,200}(?:blocked by|denied by|requires? approval"
    r"|was blocked|hook error|operation blocked|cannot determine the safety)|Tool (?:use|call|permission)"
    r"|User (?:rejected|denied)|Interrupted by"
    r"|<tool_use_error>(?:Sibling tool call|Cancelled|InputValidationError|Blocked|Error: No such tool)"
)
_EXIT_CODE = re.compile(r"(?:Error: )?Exit code (-?\d{1,10})\n?")
_USER_REPLY = re.compile(r"the user said:\s*(.+)", re.DOTALL)
_SIDE_ROWS = ("summary", "file-history-snapshot", "queue-operation")


def _folder() -> Path:
    return home_folder("CLAUDE_CONFIG_DIR", ".claude")


def _user_path(name: str) -> Path:
    return home_folder("CLAUDE_CONFIG_DIR", "") / name if name == ".claude.json" else within(_folder)(name)


def _obstacle(project: Project, _: bool) -> str:
    managed = [Path(_MANAGED, "managed-settings.json"), *sorted(Path(_MANAGED).glob("managed-settings.d/*.json"))]
    files = [_folder() / "settings.json", *(project.root / name for name in _FILES), *managed]
    return switched_off(files, "disableAllHooks") or switched_off(managed, "allowManagedHooksOnly")


def _adapted(payload: Row) -> Row | None:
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
        stated = _EXIT_CODE.match(error)
        event.output, event.exit = (error[stated.end() :], int(stated[1])) if stated else (error, None)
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


def _home() -> dict[str, str]:
    settings, login = _folder() / "settings.json", mapping(setting(_folder() / ".credentials.json", "claudeAiOauth"))
    env = {key: value for key, value in mapping(setting(settings, "env")).items() if key.startswith("ANTHROPIC_")}
    return {
        ".claude/settings.json": json.dumps(
            {**kept(settings, "model"), "env": {**env, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}}
        ),
        ".claude/.credentials.json": json.dumps({"claudeAiOauth": {**login, "refreshToken": None}} if login else {}),
    }


def _recognises(row: Row) -> bool:
    kind = row.get("type")
    is_message = kind in ("user", "assistant") and isinstance(row.get("message"), dict)
    return kind in _SIDE_ROWS or (is_message and "parts" not in row["message"])


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    """`tool_use` blocks, answered by `tool_result` blocks in later rows."""
    # A resumed session's file begins with a copy of the rows of the session before.
    transcripts: dict[str, _Conversation] = {}
    name = ""
    for row in rows:
        kind = row.get("type")
        if kind not in ("assistant", "user", "progress", "queue-operation"):
            continue
        name = identifier(row.get("sessionId") or row.get("session_id")) or name
        transcript = transcripts.get(name) or transcripts.setdefault(name, _Conversation("claude", name))
        if kind == "queue-operation":
            transcript.take_notice(string(row.get("content")))
        elif kind == "progress":
            data = mapping(row.get("data"))
            if data.get("type") == "agent_progress":
                transcript.take(mapping(data.get("message")), row, identifier(data.get("agentId")) or "agent")
        elif row.get("isSidechain"):
            transcript.take(row, row, identifier(row.get("agentId")) or "agent")
        else:
            transcript.take(row, row, identifier(row.get("parent_tool_use_id")))
    return (transcript.agent_run() for transcript in transcripts.values())


class _Conversation(Transcript):
    def __init__(self, agent: str, id: str) -> None:
        super().__init__(agent, id)
        self.seen: set[tuple[str, str, str]] = set()
        self.jobs: dict[str, tuple[int, Call]] = {}  # the commands in the background, with their slots

    def take(self, row: Row, outer: Row, thread: str) -> None:
        content = mapping(row.get("message")).get("content")
        spoken = row.get("type") == "user" and not (thread or row.get("isMeta") or row.get("isCompactSummary"))
        if not isinstance(content, list):
            content = [{"type": "text", "text": content}] if spoken else []
        for part in content:
            kind = part.get("type") if isinstance(part, dict) else None
            if kind == "tool_use":
                self.take_call(part, row, outer, thread)
            elif kind == "tool_result":
                self.take_result(part, row, thread)
            elif kind == "text" and spoken:
                self.hear(string(part.get("text")), moment(row.get("timestamp")))
                self.take_notice(string(part.get("text")))

    def take_notice(self, text: str) -> None:
        """A failure whose output is gone teaches nothing."""
        end = _job_end(text) if self.jobs and text.startswith("<task-notification>") else None
        if end and end["job"] in self.jobs and (end["output"] or not end["exit"]):
            slot, call = self.jobs.pop(end["job"])
            self.slots[slot] = call.finished(end["output"], end["exit"])

    def take_call(self, part: Row, row: Row, outer: Row, thread: str) -> None:
        call_id, stamp = identifier(part.get("id")), string(row.get("timestamp"))
        arguments, cwd = mapping(part.get("input")), string(outer.get("cwd"))
        call = call_of(part.get("name"), arguments, cwd, moment(stamp), call_id, thread)
        signature = (call_id, stamp, call.command if call else "")
        if signature in self.seen and stamp and is_real_id(call_id):  # the row was written twice
            return
        self.seen.add(signature)
        self.begin(thread + call_id, call)

    def take_result(self, part: Row, row: Row, thread: str) -> None:
        slot, call = self.answered(thread + identifier(part.get("tool_use_id")))
        if call is None:
            return
        output = prose(part.get("content"))
        if not part.get("is_error"):
            self.slots[slot] = _unflagged(call, output, details := mapping(row.get("toolUseResult")))
            if job := string(details.get("backgroundTaskId")):
                self.jobs[job] = slot, call
        elif call.tool == SHELL and (stated := _EXIT_CODE.match(output)):
            output = output[stated.end() :]
            stopped = "[Request interrupted by user" in output[:200]
            self.slots[slot] = call.finished(output, int(stated[1]), Outcome.NOT_RUN if stopped else None)
        elif _NEVER_RAN.match(output) or (call.tool == SHELL and _would_state_a_code(row, output)):
            self.slots[slot] = call.stopped(_untagged(output))
            if reply := _USER_REPLY.search(output):
                self.hear(reply[1], moment(row.get("timestamp")))
        else:
            self.slots[slot] = call.finished(_untagged(output), 1)


def _would_state_a_code(row: Row, output: str) -> bool:
    """From version 2.1, an error with no exit code is a refusal in the words of some hook or setting, or a time-out."""
    version = re.match(r"(\d{1,4})\.(\d{1,4})", string(row.get("version")))
    modern = version is not None and (int(version[1]), int(version[2])) >= (2, 1)
    return output.startswith("<tool_use_error>") or (modern and "timed out" not in output[:200])


def _unflagged(call: Call, output: str, details: Row) -> Step:
    if call.tool != SHELL:
        return call.finished(output, 0)
    if details.get("interrupted") or details.get("backgroundTaskId") or output.startswith("Command running in backg"):
        return call.finished(output, None, Outcome.NOT_RUN)
    if output.startswith("<persisted-output>"):
        preview = output.partition("):\n")[2].removesuffix("</persisted-output>")
        output = _persisted(details) or string(details.get("stdout")) or preview
    return call.finished(output, 0)


def _front_matter(globs: Sequence[str]) -> str:
    return "---\npaths:\n" + "".join(f"  - {json.dumps(glob)}\n" for glob in globs) + "---\n"


_EXPORT = client.ExportTarget(
    "CLAUDE.md",
    opening="@AGENTS.md\n",  # an import of a missing file is ignored
    scoped_file=".claude/rules/cauter-*.md",
    front_matter=_front_matter,
    imports=True,
    also_loads=("CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/**/*.md"),
    falls_back_on=("AGENTS.md",),
)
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
    headless=client.Headless(
        ("claude", "-p", "--permission-mode=bypassPermissions", "--output-format=json"),
        ("ANTHROPIC_", "CLAUDE_CODE_OAUTH_TOKEN"),
        ("api.anthropic.com",),
        _home,
        usage=("usage",),
        counts=("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"),
    ),
    hooks=client.Hooks(
        {**USUAL_EVENTS, "PostToolBatch": AFTER},
        _result,
        _answer,
        client.Settings(
            _FILES,
            _user_path,
            client.Servers(".mcp.json", user_file=".claude.json"),
            nested_entry,
            one_command=True,  # for Cursor, which runs these hooks too
            obstacle=_obstacle,
            switches=_FILES[1:],
        ),
        _adapted,
    ),
    transcripts=client.Transcripts(_recognises, _read, lambda roots: named_after(_folder() / "projects", roots)),
    instructions=client.Instructions(
        {"claude": _EXPORT._replace(other_places=((".claude/CLAUDE.md", _EXPORT._replace(file=".claude/CLAUDE.md")),))},
        ("CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/**/*.md"),
        (".claudeignore",),
    ),
)
