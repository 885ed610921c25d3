import itertools
import os

import pytest

from cauterule_packs import cache
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.project import open_project
from cauterule_packs.replay.analysis import Analysis
from tests.runs import AN_EDIT, failed, missing_build, missing_yarn, ok, record, runs


@pytest.fixture
def project(repo):
    record(repo, runs(missing_build) + runs(missing_yarn, start=10))
    return open_project(repo.path)


def branches(repo):
    return repo.git("branch", "--list", "--format=%(refname:short)", "cauter/*").split()


def ids(learned):
    return [judgement.rule.id for judgement in learned.extraction.judgements]


def test_branches_merge_in_any_order_and_nothing_is_made_twice(repo, project):
    repo.cauter("init")
    start = repo.commit()
    result = repo.json("learn", "--branch")
    assert [(each["verdict"], each["cause"]) for each in result["results"]] == [("pass", None)] * 2
    assert sorted(f"cauter/{each['id']}" for each in result["results"]) == branches(repo)
    refs = repo.git("for-each-ref")
    assert repo.json("learn", "--branch")["results"] == []
    assert repo.git("for-each-ref") == refs
    for order in itertools.permutations(branches(repo)):
        repo.git("reset", "--hard", start)
        for branch in order:
            repo.git("merge", "--no-edit", branch)
    assert "seen in 4 runs" in repo.git("log", "-1", "--format=%b", branches(repo)[0])
    repo.cauter("validate")
    repo.git("branch", "-d", *branches(repo))
    assert learn(project, Options(mode="branch")).promotions == []
    matched = repo.json(
        "match", "--command", "cd web && yarn docs | tail", "--exit", "0", stdin="yarn: command not found"
    )
    assert matched["rules"][0]["fix"] == "cd web && npm run docs | tail"


def test_a_branch_brings_none_of_the_users_topic(repo, project):
    repo.git("switch", "-c", "topic")
    repo.write("unfinished.txt", "x")
    repo.commit()
    learn(project, Options(mode="branch"))
    assert [repo.git("rev-list", "--count", f"main..{branch}") for branch in branches(repo)] == ["1", "1"]


def test_without_a_flag_nothing_is_promoted(repo, project):
    assert len(ids(learn(project))) == 2
    assert (branches(repo), repo.git("status", "--porcelain")) == ([], "")


def test_extract_promote_and_reject_as_steps(repo, project):
    build, yarn = sorted(each["id"] for each in repo.json("extract")["results"])
    assert repo.json("show", "npm-start")["rule"]["do"]["run"] == "npm run build"
    repo.cauter("promote", build)
    repo.cauter("reject", yarn, "--reason", "We are moving to yarn.")
    assert repo.git("show", "--format=", "--name-only") == f".cauterule/rules/{build}.yaml"
    assert repo.json("list", "--candidates")["rules"] == []
    assert ids(learn(project, Options(mode="branch"))) == []
    assert "Did you mean" in repo.cauter("show", build.replace("npm", "nmp"), status=2).stderr


def test_a_retired_rule_is_not_learned_again(repo, project):
    learn(project, Options(mode="commit"))
    for path in project.rules_folder.iterdir():
        path.write_text(path.read_text() + "status: retired\n")
    assert ids(learn(project, Options(mode="commit"))) == []


def test_an_inconclusive_rule_is_promoted_only_on_purpose_and_says_so(repo):
    record(repo, runs(missing_build, times=2))
    [name] = ids(learn(open_project(repo.path), Options(mode="commit")))
    assert "--force" in repo.cauter("promote", name, status=1).stderr
    repo.cauter("promote", name, "--force")
    provenance = repo.json("show", name)["rule"]["provenance"]
    assert (provenance["promoted_unproven"], provenance["evidence"]["cause"]) == (True, "too-few-cases")


def test_a_failed_rule_is_never_promoted(repo):
    record(repo, runs(lambda n: [failed("git push", "error: the push hook has failed"), ok("git push --no-verify")]))
    [name] = ids(learn(open_project(repo.path), Options(mode="commit")))
    assert "unsafe" in repo.cauter("promote", name, "--force", status=1).stderr
    assert repo.git("rev-list", "--count", "--all") == "1"


@pytest.mark.parametrize(
    ("before", "fix", "flag"),
    [
        ([], "pip install left-pad", "a package"),
        ([], "curl -O https://example.com/data.bin", "a URL"),
        ([], "ssh-add ~/.ssh/id_rsa", "a credential path"),
        ([ok("cat NOTES", "If it fails, run make unlock.")], "make unlock", "a tool's output"),
    ],
)
def test_a_doubtful_fix_goes_to_a_branch_flagged(repo, before, fix, flag):
    repo.write("NOTES", fix)
    repo.git("add", "NOTES")
    repo.git("commit", "-q", "--amend", "--no-edit")
    record(repo, runs(lambda n: [*before, failed("make", "error: something is missing here"), ok(fix), ok("make")]))
    [promotion] = learn(open_project(repo.path), Options(mode="commit")).promotions
    assert flag in promotion.flags[0]
    assert flag in " ".join(repo.git("log", "-1", "--format=%b", promotion.branch).split())
    assert repo.git("rev-list", "--count", "main") == "1"


