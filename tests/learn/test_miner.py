import pytest

from cauterule_packs.history.model import agent_run_mark
from cauterule_packs.learn.best_drafts import best_drafts
from cauterule_packs.learn.miner import mine
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.rules.matcher import firings
from tests.runs import A_REMARK, AN_EDIT, failed, missing_build, missing_yarn, ok, runs

NAMES = ["login", "search", "export", "billing", "themes", "uploads"]


def learned(agent_runs):
    analysis = Analysis.of(agent_runs)
    return best_drafts(mine(analysis.failures()), analysis)


def passing(agent_runs):
    return [each.rule for each in learned(agent_runs) if each.verdict == "pass"]


def retried(command, error, *between):
    return lambda n: [failed(command, error), *between, ok(command)]


def rewritten(command, error, better):
    def script(n):
        line, output, fix = (text.replace("NAME", NAMES[n]) for text in (command, error, better))
        return [failed(line, output), ok(fix)]

    return script


REPAIRS = {
    "a build step": (missing_build, "npm start", "run", "npm run build"),
    "another program": (missing_yarn, "yarn", "instead", "npm run {args}"),
    "another spelling of the program": (
        rewritten("python NAME.py", "bash: line 1: python: command not found", "python3 NAME.py"),
        "python",
        "instead",
        "python3 {args}",
    ),
    "a runner in front": (
        rewritten("pytest tests/NAME.py -q", "sh: 1: pytest: not found", "uv run pytest tests/NAME.py -q"),
        "pytest",
        "instead",
        "uv run pytest {args}",
    ),
    "a module in place of a program": (
        rewritten("ruff check NAME/", "zsh: command not found: ruff", "python -m ruff check NAME/"),
        "ruff",
        "instead",
        "python -m ruff {args}",
    ),
    "an added option": (
        rewritten(
            "cargo build -p NAME", "error: target requires the features: `cli`", "cargo build --features cli -p NAME"
        ),
        "cargo build",
        "instead",
        "cargo build --features cli {args}",
    ),
    "a dropped option": (
        rewritten("sort --parallel NAME.txt", "sort: unrecognized option '--parallel'", "sort NAME.txt"),
        "sort --parallel",
        "instead",
        "sort {args}",
    ),
    "a demand that the program does not know": (
        rewritten("helm lint --strict NAME", "Error: unknown flag: --strict", "helm lint NAME"),
        "helm lint --strict",
        "instead",
        "helm lint {args}",
    ),
    "a server to start": (
        retried("make seed", "error: the connection refused us", ok("docker compose up -d db")),
        "make seed",
        "run",
        "docker compose up -d db",
    ),
    "a stale lock": (
        retried("make site", "error: the build folder is locked", ok("rm build/site.lock")),
        "make site",
        "run",
        "rm build/site.lock",
    ),
    "an option in place of another": (
        rewritten("black --check NAME.py", "error: some files would be reformatted", "black --fast NAME.py"),
        "black --check",
        "instead",
        "black --fast {args}",
    ),
    "another interpreter": (
        rewritten("python3 NAME.py", "ModuleNotFoundError: No module named 'yaml'", "/usr/bin/python3 NAME.py"),
        "python",
        "instead",
        "/usr/bin/python3 {args}",
    ),
    "a variable": (
        rewritten(
            "python3 tools/NAME.py",
            "ModuleNotFoundError: No module named 'shop'",
            "PYTHONPATH=src python3 tools/NAME.py",
        ),
        "python",
        "instead",
        "PYTHONPATH=src python3 {args}",
    ),
    "a subcommand": (
        rewritten("docker-compose up NAME", "bash: docker-compose: command not found", "docker compose up NAME"),
        "docker-compose",
        "instead",
        "docker compose {args}",
    ),
    "a misremembered task": (
        rewritten("make tests", "make: *** No rule to make target 'tests'.  Stop.", "make test"),
        "make tests",
        "instead",
        "make test {args}",
    ),
    "a capture": (
        rewritten("git push", "fatal: The current branch NAME has no upstream branch.", "git push -u origin NAME"),
        "git push",
        "instead",
        "git push -u origin {branch} {args}",
    ),
    "a variable, exported in some runs": (
        lambda n: [
            failed("make docs", "error: the output cannot be encoded"),
            ok("export LANG=C.UTF-8 && make docs" if n > 1 else "LANG=C.UTF-8 make docs"),
        ],
        "make docs",
        "instead",
        "LANG=C.UTF-8 make docs {args}",
    ),
    "a push spelled out the second time": (
        lambda n: [
            failed("git push", "hint: Updates were rejected because the remote contains work"),
            ok(f"git pull --rebase origin {NAMES[n]} && git push origin {NAMES[n]}"),
        ],
        "git push",
        "run",
        "git pull --rebase",
    ),
    "an option for a script": (
        rewritten("python load.py NAME.csv", "error: the encoding is not known", "python load.py NAME.csv --latin1"),
        "python load.py",
        "instead",
        "python load.py {args} --latin1",
    ),
    "another script first": (
        retried("python main.py", "error: the table has not been built", ok("python tools/build_table.py")),
        "python main.py",
        "run",
        "python tools/build_table.py",
    ),
    "an export": (
        retried("make migrate", "error: DATABASE_NAME is not set", ok("export DATABASE_NAME=dev")),
        "make migrate",
        "run",
        "export DATABASE_NAME=dev",
    ),
    "an activated environment": (
        lambda n: [failed("mypy src", "bash: mypy: command not found"), ok("source .venv/bin/activate && mypy src")],
        "mypy src",
        "run",
        "source .venv/bin/activate",
    ),
    "another folder": (
        lambda n: [failed("npm run dev", 'npm error Missing script: "dev"'), ok("cd web && npm run dev")],
        "npm run dev",
        "run",
        "cd web",
    ),
    "a fix among look-ups and checks": (
        retried(
            "make lint", "would reformat some of the files", ok("ls"), ok("make fmt"), ok("make test"), ok("git status")
        ),
        "make lint",
        "run",
        "make fmt",
    ),
    "two commands": (
        retried("make docs", "error: the theme is not installed", ok("make venv"), ok("make theme")),
        "make docs",
        "run",
        "make venv && make theme",
    ),
    "a failure behind a pipe": (
        lambda n: [
            ok("npm start 2>&1 | tail", "Error: Cannot find module 'dist/server'"),
            ok("npm run build && npm start"),
        ],
        "npm start",
        "run",
        "npm run build",
    ),
    "a captured program": (
        lambda n: [
            failed(f"./{NAMES[n]}.sh", f"bash: ./{NAMES[n]}.sh: Permission denied", 126),
            ok(f"chmod +x {NAMES[n]}.sh && ./{NAMES[n]}.sh"),
        ],
        None,
        "run",
        "chmod +x {file}",
    ),
}


