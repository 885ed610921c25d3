from pathlib import Path

import click

from cauterule_packs.cli.extraction import extraction_json, print_extraction
from cauterule_packs.cli.ingest import ingest_aloud, summary
from cauterule_packs.cli.output import json_option, note, progress, say_json
from cauterule_packs.cli.promotion_options import chosen_mode, mode_options
from cauterule_packs.errors import FindingError
from cauterule_packs.project import open_project
from cauterule_packs.review.loop import learn


@click.command(
    "learn",
    epilog="""\b
Examples:
  cauter learn                     what do the agents here keep getting wrong?
  cauter learn --branch            put each rule that passes on a branch
  cauter learn team-logs/ --pr     from teammates' transcripts, as pull requests""",
)
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@mode_options
@click.option("--all", "everything", is_flag=True, help="List every repeated failure.")
@json_option
def command(paths: tuple[Path, ...], commit: bool, branch: bool, pr: bool, everything: bool, as_json: bool) -> None:
    """Read transcripts, write a rule for each repeated failure that has a fix, and judge it.

    With no PATHS, reads this repository's local agent transcripts. Nothing is promoted without one of the flags.
    """
    mode = chosen_mode(commit=commit, branch=branch, pr=pr)
    project = open_project()
    ingested = ingest_aloud(project, paths)
    if ingested.files:
        note(summary(ingested))
    learned = learn(project, None, mode, progress=progress)
    if as_json:
        promotions = [each._asdict() for each in learned.promotions]
        say_json({**extraction_json(project, learned.extraction), "promotions": promotions})
    elif learned.extraction.trajectories:
        print_extraction(project, learned.extraction, learned.promotions, everything)
    if learned.refusals:
        raise FindingError("\n".join(dict.fromkeys(map(str, learned.refusals))))
