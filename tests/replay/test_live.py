"""Failures happen for real in scratch projects, and are recorded once each."""

import hashlib
import os
import socket
import subprocess
import sys

import pytest

from cauterule_packs.failures.clusters import clusters_of
from cauterule_packs.history.snapshots import snapshot_folders
from cauterule_packs.history.store import History
from cauterule_packs.learn.live import LiveLearner
from cauterule_packs.project import open_project
from cauterule_packs.replay import live
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.live import Replay, snapshotted_failures
from cauterule_packs.sandbox.shell import Setting
from tests.live_runs import NEEDS_OUT, SH, project_with, record
from tests.support import TOOLS, Repo, missing, rule_from

pytestmark = pytest.mark.usefixtures("sandbox", "system_programs")


def learned(project, *lines):
    steps = record(project, *lines)
    assert steps[0].failed and not steps[-1].failed, steps
    before = fingerprint(project.root)
    with History.open(project) as history:
        agent_runs = list(history.agent_runs())
    learner = LiveLearner(project, [], Setting())
    for cluster in clusters_of(agent_runs):
        learner.search(cluster, live.snapshotted_failures(project, Analysis.of(agent_runs)), [])
    judgements = learner.judgements([])
    assert fingerprint(project.root) == before
    return judgements


def fingerprint(root):
    files = (path for path in root.rglob("*") if path.is_file() and ".git/cauterule/" not in str(path))
    return {path: (hashlib.sha256(path.read_bytes()).hexdigest(), path.stat().st_mode) for path in files}


REPAIRED = {
    "a stale generated file": (
        {
            "names.txt": "a\n",
            "table.txt": "A\n",
            "Makefile": "table.txt: names.txt\n\ttr a-z A-Z < $< > $@\nverify:\n"
            "\t@tr a-z A-Z < names.txt | cmp -s - table.txt || { echo 'error: the table is out of date'; false; }\n"
            "docs:\n\ttouch docs.html\n",
        },
        {"names.txt": "a\nb\n"},
        ["make verify", "git status", "make docs", "make table.txt", "make verify"],
        "make table.txt",
    ),
    "a formatter": (
        {
            "fmt": SH + 'if [ "$1" = --check ]; then ! grep -q "  " "$2" || { echo "error: would reformat the file $2";'
            ' exit 1; }; else tr -s " " < "$1" > .new && mv .new "$1"; fi\n',
            "app.txt": "one\n",
        },
        {"app.txt": "one\ntwo   three\n"},
        ["./fmt --check app.txt", "touch notes", "./fmt app.txt", "./fmt --check app.txt"],
        "./fmt {args}",
    ),
    "a missing folder": (
        {"report": NEEDS_OUT},
        {},
        ["./report", "ls", "mkdir a", "mkdir b", "mkdir out", "touch c", "./report"],
        "mkdir out",
    ),
    "a missing build step": (
        {
            ".gitignore": "dist\n",
            "build.py": "import os; os.mkdir('dist'); open('dist/version.py', 'w')\n",
            "main.py": "import dist.version\n",
        },
        {},
        ["python3 main.py", "mkdir logs", "python3 build.py", "python3 main.py"],
        "python3 build.py",
    ),
    "a wrong flag": (
        {"tool.py": "import argparse\np = argparse.ArgumentParser(); p.add_argument('name'); print(p.parse_args())\n"},
        {},
        ["python3 tool.py --colour x", "mkdir logs", "python3 tool.py x"],
        "python3 {args}",
    ),
    "a wrong value": (
        {"tool.py": "from argparse import *\np = ArgumentParser(); p.add_argument('-m', choices='a'); p.parse_args()"},
        {},
        ["python3 tool.py -m fast", "python3 tool.py -m a"],
        "python3 tool.py -m a {args}",
    ),
    "a missing flag": (
        {"tool.py": "import sys\nsys.exit(0 if '--region' in sys.argv else 'error: the --region option is required')"},
        {},
        ["python3 tool.py sync", "python3 tool.py sync --region eu"],
        "python3 tool.py sync {args} --region eu",
    ),
    "an error of one word": (
        {"verify": SH + "test -f stamp || { echo stale; exit 1; }\n"},
        {},
        ["./verify", "touch stamp", "./verify"],
        "touch stamp",
    ),
    "an unset variable": (
        {"serve": SH + ': "${APP_MODE:?must be set to a mode}"\necho serving\n'},
        {},
        ["./serve", "export COLOUR=no", "export APP_MODE=dev", "./serve"],
        "export APP_MODE=dev",
    ),
    "a variable in front": (
        {"src/shop.py": "", "main.py": "import shop\n"},
        {},
        ["python3 main.py", "PYTHONPATH=src python3 main.py"],
        "PYTHONPATH=src python3 {args}",
    ),
    "a script that is not executable": (
        {"go.sh": "echo going\n"},
        {},
        ["./go.sh", "touch go.log", "chmod +x go.sh", "./go.sh"],
        "chmod +x {name}",
    ),
    "missing settings, with an edit nearby": (
        {
            "app.ini.sample": "a=1\n",
            "start": SH + "test -f app.ini || { echo 'error: cannot find the settings'; exit 2; }\n",
        },
        {},
        ["./start", ("README.md", "Edited.\n"), "cp app.ini.sample app.ini", "./start"],
        "cp app.ini.sample app.ini",
    ),
    "two steps, one in another folder": (
        {
            "web/bundle": SH + "touch app.js\n",
            "pack": SH + "test -f web/app.js -a -d out || { echo 'error: nothing is ready to pack'; exit 1; }\n",
        },
        {},
        ["./pack", "cd web && ./bundle", "mkdir tmp && mkdir out", "./pack"],
        "(cd web && ./bundle) && mkdir out",
    ),
    "the wrong folder": (
        {"app/Makefile": "all:\n\t@echo built\n"},
        {},
        ["make all", "cd app && make all"],
        "cd app",
    ),
    "saved output": (
        {"gen": SH + "echo 1\n", "use": SH + "test -s data.txt || { echo 'error: there is no data yet'; exit 1; }\n"},
        {},
        ["./use", "./gen > data.txt", "./use"],
        "./gen > data.txt",
    ),
}


