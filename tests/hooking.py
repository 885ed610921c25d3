"""Payloads in each agent's form, and ways to see what the hooks did in the background."""

import json
import time
import uuid

from cauterule_packs.clients import AGENTS, read_event, write_answer
from cauterule_packs.clients.client import Answer
from cauterule_packs.files import locked
from cauterule_packs.history.store import History
from cauterule_packs.hook.respond import respond
from cauterule_packs.project import open_project

QUIET = "learn: 'off'\nsnapshots: {enabled: false}\n"
UPSTREAM_ERROR = "fatal: The current branch topic has no upstream branch."
UPSTREAM_FIX = "Run instead: git push --set-upstream origin topic"
UPSTREAM = """\
id: upstream
when:
  trigger: git push has no upstream
  command: git push
  output: The current branch {branch} has no upstream branch
do:
  directive: Name the upstream the first time.
  instead: git push --set-upstream origin {branch}
"""
NO_YARN = """\
id: no-yarn
when: {trigger: yarn is used to add a package, command: yarn add}
do: {directive: This project uses npm., instead: "npm install {args}", guard: deny, policy: true}
"""
CAREFUL = """\
id: careful
when: {trigger: make clean is run, command: make clean}
do: {directive: A full build takes an hour., guard: warn, policy: true}
"""
POLICIES = (
    """{format: 2, id: generated, when: {trigger: generated code is edited, tool: edit, file: "gen/**"},
        do: {directive: Change the schema instead., guard: deny, policy: true}}""",
    """{format: 2, id: secrets, when: {trigger: secrets are read, tool: read, file: [.env, keys.txt]},
        do: {directive: Read the sample file., guard: deny, policy: true}}""",
    """{format: 2, id: use-uv, when: {trigger: pip installs, command: pip install},
        do: {directive: This project uses uv., instead: "uv pip install {args}", guard: fix, policy: true}}""",
)


def with_rules(repo, config=QUIET):
    repo.write(".cauterule/config.yaml", config)
    for rule in (UPSTREAM, NO_YARN, CAREFUL):
        repo.add_rule(rule)
    return repo


def before(agent, folder, command, session="one"):
    cwd, arguments, call_id = str(folder), {"command": command}, uuid.uuid4().hex
    if agent == "copilot":
        return {"sessionId": session, "timestamp": 1, "cwd": cwd, "toolName": "bash", "toolArgs": arguments}
    event, tool, more = {
        "claude": ("PreToolUse", "Bash", {"session_id": session, "tool_use_id": call_id}),
        "codex": ("PreToolUse", "Bash", {"session_id": session, "tool_use_id": call_id, "turn_id": "t"}),
        "gemini": ("BeforeTool", "run_shell_command", {"session_id": session, "timestamp": "2026-01-01T00:00:00Z"}),
        "opencode": ("PreToolUse", "bash", {"session_id": session, "tool_use_id": call_id}),
        "pi": ("PreToolUse", "bash", {"session_id": session, "tool_use_id": call_id}),
        "qwen": ("PreToolUse", "run_shell_command", {"session_id": session, "tool_use_id": call_id}),
        "vscode": ("PreToolUse", "run_in_terminal", {"session_id": session, "tool_use_id": call_id}),
        "cursor": ("preToolUse", "Shell", {"conversation_id": session, "cursor_version": "2", "tool_use_id": call_id}),
    }[agent]
    return {"hook_event_name": event, "cwd": cwd, "tool_name": tool, "tool_input": arguments, **more}


