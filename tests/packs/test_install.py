"""Resolving and pinning, against real repositories."""

import shutil

import pytest

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs.install import install, remove, update
from cauterule_packs.packs.verify import pin_problems
from tests.packs.shop import clone, empty_cache, project_of, rule, rule_ids, snapshot, versions
from tests.support import SHARED, Repo, needs_shared


@pytest.fixture(params=["file", "http"])
def url(request):
    if request.param == "file":
        return lambda publisher: publisher.url
    server = request.getfixturevalue("server")
    return lambda publisher: f"{server.url}/{publisher.path.name}"


def test_a_bundled_pack_installs_by_name_offline_from_a_subfolder(repo):
    (repo.path / "src").mkdir()
    assert "installed git" in repo.cauter("pack", "install", "git", "--offline", cwd="src").stdout
    assert "git/push-no-upstream" in rule_ids(repo)
    assert "Did you mean `git`?" in repo.cauter("pack", "install", "gti", status=2).stderr


def test_a_diamond_gets_the_newest_version_that_both_allow(repo, shop, url):
    base = shop.pack("base", "1.0.0", "1.1.0", "1.1.5", "1.2.0", "2.0.0")
    left = shop.pack("left", "1.0.0", requires={"base": (url(base), "^1.0")})
    right = shop.pack("right", "1.0.0", requires={"base": (url(base), "~1.1")})
    repo.cauter("pack", "install", url(left), url(right))
    assert versions(repo) == {"base": "1.1.5", "left": "1.0.0", "right": "1.0.0"}
    pin = (repo.path / ".cauterule/packs/base.yaml").read_text()
    assert "wanted" not in pin
    assert base.git("rev-parse", "v1.1.5^{commit}") in pin


def test_backtracking(repo, project, shop, url):
    base = shop.pack("base", "1.0.0", "2.0.0")
    web = shop.pack("web", "1.0.0", requires={"base": (url(base), "^1")})
    web.release("1.1.0", requires={"base": (url(base), "^2")})
    app = shop.pack("app", "1.0.0", requires={"web": (url(web), "^1"), "base": (url(base), "^1")})
    install(project, [url(app)])
    assert versions(repo) == {"app": "1.0.0", "base": "1.0.0", "web": "1.0.0"}


def test_a_cycle_installs_and_goes_as_one(repo, project, shop, url):
    hen, egg = shop.pack("hen"), shop.pack("egg")
    hen.release("1.0.0", requires={"egg": (url(egg), "^1")})
    egg.release("1.0.0", requires={"hen": (url(hen), "^1")})
    install(project, [url(hen)])
    assert rule_ids(repo) == ["egg/egg", "hen/hen"]
    remove(project, ["hen"])
    assert snapshot(repo) == {}


def test_a_conflict_says_who_asked_for_what(repo, project, shop, url):
    base = shop.pack("base", "1.0.0", "2.0.0")
    install(project, [url(shop.pack("left", "1.0.0", requires={"base": (url(base), "^1")}))])
    right = shop.pack("right", "3.0.0", requires={"base": (url(base), "^2")})
    before = snapshot(repo)
    message = repo.cauter("pack", "install", url(right), status=1).stderr
    assert "left 1.0.0 requires base ^1" in message
    assert "right 3.0.0 requires base ^2" in message
    assert "It has 2.0.0, 1.0.0." in message
    assert snapshot(repo) == before


def test_a_monorepo_has_a_tag_prefix_for_each_pack(repo, project, shop, url):
    mono = shop.pack("mono")
    mono.release("1.0.0", folder="packs/base")
    mono.release("3.0.0", folder="packs/web", requires={"base": (f"{url(mono)}//packs/base", "^1")})
    mono.release("1.4.0", folder="packs/base")
    mono.git("tag", "v9.0.0")
    with pytest.raises(CauterError, match="These folders hold packs: packs/base, packs/web"):
        install(project, [url(mono)])
    install(project, [f"{url(mono)}//packs/web"])
    assert versions(repo) == {"base": "1.4.0", "web": "3.0.0"}


def test_frozen_and_repeated_installs_move_nothing_and_ask_no_remote(repo, shop, server, home):
    web, url = shop.pack("web", "1.0.0"), f"{server.url}/web@^1"
    repo.cauter("pack", "install", url)
    web.release("1.1.0")
    before, server.requests[:] = snapshot(repo, times=True), []
    empty_cache(home)
    for args in (["--frozen"], [], [url]):
        assert "already" in repo.cauter("pack", "install", *args).stdout
    assert (snapshot(repo, times=True), server.requests) == (before, [])
    before = snapshot(repo)
    (repo.path / ".cauterule/packs/web.rules.lock").unlink()
    repo.cauter("pack", "install", "--frozen")
    assert snapshot(repo) == before


