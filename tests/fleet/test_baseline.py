"""`validate --baseline`, and what `diff` says of the same changes."""

import datetime
import re

import pytest

from cauterule_packs.clients import AGENTS
from cauterule_packs.clients.hooked import ABSENT, fault_of, reach_of
from cauterule_packs.errors import CauterError
from cauterule_packs.fleet.baseline import Waiver
from cauterule_packs.fleet.compliance import shortfalls
from cauterule_packs.packs.contents import from_folder, installed_part
from cauterule_packs.review.diff import compare
from cauterule_packs.review.diff_text import summary
from cauterule_packs.rules.pack_file import PackFile, pack_file_bytes
from cauterule_packs.setup import agents
from tests.fleet.acme import BASELINE, NO_DEPLOY, NO_ENV, WEAKENINGS, key_in
from tests.packs.shop import project_of

PIN = ".cauterule/packs/acme.yaml"


def codes(repo, baseline):
    return [each.code for each in shortfalls(project_of(repo), str(baseline), staged=False)]


def test_each_way_to_weaken_a_guard_is_caught(acme):
    app = acme.project("app")
    assert codes(app, acme.baseline) == []
    for way, weaken in WEAKENINGS.items():
        weaken(app)
        assert codes(app, acme.baseline) == [{"remove": "missing-pack", "unhook": "no-hooks"}.get(way, "weakened")], way
        [found] = shortfalls(project_of(app), str(acme.baseline), staged=False)
        assert found.code != "weakened" or "acme/" in (app.path / found.path).read_text().split("\n")[found.line - 1], (
            way
        )
        diff = compare(project_of(app), "HEAD", scenarios=False)
        assert diff.as_json()["weakened"] == ["acme/no-env"] and "weakened" in summary(diff).partition(". ")[0], way
        app.git("reset", "-q", "--hard")
        app.git("clean", "-qfd")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"hooks": {', '"disableAllHooks": true, "hooks": {'),
        (" || true", " >/dev/null || true"),
        ('"PreToolUse"', '"Unused"'),
        ('"type": "command"', '"type": "command", "async": true'),
        ('"hooks": [', '"matcher": "Nothing", "hooks": ['),
        ('"hooks": [', '"matcher": "Bash|Edit|Read", "hooks": ['),
        ('"type": "command"', '"type": "command", "if": "Bash(git *)"'),
        ('"timeout": 30', '"timeout": 0.1'),
        ('"Stop"', '"Unused"'),
    ],
)
def test_hooks_that_only_look_installed(acme, old, new):
    app = acme.project("app")
    app.write(".claude/settings.json", (app.path / ".claude/settings.json").read_text().replace(old, new))
    assert codes(app, acme.baseline) == ["no-hooks"]
    assert compare(project_of(app), "HEAD", scenarios=False).unhooked == ["claude"]


@pytest.mark.parametrize(
    ("agent", "path", "text"),
    [
        ("claude", ".claude/settings.local.json", '{"disableAllHooks": true}'),
        ("codex", ".codex/config.toml", "[features]\nhooks = false\n"),
        ("copilot", ".github/copilot/settings.json", '{"disableAllHooks": true}'),
        ("vscode", ".vscode/settings.json", '{"chat.useHooks": false}'),
    ],
)
def test_a_switch_in_another_file_counts_once_it_is_committed(repo, agent, path, text):
    agents.install(project_of(repo), agent)
    repo.write(".gitignore", path)
    repo.commit()
    repo.write(path, text)
    assert fault_of(repo.path, agent) == ""
    repo.git("add", "-f", path)
    repo.commit()
    assert fault_of(repo.path, agent).startswith(f"does not run the hooks: {path} sets")
    assert compare(project_of(repo), "HEAD^", "HEAD", scenarios=False).unhooked == [agent]


def test_a_pin_must_hold_updates_to_the_baselines_keys(acme):
    app = acme.project("app")
    pin = (app.path / PIN).read_text()
    for text in (pin.partition("signer:")[0], f"{pin}  - {key_in(acme.folder, 'mine')[1]}"):
        app.write(PIN, text)
        assert codes(app, acme.baseline) == ["not-signed"]


@pytest.mark.parametrize("agent", AGENTS)
def test_the_hooks_that_we_install_count(repo, agent):
    assert fault_of(repo.path, agent) == ABSENT
    agents.install(project_of(repo), agent)
    assert fault_of(repo.path, agent) == "" and reach_of(repo.path, agent)


def test_the_commit_hook_says_what_is_weakened(acme):
    app = acme.project("app")
    WEAKENINGS["disable"](app)
    app.git("add", "-A")
    assert "1 guard weakened (acme/no-env)" in app.cauter("hooks", "run", "pre-commit").stderr


