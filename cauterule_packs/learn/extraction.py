"""What history shows: its failures, and the candidates for those that no rule has settled."""

from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import Cluster, Failure, by_error
from cauterule_packs.history.model import AgentRun
from cauterule_packs.learn.beside_packs import adds_to_packs, keeps_failing, often_matching, superseding
from cauterule_packs.learn.best_drafts import best_drafts, with_fix_guard
from cauterule_packs.learn.corrections import corrections_in
from cauterule_packs.learn.matching import RuleFinder, matching
from cauterule_packs.learn.miner import mine
from cauterule_packs.learn.policies import SOURCES, most_broken_first, policy_drafts, repeats
from cauterule_packs.learn.proposals import is_proposed, take_in_drafts
from cauterule_packs.learn.red_ci import checks_run_too_late
from cauterule_packs.learn.settled import Settled, is_among, settled_rules
from cauterule_packs.progress import progress
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.history import history_evidence
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.verdict import PASS, HistoryCounts, Judgement
from cauterule_packs.review.evidence import recorded
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.rule import Rule


class Extraction(NamedTuple):
    agent_runs: int
    own_runs: list[str]  # this repository's, oldest first
    clusters: list[Cluster]  # by error
    settled: Settled
    judgements: list[Judgement]  # of the new candidates
    corrections: list[Rule]  # what people told the agents
    dropped: list[CauterError]  # drafts that could not be taken in
    failing_fixes: dict[str, HistoryCounts]  # by the id of a pack's rule

    @property
    def failures(self) -> list[Failure]:
        return [failure for cluster in self.clusters for failure in cluster.failures]


def extract(project: Project) -> Extraction:
    """With the policies found, the miner's candidates and the proposed ones, each judged on history."""
    settled, candidates = settled_rules(project), Candidates(project)
    with Analysis.open(project) as analysis:
        failures = analysis.failures(along=[checks_run_too_late, _corrections])
        clusters = by_error(failures)
        dropped = take_in_drafts(project, clusters, settled)
        proposed = [each for each in candidates.waiting() if is_proposed(each) and not candidates.is_edited(each.id)]
        drafts, in_use = mined_drafts(failures, settled), often_matching(clusters, settled.pack_fixes)
        found = policy_drafts(project, analysis, settled)
        analysis.prepare([*drafts, *proposed, *in_use, *found])
        with progress("Replaying merged commits"):
            policies = most_broken_first(judge_rules(found, project, scenarios=False, history=analysis))
        mined = best_drafts(drafts, analysis)
        if packs := settled.pack_fixes:
            mined = [each for each in mined if adds_to_packs(each.rule, analysis, failures, packs, project.root)]
        counts = {each.rule.id: history_evidence(each, analysis.gates).counts for each in analysis.records(in_use)}
        told = analysis.of_each_run(_corrections)
        return Extraction(
            agent_runs=len(analysis.projects),
            own_runs=[name for name, where in analysis.projects.items() if not where],
            clusters=clusters,
            settled=settled,
            judgements=policies + mined + judge_rules(proposed, None, scenarios=False, history=analysis),
            corrections=list({each["id"]: Rule.from_document(each) for run in told for each in run}.values()),
            dropped=dropped,
            failing_fixes={name: each for name, each in counts.items() if each and keeps_failing(each)},
        )


def _corrections(agent_run: AgentRun) -> list[Document]:
    return [each.document for each in corrections_in(agent_run)]


def mined_drafts(failures: Sequence[Failure], settled: Settled) -> list[Rule]:
    return [each for each in mine(unsettled(failures, settled)) if not settled.has(each)]


def unsettled(failures: Sequence[Failure], settled: Settled) -> list[Failure]:
    """Less those with a repair that a rule has settled."""
    own = RuleFinder(settled.own)
    return [each for each in failures if not (each.repairs and matching(own.near([each]), each))]


def store(project: Project, extraction: Extraction, judgements: list[Judgement]) -> list[Judgement]:
    """Keep the candidates that are new. One that a person has edited is theirs: it is left for `cauter promote`."""
    candidates, kept = Candidates(project), list[Judgement]()
    repeating = repeats(project, judgements, extraction.settled.active)
    # Of two with one answer, the proven one is kept, and then the one that somebody named.
    for judgement in sorted(judgements, key=lambda each: (each.verdict != PASS, _is_mined(each.rule))):
        rule = judgement.rule
        if candidates.is_edited(rule.id):
            continue
        if rule.id in repeating:
            candidates.remove(rule.id)
        elif not extraction.settled.has(rule) and not is_among(rule, [each.rule for each in kept]):
            guarded = with_fix_guard(judgement, project.root).rule
            document = recorded(judgement._replace(rule=superseding(guarded, extraction.settled.pack_fixes))).document
            if (earlier := candidates.get(rule.id)) is None or earlier.document != document:
                candidates.add(document)
            kept.append(judgement._replace(rule=Rule.from_document(document)))
        elif is_proposed(rule):
            candidates.remove(rule.id)
    _forget_outdated(candidates, {each.rule.id for each in kept})
    return kept


def _is_mined(rule: Rule) -> bool:
    return rule.provenance.source == "history" and not rule.provenance.origin


def _forget_outdated(candidates: Candidates, current: set[str]) -> None:
    for rule in candidates.waiting():
        is_made_afresh = _is_mined(rule) or rule.provenance.source in SOURCES
        if is_made_afresh and rule.id not in current and not candidates.is_edited(rule.id):
            candidates.remove(rule.id)
