"""From a project's own rule to a pack that another repository finds, reads and installs."""

import json

import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.packs import offers
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.offers import offers_of
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.review.move import move_rules
from cauterule_packs.rules.files import claim_hash, read_rule
from cauterule_packs.rules.ruleset import load_rules
from tests.packs.shop import rule, rule_ids, snapshot
from tests.runs import missing_build, record, runs
from tests.support import Repo, rule_from

GUARD = """\
# Asked for by the release team.
id: no-deploy
when: {trigger: a deploy is about to start, command: make deploy}
do: {directive: Leave deploys to CI., guard: deny, policy: true}
examples: {fires: [{command: make deploy}]}
"""


def with_recorded_pass(name, fix="make deps", more=""):
    evidence = {"hash": claim_hash(rule_from(rule(name, fix)).document), "verdict": "pass", "seen": 9}
    return rule(name, fix, more=f"{more}provenance: {json.dumps({'source': 'history', 'evidence': evidence})}\n")


def move(project, folder, *names, **options):
    return move_rules(project, names, folder, lambda rules: judge_rules(rules, project), **options)


def test_from_a_learned_rule_to_another_repository(repo, project, tmp_path):
    record(repo, runs(missing_build))
    [learned] = repo.json("learn", "--branch")["promotions"]
    repo.git("merge", "-q", learned["branch"])
    repo.write(".cauterule/rules/no-deploy.yaml", GUARD)
    repo.write(".cauterule/rules/hunch.yaml", rule("hunch"))
    before = snapshot(repo)
    assert len(move(project, repo.path / "packs/team", dry_run=True).added) == 2
    assert snapshot(repo) == before and not (repo.path / "packs").exists()

    said = repo.cauter("pack", "move", "--into", "packs/team").stdout
    assert f"team/{learned['id']}: passed by history" in said and "hunch: replay says inconclusive" in said
    assert rule_ids(repo) == ["hunch", *sorted([f"team/{learned['id']}", "team/no-deploy"])]
    assert load_rules(project).find("no-deploy").guard == "deny"
    assert (repo.path / "packs/team/rules/no-deploy.yaml").read_text().startswith("# Asked for")
    repo.commit()
    repo.cauter("pack", "publish", "packs/team")

    other = Repo.create(tmp_path / "other")
    [offer] = other.json("pack", "list", f"file://{repo.path}")["packs"]
    assert (offer["source"], offer["versions"]) == (f"file://{repo.path}//packs/team", ["0.1.0"])
    shown = other.cauter("pack", "info", offer["source"]).stdout
    assert (
        "runs first: npm run build" in shown
        and "pass: history: seen in" in shown
        and "stops    team/no-deploy" in shown
    )
    assert other.cauter("pack", "info", offer["source"], "no-deploy").stdout.startswith(GUARD)
    assert "examples: fires on 1 of 1" in other.cauter("pack", "info", offer["source"], "no-deploy").stdout
    assert other.json("pack", "list", "--offline", f"file://{repo.path}")["packs"] == [offer]
    assert snapshot(other) == {}


def test_a_pack_in_another_checkout_is_published_before_the_local_copy_goes(repo, project, shop):
    org = shop.pack("org", "1.0.0")
    local = repo.write(".cauterule/rules/a.yaml", with_recorded_pass("a"))
    first = move(project, org.path)
    assert (first.version, first.waiting, local.exists()) == ("1.1.0", ["a"], True)
    assert read_rule(org.path / "rules/a.yaml").provenance.evidence.seen == 9
    repo.write(".cauterule/rules/b.yaml", rule("b"))
    assert move(project, org.path, "b", force=True)[1:3] == ("1.1.0", {"b": "unproven"})
    org.commit()
    org.git("tag", "v1.1.0")
    assert "Also in .cauterule/rules: a, b." in repo.cauter("pack", "install", org.url).stderr
    assert move(project, org.path).removed == ["a", "b"]
    assert rule_ids(repo) == ["org/a", "org/b", "org/org"]


