import json
import os
import pty
import shlex
import signal
import subprocess
import sys

import pytest

from cauterule_packs.history.model import Outcome
from tests.hooking import UPSTREAM_FIX, agent_runs, steps, with_rules
from tests.support import CAUTER, Repo


@pytest.fixture
def repo(repo):
    return with_rules(repo)


def started(repo, script, **options):
    command = [CAUTER, "run", "--", "bash", "-c", script]
    return subprocess.Popen(command, cwd=repo.path, **{"stdout": subprocess.PIPE, **options})


def test_input_output_and_exit_code_pass_through(repo):
    process = started(repo, "cat; printf 'e\\377' >&2; exit 7", stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    data = bytes(range(256)) * 20_000
    assert process.communicate(data) == (data, b"e\xff")
    assert process.returncode == 7
    [step] = steps(repo)
    assert (step.exit, step.outcome) == (7, Outcome.FAILED) and len(step.output) < 40_000


def test_streams_that_go_to_one_place_keep_their_order(repo):
    process = started(repo, "for n in $(seq 200); do echo out; echo err >&2; done", stderr=subprocess.STDOUT)
    assert process.communicate()[0] == b"out\nerr\n" * 200


def test_a_real_failure_gets_its_rule_on_stderr_and_a_repeat_gets_one_line(repo, tmp_path):
    repo.git("remote", "add", "origin", Repo.create(tmp_path / "origin", "--bare", commit=False).path)
    repo.git("switch", "-q", "-c", "topic")
    first, second = (repo.cauter("run", "git", "push", status=128) for _ in range(2))
    assert first.stdout == "" and "Name the upstream" in first.stderr and UPSTREAM_FIX in first.stderr
    assert second.stderr.endswith(f"cauter: rule upstream applies again. {UPSTREAM_FIX}\n")
    assert [step.shown for step in steps(repo)] == [("upstream",), ()]


def test_a_denied_command_is_not_run(repo):
    done = repo.cauter("run", "--", "bash", "-c", "touch ran; yarn add x", status=126)
    assert "Run instead: bash -c 'touch ran; npm install x'" in done.stderr
    assert not (repo.path / "ran").exists()
    assert steps(repo)[0].outcome == Outcome.NOT_RUN


@pytest.mark.parametrize("guard", ["deny", "ask"])
def test_a_stop_says_once_how_to_go_on_in_words_that_fit_a_person(repo, guard):
    repo.add_rule(f"{{id: ship, when: {{trigger: x, command: make ship}}, do: {{directive: No., guard: {guard}}}}}")
    said = repo.cauter("run", "--", "make", "ship", status=126).stderr
    assert said.count("cauter hooks allow") == 1 and "the user" not in said and "call" not in said


def test_a_line_of_shell_given_as_the_program_gets_a_command_that_works(repo):
    hint = repo.cauter("run", "echo a | tr a b", status=127).stderr.partition("shell: cauter ")[2].splitlines()[0]
    assert repo.cauter(*shlex.split(hint)).stdout == "b\n"
    assert "sh -c" not in repo.cauter("run", "no-such-program", status=127).stderr


def test_a_program_that_cannot_start_gets_the_shells_codes(repo):
    assert "no-such-program: command not found" in repo.cauter("run", "--", "no-such-program", status=127).stderr
    assert "Permission denied" in repo.cauter("run", "--", "./README.md", status=126).stderr
    repo.write("plain-script", "exit 4").chmod(0o755)
    repo.cauter("run", "--", "./plain-script", status=4)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_reaches_the_command(repo, number):
    script = f"trap 'echo caught; exit 5' {number.name}; echo ready; while :; do sleep 0.05; done"
    process = started(repo, script, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    assert process.stdout.readline() == b"ready\n"
    process.send_signal(number)
    assert (process.communicate()[0], process.returncode) == (b"caught\n", 5)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_death_by_a_signal_is_passed_on_as_that(repo, number):
    process = started(repo, f"kill -{number} $$")
    process.communicate()
    assert process.returncode == -number


def test_control_c_on_a_terminal_reaches_the_command_once(repo):
    counter = (
        "import signal as s; s.pthread_sigmask(s.SIG_BLOCK, [2]); print('ready', flush=True);"
        "s.sigwait([2]); print('twice' if s.sigtimedwait([2], 0.5) else 'once')"
    )
    ours, theirs = pty.openpty()
    command = [CAUTER, "run", "--", sys.executable, "-c", counter]
    process = subprocess.Popen(command, cwd=repo.path, preexec_fn=lambda: os.login_tty(theirs), pass_fds=[theirs])
    with open(ours, "r+b", buffering=0) as terminal, open(theirs):
        assert b"ready" in terminal.readline()
        terminal.write(b"\x03")
        assert b"once" in terminal.readline()
        assert process.wait() == 0


def test_a_reader_that_leaves_ends_the_command(repo):
    process = started(repo, "exec yes")
    process.stdout.readline()
    process.stdout.close()
    assert process.wait() == -signal.SIGPIPE


def test_what_the_command_leaves_running_is_not_waited_for_and_keeps_its_output(repo):
    process = started(repo, "(until [ -e go ]; do sleep 0.05; done; echo late) & echo early")
    assert process.wait() == 0
    repo.write("go", "")
    assert process.communicate()[0] == b"early\nlate\n"


def test_calls_close_together_form_one_agent_run_unless_a_variable_names_one(repo):
    repo.cauter("run", "echo", "1")
    repo.cauter("run", "echo", "named", env={"CAUTER_TRAJECTORY": "job-42"})
    repo.cauter("run", "echo", "2", cwd=".cauterule")
    state = repo.path / ".git/cauterule/run.json"
    state.write_text(json.dumps({**json.loads(state.read_text()), "time": 0}))
    repo.cauter("run", "echo", "3")
    runs = agent_runs(repo)
    assert [[step.command.split()[1] for step in run.steps] for run in runs] == [["1", "2"], ["named"], ["3"]]
    assert runs[1].id == "job-42"


def test_a_file_changed_between_a_failure_and_its_repair_is_recorded_as_an_edit(repo):
    repo.cauter("run", "false", status=1)
    repo.cauter("run", "touch", "made-by-a-command")
    repo.write("README.md", "Edited by hand.")
    repo.cauter("run", "true")
    assert [step.command for step in steps(repo)] == ["false", "touch made-by-a-command", "README.md", "true"]


def test_edits_are_watched_for_as_many_steps_as_the_configs_window(repo):
    repo.write(".cauterule/config.yaml", "learn: 'off'\nsnapshots: {enabled: false}\ngates: {window: 8}")
    repo.cauter("run", "false", status=1)
    for _ in range(6):
        repo.cauter("run", "true")
    repo.write("README.md", "Edited by hand.")
    repo.cauter("run", "true")
    assert [step.tool for step in steps(repo)[-2:]] == ["edit", "shell"]


def test_an_ignored_file_is_edited_too_but_not_a_log_or_a_build(repo):
    repo.write(".gitignore", ".env\n*.log\nbuild/\n")
    repo.cauter("run", "false", status=1)
    for name in ("server.log", "build/app", ".env"):
        repo.write(name, "PORT=80")
        repo.cauter("run", "true")
    assert [step.command for step in steps(repo)] == ["false", "true", "true", ".env", "true"]


def test_the_command_runs_outside_a_repository_and_when_nothing_can_be_recorded(repo, tmp_path):
    assert Repo(tmp_path).cauter("run", "--", "echo", "--help", "me").stdout == "--help me\n"
    repo.write(".git/cauterule", "a file in the folder's place")
    assert repo.cauter("run", "--", "echo", "hello").stdout == "hello\n"
    repo.cauter("run", "--", "yarn", "add", "x", status=126)


def asking(repo):
    """`cauter run` at its question, and the keyboard."""
    repo.add_rule("{format: 3, id: a, when: {trigger: a, command: rm}, do: {directive: Keep it., guard: ask}}")
    ours, theirs = pty.openpty()
    process = subprocess.Popen([CAUTER, "run", "rm", "notes"], cwd=repo.path, stdin=theirs, stderr=theirs)
    os.close(theirs)
    shown = b""
    while b"[y/N]" not in shown:
        shown += os.read(ours, 1024)
    return process, os.fdopen(ours, "wb", buffering=0)


@pytest.mark.parametrize("answer", [b"no\n", b"\x04", signal.SIGINT, signal.SIGKILL])
def test_a_call_that_was_asked_about_and_never_run_is_blamed_for_no_loss(repo, answer):
    repo.write("notes", "A day's work")
    process, keyboard = asking(repo)
    with keyboard:
        keyboard.write(answer) if isinstance(answer, bytes) else process.send_signal(answer)
        assert process.wait()
    told = repo.cauter("run", "unlink", "notes").stderr
    assert told.startswith("cauter: `unlink notes` destroyed work"), told


def test_what_is_saved_during_the_question_comes_back(repo):
    repo.write("notes", "A day's work")
    process, keyboard = asking(repo)
    with keyboard:
        notes = repo.write("notes", "And a minute's more")
        keyboard.write(b"y\n")
        assert process.wait() == 0 and not notes.exists()
    assert "before `rm notes`" in repo.cauter("undo").stdout
    assert notes.read_text() == "And a minute's more"
