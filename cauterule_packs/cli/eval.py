from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from cauterule_packs.cli.ground import download_option
from cauterule_packs.cli.model import report_on_model
from cauterule_packs.cli.output import json_option, say, say_json, warn
from cauterule_packs.reports.evaluation import EXTRACTION, REPLAY, Score, evaluate
from cauterule_packs.reports.scores import Rate


@click.command(
    "eval",
    epilog="""\b
Examples:
  cauter eval labelled/                            rules learned with no model, and the labels' own
  cauter eval labelled/ --model ollama:llama3.2    also a model
  cauter eval trials/ transcripts/                 rules with an expected.tsv, judged on those transcripts""",
)
@click.argument("corpora", nargs=-1, required=True, metavar="CORPUS...", type=click.Path(exists=True, path_type=Path))
@click.option("--model", "names", multiple=True, metavar="API:NAME", help="Also score this model, sending it failures.")
@click.option("--max-requests", type=click.IntRange(min=1), help="The most requests to each model for each corpus.")
@download_option
@json_option
def command(corpora: tuple[Path, ...], names: tuple[str, ...], max_requests: int | None, as_json: bool) -> None:
    """Score extraction and replay, each apart, and print Markdown tables. History and rules are not touched.

    A CORPUS is a file or folder of transcripts, with or without CauterRule's labels, or a folder with an expected.tsv.
    """
    scores, unmeasured = evaluate(corpora, names, max_requests, warn)
    for score in scores:
        report_on_model(score.answers)
    if as_json:
        say_json({"results": [score.as_json() for score in scores], "not_measured": unmeasured})
    else:
        say("\n".join(_markdown(scores)))
        for name, reason in unmeasured.items():
            say(f"\n{_title(name)} was not measured: {reason}.")


def _markdown(scores: list[Score]) -> Iterator[str]:
    for title, names in (("Extraction", EXTRACTION), ("Replay", REPLAY)):
        yield f"## {title}\n"
        header = ["Corpus", "Extractor", "Runs", "Rules", *map(_title, names)]
        rows = [
            [each.corpus, each.extractor, str(each.runs), str(each.rules)]
            + [_cell(each.rates[name]) if each.measured(name) else "-" for name in names]
            for each in scores
            if any(name in each.rates for name in names)
        ]
        yield from _table(header, rows)
    yield "## Causes\n"
    causes = [
        [each.corpus, each.extractor, cause, _cell(rate)] for each in scores for cause, rate in each.causes.items()
    ]
    yield from _table(["Corpus", "Extractor", "Cause", "Share of rules"], causes)
    yield "Each figure has its 95% Wilson interval and its n. A dash is a figure with nothing to measure it on."


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    table = [[cell.replace("|", "\\|") for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in (table[0], ["-" * width for width in widths], *table[1:]):
        yield "| " + " | ".join(map(str.ljust, row, widths)) + " |"
    yield ""


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize().replace("f1", "F1")


def _cell(rate: Rate) -> str:
    return f"{rate.value:.2f} ({rate.low:.2f}-{rate.high:.2f}, n={rate.n})"
