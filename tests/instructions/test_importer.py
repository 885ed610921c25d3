import json
import shutil

import pytest

from cauterule_packs import bundled
from cauterule_packs.errors import CauterError
from cauterule_packs.instructions.importer import import_paths
from cauterule_packs.project import open_project
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.files import rule_text
from cauterule_packs.rules.ruleset import load_rules
from tests.support import Repo

HAND_WRITTEN = """\
# Shop

The shop is a web app.

- Use pnpm, not npm.
- Never push to main.
- When a migration fails, run `make reset-db`.

Keep functions small. Write the docs in the present tense.
"""
OLD_RULE = "id: {}\nwhen: {{trigger: {}, context: [a]}}\ndo: {{directive: Pull first}}\nstatus: {}\nhit_count: 3\n"
OLD_TRAJECTORY = {
    "trajectory_id": "T-1",
    "task": "Push",
    "success": False,
    "steps": [{"tool": "bash", "input": "git push", "error": "error: failed to push some refs"}],
}


def imported(repo, *paths):
    return import_paths(open_project(repo.path), paths or [repo.path], with_prose=True)


def waiting(repo):
    return Candidates(open_project(repo.path)).waiting()


def test_guards_are_taken_once_and_prose_only_on_request_and_no_file_changes(repo):
    repo.write("CLAUDE.md", HAND_WRITTEN)
    repo.add_rule("{id: ours, when: {trigger: a build fails}, do: {directive: Clean the cache}}")
    repo.cauter("export", "--format", "claude")
    repo.commit()
    assert "Would add 5 candidates from 1 file, with 2 guards" in repo.cauter("import", "--all", "--dry-run").stdout
    result = repo.json("import", "CLAUDE.md")
    assert [each["origin"] for each in result["candidates"]] == ["CLAUDE.md:5", "CLAUDE.md:6"]
    assert result["skipped"] == [{"origin": f"CLAUDE.md:{line}", "reason": "prose"} for line in (3, 7, 9)]
    assert len(imported(repo).candidates) == 3 and imported(repo).candidates == []
    assert repo.git("status", "--porcelain") == ""


def test_a_promoted_instruction_is_not_repeated_in_the_file_that_it_came_from(repo):
    repo.write("CLAUDE.md", HAND_WRITTEN)
    for document in imported(repo).candidates:
        repo.write(f".cauterule/rules/{document['id']}.yaml", rule_text(document))
    repo.cauter("export", "--format", "claude", "--format", "agents")
    for name in ("CLAUDE.md", "AGENTS.md"):
        assert (repo.path / name).read_text().count("make reset-db") == 1


def test_a_procedure_reaches_the_export_whole(repo):
    repo.write("CLAUDE.md", "To reset the DB:\n1. Stop the server\n2. Run `make reset`\n")
    [candidate] = repo.json("import", "--all")["candidates"]
    repo.cauter("promote", candidate["id"], "--force")
    repo.cauter("export", "--format", "claude", "--format", "agents")
    assert "- To reset the DB: 1. Stop the server; 2. Run `make reset`." in (repo.path / "AGENTS.md").read_text()
    assert (repo.path / "CLAUDE.md").read_text().count("make reset") == 1


def test_json_loses_nothing(repo, tmp_path):
    shutil.copytree(bundled.PACKS / "git", repo.path / ".cauterule/packs/git")
    repo.add_rule(
        "{id: own, x-team: [1], when: {trigger: é, paths: web}, do: {directive: b}, provenance: {source: me}}"
    )
    repo.cauter("export", "--format", "json", "-o", tmp_path / "rules.json")
    other = Repo.create(tmp_path / "other")
    other.cauter("import", tmp_path / "rules.json")
    arrived = {rule.id: rule.document for rule in waiting(other)}
    sent = load_rules(open_project(repo.path)).active
    assert len(arrived) == len(sent) > 10
    for rule in sent:
        provenance = {"source": "import", "origin": f"{tmp_path.name}/rules.json#{rule.id}"}
        expected = {**rule.document, "provenance": provenance | rule.document.get("provenance", {})}
        assert arrived[rule.name] | {"format": None} == expected | {"format": None}


