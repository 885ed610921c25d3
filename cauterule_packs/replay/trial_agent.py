"""The user's own agent, set to work in a sandbox with a home that holds only its credential and our hooks."""

import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

from cauterule_packs import bundled
from cauterule_packs.clients import CLIENTS
from cauterule_packs.clients.client import ExportTarget, Headless
from cauterule_packs.clients.shared.fields import embedded
from cauterule_packs.clients.shared.payloads import text_in
from cauterule_packs.errors import CauterError
from cauterule_packs.replay.experiment import ObjectionError
from cauterule_packs.replay.run import ShellRun
from cauterule_packs.replay.verdict import Cause
from cauterule_packs.rules.render import rule_line
from cauterule_packs.rules.rule import TRIAL_OF, Rule
from cauterule_packs.safety.redaction import redact
from cauterule_packs.sandbox.backend import View
from cauterule_packs.sandbox.choice import chosen_backend
from cauterule_packs.sandbox.programs import SYSTEM_PATH, locate, outermost, requirements_of
from cauterule_packs.sandbox.shell import Ran
from cauterule_packs.text import one_line

HEADLESS = {name: client.headless for name, client in CLIENTS.items() if client.headless}
BEFORE_SETUP = "__cauter_whole_path=$PATH"  # which a scenario may narrow
_PROGRAM = "cmd:"
_PROXIES = ("https_proxy", "http_proxy", "no_proxy")
_PERSONAL = ".config/cauterule"  # the rule is a personal one, so that no file in the scenario differs
_PYTHON = shlex.join([sys.executable, "-P"])
_COUNT = """
import os
from cauterule_packs.history.store import History
from cauterule_packs.project import User, find_project
visited = User().visited_file
roots = visited.read_bytes().split(b"\\0") if visited.exists() else []
steps = []
for project in {each.common_dir: each for root in [b".", *roots] if (each := find_project(os.fsdecode(root)))}.values():
    with History.open(project) as history:
        steps += [step for run in history.agent_runs() for step in run.steps if step.call_id or run.agent != "run"]
print(len(steps), sum(step.failed or bool(step.stop) for step in steps))
"""


class Effort(NamedTuple):
    calls: int
    failed_calls: int  # those that were stopped too
    tokens: int | None
    last_words: str = ""


