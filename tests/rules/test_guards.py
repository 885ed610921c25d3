import json

import pytest

from cauterule_packs.rules.config import Config
from cauterule_packs.rules.event import BEFORE, Event
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.files import read_rule
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import firings, guards, match
from cauterule_packs.rules.ruleset import configured
from cauterule_packs.rules.starter import POLICIES, start_rule
from cauterule_packs.rules.stated import stated
from cauterule_packs.rules.targets import target_of
from cauterule_packs.shell.parse import parse
from tests.hooking import before, hook
from tests.rules.test_matcher import rule

DENY = {"guard": "deny"}
HEREDOC = "cat > notes <<'EOF'\n" + "pip install é\n" * 9_000 + "EOF\n"


def packed(name, do, **when):
    return rule(do, **when)._replace(id=f"p/{name}", pack="p")


@pytest.mark.parametrize(
    "line",
    [
        "python3 -W error -m pip install x",
        "uv run --with a pip install x",
        "uv --directory a run python -m pip install x",
        "npx -y pip@2 install",
        "pnpm exec pip install",
        "mise exec python@3 -- pip install x",
        "echo x | xargs pip install",
        r"find . -name '*.whl' -exec pip install {} \;",
        "poetry run sh -c 'pip install x'",
        pytest.param(HEREDOC + "pip install x", id="after a long heredoc"),
    ],
)
def test_a_guard_sees_through_runners(line):
    [firing] = guards([rule(DENY, command="pip install")], line)
    assert firing.guard_level(True) == "deny"


@pytest.mark.parametrize(
    ("command", "line"),
    [
        ("pip install", "uv pip install x"),
        ("pip install", "uv run echo pip install"),
        ("pip install", "pip install --dry-run x"),
        pytest.param("pip install", HEREDOC, id="in a long heredoc"),
        ("git clean -f", "git clean -fdn"),
        ("git push -f", "git push -f --dry-run"),
        ("git checkout -f", "git checkout -bfeature"),
    ],
)
def test_a_guard_leaves_dry_runs_and_text_alone(command, line):
    assert guards([rule(DENY, command=command)], line) == []


def test_only_an_option_makes_a_dry_run():
    assert guards([rule(DENY, command="git commit")], "git commit -n -m --dry-run")


def test_a_line_that_cannot_be_read_is_asked_about():
    line = f"echo '{'x' * 120_000}'; pip install x"
    [firing] = guards([rule(DENY, command="pip"), rule(DENY, command="make")], line)
    assert (firing.unread, firing.guard_level(True)) == (True, "ask")


@pytest.mark.parametrize(
    ("do", "line", "fires"),
    [
        ({"instead": "uv run pytest {args}"}, "uv run pytest -x", False),
        ({"instead": "uv run pytest {args}"}, "uv run pytest; pytest", True),
        ({"instead": "uv run pytest {args}"}, "python -m pytest", True),
        ({"instead": "CI=1 {command}"}, "CI=1 pytest", False),
        ({"instead": "CI=1 {command}"}, "pytest", True),
        ({"instead": "{command} -x"}, "pytest a -x", False),
        ({"instead": "{command} -x"}, "pytest a", True),
        ({"directive": "Use `uv run pytest`."}, "uv run pytest", False),
    ],
)
def test_a_guard_lets_through_what_it_asks_for(do, line, fires):
    assert bool(guards([rule(DENY | do, command="pytest")], line)) == fires


def test_unless_excuses_one_command_and_not_its_line():
    guard = rule(DENY, command="git push", unless={"command": "git push backup"})
    assert not guards([guard], "git push backup")
    assert guards([guard], "git push backup && git push origin")


