"""`cauter fleet`."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import click

from cauterule_packs.cli.output import json_option, note, progress, say, say_json, say_labelled, say_table
from cauterule_packs.fleet.baseline import Baseline, read_baseline
from cauterule_packs.fleet.compliance import Inspector
from cauterule_packs.fleet.repositories import read_list, shown
from cauterule_packs.fleet.status import Status, fleet_status
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.text import counted, one_line

_list_argument = click.argument("listing", metavar="LIST", type=click.Path(path_type=Path))
_baseline_option = click.option("--baseline", metavar="FILE|URL//PATH", help="What every repository must have.")


@click.group("fleet")
def command() -> None:
    """Look after many repositories. LIST is a file with a git URL on each line."""


@command.command("status")
@_list_argument
@_baseline_option
@json_option
def status(listing: Path, baseline: str | None, as_json: bool) -> int:
    """Show each repository's packs, which are behind, and which guards are weakened.

    Exits 1 if a repository cannot be read, or falls short of the baseline.
    """
    with _surveyed(listing, baseline) as (rows, _):
        if as_json:
            say_json({"repositories": [each.as_json() for each in rows]})
        else:
            _say_statuses(rows, bool(baseline))
        return int(any(each.error or each.compliance.problems for each in rows))


@command.command("update")
@_list_argument
@click.option("--pr", "as_pr", is_flag=True, help="Open a pull request for each branch.")
@_baseline_option
@click.option("--latest", is_flag=True, help="Go to a new major version at once, past the releases that are in range.")
@click.option("--dry-run", is_flag=True, help="Show what would be proposed, and push nothing.")
@json_option
def update(listing: Path, baseline: str | None, as_json: bool, **flags: bool) -> int:
    """Push a branch with the update to each repository that is behind.

    With a baseline, the branch also brings the packs, signers and hooks that it asks for. No default branch is changed.
    """
    from cauterule_packs.fleet.update import Options, fleet_update  # slow to import

    with _surveyed(listing, baseline) as (statuses, inspector), progress("Updating", len(statuses)) as advance:
        rows = fleet_update(statuses, inspector, Options(**flags), advance)
    if as_json:
        say_json({"repositories": [each.as_json() for each in rows]})
    for row in () if as_json else (each for each in rows if each.branch or each.error or each.message != "up to date"):
        say(shown(row.url), bold=True)
        for step in row.plan.steps:
            say(f"  {step.action} {step.title}" + "".join(f"\n    weakens {each.id}" for each in step.weakened))
        say("\n".join(f"  {line}" for line in (row.message, row.error and f"error: {row.error}") if line))
    failed, proposed = (sum(bool(getattr(each, key)) for each in rows) for key in ("error", "branch"))
    note(f"{counted(len(rows), 'repository', 'repositories')}: {proposed} with an update, {failed} with an error.")
    return int(bool(failed))


@command.command("report")
@_list_argument
@click.option("--since", metavar="WHEN", help="Only from this date on, or the last 30d or 12w.")
@click.option("--html", "page_file", type=click.Path(path_type=Path, dir_okay=False), help="Write it as one HTML page.")
@json_option
def report(listing: Path, since: str | None, page_file: Path | None, as_json: bool) -> int:
    """Show what the guards stopped and corrected, from what `cauter sync` has shared in each repository."""
    from cauterule_packs.cli.fleet_report import show_report  # slow to import

    return show_report(read_list(listing), since, page_file, as_json)


@contextlib.contextmanager
def _surveyed(listing: Path, baseline: str | None) -> Iterator[tuple[list[Status], Inspector]]:
    urls = read_list(listing)
    with Catalog(Path.cwd()) as catalog:
        inspector = Inspector(read_baseline(baseline, catalog) if baseline else Baseline(), catalog)
        with progress("Fetching", len(urls)) as advance:
            rows = fleet_status(urls, inspector, advance)
        yield rows, inspector


def _say_statuses(rows: list[Status], has_baseline: bool) -> None:
    counts = {
        "with weakened guards": sum(bool(each.compliance.weakened) for each in rows),
        "behind": sum(bool(each.behind) for each in rows),
        **({"short of the baseline": sum(bool(each.compliance.problems) for each in rows)} if has_baseline else {}),
        "with an error": sum(bool(each.error) for each in rows),
    }
    summary = ", ".join(f"{number} {what}" for what, number in counts.items())
    say(f"{counted(len(rows), 'repository', 'repositories')}: {summary}.\n")
    say_table([_cells(each) for each in rows], ("repository", "packs", "hooks", "weakened"))
    for row in (each for each in rows if each.error or each.compliance.found):
        say(f"\n{shown(row.url)}", bold=True)
        for problem in row.compliance.found:
            say(f"  {problem.message}")
        if row.error:
            say_labelled("  error:", "red", row.error)


def _cells(row: Status) -> list[str]:
    latest = {each.name: f" (behind {each.latest})" for each in row.behind}
    packs = ", ".join(f"{name} {version}{latest.get(name, '')}" for name, version in row.versions.items())
    if row.error and not packs:
        return [shown(row.url), "error", "", ""]
    weakened = [*sorted(row.compliance.weakened), *(f"{each} (waived)" for each in row.compliance.waived)]
    agents = ", ".join(row.standing.agents)
    return [shown(row.url), packs or "none", agents or "none", one_line(", ".join(weakened), 80)]
