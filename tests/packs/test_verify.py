"""Moved tags, hand edits, and pins as people and merges leave them."""

import re
import subprocess

import pytest

from cauterule_packs.errors import FindingError
from cauterule_packs.packs.install import install, remove, update
from cauterule_packs.packs.verify import pin_problems
from tests.packs.shop import clone, edit, empty_cache, project_of, rule, rule_ids, snapshot, versions


def test_a_moved_tag_is_refused_until_it_is_accepted(repo, project, shop, home):
    web = shop.pack("web")
    old = web.release("1.0.0")
    install(project, [web.url])
    new = web.release("1.0.0", rules={"other": rule("other")})
    before = snapshot(repo)
    message = repo.cauter("pack", "update", status=1).stderr
    assert old in message and new in message and "cauter pack update web --accept" in message
    assert snapshot(repo) == before
    (project.packs_folder / "web.rules.lock").unlink()
    empty_cache(home)
    with pytest.raises(FindingError, match=f"{old}.*{new}"):
        install(project, frozen=True)
    update(project, ["web"], accept=True)
    assert (rule_ids(repo), pin_problems(project)) == (["web/other"], [])


def test_a_deleted_tag_still_restores_by_commit(repo, project, shop, home):
    web = shop.pack("web", "1.0.0", "1.1.0")
    install(project, [f"{web.url}@1.0.0"])
    before = snapshot(repo)
    web.git("tag", "-d", "v1.0.0")
    (project.packs_folder / "web.rules.lock").unlink()
    empty_cache(home)
    install(project, frozen=True)
    assert snapshot(repo) == before


def test_a_changed_hash_is_refused_until_it_is_accepted(repo, project, shop):
    install(project, [shop.pack("web", "1.0.0").url])
    before, pin = snapshot(repo), project.packs_folder / "web.yaml"
    pin.write_text(re.sub(r"(?m)^(hash: .*).{8}$", r"\g<1>00000000", pin.read_text()))
    with pytest.raises(FindingError, match=r"not what its pin says.*update web --accept"):
        install(project, force=True)
    update(project, ["web"], accept=True)
    assert snapshot(repo) == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("make deps\n", "make mine\n"),
        ("--- # rules/web.yaml\n" + rule("web"), ""),
        ("--- # rules/web.yaml", f"--- # rules/mine.yaml\n{rule('mine')}--- # rules/web.yaml"),
        ("# release", "id: mine\n# release"),
    ],
)
def test_a_hand_edit_is_found_and_never_silently_lost(repo, project, shop, old, new):
    web = shop.pack("web", "1.0.0")
    install(project, [web.url])
    edit(project, "web", old, new)
    web.release("1.1.0")
    (problem,) = pin_problems(project)
    assert problem.path.endswith("/web.rules.lock")
    edited = snapshot(repo)
    for act in (
        install,
        update,
        lambda project: remove(project, ["web"]),
        lambda project: install(project, ["web@1.1"]),
    ):
        with pytest.raises(FindingError, match="edited by hand"):
            act(project)
    assert "edited by hand" in install(project, [shop.pack("base", "1.0.0").url], force=True).warnings[0]
    assert edited.items() < snapshot(repo).items()
    install(project, force=True)
    assert (pin_problems(project), versions(repo)["web"]) == ([], "1.0.0")


def test_a_broken_rule_is_named_by_its_line_and_the_others_stay(repo, project, shop):
    install(project, [shop.pack("web", "1.0.0", rules={"a": rule("a"), "b": rule("b")}).url])
    edit(project, "web", "  output: no target b!", "  outptu: no target b!")
    lines = (project.packs_folder / "web.rules.lock").read_text().split("\n")
    problems = {each["code"]: each for each in repo.json("validate", status=1)["problems"]}
    assert problems["drift"]["path"] == problems["invalid"]["path"] == ".cauterule/packs/web.rules.lock"
    assert "outptu" in lines[problems["invalid"]["line"] - 1] and rule_ids(repo) == ["web/a"]


def test_a_folder_with_no_pin_is_not_overwritten(repo, project, shop):
    repo.write(".cauterule/packs/web/rules/mine.yaml", rule("mine"))
    assert "has no pin" in pin_problems(project)[0].message
    with pytest.raises(FindingError, match="no pin accounts for"):
        install(project, [shop.pack("web", "1.0.0").url])
    remove(project, ["web"], force=True)
    assert snapshot(repo) == {}


def test_a_clone_with_autocrlf_verifies_and_keeps_its_line_ends(repo, project, shop, tmp_path):
    web = shop.pack("web", "1.0.0")
    install(project, [web.url])
    repo.commit()
    other = clone(repo, tmp_path / "windows", "--config", "core.autocrlf=true")
    before = snapshot(other)
    assert all(b"\r\n" in data for data, _ in before.values())
    assert (pin_problems(project_of(other)), install(project_of(other)).steps, snapshot(other)) == ([], [], before)


