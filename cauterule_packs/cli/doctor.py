import click

from cauterule_packs.cli.output import json_option, say, say_json, say_labelled, say_table
from cauterule_packs.project import open_project
from cauterule_packs.setup.agents import installed_agents
from cauterule_packs.setup.doctor import BROKEN, OFF, OK, examine
from cauterule_packs.setup.enforcement import table

_COLOURS = {OK: "green", OFF: "yellow", BROKEN: "red"}


@click.command("doctor")
@json_option
def command(as_json: bool) -> int:
    """Say whether the hooks, guards, sandbox and git host work, and how to fix each. Exits 1 if one is broken."""
    project = open_project()
    states, abilities = examine(project), table(installed_agents(project))
    if as_json:
        checks = [{"name": name, **state._asdict()} for name, state in states.items()]
        keys = [heading.lower().replace(" ", "_") for heading in abilities[0]]
        say_json({"checks": checks, "agents": [dict(zip(keys, row, strict=True)) for row in abilities[1:]]})
    else:
        for name, state in states.items():
            say_labelled(f"{state.status:6}", _COLOURS[state.status], f"{name:12} {state.detail}")
            if state.remedy:
                say(f"{'':20}{state.remedy}")
        if abilities[1:]:
            say()
            say_table(abilities[1:], abilities[0])
    return 1 if any(state.status == BROKEN for state in states.values()) else 0
