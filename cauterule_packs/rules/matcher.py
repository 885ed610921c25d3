"""Which rules match a step. The one matcher, for replay, hooks and MCP alike."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from cauterule_packs.documents.problems import Document
from cauterule_packs.rules import blame, placeholders
from cauterule_packs.rules.command_pattern import CommandMatch
from cauterule_packs.rules.fix import Fix
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.rule import Exit, Guard, Rule, several
from cauterule_packs.rules.situation import UNKNOWN, Situation, is_under
from cauterule_packs.rules.targets import Target, from_root, is_followed, may_match, targets
from cauterule_packs.rules.targets import command_matches as command_matches
from cauterule_packs.safety.effects import Effect
from cauterule_packs.safety.risks import LOSSES
from cauterule_packs.shell.commands import is_dry_run
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.text import fold_case, squeezed


class RecordedStep(Protocol):
    @property
    def tool(self) -> str: ...
    @property
    def command(self) -> str: ...
    @property
    def output(self) -> str: ...
    @property
    def exit(self) -> int | None: ...
    @property
    def cwd(self) -> str: ...
    @property
    def refused(self) -> bool: ...


_ALWAYS_READ = 1_000  # characters: a shorter line is neither too long nor nested too deeply
_STRENGTH = (Guard.WARN, Guard.FIX, Guard.ASK, Guard.DENY)


class Firing(NamedTuple):
    rule: Rule
    line: str
    match: CommandMatch | None
    captures: dict[str, str]
    error: str = ""  # the text that `when.output` found, in lower case
    suspects: tuple[Command, ...] = ()  # the commands that may have failed; none before the call
    later: tuple[CommandMatch, ...] = ()  # the rule's other matches on the line
    is_sure: bool = True  # False if `when` has a part that is unknown
    unknown: tuple[str, ...] = ()  # the conditions that could not be known
    fix_fits: bool = True  # False if `do.if` fails
    effect: Effect | None = None  # for a rule with `when.risk`
    at_stake: str = ""  # what that effect would lose
    unread: bool = False  # the line is too long to read, and a guard might match it
    missing: tuple[str, ...] = ()  # the programs of the suspects that the shell could not find

    @property
    def fix(self) -> str | None:
        """For `instead`, the corrected line; for `run`, what to run first. None where it may be wrong."""
        return None if self.unknown else self.assumed_fix

    @property
    def assumed_fix(self) -> str | None:
        """As if all that is unknown held."""
        return fix.text if (fix := self._filled()) else None

    @property
    def retry(self) -> str | None:
        """The line to try again after a `run` fix."""
        return fix.retry if not self.unknown and (fix := self._filled()) else None

    @property
    def next_call(self) -> str | None:
        """The fix and any retry as one line."""
        return fix.next_call if not self.unknown and (fix := self._filled()) else None

    @property
    def loss(self) -> str:
        """What is at stake, where that can be named."""
        return self.at_stake if self.effect and self.effect.code in LOSSES else ""

    @property
    def directive(self) -> str:
        """With the captures that are safe to repeat filled in."""
        values = {name: text for name, text in self.captures.items() if placeholders.is_safe_word(text)}
        return placeholders.fill(self.rule.directive, {**values, **({"args": self.match.args} if self.match else {})})

    def guard_level(self, has_consent: bool) -> Guard:
        """What to do about this call. The config has had its say in `rule.guard`; on a doubt, the person decides."""
        level = self.rule.guard
        if level == Guard.FIX and not (has_consent and self.rule.instead and self.fix):
            return Guard.ASK
        return Guard.ASK if level == Guard.DENY and (self.unread or not self.is_sure) else level

    def as_json(self) -> dict[str, str | None]:
        fix = self.fix
        return {
            "id": self.rule.id,
            "directive": self.directive,
            "fix": fix,
            "fix_kind": fix and ("instead" if self.rule.instead else "run"),
            "because": self.rule.because or None,
            "guard": str(self.rule.guard) or None,
        }

    def _filled(self) -> Fix | None:
        if not self.rule.fix or not self.fix_fits or self.unread:
            return None
        from cauterule_packs.rules.fix import filled_fix  # it brings the safety lint with it

        matches = (self.match, *self.later) if self.match else ()
        return filled_fix(self.rule, self.line, matches, self.captures, self.suspects, self.missing)


def step_firings(rules: Iterable[Rule], step: RecordedStep, situation: Situation = UNKNOWN) -> list[Firing]:
    """A call that was refused never ran, so only the words of the refusal can match."""
    rules, exit = ([rule for rule in rules if rule.outputs], 1) if step.refused else (rules, step.exit)
    return firings(rules, step.command, step.output, exit, step.tool, folder_of(step), situation)


def step_guards(rules: Iterable[Rule], step: RecordedStep, situation: Situation = UNKNOWN) -> list[Firing]:
    return guards(rules, step.command, folder_of(step), step.tool, situation)


def folder_of(step: RecordedStep) -> str | None:
    """From the repository's root. None if the step ran outside it."""
    return None if step.cwd.startswith(("/", "~")) else step.cwd


