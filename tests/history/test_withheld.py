import pytest

from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.steps import Call, placed
from cauterule_packs.history.withheld import NOT_STORED, ci_result
from tests.history import transcripts as t
from tests.runs import failed, ok

RUN_VIEW = "X main CI · 812\n\nJOBS\n✓ unit in 1m2s (ID 1)\nX lint in 31s (ID 2)\n  ✓ Set up job\n  X Run gofmt\n"
CI = {
    ("gh run view 812", RUN_VIEW): (False, ["lint", "Run gofmt"]),
    ("gh run view 812", "✓ main CI · 812\n\nJOBS\n✓ unit in 1m2s (ID 1)\n"): (True, []),
    ("gh pr checks 7 | head", "lint\tfail\t31s\thttps://x\nunit\tpass\t1m\thttps://y\n"): (False, ["lint"]),
    ("gh pr checks 7", "lint\tpending\t0\thttps://x\nunit\tpass\t1m\thttps://y\n"): None,
    ("gh run list -L 2", "completed\tsuccess\tFix\tCI\ncompleted\tfailure\tAdd\tCI\n"): (True, []),
    ("gh run view 812 --log-failed", "lint\tRun ruff\t2026-01-02T03:04:05Z ##[error]exit 1"): (
        False,
        ["lint Run ruff"],
    ),
    ("gh run view --json jobs", '{"jobs":[{"conclusion":"failure","databaseId":3,"name":"vet"}]}'): (False, ["vet"]),
    ("cat ci.log", RUN_VIEW): None,
}


@pytest.mark.parametrize(("command", "output"), CI)
def test_a_ci_result_outlasts_its_output(command, output):
    stored = Call("shell", command).finished(output, 0).output
    assert ci_result(command, output) == ci_result(command, stored) == CI[command, output]


def test_no_file_holds_what_a_success_printed(repo):
    rows = [
        {"trajectory": "a", "command": "cat ../service.env", "output": "HMAC=horse-staple", "exit": 0},
        {"trajectory": "a", "command": "echo $WORD", "output": "horse-staple"},
        {"trajectory": "a", "tool": "read", "command": "notes.txt", "output": "horse-staple", "exit": 0},
        {"trajectory": "a", "command": "db --password horse-staple", "output": "error: no horse-staple", "exit": 1},
    ]
    repo.cauter("ingest", repo.write("../runs.jsonl", t.lines(rows)))
    assert not [each for each in repo.path.rglob("*") if each.is_file() and b"horse-staple" in each.read_bytes()]


def test_a_success_keeps_only_text_that_history_holds_anyway():
    steps = [
        ok("cat README.md", "Mind the gap. If it fails, run ./get-tools first."),
        failed("make", "warning: old compiler\nerror: no tools"),
        ok("./get-tools", ""),
        ok("make", "warning: old compiler\nbuilt for Acme"),
    ]
    outputs = [step.output for step in placed(AgentRun("a", steps)).steps if not step.failed]
    assert outputs == [f"{NOT_STORED}\n./get-tools", "", f"{NOT_STORED}\nwarning: old compiler"]
    assert {type(each) for each in outputs} == {str}
