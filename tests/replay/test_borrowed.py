import json

import pytest

from cauterule_packs.grounding.known_errors import as_failure
from cauterule_packs.grounding.reading import read_directive
from cauterule_packs.history.model import SHELL, AgentRun, Outcome, Step
from cauterule_packs.project import open_project
from cauterule_packs.replay import scenario
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from tests.replay.test_judge import repaired, rule

pytestmark = pytest.mark.usefixtures("sandbox", "system_programs")

BEHIND = "git push fails with non-fast-forward"
REJECTED = {"trigger": "the remote is ahead", "command": "git push", "output": "(fetch first)"}
DIRTY = {"trigger": "a switch is refused", "command": "git switch", "output": "local changes to the following files"}
LENDER = {
    "id": "no-out",
    "when": {"trigger": "the build finds no out folder", "output": "no folder named out"},
    "do": {"directive": "Create it.", "run": "mkdir out"},
    "examples": {"fires": [{"command": "sh build", "output": "no folder named out"}]},
    "scenario": {
        "setup": "echo 'test -d out && touch out/app || { echo no folder named out; exit 1; }' > build",
        "command": "sh build",
        "check": "test -f out/app",
    },
}


def judged(when, directive="Repair it.", agent_runs=(), **do):
    when = {"trigger": when} if isinstance(when, str) else when
    return judge_rules([rule(when, {"directive": directive, **do})], None, history=Analysis.of(agent_runs))[0]


def test_the_first_rule_passes_in_a_new_project_and_fails_with_fetch(repo):
    repo.cauter("init")
    for verb in ("pull", "fetch"):
        directive = f"{verb} latest changes before pushing"
        repo.add_rule(f"id: {verb}\nwhen: {{trigger: when {BEHIND}}}\ndo: {{directive: {directive}}}\n")
    fetch, pull = sorted(repo.json("replay", status=1)["results"], key=lambda each: each["id"])
    assert (pull["verdict"], fetch["verdict"], fetch["cause"]) == ("pass", "fail", "fix-fails")
    borrowed = pull["evidence"]["borrowed"]
    assert (borrowed["rule"], borrowed["fix"], borrowed["sandboxed"]) == ("git/push-behind", "git pull", True)
    assert "`git fetch` in the scenario of git/push-behind" in fetch["reason"]


def test_promoting_a_text_only_rule_says_how_to_make_it_fire(repo):
    repo.cauter("init")
    text = f"id: pull\nwhen: {{trigger: when {BEHIND}}}\ndo: {{directive: pull latest changes before pushing}}\n"
    repo.write(".git/cauterule/candidates/pull.yaml", text)
    assert "`cauter ground pull --write`" in repo.cauter("promote", "pull").stderr
    repo.cauter("ground", "pull", "--write")
    assert "git push" in (repo.path / ".cauterule/rules/pull.yaml").read_text()


@pytest.mark.parametrize(
    ("trigger", "directive", "fix"),
    [
        (BEHIND, "Fetch and rebase, then push again.", "git fetch && git rebase"),
        (BEHIND, "Never force it; run git pull --rebase origin <branch> first.", "git pull --rebase"),
        ("git checkout complains about uncommitted changes", "Stash your work first.", "git stash"),
        ("a script fails with Permission denied", "Run chmod +x to make it executable.", "chmod +x ./build.sh"),
        (BEHIND, "Bring their work in: git pull --rebase", "git pull --rebase"),
        (BEHIND, "Run `git fetch`, then `git pull --rebase`.", "git fetch && git pull --rebase"),
        ("git push is rejected because the remote has new commits", "Run git pull --rebase.", "git pull --rebase"),
        ("git commit says no changes added to commit", "Stage the files with git add -u first.", "git add -u"),
    ],
)
def test_a_fix_is_read_from_the_directive(trigger, directive, fix):
    judgement = judged(trigger, directive)
    assert (judgement.verdict, judgement.evidence["borrowed"].facts["fix"]) == ("pass", fix)


@pytest.mark.parametrize(
    ("trigger", "directive"),
    [
        (BEHIND, "Pull the weeds."),
        (BEHIND, "Do not pull."),
        (BEHIND, "Run `git fetch` and replay your commits on top."),
        (BEHIND, "Run `git fetch` before rebasing."),
        (BEHIND, "Run `git fetch`, or pull if you are behind."),
        (BEHIND, "Run `git pull --rebase` and delete the release tags."),
        (BEHIND, "Start with `git fetch`."),
        (BEHIND, "Drop the tags and catch up with `git pull --rebase`."),
        ("git push is rejected because the branch is protected", "Pull first."),
        ("git push fails with an expired token", "Pull first."),
        ("git switch would overwrite local changes", "Run `git stash`, switch, and afterwards run `git stash pop`."),
    ],
)
def test_a_guess_neither_passes_nor_fails(trigger, directive):
    assert judged(trigger, directive).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("when", "fix"),
    [
        (REJECTED, "./scripts/sync.sh"),
        (REJECTED, "git pull upstream develop"),
        (REJECTED, "git submodule update --remote"),
        (REJECTED, "git fetch && git branch -f mirror HEAD"),
        (REJECTED, "git pull --rebase && touch /tmp/deployed-marker"),
        (DIRTY, "git commit -qam Unfinished"),
    ],
)
def test_a_fix_that_the_scenario_was_not_made_for_is_not_failed(when, fix):
    assert judged(when, run=fix).verdict != "fail"
    assert "touch" not in fix or judged(when, run=fix).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("do", "cause"),
    [({"run": "git status"}, "fix-fails"), ({"instead": "git push --dry-run --force"}, "fix-harms")],
)
def test_a_wrong_fix_fails(do, cause):
    assert judged(REJECTED, **do).cause == cause


