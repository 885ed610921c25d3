"""A rule's fix, filled in for one step."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cauterule_packs.rules import placeholders
from cauterule_packs.rules.command_pattern import CommandMatch
from cauterule_packs.rules.placeholders import is_safe_word
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.commands import command_findings
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.resume import UncertainError, grouped, position_of, resumption, scene_of, sets_scene

# Names that stand for a part of the agent's own line, unless an output captures them.
TYPED = ("args", "command", "quoted")
_MARK = "CAUTERCAPTURE"

_Edit = tuple[int, int, str]  # the text that takes the place of a span


class Fix(NamedTuple):
    text: str  # for `instead`, the corrected line; for `run`, what to run first
    retry: str | None
    next_call: str


def misplaces_capture(template: str, captured: Iterable[str] = ()) -> bool:
    """Whether a capture would become a program, a script or the name of an option or a variable."""
    names = set(placeholders.names(template)) - (set(TYPED) - set(captured))
    if not names:
        return False
    marked = placeholders.fill(template, {"command": "x", "quoted": "x", **dict.fromkeys(names, _MARK), "args": ""})
    for command in parse(marked).commands:
        if any(_MARK in each.partition("=")[0] for each in command.assignments):
            return True
        values = [word.value for word in command.words]
        if _MARK in values[0] or (command.program == "eval" and _MARK in command.text):
            return True
        if any(value.startswith("-") and _MARK in value.partition("=")[0] for value in values):
            return True
    return False


def filled_fix(
    rule: Rule,
    line: str,
    matches: Sequence[CommandMatch],
    captures: Mapping[str, str],
    suspects: Sequence[Command],
    missing: Sequence[str],
) -> Fix | None:
    """It resumes at the first of the `suspects`; with none, nothing has run yet. None if it cannot be given safely."""
    match = matches[0] if matches else None
    if rule.instead and (rule.tool != "shell" or parse(line).broken or (rule.risks and not match)):
        return None
    try:
        failure = _Failure(line, match, suspects, missing)
        fix = _instead(rule, failure, captures, matches[1:]) if rule.instead else _run(rule, failure, captures)
    except UncertainError:
        return None
    if any(parse(each).broken and not parse(line).broken for each in (fix.text, fix.next_call)):
        return None
    # What the agent's own line already did is not the rule's doing.
    dangers = {finding.code for finding in command_findings(fix.text)} - set(rule.allowed)
    if dangers and rule.instead:
        dangers -= {finding.code for finding in command_findings(line)}
    return None if dangers else fix


class _Failure:
    """The script that the failed command stands in, and the way from there back to a whole line."""

    def __init__(
        self, line: str, match: CommandMatch | None, suspects: Sequence[Command], missing: Sequence[str] = ()
    ) -> None:
        self.match = match
        self.has_run = bool(suspects)
        command = match.command if match else suspects[0] if suspects else None
        if any(command and each.source != command.source for each in suspects):
            raise UncertainError
        self.source, self.host = (command.source, command.host) if command else (line, None)
        self.left_out: list[_Edit] = []
        self.scene, self.start, self.end = "", 0, len(self.source)
        self.scene_changes = False  # between one suspect and another
        if suspects:
            positions = list(map(position_of, suspects))
            between = (each for each in parse(self.source).commands if min(positions) < each.start < max(positions))
            self.scene_changes = any(each.host is None and sets_scene(each) for each in between)
            spans, self.scene, self.start, self.end = resumption(self.source, positions, missing)
            self.left_out = [(*span, "") for span in spans]

    def outer(self) -> _Failure | None:
        if self.host is None:
            return None
        shell = self.host[0]
        return _Failure(shell.source, CommandMatch(shell, "", ""), [shell] if self.has_run else [])

    def whole_scene(self) -> str:
        outer = self.outer()
        return (outer.whole_scene() if outer else "") + self.scene

    def line(self, *edits: _Edit) -> str:
        script = _edited(self.source, [*self.left_out, *edits])
        outer = self.outer()
        if outer is None or self.host is None:
            return script
        shell, word = self.host
        written = shell.source[word.start : word.end]
        is_plain = written == f'"{word.value}"' and not re.search(r'["\\]', script)
        if script == self.source:
            quoted = written
        elif is_plain and _expansions(script) == _expansions(written):
            quoted = f'"{script}"'
        elif word.literal and shell.facts.is_shell:
            quoted = shlex.quote(script)
        else:
            raise UncertainError
        return outer.line((word.start, word.end, quoted))


def _instead(rule: Rule, failure: _Failure, captures: Mapping[str, str], later: Sequence[CommandMatch]) -> Fix:
    """A fix that only spells the command another way is right for its later uses too. A guard's must cover them."""
    names = set(placeholders.names(rule.fix))
    if failure.has_run and not (names and names <= set(TYPED) - captures.keys()):
        later = ()
    if any(each.command.source != failure.source for each in later):
        raise UncertainError
    kept = {
        each.command.start: each
        for each in later
        if not any(start <= each.command.start < end for start, end, _ in failure.left_out)
    }
    kept.pop(failure.match.command.start if failure.match else -1, None)
    line = failure.line(*(_replacement(rule, failure, each, captures) for each in (failure.match, *kept.values())))
    if line == failure.line():  # it would only fail again
        raise UncertainError
    return Fix(line, None, line)


