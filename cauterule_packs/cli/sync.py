import json

import click

from cauterule_packs.cli.common import at_most_one
from cauterule_packs.cli.output import json_option, note, say, say_json, warn
from cauterule_packs.project import Project, open_project
from cauterule_packs.sync.exchange import preview, sync, withdraw
from cauterule_packs.sync.identity import Identity
from cauterule_packs.text import counted


@click.command("sync")
@click.argument("remote", required=False)
@click.option("--dry-run", is_flag=True, help="Print exactly what would leave this machine, and send nothing.")
@click.option("--fetch-only", is_flag=True, help="Take in the others' evidence, and send none.")
@click.option("--withdraw", "withdrawing", is_flag=True, help="Delete what this clone has shared, and stop syncing.")
@json_option
def command(remote: str | None, dry_run: bool, fetch_only: bool, withdrawing: bool, as_json: bool) -> None:
    """Push this clone's failures and repairs to a ref of its own on REMOTE, and fetch those of the other clones.

    No prompt, log, name or path outside the repository is sent. Once you have run it, the hooks keep syncing in the
    background, until --withdraw.
    """
    at_most_one(**{"dry-run": dry_run, "fetch-only": fetch_only, "withdraw": withdrawing})
    project = open_project()
    if dry_run:
        _preview(project, remote, as_json)
    elif withdrawing:
        _withdraw(project, remote, as_json)
    else:
        _sync(project, remote, not fetch_only, as_json)


def _sync(project: Project, remote: str | None, send: bool, as_json: bool) -> None:
    is_first = send and not Identity.of(project).by_hand
    result = sync(project, remote, by_hand=True, send=send)
    for ref, why in result.skipped.items():
        warn(f"skipped {ref}: {why}. To remove it: `git push {result.remote} --delete {ref}`.")
    if as_json:
        say_json(result.as_json())
        return
    received = f"{counted(result.received, 'new run')} from {counted(result.clones, 'other clone')}"
    if send:
        say(f"Sent {counted(result.sent, 'run')} to {result.remote}, and received {received}.")
    else:
        say(f"Received {received}, through {result.remote}. Nothing was sent.")
    if is_first:
        note("From now on the hooks sync in the background. To stop and take it all back: `cauter sync --withdraw`.")
    if is_first and not Identity.of(project).has_shared:
        note("History has no run of the last 90 days. `cauter ingest` reads your agents' transcripts.")
    if result.received:
        note("Next: `cauter learn`, or `cauter report`.")


def _preview(project: Project, remote: str | None, as_json: bool) -> None:
    runs = preview(project, remote)
    if as_json:
        say_json({"runs": runs})
        return
    for run in runs:
        say(json.dumps(run, ensure_ascii=False))
    note(f"{counted(len(runs), 'run')} would be sent, and nothing else. Nothing was.")


def _withdraw(project: Project, remote: str | None, as_json: bool) -> None:
    ref = withdraw(project, remote)
    if as_json:
        say_json({"withdrawn": ref})
    elif ref:
        say(f"Deleted {ref}. The other clones drop its evidence at their next sync, and this one syncs no more.")
    else:
        say("The remote has nothing from this clone, which syncs no more.")