def test_a_pin_written_by_hand_keeps_its_form(repo, project, shop):
    web = shop.pack("web", "1.1.0", "1.10.0", "1.11.0")
    written = f'\ufeff# why we use it\r\nsource: "{web.url}"\r\nwanted: 1.10  # not 1.11\r\n'.encode()
    pin = repo.write(".cauterule/packs/web.yml", written)
    install(project)
    web.release("1.10.1")
    update(project)
    assert versions(repo) == {"web": "1.10.1"}
    assert pin.read_bytes().startswith(written)
    assert b"\n" not in pin.read_bytes().replace(b"\r\n", b"")


def test_an_unreadable_pin_stops_every_change(repo, project, shop):
    install(project, [shop.pack("web", "1.0.0", requires={"base": (shop.pack("base", "1.0.0"), "*")}).url])
    repo.write(".cauterule/packs/web.yaml", "source: [")
    before = snapshot(repo)
    with pytest.raises(FindingError, match=r"\.cauterule/packs/web\.yaml:\d: not valid YAML"):
        install(project)
    assert snapshot(repo) == before


def merged(repo, ours, theirs):
    """Do each on a branch of its own, and merge. Returns whether git saw a conflict."""
    for branch, act in (("theirs", theirs), ("ours", ours)):
        repo.git("switch", "-qc", branch, "main")
        act()
        repo.commit()
    return subprocess.run(["git", "merge", "-q", "--no-edit", "theirs"], cwd=repo.path, capture_output=True).returncode


def test_branches_that_install_different_packs_merge_cleanly(repo, project, shop):
    base = shop.pack("base", "1.0.0")
    left, right = (shop.pack(name, "1.0.0", requires={"base": (base, "^1")}).url for name in ("left", "right"))
    assert not merged(repo, lambda: install(project, [left]), lambda: install(project, [right]))
    assert (list(versions(repo)), pin_problems(project), install(project).steps) == (["base", "left", "right"], [], [])


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_install_repairs_the_conflicts_of_a_merge(repo, project, shop, style):
    repo.git("config", "merge.conflictStyle", style)
    web, other = shop.pack("web", "1.0.0"), shop.pack("other", "1.0.0")
    install(project, [web.url, other.url])
    repo.commit()
    web.release("1.1.0", rules={"web": rule("web", "make one"), "brief": rule("brief")})
    web.release("1.2.0", rules={"web": rule("web", "make two")})
    web.release("1.3.0")
    other.release("1.1.0")
    assert merged(repo, lambda: install(project, ["web@~1.1"]), lambda: install(project, ["web@~1.2"]))
    assert "a merge left conflicts" in pin_problems(project)[0].message
    with pytest.raises(FindingError, match="--frozen"):
        install(project, frozen=True)
    index = repo.git("ls-files", "--stage")
    assert "git add" in repo.cauter("pack", "install").stderr
    assert (versions(repo), rule_ids(repo)) == ({"other": "1.0.0", "web": "1.2.0"}, ["other/other", "web/web"])
    assert (pin_problems(project), repo.git("ls-files", "--stage")) == ([], index)


def test_install_repairs_a_pack_that_one_side_removed(repo, project, shop):
    web = shop.pack("web", "1.0.0", rules={"web": rule("web"), "same": rule("same")})
    install(project, [web.url])
    repo.commit()
    web.release("1.1.0", rules={"web": rule("web", "make one"), "same": rule("same")})
    assert merged(repo, lambda: remove(project, ["web"]), lambda: update(project))
    install(project)
    assert (rule_ids(repo), pin_problems(project)) == (["web/same", "web/web"], [])


def test_a_clean_merge_can_leave_pins_that_do_not_fit(repo, project, shop):
    base = shop.pack("base", "1.0.0")
    install(project, [base.url])
    repo.commit()
    base.release("2.0.0")
    web = shop.pack("web", "1.0.0", requires={"base": (base, "^1")})
    assert not merged(repo, lambda: update(project), lambda: install(project, [web.url]))
    assert "web needs base ^1, and the pin has 2.0.0" in pin_problems(project)[0].message
    install(project)
    assert versions(repo) == {"base": "1.0.0", "web": "1.0.0"}


def test_install_repairs_a_pack_from_a_folder_that_both_sides_changed(repo, project):
    def add(name):
        repo.write(f"team/rules/{name}.yaml", rule(name))
        install(project, [str(repo.path / "team")])

    repo.write("team/pack.yaml", "name: team\nversion: 1.0.0\n")
    add("first")
    repo.commit()
    assert merged(repo, lambda: add("ours"), lambda: add("theirs"))
    install(project)
    assert (rule_ids(repo), pin_problems(project)) == (["team/first", "team/ours", "team/theirs"], [])
