"""OpenCode. It has no hook settings, so its payloads are those of our plugin, hooks/opencode.js."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from cauterule_packs.clients import client
from cauterule_packs.clients.client import USUAL_EVENTS, Client
from cauterule_packs.clients.shared.fields import (
    Row,
    embedded,
    exit_code,
    identifier,
    mapping,
    mappings,
    moment,
    string,
)
from cauterule_packs.clients.shared.payloads import object_in, plugin_answer, split_mcp_name, text_in
from cauterule_packs.clients.shared.settings import kept, setting, within
from cauterule_packs.clients.shared.transcript import Transcript, call_of
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.steps import TIMED_OUT, Call
from cauterule_packs.project import base_folder
from cauterule_packs.rules.event import SHELL, Event

_NEVER_RAN = (
    r"(?i)(?:Error: )?(?:The user (?:rejected|dismissed|has specified a rule)"
    r"|Tool execution (?:aborted|was interrupted)|The \S+ tool was called with invalid arguments|Cancelled|Aborted)"
    r"|(?s:.{0,300}?\(from cauter\))"
)
_NOTES = r"\s*<(?:bash|shell)_metadata>(?s:(.*))</(?:bash|shell)_metadata>"


def _adapted(payload: Row) -> Row:
    tool, servers = text_in(payload, "tool_name"), mapping(payload.get("servers"))
    if any(tool.startswith(f"{server}_") for server in servers):
        return {**payload, "tool_name": split_mcp_name(tool, "_", servers)}
    return payload


def _result(event: Event, payload: Row) -> None:
    result = object_in(payload, "tool_response")
    event.output = text_in(result, "output") or text_in(payload, "error")
    event.exit = code if isinstance(code := result.get("exit"), int) else TIMED_OUT if result.get("timeout") else None
    event.refused, event.ran = "error" in payload, event.exit is not None


def _home() -> dict[str, str]:
    config = Path(base_folder("XDG_CONFIG_HOME", ".config"), "opencode")
    chosen = kept(config / "opencode.json", "model", "provider") | kept(config / "opencode.jsonc", "model", "provider")
    logins = mapping(setting(Path(base_folder("XDG_DATA_HOME", ".local/share"), "opencode/auth.json")))
    provider = string(chosen.get("model")).partition("/")[0]
    own = {name: {**mapping(each), "refresh": ""} for name, each in logins.items() if provider in ("", name)}
    return {".config/opencode/opencode.json": json.dumps(chosen), ".local/share/opencode/auth.json": json.dumps(own)}


def _place(_: Sequence[str]) -> client.Place:
    folder = Path(base_folder("XDG_DATA_HOME", ".local/share"), "opencode")
    return client.Place(folder, list(folder.glob("opencode*.db")))


def _recognises(row: Row) -> bool:
    return "info" in row and any("parts" in message for message in mappings(row.get("messages")))


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    """Messages made of parts, as `opencode export` writes them and as its database holds them."""
    for row in rows:
        info = mapping(row.get("info"))
        own, parent = identifier(info.get("id")), identifier(info.get("parentID"))
        transcript = Transcript("opencode", parent or own)
        for message in mappings(row.get("messages")):
            about, parts = mapping(message.get("info")), mappings(message.get("parts"))
            cwd = string(mapping(about.get("path")).get("cwd") or info.get("directory"))
            if about.get("role") == "user" and not parent:
                typed = [string(part.get("text")) for part in parts if not part.get("synthetic")]
                transcript.hear("\n".join(filter(None, typed)), moment(mapping(about.get("time")).get("created")))
            transcript.slots += (_step(part, cwd, parent and own) for part in parts if part.get("type") == "tool")
        yield transcript.agent_run()


def _stored_runs(query: client.Query) -> Iterator[client.StoredRun]:
    """Oldest first."""
    tops: dict[str, str] = {}  # by a sub-agent's session: the one that a person began
    for name, parent, folder in query("SELECT id, parent_id, directory FROM session ORDER BY time_created"):
        tops[name] = tops.get(parent) or string(parent)
        info = {"id": string(name), "parentID": tops[name], "directory": string(folder)}
        yield client.StoredRun(
            info["id"], info["directory"], partial(_state, query, name), partial(_exported, query, info)
        )


def _state(query: client.Query, session: str) -> str:
    return str(query("SELECT count(*), max(time_updated) FROM part WHERE session_id = ?", session))


def _exported(query: client.Query, info: Row) -> Iterator[AgentRun]:
    rows = query("SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id", info["id"])
    messages: dict[str, Row] = {name: {"info": embedded(data), "parts": []} for name, data in rows}
    for message, data in query("SELECT message_id, data FROM part WHERE session_id = ? ORDER BY id", info["id"]):
        if message in messages:
            messages[message]["parts"].append(embedded(data))
    return _read([{"info": info, "messages": list(messages.values())}])


def _step(part: Row, cwd: str, thread: str) -> Step | None:
    state = mapping(part.get("state"))
    arguments, time = mapping(state.get("input")), moment(mapping(state.get("time")).get("start"))
    workdir = string(arguments.get("workdir"))
    cwd = f"{cwd}/{workdir}" if cwd and re.match(r"(?!\w:)[^/]", workdir) else workdir or cwd
    call = call_of(part.get("tool"), arguments, cwd, time, identifier(part.get("callID")), thread)
    if call is None or state.get("status") not in ("completed", "error"):
        return None
    if call.tool == "invalid":  # what a call of a tool that does not exist is turned into
        return call._replace(tool=string(arguments.get("tool")) or call.tool).stopped(string(arguments.get("error")))
    if state["status"] == "error":
        error = string(state.get("error"))
        return call.stopped(error) if call.tool == SHELL or re.match(_NEVER_RAN, error) else call.finished(error, 1)
    return _shell_step(call, state) if call.tool == SHELL else call.finished(string(state.get("output")), 0)


def _shell_step(call: Call, state: Row) -> Step:
    facts, shown = mapping(state.get("metadata")), string(state.get("output"))
    code, notes = exit_code(facts.get("exit")), re.search(_NOTES, shown[-2000:])
    output = string(facts.get("output", shown))  # the other copy may have a hook's advice added
    output = output.removesuffix(notes[0] if notes else "").removeprefix("(no output)")
    if code is None and notes and "timeout" in notes[1]:
        return call.finished(f"{output}\n{notes[1].strip()}".lstrip(), TIMED_OUT)
    return call.finished(output, code, Outcome.NOT_RUN if code is None and notes else None)


CLIENT = Client(
    "OpenCode",
    rewrites=True,
    sends_back=False,  # `opencode run` has ended by the time that the plugin hears of it
    shell_variable="OPENCODE",
    without_tools=("env", 'OPENCODE_PERMISSION={"*":"deny"}', "opencode", "run", "--pure"),
    headless=client.Headless(
        ("opencode", "run", "--auto", "--format=json"),
        ("ANTHROPIC_", "OPENAI_", "OPENROUTER_", "OPENCODE_API_KEY", "OPENCODE_DISABLE_"),
        ("api.anthropic.com", "api.openai.com", "openrouter.ai", "opencode.ai", "models.dev"),
        _home,
        usage=("part", "tokens"),
        counts=("input", "output"),
        settings={"npm_config_offline": "true"},  # or it first installs packages that our plugin does not need
    ),
    hooks=client.Hooks(
        USUAL_EVENTS,
        _result,
        plugin_answer,
        client.Settings(
            (".opencode/plugins/cauter.js",),
            within(lambda: Path(base_folder("XDG_CONFIG_HOME", ".config"), "opencode")),
            client.Servers(
                ".opencode/opencode.json", "mcp", {"type": "local", "command": ["cauter", "mcp"]}, trailing_commas=True
            ),
            plugin="opencode.js",
        ),
        _adapted,
    ),
    transcripts=client.Transcripts(_recognises, _read, _place, stored_runs=_stored_runs),
)
