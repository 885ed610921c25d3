import click

from cauterule_packs.cli.output import json_option, say, say_json, warn
from cauterule_packs.project import open_project
from cauterule_packs.sync.idle import Synced, idle_sync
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
    if not (dry_run or fetch_only or withdrawing) and (result := idle_sync(open_project(), remote)):
        say_synced(result, True, as_json)
        return
    from cauterule_packs.cli.sync_exchange import carry_out  # slow to import

    carry_out(remote, dry_run, fetch_only, withdrawing, as_json)


def say_synced(result: Synced, send: bool, as_json: bool) -> None:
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
