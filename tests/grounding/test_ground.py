import json

import pytest

from benchmarks import grounding as calibration
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import clusters_of
from cauterule_packs.grounding import embeddings
from cauterule_packs.grounding.ground import Grounder
from cauterule_packs.grounding.ranking import THRESHOLDS
from cauterule_packs.history.model import AgentRun
from cauterule_packs.learn.ingest import read_agent_runs
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.reports.labels import read_runs
from cauterule_packs.rules.matcher import firings
from tests.grounding.prose import (
    BEHIND,
    NO_KEY,
    READ_ONLY_KEY,
    behind,
    embeddings_folder,
    prose,
    require_embeddings_extra,
)
from tests.runs import failed, missing_build, ok, record, runs
from tests.support import SHARED, needs_shared

PUSH = "a non-fast-forward push is rejected"


@pytest.fixture(params=["words", "embeddings"])
def similarity(request, monkeypatch):
    monkeypatch.setenv(embeddings.VARIABLE, "off" if request.param == "words" else embeddings_folder())


def ground(rule, *steps):
    return Grounder(clusters_of(AgentRun(str(n), [step]) for n, step in enumerate(steps))).ground(rule)


def fires(rule, step):
    return bool(firings([rule], step.command, step.output, step.exit))


def test_a_paraphrase_grounds_to_its_failure_and_not_to_another_of_the_command(similarity):
    meant, *others = [failed("git push", output) for output in (BEHIND, NO_KEY, READ_ONLY_KEY)]
    rule = ground(prose(PUSH), *others, meant).rule
    assert rule.commands == ("git push",)
    assert [fires(rule, step) for step in (meant, *others)] == [True, False, False]
    assert ground(prose(PUSH), *others).cause == "trigger-ungrounded"


def test_a_vague_trigger_is_the_rules_doing():
    assert ground(prose("a command fails"), failed("git push", BEHIND)).cause == "trigger-vague"


def test_it_abstains_between_two_failures_that_fit_equally(similarity):
    found = ground(prose("git push fails"), failed("git push", BEHIND), failed("git push", NO_KEY))
    assert found.cause == "trigger-ungrounded"
    assert "could mean" in found.reason
    assert len(found.facts()["failures"]) == 2


@pytest.mark.parametrize(
    ("trigger", "command", "output"),
    [
        ("git push cannot resolve the host", "git pull", "fatal: Could not resolve host: example.com"),
        ("npm cannot find a module", "python a.py", "ModuleNotFoundError: No module named 'yaml'"),
        ("python cannot find a package", "docker build .", "FROM python\nE: Unable to locate package x"),
        ("a file is missing", "./check", "File a: TypeError: f() missing 1 required argument"),
        ("git push is rejected by a pre-push hook", "git push", " ! [rejected] main -> main (fetch first)"),
    ],
)
def test_shared_words_are_not_enough(similarity, trigger, command, output):
    assert ground(prose(trigger), failed(command, output)).cause == "trigger-ungrounded"


def test_words_scattered_over_a_raw_log_do_not_add_up():
    log = (
        "checking certificate store\n"
        + "compiling\n" * 8
        + "error: linker failed\n"
        + "cleaning\n" * 4
        + "expired cache"
    )
    assert ground(prose("the certificate has expired"), failed("make all", log)).cause == "trigger-ungrounded"
    assert ground(prose("the linker fails"), failed("make all", log)).rule.outputs == ("error: linker failed",)


def test_one_error_about_different_names_is_one_failure():
    steps = [failed("python a.py", f"ModuleNotFoundError: No module named '{name}'") for name in ("yaml", "lxml")]
    rule = ground(prose("python fails with ModuleNotFoundError"), *steps).rule
    assert rule.outputs == ("ModuleNotFoundError: No module named",)
    assert ground(prose("python says No module named 'lxml'"), *steps).rule.outputs[0].endswith("'lxml'")


@pytest.mark.parametrize(
    ("directive", "fix"),
    [
        ("Run `git pull --rebase`, then push again.", {"run": "git pull --rebase"}),
        ("Run `git pull --rebase origin <branch>` then `git push`.", {"run": "git pull --rebase"}),
        ("Run `git fetch`, then `git rebase @{u}`.", {"run": "git fetch && git rebase @{u}"}),
        ("Never run `git push --force`; run `git pull` first.", {"run": "git pull"}),
        ("Look at `git status`, and run `git pull --ff-only` or `git reset`.", {"run": "git pull --ff-only"}),
        ("run git pull --no-rebase before pushing", {"run": "git pull --no-rebase"}),
        ("Use `git push --force-with-lease` instead.", {"instead": "git push --force-with-lease {args}"}),
        ("pull the latest changes before pushing", {"run": "git pull --rebase"}),
        ("Rebase first.", {"run": "git pull --rebase"}),
        ("Fetch first.", {"run": "git fetch"}),
        ("Water the plants.", {}),
        ("Pull the weeds before pushing.", {}),
        ("Do not pull.", {}),
        ("Don't run `git pull --rebase`.", {}),
        ("Resolve it, `git add <files>`, then `git commit`.", {}),
        ("Run `git pull 'unclosed`.", {}),
    ],
)
def test_the_fix_comes_from_the_directive_or_the_repair_that_it_describes(directive, fix):
    do = Grounder(clusters_of(runs(behind))).ground(prose(PUSH, directive)).rule.document["do"]
    assert do == {"directive": directive, **fix}


