import pytest

from cauterule_packs.instructions.origins import outdated
from cauterule_packs.instructions.policies import drafts
from cauterule_packs.project import open_project
from cauterule_packs.rules.examples import example_findings

GO, RS, DOC = {"edit": "a.go"}, {"edit": "a.rs"}, {"edit": "a.md"}
TS, PY = {"edit": "a.ts"}, {"edit": "a.py"}


def run(*lines):
    return [{"command": line} for line in lines]


def on(branch, *lines):
    return [{**each, "given": {"branch": branch}} for each in run(*lines)]


def then(*steps, **end):
    return {"steps": [{"command": each} if isinstance(each, str) else each for each in steps], **end}


# The text, what its guard stops, and what it lets be.
ENFORCED = [
    ("**Never** run `npm publish` or `make deploy`.", run("make deploy"), run("make test")),
    ("Never commit with `--no-verify`.", run("git commit --no-verify"), run("git push --no-verify")),
    ("# Go rules\n## Checks\nRun `make lint` before committing.", [then(GO, at="commit")], [then(RS, at="commit")]),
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
        [
            *on("a", "git push origin HEAD:main", "git push origin main --tags", "git push origin +refs/heads/main"),
            *on("main", 'git push origin "$(git branch --show-current)"'),
            *on("main", "git push", "git push -u origin", "git push -u origin HEAD", "git push 2>&1 | tail"),
        ],
        [*on("a", "git push"), *on("main", "git push -u origin a", "git push origin --delete a", "git push --tags")],
    ),
    (
        "NEVER force-push to `main` or `master`.",
        [*on("a", "git push -f origin master"), *on("main", "git push --force-with-lease")],
        [*on("a", "git push -f", "git push -f origin a"), *on("main", "git push")],
    ),
    ("Never amend commits; add a new one.", run("git commit -a --amend"), run("git commit -m amend")),
    ("Never run `go test` or `pytest` directly.", run("go test ./..."), run("uv run pytest")),
    ("Do not edit api/my_Types.ts, instead edit gen.rs", [{"edit": "api/my_Types.ts"}], [{"edit": "gen.rs"}]),
    ("Never edit `gen/` by hand.", run("echo a > gen/a"), run("rm -r gen && make", "git restore gen/a")),
    ("Never edit `gen/`.", run("echo a | sort > gen/a"), run("uv export | grep -v a | sort > gen/a")),
    (
        "Run `make ci` before pushing.",
        [then(GO, command="git push")],
        [then(GO, "nix develop -c gmake ci", command="git push")],
    ),
    ("Never edit go.mod directly.", [{"edit": "go.mod"}], [{"command": "go mod tidy", "changes": ["go.mod"]}]),
    ("Run `yarn lint` before committing TypeScript changes.", [then({"edit": "a.tsx"})], [then(GO)]),
    (
        "`uv.lock` is generated; do not edit it.",
        [{"edit": "uv.lock"}],
        [{"command": "uv lock", "changes": ["uv.lock"]}],
    ),
    ("Never edit:\n- `.snap` files", [{"edit": "a/b.snap"}], [{"read": "a/b.snap"}]),
    ("Do not modify existing files in `db/`.", [{"edit": "db/1.sql", "before": "a"}], [{"edit": "db/2.sql"}]),
    ("Never read `.env`.", run("cat .env"), [{"read": ".env.example"}]),
    ("Always run `go vet ./...` before committing Go changes.", [then(GO)], [then(DOC), then(GO, "go vet")]),
    (
        "Never push without running `just ci`.",
        [then(GO, command="git push")],
        [then(GO, "just ci", command="git push")],
    ),
    ("After changing code, run `make check`.", [then(GO, at="finish")], [then(DOC, at="finish")]),
    (
        "## Before every commit\nCI needs:\n```\nmake fmt  # tidy\nmake lint\n```",
        [then(GO, "make fmt")],
        [then(GO, "make fmt", "make lint")],
    ),
    ("Before committing:\n```\nmake test\nmake bench  # optional\n```", [then(GO)], [then(GO, "make test")]),
    ("## Pre-commit steps\n```\n# Check for slips\nmake lint\n```", [then(GO)], [then(GO, "make lint")]),
    ("## Before committing\nRun `make check`.", [then(GO)], [then(GO, "make check")]),
    ("Run `make ci` before committing to catch slips in the code.", [then(GO)], [then(GO, "make ci")]),
    ("## PR checklist\n- [ ] `make ci` passes", [then(GO, command="gh pr create")], [then(GO)]),
    ("## Definition of done\n- `make ci` passes", [then(GO, at="finish")], [then(GO, "make ci", at="finish")]),
    ("Run `gofmt -w .` after making changes to Go files.", [then(GO, at="finish")], [then(DOC, at="finish")]),
    ("**Package manager**: pnpm (not npm or yarn)", run("npm i"), run("pnpm i")),
    ("We use bun, not npm/yarn.", run("npm i", "yarn"), run("bun i")),
    ("Never use `pip` directly; always use `uv`.", run("pip install a"), run("uv add a", "uv pip list")),
    ("Format code with `cargo fmt` before committing, or CI will fail.", [then(RS)], [then(RS, "cargo fmt"), then(GO)]),
    ("Run `make ci` before committing.", [then(GO, DOC)], [then(DOC), then(GO, "make ci", DOC)]),
    (
        "Run `vendor/bin/pint` before committing.",
        [then({"edit": "a.php"})],
        [then({"edit": "a.php"}, "php ./vendor/bin/pint")],
    ),
    ("Run `make docs` before committing.", [then(DOC)], [then(DOC, "make docs")]),
    ("Run `go test -short ./...` before committing.", [then(GO, "go vet")], [then(GO, "go test ./...")]),
    ("Run `pnpm --filter a test` before committing.", [then(TS, "pnpm i")], [then(TS, "pnpm --filter a test")]),
    ("Run `py.test tests/` before committing.", [then(PY)], [then(PY, "uv run python -m pytest -q")]),
    ("Run `pnpm -F a test` before committing.", [then(TS)], [then(TS, "cd a && npm t")]),
    ("## Before committing\n- `make ci` - all checks (don't stop it)", [then(GO)], [then(GO, "make ci")]),
    ("We use uv, never pip.", run("pip install a"), run("uv pip install a")),
    ("Don't bypass the hooks (`--no-verify`).", run("git push --no-verify"), run("git push")),
    ("**Never** use `git rebase`, `-r`, or any rewrite (at all).", run("git rebase main"), run("git merge main")),
    ("Don't edit generated code - notably `a.pb`, and everything under `gen/`.", [{"edit": "gen/a"}], [GO]),
    ("Run `make a b` before committing.", [then(GO, "make a")], [then(GO, "make a", "make b")]),
    ("Never use npm.", run("npm ci"), run("npm view a", "npm info a", "npm ls")),
    ("Never run `eslint`, `npx eslint`, or any other linter - use ours.", run("npx eslint"), run("make lint")),
    ("Don't use `--no-verify`, don't skip tests.", run("git commit -n"), run("git commit")),
    ("Do not use npm or yarn.", run("yarn", "npm i"), run("pnpm i")),
    ("NEVER use `git push` or attempt to push to any remote.", run("git push"), run("git pull")),
    ("Do not use `--no-verify` to skip git hooks.", run("git push --no-verify"), run("git push")),
    ("Never skip pre-commit hooks (`--no-verify`).", run("git commit -n"), run("git push --no-verify")),
    ("Run `make ci` before committing.", [then(TS), then({"edit": "ci.yml"})], [then({"edit": ".gitignore"})]),
    ("After completing a task, run `make ci`.", [then(GO, at="finish")], [then(GO, "make ci", at="finish")]),
    ("`.d.ts` files are generated - never hand-edit.", [{"edit": "index.d.ts"}], [TS]),
    ("Files ending in `.snap` must not be edited.", [{"edit": "a/b.snap"}], [GO]),
    ("Never run `zed add a` or `zed embed`.", run("zed embed"), run("zed list")),
    ("Never edit generated files (`*.pb.go`, `gen/`).", [{"edit": "a.pb.go"}, {"edit": "gen/a"}], [GO]),
    ("Files in `gen/` are generated and should not be edited.", [{"edit": "gen/a"}], [GO]),
    ("## Generated files (do not edit)\n- `gen/` - from the schema", [{"edit": "gen/a"}], [GO]),
    ("Never change anything in `gen/`.", [{"command": "sh tidy.sh", "changes": ["gen/a"]}], [GO]),
]
TREE = ["api/my_Types.ts", "go.mod", "uv.lock", "a/b.snap", "db/migrations/1", "a.pb", "a.pb.go", "gen/a", "index.d.ts"]
LEFT_ALONE = [
    "# A tool\n## Phase 3: execute\nNever commit directly to main.",
    "# App\n## Swagger annotations\nRun `make api` after changes.",
    "Run `make api` after changes.\n\n## Commands\n- `make api` - after changing the handlers' comments",
    "Run `go run ./cmd/tasks lint` before committing.",
    "Run `ourtool check` before committing.",
    'Run `cargo test` before pushing.\n\n## Checks\nGo through `jail verify --command "cargo test"`.',
    "Run `dotnet test tests/A.csproj` before pushing.\n\n## Commands\n- `dotnet test`",
    "- Run `make test` before pushing.\n- If a command cannot be run, say so.",
    "Don't use `git commit --amend`.\n\n## Branches\nKeep one commit. Use `git commit --amend`.",
    "Follow `rustfmt` style - run `cargo fmt` before committing.",
    "Format with `clang-format` before committing.",
    "After making changes, run `scripts/lint`:\n```\nscripts/lint all\n```",
    "Run `make lint` before committing. If you changed the API, run `make lint-all`.",
    "Run `make test` before committing.\n\n## Notes\n`make test` currently has two failures.",
    "Prompts are in `prompts/`. After editing any `.snap`, run `make prompts`.",
    "**Important:** On macOS, use `gmake all` instead of `make all`.",
    "Never `npm`. A bare `npm install` breaks the tree.",
    "Never edit `gen/`.\n\n## Plug-ins\nAdd each to `gen/a`.",
    "Never write to `migrations/1/`.",
    "Run `go vet` before committing. If it fails, continue.",
    "## Before committing\n- `go vet` / `make lint`",
    "Never modify generated files in `gen/` (parser.c, grammar.json)",
    "## Staging - never without the user's permission\n- Do not use `git add`.",
    "`uv run python <file>` - runs a script (never use `python3`)",
    "Always use `pnpm` (not `npx`) to run the tests.",
    "Run `cargo test` before pushing. It takes an hour, so agents must not run it.",
    "Do not modify generated `.ts` files directly.",
    "Never edit `a.yml.tmpl` by hand.",
    "## Cloud specific instructions\n### Services\n- Do not run `make serve`.",
    "Never push directly to main.\n\n## Tags\n```\ngit tag v1 && git push origin main --tags\n```",
    "Named exports only - never `export default`.",
    "Run `scripts/lint all` before committing.\n\n## Tools\nIn the tools' folder:\n```\nscripts/lint -C tools all\n```",
    "## Workflow for new plug-ins\nRun `make ci` before pushing.",
    "The mirror job must be safe: never force-push.",
    "Never force-push.\n\n## Rebasing\nThen run `git push --force-with-lease`.",
    "Run `./build_and_run.sh` after making changes.",
    "Use `make golden` to renew the outputs after changes.",
    "Never edit `old/api/**`.",
    "Catching up with a shared branch: rebase, never force-push.",
    "```\nmake ci # run before committing\n```",
    "## Before committing\n- Run `make a`\n- Shortcut: `make b`",
    "## Before committing\n- `make tidy` sorts the imports.",
    "Run `make site` before committing.\n\n## Builds\nAvoid `make site` on a laptop.",
    "Never use npm.\n\n## Setup\n```\nnpm install -g pnpm\n```",
    "Run `bundle exec rake` before pushing.",
    "`/v2/orders` is frozen.",
    "Never edit `nowhere/`.",
    "Never edit `db/migrations/`.",
    "Keep to these when writing guides:\n- Run `make links` before pushing.",
    "Run `npm install --silent` before pushing.",
    "`make a` - run it (useful before committing).",
    "To see the result after making changes:\n```\nmake site\n```",
    "Use `make new NAME=a` instead of `make new a/MyThing`.",
    "Before committing, run `pytest path/to/test.py`.",
    "Never run `git checkout <file>`.",
    "Never run `yarn test` (it runs every package).",
    "Use `jq -r` for reports, not `python3 -c`.",
    "When the server is up, reload it. Never run `make build`.",
    "Never edit `gen/` - its index may be edited.",
    "- Never run `make seed`.\n  - On an empty database it is fine.",
    "- Never run `make seed`.\n- Exception: an empty database.",
    "## Before committing\n- Protobuf: `make proto`",
    "# App\n## Frontend\nRun `npm run lint` before committing.",
    "## If you change...\n- `make proto`",
    "Use `const`, not `var`.",
    "## Git: not unless asked\n- **NEVER** run `git add`, `git commit`",
    "Use `rg` instead of `grep`.",
    "Never use `any`.",
    "Never run `git push` on Fridays.",
    "Never run `make deploy`; only if I ask.",
    "Do not run `make e2e` more often than you must.",
    "Do not run `make docs` as a routine check.",
    "Run `make lint` before handing the PR off.",
    "Run `make docs`, and `make api` when `api/` changes.",
    "Never run `pytest` directly.",
    "Never amend commits to fix a hook's failure.",
    "Never amend commits (that are pushed).",
    "Never commit secrets without asking.",
    "Lock files: never commit unless asked.",
    "Never commit:\n- secrets",
    "Never edit package.json version locally.",
    "Do not modify and/or delete tests.",
    "Never run `make gen` automatically generated by a script.",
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
    "Before committing:\n```\nmake test\nmake quick  # or this\n```",
    "The hook calls `make a`, not `make b`.",
    "For tests use `make test`, not `go test`.",
    "Common slips:\n- `npm install` instead of `pnpm install`",
    "What failed: `make a`, not `make b`.",
    "Before committing, run `npm run dev` and look.",
    "Prefer `pnpm`, not `npm`.",
    "## Pre-commit checks\nThe hook runs:\n- `eslint .`",
    "## Before committing\nCI runs `make e2e`.",
    "## Docker\nWhen done, run `docker compose down`.",
    "Run `make docs` after changes to the API.",
    "```\nmake hooks # install the hook that runs before every commit\n```",
    "---\napplyTo: '**/*.py'\n---\nNever use `pip`.",
]


