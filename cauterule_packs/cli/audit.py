import time
from typing import Any

import click

from cauterule_packs.cli.common import readable_rules
from cauterule_packs.cli.outcomes import print_records
from cauterule_packs.cli.output import json_option, note, say, say_json, say_labelled
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.project import open_project
from cauterule_packs.reports.audit import Concern, Staleness, audit
from cauterule_packs.review.amend import amend
from cauterule_packs.review.deliver import Delivery

_DEFAULT = Staleness()


@click.command("audit")
@click.option("--dry-run", is_flag=True, help="Only say what would be proposed.")
@click.option("--pr", is_flag=True, help="Also open a pull request for each branch.")
@click.option("--days", type=click.IntRange(0), default=_DEFAULT.days, show_default=True, help="Stale after this long…")
@click.option("--runs", type=click.IntRange(1), default=_DEFAULT.runs, show_default=True, help="…and this many runs.")
@json_option
def command(dry_run: bool, pr: bool, days: int, runs: int, as_json: bool) -> None:
    """Propose to retire the rules that are stale or have stopped working, and to narrow the noisy ones.

    Each proposal is a branch to review. HEAD, the index and the working tree stay as they are.
    """
    project = open_project()
    result = audit(project, readable_rules(project), Staleness(days, runs), time.time())
    made: dict[str, Delivery] = {}
    refusals = []
    for concern in result.concerns:
        try:
            if concern.amendment and not dry_run:
                made[concern.rule.id] = amend(project, concern.amendment, "pr" if pr else "branch")
        except CauterError as error:  # the other proposals are still worth making
            refusals.append(str(error))
    if not result.agent_runs:
        note("History is empty, so nothing speaks for or against a rule. Run `cauter ingest` first.")
    if as_json:
        proposals = [_as_json(each, made.get(each.rule.id)) for each in result.concerns]
        say_json({"rules": [each.as_json() for each in result.records], "proposals": proposals})
    elif result.agent_runs:
        print_records(result.records)
        for concern in result.concerns:
            _print(concern, made.get(concern.rule.id))
        if not result.concerns:
            say("Nothing to retire or narrow.")
    if refusals:
        raise FindingError("\n".join(refusals))


def _as_json(concern: Concern, made: Delivery | None) -> dict[str, Any]:
    return {
        "id": concern.rule.id,
        "finding": concern.kind,
        "action": concern.amendment and concern.amendment.verb,
        "reason": concern.reason,
        "branch": made and made.branch,
        "url": made and made.url,
    }


def _print(concern: Concern, made: Delivery | None) -> None:
    say()
    say_labelled(concern.kind, "yellow", concern.rule.id)
    say(f"  {concern.reason}")
    if concern.amendment is None:
        say("  History shows no text that tells those steps apart. Narrow `when` by hand, or use `cauter retire`.")
    else:
        say(f"  {concern.amendment.verb.capitalize()} it: {made.message if made else 'no branch was made'}")
