import itertools
import os

import click

from cauterule_packs.cli.output import confirm, json_option, note, say, say_json, say_labelled
from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.packs.tests import with_tests
from cauterule_packs.project import find_project
from cauterule_packs.replay.trial import HELPS, HURTS, NO_EFFECT, Attempt, Task, Trial, attempt_by, tasks_of, try_rule
from cauterule_packs.replay.trial_agent import HEADLESS, TrialAgent
from cauterule_packs.review.select import select_rules
from cauterule_packs.review.update_examples import is_written_here
from cauterule_packs.rules.files import claim_hash
from cauterule_packs.rules.rule import Rule
from cauterule_packs.text import counted, printable

_MOST_RUNS = 200
_COLOURS = {HELPS: "green", HURTS: "red"}


@click.command("trial")
@click.argument("names", nargs=-1, required=True, metavar="RULE...")
@click.option("--agent", "name", required=True, metavar="NAME", help=f"{', '.join(HEADLESS)}, or cmd:PROGRAM.")
@click.option("--runs", type=click.IntRange(1, 50), default=5, show_default=True, help="Of each scenario, each way.")
@click.option(
    "--timeout", type=click.IntRange(1, 86_400), default=600, show_default=True, metavar="SECONDS", help="For each run."
)
@click.option("--env", "passed", multiple=True, metavar="NAME", help="Pass this variable on too. May be repeated.")
@click.option("--yes", is_flag=True, help="Accept the tasks of packs that are not bundled.")
@json_option
def command(
    names: tuple[str, ...], name: str, runs: int, timeout: int, passed: tuple[str, ...], yes: bool, as_json: bool
) -> int:
    """Give your own agent a rule's scenarios, with the rule and without, and say whether it helps.

    The runs are paid for like any others. cmd:PROGRAM takes the task on standard input, and works through `cauter run`.
    Exits 1 if a rule hurts, or a trial is inconclusive.
    """
    project, agent = find_project(), TrialAgent(name, passed)
    rules, problems = select_rules(names, project)
    if problems:
        raise InvalidDocumentError(problems)
    complete = with_tests(rules, fetch=True)
    if lacking := next((each for each in complete if each.problem), None):
        raise CauterError(f"{lacking.rule.id}: {lacking.problem}. {lacking.remedy}")
    plan = [(each.rule, tasks_of(each.rule, project)) for each in complete]
    total = _announce([task for _, tasks in plan for task in tasks], agent, runs, yes)
    numbers = itertools.count(1)

    def attempt(task: Task, rule: Rule | None) -> Attempt:
        done = attempt_by(agent, project, timeout, task, rule)
        arm, ending = f"with {rule.id}" if rule else "without the rule", "met" if done.goal_met else "missed"
        note(f"Run {next(numbers)} of {total}, {arm}: {ending} the goal, in {counted(done.effort.calls, 'tool call')}.")
        return done

    trials = [_recorded(try_rule(rule, tasks, attempt, runs), agent) for rule, tasks in plan]
    results = [trial.as_json() for trial in trials]
    if as_json:
        say_json({"results": results})
    for row in () if as_json else results:
        say_labelled(row["verdict"], _COLOURS.get(row["verdict"], "yellow"), f"{row['id']}: {row['reason']}")
        if row["remedy"]:
            say(f"    next step: {row['remedy']}")
    return int(any(trial.verdict not in (HELPS, NO_EFFECT) for trial in trials))


def _announce(tasks: list[Task], agent: TrialAgent, runs: int, yes: bool) -> int:
    total = 2 * runs * len(tasks)
    if total > _MOST_RUNS:
        raise CauterError(
            f"that takes {total:,} runs, and the limit is {_MOST_RUNS}. Name fewer rules, or lower --runs."
        )
    reach = f"It can reach only: {', '.join(agent.hosts) or 'no host'}."
    if agent.shares_network:
        reach = "The sandbox protects your files, but leaves the agent your whole network."
    note(f"This takes {counted(total, 'run')} of your agent, on {counted(len(tasks), 'scenario')}. {reach}")
    foreign = dict.fromkeys((task.pack, printable(task.text)) for task in tasks if task.pack)
    for pack, text in foreign:
        note(f"For the pack {pack}, your agent would be told:\n{text}")
    if foreign and not yes and not (os.isatty(0) and confirm("Give it to your agent?", err=True)):
        raise CauterError(
            "nothing was run, as that needs a yes: your agent is signed in there. Read it, and pass --yes."
        )
    return total


def _recorded(trial: Trial, agent: TrialAgent) -> Trial:
    """In the rule's own file. A program's path may be a person's, so it is left out."""
    rule = trial.rule
    if rule.path and is_written_here(rule) and not trial.obstacle:
        editor = Editor(str(rule.path), rule.path.read_bytes())
        result = {"agent": agent.name.partition(":")[0], "verdict": str(trial.verdict), "summary": trial.summary}
        editor.put(("provenance", "trial"), {**result, "hash": claim_hash(rule.document)})
        write_atomically(rule.path, editor.data)
    return trial
