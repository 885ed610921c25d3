import click

from cauterule_packs.cli.output import json_option, say, say_json, say_labelled, say_table
from cauterule_packs.project import open_project
from cauterule_packs.setup.agents import installed_agents
from cauterule_packs.setup.doctor import BROKEN, OFF, OK, examine
from cauterule_packs.setup.enforcement import HEADINGS, abilities

_COLOURS = {OK: "green", OFF: "yellow", BROKEN: "red"}


@click.command("doctor")
@json_option
def command(as_json: bool) -> int:
    """Say whether the hooks, guards, sandbox and git host work, and how to fix each. Exits 1 if one is broken."""
    project = open_project()
    states, agents = examine(project), list(map(abilities, installed_agents(project)))
    if as_json:
        checks = [{"name": name, **state._asdict()} for name, state in states.items()]
        say_json({"checks": checks, "agents": agents})
    else:
        for name, state in states.items():
            say_labelled(f"{state.status:6}", _COLOURS[state.status], f"{name:12} {state.detail}")
            if state.remedy:
                say(f"{'':20}{state.remedy}")
        if agents:
            say()
            say_table([list(each.values()) for each in agents], HEADINGS)
    return 1 if any(state.status == BROKEN for state in states.values()) else 0
