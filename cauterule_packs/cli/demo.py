import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from cauterule_packs.cli.demo_repo import CHECK, TOPICS, DemoRepository
from cauterule_packs.cli.extraction import print_candidate
from cauterule_packs.cli.output import say, say_labelled
from cauterule_packs.failures.signatures import error_line
from cauterule_packs.learn.loop import Options, learn
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.review.deliver import Mode
from cauterule_packs.rules.loading import load_rules
from cauterule_packs.rules.matcher import firings
from cauterule_packs.rules.rule import Rule
from cauterule_packs.safety.vocabulary import Vocabulary

_WRONG_FIXES = ("echo water the plants", "git status", "git push --force")


@click.command("demo")
def command() -> None:
    """Make real failures happen in a scratch repository, then learn, judge, promote and match rules for them."""
    with _scratch() as folder:
        demo = DemoRepository(folder)
        _fail_and_repair(demo)
        _learn(demo)
        _judge_wrong_fixes(demo)
        _match_the_next_failure(demo)
    say("\nThe scratch repository is gone. In your own: cauter init && cauter learn --branch")


def _fail_and_repair(demo: DemoRepository) -> None:
    say(f"1. An agent hits the same two failures in {len(TOPICS)} runs. Here is the last:", bold=True)
    runs = [demo.agent_run(topic) for topic in TOPICS]
    for step in runs[-1]:
        say(f"  $ {step.command}")
        if step.failed:
            say(f"    {error_line(step.output)}", "red")


def _learn(demo: DemoRepository) -> None:
    say("\n2. `cauter learn --branch` writes rules, and judges them against that history.", bold=True)
    learned = learn(demo.project, Options(mode=Mode.BRANCH))
    if learned.refusals:
        raise learned.refusals[0]
    promotions = {promotion.id: promotion for promotion in learned.promotions}
    for judgement in learned.extraction.judgements:
        print_candidate(judgement, promotions.get(judgement.rule.id), Vocabulary(demo.project.root))
    for promotion in learned.promotions:
        demo.git.run("merge", "--quiet", "--no-edit", str(promotion.branch))


def _judge_wrong_fixes(demo: DemoRepository) -> None:
    say("\n3. With the same trigger and another fix, the rule does not pass.", bold=True)
    for rule in [each for each in load_rules(demo.project).active if "git push" in each.commands]:
        claims = [{"directive": f"Run `{fix}` first.", "run": fix} for fix in _WRONG_FIXES]
        wrong = [Rule.from_document({"id": "wrong", "when": rule.document["when"], "do": do}) for do in claims]
        for judgement in judge_rules(wrong, demo.project):
            say_labelled(f"  {judgement.verdict:<12}", "yellow", f"{judgement.rule.run:<22} {judgement.cause or ''}")


def _match_the_next_failure(demo: DemoRepository) -> None:
    say("\n4. With the branches merged, the next run is handed the fix, and skips the hunt.", bold=True)
    demo.check_out_afresh()
    step = demo.step(CHECK)
    say(f"  $ {step.command}")
    say(f"    {error_line(step.output)}", "red")
    for firing in firings(load_rules(demo.project).active, step.command, step.output, step.exit)[:1]:
        say(f"  {firing.rule.id}: {firing.directive}")
        if firing.next_call:
            say(f"  $ {firing.next_call}")
            say(f"    exit code {demo.step(firing.next_call).exit}", "green")


@contextlib.contextmanager
def _scratch() -> Iterator[Path]:
    """A folder, and a git that knows nothing of the user's settings: `submodule.recurse` would spoil the show."""
    saved = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="cauter-demo-") as folder:
        for name in [each for each in saved if each.startswith("GIT_")]:
            del os.environ[name]
        os.environ.update(HOME=folder, XDG_CONFIG_HOME=folder, GIT_CONFIG_NOSYSTEM="1")
        for role in ("AUTHOR", "COMMITTER"):
            os.environ.update({f"GIT_{role}_NAME": "Demo", f"GIT_{role}_EMAIL": "demo@example.com"})
        try:
            yield Path(folder)
        finally:
            os.environ.clear()
            os.environ.update(saved)