def test_every_agents_files_are_found_with_their_scope(repo):
    files = {
        "web/AGENTS.md": ("web",),
        ".claude/CLAUDE.md": (),
        ".cursorrules": (),
        ".cursor/rules/a/b.mdc": ("*.py",),
        ".windsurf/rules/a.md": ("*.py",),
        ".github/copilot-instructions.md": (),
        ".github/instructions/a.instructions.md": ("*.py",),
        "GEMINI.md": (),
        "CONVENTIONS.md": (),
    }
    for name, paths in files.items():
        repo.write(name, ("---\nglobs: *.py\n---\n" if "*.py" in paths else "") + f"- Use the way of {name}\n")
    repo.write(".gitignore", "node_modules\n")
    repo.write("node_modules/x/AGENTS.md", "- Use nothing of this\n")
    repo.write("rules/alerts.yaml", "groups: []\n")
    repo.write("manifest.yaml", "kind: Deployment\n")
    assert imported(repo).problems == []
    assert {
        rule.directive.split()[-1]: tuple(each.lstrip("/") for each in rule.paths) for rule in waiting(repo)
    } == files


def test_duplicates_and_rejected_ones_are_skipped_but_opposites_are_not(repo):
    repo.write("AGENTS.md", "- Use `npm` here.\n- Never use npm there.\n")
    repo.write("CLAUDE.md", "* use NPM here\n".encode("utf-16"))
    first = imported(repo)
    assert len(first.candidates) == 2
    assert first.skipped == [("CLAUDE.md:1", f"the same as {first.candidates[0]['id']}")]
    Candidates(open_project(repo.path)).reject(first.candidates[1], "No.")
    assert imported(repo).candidates == []


def test_a_spoilt_file_among_the_rejected_does_not_stop_an_import(repo):
    repo.write(".git/cauterule/rejected/old.yaml", "id: [")
    repo.write("AGENTS.md", "- Use `npm` here.\n")
    assert len(imported(repo).candidates) == 1


def test_a_secret_is_not_copied(repo):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    repo.write("AGENTS.md", f"- Use {token} to push\n")
    assert token[4:].lower() not in json.dumps(imported(repo).candidates).lower()


def test_a_cauterule_project(repo):
    repo.write("cauterule.toml", '[paths]\nrules = "store"\n')
    repo.write("store/index.yaml", "rules: [R-1]\n")
    repo.write("store/packs.lock.yaml", "packs: {}\n")
    repo.write("store/R-1.yaml", OLD_RULE.format("R-1", "push rejected", "active"))
    repo.write("store/R-2.yaml", OLD_RULE.format("R-2", "old", "retired"))
    repo.write("store/R-3.yaml", "id: R-3\nwhen: {trigger: broken}\n")
    repo.write("store/packs/base/manifest.yaml", "name: base\nversion: 0.1.0\n")
    repo.write("store/packs/base/R-1.yaml", OLD_RULE.format("R-1", "merge refused", "active"))
    repo.write("trajectories/2026/t.jsonl", json.dumps(OLD_TRAJECTORY) + "\n")
    result = repo.json("import", status=1)
    assert [each["origin"] for each in result["candidates"]] == ["store/R-1.yaml", "store/packs/base/R-1.yaml"]
    assert result["skipped"] == [{"origin": "store/R-2.yaml", "reason": "retired"}]
    assert "R-3.yaml:1: the file lacks the key `do`" in result["problems"][0]
    assert result["trajectories"] == 1
    assert sorted(rule.trigger for rule in waiting(repo)) == ["merge refused", "push rejected"]
    assert imported(repo).candidates == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", b'{"rules": [\n{"id"', "a.json:2: not valid JSON"),
        ("a.json", b'{"format": 2, "rules": []}', "upgrade cauter"),
        ("a.json", b'{"messages": []}', "no list of `rules`"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.md", b"- fine\n- caf\xe9\n", "a.md:2: this is not UTF-8"),
        ("a.md", b"\0\0\0\0", "not a text file"),
        ("a.md", b"- Use tabs\n" * 50_000, "limit of 512 KiB"),
        ("a.yaml", b"name: x\n", "no rule here"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named(repo, name, content, message):
    with pytest.raises(CauterError, match=message):
        imported(repo, repo.write(name, content))