def test_what_stays_and_why(repo, project, shop):
    org = shop.pack("org", "1.0.0")
    rules = {
        "org": (with_recorded_pass("org", "make other"), "another rule of that name"),
        "unsafe": (with_recorded_pass("unsafe", "git push --force"), "replay says fail"),
        "private": (with_recorded_pass("private", "./login 111122223333"), "holds an account number"),
        "newer": (with_recorded_pass("newer", more="supersedes: older\n"), "older would be active again"),
        "tuned": (with_recorded_pass("tuned"), "the config has an override"),
    }
    for name, (text, _) in rules.items():
        repo.write(f".cauterule/rules/{name}.yaml", text)
    repo.write(".cauterule/rules/older.yaml", rule("older"))
    repo.write(".cauterule/config.yaml", "overrides: {tuned: {do: {run: make all}}}\n")
    before = snapshot(repo)
    kept = move(project, org.path, force=True).kept
    assert all(why in kept[name] for name, (_, why) in rules.items()), kept
    assert snapshot(repo) == before and org.git("status", "--porcelain") == ""
    with pytest.raises(CauterError, match=r"lies in \.cauterule"):
        move(project, project.packs_folder / "org")


def test_what_a_repository_and_a_folder_offer(repo, shop, server):
    many = shop.pack("many")
    for version in ("1.0.0", "1.10.0", "1.2.0"):
        many.release(version, folder="packs/web")
    many.put("0.3.0", folder="packs/draft")
    many.put("1.0.0", folder=".cauterule/packs/installed")
    many.write("deploy/manifest.yaml", "kind: Deployment\n")
    many.write("broken/pack.yaml", "name: broken\n")
    many.commit()

    def offered(source):
        with Catalog(repo.path) as catalog:
            found = offers_of(source, {}, catalog)
        return {each.source.removeprefix(source): each.versions for each in found.packs}, list(found.errors)

    url = f"{server.url}/many"
    versions = ["1.10.0", "1.2.0", "1.0.0"]
    assert offered(url) == ({"//packs/draft": [], "//packs/web": versions}, [f"{url}//broken"])
    assert sum(path.startswith("/many/info/refs") for path in server.requests) == 2  # one listing, one fetch
    assert offered(f"{url}//packs/web") == ({"": versions}, [])
    assert offered(str(many.path))[0] == {"/packs/draft": ["0.3.0"], "/packs/web": ["1.2.0"]}
    for source, cause in ((f"{url}//nothing", "holds no pack"), (f"{url}@^1", "names a version")):
        with pytest.raises(CauterError, match=cause):
            offered(source)


@pytest.mark.parametrize("folder", ["packs/web", ""])
@pytest.mark.parametrize("has_a_branch", [True, False])
def test_a_pack_is_offered_when_only_its_tag_was_pushed(repo, shop, folder, has_a_branch):
    author, host = shop.pack("web"), Repo.create(shop.path / "host.git", "--bare", commit=False)
    author.write("README.md", "Rules\n")
    author.commit()
    if has_a_branch:
        author.git("push", "-q", str(host.path), "HEAD")
    for version in ("1.9.0", "1.10.0"):
        author.release(version, folder=folder)
    author.git("tag", "deployed/v3.0.0")
    author.git("push", "-q", "--tags", str(host.path))
    with Catalog(repo.path) as catalog:
        found = offers_of(f"file://{host.path}", {}, catalog)
    assert [(each.name, each.version, each.versions) for each in found.packs] == [
        ("web", "1.10.0", ["1.10.0", "1.9.0"])
    ]
    assert not found.errors


def test_other_folders_tags_do_not_use_up_the_limit(repo, shop, monkeypatch):
    author, host = shop.pack("many"), Repo.create(shop.path / "host.git", "--bare", commit=False)
    for folder in ("api", "cli", "web"):
        author.release("1.0.0", folder=folder)
    author.git("push", "-q", "--tags", str(host.path))
    monkeypatch.setattr(offers, "MAX_OFFERS", 2)
    with Catalog(repo.path) as catalog:
        assert [each.name for each in offers_of(f"file://{host.path}//web", {}, catalog).packs] == ["web"]
        with pytest.raises(CauterError, match="which is the limit"):
            offers_of(f"file://{host.path}", {}, catalog)


def test_a_repository_with_no_default_branch_and_no_tag_is_told_so(repo, shop):
    host = Repo.create(shop.path / "host.git", "--bare", commit=False)
    with Catalog(repo.path) as catalog, pytest.raises(CauterError, match="no default branch"):
        offers_of(f"file://{host.path}", {}, catalog)
