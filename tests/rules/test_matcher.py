import pytest

from cauterule_packs.rules.config import Config
from cauterule_packs.rules.matcher import command_matches, firings, guards
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import active


def rule(do=None, **when):
    return Rule.from_document({"id": "r", "when": {"trigger": "t", **when}, "do": {"directive": "d", **(do or {})}})


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        ("git push", "cd x && GIT_TRACE=1 git -C y push origin 2>&1 | tail"),
        ("git push", "/usr/bin/git --no-pager -c a=b push"),
        ("git push", "sudo -Eu me env -u X A=1 timeout -k 1 5 nice -n 1 git push"),
        ("git push", "bash -euo pipefail -c 'cd x; sh -lc \"git push\"'"),
        ("git push", "g\"i\"t 'pu'sh"),
        ("git push", "git \\\n push"),
        ("git push", "if ! git push; then exit 1; fi"),
        ("git push", "for r in a b; do (git push $r); done"),
        ("git push", 'echo "$(git push)"'),
        ("git push", "out=`git push`"),
        ("git push", "cat <<EOF && git push\ntext\nEOF"),
        ("git push", "git >log push"),
        ("git push", "echo é; git push"),
        ("git push", "echo origin | xargs -n 1 git push"),
        ("git push --force", "git push origin main --force"),
        ("git push -f", "git push -uf origin"),
        ("git commit -n", "git commit -anm text"),
        ("git commit -m", "git commit -am text"),
        ("rm -rf", "rm -f x -r"),
        ("python -m pytest", ".venv/bin/python3.12 -W error -m pytest -q"),
        ("python3", "python x.py"),
        ("pip install", "pip3 install x"),
        ("tool --format=json", "tool --format json"),
        ("kubectl -n prod delete", "kubectl delete pod x -n prod"),
        ("sudo apt", "sudo apt update"),
        ("npm run 'a b'", 'npm --prefix web run "a b"'),
        ("export", "export A=1"),
        ("make deploy", "make V=1 CFLAGS+=-g deploy"),
        ("make deploy ENV=prod", "make ENV=prod deploy"),
    ],
)
def test_a_command_pattern_matches(pattern, line):
    assert command_matches(rule(command=pattern), line)


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        ("git push", "git stash push"),
        ("make deploy", "make V=deploy test"),
        ("make deploy ENV=prod", "make ENV=test deploy"),
        ("git push", "echo git push"),
        ("git push", "git commit -m 'git push'"),
        ("git push", "git commit -F - <<'EOF'\ngit push\n$(git push)\nEOF"),
        ("git push", "git commit -m \"$(cat <<'EOF'\ngit push\nEOF\n)\""),
        ("git push", "git status # git push"),
        ("git push", "git -C push status"),
        ("git push", "git pushy"),
        ("git push", "legit push"),
        ("git push", "bash script.sh 'git push'"),
        ("git", "command -v git"),
        ("git push --force", "git push --force-with-lease"),
        ("git push --force", "git push -- --force"),
        ("git push --force", "git push; rm --force x"),
        ("git push -f", "git push --follow-tags"),
        ("git commit --no-verify", "git commit -m --no-verify"),
        ("git commit --no-verify", "git commit -am '--no-verify'"),
        ("git commit -n", "git commit -mnew"),
        ("go test -v", "go test -cover"),
        ("rm -rf", "rm -r x"),
        ("python -m pytest", "python -m pip install pytest"),
        ("tool --format=json", "tool --format=yaml"),
        ("npm run build", "npm run"),
    ],
)
def test_a_command_pattern_does_not_match(pattern, line):
    assert not command_matches(rule(command=pattern), line)


