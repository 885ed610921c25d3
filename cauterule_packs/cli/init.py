import os
import shlex
from collections.abc import Sequence

import click

from cauterule_packs.cli.common import chosen_project, readable_rules, refresh_exported, user_option
from cauterule_packs.cli.hooks import agents_option
from cauterule_packs.cli.output import confirm, say, say_table, warn
from cauterule_packs.cli.policies import print_first_findings
from cauterule_packs.clients import AGENTS, EXAMPLE, hooks_of
from cauterule_packs.errors import CauterError
from cauterule_packs.git_hooks import managers as git_hooks
from cauterule_packs.hook.consent import needing_consent, what_it_will_do
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.packs.install import install
from cauterule_packs.project import Project
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.grants import give_consent
from cauterule_packs.setup import agents as agent_hooks
from cauterule_packs.setup import first_run, steps
from cauterule_packs.text import listed

_PERSONAL_STEPS = [
    ("cauter pack install --user git", "tested rules, which also ask before work is lost"),
    ("cauter new --user ID", "a rule of your own"),
    (f"cauter hooks install --user --agent {EXAMPLE}", f"or {', '.join(list(AGENTS)[1:])}"),
]


@click.command("init")
@click.option("--yes", "-y", is_flag=True, help="Install without asking.")
@agents_option(help="Set up this agent, and not those that are found. May be repeated.")
@click.option("--schemas", is_flag=True, help="Also copy the JSON schemas, with which an editor completes and checks.")
@user_option
def command(yes: bool, agents: Sequence[str], schemas: bool) -> None:
    """Set this repository up, and show an instruction that was broken here or a command that is now stopped.

    Installs git hooks, the hooks of the agents in use and the official packs that fit, and reads the agents' logs of
    this repository. It asks first. With no terminal and no --yes, it only creates .cauterule/. Nothing is committed.

    By running it you agree, for this clone, to what .cauterule/config.yaml turns on. It prints what that is.
    """
    project = chosen_project()
    if project.is_user:
        if yes or agents:
            raise click.UsageError("--user only creates your personal folder. Leave out --yes and --agent.")
        _create(project, schemas, "Its rules are active in every repository. You may keep it in git.")
        say("\nNext:")
        say_table(_PERSONAL_STEPS, indent="  ")
        return
    flags = "".join(f" --agent {each}" for each in agents)
    agents, packs = agents or first_run.agents_in_use(project), first_run.first_packs(project)
    rules = f", add ready-made rules for {listed(packs)}," if packs else ""
    plan = f"install {_hooks(agents)}{rules} and read your agents' logs of this repository"
    if not yes and not (os.isatty(0) and os.isatty(1)):
        _create(project, schemas, "Commit it with your code.")
        _consent(project)
        say(f"\nNext, `cauter init --yes{flags}` will {plan}.")
    elif yes or _agrees(project, plan):
        _set_up(project, agents, packs, schemas)
        _show_what_it_does(project)
    else:
        say("Nothing was changed. `cauter hooks install` and `cauter pack install` each do a part of this.")


def _create(project: Project, schemas: bool, advice: str) -> None:
    is_new = steps.create_folder(project, schemas)
    say(f"Created {project.folder}. {advice}" if is_new else f"{project.folder} is set up already.")


def _consent(project: Project) -> None:
    try:
        read_config(project)  # nobody can agree to a config that cannot be read
        give_consent(project)
        say(what_it_will_do(readable_rules(project)))
    except CauterError as error:
        warn(f"{error} Then run `cauter init` again.")


def _agrees(project: Project, plan: str) -> bool:
    for line in needing_consent(readable_rules(project), project):
        say(f"This repository's config has cauter {line}.")
    return confirm(f"May cauter {plan}?", default=True)


def _hooks(agents: Sequence[str]) -> str:
    return f"hooks for {listed(['git', *(AGENTS[each].title for each in agents)])}"


def _set_up(project: Project, agents: Sequence[str], packs: Sequence[str], schemas: bool) -> None:
    usable = []
    for agent in agents:
        try:
            agent_hooks.check(project, agent, mcp=False)
            usable.append(agent)
        except CauterError as error:  # the other agents are still worth setting up
            warn(f"{AGENTS[agent].title} is not set up: {error}")
    is_new = steps.create_folder(project, schemas)
    if packs:
        install(project, packs)
        refresh_exported(project)
    written = [project.folder] * bool(is_new or packs) + steps.install_hooks(project, usable, mcp=False)
    say(f"{'Installed' if written else 'Already installed:'} {_hooks(usable)}.", bold=True)
    for remark in filter(None, (*git_hooks.remarks(project), *(hooks_of(each).settings.next_step for each in usable))):
        say(f"  {remark}")
    if not agents:
        say(f"  No coding agent was found. To set one up: cauter init --yes --agent {'|'.join(AGENTS)}", "yellow")
    if packs:
        added = [rule for rule in readable_rules(project).active if rule.pack and not rule.is_personal]
        advice = f"{sum(not rule.guard for rule in added)} only give advice, such as a failed command's fix"
        say(f"Added ready-made rules for {listed(packs)}. Of these {len(added)}, {advice}.")
    if files := first_run.uncommitted_files(project):
        say(f"To share this with your team, commit it: git add {shlex.join(map(os.path.relpath, files))}")
    for problem in steps.missing_parts(usable, mcp=False):
        warn(problem)
    say(what_it_will_do(readable_rules(project)))


def _show_what_it_does(project: Project) -> None:
    if print_first_findings(learn(project, Options(paths=())).extraction.judgements):
        return
    if stopped := first_run.stopped_call(project):
        line, why = stopped
        when = "now stopped" if agent_hooks.agents_with_hooks(project) else "stopped, once you have set it up"
        say(f"\nAn agent that tries `{line}` is {when}.", bold=True)
        say(f"  {why}")
    else:
        say("\nNo rule here stops `git reset --hard` or a forced push. For those that do: cauter pack install git")
