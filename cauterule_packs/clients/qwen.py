"""Qwen Code: Claude Code's events and answers, with Gemini CLI's tools."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from cauterule_packs.clients import client
from cauterule_packs.clients.client import USUAL_EVENTS, Answer, Client
from cauterule_packs.clients.gemini import shell_result, step_of
from cauterule_packs.clients.shared.discovery import named_after
from cauterule_packs.clients.shared.fields import Row, identifier, mapping, mappings, moment, prose, string
from cauterule_packs.clients.shared.payloads import block, decision, for_event, object_in, text_in
from cauterule_packs.clients.shared.settings import home_folder, kept, nested_entry, switched_off, within
from cauterule_packs.clients.shared.transcript import Transcript, call_of
from cauterule_packs.history.model import AgentRun
from cauterule_packs.project import Project
from cauterule_packs.rules.event import FINISH, Event

_FILE = ".qwen/settings.json"


def _folder() -> Path:
    return home_folder("QWEN_HOME", ".qwen")


def _obstacle(project: Project, _: bool) -> str:
    return switched_off([_folder() / "settings.json", project.root / _FILE], "disableAllHooks")


def _adapted(payload: Row) -> Row | None:
    if payload["hook_event_name"] == "UserPromptSubmit" and not payload.get("prompt"):  # it follows each result
        return None
    return {**payload, "tool_use_id": text_in(payload, "tool_call_id", "tool_use_id")}  # as its transcript has it


def _result(event: Event, payload: Row) -> None:
    text = text_in(payload, "error") or text_in(object_in(payload, "tool_response"), "llmContent")
    event.output, event.exit = shell_result(text)
    event.ran = event.exit is not None and not payload.get("is_interrupt")


def _answer(event: Event, answer: Answer) -> Row:
    blocked = block(event, answer) if event.moment == FINISH else None  # after a call it takes no notice of one
    return blocked or for_event(event, decision(event, answer))


def _recognises(row: Row) -> bool:
    return "sessionId" in row and "parts" in mapping(row.get("message"))


def _read(rows: Iterable[Row]) -> Iterator[AgentRun]:
    """Rows like Claude Code's, whose messages have Gemini's `functionCall` and `functionResponse` parts."""
    transcript = Transcript("qwen")
    for row in rows:
        transcript.id = transcript.id or identifier(row.get("sessionId"))
        parts, time = mappings(mapping(row.get("message")).get("parts")), moment(row.get("timestamp"))
        thread, result = identifier(row.get("agentId")), mapping(row.get("toolCallResult"))
        if row.get("type") == "user" and row.get("provenance", "real_user") == "real_user" and not thread:
            transcript.hear(prose(parts), time)
        for part in parts:
            if asked := mapping(part.get("functionCall")):
                call_id, arguments = identifier(asked.get("id")), mapping(asked.get("args"))
                cwd = string(arguments.get("directory") or row.get("cwd"))
                transcript.begin(call_id, call_of(asked.get("name"), arguments, cwd, time, call_id, thread))
            elif answer := mapping(part.get("functionResponse")):
                slot, call = transcript.answered(identifier(answer.get("id")))
                if call:
                    started = result.get("executionStatus") != "not_started"
                    transcript.slots[slot] = step_of(call, [part], string(result.get("status")), started)
    yield transcript.agent_run()


CLIENT = Client(
    "Qwen Code",
    asks=True,
    hears_before=(),
    tells_the_person=True,
    root_variable="QWEN_PROJECT_DIR",
    shell_variable="QWEN_CODE",
    session_variable="QWEN_CODE_SESSION_ID",
    without_tools=("qwen", "--safe-mode", "--chat-recording=false", "--max-tool-calls=0"),
    headless=client.Headless(
        ("qwen", "--yolo", "--output-format=stream-json"),
        ("OPENAI_", "DASHSCOPE_"),
        ("*.aliyuncs.com",),
        lambda: {_FILE: json.dumps(kept(_folder() / "settings.json", "model", "modelProviders", "security", "env"))},
        usage=("usage",),
        counts=("input_tokens", "output_tokens"),
    ),
    hooks=client.Hooks(
        USUAL_EVENTS,
        _result,
        _answer,
        client.Settings(
            (_FILE,),
            within(_folder),
            client.Servers(_FILE),
            nested_entry,
            next_step="Start Qwen Code in the repository's top folder, or it skips the hooks.",
            obstacle=_obstacle,
        ),
        _adapted,
        ("claude",),  # in a plugin
        lambda payload, env: "timestamp" in payload and "QWEN_PROJECT_DIR" in env,
    ),
    transcripts=client.Transcripts(_recognises, _read, lambda roots: named_after(_folder() / "projects", roots)),
    instructions=client.Instructions(nested=("QWEN.md",), ignore_files=(".qwenignore",)),
)
