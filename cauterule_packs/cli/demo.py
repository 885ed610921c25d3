import os
import tempfile
from pathlib import Path

import click

from cauterule_packs import Session
from cauterule_packs.cli.demo_repo import INSTRUCTION, TOPICS, DemoRepository, commit_line
from cauterule_packs.cli.extraction import print_candidate
from cauterule_packs.cli.output import say, say_labelled
from cauterule_packs.cli.policies import print_policies
from cauterule_packs.failures.signatures import error_line
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.occasions import is_policy
from cauterule_packs.review.deliver import Mode
from cauterule_packs.rules.event import EDIT, SHELL
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.vocabulary import Vocabulary

_WRONG_FIXES = ("echo water the plants", "git status", "git push --force")


@click.command("demo")
def command() -> None:
    """Break an instruction and hit real failures in a scratch repository, then learn rules that stop the next run."""
    with tempfile.TemporaryDirectory(prefix="cauter-demo-") as folder:
        _leave_the_users_git(folder)
        demo = DemoRepository(Path(folder))
        _fail_and_repair(demo)
        _learn(demo)
        _judge_wrong_fixes(demo)
        _stop_the_next_breach(demo)
    say("\nThe scratch repository is gone. In your own: cauter init")


def _fail_and_repair(demo: DemoRepository) -> None:
    say(f"1. AGENTS.md says: {INSTRUCTION}", bold=True)
    say(f"   In {len(TOPICS)} sessions an agent mostly does not, and hits the same two failures. The last:", bold=True)
    runs = [demo.agent_run(topic) for topic in TOPICS]
    for step in runs[-1]:
        say(f"  $ {step.command}" if step.tool == SHELL else f"  ({step.tool} {step.command})")
        if step.failed:
            say(f"    {error_line(step.output)}", "red")


def _learn(demo: DemoRepository) -> None:
    say("\n2. `cauter learn --branch` writes rules, and tests them on those sessions.", bold=True)
    learned = learn(demo.project, Options(mode=Mode.BRANCH))
    if learned.refusals:
        raise learned.refusals[0]
    promotions = {promotion.id: promotion for promotion in learned.promotions}
    policies = [each for each in learned.extraction.judgements if is_policy(each.rule)]
    print_policies(policies, promotions, has_runs=True, everything=False)
    for judgement in (each for each in learned.extraction.judgements if each not in policies):
        print_candidate(judgement, promotions.get(judgement.rule.id), Vocabulary(demo.project.root))
    for promotion in learned.promotions:
        demo.git.run("merge", "--quiet", "--no-edit", str(promotion.branch))


def _judge_wrong_fixes(demo: DemoRepository) -> None:
    say("\n3. For the same failure, a rule with another fix does not pass.", bold=True)
    for rule in [each for each in load_rules(demo.project).active if "git push" in each.commands]:
        claims = [{"directive": f"Run `{fix}` first.", "run": fix} for fix in _WRONG_FIXES]
        wrong = [Rule.from_document({"id": "wrong", "when": rule.document["when"], "do": do}) for do in claims]
        for judgement in judge_rules(wrong, demo.project):
            why = judgement.cause.words if judgement.cause else ""
            say_labelled(f"  {judgement.verdict:<12}", "yellow", f"{judgement.rule.run:<22} {why}")


def _stop_the_next_breach(demo: DemoRepository) -> None:
    say("\n4. With the branches merged, the next session is stopped before its commit, and handed the fix.", bold=True)
    demo.check_out_afresh()
    session, commit = Session(demo.project.root), commit_line("search")
    session.record(demo.edit("search").command, "", 0, tool=EDIT)
    check = _call(demo, session, commit)
    _call(demo, session, _call(demo, session, check))
    _call(demo, session, commit)


def _call(demo: DemoRepository, session: Session, line: str) -> str:
    """As an agent's hooks would see it. Returns the line that a rule says to run next."""
    say(f"  $ {line}")
    advice = session.check(line)
    if advice.denied:
        say(f"    stopped: {advice.matches[0].directive}", "yellow")
        return advice.matches[0].fix or ""
    step = demo.step(line)
    say(f"    {error_line(step.output)}" if step.failed else "    exit code 0", "red" if step.failed else "green")
    for rule in session.record(line, step.output, step.exit).matches[:1]:
        say(f"    {rule.directive}", "yellow")
        return f"{rule.fix} && {line}"
    return ""


def _leave_the_users_git(folder: str) -> None:
    """A setting such as `submodule.recurse` would spoil the show."""
    for name in [each for each in os.environ if each.startswith("GIT_")]:
        del os.environ[name]
    os.environ.update(HOME=folder, XDG_CONFIG_HOME=folder, GIT_CONFIG_NOSYSTEM="1")
    for role in ("AUTHOR", "COMMITTER"):
        os.environ.update({f"GIT_{role}_NAME": "Demo", f"GIT_{role}_EMAIL": "demo@example.com"})
