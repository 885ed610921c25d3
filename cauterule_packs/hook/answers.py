"""A reply in each agent's own form. None approves a call, and none has a key that its agent does not know."""

from __future__ import annotations

from cauterule_packs.hook.reply import STOP, Reply
from cauterule_packs.rules.event import BEFORE, Event

Answer = dict[str, object]


def answer(event: Event, reply: Reply, for_person: str) -> Answer:
    fields = _FORMS[event.agent](event, reply) if reply.text or reply.corrected else {}
    return {**fields, "systemMessage": for_person} if for_person else fields


def _claude(event: Event, reply: Reply) -> Answer:
    return {"hookSpecificOutput": {"hookEventName": event.name, **_fields(event, reply, "updatedInput")}}


def _codex(event: Event, reply: Reply) -> Answer:
    fields = _fields(event, reply, "updatedInput")
    if reply.corrected:  # it takes a new command only with this word, and still applies its sandbox and its rules
        fields["permissionDecision"] = "allow"
    return {"hookSpecificOutput": {"hookEventName": event.name, **fields}}


def _gemini(event: Event, reply: Reply) -> Answer:
    if reply.verdict:
        return {"decision": "deny", "reason": reply.text}
    return {"hookSpecificOutput": {"hookEventName": event.name, **_fields(event, reply, "tool_input")}}


def _copilot(event: Event, reply: Reply) -> Answer:
    if event.is_borrowed and event.moment == BEFORE:
        return _claude(event, reply)
    return _fields(event, reply, "modifiedArgs")


def _cursor(event: Event, reply: Reply) -> Answer:
    if reply.verdict:  # its shell tool gives the model `user_message`, and others give `agent_message`
        return {"permission": "deny", "user_message": reply.text, "agent_message": reply.text}
    fields = _fields(event, reply, "updated_input")
    if "additionalContext" in fields:
        fields["additional_context"] = fields.pop("additionalContext")
    return fields


def _opencode(_: Event, reply: Reply) -> Answer:
    return {"stop": bool(reply.verdict), "text": reply.text, "command": reply.corrected}


def _fields(event: Event, reply: Reply, new_arguments: str) -> Answer:
    fields: Answer = {}
    if reply.verdict:
        fields = {"permissionDecision": "deny" if reply.verdict == STOP else "ask"}
        fields["permissionDecisionReason"] = reply.text
    if reply.text and reply.verdict != STOP:  # the reason for a question is shown to the person alone
        fields["additionalContext"] = reply.text
    if reply.corrected:  # these take the place of all the old ones
        fields[new_arguments] = {**event.arguments, "command": reply.corrected}
    return fields


_FORMS = {
    "claude": _claude,
    "codex": _codex,
    "gemini": _gemini,
    "copilot": _copilot,
    "cursor": _cursor,
    "opencode": _opencode,
}
