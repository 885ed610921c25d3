import time

import pytest

from cauterule_packs.project import open_project
from cauterule_packs.reports.audit import Staleness, audit
from cauterule_packs.rules.ruleset import load_rules
from tests.runs import failed, missing_build, missing_yarn, ok, record, runs

DAY = 86_400
BUILD = """\
id: build  # ours
when:
  trigger: npm start fails
  command: npm start
  output: Cannot find module
do:
  directive: Build first.
  run: npm run build
"""
BROAD = BUILD.replace("  output: Cannot find module\n", "")
YARN = """\
id: yarn
when: {trigger: no yarn, command: yarn}
do:
  directive: Use npm.
  guard: warn
  instead: npm run {args}
"""


def still_fails(n):
    return [*missing_build(n)[:2], missing_build(n)[0]]


def port_in_use(n):
    return [failed("npm start", "Error: listen EADDRINUSE: address already in use"), ok("pkill node"), ok("npm start")]


def concerns(repo, days_later=0):
    project = open_project(repo.path)
    found = audit(project, load_rules(project), Staleness(), time.time() + days_later * DAY)
    return [(each.rule.id, each.kind, each.amendment and each.amendment.verb) for each in found.concerns]


def dated(agent_runs, days_later):
    return [each._replace(started=time.time() + days_later * DAY) for each in agent_runs]


def test_proposals_are_branches_that_merge_and_are_made_once(repo):
    repo.add_rule(BUILD)
    repo.add_rule(YARN)
    head = repo.commit()
    repo.write("README.md", "Work in progress.\n")
    record(repo, runs(missing_build, 3) + runs(still_fails, 3, start=3) + runs(lambda n: [ok("yarn docs")], 1, start=6))
    assert "no branch was made" in repo.cauter("audit", "--dry-run").stdout
    assert repo.git("branch", "--list", "cauter/*") == ""
    proposals = repo.json("audit")["proposals"]
    assert sorted((each["finding"], each["branch"]) for each in proposals) == [
        ("noisy", "cauter/narrow-yarn"),
        ("stopped-working", "cauter/retire-build"),
    ]
    assert (repo.git("rev-parse", "HEAD"), repo.git("status", "--porcelain")) == (head, "M README.md")
    refs = repo.git("for-each-ref")
    assert "exists already" in repo.cauter("audit").stdout and repo.git("for-each-ref") == refs
    for each in proposals:
        repo.git("merge", "-q", "--no-edit", each["branch"])
    retired = (repo.path / ".cauterule/rules/build.yaml").read_text()
    assert retired.startswith(BUILD) and "status: retired" in retired and "3 of the last 5" in retired
    assert (repo.path / ".cauterule/rules/yarn.yaml").read_text() == YARN.replace("  guard: warn\n", "")
    assert concerns(repo) == []


@pytest.mark.parametrize("folder", ["rules", "packs/web/rules"])
def test_a_broad_rule_is_narrowed_to_the_error_that_it_cures(repo, folder):
    repo.write(f".cauterule/{folder}/build.yaml", BROAD)
    repo.commit()
    record(repo, runs(missing_build, 3) + runs(port_in_use, 3, start=3))
    [proposal] = repo.json("audit")["proposals"]
    repo.git("merge", "-q", proposal["branch"])
    [rule] = load_rules(open_project(repo.path)).active
    assert "Cannot find module" in rule.outputs[0] and concerns(repo) == []
    assert repo.git("diff", "--name-only", "HEAD^").endswith("config.yaml" if rule.pack else "build.yaml")


def test_a_rule_that_is_right_or_has_recovered_is_left_alone(repo):
    repo.add_rule(BUILD)
    repo.add_rule(YARN)
    record(
        repo,
        runs(still_fails, 3)
        + runs(missing_build, 1, start=3)
        + runs(missing_yarn, start=4)
        + runs(port_in_use, start=8),
    )
    assert concerns(repo) == []


def test_noise_that_no_text_sets_apart_is_left_to_a_person(repo):
    repo.add_rule(BUILD)
    record(repo, runs(lambda n: [ok("npm start | tail", "note: cannot find module x, using y")]))
    assert concerns(repo) == [("build", "noisy", None)]


def test_stale_takes_both_time_and_runs(repo):
    repo.add_rule(BUILD)
    repo.add_rule("id: prose\nwhen: {trigger: always}\ndo: {directive: Be brief.}")
    repo.add_rule("id: ban\nwhen: {trigger: x, command: sl}\ndo: {directive: No., guard: deny, policy: true}")
    repo.write(".cauterule/packs/web/rules/yarn.yaml", YARN)
    repo.commit()
    record(repo, dated(runs(lambda n: [ok("ls")], 30, start=100), -5) + dated(runs(lambda n: [ok("ls")], 19), 5))
    assert concerns(repo, days_later=100) == []
    record(repo, dated(runs(lambda n: [ok("npm run build")], 1, start=19), 50))
    assert concerns(repo, days_later=60) == []
    assert concerns(repo, days_later=100) == [("build", "stale", "retire")]
    repo.write(".cauterule/config.yaml", "exports: [agents]\n")  # then the fix in use may be the rule at work
    assert concerns(repo, days_later=100) == []


def test_an_uncommitted_rule_gets_a_remedy(repo):
    repo.add_rule(BUILD)
    assert "History is empty" in repo.cauter("audit").stderr
    record(repo, runs(still_fails))
    assert "Commit it first" in repo.cauter("audit", status=1).stderr
