"""A rule's tests beside it: as they are written, and where an installed pack gets them from."""

import random

import pytest

from cauterule_packs.documents.load import Source, dump, parse
from cauterule_packs.packs.install import install
from cauterule_packs.packs.tests import with_tests
from cauterule_packs.rules.pack_file import PackFile, pack_file_bytes
from cauterule_packs.rules.rule_tests import without_tests
from cauterule_packs.rules.ruleset import load_rules
from tests.packs.shop import empty_cache, rule, rule_ids

GUARD = "id: a\nwhen: {trigger: a deploy, command: make deploy}\ndo: {directive: Ask., guard: ask, policy: true}\n"
EXAMPLES = "examples:\n  fires:\n    - command: make deploy\n"
SCENARIO = "scenario:\n  from: [base, more]\n  setup: echo own\n  command: make deploy\n"


def write_pack(repo, folder, tests=EXAMPLES + SCENARIO):
    repo.write(f"{folder}/pack.yaml", "name: web\nversion: 1.0.0\n")
    repo.write(f"{folder}/rules/a.yaml", GUARD)
    repo.write(f"{folder}/rules/a.test.yaml", tests)
    repo.write(f"{folder}/fixtures/base.sh", b"\xef\xbb\xbfecho base\r\n")
    repo.write(f"{folder}/fixtures/more.sh", "echo more")


@pytest.fixture
def web(shop):
    web = shop.pack("web")
    write_pack(web, ".")
    web.commit()
    web.git("tag", "v1.0.0")
    return web


def test_an_install_holds_no_test_and_they_come_by_the_pin(repo, project, web, home):
    install(project, [web.url])
    assert "examples" not in (project.packs_folder / "web.rules.lock").read_text()
    web.release("1.1.0")
    empty_cache(home)
    (found,) = with_tests(load_rules(project).active, fetch=True)
    assert found.rule.scenarios[0].setup == "echo base\necho more\necho own"
    assert repo.json("pack", "info", "web")["rules"][0]["proof"] == "examples"


def test_tests_in_the_rules_own_file_are_left_out_and_found_again(repo, project, shop):
    install(project, [shop.pack("web", "1.0.0", rules={"a": GUARD + EXAMPLES}).url])
    assert "examples" not in (project.packs_folder / "web.rules.lock").read_text()
    assert repo.json("replay", "web/a")["results"][0]["verdict"] == "pass"


def test_where_they_are_gone_the_verdict_names_pack_update(repo, project):
    write_pack(repo, "team", EXAMPLES)
    install(project, [str(repo.path / "team")])
    repo.cauter("replay", "web")
    repo.write("team/rules/b.yaml", rule("b"))
    said = repo.cauter("replay", "web", status=1).stdout
    assert "inconclusive" in said and "cauter pack update web" in said


@pytest.mark.parametrize(
    ("tests", "line", "words"),
    [
        (EXAMPLES + "    - command: make all\n", 4, "make all"),
        (EXAMPLES + SCENARIO.replace("more", "nothing"), 5, "no fixture `nothing`"),
        (EXAMPLES + SCENARIO.replace("more", "../../x"), 5, "no fixture"),
        (EXAMPLES + "do: {directive: Other.}\n", 4, "unknown key `do`"),
        ("scenario:\n  setup: x\n", 1, "lacks the key `command`"),
    ],
)
def test_a_fault_in_the_tests_is_named_in_their_file(repo, tests, line, words):
    write_pack(repo, "team", tests)
    (problem,) = [each for each in repo.json("validate", "team", status=1)["problems"] if words in each["message"]]
    assert (problem["path"], problem["line"]) == ("team/rules/a.test.yaml", line)


def test_a_projects_own_rule_has_them_beside_it_and_takes_them_into_a_pack(repo):
    write_pack(repo, ".cauterule", EXAMPLES)
    (repo.path / ".cauterule/pack.yaml").unlink()
    repo.write(".cauterule/rules/npm.test.yaml", rule("npm.test"))
    assert rule_ids(repo) == ["a", "npm.test"]
    assert repo.json("replay", ".cauterule/rules/a.test.yaml")["results"][0]["verdict"] == "pass"
    repo.cauter("pack", "move", "a", "--into", "team")
    assert (repo.path / "team/rules/a.test.yaml").read_text() == EXAMPLES
    assert rule_ids(repo) == ["npm.test", "team/a"] and not list(repo.path.glob(".cauterule/rules/a.*"))


def test_any_rule_text_comes_back_from_the_one_file():
    dice = random.Random(6)
    pieces = ["--- # rules/x.yaml", "\n", " ", "examples:", "...", "é", "#", "a", "\t", "%", "\u2028", "\x0c"]
    for _ in range(300):
        text = "".join(dice.choices(pieces, k=6))
        document = {"id": "a", "do": {"directive": text}, **dice.choice([{}, {"examples": [text]}])}
        written = dice.choice(["", "---\n", "--- # rules/b.yaml\n"]) + dump(document)
        files = {"LICENSE": text.encode(), "rules/a.yaml": written.encode(dice.choice(["utf-8-sig", "utf-16"]))}
        held = PackFile.parse(Source.decode("", pack_file_bytes(files, "sha256:0").replace(b"\n", b"\r\n")))
        assert held.is_as_written and list(held.parts) == list(files)
        assert parse(held.parts["rules/a.yaml"]) == without_tests(document)


def test_examples_are_written_from_what_the_scenarios_print(repo):
    repo.write(
        ".cauterule/rules/a.yaml",
        "id: a\nwhen: {trigger: no folder, command: sh, output: no folder}\ndo: {directive: Make., run: mkdir out}\n",
    )
    fixture = repo.write(".cauterule/fixtures/script.sh", "echo 'test -d out || { echo no folder; exit 3; }' > b.sh\n")
    tests = repo.write(
        ".cauterule/rules/a.test.yaml",
        "examples:\n  fires:\n    - {command: sh old.sh, output: no folder}  # an older wording\n"
        "    - {command: sh b.sh, output: pasted wrongly}\n"
        "scenario:\n  - {from: script, command: sh b.sh, check: test -d out}\n"
        "  - {name: other, command: sh -c 'echo other; exit 1', expect: silent}\n",
    )
    arguments = ("replay", "a", "--update-examples", "--no-sandbox")
    repo.cauter(*arguments)
    fixture.write_text(fixture.read_text().replace("folder", "folder here"))
    repo.cauter(*arguments)
    examples = parse(Source.read(tests))["examples"]
    assert [(each["output"], each.get("exit")) for each in examples["fires"]] == [
        ("no folder", None),
        ("no folder here\n", 3),
    ]
    assert [each["output"] for each in examples["silent"]] == ["other\n"] and "# an older wording" in tests.read_text()
    assert "Updated" not in repo.cauter(*arguments).stderr
