"""A correction rewrites a command that is sure to fail. It stops nothing, so on any doubt it leaves the line alone."""

import re

from cauterule_packs.rules.call import Call
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.targets import Target
from cauterule_packs.shell.parse import Command, parse

_PLAIN_PREFIX = r"(?:(?!PATH=)\w+=\S* +|(?:time|timeout \w+) +)*"
_HAS_A_FALLBACK = r"(?:\s*\d?>&?\s*\S+)*\s*\|\|"
_CHOICE = r"(?:^|[\s;(])(?:if|while|until|!)\s|\(\)\s*\{"


def is_as_it_stands(rule: Rule, call: Call, target: Target) -> bool:
    """Whether the command will meet what we can see now, and the line does not expect it to fail."""
    command = target.command
    if command is None or command.runner or command.substituted or parse(call.line).broken:
        return False
    before, after = command.source[: command.start], command.source[command.words[-1].end :]
    if not re.fullmatch(_PLAIN_PREFIX, command.prefix) or re.match(_HAS_A_FALLBACK, after):
        return False
    if command.unquoted_for_zsh and "{quoted}" in rule.instead:  # nothing before it can change that
        return True
    if command.words[0].value not in (text.split()[0] for text in rule.commands):  # such as python3.12
        return False
    sets_path = any(each.startswith("PATH") for each in parse(call.line).assignments)
    earlier = (each for each in target.earlier(call.line) if each.start != command.start or each.host != command.host)
    return not (sets_path or re.search(_CHOICE, before)) and all(_leaves_the_scene(each, command) for each in earlier)


def _leaves_the_scene(earlier: Command, command: Command) -> bool:
    """Whether it cannot bring a program, a folder or a branch."""
    if earlier.program == "git":
        return earlier.only_looks or earlier.head[1:] in (["add"], ["commit"])
    is_the_same = earlier.head == command.head and earlier.words[0].value == command.words[0].value
    return earlier.only_looks or earlier.only_shows_text or earlier.kind in ("check", "formatter") or is_the_same
