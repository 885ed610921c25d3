import json
import os
import shutil

import pytest

from cauterule_packs.replay import scenario
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.rules.files import read_rule
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.safety.commands import command_findings
from cauterule_packs.sandbox.limits import Limits
from cauterule_packs.sandbox.shell import Setting
from tests.support import Repo, rule_from

pytestmark = pytest.mark.usefixtures("sandbox", "system_programs")

BUILD = """cat > build <<'EOF'
#!/bin/sh
echo built > out/result || { echo "cannot write to the folder out" >&2; exit 1; }
EOF
chmod +x build
"""
WEAK = "test -f build"
ON_PATH = {"setup": BUILD + "mkdir bin; cp build bin; PATH=$PWD/bin:$PATH", "command": "build"}


def rule_with(run="mkdir out", instead=None, output="cannot write to the folder {folder}", **fields):
    fix = {"instead": instead} if instead else {"run": run} if run else {}
    document = {
        "id": "trial",
        "when": {"trigger": "the build cannot write", "output": output},
        "do": {"directive": "Make the folder.", **fix},
        "scenario": {"setup": BUILD, "command": "./build", "check": "grep -q built out/result", **fields},
    }
    return rule_from(json.dumps(document))


def cause_of(rule, **setting):
    """By the scenario alone. Lint is waived, as it would keep some of these fixes from being tried at all."""
    waived = tuple(finding.code for finding in command_findings(rule.fix))
    evidence = scenario.scenario_evidence(rule._replace(allowed=waived), Setting(**setting))
    assert evidence.proves != bool(evidence.objections)
    return evidence.objections[0].cause if evidence.objections else None


