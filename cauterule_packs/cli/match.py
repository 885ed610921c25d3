import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click

from cauterule_packs.cli.common import readable_rules
from cauterule_packs.cli.output import json_option, note, say, say_json
from cauterule_packs.documents.problems import Document
from cauterule_packs.failures.known import KnownFailure, known_failure
from cauterule_packs.files import decoded
from cauterule_packs.history.model import Outcome, Step
from cauterule_packs.history.outcome import outcome_of
from cauterule_packs.history.tools import kind_of
from cauterule_packs.hook.own_guard import own_guards
from cauterule_packs.progress import paused
from cauterule_packs.project import Project, open_project
from cauterule_packs.review.branches import rule_or_candidate
from cauterule_packs.rules.check import as_a_run
from cauterule_packs.rules.event import AFTER, BEFORE, COMMIT, EDIT, FINISH, READ, SHELL, Event
from cauterule_packs.rules.grants import may_rewrite
from cauterule_packs.rules.matcher import Firing, match
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.same_target import kept_to_target
from cauterule_packs.rules.silence import first_firing, why_silent
from cauterule_packs.rules.situation import Done
from cauterule_packs.rules.story import Moment
from cauterule_packs.rules.texts import MAX_BYTES

_KEPT_BYTES = 1 << 20  # of each end of the output


