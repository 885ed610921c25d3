"""What becomes one rule, how wide it is, and which controls keep chance out."""

import pytest

from cauterule_packs.failures.clusters import clusters_of
from cauterule_packs.rules.matcher import firings
from tests.learn.test_miner import NAMES, learned, passing, retried, rewritten
from tests.runs import failed, ok, runs


def test_one_error_under_four_commands_is_one_rule():
    commands, error = ("make site", "npm test", "just docs", "./serve"), "error: the toolchain is not set up"
    [rule] = passing(runs(lambda n: retried(commands[n], error, ok("mise install"))(n)))
    assert [each.fix for each in firings([rule], "cargo build", error, 1)] == ["mise install"]


@pytest.mark.parametrize(
    ("check", "write", "output"),
    [
        ("ruff format --check .", "ruff format .", "Would reformat: src/NAME.py\n1 file would be reformatted"),
        ("cargo fmt --check", "cargo fmt", "Diff in /srv/shop/src/NAME.rs:3:\n-fn main(){let x=1;}\n+fn main() {"),
        ("black --check .", "black .", "would reformat /srv/NAME.py\n\nOh no!\n1 file would be reformatted."),
    ],
)
def test_a_formatters_findings_in_three_files_are_one_rule(check, write, output):
    [rule] = passing(runs(lambda n: retried(check, output.replace("NAME", NAMES[n]), ok(write))(n), 3))
    [firing] = firings([rule], check, output.replace("NAME", "other"), 1)
    assert (firing.fix, firing.retry) == (write, check)
    assert "main" not in rule.outputs[0]
    assert f"`{write}` again" not in rule.directive


@pytest.mark.parametrize(
    ("script", "other"),
    [
        (
            rewritten("python -m pytest NAME.py", "No module named pytest", "uv run pytest NAME.py"),
            "python -m json.tool",
        ),
        (rewritten("yarn build", "bash: yarn: command not found", "npm run build"), "yarn add left-pad"),
        (
            retried("python manage.py loaddata", "error: no such table here", ok("python manage.py migrate")),
            "python x.py",
        ),
    ],
)
def test_a_fix_is_claimed_only_for_what_it_repaired(script, other):
    [rule] = passing(runs(script))
    assert not firings([rule], other, script(0)[0].output, 1)
    assert "`python` again" not in rule.directive


def test_the_trigger_is_the_steady_line_and_no_address():
    output = (
        "To https://github.com/example/shop.git\n ! [rejected]        main -> main (fetch first)\n"
        "error: failed to push some refs to 'https://github.com/example/shop.git'\n"
        "hint: Updates were rejected because the remote contains work that you do not\nhint: have locally."
    )
    [rule] = passing(runs(retried("git push", output, ok("git pull --rebase"))))
    assert firings([rule], "git push", output.replace("https://github.com/example", "/srv").replace("main", "x"), 1)
    assert not firings(
        [rule], "git push", "error: failed to push some refs to 'https://github.com/example/shop.git'", 1
    )


def test_errors_that_part_at_their_cause_are_not_one_error():
    causes = ("the index is stale", "the lock is held", "the schema is old", "the cache is cold")

    def script(n):
        return [failed("make", f"error: the upload was refused because {causes[n]}"), ok("make index"), ok("make")]

    assert not passing(runs(script))


def test_a_name_in_the_error_leaves_a_gap():
    [rule] = passing(runs(retried("make", "error: the schema api/shop.json was never compiled", ok("make schemas"))))
    assert rule.outputs == ("error: the schema {word} was never compiled",)


@pytest.mark.parametrize("other", ["repos/o/r/issues", "repos/o/r/pulls/7/comments"])
def test_an_option_on_a_call_to_another_address_is_no_repair(other):
    script = rewritten("gh api repos/o/r/pulls/7", "gh: Not Found (HTTP 404)", f"gh api {other} --paginate")
    assert learned(runs(script)) == []


@pytest.mark.parametrize("changed", ["TZ=UTC make site", "make site --jobs=1"])
def test_a_change_is_chance_if_the_command_works_without_it_or_fails_with_it(changed):
    error = "error: the site could not be assembled"
    repaired = [failed("make site", error), ok(changed)]
    assert passing(runs(lambda n: repaired))
    assert not passing(runs(lambda n: [*repaired, ok("make site")]))
    assert not passing(runs(lambda n: repaired) + runs(lambda n: [failed(changed, error)], 2, start=4))


@pytest.mark.parametrize(
    ("command", "error", "start", "end", "fixes"),
    [
        ("npm test", "npm error: no package.json here", "", "web", ["cd web"]),
        ("npm test", "npm error: no package.json here", "api", "web", []),
        ("git add web/app.ts", "fatal: pathspec 'web/app.ts' did not match any files", "web", "", []),
        ("git add app.ts", "fatal: pathspec 'app.ts' did not match any files", "", "web", []),
    ],
)
def test_a_fix_that_depends_on_where_the_shell_stood_is_no_rule(command, error, start, end, fixes):
    script = [failed(command, error)._replace(cwd=start), ok(command)._replace(cwd=end)]
    assert [rule.fix for rule in passing(runs(lambda n: script))] == fixes


def test_a_login_banner_is_not_the_error():
    def is_known(output):
        [cluster] = clusters_of(runs(lambda n: [failed("ssh web 'which aws'", output)]))
        return cluster.is_known

    assert not is_known("Welcome to Debian 12") and is_known("Welcome to Debian 12\nHost key verification failed.")


def test_another_folder_is_no_repair_of_a_finding():
    assert not passing(
        runs(lambda n: [failed("npm audit", "error: two packages are outdated"), ok("cd docs && npm audit")])
    )


def test_a_look_behind_a_runner_is_the_same_look():
    [rule] = passing(runs(rewritten("pip show NAME", "bash: pip: command not found", "uv pip show NAME")))
    assert rule.instead.startswith("uv pip")


def test_a_private_value_that_the_error_gives_becomes_a_capture():
    error = "error: the session for account 482915730164 has run out"
    [rule] = passing(runs(retried("./ship", error, ok("./login 482915730164"))))
    assert "482915730164" not in str(rule.document)
    assert [each.fix for each in firings([rule], "./ship", error, 1)] == ["./login 482915730164"]
