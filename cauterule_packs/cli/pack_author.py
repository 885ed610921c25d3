"""`cauter pack new`, `move`, `merge` and `publish`."""

import functools
from pathlib import Path

import click

from cauterule_packs.cli.common import chosen_project, refresh_exported, user_option
from cauterule_packs.cli.output import json_option, note, progress, say, say_json, say_labelled, warn
from cauterule_packs.cli.pack_install import dry_run_option, offline_option
from cauterule_packs.cli.pack_query import looked_up
from cauterule_packs.cli.sandbox_required import refuse_without_sandbox, require_sandbox_option
from cauterule_packs.cli.verdicts import print_judgements
from cauterule_packs.errors import FindingError
from cauterule_packs.packs import authoring
from cauterule_packs.packs.contents import rule_paths
from cauterule_packs.packs.merge import merge_packs
from cauterule_packs.project import Project, find_project
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.verdict import PASS, Judgement
from cauterule_packs.review import publish as publishing
from cauterule_packs.review.move import move_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.sandbox.shell import Setting
from cauterule_packs.text import counted

_name_option = click.option("--name", default="", help="The pack's name. By default, the folder's.")


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
@_name_option
@click.option("--from-project", is_flag=True, help="Copy this project's own rules into it.")
@click.option("--tag", "tags", multiple=True, help="Copy only the project's rules with this tag.")
@user_option
def new(folder: Path, name: str, from_project: bool, tags: tuple[str, ...]) -> None:
    """Start a pack in FOLDER."""
    name = authoring.name_for(folder, name)
    rules = authoring.project_rule_files(chosen_project(), tags) if from_project or tags else {}
    authoring.write_pack(folder, authoring.empty_pack(name) | rules)
    say(f"Created the pack {name} in {folder}, with {counted(len(rule_paths(rules)), 'rule')}.")
    note(f"In {folder}, `cauter new ID` starts a rule. Commit, and `cauter pack publish` tags the first version.")


@click.command("move")
@click.argument("names", nargs=-1, metavar="[RULE]...")
@click.option("--into", "folder", required=True, type=click.Path(path_type=Path), help="A pack's folder, or a new one.")
@_name_option
@click.option("--force", is_flag=True, help="Move inconclusive rules too, without proof.")
@dry_run_option
@user_option
@json_option
def move(names: tuple[str, ...], folder: Path, name: str, force: bool, dry_run: bool, as_json: bool) -> int:
    """Move this project's proven rules into a pack, with their evidence.

    With no RULE, all that are proven. A local file is deleted only once the project has the rule from the pack: at
    once if the pack lies in this repository. Nothing is committed. Exits 1 if a named rule stays, or all do.
    """
    project = chosen_project()
    judge = functools.partial(_replayed, project=project, live=True)
    result = move_rules(project, names, folder, judge, pack_name=name, force=force, dry_run=dry_run)
    if result.removed:
        refresh_exported(project)
    if as_json:
        say_json({"path": str(folder), **result._asdict()})
    else:
        for rule_id, support in result.added.items():
            say_labelled("added  ", "green", f"{result.name}/{rule_id}: {support}")
        for rule_id in result.removed:
            say_labelled("removed", "green", f"{rule_id}: this project has it from the pack")
        for rule_id, why in result.kept.items():
            say_labelled("kept   ", "yellow", f"{rule_id}: {why}")
    for line in result.notes:
        note(line)
    publish_it = f"`cauter pack publish {folder} --push`"
    if dry_run:
        note("This was a dry run: nothing was changed.")
    elif result.waiting:
        note(
            f"{result.name} {result.version} holds {counted(len(result.waiting), 'rule')} of this project. Commit it, "
            f"run {publish_it}, and install or update it here. This command then deletes the local copies."
        )
    elif result.added:
        note(f"Commit this. Then {publish_it} offers {result.name} {result.version} to other repositories.")
    return int(bool(result.kept) and (bool(names) or not (result.removed or result.waiting)))


@click.command("merge")
@click.argument("sources", nargs=-1, required=True, metavar="NAME|SOURCE...")
@click.option("--into", "folder", required=True, type=click.Path(path_type=Path), help="The new pack's folder.")
@_name_option
@click.option("--prefer", multiple=True, metavar="PACK", help="Where rules conflict, keep this pack's.")
@offline_option
@dry_run_option
@user_option
@json_option
def merge(
    sources: tuple[str, ...],
    folder: Path,
    name: str,
    prefer: tuple[str, ...],
    offline: bool,
    dry_run: bool,
    as_json: bool,
) -> None:
    """Merge packs into a new one. Installed packs come with your overrides, and without what you have disabled."""
    name = authoring.name_for(folder, name)
    parts, config = looked_up(sources, offline)
    merged = merge_packs(name, parts, config, prefer)
    if not dry_run:
        authoring.write_pack(folder, merged.files)
    if as_json:
        say_json({"name": name, "path": str(folder), "rules": merged.rules, "notes": merged.notes})
        return
    verb = "Would create" if dry_run else "Created"
    say(f"{verb} the pack {name} in {folder}, with {counted(merged.rules, 'rule')}.")
    for line in merged.notes:
        say(f"  {line}")


@click.command("publish")
@click.argument("folder", default=".", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--sign", is_flag=True, help="Sign the tag as git is set up to. --signers checks SSH signatures.")
@click.option("--push", is_flag=True, help="Push the tag, and nothing else.")
@click.option("--no-sandbox", is_flag=True, help="Run scenarios with your own rights. Read them first.")
@require_sandbox_option
@dry_run_option
@json_option
def publish(
    folder: Path, sign: bool, push: bool, no_sandbox: bool, require_sandbox: bool, dry_run: bool, as_json: bool
) -> None:
    """Check the pack in FOLDER, and tag its version.

    It is validated and replayed, and its version must be a large enough step from the last.
    """

    def judge(rules: list[Rule]) -> list[Judgement]:
        judgements = _replayed(rules, find_project(folder), confined=not no_sandbox)
        if require_sandbox:
            refuse_without_sandbox(judgements)
        return judgements

    result = publishing.publish(folder, judge, push, dry_run, sign)
    publication, judgements = result.publication, result.judgements
    for problem in result.warnings:
        warn(str(problem))
    if as_json:
        manifest = publication.manifest
        facts = {"name": manifest.name, "version": manifest.version, "previous": publication.previous}
        outcome = {"tag": publication.tag, "tagged": result.is_done, "pushed": result.is_done and push}
        say_json({**facts, **outcome, "results": [each.as_json() for each in judgements]})
    else:
        print_judgements(judgements)
    if failed := len(result.failed):
        raise FindingError(f"{counted(failed, 'rule')} failed in replay, so nothing was tagged. Fix or remove them.")
    if unproven := sum(each.verdict != PASS for each in judgements):
        warn(f"{counted(unproven, 'rule')} of {len(judgements)} could not be proven.")
    if not as_json:
        say(_outcome(result))


def _replayed(rules: list[Rule], project: Project | None, live: bool = False, confined: bool = True) -> list[Judgement]:
    with progress("Replaying", len(rules)) as advance:
        return judge_rules(rules, project, live=live, advance=advance, setting=Setting(confined=confined))


def _outcome(result: publishing.Published) -> str:
    tag = result.publication.tag
    if not result.is_done:
        return f"Every check passed for {tag}. This was a dry run: nothing was tagged or pushed."
    if result.remote:
        return f"Published {tag} to {result.remote}."
    done = f"{tag} is tagged already" if result.publication.is_tagged else f"Tagged {tag}"
    return f"{done}. Nothing was pushed: run this again with --push to share it."
