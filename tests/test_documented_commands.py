"""Each page's commands are run as typed, from top to bottom, in a repository that is what the page takes it to be."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import pytest

from cauterule_packs.cli.main import cauter
from tests.agents.test_adapters import NO_TELEMETRY, PYTHON
from tests.review.host_servers import TOKEN, StandIn, tool
from tests.runs import failed, record, runs
from tests.support import CHECKOUT, TOOLS, Repo, missing, program
from tests.test_docs import PAGES

SHELL, NO_COMMANDS = ("sh", "console"), ("yaml", "json", "text", "python", "")
# These install or test cauter itself, so CI's own scripts run them, as typed.
RUN_BY_CI = {
    "pipx install .": ".ci/installed",
    "make demo": ".ci/installed",
    "pip install '.[mcp]'": ".ci/installed",
    "make test": ".ci/run",
    "make lint": ".ci/run",
    "make scenarios": ".ci/run",
}
SET_UPS = {}


def blocks(page, *languages):
    found = re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```", page.read_text())
    return [(language, text) for language, text in found if language in languages or not languages]


def commands(page):
    """Each, less its comment, with the starts of the lines that it is shown to print."""
    found = []
    for language, text in blocks(page, *SHELL):
        for line in filter(None, text.splitlines()):
            if language == "sh" or line.startswith("$ "):
                found.append((re.sub(r"\s+# .*", "", line.removeprefix("$ ")).strip(), []))
            elif line != "...":
                found[-1][1].append(line)
    return found


def name_of(page):
    return str(page.relative_to(CHECKOUT))


class Reader:
    """Someone who follows a page. A set-up says what its prose has them do, and what its placeholders stand for."""

    def __init__(self, page, repo, home, request):
        self.page, self.repo, self.home, self.request = page, repo, home, request
        self.env = request.getfixturevalue("monkeypatch")
        self.words, self.first, self.statuses = {}, {}, {}
        repo.write(".cauterule/config.yaml", "learn: 'off'\n")  # or the hooks could learn a rule before the page does

    def follow(self):
        for line, shown in commands(self.page):
            if line in RUN_BY_CI:
                continue
            for start in [each for each in self.first if line.startswith(each)]:
                self.first.pop(start)()
            typed = re.sub(r"\b\w+\b", lambda word: self.words.get(word[0], word[0]), line)
            done = subprocess.run(["bash", "-c", typed], cwd=self.repo.path, input="", capture_output=True, text=True)
            printed = (done.stdout + done.stderr).splitlines()
            assert done.returncode == self.statuses.get(line, 0), "\n".join([typed, *printed])
            for start in shown:
                assert any(each.startswith(start) for each in printed), "\n".join([start, typed, *printed])

    def yaml(self, number):
        return blocks(self.page, "yaml")[number][1]

    def needs_a_sandbox(self):
        self.request.getfixturevalue("sandbox")

    def with_origin(self, url=None):
        url = url or Repo.create(self.repo.path.with_name("origin.git"), "--bare", commit=False).path
        self.repo.git("remote", "add", "origin", url)
        self.repo.git("push", "-qu", "origin", "main")

    def git_host(self):
        """Returns the URL of a repository that takes pull requests."""
        host = StandIn("gitlab", Path(tempfile.mkdtemp()))  # a socket's path must be short
        host.take_push_options()
        self.request.addfinalizer(lambda: (host.close(), shutil.rmtree(host.folder)))
        self.env.setenv("GIT_ALLOW_PROTOCOL", "file:http")
        self.env.setenv("GITLAB_TOKEN", TOKEN)
        return f"{host.url}/team/app.git"

    def serve(self, url, repo):
        self.repo.git("config", "--global", f"url.file://{repo.path}.insteadOf", url)

    def with_program(self, name, script):
        Repo(self.home).write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
        self.env.setenv("PATH", str(self.home / "bin"), prepend=os.pathsep)

    def with_transcripts(self):
        """Three runs of Claude Code. Each repairs one failure, and two skip the tests that AGENTS.md asks for."""
        self.repo.write("AGENTS.md", "Run `make test` before you commit.\n")
        self.repo.write("Makefile", "test:\n\tnpm test\n")
        self.repo.git("add", "AGENTS.md", "Makefile")
        self.repo.git("commit", "-m", "Add instructions")
        folder = self.home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(self.repo.path))
        folder.mkdir(parents=True)
        steps = [("npm start", "Exit code 1\nError: Cannot find module 'dist/server'"), ("npm run build", "")]
        for run, commit in enumerate(["git commit -am One", "git commit -am Two", "make test && git commit -am Three"]):
            rows = []
            for number, (command, error) in enumerate([*steps, ("npm start", ""), ("touch app.js", ""), (commit, "")]):
                call, place = f"call-{run}-{number}", {"sessionId": f"run-{run}", "cwd": str(self.repo.path)}
                use = {"type": "tool_use", "id": call, "name": "Bash", "input": {"command": command}}
                end = {"type": "tool_result", "tool_use_id": call, "content": error or "done", "is_error": bool(error)}
                for role, block in (("assistant", use), ("user", end)):
                    rows.append({"type": role, **place, "message": {"role": role, "content": [block]}})
            (folder / f"run-{run}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return folder


def sets_up(name):
    return lambda function: SET_UPS.setdefault(name, function)


@sets_up("README.md")
def _(reader):
    reader.with_transcripts()
    reader.statuses["cauter run -- git commit --allow-empty -m Untested"] = 126


@sets_up("docs/figures.md")
def _(reader):
    reader.needs_a_sandbox()
    tool("gitea")
    rule = {
        "id": "a",
        "when": {"trigger": "make-a fails"},
        "do": {"directive": "See a."},
        "scenario": {"command": "false"},
    }
    run = {"trajectory_id": "a", "steps": [{"tool": "bash", "input": "make-a", "error": "no b"}]}
    reader.repo.write("trials/a.yaml", json.dumps(rule))
    reader.repo.write("trials/expected.tsv", "a.yaml\tfail\n")
    reader.repo.write("runs/a.jsonl", json.dumps({**run, "expected_rule": "make-a fails, do make b"}))
    reader.words.update(TRIALS=str(reader.repo.path / "trials"), TRAJECTORIES=str(reader.repo.path / "runs"))
    reader.repo = Repo(CHECKOUT)


@sets_up("docs/guides/use-packs.md")
def _(reader):
    rules = Repo.create(reader.repo.path.with_name("rules"))

    def release(version):
        rules.write("packs/web/pack.yaml", f"name: web\nversion: {version}\n")
        rules.write(
            "packs/web/rules/a.yaml", f"{{id: a, when: {{trigger: a fails}}, do: {{directive: See {version}}}}}"
        )
        rules.git("tag", f"packs/web/v{version}", rules.commit())

    release("1.2.0")
    reader.serve("https://example.com/team/rules.git", rules)
    reader.with_origin(reader.git_host())
    reader.first["cauter pack outdated"] = lambda: (release("1.3.0"), reader.repo.commit(), reader.repo.git("push"))


@sets_up("docs/guides/write-and-review-rules.md")
def _(reader):
    reader.needs_a_sandbox()
    program("make")
    reader.repo.git("switch", "-c", "rules")
    reader.repo.add_rule(reader.yaml(0))
    reader.first["cauter diff"] = reader.repo.commit
    Repo.create(reader.repo.path.with_name("rules"))


@sets_up("docs/guides/learn-from-your-agents.md")
def _(reader):
    def on_branches():
        first, second = reader.repo.json("learn", "--branch")["promotions"]
        reader.words.update(ID=first["id"], OTHER=second["id"])

    reader.with_transcripts()
    reader.with_origin()
    reader.first["cauter diff"] = on_branches


@sets_up("docs/guides/roll-out-to-an-organisation.md")
def _(reader):
    rules, app, url = reader.repo, Repo.create(reader.repo.path.with_name("app")), reader.git_host()
    program("ssh-keygen")
    (reader.home / ".ssh").mkdir()
    app.git("remote", "add", "origin", url)
    app.git("push", "-qu", "origin", "main")
    shutil.rmtree(rules.path / ".cauterule")
    reader.serve("https://git.example.com/acme/rules.git", Repo(rules.path.with_name("origin.git")))
    reader.with_origin()

    def push_version(version):
        manifest = rules.path / "packs/acme/pack.yaml"
        manifest.write_text(re.sub(r"(?m)^version: .*", f"version: {version}", manifest.read_text()))
        rules.commit()
        rules.git("push")

    def write_baseline():
        rules.write("repositories.txt", url)
        rules.write("baseline.yaml", reader.yaml(0))
        push_version("1.0.0")

    def merge_in_the_app():
        app.git("fetch")
        app.git("merge", app.git("for-each-ref", "--format=%(refname)", "refs/remotes/origin/cauter"))
        reader.repo, reader.first["cauter pack publish"] = app, ship_a_change

    def ship_a_change():
        app.git("push")
        reader.repo = rules
        rules.cauter("new", "no-publish", "--policy", "never-run", cwd="packs/acme")
        push_version("1.1.0")

    reader.first = {
        "ssh-keygen": lambda: push_version("1.0.0"),
        "cauter fleet status": write_baseline,
        "cauter validate --baseline": merge_in_the_app,
    }
    reader.statuses["cauter fleet status repositories.txt --baseline baseline.yaml"] = 1  # before the roll-out


@sets_up("docs/reference/agents.md")
def _(reader):
    claude = TOOLS / "clients/node_modules/.bin/claude"
    if not claude.exists():
        missing("the claude client (.ci/tools)")
    reader.with_program("claude", f'exec {program("unshare")} -Urn {shlex.quote(str(claude))} "$@"')  # no network
    reader.words["URL"] = shlex.quote(str(CHECKOUT))


@sets_up("docs/reference/config.md")
def _(reader):
    reader.repo.cauter("new", "no-publish", "--policy", "never-run")
    reader.words["ID"] = "no-publish"


@sets_up("docs/reference/learning.md")
def _(reader):
    def with_history():
        shutil.copytree(reader.with_transcripts(), reader.repo.path / "runs")
        (reader.repo.path / "runs/run-0.jsonl").rename(reader.repo.path / "a.jsonl")
        reader.with_origin()

    record(reader.repo, runs(lambda _: [failed("npm start", "Error: Cannot find module 'dist/server'")]))
    reader.words["6984bd03"] = reader.repo.json("learn")["repeated"][0]["key"]
    reader.with_program("claude", "exit 1")  # a dry run does not start it
    reader.first["cauter ingest"] = with_history


@sets_up("docs/reference/rules.md")
def _(reader):
    reader.repo.cauter("new", "test-before-done", "--policy", "run-before-finish")


@sets_up("docs/reference/official-packs.md")
def _(reader):
    reader.needs_a_sandbox()


@sets_up("docs/reference/testing.md")
def _(reader):
    def on_a_branch():
        reader.repo.cauter("pack", "remove", "git", "secrets")
        reader.with_origin()
        reader.repo.commit()

    reader.needs_a_sandbox()
    reader.first["cauter validate"] = on_a_branch
    rule = (reader.repo.path / reader.repo.cauter("new", "generate-first").stdout.strip()).read_text()
    reader.repo.write("drafts/a.yaml", rule.replace("generate-first", "a"))
    reader.repo.write("x.yaml", rule.replace("generate-first", "x"))
    reader.first["cauter replay -v"] = lambda: reader.repo.cauter("pack", "install", "git", "secrets")
    # An agent that does nothing, so the trial is inconclusive. tests/replay has trials of the real one.
    reader.with_program("claude", "echo {}")
    reader.statuses["cauter trial generate-first --agent claude"] = 1


@pytest.mark.parametrize("page", [each for each in PAGES if commands(each)], ids=name_of)
def test_a_pages_commands_work(page, repo, home, request):
    reader = Reader(page, repo, home, request)
    SET_UPS.get(name_of(page), lambda _: None)(reader)
    reader.follow()
    assert not reader.first, "the page no longer has these commands"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_command_hides_in_a_block_that_is_not_run(page):
    for language, text in blocks(page):
        assert language in SHELL + NO_COMMANDS, "write commands in a block of `sh` or `console`"
        assert language != "python" or page.name == "api.md", "no test runs this page's Python"
        is_help = page.name == "commands.md"
        assert language in SHELL or is_help or not re.search(r"(?m)^ *(\$ \w|cauter [a-z])", text), text


@pytest.mark.parametrize(("line", "script"), RUN_BY_CI.items())
def test_ci_runs_the_commands_that_install_and_test(line, script):
    assert re.search(rf"(?m)^ *{re.escape(line)}( |$)", (CHECKOUT / script).read_text())


def inline_commands():
    """Those in a sentence or a table, less their optional parts. A command's bare name is left out."""
    prose = (re.sub(r"(?s)```.*?```", "", page.read_text()) for page in PAGES)
    quoted = (" ".join(each.split()) for text in prose for each in re.findall(r"`([^`]*)`", text))
    lines = {re.sub(r" \[[^]]*\]| ?…", "", each) for each in quoted if each.startswith("cauter ")}
    return sorted(line for line in lines if len(line.split()) > 2)


