import json

import pytest
from markdown_it import MarkdownIt

from cauterule_packs.history.model import SHELL, Outcome, Step
from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from cauterule_packs.review.diff import compare
from cauterule_packs.review.diff_text import markdown, terminal_sections
from tests.support import Repo


def rule(name="a", output="no rule", do=None, **rest):
    when = {"trigger": "make lacks a target", "command": "make", "output": output}
    return json.dumps(
        {"id": name, "when": when, "do": {"directive": "Run cmake.", "run": "cmake .", **(do or {})}, **rest}
    )


def diff(repo, base="HEAD", head=None):
    return compare(open_project(repo.path), base, head)


def record(repo, *steps):
    with History.open(open_project(repo.path)) as history:
        for number, (command, output, exit) in enumerate(steps):
            outcome = Outcome.FAILED if exit else Outcome.SUCCEEDED
            history.record(f"run-{number}", [Step(SHELL, command, output, exit, outcome)], "test")


def test_each_way_that_a_rule_comes_changes_or_goes(repo):
    for name in ("changed", "disabled", "relaid", "removed", "retired", "superseded", "unreadable"):
        repo.add_rule(rule(name, f"{name} here"))
    repo.commit()
    repo.add_rule(rule("added", "added here", supersedes="superseded"))
    repo.add_rule(rule("changed", "changed here", {"run": "ninja"}))
    repo.add_rule("# A remark\n" + rule("relaid", ["relaid here"], provenance={"by": "x"}))
    repo.add_rule(rule("retired", "retired here", status="retired", retirement_reason="Obsolete."))
    repo.write(".cauterule/rules/unreadable.yaml", "id: [")
    repo.write(".cauterule/config.yaml", "disable: [disabled]\nlearn: commit")
    (repo.path / ".cauterule/rules/removed.yaml").unlink()
    found = diff(repo)
    assert [change.kind for change in found.changes] == [change.id for change in found.changes]
    assert len(found.changes) == 7
    assert found.changes[1].fields == {"do.run": ("cmake .", "ninja")}
    assert found.settings == {"learn": (None, "commit")}
    assert [problem.path for problem in found.problems] == [".cauterule/rules/unreadable.yaml"]
    assert "Reason: `Obsolete.`" in markdown(found)
    assert found.changes[0].newly_matched is None


def test_a_branch_is_compared_from_where_it_parted(repo):
    repo.git("switch", "-qc", "topic")
    repo.add_rule(rule("ours"))
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.add_rule(rule("theirs", "another error"))
    repo.commit()
    result = repo.json("diff", "main...topic")
    assert [(each["id"], each["change"], each["before"]) for each in result["rules"]] == [("ours", "added", None)]
    assert [change.kind for change in diff(repo, "main", "main~").changes] == ["removed"]
    assert "No change" in repo.cauter("diff", "HEAD").stdout
    assert "names no commit" in repo.cauter("diff", "nowhere", status=2).stderr
    assert repo.git("status", "--porcelain") == ""


def test_recorded_failures_newly_matched_and_no_longer_matched(repo):
    record(
        repo, ("make one", "first error", 2), ("make two", "second error", 2), ("make both", "first second error", 2)
    )
    repo.add_rule(rule(output="first"))
    repo.commit()
    repo.add_rule(rule(output="second"))
    [change] = diff(repo).changes
    assert [each.command for each in change.newly_matched] == ["make two"]
    assert [each.command for each in change.no_longer_matched] == ["make one"]
    assert "newly matched: 1 in 1 run, such as `make " in markdown(diff(repo))


def test_newly_noisy_and_newly_unsafe_come_first_and_exit_1(repo):
    record(repo, ("make", "built", 0))
    repo.add_rule(rule("a"))
    repo.add_rule(rule("b", "other", {"run": "git push -f"}))
    repo.commit()
    repo.add_rule(rule("b", "other", {"run": "git push -f", "because": "Still."}))
    assert not diff(repo).has_findings
    repo.add_rule(rule("a", do={"guard": "deny"}))
    repo.add_rule(rule("c", "third", {"run": "rm -rf out"}))
    lines = repo.cauter("diff", "HEAD", status=1).stdout.splitlines()
    assert lines[2:5] == ["To fix", "  Rule a now fails: noisy", "  Rule c now fails: unsafe"]


def test_a_new_allowance_is_a_change_with_its_reason(repo):
    repo.add_rule(rule(do={"run": "rm -rf out"}))
    repo.commit()
    repo.write(".cauterule/config.yaml", "allow: [{rule: a, finding: recursive-delete, reason: it is generated}]")
    text = markdown(diff(repo))
    assert "Allowed despite lint: `recursive-delete: it is generated`" in text
    assert "before it was fail (unsafe" in text


def test_a_pack_upgrade_shows_its_versions_and_its_rules(repo, tmp_path):
    source = Repo.create(tmp_path / "web")
    for version, fix in (("1.0.0", "cmake ."), ("1.1.0", "ninja")):
        source.write("pack.yaml", f"name: web\nversion: {version}\n")
        source.write("rules/a.yaml", rule(do={"run": fix}))
        source.commit()
        source.git("tag", f"v{version}")
        repo.cauter("pack", "install", f"file://{source.path}@{version}")
        repo.commit()
    found = diff(repo, "HEAD~", "HEAD")
    assert found.packs == [("web", "1.0.0", "1.1.0", None)]
    assert [(change.id, change.kind) for change in found.changes] == [("web/a", "changed")]
    assert not found.has_findings


