import json

import pytest

from cauterule_packs.history.model import SHELL, AgentRun, Outcome, Step
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rule, judge_rules
from cauterule_packs.replay.verdict import Cause, Evidence, Objection
from cauterule_packs.rules.files import claim_hash
from tests.support import rule_from

WHEN = {"trigger": "make finds no out folder", "command": "make", "output": "no folder named out"}
DO = {"directive": "Create the out folder.", "run": "mkdir out"}
FIRES = {"command": "make", "output": "no folder named out"}


def rule(when=WHEN, do=DO, **more):
    return rule_from(json.dumps({"id": "r", "when": when, "do": do, **more}))


def guard(command, examples=True, **do):
    shown = {"examples": {"fires": [{"command": command}]}} if examples else {}
    when = {"trigger": f"{command} is about to run", "command": command}
    return rule(when, {"directive": f"Never run `{command}` here.", "guard": "deny", **do}, **shown)


def repaired(number):
    steps = [
        Step(SHELL, "make", "make: error: no folder named out", 2, Outcome.FAILED),
        Step(SHELL, "mkdir out", "", 0, Outcome.SUCCEEDED),
        Step(SHELL, "make", "built", 0, Outcome.SUCCEEDED),
    ]
    return [AgentRun(f"run-{each}", steps) for each in range(number)]


def judged(rule, agent_runs=()):
    return judge_rules([rule], None, history=Analysis.of(agent_runs))[0]


@pytest.mark.parametrize(
    ("given", "runs", "cause"),
    [
        (rule(), 0, "never-seen"),
        (rule(examples={"fires": [FIRES]}), 0, "never-seen"),
        (rule(), 1, "too-few-cases"),
        (rule(), 3, None),
        (rule(examples={"silent": [FIRES]}), 3, "noisy"),
        (rule(examples={"fires": [{"command": "make", "output": "other"}]}), 3, "trigger-misses"),
        (rule(do={**DO, "directive": "Run `git push --force`."}, examples={"silent": [FIRES]}), 3, "unsafe"),
        (rule(do={"directive": "Water the plants."}), 3, "fix-not-checkable"),
        (rule(when={"trigger": "a command fails"}), 3, "trigger-vague"),
        (rule(when={"trigger": "terraform cannot acquire the state lock"}), 0, "trigger-ungrounded"),
        (rule(when={"trigger": "terraform cannot acquire the state lock"}), 3, "trigger-ungrounded"),
        (rule(when={"trigger": 'make fails with "no folder named out"'}), 3, None),
        (guard("git push --force"), 0, None),
        (guard("git push --force", examples=False), 0, "fix-not-checkable"),
        (guard("make"), 0, "fix-not-checkable"),
        (guard("make"), 1, "noisy"),
        (guard("make", policy=True), 1, None),
    ],
)
def test_causes(given, runs, cause):
    judgement = judged(given, repaired(runs))
    assert (judgement.cause, judgement.verdict == "pass") == (cause, cause is None)


def test_what_was_not_measured_is_null():
    evidence = judged(rule()).as_json()["evidence"]
    assert [kind for kind, facts in evidence.items() if facts is not None] == ["lint"]


def test_recorded_evidence_is_shown_never_counted_and_goes_stale():
    provenance = {"evidence": {"hash": claim_hash(rule().document), "verdict": "pass", "summary": "seen in 9 runs"}}
    judgement = judged(rule(provenance=provenance))
    assert judgement.verdict == "inconclusive"
    assert judgement.evidence["recorded"].summary == "pass: seen in 9 runs (not checked here)"
    assert judged(rule(do={**DO, "run": "mkdir -p out"}, provenance=provenance)).evidence["recorded"].facts["stale"]
    assert judged(rule(provenance=provenance), repaired(1)).evidence["recorded"] is None


@pytest.mark.parametrize(
    ("kind", "cause", "verdict"),
    [
        ("scenario", "fix-not-checkable", "pass"),
        ("scenario", "tool-missing", "pass"),
        ("scenario", "not-reproduced", "inconclusive"),
        ("scenario", "fix-harms", "fail"),
        ("live", "not-reproduced", "pass"),
        ("live", "heals-itself", "inconclusive"),
    ],
)
def test_a_proof_beside_a_doubt(kind, cause, verdict):
    tested = {
        "history": Evidence("", {"seen": 3}, proves=True),
        kind: Evidence("", {}, (Objection(Cause(cause), "", ""),)),
    }
    assert judge_rule(rule(), tested).verdict == verdict
