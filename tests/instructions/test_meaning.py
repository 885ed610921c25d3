"""An instruction means the same after its import and export."""

import pytest

from cauterule_packs.instructions.export import Exporter
from cauterule_packs.instructions.importer import import_paths
from cauterule_packs.project import open_project
from cauterule_packs.rules.files import rule_text
from cauterule_packs.rules.matcher import guards
from cauterule_packs.rules.rule import Rule


def imported(repo, name, text):
    repo.write(name, text)
    return [Rule.from_document(each) for each in import_paths(open_project(repo.path), [repo.path]).candidates]


def exported(repo, rules, agent):
    for rule in rules:
        repo.write(f".cauterule/rules/{rule.id}.yaml", rule_text(rule.document))
    return b"".join(each.content for each in Exporter(open_project(repo.path)).plan([agent])[0].changes).decode()


@pytest.mark.parametrize(
    ("name", "front_matter", "condition"),
    [
        (".cursor/rules/ship.mdc", "description: Cutting a release\nglobs:\nalwaysApply: false", "Cutting a release"),
        (".cursor/rules/ship.mdc", "description:\nglobs:\nalwaysApply: false", "asked to follow the ship rule"),
        (".windsurf/rules/ship.md", "trigger: model_decision\ndescription: >-\n  For releases", "For releases"),
        (".github/instructions/ship.instructions.md", "description: 'Releases'", "Releases"),
    ],
)
def test_a_rule_on_request_keeps_its_condition(repo, name, front_matter, condition):
    rules = imported(repo, name, f"---\n{front_matter}\n---\n- Publish the package.\n")
    [line] = [line for line in exported(repo, rules, "agents").splitlines() if "Publish" in line]
    assert condition in line


def test_claudes_rule_with_only_a_description_always_applies(repo):
    [rule] = imported(repo, ".claude/rules/a.md", "---\ndescription: Style\n---\n- Keep commits small.\n")
    assert rule.trigger == rule.directive


@pytest.mark.parametrize(("front_matter", "path"), [("alwaysApply: true", "api"), ("globs: *.py", "api/**/*.py")])
def test_a_nested_rule_folder_speaks_for_its_subfolder(repo, front_matter, path):
    [rule] = imported(repo, "api/.cursor/rules/a.mdc", f"---\n{front_matter}\n---\nKeep handlers thin.\n")
    assert rule.document["when"]["paths"] == [path]


def test_a_topic_heading_stays_with_the_items_that_need_it(repo):
    text = "# Shop\n## Go style\n- Use tabs.\n- Format Go with its own tool.\n## General rules\n- Keep commits small.\n"
    rules = imported(repo, "CLAUDE.md", text)
    assert [rule.trigger for rule in rules] == ["For Go style", "Format Go with its own tool.", "Keep commits small."]


def test_a_rule_that_was_imported_without_its_heading_is_not_proposed_again(repo):
    repo.add_rule("""
        id: tabs
        when: {trigger: Use tabs.}
        do: {directive: Use tabs.}
        provenance: {source: import, origin: "CLAUDE.md:2", section: Go}
    """)
    assert imported(repo, "CLAUDE.md", "# Shop\n## Go\n- Use tabs.\n") == []


def test_an_item_that_leans_on_its_neighbour_is_joined_to_it(repo):
    text = "- Rebase a topic branch\n- Never do that on main.\n- Otherwise, ask first.\n- Keep this file short.\n"
    rules = imported(repo, "AGENTS.md", text)
    directives = ["Rebase a topic branch. Never do that on main. Otherwise, ask first.", "Keep this file short."]
    assert [rule.directive for rule in rules] == directives
    assert exported(repo, rules, "agents").count("Otherwise") == 1


def test_a_no_break_space_after_a_bullet_is_a_space(repo):
    rules = imported(repo, "CLAUDE.md", "- Keep commits small\n-\xa0Write tests first\n")
    assert [rule.directive for rule in rules] == ["Keep commits small", "Write tests first"]


@pytest.mark.parametrize(("agent", "times"), [("claude", 0), ("cursor", 0), ("gemini", 1)])
def test_what_an_agent_loads_anyway_is_not_exported_to_it(repo, agent, times):
    repo.write("CLAUDE.md", "@AGENTS.md\n")
    rules = imported(repo, "AGENTS.md", "- Never edit generated files.\n")
    assert exported(repo, rules, agent).count("Never edit generated") == times


@pytest.mark.parametrize(
    ("text", "level", "stopped", "allowed"),
    [
        ("**Never** run `npm publish` or `make deploy`.", "deny", "make deploy", "make test"),
        ("Do not run `terraform apply` without asking.", "ask", "cd infra && terraform apply", "terraform plan"),
        ("Use pnpm, not npm or yarn.", "deny", "yarn add left-pad", "pnpm add left-pad"),
        ("Always use `uv pip` instead of `pip` - it is faster.", "deny", "pip install a", "uv pip install a"),
        ("Use `uv run pytest`, not `pytest`.", "deny", "pytest -x", "uv run pytest -x"),
    ],
)
def test_a_plain_ban_becomes_a_guard(repo, text, level, stopped, allowed):
    [rule] = imported(repo, "AGENTS.md", f"- {text}\n")
    assert rule.guard == level
    assert guards([rule], stopped)
    assert not guards([rule], allowed)


def test_a_ban_on_a_folder_becomes_a_file_guard(repo):
    [rule] = imported(repo, "AGENTS.md", "- Never edit files in `gen/` by hand.\n")
    assert (rule.guard, rule.tool, rule.files) == ("deny", "edit", ("/gen/",))


@pytest.mark.parametrize(
    "text",
    [
        "Use `const`, not `var`.",
        "Use tabs, not spaces.",
        "Never use `any`.",
        "Never run `git push` on Fridays.",
        "Never run `make deploy`; only if I ask.",
        "When offline, never run `npm install`.",
        "Never edit generated files.",
    ],
)
def test_anything_less_plain_stays_text(repo, text):
    [rule] = imported(repo, "AGENTS.md", f"- {text}\n")
    assert rule.is_text_only
