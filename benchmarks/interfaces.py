"""Every command, in units of `python -c pass`, on a small project and on one of ten times its size.

The small one holds this repository's files, all official packs, 100 rules of its own and 100 agent runs of 50 steps.
The lines run in order, as one session. Each is timed at its first run, and those that change nothing again.
Usage: python benchmarks/interfaces.py [SCALE...]
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from learn import write_runs
from measure import CAUTER, CHECKOUT, median, new_repository, once, scratch
from validate import OURS

RULES, AGENT_RUNS, FLEET = 100, 100, 2
SLOW = 5  # seconds, past which a line is not run again
PACKS = " ".join(sorted(each.parent.name for each in CHECKOUT.glob("packs/*/pack.yaml")))
AGAIN, ONCE, UNTIMED = "again", "once", "a shell line that sets the scene"
COMMIT = "git add -A && git commit -qnm Change"
STATUSES = {"hooks allow": (2,)}  # it looks up the call, and then wants a terminal

SESSION = [
    (AGAIN, "help --all"),
    (ONCE, "init"),
    (ONCE, f"pack install {PACKS}"),
    (AGAIN, "pack install"),
    (AGAIN, "pack install --frozen"),
    (UNTIMED, f"mv ../rules/* .cauterule/rules && {COMMIT} && git push -q origin main"),
    (AGAIN, "list"),
    (AGAIN, "show rule-7"),
    (AGAIN, "search push a new branch"),
    (AGAIN, "inject 'release the package'"),
    (AGAIN, "match --command 'git push --force'"),
    (AGAIN, "validate"),
    (AGAIN, "conflicts"),
    (AGAIN, "export -f agents"),
    (AGAIN, "pack list"),
    (AGAIN, "pack info git"),
    (AGAIN, "pack outdated"),
    (AGAIN, "pack tree"),
    (AGAIN, "pack why git"),
    (AGAIN, "pack update"),
    (ONCE, "pack disable git/push-no-upstream"),
    (ONCE, "pack enable git/push-no-upstream"),
    (ONCE, "pack override git/push-no-upstream do.directive 'Push with -u.'"),
    (ONCE, "new missing-folder"),
    (ONCE, "new no-ignore --policy never-add"),
    (UNTIMED, COMMIT),
    (AGAIN, "check HEAD~1..HEAD"),
    (AGAIN, "log rule-7"),
    (ONCE, "ingest ../runs"),
    (ONCE, "learn ../runs"),
    (AGAIN, "extract"),
    (AGAIN, "replay missing-folder"),
    (AGAIN, "diff HEAD~1 --no-scenarios"),
    (AGAIN, "report"),
    (AGAIN, "audit --dry-run"),
    (ONCE, "backtest"),
    (ONCE, "promote FIRST --commit --force"),
    (ONCE, "reject LAST"),
    (ONCE, "import CONTRIBUTING.md --all"),
    (AGAIN, "ground"),
    (ONCE, "retire rule-3 --commit"),
    (ONCE, "eval ../runs/0.jsonl"),
    (ONCE, "trial missing-folder --agent cmd:true --runs 1 --yes"),
    (ONCE, "sync"),
    (AGAIN, "sync --json"),
    (ONCE, "pack new ../team --from-project"),
    (UNTIMED, f"cauter pack new ../few && cd ../few && git init -q && cauter new one && {COMMIT}"),
    (ONCE, "pack publish ../few"),
    (ONCE, "pack move rule-1 --into ../moved --force"),
    (ONCE, "pack merge git shell --into ../merged"),
    (ONCE, "pack remove docker"),
    (AGAIN, "fleet status ../fleet"),
    (ONCE, "fleet update ../fleet --dry-run"),
    (ONCE, "fleet report ../fleet"),
    (UNTIMED, f"echo \"learn: 'off'\" > .cauterule/config.yaml && {COMMIT}"),
    (ONCE, "hooks install --agent claude"),
    (AGAIN, "doctor"),
    (UNTIMED, "echo '# edited' >> .cauterule/rules/rule-7.yaml && git add -A"),
    (AGAIN, "hooks run pre-commit"),
    (AGAIN, "hook claude"),
    (AGAIN, "run -- true"),
    (UNTIMED, "cauter run -- git push --force; true"),
    (ONCE, "hooks allow"),
    (UNTIMED, "echo 'Work in hand.' > notes.txt && echo 'rm notes.txt' > tidy.sh && cauter run -- sh < tidy.sh"),
    (AGAIN, "undo --list"),
    (ONCE, "undo"),
    (AGAIN, "mcp"),
    (ONCE, "demo"),
    (ONCE, "hooks uninstall --agent claude"),
    (ONCE, "uninstall -y --leave-shared"),
]


def new_project(folder: Path, scale: int) -> Path:
    project = new_repository(folder / "project")
    names = subprocess.run(["git", "ls-files"], cwd=CHECKOUT, capture_output=True, text=True, check=True).stdout
    for copy in (project, *(project / f"part-{number}" for number in range(1, scale))):
        for name in names.splitlines():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    for each in (folder / "rules", folder / "runs", project / ".cauterule" / "rules"):
        each.mkdir(parents=True)
    for n in range(RULES * scale):
        (folder / "rules" / f"rule-{n}.yaml").write_text(OURS.format(n=n, family=n % 20))
    for start in range(0, AGENT_RUNS * scale, 100):
        write_runs(folder / "runs" / f"{start}.jsonl", range(start, start + 100))
    remote = "git init -q --bare -b main ../0.git && git -C ../0.git config uploadpack.allowFilter true"
    subprocess.run(f"{COMMIT} && {remote} && git remote add origin ../0.git", shell=True, cwd=project, check=True)
    for number in range(1, FLEET * scale):
        (folder / f"{number}.git").symlink_to("0.git")
    (folder / "fleet").write_text("".join(f"file://{folder}/{number}.git\n" for number in range(FLEET * scale)))
    return project


def arguments(line: str, project: Path) -> list[str]:
    """With the ids of the first and the last candidate filled in."""
    if "FIRST" in line or "LAST" in line:
        rules = json.loads(subprocess.check_output([CAUTER, "list", "--candidates", "--json"], cwd=project))["rules"]
        line = line.replace("FIRST", rules[0]["id"]).replace("LAST", rules[-1]["id"])
    return [CAUTER, *shlex.split(line)]


def play(folder: Path, scale: int) -> None:
    project = new_project(folder, scale)
    call = {"tool_name": "Bash", "tool_input": {"command": "git status"}}
    event = json.dumps({"hook_event_name": "PreToolUse", "session_id": "s", "cwd": str(project), **call}).encode()
    unit = median(lambda: once([sys.executable, "-c", "pass"], project), 21).seconds
    print(f"\n{f'size {scale}, in units of {unit:.4f} s':48}{'first':>7}{'again':>7}{'MB':>5}")
    for how, line in SESSION:
        if how == UNTIMED:
            once(["sh", "-c", line], project)
            continue
        run = (
            arguments(line, project),
            project,
            event if line.startswith("hook ") else b"",
            STATUSES.get(line, (0, 1)),
        )
        first = once(*run)
        again = f"{once(*run).seconds / unit:7.1f}" if how == AGAIN and first.seconds < SLOW else ""
        print(f"{line[:46]:48}{first.seconds / unit:7.1f}{again:7}{first.megabytes:5.0f}", flush=True)


def main() -> None:
    for scale in [int(each) for each in sys.argv[1:]] or (1, 10):
        with scratch() as folder:
            os.environ["TMPDIR"] = str(folder)
            play(folder, scale)


if __name__ == "__main__":
    main()
