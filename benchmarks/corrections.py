"""What the official corrections would have done to the calls of real agent runs. Nothing is run.

A transcript does not tell what was on the machine. A run's own errors tell some of it: its shell, its system, and that
it had no `python`. A correction that needs more is counted only by the failures of its kind.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from measure import CORPUS

from cauterule_packs.history.model import AgentRun, Outcome
from cauterule_packs.learn.ingest import read_agent_runs
from cauterule_packs.rules.event import SHELL
from cauterule_packs.rules.matcher import guards
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.stated import stated
from cauterule_packs.text import one_line

ERRORS = {
    "correct-zsh-word": r"no matches found: (?:-|\S+\?\w+=|\.\[)|:\d+: =+\S* not found",
    "correct-python": r"python: command not found|command not found: python\b(?!3)",
    "correct-sed-in-place": r"sed: can't read s[/|]",
    "correct-push": r"has no upstream branch",
    "correct-pr-diff-stat": r"unknown flag: --stat",
    "correct-no-stat": r"unrecognized argument: --no-stat",
    "correct-cd": r"cd:(?:\d+:)? (?:no such file or directory: \w|\w\S*: No such file)",
}


def situation_of(run: AgentRun) -> dict:
    output = "\n".join(step.output for step in run.steps if step.tool == SHELL)
    given: dict = {"env": {"SHELL": "zsh"}} if re.search(r"(?m)^(?:\(eval\)|zsh):\d+: ", output) else {}
    if re.search(ERRORS["correct-python"], output):
        given |= {"programs": ["python3"], "files": []}
    return given | ({"os": "linux"} if re.search(ERRORS["correct-sed-in-place"], output) else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[CORPUS], help="each with a folder for each project")
    projects = [each for folder in parser.parse_args().folders for each in sorted(folder.iterdir()) if each.is_dir()]
    rules = [rule for rule in bundled_rules() if rule.is_correction]
    failures, prevented, changed, calls = Counter(), Counter(), Counter(), 0
    for run in (run for project in projects for run in read_agent_runs(project)):
        situation = stated(situation_of(run))
        for step in (each for each in run.steps if each.tool == SHELL and each.outcome != Outcome.NOT_RUN):
            calls += 1
            met = [name for name, error in ERRORS.items() if re.search(error, step.output)]
            failures.update(met)
            for firing in (each for each in guards(rules, step.command, "", SHELL, situation) if each.fix):
                name = firing.rule.name
                prevented[name] += name in met
                if name not in met and not step.failed and not step.refused:
                    changed[name] += 1
                    print("changed, though it showed no error:", name, one_line(step.command, 150))
    print(f"Of {calls:,} shell calls: {prevented.total()} failures prevented, {changed.total()} working calls changed")
    for name in ERRORS:
        print(f"  {name}: {failures[name]} such failures, {prevented[name]} prevented, {changed[name]} others changed")


if __name__ == "__main__":
    main()
