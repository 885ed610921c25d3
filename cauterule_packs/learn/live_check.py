"""What snapshots add to history: a second look at the candidates that pass, and rules from single failures."""

import functools
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import Cluster
from cauterule_packs.history.snapshots import snapshot_folders
from cauterule_packs.learn.extraction import Extraction
from cauterule_packs.learn.live import LiveLearner, shortens
from cauterule_packs.learn.proposals import is_proposed
from cauterule_packs.learn.settled import is_among
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import with_replay
from cauterule_packs.replay.live import SnapshottedFailure, live_evidence, snapshotted_failures
from cauterule_packs.replay.verdict import FAIL, PASS, Cause, Evidence, Judgement, Objection
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.rule import Rule
from cauterule_packs.sandbox.shell import Setting
from cauterule_packs.text import counted, one_line

# What a replay saw happen. A fix that merely fails there may want an ignored file, which no snapshot has.
_DECISIVE = (Cause.FIX_HARMS, Cause.HEALS_ITSELF)
_OUT_OF_TIME = Objection(
    Cause.TIMED_OUT, "the time was up before its snapshots were replayed", "Raise --budget, or name its --failure."
)
_MOST_NAMED = 5
DEFAULT_SECONDS = 120


class LiveOptions(NamedTuple):
    seconds: float = DEFAULT_SECONDS
    failure: str = ""  # the key of the only one to try
    tell: Callable[[str], None] = lambda line: None  # is given a line of progress


def tried_on_snapshots(
    project: Project, extraction: Extraction, others: list[Judgement], live: LiveOptions | None, promoting: bool
) -> list[Judgement]:
    """The miner's candidates and the `others`, with what a replay finds."""
    if live is None:
        checker = _Checker(project, Setting(), promoting)
        return _merged(checker.checked(extraction.judgements, live=False), checker.checked(others, live=False))
    spent = threading.Event()  # a sandbox that is given it stops at once
    timer = threading.Timer(min(live.seconds, threading.TIMEOUT_MAX), spent.set)
    timer.start()
    try:
        return _learn_live(_Checker(project, Setting(cancelled=spent), promoting), extraction, others, live)
    finally:
        timer.cancel()


def _learn_live(
    checker: "_Checker", extraction: Extraction, others: list[Judgement], live: LiveOptions
) -> list[Judgement]:
    kept = {folder.name for folder in snapshot_folders(checker.project)}
    clusters = _costliest_first(extraction.clusters, kept, live.failure)
    learner, mined = LiveLearner(checker.project, extraction.settled.own, checker.setting), extraction.judgements
    for number, cluster in enumerate(clusters):
        live.tell(f"Replaying {number + 1} of {len(clusters)}: {_failure_line(cluster)}")
        mined = checker.checked(mined, live=True, about=cluster)
        others = checker.checked(others, live=True, about=cluster)
        learner.search(cluster, checker.snapshotted, _passing(mined))
        if checker.setting.is_cancelled:
            _tell_what_is_left(clusters[number:], live)
            break
    mined, others = (checker.checked(each, live=not live.failure) for each in (mined, others))
    return _merged(mined, learner.judgements(_passing(mined)) + others)


def _costliest_first(clusters: Sequence[Cluster], snapshots: set[str], key: str) -> list[Cluster]:
    """Those that still have one of the snapshots; with a key, that one."""
    key = key.strip().lower()
    named = [each for each in clusters if each.key == key or not key]
    kept = [each for each in named if any(failure.step.snapshot in snapshots for failure in each.failures)]
    if key and not named:
        raise CauterError(f"no failure has the key `{one_line(key, 40)}`. `cauter learn --all` lists the keys.")
    if key and not kept:
        raise CauterError(f"the failure {key} has no snapshot. One is kept when a hook or `cauter run` next sees it.")
    return sorted(kept, key=lambda cluster: (-cluster.cost, -cluster.runs))


def _failure_line(cluster: Cluster) -> str:
    return f"{cluster.key}  {one_line(cluster.head, 40)}: {one_line(cluster.failures[-1].error_line, 60)}"


def _passing(judgements: Sequence[Judgement]) -> list[Rule]:
    return [each.rule for each in judgements if each.verdict == PASS]


