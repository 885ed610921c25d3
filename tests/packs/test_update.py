"""Updates, their review on a branch, and what the config says meanwhile."""

import pytest

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs import overrides
from cauterule_packs.packs.install import install, update
from cauterule_packs.packs.outdated import survey
from cauterule_packs.packs.tagging import prepare
from cauterule_packs.packs.verify import pin_problems
from cauterule_packs.rules.ruleset import load_rules
from tests.packs.shop import project_of, rule, rule_ids, snapshot, versions


@pytest.fixture
def web(project, shop):
    """Installed at 1.0.0, with 1.1.0 in range and 2.0.0 beyond."""
    web = shop.pack("web", "1.0.0", rules={name: rule(name) for name in ("kept", "moved", "gone")})
    install(project, [f"{web.url}@^1"])
    web.release("1.1.0", rules={"kept": rule("kept"), "moved": rule("moved", "make all"), "new": rule("new")})
    web.release("2.0.0")
    return web


def test_outdated_then_update(repo, project, web):
    assert repo.json("pack", "outdated")["packs"] == [
        {"name": "web", "current": "1.0.0", "allowed": "1.1.0", "latest": "2.0.0"}
    ]
    assert repo.cauter("pack", "update").stdout.splitlines() == [
        "updated web 1.0.0 -> 1.1.0",
        "  added    web/new: make cannot find new (runs first `make deps`)",
        "  changed  web/moved: do.run (runs first `make all`)",
        "  removed  web/gone: make cannot find gone",
    ]
    assert (rule_ids(repo), update(project).steps) == (["web/kept", "web/moved", "web/new"], [])


def test_outdated_does_not_promise_a_version_that_another_pack_rules_out(repo, project, shop):
    base = shop.pack("base", "1.0.0", "2.0.0")
    web = shop.pack("web", "1.0.0", requires={"base": (base, "^1")})
    install(project, [web.url, f"{base.url}@^1"])
    web.release("1.1.0", requires={"base": (base, "^2")})
    assert "unless what it requires conflicts" in repo.cauter("pack", "outdated").stderr
    assert "Nothing newer fits the ranges of this project and its packs" in repo.cauter("pack", "update").stdout


def test_outdated_goes_on_past_a_source_that_is_gone(project, shop, web):
    base = shop.pack("base", "1.0.0")
    install(project, [base.url])
    base.path.rename(base.path.with_name("elsewhere"))
    found = survey(project)
    assert ([each.name for each in found.outdated], list(found.errors)) == (["web"], ["base"])


def test_updating_one_pack_moves_only_what_it_must(repo, project, shop):
    base, still = shop.pack("base", "1.0.0"), shop.pack("still", "1.0.0")
    web = shop.pack("web", "1.0.0", requires={"base": (base, "^1"), "still": (still, "^1")})
    install(project, [web.url])
    base.release("1.1.0")
    still.release("1.1.0")
    web.release("1.1.0", requires={"base": (base, "^1.1"), "still": (still, "^1")})
    update(project, ["web"])
    assert versions(repo) == {"base": "1.1.0", "still": "1.0.0", "web": "1.1.0"}


def test_overrides_survive_and_a_change_under_one_is_told(repo, project, web):
    repo.cauter("pack", "override", "web/moved", "do.run", "make mine")
    overrides.override(project, "web/kept", "do.directive", ["Ask make for deps."])
    overrides.disable(project, ["web/gone"])
    config = project.config_file.read_bytes()
    changed, gone = update(project).warnings
    assert changed.startswith("web/moved: `do.run` has changed")
    assert gone.startswith("web/gone is gone, and `disable`")
    assert {each.id: each.run for each in load_rules(project).active}["web/moved"] == "make mine"
    assert project.config_file.read_bytes() == config


def test_settings_keep_the_configs_form(repo, project, web):
    written = b"# ours\r\nlearn: 'off'   # for now\r\ndisable:\r\n- web/gone  # noisy\r\n"
    repo.write(".cauterule/config.yaml", written)
    repo.cauter("pack", "disable", "web")
    assert (project.config_file.read_bytes(), rule_ids(repo)) == (written + b"- web/*\r\n", [])
    repo.cauter("pack", "enable", "web")
    overrides.override(project, "web/kept", "when.command", ["make", "gmake"])
    overrides.override(project, "web/kept", "do.run", [])
    kept = next(each for each in load_rules(project).active if each.name == "kept")
    assert (kept.commands, kept.fix) == (("make", "gmake"), "")
    overrides.reset(project, "web/kept", None)
    assert project.config_file.read_bytes() == written


def test_a_bad_setting_is_not_written(project, web):
    with pytest.raises(CauterError, match="Did you mean `web/kept`"):
        overrides.disable(project, ["web/kpet"])
    with pytest.raises(FindingError, match="Use one of: warn, ask, deny"):
        overrides.override(project, "web/kept", "do.guard", ["never"])
    with pytest.raises(FindingError, match="unsafe"):
        overrides.override(project, "web/kept", "do.run", ["git push --force"])
    with pytest.raises(FindingError, match="quote that is not closed"):
        overrides.override(project, "web/kept", "when.command", ["make 'all"])
    assert not project.config_file.exists()


