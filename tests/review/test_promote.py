"""What may be committed with nobody looking, and what a reviewer is told."""

import json

import pytest

from cauterule_packs.errors import FindingError
from cauterule_packs.project import open_project
from cauterule_packs.replay.verdict import Cause, Evidence, Objection, decide
from cauterule_packs.review.branches import rules_on_branches
from cauterule_packs.review.deliver import Mode, configured_mode
from cauterule_packs.review.diff import compare
from cauterule_packs.review.diff_text import markdown
from cauterule_packs.review.evidence import recorded
from cauterule_packs.review.promote import promote
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.grants import give_consent
from tests.runs import failed, ok, record, runs
from tests.support import rule_from

HISTORY = {"history": Evidence("it worked in 4 runs", {"seen": 4}, proves=True)}
LIVE = {"live": Evidence("2 recorded failures repaired", {"reproduced": 2, "repaired": 2}, proves=True)}


def candidate(fix="npm ci", source="history", name="a", **do):
    when = {"trigger": "npm start fails", "command": "npm start", "output": "Cannot find module"}
    action = {"directive": "Prepare it first.", "run": fix, **do}
    return rule_from(json.dumps({"id": name, "when": when, "do": action, "provenance": {"source": source}}))


def promoted(repo, rule, evidence, mode=Mode.COMMIT, **options):
    return promote(open_project(repo.path), decide(rule, evidence), mode, **options)


def review(repo, branch="cauter/a"):
    return markdown(compare(open_project(repo.path), "main", branch))


@pytest.mark.parametrize(
    ("fix", "source", "evidence", "flag"),
    [
        ("npm ci", "history", HISTORY, None),
        ("npm run dist", "history", HISTORY, None),
        ("./prepare.sh", "live", LIVE, None),
        ("./prepare.sh", "history", HISTORY, "can do whatever that does"),
        ("npm run fresh", "history", HISTORY, "runs a script in which"),
        ("npm ci", "agent", LIVE, "it may come from an agent"),
    ],
)
def test_unattended_only_a_proven_or_harmless_fix_is_committed(repo, fix, source, evidence, flag):
    repo.write("package.json", json.dumps({"scripts": {"dist": "tsc", "fresh": "dropdb app"}}))
    head = repo.commit()
    delivery = promoted(repo, candidate(fix, source), evidence)
    assert (repo.git("rev-parse", "HEAD") == head) == (delivery.branch is not None) == (flag is not None)
    if flag:
        assert flag in delivery.message and flag in review(repo)


def test_a_person_may_commit_a_flagged_rule(repo):
    delivery = promoted(repo, candidate("./prepare.sh"), HISTORY, attended=True)
    assert delivery.branch is None and delivery.flags


def test_an_unproven_rule_is_never_committed_unattended(repo):
    judgement = decide(candidate(), {}, [Objection(Cause.FIX_UNTRIED, "nobody tried it", "Try it.")])
    delivery = promote(open_project(repo.path), judgement, Mode.COMMIT, force=True)
    assert delivery.branch and "it is unproven" in delivery.flags


def test_a_live_proof_reaches_the_reviewer_and_is_never_a_pass_there(repo):
    record(repo, runs(lambda _: [failed("npm start", "Cannot find module x")]))
    promoted(repo, candidate(source="live"), LIVE, Mode.BRANCH)
    text = review(repo)
    assert "it passed live replay, the fix worked in 2 of 2 cases, in `snapshots of real failures, on " in text
    assert "Checked again here" in text and "fix-untried" not in text
    assert repo.json("diff", "main", "cauter/a")["rules"][0]["after"]["verdict"] == "inconclusive"
    repo.git("switch", "-q", "cauter/a")
    path = repo.path / ".cauterule/rules/a.yaml"
    path.write_text(path.read_text().replace("run: npm ci", "run: npm install"))
    repo.commit()
    assert "passed live" not in review(repo)


@pytest.mark.parametrize("mode", [Mode.COMMIT, Mode.BRANCH])
def test_a_learned_rule_with_a_private_value_stays_local(repo, mode):
    before = repo.git("for-each-ref")
    with pytest.raises(FindingError, match=r"stays local: `do\.run` holds an account number"):
        promoted(repo, candidate("./login.sh 111122223333"), HISTORY, mode, attended=True, force=True)
    assert repo.git("for-each-ref") == before
    assert promoted(repo, candidate("./login.sh 111122223333", "import"), HISTORY, mode).commit


