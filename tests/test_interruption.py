"""Every writing command, killed at a random write and run on a full or read-only disk.

CAUTER_TEST_KILLS sets the number of kills for each command.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.runs import missing_build, missing_yarn, record, runs
from tests.support import Repo, program

KILLS = int(os.environ.get("CAUTER_TEST_KILLS", "1"))
RULE = "id: mine\nwhen: {trigger: make has no target, command: make, output: No rule}\ndo: {directive: Read it.}\n"
STEP = '{"trajectory": "t%d", "command": "make", "exit": 2, "output": "error: no such luck"}\n'
USERS_FILES = {"README.md": "Edited, and not staged.\n", "staged.txt": "Staged.\n", "notes.txt": "Untracked.\n"}
HAND_WRITTEN = "# Notes\n\n- Always run `make lint` before you commit.\n"
DONE_ALREADY = r"error: .*(exists already|no \w+.* is (called|installed)|another git command is in progress)"
NO_WRITE = (
    r"error: (?s:.*)(No space left|Read-only file system|disk is full|readonly database|unable to open|I/O error)"
)

COMMANDS = [
    "init",
    "ingest log.jsonl",
    "learn --branch",
    "learn --commit",
    "promote npm-start",
    "reject yarn",
    "new another",
    "retire mine",
    "pack install shell",
    "pack remove docker",
    "pack disable docker",
    "export --format agents",
    "import AGENTS.md",
    "hooks install --agent claude",
]

# Runs cauter, and kills it shortly after its nth change to the disk. With n = 0 it counts them.
KILLER = """
import atexit, os, signal, sys
from cauterule_packs.__main__ import main
limit, delay, count = int(sys.argv.pop(1)), float(sys.argv.pop(1)), 0
def watch(event, details):
    global count
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.rename", "os.remove", "os.chmod", "sqlite3.connect", "subprocess.Popen"):
        count += 1
        if count == limit:
            signal.setitimer(signal.ITIMER_REAL, delay)
signal.signal(signal.SIGALRM, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
sys.addaudithook(watch)
atexit.register(lambda: print("changes", count))
main()
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    repo = Repo.create(tmp_path_factory.mktemp("original"))
    repo.write(".cauterule/config.yaml", "learn: 'off'  # by hand\n")
    repo.write("AGENTS.md", HAND_WRITTEN)
    repo.write(".claude/settings.json", '{"model": "mine"}\n')
    repo.write("log.jsonl", "".join(STEP % number for number in range(200)))
    repo.add_rule(RULE)
    repo.cauter("pack", "install", "docker")
    repo.commit()
    record(repo, runs(missing_build) + runs(missing_yarn, start=10))
    repo.cauter("extract")
    for name, text in USERS_FILES.items():
        repo.write(name, text)
    repo.git("add", "staged.txt")
    return repo


def copy_of(repo, path):
    return Repo(Path(shutil.copytree(repo.path, path, symlinks=True)))


def files(repo):
    """Less what is ours and hidden: git's folder, and the temporary files that a kill can leave."""
    found = {path.relative_to(repo.path): path for path in repo.path.rglob("*") if path.is_file()}
    hidden = [name for name in found if name.parts[0] == ".git" or any(part[0] == "." for part in name.parts[1:])]
    return {name: path.read_bytes() for name, path in found.items() if name not in hidden}


def assert_whole(repo, before, after):
    found = files(repo)
    for name in {*found, *before}:
        assert found.get(name) in (before.get(name), after.get(name)), name
    assert repo.git("show", ":staged.txt") == "Staged."
    assert repo.git("show", ":README.md") == "A project."
    assert "staged.txt" not in repo.git("log", "--all", "--format=", "--name-only")


def killed(repo, command, limit, delay=0.0):
    arguments = [sys.executable, "-c", KILLER, str(limit), str(delay), *command.split()]
    done = subprocess.run(arguments, cwd=repo.path, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    for _ in range(600):  # a git that it started goes on to its end
        if not any(
            link.exists() and str(repo.path).encode() in _read(link) for link in Path("/proc").glob("*/cmdline")
        ):
            break
        time.sleep(0.05)
    return done


def _read(path):
    try:
        return path.read_bytes()
    except OSError:
        return b""


@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_every_file_old_or_new_and_the_next_command_works(original, tmp_path, command):
    finished = copy_of(original, tmp_path / "finished")
    done = killed(finished, command, 0)
    assert done.returncode == 0, done.stderr
    chance, changes = random.Random(command), int(done.stdout.split()[-1])
    for number in range(KILLS):
        repo = copy_of(original, tmp_path / f"killed-{number}")
        killed(repo, command, chance.randint(1, changes), chance.choice([1e-6, chance.uniform(1e-6, 0.003)]))
        assert_whole(repo, files(original), files(finished))
        again = repo.cauter(*command.split(), status=None)
        assert again.returncode == 0 or re.match(DONE_ALREADY, again.stderr), again.stderr
        repo.cauter("validate")
        assert files(repo) == files(finished)


HOSTILE_DISKS = {
    "read-only": "mount --bind -o ro project project",
    "full": "mount -t tmpfs -o size=4m none small && cp -a project small/ && { cat /dev/zero > small/fill; cd small; }",
}


@pytest.mark.parametrize("disk", HOSTILE_DISKS)
def test_a_disk_that_takes_no_write_gets_a_message_and_loses_nothing(original, tmp_path, disk):
    copy_of(original, tmp_path / "project")
    (tmp_path / "small").mkdir()
    commands = [each for each in COMMANDS if disk != "full" or "remove" not in each]  # which makes room
    attempts = "".join(f'cauter {each} >/dev/null 2>"$0/{n}.log"; echo $?\n' for n, each in enumerate(commands))
    script = f'{HOSTILE_DISKS[disk]} && cd project || exit\n{attempts}cauter list >"$0/list"; cp -a . "$0/after"'
    done = subprocess.run(
        [program("unshare"), "-Urm", "bash", "-c", script, tmp_path], cwd=tmp_path, capture_output=True
    )
    for number, (command, status) in enumerate(zip(commands, done.stdout.split(), strict=True)):
        message = (tmp_path / f"{number}.log").read_text()
        assert "Traceback" not in message, (command, message)
        assert status == b"0" or (status in (b"1", b"2") and re.search(NO_WRITE, message)), (
            command,
            message,
        )
    assert "mine" in (tmp_path / "list").read_text()
    assert_whole(Repo(tmp_path / "after"), files(original), files(original))