def examples_in_help():
    text = (CHECKOUT / "docs/reference/commands.md").read_text()
    listed = re.findall(r"(?m)^ *Examples?:(.*(?:\n    .+)*)", text)
    return [line.strip().partition("  ")[0] for each in listed for line in each.splitlines() if "cauter " in line]


@pytest.mark.parametrize("lines", [inline_commands, examples_in_help])
def test_commands_outside_blocks_run(lines, repo, home, request):
    """Their situations are not built, so one may refuse with a reason. It must be understood, and must not crash."""
    reader = Reader(None, repo, home, request)
    reader.with_origin()
    reader.with_program("claude", "exit 1")
    reader.env.setenv("HF_HUB_OFFLINE", "1")
    repo.cauter("new", "typed", "--policy", "never-add")
    repo.write("payload.json", "{}")
    repo.commit()
    words = {"ID": "typed", "KIND": "never-run", "F": "agents", "AGENT": "claude", "COMMAND": "true", "BASE": "main"}
    words |= dict.fromkeys(("CORPUS", "PROJECT", "FOLDER"), ".")
    assert len(lines()) > 40
    for line in lines():
        typed = re.sub(r"\b\w+\b", lambda word: words.get(word[0], word[0]), line)
        if re.search(r"[|<>&$]|^\w+=", typed):
            done = subprocess.run(["bash", "-c", typed], cwd=repo.path, input="", capture_output=True, text=True)
        else:
            done = repo.cauter(*shlex.split(typed)[1:], status=None)
        lacks_a_value = re.search("Missing (argument|option)|requires an argument|does not exist", done.stderr)
        assert done.returncode in (0, 1, 2) or "cauter run" in line, line + done.stderr
        assert "Traceback" not in done.stderr and (lacks_a_value or "Usage:" not in done.stderr), line + done.stderr
        repo.git("reset", "--hard")
        repo.git("clean", "-fd")