@pytest.mark.parametrize(
    ("tool", "line", "fires"),
    [
        *(("read", each, True) for each in ("cat ./gen/key", "cd gen && tail -n 5 key", "wc < gen/key", "cat gen/k*")),
        *(("read", each, True) for each in ("grep -A 2 x gen/key", "cp gen/key /tmp", "git show HEAD:gen/key")),
        *(("read", each, False) for each in ("ls gen/key", "grep gen/key log", "echo x > gen/key", "cat web/gen/key")),
        *(("edit", each, True) for each in ("sed -i '' s/a/b/ gen/key", "echo x >> gen/key", "x | tee gen/key")),
        *(("edit", each, True) for each in ("cp key gen", "rm gen/key", "git mv gen/key b", "sh -c ': > gen/key'")),
        *(("read", each, True) for each in ("grep -v x gen/key", "f=gen/key; cat $f", "cat gen/{a,key}")),
        *(("read", each, True) for each in ("python -c 'open(\"gen/key\")'", "find gen -name key -exec cat {} +")),
        *(("edit", each, True) for each in ("> gen/key", 'python -c \'open("gen/key", "w")\'', "curl -o gen/key x")),
        *(("edit", each, True) for each in ("find gen | xargs sed -i s/a/b/", "for f in gen/*; do rm $f; done")),
        *(("edit", each, False) for each in ("python -c 'open(\"gen/key\")'", "find gen | xargs cat")),
        ("edit", "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: gen/key\nEOF", True),
        ("edit", "cat <<'EOF' | git apply\n--- a/gen/key\n+++ b/gen/key\nEOF", True),
        *(("edit", each, False) for each in ("sed -n 1p gen/key", "cp gen/key b", "cd .. && rm gen/key")),
        ("edit", "cat > notes <<'EOF'\nrm gen/key\nEOF", False),
    ],
)
def test_a_file_guard_covers_commands_that_plainly_name_the_file(tool, line, fires):
    assert bool(guards([rule(DENY, tool=tool, file="gen/key")], line, "")) == fires


@pytest.mark.parametrize("key", ["file", "command"])
def test_a_file_guard_covers_the_agents_own_tool(repo, key):
    guard = [rule(DENY, tool="edit", **{key: "gen/**"})]
    here = live(repo.path, repo.path)
    assert guards(guard, "src/../gen/a.py", "", "edit")
    assert guards(guard, f"rm {repo.path}/gen/a.py", "", "shell", here)
    assert not guards(guard, "gen/a.py", "", "read")
    assert not guards(guard, "generator.py", "", "edit")


def test_a_risk_guard_acts_only_where_something_is_at_stake(repo):
    def here():
        return live(repo.path, repo.path)

    rules = [
        packed("reset", DENY, risk="discards-work", command="git reset"),
        packed("any", DENY, risk="discards-work"),
    ]
    repo.write("a", "1")
    repo.git("add", "a")
    repo.git("commit", "-m", "a")
    assert guards(rules, "git reset --hard", "", situation=here()) == []
    assert [each.rule.id for each in match(rules, Event(BEFORE, command="git reset --hard"), here()).spared] == [
        "p/reset"
    ]
    repo.write("a", "2")
    for line, expected in (("sh -c 'git reset --hard'", "p/reset"), ("git restore .", "p/any")):
        assert [each.rule.id for each in guards(rules, line, "", situation=here())] == [expected]
    excepted = Config({"exceptions": [{"rule": "p/reset", "command": "git reset", "reason": "r"}]})
    assert guards([configured(each, excepted) for each in rules], "git reset --hard", "", situation=here()) == []


@pytest.mark.parametrize(
    ("guard", "config", "has_consent", "level"),
    [
        ("ask", {}, False, "ask"),
        ("ask", {"deny": ["p"]}, False, "deny"),
        ("deny", {}, True, "deny"),
        ("deny", {"deny": ["p"]}, False, "deny"),
        ("warn", {"deny": ["p"]}, True, "warn"),
        ("fix", {"deny": ["p"]}, True, "ask"),
        ("fix", {"rewrite": ["p"]}, True, "fix"),
        ("fix", {"rewrite": ["p"]}, False, "ask"),
        ("warn", {"overrides": {"p/r": {"do": {"guard": "deny"}}}}, False, "deny"),
    ],
)
def test_the_level_in_effect(guard, config, has_consent, level):
    one = configured(packed("r", {"guard": guard, "instead": "uv pip {args}"}, command="pip"), Config(config))
    assert guards([one], "pip list")[0].guard_level(has_consent) == level


