"""The installed hook command against `python -c pass`, with all official packs and 1,000 or 10,000 more rules.

The config is the default one, so checkpoints, snapshots and background learning are on. cc-safety-net's hook stands
beside ours. With no COUNT, the same follows with personal rules too, and with personal rules alone.
Run it from a plain install: an editable one slows the bare start too.
Usage: python benchmarks/hook.py [--no-peer] [COUNT...]
"""

import fcntl
import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from measure import CAUTER, CHECKOUT, PEERS, Cost, medians, new_repository, once, report, scratch

from cauterule_packs.hook import resident
from cauterule_packs.project import open_project

TIMES = 21
PEER = "cc-safety-net@2.4.5"
THINKING = 0.05  # seconds between two events; no model is quicker
FIRST_ANSWER = 0.2  # and after a prompt
PROGRAMS = ("git", "npm", "docker", "cargo", "pip", "make", "kubectl", "go")
LOG = "".join(f"step {number}: building module number {number} of the project\n" for number in range(80))
ERROR = "fatal: The current branch topic has no upstream branch."

FIRST = "before, no match, with the first checkpoint of a turn, after a change and with no prompt heard"
# The file that the call writes, in the cases in which it does.
WRITES = {
    "failure, match with a fix, and it wrote to an unsaved file": "notes.txt",
    "failure, match with a fix, and it wrote a new file": "new-{session}.txt",
}
# Each case's event, command and result.
CASES = {
    "before, read-only": ("PreToolUse", "git status --short && cat notes.txt", {}),
    FIRST: ("PreToolUse", "git status --short && npm test", {}),
    "before, no match, with a checkpoint": ("PreToolUse", "git status --short && npm test", {}),
    "result, read-only": ("PostToolUse", "git status --short && cat notes.txt", {"tool_response": {"stdout": LOG}}),
    "success, no match": ("PostToolUse", "npm test 2>&1 | tail -80", {"tool_response": {"stdout": LOG}}),
    "failure, no match": ("PostToolUseFailure", "git pull", {"error": f"Exit code 1\n{LOG}error: of another kind"}),
    "failure, match with a fix": ("PostToolUseFailure", "git push", {"error": f"Exit code 128\n{LOG}{ERROR}"}),
    **dict.fromkeys(WRITES, ("PostToolUseFailure", "git push", {"error": f"Exit code 128\n{LOG}{ERROR}"})),
    "before, denied with a fix": ("PreToolUse", "cd web && yarn add left-pad", {}),
    "before, a risk guard looks at git": ("PreToolUse", "git reset --hard", {}),
}


def write_rules(folder: Path, count: int, task: str = "task") -> None:
    """One in ten is a guard, and one in ten has no command and is tried on every output."""
    folder.mkdir(parents=True)
    upstream = {"command": "git push", "output": "The current branch {branch} has no upstream branch"}
    rules = {
        "upstream": (upstream, {"instead": "git push --set-upstream origin {branch}"}),
        "no-yarn": ({"command": "yarn add"}, {"instead": "npm install {args}", "guard": "deny"}),
    }
    for number in range(count - len(rules)):
        program = PROGRAMS[number % len(PROGRAMS)]
        when = {
            "command": f"{program} {task}{number}",
            "output": f"error {task[0].upper()}{number}: cannot open {{file}} for reading",
        }
        if number % 10 == 0:
            del when["command"]
        rules[f"rule-{number}"] = (when, {"run": "touch {file}", **({"guard": "warn"} if number % 10 == 1 else {})})
    for name, (when, do) in rules.items():
        document = {"id": name, "when": {"trigger": f"{name} fails", **when}, "do": {"directive": "Mend it.", **do}}
        (folder / f"{name}.yaml").write_text(json.dumps(document, indent=2))


def payload(repository: Path, case: str, session: int, other_event: str = "") -> bytes:
    event, command, result = CASES[case]
    event, result = (other_event, {}) if other_event else (event, result)
    fields = {"hook_event_name": event, "tool_name": "Bash", "tool_input": {"command": command}, **result}
    return json.dumps({"session_id": f"s{session}", "cwd": str(repository), **fields}).encode()


def after_a_pause(command: list, repository: Path, stdin: bytes = b"") -> Cost:
    time.sleep(THINKING)
    return once(command, repository, stdin)


def beside_python(run: Callable[[], Cost], repository: Path, times: int = TIMES) -> list[Cost]:
    return medians([run, lambda: after_a_pause([sys.executable, "-c", "pass"], repository)], times)


def installed_hook(repository: Path, for_user: bool = False) -> list[str]:
    once([CAUTER, "hooks", "install", "--agent", "claude"], repository)
    [entry] = json.loads((repository / ".claude/settings.json").read_bytes())["hooks"]["PreToolUse"]
    return ["sh", "-c", entry["hooks"][0]["command"].replace(" claude", " claude --user" if for_user else " claude")]


def end_processes(repository: Path) -> None:
    """A learner leaves once its lock file is gone."""
    resident.end(repository)
    project = open_project(repository)
    shutil.rmtree(project.learning_requests_folder, ignore_errors=True)
    with project.learner_lock.open("a") as lock:
        project.learner_lock.unlink()
        fcntl.flock(lock, fcntl.LOCK_EX)


