import pytest

from cauterule_packs.project import open_project
from cauterule_packs.review import lint_cache as checked
from cauterule_packs.review.validate import validate_paths, validate_project, validate_staged
from tests.support import SHARED, Repo, needs_shared

RULE = """\
id: {id}
when:
  trigger: make lacks a target
  command: make
  output: {output}
do:
  directive: Run cmake.
  run: {run}
"""


def add(repo, name="a", run="cmake .", output=None, folder=".cauterule/rules", more="", file=None):
    text = RULE.format(id=name, run=run, output=output or f"no rule for {name} here") + more
    return repo.write(f"{folder}/{file or name}.yaml", text)


def found(repo, validate=validate_project):
    return [(each.path.rpartition("/")[2], each.line, each.code) for each in validate(open_project(repo.path)).found]


def test_problems_fail_it_and_warnings_do_not(repo):
    add(repo, output="rejected .* now")
    result = repo.json("validate")
    assert (result["problems"], result["warnings"][0]["code"], result["rules"]) == ([], "not-a-regex", 1)
    add(repo, "b", run="git push -f")
    [problem] = repo.json("validate", status=1, cwd=".cauterule")["problems"]
    assert (problem["path"], problem["line"]) == (".cauterule/rules/b.yaml", 8)
    assert "overwrites" in problem["message"]
    assert ".cauterule/rules/b.yaml:8: unsafe: `git push -f`" in repo.cauter("validate", status=1).stdout


def test_annotations_carry_no_command_from_a_rule(repo):
    add(repo, "b", run='"rm -r 5% ##[error]\\n::stop-commands::x"', file="b,:")
    lines = repo.cauter("validate", "--github", status=1).stdout.splitlines()
    assert any(
        line.startswith("::error file=.cauterule/rules/b%2C%3A.yaml,line=8,title=recursive-delete::`rm -r 5%25`")
        for line in lines
    )
    assert all(line.startswith(("::error file=", "::warning file=")) for line in lines[:-1])


def test_one_broken_file_hides_no_other(repo):
    repo.write(".cauterule/rules/a.yaml", "id: [")
    add(repo, "b", run="touch {x}")
    add(repo, "c", more="examples:\n  silent:\n    - {command: make, output: no rule for c here}\n")
    assert [(name, code) for name, _, code in found(repo)] == [
        ("a.yaml", "invalid"), ("b.yaml", "unknown-capture"), ("c.yaml", "noisy")
    ]  # fmt: skip
    repo.write(".cauterule/config.yaml", "disabel: []")
    assert {name for name, _, _ in found(repo)} == {"a.yaml", "config.yaml"}


def test_ids_are_file_names_and_differ_by_more_than_case(repo):
    add(repo, "Same", output="first error")
    add(repo, "same", output="second error", file="other")
    assert sorted(found(repo)) == [("other.yaml", 1, "duplicate-id"), ("other.yaml", 1, "id-mismatch")]


def test_a_conflict_names_both_files_until_one_supersedes(repo):
    add(repo, "a", output="no rule")
    add(repo, "b", output="no rule", run="ninja")
    assert found(repo) == [("a.yaml", 2, "conflict"), ("b.yaml", 2, "conflict")]
    add(repo, "b", output="no rule", run="ninja", more="supersedes: a")
    assert found(repo) == []
    add(repo, "a", output="no rule", more="supersedes: b")
    assert found(repo) == [("a.yaml", 9, "conflict"), ("b.yaml", 9, "conflict")]


def test_only_the_project_can_allow_a_finding_and_only_with_a_reason(repo):
    add(repo, run="rm -rf out", more="x-allow: recursive-delete")
    assert found(repo) == [("a.yaml", 8, "recursive-delete")]
    repo.write(".cauterule/config.yaml", "allow:\n- {rule: a, finding: recursive-delete}")
    assert found(repo) == [("config.yaml", 2, "invalid")]
    repo.write(".cauterule/config.yaml", "allow:\n- {rule: a, finding: recursive-delete, reason: generated}")
    assert found(repo) == []
    assert validate_paths([repo.path / ".cauterule/rules/a.yaml"], repo.path).found == []
    add(repo, run="rm -rf out; git push -f")
    assert found(repo) == [("a.yaml", 8, "force-push")]
    add(repo)
    assert found(repo) == [("config.yaml", 2, "unused-allowance")]


def test_an_override_is_linted_and_a_rule_out_of_force_is_not(repo):
    add(repo)
    add(repo, "b", run="git push -f", more="status: retired")
    assert found(repo) == []
    repo.write(".cauterule/config.yaml", "overrides: {a: {do: {run: git reset --hard}}}")
    assert found(repo) == [("a.yaml", 8, "discards-work")]