def test_a_blank_in_the_directive_becomes_a_capture():
    step = failed("git push", "fatal: The current branch topic has no upstream branch.")
    rule = ground(prose("git push has no upstream", "Use `git push -u origin <branch>`."), step).rule
    (firing,) = firings([rule], "git push", step.output.replace("topic", "other"), 128)
    assert firing.fix == "git push -u origin other"


def test_a_directive_may_name_what_to_leave_out():
    history = runs(lambda n: [failed(f"wrap make t{n}", "error: unknown subcommand 'make'"), ok(f"make t{n}")])
    rule = prose("wrap does not know the make subcommand", "Drop the wrap prefix.")
    assert Grounder(clusters_of(history)).ground(rule).rule.instead == "make {args}"


@pytest.mark.parametrize(
    ("directive", "cause"),
    [
        ("Pull before pushing.", None),
        ("Water the plants.", "fix-not-checkable"),
        ("Run `git gc`.", "fix-untried"),
        ("Use `git push --force` instead.", "unsafe"),
    ],
)
def test_the_judge_decides_and_not_the_likeness(directive, cause):
    assert (
        judge_rules([prose(PUSH, directive)], None, scenarios=False, history=Analysis.of(runs(behind)))[0].cause
        == cause
    )


def test_the_thresholds_are_those_that_the_labelled_pairs_give(similarity):
    embedder = embeddings.local_embedder()
    for raw in (False, True):
        derived = calibration.best_threshold(calibration.scored_triggers(raw, embedder))
        assert THRESHOLDS[raw, embedder is not None] == pytest.approx(derived, abs=0.025)


def test_a_missing_or_damaged_embedding_model_is_named(repo, monkeypatch):
    require_embeddings_extra()
    assert embeddings.local_embedder() is None
    assert "--download" in embeddings.why_no_embedder()
    monkeypatch.setenv(embeddings.VARIABLE, str(repo.path))
    with pytest.raises(CauterError, match=r"has no tokenizer\.json"):
        embeddings.local_embedder()
    for name in ("tokenizer.json", "onnx/model.onnx"):
        repo.write(name, "junk")
    with pytest.raises(CauterError, match="cannot be loaded"):
        embeddings.local_embedder().similarity("one", "other")


def test_the_command_proposes_and_writes_only_when_asked(repo):
    record(repo, runs(behind) + runs(missing_build, start=4))
    text = f"# Ours.\nid: pull\nwhen:\n  trigger: {PUSH}  # as we say it\ndo:\n  directive: Pull first.\n"
    path = repo.add_rule(text)
    forced = repo.add_rule(f"id: force\nwhen: {{trigger: {PUSH}}}\ndo: {{directive: Use `git push -f` instead.}}\n")
    repo.add_rule("id: vague\nwhen: {trigger: a command fails}\ndo: {directive: Look closer.}\n")
    packed = "id: build\nwhen: {trigger: npm start cannot find a module}\ndo: {directive: Run `npm run build`.}\n"
    in_pack = repo.write(".cauterule/packs/web/rules/build.yaml", packed)

    shown = repo.cauter("ground", status=1).stdout
    assert "do.run: git pull --rebase\n    replay: pass" in shown
    assert path.read_text() == text

    results = {each["id"]: each for each in repo.json("ground", "--write", status=1)["results"]}
    assert {name: (each["cause"], each["written_to"]) for name, each in results.items()} == {
        "pull": (None, ".cauterule/rules/pull.yaml"),
        "force": ("unsafe", None),
        "vague": ("trigger-vague", None),
        "web/build": (None, ".cauterule/config.yaml"),
    }
    assert set(text.splitlines()) < set(path.read_text().splitlines())
    assert "output" not in forced.read_text()
    assert in_pack.read_text() == packed
    assert [each["verdict"] for each in repo.json("replay", "pull", "web/build")["results"]] == ["pass", "pass"]
    matched = repo.json("match", "--command", "git push", "--exit", "1", stdin=BEHIND)
    assert [each["fix"] for each in matched["rules"]] == ["git pull --rebase"]


@needs_shared
def test_cauterules_expected_rules_ground_to_their_own_failures(similarity):
    corpus = SHARED / "corpus" / "cauterule" / "trajectories"
    history = list(read_agent_runs(corpus))
    grounder = Grounder(clusters_of(history))
    labelled = [run for run in read_runs(corpus / "positive", []) if run.label.rule]
    rules = [grounder.ground(run.label.rule).rule for run in labelled]
    own = [any(fires(rule, step) for step in run.agent_run.steps) for rule, run in zip(rules, labelled, strict=True)]
    assert len(own) == 20
    assert sum(own) >= 18
    assert all(is_own or rule.is_text_only for is_own, rule in zip(own, rules, strict=True))
    assert not any(fires(rule, step) for rule in rules for run in history for step in run.steps if not step.failed)
    green = {json.loads(path.read_text())["trajectory_id"] for path in corpus.glob("successes/*")} | {"NM-044"}
    assert not any(fires(rules[0], step) for run in history if run.id.startswith(tuple(green)) for step in run.steps)
