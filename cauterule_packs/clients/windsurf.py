"""Windsurf, which is now called Devin Desktop."""

from collections.abc import Sequence

from cauterule_packs.clients.client import Client, ExportTarget, Instructions


def _front_matter(globs: Sequence[str]) -> str:
    return f"---\ntrigger: glob\nglobs: {','.join(globs)}\n---\n" if globs else "---\ntrigger: always_on\n---\n"


def _export_in(folder: str) -> ExportTarget:
    return ExportTarget(
        f"{folder}/cauter.md",
        12_000,
        _front_matter(()),
        f"{folder}/cauter-*.md",
        _front_matter,
        also_loads=("AGENTS.md", f"{folder}/**/*.md"),
    )


_PLACES = (
    (".devin/rules/*.md", _export_in(".devin/rules")),
    (".windsurf/rules/*.md", _export_in(".windsurf/rules")),
    (".windsurfrules", ExportTarget(".windsurfrules", limit=6_000)),
)
CLIENT = Client(
    "Windsurf",
    instructions=Instructions(
        {"windsurf": _export_in(".windsurf/rules")._replace(other_places=_PLACES)},
        (".windsurf/rules/**/*.md", ".devin/rules/**/*.md"),
        (".codeiumignore",),
    ),
)
