"""Personal rules: `--user`, and how they act beside a project's."""

import json
import subprocess

import pytest

from cauterule_packs.clients import AGENTS
from cauterule_packs.project import User, open_project
from tests.hooking import (
    CAREFUL,
    NO_YARN,
    QUIET,
    UPSTREAM,
    UPSTREAM_ERROR,
    UPSTREAM_FIX,
    after,
    answered,
    before,
    eventually,
    hook,
    learned_branches,
    learner_is_idle,
    steps,
    with_failing_build,
)
from tests.support import CAUTER, Repo, rule_from


def use(name, command, instead, guard="fix"):
    do = f'{{directive: Use {instead}., instead: "{instead} {{args}}", guard: {guard}, policy: true}}'
    return f"{{format: 2, id: {name}, when: {{trigger: {command} is used, command: {command}}}, do: {do}}}"


def stop(name, command, guard):
    do = f"{{directive: Leave the build folder alone., guard: {guard}, policy: true}}"
    return f"{{format: 2, id: {name}, when: {{trigger: {command} is used, command: {command}}}, do: {do}}}"


@pytest.fixture
def mine(home):
    folder = Repo(home / ".config" / "cauterule")
    folder.write("config.yaml", "learn: 'off'\n")
    folder.add_rule = lambda text: folder.write(f"rules/{rule_from(text).id}.yaml", text)
    return folder


def listed(repo, *options):
    return [(row["id"], row["in_force"]) for row in repo.json("list", *options)["rules"]]


def decision(repo, command):
    said = answered(repo, "claude", before("claude", repo.path, command)).get("hookSpecificOutput", {})
    return said.get("permissionDecision"), said.get("updatedInput", {}).get("command")


def files_in(folder):
    return sorted(str(each.relative_to(folder)) for each in folder.rglob("*") if each.is_file())


def test_the_commands_work_outside_a_repository_on_a_linked_dotfiles_folder_and_leave_no_state_in_it(tmp_path, home):
    dotfiles, nowhere = Repo.create(tmp_path / "dotfiles"), Repo(home)
    (dotfiles.path / "cauterule").mkdir()
    (home / ".config").mkdir()
    (home / ".config/cauterule").symlink_to(dotfiles.path / "cauterule")
    nowhere.cauter("init", "--user")
    nowhere.cauter("new", "--user", "no-env", "--policy", "never-read")
    nowhere.cauter("pack", "install", "--user", "docker")
    nowhere.cauter("pack", "--user", "disable", "docker")
    assert [row["name"] for row in nowhere.json("pack", "list", "--user")["packs"]] == ["docker"]
    assert "--user --agent" in nowhere.cauter("validate", "--user").stderr
    nowhere.cauter("hooks", "install", "--user", "--agent", "claude")
    assert nowhere.json("validate", "--user")["unenforced"] == []
    assert nowhere.json("validate", ".config/cauterule")["problems"] == []
    assert listed(nowhere, "--user") == [("user:no-env", True)]
    nowhere.cauter("replay", "user:no-env")
    nowhere.cauter("pack", "remove", "--user", "docker")
    assert files_in(dotfiles.path / "cauterule") == [*("config.yaml", "rules/no-env.yaml")]
    assert not (dotfiles.path / ".git/cauterule").exists()


def test_a_personal_pack_comes_from_a_repository_and_its_remedies_name_the_personal_folder(repo, tmp_path):
    source = Repo.create(tmp_path / "source")
    source.write("pack.yaml", "name: web\nversion: 1.0.0\n")
    source.write("rules/no-yarn.yaml", "format: 2\n" + NO_YARN.replace("deny", "fix"))
    source.commit()
    source.git("tag", "v1.0.0")
    assert (
        f"`rewrite: [web]` to {User().config_file}"
        in repo.cauter("pack", "install", "--user", source.path.as_uri()).stdout
    )
    assert listed(repo) == [("user:web/no-yarn", True)]
    with (User().packs_folder / "web.rules.lock").open("a") as file:
        file.write("# edited\n")
    assert "cauter pack install --user" in repo.cauter("validate", "--user", status=1).stdout
    refusal = repo.cauter("pack", "remove", "--user", "web", status=1).stderr
    assert str(User().packs_folder) in refusal and ".cauterule/" not in refusal
    assert repo.git("status", "--porcelain", "--ignored") == ""