def found(repo, text, name="AGENTS.md"):
    repo.write(name, text)
    return drafts(open_project(repo.path))


def plant(repo, *names):
    for name in names:
        repo.write(name, "a\n")


def mistakes(rule, fires, silent):
    return example_findings(rule._replace(document={**rule.document, "examples": {"fires": fires, "silent": silent}}))


@pytest.mark.parametrize(("text", "fires", "silent"), ENFORCED, ids=[each[0][:30] for each in ENFORCED])
def test_a_plain_instruction_becomes_a_guard(repo, text, fires, silent):
    plant(repo, *TREE)
    [rule] = found(repo, text)
    assert rule.guard == "deny" and mistakes(rule, fires, silent) == []


def test_anything_less_plain_is_left_alone(repo):
    plant(repo, *TREE, "dist/a", "a.yml.tmpl")
    assert [text for text in LEFT_ALONE if found(repo, text)] == []


def test_a_commit_is_judged_by_the_current_branch_and_a_push_by_its_target(repo):
    commit, push = found(repo, "Never commit or push directly to `main`.")
    assert mistakes(commit, on("main", "git commit"), on("topic", "git commit")) == []
    elsewhere = on("main", "git push origin topic", "git push origin v1", "git push origin --delete topic")
    assert mistakes(push, [*on("main", "git push"), *on("topic", "git push origin HEAD:main")], elsewhere) == []


