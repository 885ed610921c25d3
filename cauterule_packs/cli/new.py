import click

from cauterule_packs.cli.output import note, say
from cauterule_packs.rules.starter import start_rule


@click.command("new")
@click.argument("name", metavar="ID")
def command(name: str) -> None:
    """Start a rule file, with examples and a scenario to fill in. Inside a pack's folder, it goes into the pack."""
    path = start_rule(name)
    say(str(path))
    note(f"Make it your own, then run `cauter replay -v {path}`.")