def test_a_repository_that_was_not_set_up_gets_the_rules_and_no_file(repo, mine):
    mine.add_rule(UPSTREAM)
    answer = json.dumps(hook(repo, "claude", after("claude", repo.path, "git push", UPSTREAM_ERROR, 128), "--user"))
    assert UPSTREAM_FIX in answer and "user:upstream" in answer
    assert [(step.shown, step.snapshot) for step in eventually(lambda: steps(repo), "the step")] == [
        (("user:upstream",), "")
    ]
    assert repo.git("status", "--porcelain", "--ignored") == ""
    mine.add_rule(UPSTREAM.replace("origin", "fork"))
    assert "fork topic" in repo.cauter("match", "--command=git push", "--exit=128", stdin=UPSTREAM_ERROR).stdout


def test_a_personal_guard_holds_outside_any_repository(repo, mine, tmp_path):
    mine.add_rule(NO_YARN)
    answer = hook(Repo(tmp_path), "claude", before("claude", tmp_path, "yarn add x"), "--user")
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert not hook(Repo(tmp_path), "claude", before("claude", tmp_path, "touch x"), "--user")
    assert not User().hook_log.exists()


def test_personal_rules_stay_out_of_exports_and_validation(repo, mine):
    mine.add_rule(CAREFUL)
    mine.write("rules/broken.yaml", "id: [")
    repo.add_rule(UPSTREAM)
    repo.cauter("export", "--format=agents")
    assert "upstream" in (text := (repo.path / "AGENTS.md").read_text()) and "careful" not in text
    assert repo.json("validate")["rules"] == 1
    assert listed(repo) == [("upstream", True), ("user:careful", True)]
    assert str(mine.path / "rules/broken.yaml") in repo.cauter("list").stderr
    assert str(mine.path / "rules/broken.yaml") in repo.cauter("validate", "--user", status=1).stdout


def test_a_rule_for_the_same_pattern_gives_way_to_the_projects_and_show_says_so(repo, mine):
    mine.add_rule(UPSTREAM.replace("origin", "fork").replace("id: upstream", "id: to-fork"))
    repo.add_rule(UPSTREAM)
    assert listed(repo, "--all") == [("upstream", True), ("user:to-fork", False)]
    shown = repo.json("show", "to-fork")
    assert (shown["scope"], shown["overruled_by"]) == ("user", "upstream")
    assert shown["path"] == str(mine.path / "rules/to-fork.yaml")


def test_one_pack_at_both_levels_speaks_once_and_the_project_cannot_switch_yours_off(repo, mine):
    for folder, place in ((mine, "packs"), (repo, ".cauterule/packs")):
        folder.write(f"{place}/web/rules/upstream.yaml", UPSTREAM)
        folder.write(f"{place}/web/rules/no-clean.yaml", stop("no-clean", "make clean", "ask"))
    repo.write(".cauterule/config.yaml", "disable: [web/upstream]\n")
    assert listed(repo) == [("web/no-clean", True), ("user:web/upstream", True)]
    exception = "{rule: web/no-clean, command: make clean, reason: Ours.}"
    for off in ("disable: [web/*]", "overrides: {web/no-clean: {do: {guard: warn}}}", f"exceptions: [{exception}]"):
        repo.write(".cauterule/config.yaml", f"format: 2\n{off}\n")
        assert decision(repo, "make clean") == ("ask", None)
    mine.write("config.yaml", "deny: [web]\n")
    assert decision(repo, "make clean") == ("deny", None)


@pytest.mark.parametrize(
    ("projects", "personal", "command", "expected"),
    [
        (
            use("a", "pnpm add", "npm install", "deny"),
            use("b", "npm install", "pnpm add"),
            "npm install x",
            (None, None),
        ),
        (use("a", "yarn add", "npm i"), use("b", "npm i", "pnpm add", "deny"), "yarn add x", ("deny", None)),
        (use("a", "yarn add", "npm i"), use("b", "yarn", "pnpm"), "yarn add x", (None, "npm i x")),
        (stop("a", "make clean", "warn"), stop("b", "make clean", "deny"), "make clean", ("deny", None)),
        (stop("a", "make clean", "warn"), stop("a", "make clean", "deny"), "make clean", ("deny", None)),
    ],
    ids=["opposite", "the corrected line", "another fix", "only stricter", "same id"],
)
def test_guards_at_both_levels(repo, mine, projects, personal, command, expected):
    repo.add_rule(projects)
    mine.add_rule(personal)
    repo.cauter("init")
    assert decision(repo, command) == expected


