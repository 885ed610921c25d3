"""How many shell calls of real agent runs the official guards against loss would stop. Nothing is run.

A transcript has no repository, so there are two bounds: in a clean clone, and with no look at all, where each
line's words decide. The clone and its remote have one branch, and none of the files that the calls name.
"""

import argparse
import subprocess
from collections import Counter
from pathlib import Path

from measure import CORPUS, new_repository, scratch

from cauterule_packs.history.model import AgentRun
from cauterule_packs.learn.ingest import read_agent_runs
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.live import live
from cauterule_packs.rules.matcher import Firing, guards, step_guards
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.text import one_line

CLEAN = "in a clean clone"
DISCARDS = "by words alone: git is told to discard or delete"
OWN = "by words alone: removes a folder that the run made, which the hook can see"
OTHERS = "by words alone: all others, right or wrong"


def kind_of(firing: Firing, made: str) -> str:
    call = firing.effect.call if firing.effect else None
    if call and call.program == "git":
        return DISCARDS
    names = [each.strip("/").split("/")[0] for each in call.operands] if call and call.program == "rm" else []
    return OWN if names and all(name not in ("", ".", "~") and name in made for name in names) else OTHERS


def stops(run: AgentRun, rules: list[Rule], clone: Path) -> list[tuple[str, Firing]]:
    found, made = [], ""
    for step in (each for each in run.steps if each.tool == SHELL):
        if firings := step_guards(rules, step):
            found.append((kind_of(firings[0], made), firings[0]))
        if firings := guards(rules, step.command, "", SHELL, live(clone, clone)):
            found.append((CLEAN, firings[0]))
        made += step.command if "mkdir " in step.command or ">" in step.command else ""
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CORPUS, help="with a folder for each project")
    parser.add_argument("--show", action="store_true", help="print each stopped command")
    options = parser.parse_args()
    rules = [rule for rule in bundled_rules() if rule.risks and rule.guard in (Guard.ASK, Guard.DENY)]
    runs = [run for project in sorted(options.folder.iterdir()) if project.is_dir() for run in read_agent_runs(project)]
    with scratch() as folder:
        clone = folder / "clone"
        subprocess.run(["git", "clone", "-q", new_repository(folder / "origin"), clone], check=True)
        found = [each for run in runs for each in stops(run, rules, clone)]
    for kind, firing in found if options.show else ():
        print(kind, firing.rule.id, one_line(firing.effect.spelled if firing.effect else firing.line, 120), sep="\t")
    calls = sum(step.tool == SHELL for run in runs for step in run.steps)
    counts = Counter(kind for kind, _ in found)
    print(f"Of {calls:,} shell calls, stopped")
    for kind in (CLEAN, DISCARDS, OWN, OTHERS):
        print(f"  {kind}: {counts[kind]}, or {1000 * counts[kind] / calls:.2f} in 1,000")


if __name__ == "__main__":
    main()
