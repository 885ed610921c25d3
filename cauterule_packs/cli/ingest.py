from collections.abc import Sequence
from pathlib import Path

import click

from cauterule_packs.cli.output import json_option, note, say, say_json, warn
from cauterule_packs.errors import CauterError
from cauterule_packs.history.store import History
from cauterule_packs.learn.ingest import Ingested, ingest
from cauterule_packs.project import Project, open_project
from cauterule_packs.reports.retention import expire_history
from cauterule_packs.text import counted

_WARNINGS_SHOWN = 20


@click.command("ingest")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@json_option
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Read transcripts, or folders of them, into history. Only what is new is added.

    With no PATHS, reads the transcripts that the agents on this machine keep of this repository and its
    worktrees. Secrets and home paths are redacted before anything is stored.
    """
    result = ingest_aloud(open_project(), paths)
    if as_json:
        counts = {"trajectories": result.agent_runs, "steps": result.steps, "failures": result.failures}
        say_json({**counts, "hidden_failures": result.hidden, "skipped": [each._asdict() for each in result.skipped]})
    elif result.files:
        say(summary(result))
    refuse_if_unread(result, paths)


def ingest_aloud(project: Project, paths: Sequence[Path], history_will_do: bool = False) -> Ingested:
    """Ingest, and say on stderr what was skipped or that nothing was found."""
    result = ingest(project, paths)
    expire_history(project, _tell)
    for skipped in result.skipped[:_WARNINGS_SHOWN]:
        warn(f"skipped {skipped}")
    if len(result.skipped) > _WARNINGS_SHOWN:
        warn(f"skipped {len(result.skipped) - _WARNINGS_SHOWN:,} more; `cauter ingest --json` names them all")
    if result.without_calls:
        note(f"{counted(result.without_calls, 'transcript')} had no call that cauter can read.")
    if not result.files and paths:
        note(f"No transcripts found in {', '.join(map(str, paths))}.")
    elif not result.files and not (history_will_do and _has_runs(project)):
        places = "".join(f"\n  {place}" for place in result.looked_in)
        note(f"No transcripts of {project.root} found. Looked in:{places}\nName a file or folder to read others.")
    return result


def _has_runs(project: Project) -> bool:
    with History.open(project) as history:
        return bool(history.revisions())


def _tell(text: str) -> bool:
    note(text)
    return True


def refuse_if_unread(result: Ingested, paths: Sequence[Path]) -> None:
    """A folder may have no transcripts yet, but a file that was named was meant to be one."""
    if not result.files and any(not path.is_dir() for path in paths):
        raise CauterError("nothing could be read. Name a transcript of an agent's run, or a folder of them.")


def summary(result: Ingested) -> str:
    read = f"Read {counted(result.files, 'transcript')}"
    if not (result.agent_runs or result.steps or result.failures):
        return f"{read}: nothing new."
    hidden = f" ({result.hidden:,} seen only in the output)" if result.hidden else ""
    return (
        f"{read}: {counted(result.agent_runs, 'new agent run')}, "
        f"{counted(result.steps, 'shell step')}, {counted(result.failures, 'failure')}{hidden}."
    )
