"""Guards and conditions, through install, overrides, merge, info and version bumps."""

import json

import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.packs import overrides
from cauterule_packs.packs.bump import needed_bump
from cauterule_packs.packs.install import install, update
from cauterule_packs.packs.pack import Pack
from cauterule_packs.review.validate import validate_paths, validate_project
from cauterule_packs.rules.ruleset import load_rules
from tests.packs.shop import rule


def guard(name, level, when=None, do=None):
    fields = {"trigger": f"running {name}", "command": name, **(when or {})}
    action = {"directive": "Use make.", "instead": "make", "guard": level, **(do or {})}
    return json.dumps({"format": 2, "id": name, "when": fields, "do": action})


GUARDS = {name: guard(name, name[1:]) for name in ("awarn", "bask", "cdeny", "dfix")}


@pytest.fixture
def web(shop):
    return shop.pack("web", "1.0.0", rules={**GUARDS, "plain": rule("plain")})


def test_an_install_says_what_each_guard_does_and_what_it_needs(repo, web):
    lines = repo.cauter("pack", "install", web.url).stdout.splitlines()
    assert [line.split()[:2] for line in lines[1:5]] == [
        ["stops", "web/cdeny:"],
        ["asks", "web/bask:"],
        ["asks", "web/dfix:"],
        ["warns", "web/awarn:"],
    ]
    assert "`rewrite: [web]`" in lines[5] and "`deny: [web]`" in lines[6]


def test_the_footer_comes_once_and_an_update_shows_a_new_command(repo, shop, web):
    said = repo.cauter("pack", "install", web.url, shop.pack("api", "1.0.0", rules=GUARDS).url).stdout
    assert said.count("a person can allow") == said.count("`deny: [api, web]`") == 1
    web.release("1.1.0", rules={**GUARDS, "plain": rule("plain", "make all"), "more": rule("more", "make more")})
    said = repo.cauter("pack", "update").stdout
    assert "(runs first `make all`)" in said and "(runs first `make more`)" in said


def test_with_permission_and_on_an_update(repo, project, web):
    repo.write(".cauterule/config.yaml", "format: 2\ndeny: [web]\nrewrite: [web]\ndisable: [web/awarn]\n")
    [step] = install(project, [web.url]).steps
    assert [(each.level, each.needs) for each in step.guards] == [("deny", None), ("deny", None), ("fix", None)]
    reworded, widened = guard("bask", "ask", do={"because": "So."}), guard("cdeny", "deny", {"command": ["a", "b"]})
    web.release("2.0.0", rules={**GUARDS, "bask": reworded, "cdeny": widened})
    assert [each.id for each in update(project).steps[0].guards] == ["web/cdeny"]


@pytest.mark.parametrize(
    ("field", "values", "attribute", "expected"),
    [
        ("when.exit", ["1", "timeout"], "exits", (1, "timeout")),
        ("when.if", ["{file: Makefile, not: {os: macos}}"], "when_if", {"file": "Makefile", "not": {"os": "macos"}}),
        ("do.if", ["program: make"], "do_if", {"program": "make"}),
        ("when.unless", ["{command: make -n}"], "unless", (("make -n",), (), ())),
        ("when.fallback", ["true"], "fallback", True),
        ("do.guard", ["ask"], "guard", "ask"),
    ],
)
def test_each_new_key_can_be_overridden(project, web, field, values, attribute, expected):
    install(project, [web.url])
    assert overrides.override(project, "web/pl", field, values) == "web/plain"
    rules = load_rules(project)
    assert (getattr(rules.find("plain"), attribute), rules.config.document["format"]) == (expected, 3)


def test_a_wrong_condition_changes_nothing(project, web):
    install(project, [web.url])
    for value in ("{fiel: Makefile}", "{file: "):
        with pytest.raises(CauterError):
            overrides.override(project, "web/plain", "when.if", [value])
    assert not project.config_file.exists()


def test_the_start_of_an_id_disables_and_enables(project, web):
    install(project, [web.url])
    assert overrides.disable(project, ["web/pl", "bask"]) == ["web/plain", "web/bask"]
    assert overrides.enable(project, ["web/pl"]) == ["web/plain"]


def test_validate_knows_the_new_settings(repo, project, web):
    install(project, [web.url])
    repo.write(".cauterule/config.yaml", "rewrite: [wbe]\nexceptions: [{rule: web/bsak, command: a, reason: ours}]\n")
    found = [each for each in validate_project(project).found if each.path.endswith("config.yaml")]
    assert sorted(each.code for each in found) == ["unknown-name", "unknown-name"]


def test_a_merge_keeps_conditions_and_says_what_stays_in_the_config(repo, project, shop, web):
    install(project, [web.url])
    repo.write(".cauterule/config.yaml", "rewrite: [web]\n")
    overrides.override(project, "web/plain", "when.if", ["{os: linux}"])
    api = shop.pack("api", "1.0.0", rules={"plain": rule("plain"), "bask": GUARDS["bask"]})
    merged = repo.json("pack", "merge", "web", api.url, "--into", "both")
    assert merged["rules"] == 6 and any("under `rewrite`" in note for note in merged["notes"])
    assert validate_paths([repo.path / "both"], repo.path).problems == []
    facts = {each["id"]: each for each in repo.json("pack", "info", "./both")["rules"]}
    assert (facts["both/plain"]["conditional"], facts["both/plain"]["format"]) == (True, 3)
    assert [facts[f"both/{name}"]["guard"] for name in GUARDS] == ["warn", "ask", "deny", "fix"]


@pytest.mark.parametrize(
    ("level", "before", "after", "size"),
    [
        ("ask", None, {}, "minor"),
        ("deny", None, {}, "minor"),
        ("deny", {"if": {"branch": "main"}}, {}, "minor"),
        ("deny", {}, {"if": {"branch": "main"}}, "major"),
        ("ask", {}, {"unless": {"command": "a -n"}}, "major"),
        ("fix", {"risk": "force-push"}, {"risk": ["force-push", "discards-work"]}, "minor"),
        ("deny", {"paths": ["web", "api"]}, {"paths": ["web"]}, "major"),
        ("warn", {}, {"exit": 1}, "minor"),
        ("deny", {}, {"trigger": "other words"}, "patch"),
    ],
)
def test_the_size_of_a_change_to_a_guard(level, before, after, size):
    def pack(when):
        rules = {} if when is None else {"rules/a.yaml": guard("a", level, when).encode()}
        return Pack("web", {"pack.yaml": b"name: web\nversion: 1.0.0\n", **rules})

    assert needed_bump(pack(before), pack(after))[0] == size
