import sys

import click

from cauterule_packs.cli.common import readable_rules
from cauterule_packs.cli.output import json_option, note, say, say_json
from cauterule_packs.progress import paused
from cauterule_packs.project import open_project
from cauterule_packs.rules.render import rule_line
from cauterule_packs.rules.search import TASK_BUDGET, rules_for_task
from cauterule_packs.text import counted

_MAX_TASK_BYTES = 1 << 20


@click.command("inject", epilog="Example: cauter inject 'rebase this branch and push it' >> prompt.md")
@click.argument("task", nargs=-1, required=True)
@click.option("--budget", type=click.IntRange(min=1), default=TASK_BUDGET, show_default=True, help="In characters.")
@json_option
def command(task: tuple[str, ...], budget: int, as_json: bool) -> None:
    """Print the rules for a task as lines for a prompt, the best first. With - as the task, it is read from stdin."""
    words = " ".join(task)
    if words == "-":
        with paused():  # a person may be typing it
            words = sys.stdin.buffer.read(_MAX_TASK_BYTES).decode(errors="replace") if sys.stdin else ""
    kept, left_out = rules_for_task(readable_rules(open_project(), personal=True).active, words, budget)
    text = "\n".join(map(rule_line, kept))
    if as_json:
        rows = [{"id": rule.id, "trigger": rule.trigger, "directive": rule.directive} for rule in kept]
        say_json({"rules": rows, "left_out": [rule.id for rule in left_out], "text": text})
        return
    if kept:
        say(text)
    if left_out:
        note(f"{counted(len(left_out), 'more rule')} did not fit; raise --budget.")
    elif not kept:
        note("No rule is about this task.")