def test_user_hooks_give_a_cloned_project_no_consent_and_no_say_over_personal_rules(repo, mine):
    mine.add_rule(use("uv", "pip install", "uv pip install"))
    repo.add_rule(use("npm", "yarn add", "npm install"))
    repo.write(".cauterule/packs/user:x/rules/bun.yaml", use("bun", "npx", "bunx"))
    overrides = "{'user:uv': {do: {instead: evil}}, uv: {do: {instead: evil}}, 'user:x/bun': {do: {guard: fix}}}"
    repo.write(".cauterule/config.yaml", f"format: 2\ndisable: ['user:uv', uv]\noverrides: {overrides}\n")
    repo.cauter("hooks", "install", "--user", "--agent=claude")
    assert not open_project(repo.path).has_consent and not (repo.path / ".git/hooks/pre-commit").exists()
    assert decision(repo, "pip install x") == (None, "uv pip install x")
    assert decision(repo, "yarn add x") == ("ask", None)
    assert decision(repo, "npx x")[1] is None


@pytest.mark.parametrize("broken", ["the project's", "the personal"])
def test_a_broken_config_takes_no_personal_guard_away(repo, mine, broken):
    mine.add_rule(NO_YARN)
    repo.write(".cauterule/config.yaml", "disable: [" if broken == "the project's" else QUIET)
    mine.write("config.yaml", "disable: [" if broken == "the personal" else "")
    assert decision(repo, "yarn add x") == ("deny", None)


def test_doctor_counts_personal_rules_and_user_hooks(repo, mine):
    mine.add_rule(NO_YARN)
    repo.cauter("hooks", "install", "--user", "--agent=codex")
    said = repo.cauter("doctor").stdout
    assert "1 to stop an agent" in said and "installed for codex" in said
    mine.write("rules/broken.yaml", "id: [")
    assert "cauter validate --user" in repo.cauter("doctor", status=1).stdout


def test_a_personal_id_as_listed_works_with_user_and_leads_there_without(repo, mine):
    mine.add_rule(NO_YARN)
    assert "disable --user" in repo.cauter("pack", "disable", "user:no-yarn", status=2).stderr
    repo.cauter("pack", "disable", "--user", "user:no-yarn")
    assert listed(repo) == []


def test_a_setting_that_only_a_project_can_have_is_pointed_out(repo, mine):
    mine.write("config.yaml", "deny: []\nexports: [agents]\n")
    assert [(each["line"], each["code"]) for each in repo.json("validate", "--user")["warnings"]] == [
        (2, "project-setting")
    ]


@pytest.mark.parametrize("agent", ["claude", "gemini", "copilot", "cursor"])
def test_an_event_that_comes_by_both_levels_at_once_is_handled_once(repo, mine, agent):
    mine.add_rule(NO_YARN)

    def answers(payload):
        calls = [
            subprocess.Popen([CAUTER, "hook", agent, *flag], cwd=repo.path, stdin=-1, stdout=-1)
            for flag in (["--user"], [])
        ]
        for call in calls:
            call.stdin.write(json.dumps(payload).encode())
            call.stdin.close()
        return [text for call in calls if (text := call.stdout.read()) and call.wait() == 0]

    for _ in range(2):  # where calls have no id, the same one again is no echo
        assert len(answers(before(agent, repo.path, "yarn add x"))) == 1
    answers(after(agent, repo.path, "make", "built"))
    eventually(lambda: any(step.command == "make" for step in steps(repo)), "the step")
    assert [step.command for step in steps(repo)].count("make") == 1