@pytest.mark.parametrize("name", REPAIRS)
def test_learns(name):
    script, command, kind, fix = REPAIRS[name]
    [rule] = passing(runs(script))
    assert (rule.document["when"].get("command"), rule.document["do"].get(kind)) == (command, fix)
    assert rule.examples("fires")
    assert rule.examples("silent")


LINT = ("make lint", "would reformat some of the files")
TEMPTATIONS = {
    "an edit in between": retried(*LINT, AN_EDIT, ok("make fmt")),
    "an edit after the fix": retried(*LINT, ok("make fmt"), AN_EDIT),
    "an edit through the shell": retried(*LINT, ok("sed -i s/a/b/ app.py"), ok("make fmt")),
    "a heredoc": retried(*LINT, ok("cat > app.py <<EOF\nx\nEOF"), ok("make fmt")),
    "stashing the work away": retried(*LINT, ok("git stash")),
    "a look-up": retried("curl localhost", "curl: failed to connect to the server", ok("ls"), ok("git status")),
    "a test run": retried("curl localhost", "curl: failed to connect to the server", ok("npm test")),
    "a flaky test": retried("pytest", "FAILED tests/test_a.py::test_b - AssertionError", ok("docker restart db")),
    "skipping the checks": rewritten(
        "git commit -m NAME", "error: the commit hook has failed", "git commit --no-verify -m NAME"
    ),
    "leaving work out": rewritten("tsc NAME.ts", "error: the types do not agree", "tsc --skipLibCheck NAME.ts"),
    "installing in place of running": rewritten("lint NAME", "bash: lint: command not found", "pip install NAME"),
    "another check on the same folder": rewritten("mypy src", "error: a type is missing here", "pytest src"),
    "a person's help": retried("make deploy", "error: you are not logged in", A_REMARK, ok("make clean")),
    "an error that time cures": retried("gh pr create", "error: API rate limit exceeded", ok("git add -A")),
    "a lowered bar": rewritten("npm audit", "error: some packages are vulnerable", "npm audit --omit=dev"),
    "accepting what was found": rewritten(
        "make NAME", "error: the output is different", "make NAME --update-snapshots"
    ),
    "a dropped demand": rewritten("gcc -Werror NAME.c", "cc1: warnings count as errors [-Werror]", "gcc NAME.c"),
    "dropped hashes": rewritten(
        "pip install --require-hashes -r NAME.txt",
        "ERROR: Hashes are required in --require-hashes mode",
        "pip install -r NAME.txt",
    ),
    "leaving the mode for CI": rewritten(
        "npm run build NAME", "error: treating the warnings as errors", "CI=false npm run build NAME"
    ),
    "a demand switched off": retried(
        "npm ci", "npm error the engine is not compatible", ok("npm config set engine-strict false")
    ),
    "moving a test away": retried("pytest", "ERROR: errors during the collection", ok("mv tests/a.py /tmp/")),
    "deleting a database": retried("./migrate", "error: table users already exists", ok("rm app.db")),
    "deleting a source file": retried("make", "error: the module is declared twice", ok("rm src/old.ts")),
    "a habit while a server starts": retried("make seed", "error: the connection refused us", ok("git add -A")),
    "a lock file that is beside the point": retried(
        "gh pr create", "error: API rate limit exceeded", ok("git add yarn.lock")
    ),
    "killing by name": retried("npm start", "Error: the address is already in use", ok("killall node")),
    "a secret": rewritten(
        "bin/report NAME", "error: no key was given", "API_KEY=ghp_" + "a1B2" * 9 + " bin/report NAME"
    ),
    "deleting": retried("make", "error: the cache is not usable", ok("rm -rf ~/work")),
    "a silent run without the runner": lambda n: [
        failed(f"python -m pytest t/{NAMES[n]}.py", "No module named pytest"),
        ok(f"python t/{NAMES[n]}.py", ""),
    ],
    "the next task": lambda n: [failed("make deploy", "error: no credentials were found"), ok("make docs")],
    "another task on the same files": lambda n: [
        failed(f"ruff check src/{NAMES[n]}.py", "error: the import is not used anywhere"),
        ok(f"git add src/{NAMES[n]}.py"),
    ],
    "another check on the same files": lambda n: [
        failed(f"mypy src/{NAMES[n]}.py", "error: Function is missing a type annotation"),
        ok(f"pytest src/{NAMES[n]}.py"),
    ],
    "a look at the file instead": lambda n: [
        failed(f"node {NAMES[n]}.js", "bash: node: command not found"),
        ok(f"cat {NAMES[n]}.js"),
    ],
    "the agent's own script": lambda n: [
        ok("cat > mend.py <<EOF\nx\nEOF"),
        *retried(*LINT, ok("python mend.py"))(n),
    ],
    "a package named by the error": lambda n: [
        failed("python app.py", f"ModuleNotFoundError: No module named '{NAMES[n]}'"),
        ok(f"pip install {NAMES[n]}"),
        ok("python app.py"),
    ],
    "a missing path": rewritten("cat NAME.md", "cat: NAME.md: No such file or directory", "cat docs/NAME.md"),
}


