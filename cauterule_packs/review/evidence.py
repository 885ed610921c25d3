"""What was proven about a rule, written into its file so that it reaches a reviewer who cannot repeat the proof."""

import platform
from collections.abc import Callable

from cauterule_packs.documents.problems import Document
from cauterule_packs.replay.verdict import PASS, Blame, Evidence, Judgement
from cauterule_packs.rules.files import claim_hash
from cauterule_packs.rules.provenance import Proof, RecordedEvidence
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.private import masked

SANDBOXED = {
    "scenario": "its own scenario",
    "borrowed": "a pack's scenario",
    "live": "snapshots of real failures",
}
_COUNTS = ("seen", "followed", "cleared", "succeeded")


def is_proven_in_sandbox(judgement: Judgement) -> bool:
    return any(each and each.proves for kind, each in judgement.evidence.items() if kind in SANDBOXED)


def tried_here(judgement: Judgement) -> dict[str, Evidence]:
    """The evidence from a sandbox, less what this machine could not run."""
    found = ((kind, each) for kind, each in judgement.evidence.items() if each and kind in SANDBOXED)
    return {
        kind: each
        for kind, each in found
        if each.proves or any(objection.cause.blame != Blame.MACHINE for objection in each.objections)
    }


def summaries(judgement: Judgement) -> list[str]:
    """With the examples only where they are the proof, as for a policy."""
    found = ((kind, each) for kind, each in judgement.evidence.items() if each)
    shown = ("history", "commits", *SANDBOXED)
    return [f"{kind}: {public_summary(kind, each)}" for kind, each in found if kind in shown or each.proves]


def public_summary(kind: str, evidence: Evidence, mask: Callable[[str], str] = masked) -> str:
    """That of the merged commits holds only counts and their ids, which would be masked as hashes."""
    return evidence.summary if kind == "commits" else mask(evidence.summary)


def recorded(judgement: Judgement) -> Rule:
    """The rule, with the evidence in its provenance."""
    tested = tried_here(judgement)
    # A proof outlasts its snapshot, for as long as the rule says the same.
    earlier = current_evidence(judgement.rule) or RecordedEvidence()
    proofs = {each.kind: each for each in earlier.proofs if each.kind not in tested}
    evidence = RecordedEvidence(
        claim_hash(judgement.rule.document),
        judgement.verdict,
        judgement.cause or "",
        "; ".join(summaries(judgement)),
        proofs=(*proofs.values(), *(_proof(kind, each) for kind, each in tested.items())),
    )
    counts: Document = {name: getattr(judgement.counts, name) for name in _COUNTS} if judgement.counts else {}
    return judgement.rule.with_provenance(evidence=evidence._replace(**counts))


def current_evidence(rule: Rule) -> RecordedEvidence | None:
    """None if the rule was edited since."""
    evidence = rule.provenance.evidence
    return evidence if evidence and evidence.hash == claim_hash(rule.document) else None


def _proof(kind: str, evidence: Evidence) -> Proof:
    facts = evidence.facts
    place = f"a scenario of {facts['rule']}" if kind == "borrowed" and facts.get("rule") else SANDBOXED[kind]
    return Proof(
        kind,
        verdict=PASS if evidence.proves else "",
        cause=evidence.objections[0].cause if evidence.objections else "",
        summary=masked(evidence.summary),
        where=f"{place}, on {platform.system().replace('Darwin', 'macOS')}",
        tried=facts.get("reproduced") if kind == "live" else None,
        worked=facts.get("repaired") if kind == "live" else None,
    )