@pytest.mark.parametrize(("given", "fires"), [({"branch": "wip/a"}, False), ({"branch": "main"}, True), ({}, True)])
def test_an_exception_counts_only_where_it_is_known_to_hold(given, fires):
    config = Config({"exceptions": [{"rule": "p/*", "if": {"branch": "wip/*"}, "reason": "r"}]})
    guard = configured(packed("r", DENY, command="git push"), config)
    assert bool(guards([guard], "git push", situation=stated(given))) == fires


@pytest.mark.parametrize(
    "guard",
    [
        rule(DENY, command="git push"),
        rule(DENY, risk="force-push"),
        rule(DENY | {"instead": "git push --force-with-lease {args}"}, command="git push -f"),
    ],
)
def test_a_guard_is_no_advice_for_an_unrelated_error(guard):
    assert firings([guard], "git push -f", "Could not resolve host", 128) == []


@pytest.mark.parametrize("policy", POLICIES)
def test_each_policy_starts_as_a_clean_rule_that_the_index_finds(repo, monkeypatch, policy):
    monkeypatch.chdir(repo.path)
    started = read_rule(start_rule("ours", policy).path)
    assert lint_rule(started) + example_findings(started) == []


@pytest.mark.parametrize(
    ("args", "fires"),
    [
        *((each, True) for each in ("origin +main", "origin a:refs/heads/main", "--all", "origin main --tags")),
        *((each, False) for each in ("origin main-fix", "origin fix/main", 'origin "$(git branch --show-current)"')),
    ],
)
def test_the_policy_on_main_from_another_branch(repo, monkeypatch, args, fires):
    monkeypatch.chdir(repo.path)
    policy = read_rule(start_rule("ours", "never-push-on").path)
    assert bool(guards([policy], f"git push {args}", situation=stated({"branch": "a"}))) == fires


def test_a_command_keeps_its_folder_when_its_line_is_parsed_anew():
    line = "cd web && (cd api; sudo make a); bash -c 'cd docs; make b'; npx make c"
    commands = [each for each in parse(line).reached if each.program == "make"]
    parse.cache_clear()
    assert [target_of(line, each).folder for each in commands] == ["web/api", "web/docs", "web"]


@pytest.mark.parametrize(
    ("line", "script", "fires"),
    [
        ("pnpm prisma migrate reset", None, True),
        ("pnpm --filter api prisma migrate reset --force", None, True),
        ("yarn prisma migrate reset", None, True),
        ("yarn run prisma migrate reset", None, True),
        ("yarn workspace api prisma migrate reset", None, True),
        ("bun prisma migrate reset", None, True),
        ("bun run prisma migrate reset", None, True),
        ("sh -c 'CI=1 corepack pnpm prisma migrate reset'", None, True),
        ("pnpm prisma migrate reset", "prisma", True),
        ("pnpm prisma migrate reset", "dotenv -e .env -- prisma", True),
        ("cd web && pnpm prisma migrate reset", "node tools/db.js", True),
        ("pnpm prisma migrate reset", "node tools/db.js", False),
        ("pnpm prisma migrate dev", None, False),
        ("pnpm prisma migrate reset --help", None, False),
        ("pnpm add prisma migrate reset", None, False),
        ("pnpm run prisma migrate reset", None, False),
        ("npm prisma migrate reset", None, False),
    ],
)
def test_a_guard_sees_the_binary_that_a_package_manager_runs(repo, line, script, fires):
    repo.write("package.json", json.dumps({"scripts": {"prisma": script} if script else {}}))
    repo.write("web/package.json", "{}")
    when = {"trigger": "a reset", "command": "prisma migrate reset"}
    repo.add_rule(json.dumps({"id": "a", "when": when, "do": {"directive": "Keep the data.", **DENY}}))
    assert ("Keep the data." in json.dumps(hook(repo, "claude", before("claude", repo.path, line)))) == fires


def test_a_binary_is_left_alone_where_the_rule_asks_for_it_or_it_is_a_subcommand():
    asking = rule({"instead": "pnpm prisma {args}", **DENY}, command="prisma")
    assert guards([asking], "yarn prisma db push") and not guards([asking], "pnpm prisma db push")
    assert not guards([rule(DENY, command="npm")], "yarn npm info a")
