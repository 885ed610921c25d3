"""Results to stdout, progress and warnings to stderr. Nothing that a terminal would obey gets through."""

import contextlib
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence

import click

from cauterule_packs.text import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def say(text: str = "", colour: str | None = None, bold: bool = False) -> None:
    click.echo(_styled(text, colour, bold))


def say_labelled(label: str, colour: str, text: str) -> None:
    click.echo(f"{_styled(label, colour, bold=True)} {printable(text)}")


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def warn(text: str) -> None:
    click.echo(f"{_styled('warning:', 'yellow')} {printable(text)}", err=True)


def say_json(result: object) -> None:
    click.echo(json.dumps(result, indent=2))


def say_table(rows: Sequence[Sequence[str]], header: Sequence[str] = (), indent: str = "") -> None:
    table = [header, *rows] if header else list(rows)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        say(indent + "  ".join(cells).rstrip(), bold=row is header)


@contextlib.contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and nothing elsewhere. Yields the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import console, progress  # slow to import

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


def _styled(text: str, colour: str | None, bold: bool = False) -> str:
    if os.environ.get("NO_COLOR") or not (colour or bold):
        return printable(text)
    return click.style(printable(text), fg=colour, bold=bold)
