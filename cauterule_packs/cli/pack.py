import click

from cauterule_packs.cli import pack_install

_EXAMPLES = """\b
Examples:
  cauter pack install git                                     a bundled pack
  cauter pack install https://example.com/team/rules.git@^1   the newest 1.x tag
  cauter pack install --frozen                                in CI: exactly what the pins say
  cauter pack update --branch                                 an upgrade to review"""


@click.group("pack", epilog=_EXAMPLES)
def command() -> None:
    """Install, update, write and publish packs: sets of rules that live in git repositories."""


for _module in (pack_install,):
    for _subcommand in _module.COMMANDS:
        command.add_command(_subcommand)
