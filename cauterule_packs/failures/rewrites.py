"""A failed command and one that then worked, read as the same task written another way."""

import re
import shlex
from typing import NamedTuple

from cauterule_packs.failures import signatures
from cauterule_packs.failures.episodes import check_options
from cauterule_packs.rules import placeholders
from cauterule_packs.shell import commands
from cauterule_packs.shell.parse import Command

_REFUSED_WORD = r"(?i)unrecogni[sz]ed|unknown|invalid|unsupported|not (a )?valid|not supported|no such (?!file)"


class Rewrite(NamedTuple):
    command: str  # for `when.command`
    fix: str
    task: str = ""  # words of the failed command's head that `{args}` carries over, if nothing shows that they may vary


def task_pattern(failed: Command) -> str:
    """What was run, for `when.command`: `git push`, `python manage.py migrate`, `cargo fmt --check`."""
    words = failed.head
    takes_a_script = not words[1:] and (failed.facts.is_interpreter or failed.facts.is_shell)
    if takes_a_script and failed.operands[:1] == failed.arguments[:1] != []:
        script, *rest = failed.arguments
        if re.fullmatch(r"\w[\w./-]*", script):
            words += [script, *(word for word in rest[:1] if re.fullmatch(r"[a-z][a-z:_-]*", word))]
    return shlex.join([*words, *([] if "--" in failed.arguments else check_options(failed)[:1])])


def operands_of(failed: Command) -> list[str]:
    """What its `task_pattern` leaves for `{args}`."""
    left = failed.arguments
    for word in shlex.split(task_pattern(failed))[1:]:
        left.remove(word)
    return left if failed.program != "git" else failed.arguments[failed.head_length - 1 :]


def rewrites(failed: Command, error_line: str, later: Command) -> list[Rewrite]:
    is_another_look = commands.is_lookup(later) and failed.program not in (later.program, *later.operands[:2])
    if later.wraps or later.substituted or is_another_look:
        return []
    if commands.spelled_program(failed) == commands.spelled_program(later) and failed.head == later.head:
        repair = _same_command_rewrite(failed, error_line, later) or _corrected_word(failed, error_line, later)
        return [repair] if repair else []
    return _other_command_rewrites(failed, error_line, later)


def keeps_goal(failed: Command, error_line: str, others: list[Command], could_not_start: bool) -> bool:
    """Whether the others can be the same task done another way, and not just what the agent went on to do."""
    words = [word for command in others for word in command.parsed.words]
    is_the_same_look = commands.is_lookup(failed) and set(failed.head[1:]) <= set(words)
    if commands.is_lookup(others[-1]) and not is_the_same_look:
        return False
    has_started = not could_not_start or signatures.lacks_an_operand(error_line, failed.operands)
    return commands.stands_in_for(failed, words, not has_started)


def _other_command_rewrites(failed: Command, error_line: str, later: Command) -> list[Rewrite]:
    """Another head on the same arguments, with its options and without: they may be the repair, or that run's taste."""
    if not keeps_goal(failed, error_line, [later], signatures.could_not_start(error_line)):
        return []
    replaced = _pattern_length(failed, error_line, later)
    args_start = _start_of_args(failed, replaced, later)
    if args_start == 0:
        return []
    whole = [_program(later), *later.parsed.words[1:args_start]]
    bare = whole[: later.head_length] + [word for word in whole[later.head_length :] if not word.startswith("-")]
    head = failed.head
    pattern = shlex.join([head[0], *(word for word in failed.parsed.words[1:replaced] if word in head)])
    fixes = dict.fromkeys(placeholders.escape(shlex.join(words)) for words in (whole, bare))
    # A program that is missing, and is then reached by another way, is missing whatever it was asked to do.
    names, new_names = (set(re.findall(r"[a-z]+", text)) for text in (failed.program, " ".join(whole)))
    is_reached = failed.program in error_line and signatures.could_not_start(error_line) and names <= new_names
    task = "" if is_reached else shlex.join(head[len(shlex.split(pattern)) :])
    return [Rewrite(pattern, f"{_new_prefix(failed, later)}{fix} {{args}}", task) for fix in fixes]