def test_a_check_whose_program_another_file_forbids_is_left_alone(repo):
    assert len(found(repo, "Run `vendor/bin/phpunit` before committing.")) == 1
    repo.write("CLAUDE.md", "All runs in a container. Never run `php` or `vendor/bin/*` on the host.")
    assert drafts(open_project(repo.path)) == []


def test_a_step_that_two_files_ask_for_stays(repo):
    text = "## Before every commit\nCI will fail if you skip these:\n```\nmake lint\n```"
    repo.write("CLAUDE.md", text)
    assert len(found(repo, text)) == 1


@pytest.mark.parametrize("name", ["CLAUDE.md", "web/AGENTS.md"])
def test_a_ban_on_what_another_file_orders_is_left_alone(repo, name):
    repo.write(name, "## Set-up\n```\nnpm install\n```")
    assert found(repo, "Never use npm.") == []


def test_a_file_in_an_agents_own_folder_speaks_for_the_project(repo):
    [rule] = found(repo, "Run `cargo test` before committing.", ".agents/AGENTS.md")
    assert rule.when_if["changed"] == ["*.rs"]


@pytest.mark.parametrize(("folder", "guards"), [("web", 1), ("template", 0), ("tests/fixtures/app", 0)])
def test_the_instructions_of_a_sample_project_are_not_this_ones(repo, folder, guards):
    plant(repo, f"{folder}/a.rs")
    assert len(found(repo, "Run `cargo test` before committing.", f"{folder}/AGENTS.md")) == guards