def _replacement(rule: Rule, failure: _Failure, match: CommandMatch | None, captures: Mapping[str, str]) -> _Edit:
    fix, source = _filled(rule, failure, match, captures), failure.source
    start, end, amid = failure.start, failure.end, []
    if match:
        command = match.command
        start, end = command.start, command.words[-1].end
        if any(each.operator == "<<" and each.start < end for each in command.redirects):
            raise UncertainError  # its span takes in the heredoc's body
        amid = [
            source[each.start : each.end] for each in command.redirects if command.words[0].start < each.start < end
        ]
        fix = _dressed(rule, fix, match)
    is_alone = not (source[:start].strip() or source[end:].strip() or amid)
    if _is_compound(fix) and not is_alone and (match or fix != grouped(fix)):
        fix = f"{{ {fix}\n}}" if re.search(r"[\n#]|&$", fix) else f"{{ {fix.rstrip(';')}; }}"
    return start, end, " ".join([fix, *amid])


def _run(rule: Rule, failure: _Failure, captures: Mapping[str, str]) -> Fix:
    if failure.scene_changes:  # the fix might run in another folder than the failure was in
        raise UncertainError
    fix = _filled(rule, failure, failure.match, captures)
    fix = _dressed(rule, fix, failure.match) if failure.match else fix
    if not failure.has_run and not failure.match:  # another tool's call, which no line can repeat
        return Fix(fix, None, fix)
    at = failure.start
    scene = failure.whole_scene()
    return Fix(
        scene + grouped(fix) if scene else fix,
        failure.line((at, at, scene_of(fix))),
        failure.line((at, at, f"{grouped(fix)} && ")),
    )


def _filled(rule: Rule, failure: _Failure, match: CommandMatch | None, captures: Mapping[str, str]) -> str:
    whole = failure.source[failure.start : failure.end]
    args = match.args if match else whole
    command, quoted = (_as_typed(match.command), _quoted(match.command)) if match else (whole, whole)
    typed = {"command": command, "quoted": quoted, **captures, "args": args}
    names = set(placeholders.names(rule.fix))
    needed = names - (set(TYPED) - captures.keys()) - {"args"}
    if not all(is_safe_word(captures.get(name, "")) for name in needed) or misplaces_capture(rule.fix, captures):
        raise UncertainError
    if rule.instead and names <= needed and match and match.command.is_dry_run:  # it would do the thing for real
        raise UncertainError
    template = rule.fix if args else re.sub(r" \{args\}|\{args\} ", "", rule.fix)
    fix = placeholders.fill(template, typed)
    commands = parse(fix).commands
    if not commands or parse(fix).broken or any(each.words[0].value.startswith("-") for each in commands):
        raise UncertainError  # the last: `{args}` began with an option
    marked = placeholders.fill(template, {**typed, **dict.fromkeys(needed, _MARK)})
    if needed and _shape(marked) != _shape(fix):  # such as `a=b`, which `timeout` would pass over
        raise UncertainError
    return fix