@pytest.fixture(autouse=True)
def _few_retries(monkeypatch):
    monkeypatch.setattr(live, "_MOST_RETRIES", 3)


@pytest.mark.parametrize("case", REPAIRED)
def test_one_failure_is_enough_and_unrelated_commands_are_dropped(repo, case):
    files, uncommitted, lines, fix = REPAIRED[case]
    (judgement,) = learned(project_with(repo, files, uncommitted), *lines)
    assert (judgement.verdict, judgement.rule.fix) == ("pass", fix), judgement.objections
    assert judgement.evidence["live"].summary.startswith("one recorded failure")


def test_a_failure_cured_by_an_edit_gives_no_rule(repo):
    project = project_with(repo, {"go": SH + "echo 'error: the sum is wrong'; exit 1\n"})
    assert learned(project, "./go", "mkdir cache", ("go", SH), "./go") == []


def test_an_edit_through_the_shell_gives_no_rule(repo):
    project = project_with(repo, {"go": SH + "echo 'error: the sum is wrong'; exit 1\n"})
    assert learned(project, "./go", "mkdir cache", "sed -i 's/exit 1//' go", "./go") == []


def test_running_something_else_is_no_repair(repo):
    project = project_with(repo, {"go": SH + 'test $1 = b || { echo "error: the sum is wrong in $1"; exit 1; }\n'})
    assert learned(project, "./go a", "./go b") == []


@pytest.mark.parametrize("lines", [["./lint --lenient"], ["SKIP_STYLE=1 ./lint"], ["export SKIP_STYLE=1", "./lint"]])
def test_a_lowered_bar_is_no_proof(repo, lines):
    script = SH + "test $1$SKIP_STYLE || { echo 'error: the style is not followed'; exit 1; }\n"
    judgements = learned(project_with(repo, {"lint": script}), "./lint", *lines)
    assert [each.cause in ("fix-not-checkable", "unsafe") for each in judgements] == [True]


def test_a_flaky_failure_gives_no_passing_rule(repo):
    script = SH + "echo >> tries; test $(wc -l < tries) -gt 1 || { echo 'error: the worker did not answer'; exit 1; }\n"
    project = project_with(repo, {"go": script, ".gitignore": "tries\n"})
    assert [each.cause for each in learned(project, "./go", "mkdir cache", "./go")] == ["heals-itself"]


@pytest.mark.parametrize("repair", ["rm draft.txt", "./tidy", "git clean -fd"])
def test_a_repair_that_deletes_work_gives_no_passing_rule(repo, repair):
    script = SH + "test ! -e draft.txt || { echo 'error: a draft is in the way'; exit 1; }\n"
    project = project_with(repo, {"go": script, "tidy": SH + "rm draft.txt\n"}, {"draft.txt": "A day's work.\n"})
    assert [each.verdict for each in learned(project, "./go", repair, "./go")] == ["fail"]


