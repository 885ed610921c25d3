import importlib
from pathlib import Path

import click

from cauterule_packs.cli.main import cauter


def commands(group, above=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from commands(command, f"{above}{name} ") if isinstance(command, click.Group) else [f"{above}{name} "]


def test_every_command_is_timed(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "benchmarks")
    interfaces = importlib.import_module("interfaces")
    timed = [f"{line} " for how, line in interfaces.SESSION if how != interfaces.UNTIMED]
    assert [name for name in commands(cauter) if not any(line.startswith(name) for line in timed)] == []
