"""The process that stays between hook calls changes no answer, whatever happens to it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import cauterule_packs
from cauterule_packs import bundled
from cauterule_packs.hook import client, main, resident
from tests.hooking import UPSTREAM_ERROR, UPSTREAM_FIX, after, before, eventually, hook, steps, with_rules


@pytest.fixture
def repo(repo):
    return with_rules(repo)


def is_advised(repo, session, **options):
    payload = after("claude", repo.path, "git push", UPSTREAM_ERROR, 128, session)
    return UPSTREAM_FIX in json.dumps(hook(repo, "claude", payload, **options))


def started(repo, **options):
    assert hook(repo, "claude", before("claude", repo.path, "yarn add x"), **options)
    [process] = resident.running(repo.path)
    return process


def test_the_first_call_starts_a_process_and_later_ones_load_no_rules(repo):
    process = started(repo)
    payload = json.dumps(before("claude", repo.path, "yarn add x"))
    command = [sys.executable, "-X", "importtime", "-m", "cauterule_packs", "hook", "claude"]

    def is_handed_over():  # on a busy machine, its greeting may come late
        done = subprocess.run(command, cwd=repo.path, input=payload, capture_output=True, text=True)
        assert "deny" in done.stdout
        return "cauterule_packs.rules" not in done.stderr

    eventually(is_handed_over, "an answer from the process")
    assert resident.running(repo.path) == [process]
    assert Path(client.sockets_folder()).stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_no_event_is_lost_or_doubled_when_it_is_killed_or_stopped(repo, blow):
    process = started(repo)
    os.kill(process, blow)
    assert is_advised(repo, "two") and not is_advised(repo, "two")
    if blow == signal.SIGSTOP:
        os.kill(process, signal.SIGCONT)
    assert is_advised(repo, "three")
    assert len(steps(repo)) == 4 and len(resident.running(repo.path)) == 1


def test_one_that_has_hung_for_long_is_replaced(repo):
    process = started(repo)
    os.kill(process, signal.SIGSTOP)
    for lock in Path(client.sockets_folder()).glob("*.lock"):
        os.utime(lock, (1, 1))
    assert started(repo) != process


def test_twelve_callers_lose_nothing_while_it_is_killed_again_and_again(repo):
    with ThreadPoolExecutor(12) as pool:
        calls = [pool.submit(is_advised, repo, f"run-{number}") for number in range(36)]
        while not all(each.done() for each in calls):
            resident.end(repo.path)
            time.sleep(0.05)
    assert all(each.result() for each in calls)
    assert [step.shown for step in steps(repo)] == [("upstream",)] * 36


def test_an_event_whose_answer_was_lost_gets_the_same_again_and_counts_once(repo):
    payload = json.dumps(after("claude", repo.path, "git push", UPSTREAM_ERROR, 128)).encode()
    request = (["claude"], str(repo.path), time.time(), payload)
    first, again = main.answer(*request)[0], main.answer(*request)[0]
    assert first == again and UPSTREAM_FIX.encode() in first
    assert len(steps(repo)) == 1 and not is_advised(repo, "one")


@pytest.mark.parametrize("obstacle", ["a file", "open to others"])
def test_with_no_place_for_a_socket_the_hook_answers_by_itself(repo, obstacle):
    folder = Path(client.sockets_folder())
    folder.parent.mkdir(parents=True)
    folder.touch() if obstacle == "a file" else (folder.mkdir(), folder.chmod(0o777))
    assert is_advised(repo, "one") and not is_advised(repo, "one")
    assert len(steps(repo)) == 2 and not resident.running()


def test_each_event_has_its_callers_environment(repo):
    repo.add_rule("{format: 2, id: k, when: {trigger: rm, risk: recursive-delete}, do: {directive: No, guard: ask}}")
    repo.write("notes/mine.txt", "Unsaved.")
    started(repo, env={"TARGET": "absent"})
    answers = [
        hook(repo, "claude", before("claude", repo.path, 'rm -rf "$TARGET"', name), env={"TARGET": name})
        for name in ("notes", "absent")
    ]
    assert [bool(each) for each in answers] == [True, False]


def test_it_leaves_when_idle_and_when_its_worktree_or_home_is_gone(repo, home, tmp_path):
    def has_left(process):
        return subprocess.run(["ps", "-o", "state=", "-p", str(process)], capture_output=True).stdout.strip() in b"Z"

    hook(repo, "claude", before("claude", repo.path, "ls"), env={resident.IDLE_VARIABLE: "1"})
    eventually(lambda: not os.listdir(client.sockets_folder()), "its idle time")
    for gone in (home / ".cache", repo.path):
        process = started(repo)
        shutil.rmtree(gone)
        eventually(lambda process=process: has_left(process), "it to leave")


def test_after_an_upgrade_the_new_code_answers_and_the_old_process_leaves(repo, tmp_path):
    copy = tmp_path / "site" / "cauterule_packs"
    shutil.copytree(Path(cauterule_packs.__file__).parent, copy)
    shutil.copytree(bundled.SCHEMAS, copy / "_bundled" / "schemas", dirs_exist_ok=True)
    env = {"PYTHONPATH": str(copy.parent)}
    old = started(repo, env=env)
    words = copy / "hook" / "wording.py"
    words.write_text(words.read_text().replace("Run instead", "Type instead"))
    (copy / "hook" / "client.py").touch()  # an installer writes every file
    assert "Type instead" in json.dumps(hook(repo, "claude", before("claude", repo.path, "yarn add x"), env=env))
    eventually(lambda: old not in resident.running(repo.path), "the old process to leave")
