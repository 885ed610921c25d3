"""Fixes after which a command succeeds, where it takes a scenario to vouch for that success."""

import re
from collections.abc import Iterator, Sequence

from cauterule_packs.learn import calls, signatures
from cauterule_packs.replay.verdict import Objection
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.shell import Command, parse

# Options that leave work out, lower a bar or accept what was found.
_DOING_LESS = re.compile(
    r"-[ku]$|--?[\w.-]*(skip|ignore|exclude|deselect|disable|allow|force|fake|short|no-(check|lint|test|fail|cov|strict)"
    r"|pass-?with|exit-zero|fail-?(under|on)|max-warn|-level|threshold|baseline|warn-only|lenient|update-?snap|=false)",
    re.IGNORECASE,
)
# The same by a variable, or by a command run beforehand.
_LOWERING_THE_BAR = re.compile(
    r"(\w+_)?(SKIP|IGNORE|DISABLE|BYPASS|LENIENT|NO_?(CHECK|LINT|TEST|VERIFY|STRICT))\w*="
    r"|--[\w-]*(baseline|update-?[sS]nap|snapshot-update)"
)
_PASSING_TROUBLE = re.compile(
    r"rate.?limit|too many requests|timed? ?out|ECONNRESET|connection reset|EAI_AGAIN|temporar|try again|starting up|"
    r"not (yet )?ready|unavailable|bad gateway|\b(429|50[234])\b|network|\block(ed)?\b(?! ?file)|\bbusy\b",
    re.IGNORECASE,
)
_ADD_A_SCENARIO = "Add a scenario whose check looks at the goal, or promote it on your own word."


def may_pass_by_itself(complaint: str) -> bool:
    return _PASSING_TROUBLE.search(complaint) is not None


def blind_spots(rule: Rule, is_passing_trouble: bool, retries_failed: bool) -> Iterator[Objection]:
    commands = parse(placeholders.fill(rule.fix, {"args": ""})).commands
    for word in _ways_around_the_work(rule, commands):
        reason = f"`{word}` may get around the work, and only a scenario can show that the goal is still met"
        yield Objection("fix-not-checkable", reason, _ADD_A_SCENARIO)
    if any(command.program in ("killall", "pkill") for command in commands):
        reason = "the fix stops processes by name, and no record shows which others it would hit"
        yield Objection("fix-not-checkable", reason, "Stop the one process by its id.")
    if is_passing_trouble and not retries_failed and "lock" not in rule.fix:
        reason = "an error like this often passes by itself, and no run shows that a plain retry fails"
        yield Objection("mixed-outcomes", reason, "Prove it with a scenario or `cauter replay --live`.")


def _ways_around_the_work(rule: Rule, fix: Sequence[Command]) -> list[str]:
    asked = {word for pattern in rule.commands for word in pattern.split()}
    found = _doubtful_options(rule, fix, asked) if rule.instead else []
    new_words = [word for command in fix for word in (*command.assignments, *command.arguments) if word not in asked]
    lowering = [word for word in new_words if _LOWERING_THE_BAR.match(word)]
    return found + lowering[:1]


def _doubtful_options(rule: Rule, fix: Sequence[Command], asked: set[str]) -> list[str]:
    """Of those that a rewrite adds. Where a check found a fault, any option that makes it pass is doubtful."""
    added = sorted(word for command in fix for word in calls.options(command) - asked - calls.QUIET_OPTIONS)
    programs = {command.program for command in fix}
    is_check = any(calls.only_checks(command) for pattern in rule.commands for command in parse(pattern).commands)
    found_fault = is_check and not any(map(signatures.blames_the_setting, rule.outputs))
    if found_fault and programs & asked:
        return added
    harmless = {"-u"} if "git" in programs else set()  # it sets the upstream
    return [option for option in added if _DOING_LESS.match(option) and option not in harmless]
