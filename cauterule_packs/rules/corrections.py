"""A correction rewrites a command that is sure to fail. It stops nothing, so on any doubt it leaves the line alone."""

import itertools
import re
from collections.abc import Iterator

from cauterule_packs.files import decoded
from cauterule_packs.rules.call import Call
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.targets import Target
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.resume import sets_scene

_PLAIN_PREFIX = r"(?:(?!PATH=)\w+=\S* +|(?:time|timeout \w+) +)*"
_HAS_A_FALLBACK = r"(?:\s*\d?>&?\s*\S+)*\s*\|\|"
_CHOICE = r"(?:^|[\s;(])(?:if|while|until|!)\s|\(\)\s*\{"
_START_UP_FILES = (".profile", ".bash_profile", ".bashrc", ".zshenv", ".zprofile", ".zshrc")
_SOURCED = r"""(?:^|\s)(?:source|\.) +["']?(?:~|\$\{?HOME\}?)"?/([\w./-]+)"""
_MOST_FILES = 50
# What gives a command another meaning, in a shell that the hook cannot look into.
_DEFINITION = r"\balias (?:.{0,200} )?NAME=|\bfunction +NAME(?![\w-])|(?<![\w-])NAME *\(\)|\bhash -p \S+ NAME\b"
_SETTING = {"cd": r"\b(?:CDPATH|cdpath)\+?=", "git": r"\b(?:GIT_(?:CONFIG\w*|DIR)|HOME)="}
_ZSH_OPTION = r"(?i)setopt .{0,200}(?:no_?match|null_?glob|equals)"


def is_as_it_stands(rule: Rule, call: Call, target: Target) -> bool:
    """Whether the command will meet what we can see now, and the line does not expect it to fail."""
    command = target.command
    if command is None or command.runner or command.substituted or parse(call.line).broken:
        return False
    before, after = command.source[: command.start], command.source[command.words[-1].end :]
    if not re.fullmatch(_PLAIN_PREFIX, command.prefix) or re.match(_HAS_A_FALLBACK, after):
        return False
    if command.unquoted_for_zsh and "{quoted}" in rule.instead:  # no program can change that
        return not _shell_is_told(_ZSH_OPTION, call)
    if command.words[0].value not in (text.split()[0] for text in rule.commands):  # such as python3.12
        return False
    if _may_mean_another(command, call):
        return False
    earlier = (each for each in target.earlier(call.line) if each.start != command.start or each.host != command.host)
    return not re.search(_CHOICE, before) and all(_leaves_the_scene(each, command) for each in earlier)


def _may_mean_another(command: Command, call: Call) -> bool:
    """Whether the shell may find another program than we do, or the program other settings."""
    if command.program == "git" and any(each.name != "-C" for each in command.parsed.leading):
        return True
    kept = [parse(line) for line in _kept_lines(call)]
    if any(each.startswith("PATH") for line in (*kept, parse(call.line)) for each in line.assignments):
        return True
    if any(sets_scene(each) and not each.only_looks for line in kept for each in line.commands):
        return True
    if _is_on_the_shells_path_alone(command.words[0].value, call):
        return True
    definition = _DEFINITION.replace("NAME", re.escape(command.words[0].value))
    return _shell_is_told("|".join(filter(None, [definition, _SETTING.get(command.program)])), call)


def _is_on_the_shells_path_alone(name: str, call: Call) -> bool:
    """An agent that was started from the desktop lacks the PATH that its shell will set."""
    if name == "cd" or call.situation.fact("program", name):
        return False
    settings = " ".join(each for text in _start_up_texts(call) for each in re.findall(r"(?i)\bpath\+?=(.*)", text))
    folders = re.findall(r"(?<![\w}])~?/[\w./@+-]+", re.sub(r'\$\{?HOME\b\}?"?', "~", settings))
    return any(call.situation.fact("typed", "~", f"{folder}/{name}") for folder in folders)


def _shell_is_told(pattern: str, call: Call) -> bool:
    return any(re.search(pattern, text) for text in (call.line, *_kept_lines(call), *_start_up_texts(call)))


def _kept_lines(call: Call) -> list[str]:
    """The earlier calls that ran in the same shell."""
    steps = call.situation.fact("keeps_shell") and call.situation.fact("steps")
    return [step.line for step in steps or ()]


def _start_up_texts(call: Call) -> Iterator[str]:
    """The user's start-up files and those that they source in the home folder, without comments."""
    names = list(_START_UP_FILES)
    for name in itertools.islice(names, _MOST_FILES):
        text = re.sub(r"(?m)^[ \t]*#.*", "", decoded(call.situation.fact("typed", "~", name) or b""))
        names += sorted(set(re.findall(_SOURCED, text)).difference(names))
        yield text


def _leaves_the_scene(earlier: Command, command: Command) -> bool:
    """Whether it cannot bring a program, a folder or a branch."""
    if earlier.program == "git":
        return earlier.only_looks or earlier.head[1:] in (["add"], ["commit"])
    is_the_same = earlier.head == command.head and earlier.words[0].value == command.words[0].value
    return earlier.only_looks or earlier.only_shows_text or earlier.kind in ("check", "formatter") or is_the_same
