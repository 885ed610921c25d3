import pytest

from cauterule_packs.rules.ruleset import load_rules
from tests.packs.shop import project_of, rule, rule_ids


@pytest.fixture
def packed(repo):
    def put(rule_id, more=""):
        pack, _, name = rule_id.rpartition("/")
        repo.write(f".cauterule/{f'packs/{pack}/' if pack else ''}rules/{name}.yaml", rule(name, more=more))

    return put


def active(repo, config):
    repo.write(".cauterule/config.yaml", config)
    return {each.id: each for each in load_rules(project_of(repo)).active}


def test_the_projects_rules_come_first_then_the_more_specific(repo, packed):
    repo.add_rule("id: own\nwhen: {trigger: make fails, command: make}\ndo: {directive: Read the Makefile.}\n")
    packed("a/b")
    packed("z/a-longer-output")
    assert list(active(repo, "")) == ["own", "z/a-longer-output", "a/b"]


def test_disable(repo, packed):
    for rule_id in ("own", "a/one", "a/two", "b/one"):
        packed(rule_id)
    assert list(active(repo, "disable: [own, a/one, b/*]")) == ["a/two"]


def test_a_pack_supersedes_only_its_own_and_the_project_any(repo, packed):
    packed("a/new", "supersedes: [old, a/older, b/old, own]\n")
    packed("own", "supersedes: b/other\n")
    for rule_id in ("a/old", "a/older", "b/old", "b/other"):
        packed(rule_id)
    assert rule_ids(repo) == ["a/new", "b/old", "own"]
    assert {"a/old", "a/older"} < set(active(repo, "disable: [a/new]"))


def test_a_renamed_pack_still_supersedes_its_own_and_not_its_namesakes(repo, packed):
    repo.write(".cauterule/packs/mine/pack.yaml", "name: web\nversion: 1\n")
    packed("mine/new", "supersedes: web/old\n")
    packed("mine/old")
    packed("web/old")
    rules = active(repo, "overrides: {mine/new: {do: {run: make mine}}, web/new: {do: {run: make theirs}}}")
    assert {rule_id: each.run for rule_id, each in rules.items()} == {"mine/new": "make mine", "web/old": "make deps"}


def test_overrides_go_field_by_field(repo, packed):
    packed("a/one")
    changed = active(repo, "overrides: {a/one: {when: {output: null}, do: {instead: gmake}, tags: [x]}}")["a/one"]
    assert (changed.commands, changed.outputs, changed.instead, changed.run, changed.tags) == (
        ("make",),
        (),
        "gmake",
        "",
        ("x",),
    )


def test_a_bad_override_is_reported_at_its_line_and_leaves_the_rule_as_written(repo, packed):
    packed("a/one")
    packed("a/two")
    assert list(active(repo, "learn: commit\noverrides:\n  a/one: {do: {directive: null}}\n")) == ["a/one", "a/two"]
    (problem,) = load_rules(project_of(repo)).problems
    assert (problem.path, problem.line) == (str(repo.path / ".cauterule/config.yaml"), 3)


@pytest.mark.parametrize(
    ("written", "config", "guard"),
    [
        ("deny", "", "deny"),
        ("ask", "deny: [b]", "ask"),
        ("ask", "deny: [a]", "deny"),
        ("fix", "", "ask"),
        ("fix", "{format: 2, rewrite: [a]}", "fix"),
        ("deny", "overrides: {a/one: {do: {guard: warn}}}", "warn"),
    ],
)
def test_a_packs_guard_acts_as_written_and_rewrites_only_with_leave(repo, packed, written, config, guard):
    packed("a/one", f"  guard: {written}\nformat: 2\n")
    assert active(repo, config)["a/one"].guard == guard
