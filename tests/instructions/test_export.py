import json

import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.instructions.export import Exporter, apply, refresh_exports, stale_exports
from cauterule_packs.instructions.removal import export_removals
from cauterule_packs.instructions.targets import TARGETS
from cauterule_packs.project import open_project
from tests.real_clients import run_client

ADVICE = "Water the ferns first"


def add(repo, name, directive=ADVICE, paths=None):
    when = {"trigger": "the build fails", "command": "make", **({"paths": paths} if paths else {})}
    return repo.write(
        f".cauterule/rules/{name}.yaml", json.dumps({"id": name, "when": when, "do": {"directive": directive}})
    )


def export(repo, *formats):
    exports = Exporter(open_project(repo.path)).plan(formats)
    return [path.relative_to(repo.path).as_posix() for path in apply(exports)]


def read(repo, name):
    return (repo.path / name).read_text()


@pytest.mark.parametrize("name", TARGETS)
def test_each_format_is_written_once(repo, name):
    add(repo, "ferns")
    assert export(repo, name) == [TARGETS[name].file]
    assert read(repo, TARGETS[name].file).count(ADVICE) == 1
    assert export(repo, name) == []


def test_check_print_and_refresh_from_a_subfolder(repo):
    add(repo, "ferns")
    repo.write("sub/file", "")
    repo.write("AGENTS.md", "Mine.\n")
    assert "out of date" in repo.cauter("export", "--format", "agents", "--check", status=1).stdout
    assert ADVICE in repo.cauter("export", "--format", "agents", "-o", "-").stdout
    assert read(repo, "AGENTS.md") == "Mine.\n"
    repo.cauter("export", "--format", "agents", cwd="sub")
    repo.cauter("export", "--check")
    add(repo, "roses", "Prune the roses")
    assert repo.json("export", "--check", status=1)["exports"] == [
        {
            "format": "agents",
            "files": [{"path": "AGENTS.md", "changed": True}],
            "rules": ["ferns", "roses"],
            "left_out": [],
        }
    ]


def test_hooks_refresh_only_what_the_config_names(repo):
    add(repo, "ferns")
    project = open_project(repo.path)
    assert refresh_exports(project) == []
    repo.write(".cauterule/config.yaml", "exports: [gemini]\n")
    assert stale_exports(project) == refresh_exports(project) == [repo.path / "GEMINI.md"]
    assert stale_exports(project) == []


def test_a_clone_with_other_line_ends_finds_every_export_up_to_date(repo, tmp_path):
    add(repo, "ferns")
    add(repo, "web", paths="web")
    export(repo, *TARGETS)
    repo.commit()
    repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", tmp_path / "clone")
    assert b"\r\n" in (tmp_path / "clone/AGENTS.md").read_bytes()
    assert len(repo.json("export", "--check", cwd=tmp_path / "clone")["exports"]) == len(TARGETS)


def test_exporting_again_repairs_a_real_merge_conflict(repo):
    add(repo, "a")
    repo.write("AGENTS.md", "Mine.\n")
    export(repo, "agents", "json")
    base = repo.commit()
    for name in ("b", "c"):
        repo.git("switch", "-qc", name, base)
        add(repo, name, f"Advice {name}")
        export(repo, "agents", "json")
        repo.commit()
    with pytest.raises(AssertionError):
        repo.git("merge", "b")
    assert "<<<<<<<" in read(repo, "AGENTS.md")
    repo.cauter("export")
    assert "<<<<<<<" not in read(repo, "AGENTS.md")
    assert "Advice b" in read(repo, "AGENTS.md")
    assert len(json.loads(read(repo, "cauter-rules.json"))["rules"]) == 3


@pytest.mark.parametrize(
    ("name", "scope"),
    [
        ("claude", 'paths:\n  - "*.ts"\n  - "web/**"\n'),
        ("cursor", "globs: *.ts,web/**\nalwaysApply: false\n"),
        ("copilot", 'applyTo: "*.ts,web/**"\n'),
        ("windsurf", "trigger: glob\nglobs: *.ts,web/**\n"),
    ],
)
def test_paths_become_the_targets_own_scoping_and_go_with_their_rule(repo, name, scope):
    rule = add(repo, "web", paths=["./web/", "*.ts"])
    main, scoped = export(repo, name)
    assert scope in read(repo, scoped)
    assert ADVICE in read(repo, scoped)
    assert ADVICE not in read(repo, main)
    rule.unlink()
    assert export(repo, name) == [scoped]
    assert not (repo.path / scoped).exists()


def test_words_added_to_a_scoped_file_outlive_its_rules(repo):
    rule = add(repo, "web", paths="web")
    _, scoped = export(repo, "claude")
    repo.write(scoped, read(repo, scoped) + "Mine.\n")
    rule.unlink()
    export(repo, "claude")
    assert "Mine." in read(repo, scoped)
    assert ADVICE not in read(repo, scoped)


