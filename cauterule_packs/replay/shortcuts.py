"""Ways in which a command can succeed without doing the work."""

import posixpath
import re
from collections.abc import Iterable

from cauterule_packs.shell.commands import is_lookup
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import ANY, program

_SKIPPING = r"(?i)-(-|D)(skip|no)-?(test|check|lint|verif|valid|run)|--skip$"


def is_idle(script: str) -> bool:
    """Whether the script can neither fail nor change anything."""
    line = parse(script)
    if line.broken or re.search(r"\[\s|\(\(|^\s*!|\$\{|<|\bexit\s+[^0\s]", script, re.MULTILINE):
        return False
    return all(_is_idle(command) for command in line.commands if not command.wraps)


def fake_success(original: str, rewritten: str) -> str | None:
    """How the rewritten line gets around the original's work, if it plainly does."""
    before, after = (_working(line) for line in (original, rewritten))
    if is_idle(rewritten):
        return "does nothing"
    had_work = any(each.does_work and not _looks(each) for each in before)
    if had_work and after and all(map(_looks, after)):
        return "only looks"
    given = {word for command in before for word in command.arguments}
    for command in after[-1:]:
        doing_less = (*program(ANY).does_less, *command.innermost.facts.does_less)
        added = [word.partition("=")[0] for word in command.arguments if word not in given]
        options = [word for word in added if word in doing_less or re.match(_SKIPPING, word)]
        if command.is_dry_run and not any(each.is_dry_run for each in before):
            options += [word for word in reversed(added) if word.startswith("-")]
        if option := next(iter(options), None):
            return f"gets around the work with `{option}`"
    return None


def cannot_fail(statements: Iterable[str]) -> bool:
    return all(is_idle(each) or (re.search(r"\|\|\s*(true|:)\s*$", each) and "exit" not in each) for each in statements)


def overwritten_script(line: str, fix: str) -> str | None:
    """A script that the line runs, and that the fix replaces with text of its own."""
    scripts = {
        posixpath.normpath(word)
        for command in parse(line).commands
        for word in (command.words[0].value, *(command.operands[:1] if _runs_scripts(command) else ()))
    }
    for command in parse(fix).commands:
        for redirect in command.redirects if command.facts.idle else ():
            if redirect.operator in (">", ">|") and posixpath.normpath(redirect.target) in scripts:
                return redirect.target
    return None


def hides_exit(original: str, rewritten: str) -> bool:
    """Whether the rewritten line would report success even if its work failed, as with `|| true` or `| cat`."""

    def hidden(line: str) -> bool:
        commands = [each for each in _working(line) if not each.substituted]
        working = [each for each in commands if each.does_work] or commands
        return bool(working) and working[-1].exit_hidden

    return hidden(rewritten) and not hidden(original)


def programs_in(*scripts: str) -> set[str]:
    return {command.words[0].value for script in scripts for command in parse(script).commands}


def _working(line: str) -> list[Command]:
    return [command for command in parse(line).commands if not command.wraps and not _is_idle(command)]


def _is_idle(command: Command) -> bool:
    return bool(command.facts.idle) and not command.is_project_script and not _writes(command)


def _looks(command: Command) -> bool:
    return is_lookup(command) and not command.is_project_script and not _writes(command)


def _runs_scripts(command: Command) -> bool:
    return command.known_kind in ("interpreter", "shell", "check")


def _writes(command: Command) -> bool:
    return any(each.writes for each in command.redirects)