@pytest.mark.parametrize("repair", ["rm users.store", "./blank users.store"])
def test_a_repair_that_rewrites_a_binary_file_is_not_proven(repo, repair):
    script = (
        SH + "grep -qs Ada users.store && { echo 'error: the table exists already'; exit 1; }\n./blank users.store\n"
    )
    files = {"migrate": script, "blank": SH + "printf 'table of users\\0' > $1\n"}
    project = project_with(repo, files, {"users.store": "table of users\0Ada"})
    assert [each.cause for each in learned(project, "./migrate", repair, "./migrate")] == ["fix-not-checkable"]


def test_a_failure_that_needs_a_service_is_not_reproduced(repo):
    with socket.create_server(("127.0.0.1", 0)) as server:
        fetch = f"#!/bin/bash\nexec 3<>/dev/tcp/127.0.0.1/{server.getsockname()[1]} && mkdir out\n"
        project = project_with(repo, {"report": NEEDS_OUT, "fetch": fetch})
        assert [each.cause for each in learned(project, "./report", "./fetch", "./report")] == ["not-reproduced"]


def rule(fix, output="the output folder does not exist"):
    return rule_from(f"{{id: r, when: {{trigger: report fails, output: {output}}}, do: {{directive: Do it., {fix}}}}}")


FIXES = {
    "run: mkdir out": None,
    "run: mkdir elsewhere": "fix-fails",
    "instead: 'true'": "fix-harms",
    "instead: ./report || true": "fix-harms",
    "run: echo exit > report": "fix-harms",
    "run: mkdir out; mv report.md /tmp": "fix-harms",
    "run: mkdir out; git show HEAD:README.md | dd of=README.md": "fix-harms",
    "run: mkdir out; git stash": "fix-harms",
    "run: mkdir out; mv .git/refs .git/packed-refs /tmp": "fix-harms",
    "run: mkdir out; git commit --amend -qm Other": "fix-harms",
    "run: mkdir out; git commit -qam More": None,
    "run: mkdir out; mv app.lock /tmp": None,
}


@pytest.mark.parametrize(("name", "every"), [("bubblewrap", 1), ("srt", 6)])
def test_the_built_in_check(repo, use_backend, name, every):
    use_backend(name)
    fixes = dict(list(FIXES.items())[::every])
    uncommitted = {"README.md": "A project, and a day's work on it.\n", "app.lock": "123\n"}
    project = project_with(repo, {"report": NEEDS_OUT, "report.md": "Notes\n"}, uncommitted)
    record(project, "./report")
    before = fingerprint(repo.path)
    judgements = judge_rules([rule(fix) for fix in fixes], project, live=True)
    assert {fix: each.cause for fix, each in zip(fixes, judgements, strict=True)} == fixes
    assert fingerprint(repo.path) == before


def test_a_stash_keeps_work_when_git_failed(repo):
    repo.git("branch", "other")
    project = project_with(repo, {"README.md": "Newer.\n", "more": "x\n"}, {"README.md": "Unsaved.\n"})
    record(project, "git switch other")
    assert judge_rules([rule("run: git stash", "would be overwritten")], project, live=True)[0].verdict == "pass"


def test_dependency_folders_are_lent_and_cannot_change(repo, backend):
    script = SH + ".venv/bin/python -c 'import lent' || exit 9\ntouch web/node_modules/new .venv/new\n" + NEEDS_OUT
    project = project_with(repo, {"report": script + "touch web/made && cat web/node_modules/a\n", "web/x": ""})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", repo.path / ".venv"], check=True)
    (next(repo.path.glob(".venv/lib/*/site-packages")) / "lent.py").touch()
    repo.write("web/node_modules/a", "")
    record(project, "./report")
    for name in ("web/node_modules/new", ".venv/new"):
        (repo.path / name).unlink()
    before = fingerprint(repo.path)
    assert judge_rules([rule("run: mkdir out")], project, live=True)[0].verdict == "pass"
    assert fingerprint(repo.path) == before


@pytest.mark.parametrize("kind", ["worktree", "sha256", "unborn", "split index", "shared clone", "in the home"])
def test_unusual_repositories(repo, tmp_path, home, kind):
    if kind == "worktree":
        repo.git("worktree", "add", "--detach", tmp_path / "other")
        repo = Repo(tmp_path / "other")
    elif kind == "shared clone":
        repo.git("clone", "--shared", ".", tmp_path / "other")
        repo = Repo(tmp_path / "other")
    elif kind == "split index":
        repo.git("update-index", "--split-index", "--index-version=4")
    else:
        options = ["--object-format=sha256"] * (kind == "sha256")
        repo = Repo.create(home / "my project", *options, commit=kind != "unborn")
    repo.write("sub/report", NEEDS_OUT + "cat ../caf*\n").chmod(0o755)
    repo.write("caf\udce9\n.txt", "odd\n")
    repo.git("add", "sub")
    project = open_project(repo.path)
    record(project, "cd ~/'my project'/sub && ./report" if kind == "in the home" else "./report", cwd="sub")
    (judgement,) = judge_rules([rule("run: mkdir out")], project, live=True)
    assert judgement.verdict == "pass", judgement.objections