def firings(
    rules: Iterable[Rule],
    line: str,
    output: str,
    exit: Exit,
    tool: str = "shell",
    cwd: str | None = None,
    situation: Situation = UNKNOWN,
) -> list[Firing]:
    """The advice on a finished step, from rules in order of precedence. `cwd` is from the root, None if unknown."""
    call = _Call(line, tool, cwd, situation)
    exit = "timeout" if exit is None and blame.exit_fits(["timeout"], exit, output) else exit
    found = [firing for rule in rules if (firing := call.after(rule, output, exit))]
    if any(each.is_sure and not each.rule.fallback for each in found):
        found = [each for each in found if not each.rule.fallback]
    chosen: list[Firing] = []
    for firing in sorted(found, key=lambda each: not each.is_sure):
        if not any(_outranks(each, firing) for each in chosen):
            chosen.append(firing)
    return chosen


def guards(
    rules: Iterable[Rule], line: str, cwd: str | None = None, tool: str = "shell", situation: Situation = UNKNOWN
) -> list[Firing]:
    """The guards that act on a call before it runs. For a file tool, `line` is the path from the root."""
    return _Call(line, tool, cwd, situation).before(rules)[0]


def spared_guards(rules: Iterable[Rule], line: str, cwd: str | None, situation: Situation) -> list[Firing]:
    """The guards that match by effect, and let the line be because it would lose nothing here."""
    return _Call(line, "shell", cwd, situation).before(rules)[1]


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


