"""What `learn` and `extract` print."""

from typing import Any

from cauterule_packs.cli.output import say, say_labelled
from cauterule_packs.cli.verdicts import COLOURS
from cauterule_packs.learn.extraction import Extraction
from cauterule_packs.learn.uncovered import Repeat, packs_that_would_help, repeats, uninstalled_rules
from cauterule_packs.project import Project
from cauterule_packs.replay.verdict import Judgement
from cauterule_packs.review.deliver import BRANCH_PREFIX, Delivery
from cauterule_packs.rules.event import SHELL
from cauterule_packs.safety.private import private_fields
from cauterule_packs.text import counted, one_line

_MOST_SHOWN, _MOST_CODE_BUGS_SHOWN = 10, 5


def extraction_json(project: Project, extraction: Extraction) -> dict[str, Any]:
    uninstalled = uninstalled_rules(project, extraction)
    return {
        "results": [judgement.as_json() for judgement in extraction.judgements],
        "waiting": [rule.id for rule in extraction.waiting],
        "repeated": [each.as_json() for each in repeats(project, extraction, uninstalled)],
        "packs": [{"name": name, "failures": met} for name, met in packs_that_would_help(extraction, uninstalled)],
    }


def print_extraction(project: Project, extraction: Extraction, promotions: list[Delivery], everything: bool) -> None:
    failures = sum(len(cluster.failures) for cluster in extraction.clusters)
    say(f"History holds {counted(extraction.agent_runs, 'run')}, with {counted(failures, 'failure')}.")
    promoted = {promotion.id: promotion for promotion in promotions}
    for judgement in extraction.judgements:
        print_candidate(judgement, promoted.pop(judgement.rule.id, None))
    for rule in extraction.waiting:
        fate = promoted[rule.id].message if rule.id in promoted else f"waits on branch {BRANCH_PREFIX}{rule.id}"
        say(f"\n{rule.id}: {fate}")
    uninstalled = uninstalled_rules(project, extraction)
    found = repeats(project, extraction, uninstalled)
    with_a_next_step = [each for each in found if each.remedy and each.state != "on-branch"]
    _print_open(
        "Packs' fixes that keep failing here",
        [each for each in with_a_next_step if each.state == "has-rule"],
        everything,
    )
    _print_open(
        "Repeated failures with no rule yet",
        [each for each in with_a_next_step if each.state != "has-rule"],
        everything,
    )
    _print_set_apart([each for each in found if each.state in ("code-bug", "exploration")], everything)
    if failures and not found:
        say("\nNo failure has happened in two runs yet.")
    if packs := packs_that_would_help(extraction, uninstalled):
        say("\nOfficial packs that would have matched failures here", bold=True)
        for name, met in packs:
            say(f"  cauter pack install {name:<8} {counted(met, 'failure')}")


def print_candidate(judgement: Judgement, promotion: Delivery | None) -> None:
    rule = judgement.rule
    provenance = rule.provenance
    say()
    where = f" ({provenance.project})" if provenance.project else ""
    say_labelled(judgement.verdict, COLOURS[judgement.verdict], rule.id + where)
    say(f"  When: {one_line(rule.trigger, 300)}")
    say(f"  Do:   {one_line(rule.directive, 300)}")
    if summary := provenance.evidence and provenance.evidence.summary:
        say(f"  From {summary}.")
    if judgement.objections:
        first = judgement.objections[0]
        say(f"  {first.cause}: {first.reason_and_remedy}")
    if promotion:
        say(f"  Promoted: {promotion.message}", "green")
    elif private := private_fields(rule.document):
        field, value = private[0]
        say(f"  It stays local: `{field}` holds {value.kind} from a log. Edit that out, then promote it.", "yellow")
    elif not judgement.objections:
        say(f"  To keep it: cauter promote {rule.id}")


def _print_open(title: str, found: list[Repeat], everything: bool) -> None:
    if found:
        say(f"\n{title}", bold=True)
    for repeat in found if everything else found[:_MOST_SHOWN]:
        say(_heading(repeat))
        say(f"{'':12}Why: {repeat.why.rstrip('.')}.\n{'':12}{repeat.remedy}")
    if not everything and len(found) > _MOST_SHOWN:
        say(f"  and {len(found) - _MOST_SHOWN} more: see --all")


def _print_set_apart(found: list[Repeat], everything: bool) -> None:
    if found:
        say("\nCode bugs and looks at missing files, which no rule can fix", bold=True)
    for repeat in found if everything else found[:_MOST_CODE_BUGS_SHOWN]:
        say(_heading(repeat))
    if not everything and len(found) > _MOST_CODE_BUGS_SHOWN:
        say(f"  and {len(found) - _MOST_CODE_BUGS_SHOWN} more: see --all")


def _heading(repeat: Repeat) -> str:
    cluster = repeat.cluster
    where = f"[{cluster.project}] " if cluster.project else ""
    lines = {failure.error_line for failure in cluster.failures}
    is_plain = len(lines) == 1 and cluster.tool == SHELL  # another tool's signature names the file too
    error = one_line(lines.pop() if is_plain else cluster.signature, 80) or "(no output)"
    return f"{cluster.runs:5} runs  {cluster.key}  {where}{one_line(cluster.head, 40)}: {error}"
