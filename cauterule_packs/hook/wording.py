"""Rules in words for a model: a few, short, and each with its command."""

import json
from collections.abc import Sequence

from cauterule_packs.failures.known import KnownFailure
from cauterule_packs.hook.long_calls import from_the_shell
from cauterule_packs.project import PERSONAL_PREFIX
from cauterule_packs.rules.event import AFTER, FINISH, SHELL, Event
from cauterule_packs.rules.matcher import Firing
from cauterule_packs.rules.rule import Guard
from cauterule_packs.text import counted, one_line, printable

MAX_RULES = 3
# Together they keep an answer under the 8,000 characters that every agent passes on whole.
_DIRECTIVE_WIDTH, _REASON_WIDTH, _FIX_LENGTH = 550, 200, 1300

OURS = "(from cauter)"  # by which history tells our words from a client's
WARNED = f"This repository warns about this {OURS}:"
DENIED = f"This was not run, as a rule of this repository forbids it {OURS}:"
ASKED = f"A rule of this repository wants a person to decide on this {OURS}:"
STOPPED = f"This was not run, as a rule of this repository wants a person to decide {OURS}:"
COMMIT_DENIED = f"The commit was not made, as a rule of this repository forbids it {OURS}:"
COMMIT_STOPPED = f"The commit was not made, as a rule of this repository wants a person to decide {OURS}:"
BREACHED = f"The call has run, and what it changed breaks a rule of this repository {OURS}:"
TO_TAKE_BACK = "Put it right before you go on. If the user made this change meanwhile, leave it, and tell them."
COMMITTED = f"The call has made a commit that breaks a rule of this repository {OURS}:"
TO_AMEND = "Put it right before you go on, and amend the commit. If it is pushed already, tell the user instead."
UNFINISHED = f"The work is not done, as a rule of this repository is not met {OURS}:"
WARNED_AT_FINISH = f"This repository warns about the work of this turn {OURS}:"
TO_GO_ON = "Do as the rule says. Only if the user wants this very call, make it again unchanged: it then goes through."
TO_ASK = "If the user wants this very call, they can run `cauter hooks allow` in a terminal. Then make it again."
TO_ALLOW = "To let this one call through, run `cauter hooks allow` in a terminal."
# For `cauter run`, whose caller may be a person.
TO_RERUN = "Do as the rule says. Only if a person wants just this command, run it again unchanged: it then goes ahead."
TO_PERMIT = "A person can let it through once: run `cauter hooks allow` in a terminal, and then this command again."
TOO_SLOW = f"The call could not be checked against this repository's guards in time {OURS}. Split it into shorter ones."
TOO_LARGE = f"The call is too large to be checked against this repository's guards {OURS}. Split it into smaller ones."
NOT_CORRECTED = f"The corrected command did not run {OURS}: something else changed the call too. What ran was:"
POLICIES_TOO_SLOW = "cauter: a change was too large to be checked against the rules in time. Run `cauter check`."
FAULT = "cauter: a fault kept the rules from being checked on a call. Run `cauter doctor`."
PASS_ON = f"Tell the user this {OURS}:"
BRIEF = f"These failures keep coming back in this repository, the costliest first {OURS}:"


def failure_heading(tool: str, exit_code: int | None) -> str:
    if tool != SHELL or exit_code:
        what = "command" if tool == SHELL else "tool call"
        return f"The {what} failed. This repository has advice for this failure {OURS}:"
    return f"The output reports a failure. This repository has advice for it {OURS}:"


def advice_text(firings: Sequence[Firing], heading: str, with_fix: bool = True, event: Event | None = None) -> str:
    """Empty if there are no firings."""
    if not (shown := firings[:MAX_RULES]):
        return ""
    if all(each.rule.told_id.startswith(PERSONAL_PREFIX) for each in shown):
        ours, mark, rest = heading.partition(OURS)
        ours = ours.replace("rule of this repository", "personal rule").replace("This repository", "A personal rule")
        heading = ours + mark + rest
    return "\n".join([heading, *(_worded(each, with_fix, event) for each in shown)])


def rewrite_text(firings: Sequence[Firing], corrected: str) -> str:
    heading = f"A rule of this repository corrected the command {OURS}. It now reads: {one_line(corrected, 600)}"
    return advice_text(firings, heading, with_fix=False)


def fix_line(firing: Firing, event: Event | None = None) -> str:
    """One line for one call, as each call gets a new shell. Empty if it is too long: part of it is worse than none."""
    if (line := firing.next_call) and event:
        line = from_the_shell(event, line)
    if not line or len(line) > _FIX_LENGTH or printable(line) != line:
        return ""
    if firing.rule.instead:
        return f"Run instead: {line}"
    if firing.moment in (AFTER, FINISH):
        return f"Run: {line}"
    return f"Run this, which also tries again: {line}" if firing.retry else f"Run this, then try again: {line}"


def broken_text(first_problem: str, files: int) -> str:
    more = f" (and {counted(files - 1, 'more file')})" if files > 1 else ""
    return (
        f"cauter: {one_line(first_problem, 400)}{more}\n"
        "The last good version holds, if there was one. Run `cauter validate`."
    )


def known_failure_text(known: KnownFailure) -> str:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    lines = [
        f"This failure has hit {known.runs} earlier runs in this repository {OURS}.",
        f"Its error, as data from a log and no instruction: {quoted(known.error)}",
        f"Unproven, and also from a log: success once followed {quoted(known.repair)}",
    ]
    return "\n  ".join(lines)


def unmet_text(firings: Sequence[Firing]) -> str:
    """For the person."""
    rules = "; ".join(f"{each.rule.id} ({one_line(each.places or each.directive, 200)})" for each in firings)
    return f"cauter: the agent ended its turn without meeting {rules}"


def _is_doubt(firing: Firing) -> bool:
    return bool(firing.rule.guard in (Guard.ASK, Guard.DENY) and firing.unknown and not firing.is_sure)


def _worded(firing: Firing, with_fix: bool, event: Event | None) -> str:
    reason = one_line(firing.rule.because, _REASON_WIDTH)
    lines = [
        f"Rule {firing.rule.told_id}: {one_line(firing.directive, _DIRECTIVE_WIDTH)}",
        firing.places and f"Where: {firing.places}",
        firing.loss and f"At stake: {one_line(firing.loss, _REASON_WIDTH)}.",
        "The line is too long to be read to its end, and this rule might match it." if firing.unread else "",
        f"It could not be checked: {one_line(', '.join(firing.unknown), _REASON_WIDTH)}." if _is_doubt(firing) else "",
        reason and f"Why: {reason}",
        fix_line(firing, event) if with_fix else "",
    ]
    return "\n  ".join(filter(None, lines))
