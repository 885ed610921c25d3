import json
import re
import runpy
import subprocess

import click
import pytest

from cauterule_packs.cli.main import cauter
from tests.support import CHECKOUT, program

PAGES = [*sorted(CHECKOUT.glob("*.md")), *sorted((CHECKOUT / "docs").rglob("*.md"))]


def readme_steps():
    """Each `$` command of the README, with the starts of the lines that it is shown to print."""
    steps = []
    for block in re.findall(r"```console\n(.*?)```", (CHECKOUT / "README.md").read_text(), re.DOTALL):
        for line in block.splitlines():
            if line.startswith("$ "):
                steps.append([line[2:], []])
            elif line.startswith("> "):
                steps[-1][0] += "\n" + line[2:]
            elif line != "...":
                steps[-1][1].append(line)
    return steps


def code_in(page):
    return re.findall(r"(?s)```(?:sh|console)\n.*?```|`cauter [^`]*`", page.read_text())


def write_claude_transcripts(home, repo):
    folder = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(repo.path))
    folder.mkdir(parents=True)
    steps = [
        ("npm start", "Exit code 1\nError: Cannot find module 'dist/server'"),
        ("npm run build", ""),
        ("npm start", ""),
    ]
    for run, commit in enumerate(["git commit -am One", "git commit -am Two", "make test && git commit -am Three"]):
        rows = []
        for number, (command, error) in enumerate([*steps, (commit, "")]):
            call = f"call-{run}-{number}"
            use = {"type": "tool_use", "id": call, "name": "Bash", "input": {"command": command}}
            result = {"type": "tool_result", "tool_use_id": call, "content": error or "done", "is_error": bool(error)}
            for role, block in (("assistant", use), ("user", result)):
                message = {"role": role, "content": [block]}
                rows.append({"type": role, "sessionId": f"run-{run}", "cwd": str(repo.path), "message": message})
        (folder / f"run-{run}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def test_the_readmes_commands_print_what_it_shows(repo, home):
    repo.write("AGENTS.md", "Run `make test` before you commit.\n")
    repo.write("Makefile", "test:\n\tnpm test\n")
    repo.git("add", ".")
    repo.git("commit", "-m", "Add instructions")
    repo.write(".cauterule/config.yaml", "learn: 'off'\n")  # or the hooks could learn the rule before the README does
    write_claude_transcripts(home, repo)
    for command, shown in readme_steps():
        done = subprocess.run(["bash", "-c", command], cwd=repo.path, input="", capture_output=True, text=True)
        printed = (done.stdout + done.stderr).splitlines()
        assert done.returncode == (126 if any("was not run" in line for line in shown) else 0), (command, printed)
        for start in shown:
            assert any(line.startswith(start) for line in printed), (command, printed)


def test_the_command_reference_is_current():
    generator = runpy.run_path(CHECKOUT / "docs/generate_commands.py")
    assert generator["PAGE"].read_text() == generator["page"](), "run docs/generate_commands.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_their_options_exist(page):
    for line in re.findall(r"(?m)(?:^(?:\$ )?|`)cauter ([a-z][^`\n#|&;]*)", "".join(code_in(page))):
        words = re.sub(r"'[^']*'|\"[^\"]*\"|\$\(.*| -- .*", "", line).split()
        command = cauter
        while isinstance(command, click.Group) and words and words[0].islower() and words[0][0] != "-":
            command = command.get_command(click.Context(command), words.pop(0))
        assert command or line.startswith("hook "), line
        known = {name for each in getattr(command, "params", ()) for name in (*each.opts, *each.secondary_opts)}
        assert {each for each in words if re.fullmatch(r"--?[a-z][a-z-]*", each)} <= {*known, "--help"}, line


def test_the_guides_rule_passes_replay(repo, sandbox):
    program("make")
    repo.add_rule(
        re.findall(r"(?s)```yaml\n(.*?)```", (CHECKOUT / "docs/guides/write-and-review-rules.md").read_text())[0]
    )
    repo.cauter("validate")
    assert repo.cauter("replay", "settings-first").stdout.startswith("pass")
