"""Gemini CLI."""

import contextlib
import hashlib
import json
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cauterule_packs import bundled
from cauterule_packs.clients import client
from cauterule_packs.clients.client import TIMEOUT, Answer, Client
from cauterule_packs.clients.shared.discovery import first_line, is_ours
from cauterule_packs.clients.shared.fields import Row, exit_code, identifier, mapping, mappings, moment, prose, string
from cauterule_packs.clients.shared.payloads import block, decision, for_event, object_in, text_in
from cauterule_packs.clients.shared.settings import (
    covers,
    home_folder,
    kept,
    nested_entry,
    setting,
    switched_off,
    within,
)
from cauterule_packs.clients.shared.transcript import Transcript, call_of
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.history.model import AgentRun, Outcome, Step, Stop
from cauterule_packs.history.outcome import stop_of
from cauterule_packs.history.steps import Call
from cauterule_packs.history.tools import mcp_name
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, BEFORE, FINISH, PROMPT, SHELL, START, Event

_OPENING = re.compile(r"(?:\A|\nDirectory: .*\n)(?:Output|Stdout): ")
# Each line may be missing. A note may follow the last.
_FOOTER = re.compile(
    r"(?:\nError: .*(?=\nExit Code: .*\nSignal: ))?(?:\nExit Code: (.*))?(?:\nSignal: (.*))?(?:\nBackground PIDs: .*)?"
    r"(?:\nProcess Group PGID: (?!(?s:.*)\nProcess Group PGID: )|\Z)"
)
_FOOTER_LIMIT = 2000
_REFUSAL = r"Tool execution (?:blocked|denied|for .* denied)|Tool .* not found|params\b"


def _folder() -> Path:
    return home_folder("GEMINI_CLI_HOME", "") / ".gemini"


def _obstacle(project: Project, in_user_settings: bool) -> str:
    files = [_folder() / "settings.json", project.root / ".gemini/settings.json"]
    for path in files:
        if "cauter hook" in str(setting(path, "hooksConfig", "disabled")):
            return f"{path} lists them under `hooksConfig.disabled`. Take them off that list."
    if words := switched_off(files, "hooksConfig", "enabled", when=False):
        return words
    trusts_all = os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true"
    if in_user_settings or trusts_all or setting(files[0], "security", "folderTrust", "enabled") is False:
        return ""
    levels = mapping(setting(_folder() / "trustedFolders.json"))
    reach = {os.path.dirname(folder) if level == "TRUST_PARENT" else folder: level for folder, level in levels.items()}
    nearest = max((folder for folder in reach if covers(folder, project)), key=len, default="")
    is_trusted = reach.get(nearest, "DO_NOT_TRUST") != "DO_NOT_TRUST"
    return "" if is_trusted or not levels else "the folder is not trusted. Start it here, and trust the folder."


def _adapted(payload: Row) -> Row:
    if server := object_in(payload, "mcp_context"):
        return {**payload, "tool_name": mcp_name(text_in(server, "server_name"), text_in(server, "tool_name"))}
    if payload.get("tool_name") != "replace":
        return payload
    arguments, shown = object_in(payload, "tool_input"), object_in(object_in(payload, "tool_response"), "returnDisplay")
    path = text_in(shown, "filePath") or _corrected(text_in(payload, "cwd"), text_in(arguments, "file_path"))
    return {**payload, "tool_input": {**arguments, "file_path": path}}


def _corrected(cwd: str, path: str) -> str:
    """For a relative path that does not exist, `replace` edits the one file whose path ends so."""
    if not os.path.isabs(path) and os.path.isdir(cwd) and not os.path.lexists(os.path.join(cwd, path)):
        with contextlib.suppress(CauterError):
            files = Git(Path(cwd)).paths("ls-files", "--cached", "--others", "--exclude-standard", "-z")
            if len(found := {each for each in files if each.endswith(f"/{path}")}) == 1:
                return found.pop()
    return path


def _result(event: Event, payload: Row) -> None:
    response = object_in(payload, "tool_response")
    text = _unwrapped(text_in(response, "llmContent"))
    event.output, event.exit = shell_result(text, text_in(response, "returnDisplay").strip())
    event.ran = text.startswith("Output: ")


def _unwrapped(text: str) -> str:
    return text.removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")


def shell_result(text: str, bare: str = "") -> tuple[str, int | None]:
    """The output, and the exit code if it ended by itself.

    The command can print a line like the footer's, but then that is in the `bare` copy of its output too.
    """
    opening = _OPENING.search(text)
    start = opening.end() if opening else 0
    footer = _FOOTER.search(text, max(start + len(bare) * text.startswith(bare, start), len(text) - _FOOTER_LIMIT))
    assert footer
    output, is_signalled = text[start : footer.start()], footer[2] not in (None, "(none)", "0")
    unsaid = 0 if opening and not is_signalled else None
    return "" if output == "(empty)" else output, exit_code(footer[1]) if footer[1] else unsaid


def _answer(event: Event, answer: Answer) -> Row:
    if answer.verdict and event.moment == BEFORE:
        return {"decision": "deny", "reason": answer.text}
    return block(event, answer) or for_event(event, decision(event, answer, "tool_input"))


