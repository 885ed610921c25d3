from collections import Counter
from pathlib import Path

import click

from cauterule_packs.cli.output import json_option, note, say, say_json, say_table, warn
from cauterule_packs.instructions.importer import PROSE, Imported, import_paths
from cauterule_packs.learn.ingest import ingest
from cauterule_packs.project import open_project
from cauterule_packs.text import counted, one_line

_MOST_SHOWN = 20


@click.command(
    "import",
    epilog="""\b
Examples:
  cauter import                   every instruction file in this repository
  cauter import AGENTS.md --all
  cauter import ../old-project    a CauterRule project: rules, packs and agent runs""",
)
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--all", "with_prose", is_flag=True, help="Also take the prose that no guard can enforce.")
@click.option("--dry-run", is_flag=True, help="Show the candidates, and store nothing.")
@json_option
def command(paths: tuple[Path, ...], with_prose: bool, dry_run: bool, as_json: bool) -> int:
    """Make candidates of the instructions that can be enforced, of a JSON export or of a CauterRule project."""
    project = open_project()
    imported, agent_runs = import_paths(project, paths or [project.root], dry_run, with_prose), 0
    if imported.transcripts and not dry_run:
        ingested = ingest(project, imported.transcripts)
        # A folder of agent runs may hold a README or a .gitkeep, which is no fault.
        unread = [str(each) for each in ingested.skipped if each.path.endswith((".json", ".jsonl"))]
        imported = imported._replace(problems=imported.problems + unread, files=imported.files + ingested.files)
        agent_runs = ingested.agent_runs
    for problem in imported.problems:
        warn(f"left out {problem}")
    if as_json:
        rows = [
            {"id": each["id"], "origin": each["provenance"]["origin"], "rule": each} for each in imported.candidates
        ]
        skipped = [each._asdict() for each in imported.skipped]
        say_json({"candidates": rows, "skipped": skipped, "problems": imported.problems, "trajectories": agent_runs})
    else:
        _report(imported, agent_runs, dry_run)
    return 1 if imported.problems else 0


def _report(imported: Imported, agent_runs: int, dry_run: bool) -> None:
    candidates = sorted(imported.candidates, key=lambda each: "guard" not in each["do"])
    rows = [(each["do"].get("guard", "text"), each["id"], each["provenance"]["origin"]) for each in candidates]
    say_table([(level, name, one_line(str(origin), 40)) for level, name, origin in rows[:_MOST_SHOWN]])
    if more := candidates[_MOST_SHOWN:]:
        say(f"and {len(more):,} more: see {'--json' if dry_run else '`cauter list --candidates`'}")
    guards = counted(sum("guard" in each["do"] for each in candidates), "guard")
    verb = "Would add" if dry_run else "Added"
    say(f"{verb} {counted(len(candidates), 'candidate')} from {counted(imported.files, 'file')}, with {guards}.")
    if agent_runs:
        say(f"Added {counted(agent_runs, 'agent run')} to history.")
    reasons = Counter("already known" if " as " in reason else reason for _, reason in imported.skipped)
    if left := reasons.pop(PROSE, 0):
        note(f"Left {counted(left, 'passage')} of prose in place. `cauter learn --model` drafts guards from that.")
    for reason, number in reasons.items():
        note(f"Skipped {number:,}: {reason}.")
    if not imported.files:
        note("Found no instruction file, such as AGENTS.md, and no CauterRule project. Name a file.")
    elif candidates and not dry_run:
        note("Next: `cauter show ID`, then `cauter promote ID` or `cauter reject ID`.")
