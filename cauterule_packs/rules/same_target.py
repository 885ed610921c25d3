"""A rewrite keeps the target. Another program in the place of `.venv/bin/pip` would install somewhere else."""

import os
import re

from cauterule_packs.rules.call import Call
from cauterule_packs.rules.command_pattern import pattern_words
from cauterule_packs.rules.event import Event
from cauterule_packs.rules.firing import Firing
from cauterule_packs.rules.rule import Guard
from cauterule_packs.rules.situation import Situation
from cauterule_packs.rules.targets import target_of
from cauterule_packs.shell.parse import Command, parse

_ENVIRONMENTS = ("VIRTUAL_ENV", "CONDA_PREFIX")
_SWITCHES = re.compile(r"\bactivate\b|\bworkon\b|\b(?:nvm|fnm|rvm|sdk) use\b|env shell\b|\b(?:PATH|VIRTUAL_ENV)=")


def kept_to_target(firing: Firing, event: Event, situation: Situation) -> Firing:
    """Without its fix, and so as a question, if it is a rewrite that would change the target."""
    if firing.rule.guard != Guard.FIX or not firing.match or not firing.fix:
        return firing
    commands = [each.command for each in (firing.match, *firing.later)]
    kept = [_named(each) for each in parse(firing.fix).reached]
    moved = [each for each in commands if _named(each) not in kept]
    spelled = {pattern_words(text)[0] for text in firing.rule.commands}
    return firing._replace(fix_fits=not any(_is_particular(each, spelled, Call(event, situation)) for each in moved))


def _named(command: Command) -> tuple[str, str]:
    return command.runner.program if command.runner else "", command.words[0].value


def _is_particular(command: Command, spelled: set[str], call: Call) -> bool:
    """Whether it is some other copy of the program than the one that the repository's rule can mean."""
    if command.runner or command.words[0].value not in spelled:
        return True
    if call.cwd is None or call.in_repository(target_of(call.line, command).working_folder or ".") is None:
        return True
    env = call.situation.fact("env") or {}
    is_provided = any(os.path.exists(f"{env[name]}/bin/{command.program}") for name in _ENVIRONMENTS if env.get(name))
    return is_provided or bool(_SWITCHES.search(command.source[: command.words[0].start]))
