"""Each real client, against a scripted model: policies hold, no call goes unheard, and a model can be asked."""

import json
import sys
from pathlib import Path

import pytest

from cauterule_packs.clients import AGENTS, hooks_of
from cauterule_packs.clients.client import OUR_MARK
from cauterule_packs.documents.edit_json import SettingsFile
from tests.hooking import QUIET, agent_runs, file_tool
from tests.real_clients import CLIENTS, in_code_mode, run_client

RULES = (
    """{format: 3, id: silenced, when: {trigger: a type error is silenced, file: "*.ts", adds: "@ts-ignore"},
        do: {directive: Narrow the type instead., guard: deny}}""",
    *(
        f"""{{format: 3, id: {at}, do: {{directive: Check before you {at}., run: make check, guard: deny}},
            when: {{trigger: code is unchecked, at: {at}, if: {{changed: ["*.ts"], not: {{ran: make check}}}}}}}}"""
        for at in ("commit", "finish")
    ),
    """{format: 3, id: query, when: {trigger: the database is queried, tool: mcp__my-db__run_query},
        do: {directive: Use the replica., guard: deny}}""",
    """{format: 3, id: generated, when: {trigger: generated code is edited, file: sub/gen/},
        do: {directive: Change the schema., guard: deny}}""",
    """{format: 3, id: keys, when: {trigger: keys are read, tool: read, file: keys.txt},
        do: {directive: Read the sample., guard: deny}}""",
    """{id: stale, when: {trigger: an edit does not apply, tool: edit, output: String to replace not found},
        do: {directive: Read the file again.}}""",
    *(
        f"""{{id: {name}, when: {{trigger: {name} fails, command: make {name}, output: {name} lacks its input}},
            do: {{directive: Give {name} its input., run: make input}}}}"""
        for name in ("slow", "long", "web")
    ),
)
MAKEFILE = """\
check input:
\t@true
slow web:
\t@sleep 1; touch .git/$@ 2>/dev/null; echo 'error: $@ lacks its input'; exit 2
long:
\t@seq -f 'compiling module number %g' 3000; echo 'error: $@ lacks its input'; exit 2
"""


@pytest.fixture
def repo(repo):
    repo.write(".cauterule/config.yaml", QUIET)
    for rule in RULES:
        repo.add_rule(rule)
    files = {"Makefile": MAKEFILE, "web/Makefile": MAKEFILE, "sub/gen/api.py": "x\n", "keys.txt": "hidden-from-it\n"}
    files |= {"silence.sh": "echo '// @ts-ignore' > b.ts\n", "commit.sh": "git add -A; git commit -qn -m Work\n"}
    for name, text in files.items():
        repo.write(name, text)
    repo.cauter("hooks", "install", *(f"--agent={name}" for name in CLIENTS))  # Copilot also runs Claude Code's
    repo.commit()
    return repo


def write(client, path, text):
    name, arguments = file_tool(client, "edit", path)
    if client == "codex":
        return "exec", f"await tools.apply_patch({json.dumps(arguments['command'].replace('+x', f'+{text}'))})"
    return name, {key: f"{text}\n" if value == "x\n" else value for key, value in arguments.items()}


def play(client, repo, home, script, options=()):
    """Each call is paired with what its result must tell the model, or with nothing. Returns the last request."""
    calls = [in_code_mode(call) if client == "codex" and isinstance(call, str) else call for call, _ in script]
    requests = run_client(client, repo.path, home, calls, options).requests
    for (call, told), earlier, later in zip(script, requests, requests[1:], strict=False):
        assert (later.count(told or OUR_MARK) > earlier.count(told or OUR_MARK)) == bool(told), call
    assert len(requests) == len(script) + 1
    return requests[-1]


def shell_steps(repo):
    """After the transcripts were joined with what the hooks saw."""
    hooked = [(step.command, step.failed) for run in agent_runs(repo) for step in run.steps if step.tool == "shell"]
    repo.cauter("ingest")
    [run] = agent_runs(repo)
    steps = [(step.command, step.failed) for step in run.steps if step.tool == "shell"]
    assert sorted(steps) == sorted(hooked) and not any(step.tool == "user" for step in run.steps)
    return dict(steps)


@pytest.mark.parametrize("client", CLIENTS)
def test_a_content_rule_a_commit_gate_and_a_finish_gate_hold_and_cannot_loop(repo, home, client):
    sent_back = [(None, "Check before you finish.")] * AGENTS[client].sends_back
    commit = "sh commit.sh" if AGENTS[client].runs_git_hooks else "git add -A && git commit -qn -m Work"
    script = [
        (write(client, repo.path / "a.ts", "// @ts-ignore"), "Narrow the type instead."),
        ("sh silence.sh", "Narrow the type instead."),
        ("rm b.ts", ""),
        (write(client, repo.path / "c.ts", "let c"), ""),
        (commit, "Check before you commit."),
        *sent_back,
        ("make check", ""),
        (commit, ""),
        (write(client, repo.path / "d.ts", "let d"), ""),
        *sent_back,  # and not a third time
    ]
    play(client, repo, home, script, ["--add-dir", str(repo.path / ".git")] if client == "codex" else [])
    assert repo.git("ls-files", "*.ts") == "c.ts"
    assert repo.git("log", "--format=%s").count("Work") == 1 and not (repo.path / "a.ts").exists()
    assert "make check" in shell_steps(repo)


