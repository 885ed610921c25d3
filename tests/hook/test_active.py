import os
import shutil

import pytest

from cauterule_packs.files import locked
from cauterule_packs.hook import active
from cauterule_packs.hook.active import ActiveRules, active_rules
from cauterule_packs.project import open_project
from cauterule_packs.rules import loading, ruleset
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.event import AFTER, BEFORE, Event
from cauterule_packs.rules.files import read_rules
from cauterule_packs.rules.matcher import firings, guards
from cauterule_packs.rules.official import bundled_rules
from tests.hooking import NO_YARN, QUIET, UPSTREAM, UPSTREAM_ERROR, eventually, with_rules

CONFLICT = "<<<<<<< HEAD\ntags: [a]\n=======\ntags: [b]\n>>>>>>> topic\n"


@pytest.fixture(params=["watched", "looked at"])
def project(repo, request, monkeypatch):
    monkeypatch.setattr(active, "WATCHED_FROM", 0 if request.param == "watched" else 1000)
    return open_project(with_rules(repo).path)


def settled(project):
    """Until the clock has moved on from the last write, the rules are read again for each call."""
    eventually(lambda: active_rules(project) is active_rules(project), "rules that are kept")


def failed(line, output, tool="shell"):
    return Event(AFTER, command=line, tool=tool, output=output)


def coming(line):
    return Event(BEFORE, command=line)


def directives(project):
    return [rule.directive for rule in active_rules(project).advice_for(failed("git push", UPSTREAM_ERROR))]


def guard_ids(project):
    return [rule.id for rule in active_rules(project).guards_for(coming("yarn add x"))]


def test_the_lookup_leaves_out_no_rule_that_the_matcher_fires():
    rules = ruleset.active(bundled_rules(), Config({}))
    kept = ActiveRules(ruleset.RuleSet(rules, rules, Config({}), []))
    examples = [(rule, each) for rule in rules for kind in ("fires", "silent") for each in rule.examples(kind)]
    disguised = ['g"i"t pu\\sh', "sudo /usr/bin/git -C x 'push' | tail", "bash -lc 'git push'", "git $'\\x70ush'"]
    # Each example is tried on its own rule, and one in twenty on all the rules.
    steps = [
        (each.command, each.output, each.exit, each.tool or rule.tool, [rule] if number % 20 else rules)
        for number, (rule, each) in enumerate(examples)
    ]
    shouted = f"\x1b[31m{UPSTREAM_ERROR.upper()}".replace(" ", " \n")
    fired = 0
    for line, output, exit, tool, tried in steps + [(line, shouted, 1, "shell", rules) for line in disguised]:
        expected = {each.rule.id for each in firings(tried, line, output, exit, tool)}
        assert expected <= {rule.id for rule in kept.advice_for(failed(line, output, tool))}, line
        assert {each.rule.id for each in guards(tried, line)} <= {rule.id for rule in kept.guards_for(coming(line))}
        fired += bool(expected)
    assert fired > 100


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_an_edit_in_place_is_seen_though_size_and_time_are_kept(project, tmp_path, link):
    path = project.rules_folder / "upstream.yaml"
    if link:
        link(path.rename(tmp_path / "elsewhere.yaml"), path)
        path = tmp_path / "elsewhere.yaml"
    settled(project)
    for word in ("Give", "Tell", "Show"):
        status = path.stat()
        path.write_text(UPSTREAM.replace("Name", word))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        assert directives(project) == [f"{word} the upstream the first time."]


def test_an_edit_by_a_hard_link_that_was_made_later_is_seen(project, tmp_path):
    settled(project)
    os.link(project.rules_folder / "upstream.yaml", tmp_path / "elsewhere.yaml")
    (tmp_path / "elsewhere.yaml").write_text(UPSTREAM.replace("Name", "Give"))
    assert directives(project) == ["Give the upstream the first time."]