def test_the_python_example_prints_the_rule(repo):
    repo.cauter("pack", "install", "git")
    example = blocks(CHECKOUT / "docs/reference/api.md", "python")[0][1].replace("path/to/repository", ".")
    assert "Rule git/" in subprocess.check_output([sys.executable, "-c", example], cwd=repo.path, text=True)


def test_the_adapters_example_builds_its_agents(repo):
    if not (PYTHON.parent.parent / "installed").exists():
        missing("the agent frameworks (.ci/tools/frameworks.sh)")
    *imports, graph, pydantic, crew = filter(
        None, blocks(CHECKOUT / "docs/reference/api.md", "python")[1][1].split("\n")
    )
    lines = ["from cauterule_packs import Session", "session, tools, model = Session(), [], 'test'", *imports]
    lines += ["role = goal = backstory = 'a'", "from langgraph.prebuilt import ToolNode", graph]
    lines += ["from pydantic_ai import Agent", pydantic, "from crewai import Agent", crew]
    env = {**os.environ, **NO_TELEMETRY, "PYTHONPATH": str(CHECKOUT), "OPENAI_API_KEY": "none"}
    subprocess.run([program("unshare"), "-Urn", PYTHON, "-c", "\n".join(lines)], cwd=repo.path, env=env, check=True)