def test_a_capture_is_renamed_one_field_at_a_time(repo, project, web):
    for name in ("goal", "target"):
        overrides.override(project, "web/kept", "when.output", [f"No rule for {{{name}}} here"])
        overrides.override(project, "web/kept", "do.run", [f"touch {{{name}}}"])
    assert {each.id: each.run for each in load_rules(project).active}["web/kept"] == "touch {target}"


def test_an_update_on_a_branch_leaves_the_users_work_alone(repo, project, web):
    assert "Commit them first" in repo.cauter("pack", "update", "--branch", status=2).stderr
    head, before = repo.commit(), snapshot(repo)
    repo.write("staged.txt", "mine")
    repo.git("add", "staged.txt")
    branch = repo.json("pack", "update", "--branch")["branch"]
    assert (repo.git("rev-parse", "HEAD"), snapshot(repo), repo.git("status", "-s")) == (head, before, "A  staged.txt")
    assert branch.startswith("cauter/update-web-1.1.0-")
    assert "- changed web/moved: do.run" in repo.git("log", "-1", "--format=%B", branch)
    repo.git("merge", "-q", branch)
    assert (rule_ids(repo), pin_problems(project)) == (["web/kept", "web/moved", "web/new"], [])


@pytest.mark.parametrize("main", ["local", "only on the remote", "checked out with CRLF"])
def test_an_update_on_a_branch_does_not_carry_the_unfinished_feature(repo, web, main):
    start = repo.commit()
    repo.git("switch", "-c", "feature")
    repo.write("unfinished.txt", "half")
    repo.commit()
    if "remote" in main:
        repo.git("update-ref", "refs/remotes/origin/main", start)
        repo.git("branch", "-D", "main")
    if "CRLF" in main:
        repo.git("config", "core.autocrlf", "true")
        (repo.path / ".cauterule/packs/web.yaml").unlink()
        repo.git("checkout", ".")
    branch = repo.json("pack", "update", "--branch")["branch"]
    assert repo.git("rev-parse", f"{branch}^") == start
    assert "+source" not in repo.git("show", branch)


def test_an_update_of_a_pack_that_only_the_feature_has_starts_there(repo, web):
    repo.git("switch", "-c", "feature")
    repo.commit()
    assert "on top of your branch" in repo.cauter("pack", "update", "--branch").stderr


def test_an_older_cauter_does_not_take_a_bundled_pack_back(repo, project, shop, monkeypatch):
    monkeypatch.setattr("cauterule_packs.bundled.PACKS", shop.path)
    web = shop.pack("web", "1.1.0")
    install(project, ["web"])
    web.put("1.0.0")
    assert not update(project).steps
    web.put("1.2.0")
    assert not install(project, ["web"]).steps
    update(project)
    assert versions(repo) == {"web": "1.2.0"}


def test_configured_exports_follow_an_update(repo, web):
    repo.write(".cauterule/config.yaml", "exports: [markdown]\n")
    exported = repo.cauter("pack", "update").stderr.split()[-1].rstrip(".")
    assert "make cannot find new" in (repo.path / exported).read_text()


def test_one_dead_remote_does_not_hold_up_the_others(repo, project, shop):
    base = shop.pack("base", "1.0.0")
    web = shop.pack("web", "1.0.0", requires={"base": (base, "^1")})
    install(project, [web.url, base.url])
    web.release("1.1.0", requires={"base": (base, "^1")})
    web.release("1.2.0", requires={"base": (base, "^1.1")})
    base.path.rename(shop.path / "moved")
    done = repo.cauter("pack", "update", status=2)
    assert versions(repo) == {"base": "1.0.0", "web": "1.1.0"}
    assert "base was left as it is: cannot fetch" in done.stderr


@pytest.mark.parametrize(
    ("folder", "name", "form"),
    [("", "web", "web-v{}"), ("packs/web", "web", "web@{}"), ("rules-dir", "team", "team-v{}"), ("", "x", "x/v{}")],
)
def test_the_tags_of_release_tools(repo, project, shop, folder, name, form):
    web = shop.pack("web")
    for version in ("1.0.0", "1.1.0", "2.0.0"):
        web.put(version, folder=folder, name=name)
        web.git("tag", form.format(version))
    web.git("tag", f"{name}-app-v1.9.0")
    source = web.url + (f"//{folder}" if folder else "")
    install(project, [f"{source}@~1.0"])
    assert (versions(repo), pin_problems(project)) == ({name: "1.0.0"}, [])
    install(project, [f"{source}@^1"])
    update(project)
    assert versions(repo) == {name: "1.1.0"}
    web.put("2.0.1", folder=folder, name=name)
    assert prepare(project_of(web), web.path / folder).tag == form.format("2.0.1")