def test_frozen_refuses_what_the_pins_do_not_hold(repo, project, shop):
    web = shop.pack("web", "1.0.0", "2.0.0", requires={"base": (shop.pack("base", "1.0.0"), "^1")})
    install(project, [f"{web.url}@^1"])
    with pytest.raises(FindingError, match=r"needs web \^2, and the pin has 1.0.0"):
        install(project, [f"{web.url}@^2"], frozen=True)
    (project.packs_folder / "base.yaml").unlink()
    with pytest.raises(FindingError, match=r"web needs base \^1, and it is not pinned"):
        install(project, frozen=True)


def test_ranges_pass_over_floating_tags_and_prereleases(repo, project, shop):
    web = shop.pack("web", "1.9.0", "1.10.0", "1.11.0-rc.1")
    web.git("tag", "v1")
    for source, version in ((web.url, "1.10.0"), (f"{web.url}@v1", "1.11.0-rc.1"), (f"{web.url}@^1", "1.10.0")):
        install(project, [source])
        assert versions(repo) == {"web": version}


@pytest.mark.parametrize(
    ("version", "cause"),
    [("^^1", "not a version range"), ("^3", "It has 1.0.0"), ("main", "use --ref main"), ("abcdef1", "has no commit")],
)
def test_a_bad_version_is_never_head(repo, project, shop, version, cause):
    with pytest.raises(CauterError, match=cause):
        install(project, [f"{shop.pack('web', '1.0.0').url}@{version}"])
    assert snapshot(repo) == {}


def test_commits_and_branches(repo, project, shop):
    web = shop.pack("web")
    first, second = web.put("0.1.0"), web.put("0.2.0")
    web.put("0.3.0")
    assert "no version tags" in install(project, [web.url]).warnings[0]
    for commit, version in ((first[:8], "0.1.0"), (second, "0.2.0")):
        install(project, [f"{web.url}@{commit}"])
        assert not update(project).steps
        assert versions(repo) == {"web": version}
    install(project, [web.url], branch="main")
    web.release("0.4.0")
    web.put("0.5.0")
    assert not install(project).steps
    update(project)
    assert versions(repo) == {"web": "0.5.0"}
    install(project, ["web@*"])
    assert versions(repo) == {"web": "0.4.0"}
    assert not install(project).steps


def test_pins_stay_put_unless_nothing_else_works(repo, project, shop):
    base, other = shop.pack("base", "1.0.0"), shop.pack("other", "1.0.0")
    install(project, [base.url, other.url])
    base.release("1.1.0")
    other.release("1.1.0")
    web = shop.pack("web", "1.0.0", requires={"base": (base, "^1.0")})
    web.release("2.0.0", requires={"base": (base, "^1.1")})
    install(project, [web.url])
    assert versions(repo) == {"base": "1.0.0", "other": "1.0.0", "web": "1.0.0"}
    install(project, ["web@^2"])
    assert versions(repo) == {"base": "1.1.0", "other": "1.0.0", "web": "2.0.0"}


def test_one_name_from_two_sources(repo, project, shop):
    ours, theirs = shop.pack("ours", "1.0.0", name="base"), shop.pack("theirs", "2.0.0", name="Base")
    web = shop.pack("web", "1.0.0", requires={"base": (theirs, "^2")})
    install(project, [ours.url])
    for source in (theirs.url, web.url):
        with pytest.raises(FindingError, match="--as"):
            install(project, [source])
    install(project, [theirs.url], alias="other")
    install(project, [web.url])
    assert versions(repo) == {"base": "1.0.0", "other": "2.0.0", "web": "1.0.0"}
    assert pin_problems(project) == []


def test_remove_takes_what_only_that_pack_needed(repo, project, shop):
    base, deep = shop.pack("base", "1.0.0"), shop.pack("deep", "1.0.0")
    web = shop.pack("web", "1.0.0", requires={"base": (base, "*"), "deep": (deep, "*")})
    install(project, [web.url, base.url])
    shutil.rmtree(shop.path)
    with pytest.raises(FindingError, match="only because web requires it"):
        remove(project, ["deep"])
    assert [step.action for step in remove(project, ["base"], dry_run=True).steps] == ["pinned"]
    assert "removed deep" in repo.cauter("pack", "remove", "web").stdout
    assert list(versions(repo)) == ["base"]


