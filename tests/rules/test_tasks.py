import json
import time

import pytest

from cauterule_packs.rules.event import BEFORE, Event
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import match
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.situation import Done


def scripts(**named):
    return {"package.json": json.dumps({"scripts": {name.replace("_", ":"): line for name, line in named.items()}})}


# The project's files, the check, runs that do it, and runs that do not.
CHECKS = [
    ({}, "npm run lint", ["pnpm lint", "yarn run lint", "bun lint", "npx turbo run lint"], ["pnpm add lint"]),
    ({}, "pnpm test", ["npm t", "bun run test"], ["bun test", "test -f a"]),
    ({}, "uv run pytest", ["pytest -q", "poetry run pytest"], ["uv run ruff check"]),
    ({}, "eslint", ["yarn eslint src"], ["yarn add eslint"]),
    ({}, "swiftlint lint", ["swiftlint --strict"], ["swiftformat ."]),
    ({}, "melos analyze", ["melos run analyze"], ["melos run format"]),
    ({}, "cargo test", ["cargo nextest run"], ["cargo check"]),
    ({}, "cargo check", ["cargo clippy", "cargo +nightly check"], ["cargo fmt"]),
    ({}, "gofmt", ["go fmt ./...", "gofumpt -w ."], ["go vet"]),
    ({"justfile": "t *more:\n  uv run py.test {{ more }}\n"}, "py.test", ["just t"], ["just a"]),
    ({"Makefile": "a:\n\tgo test ./cmd/...\nb:\n\tgo test ./b\n"}, "go test ./...", ["make a"], ["make b"]),
    (scripts(lint="eslint", web="cd web && npm run lint"), "npm run lint", ["npx eslint"], ["npm run web"]),
    ({"script/test": "#!/bin/sh\nrspec\n"}, "rspec", ["script/test"], ["test -f a"]),
    ({}, "make a b", ["make b && make a"], ["make a"]),
    ({}, "go test", ["go test ./other -run TestOne"], ["cd /srv/other && go test"]),
    ({}, "go test ./...", ["go test", "go test ./cmd/..."], ["go test ./other", "go test ./... -run TestOne"]),
    ({}, "gofmt .", ["gofmt -l cmd/a.go", "gofmt -w ."], ["gofmt -l b.go", "gofmt -l /srv/other"]),
    ({"Makefile": "vet: a b\nci: vet\n"}, "make vet", ["make ci", "make a && make b"], ["make a"]),
    ({"Makefile": "vet: a\r\n\t$(X) b\r\nci:\r\n\t$(MAKE) vet\r\n"}, "make vet", ["make ci"], ["make a"]),
    ({"Makefile": "GO ?= go\na:\n\t@$(GO) vet ./...\nb:\n\techo go vet\n"}, "go vet", ["make a"], ["make b"]),
    ({"Makefile": "a:\nifdef B\n\techo\nelse\n\tpytest\nendif\nb:\n\techo\n"}, "pytest", ["make a"], ["make b"]),
    ({"Makefile": "a: b\nb: a\n"}, "make a", ["make b"], ["make c"]),
    ({"justfile": "alias l := lint\nlint:\n  ruff check\n"}, "just l", ["just lint", "ruff check"], ["just fmt"]),
    (scripts(lint="eslint .", ci="npm run lint && tsc"), "npm run lint", ["yarn ci", "npx eslint ."], ["tsc"]),
    (
        scripts(lint="eslint src", lint_fix="eslint --fix src", all="run-s lint:*"),
        "yarn lint",
        ["yarn all"],
        ["yarn t"],
    ),
    (
        scripts(a="tsx a.ts", b="tsx b.ts", c="run-s b", d="concurrently 'npm run a' npm:b"),
        "npm run a",
        ["npm run d", "npx tsx a.ts"],
        ["npm run b", "npm run c"],
    ),
    (scripts(test="vitest run"), "npm test", ["npx vitest"], ["npx vitest run b.test.ts", "npx vitest -t one"]),
    (scripts(ok="./scripts/a.sh") | {"scripts/a.sh": "set -e\nmypy\n"}, "mypy", ["pnpm ok", "sh scripts/a.sh"], ["a"]),
    ({"cmd/package.json": scripts(ci="tsc")["package.json"]}, "tsc", ["cd cmd && npm run ci"], ["npm run a"]),
    ({"mise.toml": "tasks.a.run = 'go vet'\ntasks.ci.depends = ['a']"}, "go vet", ["mise ci"], ["mise run b"]),
    (
        {"Taskfile.yml": "tasks: {a: {cmds: [go vet]}, ci: {cmds: [{task: a}]}}"},
        "task a",
        ["task ci", "go vet"],
        ["task b"],
    ),
    ({"composer.json": '{"scripts": {"a": "phpstan", "ci": ["@a"]}}'}, "composer a", ["composer ci"], ["composer b"]),
    ({"deno.jsonc": '{"tasks": {/* CI */ "a": "deno lint", // all\n}}'}, "deno lint", ["deno task a"], ["deno task b"]),
    ({"package.json": "{", "Taskfile.yml": "[", "mise.toml": "tasks = 1"}, "go vet", ["go vet"], ["npm run a"]),
]


def is_stopped(folder, check, *steps, line="git push"):
    when = {"trigger": "a push", "command": "git push", "if": {"not": {"ran": check}}}
    rule = Rule.from_document({"format": 3, "id": "a", "when": when, "do": {"directive": "Check.", "guard": "deny"}})
    situation = live(folder, folder, steps=lambda: [Done(changed=["cmd/a.go"]), *steps])
    return bool(match([rule], Event(BEFORE, cwd=str(folder), command=line), situation).guards)


@pytest.mark.parametrize(("files", "check", "enough", "too_little"), CHECKS, ids=[each[1] for each in CHECKS])
def test_a_check_has_run_under_any_of_its_names(tmp_path, files, check, enough, too_little):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    assert [line for line in enough + too_little if is_stopped(tmp_path, check, Done(line))] == too_little


def test_a_task_that_failed_has_run_nothing_and_undoes_nothing(tmp_path):
    (tmp_path / "Makefile").write_text("ci: lint test\n")
    failed = Done("make ci", passed=False)
    assert is_stopped(tmp_path, "make lint", failed) and not is_stopped(
        tmp_path, "make lint", Done("make lint"), failed
    )


def test_a_run_in_another_repository_does_not_count(tmp_path):
    assert is_stopped(tmp_path, "make lint", Done("make lint", cwd="/srv/other"))
    assert is_stopped(tmp_path, "make lint", line="(cd /srv/other && make lint) && git push")
    assert not is_stopped(tmp_path, "make lint", Done(f"cd {tmp_path} && make lint", cwd="/srv/other"))


def test_thousands_of_tasks_do_not_hold_a_call_up(tmp_path):
    running, others = "".join(f"a{n}: test\n" for n in range(300)), "".join(f"b{n}: c\n" for n in range(9_000))
    (tmp_path / "Makefile").write_text(f"test:\n\tpytest\n{running}{others}")
    (tmp_path / "package.json").write_text(json.dumps({"scripts": {f"t{n}": "x" for n in range(15_000)}}))
    start = time.process_time()
    assert is_stopped(tmp_path, "pytest", Done("make b1")) and not is_stopped(tmp_path, "pytest", Done("make a299"))
    assert time.process_time() - start < 10