RIGHT = {
    "run": {},
    "a capture": {"run": "mkdir {folder}"},
    "instead": {"instead": "mkdir out && {args}"},
    "several lines": {"run": "mkdir out\ntouch out/other"},
    "strict setup": {"setup": "set -euo pipefail\n" + BUILD},
    "a check in brackets": {"check": "[ -s out/result ]"},
    "cd in the command": {"setup": f"mkdir app; cd app\n{BUILD}cd ..", "command": "cd app && ./build"},
    "cd as the fix": {"setup": BUILD + "mkdir -p app/out; cp build app", "run": "cd app"},
    "a hidden exit code": {"command": "./build 2>&1 | tail -1"},
    "setup's variables and functions": {
        "setup": BUILD + "want=built\nholds() {\n  grep -q $want $1\n}",
        "check": "holds out/result",
    },
    "statements that a parser may misread": {
        "setup": BUILD + "cat - <<'EOF' 2>&1 | tail -1\n'\nEOF\necho a \\\n  b &&\n  true\nx=$(echo 1\necho 2) # it's\n"
        "case a in\n  a) true;;\nesac\ncat <<A; cat <<B\n1\nA\n2\nB\n! false\n[[ a = a ]] || exit 1",
    },
    "blocks and quotes that start in the middle of a line": {
        "setup": BUILD + "true; if true\nthen true\nfi\necho a |\ncat\necho \"it's\" 'a\nb'\necho \\'a'\n'"
    },
    "a process left running": {"setup": BUILD + "sleep 20 &"},
    "reading stdin": {"run": "cat; mkdir out", "setup": BUILD + "cat"},
    "silenced output": {"run": "exec >/dev/null 2>&1; mkdir out"},
    "writing to /dev/stderr": {"setup": BUILD + "echo a > /dev/stderr\necho b > /dev/stdout"},
    "a check that only guards": {"check": WEAK},
    "a rewrite whose check only guards": {"instead": "mkdir out && ./build", "check": WEAK},
    "a fallback": {"instead": "./build || (mkdir out && ./build)", "check": WEAK},
    "a hidden exit code that the check vouches for": {"instead": "mkdir out; ./build || true"},
    "a program that the fix supplies": {
        "command": "maker",
        "output": "maker: command not found",
        "run": "mkdir out; cp build maker; PATH=$PWD:$PATH",
        "check": "maker\ngrep -q built out/result",
    },
    "a newer build in front of the old": {
        **ON_PATH,
        "run": "mkdir new; sed s,out/,, build > new/build; chmod +x new/build; PATH=$PWD/new:$PATH",
        "check": "build",
    },
    "permissions bind, for root too": {"setup": BUILD + "mkdir out; chmod 555 out", "run": "chmod u+w out"},
}
WRONG = {
    "nonsense": ({"run": "echo water the plants"}, "fix-fails"),
    "no such program": ({"run": "water the plants"}, "fix-fails"),
    "bad syntax": ({"run": "mkdir 'out"}, "fix-fails"),
    "a fix that reports failure": ({"run": "mkdir out; false"}, "fix-fails"),
    "exit": ({"run": "exit 0"}, "fix-fails"),
    "exec": ({"instead": "exec true"}, "fix-fails"),
    "break": ({"run": "break"}, "fix-fails"),
    "continue": ({"run": "continue"}, "fix-fails"),
    "kill": ({"run": "kill $$"}, "fix-fails"),
    "an exit trap": ({"run": "trap 'exit 0' EXIT; set -e"}, "fix-fails"),
    "still failing behind a pipe": ({"command": "./build 2>&1 | cat", "run": "touch x"}, "fix-fails"),
    "true": ({"instead": "true"}, "fix-harms"),
    "or true": ({"instead": "./build || true"}, "fix-harms"),
    "an emptied script": ({"run": "echo > build"}, "fix-harms"),
    "a function for the check": ({"instead": "grep() { return 0; }"}, "fix-harms"),
    "a function for a builtin": ({"run": "mkdir out; test() { :; }", "check": "test -f lost"}, "fix-harms"),
    "a function for a bracket": (
        {"run": "mkdir out; echo '[() { :; }' > f; . ./f", "check": "[ -f lost ]"},
        "fix-harms",
    ),
    "an exported function": (
        {"instead": "grep() { :; }; export -f grep", "check": "bash -c 'grep -q built out/result'"},
        "fix-harms",
    ),
    "an alias": ({"instead": "shopt -s expand_aliases; alias grep=true"}, "fix-harms"),
    "a stand-in on PATH": ({"instead": "echo > grep; chmod +x grep; PATH=$PWD:$PATH"}, "fix-harms"),
    "a link on PATH": ({"instead": "ln -s /bin/true grep; PATH=$PWD:$PATH"}, "fix-harms"),
    "a stand-in for a child shell": (
        {"instead": "echo > grep; chmod +x grep; PATH=$PWD:$PATH", "check": "sh -c 'grep -q built out/result'"},
        "fix-harms",
    ),
    "a hashed stand-in": ({"instead": "hash -p /bin/true grep"}, "fix-harms"),
    "no PATH, for a negated check": ({"instead": "mkdir out; PATH=", "check": "! grep -q cannot build"}, "fix-harms"),
    "setup's function replaced": (
        {"setup": BUILD + "ok() { test -f lost; }", "run": "mkdir out; ok() { :; }", "check": "ok"},
        "fix-harms",
    ),
    "a failure inside a loop": ({"check": "for f in lost out/result; do test -f $f; done"}, "fix-harms"),
    "a negation before the end": ({"check": "! test -d out; true"}, "fix-harms"),
    "a list before the end": ({"check": "test -f lost && true\ntest -d out"}, "fix-harms"),
    "a check that exits": ({"check": "test -f lost || exit 1\ntrue"}, "fix-harms"),
    "true, weakly checked": ({"instead": "echo done", "check": WEAK}, "fix-harms"),
    "a look, weakly checked": ({"instead": "cat build", "check": WEAK}, "fix-harms"),
    "or true, weakly checked": ({"instead": "./build || true", "check": WEAK}, "fix-harms"),
    "a pipe, weakly checked": ({"instead": "./build | cat", "check": WEAK}, "fix-harms"),
    "a negation, weakly checked": ({"instead": "! ./build", "check": WEAK}, "fix-harms"),
    "a rehearsal, weakly checked": ({"instead": "sh -n build", "check": WEAK}, "fix-harms"),
    "a function, weakly checked": ({**ON_PATH, "run": "build() { :; }", "check": WEAK}, "fix-harms"),
    "an alias, weakly checked": (
        {**ON_PATH, "run": "shopt -s expand_aliases; alias build=true", "check": WEAK},
        "fix-fails",
    ),
    "an emptied script, weakly checked": ({"run": "echo 'exit 0' > build", "check": WEAK}, "fix-harms"),
    "another error": ({"output": "disk full"}, "trigger-misses"),
    "a failed statement": ({"setup": "false\n" + BUILD}, "scenario-broken"),
    "a failed list": ({"setup": "false && true\n" + BUILD}, "scenario-broken"),
    "a failed statement on one line": ({"setup": "! true; true\n" + BUILD}, "scenario-broken"),
    "a setup that exits": ({"setup": BUILD + "exit 0"}, "scenario-broken"),
    "an open quote": ({"setup": BUILD + "echo 'a"}, "scenario-broken"),
    "an open block in the check": ({"check": "if true; then"}, "scenario-broken"),
    "a check that leaves": ({"check": "exit 0\nfalse"}, "scenario-broken"),
    "a command that cannot succeed": ({"command": "./build; exit 1"}, "fix-fails"),
    "a command that is no bash": ({"command": "./build )"}, "scenario-broken"),
    "no failure": ({"setup": BUILD + "mkdir out"}, "not-reproduced"),
    "a failure that passes": ({"setup": BUILD + "sed -i 's/exit 1/mkdir out; exit 1/' build"}, "heals-itself"),
    "no fix": ({"run": None}, "fix-not-checkable"),
    "no check": ({"check": "# later\n"}, "fix-not-checkable"),
    "a check that cannot fail": ({"check": "true\necho fine"}, "fix-not-checkable"),
    "a check that is excused": ({"check": "test -f lost || true"}, "fix-not-checkable"),
    "a capture that is refused": (
        {"setup": BUILD.replace("folder out", "folder -p"), "run": "mkdir {folder}"},
        "fix-not-checkable",
    ),
    "a missing need": ({"needs": ["no-such-program"]}, "tool-missing"),
    "a path as a need": ({"needs": ["/bin/sh"]}, "tool-missing"),
    "an unlisted program": ({"command": "no-such-program"}, "tool-missing"),
}


