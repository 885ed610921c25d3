"""The commands that go through all of history, on ten times the steps. A ratio of 10 or less is linear."""

import shutil
from pathlib import Path

from learn import STEPS_A_RUN, write_runs
from measure import CAUTER, Cost, new_repository, once, report, scratch

STEPS = 10_000
PACKS = ("git", "python", "shell")


def costs(folder: Path, steps: int) -> dict[str, Cost]:
    """Each command has a copy of its own, so that none finds what another has worked out."""
    repository = new_repository(folder / f"repository-{steps}")
    once([CAUTER, "pack", "install", *PACKS], repository)
    logs = write_runs(folder / f"{steps}.jsonl", range(steps // STEPS_A_RUN))
    found = {"ingest": once([CAUTER, "ingest", logs], repository)}
    for command in ("report", "audit", "backtest"):
        copy = shutil.copytree(repository, folder / f"{command}-{steps}")
        found[command] = once([CAUTER, command], copy, statuses=(0, 1))
    return found


def main() -> None:
    with scratch() as folder:
        small, large = costs(folder, STEPS), costs(folder, 10 * STEPS)
        for command in small:
            report(f"{command}, {10 * STEPS:,} steps", large[command], f"{STEPS:,} steps", small[command])


if __name__ == "__main__":
    main()
