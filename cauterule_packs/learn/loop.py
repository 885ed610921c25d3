"""The loop: from transcripts to rule branches."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import clustered
from cauterule_packs.files import locked
from cauterule_packs.grounding.ground import Grounder
from cauterule_packs.learn.across_projects import Offer, offers_after
from cauterule_packs.learn.asking import Asker
from cauterule_packs.learn.extraction import Extraction, extract, store
from cauterule_packs.learn.for_hook import leave_brief, leave_known_failures
from cauterule_packs.learn.ingest import ingest
from cauterule_packs.learn.live_check import LiveOptions, tried_on_snapshots
from cauterule_packs.learn.llm_client import Model
from cauterule_packs.learn.llm_drafts import Preview, from_model, preview
from cauterule_packs.learn.policies import times_broken
from cauterule_packs.learn.proposals import deserves_review
from cauterule_packs.learn.settled import is_among
from cauterule_packs.project import Project
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.verdict import PASS, Judgement
from cauterule_packs.review.deliver import Delivery, Mode
from cauterule_packs.review.hosts.elsewhere import rules_elsewhere
from cauterule_packs.review.promote import promote, pull_request_for
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.loading import load_rules


class Options(NamedTuple):
    paths: Sequence[Path] | None = None  # empty for this repository's transcripts, None for history as it is
    mode: Mode | None = None  # how what passes is promoted
    live: LiveOptions | None = None  # snapshots have their full say, and single failures are learned from
    model: Model | None = None
    dry_run: bool = False  # nothing is sent to the model, and nothing promoted
    tell: Callable[[str], None] = lambda _: None  # what is about to be sent


class Learned(NamedTuple):
    extraction: Extraction
    promotions: list[Delivery]
    refusals: list[CauterError]  # one rule that cannot be promoted does not hold up the others
    model: Asker | Preview | None
    offers: list[Offer]  # of personal rules


def learn(
    project: Project,
    options: Options = Options(),  # noqa: B008
    *,
    before_writing: Callable[[], None] = lambda: None,
) -> Learned:
    promoting = None if options.dry_run else options.mode
    if options.paths is not None:
        ingest(project, options.paths)
    with locked(project.learn_lock):
        extraction = extract(project)
        drafted, asked = _ask_model(project, extraction, options)
        others = _from_text(project, extraction) + drafted
        judgements = tried_on_snapshots(project, extraction, others, options.live, bool(promoting))
        extraction = extraction._replace(judgements=store(project, extraction, judgements))
        promotions, refusals = _promote(project, extraction, promoting, before_writing) if promoting else ([], [])
        _leave_for_the_hook(project, extraction, promotions)
        offers = offers_after(project, [each.rule for each in extraction.judgements if _is_earned(each)])
    return Learned(extraction, promotions, extraction.dropped + refusals, asked, offers)


def _from_text(project: Project, extraction: Extraction) -> list[Judgement]:
    """People's corrections, and the waiting text-only candidates that pass once a pattern is derived for them."""
    known = [*extraction.settled.all, *(each.rule for each in extraction.judgements)]
    fixes = {each.fix_key for each in known if each.fix}
    told = [rule for rule in extraction.corrections if not is_among(rule, known) and rule.fix_key not in fixes]
    judgements = judge_rules(told, project, scenarios=False)
    if text_only := [rule for rule in Candidates(project).waiting() if rule.is_text_only]:
        groundings = map(Grounder(clustered(extraction.failures)).ground, text_only)
        grounded = [each.rule for each in groundings if each.cause is None and each.rule.fix]
        judgements += [each for each in judge_rules(grounded, project, scenarios=False) if each.verdict == PASS]
    return judgements


def _is_earned(judgement: Judgement) -> bool:
    """A rule is worth what it changes, so an instruction that agents keep by themselves needs none."""
    return judgement.verdict == PASS and (not is_policy(judgement.rule) or times_broken(judgement) > 0)


def _ask_model(
    project: Project, extraction: Extraction, options: Options
) -> tuple[list[Judgement], Asker | Preview | None]:
    if options.model is None:
        return [], None
    if options.dry_run:
        return [], preview(project, options.model, extraction)
    return from_model(project, options.model, extraction, options.tell)


def _promote(
    project: Project, extraction: Extraction, mode: Mode, before_writing: Callable[[], None]
) -> tuple[list[Delivery], list[CauterError]]:
    promotions, refusals = [], []
    ready = [each for each in extraction.judgements if _is_earned(each) or deserves_review(each)]
    on_branches, merged = rules_elsewhere(project) if ready and mode == Mode.PR else ([], [])
    for judgement in ready:
        rule = judgement.rule
        before_writing()
        try:
            if is_among(rule, merged):
                promotions.append(Delivery(rule.id, "another clone's rule for this is merged already: pull it"))
            elif twin := next((each for each in on_branches if is_among(rule, [each])), None):
                promotions.append(pull_request_for(project, twin.id)._replace(id=rule.id))
            else:
                promotions.append(promote(project, judgement, mode, force=True))
        except CauterError as error:
            refusals.append(error)
    for rule in extraction.settled.waiting if mode == Mode.PR else ():
        try:
            promotions.append(pull_request_for(project, rule.id))
        except CauterError as error:
            refusals.append(error)
    return promotions, refusals


def _leave_for_the_hook(project: Project, extraction: Extraction, promotions: list[Delivery]) -> None:
    """A rule on a branch is ranked for the brief too, so that it is there as soon as it is merged."""
    promoted = {each.id for each in promotions}
    settled, new = extraction.settled, [each.rule for each in extraction.judgements if each.rule.id in promoted]
    leave_known_failures(project, extraction.clusters)
    personal = [rule for rule in load_rules(project, personal=True).active if rule.is_personal]
    leave_brief(project, extraction.clusters, extraction.own_runs, settled.active + settled.waiting + new + personal)
