import pytest

from cauterule_packs.instructions.origins import outdated
from cauterule_packs.instructions.policies import drafts
from cauterule_packs.project import open_project
from cauterule_packs.rules.examples import example_findings

GO, DOC = {"edit": "a.go"}, {"edit": "a.md"}


def run(*lines):
    return [{"command": line} for line in lines]


def then(*steps, **end):
    return {"steps": [{"command": each} if isinstance(each, str) else each for each in steps], **end}


# The text, what its guard stops, and what it lets be.
ENFORCED = [
    ("**Never** run `npm publish` or `make deploy`.", run("make deploy"), run("make test")),
    ("Use pnpm, not npm or yarn.", run("yarn add a"), run("pnpm add a")),
    ("Use `uv run pytest` instead of `pytest` - it is faster.", run("pytest -x"), run("uv run pytest -x")),
    ("## Never\n- Run `git push --force`", run("git push -f"), run("git push")),
    ("## Forbidden commands\nThey lose work:\n- `git stash` - hides it", run("git stash"), run("git stash list")),
    ("Never invoke `python` directly - use `uv run ...`.", run("python a.py"), run("uv run python a.py")),
    ("Do not run `rails db`.", run("bin/rails db:drop"), run("rails dbconsole")),
    ("`terraform destroy` is forbidden.", run("terraform destroy"), run("terraform plan")),
    ("Don't use `--no-verify`.", run("git commit -n -m a"), run("git commit -m a")),
    (
        "Never push directly to main.",
        run("git push origin HEAD:main"),
        [{**run("git push")[0], "given": {"branch": "a"}}],
    ),
    (
        "`uv.lock` is generated; do not edit it.",
        [{"edit": "uv.lock"}],
        [{"command": "uv lock", "changes": ["uv.lock"]}],
    ),
    ("Never edit:\n- `.snap` files", [{"edit": "a/b.snap"}], [{"read": "a/b.snap"}]),
    ("Do not modify existing files in `db/`.", [{"edit": "db/1.sql", "before": "a"}], [{"edit": "db/2.sql"}]),
    ("Never read `.env`.", run("cat .env"), [{"read": ".env.example"}]),
    ("Always run `go vet ./...` before committing Go changes.", [then(GO)], [then(DOC), then(GO, "go vet ./cmd")]),
    (
        "Never push without running `just ci`.",
        [then(GO, command="git push")],
        [then(GO, "just ci", command="git push")],
    ),
    ("After changing code, run `make check`.", [then(GO, at="finish")], [then(DOC, at="finish")]),
    (
        "## Before every commit\nCI needs:\n```\nmake fmt  # tidy\nmake lint\n```\n- Or `make x`",
        [then(GO, "make fmt")],
        [then(GO, "make fmt", "make lint")],
    ),
]
LEFT_ALONE = [
    "Use `const`, not `var`.",
    "Use `rg` instead of `grep`.",
    "Never use `any`.",
    "Never run `git push` on Fridays.",
    "Never run `make deploy`; only if I ask.",
    "Do not run `make e2e` more often than you must.",
    "Do not run `make docs` as a routine check.",
    "Run `make docs`, and `make api` when `api/` changes.",
    "Never run `pytest` directly.",
    "Run `make fmt` before committing, then `make ci` before pushing.",
    "When offline, never run `npm install`.",
    "## During a release\n- Never run `git pull`.",
    "## Don't\n- `from a import b`\n- ✅ `git pull`",
    "Don't skip the tests (`npm test`).",
    "Never assume `npm test` covers the UI.",
    "The build never touches `dist/`.",
    "Never edit generated files.",
    "A hook runs `make lint` before every commit.",
    "Run `make lint` or `make check` before committing.",
    "You may run `make fmt` before committing.",
    "For large changes, run `make e2e` before pushing.",
    "Before committing, run `git status`.",
    "Before committing, run `pytest <path>`.",
    "Before committing:\n```\nmake test\nmake bench  # optional\n```",
    "---\napplyTo: '**/*.py'\n---\nNever use `pip`.",
]


def found(repo, text, name="AGENTS.md"):
    repo.write(name, text)
    return drafts(open_project(repo.path))


def mistakes(rule, fires, silent):
    return example_findings(rule._replace(document={**rule.document, "examples": {"fires": fires, "silent": silent}}))


@pytest.mark.parametrize(("text", "fires", "silent"), ENFORCED, ids=[each[0][:30] for each in ENFORCED])
def test_a_plain_instruction_becomes_a_guard(repo, text, fires, silent):
    [rule] = found(repo, text)
    assert rule.guard == "deny" and mistakes(rule, fires, silent) == []


def test_anything_less_plain_is_left_alone(repo):
    assert [text for text in LEFT_ALONE if found(repo, text)] == []


def test_a_ban_that_a_person_may_lift_asks(repo):
    text = "- Do not run `terraform apply` without asking.\n- Never run `git commit` unless explicitly asked."
    assert [rule.guard for rule in found(repo, text)] == ["ask", "ask"]


def test_a_nested_file_speaks_for_its_folder(repo):
    paths, steps = found(repo, "- Never edit `gen/`.\n- Run `make test` before committing.", "api/AGENTS.md")
    assert mistakes(paths, [{"edit": "api/gen/a"}], [{"edit": "web/gen/a"}]) == []
    assert mistakes(steps, [then({"edit": "api/a"})], [then({"edit": "web/a"})]) == []


def test_an_ignore_file_protects_all_but_build_output(repo):
    [rule] = found(repo, "\ufeff# private\r\nnode_modules/\r\n*.key\r\n!public.key\r\n".encode(), ".cursorignore")
    assert mistakes(rule, run("cat a/b.key"), [{"read": "public.key"}, {"read": "node_modules/a.js"}]) == []


@pytest.mark.parametrize(
    ("text", "news"),
    [
        ("## Moved\n\n* **Never** run `make deploy`", None),
        ("- Never run `make deploy` on a Friday.", "has changed: AGENTS.md:1"),
        ("- Keep it short.", "gone from AGENTS.md"),
    ],
)
def test_a_rule_remembers_its_instruction(repo, text, news):
    rules = found(repo, "- Never run `make deploy`.")
    repo.write("AGENTS.md", text)
    assert [news in message for _, message in outdated(open_project(repo.path), rules)] == [True] * bool(news)
