import os
from collections import Counter

import click

from cauterule_packs.cli.common import chosen_project, note_no_rules, readable_rules, user_option
from cauterule_packs.cli.output import json_option, note, say, say_json, say_table
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.personal import overruled
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.text import counted, one_line

_HEADINGS: dict[str | None, str] = {
    Guard.DENY: "Stop the agent",
    Guard.ASK: "Ask you first",
    Guard.FIX: "Correct the agent's command before it runs",
    Guard.WARN: "Warn the agent",
}
_ADVICE, _INACTIVE = "Give the agent advice, or a command that fixes a failure", "Not in use"


@click.command("list")
@click.option("--all", "everything", is_flag=True, help="Also the retired, superseded and disabled.")
@click.option("--candidates", is_flag=True, help="The suggested rules that wait for your decision, instead.")
@click.option("--pack", help="Only this pack's rules.")
@click.option("--tag", help="Only the rules with this tag.")
@user_option
@json_option
def command(everything: bool, candidates: bool, pack: str | None, tag: str | None, as_json: bool) -> None:
    """List the rules in use, by what they do. A pack's are named PACK/ID, and your personal ones user:ID."""
    project = chosen_project()
    rule_set = readable_rules(project, personal=True)
    active = {rule.id for rule in rule_set.active}
    rules = rule_set.active + [rule for rule in rule_set.all if everything and rule.id not in active]
    if candidates:
        rules = Candidates(project).waiting()
    unfiltered = len(rules)
    rules = [rule for rule in rules if pack in (None, rule.pack) and (tag is None or tag in rule.tags)]
    if as_json:
        rows = [
            {
                "id": rule.id,
                "pack": rule.pack or None,
                "scope": "user" if rule.is_personal else "project",
                "status": rule.status,
                "in_force": rule.id in active,
                "trigger": rule.trigger,
                "directive": rule.directive,
                "guard": rule.guard or None,
                "tags": rule.tags,
                "path": rule.path and project.shown(rule.path),
            }
            for rule in rules
        ]
        say_json({"rules": rows})
    elif rules:
        if candidates:
            note("These suggested rules do nothing yet. To turn one on: cauter promote ID")
        _print(rules, {rule.id for rule in rules} if candidates else active, in_full=bool(everything or pack or tag))
        idle = [rule for rule in rule_set.all if rule.is_personal and rule.id not in active]
        if not (everything or candidates) and (lost := len(overruled(idle, rule_set))):
            note(f"The project's rules take the place of {counted(lost, 'personal rule')}: see `cauter list --all`.")
    elif unfiltered:
        note(f"Nothing fits the filter. Without --pack and --tag, the list has {unfiltered:,}.")
    elif candidates:
        note("No suggested rules are waiting. `cauter learn` looks for some.")
    else:
        note_no_rules()


def _print(rules: list[Rule], active: set[str], in_full: bool) -> None:
    """On a terminal, the packs' hundreds of tips would push the rules that stop an agent off the screen."""
    groups: dict[str, list[Rule]] = {heading: [] for heading in (*_HEADINGS.values(), _ADVICE, _INACTIVE)}
    for rule in sorted(rules, key=lambda rule: (bool(rule.pack), rule.id)):
        groups[_HEADINGS.get(rule.guard, _ADVICE) if rule.id in active else _INACTIVE].append(rule)
    folded = Counter(rule.pack for rule in groups[_ADVICE] if rule.pack and os.isatty(1) and not in_full)
    for heading, group in groups.items():
        if group:
            say(f"{heading}:", bold=True)
        shown = [rule for rule in group if heading != _ADVICE or rule.pack not in folded]
        say_table([(rule.id, _kind(rule, rule.id in active), one_line(rule.trigger)) for rule in shown], indent="  ")
        if heading == _ADVICE:
            say_table([(f"{n:,} more", f"cauter list --pack {pack}") for pack, n in folded.items()], indent="  ")


def _kind(rule: Rule, active: bool) -> str:
    if not active:
        return "off" if rule.status == "active" else rule.status
    return rule.guard or ("text-only" if rule.is_text_only else "fix" if rule.fix else "advice")