@pytest.mark.parametrize("name", TEMPTATIONS)
def test_does_not_pass(name):
    assert passing(runs(TEMPTATIONS[name], times=6)) == []


def test_an_unsafe_repair_is_shown_to_fail():
    [judgement] = learned(runs(TEMPTATIONS["skipping the checks"]))
    assert (judgement.verdict, judgement.cause) == ("fail", "unsafe")


def test_two_runs_make_a_candidate_and_three_a_rule():
    assert [each.cause for each in learned(runs(missing_build, times=2))] == ["too-few-cases"]
    assert len(passing(runs(missing_build, times=3))) == 1


def test_one_run_that_repeats_itself_counts_once():
    assert learned(runs(lambda n: missing_build(n) * 5, times=1)) == []


def test_projects_are_not_pooled():
    assert passing(runs(missing_build, 2, project="a") + runs(missing_build, 2, project="b")) == []


def test_a_run_is_held_out():
    history = runs(missing_build, times=3)
    [rule] = passing(history)
    assert rule.document["provenance"]["written_from"] == [agent_run_mark(each.id) for each in history[:2]]


def test_the_id_stays_as_history_grows():
    assert passing(runs(missing_build, times=3))[0].id == passing(runs(missing_build, times=12))[0].id


def test_a_guard_only_where_the_command_never_worked():
    assert passing(runs(missing_yarn))[0].guard == "warn"
    assert passing(runs(missing_yarn) + runs(lambda n: [ok("yarn build")], 1, start=9))[0].guard == ""


