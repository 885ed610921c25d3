import os

import click

from cauterule_packs import bundled
from cauterule_packs.cli.output import say
from cauterule_packs.files import write_atomically
from cauterule_packs.project import Project, open_project

_CONFIG = """\
# yaml-language-server: $schema=schemas/config.schema.json
format: 1

# What the hooks do with a learned rule that passes: off, branch, commit or pr.
# learn: branch

# The instruction files that `cauter export` and the git hooks keep up to date.
# exports: [agents]

# Rules of installed packs to leave out.
# disable: [git/push-no-upstream]

# The packs whose guards may deny a command. The others' only warn.
# deny: [git]
"""


@click.command("init")
def command() -> None:
    """Create .cauterule/ in this repository. On a terminal, offer the packs that fit it."""
    project = open_project()
    is_new = not project.config_file.exists()
    if is_new:
        write_atomically(project.config_file, _CONFIG)
    project.rules_folder.mkdir(exist_ok=True)
    for name in ("rule.schema.json", "config.schema.json"):
        write_atomically(project.folder / "schemas" / name, (bundled.SCHEMAS / name).read_bytes())
    say(f"Created {project.folder}. Commit it with your code." if is_new else f"{project.folder} is set up already.")
    if os.isatty(0) and os.isatty(1):
        _offer_packs(project)
    say("\nNext:")
    say("  cauter pack install git               start with proven rules")
    say("  cauter hooks install --agent claude   or codex, gemini, copilot, cursor")
    say("  cauter learn                          see what your agents keep getting wrong")


def _offer_packs(project: Project) -> None:
    from cauterule_packs.packs.install import install
    from cauterule_packs.packs.suggest import fitting_packs

    offered = [name for name in fitting_packs(project) if not (project.packs_folder / name).exists()]
    if offered and click.confirm(
        f"These official packs fit this repository: {', '.join(offered)}. Install them?", True
    ):
        install(project, offered)
        say(f"Installed {', '.join(offered)}.")
