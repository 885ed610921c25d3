import click

from cauterule_packs.agents.doctor import BROKEN, OFF, OK, examine
from cauterule_packs.cli.output import json_option, say, say_json, say_labelled
from cauterule_packs.project import open_project

_COLOURS = {OK: "green", OFF: "yellow", BROKEN: "red"}


@click.command("doctor")
@json_option
def command(as_json: bool) -> int:
    """Say whether the hooks, index, sandbox and forge work, and how to mend each. Exits 1 if one is broken."""
    states = examine(open_project())
    if as_json:
        say_json({"checks": [{"name": name, **state._asdict()} for name, state in states.items()]})
    else:
        for name, state in states.items():
            say_labelled(f"{state.status:6}", _COLOURS[state.status], f"{name:12} {state.detail}")
            if state.remedy:
                say(f"{'':20}{state.remedy}")
    return 1 if any(state.status == BROKEN for state in states.values()) else 0
