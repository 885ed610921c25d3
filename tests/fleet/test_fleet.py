"""`cauter fleet`, over plain git remotes and on a real Gitea."""

import pytest

from tests.fleet.acme import CONFIG, NO_DEPLOY, NO_ENV, WEAKENINGS, Acme
from tests.review.host_servers import running_gitea


def rows(acme, *arguments, status=0):
    return acme.rules.json("fleet", *arguments, status=status)["repositories"]


def test_each_repository_is_one_row_whatever_is_wrong_with_another(acme):
    app, broken, bare = acme.project("app"), acme.project("broken"), acme.project("bare", install=False)
    broken.write(CONFIG, "disable: [")
    acme.push(broken)
    listing = acme.listing(f"{acme.folder}/gone.git", app, broken, bare, app)
    gone, first, second, third = rows(acme, "status", listing, status=1)
    assert gone["error"].endswith("gone.git' does not exist") and second["error"].startswith(f"{CONFIG}:")
    assert [first[key] for key in ("packs", "behind", "weakened", "error")] == [{"acme": "1.0.0"}, [], [], None]
    assert (third["packs"], third["error"]) == ({}, None)
    WEAKENINGS["narrow"](app)
    acme.push(app)
    acme.release("1.1.0", {"no-deploy": NO_DEPLOY})
    (row,) = rows(acme, "status", acme.listing(app))
    assert (row["behind"], row["weakened"]) == (["acme"], ["acme/no-env"])
    assert "acme 1.0.0 (behind 1.1.0)" in acme.rules.cauter("fleet", "status", acme.listing(app)).stdout


def test_only_our_own_files_are_fetched(acme, tmp_path, monkeypatch):
    app = acme.project("app")
    app.write("large.bin", bytes(range(256)) * 4000)
    acme.push(app)
    app.git("-C", tmp_path / "app.git", "config", "uploadpack.allowFilter", "true")
    monkeypatch.setenv("GIT_TRACE_PACKFILE", str(tmp_path / "received"))
    assert rows(acme, "status", acme.listing(app))[0]["packs"] == {"acme": "1.0.0"}
    size = (tmp_path / "received").stat().st_size
    assert 0 < size < 4000
    assert rows(acme, "status", acme.listing(app))[0]["agents"] == ["claude"]
    assert (tmp_path / "received").stat().st_size == size


def test_a_baseline_is_rolled_out_on_branches_and_a_major_version_comes_last(acme):
    app, bare = acme.project("app"), acme.project("bare", install=False)
    acme.release("1.1.0", {"no-deploy": NO_DEPLOY})
    acme.release("2.0.0", {"no-env": NO_ENV.replace("deny", "ask")})
    arguments = (acme.listing(app, bare), "--baseline", acme.baseline)
    assert rows(acme, "update", *arguments, "--dry-run")[0]["branch"] not in app.git("ls-remote", "origin")
    found = rows(acme, "update", *arguments)
    assert [each["changes"][0]["to"] for each in found] == ["1.1.0", "2.0.0"]
    assert all("exists already" in each["message"] for each in rows(acme, "update", *arguments))
    for repo, row in zip((app, bare), found, strict=True):
        repo.git("pull", "-q", "--ff-only", "origin", row["branch"])
        acme.push(repo)
    assert [each["behind"] for each in rows(acme, "status", *arguments)] == [["acme"], []]
    first, second = rows(acme, "update", *arguments)
    assert (first["changes"][0]["weakened"], second["branch"]) == (["acme/no-env"], None)