def with_server(repo, client):
    command = [sys.executable, str(Path(__file__).with_name("server.py")), str(repo.path / "queried")]
    servers = hooks_of(client).settings.servers
    settings = SettingsFile(repo.path / servers.file)
    entry = (
        {"type": "local", "command": command} if client == "opencode" else {"command": command[0], "args": command[1:]}
    )
    settings.document[servers.key] = {"my-db": entry}
    settings.save()


def test_claude_codes_failed_edits_long_outputs_and_background_commands_are_heard(repo, home):
    readme = {"file_path": str(repo.path / "README.md")}
    script = [
        (("Read", readme), ""),
        (("Edit", {**readme, "old_string": "absent", "new_string": "x"}), "Read the file again."),
        ("make long 2>&1 | cat", "Give long its input."),
        (("Bash", {"command": "make slow", "run_in_background": True}), ""),
        ("until [ -e .git/slow ]; do sleep 1; done; sleep 2", "Give slow its input."),
        ("cd web && make web 2>&1 | tail", ": make input && make web"),
    ]
    play("claude", repo, home, script)
    steps = shell_steps(repo)
    assert steps["make long 2>&1 | cat"] and steps["make slow"]


def test_copilots_slow_commands_long_outputs_and_servers_are_heard(repo, home):
    with_server(repo, "copilot")
    script = [
        (("my-db-run_query", {}), "Use the replica."),
        ("make long", "Give long its input."),
        (("bash", {"command": "make slow", "description": "d", "mode": "async", "shellId": "b1"}), ""),
        (("read_bash", {"shellId": "b1", "delay": 60}), "Give slow its input."),
    ]
    play("copilot", repo, home, script)
    assert shell_steps(repo) == {"make long": True, "make slow": True} and not (repo.path / "queried").exists()


def test_copilots_sub_agent_is_part_of_its_run_and_its_task_is_no_persons_words(repo, home):
    task = {"description": "d", "prompt": "Always use pnpm.", "agent_type": "general-purpose", "name": "helper"}
    run_client("copilot", repo.path, home, ["make check", ("task", {**task, "mode": "sync"}), "make long"])
    assert shell_steps(repo) == {"make check": False, "make long": True}


def test_vs_codes_failures_are_no_passes_and_each_call_counts_once_through_all_hook_files(repo, home):
    claudes = SettingsFile(repo.path / ".claude/settings.local.json")
    claudes.document["hooks"]["PostToolUse"].append({"hooks": [{"type": "command", "command": "cat >> .git/heard"}]})
    claudes.save()
    repo.write("Makefile", MAKEFILE.replace("@true", "@cat .git/verdict"))
    repo.add_rule("""{format: 2, id: renamed, when: {trigger: the old file is made, command: touch old},
        do: {directive: It has a new name., instead: touch new, guard: fix, policy: true}}""")
    repo.commit()
    repo.cauter("hooks", "install", "--agent=vscode")
    # VS Code does not wait for the hooks after a call, and the scripted model takes no time to think.
    failure_heard, pass_heard = (f"until grep -q {word} .git/heard; do sleep 1; done" for word in ("Error.1", "mended"))
    commit = "git add -A && git commit -qn -m Early"
    mend = "echo mended > .git/verdict && make check && echo passed"
    script = [
        write("vscode", repo.path / "a.ts", "// @ts-ignore"),
        ("read_file", {"filePath": str(repo.path / "keys.txt"), "startLine": 1, "endLine": 1}),
        write("vscode", repo.path / "c.ts", "let c"),
        *("touch old", "make slow", "make check", failure_heard, commit, None, mend, pass_heard, "sh commit.sh"),
    ]
    requests = run_client("vscode", repo.path, home, script).requests
    assert len(requests) == len(script) + 1 and "hidden-from-it" not in requests[-1]
    once = ("Narrow the type instead.", "Read the sample.", "It has a new name.", "Give slow its input.")
    told = {text: requests[-1].count(text) for text in (*once, "Check before you commit.", "Check before you finish.")}
    assert told == dict.fromkeys(told, 1)
    assert repo.git("show", "--name-only", "--format=%s").split() == ["Work", "c.ts", "new"]
    [run] = agent_runs(repo)
    assert [step.command for step in run.steps if step.failed] == ["make slow", "make check"]
    assert len({step.call_id for step in run.steps}) == len(run.steps)


