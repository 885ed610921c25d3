"""`cauter sync`, when it has work to do."""

import json

from cauterule_packs.cli.common import at_most_one
from cauterule_packs.cli.output import note, say, say_json
from cauterule_packs.cli.sync import say_synced
from cauterule_packs.project import Project, open_project
from cauterule_packs.sync.exchange import preview, sync, withdraw
from cauterule_packs.sync.identity import Identity
from cauterule_packs.text import counted


def carry_out(remote: str | None, dry_run: bool, fetch_only: bool, withdrawing: bool, as_json: bool) -> None:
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
    say_synced(result, send, as_json)
    if as_json:
        return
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
