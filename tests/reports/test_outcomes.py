import pytest

from cauterule_packs.history.model import AgentRun, Outcome
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.reports.outcomes import outcomes as counted
from tests.runs import AN_EDIT, failed, missing_build, ok
from tests.support import rule_from

BUILD = rule_from("""
    id: build
    when: {trigger: no build, command: npm start, output: Cannot find module}
    do: {directive: Build first., run: npm run build}
""")
YARN = rule_from("""
    id: yarn
    when: {trigger: no yarn, command: yarn}
    do: {directive: Use npm., instead: "npm run {args}", guard: deny}
""")
FAILURE = missing_build(0)[0]
SHOWN = FAILURE._replace(shown=("build",))
DENIED = ok("yarn docs", "")._replace(outcome=Outcome.NOT_RUN, exit=None, shown=("yarn",))


def outcomes(rule, steps):
    return counted([rule], Analysis.of([AgentRun("run", steps)]))[0].as_json()


@pytest.mark.parametrize(
    ("rule", "steps", "expected"),
    [
        (BUILD, [SHOWN, ok("npm run build"), ok("npm start")], (1, 1, 1, 0)),
        (BUILD, [SHOWN, ok("npm run build"), FAILURE], (1, 1, 0, 1)),
        (BUILD, [SHOWN, ok("npm run build"), failed("npm start", "Error: port in use")], (1, 1, 1, 0)),
        (BUILD, [SHOWN, failed("npm run build", 'npm error Missing script: "build"')], (1, 1, 0, 1)),
        (BUILD, [SHOWN, ok("npm run build"), AN_EDIT, ok("npm start")], (1, 1, 0, 0)),
        (BUILD, [SHOWN, ok("ls")], (1, 0, 0, 0)),
        (BUILD, [failed("other", "since edited")._replace(shown=("build",))], (1, 0, 0, 0)),
        (BUILD, missing_build(0), (0, 0, 0, 0)),
        (YARN, [DENIED, ok("npm run docs")], (1, 1, 1, 0)),
        (BUILD._replace(run=""), [SHOWN], (1, None, None, None)),
    ],
)
def test_shown_followed_worked_failed_anyway(rule, steps, expected):
    found = outcomes(rule, steps)
    assert (found["shown"], found["followed"], found["worked"], found["failed_anyway"]) == expected


def test_a_repair_made_alone_is_not_the_rules_doing():
    assert outcomes(BUILD, missing_build(0))["not_shown"] == {
        "steps": 1,
        "followed": 1,
        "worked": 1,
        "failed_anyway": 0,
    }