def _merged(mined: list[Judgement], others: list[Judgement]) -> list[Judgement]:
    harmful = [each.rule for each in mined if each.cause == Cause.FIX_HARMS]  # though harmless in another snapshot
    others = [each for each in others if not is_among(each.rule, harmful)]
    return [each for each in mined if not any(shortens(other, each.rule) for other in others)] + others


def _tell_what_is_left(clusters: Sequence[Cluster], live: LiveOptions) -> None:
    live.tell(f"The budget of {live.seconds:g} s is spent, with {counted(len(clusters), 'failure')} not finished:")
    for cluster in clusters[:_MOST_NAMED]:
        live.tell(f"  {_failure_line(cluster)}")
    live.tell(f"To give one more time: cauter learn --failure {clusters[0].key} --budget {live.seconds * 5:g}")


class _Checker:
    """Tries candidates on the snapshots that they match."""

    def __init__(self, project: Project, setting: Setting, promoting: bool) -> None:
        self.project = project
        self.setting = setting
        self.promoting = promoting

    @functools.cached_property
    def snapshotted(self) -> list[SnapshottedFailure]:
        with Analysis.open(self.project) as history:
            return snapshotted_failures(self.project, history)

    def checked(self, judgements: Sequence[Judgement], live: bool, about: Cluster | None = None) -> list[Judgement]:
        """With `live`, all that a replay finds counts. If only promoting, what is decisive does."""
        rules = [each.rule for each in judgements if _needs_a_replay(each)]
        if about:
            names = {failure.step.snapshot for failure in about.failures}
            own = [each for each in self.snapshotted if each.snapshot.name in names]
            rules = [rule for rule in rules if any(each.matches([rule]) for each in own)]
        found = {rule.id: self._evidence(rule, live) for rule in rules}
        return [with_replay(each, found.get(each.rule.id)) for each in judgements]

    def _evidence(self, rule: Rule, live: bool) -> Evidence | None:
        """An earlier finding stands until `live` reproduces the failure again."""
        earlier = _found_earlier(self.project, rule)
        if not live and (earlier or not self.promoting):
            return earlier
        fresh = None if self.setting.is_cancelled else live_evidence(rule, self.project, self.snapshotted, self.setting)
        if self.setting.is_cancelled and not (fresh and _is_decisive(fresh)):
            is_owed_a_replay = any(each.matches([rule]) for each in self.snapshotted)
            # History cannot see what a fix destroys, so a rule does not pass for want of time to look.
            return earlier or (_unreplayed(_OUT_OF_TIME)._replace(is_owed=True) if is_owed_a_replay else None)
        reproduced = fresh if fresh and fresh.facts["reproduced"] else None
        if live or is_proposed(rule):
            return reproduced or earlier or fresh
        return reproduced if reproduced and (reproduced.proves or _is_decisive(reproduced)) else None


def _needs_a_replay(judgement: Judgement) -> bool:
    if is_proposed(judgement.rule):
        is_open = judgement.verdict != FAIL
    else:  # a command that only other clones told of is never run unasked
        is_open = judgement.verdict == PASS and not (judgement.counts and judgement.counts.fix_only_pooled)
    return is_open and bool(judgement.rule.fix) and not judgement.evidence.get("live")


def _is_decisive(evidence: Evidence) -> bool:
    return any(each.cause in _DECISIVE for each in evidence.objections)


def _found_earlier(project: Project, rule: Rule) -> Evidence | None:
    """A harm outlasts the snapshot that showed it, in the candidate's file."""
    candidates = Candidates(project)
    stored = None if candidates.is_edited(rule.id) else candidates.get(rule.id)
    recorded = stored.provenance.evidence if stored else None
    if recorded is None or recorded.cause not in (*_DECISIVE, *[Cause.FIX_FAILS] * is_proposed(rule)):
        return None
    proof = recorded.proof("live")
    reason = proof.summary if proof else recorded.summary.partition("; live: ")[2]  # as the first release stored it
    remedy = f"See `cauter replay --live -v {rule.id}`, or reject it."
    return _unreplayed(Objection(Cause(str(recorded.cause)), reason, remedy)) if reason else None


def _unreplayed(objection: Objection) -> Evidence:
    return Evidence(objection.reason, {"snapshots": None, "reproduced": None, "repaired": None}, (objection,))
