"""One round of the background learner after one more agent run, with 200,000 steps in history and packs installed.

The learner waits a second for a burst of steps to end, so the figure is its processor time.
"""

import json
import os
import sys
import time
from pathlib import Path

from learn import STEPS_A_RUN, generated_run, write_runs
from measure import CAUTER, Cost, median, new_repository, once, report, scratch

STEPS, ROUNDS = 200_000, 5
ONE_MORE_RUN = """
import json, sys
from cauterule_packs.history import spool
from cauterule_packs.history.steps import Call
from cauterule_packs.project import open_project
for number, row in enumerate(json.load(sys.stdin)):
    step = Call("shell", row["command"], time=float(sys.argv[1]) + number).finished(row["output"], row["exit"])
    spool.add(open_project(), row["trajectory"], "claude", step)
"""


def prepare(folder: Path, steps: int) -> Path:
    repository = new_repository(folder / f"repository-{steps}")
    once([CAUTER, "pack", "install", "git", "shell", "python", "testing"], repository)
    once(["git", "add", "-A"], repository)
    once(["git", "commit", "-m", "Install packs"], repository)
    once([CAUTER, "learn", write_runs(folder / "runs.jsonl", range(steps // STEPS_A_RUN)), "--branch"], repository)
    return repository


def one_round(repository: Path, number: int) -> Cost:
    once([sys.executable, "-c", ONE_MORE_RUN, str(time.time())], repository, json.dumps(generated_run(number)).encode())
    state = repository / ".git" / "cauterule"
    (state / "learner.rest").unlink(missing_ok=True)
    (state / "learning").mkdir(exist_ok=True)
    (state / "learning" / "1.json").write_text(json.dumps({"root": str(repository), "git": []}))
    before = sum(os.times()[2:4])
    cost = once([sys.executable, "-m", "cauterule_packs.hook.learner", repository / ".git"], repository)
    if (state / "hook.log").exists() or any(state.glob("spool/*.json")):
        raise SystemExit(f"the round did not finish: see {state / 'hook.log'}")
    return cost._replace(seconds=sum(os.times()[2:4]) - before)


def typical_round(folder: Path, steps: int) -> Cost:
    repository, numbers = prepare(folder, steps), iter(range(steps, 2 * steps))
    return median(lambda: one_round(repository, next(numbers)), ROUNDS)


def main() -> None:
    with scratch() as folder:
        large, small = typical_round(folder, STEPS), typical_round(folder, STEPS // 100)
        report(f"a background round, {STEPS:,} steps", large, f"{STEPS // 100:,} steps", small)


if __name__ == "__main__":
    main()
