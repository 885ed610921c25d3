import importlib

import click

from cauterule_packs.cli.common import addressed, user_option
from cauterule_packs.errors import CauterError

# Each lives in `cli/pack_<module>.py`, imported only when it runs: a repeated install is mostly start-up time.
_MODULES = {
    "install": ("install", "update", "remove"),
    "query": ("list", "info", "outdated", "tree", "why"),
    "config": ("disable", "enable", "override"),
    "author": ("new", "move", "merge", "publish"),
}
_EXAMPLES = """\b
Examples:
  cauter pack install git                                     a bundled pack
  cauter pack install https://example.com/team/rules.git@^1   the newest 1.x tag
  cauter pack list https://example.com/team/rules.git         the packs and versions there
  cauter pack install --user git                              for you, in every repository
  cauter pack install --frozen                                in CI: exactly what the pins say
  cauter pack update --branch                                 an upgrade to review"""


class _Packs(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except CauterError as error:
            error.args = (addressed(str(error)),)
            raise

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in _MODULES.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, names in _MODULES.items():
            if cmd_name in names:
                found = vars(importlib.import_module(f"{__name__}_{module}")).values()
                return next(each for each in found if isinstance(each, click.Command) and each.name == cmd_name)
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(f"No such command '{cmd_name}'. There are: {', '.join(self.list_commands(ctx))}.")
        return None


@click.group("pack", cls=_Packs, epilog=_EXAMPLES)
@user_option
def command() -> None:
    """Install, update, write and publish packs: sets of rules that live in git repositories."""