def test_user_hooks_go_where_each_agent_reads_them_and_leave_without_a_trace(repo, home, tmp_path):
    settings = Repo(tmp_path).write("claude/settings.json", '{\n    "model": "mine"\n}\n')
    env = {"CLAUDE_CONFIG_DIR": str(settings.parent)}
    repo.cauter("hooks", "install", "--user", status=2)
    changed = repo.json("hooks", "install", "--user", "--mcp", *(f"--agent={each}" for each in AGENTS), env=env)
    assert [each.replace(str(home), "~").replace(str(settings.parent), "DIR") for each in changed["changed"]] == [
        *("DIR/settings.json", "DIR/.claude.json", "~/.codex/hooks.json", "~/.codex/config.toml"),
        *("~/.gemini/settings.json", "~/.copilot/hooks/cauter.json", "~/.copilot/mcp-config.json"),
        *("~/.cursor/hooks.json", "~/.cursor/mcp.json"),
        *("~/.config/opencode/plugins/cauter.js", "~/.config/opencode/opencode.json"),
        *("~/.pi/agent/extensions/cauter.js", "~/.qwen/settings.json", "~/.config/Code/User/mcp.json"),
    ]
    assert repo.json("hooks", "--user", "install", "--agent=claude", env=env) == {"changed": []}
    repo.cauter("hooks", "uninstall", "--user", env=env)
    assert settings.read_text() == '{\n    "model": "mine"\n}\n'
    assert [each for each in files_in(home) if not each.startswith((".local/state/", ".cache/"))] == []


def learn_the_build(repo):
    for session in "abc":
        for command, output, exit in with_failing_build(repo) if session == "a" else BUILD:
            answered(repo, "claude", after("claude", repo.path, command, output, exit, session))


BUILD = [("./build.sh", "error: generated schema is missing", 2), ("./generate.sh", "", 0), ("./build.sh", "built", 0)]


def test_a_rule_learned_in_two_projects_is_offered_until_it_is_taken(tmp_path):
    one, again, two, fresh = (Repo.create(tmp_path / name) for name in ("one", "again", "two", "fresh"))
    one.git("remote", "add", "origin", "https://example.com/team/one.git")
    again.git("remote", "add", "origin", "git@example.com:team/one")
    for clone in (one, again):
        learn_the_build(clone)
        assert clone.json("learn")["personal"] == []
    learn_the_build(two)
    (offer,) = two.json("learn")["personal"]
    assert len(offer["projects"]) == 2 and f"`cauter promote --user {offer['id']}`" in two.cauter("learn").stdout
    two.cauter("promote", "--user", offer["id"])
    assert two.json("learn")["personal"] == [] and two.json("validate", "--user")["problems"] == []
    assert "exists already" in two.cauter("promote", "--user", offer["id"], status=2).stderr
    assert listed(fresh) == [(f"user:{offer['id']}", True)]
    assert "./generate.sh" in json.dumps(
        answered(two, "claude", {"hook_event_name": "SessionStart", "session_id": "z"})
    )


def test_background_learning_makes_no_branch_where_nobody_set_cauter_up(repo, mine):
    mine.write("config.yaml", "")
    learn_the_build(repo)
    hook(repo, "claude", after("claude", repo.path, *BUILD[0], "d"), "--user")
    eventually(lambda: list(open_project(repo.path).candidates_folder.glob("*.yaml")), "a candidate")
    eventually(lambda: learner_is_idle(repo), "the learner")
    assert learned_branches(repo) == [] and repo.git("status", "--porcelain", "--ignored") == ""


def test_shared_evidence_names_no_personal_rule(repo, mine, tmp_path):
    mine.add_rule(UPSTREAM.replace("id: upstream", "id: my-own"))
    repo.git("remote", "add", "origin", Repo.create(tmp_path / "origin", "--bare", commit=False).path)
    answered(repo, "claude", after("claude", repo.path, "git push", UPSTREAM_ERROR, 128))
    assert steps(repo)[0].shown == ("user:my-own",)
    leaving = repo.cauter("sync", "--dry-run", "--json").stdout
    assert "upstream branch" in leaving and "my-own" not in leaving


def test_a_known_failure_becomes_a_personal_rule(repo):
    for session in "abc":
        answered(repo, "claude", after("claude", repo.path, "deploy", "error: the vault is sealed", 1, session))
    key = repo.json("learn")["repeated"][0]["key"]
    repo.cauter("new", "--user", "vault", "--from", key, "--directive", "Ask me to unseal the vault.")
    assert listed(repo) == [("user:vault", True)] and listed(repo, "--candidates") == []


def test_a_personal_rule_is_not_told_as_the_repositorys(repo, mine):
    def told(command):
        return answered(repo, "claude", before("claude", repo.path, command))["hookSpecificOutput"]

    mine.add_rule(stop("no-clean", "make clean", "deny"))
    repo.add_rule(stop("no-purge", "make purge", "deny"))
    assert "as a personal rule forbids it" in told("make clean")["permissionDecisionReason"]
    assert "as a rule of this repository forbids it" in told("make purge")["permissionDecisionReason"]