class TrialAgent:
    def __init__(self, name: str, passed: tuple[str, ...] = ()) -> None:
        """`passed` names more of the user's variables that it gets."""
        self.name = name
        self.has_hooks = name in HEADLESS
        self.headless = HEADLESS[name] if self.has_hooks else Headless(_words_of(name))
        self.home = self.headless.home()
        named = re.findall(r"(?:env_key\W+|\{env:)(\w+)", " ".join(self.home.values()))  # by its own settings
        self.variables = dict(self.headless.settings) | {
            key: value
            for key, value in os.environ.items()
            if key.isidentifier() and (key.startswith(self.headless.variables) or key in (*passed, *named))
        }
        urls = re.findall(r"https?://([\w.-]+(?::\d+)?)", " ".join([*self.variables.values(), *self.home.values()]))
        self.hosts = tuple(dict.fromkeys([*self.headless.hosts, *urls]))
        proxies = {key: value for key, value in os.environ.items() if key.lower() in _PROXIES and value}
        # Nothing can be limited to a model that we do not know of, or that lies behind the user's own proxy.
        is_behind_proxy = "https_proxy" in map(str.lower, proxies)
        self.shares_network = chosen_backend().CAN_SHARE_NETWORK and (is_behind_proxy or not self.hosts)
        if self.shares_network:
            self.hosts, self.variables = (), proxies | self.variables

    def within(self, view: View) -> View:
        """With the agent and cauter in sight. Our Python stays off the PATH, where a scenario may miss one."""
        program, *arguments = self.headless.command
        files = [Path(word) for word in (program, *arguments) if os.path.isabs(word) and os.path.isfile(word)]
        shown, interpreter = requirements_of(files[0]) if os.path.isabs(program) and files else ([], "")
        own = locate(filter(None, ["git", interpreter, "" if os.path.isabs(program) else program]))
        if own.missing or (os.path.isabs(program) and not os.access(program, os.X_OK)):
            reason = f"`{one_line(own.missing[0] if own.missing else program, 80)}` was not found"
            raise ObjectionError(Cause.TOOL_MISSING, reason, "Install it, and try again.")
        ours = locate(["cauter"])
        shown += [*requirements_of(Path(sys.executable))[0], *ours.shown, Path(bundled.__file__).parent]
        needs = view.needs._replace(
            shown=outermost(
                [*view.needs.shown, *own.shown, *shown, *files, bundled.PACKS, bundled.SCHEMAS, bundled.HOOKS]
            ),
            path=tuple(dict.fromkeys([*view.needs.path[: -len(SYSTEM_PATH)], *own.path])),
            variables=(*view.needs.variables, *ours.variables),
            programs=(*view.needs.programs, *own.programs, *files),
        )
        return view._replace(needs=needs, hosts=self.hosts, shares_network=self.shares_network)

    def work(self, run: ShellRun, task: str, rule: Rule | None) -> Effort:
        """In the folder that the shell is in. Nothing that is set here outlives the agent."""
        self._furnish(run, task, rule)
        exports = "".join(f"export {key}={shlex.quote(value)}; " for key, value in self.variables.items())
        program, *arguments = map(shlex.quote, self.headless.command)
        found = f'"$(PATH=$__cauter_whole_path; command -v {program})"'
        line = f"{found} {' '.join(arguments)} <~/.trial/task >~/.trial/said 2>~/.trial/errors"
        status = run.session.run(f"({exports} PATH=~/.trial:$PATH; {line})").exit
        said = _ours(run, "tail -c 150000 ~/.trial/said").output
        rows = list(filter(None, [embedded(said)] if embedded(said) else map(embedded, said.splitlines())))
        counts = re.search(r"(\d+) (\d+)\n\Z", _ours(run, f"{_PYTHON} -c {shlex.quote(_COUNT)}").output)
        last = text_in(rows[-1], "result") if rows else ""
        last = redact(last or _ours(run, "tail -n 3 ~/.trial/errors").output.strip() or said[-300:])
        if not counts or (status and (self.has_hooks or counts[1] == "0")):
            reason = f"the agent exited with {status}: {last}" if status else "its calls could not be counted"
            raise ObjectionError(Cause.AGENT_FAILED, one_line(reason, 400), "See that it runs, and is signed in.")
        return Effort(int(counts[1]), int(counts[2]), self.headless.tokens(rows) or None, last)

    def _furnish(self, run: ShellRun, task: str, rule: Rule | None) -> None:
        files = {
            **self.home,
            ".trial/task": task,
            ".trial/cauter": f'#!/bin/sh\nexec {_PYTHON} -m cauterule_packs "$@"\n',
            f"{_PERSONAL}/config.yaml": "learn: 'off'\n",
        }
        if rule and not rule.is_text_only:
            claim = {key: rule.document[key] for key in ("when", "do")}
            claim["do"] = {**claim["do"], **({"guard": str(rule.guard)} if rule.guard else {})}
            document = {"format": rule.document.get("format", 1), "id": rule.name, TRIAL_OF: rule.id, **claim}
            files[f"{_PERSONAL}/rules/{rule.name}.yaml"] = json.dumps(document)
        script = [f"mkdir -p ~/{Path(name).parent} && {_print(text)} >~/{name}" for name, text in files.items()]
        script += ["chmod +x ~/.trial/cauter", "{ git rev-parse --git-dir || git init -q; }"]  # history needs one
        script += [f"~/.trial/cauter hooks install --user --agent {self.name}"] * self.has_hooks
        if rule and rule.is_text_only:
            client = CLIENTS.get(self.name)
            target = (client and client.instructions.exports.get(client.export)) or ExportTarget("AGENTS.md")
            text = _print(f"{target.opening}\n## Rules for this repository\n\n{rule_line(rule)}\n")
            script += [f"mkdir -p {Path(target.file).parent} ~/.config/git", f"{text} >>{target.file}"]
            script += [f"echo {target.file} >>~/.config/git/ignore"]
        if (done := _ours(run, " && ".join(script))).exit:
            reason = f"the agent's home could not be made: {one_line(done.output[-300:], 300)}"
            raise ObjectionError(Cause.AGENT_FAILED, reason, "Run `cauter doctor`.")


def _ours(run: ShellRun, script: str) -> Ran:
    return run.session.run(f"set +eu; (PATH=$__cauter_whole_path; {script})")


def _print(text: str) -> str:
    return f"printf %s {shlex.quote(text)}"


def _words_of(name: str) -> tuple[str, ...]:
    """A word that names a file here is made absolute, as the sandbox shows it there."""
    try:
        words = shlex.split(name.removeprefix(_PROGRAM)) if name.startswith(_PROGRAM) else []
    except ValueError:
        words = []
    if not words:
        raise CauterError(f"--agent {one_line(name, 60)}: give one of {', '.join(HEADLESS)}, or {_PROGRAM}PROGRAM.")
    program = os.path.abspath(words[0]) if "/" in words[0] else words[0]
    return program, *(os.path.abspath(word) if os.path.isfile(word) else word for word in words[1:])