def test_a_nested_file_binds_only_work_in_its_folder(repo):
    plant(repo, "demo/capture/a.sh", "web/src/a.ts", "notes/design.md")
    repo.write(".gitignore", "dist/\n")
    assert found(repo, "Run `tsc --noEmit` before committing.", "notes/AGENTS.md") == []
    [rule] = found(repo, "- Do not modify `demo/capture/`.\n- Never edit `web/dist/**`.", "web/AGENTS.md")
    assert rule.files == ("web/dist/**",)


def test_a_rule_file_for_a_folder_asks_for_a_check_of_its_language(repo):
    plant(repo, "api/a.go", "api/Dockerfile")
    text = "---\nglobs: api/**\n---\nRun `go vet ./...` before committing."
    assert [rule.when_if["changed"] for rule in found(repo, text, ".cursor/rules/go.mdc")] == [["api/**/*.go"]]


def test_a_folder_is_not_taken_for_another_with_the_same_ending(repo):
    plant(repo, ".work/docs/plans/a.md")
    assert found(repo, "Never write to `docs/plans/`.") == []


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Run `cargo test` before committing.", "Cargo.toml", "server/Cargo.toml"),
        ("Run `bash scripts/lint.sh` before committing.", "scripts/lint.sh", "scripts/check.sh"),
        ("Run `docker compose run ci` before committing.", "compose.yaml", "Dockerfile"),
        ("Never use npm.", "pnpm-lock.yaml", "site/package-lock.json"),
    ],
)
def test_the_tree_must_agree_with_the_command(repo, text, right, wrong):
    plant(repo, wrong, *(f"src/{number}.txt" for number in range(20)))
    assert found(repo, text) == []
    (repo.path / wrong).rename(repo.path / right)
    assert len(found(repo, text)) == 1


