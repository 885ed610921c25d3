"""How many repeated failures get a rule or a notice, and how many notices are worth reading.

Usage: python benchmarks/lessons.py [CORPUS] [-v]

CORPUS has a folder of transcripts for each project, named in time order, and `lessons.tsv`, whose patterns find the
steps of each lesson that recurs there. We learn from the first two thirds of a project, take the rules that pass as
merged, and ask about each step of the last third as the hook would. A notice is worth reading if its step belongs to a
lesson, or if `lessons_labels.yaml` says so of its key. Both are model-labelled. `-v` lists the misses and the notices.
"""

import csv
import re
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from measure import CAUTER, CORPUS, new_repository, scratch
from ruamel.yaml import YAML

from cauterule_packs.failures.known import known_failure
from cauterule_packs.history.model import Outcome, Step
from cauterule_packs.learn.ingest import read_agent_runs
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.project import open_project
from cauterule_packs.replay.verdict import PASS
from cauterule_packs.rules.matcher import step_firings
from cauterule_packs.rules.official import bundled_rules

LABELS = YAML(typ="safe").load(Path(__file__).with_name("lessons_labels.yaml"))


class Lesson(NamedTuple):
    name: str
    tool: str
    command: str
    output: str

    def holds(self, step: Step) -> bool:
        went_wrong = step.failed or step.refused or step.exit is None or step.outcome is Outcome.UNKNOWN
        is_call = went_wrong and step.tool == self.tool and re.search(self.command, step.command)
        return bool(is_call and re.search(self.output, step.output))


class Result(NamedTuple):
    repeats: Counter[tuple[str, str]]  # by lesson, and what met it: "rule", "notice" or "nothing"
    notices: Counter[tuple[str, str, bool]]  # once a run: by key, error, and whether it is worth reading

    @property
    def share_met(self) -> float:
        return sum(count for (_, by), count in self.repeats.items() if by != "nothing") / self.repeats.total()


def lessons_by_project(corpus: Path) -> dict[str, list[Lesson]]:
    found: dict[str, list[Lesson]] = {}
    with (corpus / "lessons.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            found.setdefault(row["project"], []).append(Lesson(*(row[name] for name in Lesson._fields)))
    return found


def measured(transcripts: Path, lessons: list[Lesson], repository: Path, packs: list[str]) -> Result:
    for arguments in (["init"], ["pack", "install", *packs])[: 2 if packs else 1]:
        subprocess.run([CAUTER, *arguments], cwd=repository, check=True, capture_output=True)
    files, project = sorted(transcripts.iterdir()), open_project(repository)
    split = len(files) * 2 // 3
    extraction = learn(project, Options(files[:split])).extraction
    passed = [each.rule for each in extraction.judgements if each.verdict == PASS]
    rules = [rule for rule in extraction.settled.active + passed if not rule.fallback]
    result, seen = Result(Counter(), Counter()), set[Lesson]()
    for position, agent_run in ((at, each) for at, path in enumerate(files) for each in read_agent_runs(path)):
        met, told = set(), set()
        for step in agent_run.steps:
            lesson = next((each for each in lessons if each.holds(step)), None)
            met |= {lesson} if lesson else set()
            went_wrong = step.failed or step.refused or step.outcome is Outcome.UNKNOWN
            if position < split or not (lesson or went_wrong):
                continue
            has_rule = bool(step_firings(rules, step))
            known = known_failure(project, step) if went_wrong and not has_rule else None
            if lesson in seen:
                result.repeats[lesson.name, "rule" if has_rule else "notice" if known else "nothing"] += 1
            if known and known.key not in told:
                told.add(known.key)
                result.notices[known.key, known.error, bool(lesson) or known.key in LABELS["worth_reading"]] += 1
        seen |= met
    return result


def show(name: str, result: Result, verbose: bool) -> None:
    kinds = Counter[str]()
    for (_, by), count in result.repeats.items():
        kinds[by] += count
    print(f"  {name}: {kinds['rule']} by a rule and {kinds['notice']} by a notice, of {kinds.total()} repeats")
    for (lesson, by), count in sorted(result.repeats.items()) if verbose else ():
        print(f"    {count:3} {lesson}: {by}")
    for (key, error, is_worth), count in result.notices.most_common() if verbose else ():
        print(f"    {count:3} notices {'+' if is_worth else '-'} {key} {error}")


def main() -> None:
    verbose = "-v" in sys.argv
    corpus = next((Path(each).resolve() for each in sys.argv[1:] if each != "-v"), CORPUS)
    if not (corpus / "lessons.tsv").is_file():
        raise SystemExit(f"{corpus} has no lessons.tsv. Name the corpus's folder.")
    with scratch() as folder:
        for label, packs in {"no packs": [], "all packs": sorted({rule.pack for rule in bundled_rules()})}.items():
            print(f"With {label}")
            results = []
            for name, lessons in lessons_by_project(corpus).items():
                results.append(measured(corpus / name, lessons, new_repository(folder / f"{name} {label}"), packs))
                show(name, results[-1], verbose)
            mean = statistics.mean(each.share_met for each in results if each.repeats)
            notices = [is_worth for each in results for _, _, is_worth in each.notices.elements()]
            print(f"  mean over projects: {mean:.0%}; {sum(notices)} of {len(notices)} notices are worth reading")


if __name__ == "__main__":
    main()