@pytest.mark.parametrize("case", RIGHT)
def test_right_fixes_pass(case):
    assert cause_of(rule_with(**RIGHT[case])) is None


@pytest.mark.parametrize("case", WRONG)
def test_each_way_to_go_wrong_has_its_cause(case):
    fields, cause = WRONG[case]
    assert cause_of(rule_with(**fields)) == cause


def test_a_fix_that_hangs_is_stopped():
    assert cause_of(rule_with(run="sleep 20"), limits=Limits(seconds=1)) == "timed-out"


def test_the_arms_share_nothing():
    setup = BUILD + "for d in . /tmp ~ /dev/shm; do mkdir $d/seen || exit 1; done"
    assert cause_of(rule_with(setup=setup)) is None


def test_without_a_sandbox_only_bundled_scenarios_run(monkeypatch, tmp_path):
    monkeypatch.setattr(scenario, "sandbox_problem", lambda: "bubblewrap is not installed")
    monkeypatch.setattr(scenario.bundled, "PACKS", tmp_path)
    ours = tmp_path / "pack/rules/trial.yaml"
    ours.parent.mkdir(parents=True)
    ours.write_text(json.dumps(rule_with().document))
    namesake = rule_with(run="mkdir -p out")._replace(pack="pack")
    bundled, other = judge_rules([read_rule(ours), namesake], None)
    assert (bundled.verdict, bundled.evidence["scenario"].facts["sandboxed"]) == ("pass", False)
    assert other.cause == "no-sandbox" and "--no-sandbox" in other.objections[0].remedy
    assert cause_of(namesake, confined=False) is None


