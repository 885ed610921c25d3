import importlib.metadata
import json
import os
import subprocess
from pathlib import Path

import pytest

from cauterule_packs.history.store import History
from cauterule_packs.project import open_project
from tests.support import CHECKOUT, TOOLS, missing, program

PYTHON = TOOLS / "frameworks" / "bin" / "python"
NO_TELEMETRY = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "LANGSMITH_TRACING": "false",
    "OTEL_SDK_DISABLED": "true",
}
SCRIPT = [
    ("strict", "git switch topic"),
    ("lenient", "git switch topic"),
    ("structured", "git switch topic"),
    ("strict", "git branch forbidden"),
    ("strict", "git branch --show-current"),
]


@pytest.mark.parametrize("framework", ["langgraph", "pydantic_ai", "crewai"])
def test_a_failure_is_recorded_and_its_rule_reaches_the_model(repo, framework):
    if not (PYTHON.parent.parent / "installed").exists():
        missing("the agent frameworks (.ci/tools/frameworks.sh)")
    repo.add_rule("""
        id: new-branch
        when: {trigger: no such branch, command: git switch, output: "invalid reference: {name}"}
        do: {directive: Create it., instead: "git switch -c {name}"}
    """)
    repo.add_rule(
        "{id: deny, when: {trigger: t, command: git branch forbidden}, do: {directive: Not so., guard: deny}}"
    )
    script = [("process", "git switch topic"), *SCRIPT] if framework == "langgraph" else SCRIPT
    agents = Path(__file__).with_name("framework_agents.py")
    done = subprocess.run(
        [program("unshare"), "-Urn", PYTHON, agents, framework, json.dumps(script)],
        cwd=repo.path,
        env={**os.environ, **NO_TELEMETRY, "PYTHONPATH": str(CHECKOUT)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    runs = json.loads(next(line for line in done.stdout.splitlines() if line.startswith('{"')))
    assert len(runs) == 2
    for session, (*failures, denied, fine) in runs.items():
        assert len(failures) == len(script) - 2
        for sent in failures:
            assert "fatal: invalid reference: topic" in sent
            assert "Run instead: git switch -c topic" in sent
        assert "Not so." in denied
        assert fine.strip() == "main"
        with History.open(open_project(repo.path)) as history:
            steps = history.get(session).steps
        expected = [(True, ("new-branch",))] * len(failures) + [(False, ("deny",)), (False, ())]
        assert [(step.failed, step.shown) for step in steps] == expected and steps[-2].outcome == "not-run"
    assert repo.git("branch", "--list", "forbidden") == ""


def test_no_framework_is_a_dependency():
    required = " ".join(importlib.metadata.requires("cauterule-packs"))
    assert not [name for name in ("langgraph", "langchain", "pydantic", "crewai") if name in required]
