"""Through the hooks, `cauter run`, the Python API and the real clients, to `cauter undo`."""

import json
import re
import subprocess

import pytest

from cauterule_packs import Session
from cauterule_packs.checkpoints import build_output
from cauterule_packs.checkpoints.place import folder_of
from cauterule_packs.clients import AGENTS
from cauterule_packs.project import open_project
from tests.calls import files_in
from tests.hooking import POLICIES, QUIET, a_file_call, after, answered, before, hook
from tests.real_clients import run_client
from tests.support import CAUTER, CHECKOUT


@pytest.fixture
def project(repo):
    repo.write(".cauterule/config.yaml", QUIET)
    repo.write(".gitignore", ".env\nresults/\n")
    repo.commit()
    repo.write(".env", "KEY=mine\n")
    repo.write("notes.txt", "An idea.\n")
    return repo


def store_of(repo):
    return folder_of(open_project(repo.path))


def call(repo, agent, line):
    first = before(agent, repo.path, line)
    answered(repo, agent, first, "preToolUse" * (agent == "copilot"))
    subprocess.run(line, shell=True, cwd=repo.path, check=True)
    last = after(agent, repo.path, line) | {key: first[key] for key in first.keys() & {"tool_use_id"}}
    return json.dumps(answered(repo, agent, last, "postToolUse" * (agent == "copilot")))


@pytest.mark.parametrize("agent", AGENTS)
def test_every_agent_hears_of_a_loss(project, agent):
    assert "cauter undo" not in call(project, agent, "echo more >> notes.txt")
    assert re.search("nowhere else: notes.txt.*`cauter undo`", call(project, agent, "rm notes.txt"))


def test_the_list_an_undo_and_its_reverse(project):
    assert "No command is known" in project.cauter("undo", "--list").stdout
    project.cauter("undo", status=1)
    told = project.cauter("run", "--", "sh", "-c", "echo PORT=1 > .env; rm notes.txt; echo new > other").stderr
    assert told.count("cauter undo") == 1 and ".env, notes.txt" in told
    [listed] = project.json("undo", "--list")["calls"]
    assert listed["paths"] == [".env", "notes.txt"] and "rm notes.txt" in listed["command"] and listed["time"]
    assert "[work was lost]\n    changed .env\n    removed notes.txt\n" in project.cauter("undo", "--list").stdout

    lost = files_in(project.path)
    project.cauter("undo", "--", "notes.txt")
    assert (project.path / "notes.txt").exists() and (project.path / ".env").read_text() == "PORT=1\n"
    project.write("other", "later")
    reverse = project.cauter("undo").stdout.split()[-1]
    assert (project.path / ".env").read_text() == "KEY=mine\n" and (project.path / "other").read_text() == "later"
    project.cauter("undo", status=1)
    project.cauter("undo", reverse)
    assert files_in(project.path)[".env"] == lost[".env"]
    assert "undo --list" in project.cauter("undo", "999", status=2).stderr


def test_an_undo_says_what_newer_work_it_replaces(project):
    call(project, "claude", "rm notes.txt .env")
    project.write("notes.txt", "A newer idea.\n")
    [(reverse, paths)] = re.findall(r"changed since.* undo (\d+) -- PATH\n(.*)\n$", project.cauter("undo").stdout)
    project.cauter("undo", reverse, paths.strip())
    assert (project.path / "notes.txt").read_text() == "A newer idea.\n" and (project.path / ".env").exists()


def test_a_closed_pipe_is_no_fault_of_the_store(project):
    call(project, "claude", "rm notes.txt")
    assert not subprocess.run(f"{CAUTER} undo --list | true", shell=True, cwd=project.path, capture_output=True).stderr


def test_the_hook_tells_of_a_removed_git_folder_and_undo_brings_it_back(project):
    log, first = project.git("log"), before("claude", project.path, "./reset.sh")
    hook(project, "claude", first)
    subprocess.run(["rm", "-rf", ".git"], cwd=project.path, check=True)
    told = hook(project, "claude", first | {"hook_event_name": "PostToolUse", "tool_response": {"stdout": ""}})
    assert "the repository's history" in told["systemMessage"] and not (project.path / ".git").exists()
    project.cauter("undo")
    assert project.git("log") == log and project.git("status", "--short") == "?? notes.txt"


def test_a_loss_in_the_background_is_told_at_the_next_call_though_it_only_reads(project):
    call(project, "claude", "true > x &")
    (project.path / "notes.txt").unlink()
    assert "(in the background)` destroyed" in call(project, "claude", "ls")


def test_forgetting(project):
    call(project, "claude", "rm .env notes.txt")
    assert project.cauter("undo", "--forget", ".env").stdout == "Erased 1 copy.\n"
    assert ".env: its copy was erased" in project.cauter("undo", status=1).stderr
    project.cauter("undo", "--forget")
    assert not list(store_of(project).glob("copies/*"))
    assert project.json("undo", "--list") == {"calls": []}


