import os
import sys
from pathlib import Path

import click

from cauterule_packs.cli.common import readable_rules
from cauterule_packs.cli.output import json_option, note, say, say_json
from cauterule_packs.documents.problems import Document
from cauterule_packs.failures.known import KnownFailure, known_failure
from cauterule_packs.history.model import Outcome, Step
from cauterule_packs.history.outcome import outcome_of
from cauterule_packs.history.tools import kind_of
from cauterule_packs.project import Project, open_project
from cauterule_packs.rules.event import BEFORE, EDIT, READ, SHELL, Event
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import Firing, firings, guards, match
from cauterule_packs.rules.rule import Exit

_KEPT_BYTES = 1 << 20  # of each end of the output


@click.command(
    "match",
    epilog="""\b
Examples:
  git push 2>&1 | cauter match --command 'git push' --exit 128
  cauter match --command 'git push --force'
  cauter match --tool edit --command gen/api.py""",
)
@click.option("--command", "line", required=True, help="The shell line, or what another tool was called on.")
@click.option(
    "--exit", "exit_code", metavar="N|unknown|timeout", help="Its exit code. Without this, only guards are shown."
)
@click.option("--tool", default=SHELL, show_default=True, help="The agent's tool that took the step.")
@json_option
def command(line: str, exit_code: str | None, tool: str, as_json: bool) -> None:
    """Show the rules for a step, as things stand in this folder. Its output is read from stdin."""
    exit, tool = _exit(exit_code), kind_of(tool)
    project = open_project()
    rules, cwd = readable_rules(project, personal=True).active, project.relative(".")
    situation = live(Path.cwd(), project.root)
    if tool in (EDIT, READ) and "://" not in line:
        line = project.relative(os.path.abspath(line))
    known = None
    if exit_code is None:
        found = guards(rules, line, cwd, tool, situation)
        spared = match(rules, Event(BEFORE, cwd=cwd, command=line), situation).spared if tool == SHELL else []
        rows = [
            _row(each) | {"guard": each.guard_level(project.has_consent or each.rule.is_personal)} for each in found
        ]
    else:
        output = _read_output()
        found, spared = firings(rules, line, output, exit, tool, cwd, situation), []
        known = _known(project, Step(tool, line, output, 1 if exit == "timeout" else exit, cwd=cwd), found)
        rows = [_row(each) for each in found]
    if as_json:
        say_json({"rules": rows, "spared": [each.rule.id for each in spared], "known": known and known.as_json()})
        return
    for row in rows:
        _say_row(row, is_guard=exit_code is None)
    for each in spared:
        note(f"{each.rule.id} lets it be: it would lose nothing here.")
    if known:
        say(f"A known failure, in {known.runs} runs: {known.error}", bold=True)
        say(f"  To record its fix: cauter new ID --from {known.key} --directive TEXT")
    elif not found and not spared:
        note("No rule matches." if exit_code else "No guard matches. For a finished step, give --exit.")


def _exit(text: str | None) -> Exit:
    if text is None or text == "unknown":
        return None
    if text == "timeout":
        return "timeout"
    if not text.removeprefix("-").isdecimal():
        raise click.BadParameter("give a number, `unknown` or `timeout`.", param_hint="--exit")
    return int(text)


def _known(project: Project, step: Step, found: list[Firing]) -> KnownFailure | None:
    outcome = outcome_of(step.command, step.output, step.exit) if step.tool == SHELL else Outcome.FAILED
    step = step._replace(outcome=outcome)
    may_have_failed = step.tool == SHELL or step.exit != 0
    return known_failure(project, step) if may_have_failed and all(each.rule.fallback for each in found) else None


def _row(firing: Firing) -> Document:
    details = {"unknown": firing.unknown, "at_stake": firing.loss or None, "unread": firing.unread}
    return {**firing.as_json(), "retry": firing.retry, **details}


def _say_row(row: Document, is_guard: bool) -> None:
    say(row["id"] + (f" ({row['guard']})" if is_guard else ""), bold=True)
    say(f"  {row['directive']}")
    if row["at_stake"]:
        say(f"  At stake: {row['at_stake']}.")
    if row["unread"]:
        say("  The line is too long to be read to its end, and this guard might match it.")
    if row["unknown"]:
        say(f"  Not known here: {', '.join(row['unknown'])}.")
    if row["fix"]:
        say(f"  {'Run instead' if row['fix_kind'] == 'instead' else 'Run, then try again'}: {row['fix']}", "green")
    if row["retry"]:
        say(f"  To try again: {row['retry']}", "green")


def _read_output() -> str:
    if sys.stdin is None or sys.stdin.isatty():
        return ""
    head, tail = sys.stdin.buffer.read(_KEPT_BYTES), b""
    while chunk := sys.stdin.buffer.read(_KEPT_BYTES):
        tail = (tail + chunk)[-_KEPT_BYTES:]
    return (head + tail).decode(errors="replace")