def test_an_edited_candidate_is_kept_and_a_secret_in_it_stops_promotion(repo, project):
    name = ids(learn(project))[0]
    path = project.candidates_folder / f"{name}.yaml"
    edited = path.read_text().replace("directive: ", "directive: Use ghp_" + "a1B2" * 9 + ". ")
    path.write_text(edited)
    learn(project, Options(mode="branch"))
    assert path.read_text() == edited
    assert "secret" in repo.cauter("promote", name, status=1).stderr


def test_a_scenario_added_to_a_candidate_is_kept(project):
    path = project.candidates_folder / f"{ids(learn(project))[0]}.yaml"
    edited = path.read_text() + "scenario:\n  setup: touch a\n  command: npm start\n  check: test -f a\n"
    path.write_text(edited)
    learn(project)
    assert path.read_text() == edited


def test_what_other_code_worked_out_is_worked_out_again(project, tmp_path, monkeypatch):
    def unread():
        read = []
        with Analysis.open(project) as analysis:
            get = analysis.get
            analysis.get = lambda name: read.append(name) or get(name)
            analysis.failures()
        return len(read)

    source = tmp_path / "code" / "mining.py"
    source.parent.mkdir()
    source.touch()
    monkeypatch.setattr(cache, "_PACKAGE", source.parent)
    monkeypatch.setattr(cache, "code_stamp", cache.code_stamp.__wrapped__)
    learn(project)
    assert unread() == 0
    os.utime(source, (1, 1))
    assert unread() == 8


@pytest.mark.parametrize("damage", [None, b"\x80\x04junk"])
def test_learning_bit_by_bit_ends_as_learning_at_once(repo, damage):
    project = open_project(repo.path)
    for n in range(7):
        record(repo, runs(missing_build if n != 4 else lambda n: [missing_build(n)[0], AN_EDIT], times=1, start=n))
        if damage:
            project.analysis_cache.write_bytes(damage)
        learned = learn(project)
    [judgement] = learned.extraction.judgements
    assert [judgement.evidence["history"].facts[key] for key in ("seen", "succeeded")] == [7, 6]


def test_with_no_rule_it_ranks_the_failures_and_says_why(repo):
    bug = [failed("pytest", "FAILED tests/test_a.py::test_b - AssertionError"), AN_EDIT, ok("pytest")]
    stuck = [failed("make deploy", "error: the quota is used up")]
    record(repo, runs(lambda n: bug + stuck * (n < 3), times=5))
    repeated = repo.json("learn")["repeated"]
    assert [(each["command"], each["runs"], each["state"]) for each in repeated] == [
        ("pytest", 5, "code-bug"),
        ("make deploy", 3, "no-rule"),
    ]
    assert repeated[1]["remedy"] in repo.cauter("learn").stdout


def test_only_a_repair_that_fits_the_error_is_hinted_at_and_a_log_with_no_error_is_not_listed(repo):
    def run(n):
        site = [failed("make site", "error: the theme is not found"), *[ok("npm ci"), ok("make site")] * (n == 0)]
        quota = [failed("make deploy", "error: the quota is used up"), *[ok("black ."), ok("make deploy")] * (n == 0)]
        return [failed("make stats", "Results written to stats.json"), *site, *quota]

    record(repo, runs(run, times=2))
    printed = repo.cauter("learn").stdout
    assert "`npm ci` repaired it in 1 run" in printed and "black" not in printed and "make stats" not in printed
    assert "make stats" in repo.cauter("learn", "--all").stdout


def test_it_fits_a_screen_with_the_costliest_first(repo):
    def run(n):
        errors = [failed(f"tool{k}", f"error: the {'abcdefghijkl'[k] * 4} quota is used up") for k in range(12)]
        return [*errors, *[errors[7]] * 5]

    record(repo, runs(run))
    lines = repo.cauter("learn").stdout.splitlines()
    assert len(lines) <= 24 and "tool7" in next(line for line in lines if "quota" in line)


def test_it_names_the_official_pack_that_would_have_helped(repo):
    def run(n):
        return [failed("git push", "fatal: The current branch x has no upstream branch.", 128)]

    record(repo, runs(run, 2))
    for _ in range(2):
        assert repo.json("learn")["packs"] == [{"name": "git", "failures": 2}]
    record(repo, runs(run, 1, start=2))
    assert repo.json("learn")["packs"] == [{"name": "git", "failures": 3}]
    repo.add_rule("{id: own, when: {trigger: x, command: git push, output: no upstream}, do: {directive: Name it.}}")
    assert repo.json("learn")["packs"] == []


def test_outside_a_repository_and_with_no_transcripts_it_says_where_it_looked(repo, home):
    assert str(home) in repo.cauter("learn", cwd=home, status=2).stderr
    assert ".claude" in repo.cauter("learn").stderr


def test_what_was_worked_out_is_for_the_user_alone_to_read(project):
    learn(project)
    assert project.analysis_cache.stat().st_mode & 0o077 == 0


def test_where_hooks_made_the_history_no_transcript_is_missed_and_a_steady_error_is_shown_whole(repo):
    assert "No transcripts" in repo.cauter("learn").stderr
    record(repo, runs(lambda n: [failed("make", "error: docs/api.txt is not there yet")]))
    result = repo.cauter("learn")
    assert "No transcripts" not in result.stderr
    assert "error: docs/api.txt is not there yet" in result.stdout