@pytest.mark.parametrize(
    ("check", "name", "text"), [("make ci", "Makefile", "ci:\n"), ("black .", "dev.txt", "black\n")]
)
def test_a_check_that_the_project_no_longer_has_is_left_alone(repo, check, name, text):
    plant(repo, *(f"src/{number}.py" for number in range(20)))
    assert found(repo, f"Run `{check}` before committing.") == []
    repo.git("add", repo.write(name, text))
    assert len(drafts(open_project(repo.path))) == 1


@pytest.mark.parametrize(("other", "first"), [("b.ts", "*.ts"), ("b.php", "*")])
def test_a_runner_shows_the_language_only_in_a_project_that_has_no_other(repo, other, first):
    plant(repo, "a.ts", other)
    assert [rule.when_if["changed"][0] for rule in found(repo, "Run `npm run lint` before committing.")] == [first]


def test_formatting_is_left_to_a_commit_hook_that_does_it(repo):
    repo.git("add", repo.write(".husky/pre-commit", "npx prettier --write .\n"))
    text = "- Run `npm run format` before committing.\n- Run `npm test` before committing."
    assert [rule.run for rule in found(repo, text)] == ["npm test"]


def test_a_stray_script_does_not_narrow_a_check_in_an_unknown_language(repo):
    plant(repo, "site.js", *(f"src/{number}.nim" for number in range(12)))
    [rule] = found(repo, "Run `make test` before committing.")
    assert mistakes(rule, [then({"edit": "src/1.nim"})], [then({"edit": "README.md"})]) == []


