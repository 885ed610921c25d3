import pytest

from cauterule_packs.history import steps
from cauterule_packs.history.model import AgentRun
from cauterule_packs.learn.corrections import corrections_in
from cauterule_packs.project import open_project
from cauterule_packs.rules.candidates import Candidates
from tests.grounding.prose import BEHIND, behind, prose
from tests.runs import failed, missing_build, ok, record, runs

REJECTED = failed("git push", BEHIND)


def said(words):
    return steps.said(words)._replace(command="correction")


def corrections(*taken):
    return corrections_in(AgentRun("run", list(taken)))


@pytest.mark.parametrize(
    ("words", "directive", "fix"),
    [
        ("pull first", "Pull first.", "git pull"),
        ("Run `git pull --rebase` first.", "Run `git pull --rebase` first.", "git pull --rebase"),
        ("When a push is rejected, ask in the channel.", "Ask in the channel.", ""),
    ],
)
def test_a_correction_is_tied_to_the_failure_before_it(words, directive, fix):
    (rule,) = corrections(failed("make lint", "error: line too long here"), REJECTED, ok("ls"), said(words))
    assert (rule.commands, rule.directive, rule.run) == (("git push",), directive, fix)
    assert rule.outputs[0] in BEHIND
    assert rule.examples("fires")
    assert rule.document["provenance"]["source"] == "correction"


def test_a_house_rule_stays_prose_even_after_an_unrelated_failure():
    (rule,) = corrections(REJECTED, ok("npm install"), said("Always use pnpm here, not npm."))
    assert (rule.is_text_only, rule.trigger) == (True, "working in this repository")
    assert corrections(REJECTED, steps.said("Always pull first.")) == []


def test_learn_makes_candidates_of_corrections_and_promotes_only_what_is_proven(repo):
    record(repo, [AgentRun("told", [REJECTED, said("pull first")])])
    (result,) = repo.json("learn", "--commit")["results"]
    assert (result["verdict"], result["rule"]["do"]["run"]) == ("inconclusive", "git pull")
    assert repo.git("status", "--short") == ""
    assert repo.git("rev-list", "--count", "HEAD") == "1"
    repo.cauter("reject", result["id"])
    assert repo.json("learn")["results"] == []


def test_learn_grounds_a_waiting_candidate(repo):
    record(repo, runs(behind) + runs(missing_build, start=4))
    Candidates(open_project(repo.path)).add(prose("npm start cannot find a module", "Build it first.").document)
    results = {each["id"]: each for each in repo.json("learn")["results"]}
    assert (results["prose"]["verdict"], results["prose"]["rule"]["do"]["run"]) == ("pass", "npm run build")
