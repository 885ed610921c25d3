import click

from cauterule_packs.cli.output import json_option, note, say, say_json, say_labelled, warn
from cauterule_packs.grounding import embeddings
from cauterule_packs.project import open_project
from cauterule_packs.review.ground import GroundedRule, additions, ground_rules
from cauterule_packs.review.select import select_rules
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.text import counted


def _download(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:  # completing a line also parses it
        note(f"Fetching {embeddings.MODEL} from Hugging Face.")
        embeddings.download()


download_option = click.option(
    "--download",
    is_flag=True,
    expose_value=False,
    callback=_download,
    help="First download the embedding model (90 MB).",
)


@click.command("ground")
@click.argument("names", nargs=-1, metavar="[RULE]...")
@click.option("--write", is_flag=True, help="Save what is proposed, unless the rule then fails.")
@download_option
@json_option
def command(names: tuple[str, ...], write: bool, as_json: bool) -> int:
    """Give a rule that has only words a pattern and a fix, from the known failure that it means, and test it.

    A RULE is an id, a file or a folder. The default is the text-only ones among the active rules and the candidates.
    Exits 1 if a rule gets no pattern.
    """
    project = open_project()
    rules, problems = select_rules(names, project)
    for problem in problems:
        warn(f"left out {problem}")
    text_only = [rule for rule in rules + ([] if names else Candidates(project).waiting()) if rule.is_text_only]
    if names and len(text_only) < len(rules):
        note(f"Left alone, as they have a pattern already: {counted(len(rules) - len(text_only), 'rule')}.")
    results, used_embeddings, why_words_alone = ground_rules(project, text_only, write)
    if as_json:
        say_json({"results": [each.as_json() for each in results], "embeddings": used_embeddings})
    else:
        for each in results:
            _print(each)
        if not text_only and not names:
            note("No rule or candidate here is text-only.")
        elif why_words_alone:
            note(f"Only words were compared: {why_words_alone}.")
    return int(bool(problems) or any(each.grounding.cause for each in results))


def _print(result: GroundedRule) -> None:
    rule, grounding, judgement, saved = result
    say_labelled("found" if judgement else "no pattern", "green" if judgement else "yellow", rule.id)
    say(f"    {grounding.reason}")
    if judgement is None:
        say(f"    next step: {grounding.remedy}")
        return
    for field, value in additions(rule, grounding.rule).items():
        say(f"    {'.'.join(field)}: {value if isinstance(value, str) else ', '.join(value)}")
    say(f"    replay: {judgement.label}" + "".join(f": {each.reason}" for each in judgement.objections[:1]))
    if saved:
        say(f"    written to {saved}")
