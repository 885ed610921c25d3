import pytest

from cauterule_packs.failures.known import RECENT_RUNS, costliest, costliest_rules, known_failure
from cauterule_packs.learn.loop import learn
from cauterule_packs.project import open_project
from tests.runs import failed, ok, record, runs, tool_error

ERROR = "error: the toolchain is not set up"


def learned(repo, script, times=3):
    record(repo, runs(script, times))
    learn(open_project(repo.path))
    return open_project(repo.path)


def test_it_is_known_under_any_command_after_three_earlier_runs(repo):
    project = learned(repo, lambda n: [failed("make", ERROR)])
    step = failed("just docs", f"building\n{ERROR}")
    [listed] = repo.json("learn")["repeated"]
    assert known_failure(project, step).as_json() == {"key": listed["key"], "runs": 3, "error": ERROR}
    assert (listed["tool"], listed["known"]) == ("shell", True)
    assert known_failure(project, step, "run-2") is None
    assert known_failure(project, failed("make", "error: the toolchain is too old")) is None


def test_an_error_that_named_three_things_is_known_when_it_names_a_fourth(repo):
    def step(n):
        return failed("psql -f a.sql", f'ERROR: relation "{("users", "orders", "carts", "tags")[n]}" does not exist')

    assert known_failure(learned(repo, lambda n: [step(n)]), step(3)).error == "ERROR: relation … does not exist"


@pytest.mark.parametrize(("command", "is_told"), [("rm -f out/*.js", True), ("ls out/*.js", False)])
def test_a_look_for_files_that_zsh_stopped_gets_no_notice(repo, command, is_told):
    project = learned(repo, lambda n: [failed("grep -r a --include=*.js", "zsh:1: no matches found: --include=*.js")])
    assert bool(known_failure(project, failed(command, "zsh:1: no matches found: out/*.js"))) == is_told


@pytest.mark.parametrize(("command", "is_told"), [("make | tail", True), ("make", False), ("cat log | tail", False)])
def test_a_known_error_shows_a_failure_behind_a_pipe(repo, command, is_told):
    error = "The toolchain is not set up"
    learned(repo, lambda n: [failed("make", error)])
    assert bool(repo.json("match", "--command", command, "--exit", "0", stdin=error)["known"]) == is_told


def test_a_file_is_known_by_its_absolute_path_too(repo):
    project = learned(repo, lambda n: [tool_error("read", "PLAN.md", "File does not exist.")])
    assert known_failure(project, tool_error("read", f"{project.root}/PLAN.md", "File does not exist.")).tool == "read"
    assert known_failure(project, tool_error("read", "TODO.md", "File does not exist.")) is None


@pytest.mark.parametrize(
    ("repair", "told"), [("npm ci", "npm ci"), ("rm app.db", ""), ("./reset", ""), ("black .", "")]
)
def test_only_a_harmless_repair_that_fits_the_error_is_passed_on(repo, repair, told):
    failure = failed("make", "error: the toolchain is not installed")
    project = learned(repo, lambda n: [failure, *[ok(repair), ok("make")] * (n == 0)])
    assert known_failure(project, failure).repair == told


def test_the_error_holds_no_private_value(repo):
    step = failed("make", "error: no access to db.corp.internal for pat@example.com")
    error = known_failure(learned(repo, lambda n: [step]), step).error
    assert "no access" in error
    assert "corp" not in error and "pat@" not in error


def test_the_brief_ranks_the_rules_of_three_runs_by_cost(repo):
    for name in ("cheap", "dear", "rare"):
        repo.add_rule(f"id: {name}\nwhen: {{trigger: it fails, output: the {name} error}}\ndo: {{directive: Do it.}}")

    def script(n):
        detour = [failed("make a", "the dear error"), ok("ls"), ok("ls"), ok("make a")]
        return [failed("make b", "the cheap error"), *detour, *[failed("make c", "the rare error")] * 9 * (n < 2)]

    assert costliest_rules(learned(repo, script)) == ["dear", "cheap"]


def test_the_brief_leaves_out_a_rule_whose_conditions_do_not_hold_here(repo):
    for name in ("uv", "poetry", "pdm"):
        when = f"{{trigger: it fails, output: the toolchain, if: {{file: {name}.lock}}}}"
        repo.add_rule(f"format: 2\nid: {name}\nwhen: {when}\ndo: {{directive: Use {name}.}}")
    repo.write("uv.lock", "")
    project = learned(repo, lambda n: [failed("make", ERROR)._replace(shown=("pdm",))])
    assert costliest_rules(project) == ["pdm", "uv"]


def test_old_runs_leave_the_brief():
    assert costliest([{"old": 9}] * 3 + [{"new": 1}] * (RECENT_RUNS - 2)) == ["new"]