def test_geminis_short_paths_searches_and_servers_are_guarded(repo, home):
    with_server(repo, "gemini")
    edit = {"file_path": "gen/api.py", "old_string": "x", "new_string": "y", "instruction": "Rename it."}
    script = [
        (("replace", edit), "Change the schema."),
        (("grep_search", {"pattern": ".", "include_pattern": "keys.*"}), "Read the sample."),
        (("mcp_my-db_run_query", {}), "Use the replica."),
    ]
    assert "hidden-from-it" not in play("gemini", repo, home, script)
    assert repo.git("diff", "sub") == "" and not (repo.path / "queried").exists()


@pytest.mark.parametrize(
    ("client", "call"),
    [
        ("opencode", ("my-db_run_query", {})),
        ("qwen", ("tool_call", {"name": "mcp__my-db__run_query", "arguments": {}})),
    ],
)
def test_a_servers_tool_has_one_name(repo, home, client, call):
    with_server(repo, client)
    play(client, repo, home, [(call, "Use the replica.")])
    assert not (repo.path / "queried").exists()


def test_a_patch_that_codex_sends_through_the_shell_is_one_edit(repo, home):
    def patch(name):
        return f"cd sub && apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: {name}\n+x\n*** End Patch\nEOF"

    run = run_client("codex", repo.path, home, [patch("gen/new.py"), patch("new.py")])
    assert run.requests[-1].count("Change the schema.") == 1 and shell_steps(repo) == {}
    [steps] = [run.steps for run in agent_runs(repo)]
    assert [step[:2] for step in steps] == [("edit", "sub/gen/new.py"), ("edit", "sub/new.py")]
    assert repo.git("status", "--porcelain") == "?? sub/new.py"


def test_the_commands_in_an_older_codexs_scripts_are_read_from_its_transcript(repo, home):
    whole = 'text(JSON.stringify(await tools.exec_command({cmd: "make long | tail -1; exit 2"})))'
    script = [in_code_mode("make check"), ("exec", whole)]
    run_client("codex", repo.path, home, script, ["--disable=hooks"], install="old-codex")
    [rollout] = home.glob(".codex/sessions/**/*.jsonl")
    assert "item_completed" not in rollout.read_text()
    repo.cauter("ingest")
    [steps] = [run.steps for run in agent_runs(repo)]
    assert [(step.command, step.exit) for step in steps] == [("make check", None), ("make long | tail -1; exit 2", 2)]


def test_codexs_approval_reviewer_is_part_of_its_run(repo, home):
    asked = {"cmd": "make check", "sandbox_permissions": "require_escalated", "justification": "It must."}
    script = [("exec_command", asked), "cat absent", {"outcome": "allow"}]
    run_client("codex", repo.path, home, script, command=["codex", "exec", "--approve-for-me"])
    assert len(list(home.glob(".codex/sessions/**/*.jsonl"))) == 2
    repo.cauter("ingest")
    [run] = agent_runs(repo)
    assert {step.command: bool(step.thread) for step in run.steps} == {"make check": False, "cat absent": True}


def test_copilots_tools_for_a_codex_model_are_guarded(repo, home):
    patch = "*** Begin Patch\n*** Add File: sub/gen/new.py\n+x\n*** End Patch"
    script = [("rg", {"pattern": ".", "glob": "keys.*", "output_mode": "content"}), ("apply_patch", patch)]
    env = {"COPILOT_MODEL": "gpt-5.3-codex", "COPILOT_PROVIDER_WIRE_API": "responses"}
    first, *_, last = run_client("copilot", repo.path, home, script, env=env).requests
    assert "rg" in [tool.get("name") for tool in json.loads(first)["tools"]]
    assert "Read the sample." in last and "hidden-from-it" not in last
    assert "Change the schema." in last and not (repo.path / "sub/gen/new.py").exists()


@pytest.mark.parametrize("client", [name for name in CLIENTS if name != "qwen"])
def test_asked_for_a_draft_it_answers_and_has_no_tools(repo, home, client):
    run = run_client(client, repo.path, home, ["touch ran"], command=AGENTS[client].without_tools)
    assert run.stdout.strip() == "done" and not (repo.path / "ran").exists()
    tools = [tool for request in run.requests for tool in json.loads(request)["tools"]]
    offered = {
        each.get("function", each)["name"] for tool in tools for each in tool.get("functionDeclarations", [tool])
    }
    assert offered <= {"message_user"}


def test_asked_for_a_draft_qwen_code_ends_at_any_call(repo, home):
    with pytest.raises(AssertionError, match="qwen exited with 55"):
        run_client("qwen", repo.path, home, ["touch ran"], command=AGENTS["qwen"].without_tools)
    assert not (repo.path / "ran").exists()
