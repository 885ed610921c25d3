import fnmatch
import random
import re
from pathlib import Path

import pytest

from cauterule_packs.documents import load as documents
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.event import AFTER, BEFORE, EDIT, FINISH, Event
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import guards, match
from cauterule_packs.rules.older_globs import anchored
from cauterule_packs.rules.pattern_lint import pattern_findings
from cauterule_packs.rules.policy_lint import policy_findings
from cauterule_packs.rules.rule import Rule, latest
from cauterule_packs.rules.ruleset import configured
from cauterule_packs.rules.situation import NO_FILE, Done, Situation
from cauterule_packs.rules.texts import MAX_BYTES
from tests.support import CHECKOUT, rule_from

TABLE = documents.parse(documents.Source.read(Path(__file__).with_name("policies.yaml")))


def policy(guard="deny", examples=None, **when):
    document = {"format": 3, "id": "r", "when": {"trigger": "t", **when}, "do": {"directive": "d", "guard": guard}}
    document |= {"examples": examples} if examples else {}
    assert list(documents.misfits(document, "rule")) == []
    return Rule.from_document(document)


@pytest.mark.parametrize("name", TABLE)
def test_a_policy_fires_where_it_should(name):
    row = TABLE[name]
    rule = policy(examples={"fires": row["fires"], "silent": row["silent"]}, **row["when"])
    assert [f"{each.field}: {each.message}" for each in (*policy_findings(rule), *example_findings(rule))] == []


@pytest.mark.parametrize(
    ("when", "code"),
    [
        ({"adds": "x"}, "bad-combination"),
        ({"file": "a", "tool": "read", "lacks": "x"}, "bad-combination"),
        ({"file": "a", "output": "x"}, "bad-combination"),
        ({"at": "commit", "command": "git commit"}, "bad-combination"),
        ({"at": "finish", "if": {"message": "x"}}, "bad-combination"),
        ({"file": "a", "if": {"not": {"ran": "make"}}}, "bad-combination"),
        ({"command": "curl", "input": {"url": "x"}}, "bad-combination"),
        ({"tool": "WebFetch"}, "bad-combination"),
        ({"at": "finish", "paths": "src/"}, "bad-combination"),
        ({"file": "*.{js,ts}"}, "bad-glob"),
        ({"file": "!a"}, "bad-glob"),
        ({"at": "commit", "if": {"changed": "[z-a]"}}, "bad-glob"),
        ({"file": "a", "adds": {"regex": "a(?!b)"}}, "bad-regex"),
        ({"file": "a", "adds": {"regex": "a*"}}, "bad-regex"),
        ({"file": "a", "adds": {"regex": "\bword"}}, "bad-regex"),
        ({"file": "a", "adds": r"\bword"}, "not-a-regex"),
    ],
)
def test_what_cannot_work_is_reported(when, code):
    assert [each.code for each in policy_findings(policy(**when))] == [code]


def written(rule, text, moment=BEFORE, **step):
    event = Event(moment, tool=EDIT, files=["a"], content={"a": text}, changed=["a"])
    steps = [] if moment == BEFORE else [Done(changed=["a"], **step)]
    now = NO_FILE if moment == BEFORE else text.encode()
    return match([rule], event, Situation({"steps": lambda: steps, "before": lambda _: NO_FILE, "text": lambda _: now}))


def test_a_breach_has_its_line():
    [firing] = written(policy(file="*", adds="x"), "a\nx\nb\nx x\n").guards
    assert firing.places == "a:2, a:4"


def test_a_huge_file_is_asked_about_and_never_blocks_a_finish():
    rule, text = policy(file="*", adds="x"), "a" * (MAX_BYTES + 1)
    [firing] = written(rule, text).guards
    assert (firing.guard_level(True), firing.unknown) == ("ask", ("a: it is larger than 16 MiB",))
    found = written(rule, text, FINISH)
    assert (len(found.guards), len(found.undecided)) == (0, 1)


def test_a_pattern_that_does_not_compile_asks_and_says_why():
    bad, event = {"regex": "("}, Event(BEFORE, tool="fetch", arguments={"url": "a"})
    found = [
        *written(policy(file="*", adds=bad), "a").guards,
        *match([policy(tool="fetch", input={"url": bad})], event).guards,
    ]
    assert [(each.guard_level(True), "does not compile" in each.unknown[0]) for each in found] == [("ask", True)] * 2


def test_a_pattern_that_would_backtrack_does_not():
    assert written(policy(file="*", adds={"regex": "(a+)+$"}), "a" * 100_000 + "b").guards == []
    assert not is_under("a" * 200, ["*a" * 30 + "b"])


@pytest.mark.parametrize("moment", [AFTER, FINISH])
def test_what_a_person_allowed_is_not_stopped_later(moment):
    rule = policy("ask", file="*", adds="x")
    assert [each.guard_level(True) for each in written(rule, "x", moment).guards] == ["deny"]
    assert written(rule, "x", moment, allowed=["r"]).guards == []


