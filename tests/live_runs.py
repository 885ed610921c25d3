"""Failures that happen for real in a scratch project, recorded with their snapshots."""

import subprocess

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.history.model import EDIT, SHELL, Outcome, Step
from cauterule_packs.history.snapshots import begin_snapshot, new_name
from cauterule_packs.history.store import History
from cauterule_packs.project import open_project

SH = "#!/bin/sh\n"
NEEDS_OUT = SH + "test -d out || { echo 'error: the output folder does not exist'; exit 1; }\ndate > out/report\n"


def project_with(repo, files, uncommitted=None):
    for name, text in files.items():
        repo.write(name, text).chmod(0o755 if text.startswith("#!") else 0o644)
    repo.commit()
    for name, text in (uncommitted or {}).items():
        repo.write(name, text)
    return open_project(repo.path)


def record(project, *lines, cwd=""):
    """Run the lines as an agent would. A pair is an edit."""
    steps, exported = [], ""
    for line in lines:
        if isinstance(line, tuple):
            (project.root / line[0]).write_text(line[1])
            steps.append(Step(EDIT, line[0], exit=0, outcome=Outcome.SUCCEEDED))
            continue
        done = subprocess.run(
            ["bash", "-c", exported + line], cwd=project.root / cwd, stdout=-1, stderr=subprocess.STDOUT, text=True
        )
        exported += f"{line}; " if line.startswith("export") else ""
        name = new_name() if done.returncode else ""
        assert not name or begin_snapshot(project, name, Run(project, "").working_tree(looks=True))()
        outcome = Outcome.FAILED if done.returncode else Outcome.SUCCEEDED
        steps.append(Step(SHELL, line, done.stdout, done.returncode, outcome, cwd, call_id=new_name(), snapshot=name))
    with History.open(project) as history:
        history.record(new_name(), steps, "test")
    return steps
