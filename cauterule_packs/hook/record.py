"""An event as a step of history, and the work that follows from one."""

from functools import partial

from cauterule_packs.clients import AGENTS
from cauterule_packs.history import snapshots, spool
from cauterule_packs.history.model import AgentRun, Outcome, Step, Stop
from cauterule_packs.history.steps import Call, patch_as_edit, placed
from cauterule_packs.hook.allowance import note_stopped
from cauterule_packs.hook.context import Context
from cauterule_packs.hook.memory import note_work
from cauterule_packs.hook.start_learner import start_learning
from cauterule_packs.project import Project
from cauterule_packs.rules.event import BEFORE, EDIT, SHELL, Event


def step_of(project: Project, event: Event) -> Step:
    """Redacted. Before a call it has not run, and history joins it with the result if one follows."""
    call = Call(
        event.tool, event.subject(project), project.relative(event.cwd), event.time, event.call_id, event.thread
    )
    call = patch_as_edit(call)
    if event.moment == BEFORE:
        step = call.stopped("", Stop.GUARDED)
    elif event.refused:
        step = call.stopped(event.output)
    else:
        step = call.finished(event.output, event.exit, None if event.ran else Outcome.NOT_RUN)
    # A folder outside the repository stays absolute, and must not be taken for the root.
    return placed(AgentRun("", [step._replace(cwd=str(project.root)), step])).steps[1]


def record(context: Context) -> None:
    project, event, memory = context.project, context.event, context.memory
    if context.is_command and memory.is_echo():
        return
    if event.agent in AGENTS:  # whose hooks may be too old to tell of the start
        memory.begin(again=False)
    step = _remembered(context)
    if context.is_command:
        step = _followed_up(context, step)
    spool.add(project, event.session, event.agent, step)


def _remembered(context: Context) -> Step:
    """The step with all that was said and done at it. The run's memory takes note of it."""
    project, event, memory, reply = context.project, context.event, context.memory, context.reply
    shown, acts = memory.release()
    shown, acts = list(dict.fromkeys(shown + reply.shown)), list(dict.fromkeys(acts + reply.acts))
    step = step_of(project, event)._replace(shown=tuple(shown), acts=tuple(acts))
    if step.outcome is not Outcome.NOT_RUN and memory.is_kept:
        memory.forget_stops(is_edit=step.tool == EDIT and not step.failed)
        note_work(project, event, step)
    elif reply.verdict:
        text = step.command if step.tool == SHELL else f"{step.tool} {step.command}"
        note_stopped(project, event, text, step.subjects("ask", "deny"))
    return step


def _followed_up(context: Context, step: Step) -> Step:
    """A failure teaches nothing until its repair has been seen, so the next few steps ask for learning too."""
    project, failed = context.project, step.failed or step.refused
    if step.failed and step.tool == SHELL and not project.is_visited:
        step = step._replace(snapshot=snapshots.new_name())
        context.afterwards("taking a snapshot", partial(snapshots.take_snapshot, project, step.snapshot))
    since_failure = context.memory.steps_since_failure(failed) if failed or step.tool == SHELL else None
    proposes = step.tool.endswith("propose_rule") or ("cauter new" in step.command and "--from" in step.command)
    if proposes or (since_failure is not None and since_failure <= context.rules.config.gates.window):
        context.afterwards("starting to learn", partial(start_learning, project))
    return step
