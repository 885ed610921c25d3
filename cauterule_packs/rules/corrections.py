"""A correction rewrites a command that is sure to fail. It stops nothing, so on any doubt it leaves the line alone."""

import re

from cauterule_packs.rules.call import Call
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.targets import Target
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.resume import sets_scene

_PLAIN_PREFIX = r"(?:(?!PATH=)\w+=\S* +|(?:time|timeout \w+) +)*"
_HAS_A_FALLBACK = r"(?:\s*+\d?>&?\s*+[^\s|]++)*+\s*+\|\|"
_CHOICE = r"(?:^|[\s;(])(?:if|while|until|!)\s|\(\)\s*\{"
# What gives a command another meaning.
_DEFINITION = r"\balias (?:.{0,200} )?NAME=|\bfunction +NAME(?![\w-])|(?<![\w-])NAME *\(\)|\bhash -p \S+ NAME\b"
_SETTING = {"cd": r"\b(?:CDPATH|cdpath)\+?=", "git": r"\b(?:GIT_(?:CONFIG\w*|DIR)|HOME)="}
_ZSH_OPTION = r"(?i)setopt .{0,200}(?:no_?match|n(?:ull|o)_?glob|equals)|\bnoglob\b"


def is_as_it_stands(rule: Rule, call: Call, target: Target) -> bool:
    """Whether the command will meet what we can see now, and the line does not expect it to fail."""
    command = target.command
    if command is None or command.runner or command.substituted or parse(call.line).broken:
        return False
    before, after = command.source[: command.start], command.source[command.words[-1].end :]
    if not re.fullmatch(_PLAIN_PREFIX, command.prefix) or re.match(_HAS_A_FALLBACK, after):
        return False
    if command.unquoted_for_zsh and "{quoted}" in rule.instead:  # no program can change that
        return not _shell_is_told(_ZSH_OPTION, command, call)
    if command.words[0].value not in (text.split()[0] for text in rule.commands):  # such as python3.12
        return False
    earlier = (each for each in target.earlier(call.line) if each.start != command.start or each.host != command.host)
    if re.search(_CHOICE, before) or not all(_leaves_the_scene(each, command) for each in earlier):
        return False
    return not _may_mean_another(command, call)


def _may_mean_another(command: Command, call: Call) -> bool:
    """Whether the shell may find another program than we do, or the program other settings."""
    if command.program == "git" and any(each.name != "-C" for each in command.parsed.leading):
        return True
    kept = [parse(line) for line in _kept_lines(call)]
    if any(each.startswith("PATH") for line in (*kept, parse(call.line)) for each in line.assignments):
        return True
    if any(sets_scene(each) and not each.only_looks for line in kept for each in line.commands):
        return True
    name = command.words[0].value
    signs = [_DEFINITION.replace("NAME", re.escape(name)), _SETTING.get(command.program)]
    if name != "cd" and not call.situation.fact("program", name):
        signs.append(rf"(?m:^/.*/{re.escape(name)}$)")  # an agent started from the desktop lacks its shell's PATH
    return _shell_is_told("|".join(filter(None, signs)), command, call)


def _shell_is_told(pattern: str, command: Command, call: Call) -> bool:
    """By the line, an earlier call or its start-up files. A shell that does not answer may have been told anything."""
    if any(re.search(pattern, text) for text in (call.line, *_kept_lines(call))):
        return True
    if "meaning" not in call.situation.facts:  # only a hook that is about to rewrite may start a shell
        return False
    meaning = call.situation.fact("meaning", command.words[0].value)
    return meaning is None or re.search(pattern, meaning) is not None


def _kept_lines(call: Call) -> list[str]:
    """The earlier calls that ran in the same shell."""
    steps = call.situation.fact("keeps_shell") and call.situation.fact("steps")
    return [step.line for step in steps or ()]


def _leaves_the_scene(earlier: Command, command: Command) -> bool:
    """Whether it cannot bring a program, a folder or a branch."""
    if earlier.program == "git":
        return earlier.only_looks or earlier.head[1:] in (["add"], ["commit"])
    is_the_same = earlier.head == command.head and earlier.words[0].value == command.words[0].value
    return earlier.only_looks or earlier.only_shows_text or earlier.kind in ("check", "formatter") or is_the_same
