"""What a pack may hold."""

import subprocess

import pytest

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs import contents
from cauterule_packs.packs.install import install
from cauterule_packs.rules.pack_file import PackFile
from tests.packs.shop import rule, rule_ids, snapshot


def symlinked_rule(web):
    (web.path / "rules/link.yaml").symlink_to("../pack.yaml")


def symlinked_rules(web):
    (web.path / "rules").rename(web.path / "other")
    (web.path / "rules").symlink_to("other")


@pytest.mark.parametrize("through", ["git", "folder"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (symlinked_rule, "rules/link.yaml` is a symlink"),
        (symlinked_rules, "`rules` is a symlink"),
        (lambda web: web.write("rules/WEB.yaml", rule("WEB")), "differ only by case"),
        (lambda web: web.write("rules/copy.yaml", rule("Web")), "is taken by"),
        (lambda web: web.write("rules/aux.yaml", rule("other")), "device on Windows"),
        (lambda web: web.write("rules/big.yaml", "#" * 300_000), "limit of 256 KiB"),
        (lambda web: web.write("rules/deep/one.yaml", rule("one")), "subfolder"),
        (lambda web: web.write("rules/bad.yaml", "id: bad\nwhen: {}\n"), "rules/bad.yaml:1"),
        (lambda web: web.write("rules/bad.yaml", rule("bad", "git push --force")), "unsafe finding"),
        (lambda web: web.write("pack.yaml", "name: ../../up\nversion: 1.0.0\n"), "not a valid name"),
        (lambda web: web.write("pack.yaml", "format: 99\nname: web\nversion: 1.0.0\n"), "upgrade cauter"),
    ],
)
def test_refusals_stop_the_whole_install(repo, project, shop, spoil, cause, through):
    web = shop.pack("web")
    web.put("1.0.0")
    spoil(web)
    web.commit()
    repo.write("good/pack.yaml", "name: good\nversion: 1.0.0\n")
    with pytest.raises(FindingError, match=cause):
        install(project, [str(repo.path / "good"), web.url if through == "git" else str(web.path)])
    assert snapshot(repo) == {}


def test_a_tree_with_a_path_that_escapes(repo, project, shop):
    web = shop.pack("web", "1.0.0")
    rows = web.git("ls-tree", "HEAD") + f"\n040000 tree {web.git('rev-parse', 'HEAD:rules')}\t..\n"
    tree = subprocess.run(["git", "mktree"], cwd=web.path, input=rows, text=True, capture_output=True).stdout.strip()
    web.git("tag", "v2.0.0", web.git("commit-tree", "-m", "Odd", tree))
    with pytest.raises(FindingError, match="leads out of the pack"):
        install(project, [web.url])


def test_a_pack_over_the_limit(project, shop, monkeypatch):
    monkeypatch.setattr(contents, "MAX_PACK_BYTES", 100)
    with pytest.raises(FindingError, match="larger than the limit"):
        install(project, [shop.pack("web", "1.0.0").url])


def test_a_remote_pack_may_not_require_a_local_one(project, shop, server):
    base = shop.pack("base", "1.0.0")
    by_path = shop.pack("by-path", "1.0.0", requires={"base": (str(base.path), "*")})
    shop.pack("by-url", "1.0.0", requires={"base": (base, "*")})
    for source in (by_path.url, f"{server.url}/by-url"):
        with pytest.raises(CauterError, match="from the local path"):
            install(project, [source])


def test_a_project_may_allow_a_finding(repo, project, shop):
    web = shop.pack("web", "1.0.0", rules={"bad": rule("bad", "git push --force")})
    with pytest.raises(FindingError) as refusal:
        install(project, [web.url])
    code = str(refusal.value).partition("]\n")[0].rpartition("[")[2]
    repo.write(".cauterule/config.yaml", f"allow:\n  - {{rule: web/bad, finding: {code}, reason: a scratch remote}}\n")
    install(project, [web.url])
    assert rule_ids(repo) == ["web/bad"]


def test_files_come_from_blobs_and_only_the_packs_own(repo, project, shop):
    web = shop.pack("web")
    web.write(".gitattributes", "rules/* export-ignore export-subst ident eol=crlf\n")
    web.write("LICENSE.md", "MIT\n")
    web.write("install.sh", "exit 1\n")
    text = rule("web", more="# $Format:%H$ $Id$\n")
    web.release("1.0.0", rules={"web": text})
    web.write("rules/web.yaml", "not committed")
    install(project, [web.url])
    files = PackFile.read(project.packs_folder / "web.rules.lock").files
    assert files.keys() == {"LICENSE.md", "pack.yaml", "rules/web.yaml"}
    assert files["rules/web.yaml"] == text.encode()
