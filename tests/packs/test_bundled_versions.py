"""A project that is pinned to the bundled pack of an earlier cauter."""

import pytest

from cauterule_packs.errors import FindingError
from cauterule_packs.packs.install import install, update
from cauterule_packs.packs.outdated import update_notice
from cauterule_packs.packs.verify import pin_problems
from tests.packs.shop import edit, rule, rule_ids, snapshot, versions


@pytest.fixture
def bundled(project, shop, monkeypatch):
    monkeypatch.setattr("cauterule_packs.bundled.PACKS", shop.path)
    web = shop.pack("web", "1.0.0")
    install(project, ["web"])
    assert update_notice(project) == ""
    web.put("1.1.0", rules={"web": rule("web"), "new": rule("new")})
    return web


def test_it_stays_valid_and_hears_of_each_update_once(repo, project, shop, bundled):
    shop.pack("api", "1.1.0", requires={"web": ("web", "^1")})
    assert pin_problems(project) == [] and not install(project, frozen=True).steps
    install(project, ["api"])
    assert versions(repo) == {"api": "1.1.0", "web": "1.0.0"}
    assert "web 1.0.0 -> 1.1.0" in update_notice(project)
    assert update_notice(project) == ""
    bundled.put("1.2.0")
    assert "1.2.0" in update_notice(project)
    update(project)
    assert versions(repo)["web"] == "1.2.0"


def test_its_files_are_restored_from_git(repo, project, bundled):
    before = snapshot(repo)
    repo.commit()
    (project.packs_folder / "web.rules.lock").unlink()
    repo.commit()
    install(project, frozen=True)
    assert snapshot(repo) == before
    edit(project, "web", "make deps", "make other")
    install(project, force=True)
    assert snapshot(repo) == before


def test_where_git_has_only_the_pin_it_moves_on_and_says_so(repo, project, bundled):
    (project.packs_folder / "web.rules.lock").unlink()
    repo.commit()
    with pytest.raises(FindingError, match="cauter pack update web"):
        install(project, frozen=True)
    assert "neither here nor in git" in install(project).warnings[0]
    assert (rule_ids(repo), pin_problems(project)) == (["web/new", "web/web"], [])
