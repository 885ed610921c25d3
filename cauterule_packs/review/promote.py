"""A judged rule becomes a commit, a branch or a pull request."""

from collections.abc import Iterable, Iterator

from cauterule_packs.documents.load import Source
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.project import Project
from cauterule_packs.replay.from_rule import trial_evidence
from cauterule_packs.replay.verdict import FAIL, PASS, Judgement
from cauterule_packs.review.branches import BRANCH_PREFIX, rule_path
from cauterule_packs.review.deliver import (
    Delivery,
    Mode,
    Proposal,
    commit_message,
    deliver,
    with_pull_request,
)
from cauterule_packs.review.evidence import recorded
from cauterule_packs.review.privacy import refuse_private_pattern, shareable
from cauterule_packs.review.trust import flags
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.files import rule_files
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.redaction import redact
from cauterule_packs.safety.vocabulary import Vocabulary


def promote(
    project: Project, judgement: Judgement, mode: Mode | str, *, force: bool = False, attended: bool = False
) -> Delivery:
    """`force` takes an inconclusive rule. Unless a person has `attended`, a flagged rule stops at a branch."""
    rule, mode = judgement.rule, Mode(mode)
    _refuse_unfit(project, judgement, force)
    if judgement.evidence.get("grounding"):
        refuse_private_pattern(rule)
    is_unproven = judgement.verdict != PASS
    warnings = (*flags(judgement, project.root), *(["it is unproven"] if is_unproven and not attended else []))
    rule = recorded(judgement).with_provenance(promoted_unproven=is_unproven, flags=warnings)
    rule = shareable(rule, Vocabulary(project.root), attended)
    content = Candidates(project).text_to_promote(rule.document)
    text = Source.decode(rule.id, content).text
    message = _message(judgement, rule)
    if redact(text + message) != text + message:
        raise FindingError(f"{rule.path or rule.id}: the rule holds a secret or a home path. Remove it, and try again.")
    path = rule_path(rule.id)
    proposal = Proposal(
        rule.id,
        BRANCH_PREFIX + rule.id,
        message,
        [path],
        lambda _: {path: content},
        flags=warnings,
        replaces_branch=True,
    )
    commits = mode is Mode.COMMIT and (attended or not warnings)
    delivery = deliver(project, proposal, Mode.COMMIT if commits else Mode.BRANCH)
    Candidates(project).remove(rule.id, decided=True)  # git holds it now, even if no pull request can be made
    return with_pull_request(project, delivery) if mode is Mode.PR else delivery


def promote_each(
    project: Project, judgements: Iterable[Judgement], mode: Mode, force: bool
) -> Iterator[tuple[str, Delivery | CauterError]]:
    """At a person's request. One rule that is refused does not hold up the others."""
    for judgement in judgements:
        try:
            yield judgement.rule.id, promote(project, judgement, mode, force=force, attended=True)
        except CauterError as error:
            yield judgement.rule.id, error


def pull_request_for(project: Project, rule_id: str) -> Delivery:
    """Open or update the pull request of a rule that waits on its branch."""
    return with_pull_request(project, Delivery(rule_id, "", BRANCH_PREFIX + rule_id))


def _refuse_unfit(project: Project, judgement: Judgement, force: bool) -> None:
    rule = judgement.rule
    if judgement.verdict != PASS:
        first = judgement.objections[0]
        why = f"({first.cause.words}): {first.reason_and_remedy}"
        if judgement.verdict == FAIL:
            raise FindingError(f"{rule.id} failed replay, and cannot be promoted {why}")
        if not force:
            raise FindingError(f"{rule.id} is not proven {why} To promote it without proof, add --force.")
    for path in rule_files(project.rules_folder):
        if path.stem.lower() == rule.id.lower():
            raise FindingError(
                f"{project.relative(path)} exists already. Edit that file, or give the candidate another id."
            )


def _message(judgement: Judgement, rule: Rule) -> str:
    """It quotes only what the rule's file holds."""
    evidence = rule.provenance.evidence
    verdict = "Replay passed it." if judgement.verdict == PASS else f"Replay was {judgement.label}, so it is unproven."
    paragraphs = [
        f"When: {rule.trigger}",
        f"Do: {rule.directive}",
        f"{verdict} From {evidence.summary}." if evidence and evidence.summary else verdict,
        *(f"Trial: {trial.summary}." for trial in [trial_evidence(rule)] if trial),
        *(f"Review with care: {warning}." for warning in rule.provenance.flags),
    ]
    return commit_message(f"Add rule {rule.id}", paragraphs)