def test_personal_rules_hold_when_the_dotfiles_that_a_link_leads_to_are_moved(project, tmp_path, monkeypatch):
    (rules := tmp_path / "dotfiles/cauterule/rules").mkdir(parents=True)
    (rules / "mine.yaml").write_text(NO_YARN.replace("id: no-yarn", "id: mine"))
    (project.rules_folder / "no-yarn.yaml").unlink()
    (link := tmp_path / "settings").symlink_to("dotfiles")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(link))
    settled(project)
    (tmp_path / "dotfiles").rename(tmp_path / "moved")
    link.unlink()
    link.symlink_to("moved")
    assert guard_ids(project) == ["user:mine"]


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("rules/upstream.yaml", None, 0),
        ("config.yaml", "disable: [upstream]", 0),
        ("rules/second.yml", UPSTREAM.replace("id: upstream", "id: second"), 2),
        ("packs/team/rules/upstream.yaml", UPSTREAM, 2),
        ("packs/old/upstream.yaml", UPSTREAM, 2),
    ],
)
def test_any_change_is_seen_on_the_next_call(repo, project, name, text, count):
    settled(project)
    if text is None:
        (project.folder / name).unlink()
    else:
        repo.write(f".cauterule/{name}", text)
    assert len(directives(project)) == count


def test_a_folder_that_takes_the_place_of_the_rules_is_seen(repo, project):
    settled(project)
    project.folder.rename(repo.path / "aside")
    repo.add_rule(UPSTREAM.replace("Name", "Give"))
    assert directives(project) == ["Give the upstream the first time."]


def test_only_the_changed_file_is_parsed_again(repo, project, monkeypatch):
    settled(project)
    read, read_rules = [], loading.read_rules
    monkeypatch.setattr(loading, "read_rules", lambda path, pack: read.append(path.name) or read_rules(path, pack))
    repo.add_rule(NO_YARN + "tags: [js]\n")
    assert loading.load_rules(project) == ruleset.load_rules(project)
    assert read == ["no-yarn.yaml"]


def test_rules_are_found_where_the_cache_is_damaged_or_cannot_be_stored(project):
    settled(project)
    good = project.index_file.read_bytes()
    for damaged in (b"", b"junk", good[:-1], bytes(len(good))):
        project.index_file.write_bytes(damaged)
        assert loading.load_rules(project) == ruleset.load_rules(project)
    shutil.rmtree(project.worktree_state)
    project.worktree_state.write_text("a file in the folder's place")
    assert loading.load_rules(project) == ruleset.load_rules(project)


@pytest.mark.parametrize("source", ["this clone", "git"])
def test_a_broken_rule_and_a_broken_config_keep_their_last_good_version(repo, project, source):
    repo.write(".cauterule/config.yaml", QUIET + "disable: [upstream]\n")
    settled(project) if source == "this clone" else repo.commit()
    repo.write(".cauterule/rules/no-yarn.yaml", NO_YARN + CONFLICT)
    repo.write(".cauterule/config.yaml", CONFLICT)
    repo.commit()
    assert (guard_ids(project), directives(project)) == (["no-yarn"], [])
    assert {os.path.basename(each.path) for each in active_rules(project).problems} == {"config.yaml", "no-yarn.yaml"}
    repo.write(".cauterule/config.yaml", QUIET)
    assert loading.load_rules(project) == ruleset.load_rules(project)
    (project.rules_folder / "no-yarn.yaml").unlink()
    assert guard_ids(project) == []


def test_a_guard_does_not_wait_for_another_reader_of_the_rules(project, monkeypatch):
    is_free = []

    def reading(path, pack):
        with locked(project.index_lock, wait=False) as taken:
            is_free.append(taken)
        return read_rules(path, pack)

    monkeypatch.setattr(loading, "read_rules", reading)
    assert loading.load_rules(project).active and is_free and all(is_free)
    assert project.index_file.exists()
