"""`cauter pack disable`, `enable` and `override`."""

import click

from cauterule_packs.cli.common import chosen_project, for_user, refresh_exported, user_option
from cauterule_packs.cli.output import say
from cauterule_packs.packs import overrides
from cauterule_packs.project import PERSONAL_PREFIX


@click.command("disable")
@click.argument("names", nargs=-1, required=True, metavar="RULE|PACK...")
@user_option
def disable(names: tuple[str, ...]) -> None:
    """Switch rules or whole packs off, in the config."""
    for entry in overrides.disable(chosen_project(), list(map(_in_config, names))):
        say(f"disabled {entry}")
    refresh_exported(chosen_project())


@click.command("enable")
@click.argument("names", nargs=-1, required=True, metavar="RULE|PACK...")
@user_option
def enable(names: tuple[str, ...]) -> None:
    """Switch disabled rules or packs on again."""
    for entry in overrides.enable(chosen_project(), list(map(_in_config, names))):
        say(f"enabled {entry}")
    refresh_exported(chosen_project())


@click.command("override", epilog=f"FIELD is one of: {', '.join(overrides.FIELDS)}.")
@click.argument("rule")
@click.argument("field", type=click.Choice(overrides.FIELDS), required=False, metavar="FIELD")
@click.argument("values", nargs=-1, metavar="[VALUE]...")
@click.option("--reset", is_flag=True, help="Drop the override of this field, or with no field all of the rule's.")
@user_option
def override(rule: str, field: str | None, values: tuple[str, ...], reset: bool) -> None:
    """Change one field of a pack's rule.

    The change goes into the config, where it outlives upgrades. Several values make a list.
    Conditions and `when.unless` are given as YAML, such as '{branch: main}'.
    An empty value ('') takes the field out of the rule.
    """
    if reset and not values:
        rule = overrides.reset(chosen_project(), _in_config(rule), field)
        say(f"{rule}: {field or 'every field'} is as the pack has it")
    elif field and values and not reset:
        rule = overrides.override(chosen_project(), _in_config(rule), field, [value for value in values if value])
        say(f"{rule}: {field} is overridden")
    else:
        raise click.UsageError("Give a FIELD and a VALUE, or --reset.")
    refresh_exported(chosen_project())


def _in_config(name: str) -> str:
    return name.removeprefix(PERSONAL_PREFIX) if for_user() else name
