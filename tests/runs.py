"""Agent runs, written out in a line or two each."""

from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.steps import Call
from cauterule_packs.history.store import History
from cauterule_packs.history.tools import USER
from cauterule_packs.history.withheld import with_echoes
from cauterule_packs.project import open_project
from cauterule_packs.rules.event import EDIT, SHELL

AN_EDIT = Call(EDIT, "src/app.py", "", None).finished("", 0)
A_REMARK = Call(USER, "", "", None).finished("I have mended it. Try again.", None)


def ok(command, output="done"):
    return Call(SHELL, command, "", None).finished(output, 0)


def failed(command, output, exit=1):
    return Call(SHELL, command, "", None).finished(output, exit)


def tool_error(tool, target, message):
    return Call(tool, target, "", None).finished(message, 1)


def stopped(command, message):
    return Call(SHELL, command, "", None).stopped(message)


def runs(script, times=4, project="", start=0):
    """`script` gives the steps of the run with a number."""
    return [AgentRun(f"run-{project}{n}", with_echoes(list(script(n))), project) for n in range(start, start + times)]


def record(repo, agent_runs):
    with History.open(open_project(repo.path)) as history, history.writing():
        for agent_run in agent_runs:
            history.add(agent_run)


def missing_build(n):
    return [failed("npm start", "Error: Cannot find module 'dist/server'"), ok("npm run build"), ok("npm start")]


def missing_yarn(n):
    task = ("build", "docs", "bundle")[n % 3]
    return [failed(f"yarn {task}", "bash: yarn: command not found", 127), ok(f"npm run {task}")]
