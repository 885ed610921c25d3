from pathlib import Path

import click

from cauterule_packs.cli.common import refresh_exported
from cauterule_packs.cli.extraction import extraction_json, print_extraction
from cauterule_packs.cli.ingest import ingest_aloud, refuse_if_unread, summary
from cauterule_packs.cli.model import print_preview, report_on_model, suggest_a_model
from cauterule_packs.cli.output import json_option, note, say, say_json
from cauterule_packs.cli.promotion_options import mode_options
from cauterule_packs.errors import FindingError
from cauterule_packs.learn.live_check import DEFAULT_SECONDS, LiveOptions
from cauterule_packs.learn.llm_client import VARIABLE, chosen_model
from cauterule_packs.learn.llm_drafts import Preview
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.project import open_project
from cauterule_packs.review.deliver import Mode
from cauterule_packs.review.privacy import NeedsAPersonError
from cauterule_packs.rules.config import read_config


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
@click.option("--live", is_flag=True, help="Also prove repairs by making recorded failures happen again, in a sandbox.")
@click.option(
    "--budget",
    type=click.IntRange(min=1),
    metavar="SECONDS",
    help=f"The time for --live, which it implies. The costliest failures go first.  [default: {DEFAULT_SECONDS}]",
)
@click.option("--failure", metavar="KEY", help="Replay only this failure. Implies --live.")
@click.option(
    "--model",
    metavar="KIND:NAME",
    help="Have a model draft rules from instruction files, people's words and repeated failures: "
    f"agent:NAME, cmd:PROGRAM, openai:NAME, anthropic:NAME or ollama:NAME. [{VARIABLE}]",
)
@click.option("--dry-run", is_flag=True, help="Show what the model would be sent. Send and promote nothing.")
@click.option("--all", "everything", is_flag=True, help="List every candidate and repeated failure, with its key.")
@json_option
def command(
    paths: tuple[Path, ...],
    mode: Mode | None,
    live: bool,
    budget: int | None,
    failure: str | None,
    model: str | None,
    dry_run: bool,
    everything: bool,
    as_json: bool,
) -> None:
    """Find the instructions that agents break and the failures that they repeat, and write a rule for each.

    With no PATHS, reads this repository's local agent transcripts. Nothing is promoted without one of the flags.
    """
    project = open_project()
    chosen = chosen_model(model, read_config(project).section("model"))
    if dry_run and chosen is None:
        note(f"No model is named by --model or {VARIABLE}, so nothing would be sent.")
    ingested = ingest_aloud(project, paths, history_will_do=True)
    refuse_if_unread(ingested, paths)
    if ingested.files:
        note(summary(ingested))
    replaying = LiveOptions(budget or DEFAULT_SECONDS, failure or "", note) if live or budget or failure else None
    options = Options(mode=mode, live=replaying, model=chosen, dry_run=dry_run, tell=note)
    learned = learn(project, options)
    report_on_model(learned.model)
    if any(not each.branch for each in learned.promotions):
        refresh_exported(project)
    if as_json:
        promotions = [each._asdict() for each in learned.promotions]
        asked = learned.model and learned.model.as_json()
        more = {"promotions": promotions, "model": asked, "personal": [each._asdict() for each in learned.offers]}
        say_json({**extraction_json(project, learned.extraction), **more})
    else:
        print_extraction(project, learned.extraction, learned.promotions, everything)
        if isinstance(learned.model, Preview):
            print_preview(learned.model)
        elif chosen is None:
            suggest_a_model(project)
        for offer in learned.offers:
            say(f"\n{offer.text}")
    waiting = [each for each in learned.refusals if isinstance(each, NeedsAPersonError)]
    for each in waiting if as_json else ():  # the screen has said it
        note(str(each))
    if refusals := [each for each in learned.refusals if each not in waiting]:
        raise FindingError("\n".join(dict.fromkeys(map(str, refusals))))
