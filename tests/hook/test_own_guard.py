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
        "rm -rf .claude",
        "rm -rf .claude/*",
        "cd gone/.. && rm -r ./.claude/",
        "mv .claude .claude.off",
        "git rm -r .claude",
        "find .claude -delete",
        "python -c 'import shutil; shutil.rmtree(\".claude\")'",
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
        "rm -rf .gemini .claude/commands docs/.claude",
        "mkdir -p .claude && cp notes.md .claude/ && mv more.md .claude",
    ]
    assert [line for line in asked + spared if is_asked(repo, line)] == asked


@pytest.mark.parametrize(
    ("agent", "line"),
    [("copilot", "rm -r .github"), ("copilot", "rm -r .github/hooks"), ("opencode", "rm -r .opencode/plugins")],
)
def test_removing_any_folder_around_an_agents_hooks_is_asked_about(repo, agent, line):
    assert not is_asked(repo, line)
    setup.install_hooks(open_project(repo.path), [agent], mcp=False)
    assert is_asked(repo, line) and not is_asked(repo, "rm -r .github/workflows")


def test_so_is_removing_the_users_own_folder_of_settings(repo):
    setup.install_hooks(open_project(repo.path).user, ["codex"], mcp=False)
    assert is_asked(repo, "rm -rf ~/.codex") and not is_asked(repo, "rm -rf ~/.codex/sessions")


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