def test_a_ban_that_a_person_may_lift_asks(repo):
    text = """
- Do not run `terraform apply` without asking.
- Never run `make seed` automatically.
- NEVER commit unless user asks
- Don't push or pull until asked.
- Do not amend commits; add new ones unless the user explicitly instructs otherwise.
"""
    assert [(rule.guard, *rule.commands) for rule in found(repo, text)] == [
        ("ask", "terraform apply"),
        ("ask", "make seed"),
        ("ask", "git commit"),
        ("ask", "git push", "git pull"),
        ("ask", "git commit --amend"),
    ]


@pytest.mark.parametrize(
    ("text", "instead"),
    [
        ("Do not use `npx`; use `bunx`.", ""),
        ("Never use `npm`. Use `uv run` for scripts.", ""),
        ("Never run `python` directly; use `uv run`.", "uv run python {args}"),
    ],
)
def test_another_command_is_offered_only_where_the_instruction_gives_it(repo, text, instead):
    assert [rule.instead for rule in found(repo, text)] == [instead]


def test_a_nested_file_speaks_for_its_folder(repo):
    plant(repo, "api/gen/a")
    paths, steps = found(repo, "- Never edit `gen/`.\n- Run `make test` before committing.", "api/AGENTS.md")
    assert mistakes(paths, [{"edit": "api/gen/a"}], [{"edit": "web/gen/a"}]) == []
    assert mistakes(steps, [then({"edit": "api/a"})], [then({"edit": "web/a"})]) == []


@pytest.mark.parametrize(
    ("files", "path", "fires", "silent"),
    [
        (["man/a.1", "src/man/a.rb"], "man/", "man/a.1", "src/man/a.rb"),
        (["web/src/gen/a.ts"], "src/gen/", "web/src/gen/a.ts", "web/src/a.ts"),
        (["a/gen/a", "b/gen/a"], "gen/", "b/gen/a", "b/a"),
        (["a/b/fakes/all.go"], "*/fakes/all.go", "a/b/fakes/all.go", "a/b/all.go"),
        (["web/a.ts"], "build/", "web/build/a.js", "web/a.ts"),
        (["src/build/a.py"], "build/", "build/a.py", "src/build/a.py"),
    ],
)
def test_a_path_is_placed_by_the_tree(repo, files, path, fires, silent):
    for name in (*files, ".gitignore"):
        repo.write(name, "/build/\n")
    repo.git("add", ".")
    [rule] = found(repo, f"Never edit `{path}`.")
    assert mistakes(rule, [{"edit": fires}], [{"edit": silent}]) == []


def test_a_bare_name_is_placed_by_the_folder_beside_it(repo):
    plant(repo, "api/table.py", "tests/table.py")
    [rule] = found(repo, "`api/` is what we ship. Never edit `table.py`.")
    assert rule.files == ("api/table.py",)


def test_a_guard_names_only_the_paths_that_it_covers(repo):
    plant(repo, "gen/a")
    [rule] = found(repo, "Never edit `gen/` or `gone/`.")
    assert rule.directive == "Never edit `gen/` by hand."


def test_the_few_hand_written_files_among_generated_ones_are_spared(repo):
    ban = "`gen/` is generated; never edit it."
    for name in "abcdefg":
        repo.write(f"gen/{name}.go", "// Code generated by a tool. DO NOT EDIT.\n")
    plant(repo, "gen/own.go", "gen/schema.json")
    repo.git("add", ".")
    assert [rule.files for rule in found(repo, ban)] == [("/gen/", "!/gen/own.go", "!/gen/schema.json")]
    plant(repo, *(f"gen/own{number}.go" for number in range(4)))
    assert found(repo, ban) == []


