"""Pi. It has no hook settings and no MCP. Its payloads are those of our extension, hooks/pi.js."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cauterule_packs.clients import client
from cauterule_packs.clients.client import USUAL_EVENTS, Client, are_our_words
from cauterule_packs.clients.shared.fields import Row, identifier, mapping, mappings, moment, prose, string
from cauterule_packs.clients.shared.payloads import plugin_answer, text_in
from cauterule_packs.clients.shared.settings import home_folder, kept, setting, within
from cauterule_packs.clients.shared.transcript import Transcript, call_of
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.steps import TIMED_OUT, Call
from cauterule_packs.rules.event import SHELL, Event

_ENDING = re.compile(r"Command (?:exited with code (-?\d{1,10})|(timed out) after \S+ seconds|aborted)\Z")
_NEVER_RAN = r"Validation failed for tool|Tool \S+ not found|Tool execution was blocked"


def _folder() -> Path:
    return home_folder("PI_CODING_AGENT_DIR", ".pi/agent")


def _with_real_path(arguments: Row) -> Row:
    """Its file tools drop a leading @, and expand ~."""
    path = string(arguments.get("path")).removeprefix("@")
    return {**arguments, "path": os.path.expanduser(path) if path.startswith("~/") else path} if path else arguments


def _adapted(payload: Row) -> Row:
    return {**payload, "tool_input": _with_real_path(mapping(payload.get("tool_input")))}


def _shell_result(text: str, is_error: bool) -> tuple[str, int | None]:
    """With no exit code if it was interrupted, or never started."""
    ending = _ENDING.search(text, max(len(text) - 100, 0)) if is_error else None
    if ending and ending[1]:
        return text[: ending.start()].removesuffix("\n\n").removeprefix("(no output)"), int(ending[1])
    return text.removeprefix("(no output)"), TIMED_OUT if ending and ending[2] else None if is_error else 0


def _result(event: Event, payload: Row) -> None:
    event.output, event.exit = _shell_result(text_in(payload, "error", "output"), "error" in payload)
    event.ran = event.exit is not None


def _home() -> dict[str, str]:
    chosen = kept(_folder() / "settings.json", "defaultProvider", "defaultModel", "defaultThinkingLevel")
    provider = string(chosen.get("defaultProvider"))

    def own(by_provider: object) -> Row:
        return {name: each for name, each in mapping(by_provider).items() if provider in ("", name)}

    logins = {name: {**mapping(each), "refresh": ""} for name, each in own(setting(_folder() / "auth.json")).items()}
    models = {"providers": own(setting(_folder() / "models.json", "providers"))}
    files = {"settings": chosen, "auth": logins, "models": models}
    return {f".pi/agent/{name}.json": json.dumps(content) for name, content in files.items()}


def _place(_: Sequence[str]) -> client.Place:
    folder = Path(os.environ.get("PI_CODING_AGENT_SESSION_DIR") or _folder() / "sessions")
    return client.Place(folder, list(folder.rglob("*.jsonl")), lambda row: row.get("cwd"))


def _recognises(row: Row) -> bool:
    return row.get("type") == "session" and {"id", "cwd"} <= row.keys()


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    """`toolCall` blocks, answered by messages of the role `toolResult`."""
    transcript, cwd = Transcript("pi"), ""
    for row in rows:
        message, time = mapping(row.get("message")), moment(row.get("timestamp"))
        if row.get("type") == "session":
            transcript.id, cwd = identifier(row.get("id")), string(row.get("cwd"))
        elif message.get("role") == "user":
            transcript.hear(prose(message.get("content")), time)
        elif message.get("role") == "toolResult":
            slot, call = transcript.answered(identifier(message.get("toolCallId")))
            if call:
                transcript.slots[slot] = _step(call, message)
        for part in (each for each in mappings(message.get("content")) if each.get("type") == "toolCall"):
            call_id, arguments = identifier(part.get("id")), _with_real_path(mapping(part.get("arguments")))
            transcript.begin(call_id, call_of(part.get("name"), arguments, cwd, time, call_id))
    yield transcript.agent_run()


def _step(call: Call, result: Row) -> Step:
    text, is_error = prose(mappings(result.get("content"))[:1]), bool(result.get("isError"))  # advice comes second
    if is_error and (are_our_words(text) or re.match(_NEVER_RAN, text)):
        return call.stopped(text)
    if call.tool != SHELL:
        return call.finished(text, int(is_error))
    output, code = _shell_result(text, is_error)
    return call.finished(output, code, Outcome.NOT_RUN if code is None else None)


CLIENT = Client(
    "Pi",
    rewrites=True,
    fetches=False,  # it has no such tool
    shell_variable="PI_CODING_AGENT",
    without_tools=("pi", "--print", "--no-tools", "--no-extensions", "--no-context-files", "--no-session"),
    headless=client.Headless(
        ("pi", "--print", "--offline", "--mode", "json"),
        ("ANTHROPIC_", "OPENAI_", "OPENROUTER_", "GEMINI_API_"),
        ("api.anthropic.com", "api.openai.com", "chatgpt.com", "openrouter.ai", "*.googleapis.com"),
        _home,
        usage=("message", "usage"),
        counts=("totalTokens",),
        usage_row="message_end",
    ),
    hooks=client.Hooks(
        USUAL_EVENTS,
        _result,
        plugin_answer,
        client.Settings(
            (".pi/extensions/cauter.js",),
            within(_folder),
            client.Servers(""),
            plugin="pi.js",
            next_step="Start Pi in the repository's top folder, or it skips the hooks.",
        ),
        _adapted,
    ),
    transcripts=client.Transcripts(_recognises, _read, _place),
)
