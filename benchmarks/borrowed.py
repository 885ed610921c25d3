"""How rules with no scenario fare in the packs' scenarios.

Usage: python -m benchmarks.borrowed TRIALS CAUTERULE_TRAJECTORIES
"""

import sys
from collections import Counter
from pathlib import Path

from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.verdict import FAIL, INCONCLUSIVE, PASS
from cauterule_packs.reports.labels import read_runs, read_trials
from cauterule_packs.rules.rule import Rule


def report(title, rules, wanted, agent_runs=()):
    judgements = judge_rules(rules, None, history=Analysis.of(agent_runs))
    counts = Counter()
    for judgement, verdict in zip(judgements, wanted, strict=True):
        outcome = "right" if judgement.verdict == verdict else "wrong"
        counts[INCONCLUSIVE if judgement.verdict == INCONCLUSIVE else outcome] += 1
        if borrowed := judgement.evidence.get("borrowed"):
            counts["with a scenario to borrow"] += 1
            rule = judgement.rule
            print(f"  {judgement.label}, not {verdict}" if outcome == "wrong" else f"  {judgement.label}", end=": ")
            print(f"{rule.trigger} / {rule.directive}\n      {borrowed.summary}")
    print(f"{title}: of {len(rules)}, " + ", ".join(f"{count} {name}" for name, count in sorted(counts.items())))


def changed(rule, **fields):
    document = {key: value for key, value in {**rule.document, **fields}.items() if value is not None}
    return Rule.from_document(document)


def main(trials_folder, corpus):
    # An inconclusive trial is about a fault in the very scenario that is taken away here.
    trials = [each for each in read_trials(trials_folder) if each.rule.scenarios and each.verdict != INCONCLUSIVE]
    rules = [changed(each.rule, scenario=None) for each in trials]
    report("Trials without their scenarios", rules, [each.verdict for each in trials])

    runs = read_runs(corpus, [])
    history = [run.agent_run for run in runs]
    expected = [run.label.rule for run in runs if run.label.rule]
    report("Expected rules", expected, [PASS] * len(expected), history)
    swapped = [
        changed(rule, do=other.document["do"])
        for rule in expected
        for other in {each.directive: each for each in expected}.values()
        if other.directive != rule.directive
    ]
    report("Each with every other one's fix", swapped, [FAIL] * len(swapped), history)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
