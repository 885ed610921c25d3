"""Whole projects that a release set up and used. record.sh makes one for a new release; never change an old one."""

import json
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from tests.support import CAUTER, CHECKOUT, Repo, program

RELEASES = sorted(each.name.partition(".")[0] for each in Path(__file__).parent.glob("*.tar.gz"))
BEFORE_CHECKPOINTS = ["207e101", "3bd8113"]


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def used(release, tmp_path, home):
    with tarfile.open(Path(__file__).with_name(f"{release}.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    (home / ".gitconfig").write_text(f'[url "file://{tmp_path}/"]\ninsteadOf = file:///tmp/released/\n')
    return Repo(tmp_path / "project")


def active(repo):
    return {rule["id"]: rule for rule in repo.json("list")["rules"]}


def hook_answer(repo, command):
    """From the entry as it stands in the settings."""
    entry = json.loads((repo.path / ".claude/settings.json").read_text())["hooks"]["PreToolUse"][0]["hooks"][0]
    payload = {"hook_event_name": "PreToolUse", "session_id": "new", "cwd": str(repo.path), "tool_name": "Bash"}
    payload |= {"tool_use_id": command, "tool_input": {"command": command}}
    done = subprocess.run(
        ["sh", "-c", entry["command"]], cwd=repo.path, input=json.dumps(payload), capture_output=True, text=True
    )
    return json.loads(done.stdout)["hookSpecificOutput"]


def stored_rule_ids(packs):
    in_folders = [f"{each.parts[-3]}/{each.stem}" for each in packs.glob("*/rules/*.yaml")]
    in_one_file = [
        f"{each.name.partition('.')[0]}/{name}"
        for each in packs.glob("*.rules.lock")
        for name in re.findall(r"^id: (.+)", each.read_text(), re.MULTILINE)
    ]
    return in_folders + in_one_file


def test_packs_and_overrides_open_unchanged(used):
    assert used.json("validate")["problems"] == []
    used.cauter("pack", "install", "--frozen", "--offline")
    rules = active(used)
    assert sorted(rules) == sorted(["no-clean", *stored_rule_ids(used.path / ".cauterule/packs")])
    assert (rules["web/no-bower"]["directive"], rules["web/no-bower"]["guard"]) == ("Use `npm install`.", "deny")
    assert used.json("replay", "web/no-bower")["results"][0]["verdict"] == "pass"
    assert used.git("status", "--porcelain") == "?? notes.txt"


def test_an_update_keeps_every_rule_and_override(used):
    web = Repo(used.path.parent / "web")
    web.write("pack.yaml", "name: web\nversion: 1.0.1\ndescription: Our rules for the web\n")
    web.commit()
    web.git("tag", "v1.0.1")
    before = active(used)
    used.cauter("pack", "update")
    after = active(used)
    assert before.keys() <= after.keys() and after["web/no-bower"]["directive"] == "Use `npm install`."
    assert used.json("validate")["problems"] == []
    used.commit()


def test_the_installed_hooks_answer_and_can_be_renewed(used):
    assert hook_answer(used, "bower install left-pad")["permissionDecision"] == "deny"
    used.write(".cauterule/rules/broken.yaml", "id: broken\n")
    used.git("add", ".cauterule")
    refused = subprocess.run(["git", "commit", "-m", "Break"], cwd=used.path, capture_output=True, text=True)
    assert refused.returncode and "broken.yaml" in refused.stdout + refused.stderr
    used.git("rm", "-qf", ".cauterule/rules/broken.yaml")

    used.cauter("hooks", "install", "--agent", "claude")
    assert len(json.loads((used.path / ".claude/settings.json").read_text())["hooks"]["PreToolUse"]) == 1
    assert hook_answer(used, "make clean")["permissionDecision"] == "deny"
    used.cauter("hooks", "uninstall")
    assert not any("cauter" in each.read_text() for each in used.path.glob(".c[lo]*/*.json"))


def test_history_opens_and_its_snapshot_replays(used, sandbox):
    with History.open(open_project(used.path)) as history:
        steps = {agent_run.id: agent_run.steps for agent_run in history.agent_runs()}["first"]
    assert [(step.command, step.exit) for step in steps] == [("./report", 1), ("mkdir out", 0), ("./report", 0)]
    used.add_rule("""\
        id: report-folder
        when: {trigger: the report has no folder, command: ./report, output: the report folder is not there}
        do: {directive: Make the folder first., run: mkdir out}
        """)
    assert used.json("replay", "report-folder", status=None)["results"][0]["verdict"] == "inconclusive"
    assert used.json("replay", "--live", "report-folder")["results"][0]["verdict"] == "pass"


def test_sync_goes_on_from_the_refs_that_are_there(used):
    origin = Repo(used.path.parent / "origin.git")
    before = set(origin.git("for-each-ref", "--format=%(refname)", "refs/cauter").split())
    result = used.json("sync")
    assert result["skipped"] == [] and result["clones"] == len(before - {result["ref"]})
    assert not before or result["ref"] in before


@pytest.mark.parametrize("release", [each for each in RELEASES if each not in BEFORE_CHECKPOINTS])
def test_a_loss_that_the_release_recorded_is_undone(used, sandbox):
    """A store names its clone by its path, so the commands see the project where it was recorded."""
    view = [program("bwrap"), "--dev-bind", "/", "/", "--tmpfs", "/tmp", "--bind", CHECKOUT, CHECKOUT]
    view += ["--bind", used.path.parent, "/tmp/released", "--chdir", "/tmp/released/project"]
    view += ["--setenv", "HOME", "/tmp/released/home"]
    listed = subprocess.run([*view, CAUTER, "undo", "--list", "--json"], capture_output=True, check=True)
    assert json.loads(listed.stdout)["calls"][0]["paths"] == ["draft.txt"]
    subprocess.run([*view, CAUTER, "undo"], check=True)
    assert (used.path / "draft.txt").read_text() == "A draft\n"
