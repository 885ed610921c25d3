"""VS Code's own agent. It runs the hooks that are installed for Copilot CLI, and if set to, Claude Code's."""

import re
import sys
from pathlib import Path

from cauterule_packs.clients import copilot
from cauterule_packs.clients.client import Answer, Client, Environment, Hooks, Servers
from cauterule_packs.clients.shared.fields import Row, mapping
from cauterule_packs.clients.shared.payloads import block, decision, for_event, saved_output, split_mcp_name, text_in
from cauterule_packs.clients.shared.settings import setting, switched_off
from cauterule_packs.project import Project, base_folder
from cauterule_packs.rules.event import FINISH, Event

_SERVERS = Servers(".vscode/mcp.json", "servers", trailing_commas=True)
_EXIT_LINE = re.compile(r"\s*Command exited with code (-?\d{1,10})\.?\s*\Z")
_UNFINISHED = re.compile(
    r"Command is (?:now )?running in terminal|The user (?:chose to skip|cancelled)"
    r"|Note: (?:Command timed out|This terminal execution was moved|The command (?:is running|produced no new|in term))"
)
_CHANGED = re.compile(
    r"(?s)Note: The (?:tool simplified the command to `.*?|user manually edited the command to `(?P<by_person>.*?))"
    r"` \(terminal ID=[\w-]+\)[^\n]*\n"
)
_SAVED = re.compile(r"\[Output too large \(\w+\)\. Full output saved to: (/.*/copilot-terminal-output-[\w-]+\.txt)\]\n")
_HOOKS_WORDS = "\n\n<PreToolUse-context>\n"
_NO_OUTPUT = "Command produced no output"
_NOTICE = re.compile(r"\[Terminal [\w-]+ notification: ")


def _user_path(name: str) -> Path:
    if name != _SERVERS.file:
        return copilot.SETTINGS.user_path(name)
    on_macos = Path.home() / "Library/Application Support"
    return Path(
        on_macos if sys.platform == "darwin" else base_folder("XDG_CONFIG_HOME", ".config"), "Code/User/mcp.json"
    )


def _obstacle(project: Project, _: bool) -> str:
    files = [_user_path(_SERVERS.file).with_name("settings.json"), project.root / ".vscode/settings.json"]
    return switched_off(files, "chat.useHooks", when=False)


def _sent(payload: Row, _: Environment) -> bool:
    return bool(text_in(payload, "timestamp") and text_in(payload, "hook_event_name", "hookEventName"))


def _adapted(payload: Row) -> Row | None:
    if _NOTICE.match(text_in(payload, "prompt")):  # no person's words, and its output is that of earlier commands too
        return None
    name, tool = text_in(payload, "hookEventName", "hook_event_name"), text_in(payload, "tool_name")
    fields = {**payload, "hook_event_name": name, "session_id": text_in(payload, "session_id", "sessionId")}
    fields["stamp"] = text_in(payload, "timestamp")
    if tool.startswith("mcp_"):
        servers = mapping(setting(Path(text_in(payload, "cwd"), _SERVERS.file), _SERVERS.key))
        fields["tool_name"] = split_mcp_name(tool.removeprefix("mcp_"), "_", servers)
    return fields


def _result(event: Event, payload: Row) -> None:
    """The terminal seldom states an exit code, and without one the output must tell."""
    text = text_in(payload, "tool_response").partition(_HOOKS_WORDS)[0]
    if changed := _CHANGED.match(text):
        text = text[changed.end() :]
        event.command = changed["by_person"].strip() if changed["by_person"] else event.command
    if stated := _EXIT_LINE.search(text, max(len(text) - 100, 0)):
        text, event.exit = text[: stated.start()], int(stated[1])
    is_background = event.arguments.get("isBackground") or event.arguments.get("mode") == "async"
    event.ran = bool(stated) or not (is_background or _UNFINISHED.match(text))
    saved = _SAVED.match(text)
    event.output = "" if text.strip() == _NO_OUTPUT else (saved and saved_output(saved[1])) or text


def _answer(event: Event, answer: Answer) -> Row:
    blocked = block(event, answer, hides_result=False) or {}
    return {**blocked, **for_event(event, blocked if event.moment == FINISH else decision(event, answer))}


CLIENT = Client(
    "VS Code",
    asks=True,
    rewrites=True,
    other_failures=False,
    saves_late=True,
    tells_the_person=True,
    export="copilot",
    shell_variable="COPILOT_AGENT",
    hooks=Hooks(
        copilot.EVENTS,
        _result,
        _answer,
        copilot.SETTINGS._replace(
            user_path=_user_path,
            servers=_SERVERS,
            route="copilot",
            next_step="",
            obstacle=_obstacle,
            switches=(".vscode/settings.json",),
        ),
        _adapted,
        ("claude", "copilot"),
        _sent,
        keeps_shell=True,
    ),
)