def _home() -> dict[str, str]:
    path = _folder() / "settings.json"
    security = {"auth": mapping(setting(path, "security", "auth")), "folderTrust": {"enabled": False}}
    files = {".gemini/settings.json": json.dumps({**kept(path, "model"), "security": security})}
    login = kept(_folder() / "oauth_creds.json", "access_token", "token_type", "scope", "expiry_date")
    return files | ({".gemini/oauth_creds.json": json.dumps(login)} if login else {})


def _place(roots: Sequence[str]) -> client.Place:
    hashes = {hashlib.sha256(os.fsencode(root)).hexdigest() for root in roots}  # how older versions name the folder
    projects = sorted(_folder().glob("tmp/*"))
    ours = [each for each in projects if each.name in hashes or is_ours(first_line(each / ".project_root"), roots)]
    return client.Place(_folder() / "tmp", [file for each in ours for file in each.glob("chats/**/*.json*")])


def _recognises(row: Row) -> bool:
    if "sessionId" in row and ("projectHash" in row or "messages" in row):
        return True
    return row.get("type") == "gemini"


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    """Messages with `toolCalls`, in one document or in rows that restate a message as it changes."""
    transcript = Transcript("gemini")
    slots: dict[tuple[str, int], int] = {}  # by message, and position in it
    for row in rows:
        transcript.id = transcript.id or identifier(row.get("sessionId"))
        for message in mappings(row.get("messages") or mapping(row.get("$set")).get("messages")) or [row]:
            name = identifier(message.get("id")) or f"#{len(slots)}"
            if message.get("type") == "user" and (name, -1) not in slots:
                slots[name, -1] = -1
                transcript.hear(prose(message.get("content")), moment(message.get("timestamp")))
            for position, call in enumerate(mappings(message.get("toolCalls"))):
                if (name, position) not in slots:
                    slots[name, position] = len(transcript.slots)
                    transcript.slots.append(None)
                transcript.slots[slots[name, position]] = _step(call) or transcript.slots[slots[name, position]]
    yield transcript.agent_run()


def _step(record: Row) -> Step | None:
    arguments, status = mapping(record.get("args")), record.get("status")
    served = re.fullmatch(r"(\S+) \((.+) MCP Server\)", string(record.get("displayName")))
    name = mcp_name(served[2], served[1]) if served else record.get("name")
    call = call_of(name, arguments, "", moment(record.get("timestamp")), identifier(record.get("id")))
    if call is None or status not in ("success", "error", "cancelled"):
        return None
    if call.tool == SHELL and (folder := string(arguments.get("dir_path") or arguments.get("directory"))):
        call = call._replace(cwd=posixpath.normpath(folder))
    return step_of(call, mappings(record.get("result")), status)


def step_of(call: Call, result: list[Row], status: str, started: bool = True) -> Step:
    parts = [mapping(mapping(part.get("functionResponse")).get("response")) for part in result]
    text = "\n".join(string(part.get("output") or part.get("error")) for part in parts)
    text = _unwrapped(text.partition("<hook_context>")[0].strip())  # our own advice is no part of the output
    if status == "cancelled":
        return call.stopped(text, Stop.DECLINED if stop_of(text) is Stop.DECLINED else Stop.CANCELLED)
    if not started or (status == "error" and re.match(_REFUSAL, text)):
        return call.stopped(text)
    if call.tool != SHELL:
        return call.finished(text, int(status == "error"))
    output, code = shell_result(text)
    if status == "error" and not code and "\nSignal: " not in text:
        return call.stopped(text)
    if code is None and output == text and not text.startswith("Command "):  # the client has summed it up
        return call.finished(text, 0)
    return call.finished(output, code, Outcome.NOT_RUN if code is None else None)


# Its `ask` overrules a policy that denies the call, and its PreCompress comes whether or not it then compresses.
CLIENT = Client(
    "Gemini CLI",
    rewrites=True,
    runs_git_hooks=False,  # it empties core.hooksPath
    hears_before=(),
    other_failures=False,
    after_compaction=False,
    tells_the_person=True,
    export="gemini",
    root_variable="GEMINI_PROJECT_DIR",
    shell_variable="GEMINI_CLI",
    without_tools=("gemini", "--skip-trust", "--policy", str(bundled.HOOKS / "gemini-no-tools.toml"), "--prompt", ""),
    headless=client.Headless(
        ("gemini", "--skip-trust", "--yolo", "--output-format=stream-json", "--prompt", ""),
        ("GEMINI_API_", "GEMINI_MODEL", "GOOGLE_"),
        ("*.googleapis.com",),
        _home,
        usage=("stats",),
        counts=("total_tokens",),
    ),
    hooks=client.Hooks(
        {"SessionStart": START, "BeforeAgent": PROMPT, "BeforeTool": BEFORE, "AfterTool": AFTER, "AfterAgent": FINISH},
        _result,
        _answer,
        client.Settings(
            (".gemini/settings.json",),
            within(_folder),
            client.Servers(".gemini/settings.json"),
            lambda command: nested_entry(command, TIMEOUT * 1000),
            next_step="Start Gemini CLI in the repository's top folder, and say yes if it asks to trust that.",
            obstacle=_obstacle,
        ),
        _adapted,
    ),
    transcripts=client.Transcripts(_recognises, _read, _place),
    instructions=client.Instructions(
        {"gemini": client.ExportTarget("GEMINI.md", imports=True)}, ("GEMINI.md",), (".geminiignore", ".aiexclude")
    ),
)
