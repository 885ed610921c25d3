import os

import click

from cauterule_packs.cli.common import chosen_project, readable_rules, user_option
from cauterule_packs.cli.output import say, warn
from cauterule_packs.clients import AGENTS, EXAMPLE
from cauterule_packs.errors import CauterError
from cauterule_packs.hook.consent import what_it_will_do
from cauterule_packs.project import Project
from cauterule_packs.setup import steps as setup

_OTHER_AGENTS = "or " + ", ".join(name for name in AGENTS if name != EXAMPLE)
_PERSONAL_STEPS = {
    "cauter pack install --user git": "proven rules, and guards on your work",
    "cauter new --user ID": "a rule of your own",
    f"cauter hooks install --user --agent {EXAMPLE}": _OTHER_AGENTS,
}


@click.command("init")
@click.option("--schemas", is_flag=True, help="Also copy the JSON schemas, with which an editor completes and checks.")
@user_option
def command(schemas: bool) -> None:
    """Create .cauterule/ in this repository, suggest the packs that fit it, and consent to what its config does."""
    project = chosen_project()
    is_new = setup.create_folder(project, schemas)
    if project.is_user:
        say(f"Created {project.folder}." if is_new else f"{project.folder} is set up already.")
        say("Its rules are active in every repository. You may keep it in git: it holds no state.")
        _say_next(_PERSONAL_STEPS)
        return
    say(f"Created {project.folder}. Commit it with your code." if is_new else f"{project.folder} is set up already.")
    packs = setup.packs_to_offer(project)
    if packs and os.isatty(0) and os.isatty(1) and _installed_on_request(project, packs):
        packs = []
    try:
        setup.consent_to_config(project)
        say(what_it_will_do(readable_rules(project)))
    except CauterError as error:
        warn(f"{error} Then run `cauter init` again.")
    steps = {f"cauter pack install {' '.join(packs)}": "proven rules that fit this repository"} if packs else {}
    steps[f"cauter hooks install --agent {EXAMPLE}"] = _OTHER_AGENTS
    steps["cauter learn"] = "see what your agents keep getting wrong"
    _say_next(steps)


def _say_next(steps: dict[str, str]) -> None:
    say("\nNext:")
    for line, purpose in steps.items():
        say(f"  {line:{max(map(len, steps))}}   {purpose}")


def _installed_on_request(project: Project, packs: list[str]) -> bool:
    from cauterule_packs.packs.install import install

    if not click.confirm(f"These official packs fit this repository: {', '.join(packs)}. Install them?", True):
        return False
    install(project, packs)
    say(f"Installed {', '.join(packs)}.")
    return True