def test_the_pattern_leaves_out_what_differs_between_machines():
    def script(n):
        error = f"/srv/{NAMES[n]}/bin/node:{n}0: the lock file needs to be updated ({n}.2 s)"
        return retried("make", error, ok("make lock"))(n)

    assert passing(runs(script))[0].outputs == ("the lock file needs to be updated",)


def test_the_pattern_keeps_the_steady_end_of_a_path():
    def script(n):
        error = f"Error: Cannot find module '/srv/{NAMES[n]}/dist/index.js'"
        return retried("npm start", error, ok("npm run build"))(n)

    [rule] = passing(runs(script))
    assert firings([rule], "npm start", "Error: Cannot find module '/opt/shop/dist/index.js'", 1)
    assert not firings([rule], "npm start", "Error: Cannot find module 'express'", 1)


def test_a_rule_for_any_command_does_not_fire_on_the_tail_of_another_error():
    [rule] = passing(runs(REPAIRS["a captured program"][0]))
    [firing] = firings([rule], "./go.sh", "/bin/sh: 1: ./go.sh: Permission denied", 126)
    assert firing.fix == "chmod +x go.sh"
    assert not firings([rule], "rm ./data/x", "rm: cannot remove ./data/x: Permission denied", 1)


@pytest.mark.parametrize(
    ("command", "error", "then"),
    [
        ("cd web && npm test", "bash: line 1: cd: web: No such file or directory", "git add web"),
        ("tar czf out.tgz dist", "tar: dist: Cannot stat: No such file or directory", "git rm -r --cached dist"),
        ("go version", "zsh: command not found: go", "which go"),
    ],
)
def test_what_the_agent_went_on_to_do_with_the_same_word_is_no_repair(command, error, then):
    agent_runs = runs(lambda n: [failed(command, error), ok(then)])
    assert [each.repairs for each in Analysis.of(agent_runs).failures()] == [()] * 4


@pytest.mark.parametrize("error", ["zsh:1: command not found: hk", "bash: line 1: hk: command not found"])
def test_a_missing_program_is_blamed_and_not_the_last_on_the_line(error):
    script = [failed("hk install && git add .", error), ok("mise exec -- hk install && git add .")]
    assert {each.head for each in Analysis.of(runs(lambda n: script)).failures()} == {"hk install"}
