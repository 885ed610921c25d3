"""`cauter uninstall` leaves a clone or a home as it found it."""

import fcntl

import pytest

from cauterule_packs.clients import AGENTS
from cauterule_packs.git.commits import commit_on_branch
from cauterule_packs.instructions.targets import TARGETS
from cauterule_packs.project import User, open_project
from cauterule_packs.rules.candidates import Candidates
from tests.hooking import CAREFUL, NO_YARN, QUIET, UPSTREAM, after, answered, before, eventually, hook
from tests.support import Repo

EVERY_AGENT = [f"--agent={each}" for each in AGENTS]


def contents(folder):
    """All but git's own bookkeeping."""
    names = {str(path.relative_to(folder)): path for path in folder.rglob("*")}
    skipped = (".git/objects", ".git/logs", ".git/index", ".git/refs/heads/cauter", ".git/packed-refs")
    return {name: path.is_file() and path.read_bytes() for name, path in names.items() if not name.startswith(skipped)}


def rule_branch(repo, name):
    commit_on_branch(open_project(repo.path), f"cauter/{name}", {f".cauterule/rules/{name}.yaml": b"x"}, "Add", "HEAD")


def test_a_clone_with_everything_comes_back_byte_for_byte(repo):
    repo.write("AGENTS.md", "# Ours\r\n\r\nNo final line end")
    repo.write("CLAUDE.md", "@AGENTS.md\n")
    repo.write(".claude/settings.json", '{\n\t"model": "mine"\n}\n')
    repo.write(".mcp.json", '{"mcpServers": {"other": {"command": "x"}}}\n')
    repo.write(".git/hooks/pre-commit", "#!/bin/sh\ntrue\n").chmod(0o755)
    repo.commit()
    repo.write("GEMINI.md", "Not committed.\n")
    earlier = contents(repo.path)
    repo.cauter("init")
    repo.add_rule(UPSTREAM)
    repo.add_rule(CAREFUL.replace("command: make clean", "command: make clean, paths: [web]"))
    repo.git("add", ".cauterule/rules")
    repo.cauter("hooks", "install", "--mcp", *EVERY_AGENT)
    repo.cauter("export", *(f"--format={each}" for each in TARGETS))
    repo.cauter("export", "--format=markdown", "-o", "docs/agents.md")
    answered(repo, "claude", after("claude", repo.path, "make", "built"))
    rule_branch(repo, "learned")
    installed = contents(repo.path)
    listed = {row["name"].split(" ")[0] for row in repo.json("uninstall", "--rules", "--dry-run")["items"]}
    assert "--yes" in (asked := repo.cauter("uninstall", status=2)).stderr and "AGENTS.md" in asked.stdout
    assert contents(repo.path) == installed
    changed = [name for name, data in installed.items() if data and data != earlier.get(name)]
    assert [name for name in changed if not name.startswith(tuple(listed))] == []
    repo.cauter("uninstall", "--rules", "--yes")
    assert contents(repo.path) == earlier and repo.git("branch", "--list", "cauter/*") == ""
    assert "nothing" in repo.cauter("uninstall").stdout and contents(repo.path) == earlier


def test_rules_and_a_branch_with_work_on_it_stay(repo):
    repo.cauter("init")
    rule = repo.add_rule(UPSTREAM)
    repo.commit()
    rule_branch(repo, "edited")
    repo.git("switch", "-q", "cauter/edited")
    repo.write("notes", "mine")
    repo.commit()
    repo.git("switch", "-q", "main")
    result = repo.json("uninstall", "--yes")
    assert [row["name"] for row in result["kept"]] == [".cauterule", "cauter/edited"]
    assert rule.exists() and repo.git("branch", "--list", "cauter/*") and not (repo.path / ".git/cauterule").exists()


def test_only_the_candidates_that_no_person_wrote_in_go(repo):
    project, rule = open_project(repo.path), {"when": {"trigger": "make fails"}, "do": {"directive": "Run cmake."}}
    for name, source in {"mined": "miner", "edited": "miner", "proposed": "agent"}.items():
        Candidates(project).add({"id": name, **rule, "provenance": {"source": source}})
    edited = project.candidates_folder / "edited.yaml"
    edited.write_text(edited.read_text().replace("cmake", "meson"))
    assert "mined.yaml" in repo.cauter("uninstall", "-y").stdout
    assert sorted(each.stem for each in project.shared_state.rglob("*.yaml")) == ["edited", "proposed"]
    assert "nothing" in repo.cauter("uninstall").stdout


def test_the_list_does_not_threaten_a_file_that_is_only_edited(repo):
    repo.write(".claude/settings.json", '{"model": "mine"}\n')
    repo.cauter("hooks", "install", "--agent=claude")
    assert "only cauter's part" in repo.cauter("uninstall", "--dry-run").stdout


def test_a_folder_that_holds_nothing_of_the_users_goes(repo):
    repo.cauter("init")
    repo.cauter("uninstall", "-y")
    assert not (repo.path / ".cauterule").exists()


def test_every_worktree_is_cleared(repo, tmp_path):
    repo.git("worktree", "add", "-q", tmp_path / "second")
    second = Repo(tmp_path / "second")
    second.cauter("hooks", "install", "--agent=claude")
    listed = repo.cauter("uninstall", "-y").stdout.splitlines()
    assert len(set(listed)) == len(listed)
    assert second.git("status", "--porcelain", "--ignored") == "" and not list(repo.path.glob(".git/**/cauterule"))


def test_a_link_in_the_folders_place_is_not_followed(repo, tmp_path):
    precious = Repo(tmp_path).write("elsewhere/rules/a.yaml", UPSTREAM)
    (repo.path / ".cauterule").symlink_to(tmp_path / "elsewhere")
    repo.cauter("uninstall", "--rules", "-y")
    assert precious.exists()


