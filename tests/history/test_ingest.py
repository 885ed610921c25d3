import os
import re
from concurrent.futures import ThreadPoolExecutor

from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from tests.history import transcripts as t
from tests.support import Repo


def save(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(t.lines(rows))


def test_a_folder_with_strangers_in_it(repo, tmp_path):
    folder = tmp_path / "runs"
    save(folder / "deep" / "ünï code.jsonl", t.claude())
    save(folder / "package.json", [{"name": "app"}])
    (folder / "cut.jsonl").write_text(t.lines(t.codex(session="s2")) + '{"timest')
    (folder / "picture.png").write_bytes(bytes(range(256)) * 9)
    (folder / "empty").touch()
    (folder / "dangling").symlink_to("nowhere")
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe")
    result = repo.json("ingest", folder)
    assert (result["trajectories"], result["steps"], result["failures"]) == (2, 4, 2)
    assert {os.path.basename(each["path"]): each["reason"].partition(":")[0] for each in result["skipped"]} == {
        "cut.jsonl": "cut off",
        "dangling": "cannot be read",
        "empty": "empty",
        "package.json": "not a transcript in a format that cauter reads",
        "picture.png": "not a transcript",
        "pipe": "not a regular file",
    }
    again = repo.cauter("ingest", folder)
    assert "nothing new" in again.stdout and "cut.jsonl:6: cut off" in again.stderr
    assert repo.git("status", "--porcelain") == ""


def test_a_cut_off_benchmark_run_keeps_its_project_and_is_completed_later(repo, tmp_path):
    path, text = tmp_path / "acme__app-1.traj.json", t.text_of(t.mini)
    path.write_text(text[: text.rindex("<returncode>")])
    assert repo.json("ingest", path)["trajectories"] == 1
    path.write_text(text)
    repo.cauter("ingest", path)
    with History.open(open_project(repo.path)) as history:
        assert [(each.project, len(each.steps)) for each in history.agent_runs()] == [("acme__app", len(t.RUN))]


def test_what_cannot_be_found_or_read_is_said(repo, tmp_path, home):
    assert "no such file" in repo.cauter("ingest", "absent", status=2).stderr
    assert "README.md" in repo.cauter("ingest", "README.md", status=2).stderr
    assert str(home / ".codex") in repo.cauter("ingest").stderr
    assert "not in a git repository" in Repo(tmp_path).cauter("ingest", status=2).stderr


def test_this_repository_and_its_worktrees_are_found_and_no_other(repo, tmp_path, home):
    repo.git("worktree", "add", "-q", worktree := tmp_path / "elsewhere")
    sibling = Repo.create(tmp_path / "project-2").path
    nested = Repo.create(repo.path / "vendor" / "other").path
    folders = {"root": repo.path, "sub": repo.path / "web", "tree": worktree, "sibling": sibling, "nested": nested}
    for name, folder in folders.items():
        slug = re.sub(r"[^A-Za-z0-9]", "-", str(folder))
        save(home / f".claude/projects/{slug}/a.jsonl", t.claude(session=f"claude-{name}", cwd=str(folder)))
        save(
            home / f"codex/sessions/2026/03/01/rollout-{name}.jsonl", t.codex(session=f"codex-{name}", cwd=str(folder))
        )
        save(
            home / f".copilot/session-state/{name}/events.jsonl", t.copilot(session=f"copilot-{name}", cwd=str(folder))
        )
        save(home / f".gemini/tmp/{name}/chats/session-1.jsonl", t.gemini(session=f"gemini-{name}"))
        (home / f".gemini/tmp/{name}/.project_root").write_text(str(folder))
    assert Repo(worktree).json("ingest", env={"CODEX_HOME": str(home / "codex")})["trajectories"] == 12
    with History.open(open_project(repo.path)) as history:
        assert {name.partition("-")[2] for name in history.revisions()} == {"root", "sub", "tree"}
        assert [history.get(f"claude-{name}").steps[0].cwd for name in ("root", "sub", "tree")] == ["", "web", ""]


def test_ingests_at_the_same_time_store_each_step_once(repo, tmp_path):
    for number in range(30):
        save(tmp_path / "runs" / f"{number}.jsonl", t.claude(session=f"s{number}"))
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: repo.json("ingest", tmp_path / "runs"), range(3)))
    assert sum(result["steps"] for result in results) == 60


def test_a_transcript_in_which_no_call_can_be_read_says_so(repo):
    rows = [*t.codex([]), {"type": "response_item", "payload": {"type": "a_new_kind_of_call", "cmd": "make"}}]
    assert "1 transcript had no call" in repo.cauter("ingest", repo.write("rollout.jsonl", t.lines(rows))).stderr
