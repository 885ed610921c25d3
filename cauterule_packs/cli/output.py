"""Results to stdout, progress and warnings to stderr. Nothing that a terminal would obey gets through."""

import json
import os
from collections.abc import Sequence

import click

from cauterule_packs.progress import paused
from cauterule_packs.progress import progress as progress
from cauterule_packs.text import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def say(text: str = "", colour: str | None = None, bold: bool = False) -> None:
    echo(_styled(text, colour, bold))


def say_labelled(label: str, colour: str, text: str) -> None:
    echo(f"{_styled(label, colour, bold=True)} {printable(text)}")


def note(text: str) -> None:
    echo(printable(text), err=True)


def warn(text: str) -> None:
    echo(f"{_styled('warning:', 'yellow')} {printable(text)}", err=True)


def say_json(result: object) -> None:
    echo(json.dumps(result, indent=2))


def say_table(rows: Sequence[Sequence[str]], header: Sequence[str] = (), indent: str = "") -> None:
    table = [header, *rows] if header else list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in table]
    if lines:
        echo("\n".join(_styled(line, None, bold=row is header) for row, line in zip(table, lines, strict=True)))


def say_some(lines: Sequence[str], most: int, indent: str) -> None:
    for line in lines[:most]:
        say(indent + line)
    if lines[most:]:
        say(f"{indent}... and {len(lines) - most:,} more")


def confirm(question: str, default: bool = False, err: bool = False) -> bool:
    with paused():
        return click.confirm(question, default, err=err)


def echo(text: str, err: bool = False, nl: bool = True) -> None:
    """As it is. All that a command prints passes here, so that the line of progress makes way."""
    with paused():
        click.echo(text, err=err, nl=nl)


def _styled(text: str, colour: str | None, bold: bool = False) -> str:
    if os.environ.get("NO_COLOR") or not (colour or bold):
        return printable(text)
    return click.style(printable(text), fg=colour, bold=bold)
