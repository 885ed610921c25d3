"""`cauter pack install`, `update` and `remove`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from cauterule_packs.cli.common import addressed, chosen_project, refresh_exported, user_option
from cauterule_packs.cli.output import json_option, note, say, say_json, say_labelled, warn
from cauterule_packs.documents.load import Source
from cauterule_packs.packs import install as installing
from cauterule_packs.packs.changes import PackGuard, changed_fields
from cauterule_packs.packs.outdated import update_notice
from cauterule_packs.packs.plan import PackStep, Plan
from cauterule_packs.packs.settled import NOTHING_TO_INSTALL
from cauterule_packs.packs.signing import signers_in
from cauterule_packs.project import Project
from cauterule_packs.review.deliver import Mode, deliver
from cauterule_packs.review.pack_update import new_fix, pack_update
from cauterule_packs.rules.files import rule_files
from cauterule_packs.rules.rule import Guard
from cauterule_packs.text import counted, one_line

offline_option = click.option("--offline", is_flag=True, help="Use the cache, and ask no server.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would be done, and change nothing.")
signers_option = click.option(
    "--signers",
    metavar="FILE",
    callback=lambda _, __, path: () if path is None else signers_in(Source.read(Path(path))),
    help="Take only a release that one of these keys signed, in git's allowed-signers format.",
)
_force_option = click.option("--force", is_flag=True, help="Discard hand edits to these packs.")
_GUARD_LABELS = {Guard.DENY: "stops", Guard.ASK: "asks", Guard.FIX: "rewrites", Guard.WARN: "warns"}


@click.command("install")
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--as", "alias", default="", metavar="NAME", help="Install the pack under this name.")
@click.option("--ref", "branch", default="", metavar="BRANCH", help="Follow a branch, and not version tags.")
@signers_option
@click.option("--frozen", is_flag=True, help="Install exactly what the pins say, or fail.")
@offline_option
@dry_run_option
@_force_option
@user_option
@json_option
def install(sources: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Install packs and what they require. With no source, restore what the pins say.

    A SOURCE is a bundled pack's name, a path that starts with ./, ../ or /, or URL[//folder][@version], where the
    version is a range, a tag or a commit.
    """
    project = chosen_project()
    plan = installing.install(project, sources, **options)
    has_packs = project.packs_folder.is_dir() and any(project.packs_folder.iterdir())
    idle = NOTHING_TO_INSTALL if has_packs else "No packs are pinned. Try `cauter pack install git`."
    _report(plan, as_json, options["dry_run"], idle)
    _note_copies(project, plan)
    if plan.steps and not options["dry_run"] and not options["frozen"]:
        refresh_exported(project)
    if not options["dry_run"] and (notice := update_notice(project)):
        note(addressed(notice))


@click.command("update")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--branch", "on_branch", is_flag=True, help="Commit the update on a branch, and leave these files alone.")
@click.option("--pr", "as_pr", is_flag=True, help="The same, then push it and open a pull request.")
@click.option("--latest", is_flag=True, help="Cross a major version: move the range to the latest release.")
@click.option("--accept", is_flag=True, help="Trust the named packs although a tag has moved or a hash has changed.")
@offline_option
@dry_run_option
@_force_option
@user_option
@json_option
def update(names: tuple[str, ...], on_branch: bool, as_pr: bool, dry_run: bool, as_json: bool, **options: Any) -> int:
    """Move packs to the newest versions that their ranges allow.

    With no NAME, all of them. Shows which rules are added, changed and removed. A pack whose source is out of reach
    stays as it is, and the others move.
    """
    project = chosen_project()
    on_branch = on_branch or as_pr
    if on_branch and project.is_user:
        raise click.UsageError("Personal packs are updated in place. Leave out --branch and --pr.")
    plan = installing.update(project, names, dry_run=dry_run or on_branch, **options)
    proposal = _proposed(project, plan, as_pr) if plan.steps and on_branch and not dry_run else {}
    idle = "Nothing newer fits the ranges of this project and its packs. `cauter pack update --latest` looks beyond."
    errors = {name: str(error) for name, error in plan.unreachable.items()}
    more = {"branch": None, "url": None, **proposal, "errors": errors}
    _report(plan, as_json, dry_run, "No pack was updated." if errors else idle, more)
    _note_copies(project, plan)
    if plan.steps and not dry_run and not on_branch:
        refresh_exported(project)
    for name, error in errors.items():
        warn(f"{name} was left as it is: {error}")
    return max((error.exit_code for error in plan.unreachable.values()), default=0)


