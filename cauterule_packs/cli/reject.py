import click

from cauterule_packs.cli.output import json_option, say, say_json
from cauterule_packs.project import open_project
from cauterule_packs.review.branches import BRANCH_PREFIX
from cauterule_packs.review.select import find_candidates
from cauterule_packs.rules.candidates import Candidates


@click.command("reject")
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@click.option("--reason", default="", help="Why, for your own record.")
@json_option
def command(ids: tuple[str, ...], reason: str, as_json: bool) -> None:
    """Never propose these candidates again in this clone."""
    project = open_project()
    rules = find_candidates(project, ids)
    for rule in rules:
        Candidates(project).reject(rule.document, reason)
        if not as_json:
            hint = "" if rule.path else f" You can delete its branch, {BRANCH_PREFIX}{rule.id}."
            say(f"Rejected {rule.id}.{hint}")
    if as_json:
        say_json({"rejected": [rule.id for rule in rules]})
