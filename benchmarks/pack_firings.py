"""How much of what recurs in real agent runs the official packs match, and how often their advice is worth reading.

A transcript does not tell what was on the disk. A rule whose `when` depends on that is counted apart, and not sampled.
"""

import argparse
import csv
import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from measure import CORPUS

from cauterule_packs.documents.load import Source, parse
from cauterule_packs.failures.signatures import possible_keys
from cauterule_packs.history.model import SHELL, AgentRun, Outcome, Step
from cauterule_packs.hook.reply import waits
from cauterule_packs.learn.ingest import read_agent_runs
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.matcher import Firing, step_firings
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import active
from cauterule_packs.text import one_line

PROJECTS = ("bun-app", "go-cli", "ts-monorepo", "swebench", "skill-forge", "insights", "chkit", "monodreams")
ONE_PROJECTS_OWN = ("clickhouse-env", "broken-already")  # lessons that no public tool or shell is at fault for
LABELS = Path(__file__).with_name("pack_firings_labels.yaml")
SAMPLE = 100


class Advised(NamedTuple):
    project: str
    step: Step
    firings: list[Firing]
    shown: list[Firing]  # by a hook

    @property
    def sure(self) -> list[Firing]:
        return [each for each in self.firings if each.is_sure]


def advised_steps(paths: list[Path]) -> list[Advised]:
    rules = active(bundled_rules(), Config({}))
    return [each for path in paths for run in read_agent_runs(path) for each in advised_run(path.name, run, rules)]


def advised_run(project: str, run: AgentRun, rules: list[Rule]) -> Iterator[Advised]:
    """A hook gives a rule once in a run, and one that waits only when its error comes again."""
    errors, given = set(), set()
    for step in (
        each for each in run.steps if each.tool == SHELL and (each.refused or each.outcome != Outcome.NOT_RUN)
    ):
        firings = step_firings(rules, step)
        key = next(possible_keys(step), "") if firings else ""
        due = [each for each in firings if each.is_sure and (key in errors or not waits(each))]
        yield Advised(project, step, firings, [each for each in due if each.rule.id not in given])
        errors.add(key)
        given |= {each.rule.id for each in due}


def report_lessons(steps: list[Advised]) -> None:
    with (CORPUS / "lessons.tsv").open(newline="") as table:
        lessons = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    everything: list[Advised] = []
    for lesson in (each for each in lessons if each["tool"] == SHELL and each["name"] not in ONE_PROJECTS_OWN):
        found = [
            each
            for each in steps
            if each.project == lesson["project"]
            and re.search(lesson["command"], each.step.command)
            and re.search(lesson["output"], each.step.output)
        ]
        print(f"{lesson['project']} {lesson['name']}: {matched(found)}")
        everything += found
    print(f"all lessons of public tools and shells: {matched(everything)}")


def matched(steps: list[Advised]) -> str:
    sure, at_all = sum(bool(each.sure) for each in steps), sum(bool(each.firings) for each in steps)
    return f"{sure} of {len(steps)} matched, and {at_all - sure} more if their conditions held"


def sample(steps: list[Advised], seed: str) -> dict[str, tuple[Step, Firing]]:
    """Drawn by hash, so a change to one rule leaves most of the sample, and its labels, in place."""
    keyed = {
        hashlib.sha256(f"{seed} {firing.rule.id} {each.project} {each.step.command}".encode()).hexdigest()[:8]: (
            each.step,
            firing,
        )
        for each in steps
        for firing in each.shown
    }
    return dict(sorted(keyed.items(), key=lambda item: item[0])[:SAMPLE])


def show(key: str, step: Step, firing: Firing) -> None:
    error = re.search(rf"(?is).{{0,100}}{re.escape(firing.error[:25])}.{{0,160}}", " ".join(step.output.split()))
    print(f"\n{key} {firing.rule.id}, exit {step.exit}\n$ {one_line(step.command, 200)}")
    print(error[0] if error else one_line(step.output, 260))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="transcripts to read in place of the corpus")
    parser.add_argument("--show", metavar="RULE", help="print this rule's firings")
    parser.add_argument("--seed", help="draw a new sample to label")
    options = parser.parse_args()
    steps = advised_steps(options.paths or [CORPUS / name for name in PROJECTS])
    print(f"{len(steps)} shell steps; failures: {matched([each for each in steps if each.step.failed])}")
    for rule, count in Counter(firing.rule.id for each in steps for firing in each.shown).most_common():
        print(f"{count:5} {rule}")
    for each in steps:
        for firing in (firing for firing in each.firings if firing.rule.id == options.show):
            show(each.project, each.step, firing)
    if not options.paths:
        report_lessons(steps)
        return
    recorded = parse(Source.read(LABELS))
    labels = {key: label for label in ("right", "filler", "wrong") for key in recorded[label].split()}
    drawn = sample(steps, options.seed or recorded["seed"])
    for key in sorted(drawn.keys() - labels.keys(), key=lambda key: drawn[key][1].rule.id):
        show(key, *drawn[key])
    counts = Counter(labels.get(key, "not labelled") for key in drawn)
    print(
        f"\n{len(drawn)} firings that a hook would show (model-labelled):",
        ", ".join(f"{n} {name}" for name, n in counts.items()),
    )


if __name__ == "__main__":
    main()