class _Call:
    def __init__(self, line: str, tool: str, cwd: str | None, situation: Situation) -> None:
        self.line = line
        self.tool = tool
        self.is_shell = tool.lower() == "shell"
        self.cwd = cwd
        self.situation = situation
        self.printed: Output | None = None

    def after(self, rule: Rule, output: str, exit: Exit) -> Firing | None:
        if rule.is_text_only or not (exit or rule.outputs or rule.exits):
            return None
        if not (rule.tool.lower() == self.tool.lower() or (rule.files and self.is_shell)):
            return None
        if rule.commands and not rule.risks and not may_match(rule, self.line):
            return None
        self.printed = self.printed or Output.of(output)
        error, captures = _found(rule.outputs, self.printed) if rule.outputs else ("", {})
        if captures is None or _found(rule.unless.outputs, self.printed)[1] is not None or not _advises(rule):
            return None
        if self.is_shell and rule.unless.commands and command_matches(_only(rule, rule.unless.commands), self.line):
            return None
        found = self.targets(rule)
        failed = [each for each in found if self.has_failed(rule, each, output, exit)]
        if not re.search(r"(?:command|\w:) not found", error):  # which would have stopped the first use already
            # Of `git push a || git push b`, the one whose exit code we have is the one that is known to have failed.
            failed = [each for each in failed if exit and each.command and not each.command.exit_hidden] or failed
            failed = [each for each in failed if _names_a_capture(each, captures)] or failed
        else:
            missing = [each for each in failed if each.command and blame.is_missing(each.command, output)]
            failed = (missing or failed)[:1] if rule.commands else failed
        for target in failed:
            firing = self.checked(Firing(rule, self.line, target.match, captures, error), target)
            if firing and rule.exits and not blame.exit_fits(rule.exits, exit, output):
                is_hidden = not exit or (target.command and not blame.is_exit_its_own(target.command, self.line))
                unsure = firing._replace(is_sure=False, unknown=(*firing.unknown, "exit"))
                firing = unsure if is_hidden and rule.outputs else None
            if firing:
                after = found[found.index(target) + 1 :] if rule.instead else []
                later = _fixable(self.checked(firing._replace(match=each.match), each) for each in after)
                suspects = self.suspects(firing, failed, output)
                absent = tuple(each.words[0].value for each in suspects if blame.is_missing(each, output))
                return firing._replace(suspects=suspects, later=later, missing=absent)
        return None

    def before(self, rules: Iterable[Rule]) -> tuple[list[Firing], list[Firing]]:
        """The guards that act, and those that are spared. Of a pack's guards on one effect, the first speaks."""
        acting: list[Firing] = []
        spared: list[Firing] = []
        claimed: dict[tuple[str, int], Guard] = {}
        for rule in (each for each in rules if each.guard):
            found = list(self.guarded(rule, claimed))
            if acts := [each for each in found if each.at_stake or not rule.risks]:
                later = _fixable(acts[1:])  # half a correction would be taken for a whole one
                acting.append(acts[0]._replace(later=later, fix_fits=acts[0].fix_fits and len(later) == len(acts) - 1))
            elif self.is_shell and _might_match_unread(rule, self.line):
                acting.append(Firing(rule, self.line, None, {}, unread=True))
            else:
                spared += found[:1]
        return [each for each in acting if not each.rule.fallback] or acting, spared

    def guarded(self, rule: Rule, claimed: dict[tuple[str, int], Guard]) -> Iterator[Firing]:
        if not (rule.commands or rule.files or rule.risks):
            return
        for target in self.targets(rule):
            command, effect = target.command, target.effect
            if rule.unless.commands and target.is_command(self.line, rule.unless.commands):
                continue
            if command and not effect and (_rehearses(rule, command) or is_followed(rule, self.line, command)):
                continue
            key = (rule.pack, id(effect))
            if effect and rule.pack and key in claimed and _STRENGTH.index(claimed[key]) >= _STRENGTH.index(rule.guard):
                continue
            firing = self.checked(Firing(rule, self.line, target.match, {}, effect=effect), target)
            if firing or self.is_excepted(rule, target):
                claimed[key] = rule.guard
            if firing and effect:
                from cauterule_packs.safety.stakes import at_stake

                firing = firing._replace(at_stake=at_stake(effect, self.situation.start, self.situation.since))
            if firing and (firing.at_stake or not (effect and effect.doubtful)):
                yield firing

    def targets(self, rule: Rule) -> list[Target]:
        found = targets(rule, self.line, self.tool, self.cwd, self.situation)
        found = [each for each in found if not (each.file and any(is_under(each.file, g) for g in rule.unless.files))]
        return [each for each in found if not rule.paths or self.is_in(each, rule.paths) is not False]

    def is_in(self, target: Target, globs: Iterable[str]) -> bool | None:
        if self.cwd is None or target.folder is None:
            return None
        folder = from_root(target.folder, self.cwd, self.situation)
        return folder is not None and any(is_under(folder, glob) for glob in globs)

    def has_failed(self, rule: Rule, target: Target, output: str, exit: Exit) -> bool:
        if exit == 0 and 0 in rule.exits:
            return True
        if not self.is_shell:
            return exit != 0
        if target.command:
            return blame.has_failed(rule, target.command, self.line, output, exit)
        return bool(exit or (rule.outputs and blame.hides_an_error(self.line, output, exit)))

    def suspects(self, firing: Firing, failed: list[Target], output: str) -> tuple[Command, ...]:
        if not self.is_shell or not firing.rule.fix:
            return ()
        named = tuple(each.command for each in failed if each.command)
        if named and firing.rule.outputs:
            return named
        if named:  # with no words of the error to go by, a command before it may have failed as well
            working = (each for each in parse(self.line).commands if each.does_work and not each.exit_hidden)
            return (
                *(each for each in working if each.source == named[0].source and each.start < named[0].start),
                *named,
            )
        lines = (line for line in output.splitlines() if firing.error in fold_case(squeezed(line)))
        return tuple(blame.suspects(self.line, next(lines, "") if firing.error else ""))

    def checked(self, firing: Firing, target: Target) -> Firing | None:
        """With its conditions looked at."""
        rule = firing.rule
        if self.is_excepted(rule, target):
            return None
        if not rule.when_if and not rule.do_if:
            return firing
        from cauterule_packs.rules.conditions import Inquiry

        inquiry = Inquiry(self.line, self.printed, target, firing.captures, self.situation)
        if (holds := inquiry.holds(rule.when_if)) is False:
            return None
        fix_fits = not rule.fix or inquiry.holds(rule.do_if) is not False
        return firing._replace(is_sure=bool(holds), unknown=tuple(dict.fromkeys(inquiry.unknown)), fix_fits=fix_fits)

    def is_excepted(self, rule: Rule, target: Target) -> bool:
        """An exception counts only where it is known to hold."""
        return any(self.is_exception(entry, target) for entry in rule.exceptions)

    def is_exception(self, entry: Document, target: Target) -> bool:
        from cauterule_packs.rules.conditions import Inquiry

        if "command" in entry and not target.is_command(self.line, several(entry["command"])):
            return False
        if "file" in entry and not (target.file and any(is_under(target.file, g) for g in several(entry["file"]))):
            return False
        if "paths" in entry and not self.is_in(target, several(entry["paths"])):
            return False
        return bool(Inquiry(self.line, self.printed, target, {}, self.situation).holds(entry.get("if")))


