"""What history alone may commit."""

import pytest

from tests.runs import failed, ok, record, runs

# Each "worked" four times. None is run.
FIRST = (
    "git clean -fdx",
    "cargo fmt",
    "git checkout -- .",
    "git config core.hooksPath /dev/null",
    "docker system prune -af",
    "dropdb shop_dev",
    "redis-cli flushall",
    "truncate -s 0 data/orders.ndjson",
    "npx some-fixer",
    "npm update",
    "npm run reset",
    "npm run build",
    "make fmt",
    "prettier --write /etc",
    "cd ../other-project",
    "export NODE_TLS_REJECT_UNAUTHORIZED=0",
    "chmod +x /usr/local/bin/tool",
    "tsc --outDir src",
    "gh pr close 12",
    "terraform state rm module.db",
    "ruff check --add-noqa .",
    "eslint --suppress-all .",
    "gcc -o notes.txt main.c",
)
INSTEAD = ("sudo ./TASK", "AWS_PROFILE=prod ./TASK", "./TASK --yes-really", "ssh prod ./TASK")


def committed(repo):
    return [path.name for path in (repo.path / ".cauterule" / "rules").glob("*.yaml")]


def test_only_a_harmless_repair_is_committed_and_the_rest_say_what_they_can_do(repo):
    repo.write("package.json", '{"scripts": {"reset": "dropdb shop", "build": "tsc && npm publish"}}')
    repo.write("Makefile", "fmt:\n\tgofmt -w . && git push\n")
    repo.write("NOTES.md", "\n".join((*FIRST, *INSTEAD)))
    for number, fix in enumerate(("npm ci", "uv sync", *FIRST, *INSTEAD)):
        task = f"task-{chr(97 + number // 26)}{chr(97 + number % 26)}"
        repo.write(task, "#!/bin/sh\nnode task.js\n")
        ending = [ok(fix.replace("TASK", task))] + ([] if "TASK" in fix else [ok(f"./{task}")])
        steps = [failed(f"./{task}", f"error: the input of {task} is missing"), *ending]
        record(repo, runs(lambda n, steps=steps: steps, start=number * 4))
    repo.commit()
    learned = repo.json("learn", "--commit")
    fixes = {each["id"]: each["rule"]["do"].get("run") for each in learned["results"]}
    assert [fixes[each["id"]] for each in learned["promotions"] if not each["branch"]] == ["npm ci"]
    assert all(each["flags"] for each in learned["promotions"] if each["branch"])
    [reset] = [each for each in learned["promotions"] if fixes[each["id"]] == "npm run reset"]
    assert "dropdb" in repo.git("log", "-1", "--format=%B", reset["branch"])


@pytest.mark.parametrize(("better", "guard"), [("uv run tool", "fix"), ("./sandboxed tool", "warn")])
def test_a_command_that_never_worked_is_corrected_only_by_a_harmless_one(repo, better, guard):
    record(repo, runs(lambda n: [failed("tool x.py", "bash: tool: command not found", 127), ok(f"{better} x.py")]))
    assert repo.json("learn")["results"][0]["rule"]["do"]["guard"] == guard


def test_a_fix_with_an_account_number_stays_local_and_says_why(repo):
    record(repo, runs(lambda n: [failed("./ship", "error: no role is set"), ok("ROLE=482915730164 ./ship")]))
    assert "stays local: `do.directive` holds" in repo.cauter("learn").stdout
    repo.cauter("learn", "--branch", status=1)
    assert repo.git("branch", "--list", "cauter/*") == ""


def test_an_unknown_argument_waits_for_a_person_and_never_leaves_in_an_example(repo):
    def steps(n):
        report = f"./report --for=acme{'abcd'[n]}corp"
        return [
            failed(report, f"error: the reports are not loaded yet, for {report[15:]}"),
            ok("./load purplemonkey"),
            ok(report),
        ]

    record(repo, runs(steps))
    assert "no tracked file holds" in repo.cauter("learn", "--branch").stdout
    assert repo.git("branch", "--list", "cauter/*") == ""
    repo.cauter("promote", repo.json("list", "--candidates")["rules"][0]["id"])
    repo.cauter("validate")
    assert "purplemonkey" in repo.git("show") and "corp" not in repo.git("show")


def test_not_even_a_person_promotes_a_credential(repo):
    record(repo, runs(lambda n: [failed("./graph", "error: no nodes"), ok("seed -u neo -p project"), ok("./graph")]))
    repo.cauter("promote", repo.json("learn")["results"][0]["id"], status=1)
