"""`cauter pack new`, `merge` and `publish`."""

import pytest

from cauterule_packs.errors import FindingError
from cauterule_packs.packs import overrides
from cauterule_packs.packs.bump import least_version, needed_bump
from cauterule_packs.packs.install import install, remove
from cauterule_packs.packs.pack import Pack
from cauterule_packs.packs.tagging import prepare
from cauterule_packs.rules.ruleset import load_rules
from tests.packs.shop import clone, project_of, rule, rule_ids, versions
from tests.support import Repo

TESTED = """\
# Seen on every fresh checkout.
id: no-out
when: {trigger: touch fails as out/ is missing, command: touch, output: No such file or directory}
do: {directive: Create out/ first., run: mkdir out}
scenario: {command: touch out/a, check: test -f out/a}
"""


def test_from_a_projects_rules_to_another_project(repo, tmp_path, sandbox):
    origin = Repo.create(tmp_path / "origin", "--bare", commit=False)
    repo.git("remote", "add", "origin", origin.path)
    repo.add_rule(TESTED)
    repo.add_rule(rule("old", more="status: retired\n"))
    repo.cauter("pack", "new", "packs/team", "--from-project")
    assert [path.read_text() for path in (repo.path / "packs/team/rules").iterdir()] == [TESTED]
    assert "exists already" in repo.cauter("pack", "new", "packs/team", status=2).stderr
    repo.commit()
    published = repo.json("pack", "publish", "packs/team")
    assert (published["tag"], published["results"][0]["verdict"]) == ("packs/team/v0.1.0", "pass")
    assert (repo.git("cat-file", "-t", published["tag"]), origin.git("for-each-ref")) == ("tag", "")
    repo.cauter("pack", "publish", "--push", cwd="packs/team")
    assert origin.git("for-each-ref", "--format=%(refname)") == "refs/tags/packs/team/v0.1.0"
    user = Repo.create(tmp_path / "user")
    install(project_of(user), [f"file://{origin.path}//packs/team@^0.1"])
    assert rule_ids(user) == ["team/no-out"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TESTED.replace("mkdir out", "mkdir other"), "failed in replay"),
        (TESTED.replace("mkdir out", "git push -f"), "no-out.yaml:4"),
    ],
)
def test_a_bad_rule_is_not_tagged(shop, text, cause, sandbox):
    web = shop.pack("web")
    web.put("1.0.0", rules={"no-out": text})
    assert cause in web.cauter("pack", "publish", status=1).stderr
    assert web.git("tag") == ""


def test_what_publishing_refuses(shop, tmp_path):
    web = shop.pack("web", "1.0.0")

    def refused(repo, cause, remote=None):
        with pytest.raises(FindingError, match=cause):
            prepare(project_of(repo), repo.path, remote)

    web.write("rules/more.yaml", rule("more"))
    refused(web, "not committed")
    web.commit()
    refused(web, "v1.0.0 exists with other contents")
    web.put("1.1.0", rules={"more": rule("more")})
    refused(web, r"(?s)too small.*web is removed.*2\.0\.0 or more")
    shallow = clone(web, tmp_path / "shallow", "--depth=1")
    refused(shallow, "shallow")
    refused(shallow, "v1.0.0 that you lack", "origin")
    web.put("2.0.0", requires={"base": ("../base", "*")})
    refused(web, "required by a path")
    web.put("2.0.0-rc.1", rules={"more": rule("more")})
    assert prepare(project_of(web), web.path).previous == "1.0.0"


@pytest.mark.parametrize(
    ("rules", "from_one", "from_zero"),
    [
        ({"a": rule("a", directive="Say it better.")}, "1.2.4", "0.2.4"),
        ({"a": rule("a", "make all")}, "1.3.0", "0.2.4"),
        ({"a": rule("a"), "b": rule("b")}, "1.3.0", "0.2.4"),
        ({"a": rule("a", more="  guard: deny\n")}, "1.3.0", "0.2.4"),
        ({"a": rule("a", more="status: retired\n")}, "2.0.0", "0.3.0"),
        ({"a": rule("a"), "b": rule("b", more="supersedes: a\n")}, "2.0.0", "0.3.0"),
    ],
)
def test_the_least_version_for_a_change(rules, from_one, from_zero):
    def pack(rules):
        files = {f"rules/{name}.yaml": text.encode() for name, text in rules.items()}
        return Pack("web", {"pack.yaml": b"name: web\nversion: 1", **files})

    size, _ = needed_bump(pack({"a": rule("a")}), pack(rules))
    assert (least_version("1.2.3", size), least_version("0.2.3", size)) == (from_one, from_zero)


def test_merging_packs(repo, project, shop):
    base = shop.pack("base", "1.0.0", "1.1.0", "1.2.0")
    shared = {"same": rule("same"), "clash": rule("clash")}
    one = shop.pack("one")
    one.write("LICENSE", "MIT\n")
    one.release("1.0.0", {**shared, "id": "# kept\n" + rule("id"), "off": rule("off")}, {"base": (base, "^1")})
    theirs = {**shared, "clash": rule("clash", "make all"), "id": rule("id").replace("target id", "way")}
    two = shop.pack("two", "1.0.0", rules=theirs, requires={"base": (base, "<1.2"), "one": (one, "*")})
    install(project, [one.url])
    overrides.disable(project, ["one/off"])
    overrides.override(project, "one/clash", "do.because", ["We tried both."])
    assert "one/clash" in repo.cauter("pack", "merge", "one", two.url, "--into", "all", status=1).stderr
    assert not (repo.path / "all").exists()
    assert len(repo.json("pack", "merge", "one", two.url, "--into", "all", "--prefer", "one")["notes"]) == 3
    remove(project, ["one"])
    install(project, [str(repo.path / "all")])
    assert rule_ids(repo) == ["all/clash", "all/id", "all/same", "all/two-id", "base/base"]
    assert versions(repo) == {"all": "0.1.0", "base": "1.1.0"}
    assert {each.id: each.because for each in load_rules(project).all}["all/clash"] == "We tried both."
    assert (repo.path / "all/rules/id.yaml").read_text().startswith("# kept\n")
    assert "--- # LICENSE-one-LICENSE\n# MIT\n" in (project.packs_folder / "all.rules.lock").read_text()