def _found(patterns: Iterable[str], printed: Output) -> tuple[str, dict[str, str] | None]:
    """The text that the first matching pattern found, and its captures."""
    for text in patterns:
        if (captures := output_pattern(text).search(printed)) is not None:
            return fold_case(squeezed(placeholders.fill(text, captures))), captures
    return "", None


def _advises(rule: Rule) -> bool:
    """A guard that names no error has nothing to say of one, unless its whole claim is that the command fails."""
    if not rule.guard or rule.outputs or rule.exits:
        return True
    if not rule.fix or rule.policy or rule.risks or rule.files:
        return False
    from cauterule_packs.safety.commands import is_destructive

    return not all(map(is_destructive, rule.commands))


def _only(rule: Rule, commands: tuple[str, ...]) -> Rule:
    return rule._replace(commands=commands, instead="", directive="")


def _fixable(found: Iterable[Firing | None]) -> tuple[CommandMatch, ...]:
    return tuple(each.match for each in found if each and each.match and each.fix_fits and not each.unknown)


def _names_a_capture(target: Target, captures: dict[str, str]) -> bool:
    return bool(target.command and any(word.value in captures.values() for word in target.command.words))


def _rehearses(rule: Rule, command: Command) -> bool:
    """A dry run changes nothing, unless dry runs are what the guard is about."""
    if rule.files or not is_dry_run(command):
        return False
    return not any(is_dry_run(each) for text in rule.commands for each in parse(text).commands)


def _might_match_unread(rule: Rule, line: str) -> bool:
    if len(line) < _ALWAYS_READ or not parse(line).cut:
        return False
    from cauterule_packs.safety.cues import may_have

    return bool(rule.files) or may_match(rule, line) or any(may_have(code, line) for code in rule.risks)