@pytest.mark.parametrize(
    "text",
    ["@team #1 <img src=x> [a](b) **c**", "` @team ``", "a\n\n# @team\n/merge\n::error::x ##[error]", "\u202e@team"],
)
def test_text_from_rules_and_logs_stays_text(repo, text):
    record(repo, (f"make {text}", "no rule", 2))
    repo.add_rule(rule(do={"directive": text, "run": f"echo {text}"}))
    found = diff(repo)
    parts = [part for token in MarkdownIt().parse(markdown(found)) for part in token.children or ()]
    assert {part.type for part in parts} <= {"text", "code_inline", "strong_open", "strong_close"}
    assert {part.type for part in parts if "@team" in part.content} == {"code_inline"}
    for line in [*markdown(found).splitlines(), *(line for _, lines in terminal_sections(found) for line in lines)]:
        assert line.isprintable()
        assert not line.lstrip().startswith(("::", "/"))
        assert "##[" not in line


def test_a_secret_is_not_repeated(repo):
    token = "ghp_" + "a1B2" * 9
    repo.add_rule(rule(do={"run": f"login {token}"}))
    assert token not in markdown(diff(repo))


def test_every_field_of_a_rule_has_words(repo):
    when = {"exit": 2, "unless": {"command": "make -n", "output": "dry"}, "if": {"file": "Makefile"}, "fallback": True}
    document = json.loads(rule(do={"if": {"program": "cmake"}}, format=2))
    repo.add_rule(json.dumps({**document, "when": document["when"] | when}))
    edit = {"trigger": "an edit of gen", "tool": "edit", "file": "gen/**", "unless": {"file": "gen/keep"}}
    for name, trigger in {"b": edit, "c": {"trigger": "a forced push", "risk": "force-push"}}.items():
        repo.add_rule(
            json.dumps({"format": 2, "id": name, "when": trigger, "do": {"directive": "No.", "guard": "ask"}})
        )
    repo.write(".cauterule/config.yaml", "format: 2\nexceptions: [{rule: c, command: git push fork, reason: mine}]\n")
    found = diff(repo)
    text = markdown(found)
    assert found.settings == {}
    for value in (
        "`2`",
        "make -n",
        "`dry`",
        "Makefile",
        "no other rule",
        '"cmake"',
        "gen/`",
        "gen/keep",
        "force-push",
    ):
        assert value in text
    assert "git push fork" in text


def test_a_new_guard_says_what_it_would_have_stopped(repo):
    record(repo, ("pip install a", "done", 0), ("pip install a", "done", 0), ("uv pip install b", "done", 0))
    when = {"trigger": "pip is used", "command": "pip install"}
    guard = {"id": "a", "when": when, "do": {"directive": "Use uv.", "guard": "deny", "policy": True}}
    repo.add_rule(json.dumps(guard))
    assert "would have stopped: 2 in 2 runs, such as `pip install a`" in markdown(diff(repo))


def test_an_upgrade_under_an_override_is_told(repo):
    repo.write(".cauterule/config.yaml", "overrides: {web/a: {do: {instead: just build}}}\n")
    for fix in ("cmake .", "ninja"):
        repo.write(".cauterule/packs/web/rules/a.yaml", rule(do={"run": fix}))
        repo.commit()
    found = diff(repo, "HEAD~", "HEAD")
    assert found.changes == []
    assert "Your override of `web/a` hides the pack's new `do.run`: `ninja` (before: `cmake .`)" in markdown(found)


def test_a_new_official_pack_is_counted_but_for_the_rule_that_the_project_altered(repo):
    repo.cauter("pack", "install", "docker")
    repo.write(".cauterule/config.yaml", "overrides: {docker/not-a-terminal: {do: {directive: Drop the flag.}}}")
    found = compare(open_project(repo.path), "HEAD", scenarios=False)
    sections = dict(terminal_sections(found))
    assert list(sections) == ["Packs and settings", "Official rules", "Added: docker/not-a-terminal"]
    assert f"add {len(found.as_json()['rules']) - 1} rules" in sections["Official rules"][0]


def test_of_the_packs_written_here_each_that_changed_is_reviewed_and_no_other(repo):
    for name in ("edited", "extended", "gone", "same"):
        repo.write(f"packs/{name}/pack.yaml", f"name: {name}\nversion: 1.0.0\n")
        repo.write(f"packs/{name}/rules/a.yaml", rule())
    repo.write("packs/same/rules/broken.yaml", "id: [")
    repo.commit()
    repo.write("packs/edited/rules/a.yaml", rule(do={"run": "ninja"}))
    repo.write("packs/extended/rules/b.yaml", rule("b", "no target"))
    repo.git("rm", "-rq", "packs/gone")
    uncommitted = diff(repo)
    repo.commit()
    for found in (uncommitted, diff(repo, "HEAD^", "HEAD")):
        assert {each.id: each.kind for each in found.changes} == {
            "edited/a": "changed",
            "extended/b": "added",
            "gone/a": "removed",
        }
        assert found.problems == []


def test_before_the_first_commit_every_rule_is_new(tmp_path):
    repo = Repo.create(tmp_path / "new", commit=False)
    repo.add_rule(rule())
    assert [(change.id, change.kind) for change in diff(repo).changes] == [("a", "added")]
    assert "1 rule added" in repo.cauter("diff").stdout
