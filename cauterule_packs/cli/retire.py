import click

from cauterule_packs.cli.common import readable_rules, refresh_exported
from cauterule_packs.cli.output import json_option, say, say_json
from cauterule_packs.cli.promotion_options import mode_options
from cauterule_packs.project import open_project
from cauterule_packs.review.amend import retire
from cauterule_packs.review.deliver import Mode


@click.command("retire")
@click.argument("wanted", metavar="ID")
@click.option("--reason", default="", help="Why, for the rule's file and the commit.")
@click.option("--by", "successor_id", metavar="ID", help="The rule that supersedes it.")
@mode_options
@json_option
def command(wanted: str, reason: str, successor_id: str | None, mode: Mode | None, as_json: bool) -> None:
    """Make a rule inactive. Its file stays, so that it is not learned again.

    A pack's rule is disabled in the config. With no flag, only the working tree changes.
    """
    project = open_project()
    result = retire(project, readable_rules(project), wanted, reason, successor_id, mode or Mode.EDIT)
    if not result.branch:
        refresh_exported(project)
    if as_json:
        say_json({key: value for key, value in result._asdict().items() if key != "flags"})
    else:
        say(f"{result.id}: {result.message}")