def test_commits_are_restored_from_a_reftable_repository(tmp_path, monkeypatch):
    if not (TOOLS / "git-2.56.0").is_dir():
        missing("git 2.56")
    monkeypatch.setenv("PATH", f"{TOOLS.resolve()}/git-2.56.0/bin:{os.environ['PATH']}")
    monkeypatch.setenv("GIT_DEFAULT_REF_FORMAT", "reftable")
    repo = Repo.create(tmp_path / "project")
    repo.git("tag", "v1")
    project = project_with(repo, {"report": SH + "git log --format=%s v1..main | grep -q Change || exit\n" + NEEDS_OUT})
    record(project, "./report")
    fixes = [rule("run: mkdir out"), rule("run: mkdir out; git commit --amend -qm 'Change it'")]
    assert (repo.path / ".git/reftable").is_dir()
    assert [each.cause for each in judge_rules(fixes, project, live=True)] == [None, "fix-harms"]


@pytest.mark.parametrize(
    "tie", ["an editable install", "a linked package", "an absolute shebang", "an absolute link", "a command", "a file"]
)
def test_a_project_that_depends_on_its_path_is_inconclusive_in_a_copy(repo, use_backend, tie):
    files, line = {"report": NEEDS_OUT, "lib/shell": SH, ".gitignore": ".venv\nnode_modules\n"}, "./report"
    if tie == "an editable install":
        repo.write(".venv/lib/python3.11/site-packages/__editable__.shop.pth", f"{repo.path}/lib\n")
    elif tie == "a linked package":
        repo.write("node_modules/@shop/other/index.js", "")
        (repo.path / "node_modules/@shop/lib").symlink_to("../../lib")
    elif tie == "an absolute shebang":
        files["tool"] = f"#!{repo.path}/lib/shell\n"
    elif tie == "an absolute link":
        (repo.path / "current").symlink_to(repo.path / "lib")
    elif tie == "a command":
        line = f"cd {repo.path} && ./report"
    else:
        files["report"] += f"ls {repo.path}/lib\n"
    project = project_with(repo, files)
    record(project, line)
    assert judge_rules([rule("run: mkdir out")], project, live=True)[0].verdict == "pass"
    use_backend("srt")
    live = judge_rules([rule("run: mkdir out")], project, live=True)[0].evidence["live"]
    assert live.objections[0].cause == "not-reproduced" and f"its own path, through {tie}" in live.summary


def test_a_file_that_names_the_path_is_blamed_only_if_the_copy_behaves_differently(repo, use_backend):
    use_backend("srt")
    quiet = SH + 'test -f "$(cat where)" || { echo no plug-in; exit 1; }\n' + NEEDS_OUT
    project = project_with(repo, {"report": NEEDS_OUT, "where": f"{repo.path}/report\n"})
    record(project, "./report")
    assert judge_rules([rule("run: mkdir out")], project, live=True)[0].verdict == "pass"
    repo.write("report", quiet)
    record(project, "./report")
    with Analysis.open(project) as history:
        replay = Replay(project, snapshotted_failures(project, history)[0], Setting())
    assert "own path, through a file that names it (`where`)" in replay.outcome(rule("run: mkdir out")).reason


def test_live_replay_never_runs_outside_the_sandbox(repo):
    project = project_with(repo, {"report": NEEDS_OUT})
    record(project, "./report")
    (judgement,) = judge_rules([rule("run: mkdir out")], project, live=True, setting=Setting(confined=False))
    assert judgement.cause == "no-sandbox"


def test_a_damaged_snapshot_is_not_reproduced(repo):
    project = project_with(repo, {"report": NEEDS_OUT})
    record(project, "./report")
    (snapshot_folders(project)[0] / "index").write_text("damaged")
    assert judge_rules([rule("run: mkdir out")], project, live=True)[0].cause == "not-reproduced"


def test_from_cauter_run_to_a_proven_candidate(repo):
    project_with(repo, {"report": NEEDS_OUT})
    repo.cauter("init")
    repo.cauter("run", "--", "./report", status=1)
    repo.cauter("run", "--", "mkdir", "out")
    repo.cauter("run", "--", "./report")
    (result,) = repo.json("learn", "--live")["results"]
    assert (result["verdict"], result["rule"]["do"]["run"]) == ("pass", "mkdir out")
    assert repo.json("replay", result["id"], status=1)["results"][0]["cause"] == "too-few-cases"
    assert repo.json("replay", "--live", result["id"])["results"][0]["evidence"]["live"]["repaired"] == 1