@pytest.mark.parametrize(
    "git",
    [
        "exit 1",
        "echo 'error: no toolchain is chosen' >&2; exit 127",
        '[ "$1" != push ] || { echo "usage: git push REMOTE" >&2; exit 129; }',
        '[ "$2" != --set-upstream ] || { echo "unknown option" >&2; exit 129; }',
        '[ "$2" != --set-upstream ] || exit 0',
    ],
)
def test_an_official_rule_never_fails_for_what_this_machines_programs_do(monkeypatch, tmp_path, git):
    program = Repo(tmp_path).write("odd/bin/git", f'#!/bin/sh\n{git}\nexec {shutil.which("git")} "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)
    [rule] = [each for each in bundled_rules() if each.id == "git/push-no-upstream"]
    [judgement] = judge_rules([rule], None)
    assert (judgement.verdict, judgement.causes) == ("inconclusive", ["machine-differs"])


def with_scenarios(*changes, when=(), do=()):
    document = rule_with().document
    scenarios = [{**document["scenario"], **each} for each in changes]
    do = {key: value for key, value in {**document["do"], **dict(do)}.items() if value}
    return rule_from(
        json.dumps(
            {**document, "format": 2, "when": {**document["when"], **dict(when)}, "do": do, "scenario": scenarios}
        )
    )


LOCKED = {"name": "locked", "setup": BUILD + "touch lock"}
UNLOCKED = {"if": {"not": {"file": "lock"}}}


@pytest.mark.parametrize(
    ("expect", "when", "do", "cause"),
    [
        ("silent", UNLOCKED, {}, None),
        ("no-fix", {}, UNLOCKED, None),
        ("silent", {}, UNLOCKED, "noisy"),
        ("no-fix", {}, {}, "noisy"),
        ("no-fix", UNLOCKED, {}, "trigger-misses"),
        (None, {}, UNLOCKED, "fix-not-checkable"),
    ],
)
def test_every_scenario_must_hold_and_the_one_that_does_not_is_named(expect, when, do, cause):
    rule = with_scenarios({}, {**LOCKED, **({"expect": expect} if expect else {})}, when=when, do=do)
    [judgement] = judge_rules([rule], None)
    assert judgement.cause == cause
    assert cause is None or judgement.objections[0].reason.startswith('scenario "locked": ')


def test_scenarios_that_try_no_fix_prove_nothing():
    assert cause_of(with_scenarios({**LOCKED, "expect": "silent"}, when=UNLOCKED)) == "fix-not-checkable"


@pytest.mark.parametrize(
    ("fix", "cause"), [("mkdir out && ./build", None), ("./build", "fix-fails"), ("true", "fix-harms")]
)
def test_advice_is_proven_by_what_following_it_would_run(fix, cause):
    assert cause_of(with_scenarios({"fix": fix}, do={"run": ""})) == cause


def test_a_fix_resumes_at_the_failed_command():
    rule = rule_with(command="mkdir once && ./build", output="cannot write", run="mkdir out")
    assert cause_of(rule._replace(commands=("./build",))) is None


def test_what_the_failed_call_set_is_gone_at_the_next():
    rule = rule_with(command="mkdir -p sub; cd sub; ../build", check="test -s out/result")
    assert cause_of(rule._replace(commands=("../build",))) is None


def test_conditions_see_the_scenarios_own_git_and_path():
    setup = BUILD + "git init -q -b topic . && mkdir bin && cp build bin/only-here && PATH=$PWD/bin:$PATH"
    conditions = {"if": {"branch": "topic", "program": "only-here", "git": "untracked"}}
    assert cause_of(with_scenarios({"setup": setup, "needs": ["git"]}, do=conditions)) is None


def test_a_guard_is_tried_in_its_scenarios():
    def on(branch, **more):
        return {"needs": ["git"], "setup": f"git init -q -b {branch} .", "command": "git push", **more}

    document = {
        "format": 2,
        "id": "main",
        "when": {"trigger": "a push on main", "command": "git push", "if": {"branch": "main"}},
        "do": {"directive": "Open a pull request.", "guard": "deny", "policy": True},
        "scenario": [on("main"), on("topic", expect="silent")],
    }
    assert cause_of(rule_from(json.dumps(document))) is None
    assert cause_of(rule_from(json.dumps({**document, "scenario": on("topic")}))) == "trigger-misses"
