"""Putting a step on its way into history, and the work that follows from one."""

from functools import partial

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.history import snapshots, spool
from cauterule_packs.history.model import Outcome, Step
from cauterule_packs.hook.allowance import note_stopped
from cauterule_packs.hook.background import InTwoParts, Work
from cauterule_packs.hook.checkpoint import may_write
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.log import faults_logged, logging_faults
from cauterule_packs.hook.start_learner import start_learning
from cauterule_packs.rules.event import AFTER, BEFORE, COMMIT, EDIT, SHELL


def record(context: Context) -> None:
    project, event, memory = context.project, context.event, context.memory
    if event.moment == COMMIT:  # the call that makes it is the step
        note_stopped(project, event, event.command, context.reply.shown)
    if event.moment not in (BEFORE, AFTER) or (context.is_command and memory.is_echo()):
        return
    if event.job and not event.ran and not event.call_id:  # its end will be the step, and nothing could join the two
        return
    step = _remembered(context)
    if project.is_user:  # outside any repository, there is no history
        return
    if context.is_command:
        step = _followed_up(context, step)
    spool.add(project, event.session, event.agent, step)


def _remembered(context: Context) -> Step:
    """The step with all that was said and done at it. The run's memory takes note of it."""
    project, event, memory, reply = context.project, context.event, context.memory, context.reply
    shown, acts = memory.release()
    shown += [] if context.is_command else [each.rule.id for each in reply.repeats]  # a program gets a rule each time
    shown, acts = list(dict.fromkeys(shown + reply.shown)), list(dict.fromkeys(acts + reply.acts))
    step = context.step._replace(shown=tuple(shown), acts=tuple(acts))
    if step.outcome is not Outcome.NOT_RUN and memory.is_kept:
        memory.forget_stops(is_edit=step.tool == EDIT and not step.failed)
    elif reply.verdict:
        text = step.command if step.tool == SHELL else f"{step.tool} {step.command}"
        note_stopped(project, event, text, step.subjects("ask", "deny"))
    return step


def _followed_up(context: Context, step: Step) -> Step:
    """A failure teaches nothing until its repair has been seen, so the next few steps ask for learning too."""
    project, failed = context.project, step.failed or step.refused
    wants_snapshot = not project.is_visited and context.rules.config.section("snapshots").get("enabled", True)
    if step.failed and step.tool == SHELL and wants_snapshot and context.run:
        step = step._replace(snapshot=snapshots.new_name())
        context.reply.later.append(InTwoParts(partial(_begin_snapshot, context, context.run, step.snapshot)))
    since_failure = context.memory.steps_since_failure(failed) if failed or step.tool == SHELL else None
    proposes = step.tool.endswith("propose_rule") or ("cauter new" in step.command and "--from" in step.command)
    if proposes or (since_failure is not None and since_failure <= context.rules.config.gates.window):
        context.afterwards("starting to learn", partial(start_learning, project))
    return step


def _begin_snapshot(context: Context, run: Run, name: str) -> Work:
    project, what = context.project, "taking a snapshot"
    with faults_logged(project, what):
        finish = snapshots.begin_snapshot(project, name, run.working_tree(looks=not may_write(context)))
        return logging_faults(project, what, finish)
    return lambda: None
