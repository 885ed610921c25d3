"""What follows an answer: the step is recorded, a failure's snapshot taken, and learning asked for."""

from __future__ import annotations

import os
from collections.abc import Callable

from cauterule_packs.clients import AGENTS
from cauterule_packs.history import spool
from cauterule_packs.hook.log import faults_logged
from cauterule_packs.hook.reply import Reply
from cauterule_packs.project import Project
from cauterule_packs.rules.event import SHELL, Event
from cauterule_packs.rules.index import look_again, stored_index

_NICENESS = 10


def record(project: Project, event: Event, reply: Reply) -> Callable[[], None]:
    """Put the step on its way into history. Returns the slower work that follows from it."""
    from cauterule_packs.hook.memory import Memory
    from cauterule_packs.hook.record import remembered_step

    with Memory(project, event) as memory:
        if memory.is_echo():
            return lambda: None
        if event.agent in AGENTS:  # whose hooks may be too old to tell of the start
            memory.begin(again=False)
        step = remembered_step(project, event, reply, memory)
        failed = step.failed or step.refused
        since_failure = memory.steps_since_failure(failed) if failed or step.tool == SHELL else None
    if step.failed and step.tool == SHELL and not project.is_visited:
        from cauterule_packs.history import snapshots

        step = step._replace(snapshot=snapshots.new_name())
    spool.add(project, event.session, event.agent, step)
    proposes = step.tool.endswith("propose_rule") or ("cauter new" in step.command and "--from" in step.command)

    def follow_up() -> None:
        if step.snapshot:
            with faults_logged(project, "taking a snapshot"):
                snapshots.take_snapshot(project, step.snapshot)
        with faults_logged(project, "looking at the rule files"):
            look_again(project)
        # A failure teaches nothing until its repair has been seen, so the next few steps ask for learning too.
        if proposes or (since_failure is not None and since_failure <= repair_window(project)):
            from cauterule_packs.hook.start_learner import start_learning

            start_learning(project)

    return follow_up


def repair_window(project: Project) -> int:
    """How many commands after a failure may hold its repair. The index has the config, which spares reading YAML."""
    from cauterule_packs.rules.config import Config

    if compiled := stored_index(project):
        compiled.file.close()
    return Config(compiled.contents["config"] if compiled else {}).gates.window


def in_background(project: Project, work: Callable[[], None]) -> None:
    """Go on in a copy of this process that the caller does not wait for. Only for a process with one thread."""
    if os.fork():
        return
    try:
        os.setsid()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        yield_processor()
        with faults_logged(project, "recording a step"):
            work()
    finally:
        os._exit(0)


def yield_processor() -> None:
    """For a process in a session of its own. Linux shares the processor out by session before it looks at `nice`."""
    try:
        os.setpriority(os.PRIO_PROCESS, 0, _NICENESS)
        with open("/proc/self/autogroup", "w") as session:
            session.write(str(_NICENESS))
    except OSError:  # not Linux, or nicer than that already
        pass
