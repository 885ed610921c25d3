import click

from cauterule_packs.cli.extraction import extraction_json, print_extraction
from cauterule_packs.cli.output import json_option, note, say_json
from cauterule_packs.learn.loop import learn
from cauterule_packs.project import open_project


@click.command("extract")
@click.option("--all", "everything", is_flag=True, help="List every candidate and repeated failure, with its key.")
@json_option
def command(everything: bool, as_json: bool) -> None:
    """Turn the repeated failures in history into candidate rules, to `promote` or `reject`."""
    project = open_project()
    extraction = learn(project).extraction
    if not extraction.agent_runs:
        note("History is empty. Run `cauter ingest` first.")
    if as_json:
        say_json(extraction_json(project, extraction))
    else:
        print_extraction(project, extraction, [], everything)
