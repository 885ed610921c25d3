import json

import pytest

from cauterule_packs.clients import AGENTS
from cauterule_packs.hook.log import log
from cauterule_packs.project import open_project
from cauterule_packs.setup.agents import install
from cauterule_packs.setup.doctor import examine
from cauterule_packs.setup.enforcement import abilities
from tests.support import CHECKOUT

RULE = "{id: a, when: {trigger: make lacks a target, command: make}, do: {directive: Run cmake.}}"


def broken(repo):
    states = examine(open_project(repo.path))
    return {name: f"{state.detail} {state.remedy}" for name, state in states.items() if state.status == "broken"}


def test_what_is_not_set_up_is_not_broken_and_says_how_to_set_it_up(repo):
    checks = {each["name"]: each for each in repo.json("doctor")["checks"]}
    assert (checks["git-hook"]["status"], checks["git-hook"]["remedy"]) == ("off", "Run `cauter hooks install`.")
    assert (checks["forge"]["status"], "git remote add" in checks["forge"]["detail"]) == ("off", True)
    assert repo.git("status", "--porcelain") == ""


def test_each_broken_part_comes_with_its_remedy(repo):
    repo.add_rule(RULE)
    repo.cauter("hooks", "install", "--agent", "claude")
    log(open_project(repo.path), "broken: a rule that has been mended since")
    assert broken(repo) == {}
    repo.write(".cauterule/config.yaml", "learn: pr\nexports: [agents]")
    repo.write(".git/hooks/pre-commit", "#!/bin/sh\n")
    repo.write(".git/cauterule/history.sqlite", "junk" * 100)
    repo.add_rule(RULE.replace("Run cmake.", "Run git push -f."))
    log(open_project(repo.path), "the payload was junk")
    found = broken(repo)
    remedies = {
        "rules": "cauter validate",
        "git-hook": "cauter hooks install",
        "agent-hooks": "the payload was junk",
        "history": "history.sqlite",
        "exports": "cauter export",
        "forge": "git remote add",
    }
    assert {name: remedy in found[name] for name, remedy in remedies.items()} == dict.fromkeys(found, True)
    assert "broken git hooks" in repo.cauter("doctor", status=1).stdout


def test_a_broken_config_does_not_end_the_examination(repo):
    repo.write(".cauterule/config.yaml", "lern: pr")
    assert "Did you mean `learn`?" in broken(repo)["index"]


def test_the_docs_print_the_table_of_abilities():
    page = (CHECKOUT / "docs/reference/agents.md").read_text()
    rows = [abilities(name).values() for name in AGENTS]
    assert [row for row in rows if f"| {' | '.join(row)} |" not in page] == []


APPROVED = "".join(
    f'hooks.state."ROOT/.codex/hooks.json:{event}:0:0".trusted_hash = "sha256:0"\n'
    for event in ("session_start", "user_prompt_submit", "pre_tool_use", "post_tool_use")
)
TRUSTED = 'projects."ROOT".trust_level = "trusted"\n'


@pytest.mark.parametrize(
    ("agent", "files", "cause"),
    [
        ("claude", {"~/.claude/settings.json": '{"disableAllHooks": true}'}, "disableAllHooks"),
        (
            "claude",
            {
                "~/.claude/settings.json": '{"disableAllHooks": true}',
                ".claude/settings.json": '{"disableAllHooks": false}',
            },
            "",
        ),
        ("codex", {}, ""),
        ("codex", {".codex/config.toml": "features.hooks = false"}, "features.hooks"),
        ("codex", {"~/.codex/config.toml": 'model = "x"'}, "not trusted"),
        ("codex", {"~/.codex/config.toml": TRUSTED + APPROVED}, "not approved: Stop"),
        (
            "codex",
            {"~/.codex/config.toml": TRUSTED + APPROVED + APPROVED.split("\n")[0].replace("session_start", "stop")},
            "",
        ),
        ("gemini", {"~/.gemini/settings.json": '{"hooksConfig": {"enabled": false}}'}, "hooksConfig.enabled"),
        ("gemini", {"~/.gemini/trustedFolders.json": '{"/": "TRUST_FOLDER", "ROOT": "DO_NOT_TRUST"}'}, "not trusted"),
        ("gemini", {"~/.gemini/trustedFolders.json": '{"ROOT/../other": "TRUST_PARENT"}'}, ""),
        ("copilot", {".github/copilot/settings.json": '{"disableAllHooks": true}'}, "disableAllHooks"),
        ("copilot", {"~/.copilot/config.json": '// managed\n{"trustedFolders": ["/elsewhere"]}'}, "not trusted"),
        ("copilot", {"~/.copilot/config.json": '{"trustedFolders": ["ROOT"]}'}, ""),
        ("qwen", {".qwen/settings.json": '{"disableAllHooks": true}'}, "disableAllHooks"),
        ("vscode", {".vscode/settings.json": '{"chat.useHooks": false}'}, "chat.useHooks"),
        ("vscode", {".vscode/settings.json": '{"a": [",]",], "chat.useHooks": false, // why\n}'}, "chat.useHooks"),
    ],
)
def test_settings_that_keep_our_hooks_from_running_are_named(repo, home, agent, files, cause):
    for name, text in files.items():
        repo.write(name.replace("~", str(home)), text.replace("ROOT", str(repo.path)))
    install(open_project(repo.path), agent)
    found = broken(repo).get("agent-hooks", "")
    assert cause in found and bool(found) == bool(cause)


def test_what_an_agent_cannot_enforce_is_named_and_is_broken_only_if_none_can(repo):
    for name, when in {"gate": "at: finish", "message": "at: commit", "site": "tool: fetch"}.items():
        repo.add_rule(f"{{format: 3, id: {name}, when: {{trigger: x, {when}}}, do: {{directive: No., guard: deny}}}}")
    repo.cauter("hooks", "install", "--agent=opencode")
    assert "not enforced: gate OpenCode cannot be sent back" in broken(repo)["guards"]
    repo.cauter("hooks", "install", "--agent=codex", "--agent=gemini")
    state = examine(open_project(repo.path))["guards"]
    assert (state.status, state.detail) == ("ok", "not enforced everywhere: gate, message, site")
    assert all(each in state.remedy for each in ("OpenCode cannot", "Gemini CLI runs no git", "Codex shows no hook"))
    said = repo.cauter("doctor").stdout
    assert "partly rules that stop" in said and "forge" not in said
    warned = repo.cauter("validate").stderr
    assert "Turn its web search off" in warned and "runs no git hooks" not in warned  # nobody could mend that
    assert "It cannot ask you (it stops instead) or stop a script's commit." in said


def test_hooks_of_an_earlier_release_are_named_where_they_miss_a_rules_tool_or_moment(repo):
    rules = {"edit": "file: gen/", "gate": "at: finish", "query": "tool: mcp__db__query", "site": "tool: fetch"}
    for name, when in rules.items():
        repo.add_rule(f"{{format: 3, id: {name}, when: {{trigger: x, {when}}}, do: {{directive: No., guard: deny}}}}")
    entry = {"matcher": "Bash|Edit|mcp__.*", "hooks": [{"type": "command", "command": "cauter hook claude || true"}]}
    repo.write(".claude/settings.json", json.dumps({"hooks": {"PreToolUse": [entry]}}))
    assert "not enforced: gate, site The hooks" in broken(repo)["guards"]
    assert examine(open_project(repo.path))["agent-hooks"].remedy == "Run `cauter hooks install --agent claude`."
    repo.cauter("hooks", "install", "--agent=claude")
    assert "guards" not in broken(repo)
