"""What `learn` and `extract` print."""

from typing import Any

from cauterule_packs.cli.output import say, say_labelled
from cauterule_packs.cli.policies import print_policies, print_standing_rules
from cauterule_packs.cli.verdicts import COLOURS
from cauterule_packs.grounding.ground import ALWAYS
from cauterule_packs.instructions.files import instruction_files
from cauterule_packs.learn.extraction import Extraction
from cauterule_packs.learn.policies import policy_json
from cauterule_packs.learn.uncovered import NO_LESSON, Repeat, packs_that_would_help, repeats
from cauterule_packs.project import Project
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import Judgement
from cauterule_packs.review.branches import BRANCH_PREFIX
from cauterule_packs.review.deliver import Delivery
from cauterule_packs.review.privacy import why_local
from cauterule_packs.rules.event import SHELL
from cauterule_packs.safety.vocabulary import Vocabulary
from cauterule_packs.text import counted, one_line

_MOST_CANDIDATES, _MOST_REPEATS, _WIDTH = 3, 4, 104


def extraction_json(project: Project, extraction: Extraction) -> dict[str, Any]:
    return {
        "results": [judgement.as_json() for judgement in extraction.judgements],
        "policies": [policy_json(each) for each in extraction.judgements if is_policy(each.rule)],
        "waiting": [rule.id for rule in extraction.settled.waiting],
        "repeated": [each.as_json() for each in repeats(project, extraction)],
        "packs": [{"name": name, "failures": met} for name, met in packs_that_would_help(project, extraction)],
    }


def print_extraction(project: Project, extraction: Extraction, promotions: list[Delivery], everything: bool) -> None:
    """One screen, unless `everything` is asked for."""
    promoted = {promotion.id: promotion for promotion in promotions}
    policies = [each for each in extraction.judgements if is_policy(each.rule)]
    print_policies(policies, promoted, bool(extraction.own_runs), everything)
    if extraction.agent_runs and not policies and instruction_files(project, project.root):
        say("Found no instruction to start enforcing in AGENTS.md or the like.")
    if extraction.agent_runs:
        runs, failures = counted(extraction.agent_runs, "agent session"), counted(len(extraction.failures), "failure")
        say("\n" * bool(policies) + f"Looked for repeated mistakes in {runs}, with {failures}.")
    elif not policies:
        say("Found no agent's log of this repository, and no instruction to start enforcing.")
    found = sorted(repeats(project, extraction), key=lambda each: -each.cluster.cost)
    standing = [each for each in extraction.judgements if each.rule.trigger == ALWAYS and each.rule.is_text_only]
    print_standing_rules([each.rule for each in standing], everything)
    fixes = [each for each in extraction.judgements if each not in policies + standing]
    _print_candidates(fixes, found, promoted, everything, Vocabulary(project.root))
    if extraction.settled.waiting:
        say("\nWaiting for review", bold=True)
    for rule in extraction.settled.waiting:
        fate = promoted[rule.id].message if rule.id in promoted else f"on branch {BRANCH_PREFIX}{rule.id}"
        say(f"  {rule.id}: {fate}")
    failing = [each for each in found if each.remedy and each.state == "has-rule"]
    _print_repeats("Packs' fixes that keep failing here", failing, everything)
    is_open = ("no-rule", "candidate", "declined", *["in-pack"] * everything)
    _print_repeats(
        "Repeated failures with no rule, costliest first", [e for e in found if e.state in is_open], everything
    )
    if everything:
        _print_repeats("What no rule can fix", [each for each in found if each.state in NO_LESSON], everything)
    if extraction.failures and not found:
        say("No failure has come back in a second session yet.")
    if packs := packs_that_would_help(project, extraction):
        say(f"\nOfficial packs have rules for {counted(sum(met for _, met in packs), 'failure')} here", bold=True)
        say(f"  cauter pack install {' '.join(name for name, _ in packs)}")


def _print_candidates(
    judgements: list[Judgement],
    found: list[Repeat],
    promoted: dict[str, Delivery],
    everything: bool,
    vocabulary: Vocabulary,
) -> None:
    """One that did not pass is mostly told of with its failure."""
    costs = {each.rule.id: each.cluster.cost for each in reversed(found) if each.rule}
    ranked = sorted(judgements, key=lambda each: (bool(each.objections), -costs.get(each.rule.id, 0)))
    chosen = [each for each in ranked if not each.objections or each.rule.id not in costs][:_MOST_CANDIDATES]
    shown = [each for each in ranked if everything or each in chosen or each.rule.id in promoted]
    for judgement in shown:
        print_candidate(judgement, promoted.get(judgement.rule.id), vocabulary)
    if more := sum(each not in shown and (not each.objections or each.rule.id not in costs) for each in ranked):
        say(f"\nAnd {counted(more, 'more candidate')}: see --all")


def print_candidate(judgement: Judgement, promotion: Delivery | None, vocabulary: Vocabulary) -> None:
    rule, counts = judgement.rule, judgement.counts
    where = f" ({rule.provenance.project})" if rule.provenance.project else ""
    say()
    say_labelled(judgement.verdict, COLOURS[judgement.verdict], one_line(rule.trigger, _WIDTH) + where)
    worked = (
        f" It worked in {counts.succeeded} of {counted(counts.seen, 'run')}." if counts and counts.succeeded else ""
    )
    say(f"  {one_line(rule.directive, 300)}{worked}")
    if judgement.objections:
        say(f"  Not proven: {judgement.objections[0].reason_and_remedy}")
    if promotion:
        say(f"  Promoted: {promotion.message}", "green")
    elif why := why_local(rule, vocabulary):
        say(f"  {why}", "yellow")
    else:
        say(f"  {'To see it: cauter show' if judgement.objections else 'To keep it: cauter promote'} {rule.id}")


def _print_repeats(title: str, found: list[Repeat], everything: bool) -> None:
    if found:
        say(f"\n{title}", bold=True)
    for repeat in found if everything else found[:_MOST_REPEATS]:
        say(_heading(repeat) + f"  [{repeat.cluster.key}]" * everything)
        if repeat.remedy:
            why = f"{repeat.why if repeat.rule else repeat.why[0].upper() + repeat.why[1:]}".rstrip(".") + "."
            for line in [f"{why} {repeat.remedy}"] if len(why + repeat.remedy) < _WIDTH else [why, repeat.remedy]:
                say(f"      {line}")
    if not everything and found[_MOST_REPEATS:]:
        say(f"  And {len(found) - _MOST_REPEATS} more: see --all")


def _heading(repeat: Repeat) -> str:
    cluster = repeat.cluster
    where = f"[{cluster.project}] " if cluster.project else ""
    lines = {failure.error_line for failure in cluster.failures}
    is_plain = len(lines) == 1 and cluster.tool == SHELL  # another tool's signature names the file too
    error = one_line(lines.pop() if is_plain else cluster.signature, 64) or "(no output)"
    return f"  {cluster.cost} calls in {cluster.runs} runs  {where}{one_line(cluster.head, 24)}: {error}"
