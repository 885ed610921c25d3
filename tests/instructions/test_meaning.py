"""An instruction means the same after its import and export."""

import pytest

from cauterule_packs.instructions.export import Exporter
from cauterule_packs.instructions.importer import import_paths
from cauterule_packs.project import open_project
from cauterule_packs.rules.files import rule_text
from cauterule_packs.rules.rule import Rule


def imported(repo, name, text):
    repo.write(name, text)
    return [
        Rule.from_document(each)
        for each in import_paths(open_project(repo.path), [repo.path], with_prose=True).candidates
    ]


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


@pytest.mark.parametrize(("front_matter", "path"), [("alwaysApply: true", "/api"), ("globs: *.py", "api/**/*.py")])
def test_a_nested_rule_folder_speaks_for_its_subfolder(repo, front_matter, path):
    [rule] = imported(repo, "api/.cursor/rules/a.mdc", f"---\n{front_matter}\n---\nKeep handlers thin.\n")
    assert rule.document["when"]["paths"] == [path]


@pytest.mark.parametrize(
    ("text", "trigger", "directive"),
    [
        ("# Shop\n## Go style\n- Use tabs.", "Go style", "Use tabs."),
        ("## Trouble\n### Blank page\n- Build it: `make ui`\n## More", "Blank page", "Build it: `make ui`"),
        ("## Don't\n- Use `any`", "Don't", "Never use `any`"),
        ("## Bad habits\n- Long functions", "Bad habits", "Long functions"),
        ("In production:\n- Logs\n  - Keep them short", "", "In production: Logs: Keep them short"),
        ("Test with:\n```sh\n# all\nmake test\n```", "", "Test with: `make test`"),
        ("## Reset\n1. Stop it\n   - gently\n2. Wipe it", "Reset", "1. Stop it; gently; 2. Wipe it"),
        ("| Instead of | Use |\n|-|-|\n| moment | date-fns |", "", "Instead of: moment; Use: date-fns"),
        ("- `dist/` - build output\n- Keep it short", "", "Keep it short"),
        ("## Rule 1\n- **When:** a push fails\n- **Do:** Pull\n- Confidence: 0.9", "a push fails", "Pull"),
        ("1. **When** a push fails \u2192 **Do** Pull\n   - Because: Others push too", "a push fails", "Pull"),
        ("1. When `a push fails` then **Pull**\n   - Rationale: Others push too", "a push fails", "Pull"),
    ],
)
def test_prose_keeps_what_it_stands_under(repo, text, trigger, directive):
    rule = next(each for each in imported(repo, "CLAUDE.md", text) if not each.directive.endswith("Logs"))
    assert (rule.trigger, rule.directive) == (trigger or directive, directive)


def test_a_rule_that_was_imported_without_its_heading_is_not_proposed_again(repo):
    repo.add_rule("""
        id: tabs
        when: {trigger: Use tabs.}
        do: {directive: Use tabs.}
        provenance: {source: import, origin: "CLAUDE.md:2", section: Go}
    """)
    assert imported(repo, "CLAUDE.md", "# Shop\n## Go\n- Use tabs.\n") == []


def test_a_no_break_space_after_a_bullet_is_a_space(repo):
    rules = imported(repo, "CLAUDE.md", "- Keep commits small\n-\xa0Write tests first\n")
    assert [rule.directive for rule in rules] == ["Keep commits small", "Write tests first"]


@pytest.mark.parametrize(("agent", "times"), [("claude", 0), ("cursor", 0), ("gemini", 1)])
def test_what_an_agent_loads_anyway_is_not_exported_to_it(repo, agent, times):
    repo.write("CLAUDE.md", "@AGENTS.md\n")
    rules = imported(repo, "AGENTS.md", "- Never edit generated files.\n")
    assert exported(repo, rules, agent).count("Never edit generated") == times