@click.command("remove")
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@dry_run_option
@_force_option
@user_option
@json_option
def remove(names: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Remove packs, and those that only they needed."""
    project = chosen_project()
    _report(installing.remove(project, names, **options), as_json, options["dry_run"], "Nothing to remove.")
    if not options["dry_run"]:
        refresh_exported(project)


def _note_copies(project: Project, plan: Plan) -> None:
    """Rules that `pack move` put into a pack stay local too, until it is run again."""
    added = [rule for step in plan.steps for rule in step.rules.added]
    own = {path.stem for path in rule_files(project.rules_folder)} if added else set()
    if copies := [rule.name for rule in added if rule.name in own]:
        remedy = "If they were moved to this pack, run `cauter pack move` again as before, and it deletes those copies."
        note(addressed(f"Also in .cauterule/rules: {one_line(', '.join(copies), 200)}. {remedy}"))


def _proposed(project: Project, plan: Plan, as_pr: bool) -> dict[str, str | None]:
    delivery = deliver(project, pack_update(project, plan), Mode.PR if as_pr else Mode.BRANCH)
    note(f"Your files are as they were. The update: {delivery.message}")
    return {"branch": delivery.branch, "url": delivery.url}


def _report(plan: Plan, as_json: bool, dry_run: bool, idle: str, more: dict[str, Any] | None = None) -> None:
    if as_json:
        say_json({"changes": [step.as_json() for step in plan.steps], "warnings": plan.warnings, **(more or {})})
    elif not plan.steps:
        say(addressed(idle))
    else:
        for step in plan.steps:
            _say_step(step)
        say_choices({step.name: step.guards for step in plan.steps})
    for warning in plan.warnings:
        warn(addressed(warning))
    if dry_run and plan.steps:
        note("This was a dry run: nothing was changed.")
    elif any(step.action == "repaired" for step in plan.steps):
        note("Run `git add .cauterule/packs` to mark these conflicts as resolved.")


def _say_step(step: PackStep) -> None:
    say_labelled(step.action, "yellow" if step.action in ("removed", "downgraded") else "green", _summary(step))
    if step.pin and step.pin.signer:
        say(f"  signed by {step.pin.signer}")
    if step.action in ("updated", "downgraded"):
        for each in step.weakened:
            say(f"  weakened {each.id}: {each.how}", "yellow")
        for rule in step.rules.added:
            say(f"  added    {rule.id}: {one_line(rule.trigger)}{new_fix(None, rule)}")
        for old, new in step.rules.changed:
            say(f"  changed  {new.id}: {', '.join(changed_fields(old, new))}{new_fix(old, new)}")
        for rule in step.rules.removed:
            say(f"  removed  {rule.id}: {one_line(rule.trigger)}")
    say_guards(step.guards)


def say_guards(guards: Sequence[PackGuard]) -> None:
    for level, label in _GUARD_LABELS.items():
        for guard in (each for each in guards if each.level == level):
            say(f"  {label:8} {guard.id}: {one_line(guard.trigger)}")


def say_choices(guards: Mapping[str, Sequence[PackGuard]]) -> None:
    """What the config can change about the guards of these packs."""
    if packs := ", ".join(name for name in guards if any(each.needs for each in guards[name])):
        say(addressed(f"To let a guard rewrite a command unasked, add `rewrite: [{packs}]` to .cauterule/config.yaml."))
    if packs := ", ".join(name for name in guards if any(each.level == Guard.ASK for each in guards[name])):
        say(f"Where a guard asks, a person can allow the call. `deny: [{packs}]` in the config stops it every time.")


def _summary(step: PackStep) -> str:
    if step.action == "pinned" and step.pin:
        return f"{step.title}: " + (f"wanted {step.pin.spec}" if step.pin.spec else "kept, as another pack needs it")
    if step.action == "installed" and step.pin:
        why = "" if step.pin.spec else ", as a dependency"
        return f"{step.title}: {counted(len(step.rules.added), 'rule')}{why}"
    return step.title
