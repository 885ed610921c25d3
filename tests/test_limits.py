"""Input past each limit, under a cap on memory and processor time."""

import json
import subprocess

import pytest

RULE = "id: big\nwhen: {trigger: make has no target, command: make}\ndo: {directive: Read the Makefile.}\n"
LAUGHS = "x-0: &a0 [x, x]\n" + "".join(f"x-{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 25))


def capped(repo, *args, stdin=b""):
    script = 'ulimit -v 1500000 -t 60; exec cauter "$@"'
    done = subprocess.run(["bash", "-c", script, "bash", *args], cwd=repo.path, input=stdin, capture_output=True)
    printed = (done.stdout + done.stderr).decode()
    assert "Traceback" not in printed
    return done.returncode, printed


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ("# padding\n" * 3_000_000, "larger than the limit"),
        ("x-deep: " + "[" * 100_000, "nested deeper"),
        ("x-deep:\n" + "- " * 100_000, "nested deeper"),
        (LAUGHS, "aliases"),
        ("x-loop: &loop [*loop]\n", "big.yaml:4"),
    ],
    ids=["size", "flow nesting", "block nesting", "aliases", "a loop of aliases"],
)
def test_a_rule_file(repo, extra, cause):
    repo.write(".cauterule/rules/big.yaml", (RULE + extra).encode())
    status, printed = capped(repo, "validate")
    assert (status, "big.yaml" in printed, cause in printed) == (1, True, True), printed


def test_a_pack(repo):
    repo.write("big/pack.yaml", "name: big\nversion: 1.0.0\ndescription: Too much\n")
    for number in range(80):
        repo.write(f"big/rules/r{number}.yaml", RULE.replace("big", f"r{number}").encode() + b"# padding\n" * 25_000)
    status, printed = capped(repo, "pack", "install", "./big")
    assert (status > 0, "16 MiB" in printed) == (True, True), printed
    assert not (repo.path / ".cauterule/packs/big").exists()


def test_a_huge_log_is_read_and_a_huger_line_is_skipped(repo):
    step = {"trajectory": "t", "command": "make", "exit": 2, "output": "compiling a part\n" * 3_600_000 + "error: late"}
    with (repo.path / "log.jsonl").open("w") as file:
        file.write(json.dumps(step) + '\n{"command": "make", "output": "')
        file.writelines("x" * (1 << 20) for _ in range(130))
        file.write('"}\n' + json.dumps({**step, "output": "error: short"}) + "\n")
    status, printed = capped(repo, "ingest", "log.jsonl")
    (repo.path / "log.jsonl").unlink()
    assert (status, "2 shell steps" in printed, "log.jsonl:2" in printed) == (0, True, True), printed


@pytest.mark.parametrize("line", ["make " + "a && " * 25_000, "make " + "$(" * 60_000], ids=["long", "deep"])
def test_a_command(repo, line):
    repo.add_rule(RULE.replace("Makefile.}", "Makefile., instead: gmake}"))
    status, printed = capped(repo, "match", "--json", "--exit", "1", "--command", line)
    assert status == 0
    assert [rule["fix"] for rule in json.loads(printed)["rules"]] in ([], [None])
