import click

from cauterule_packs.cli.output import json_option, say, say_json, say_labelled
from cauterule_packs.project import open_project
from cauterule_packs.setup.agents import installed_agents
from cauterule_packs.setup.doctor import BROKEN, CHECKS, OFF, OK, examine
from cauterule_packs.setup.enforcement import abilities, in_words

_PARTLY = "partly"  # it works, and something is left to do
_COLOURS = {OK: "green", _PARTLY: "yellow", OFF: "yellow", BROKEN: "red"}


@click.command("doctor")
@json_option
def command(as_json: bool) -> int:
    """Say whether each part works, and how to fix it. `off` is a part that you do not use. Exits 1 if one is broken."""
    project = open_project()
    states, agents = examine(project), list(map(abilities, installed_agents(project)))
    if as_json:
        checks = [{"name": name, **state._asdict()} for name, state in states.items()]
        say_json({"checks": checks, "agents": agents})
    else:
        for name, state in states.items():
            status = _PARTLY if state.status == OK and state.remedy else state.status
            say_labelled(f"{status:6}", _COLOURS[status], f"{CHECKS[name][0]:18} {state.detail}")
            if state.remedy:
                say(f"{'':26}{state.remedy}")
        if agents:
            say("\n" + "\n".join(map(in_words, agents)))
    return 1 if any(state.status == BROKEN for state in states.values()) else 0