def test_a_dry_run_writes_nothing(repo, shop):
    (change,) = repo.json("pack", "install", shop.pack("web", "1.0.0").url, "--dry-run")["changes"]
    assert (change["action"], change["to"], change["rules"]["added"]) == ("installed", "1.0.0", ["web/web"])
    assert not (repo.path / ".cauterule").exists()


def test_paths_are_pinned_from_the_root(repo, project, shop, monkeypatch):
    repo.write("team/web/pack.yaml", "name: web\nversion: 1.0.0\nrequires: {base: ../base}\n")
    repo.write("team/base/pack.yaml", "name: base\nversion: 1.0.0\n")
    repo.write("team/base/rules/one.yaml", rule("one"))
    monkeypatch.chdir(repo.path / "team")
    install(project, ["./web", str(repo.path / "team/base")])
    assert "source: ./team/base\n" in (project.packs_folder / "base.yaml").read_text()
    repo.write("team/base/rules/two.yaml", rule("two"))
    assert not install(project).steps
    install(project, ["./base"])
    assert rule_ids(repo) == ["base/one", "base/two"]


def test_a_path_with_a_version_is_read_through_git(repo, project, shop):
    web = shop.pack("web", "1.0.0", "2.0.0")
    install(project, [f"{web.path}@^1"])
    assert versions(repo) == {"web": "1.0.0"}


def test_cauterules_deps_name_no_source(repo, project, monkeypatch):
    repo.write("web/manifest.yaml", 'name: web\nversion: 0.1.0\nrules: [R-1]\ndeps: ["base >=0.1.0,<1.0.0"]\n')
    repo.write("web/R-1.yaml", rule("R-1"))
    repo.write("base/pack.yaml", "name: base\nversion: 0.2.0\n")
    monkeypatch.chdir(repo.path)
    with pytest.raises(FindingError, match="no source is given"):
        install(project, ["./web"])
    install(project, ["./web", "./base"])
    assert rule_ids(repo) == ["web/R-1"]


@needs_shared
def test_cauterules_packs_install_as_they_are(repo):
    repo.cauter("pack", "install", *sorted((SHARED / "corpus/cauterule").glob("pack-*")))
    assert len(rule_ids(repo)) == 20
    repo.cauter("validate")


@pytest.mark.parametrize("kind", ["no commit", "worktree", "sha256", "shallow"])
def test_repositories_as_they_are(tmp_path, repo, shop, kind):
    options = ["--object-format=sha256"] if kind == "sha256" else []
    web = shop.pack("web", "0.9.0", "1.0.0", init=options)
    source, path = web.url, tmp_path / "anöther project"
    if kind == "worktree":
        repo.git("worktree", "add", "-qb", "other", path)
    elif kind == "shallow":
        clone(repo, path, "--depth=1")
        source = f"file://{clone(web, tmp_path / 'shallow web', '--depth=1').path}"
    else:
        Repo.create(path, *options, commit=kind == "sha256")
    other = Repo(path)
    other.cauter("pack", "install", source, env={"LANG": "de_DE.UTF-8", "LANGUAGE": "de", "LC_ALL": "C.UTF-8"})
    assert rule_ids(other) == ["web/web"]
    assert pin_problems(project_of(other)) == []
    assert other.git("status", "--porcelain") == "?? .cauterule/"


def test_a_long_backtrack_passes_over_a_broken_release_in_few_fetches(repo, project, shop, server):
    base, web = shop.pack("base", "1.0.0", "2.0.0"), shop.pack("web", "1.0.0")
    web.write("pack.yaml", "name: [")
    web.commit()
    web.git("tag", "v1.1.0")
    for minor in range(2, 9):
        web.release(f"1.{minor}.0", requires={"base": (f"{server.url}/{base.path.name}", "^2")})
    with pytest.raises(FindingError, match="not valid YAML"):
        install(project, [f"{web.url}@<1.2"])
    install(project, [f"{server.url}/web", f"{server.url}/base@^1"])
    assert versions(repo) == {"base": "1.0.0", "web": "1.0.0"}
    assert sum(path.startswith("/web/info/refs") for path in server.requests) == 4


def test_a_subfolder_without_tags_of_its_own_takes_a_named_tag_and_no_range(repo, project, shop):
    mono = shop.pack("mono")
    mono.put("3.0.0", folder="web")
    mono.git("tag", "v3.0.0")
    with pytest.raises(FindingError, match=r"no tag of the form web/v1\.2\.0"):
        install(project, [f"{mono.url}//web@^3"])
    install(project, [f"{mono.url}//web@v3.0.0"])
    assert (versions(repo), update(project).steps) == ({"web": "3.0.0"}, [])
