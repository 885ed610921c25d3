"""Every hook event, MCP tool and call of the Python API, in units of `python -c pass`.

The projects are those of interfaces.py, with all official packs and their history learned. Each line has its first
call, and the median of the later ones. A hook's time is its whole process; the others are one round trip.
Usage: python benchmarks/agent_interfaces.py [SCALE...]
"""

import itertools
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from hook import ERROR, LOG, THINKING, end_processes, installed_hook
from interfaces import COMMIT, PACKS, new_project
from measure import CAUTER, median, once, scratch

ROUNDS = 8
TASK = "push a new branch"
FAILURE = {"command": "git push", "output": ERROR, "exit_code": 128}
RUN = {"task": TASK, "success": False, "steps": [{"tool": "bash", "input": "git push", "error": ERROR}]}

# Each serves one call for each line that it is given.
API_SERVER = """
import sys
for line in sys.stdin:
    exec(line)
    print(flush=True)
"""
API_CALLS = (
    "from cauterule_packs import Session",
    "session = Session()",
    f"session.match(**{FAILURE})",
    "session.check('npm test')",
    "session.record('npm test', 'ok', 0)",
    "session.watch(lambda command: 'ok')('npm test')",
    f"session.prompt({TASK!r})",
    "session.finish()",
)
MCP_CALLS = {
    "match_rules": FAILURE,
    "report_failure": FAILURE,
    "check_changes": {},
    "find_rules": {"task": TASK},
    "get_rule": {"rule_id": "rule-7"},
    "list_rules": {},
    "propose_rule": {"id": "generate-first", "directive": "Generate the tables first.", "run": "make generate"},
    "get_matching_rules_tool": {"task": TASK},
    "get_rule_tool": {"rule_id": "rule-7"},
    "list_rules_tool": {},
    "report_failure_tool": {"trajectory_json": json.dumps({"trajectory_id": "one", **RUN})},
}

Calls = dict[str, Callable[[], object]]


def hook_events(project: Path) -> Calls:
    """One turn."""
    hook, turns, readme = installed_hook(project), itertools.count(), project / "README.md"

    def event(name: str, tool: str = "", given: dict | None = None, **fields: object) -> Callable[[], object]:
        call = {"tool_name": tool, "tool_input": given} if tool else {}
        payload = {"hook_event_name": name, "session_id": "one", "cwd": str(project), **call, **fields}
        return lambda: once(hook, project, json.dumps(payload).encode())

    def after_writing(call: Callable[[], object]) -> Callable[[], object]:
        def written() -> object:
            with readme.open("a") as file:
                file.write(f"Line {next(turns)}.\n")
            return call()

        return written

    read, edit = {"file_path": str(readme)}, {"file_path": str(readme), "old_string": "a", "new_string": "b"}
    make, push, printed = {"command": "make docs"}, {"command": "git push"}, {"stdout": LOG}
    return {
        "start": event("SessionStart", source="startup"),
        "prompt": event("UserPromptSubmit", prompt=TASK),
        "before a read": event("PreToolUse", "Read", read),
        "after it": event("PostToolUse", "Read", read, tool_response={}),
        "before an edit": event("PreToolUse", "Edit", edit),
        "after the edit": after_writing(event("PostToolUse", "Edit", edit, tool_response={})),
        "before a command": event("PreToolUse", "Bash", make),
        "after it has written": after_writing(event("PostToolUse", "Bash", make, tool_response=printed)),
        "before another": event("PreToolUse", "Bash", push),
        "after its failure": event("PostToolUseFailure", "Bash", push, error=f"Exit code 128\n{ERROR}"),
        "after compaction": event("SessionStart", source="compact"),
        "finish": event("Stop"),
    }


def asked(server: subprocess.Popen, line: str) -> str:
    server.stdin.write(f"{line}\n")
    server.stdin.flush()
    if not (answer := server.stdout.readline()):
        raise SystemExit(f"no answer to {line}")
    return answer


def started(command: list[str], project: Path) -> subprocess.Popen:
    return subprocess.Popen(command, cwd=project, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def mcp_calls(server: subprocess.Popen, key: str) -> Calls:
    def request(method: str, **params: object) -> None:
        answer = json.loads(asked(server, json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})))
        if "error" in answer or answer["result"].get("isError"):
            raise SystemExit(f"{params}: {answer}")

    request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "timer", "version": "1"})
    server.stdin.write('{"jsonrpc": "2.0", "method": "notifications/initialized"}\n')
    calls = {**MCP_CALLS, "propose_rule": {**MCP_CALLS["propose_rule"], "key": key}}
    return {name: lambda name=name: request("tools/call", name=name, arguments=calls[name]) for name in calls}


def show(kind: str, calls: Calls, unit: float) -> None:
    def timed(call: Callable[[], object]) -> float:
        time.sleep(THINKING)
        start = time.perf_counter()
        call()
        return (time.perf_counter() - start) / unit

    rounds = [[timed(call) for call in calls.values()] for _ in range(ROUNDS)]
    for name, (first, *later) in zip(calls, zip(*rounds, strict=True), strict=True):
        print(f"{f'{kind}: {name}'[:46]:48}{first:7.1f}{statistics.median(later):7.1f}", flush=True)


def play(folder: Path, scale: int) -> None:
    project = new_project(folder, scale)
    set_up = f"cauter pack install {PACKS} && mv ../rules/* .cauterule/rules && {COMMIT} && cauter learn ../runs"
    once(["sh", "-c", set_up], project)
    unit = median(lambda: once([sys.executable, "-c", "pass"], project), 21).seconds
    print(f"\n{f'size {scale}, in units of {unit:.4f} s':48}{'first':>7}{'later':>7}")
    with started([sys.executable, "-P", "-c", API_SERVER], project) as server:
        asked(server, "")
        show("API", {line.partition("(")[0]: lambda line=line: asked(server, line) for line in API_CALLS}, unit)
    report = json.loads(subprocess.check_output([CAUTER, "report", "--json"], cwd=project))
    with started([CAUTER, "mcp"], project) as server:
        show("MCP", mcp_calls(server, report["known"][0]["key"]), unit)
    show("hook", hook_events(project), unit)
    end_processes(project)


def main() -> None:
    for scale in [int(each) for each in sys.argv[1:]] or (1, 10):
        with scratch() as folder:
            play(folder, scale)


if __name__ == "__main__":
    main()
