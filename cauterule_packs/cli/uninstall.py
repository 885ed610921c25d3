import os

import click

from cauterule_packs.cli.common import chosen_project, user_option
from cauterule_packs.cli.output import confirm, json_option, note, say, say_json, say_table
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.safety.redaction import redact
from cauterule_packs.setup.agents import installed_agents
from cauterule_packs.setup.uninstall import plan_uninstall, shared_ref

_WITHDRAW = "`cauter sync --withdraw`"


@click.command(
    "uninstall",
    epilog="""\b
Examples:
  cauter uninstall            from this clone
  cauter uninstall --user     from your home folder""",
)
@user_option
@click.option("--rules", "with_rules", is_flag=True, help="Also remove your rules, packs and config.")
@click.option("--leave-shared", is_flag=True, help="Go on although `cauter sync` has evidence on a remote.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
@click.option("--dry-run", is_flag=True, help="Only list what would go.")
@json_option
def command(with_rules: bool, leave_shared: bool, yes: bool, dry_run: bool, as_json: bool) -> int:
    """Remove all that cauter put into this clone: hooks, exports, branches, history and state. It is listed first.

    From a file that holds anything else, only our part goes. Your rules stay. Nothing is committed or pushed.
    """
    project = chosen_project()
    plan = plan_uninstall(project, with_rules)
    rows = list(dict.fromkeys((each.kind, name) for each in plan.removals for name in each.names))  # worktrees share
    if shared := shared_ref(project):
        remote, ref = redact(shared[0]), shared[1]
        deleting = f"`git push {remote} --delete {ref}`" if leave_shared else _WITHDRAW
        plan.kept.append((f"{ref} on {remote}", f"your shared evidence; {deleting} deletes it"))
    if not as_json:
        say("To remove (from a file that holds more, only cauter's part):" if rows else "There is nothing to remove.")
        say_table(rows, indent="  ")
        for name, reason in plan.kept:
            say(f"Kept: {name} ({reason}).")
    if shared and not leave_shared and not dry_run:
        raise FindingError(
            f"nothing was removed: without its state, this clone could not take back what it has shared. "
            f"Run {_WITHDRAW} first, or add --leave-shared."
        )
    goes = bool(rows) and not dry_run and (yes or _confirmed(as_json))
    if goes:
        plan.carry_out()
    if as_json:
        items = [{"kind": kind, "name": name} for kind, name in rows]
        say_json({"items": items, "kept": [{"name": name, "reason": why} for name, why in plan.kept], "removed": goes})
    elif goes:
        say("Removed.")
    if goes and not project.is_user and installed_agents(project.user):
        note("Your agents' user settings still call cauter here. `cauter uninstall --user` removes that.")
    return 1 if rows and not dry_run and not goes else 0


def _confirmed(as_json: bool) -> bool:
    if as_json or not os.isatty(0):
        raise CauterError(
            "nothing was removed, as there is nobody to ask. Add --yes, or --dry-run to only see the list."
        )
    return confirm("Remove all this? History cannot be brought back.")