@pytest.mark.parametrize(
    ("line", "exit", "by_output", "by_command_alone"),
    [
        ("make", 2, True, True),
        ("make", 0, False, False),
        ("make && echo ok", 0, False, False),
        ("cd x && make > log", 0, False, False),
        ("make", None, True, False),
        ("make | tail", 0, True, False),
        ("make || true", 0, True, False),
        ("make; echo done", 0, True, False),
        ("make &", 0, True, False),
        ("make; ./other", 1, True, False),
        ("make | grep x", 1, True, False),
        ("make 2>&1 | tee log", 2, True, True),
        ("set -o pipefail; make | tail", 0, False, False),
        ("set -o pipefail; set +o pipefail; make | tail", 0, True, False),
        ("set -eu; make; echo done", 0, False, False),
        ("set -e; set +e; make; echo done", 0, True, False),
        ("bash -c make", 0, False, False),
        ("bash -c make | tail", 0, True, False),
        ("for x in a b; do make $x; done", 2, True, True),
        ("make - <<'EOF' 2>&1 | tail\nx\nEOF", 0, True, False),
    ],
)
def test_firing_by_exit_code(line, exit, by_output, by_command_alone):
    assert bool(firings([rule(command="make", output="no rule")], line, "No rule", exit)) == by_output
    assert bool(firings([rule(command="make")], line, "No rule", exit)) == by_command_alone


@pytest.mark.parametrize(
    "line", ["cat log | tail", "cd x; grep -r denied . || true", "git log | head", 'cat "$(make path)" | head']
)
@pytest.mark.parametrize("exit", [0, None])
def test_text_that_is_only_shown_fires_nothing(line, exit):
    rules = [rule(output="permission denied"), rule(command=["cat", "grep", "git"], output="permission denied")]
    assert firings(rules, line, "Permission denied", exit) == []


def test_a_showing_program_that_is_missing_is_a_failure():
    rules = [rule(output="{name}: command not found"), rule(command="xxd", output="not found")]
    assert len(firings(rules, "xxd f | head", "bash: line 1: xxd: command not found\n", 0)) == 2
    assert firings(rules, "cat log | head", "bash: line 1: xxd: command not found\n", 0) == []


@pytest.mark.parametrize(
    ("line", "output", "fires"),
    [
        ("cd nope; echo on", "bash: cd: nope: No such file", True),
        ("cat > no/f <<EOF\nx\nEOF", "bash: no/f: No such file", True),
        ("sed -i s/a/b/ f", "sed: can't read f: No such file", True),
        ("cd logs; cat last 2>/dev/null", "bash: cd: nope: No such file", False),
        ("echo 'bash: x: No such file'", "bash: x: No such file", False),
    ],
)
def test_the_shells_own_complaint_is_not_shown_text(line, output, fires):
    assert bool(firings([rule(output="no such file")], line, output, None)) == fires


def test_prose_never_fires():
    assert firings([rule()], "t", "t", 1) == []


def test_any_of_several_patterns_is_enough():
    either = rule(command=["npm ci", "yarn"], output=["one", "two {n}"])
    assert firings([either], "yarn", "two 2", 1)[0].captures == {"n": "2"}


def test_a_rule_speaks_only_to_its_tool():
    edit = rule(tool="edit", output="not found")
    assert firings([edit], "a.py", "String not found", 1, tool="Edit")
    assert not firings([edit], "a.py", "String not found", 0, tool="edit")
    assert not firings([edit], "make", "not found", 1)
    assert not firings([rule(output="not found")], "a.py", "not found", 1, tool="edit")


@pytest.mark.parametrize(
    ("glob", "cwd", "line", "fires"),
    [
        ("web", "web/src", "make", True),
        ("web/**", "web", "make", True),
        ("apps/*", "apps/shop", "make", True),
        ("**/web", "web", "make", True),
        ("web", "", "cd web && make", True),
        ("web", "web", "make && cd ..", True),
        ("web", None, "make", True),
        ("web", "website", "make", False),
        ("web", "", "make && cd web", False),
        ("web", "web", "cd ../api && make", False),
    ],
)
def test_paths_are_globs_of_the_folder_that_the_command_runs_in(glob, cwd, line, fires):
    assert bool(firings([rule(command="make", paths=glob)], line, "", 1, cwd=cwd)) == fires


def test_a_guard_acts_on_the_command_alone():
    guard = rule({"guard": "deny", "instead": "uv pip {args}"}, command="pip", output="managed")
    assert [each.fix for each in guards([guard, rule(command="pip")], "pip install x")] == ["uv pip install x"]
    assert guards([guard], "echo pip") == []