def test_a_rule_that_is_raised_means_the_same():
    when = {"trigger": "t", "tool": "edit", "command": "src/*.py", "paths": "web", "unless": {"file": ".env"}}
    old = {"id": "r", "when": when, "do": {"directive": "d", "guard": "deny"}}
    assert latest(old)["when"]["file"] == ["src/**/*.py"]
    assert Rule.from_document(latest(old)).meaning_key == Rule.from_document(old).meaning_key


def test_an_older_glob_keeps_its_reach():
    def was_under(path, glob):
        stem = glob.removeprefix("./").removesuffix("/**").strip("/")
        return any(fnmatch.fnmatchcase(f"{path}/", f"{each}/*") for each in (stem, stem.replace("**/", "")))

    chance = random.Random(1)
    for _ in range(400):
        glob = "/".join(chance.choices(["a", "b", "*", "*a", "a*", "a*b", "!a"], k=chance.randint(1, 3)))
        glob = chance.choice(["", "./", "/", "**/"]) + glob
        for _ in range(30):
            path = "/".join(chance.choices(["a", "b", "ab", "ba", "!a"], k=chance.randint(1, 4)))
            assert is_under(path, anchored([glob])) == was_under(path, glob), (glob, path, anchored([glob]))


MANUAL = (CHECKOUT / "docs/reference/policies.md").read_text()


@pytest.mark.parametrize("row", re.findall(r"(?m)\| `(\{.*|\w+: .*)` \|$", MANUAL.partition("## Keys")[0]))
def test_the_manuals_recipes_are_valid(row):
    rule = policy(**documents.parse(documents.Source("r", row.replace("\\|", "|"))))
    assert [*policy_findings(rule), *pattern_findings(rule)] == []


@pytest.mark.parametrize("text", re.findall(r"(?s)```yaml\n(.*?)```", MANUAL))
def test_the_manuals_rules_pass_their_examples(text):
    assert lint_rule(rule_from(text)) + example_findings(rule_from(text)) == []


@pytest.mark.parametrize("rule_format", [2, 3])
@pytest.mark.parametrize(("config_format", "fires"), [(2, False), (3, True)])
def test_the_configs_globs_are_read_in_its_own_format(rule_format, config_format, fires):
    rule = rule_from(
        f"{{format: {rule_format}, id: r, when: {{trigger: t, tool: edit, file: a}}, do: {{directive: d, guard: ask}}}}"
    )

    def fires_with(**settings):
        return bool(guards([configured(rule, Config({"format": config_format, **settings}))], "a/b/c", "", EDIT))

    assert fires_with(overrides={"r": {"when": {"file": "c"}}}) == fires
    assert fires_with(exceptions=[{"rule": "r", "file": "c"}]) != fires


@pytest.mark.parametrize(
    ("command", "stops"),
    [
        ("grep -r TOKEN .", True),
        ("grep -r TOKEN private/deep", True),
        ("grep -r TOKEN web", False),
        ("grep -r SAMPLE .", False),
        ("rg TOKEN", False),
        ("git grep TOKEN", False),
        ("git grep --no-index TOKEN", True),
        ("git grep PASSWORD", True),
        ("git grep -n -e PASSWORD HEAD -- web", True),
        ("cd web && git grep 'OTHER\\|PASSWORD' -- '*.txt'", True),
        ("git grep PASSWORD main", True),
        ("git grep -l PASSWORD", False),
        ("git grep PASSWORD -- '*.py'", False),
        ("git grep PASSWORD private", False),
        ("git grep OTHER", False),
    ],
)
def test_a_search_of_ignored_folders_or_by_git(repo, command, stops):
    repo.write(".gitignore", "private/\nnode_modules/\n")
    repo.write("private/deep/.env", "TOKEN=1\n")
    repo.write("node_modules/a/.env", "SAMPLE=1\n")
    repo.write("web/keys.txt", "PASSWORD=1\n")
    repo.commit()
    rule = policy(tool="read", file=[".env", "keys.txt"])
    event = Event(BEFORE, cwd=str(repo.path), command=command)
    assert bool(match([rule], event, live(repo.path, repo.path)).guards) == stops


def test_a_search_of_the_real_tree(repo):
    repo.write(".gitignore", ".env\n")
    repo.write("web/.env", "TOKEN=1\n")
    repo.write("web/keys.txt", "PASSWORD=1\n")
    rule = policy(tool="read", file=[".env", "keys.txt"])

    def stops(**fields):
        return bool(
            match(
                [rule], Event(BEFORE, cwd=str(repo.path / "web"), **fields), live(repo.path / "web", repo.path)
            ).guards
        )

    assert [stops(command=f"grep -r {word} ..") for word in ("TOKEN", "PASSWORD", "OTHER")] == [True, True, False]
    assert [stops(tool="read", arguments={"pattern": word}) for word in ("TOKEN", "PASSWORD")] == [False, True]
