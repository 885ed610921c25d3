"""`cauter fleet report`."""

from pathlib import Path

from cauterule_packs.cli.common import refuse_to_overwrite
from cauterule_packs.cli.output import note, progress, say, say_json, say_table, warn
from cauterule_packs.cli.report import print_summary
from cauterule_packs.files import write_atomically
from cauterule_packs.fleet.report import fleet_report, name_of
from cauterule_packs.fleet.repositories import shown
from cauterule_packs.reports.html import TITLE, page
from cauterule_packs.reports.summary import FIGURES, Summary, moment_of, together


def show_report(urls: list[str], since: str | None, page_file: Path | None, as_json: bool) -> int:
    if page_file:
        refuse_to_overwrite(page_file, TITLE)
    with progress("Fetching", len(urls)) as advance:
        summaries, errors = fleet_report(urls, moment_of(since), advance)
    whole = together(summaries.values(), "")
    if page_file and summaries:
        write_atomically(page_file, page(list(summaries.values()), left_out=list(map(name_of, errors))))
        note(f"Wrote {page_file}.")
    if as_json:
        rows = [{"url": shown(url), **_figures(summaries.get(url)), "error": errors.get(url)} for url in urls]
        say_json({**whole.as_json(), "runs": whole.agent_runs, "repositories": rows})
    elif summaries and not page_file:
        print_summary(whole)
        say()
        cells = [[each.name, *(f"{count:,}" for count in _figures(each).values())] for each in summaries.values()]
        say_table(cells, ["repository", *(key.replace("_", " ") for key in _figures(None))])
    if summaries and not whole.agent_runs:
        note(f"No clone has shared an agent run{whole.span}. Each developer opts in with `cauter sync`.")
    for url, error in errors.items():
        warn(f"{shown(url)} is left out: {error}")
    return int(bool(errors))


def _figures(summary: Summary | None) -> dict[str, int | None]:
    return {"runs": summary.agent_runs, **summary.totals} if summary else dict.fromkeys(("runs", *FIGURES))