def test_a_pin_and_a_checksum_are_only_claims(acme):
    app = acme.project("app")
    lock, pin = app.path / ".cauterule/packs/acme.rules.lock", (app.path / PIN).read_text()
    files = installed_part(from_folder(acme.rules.path / "packs/acme", "acme"))
    files["rules/no-env.yaml"] = NO_ENV.replace("deny", "warn").encode()
    lock.write_bytes(pack_file_bytes(files, PackFile.read(lock).release_hash))
    assert codes(app, acme.baseline) == ["weakened"]
    app.write(PIN, pin.replace("1.0.0", "1.5.0"))
    assert codes(app, acme.baseline) == ["not-a-release"]


def test_too_old_and_signed_by_another(acme):
    app = acme.project("app", install=False)
    acme.release("1.1.0", {"no-deploy": NO_DEPLOY}, acme.other_key)
    baseline = acme.rules.write("baseline.yaml", (BASELINE % acme.source).replace("1.0", "1.2").replace("claude", ""))
    app.cauter("pack", "install", acme.source, "--as", "ours")
    found = app.json("validate", "--baseline", baseline, status=1)["problems"]
    assert [each["code"] for each in found] == ["too-old", "not-signed"]


def test_a_waiver_holds_for_its_repository_and_rule_until_its_day(acme):
    app = acme.project("billing")
    WEAKENINGS["disable"](app)
    today = datetime.datetime.now(datetime.UTC).date()

    def found(repository="*/billing", rule="acme/no-env", until=today):
        waiver = f"waivers:\n  - {{repository: '{repository}', rule: {rule}, until: {until}, reason: Moving.}}\n"
        baseline = acme.rules.write("baseline.yaml", BASELINE % acme.source + waiver)
        return [each.message for each in shortfalls(project_of(app), str(baseline), staged=False)]

    assert found() == found(rule="acme/*") == []
    assert "has no waiver" in found(repository="*/bill")[0] and "has no waiver" in found(rule="acme/other")[0]
    (expired,) = found(until="2020-01-31")
    assert re.search(r"acme/no-env is disabled. Its waiver at .*baseline.yaml:6 expired on 2020-01-31", expired)


@pytest.mark.parametrize(
    "url",
    [
        "git@example.com:acme/billing.git",
        "https://u:p@example.com:8443/acme/billing/",
        "ssh://example.com/acme/billing",
    ],
)
def test_a_waiver_knows_a_repository_by_any_url(url):
    fits = [
        Waiver(glob, "", datetime.date.min, "", "").is_for(url)
        for glob in ("*/billing", "acme/*", "example.com/acme/*", "other/*")
    ]
    assert fits == [True, True, True, False]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "asks for nothing"),
        ("packs: [", "not valid YAML"),
        ("pack: []\nagents: []", "unknown key `pack`"),
        ("agents: [cluade]", "`cluade` is no agent"),
        ("packs: [{source: git, version: newest}]", "not a version range"),
        ("packs: [{source: 'file:///rules', signers: nothing}]", "nothing.*cannot be read"),
        ("agents: []\nwaivers: [{repository: a, rule: a/b, until: 2027-02-30, reason: c}]", ":2: `until`"),
        ("agents: []\nwaivers: [{repository: a, rule: b, reason: c}]", "lacks the key `until`"),
        ("agents: []\nwaivers: [{repository: a, rule: b, until: 2027-02-03, reason: c}]", "lacks its pack's name"),
    ],
)
def test_a_malformed_baseline_is_named(repo, text, words):
    with pytest.raises(CauterError, match=rf"(?s)(?=.*baseline.yaml:\d).*{words}") as raised:
        codes(repo, repo.write("baseline.yaml", text))
    assert raised.value.exit_code == 2


def test_a_repository_of_packs_is_validated_and_reviewed(acme):
    rules = acme.rules
    assert [each["verdict"] for each in rules.json("replay")["results"]] == ["pass"]
    rules.write("tests/fixtures/pack.yaml", "not ours")
    rules.write("tests/fixtures/rules/a.yaml", "trigger: directive: [")
    rules.write("packs/acme/rules/no-env.yaml", NO_ENV.replace(", '*.pem'", ""))
    rules.write("packs/acme/rules/no-deploy.yaml", NO_DEPLOY)
    found = rules.json("diff", "HEAD", "--fail-on", "weakened", status=1)
    assert found["weakened"] == ["acme/no-env"] and not found["problems"]
    assert {each["id"]: each["change"] for each in found["rules"]} == {
        "acme/no-deploy": "added",
        "acme/no-env": "changed",
    }
    rules.write("packs/acme/rules/no-deploy.yaml", NO_DEPLOY.replace("guard: deny", "instead: git push --force"))
    assert rules.json("validate", status=1)["problems"][0]["path"] == "packs/acme/rules/no-deploy.yaml"
    rules.git("rm", "-qrf", "packs")
    rules.git("clean", "-qfd")
    rules.commit()
    assert rules.json("diff", "HEAD^", "HEAD")["weakened"] == ["acme/no-env"]