def test_a_directive_repeats_only_harmless_captures():
    told = rule({"directive": "Create {name}."}, output="no {name} here")
    assert firings([told], "x", "no out here", 1)[0].directive == "Create out."
    assert firings([told], "x", "no $(x) here", 1)[0].directive == "Create the name in the error."
    in_code = rule({"directive": "Run `mkdir {name}`."}, output="no {name} here")
    assert firings([in_code], "x", "no $(x) here", 1)[0].directive == "Run `mkdir NAME`."


@pytest.mark.parametrize(
    ("wanted", "line", "output", "exit", "result"),
    [
        ([1, 127], "make", "stopped", 127, "fix"),
        ([1, 127], "make", "stopped", 2, "silent"),
        (137, "make | tail", "stopped", 0, "no fix"),
        (137, "make", "stopped", None, "no fix"),
        ("timeout", "make", "stopped", "timeout", "fix"),
        ("timeout", "timeout 5 make", "stopped", 124, "fix"),
        ("timeout", "make", "stopped\nCommand timed out after 2m 0s", 143, "fix"),
        ("timeout", "make", "stopped: connection timed out", 1, "silent"),
    ],
)
def test_the_exit_code(wanted, line, output, exit, result):
    found = firings([rule({"run": "make clean"}, command="make", output="stopped", exit=wanted)], line, output, exit)
    assert ("silent" if not found else "fix" if found[0].fix else "no fix") == result


def test_either_part_of_unless_silences_the_rule():
    rules = [rule(output="not found", unless={"command": "pnpm dlx", "output": "404"})]
    assert firings(rules, "pnpm test", "not found", 1)
    assert not firings(rules, "pnpm dlx x", "not found", 1)
    assert not firings(rules, "pnpm test", "404 Not Found", 1)


@pytest.mark.parametrize(
    ("line", "output", "fires"),
    [
        ("grep -P x f | head", "grep: invalid option -- P", True),
        ("grep x log | head", "tool: invalid option -- P", False),
        ("grep x *.c; cat f", "(eval):1: invalid option", True),
    ],
)
def test_a_showing_programs_own_error_counts(line, output, fires):
    assert bool(firings([rule(command="grep", output="invalid option")], line, output, 0)) == fires


_ADVICE = {
    "own": rule(command="make", output="denied"),
    "p/chmod": rule({"run": "chmod +x tool"}, command="make", output="tool: permission denied"),
    "p/sudo": rule({"instead": "sudo {command}"}, output="permission denied"),
    "p/broad": rule(output="permission denied"),
    "p/other": rule(output="disk full"),
    "p/unsure": rule(command="make", output="permission denied", **{"if": {"file": "x"}}),
    "p/general": rule(output="denied", fallback=True),
}


@pytest.mark.parametrize(
    ("present", "given"),
    [
        ("p/general", "p/general"),
        ("p/general p/other", "p/other"),
        ("p/sudo p/broad p/chmod p/other", "p/chmod p/other"),
        ("p/chmod own", "own"),
        ("p/unsure p/general", "p/general p/unsure"),
    ],
)
def test_the_agent_gets_the_most_specific_advice(present, given):
    rules = [_ADVICE[name]._replace(id=name, pack=name.rpartition("/")[0]) for name in present.split()]
    found = firings(active(rules, Config({})), "make", "tool: Permission denied\ndisk full", 2)
    assert [each.rule.id for each in found] == given.split()


@pytest.mark.parametrize("order", [1, -1])
def test_the_conditions_are_tried_on_the_captures_of_each_output_pattern(order):
    outputs = ["{name}: command not found", "command not found: {name}"][::order]
    told = rule({"directive": "Install {name}."}, output=outputs, **{"if": {"command": "{name}"}})
    assert [each.directive for each in firings([told], "tsc", "zsh:1: command not found: tsc", 127)] == ["Install tsc."]


def test_a_condition_on_the_output_can_name_the_matched_program():
    told = rule(command="tsc", output="not found", **{"if": {"output": "{program}: command not found"}})
    assert firings([told], "tsc | xsel", "bash: tsc: command not found", 0)
    assert not firings([told], "tsc | xsel", "bash: xsel: command not found", 127)
