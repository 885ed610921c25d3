"""How much of what recurs in real agent runs the official packs match, and what a hook would have said there.

With --list, each firing that a hook would show is one line of JSON, with all that it takes to judge it. Stops are left
to guards.py. A rule that depends on what a transcript does not tell of the machine is counted apart.
"""

import argparse
import csv
import dataclasses
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corrections import situation_of
from measure import CORPUS

from cauterule_packs.clients import claude
from cauterule_packs.history.model import SHELL, USER, AgentRun, Outcome, Step
from cauterule_packs.hook import reply, wording
from cauterule_packs.hook.active import ActiveRules
from cauterule_packs.hook.advice import Findings, judge_call
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.memory import Memory
from cauterule_packs.learn.ingest import read_agent_runs
from cauterule_packs.project import Project
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.event import AFTER, BEFORE, Event
from cauterule_packs.rules.matcher import Firing, match
from cauterule_packs.rules.official import bundled_rules
from cauterule_packs.rules.rule import Guard
from cauterule_packs.rules.ruleset import RuleSet, active
from cauterule_packs.rules.situation import Done, Situation
from cauterule_packs.rules.stated import stated
from cauterule_packs.text import head_and_tail

PROJECTS = ("bun-app", "go-cli", "ts-monorepo", "swebench", "skill-forge", "insights", "chkit", "monodreams")
ONE_PROJECTS_OWN = ("clickhouse-env", "broken-already")  # lessons that no public tool or shell is at fault for
EARLIER_CALLS, NEXT_CALLS = 2, 4


class Advised(NamedTuple):
    project: str
    run: AgentRun
    number: int
    firings: list[Firing]  # on its failure, whether shown or not
    shown: list[tuple[str, str]]  # by a hook: the rule's id, and its words

    @property
    def step(self) -> Step:
        return self.run.steps[self.number]


def advised_run(name: str, run: AgentRun, rules: ActiveRules, project: Project) -> Iterator[Advised]:
    """The hook's own code decides what is held back, and what the run has heard already."""
    given = situation_of(run)
    done: list[Done] = []
    before = stated(given).facts | {"steps": lambda: done}
    after = stated({key: given[key] for key in given.keys() & {"env", "os"}})
    state: dict = {}
    for number, step in enumerate(run.steps):
        if step.tool == USER or (step.outcome == Outcome.NOT_RUN and not step.refused):
            continue
        event = Event(BEFORE, cwd=step.cwd, command=step.command, tool=step.tool, thread=step.thread)
        event.time = step.time or number
        found = judge_call(event, Situation(before), rules.guards_for, lambda _: True)
        event = dataclasses.replace(event, moment=AFTER, output=step.output, exit=step.exit, refused=step.refused)
        may_have_failed = step.tool == SHELL or step.exit or step.refused
        firings = match(rules.advice_for(event), event, after).advice if may_have_failed else []
        shown = [
            (each.rule.id, wording.rewrite_text([each], found.corrected)) for each in found.rewrites if is_known(each)
        ]
        advice = [] if shown else list(filter(is_known, firings))  # a corrected call would have ended otherwise
        warnings = list(filter(is_known, found.warnings))
        context = Context(project, event, claude.CLIENT, rules, Memory(project, event))
        context.memory.state = state
        reply.after_call(context, advice, Findings(warnings=warnings), None)
        for group, heading in ((advice, wording.failure_heading(step.tool, step.exit)), (warnings, wording.WARNED)):
            told = (each for each in group if each.rule.id in context.reply.shown)
            shown += [(each.rule.id, wording.advice_text([each], heading)) for each in told]
        line, changed = step.command if step.tool == SHELL else "", [each.path for each in step.changes]
        done.append(Done(line, not step.failed, changed, cwd=step.cwd))
        yield Advised(name, run, number, firings, shown)


def is_known(firing: Firing) -> bool:
    """A hook knows no more of a hidden exit code than a transcript does."""
    return firing.is_sure or firing.unknown == ("exit",)


def rows(advised: Advised) -> Iterator[dict]:
    step = advised.step

    def calls(steps: Sequence[Step]) -> list[Step]:
        return [each for each in steps if each.thread == step.thread and each.tool != USER]

    for rule, text in advised.shown:
        earlier = [described(each, 500) for each in calls(advised.run.steps[: advised.number])[-EARLIER_CALLS:]]
        later = [described(each, 500) for each in calls(advised.run.steps[advised.number + 1 :])[:NEXT_CALLS]]
        place = {"project": advised.project, "run": advised.run.source, "step": advised.number, "rule": rule}
        yield place | described(step, 1500) | {"shown": text, "earlier": earlier, "next": later}


def described(step: Step, width: int) -> dict:
    call, output = head_and_tail(step.command, width), head_and_tail(step.output, width)
    return {"tool": step.tool, "call": call, "exit": step.exit, "output": output}


def report_lessons(steps: list[Advised]) -> None:
    with (CORPUS / "lessons.tsv").open(newline="") as table:
        lessons = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    everything: list[Advised] = []
    for lesson in (each for each in lessons if each["tool"] == SHELL and each["name"] not in ONE_PROJECTS_OWN):
        found = [
            each
            for each in steps
            if (each.project, each.step.tool) == (lesson["project"], SHELL)
            and re.search(lesson["command"], each.step.command)
            and re.search(lesson["output"], each.step.output)
        ]
        print(f"{lesson['project']} {lesson['name']}: {matched(found)}")
        everything += found
    print(f"all lessons of public tools and shells: {matched(everything)}")


def matched(steps: list[Advised]) -> str:
    sure, at_all = sum(any(f.is_sure for f in each.firings) for each in steps), sum(bool(e.firings) for e in steps)
    return f"{sure} of {len(steps)} matched, and {at_all - sure} more if their conditions held"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="a folder of transcripts for each project; else the corpus")
    parser.add_argument("--list", action="store_true", help="print each firing that a hook would show")
    options = parser.parse_args()
    advisers = [each for each in active(bundled_rules(), Config({})) if each.guard not in (Guard.ASK, Guard.DENY)]
    rules = ActiveRules(RuleSet(advisers, [], Config({}), []))
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(Path(scratch), Path(scratch), Path(scratch))
        steps = [
            each
            for path in options.paths or [CORPUS / name for name in PROJECTS]
            for run in read_agent_runs(path)
            for each in advised_run(path.name, run, rules, project)
        ]
    if options.list:
        for row in (row for each in steps for row in rows(each)):
            print(json.dumps(row, ensure_ascii=False))
        return
    failures = [each for each in steps if each.step.failed and each.step.tool == SHELL]
    print(f"{len(steps)} calls; failed shell calls: {matched(failures)}")
    for rule, count in Counter(rule for each in steps for rule, _ in each.shown).most_common():
        print(f"{count:5} {rule}")
    if not options.paths:
        report_lessons(steps)


if __name__ == "__main__":
    main()
