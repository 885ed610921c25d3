"""An event as a step of history."""

from cauterule_packs.history.model import EDIT, SHELL, AgentRun, Outcome, Step, Stop
from cauterule_packs.history.steps import Call, patch_as_edit, placed
from cauterule_packs.hook.allowance import note_stopped
from cauterule_packs.hook.memory import Memory, note_work
from cauterule_packs.hook.reply import Reply
from cauterule_packs.project import Project
from cauterule_packs.rules.event import BEFORE, Event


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


def remembered_step(project: Project, event: Event, reply: Reply, memory: Memory) -> Step:
    """The step with all that was said and done at it. The run's memory takes note of it."""
    step = step_of(project, event)
    shown, acts = memory.release()
    shown, acts = list(dict.fromkeys(shown + reply.shown)), list(dict.fromkeys(acts + reply.acts))
    step = step._replace(shown=tuple(shown), acts=tuple(acts))
    if step.outcome is not Outcome.NOT_RUN and memory.is_kept:
        memory.forget_stops(is_edit=step.tool == EDIT and not step.failed)
        note_work(project, event, step)
    elif reply.verdict:
        text = step.command if step.tool == SHELL else f"{step.tool} {step.command}"
        note_stopped(project, event, text, step.subjects("ask", "deny"))
    return step
