"""One module for each agent, and what they tell a hook as one kind of event."""

import os

from cauterule_packs.clients import claude, codex, copilot, cursor, gemini, opencode
from cauterule_packs.clients.client import Answer, Client, Protocol
from cauterule_packs.clients.payloads import take_call, take_tool_result, text_in
from cauterule_packs.history.readers.fields import Row, string
from cauterule_packs.rules.event import AFTER, BEFORE, COMPACTED, COMPACTING, SHELL, START, Event

AGENTS: dict[str, Client] = {
    "claude": claude.CLIENT,
    "codex": codex.CLIENT,
    "gemini": gemini.CLIENT,
    "copilot": copilot.CLIENT,
    "cursor": cursor.CLIENT,
    "opencode": opencode.CLIENT,
}
# As `cauter hook AGENT EVENT` has them.
_MOMENTS = {"start": START, "compact": COMPACTING, "pre": BEFORE, "post": AFTER}


def read_event(route: str, name: str, payload: Row, cwd: str) -> Event | None:
    """None for the events that are no concern of ours.

    `route` is the agent whose settings led here. `name` and `cwd`, the hook's folder, serve if the payload has none.
    """
    agent = next((each for each in AGENTS if _protocol(each).sent(route, payload)), route)
    protocol = _protocol(agent)
    payload = protocol.adapt(payload)
    name = text_in(payload, "hook_event_name") or name
    moments = {**_MOMENTS, **{own.lower(): moment for own, moment in protocol.events.items()}}
    moment = moments.get(name.lower() or ("post" if {"toolResult", "error"} & payload.keys() else "pre"))
    if moment is None:
        return None
    if moment == START and payload.get("source") == "compact":
        moment = COMPACTED
    folder = os.path.normpath(os.path.join(cwd, string(payload.get("cwd"))))
    event = Event(moment, agent, text_in(payload, "session_id", "sessionId") or agent, folder, name=name, route=route)
    event.call_id, event.thread = text_in(payload, "tool_use_id"), text_in(payload, "agent_id")
    if moment not in (BEFORE, AFTER):
        return event
    take_call(event, payload)
    if moment == AFTER:
        (protocol.read_result if event.tool == SHELL else take_tool_result)(event, payload)
    is_a_call = event.tool and (event.command.strip() or event.tool != SHELL)
    return event if is_a_call and not _is_our_own_stop(event) else None


def write_answer(event: Event, answer: Answer) -> Row:
    """In the agent's own form. Empty if there is nothing to say."""
    fields = _protocol(event.agent).write_answer(event, answer) if answer.text or answer.corrected else {}
    return {**fields, "systemMessage": answer.for_person} if answer.for_person else fields


def _protocol(agent: str) -> Protocol:
    protocol = AGENTS[agent].protocol
    assert protocol
    return protocol


def _is_our_own_stop(event: Event) -> bool:
    return event.exit != 0 and "(from cauter)" in event.output[:300] and (event.tool != SHELL or event.refused)
