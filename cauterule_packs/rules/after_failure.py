"""The advice on a call that has failed."""

import itertools
import re
from collections.abc import Iterable, Iterator

from cauterule_packs.rules import blame, placeholders
from cauterule_packs.rules.call import Call
from cauterule_packs.rules.conditions import checked
from cauterule_packs.rules.firing import Firing, fixable
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Exit, Rule
from cauterule_packs.rules.targets import Target, command_matches, may_match, targets
from cauterule_packs.safety.commands import is_destructive
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.text import fold_case, squeezed


def advice(rules: Iterable[Rule], call: Call) -> list[Firing]:
    """From rules in order of precedence. A call that was refused never ran, so only the refusal's words can match."""
    event = call.event
    if not (event.ran or event.refused):
        return []
    exit: Exit = 1 if event.refused else event.exit
    exit = "timeout" if event.timed_out or (exit is None and blame.exit_fits(["timeout"], exit, event.output)) else exit
    rules = (rule for rule in rules if rule.outputs or (not event.refused and (exit or rule.exits)))
    found = [firing for rule in rules if _may_fit(rule, call) and (firing := _firing(rule, call, exit))]
    if any(each.is_sure and not each.rule.fallback for each in found):
        found = [each for each in found if not each.rule.fallback]
    chosen: list[Firing] = []
    for firing in sorted(found, key=lambda each: not each.is_sure):
        if not any(_outranks(each, firing) for each in chosen):
            chosen.append(firing)
    return chosen


def _may_fit(rule: Rule, call: Call) -> bool:
    if rule.commands and not rule.risks and not may_match(rule, call.line):
        return False
    return rule.advises and (call.is_for(rule) or bool(rule.files and call.is_shell))


def _firing(rule: Rule, call: Call, exit: Exit) -> Firing | None:
    """Patterns that fit the same output may capture different words, and the conditions hold for only one."""
    readings = _found(rule.outputs, call.printed) if rule.outputs else iter([("", {})])
    if not (first := next(readings, None)) or _is_silenced(rule, call):
        return None
    found = targets(rule, call)
    blamed = [each for each in found if _has_failed(rule, call, each, exit)]
    for error, captures in itertools.chain([first], readings):
        firing = Firing(rule, call.line, None, captures, error)
        failed = _likeliest(firing, blamed, call.event.output, exit)
        for target in failed:
            held = checked(firing._replace(match=target.match), call, target)
            if held and (held := _with_exit(held, call, target, exit)):
                return _with_fix(held, call, failed, found[found.index(target) + 1 :])
    return None


def _is_silenced(rule: Rule, call: Call) -> bool:
    if any(_found(rule.unless.outputs, call.printed)):
        return True
    if rule.guard and not (rule.outputs or rule.exits) and all(map(is_destructive, rule.commands)):
        return True  # it is there to stop the command, and not because the command fails
    unless = rule._replace(commands=rule.unless.commands, instead="", directive="")
    return call.is_shell and bool(command_matches(unless, call.line))


def _has_failed(rule: Rule, call: Call, target: Target, exit: Exit) -> bool:
    if exit == 0 and 0 in rule.exits:
        return True
    if not call.is_shell:
        return exit != 0
    if target.command:
        return blame.has_failed(rule, target.command, call.line, call.event.output, exit)
    return bool(exit or (rule.outputs and blame.hides_an_error(call.line, call.event.output, exit)))


def _likeliest(firing: Firing, failed: list[Target], output: str, exit: Exit) -> list[Target]:
    """Of the commands that may have failed."""
    if re.search(r"(?:command|\w:) not found", firing.error):  # which would have stopped the first use already
        missing = [each for each in failed if each.command and blame.is_missing(each.command, output)]
        return (missing or failed)[:1] if firing.rule.commands else failed
    # Of `git push a || git push b`, the one whose exit code we have is the one that is known to have failed.
    failed = [each for each in failed if exit and each.command and not each.command.exit_hidden] or failed
    return [each for each in failed if _names_a_capture(each, firing.captures)] or failed


def _with_exit(firing: Firing, call: Call, target: Target, exit: Exit) -> Firing | None:
    rule = firing.rule
    if not rule.exits or blame.exit_fits(rule.exits, exit, call.event.output):
        return firing
    is_hidden = not exit or (target.command and not blame.is_exit_its_own(target.command, call.line))
    return firing._replace(is_sure=False, unknown=(*firing.unknown, "exit")) if is_hidden and rule.outputs else None


def _with_fix(firing: Firing, call: Call, failed: list[Target], following: list[Target]) -> Firing:
    """With what its fix needs: where to resume, and the later commands to correct as well."""
    later = (checked(firing._replace(match=each.match), call, each) for each in following if firing.rule.instead)
    suspects = _suspects(firing, failed, call.event.output) if call.is_shell and firing.rule.fix else ()
    missing = tuple(each.words[0].value for each in suspects if blame.is_missing(each, call.event.output))
    return firing._replace(suspects=suspects, later=fixable(later), missing=missing)


def _suspects(firing: Firing, failed: list[Target], output: str) -> tuple[Command, ...]:
    named = tuple(each.command for each in failed if each.command)
    if named and firing.rule.outputs:
        return named
    if named:  # with no words of the error to go by, a command before it may have failed as well
        working = (each for each in parse(firing.line).commands if each.does_work and not each.exit_hidden)
        return (*(each for each in working if each.source == named[0].source and each.start < named[0].start), *named)
    lines = (line for line in output.splitlines() if firing.error in fold_case(squeezed(line)))
    return tuple(blame.suspects(firing.line, next(lines, "") if firing.error else ""))


def _outranks(first: Firing, later: Firing) -> bool:
    """Whether the later advice could contradict the first, or only says it more broadly."""
    if not first.is_sure or (first.match and later.match and first.match.command.start != later.match.command.start):
        return False
    if (fix := first.fix) and (other := later.assumed_fix):
        return fix != other
    if not later.rule.pack or not first.error:
        return False
    if not first.rule.pack and (first.rule.commands or later.error in first.error):
        return True
    is_broader = later.error != first.error or (first.rule.commands and not later.rule.commands)
    return bool(later.error and is_broader) and later.error in first.error and not later.rule.fix


def _found(patterns: Iterable[str], printed: Output | None) -> Iterator[tuple[str, dict[str, str]]]:
    """The text that each matching pattern found, and its captures."""
    for text in patterns:
        if printed and (captures := output_pattern(text).search(printed)) is not None:
            yield fold_case(squeezed(placeholders.fill(text, captures))), captures


def _names_a_capture(target: Target, captures: dict[str, str]) -> bool:
    return bool(target.command and any(word.value in captures.values() for word in target.command.words))