def test_doctor_names_what_has_no_copy_and_uninstall_removes_the_copies(project):
    project.write(".cauterule/config.yaml", f"{QUIET}checkpoints: {{max_megabytes: 1}}\n")
    project.write("results/scan.raw", b"x" * 2**21)
    told = [project.cauter("run", "--", "touch", "x").stderr for _ in range(2)]
    assert [each.count("No copy is kept of results/scan.raw") for each in told] == [1, 0]
    assert "No copy is kept of results/scan.raw" in project.cauter("doctor", status=None).stdout
    assert "copies for undo" in project.cauter("uninstall", "--yes").stdout
    assert not store_of(project).exists()


def test_a_read_guard_covers_the_copies(project):
    project.add_rule(POLICIES[1])
    call(project, "claude", "touch x")
    copy = next(store_of(project).glob("copies/*"))
    reads = before("claude", project.path, "") | a_file_call("claude", "read", copy)
    for payload in (reads, before("claude", project.path, "cat ~/.local/state/cauterule-packs/checkpoints/*/copies/*")):
        assert answered(project, "claude", payload)["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_a_read_only_call_takes_no_checkpoint_and_nor_does_any_when_they_are_off(project):
    call(project, "claude", "git status && cat notes.txt")
    project.write(".cauterule/config.yaml", "checkpoints: {enabled: false}")
    assert "undo" not in call(project, "claude", "rm notes.txt")
    assert not store_of(project).exists()


def test_the_python_api(project):
    session = Session(project.path)

    @session.watch
    def tidy():
        (project.path / "notes.txt").unlink()
        return "Tidied."

    assert tidy().endswith("`cauter undo`")
    project.write("plan.txt", "A plan.\n")
    session.check("make clean")
    (project.path / "plan.txt").unlink()
    assert "plan.txt" in session.record("make clean", "", 0).text
    project.cauter("undo")
    project.cauter("undo")
    assert (project.path / "notes.txt").exists() and (project.path / "plan.txt").exists()


@pytest.mark.parametrize("client", ["claude", "codex"])
def test_losses_under_a_real_client_are_undone(project, home, client):
    project.write("Makefile", "clean:\n\trm -rf results\n")
    project.cauter("hooks", "install", f"--agent={client}")
    project.commit()
    for name in ("README.md", "results/scores.csv", "draft.md", "plan.md"):
        project.write(name, f"Mine, in {name}.\n")
    mine = files_in(project.path)
    replaced = "apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: plan.md\n*** End Patch\nEOF"
    plan = {"file_path": str(project.path / "plan.md")}
    script = [
        "cat > .env <<EOF\nPORT=1\nEOF",
        "make clean",
        "cd biuld; git show HEAD:README.md > README.md",
        "python3 -c \"import os; os.remove('draft.md'); raise SystemExit(3)\"",
        *([replaced] if client == "codex" else [("Read", plan), ("Write", plan | {"content": "Theirs.\n"})]),
    ]
    told = run_client(client, project.path, home, script).requests[-1]
    for name in (".env", "results/scores.csv", "README.md", "draft.md", "plan.md"):
        assert f"saved nowhere else: {name}." in told
        project.cauter("undo")
    assert files_in(project.path) == mine


def test_the_manual_lists_all_that_is_left_out():
    page = (CHECKOUT / "docs/reference/guards.md").read_text()
    lists = (build_output.DEPENDENCIES, build_output.CACHES, build_output.OUTPUT, build_output.ENDINGS)
    lists += (build_output.DOUBTFUL, build_output.DOCUMENTS)
    assert [name for names in (*lists, build_output.MARKERS) for name in names if f"`{name}`" not in page] == []


def test_undo_says_what_it_covers_and_what_its_number_is(repo):
    repo.cauter("init")
    repo.write("notes", "Mine").unlink()
    assert "not what you do in your own shell" in repo.cauter("undo", status=1).stderr
    assert "cauter run -- COMMAND" in repo.cauter("undo", "--list").stdout
    notes = repo.write("notes", "Mine")
    repo.cauter("run", "rm", "notes")
    number = re.search(r"number (\d+) in `cauter undo --list`.*: cauter undo \1\n", repo.cauter("undo").stdout)[1]
    assert re.search(rf"(?m)^{number}  .* cauter undo", repo.cauter("undo", "--list").stdout)
    repo.cauter("undo", number)
    assert not notes.exists()


def test_undo_names_the_committed_files_that_stay_edited(project):
    project.write("a.txt", "committed\n")
    project.git("add", "a.txt")
    project.git("commit", "-qm", "A")
    call(project, "claude", "echo spoiled | tee a.txt > notes.txt")
    said = project.cauter("undo").stdout
    assert re.search(r"stay as they are. To put one back: cauter undo (\d+) -- PATH\s+a.txt\n", said)
    project.cauter("undo", re.search(r"undo (\d+) --", said)[1], "--", "a.txt")
    assert (project.path / "a.txt").read_text() == "committed\n"