@pytest.mark.parametrize("name", [".codex/hooks.json", "AGENTS.md"])
def test_a_file_of_ours_that_cannot_be_edited_stops_it_before_anything_goes(repo, name):
    repo.cauter("hooks", "install", "--agent=claude")
    repo.write(name, "<!-- cauter:begin -->\n")
    installed = contents(repo.path)
    done = repo.cauter("uninstall", "-y", status=None)
    assert done.returncode in (1, 2) and name in done.stderr and contents(repo.path) == installed


def test_a_home_is_cleared_with_the_history_of_repositories_that_were_never_set_up(repo, home, tmp_path):
    set_up = Repo.create(tmp_path / "set-up")
    set_up.write(".cauterule/config.yaml", QUIET)
    Repo(home).write(".claude/settings.json", '{"model": "mine"}')
    repo.cauter("hooks", "install", "--user", "--mcp", *EVERY_AGENT)
    Repo(home).write(".config/cauterule/rules/no-yarn.yaml", NO_YARN)
    Repo(home).write(".cache/cauterule-packs/packs-1/a.json", "{}")
    for each in (repo, set_up):
        hook(each, "claude", before("claude", each.path, "ls"), "--user")
        assert (each.path / ".git/cauterule").is_dir()
    Repo(home).cauter("uninstall", "--user", "-y")
    files = {name: data for name, data in contents(home).items() if data}
    assert files.pop(".claude/settings.json") == b'{"model": "mine"}'
    assert list(files) == [".config/cauterule/rules/no-yarn.yaml"]
    assert not (repo.path / ".git/cauterule").exists() and (set_up.path / ".git/cauterule").exists()
    Repo(home).cauter("uninstall", "--user", "--rules", "-y")
    (User().rules_folder / "no-yarn.yaml").unlink()  # which stayed, as no repository has it
    Repo(home).cauter("uninstall", "--user", "--rules", "-y")
    assert not User().folder.exists()


@pytest.mark.parametrize("withdrawn", [True, False])
def test_shared_evidence_is_pointed_out_before_the_state_goes(repo, tmp_path, withdrawn):
    origin = Repo.create(tmp_path / "origin", "--bare", commit=False)
    repo.git("remote", "add", "origin", origin.path)
    answered(repo, "claude", after("claude", repo.path, "make", "error: no rule to make target", 2))
    repo.cauter("sync")
    assert "cauter sync --withdraw" in repo.cauter("uninstall", "-y", status=1).stderr
    if withdrawn:
        repo.cauter("sync", "--withdraw")
        repo.cauter("uninstall", "-y")
    else:
        repo.git(*repo.cauter("uninstall", "-y", "--leave-shared").stdout.split("`")[1].split()[1:])
    assert origin.git("for-each-ref") == "" and not (repo.path / ".git/cauterule").exists()


def test_a_learner_at_work_puts_nothing_back(repo):
    repo.cauter("init")
    project = open_project(repo.path)
    hook(repo, "claude", after("claude", repo.path, "make", "error: no rule to make target", 2))
    eventually(project.history_file.exists, "the learner's round")
    with project.learner_lock.open() as lock:
        repo.cauter("uninstall", "-y")
        fcntl.flock(lock, fcntl.LOCK_EX)  # which is free once the learner has gone
    assert not project.shared_state.exists()


def test_rules_that_git_cannot_give_back_stay(repo):
    for name in ("committed", "edited"):
        repo.cauter("new", name, "--policy", "never-edit")
    repo.commit()
    repo.cauter("new", "new", "--policy", "never-edit")
    edited = repo.path / ".cauterule/rules/edited.yaml"
    edited.write_text(edited.read_text() + "# Ours.\n")
    kept = repo.json("uninstall", "--rules", "--yes")["kept"]
    assert sorted(each.name for each in edited.parent.iterdir()) == ["edited.yaml", "new.yaml"]
    assert [each["reason"] for each in kept] == ["it is not committed"] * 2


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        "",
        "config.yaml",
        "packs/git.yaml",
        "packs/git.rules.lock",
        "packs/mine/rules/a.yaml",
        "schemas/rule.schema.json",
        "drafts/a.yaml",
    ],
)
def test_only_the_file_that_a_person_wrote_in_stays(repo, name, is_committed):
    repo.cauter("init", "--schemas")
    repo.cauter("pack", "install", "git")
    if is_committed:
        repo.commit()
    if name:
        (path := repo.path / ".cauterule" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text := (path.read_text() if path.exists() else "") + "x-mine: true\n")
    kept = {row["name"].removeprefix(".cauterule/") for row in repo.json("uninstall", "--rules", "--yes")["kept"]}
    is_pair = name.startswith("packs/git") and not is_committed
    assert kept == ({"packs/git.yaml", "packs/git.rules.lock"} if is_pair else {name} - {""})
    assert {name for name, data in contents(repo.path / ".cauterule").items() if data} == kept
    assert not name or path.read_text() == text


@pytest.mark.parametrize("flag", ["--skip-worktree", "--assume-unchanged"])
def test_an_edit_that_git_does_not_look_at_stays(repo, flag):
    config = repo.write(".cauterule/config.yaml", QUIET)
    repo.commit()
    repo.git("update-index", flag, config)
    config.write_text(QUIET + "# Mine.\n")
    repo.cauter("uninstall", "--rules", "--yes")
    assert config.exists()


def test_rules_that_are_a_repository_of_their_own_stay(repo):
    rules = Repo.create(repo.path / ".cauterule/rules")
    repo.cauter("uninstall", "--rules", "--yes")
    assert (rules.path / ".git/HEAD").exists()
