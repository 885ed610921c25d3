import click

from cauterule_packs.cli.common import readable_rules
from cauterule_packs.cli.outcomes import print_records
from cauterule_packs.cli.output import json_option, say, say_json, say_labelled
from cauterule_packs.project import open_project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.reports.outcomes import outcomes
from cauterule_packs.review.log import find_log

_COLOURS = {"added": "green", "restored": "green", "enabled": "green", "changed": "cyan", "renamed": "cyan"}


@click.command("log")
@click.argument("wanted", metavar="ID")
@json_option
def command(wanted: str, as_json: bool) -> None:
    """Show a rule's log from git, oldest first, and what it has done in this clone. It may be a deleted one."""
    project = open_project()
    rules = readable_rules(project)
    rule, events = find_log(project, wanted, rules.all)
    with Analysis.open(project) as analysis:
        found = outcomes([rule] if rule else [], analysis)
    if as_json:
        done = found[0].as_json() if found else None
        say_json({"id": rule.id if rule else wanted, "events": [each._asdict() for each in events], "outcomes": done})
        return
    for event in events:
        waiting = f" (waits on {event.branch})" if event.branch else ""
        line = f"{event.date[:10]} {event.commit[:10]} {event.author}: {event.subject}{waiting}"
        say_labelled(event.event.ljust(10), _COLOURS.get(event.event, "yellow"), line)
        for detail in event.details:
            say(f"{'':11}{detail}")
    if not events:
        say("No commit has touched this rule yet.")
    if found and found[0].matches:
        say()
        print_records(found)
