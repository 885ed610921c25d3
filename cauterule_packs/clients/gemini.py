"""Gemini CLI."""

import contextlib
import os
from pathlib import Path

from cauterule_packs import bundled
from cauterule_packs.clients.client import TIMEOUT, Answer, Client, Environment, Hooks, Servers, Settings
from cauterule_packs.clients.shared.payloads import (
    block,
    decision,
    for_event,
    number_after,
    object_in,
    text_in,
)
from cauterule_packs.clients.shared.settings import covers, home_folder, nested_entry, setting, switched_off, within
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.history.readers.fields import Row, mapping
from cauterule_packs.history.tools import mcp_name
from cauterule_packs.project import Project
from cauterule_packs.rules.event import AFTER, BEFORE, FINISH, PROMPT, START, Event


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


def _adapted(payload: Row, _: Environment) -> Row:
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
    text = text_in(response, "llmContent").removeprefix("<untrusted_context>\n").removesuffix("\n</untrusted_context>")
    event.ran = text.startswith("Output: ")
    lines = text.removeprefix("Output: ").split("\n")
    event.exit = 0
    # The command can print a line like these, but then it is in the bare copy of the output too.
    bare = text_in(response, "returnDisplay").strip()
    for label in ("Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "):
        if len(lines) > 1 and lines[-1].startswith(label) and "\n".join(lines).strip() != bare:
            line = lines.pop()
            if label in ("Signal: ", "Exit Code: "):
                event.exit = number_after("Exit Code: ", line)
    event.output = "" if lines == ["(empty)"] else "\n".join(lines)


def _answer(event: Event, answer: Answer) -> Row:
    if answer.verdict and event.moment == BEFORE:
        return {"decision": "deny", "reason": answer.text}
    return block(event, answer) or for_event(event, decision(event, answer, "tool_input"))


# Its `ask` overrules a policy that denies the call, and its PreCompress comes whether or not it then compresses.
CLIENT = Client(
    "Gemini CLI",
    rewrites=True,
    hears_before=(),
    other_failures=False,
    after_compaction=False,
    tells_the_person=True,
    export="gemini",
    root_variable="GEMINI_PROJECT_DIR",
    shell_variable="GEMINI_CLI",
    without_tools=("gemini", "--skip-trust", "--policy", str(bundled.HOOKS / "gemini-no-tools.toml"), "--prompt", ""),
    hooks=Hooks(
        {"SessionStart": START, "BeforeAgent": PROMPT, "BeforeTool": BEFORE, "AfterTool": AFTER, "AfterAgent": FINISH},
        _result,
        _answer,
        Settings(
            (".gemini/settings.json",),
            within(_folder),
            Servers(".gemini/settings.json"),
            lambda command: nested_entry(command, TIMEOUT * 1000),
            next_step="Gemini CLI runs them when the folder is trusted and it starts in the repository's root. "
            "For subfolders too, run `cauter hooks install --user --agent gemini`.",
            obstacle=_obstacle,
        ),
        _adapted,
    ),
)
