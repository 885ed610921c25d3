"""Only what the pin's keys signed is taken."""

import pytest

from cauterule_packs.documents.load import Source
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs.install import install, update
from cauterule_packs.packs.signing import signers_in
from tests.fleet.acme import NO_DEPLOY, key_in
from tests.packs.shop import empty_cache, project_of, snapshot, versions


@pytest.fixture
def app(acme, repo):
    install(project_of(repo), [f"{acme.source}@^1"], signers=signers_in(Source.read(acme.signers)))
    return repo


def test_the_signer_shows_in_the_pin_the_info_and_the_update(acme, app):
    assert "signer: release@example.com SHA256:" in (app.path / ".cauterule/packs/acme.yaml").read_text()
    assert app.json("pack", "info", "acme")["signer"].startswith("release@example.com")
    app.commit()
    acme.release("1.1.0", {"no-deploy": NO_DEPLOY})
    app.cauter("pack", "outdated", "--check", status=1)
    branch = app.json("pack", "update", "--branch")["branch"]
    assert "Signed by release@example.com" in app.git("log", "-1", branch)
    assert "signed by `release@example.com" in app.cauter("diff", "HEAD", branch, "--markdown").stdout


def forged(acme):
    text = acme.rules.git("cat-file", "tag", "packs/acme/v1.0.0").replace("1.0.0", "1.1.0")
    return acme.rules.git("hash-object", "-w", "-t", "tag", acme.rules.write(".git/forged", text + "\n"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (lambda acme: [], "has no SSH signature"),
        (lambda acme: ["-am", "Release"], "has no SSH signature"),
        (lambda acme: ["-u", acme.other_key, "-m", "Release"], "is signed by the key SHA256:.*not among the signers"),
        (lambda acme: ["packs/acme/v1.0.0"], "carries a signature that was made for another tag"),
        (lambda acme: [forged(acme)], "has a bad signature"),
    ],
)
def test_any_other_tag_is_refused_and_nothing_changes(acme, app, arguments, cause):
    acme.rules.git("config", "gpg.ssh.allowedSignersFile", acme.signers)
    acme.rules.git("tag", "packs/acme/v1.1.0", *arguments(acme))
    acme.rules.git("push", "-q", "--tags", "origin")
    before = snapshot(app)
    for options in ({}, {"accept": True, "force": True}):
        with pytest.raises(FindingError, match=rf"the tag packs/acme/v1\.1\.0 of .* {cause}"):
            update(project_of(app), ["acme"], **options)
    with pytest.raises(FindingError, match="is no tag"):
        install(project_of(app), ["acme"], branch="main")
    assert snapshot(app) == before


def test_a_tag_that_an_update_would_refuse_is_not_offered(acme):
    app = acme.project("app")
    acme.release("2.0.0", key=acme.other_key)
    found = app.json("pack", "outdated", status=1)
    assert found["packs"] == [] and "v2.0.0" in found["errors"]["acme"]
    [row] = app.json("fleet", "status", acme.listing(app), status=1)["repositories"]
    assert row["behind"] == [] and "not among the signers" in row["error"]
    acme.release("1.1.0")
    assert [(each["allowed"], each["latest"]) for each in app.json("pack", "outdated")["packs"]] == [("1.1.0", "1.1.0")]


def test_a_key_is_replaced_and_the_review_says_so(acme, app, home):
    app.commit()
    key, line = key_in(acme.folder, "next")
    acme.release("1.1.0", {"no-deploy": NO_DEPLOY}, key)
    acme.signers.write_bytes(b"\xef\xbb\xbf# ours\r\n" + line.replace("\n", "\r\n").encode())
    empty_cache(home)
    app.cauter("pack", "install", "acme", "--signers", acme.signers)
    assert versions(app) == {"acme": "1.1.0"}
    assert app.json("diff", "HEAD", "--fail-on", "weakened", status=1)["unsigned"] == ["acme"]


def test_latest_crosses_a_major_version_and_says_what_is_weakened(acme, app):
    acme.release(
        "2.0.0", {"no-env": (acme.rules.path / "packs/acme/rules/no-env.yaml").read_text().replace("deny", "ask")}
    )
    assert not update(project_of(app)).steps
    (change,) = app.json("pack", "update", "--latest")["changes"]
    assert (change["to"], change["weakened"]) == ("2.0.0", ["acme/no-env"])
    assert app.json("pack", "list")["packs"][0]["wanted"] == "^2.0.0"


def test_publishing_with_no_key_makes_no_tag(acme):
    acme.rules.write("packs/acme/pack.yaml", "name: acme\nversion: 1.0.1\n")
    acme.rules.commit()
    acme.rules.git("config", "user.signingKey", acme.folder / "nothing")
    assert "user.signingKey" in acme.rules.cauter("pack", "publish", "packs/acme", "--sign", status=2).stderr
    assert acme.rules.git("tag") == "packs/acme/v1.0.0"


def test_publishing_with_a_key_that_the_repository_does_not_list_makes_no_tag(acme):
    acme.rules.write("packs/acme/pack.yaml", "name: acme\nversion: 1.0.1\n")
    acme.rules.commit()
    acme.rules.git("config", "user.signingKey", acme.other_key)
    assert "not in allowed_signers" in acme.rules.cauter("pack", "publish", "packs/acme", "--sign", status=1).stderr
    assert acme.rules.git("tag") == "packs/acme/v1.0.0"


@pytest.mark.parametrize("text", ["", "# nobody\n", f"ssh-ed25519 {'A' * 68} me@example.com\n", "me@example.com\n"])
def test_a_file_that_names_no_signer(text):
    with pytest.raises(CauterError, match=r"^keys"):
        signers_in(Source("keys", text))
