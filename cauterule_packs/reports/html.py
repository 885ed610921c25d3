"""The report as one HTML page that needs no script, font or network."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from cauterule_packs.reports.before_after import BEFORE_AFTER_COLUMNS
from cauterule_packs.reports.guards import ENDINGS
from cauterule_packs.reports.outcomes import RECORD_COLUMNS, busiest
from cauterule_packs.reports.periods import Period
from cauterule_packs.reports.report import KINDS_OF_FAILURE, OVERRIDDEN_REMEDY, Report, recording_line
from cauterule_packs.reports.summary import FIGURES, Summary, together
from cauterule_packs.reports.value import COST_NOTE, HELP_COLUMNS
from cauterule_packs.safety.private import masked
from cauterule_packs.text import counted, one_line

TITLE = "<title>Agent"  # an earlier report may be written over, and no other file


def page(summaries: Sequence[Summary], report: Report | None = None, left_out: Sequence[str] = ()) -> str:
    """For one repository, with its `report`, or for a fleet."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(line=_line, sentence=_sentence, counted=counted, number=_number, tick=_tick)
    return templates.get_template("report.html.j2").render(
        whole=summaries[0] if report else together(summaries, counted(len(summaries), "repository", "repositories")),
        summaries=summaries,
        report=report,
        left_out=left_out,
        busy=busiest(report.records) if report else [],
        figures=FIGURES,
        kinds_of_failure=KINDS_OF_FAILURE,
        endings=ENDINGS,
        before_after_columns=BEFORE_AFTER_COLUMNS,
        record_columns=RECORD_COLUMNS,
        help_columns=HELP_COLUMNS,
        cost_note=COST_NOTE,
        overridden_remedy=OVERRIDDEN_REMEDY,
        recording_line=recording_line,
    )


def _line(text: str, width: int = 300) -> str:
    """The page is made to be passed on, so it holds no host, address or account from a log."""
    return one_line(masked(text), width)


def _sentence(text: str) -> Markup:
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(_line(text)))))


def _number(count: int | None) -> str:
    return "-" if count is None else f"{count:,}"


def _tick(periods: Sequence[Period], series: Iterable[str]) -> int:
    """A round number, four of which reach the highest column."""
    least = max(sum(each.counts[name] for name in series) for each in periods) / 4
    magnitude = 10 ** int(math.log10(max(least, 1)))
    return int(next(step * magnitude for step in (1, 2, 3, 5, 10) if step * magnitude >= least))
