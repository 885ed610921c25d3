import functools
import os
from pathlib import Path

import click

from cauterule_packs.cli import hooks_run
from cauterule_packs.cli.common import chosen_project, for_user, readable_rules, user_option
from cauterule_packs.cli.output import confirm, json_option, note, say, say_json, warn
from cauterule_packs.clients import AGENTS, EXAMPLE, hooks_of
from cauterule_packs.errors import CauterError
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.hook.allowance import allow as allow_call
from cauterule_packs.hook.allowance import last_stopped
from cauterule_packs.hook.consent import what_it_will_do
from cauterule_packs.project import Project, open_project
from cauterule_packs.setup import steps as setup

agents_option = functools.partial(click.option, "--agent", "agents", type=click.Choice(list(AGENTS)), multiple=True)


@click.group(
    "hooks",
    epilog=f"""\b
Examples:
  cauter hooks install                      the git hooks only
  cauter hooks install --agent {EXAMPLE}       and that agent's
  cauter hooks install --user --agent {EXAMPLE}
                                            that agent's, in every repository
  cauter hooks uninstall                    undo it all
  cauter hooks allow                        let the last stopped call through once""",
)
@user_option
def command() -> None:
    """Install or remove the git hooks and an agent's hooks."""


command.add_command(hooks_run.command, "run")


@command.command()
@agents_option(help="Also this agent's. May be repeated.")
@click.option("--mcp", is_flag=True, help="Also register `cauter mcp` with those agents.")
@user_option
@json_option
def install(agents: tuple[str, ...], mcp: bool, as_json: bool) -> None:
    """Install the git hooks, and the hooks of each agent named. Everything else in their files is kept.

    By this you agree, for this clone, to what the config turns on: it is printed. With --user, the agents' hooks go
    into your own settings and act in every repository. There are no git hooks then, and no clone gets consent.
    """
    if mcp and not agents:
        raise click.UsageError("--mcp needs an agent to register with. Add --agent.")
    if for_user() and not agents:
        raise click.UsageError(f"--user installs only an agent's hooks. Add --agent with one of {', '.join(AGENTS)}.")
    project = chosen_project()
    _report(project, setup.install_hooks(project, agents, mcp), as_json, "The hooks are installed already.")
    # This also parses the rules now, and not in the agent's first call.
    (note if as_json else say)(what_it_will_do(readable_rules(project), project.is_user))
    for settings in (hooks_of(agent).settings for agent in agents):
        if step := settings.user_step if project.is_user else settings.next_step:
            note(step)
    for problem in setup.missing_parts(agents, mcp):
        warn(problem)
    if not agents:
        note(f"For an agent to be held to the rules, add --agent with one of {', '.join(AGENTS)}.")


@command.command()
@agents_option(help="Only this agent's. May be repeated.")
@user_option
@json_option
def uninstall(agents: tuple[str, ...], as_json: bool) -> None:
    """Undo `install`. With --agent, the git hooks and consent go with the last agent's hooks. History is kept."""
    project = chosen_project()
    _report(project, setup.uninstall_hooks(project, agents), as_json, "There were no hooks of ours to remove.")


@command.command()
def allow() -> int:
    """Let what a rule last stopped in this clone through, once, within an hour. Needs a terminal."""
    project = open_project()
    call = last_stopped(project)
    say(f"{', '.join(call.rules) or 'A rule'} stopped: {call.text}")
    if not os.isatty(0):
        raise CauterError("only a person can allow this, and there is no terminal to ask at. Run this in one.")
    if not confirm("Let it through once?"):
        return 1
    allow_call(project, call)
    say("Allowed. Run it again, or have the agent do so.")
    return 0


def _report(project: Project, changed: list[Path], as_json: bool, unchanged: str) -> None:
    paths = list(dict.fromkeys(changed))
    if as_json:
        say_json({"changed": [project.shown(path) for path in paths]})
    else:
        lines = [f"{'Wrote' if each.exists() else 'Removed'} {project.shown(each)}" for each in paths]
        say("\n".join(lines) or unchanged)
    for remark in () if project.is_user else git_hooks.remarks(project):
        note(remark)
