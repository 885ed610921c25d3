"""Codex."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.clients import client
from cauterule_packs.clients.client import USUAL_EVENTS, Answer, Client, Environment
from cauterule_packs.clients.codex.rollout import patch_in, read, recognises
from cauterule_packs.clients.shared.fields import Row, embedded, mapping, string
from cauterule_packs.clients.shared.payloads import block, decision, for_event, object_in, text_in
from cauterule_packs.clients.shared.settings import covers, home_folder, nested_entry, setting, within
from cauterule_packs.documents.toml import parse_toml
from cauterule_packs.project import Project
from cauterule_packs.rules.event import Event

_EVENTS = {name: each for name, each in USUAL_EVENTS.items() if name != "PostToolUseFailure"}
_FEATURES_WITH_TOOLS = "hooks shell_tool apps plugins multi_agent goals view_image image_generation sleep_tool"
_TRANSCRIPT_TAIL = 4 << 20


def _folder() -> Path:
    return home_folder("CODEX_HOME", ".codex")


def _obstacle(project: Project, in_user_settings: bool) -> str:
    path = _folder() / "config.toml"
    config = _config(path)
    for each in (path, project.root / ".codex/config.toml"):
        if mapping(_config(each).get("features")).get("hooks") is False:
            return f"{each} sets `features.hooks` to false. Remove that setting."
    if not config:  # this person does not use it
        return ""
    projects = mapping(config.get("projects")).items()
    trusted = [folder for folder, each in projects if mapping(each).get("trust_level") == "trusted"]
    if not in_user_settings and not any(covers(folder, project) for folder in trusted):
        return "the project is not trusted. Start it here, and trust the project."
    approved = set()
    for key, state in mapping(mapping(config.get("hooks")).get("state")).items():  # FILE:EVENT:ENTRY:HOOK
        file, _, place = key.partition("/hooks.json:")
        is_ours = (
            Path(file).resolve() == _folder().resolve() if in_user_settings else covers(os.path.dirname(file), project)
        )
        if is_ours and mapping(state).get("trusted_hash") and state.get("enabled") is not False:
            approved.add(place.partition(":")[0].replace("_", ""))
    waiting = [name for name in _EVENTS if name.lower() not in approved]
    return f"these are not approved: {', '.join(waiting)}. Approve them in /hooks." if waiting else ""


def _config(path: Path) -> Row:
    try:
        return parse_toml(path.read_text("utf-8"))
    except (OSError, ValueError):
        return {}


def _sent(payload: Row, _: Environment) -> bool:
    return "turn_id" in payload or Path(text_in(payload, "transcript_path")).name.startswith("rollout-")


def _adapted(payload: Row) -> Row | None:
    """A patch that is sent through the shell comes as the line, then as the patch, and only that has a result."""
    if payload.get("tool_name") == "apply_patch" and (line_id := text_in(payload, "parent_tool_use_id")):
        return None if payload["hook_event_name"] == "PreToolUse" else {**payload, "tool_use_id": line_id}
    if payload.get("tool_name") == "Bash" and (found := patch_in(text_in(object_in(payload, "tool_input"), "command"))):
        cwd = os.path.join(text_in(payload, "cwd"), found[0])
        return {**payload, "cwd": cwd, "tool_name": "apply_patch", "tool_input": {"command": found[1]}}
    return payload


def _result(event: Event, payload: Row) -> None:
    event.output = text_in(payload, "tool_response")
    event.exit = _exit_in_transcript(text_in(payload, "transcript_path"), event.call_id)


def _exit_in_transcript(path: str, call_id: str) -> int | None:
    """Codex's payload holds no sign of failure, but its transcript has the exit code by the time a hook runs."""
    if not call_id or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return None
    with open(path, "rb") as file:
        size = file.seek(0, os.SEEK_END)
        for length in (1 << 17, _TRANSCRIPT_TAIL):
            file.seek(max(size - length, 0))
            for line in reversed(file.read(length).split(b"\n")):
                if b"CommandExecution" in line and call_id.encode() in line:
                    item = object_in(object_in(embedded(line.decode(errors="replace")), "payload"), "item")
                    if item.get("id") == call_id and isinstance(code := item.get("exit_code"), int):
                        return code
    return None


def _answer(event: Event, answer: Answer) -> Row:
    fields = decision(event, answer)
    if answer.corrected:  # it takes a new command only with this word, and still applies its sandbox and its rules
        fields["permissionDecision"] = "allow"
    return block(event, answer) or for_event(event, fields)


def _home() -> dict[str, str]:
    config = _config(_folder() / "config.toml")
    chosen: Row = {key: config[key] for key in ("model", "model_provider", "model_reasoning_effort") if key in config}
    chosen |= {"check_for_update_on_startup": False, "features": {"plugins": False}, "analytics": {"enabled": False}}
    if provider := mapping(config.get("model_providers")).get(name := string(config.get("model_provider"))):
        chosen["model_providers"] = {name: provider}
    files = {".codex/config.toml": "".join(f"{key} = {_toml(value)}\n" for key, value in chosen.items())}
    if login := mapping(setting(_folder() / "auth.json")):
        tokens = {**login["tokens"], "refresh_token": ""} if mapping(login.get("tokens")) else None
        files[".codex/auth.json"] = json.dumps({**login, "tokens": tokens})
    return files


def _toml(value: object) -> str:
    if not isinstance(value, dict):
        return json.dumps(value)
    return "{" + ", ".join(f"{json.dumps(key)} = {_toml(each)}" for key, each in value.items()) + "}"


def _place(_: Sequence[str]) -> client.Place:
    files = [file for name in ("sessions", "archived_sessions") for file in _folder().glob(f"{name}/**/*.jsonl")]
    return client.Place(_folder() / "sessions", files, lambda row: mapping(row.get("payload")).get("cwd"))


CLIENT = Client(
    "Codex",
    rewrites=True,
    file_tools=("edit",),
    fetches=False,  # its provider does that
    other_failures=False,
    tells_the_person=True,
    shell_variable="CODEX_THREAD_ID",
    session_variable="CODEX_SESSION_ID",
    without_tools=(
        *("codex", "exec", "--skip-git-repo-check", "--ephemeral", "--sandbox=read-only", "-c", "web_search=disabled"),
        *(f"--config=features.{name}=false" for name in _FEATURES_WITH_TOOLS.split()),
    ),
    headless=client.Headless(
        ("codex", "exec", "--json", "--dangerously-bypass-approvals-and-sandbox", "--dangerously-bypass-hook-trust"),
        ("OPENAI_", "CODEX_API_KEY"),
        ("api.openai.com", "chatgpt.com"),
        _home,
        usage=("usage",),
        counts=("input_tokens", "output_tokens"),
    ),
    hooks=client.Hooks(
        _EVENTS,
        _result,
        _answer,
        client.Settings(
            (".codex/hooks.json",),
            within(_folder),
            client.Servers(".codex/config.toml", "mcp_servers"),
            nested_entry,
            next_step="In Codex, say that you trust this folder, then type /hooks and approve the hooks.",
            user_step="In Codex, type /hooks and approve the hooks.",
            obstacle=_obstacle,
            switches=(".codex/config.toml",),
        ),
        _adapted,
        ("claude",),  # in a plugin
        _sent,
    ),
    transcripts=client.Transcripts(recognises, read, _place),
    instructions=client.Instructions(nested=("AGENTS.override.md",), replaces_agents_file="AGENTS.override.md"),
)