def test_narrowed_hooks_are_proposed_again_and_a_switch_is_left_to_a_person(acme):
    narrowed, off = acme.project("narrowed"), acme.project("off")
    settings = narrowed.path / ".claude/settings.json"
    settings.write_text(settings.read_text().replace('"hooks": [', '"matcher": "Bash", "hooks": ['))
    off.write(".claude/settings.local.json", '{"disableAllHooks": true}')
    off.git("add", "-f", ".claude")
    for repo in (narrowed, off):
        acme.push(repo)
    arguments = (acme.listing(narrowed, off), "--baseline", acme.baseline)
    first, second = rows(acme, "update", *arguments, "--pr")
    assert "No request was opened" in first["message"] and second["branch"] is None
    narrowed.git("pull", "-q", "--ff-only", "origin", first["branch"])
    acme.push(narrowed)
    first, second = rows(acme, "status", *arguments, status=1)
    assert not first["problems"] and "settings.local.json sets `disableAllHooks`" in second["problems"][0]["message"]


def test_the_report_sums_what_each_repository_has_pooled(acme, tmp_path):
    app, quiet = acme.project("app"), acme.project("quiet")
    app.cauter("run", "--", "git", "push", "nowhere", status=128)
    app.cauter("sync")
    listing = acme.listing(app, quiet, tmp_path / "gone")
    found = rows(acme, "report", listing, "--since", "30d", "--html", tmp_path / "page.html", status=1)
    assert [(each["runs"], bool(each["error"])) for each in found] == [(1, False), (0, False), (None, True)]
    page = (tmp_path / "page.html").read_text()
    assert "/quiet" in page and "/gone" in page.partition("Left out")[2]
    assert "In 1 session" in acme.rules.cauter("fleet", "report", acme.listing(app)).stdout


@pytest.fixture
def gitea(monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "http")
    with running_gitea() as server:
        monkeypatch.setenv("GITEA_TOKEN", server.token)
        monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
        monkeypatch.setenv("GIT_CONFIG_KEY_0", "http.extraHeader")
        monkeypatch.setenv("GIT_CONFIG_VALUE_0", f"Authorization: token {server.token}")
        yield server


def test_a_rollout_on_gitea(gitea, tmp_path):
    def created(name):
        return gitea.api("POST", "user/repos", {"name": name, "private": True, "default_branch": "main"})["clone_url"]

    def requests():
        return [gitea.api("GET", f"repos/team/{each.path.name}/pulls?state=all") for each in projects]

    acme = Acme(tmp_path, created("rules"))
    projects = [acme.project(name, created(name)) for name in ("shop", "billing", "search")]
    arguments = (acme.listing(*projects), "--baseline", acme.baseline)
    assert [each["packs"] for each in rows(acme, "status", *arguments)] == [{"acme": "1.0.0"}] * 3

    for number, (way, weaken) in enumerate(WEAKENINGS.items()):
        repo = projects[number % 3]
        weaken(repo)
        acme.push(repo)
        review = repo.cauter("diff", "HEAD^", "HEAD", "--markdown", "--fail-on", "weakened", status=1).stdout
        assert "weakened" in review.partition("\n")[0], way
        repo.cauter("validate", "--baseline", acme.baseline, status=1)
        short = [bool(each["problems"]) for each in rows(acme, "status", *arguments, status=1)]
        assert short == [each is repo for each in projects], way
        repo.git("revert", "--no-commit", "HEAD")
        acme.push(repo)

    acme.release("1.1.0", {"no-deploy": NO_DEPLOY})
    for _ in range(2):
        urls = [each["request"] for each in rows(acme, "update", *arguments, "--pr")]
        assert [[each["html_url"] for each in opened] for opened in requests()] == [[url] for url in urls]
    for repo, (request,) in zip(projects, requests(), strict=True):
        assert "release@example.com" in request["body"] and "acme/no-deploy" in request["body"]
        repo.git("pull", "-q", "--ff-only", "origin", request["head"]["ref"])
        acme.push(repo)
    assert [(each["packs"], each["behind"]) for each in rows(acme, "status", *arguments)] == [
        ({"acme": "1.1.0"}, [])
    ] * 3

    acme.release("1.2.0", {"no-deploy": NO_DEPLOY.replace("CI", "the pipeline")}, acme.other_key)
    assert all("not among the signers" in each["error"] for each in rows(acme, "update", *arguments, "--pr", status=1))
    assert list(map(len, requests())) == [1, 1, 1]
