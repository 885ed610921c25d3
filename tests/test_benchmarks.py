import importlib
from pathlib import Path

import click
import pytest

from cauterule_packs.cli.main import cauter

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"


def commands(group, above=""):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from commands(command, f"{above}{name} ") if isinstance(command, click.Group) else [f"{above}{name} "]


def test_every_command_is_timed(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    interfaces = importlib.import_module("interfaces")
    timed = [f"{line} " for how, line in interfaces.SESSION if how != interfaces.UNTIMED]
    assert [name for name in commands(cauter) if not any(line.startswith(name) for line in timed)] == []


@pytest.mark.parametrize("name", sorted(each.stem for each in BENCHMARKS.glob("*.py")))
def test_each_benchmark_still_finds_what_it_imports(name, monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    importlib.import_module(name)