def named_commands(text):
    """In a page or a message: between backticks, or as a line's command."""
    for line in re.findall(r"(?m)(?:^ *(?:\$ )?|`|&& |\| )cauter ([a-z][^`\n#|&;]*)", text):
        yield (
            re.sub(r"'[^']*'|\"[^\"]*\"|\$\(.*|\{.*| -- .*|  .*", "", line).replace("[", " ").replace("]", " ").split()
        )


def fault_in(words):
    command = cauter
    while isinstance(command, click.Group) and words and re.fullmatch("[a-z]+", words[0]):
        name = words.pop(0)
        if not (command := command.get_command(click.Context(command, resilient_parsing=True), name)):
            return f"there is no command {name}"
    options = {name: each for each in command.params for name in (*each.opts, *each.secondary_opts)}
    for word, value in zip(words, [*words[1:], ""], strict=False):
        if re.fullmatch(r"--?[a-z][a-z-]*", word) and word != "--help":
            if word not in options:
                return f"there is no option {word}"
            choices = getattr(options[word].type, "choices", None)
            if choices and re.fullmatch("[a-z-]+", value) and value not in choices:
                return f"{word} cannot be {value}"
    return ""


@pytest.mark.parametrize("words", ["lern", "pack instal", "learn --brnch", "new a --policy never-ever"])
def test_a_wrong_command_is_noticed(words):
    assert fault_in(words.split())


def test_commands_and_options_that_pages_and_messages_name_exist():
    code = [re.findall(r"(?s)```(?:sh|console)?\n.*?```|`cauter [^`]*`", page.read_text()) for page in PAGES]
    code += [re.findall(r"`cauter [^`\n]*`", each.read_text()) for each in (CHECKOUT / "cauterule_packs").rglob("*.py")]
    named = {" ".join(words) for texts in code for text in texts for words in named_commands(text)}
    assert len(named) > 100
    assert {line: fault for line in named if (fault := fault_in(line.split()))} == {}