def test_no_password_from_a_log_reaches_a_branch_in_a_fix_or_an_example(repo):
    sealed = [failed("./vault.sh read", "error: the vault is sealed"), ok("./vault.sh read --with orchidlantern")]
    stale = [failed("./seed.sh -k velvetotter", "error: the seed is stale"), ok("./seed.sh -k velvetotter --rebuild")]
    record(repo, runs(lambda _: [*sealed, *stale]))
    done = repo.cauter("learn", "--branch", status=None)
    assert "no tracked file holds" in done.stdout
    [branch] = repo.git("branch", "--list", "cauter/*", "--format=%(refname:short)").split()
    everything = repo.git("log", "-p", "--all") + repo.cauter("diff", "main", branch, "--markdown").stdout
    assert "--rebuild" in everything and "orchidlantern" not in everything and "velvetotter" not in everything


def test_text_from_logs_is_masked_in_the_commit_and_the_review(repo):
    record(repo, runs(lambda _: [failed("npm start --host db7.acme.internal", "Cannot find module x"), ok("ls")]))
    evidence = {"history": Evidence("it worked for pat@acme.com", {"seen": 4}, proves=True)}
    promoted(repo, candidate(), evidence, Mode.BRANCH)
    everything = repo.git("show", "cauter/a") + review(repo)
    assert "acme" not in everything and "<address>" in everything and "--host value" in everything


def test_one_refusal_does_not_hold_up_a_batch(repo):
    for name, fix in {"a": "npm ci", "b": "git push --force", "c": "npm install"}.items():
        Candidates(open_project(repo.path)).add(candidate(fix, "import", name, directive=f"Do {name}.").document)
    done = repo.cauter("promote", "a", "b", "c", "--force", "--branch", "--json", status=1)
    result = json.loads(done.stdout)
    assert [[each["id"] for each in result[key]] for key in ("promotions", "refused")] == [["a", "c"], ["b"]]
    assert "1 of 3 not promoted: b" in done.stderr and "unsafe" in done.stderr


def test_a_tracked_config_alone_never_pushes_or_commits(repo):
    project = open_project(repo.path)
    repo.write(".cauterule/config.yaml", "learn: pr\n")
    assert configured_mode(project) is Mode.BRANCH
    give_consent(project)
    assert configured_mode(project) is Mode.PR
    repo.write(".cauterule/config.yaml", "learn: commit\n")
    assert configured_mode(project) is Mode.BRANCH
    repo.write(".cauterule/config.yaml", "learn: off\n")
    assert configured_mode(project) is None


def test_a_proof_that_this_machine_cannot_repeat_is_kept_and_shown(repo):
    scenario = {"needs": ["no-such-program"], "setup": "true", "command": "npm start", "check": "true"}
    rule = rule_from(json.dumps({**candidate().document, "scenario": scenario}))
    promoted(repo, rule, {"scenario": Evidence("the check held", {}, proves=True)}, Mode.BRANCH)
    text = review(repo)
    assert "it passed scenario replay, in `its own scenario, on " in text and "could not be repeated" in text
    [again] = compare(open_project(repo.path), "main", "cauter/a").changes
    assert recorded(again.after).provenance.evidence.proof("scenario").verdict == "pass"


def test_a_pattern_derived_from_a_log_is_checked_though_a_person_wrote_the_rule(repo):
    def grounded(trigger):
        document = candidate(source="import").document
        when = {"trigger": trigger, "command": "npm start", "output": "db7.acme.internal refused"}
        return rule_from(json.dumps({**document, "when": when}))

    evidence = {**HISTORY, "grounding": Evidence("it means this failure", {})}
    with pytest.raises(FindingError, match=r"`when\.output` holds a private host"):
        promoted(repo, grounded("the database refuses"), evidence)
    assert promoted(repo, grounded("db7.acme.internal refuses"), evidence).commit


def test_the_rules_on_branches_are_read_past_one_that_holds_none(repo):
    for name in "ac":
        promoted(repo, candidate("npm ci", "import", name), HISTORY, Mode.BRANCH)
    repo.git("branch", "cauter/b")
    repo.git("update-ref", "refs/remotes/origin/cauter/a", "cauter/a")
    assert [rule.id for rule in rules_on_branches(open_project(repo.path))] == ["a", "c"]


def test_a_refusal_says_why_in_words(repo):
    Candidates(open_project(repo.path)).add(candidate().document)
    said = repo.cauter("promote", "a", status=1).stderr
    assert "a is not proven (" in said and not any(f"({cause})" in said for cause in Cause)


def test_a_rule_that_is_promoted_again_is_said_to_be_one(repo):
    promoted(repo, candidate(), HISTORY)
    assert "a is a rule already, in .cauterule/rules/a.yaml" in repo.cauter("promote", "a", status=2).stderr
