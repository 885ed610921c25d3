"""Programs that run another one and are a tool of their own: a pattern may name either in `uv run pytest`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.shell.programs import program_name
from cauterule_packs.shell.words import roles


class Runner(NamedTuple):
    valued: str = ""  # the options that take a value
    runs_anything: bool = True  # as opposed to finding one package's program


_UV_OPTIONS = (
    "--with --with-requirements --with-editable --from --group --only-group --no-group --extra --package --python -p "
    "--directory --project --env-file --index --config-file --cache-dir"
)
_NPX = Runner("-p --package -w --workspace --prefix", runs_anything=False)

RUNNERS = {
    "python -m": Runner(runs_anything=False),
    "uv run": Runner(_UV_OPTIONS),
    **dict.fromkeys(("uv tool run", "uvx"), Runner(_UV_OPTIONS, runs_anything=False)),
    "pipx run": Runner("--spec --python", runs_anything=False),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "hatch run", "rye run", "bundle exec"), Runner()),
    **dict.fromkeys(("pixi run", "conda run"), Runner("-e --environment -n --name -p --prefix")),
    **dict.fromkeys(("npx", "pnpx", "bunx", "bun x", "npm exec", "pnpm dlx", "yarn dlx", "corepack"), _NPX),
    **dict.fromkeys(("pnpm exec", "yarn exec", "mise exec", "mise x", "asdf exec", "devbox run"), Runner()),
    "find -exec": Runner(),
}
PROGRAMS = frozenset(name.split()[0] for name in RUNNERS)


def run_by(values: Sequence[str]) -> tuple[str, slice]:
    """The runner's name in the table, and which words are the command that it runs. Empty for any other command."""
    program, nothing = program_name(values[0]), ("", slice(0))
    if program == "find":
        start = next((index for index, value in enumerate(values) if value in ("-exec", "-execdir")), len(values))
        end = next((index for index, value in enumerate(values) if index > start and value in (";", "+")), None)
        return "find -exec", slice(start + 1, end)
    plain, options = roles(program, list(values))
    if program == "python":
        is_module = plain and plain[0] - 1 in options and values[plain[0] - 1] == "-m"
        return ("python -m", slice(plain[0], None)) if is_module else nothing
    for length in range(min(len(plain), 2) + 1):
        name = " ".join([program, *(values[index] for index in plain[:length])])
        if name in RUNNERS:
            index = plain[length - 1] + 1 if length else 1
            if program == "mise":  # its operands are tools, until the `--`
                index = values.index("--") if "--" in values else len(values)
            while index < len(values) and values[index].startswith("-"):
                index += 2 if values[index] in RUNNERS[name].valued.split() else 1
            return name, slice(index, None)
    return nothing


def without_runners(values: Sequence[str]) -> Sequence[str]:
    """`find` stays, as it does more than run a command."""
    while values and program_name(values[0]) != "find" and (inner := values[run_by(values)[1]]):
        values = inner
    return values