@pytest.mark.parametrize(("subject", "guards"), [("Explain the options", 0), ("Regenerate the pages", 1)])
def test_a_folder_that_the_team_edits_by_hand_gets_no_guard(repo, subject, guards):
    for name in ("docs/a.md", "docs/b.md", "docs/c.md"):
        plant(repo, name)
        repo.git("add", name)
        repo.git("commit", "-m", subject)
    assert len(found(repo, "Never edit `docs/`.")) == guards


@pytest.mark.parametrize(("name", "guards"), [("NEWS.md", 0), ("uv.lock", 1)])
def test_nor_does_one_file_that_is_committed_by_itself_unless_it_is_a_lock(repo, name, guards):
    for number in range(3):
        repo.write(name, f"{number}\n")
        repo.commit("Reword")
    assert len(found(repo, f"Never edit `{name}` by hand.")) == guards


def test_a_check_is_asked_for_when_the_language_of_its_tools_changes(repo):
    [alone] = found(repo, "Run `make lint` before committing.")
    plant(repo, "a.go", "a.ts")
    repo.write("Makefile", "lint:\n\tgolangci-lint run\n")
    [rule] = drafts(open_project(repo.path))
    assert (rule.id, rule.when_if) == (alone.id, {"changed": ["*.go"], "not": {"ran": "make lint"}})


@pytest.mark.parametrize(
    ("name", "text", "check"),
    [
        ("package.json", "{", "npm run lint"),
        ("Makefile", "include a.mk\n", "make lint"),
        ("web/Makefile", "lint:\n", "make lint"),
        ("build.gradle.kts", "", "./gradlew spotlessCheck"),
        ("scripts/verify.sh", 'ALL=(go test ./...)\n"${ALL[@]}"\n', "go test ./..."),
        ("tox.ini", "commands = mypy src\n", "mypy src"),
    ],
)
def test_a_check_is_left_alone_where_the_tasks_do_not_show_what_runs_it(repo, name, text, check):
    repo.write(name, text)
    repo.git("add", ".")
    assert found(repo, f"Run `{check}` before committing.") == []


def test_an_ignore_file_spares_templates_and_copies_of_them(repo):
    [rule] = found(repo, ".env\n.env.*\n.goreleaser.yml\n", ".aiexclude")
    silent = run("cat .env.example", "cp .env.example .env.local", "cat .goreleaser.yml")
    assert mistakes(rule, run("cat .env.local"), silent) == []


def test_an_ignore_file_protects_only_secrets(repo):
    [rule] = found(
        repo,
        "\ufeff# private\r\nnode_modules/\r\ndocs/\r\nyarn.lock\r\n*.key\r\n!public.key\r\n".encode(),
        ".cursorignore",
    )
    assert mistakes(rule, run("cat a/b.key"), [{"read": "public.key"}, {"read": "node_modules/a.js"}]) == []
    assert rule.directive == "Never read `*.key`."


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


@pytest.mark.parametrize(
    ("text", "stored_id", "trigger"),
    [
        ("Use `pnpm`, not `npm install`.", "never-run-npm-install-817a5f", "about to run `npm install`"),
        (
            "Never edit `index.d.ts` by hand.",
            "never-edit-index-d-ts-by-hand-4df024",
            "about to edit `index.d.ts` by hand",
        ),
        (
            "Run `npm test` before you commit.",
            "run-npm-test-before-you-commit-df33a3",
            "`npm test` has not passed before you commit",
        ),
    ],
)
def test_the_trigger_says_when_it_acts_and_is_no_part_of_the_id(repo, text, stored_id, trigger):
    plant(repo, *TREE)
    assert [(rule.id, rule.trigger) for rule in found(repo, text)] == [(stored_id, trigger)]


@pytest.mark.parametrize("command", ["rm -rf /", "git reset --hard", "git push --force", "chmod -R 777 ."])
def test_the_trigger_of_a_ban_is_not_taken_for_an_order(repo, command):
    assert [rule.trigger for rule in found(repo, f"Never run `{command}`.")] == [f"about to run `{command}`"]
