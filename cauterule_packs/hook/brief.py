"""What an agent is told at the start of a run and after compaction. It holds only the text of active rules."""

import contextlib

from cauterule_packs.clients.client import Client
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.known import costliest_rules
from cauterule_packs.files import read_text
from cauterule_packs.hook import wording
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.memory import ANY_CALL
from cauterule_packs.instructions.block import imports_in
from cauterule_packs.instructions.targets import target_of
from cauterule_packs.project import Project
from cauterule_packs.rules.event import COMPACTING
from cauterule_packs.rules.render import rule_line, within

_CHARACTERS_PER_TOKEN = 3.5  # prose has about four, and commands fewer
_LONGEST = 8_000  # characters, which every agent passes on whole
_MAX_BYTES = 1 << 20


def brief(context: Context) -> None:
    project, event, agent, memory = context.project, context.event, context.agent, context.memory
    if memory.is_echo():
        return
    rules = [context.rules.by_id[each] for each in costliest_rules(project) if each in context.rules.by_id]
    tokens = context.rules.config.brief_tokens
    exported = _instructions(project, agent) if rules else ""
    budget = min(int(tokens * _CHARACTERS_PER_TOKEN), _LONGEST) - len(wording.BRIEF)
    kept = within([rule for rule in rules if f"({rule.id})" not in exported], budget).kept
    text = "\n".join([wording.BRIEF, *map(rule_line, kept)]) if kept else ""
    memory.forget_advice()
    memory.hold(ANY_CALL, [], [("brief", rule.id) for rule in kept])
    if event.moment == COMPACTING and text:
        memory.say_later(ANY_CALL, text)
    else:
        context.reply.add(text)


def _instructions(project: Project, agent: Client) -> str:
    """The files that this agent always loads, in which an export may have said the same."""
    target = target_of(agent.export, project.root)
    own = _text(project, target.file)
    others = [name for name in target.also_loads if "*" not in name] + (imports_in(own) if target.imports else [])
    others += () if own else target.falls_back_on
    return "\n".join([own, *(_text(project, name) for name in others)])


def _text(project: Project, name: str) -> str:
    with contextlib.suppress(CauterError):
        return read_text(project.root / name, _MAX_BYTES)
    return ""
