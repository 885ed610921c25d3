"""Every kind of evidence, joined into one verdict a rule."""

import contextlib
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from cauterule_packs.failures.clusters import clustered
from cauterule_packs.grounding.ground import Grounder
from cauterule_packs.history.model import agent_run_mark
from cauterule_packs.packs.tests import with_tests
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.borrowed import borrowed_evidence
from cauterule_packs.replay.from_rule import (
    examples_evidence,
    is_prohibition,
    lint_evidence,
    recorded_evidence,
    trial_evidence,
)
from cauterule_packs.replay.history import history_evidence
from cauterule_packs.replay.library import Library
from cauterule_packs.replay.live import live_evidence, snapshotted_failures
from cauterule_packs.replay.matches import Record
from cauterule_packs.replay.merged import doubt_of_draft, instruction_commit, is_candidate, merged_evidence
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.replay.scenario import scenario_evidence
from cauterule_packs.replay.verdict import Cause, Evidence, Judgement, Objection, decide
from cauterule_packs.rules.conflicts import is_vague
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.rule import Rule
from cauterule_packs.sandbox.shell import Setting

_MOST_AT_ONCE = 8
_LET_PASS = 10  # breaches, after which a person who meant it would have said it again


def judge_rules(
    rules: Sequence[Rule],
    project: Project | None,
    *,
    scenarios: bool = True,
    live: bool = False,
    history: Analysis | None = None,
    advance: Callable[[], None] = lambda: None,
    setting: Setting = Setting(),  # noqa: B008
) -> list[Judgement]:
    """In the order given. `history` stands in for the project's; `advance` is called once a rule."""
    if not rules:
        return []
    complete = with_tests(rules, fetch=scenarios)
    rules = [each.rule for each in complete]
    as_written, library = rules, Library(project)
    with contextlib.nullcontext(history) if history else Analysis.open(project) as analysis:
        rules, groundings = _grounded(rules, analysis)
        counts = [_from_history(record, analysis, project) for record in analysis.records(rules)]
        moments = snapshotted_failures(project, analysis) if live and project else []
    merged = merged_evidence(rules, project) if project else [None] * len(rules)
    cancelled = threading.Event()

    def judge(position: int) -> Judgement:
        rule = rules[position]
        own = setting._replace(keep=setting.keep and setting.keep / _folder_name(rules, position), cancelled=cancelled)
        lint = lint_evidence(rule)
        tested = {
            "lint": lint,
            **({"grounding": groundings[position]} if position in groundings else {}),
            "history": counts[position],
            **({"commits": merged[position]} if is_policy(rule) else {}),
            "scenario": scenario_evidence(rule, own) if scenarios else None,
            "live": live_evidence(rule, project, moments, own) if project else None,
        }
        # Once it is merged a person has vouched for it, and CI has no runs to judge it by.
        if project and is_policy(rule) and rule.provenance.model and is_candidate(rule, project):
            tested["examples"] = _examples_of_draft(rule, counts[position], merged[position])
        if problem := complete[position].problem:
            remedy = complete[position].remedy
            cause = Cause.TESTS_MISSING if remedy else Cause.SCENARIO_BROKEN
            objection = Objection(cause, problem, remedy or "Correct the file of tests.")
            return judge_rule(rule, {**tested, "scenario": Evidence(problem, {}, (objection,))})
        is_as_said = position in groundings and groundings[position].facts["fix_source"] == "directive"
        written = as_written[position]
        is_unsafe = bool((lint if written is rule else lint_evidence(written)).objections)
        borrowed = _borrowed(written, rule, is_as_said, is_unsafe, library, own) if scenarios else None
        if borrowed and position in groundings:  # a pack has the failure, even if history has not
            tested["grounding"] = _without(groundings[position], [Cause.TRIGGER_UNGROUNDED])
        return judge_rule(rule, {**tested, **({"borrowed": borrowed} if borrowed else {})})

    with ThreadPoolExecutor(min(_MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        try:
            futures = [pool.submit(judge, position) for position in range(len(rules))]
            for future in as_completed(futures):
                future.result()
                advance()
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def judge_rule(rule: Rule, tested: Mapping[str, Evidence | None]) -> Judgement:
    """From what was run or counted, and what the rule's own file shows."""
    evidence = {"lint": tested.get("lint") or lint_evidence(rule), "examples": examples_evidence(rule), **tested}
    history = evidence.get("history")
    counts, breaches = (history.counts, history.breaches) if history else (None, None)
    is_seen = (counts and counts.seen) or (breaches and breaches.occasions)
    evidence["recorded"] = None if is_seen else recorded_evidence(rule)
    if trial := trial_evidence(rule):
        evidence["trial"] = trial
    if history and is_prohibition(rule):  # it is as right where nobody has tried the command yet
        evidence["history"] = _without(history, [Cause.NEVER_SEEN])
    if not any(each and each.proves for each in evidence.values()):
        return decide(rule, evidence, _gaps(rule, evidence))
    return decide(rule, {kind: each and _without(each, _excused(rule, kind)) for kind, each in evidence.items()})


def with_replay(judgement: Judgement, live: Evidence | None) -> Judgement:
    """For `learn`, which has a time budget and so chooses what to replay."""
    return judge_rule(judgement.rule, {**judgement.evidence, "live": live}) if live else judgement


def adopted(judgement: Judgement) -> Judgement:
    """A person takes up a policy from now on, whatever the team merged before."""
    merged = judgement.evidence.get("commits")
    evidence = {**judgement.evidence, "commits": merged and merged._replace(objections=())}
    return judge_rule(judgement.rule, evidence) if merged else judgement


def _examples_of_draft(rule: Rule, history: Evidence | None, merged: Evidence | None) -> Evidence | None:
    examples, doubt = examples_evidence(rule), doubt_of_draft(rule, history, merged)
    return examples._replace(objections=(*examples.objections, doubt), is_owed=True) if examples and doubt else examples


def _excused(rule: Rule, kind: str) -> tuple[Cause, ...]:
    """The causes that take nothing from a proof found elsewhere."""
    if is_prohibition(rule):  # its command need not fail at all
        return (Cause.FIX_NOT_CHECKABLE, Cause.NOT_REPRODUCED, Cause.HEALS_ITSELF)
    if kind == "borrowed":  # the fix works in the rule's own situation, which is not the other rule's
        return (Cause.FIX_NOT_CHECKABLE, Cause.FIX_FAILS)
    # A scenario that does not reproduce is its author's to correct. A snapshot that does not is nobody's.
    return Cause.FIX_NOT_CHECKABLE, Cause.NOT_REPRODUCED if kind == "live" else Cause.TESTS_MISSING


def _without(evidence: Evidence, causes: Sequence[Cause]) -> Evidence:
    return evidence._replace(objections=tuple(each for each in evidence.objections if each.cause not in causes))


def _gaps(rule: Rule, evidence: Mapping[str, Evidence | None]) -> Iterator[Objection]:
    """Why there was nothing to test."""
    borrowed, own = evidence.get("borrowed"), evidence.get("scenario")
    if own and any(each.cause == Cause.TESTS_MISSING for each in own.objections):
        return
    if (borrowed and borrowed.objections) or (rule.is_text_only and evidence.get("grounding") and not borrowed):
        return
    if rule.is_text_only and borrowed:
        yield Objection(Cause.FIX_UNTRIED, borrowed.summary, "Write a scenario of the rule's own.")
    elif rule.is_text_only and is_vague(rule.trigger):
        remedy = "Name the program or the error, best as `when.command` and `when.output`."
        yield Objection(Cause.TRIGGER_VAGUE, "the trigger names no program and no error", remedy)
    elif rule.is_text_only:
        remedy = "Add `when.command` or `when.output`, or ingest a run that has the failure."
        yield Objection(Cause.TRIGGER_UNGROUNDED, "the trigger is only text, and no recorded failure fits it", remedy)
    elif is_prohibition(rule):
        yield Objection(Cause.FIX_NOT_CHECKABLE, "nothing shows what it stops", "Add an example.")
    elif not rule.fix and not any(each.fix for each in rule.scenarios):
        reason = "the rule gives advice, and no command that could be tried"
        yield Objection(Cause.FIX_NOT_CHECKABLE, reason, "Add `do.instead` or `do.run`, or a scenario with a `fix`.")
    elif not any(evidence.get(kind) for kind in ("history", "scenario", "live")):
        reason = "there is no history here, and no scenario was run"
        yield Objection(Cause.NEVER_SEEN, reason, "Replay a scenario, or ingest a run that has the failure.")
    elif not any(each and each.objections for each in evidence.values()):
        yield Objection(Cause.FIX_UNTRIED, "only its scenario has a fix to try, and that was not run", "Replay it.")


def _borrowed(
    written: Rule, grounded: Rule, is_as_said: bool, is_unsafe: bool, library: Library, setting: Setting
) -> Evidence | None:
    """A rule that history gave a fix is tried with that fix; otherwise its own words decide.

    A fix `is_as_said` if history supplied no more than its operand, such as the name of a script, which no pack has.
    """
    is_guard_only = is_prohibition(written) or (written.guard and not written.outputs)
    if written.scenarios or written.tool != SHELL or is_guard_only:
        return None
    if (written.is_text_only and is_vague(written.trigger)) or is_unsafe:
        return None
    found = borrowed_evidence(written, library, setting)
    if found and grounded.fix and not written.fix and found.facts["fix"] != grounded.fix:
        return borrowed_evidence(grounded, library, setting) or (found if is_as_said else None)
    return found


def _grounded(rules: Sequence[Rule], analysis: Analysis) -> tuple[list[Rule], dict[int, Evidence]]:
    """The rules with a pattern for their text where a recorded failure gives one, and how that went, by position."""
    text_only = [position for position, rule in enumerate(rules) if rule.is_text_only and not is_vague(rule.trigger)]
    grounded, evidence = list(rules), {}
    if text_only and (clusters := clustered(analysis.failures())):
        grounder = Grounder(clusters)
        for position in text_only:
            found = grounder.ground(rules[position])
            objections = (Objection(Cause(found.cause), found.reason, found.remedy),) if found.cause else ()
            grounded[position], evidence[position] = found.rule, Evidence(found.reason, found.facts(), objections)
    return grounded, evidence


def _from_history(record: Record, analysis: Analysis, project: Project | None) -> Evidence | None:
    """Nobody broke an instruction before it was given. Until it applies again, earlier runs are a forecast."""
    if not analysis.projects or record.rule.is_text_only:
        return None
    whole = history_evidence(record, analysis.gates)
    if not (whole.breaches and whole.breaches.breaches):
        return whole
    given = _given_at(record.rule, analysis, project)
    since = analysis.within(name for name, started in analysis.starts().items() if not 0 < started <= given)
    later = history_evidence(since.records([record.rule])[0], analysis.gates)
    said = record.rule.provenance
    if said.model and len(said.written_from or ()) == 1 and later.breaches and later.breaches.breaches >= _LET_PASS:
        reason = f"it was said in one run, and not again when {later.breaches.share} broke it"
        doubt = Objection(Cause.TOO_FEW_CASES, reason, "If it is meant to stand, put it in AGENTS.md.")
        later = later._replace(objections=(*later.objections, doubt), is_owed=True)
    elif later.breaches == whole.breaches:
        return whole
    if later.breaches and later.breaches.occasions:
        return later._replace(summary=f"since the instruction was given, {later.summary}")
    summary = f"no run has met it since it was asked for; before that, it would have stopped {whole.breaches.share}"
    return whole._replace(summary=summary, breaches=whole.breaches._replace(is_forecast=True))


def _given_at(rule: Rule, analysis: Analysis, project: Project | None) -> float:
    """When its instruction was committed, or the first run began in which a person said it."""
    if project and (written := instruction_commit(rule, project)):
        return written[1]
    said_in = (rule.provenance.source == "correction" and rule.provenance.written_from) or ()
    return min((started for name, started in analysis.starts().items() if agent_run_mark(name) in said_in), default=0)


def _folder_name(rules: Sequence[Rule], position: int) -> str:
    """Files from different folders may share an id."""
    earlier = sum(rule.id == rules[position].id for rule in rules[:position])
    return rules[position].id + (f"~{earlier + 1}" if earlier else "")
