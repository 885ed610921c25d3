import os
from pathlib import Path

import click

from cauterule_packs.cli.output import echo, json_option, note, say, say_json
from cauterule_packs.instructions.export import Export, Exporter, apply, formats_in_use, introduce, pending
from cauterule_packs.instructions.targets import TARGETS
from cauterule_packs.project import Project, open_project
from cauterule_packs.rules.render import Selection
from cauterule_packs.text import counted, one_line


@click.command(
    "export",
    epilog="""\b
Examples:
  cauter export --format agents --format markdown
  cauter export --check              in CI: fail if an export is out of date
  cauter export --format json -o -""",
)
@click.option("--format", "-f", "formats", multiple=True, type=click.Choice(list(TARGETS)), help="May be repeated.")
@click.option("--output", "-o", metavar="FILE", help="Write here and not to the usual place; - prints.")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a file is out of date.")
@click.option("--budget", type=click.IntRange(min=1), metavar="CHARACTERS", help="In place of `export_budget`.")
@json_option
def command(formats: tuple[str, ...], output: str | None, check: bool, budget: int | None, as_json: bool) -> int:
    """Write the active rules into a marked block of an agent's instruction file. The rest of the file is kept.

    With no format, refreshes those under `exports` in the config, or else those that were exported before.
    """
    if output is not None and len(formats) != 1:
        raise click.UsageError("-o takes one format. Give exactly one --format.")
    if output == "-" and (check or as_json):
        raise click.UsageError("`-o -` prints the export itself, so it goes with neither --check nor --json.")
    project = open_project()
    exporter = Exporter(project, budget)
    if output == "-":
        text, selection = exporter.printed(formats[0])
        echo(text, nl=False)
        _note_left_out(formats[0], selection)
        return 0
    if output is None:
        exports = exporter.plan(formats or formats_in_use(project))
    else:
        exports = [exporter.plan_file(formats[0], Path(os.path.realpath(output)))]
    changed = [change.path for change in pending(exports)] if check else apply(exports)
    for target in map(TARGETS.__getitem__, formats) if output is None and not check else ():
        if target.config and (advice := introduce(project, target)):
            note(advice)
    if as_json:
        say_json({"exports": [_as_json(project, export, changed) for export in exports]})
    else:
        _report(project, exports, changed, check)
    return 1 if check and changed else 0


def _as_json(project: Project, export: Export, changed: list[Path]) -> dict[str, object]:
    return {
        "format": export.format,
        "files": [{"path": project.relative(path), "changed": path in changed} for path, _ in export.changes],
        "rules": [rule.id for rule in export.selection.kept],
        "left_out": [rule.id for rule in export.selection.left_out],
    }


def _report(project: Project, exports: list[Export], changed: list[Path], check: bool) -> None:
    for export in exports:
        say(f"{export.format}: {counted(len(export.selection.kept), 'rule')}", bold=True)
        for path, content in export.changes:
            done = "out of date" if check else "removed" if content is None else "written"
            say(f"  {project.relative(path)}: {done if path in changed else 'up to date'}")
        for text in export.notes:
            note(f"  {text}")
        _note_left_out(export.format, export.selection)
    if not exports:
        note("Nothing to refresh. Give --format, or list formats under `exports` in .cauterule/config.yaml.")
    if check and changed:
        note("Run the same command without --check, and commit the result.")


def _note_left_out(name: str, selection: Selection) -> None:
    for is_text_only, fate in ((False, "left to the hooks"), (True, "left out (text-only, so no hook helps)")):
        if ids := [rule.id for rule in selection.left_out if rule.is_text_only == is_text_only]:
            note(f"  Over the budget for {name}, {counted(len(ids), 'rule')} {fate}: {one_line(', '.join(ids), 160)}")
