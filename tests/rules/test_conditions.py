import json
import sys

import pytest

from cauterule_packs import bundled
from cauterule_packs.rules import situation
from cauterule_packs.rules.conditions import CHECKS
from cauterule_packs.rules.git_states import STATES
from cauterule_packs.rules.live import live as live_situation
from cauterule_packs.rules.matcher import firings, guards
from cauterule_packs.rules.situation import UNKNOWN
from cauterule_packs.rules.stated import stated
from tests.rules.test_matcher import rule


def truth(conditions, where, line="make all", output="no thing here"):
    found = firings(
        [rule(command=["make", "git"], output="no {it} here", **{"if": conditions})], line, output, 1, situation=where
    )
    return bool(found) and (found[0].is_sure or None)


def live(repo, folder=""):
    return live_situation(repo.path / folder, repo.path)


@pytest.mark.parametrize(
    ("conditions", "folder", "line", "holds"),
    [
        ({"file": "uv.lock"}, "web/src", "make", True),
        ({"file": "./uv.lock"}, "web", "make", False),
        ({"file": "./uv.lock"}, "web", "cd .. && make", True),
        ({"file": "/package.json"}, "web", "make", False),
        ({"file": "package.json"}, "", "make", False),
        ({"file": "package.json"}, "", "(cd web); make", False),
        ({"file": "package.json"}, "", "make -C web", True),
        ({"file": "package.json"}, "", "cd $WEB && make", None),
        ({"file": "**/{it}.*"}, "", "make", True),
        ({"file": "w*/src"}, "", "make", True),
        ({"file": "outside"}, "", "make", False),
        ({"file": "package.json", "contains": '"{it}"'}, "web", "make", True),
        ({"file": "package.json", "contains": ["a{it}", "other"]}, "web", "make", False),
        ({"program": "git", "not": {"program": "no-such-program"}}, "", "make", True),
        ({"os": ["linux", "macos"]}, "", "make", sys.platform != "win32"),
    ],
)
def test_files_and_programs(repo, conditions, folder, line, holds):
    repo.write("uv.lock", "")
    repo.write("web/src/thing.ts", "")
    (repo.path / "web/package.json").write_text('{"Thing": 1}', encoding="utf-16")
    (repo.path.parent / "outside").touch()
    assert truth(conditions, live(repo, folder), line) is holds


def test_a_capture_is_never_a_glob(repo):
    repo.write("thing", "")
    assert truth({"file": "{it}"}, live(repo), output="no * here") is False


def test_a_glob_that_looks_too_long_is_unknown(repo, monkeypatch):
    monkeypatch.setattr("cauterule_packs.rules.live.MAX_ENTRIES", 2)
    for name in "abc":
        repo.write(f"{name}/x", "")
    assert truth({"file": "**/missing"}, live(repo)) is None


def test_the_states_of_a_real_repository(repo, tmp_path):
    def states():
        return {name for name in STATES if truth({"git": name}, live(repo))}

    def commit(name, text, *options):
        repo.write(name, text)
        repo.git("add", name)
        repo.git("commit", "-m", text, *options)

    commit("a", "first")
    repo.git("branch", "-M", "main")
    repo.git("init", "--bare", str(tmp_path / "remote.git"))
    repo.git("remote", "add", "origin", str(tmp_path / "remote.git"))
    commit("a", "second")
    repo.git("push", "-u", "origin", "main")
    assert states() == set()
    names = {"branch": "ma*", "upstream": "origin/{current}", "remote": "origin", "ref": "refs/remotes/origin/main"}
    assert truth(names, live(repo))
    assert not any(truth({key: "{it}"}, live(repo)) for key in names)
    repo.write("a", "edited")
    repo.write("new/b", "")
    assert states() == {"dirty", "unstaged", "untracked"}
    repo.git("add", "-A")
    assert states() == {"dirty", "staged"}
    commit("a", "amended", "--amend")
    assert states() == {"rewritten"}
    with pytest.raises(AssertionError):
        repo.git("merge", "origin/main")
    assert states() >= {"conflicts", "in-progress"}
    commit("a", "merged")
    assert states() == {"local-merges"}
    repo.git("tag", "v2")
    assert states() == {"local-merges", "tagged"}
    repo.git("-c", "sequence.editor=echo break >", "rebase", "-i", "HEAD")
    assert "in-progress" in states()
    repo.git("rebase", "--abort")
    repo.git("remote", "add", "other", ".")
    repo.git("worktree", "add", "--detach", str(tmp_path / "second"))
    repo.git("switch", "--detach")
    assert states() == {"several-remotes", "worktrees", "detached"}
    repo.git("clone", "--depth=1", "-b", "main", (tmp_path / "remote.git").as_uri(), "inner")
    assert truth({"all": [{"git": "shallow"}, {"git": "single-branch"}]}, live(repo), "git -C inner pull")


@pytest.mark.parametrize(
    ("conditions", "line", "holds"),
    [
        ({"branch": "main"}, "make", None),
        ({"not": {"branch": "main"}}, "make", None),
        ({"branch": "main", "args": "other"}, "make all", False),
        ([{"branch": "main"}, {"args": "all"}], "make 'all'", True),
        ({"any": [{"args": ""}, {"args": "* *"}]}, "make all", False),
        ({"args": "all"}, "make $T", None),
        ({"line": "last"}, "./configure && make | tail", True),
        ({"line": "last"}, "make && ./install", False),
        ({"line": "alone"}, "./configure && make", False),
        ({"command": "cmake"}, "cmake . && make", True),
        ({"output": "{it} {other}"}, "make", True),
        ({"output": "{it} there"}, "make", False),
    ],
)
def test_an_old_transcript_knows_only_the_step(conditions, line, holds):
    assert truth(conditions, UNKNOWN, line) is holds


def test_a_fix_is_given_only_where_its_conditions_are_known_to_hold():
    install = rule({"run": "pnpm install", "if": {"program": "pnpm"}}, command="npm test")

    def fired(where):
        [firing] = firings([install], "npm test", "", 1, situation=where)
        return firing.fix, firing.assumed_fix, firing.unknown

    assert fired(stated({"programs": "pnpm"})) == ("pnpm install", "pnpm install", ())
    assert fired(stated({"programs": []})) == (None, None, ())
    assert fired(UNKNOWN) == (None, "pnpm install", ("program",))


@pytest.mark.parametrize(
    ("ran", "line", "stopped"),
    [
        (["python -m pytest -q"], "git commit", False),
        (["echo pytest", "pytest --help"], "git commit", True),
        ([], "pytest && git commit", False),
        ([], "pytest; git commit", True),
        ([], "git commit && pytest", True),
        (["pytest"], "sed -i s/a/b/ x.py && git commit", True),
    ],
)
def test_ran_counts_the_lines_own_earlier_commands(ran, line, stopped):
    guard = rule({"guard": "deny"}, command="git commit", **{"if": {"not": {"ran": "pytest"}}})
    assert bool(guards([guard], line, situation=stated({"ran": ran}))) == stopped


def test_nothing_is_looked_at_before_the_patterns_match():
    untouchable = situation.Situation({"branch": pytest.fail})

    assert truth({"branch": "main"}, untouchable, output="another error") is False


def test_the_schemas_list_the_conditions_that_the_code_has():
    ours = json.loads((bundled.SCHEMAS / "rule.schema.json").read_text())["definitions"]
    assert set(ours["condition"]["properties"]) == {*CHECKS, "contains", "not", "all", "any"}
    assert set(ours["git-state"]["enum"]) == set(STATES)
