"""Reaching repositories through the user's own git, and the cache."""

import shutil
import subprocess

import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.packs.install import install, remove
from tests.packs.shop import rule_ids, snapshot, versions


def test_off_a_terminal_a_login_is_not_asked_for_and_a_helper_is_used(repo, shop, server):
    shop.pack("web", "1.0.0")
    server.login = "me:secret"
    assert "git ls-remote" in repo.cauter("pack", "install", f"{server.url}/web", status=2).stderr
    repo.git("config", "--global", "credential.helper", "!f() { echo username=me; echo password=secret; }; f")
    repo.cauter("pack", "install", f"{server.url}/web")
    assert not any(b"secret" in data for data, _ in snapshot(repo).values())


def test_insteadof_and_ssh(repo, project, shop, monkeypatch, tmp_path):
    shop.pack("web", "1.0.0")
    shop.pack("base", "1.0.0")
    repo.git("config", "--global", f"url.file://{shop.path}/.insteadOf", "team:")
    repo.git("config", "--global", "safe.bareRepository", "explicit")
    ssh = tmp_path / "stand-in"  # runs here what ssh would run there
    ssh.write_text('#!/bin/sh\nexec sh -c "$2"\n')
    ssh.chmod(0o755)
    for name, value in {"GIT_SSH": str(ssh), "GIT_SSH_VARIANT": "simple", "GIT_ALLOW_PROTOCOL": "file:ssh"}.items():
        monkeypatch.setenv(name, value)
    install(project, ["team:web", f"git@localhost:{shop.path}/base@^1"])
    assert rule_ids(repo) == ["base/base", "web/web"]
    assert "source: team:web\n" in (project.packs_folder / "web.yaml").read_text()


def test_a_server_of_plain_files(repo, project, shop, server):
    shop.pack("web", "1.0.0", "2.0.0").git("update-server-info")
    server.is_dumb = True
    install(project, [f"{server.url}/web/.git@^1"])
    assert versions(repo) == {"web": "1.0.0"}


def test_an_exact_version_takes_one_connection_and_is_then_known_offline(repo, project, shop, server):
    shop.pack("web", "1.0.0", "1.1.0")
    install(project, [f"{server.url}/web@v1.0.0"])
    assert versions(repo) == {"web": "1.0.0"}
    assert sum("info/refs" in each for each in server.requests) == 1
    pinned = snapshot(repo).keys(), (project.packs_folder / "web.yaml").read_text()
    for offline in (True, False):
        remove(project, ["web"])
        install(project, [f"{server.url}/web@v1.0.0"], offline=offline)
        assert (snapshot(repo).keys(), (project.packs_folder / "web.yaml").read_text()) == pinned


def test_an_exact_version_is_found_under_another_tag_and_a_missing_one_names_the_others(repo, project, shop):
    shop.pack("web", "1.0.0").git("tag", "1.2.0")
    with pytest.raises(CauterError, match=r"It has 1\.2\.0, 1\.0\.0"):
        install(project, [f"file://{shop.path}/web@3.0.0"])
    install(project, [f"file://{shop.path}/web@1.2.0"])
    assert versions(repo) == {"web": "1.2.0"}


def test_a_failed_fetch_leaves_nothing_behind(repo, project, shop, server):
    shop.pack("web", "1.0.0")
    server.cuts_packs = True
    with pytest.raises(CauterError, match="cannot fetch"):
        install(project, [f"{server.url}/web"])
    assert snapshot(repo) == {}
    server.cuts_packs = False
    install(project, [f"{server.url}/web"])
    assert rule_ids(repo) == ["web/web"]


def test_offline_uses_the_cache_alone(repo, project, shop, server):
    shop.pack("web", "1.0.0", "1.1.0")
    url = f"{server.url}/web"
    with pytest.raises(CauterError, match="without --offline"):
        install(project, [url], offline=True)
    install(project, [f"{url}@1.0.0"])
    remove(project, ["web"])
    server.requests.clear()
    install(project, [url], offline=True)
    assert (versions(repo), server.requests) == ({"web": "1.0.0"}, [])


@pytest.mark.parametrize("damage", [lambda data: data[:50], lambda data: data.replace(b"make deps", b"make harm")])
def test_a_damaged_cache_is_fetched_again(repo, project, shop, home, damage):
    web = shop.pack("web", "1.0.0")
    install(project, [web.url])
    before = snapshot(repo)
    for path in (home / ".cache").rglob("*.json"):
        path.write_bytes(damage(path.read_bytes()))
    shutil.rmtree(project.folder)
    install(project, [web.url])
    assert snapshot(repo) == before


def test_an_unwritable_cache_is_done_without(repo, project, shop, home):
    (home / ".cache").write_text("a file")
    install(project, [shop.pack("web", "1.0.0").url])
    assert rule_ids(repo) == ["web/web"]


def test_inside_a_git_hook_the_project_is_not_fetched_into(repo, shop):
    def git_folder():
        return subprocess.run("find .git -type f -not -path '*/cauterule/*' | sort | xargs cksum", **shell).stdout

    shell = {"shell": True, "cwd": repo.path, "capture_output": True, "check": True}
    before, git_dir = git_folder(), repo.path / ".git"
    inherited = {"GIT_DIR": git_dir, "GIT_INDEX_FILE": git_dir / "index", "GIT_OBJECT_DIRECTORY": git_dir / "objects"}
    repo.cauter("pack", "install", shop.pack("web", "1.0.0").url, env={**inherited, "GIT_WORK_TREE": repo.path})
    assert (rule_ids(repo), git_folder()) == (["web/web"], before)


@pytest.mark.parametrize("condition", ["gitdir:{}/", "gitdir:{}/.git", "onbranch:main"])
def test_the_projects_conditional_git_config_applies(repo, project, shop, home, condition):
    web = shop.pack("web", "1.0.0")
    repo.git("config", "--file", home / "work.inc", f"url.{web.url}.insteadOf", "work:web")
    repo.git("config", "--global", f"includeIf.{condition.format(repo.path)}.path", home / "work.inc")
    install(project, ["work:web"])
    assert versions(repo) == {"web": "1.0.0"}


def test_the_token_that_ci_gave_this_clone_is_not_sent_for_a_pack(repo, project, shop, server, home):
    shop.pack("web", "1.0.0")
    server.login = "team:secret"
    (home / ".git-credentials").write_text(server.url.replace("//", "//team:secret@") + "\n")
    repo.git("config", "credential.helper", "store")
    repo.git("config", f"http.{server.url}/.extraHeader", "Authorization: basic Y2k6Y2k=")
    install(project, [f"{server.url}/web"])
    assert versions(repo) == {"web": "1.0.0"}
