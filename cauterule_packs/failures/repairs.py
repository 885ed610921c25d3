"""What the agent did about one failure, written as fixes that could serve again."""

import itertools
import posixpath
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cauterule_packs.failures import signatures
from cauterule_packs.failures.episodes import LaterCommand, check_options, writes_what_was_checked
from cauterule_packs.failures.rewrites import operands_of, rewrites, task_pattern
from cauterule_packs.history.model import Step
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.placeholders import is_safe_word
from cauterule_packs.shell import commands
from cauterule_packs.shell.parse import Command

_MOST_COMMANDS = 3
# After these the plain command works too, and that is no chance.
_LASTING_OPTION = r"-u$|--(set-|fix|write|force|update|install|init|no-cache|clea[rn]|refresh|re(set|build|create))"
_NOT_HERE = (
    r"(?i)\bno\b|not (found|exist|an? |inside|in |contain)|missing|(not|n't|unable to) (find|open|locate|read)|"
    r"ENOENT|did not match|outside|must be (run|in)"
)
_REDACTED = "REDACTED"
_INSTALLING = frozenset({"install", "add", "i", "get", "require", "npx", "uvx", "bunx", "dlx"})


class Repair(NamedTuple):
    command: str  # for `when.command`; empty where the program itself varies
    kind: str  # "instead" or "run"
    fix: str
    captured: str = ""  # the word of the output that the fix's capture stands for
    success: str = ""  # the command that then worked
    task: str = ""  # as in a `Rewrite`
    by_chance: bool = False  # the command then worked without the change too


def repairs(
    failed: Command, step: Step, error_line: str, afterwards: list[LaterCommand], is_scratch: Callable[[str], bool]
) -> list[Repair]:
    """Every reading of the edit-free commands that ends in a success. `is_scratch` is asked of a file's name."""
    found = _readings(failed, error_line, [attempt for attempt in afterwards if not attempt.after_edit])
    found = [each for each in found if not any(is_scratch(posixpath.basename(word)) for word in each.fix.split())]
    found = [each for each in found if _REDACTED not in each.fix]  # it needed a secret, which we do not have
    found = [each for each in found if not only_finds_its_way(each, step, failed, error_line)]
    return [variant for each in found for variant in (each, *_with_capture(each, failed, step.output))]


def only_finds_its_way(repair: Repair, step: Step, failed: Command, error_line: str) -> bool:
    """A `cd` serves again only if it leads down from the root, where runs start, to where the task itself belongs."""
    ways = [each for each in repair.fix.split(" && ") if each.startswith("cd ")]
    own_paths = [each for each in failed.operands if each not in repair.command.split()]
    is_lost = step.cwd or any(".." in each for each in ways) or signatures.lacks_an_operand(error_line, own_paths)
    return bool(ways and is_lost)


def _readings(failed: Command, error_line: str, afterwards: list[LaterCommand]) -> list[Repair]:
    """What was run before a retry that succeeded. Failing that, the first success that rewrites the command."""
    found: list[Repair] = []
    for position, later in enumerate(afterwards):
        if not commands.is_retry(failed, later.command):
            if later.succeeded and not found:
                found = _as_rewrites(failed, error_line, later.command, afterwards[position + 1 :])
                is_final = not writes_what_was_checked(failed, later.command)
                if found and is_final and later.command.head == failed.head:
                    break
        elif later.succeeded:
            before = [each.command for each in afterwards[:position] if each.changes_something and each.succeeded]
            return _preparations(failed, error_line, before, later.command)
        elif signatures.signature(error_line) != signatures.signature(signatures.error_line(later.step.output)):
            break  # another failure, with an episode of its own
    return found


def _as_rewrites(failed: Command, error_line: str, worked: Command, rest: list[LaterCommand]) -> list[Repair]:
    success = worked.prefix + worked.text
    lasts = any(re.match(_LASTING_OPTION, each) for each in commands.options(worked) - commands.options(failed))
    by_chance = not lasts and not check_options(failed) and _works_unchanged(failed, rest)
    return [
        Repair(each.command, "instead", each.fix, success=success, task=each.task, by_chance=by_chance)
        for each in rewrites(failed, error_line, worked)
    ]


def _works_unchanged(failed: Command, rest: list[LaterCommand]) -> bool:
    """The control for a change that does not last: the next thing that the agent does without it works too."""
    retry = next((each for each in rest if each.changes_something or commands.is_retry(failed, each.command)), None)
    return retry is not None and retry.succeeded and commands.is_retry(failed, retry.command)


def _preparations(failed: Command, error_line: str, before: list[Command], retry: Command) -> list[Repair]:
    """Each command alone, and a few of them all together."""
    others = [
        each for each in before if not commands.is_same_task(failed, each) or writes_what_was_checked(failed, each)
    ]
    texts = list(dict.fromkeys(_reusable(each, failed) for each in others))
    # In another folder the same command is other work, unless it failed for want of something that is there.
    lacks = re.search(_NOT_HERE, error_line)
    chains = [[text] for text in texts if lacks or not text.startswith("cd ")]
    if 1 < len(texts) <= _MOST_COMMANDS:
        chains.append(texts)
    return [
        Repair(task_pattern(failed), "run", " && ".join(chain), success=retry.text)
        for chain in chains
        if not any("\n" in text or len(text) > 200 for text in chain)
    ]


def _reusable(command: Command, failed: Command) -> str:
    """Without what belongs to one run: the failed command's operands, and the remote and branch of a pull."""
    texts = [placeholders.escape(command.source[word.start : word.end]) for word in command.words]
    if commands.syncs_with_remote(command):
        options = [text for text in texts[command.head_length :] if text.startswith("-")]
        return " ".join([*command.head, *options])
    operands = operands_of(failed)
    if operands and command.arguments[-len(operands) :] == operands:
        texts[-len(operands) :] = ["{args}"]
    return placeholders.escape(command.prefix) + " ".join(texts)


def _with_capture(repair: Repair, failed: Command, output: str) -> Iterator[Repair]:
    """The fix with one operand taken from the error. Never a package: a module's name is not its package's."""
    words = repair.fix.split(" ")
    if not _INSTALLING.isdisjoint(words):
        return
    for before, word in itertools.pairwise(words):
        is_operand = before != "&&" and word not in repair.command.split()[1:]
        if not (is_operand and is_safe_word(word) and occurrences(word).search(output)):
            continue
        is_failed_program = commands.related(word, failed.words[0].value)  # as in `chmod +x {file}`
        if is_failed_program and repair.kind == "instead":
            continue
        capture = f"{{{_capture_name(word, output)}}}"
        fix = " ".join(capture if each == word else each for each in words)
        yield repair._replace(command="" if is_failed_program else repair.command, fix=fix, captured=word)


def occurrences(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w/-])")


def _capture_name(word: str, output: str) -> str:
    if noun := re.search(rf"\b(branch|file|directory|remote|tag|table|port) \W?{re.escape(word)}", output):
        return noun[1]
    return "file" if re.search(r"\.\w+$", word) else "name"
