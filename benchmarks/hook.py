"""The installed hook command against `python -c pass`, with all official packs and 1,000 or 10,000 more rules.

Then the same with personal rules too, and with personal rules alone. CauterRule's `inject` stands beside them.
Run it from a plain install: an editable one slows the bare start too.
Usage: python benchmarks/hook.py [--no-peer] [COUNT...]
"""

import itertools
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from measure import CAUTER, CHECKOUT, Cost, medians, new_repository, once, peer_programs, report, scratch

from cauterule_packs.files import locked
from cauterule_packs.hook import resident
from cauterule_packs.project import open_project

TIMES = 21
PROGRAMS = ("git", "npm", "docker", "cargo", "pip", "make", "kubectl", "go")
LOG = "".join(f"step {number}: building module number {number} of the project\n" for number in range(80))
ERROR = "fatal: The current branch topic has no upstream branch."

# Each case's event, command and result.
CASES = {
    "before, read-only": ("PreToolUse", "git status --short && cat notes.txt", {}),
    "before, no match, with a checkpoint": ("PreToolUse", "git status --short && npm test", {}),
    "result, read-only": ("PostToolUse", "git status --short && cat notes.txt", {"tool_response": {"stdout": LOG}}),
    "success, no match": ("PostToolUse", "npm test 2>&1 | tail -80", {"tool_response": {"stdout": LOG}}),
    "failure, no match": ("PostToolUseFailure", "git pull", {"error": f"Exit code 1\n{LOG}error: of another kind"}),
    "failure, match with a fix": ("PostToolUseFailure", "git push", {"error": f"Exit code 128\n{LOG}{ERROR}"}),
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


def beside_python(run: Callable[[], Cost], repository: Path, times: int) -> list[Cost]:
    return medians([run, lambda: once([sys.executable, "-c", "pass"], repository)], times)


def measure_hook(repository: Path, count: int, personal: str = "") -> None:
    """`personal` is `too`, for 100 personal rules and the git pack beside the project's, or `alone`."""
    mine, flag = Path.home() / ".config" / "cauterule", ["--user"] if personal else []
    shutil.rmtree(mine, ignore_errors=True)
    folder = mine if personal == "alone" else repository / ".cauterule"
    write_rules(folder / "rules", count)
    (folder / "config.yaml").write_text("learn: 'off'\nsnapshots: {enabled: false}\n")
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
    once([CAUTER, "hooks", "install", "--agent", "claude"], repository)
    [entry] = json.loads((repository / ".claude/settings.json").read_bytes())["hooks"]["PreToolUse"]
    hook = ["sh", "-c", entry["hooks"][0]["command"].replace(" claude", " claude --user" if personal else " claude")]
    sessions = itertools.count()

    def call(case: str) -> Cost:
        """As in a real run, a result follows its call, and no call stays open."""
        session, is_result = next(sessions), bool(CASES[case][2])
        if is_result:
            once(hook, repository, payload(repository, case, session, "PreToolUse"))
        cost = once(hook, repository, payload(repository, case, session))
        if not is_result:
            once(hook, repository, payload(repository, case, session, "Stop"))
        return cost

    for case in CASES:
        answer = subprocess.run(hook, cwd=repository, input=payload(repository, case, -1), capture_output=True).stdout
        if (b"Run instead" in answer) != ("with a fix" in case) or (b"notes.txt" in answer) != ("risk" in case):
            raise SystemExit(f"{case}: unexpected answer {answer!r}")
        once(hook, repository, payload(repository, case, -1, "Stop"))
        ours, python = beside_python(lambda case=case: call(case), repository, TIMES)
        report(f"{title}, {case}", ours, "python -c pass", python)
    ours, python = beside_python(lambda: once(["git", "status", "--porcelain"], repository), repository, TIMES)
    report(f"{title}, `git status` alone, which follows each call that may write", ours, "python -c pass", python)
    [process] = resident.running(repository)
    memory = subprocess.run(["ps", "-o", "rss=", "-p", str(process)], capture_output=True).stdout
    print(f"{title}, the resident process: {int(memory) / 1024:.0f} MB")
    with (folder / "rules" / "upstream.yaml").open("a") as file:
        file.write("\n# edited\n")
    print(f"{title}, the call after an edit: {call('before, read-only').seconds:.3f} s")
    with (folder / "config.yaml").open("a") as file:  # benchmarks/checkpoints.py measures their share
        file.write("checkpoints: {enabled: false}\n")
    case = "failure, match with a fix"
    ours, python = beside_python(lambda: call(case), repository, TIMES)
    report(f"{title}, {case}, checkpoints off", ours, "python -c pass", python)
    commit = [CAUTER, "hooks", "run", "pre-commit", "--unchanged"]
    ours, python = beside_python(lambda: once(commit, repository), repository, TIMES)
    report(f"{title}, a commit that touches no rule", ours, "python -c pass", python)
    resident.end(repository)
    time.sleep(3)  # for the learner to start, and see that it is off
    with locked(open_project(repository).learner_lock):
        pass


def measure_peer(programs: Path, repository: Path, count: int) -> None:
    (repository / "rules").mkdir()
    for number in range(count):
        document = {
            "id": f"R-{number}",
            "when": {"trigger": f"{PROGRAMS[number % len(PROGRAMS)]} task{number} fails", "context": []},
            "do": {"directive": "Mend it.", "because": "It is broken."},
            "confidence": 0.9,
            "status": "active",
            "promoted_at": "2026-01-01T00:00:00Z",
            "provenance": {"source_trajectory": "T-1", "extracted_by": "benchmark", "extraction_pass": 1},
        }
        document["provenance"]["extract_timestamp"] = document["promoted_at"]
        (repository / "rules" / f"R-{number}.yaml").write_text(json.dumps(document))
    inject = [programs / "cauterule", "inject", "git task8 fails"]
    if b"Mend it" not in subprocess.run(inject, cwd=repository, capture_output=True).stdout:
        raise SystemExit("CauterRule did not find its rule")
    theirs, python = beside_python(lambda: once(inject, repository), repository, 5)
    report(f"{count:,} rules, cauterule inject", theirs, "python -c pass", python)


def main() -> None:
    peer = None if "--no-peer" in sys.argv else peer_programs("cauterule")
    with scratch() as folder:
        if counts := [int(each) for each in sys.argv[1:] if each.isdecimal()]:
            for count in counts:
                measure_hook(new_repository(folder / f"rules-{count}"), count)
            return
        for count in (1_000, 10_000):
            measure_hook(new_repository(folder / f"rules-{count}"), count)
        for count, personal in ((1_000, "too"), (1_000, "alone"), (10_000, "too")):
            measure_hook(new_repository(folder / f"personal-{count}-{personal}"), count, personal)
        if peer:
            measure_peer(peer, new_repository(folder / "peer"), 1_000)


if __name__ == "__main__":
    main()
