"""Fixes after which a command succeeds, where it takes a scenario to vouch for that success."""

import re
from collections.abc import Iterator, Sequence

from cauterule_packs.failures import signatures
from cauterule_packs.replay.verdict import Cause, Objection
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.rule import Rule
from cauterule_packs.shell import commands as calls
from cauterule_packs.shell.parse import Command, parse

# Options that leave work out, lower a bar or accept what was found.
_DOING_LESS = re.compile(
    r"-[ku]$|--?[\w.-]*(skip|ignore|exclude|deselect|disable|allow|force|fake|short|no-(check|lint|test|fail|cov|strict)"
    r"|pass-?with|exit-zero|fail-?(under|on)|max-warn|-level|threshold|baseline|warn-only|lenient|update-?snap|=false)",
    re.IGNORECASE,
)
# The same by a variable, or by a command run beforehand.
_LOWERING_THE_BAR = re.compile(
    r"(\w+_)?(SKIP|IGNORE|DISABLE|BYPASS|LENIENT|NO_?(CHECK|LINT|TEST|VERIFY|STRICT))\w*=|CI=(false|0)?$"
    r"|--[\w-]*(baseline|update-?[sS]nap|snapshot-update)"
)
# Options and settings that raise the bar, so that taking one away lowers it.
_DEMAND = r"(strict|require|error|fail|fatal|deny|pedantic|frozen|locked|immutable|verify)"
_DEMAND_SWITCHED_OFF = re.compile(rf"{_DEMAND}[\w.-]{{0,40}}[ =](false|off|no|0)\b", re.IGNORECASE)
_UNKNOWN_OPTION = re.compile(r"unrecogni[sz]ed|unknown|unexpected|illegal|invalid|no such|deprecated", re.IGNORECASE)
_SOURCE_FILE = re.compile(r"(^|/)(tests?|specs?)/?$|\.(py|[cm]?[jt]sx?|go|rs|rb|java|kt|swift|php|cs|c|cc|cpp|h)$")
_DATA_FILE = re.compile(r"\.(db|sqlite3?|duckdb|sql|[ct]sv|jsonl|parquet|xlsx)$")
_PASSING_TROUBLE = re.compile(
    r"rate.?limit|too many requests|timed? ?out|ECONNRESET|connection reset|EAI_AGAIN|temporar|try again|starting up|"
    r"not (yet )?ready|unavailable|bad gateway|\b(429|50[234])\b|network|\bbusy\b",
    re.IGNORECASE,
)
# Trouble that may pass too, each with what a fix would name that really goes at it.
_REPAIRABLE_TROUBLE = {
    r"(?i)\block(ed)?\b(?! ?file)": r"lock",
    r"(?i)connection refused|ECONNREFUSED": r"(?<![a-z])(up|(re)?start|serve|server|launch|forward)(?![a-z])",
}
_ADD_A_SCENARIO = "Add a scenario whose check looks at the goal, or promote it without proof."


def may_pass_by_itself(error: str, fix: str) -> bool:
    """Whether time may have ended this error while the fix ran."""
    repairs = [repair for trouble, repair in _REPAIRABLE_TROUBLE.items() if re.search(trouble, error)]
    if repairs:
        starts = "refused" in error.lower() and any(each.facts.starts_services for each in parse(fix).commands)
        return not starts and not any(re.search(repair, fix) for repair in repairs)
    return _PASSING_TROUBLE.search(error) is not None


def blind_spots(rule: Rule, is_passing_trouble: bool, retries_failed: bool) -> Iterator[Objection]:
    commands = parse(placeholders.fill(rule.fix, {"args": ""})).commands
    for way in _ways_around_the_work(rule, commands):
        reason = f"{way} may get around the work, and only a scenario can show that the goal is still met"
        yield Objection(Cause.FIX_NOT_CHECKABLE, reason, _ADD_A_SCENARIO)
    if any(command.facts.stops_processes and command.facts.names_programs for command in commands):
        reason = "the fix stops processes by name, and no record shows which others it would hit"
        yield Objection(Cause.FIX_NOT_CHECKABLE, reason, "Stop the one process by its id.")
    if is_passing_trouble and not retries_failed:
        reason = "an error like this often passes by itself, and no run shows that a plain retry fails"
        yield Objection(Cause.MIXED_OUTCOMES, reason, "Prove it with a scenario or `cauter replay --live`.")


def _ways_around_the_work(rule: Rule, fix: Sequence[Command]) -> list[str]:
    asked = {word for pattern in rule.commands for word in pattern.split()}
    added = _doubtful_options(rule, fix, asked) if rule.instead else []
    dropped = _dropped_demands(rule, fix, asked) if rule.instead else []
    new_words = [word for command in fix for word in (*command.assignments, *command.arguments) if word not in asked]
    lowering = [word for word in new_words if _LOWERING_THE_BAR.match(word)]
    lowering += [command.text for command in fix if _removes_work(command) or _switches_off_a_demand(command)]
    return [f"`{word}`" for word in added + lowering[:1]] + [f"leaving out `{word}`" for word in dropped]


def _dropped_demands(rule: Rule, fix: Sequence[Command], asked: set[str]) -> list[str]:
    if any(map(_UNKNOWN_OPTION.search, rule.outputs)):
        return []
    dropped = asked - {word for command in fix for word in command.arguments}
    return [word for word in sorted(dropped) if word[0] == "-" and re.search(_DEMAND, word.lower())]


def _switches_off_a_demand(command: Command) -> bool:
    return _DEMAND_SWITCHED_OFF.search(command.prefix + command.text) is not None


def _removes_work(command: Command) -> bool:
    operands = command.operands
    removed = {"rm": operands, "mv": operands[:-1]}.get(command.program, [])
    return any(_SOURCE_FILE.search(path) or _DATA_FILE.search(path) for path in removed)


def _doubtful_options(rule: Rule, fix: Sequence[Command], asked: set[str]) -> list[str]:
    """Of those that a rewrite adds. Where a check found a fault, any option that makes it pass is doubtful."""
    added = sorted(word for command in fix for word in calls.options(command) - asked - calls.QUIET_OPTIONS)
    programs = {command.program for command in fix}
    is_check = any(command.kind == "check" for pattern in rule.commands for command in parse(pattern).commands)
    found_fault = is_check and not any(map(signatures.blames_the_setting, rule.outputs))
    if found_fault and programs & asked and not any(command.kind == "formatter" for command in fix):
        return added
    harmless = {"-u"} if "git" in programs else set()  # it sets the upstream
    forcing = {"-f", "-D"} if "git" in programs else set()
    return [each for each in added if (_DOING_LESS.match(each) or each in forcing) and each not in harmless]
