"""Formatters and spelling checkers leave an installed pack alone. One that was installed as a folder stays valid."""

import subprocess

import pytest

from cauterule_packs.packs.install import install, update
from cauterule_packs.packs.sources import bundled_names
from cauterule_packs.packs.verify import pin_problems
from tests.packs.shop import as_a_folder, empty_cache, rule, rule_ids, snapshot, versions
from tests.support import TOOLS, missing

RULE = ".cauterule/packs/web/rules/a.yaml"
PIN = ".cauterule/packs/web.yaml"
TEXT = "# Seen in CI.\n" + rule("a", "'make  deps'", more="tags: ['x',  'y']\n")
FORMATTED = "---\n" + TEXT.replace("'", '"').replace(',  "y"', ',\n  "y"')


@pytest.fixture
def web(project, shop, home):
    web = shop.pack("web", "1.0.0", rules={"a": TEXT})
    install(project, [web.url])
    as_a_folder(project, "web", web.path)
    empty_cache(home)  # as for a teammate, or in CI
    return web


def tool(path):
    if not (TOOLS / "review" / path).exists():
        missing(f"{path} from .ci/tools/review.sh")
    return TOOLS / "review" / path


@pytest.mark.parametrize(
    "command",
    [
        ["prettier/node_modules/.bin/prettier", "--write", "--ignore-unknown", "--log-level=error"],
        ["spelling/bin/typos", "--write-changes", "--force-exclude"],
        ["spelling/bin/codespell", "--write-changes"],
    ],
    ids=["prettier", "typos", "codespell"],
)
def test_the_real_tools_pass_what_init_and_every_official_pack_commit(repo, project, command):
    program, names = tool(command[0]), bundled_names()
    repo.cauter("init")
    install(project, names)
    repo.commit()
    files = repo.git("ls-files", ".cauterule/packs").split()
    assert len([each for each in files if "/packs/" in each]) == 2 * len(names)
    subprocess.run([program, *command[1:], *files], cwd=repo.path, check=True)
    assert repo.git("status", "--porcelain") == ""


def test_a_folder_takes_the_new_form_at_its_next_update(repo, project, web):
    repo.commit()
    assert rule_ids(repo) == ["web/a"]
    assert [step.action for step in update(project).steps] == ["converted"]
    assert sorted(path.name for path in project.packs_folder.iterdir()) == ["web.rules.lock", "web.yaml"]
    assert (rule_ids(repo), pin_problems(project), update(project).steps) == (["web/a"], [], [])
    assert repo.json("diff", "HEAD")["rules"] == []
    repo.commit()
    web.release("1.1.0", rules={"a": TEXT.replace("deps", "all")})
    update(project)
    repo.commit()
    assert [each["event"] for each in repo.json("log", "web/a")["events"]] == ["added", "changed"]


def test_an_edited_folder_is_not_converted(repo, project, web):
    repo.write(RULE, TEXT.replace("deps", "mine"))
    before = snapshot(repo)
    assert not update(project).steps and snapshot(repo) == before


def test_a_repository_that_ignores_lock_files_still_commits_the_rules(repo, project, shop):
    repo.write(".gitignore", "*.lock\nweb/\n")
    install(project, [shop.pack("web", "1.0.0").url])
    repo.commit()
    assert "web.rules.lock" in repo.git("ls-files")


def test_a_formatted_pack_is_left_alone_and_then_updated(repo, project, web):
    repo.write(RULE, FORMATTED)
    before = snapshot(repo)
    assert pin_problems(project) == []
    assert not install(project, frozen=True).steps and not install(project).steps
    assert snapshot(repo) == before
    web.release("1.1.0", rules={"a": TEXT.replace("deps", "all")})
    update(project)
    assert (versions(repo), pin_problems(project)) == ({"web": "1.1.0"}, [])


@pytest.mark.parametrize(
    ("old", "new"),
    [("make  deps", "make deps"), ("make  deps", "make; deps"), ("Seen in CI", "Seen here"), ("tags", "# mine\ntags")],
)
def test_an_edit_of_a_formatted_pack_is_still_one(repo, project, web, old, new):
    repo.write(RULE, FORMATTED.replace(old, new))
    assert [each.code for each in pin_problems(project)] == ["drift"]


def test_a_pin_of_the_first_release_is_checked_against_git(repo, project, web):
    repo.write(PIN, (repo.path / PIN).read_text().partition("x-reformatted")[0])
    repo.commit()
    assert pin_problems(project) == [] and not install(project).steps
    repo.write(RULE, FORMATTED)
    repo.commit()
    assert pin_problems(project) == []
    repo.write(RULE, FORMATTED.replace("deps", "all"))
    assert [project.relative(each.path) for each in pin_problems(project)] == [".cauterule/packs/web"]


def test_a_hash_that_an_older_release_left_behind_vouches_for_nothing(repo, project, web):
    pin = (repo.path / PIN).read_text()
    exact = next(line for line in pin.splitlines() if line.startswith("hash:"))
    repo.write(PIN, pin.replace(exact, "hash: sha256:" + "0" * 64))
    assert [each.code for each in pin_problems(project)] == ["drift"]
