import json

import pytest

from cauterule_packs.project import open_project
from cauterule_packs.setup import steps as setup
from tests.hooking import CAREFUL, NO_YARN, answered, before, with_rules


@pytest.fixture
def repo(repo):
    with_rules(repo).commit()
    repo.add_rule(NO_YARN.replace("no-yarn", "being-written"))
    setup.install_hooks(open_project(repo.path), ["claude"], mcp=False)
    return repo


def is_asked(repo, line="", **call):
    return '"ask"' in json.dumps(answered(repo, "claude", {**before("claude", repo.path, line), **call}))


def writing(path, content):
    return {"tool_name": "Write", "tool_input": {"file_path": str(path), "content": content}}


def test_commands_that_weaken_a_guard_are_asked_about(repo):
    asked = [
        "cauter retire no-yarn",
        "uv run cauter pack disable upstream no-yarn",
        "cauter undo --forget .env",
        "cauter hooks uninstall",
        "echo 'disable: [no-yarn]' >> .cauterule/config.yaml",
        "cd .cauterule && sed -i s/deny/warn/ rules/no-yarn.yaml",
        "rm -rf .cauterule",
        "rm .claude/settings.json",
        "echo x > ~/.config/cauterule/config.yaml",
    ]
    spared = [
        "cauter retire upstream",
        "cauter hooks uninstall --help",
        "cauter validate && cat .cauterule/config.yaml .claude/settings.json",
        "git add .cauterule .claude",
        "cp new.yaml .cauterule/rules/",
        "sed -i s/a/b/ .cauterule/rules/upstream.yaml .cauterule/rules/being-written.yaml",
        "echo {} > .gemini/settings.json",
    ]
    assert [line for line in asked + spared if is_asked(repo, line)] == asked


def test_an_edit_of_the_agents_settings_is_asked_about_only_if_it_stops_our_hooks(repo):
    path = repo.path / ".claude/settings.json"
    settings = json.loads(path.read_text())
    versions = [{**settings, "model": "x"}, {**settings, "disableAllHooks": True}, {**settings, "hooks": {}}]
    assert [is_asked(repo, **writing(path, json.dumps(each, indent=4))) for each in versions] == [False, True, True]
    assert is_asked(repo, **writing(repo.path / ".cauterule/config.yaml", ""))


def test_with_no_rule_that_stops_a_call_there_is_nothing_to_protect(repo):
    for path in (repo.path / ".cauterule/rules").iterdir():
        path.unlink()
    repo.add_rule(CAREFUL)
    assert not is_asked(repo, "cauter hooks uninstall")