def measure_hook(repository: Path, count: int, peer: list | None, personal: str = "") -> None:
    """`personal` is `too`, for 100 personal rules and the git pack beside the project's, or `alone`."""
    mine, flag = Path.home() / ".config" / "cauterule", ["--user"] if personal else []
    shutil.rmtree(mine, ignore_errors=True)
    folder = mine if personal == "alone" else repository / ".cauterule"
    write_rules(folder / "rules", count)
    (folder / "config.yaml").touch()
    packs = [each.parent.name for each in CHECKOUT.glob("packs/*/pack.yaml")]
    once([CAUTER, "pack", "install", *packs, *flag * (personal == "alone")], repository)
    if personal == "too":
        write_rules(mine / "rules", 100, "job")
        once([CAUTER, "pack", "install", "--user", "git"], repository)
    title = f"{count:,} rules" + (f", personal {personal}" if personal else "")
    once(["git", "add", "-A"], repository)
    once(["git", "commit", "-q", "--allow-empty", "-m", "Add the rules"], repository)
    (repository / "notes.txt").write_text("Work in hand.\n")
    once(["git", "add", "notes.txt"], repository)
    print(f"{title}, first reading: {once([CAUTER, 'list'], repository).seconds:.1f} s")
    hook, sessions = installed_hook(repository, bool(personal)), itertools.count()

    def call(case: str) -> Cost:
        """As in a real run, a call follows a prompt, a result follows its call, and no call stays open."""
        session, is_result = next(sessions), bool(CASES[case][2])
        if not is_result and case != FIRST:
            once(hook, repository, payload(repository, case, session, "UserPromptSubmit"))
            time.sleep(FIRST_ANSWER)
        if is_result:
            once(hook, repository, payload(repository, case, session, "PreToolUse"))
        if case in (*WRITES, FIRST):
            with (repository / WRITES.get(case, "notes.txt").format(session=session)).open("a") as file:
                file.write(f"Line {session}.\n")
        cost = after_a_pause(hook, repository, payload(repository, case, session))
        if not is_result:
            once(hook, repository, payload(repository, case, session, "Stop"))
        return cost

    def show(work: str, run: Callable[[], Cost], times: int = TIMES) -> None:
        ours, python = beside_python(run, repository, times)
        report(f"{title}, {work}", ours, "python -c pass", python)

    def after_an_edit() -> Cost:
        with (folder / "rules" / "upstream.yaml").open("a") as file:
            file.write("\n# edited\n")
        return after_a_pause(hook, repository, payload(repository, "before, read-only", next(sessions)))

    for case in CASES:
        answer = subprocess.run(hook, cwd=repository, input=payload(repository, case, -1), capture_output=True).stdout
        if (b"Run instead" in answer) != ("with a fix" in case) or (b"notes.txt" in answer) != ("risk" in case):
            raise SystemExit(f"{case}: unexpected answer {answer!r}")
        once(hook, repository, payload(repository, case, -1, "Stop"))
        shutil.rmtree(open_project(repository).runs_folder)  # or the same advice would not be given again
        show(case, lambda case=case: call(case))
    [process] = resident.running(repository)
    memory = subprocess.run(["ps", "-o", "rss=", "-p", str(process)], capture_output=True).stdout
    print(f"{title}, the resident process: {int(memory) / 1024:.0f} MB")
    for case in ("before, read-only", "before, a risk guard looks at git") if peer else ():  # both stop the second
        given = payload(repository, case, -1)
        if (b"deny" in subprocess.run(peer, cwd=repository, input=given, capture_output=True).stdout) != (
            "risk" in case
        ):
            raise SystemExit(f"{case}: unexpected answer from {PEER}")
        runs = [lambda case=case: call(case), lambda given=given: after_a_pause(peer, repository, given)]
        ours, theirs = medians(runs, TIMES)
        report(f"{title}, {case}", ours, PEER, theirs)
    commit = ["git", "-c", "gc.auto=0", "commit", "-q", "--allow-empty", "-m", "Change"]
    show("a whole commit that touches no rule", lambda: after_a_pause(commit, repository))
    without_hooks = [commit[0], "-c", f"core.hooksPath={os.devnull}", *commit[1:]]
    show("the same commit with no hook", lambda: after_a_pause(without_hooks, repository))
    show("the call after a rule is edited", after_an_edit, 5)
    hook[-1] = f"export {resident.IDLE_VARIABLE}=0; {hook[-1]}"
    show("before, read-only, with no resident process", lambda: call("before, read-only"), 5)
    end_processes(repository)


def peer_hook() -> list:
    """Call it outside `scratch`, where npm has its settings."""
    program = PEERS / "cc-safety-net/node_modules/.bin/cc-safety-net"
    if not program.exists():
        subprocess.run(
            ["npm", "install", "--silent", "--ignore-scripts", "--prefix", program.parents[2], PEER], check=True
        )
    return [program, "hook", "--coding-cli"]


def main() -> None:
    peer = None if "--no-peer" in sys.argv else peer_hook()
    counts = [int(each) for each in sys.argv[1:] if each.isdecimal()]
    with scratch() as folder:
        for count in counts or (1_000, 10_000):
            measure_hook(new_repository(folder / f"rules-{count}"), count, peer)
        for count, personal in () if counts else ((1_000, "too"), (1_000, "alone"), (10_000, "too")):
            measure_hook(new_repository(folder / f"personal-{count}-{personal}"), count, None, personal)


if __name__ == "__main__":
    main()