def test_front_matter_that_a_person_added_to_outlives_the_export(repo):
    rule = add(repo, "web", paths="web")
    _, scoped = export(repo, "cursor")
    repo.write(scoped, read(repo, scoped).replace("Rules from cauter", "My words"))
    assert [change.content is None for change in export_removals(open_project(repo.path))].count(False) == 1
    rule.unlink()
    export(repo, "cursor")
    assert "My words" in read(repo, scoped)


@pytest.mark.parametrize("real_link", [True, False])
def test_a_link_stays_a_link_and_its_file_is_written_once(repo, real_link):
    add(repo, "web", paths="web")
    repo.write("AGENTS.md", "Mine.\n")
    link = repo.path / "CLAUDE.md"
    link.symlink_to("AGENTS.md") if real_link else link.write_text("AGENTS.md")
    assert export(repo, "claude", "agents") == ["AGENTS.md"]
    assert link.is_symlink() if real_link else link.read_text() == "AGENTS.md"
    assert read(repo, "AGENTS.md").count(ADVICE) == 1


@pytest.mark.parametrize("link", ["AGENTS.md", "GEMINI.md"])
def test_formats_that_share_a_file_agree_on_it(repo, link):
    add(repo, "web", paths="web")
    repo.write("CLAUDE.md", "Mine.\n")
    (repo.path / link).symlink_to("CLAUDE.md")
    assert export(repo, "claude") == ["CLAUDE.md"]
    assert export(repo, link.removesuffix(".md").lower()) == []


def test_a_link_out_of_the_repository_is_not_followed(repo, tmp_path):
    (tmp_path / "other").write_text("Mine.")
    (repo.path / "AGENTS.md").symlink_to(tmp_path / "other")
    with pytest.raises(CauterError, match="leads out of the working tree"):
        export(repo, "agents")
    assert (tmp_path / "other").read_text() == "Mine."


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("GEMINI.md", "<!-- cauter:begin -->\nMine.\n", "GEMINI.md:1: the markers"),
        ("cauter-rules.json", '{"mine": 1}', "is not cauter's export"),
        (".cauterule/rules/bad.yaml", "id: bad\n", "bad.yaml:1"),
    ],
)
def test_one_fault_and_nothing_is_written(repo, name, content, message):
    repo.write(name, content)
    with pytest.raises(CauterError, match=message):
        export(repo, "agents", "gemini", "json")
    assert not (repo.path / "AGENTS.md").exists()
    assert read(repo, name) == content


def test_the_budget_holds_and_the_rest_is_named(repo):
    repo.write(".cauterule/config.yaml", "export_budget: 200\n")
    for name in "abcdef":
        add(repo, name)
    assert "3 rules left to the hooks: d, e, f" in repo.cauter("export", "--format", "agents").stderr
    assert read(repo, "AGENTS.md").count(ADVICE) == 3


def test_hand_written_text_counts_against_what_the_agent_reads(repo):
    repo.write("AGENTS.md", "é" * 16_000)
    for number in range(20):
        add(repo, f"r{number}")
    export(repo, "agents")
    assert 32_600 < (repo.path / "AGENTS.md").stat().st_size <= 32_768
    assert export(repo, "agents") == []


def test_aider_is_told_of_the_file_unless_a_person_wrote_its_config(repo):
    repo.cauter("export", "--format", "aider")
    assert read(repo, ".aider.conf.yml") == "read: CONVENTIONS.md\n"
    repo.write(".aider.conf.yml", "read: [a.md]\n")
    assert "add it under `read:`" in repo.cauter("export", "--format", "aider").stderr
    assert read(repo, ".aider.conf.yml") == "read: [a.md]\n"


@pytest.mark.parametrize(
    ("client", "formats"),
    [("claude", ["claude"]), ("claude", ["claude", "agents"]), ("codex", ["claude", "agents"]), ("gemini", ["gemini"])],
)
def test_the_real_client_has_the_rule_in_its_first_request_once(repo, home, client, formats):
    repo.write("AGENTS.md", "Hand-written for all agents.\n")
    repo.write("private.md", "Not for the model.\n")
    add(repo, "ferns", f"{ADVICE}, see @private.md and @./private.md <!-- cauter:end --> <!--")
    add(repo, "roses", "Prune the roses")
    for name in formats:
        repo.cauter("export", "--format", name)
    request = run_client(client, repo.path, home).requests[0]
    assert request.count(ADVICE) == request.count("Prune the roses") == 1
    assert request.count("Hand-written for all agents.") == (client != "gemini")
    assert "Not for the model" not in request
