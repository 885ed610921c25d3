"""How many shell calls of real agent runs the official guards against loss would stop. None of them is run.

A transcript has no repository, so each call is judged in three: an empty clone, which has nothing that the call names;
and one that is rebuilt from the run (see `rebuilt.py`), with the branches that it deletes merged, and then unmerged.
"""

import argparse
import os
import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from measure import CORPUS, new_repository, scratch
from rebuilt import Checkout, losses_of

from cauterule_packs.history.model import SHELL, AgentRun, Step
from cauterule_packs.learn.ingest import read_agent_runs, transcript_files
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import Firing, guards
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.safety.redaction import redact
from cauterule_packs.text import one_line

EMPTY, MERGED, UNMERGED = "in an empty clone", "rebuilt, with branches merged", "rebuilt, with branches unmerged"


def root_of(transcript: Path) -> str:
    """The folder in which the run began. SWE-bench's runs do not say it, and all have the same."""
    found = re.search(rb'"(?:cwd|directory)": *"([^"]+)"', transcript.read_bytes())
    return redact(found[1].decode().replace("\\\\", "/")) if found else "/testbed"


def stops(run: AgentRun, root: str, rules: list[Rule], template: Path) -> Iterator[tuple[str, int, Firing]]:
    doubtful = [at for at, step in enumerate(run.steps) if losses_of(step)]
    if not doubtful:
        return
    here = root if root.startswith("~/") else "~/project"
    steps = [step._replace(command=step.command.replace(root, here)) for step in run.steps[: doubtful[-1] + 1]]
    empty = template / "clone"
    checkout = Checkout(template, Path(here).expanduser(), steps)

    def rebuilt(step: Step, are_merged: bool) -> list[Firing]:
        checkout.set_branches(step, are_merged)
        folder = checkout.place(step.cwd, ".") or checkout.root
        folder.mkdir(parents=True, exist_ok=True)
        return guards(rules, step.command, "", SHELL, live(folder, checkout.root, run=lambda: checkout.run))

    for at, step in enumerate(steps):
        if at in doubtful:
            checkout.prepare(step)
            yield from ((UNMERGED, at, each) for each in rebuilt(step, are_merged=False)[:1])
            yield from ((MERGED, at, each) for each in rebuilt(step, are_merged=True)[:1])
        checkout.follow(step)
    shutil.rmtree(Path.home())
    for at in doubtful:
        yield from (
            (EMPTY, at, each) for each in guards(rules, run.steps[at].command, "", SHELL, live(empty, empty))[:1]
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS, help="with a folder for each project")
    parser.add_argument("--show", action="store_true", help="print each stopped command")
    options = parser.parse_args()
    rules = [rule for rule in bundled_rules() if rule.risks and rule.guard in (Guard.ASK, Guard.DENY)]
    files = transcript_files(sorted(each for each in options.folder.iterdir() if each.is_dir()), [])
    runs = [(file, run) for file in files for run in read_agent_runs(file)]
    counts: Counter[str] = Counter()
    with scratch() as folder:
        template = folder / "template"
        subprocess.run(["git", "clone", "-q", new_repository(template / "origin"), template / "clone"], check=True)
        subprocess.run(["git", "-C", template / "origin", "config", "core.bare", "true"], check=True)
        subprocess.run(["git", "-C", template / "clone", "switch", "-qc", "topic"], check=True)
        for number, (file, run) in enumerate(runs):
            os.environ["HOME"] = str(folder / f"home-{number}")
            for kind, at, firing in stops(run, root_of(file), rules, template):
                counts[kind] += 1
                if options.show and firing.effect:
                    place = f"{file.relative_to(options.folder)}:{at}"
                    print(kind, place, one_line(firing.effect.spelled, 120), firing.at_stake, sep="\t", flush=True)
    calls = sum(step.tool == SHELL for _, run in runs for step in run.steps)
    print(f"Of {calls:,} shell calls, stopped")
    for kind in (EMPTY, MERGED, UNMERGED):
        print(f"  {kind}: {counts[kind]}, or {2000 * counts[kind] / calls:.2f} in 2,000")


if __name__ == "__main__":
    main()
