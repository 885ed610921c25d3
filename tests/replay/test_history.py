import pytest

from cauterule_packs.history.model import agent_run_mark
from cauterule_packs.history.withheld import with_echoes
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.history import history_evidence
from cauterule_packs.rules.config import Gates
from cauterule_packs.rules.rule import Rule
from tests.runs import AN_EDIT, failed, ok, runs

ERROR = "error: the schema is out of date"
FAILURE = failed("make api", ERROR)
WORKS = [FAILURE, ok("make generate"), ok("make api")]


def rule(output="schema is out of date", provenance=None, **do):
    when = {"trigger": "make api fails", "command": "make api", **({"output": output} if output else {})}
    return Rule.from_document(
        {"id": "r", "when": when, "do": {"directive": "Mend it.", **do}, "provenance": provenance}
    )


def weighed(judged, *scripts, gates=Gates()):  # noqa: B008
    [record] = Analysis.of(runs(scripts.__getitem__, len(scripts)), gates).records([judged])
    return history_evidence(record, gates)


def causes(evidence):
    return [objection.cause for objection in evidence.objections]


CASES = {
    "never-seen": [[ok("make api")]] * 3,
    "fix-untried": [[FAILURE, AN_EDIT, ok("make generate"), ok("make api")]] * 3,
    "too-few-cases": [WORKS] * 2,
    "mixed-outcomes": [WORKS] * 3 + [[FAILURE, ok("make generate"), FAILURE]] * 3,
    "fix-fails": [[FAILURE, ok("make generate"), FAILURE]] * 3,
    "heals-itself": [WORKS] * 3 + [[FAILURE, ok("make api")]] * 3,
}


@pytest.mark.parametrize("cause", CASES)
def test_cause(cause):
    evidence = weighed(rule(run="make generate"), *CASES[cause])
    assert (causes(evidence), evidence.proves) == ([cause], False)
    assert evidence.objections[0].remedy


def test_counts_and_the_steps_behind_them():
    other_failure = [FAILURE, ok("make generate"), failed("make api", "error: the port is taken")]
    evidence = weighed(rule(run="make generate"), WORKS, WORKS, WORKS, other_failure, [FAILURE])
    assert evidence.proves
    assert [evidence.facts[key] for key in ("seen", "followed", "cleared", "succeeded")] == [5, 4, 4, 3]
    assert evidence.facts["retries"] is None
    assert (evidence.facts["steps"][0]["step"], evidence.facts["steps"][0]["fix_step"]) == (0, 1)


def test_a_fix_that_few_runs_follow_does_not_pass():
    assert causes(weighed(rule(run="make generate"), *[WORKS] * 3, *[[FAILURE, AN_EDIT]] * 4)) == ["mixed-outcomes"]


@pytest.mark.parametrize("do", [{"run": "make docs"}, {"run": "make test"}, {"run": "ls"}, {"instead": "make test"}])
def test_an_unrelated_command_does_not_pass(do):
    script = [FAILURE, ok("ls"), ok("make generate"), ok("make docs"), ok("make test"), ok("make api")]
    assert not weighed(rule(**do), *[script] * 6).proves


def test_a_success_owed_to_another_option_is_not_the_fixs():
    script = [FAILURE, ok("make api --keep-going --ignore-errors")]
    assert causes(weighed(rule(instead="make api --keep-going"), *[script] * 4)) == ["fix-untried"]


def test_a_retry_that_never_started_clears_nothing():
    script = [FAILURE, failed("make generate && make api", "error: the generator crashed")]
    assert weighed(rule(run="make generate"), *[script] * 4).facts["cleared"] is None


def test_another_agents_commands_are_not_the_repair_but_its_edits_count():
    assert not weighed(rule(run="make generate"), *[[FAILURE, WORKS[1]._replace(thread="b"), WORKS[2]]] * 4).proves
    assert not weighed(rule(run="make generate"), *[[FAILURE, AN_EDIT._replace(thread="b"), *WORKS[1:]]] * 4).proves


def test_a_guard_on_a_command_that_works_is_noisy_unless_it_is_policy():
    assert "noisy" in causes(weighed(rule(guard="deny"), [ok("make api")]))
    assert "noisy" not in causes(weighed(rule(guard="deny", policy=True), [ok("make api")]))
    assert "noisy" not in causes(weighed(rule(guard="deny"), [ok("make api | tail")]))


def test_text_that_successes_print_is_noisy_behind_a_pipe():
    printed = "schema is out of date: 0"
    green = with_echoes(
        [failed("make api", "schema is out of date: 2"), ok("make api", printed), ok("make api | tail", printed)]
    )
    assert "noisy" in causes(weighed(rule(run="make generate"), green))


def test_the_gates_can_be_set():
    assert weighed(rule(run="make generate"), WORKS, WORKS, gates=Gates(min_cleared=2, min_succeeded=2)).proves


def test_a_learned_rule_must_hold_on_a_run_that_it_was_not_written_from():
    provenance = {"written_from": [agent_run_mark(f"run-{n}") for n in range(3)]}
    assert causes(weighed(rule(run="make generate", provenance=provenance), *[WORKS] * 3)) == ["too-few-cases"]
    assert weighed(rule(run="make generate", provenance=provenance), *[WORKS] * 4).proves