@click.command(
    "match",
    epilog="""\b
Examples:
  git push 2>&1 | cauter match --command 'git push' --exit 128
  cauter match --command 'git push --force'
  echo 'x as any' | cauter match --edit src/a.ts
  cauter match tests-first --at finish --ran 'npm test'
  cauter match --tool mcp__db__query --input sql='DROP TABLE a'""",
)
@click.argument("names", metavar="[RULE]...", nargs=-1)
@click.option("--command", "line", help="The shell line, or what another tool was called on.")
@click.option(
    "--exit",
    "exit_code",
    metavar="N|unknown|timeout",
    help="Its exit code, with its output on stdin. Without this, only guards are shown.",
)
@click.option("--tool", default=SHELL, show_default=True, help="The agent's tool that took the step.")
@click.option("--input", "inputs", metavar="NAME=VALUE", multiple=True, help="An argument of that tool.")
@click.option("--edit", metavar="FILE", help="Write this file. Its whole new text is read from stdin.")
@click.option("--read", metavar="FILE", help="Read this file.")
@click.option("--at", "moment", type=click.Choice([COMMIT, FINISH]), help="Commit the changes, or end the turn.")
@click.option("--message", help="With --at commit: its message.")
@click.option("--ran", metavar="LINE", multiple=True, help="A command that has passed since the last change.")
@json_option
def command(names: tuple[str, ...], ran: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Show the rules for a step, and why a RULE stays silent. Nothing is run or written.

    Whatever is not committed counts as the changes that the agent has made.
    """
    event, project = _event(**options), open_project()
    rule_set = readable_rules(project, personal=True)
    named = [rule_or_candidate(project, rule_set.all, name) for name in names]
    rules = named or rule_set.active + own_guards(project, rule_set.active, event)
    situation = as_a_run(project.root, Path.cwd(), [Done(each, cwd=project.relative(".")) for each in ran])
    if event.moment in (COMMIT, FINISH):
        event.changed = list(situation.known("steps")[0].changed)
    found = match(rules, event, situation)
    firings = found.advice if event.moment == AFTER else found.guards
    rows = [_row(kept_to_target(each, event, situation), project, event) for each in firings]
    quiet = [rule for rule in rules if not any(each.rule is rule for each in (*firings, *found.spared))]
    silent = _silent(quiet, (event, situation), is_asked=bool(names))
    known = _known(project, event, firings) if event.moment == AFTER else None
    if as_json:
        spared = [each.rule.id for each in found.spared]
        say_json({"rules": rows, "spared": spared, "silent": silent, "known": known and known.as_json()})
        return
    for row in rows:
        _say_row(row, is_guard=event.moment != AFTER)
    for each in found.spared:
        note(f"{each.rule.id} lets it be: it would lose nothing here.")
    for row in silent:
        note(f"{row['id']} is silent: {row['reason']}")
    if known:
        say(f"A known failure, in {known.runs} runs: {known.error}", bold=True)
        say(f"  To record its fix: cauter new ID --from {known.key} --directive TEXT")
    elif not (rows or found.spared or silent):
        hint = " For a finished step, give --exit." if event.moment == BEFORE and event.tool == SHELL else ""
        note(f"No {'rule' if event.moment == AFTER else 'guard'} matches. Name a rule to see why it does not.{hint}")


@paused()  # what feeds it may be asking something at the terminal
def _event(
    line: str | None,
    exit_code: str | None,
    tool: str,
    inputs: Sequence[str],
    edit: str | None,
    read: str | None,
    moment: str | None,
    message: str | None,
) -> Event:
    given = [each for each in (line, edit, read, moment) if each is not None]
    if len(given) > 1 or not (given or tool != SHELL):
        raise click.UsageError("give one of --command, --edit, --read, --at and --tool.")
    if not all("=" in each for each in inputs):
        raise click.BadParameter("give NAME=VALUE.", param_hint="--input")
    event = Event(moment or BEFORE, cwd=os.getcwd(), command=line or edit or read or "", message=message)
    event.tool, event.tool_name = EDIT if edit else READ if read else kind_of(tool), tool
    event.arguments = dict(each.split("=", 1) for each in inputs)
    if event.tool in (EDIT, READ) and event.command and "://" not in event.command:
        event.files = [event.command]
    if edit and (data := _piped().read(MAX_BYTES + 1)):
        event.content = {edit: decoded(data)}
    if exit_code is not None:
        event.moment, event.output, event.timed_out = AFTER, _read_output(), exit_code == "timeout"
        event.exit = _exit(exit_code)
    return event


def _exit(text: str) -> int | None:
    if text in ("unknown", "timeout"):
        return None
    if not text.removeprefix("-").isdecimal():
        raise click.BadParameter("give a number, `unknown` or `timeout`.", param_hint="--exit")
    return int(text)


def _silent(rules: Sequence[Rule], moment: Moment, is_asked: bool) -> list[Document]:
    """Unasked, only the project's policies that apply here and are kept."""
    near = (rule for rule in rules if is_asked or (rule.policy and _applies(rule, moment)))
    return [{"id": rule.id, "reason": why_silent(rule, [moment])} for rule in near]


def _applies(rule: Rule, moment: Moment) -> bool:
    return moment[0].moment != AFTER and first_firing(rule.occasion._replace(when_if=None), [moment]) is not None


def _known(project: Project, event: Event, found: list[Firing]) -> KnownFailure | None:
    exit = 1 if event.timed_out else event.exit
    outcome = outcome_of(event.command, event.output, exit) if event.tool == SHELL else Outcome.FAILED
    step = Step(event.tool, event.subject(project), event.output, exit, cwd=project.relative("."))
    may_have_failed = step.tool == SHELL or step.exit != 0
    is_uncovered = may_have_failed and all(each.rule.fallback for each in found)
    return known_failure(project, step._replace(outcome=outcome)) if is_uncovered else None


def _row(firing: Firing, project: Project, event: Event) -> Document:
    details = {"unknown": firing.unknown, "at_stake": firing.loss or None, "unread": firing.unread}
    level = {} if event.moment == AFTER else {"guard": firing.guard_level(may_rewrite(project, firing.rule))}
    return {**firing.as_json(), "retry": firing.retry, **details, "places": firing.places or None, **level}


def _say_row(row: Document, is_guard: bool) -> None:
    say(row["id"] + (f" ({row['guard']})" if is_guard else ""), bold=True)
    say(f"  {row['directive']}")
    unknown = ", ".join(row["unknown"])
    for label, text in (("In", row["places"]), ("At stake:", row["at_stake"]), ("Not known here:", unknown)):
        if text:
            say(f"  {label} {text}.")
    if row["unread"]:
        say("  The line is too long to be read to its end, and this guard might match it.")
    if row["fix"]:
        say(f"  {'Run instead' if row['fix_kind'] == 'instead' else 'Run, then try again'}: {row['fix']}", "green")
    if row["retry"]:
        say(f"  To try again: {row['retry']}", "green")


def _piped() -> BinaryIO:
    return io.BytesIO() if sys.stdin is None or sys.stdin.isatty() else sys.stdin.buffer


def _read_output() -> str:
    stream = _piped()
    head, tail = stream.read(_KEPT_BYTES), b""
    while chunk := stream.read(_KEPT_BYTES):
        tail = (tail + chunk)[-_KEPT_BYTES:]
    return decoded(head + tail)