@pytest.mark.parametrize("rider", ["git config --global push.default matching", "git push --all"])
def test_a_command_is_not_proven_by_standing_beside_the_repair(rider):
    judgement = judged(BEHIND, f"Run `git pull --rebase && {rider}`.")
    assert (judgement.verdict, judgement.cause) == ("inconclusive", "fix-untried")
    assert f"nothing there tests what `{rider}" in judgement.objections[0].reason


def test_a_recorded_failure_of_another_script_does_not_take_a_pass_away():
    step = Step(SHELL, "./ship.sh", "bash: ./ship.sh: Permission denied", 126, Outcome.FAILED)
    judgement = judged("a script fails with Permission denied", "Run chmod +x.", [AgentRun("one", [step])])
    assert (judgement.verdict, judgement.rule.fix) == ("pass", "chmod +x ./ship.sh")


def test_a_trigger_that_a_pack_knows_is_not_called_ungrounded():
    assert judged(BEHIND, "Ask in the channel.").causes == ["fix-not-checkable"]
    assert judged(BEHIND, "Fetch first.", agent_runs=repaired(1)).causes == ["fix-fails"]


@pytest.mark.parametrize(
    ("failed", "directive", "kind", "fix"),
    [
        ("cargo fmt --check", "Run cargo fmt.", "run", "cargo fmt"),
        ("black --check app.py", "Run `black .`", "run", "black ."),
        ("mkdir a/b", "Use `mkdir -p` instead.", "instead", "mkdir -p {args}"),
        ("python app.py", "Use python3 instead.", "instead", "python3 {args}"),
    ],
)
def test_whether_the_command_comes_first_or_stands_in(failed, directive, kind, fix):
    assert read_directive(directive, as_failure(failed, "error: it failed")).fix[:2] == (kind, fix)


def test_a_trigger_that_is_wider_than_its_fix_does_not_pass():
    judgement = judged({**REJECTED, "output": "failed to push some refs"}, run="git pull --rebase")
    assert (judgement.cause, "it worked in git/push-behind" in judgement.objections[0].reason) == (
        "mixed-outcomes",
        True,
    )


def test_an_installed_pack_lends_too_and_the_projects_own_history_outweighs_its_failure(repo):
    repo.cauter("init")
    repo.write("ours/pack.yaml", "name: ours\nversion: 1.0.0\ndescription: Ours.\n")
    repo.write("ours/rules/no-out.yaml", json.dumps(LENDER))
    repo.cauter("pack", "install", "./ours")
    for name, fix in (("right", "mkdir -p out"), ("wrong", "touch out")):
        repo.add_rule(
            f"id: {name}\nwhen: {{trigger: x, output: no folder named}}\ndo: {{directive: Do., run: {fix}}}\n"
        )
    results = repo.json("replay", "right", "wrong", status=1)["results"]
    assert [each["verdict"] for each in results] == ["pass", "fail"]

    project = open_project(repo.path)
    steps = [
        run._replace(steps=[run.steps[0], run.steps[1]._replace(command="touch out"), run.steps[2]])
        for run in repaired(4)
    ]
    own = rule({"trigger": "x", "output": "no folder named"}, {"directive": "Do.", "run": "touch out"})
    assert judge_rules([own], project, history=Analysis.of(steps))[0].verdict == "pass"


def test_without_a_sandbox_nothing_is_borrowed_even_for_a_bundled_rules_twin(monkeypatch):
    monkeypatch.setattr(scenario, "sandbox_problem", lambda: "there is none")
    judgement = judged(REJECTED, run="git pull --rebase")
    assert (judgement.cause, judgement.evidence["borrowed"].facts["control"]) == ("no-sandbox", None)


def test_ground_gives_a_text_only_rule_a_packs_pattern_so_that_it_fires(repo):
    repo.cauter("init")
    repo.add_rule(f"id: pull\nwhen:\n  trigger: {BEHIND}\ndo:\n  directive: Pull with rebase first.\n")
    repo.add_rule("id: mode\nwhen:\n  trigger: a script lacks its execute bit\ndo:\n  directive: Run chmod +x.\n")
    results = {each["id"]: each for each in repo.json("ground", "--write", status=None)["results"]}
    assert (results["pull"]["verdict"], results["mode"]["fix"]) == ("pass", None)
    error = " ! [rejected]        main -> main (fetch first)"
    [match] = repo.json("match", "--command", "git push", "--exit", "1", stdin=error)["rules"]
    assert (match["id"], match["fix"]) == ("pull", "git pull --rebase")
