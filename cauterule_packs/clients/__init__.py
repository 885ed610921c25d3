"""One module for each agent, and what they tell a hook as one kind of event."""

import os
from types import MappingProxyType

from cauterule_packs.clients import (
    aider,
    atif,
    cauterule,
    claude,
    codex,
    copilot,
    cursor,
    gemini,
    mini,
    opencode,
    openhands,
    pi,
    plain,
    qwen,
    swe_agent,
    vscode,
    windsurf,
)
from cauterule_packs.clients.client import OUR_MARK, USUAL_EVENTS, Answer, Client, Environment, Hooks, are_our_words
from cauterule_packs.clients.shared.fields import Row
from cauterule_packs.clients.shared.payloads import take_call, take_tool_result, text_in
from cauterule_packs.rules.event import AFTER, BEFORE, COMPACTED, COMPACTING, FINISH, PROMPT, SHELL, START, Event

CLIENTS: dict[str, Client] = {
    "claude": claude.CLIENT,
    "codex": codex.CLIENT,
    "gemini": gemini.CLIENT,
    "copilot": copilot.CLIENT,
    "cursor": cursor.CLIENT,
    "opencode": opencode.CLIENT,
    "pi": pi.CLIENT,
    "qwen": qwen.CLIENT,
    "vscode": vscode.CLIENT,
    "windsurf": windsurf.CLIENT,
    "aider": aider.CLIENT,
    "atif": atif.CLIENT,
    "swe-agent": swe_agent.CLIENT,
    "mini-swe-agent": mini.CLIENT,
    "openhands": openhands.CLIENT,
    "cauterule": cauterule.CLIENT,
    "plain": plain.CLIENT,
}
AGENTS = {name: client for name, client in CLIENTS.items() if client.hooks}
EXAMPLE = next(iter(AGENTS))  # for help texts
# As in `cauter hook AGENT EVENT`.
EVENT_WORDS = {START: "start", COMPACTING: "compact", PROMPT: "prompt", BEFORE: "pre", AFTER: "post", FINISH: "finish"}


def hooks_of(agent: str) -> Hooks:
    hooks = AGENTS[agent].hooks
    assert hooks
    return hooks


def read_event(route: str, name: str, payload: Row, cwd: str, env: Environment = MappingProxyType({})) -> Event | None:
    """None for the events that are no concern of ours.

    `route` is the agent whose settings led here. `name` and `cwd`, the hook's folder, serve if the payload has none.
    """
    borrowers = (each for each in AGENTS if route in hooks_of(each).borrows)
    agent = next((each for each in borrowers if hooks_of(each).sent(payload, env)), route)
    hooks = hooks_of(agent)
    fields = hooks.adapt({**payload, "hook_event_name": text_in(payload, "hook_event_name") or name})
    if fields is None or not (moment := _moment(hooks, fields)):
        return None
    folder = os.path.normpath(os.path.join(cwd, text_in(fields, "cwd")))
    event = Event(moment, agent, text_in(fields, "session_id") or agent, folder, route=route)
    event.name, event.job = text_in(fields, "hook_event_name"), text_in(fields, "job")
    event.call_id, event.thread = text_in(fields, "tool_use_id"), text_in(fields, "agent_id")
    event.stamp = text_in(fields, "stamp")
    if moment == PROMPT:
        event.output = text_in(fields, "prompt")
    elif moment in (BEFORE, AFTER):
        take_call(event, fields)
        if moment == AFTER:
            (hooks.read_result if event.tool == SHELL else take_tool_result)(event, fields)
    return event if _is_news(event) else None


def write_answer(event: Event, answer: Answer) -> Row:
    """In the agent's own form. Empty if there is nothing to say."""
    if event.moment == FINISH and not answer.verdict:  # some agents go on if the model is told anything at all
        answer = Answer(for_person=answer.for_person or answer.text)
    elif event.moment == FINISH and not are_our_words(answer.text):
        answer = answer._replace(text=f"{OUR_MARK} {answer.text}")
    fields = hooks_of(event.agent).write_answer(event, answer) if answer.text or answer.corrected else {}
    return {**fields, "systemMessage": answer.for_person} if answer.for_person else fields


def agents_in(env: Environment) -> dict[str, str]:
    """The agents whose shell a command with this environment runs in, each with its run if it names that.

    One agent can start another. A person's command can have these variables too, as in an editor's terminal.
    """
    return {name: env.get(each.session_variable, "") for name, each in AGENTS.items() if env.get(each.shell_variable)}


def _moment(hooks: Hooks, fields: Row) -> str | None:
    moments = {word: moment for moment, word in EVENT_WORDS.items()}
    moments |= {name.lower(): moment for name, moment in (*USUAL_EVENTS.items(), *hooks.events.items())}
    moment = text_in(fields, "moment") or moments.get(text_in(fields, "hook_event_name").lower())
    return COMPACTED if moment == START and fields.get("source") == "compact" else moment


def _is_news(event: Event) -> bool:
    is_ours = are_our_words(event.output)
    if event.moment in (PROMPT, FINISH):  # a turn belongs to the main agent
        return not event.thread and not is_ours
    if event.moment not in (BEFORE, AFTER):
        return True
    if event.tool == SHELL:
        return bool(event.command.strip() or event.job) and not (is_ours and event.refused)
    return bool(event.tool) and not is_ours
