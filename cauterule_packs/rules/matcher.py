"""Which rules fire on an event. The one matcher, for hooks, replay, `check` and MCP alike."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from cauterule_packs.rules import policies
from cauterule_packs.rules.after_failure import advice
from cauterule_packs.rules.call import Call
from cauterule_packs.rules.conditions import checked, is_excepted
from cauterule_packs.rules.event import AFTER, BEFORE, SHELL, Event
from cauterule_packs.rules.firing import Firing as Firing
from cauterule_packs.rules.firing import fixable
from cauterule_packs.rules.rule import Exit, Guard, Rule
from cauterule_packs.rules.situation import UNKNOWN, Situation
from cauterule_packs.rules.targets import command_matches as command_matches
from cauterule_packs.rules.targets import is_followed, may_match, targets
from cauterule_packs.safety.stakes import at_stake
from cauterule_packs.shell.parse import Command, parse

_ALWAYS_READ = 300  # characters: a shorter line is neither too long nor nested too deeply
_ELSEWHERE = "/"  # as a working folder that is not known

_Claims = dict[tuple[str, int], Guard]  # by pack and effect, the guard that has spoken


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


class Matches(NamedTuple):
    guards: list[Firing]  # those that act at this moment
    advice: list[Firing]  # on a failure, the most specific first
    spared: list[Firing]  # guards that match by effect, and let the line be because it would lose nothing here
    undecided: list[Firing]  # guards that might fire, if more were known, and that do not act on a doubt


def match(rules: Iterable[Rule], event: Event, situation: Situation = UNKNOWN) -> Matches:
    """`rules` are in order of precedence. It changes nothing, and sees the world only through `situation`."""
    rules = list(rules)
    call = Call(event, situation, rules)
    found = Matches([], advice(rules, call) if event.moment == AFTER else [], [], [])
    claims: _Claims = {}
    for rule in (each for each in rules if each.guard):
        if rule.at or rule.watches_files:
            _add_policy(found, rule, call)
        elif event.moment == BEFORE and BEFORE in rule.moments:
            _add_guard(found, rule, call, claims)
    return found._replace(guards=[each for each in found.guards if not each.rule.fallback] or found.guards)


def guards(
    rules: Iterable[Rule], line: str, cwd: str | None = None, tool: str = SHELL, situation: Situation = UNKNOWN
) -> list[Firing]:
    """`match`, before a call. `cwd` is from the root, None if unknown. For a file tool, `line` is the path."""
    return match(
        rules, Event(BEFORE, cwd=_ELSEWHERE if cwd is None else cwd, command=line, tool=tool), situation
    ).guards


def firings(
    rules: Iterable[Rule],
    line: str,
    output: str,
    exit: Exit,
    tool: str = SHELL,
    cwd: str | None = None,
    situation: Situation = UNKNOWN,
) -> list[Firing]:
    """`match`, for the advice on a finished step."""
    event = Event(AFTER, cwd=_ELSEWHERE if cwd is None else cwd, command=line, tool=tool, output=output)
    event.exit, event.timed_out = (None, True) if exit == "timeout" else (exit, False)
    return advice(rules, Call(event, situation))


def step_firings(rules: Iterable[Rule], step: RecordedStep, situation: Situation = UNKNOWN) -> list[Firing]:
    """A call that was refused never ran, so only the words of the refusal can match."""
    rules, exit = ([rule for rule in rules if rule.outputs], 1) if step.refused else (rules, step.exit)
    return firings(rules, step.command, step.output, exit, step.tool, folder_of(step), situation)


def step_guards(rules: Iterable[Rule], step: RecordedStep) -> list[Firing]:
    return guards(rules, step.command, folder_of(step), step.tool)


def folder_of(step: RecordedStep) -> str | None:
    """From the repository's root. None if the step ran outside it."""
    return None if step.cwd.startswith(("/", "~")) else step.cwd


def _add_policy(found: Matches, rule: Rule, call: Call) -> None:
    """Only a call that has not run can be asked about, and a commit is judged again as git makes it."""
    for firing in policies.firings(rule, call):
        acts = firing.is_sure or (firing.moment == BEFORE and "message" not in firing.unknown)
        (found.guards if acts else found.undecided).append(firing)
        if acts:
            return
    if (
        rule.watches_files
        and call.event.moment == BEFORE
        and not (rule.at or rule.reads_content or rule.new is not None)
    ):
        found.guards.extend(_unread(rule, call))


def _add_guard(found: Matches, rule: Rule, call: Call, claims: _Claims) -> None:
    firings = list(_guarded(rule, call, claims))
    unread = [each for each in firings if not each.is_sure and "message" in each.unknown]
    found.undecided.extend(unread[:1])
    if acts := [each for each in firings if (each.at_stake or not rule.risks) and each not in unread]:
        later = fixable(acts[1:])  # half a correction would be taken for a whole one
        found.guards.append(acts[0]._replace(later=later, fix_fits=acts[0].fix_fits and len(later) == len(acts) - 1))
    elif doubts := _unread(rule, call):
        found.guards.extend(doubts)
    elif rule.risks:
        found.spared.extend(firings[:1])


def _guarded(rule: Rule, call: Call, claims: _Claims) -> Iterator[Firing]:
    """Of a pack's guards on one effect, the first speaks."""
    for target in targets(rule, call):
        command, effect = target.command, target.effect
        if rule.unless.commands and target.is_command(call.line, rule.unless.commands):
            continue
        if command and not effect and (_rehearses(rule, command) or is_followed(rule, call.line, command)):
            continue
        if rule.by_hand and not policies.is_by_hand(rule, call, target):
            continue
        key = (rule.pack, id(effect))
        if effect and rule.pack and key in claims and claims[key].strength >= rule.guard.strength:
            continue
        firing = checked(Firing(rule, call.line, target.match, {}, effect=effect), call, target)
        if firing or is_excepted(rule, call, target):
            claims[key] = rule.guard
        if firing and effect:
            firing = firing._replace(
                at_stake=at_stake(effect, call.situation.fact("start"), call.situation.fact("run"))
            )
        if firing and (firing.at_stake or not (effect and effect.doubtful)):
            yield firing


def _rehearses(rule: Rule, command: Command) -> bool:
    """A dry run changes nothing, unless dry runs are what the guard is about."""
    if rule.files or not command.is_dry_run:
        return False
    return not any(each.is_dry_run for text in rule.commands for each in parse(text).commands)


def _unread(rule: Rule, call: Call) -> list[Firing]:
    """On a line that is too long to be read to its end, if the guard might match it."""
    if not call.is_shell or len(call.line) < _ALWAYS_READ or not parse(call.line).cut:
        return []
    might_match = rule.files or rule.risks or may_match(rule, call.line)
    return [Firing(rule, call.line, None, {}, unread=True)] if might_match else []
