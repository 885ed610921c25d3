import click

from cauterule_packs.cli.common import chosen_project, readable_rules, user_option
from cauterule_packs.cli.output import json_option, note, say, say_json
from cauterule_packs.review.branches import BRANCH_PREFIX, rule_or_candidate
from cauterule_packs.rules.files import rule_text
from cauterule_packs.rules.personal import overruled


@click.command("show")
@click.argument("rule_id", metavar="ID")
@user_option
@json_option
def command(rule_id: str, as_json: bool) -> None:
    """Show a rule and where it comes from, with the config's overrides, or a candidate."""
    project = chosen_project()
    rule_set = readable_rules(project, personal=True)
    rule = rule_or_candidate(project, rule_set.all, rule_id)
    active = any((each.id, each.path) == (rule.id, rule.path) for each in rule_set.active)
    path = rule.path and project.shown(rule.path)
    winner = overruled([rule], rule_set).get(rule.id) if rule.is_personal and not active else None
    if as_json:
        settings = {"guard": rule.guard or None, "exceptions": rule.exceptions}
        origin = {"scope": "user" if rule.is_personal else "project", "overruled_by": winner and winner.id}
        say_json({"id": rule.id, "path": path, "in_force": active, **origin, **settings, "rule": rule.document})
        return
    note(f"# {path or f'on branch {BRANCH_PREFIX}{rule.id}'}{'' if active else ' (not active)'}")
    if rule.is_personal:
        note("# A personal rule." + (f" Here it gives way to the project's {winner.id}." if winner else ""))
    if rule.guard != rule.document["do"].get("guard", ""):
        note(f"# Its guard acts as `{rule.guard}` here: see `deny` and `rewrite` in the config.")
    for entry in rule.exceptions:
        where = ", ".join(f"{key}: {value}" for key, value in entry.items() if key not in ("rule", "reason"))
        note(f"# Except for {where} ({entry['reason']})")
    say(rule_text(rule.document, schema_comment=False).rstrip())