def test_names_that_stand_for_nothing_and_files_that_are_not_read(repo):
    add(repo, "build-first", more="supersedes: gone")
    add(repo, "b", folder=".cauterule/rules/web")
    repo.write(".cauterule/config.yaml", "disable: [biuld-first]\ndeny: [web]")
    report = validate_project(open_project(repo.path))
    assert report.problems == []
    assert [each.code for each in report.warnings] == ["unknown-name"] * 3 + ["unread-file"]
    assert "Did you mean `build-first`?" in report.warnings[0].message


def test_an_edited_pack_is_drift_in_the_tree_and_in_the_index(repo, tmp_path):
    source = Repo(tmp_path / "web")
    source.write("pack.yaml", "name: web\nversion: 1.0.0\ndescription: Web rules\n")
    add(source, folder="rules")
    repo.cauter("pack", "install", source.path)
    repo.commit()
    assert found(repo) == found(repo, validate_staged) == []
    repo.git("rm", "-q", "--cached", ".cauterule/packs/web.rules.lock")
    assert found(repo) == []
    assert validate_staged(open_project(repo.path)).problems
    repo.write(path := repo.path / ".cauterule/packs/web.rules.lock", path.read_text() + "# edited\n")
    assert "web" in repo.json("validate", status=1)["problems"][0]["path"]


def test_staged_is_the_index_and_not_the_working_tree(repo):
    add(repo, run="git push -f")
    repo.git("add", "-A")
    add(repo)
    assert repo.json("validate", "--staged", status=1)["problems"][0]["path"] == ".cauterule/rules/a.yaml"
    repo.git("add", "-A")
    add(repo, run="git push -f")
    repo.git("add", "--intent-to-add", add(repo, "b"))
    assert found(repo, validate_staged) == []


def test_a_staged_link_is_followed_only_within_the_index(repo, tmp_path):
    add(repo, folder="common")
    add(Repo(tmp_path), "b", folder="outside")
    (repo.path / ".cauterule/rules").mkdir(parents=True)
    (repo.path / ".cauterule/rules/a.yaml").symlink_to("../../common/a.yaml")
    (repo.path / ".cauterule/rules/b.yaml").symlink_to(tmp_path / "outside/b.yaml")
    repo.git("add", "-A")
    assert found(repo, validate_staged) == [("b.yaml", 1, "invalid")]


def test_files_and_packs_outside_a_repository(tmp_path):
    folder = Repo(tmp_path)
    add(folder, folder="drafts", file="draft")
    folder.write("web/pack.yaml", "name: web\nversion: one\n")
    add(folder, folder="web/rules", run="chmod 777 .")
    assert folder.json("validate", "drafts/draft.yaml")["warnings"][0]["code"] == "id-mismatch"
    assert [each["path"] for each in folder.json("validate", cwd="web", status=1)["problems"]] == [
        "pack.yaml", "rules/a.yaml"
    ]  # fmt: skip
    assert len(validate_paths([tmp_path], tmp_path).problems) == 2
    assert "no such file" in folder.cauter("validate", "absent.yaml", status=2).stderr
    assert "not in a git repository" in folder.cauter("validate", status=2).stderr


def test_only_a_changed_file_is_read_again_and_a_damaged_cache_is_harmless(repo, monkeypatch):
    for number in range(210):  # enough to be shared among processes
        add(repo, f"r{number}", run="git push -f" if number == 5 else "cmake .")
    assert len(repo.json("validate", status=1)["problems"]) == 1
    parsed, parse_rule = [], checked.parse_rule
    monkeypatch.setattr(checked, "parse_rule", lambda source: parsed.append(source.name) or parse_rule(source))
    edited = add(repo, "r6", run="chmod 777 .")
    expected = [("r5.yaml", 8, "force-push"), ("r6.yaml", 8, "opens-access")]
    assert (found(repo), parsed) == (expected, [str(edited)])
    cache = repo.path / ".git/cauterule/checked"
    cache.write_bytes(cache.read_bytes().replace(b"force-push", b"other-code"))
    assert found(repo) == expected


@pytest.mark.parametrize("name", ["first", "1.10"])
def test_a_new_rule_is_valid_and_never_overwrites(repo, name):
    assert repo.cauter("new", name).stdout == f".cauterule/rules/{name}.yaml\n"
    assert found(repo) == []
    assert "exists already" in repo.cauter("new", name.upper(), status=2).stderr


def test_a_new_rule_goes_into_the_pack_at_hand_and_passes(tmp_path):
    pack = Repo(tmp_path)
    pack.write("pack.yaml", "name: web\nversion: 1.0.0\n")
    assert "not a valid name" in pack.cauter("new", "../x", status=2).stderr
    assert pack.cauter("new", "first").stdout == "rules/first.yaml\n"
    assert (tmp_path / "rules/first.yaml").read_text().startswith("# A working example")
    assert pack.json("replay", "rules/first.yaml", "--no-sandbox")["results"][0]["verdict"] == "pass"


@needs_shared
def test_the_packs_of_cauterule_are_valid_as_they_are():
    report = validate_paths(sorted((SHARED / "corpus" / "cauterule").glob("pack-*")), SHARED)
    assert (report.found, len(report.rules)) == ([], 20)