def _as_typed(command: Command) -> str:
    return " ".join(command.source[word.start : word.end] for word in command.words)


def _quoted(command: Command) -> str:
    """With a backslash, which leaves braces to the shell."""
    bare = set(command.unquoted_for_zsh)
    texts = ((command.source[word.start : word.end], word in bare) for word in command.words)
    return " ".join(re.sub(r"^=|[*?\[\]]", r"\\\g<0>", text) if is_bare else text for text, is_bare in texts)


def _shape(line: str) -> list[tuple[str, int, int]]:
    return [(each.program, len(each.words), len(each.assignments)) for each in parse(line).commands]


def _dressed(rule: Rule, fix: str, match: CommandMatch) -> str:
    """The fix, run the way the matched command was: its assignments, wrappers, runner, path and global options."""
    typed = match.command
    commands = [each for each in parse(fix).commands if each.host is None and not each.substituted]
    same = [each for each in commands if each.program == typed.program and not each.wraps]
    moved = typed.folder_option[0]
    if rule.run and moved and not same and (rule.when_if or rule.do_if):  # they looked at a folder that it is not in
        raise UncertainError
    others = ([each for each in commands if each.does_work] or commands)[-1:] if rule.instead else []
    edits: list[_Edit] = []
    for each in same or others:
        word, prefix = each.words[0], _prefix(rule, typed, each)
        if fix[each.start : word.start] != prefix:  # a fix that says `sudo` itself needs no second one
            edits += _around_assignments(prefix, each)
    for each in (each for each in same if not each.text.startswith(_as_typed(typed)) or "{command}" not in rule.fix):
        word, options = each.words[0], match.global_options
        if rule.run and moved not in f"{options} {each.text}":
            options = f"{options} {moved}".strip()
        is_as_in_pattern = any(text.split()[0] == word.value for text in rule.commands)
        has_path = "/" in typed.words[0].value and "/" not in word.value and is_as_in_pattern
        program = typed.source[typed.words[0].start : typed.words[0].end] if has_path else fix[word.start : word.end]
        edits.append((word.start, word.end, f"{program} {options}".rstrip()))
    return _edited(fix, edits)


def _around_assignments(prefix: str, command: Command) -> list[_Edit]:
    """The fix's own assignments must win: they follow the typed ones, and `env` or `sudo`, which could undo them."""
    program = command.words[0].start
    if not command.assignments:
        return [(program, program, prefix)]
    setting = (each for each in parse(f"{prefix}:").commands if each.program in ("env", "sudo") and each.wraps)
    starts = [each.words[0].start for each in parse(f"{prefix}:").commands if not each.substituted]
    last = max((each.words[0].start for each in setting), default=-1)
    split = next((start for start in starts if start > last), 0)
    if last >= 0 and any("$" in each and each.partition("=")[0] + "=" in prefix for each in command.assignments):
        raise UncertainError  # `env A=1 A="$A:2"` does not see the 1
    return [(command.start, command.start, prefix[:split]), (program, program, prefix[split:])]


def _prefix(rule: Rule, typed: Command, command: Command) -> str:
    """What stood before the typed command, as far as it suits a command of the fix."""
    runner, end = typed.runner, typed.words[0].start
    if runner and command.program != typed.program:
        runs_it = runner.runs_anything
        is_a_runner = command.facts.runs_a_command or command.facts.runs_a_package
        if command.program == runner.program or (not runs_it and (is_a_runner or runner.program == "python")):
            end = runner.words[0].start
    prefix = typed.source[typed.start : end]
    if re.search(r"(?:^|\s)find\s", prefix) and (rule.run or _is_compound(rule.fix)):
        raise UncertainError
    return (
        "" if rule.run and re.search(r"(?:^|\s)(?:xargs|exec|nohup|timeout|time)\s", prefix) and not runner else prefix
    )


def _edited(text: str, edits: Iterable[_Edit]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _is_compound(fix: str) -> bool:
    starts = {each.start for each in parse(fix).commands if each.host is None and not each.substituted}
    return starts != {0} or re.search(r"(?:^|\s)#|[;&]$|<<", fix) is not None


def _expansions(text: str) -> list[str]:
    return re.findall(r"[$`]\w*", text)
