import pytest

from tests.runs import missing_build, record, runs

RULE = "{id: r, when: {trigger: make fails, command: make}, do: {directive: Mend it.}}"


@pytest.mark.parametrize("arguments", [("report", "--html"), ("replay", "--junit")])
def test_a_result_replaces_an_earlier_result_and_no_other_file(repo, arguments):
    theirs = repo.write("index.html", "<title>Our shop</title>")
    assert "left alone" in repo.cauter(*arguments, theirs, status=2).stderr
    assert theirs.read_text() == "<title>Our shop</title>"
    ours = repo.write("result", "")
    repo.cauter(*arguments, ours)
    first = ours.read_text()
    ours.write_text(first + "stale")
    repo.cauter(*arguments, ours)
    assert first and ours.read_text() == first


@pytest.mark.parametrize(
    ("arguments", "flags"),
    [
        (("learn", "--commit", "--pr"), "--commit, --branch and --pr"),
        (("validate", "--github", "--json"), "--github and --json"),
        (("diff", "HEAD", "--markdown", "--json"), "--markdown and --json"),
    ],
)
def test_flags_that_exclude_each_other(repo, arguments, flags):
    assert f"Give only one of {flags}." in repo.cauter(*arguments, status=2).stderr


def test_a_retirement_is_reported_though_the_exports_cannot_follow(repo):
    repo.add_rule(RULE)
    repo.write(".cauterule/config.yaml", "exports: [agents]\n")
    repo.write("AGENTS.md", "<!-- cauter:end -->\n")
    done = repo.cauter("retire", "r")
    assert done.stdout.startswith("r: ") and "the exports are out of date" in done.stderr
    assert repo.json("list")["rules"] == []


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_committed_rule_reaches_the_exports_which_stay_unstaged(repo, by_hand):
    repo.write(".cauterule/config.yaml", "exports: [agents]\n")
    repo.commit()
    record(repo, runs(missing_build))
    [result] = repo.json("learn", *([] if by_hand else ["--commit"]))["results"]
    if by_hand:
        repo.cauter("promote", result["id"])
    repo.cauter("export", "--check")
    assert repo.git("status", "--short") == "?? AGENTS.md"