def after(agent, folder, command, output="", exit=0, session="one"):
    """Codex's has no exit code: that is in its transcript."""
    exit_line = f"Exit Code: {exit}\n" if exit else ""
    wrapped = f"<untrusted_context>\nOutput: {output}\n{exit_line}Process Group PGID: 7\n</untrusted_context>"
    failure = {"hook_event_name": "PostToolUseFailure", "error": f"Exit code {exit}\n{output}"}
    labelled = f"Command: x\nDirectory: (root)\nOutput: {output}\nError: (none)\nExit Code: {exit}\nSignal: (none)\n"
    ended = {"error": f"{output}\n\nCommand exited with code {exit}"}
    result = {
        "qwen": {"hook_event_name": "PostToolUse", "tool_response": {"llmContent": f"{labelled}Process Group PGID: 7"}},
        "vscode": {"hook_event_name": "PostToolUse", "tool_response": f"{output}\nCommand exited with code {exit}"},
        "claude": failure if exit else {"hook_event_name": "PostToolUse", "tool_response": {"stdout": output}},
        "codex": {"hook_event_name": "PostToolUse", "tool_response": output},
        "gemini": {"hook_event_name": "AfterTool", "tool_response": {"llmContent": wrapped, "returnDisplay": output}},
        "copilot": {"toolResult": {"textResultForLlm": f"{output}\n<shellId: 1 completed with exit code {exit}>"}},
        "opencode": {"hook_event_name": "PostToolUse", "tool_response": {"output": output, "exit": exit}},
        "pi": {"hook_event_name": "PostToolUse", **(ended if exit else {"output": output})},
        "cursor": {"hook_event_name": "postToolUse", "tool_output": json.dumps({"exitCode": exit, "stdout": output})},
    }[agent]
    return {**before(agent, folder, command, session), **result}


def file_tool(agent, tool, path):
    """The name and the arguments of the agent's tool that edits or reads a file."""
    edit, read, key, text = {
        "claude": ("Write", "Read", "file_path", "content"),
        "codex": ("apply_patch", "", "", ""),
        "gemini": ("write_file", "read_file", "file_path", "content"),
        "copilot": ("create", "view", "path", "file_text"),
        "cursor": ("Write", "Read", "file_path", "content"),
        "qwen": ("write_file", "read_file", "file_path", "content"),
        "vscode": ("create_file", "read_file", "filePath", "content"),
        "opencode": ("write", "read", "filePath", "content"),
        "pi": ("write", "read", "path", "content"),
    }[agent]
    if agent == "codex":
        return edit, {"command": f"*** Begin Patch\n*** Add File: {path}\n+x\n*** End Patch"}
    return (edit, {key: str(path), text: "x\n"}) if tool == "edit" else (read, {key: str(path)})


def a_file_call(agent, tool, path):
    keys = ("toolName", "toolArgs") if agent == "copilot" else ("tool_name", "tool_input")
    return dict(zip(keys, file_tool(agent, tool, path), strict=True))


def answered(repo, route, payload, name=""):
    """As `hook`, in this process. It takes no snapshot and starts no learner."""
    project, event = open_project(repo.path), read_event(route, name, payload, str(repo.path))
    reply = respond(project, event, AGENTS[event.agent])
    return write_answer(event, Answer(reply.verdict, reply.text, reply.corrected, "\n".join(reply.for_person)))


def hook(repo, route, payload, *arguments, **options):
    """The answer, or an empty one."""
    return json.loads(repo.cauter("hook", route, *arguments, stdin=json.dumps(payload), **options).stdout or "{}")


def agent_runs(repo):
    with History.open(open_project(repo.path)) as history:
        return list(history.agent_runs())


def steps(repo):
    return [step for agent_run in agent_runs(repo) for step in agent_run.steps]


def eventually(condition, what):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


def learner_is_idle(repo):
    """No request waits and no learner runs. A learner's rest is cut short, as no test is about the pace."""
    project = open_project(repo.path)
    project.learner_rest_file.unlink(missing_ok=True)
    if any(project.learning_requests_folder.glob("*.json")):
        return False
    with locked(project.learner_lock, wait=False) as idle:
        return idle


def with_failing_build(repo):
    """`./build.sh` fails until `./generate.sh` has run. Returns one agent's way through that."""
    scripts = {
        "build.sh": '[ -e schema.gen ] || { echo "error: generated schema is missing" >&2; exit 2; }\necho built',
        "generate.sh": "touch schema.gen",
    }
    for name, body in scripts.items():
        repo.write(name, f"#!/bin/sh\n{body}\n").chmod(0o755)
    repo.write(".gitignore", "schema.gen\n")
    repo.commit()
    return [
        ("./build.sh", "error: generated schema is missing", 2),
        ("./generate.sh", "", 0),
        ("./build.sh", "built", 0),
    ]


def learned_branches(repo):
    return repo.git("branch", "--list", "--format=%(refname:short)", "cauter/*").split()