def _start_of_args(failed: Command, replaced: int, later: Command) -> int:
    """Where `later` takes up what follows the first `replaced` words of `failed`; 0 if it drops the operands."""
    old, new = failed.parsed.words, later.parsed.words
    if operands := [old[index] for index in failed.parsed.plain if index >= replaced]:
        start = next((index for index, word in enumerate(new) if commands.all_related([word], operands)), 0)
    else:
        start = later.head_length
    while start > 1 and new[start - 1] in old[replaced:]:
        start -= 1
    return start


def _pattern_length(failed: Command, error_line: str, later: Command) -> int:
    """The pattern takes the words that were replaced or that the error names. What it leaves is carried over."""
    length = failed.head_length
    if failed.program == later.program:
        return length if commands.spelled_program(failed) == commands.spelled_program(later) else 1
    kept = {word.value for word in later.words} - set(re.findall(r"[\w:-]+", error_line))
    last = max((index for index in range(1, length) if failed.words[index].value not in kept), default=0)
    return length if failed.words[last].value.startswith("-") else last + 1  # `python -m` is no command


def _same_command_rewrite(failed: Command, error_line: str, later: Command) -> Rewrite | None:
    """The same head with options added or dropped, or under a new variable or wrapper."""
    old, new = (each.arguments[each.head_length - 1 :] for each in (failed, later))
    operands = [word for word in old if not word.startswith("-")]
    before = _new_prefix(failed, later)
    # An option is no repair where it came with another operand, such as a URL below the one that failed.
    if not commands.all_related(operands, new) or not (
        before or set(operands) <= {word.partition("::")[0] for word in new} | set(new)
    ):
        return None
    added = [word for word in new if not commands.all_related([word], old) and word not in commands.QUIET_OPTIONS]
    missing = [word for word in old if word[:1] == "-" and word not in new and word not in commands.QUIET_OPTIONS]
    dropped = [word for word in missing if added or word.lstrip("-") in error_line]
    if not (before or dropped or any(word.startswith("-") for word in added)):
        return None
    head = failed.head
    # What the agent put after an operand stays there: `python x.py --flag` is not `python --flag x.py`.
    first = next((index for index, word in enumerate(new) if commands.all_related([word], operands)), len(new))
    leading = shlex.join([_program(failed), *head[1:], *(word for word in added if word in new[:first])])
    trailing = shlex.join(word for word in added if word not in new[:first])
    fix = f"{before}{placeholders.escape(leading)} {{args}} {placeholders.escape(trailing)}"
    # An option for one script means nothing to the next.
    script = [word for word in shlex.split(task_pattern(failed))[len(head) :] if word in operands]
    return Rewrite(shlex.join([*head, *dropped]), fix.strip(), "" if before or dropped else shlex.join(script))


def _corrected_word(failed: Command, error_line: str, later: Command) -> Rewrite | None:
    """The same line but for one argument, which the error names as wrong."""
    old, new = failed.parsed.words, later.parsed.words
    differing = [index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other]
    if len(old) != len(new) or len(differing) != 1 or not re.search(_REFUSED_WORD, error_line):
        return None
    end = differing[0] + 1
    if old[end - 1] not in re.findall(r"[\w./=:@-]*\w", error_line):
        return None
    fix = placeholders.escape(shlex.join([_program(later), *new[1:end]]))
    return Rewrite(shlex.join([failed.head[0], *old[1:end]]), f"{fix} {{args}}")


def _program(command: Command) -> str:
    """As a fix names it: `python3` stays, `./bin/test` is `bin/test`, and `./test.sh` keeps its dot."""
    spelled = commands.spelled_program(command)
    return f"./{spelled}" if command.is_project_script and "/" not in spelled else spelled


def _new_prefix(failed: Command, later: Command) -> str:
    pairs = (each.partition("=") for each in later.assignments if each not in failed.assignments)
    words = [f'{name}="{value}"' if " " in value else f"{name}={value}" for name, _, value in pairs]
    if "sudo" in later.prefix.split() and "sudo" not in failed.prefix.split():
        words.append("sudo")
    return "".join(f"{placeholders.escape(word)} " for word in words)
