"""An agent is one module and one row."""

import json
import re
import shutil
import subprocess
import sys

from tests.hooking import NO_YARN
from tests.support import CHECKOUT

SOURCE = CHECKOUT / "cauterule_packs"
MODULE = """
from cauterule_packs.clients.client import Client, ExportTarget, Hooks, Instructions, Servers, Settings
from cauterule_packs.clients.shared.payloads import decision
from cauterule_packs.clients.shared.settings import home_folder, nested_entry, within

AT_HOME = within(lambda: home_folder("", ".acme"))
SETTINGS = Settings((".acme/hooks.json",), AT_HOME, Servers(".acme/mcp.json"), nested_entry)
CLIENT = Client(
    "Acme",
    hooks=Hooks({"about-to-call": "before"}, lambda event, payload: None, decision, SETTINGS),
    instructions=Instructions({"acme": ExportTarget("ACME.md")}),
)
"""
# Words of English, of host names and of other programs' files.
NO_AGENT = {"instructions/bans.py", "instructions/sources.py", "safety/private.py", "sandbox/srt.py"}


def test_no_other_module_names_an_agent():
    names = re.compile(r"(?i:codex|claude|gemini|copilot|opencode|qwen|windsurf|aider|openhands|vs ?code)|\bCursor\b")
    naming = {str(path.relative_to(SOURCE)) for path in SOURCE.rglob("*.py") if names.search(path.read_text())}
    assert {name for name in naming if not name.startswith("clients/") or "/shared/" in name} <= NO_AGENT
    others = (path for path in SOURCE.rglob("*.py") if path.parent.name != "codex")
    assert [path for path in others if "codex" in path.read_text().lower()] == [SOURCE / "clients/__init__.py"]


def test_a_new_one_is_installed_answered_examined_and_exported_to(repo, tmp_path):
    copy = shutil.copytree(SOURCE, tmp_path / "source/cauterule_packs")
    for name in ("hooks", "packs", "schemas"):
        (copy.parent / name).symlink_to(CHECKOUT / name)
    (copy / "clients/acme.py").write_text(MODULE)
    table = copy / "clients/__init__.py"
    row = 'from cauterule_packs.clients import acme\nCLIENTS: dict[str, Client] = {\n    "acme": acme.CLIENT,'
    table.write_text(table.read_text().replace("CLIENTS: dict[str, Client] = {", row))

    def cauter(*arguments, stdin=""):
        line = ["env", f"PYTHONPATH={copy.parent}", "CAUTER_HOOK_IDLE=0", sys.executable, "-m", "cauterule_packs"]
        return subprocess.check_output([*line, *arguments], cwd=repo.path, input=stdin, text=True)

    repo.add_rule(NO_YARN)
    cauter("hooks", "install", "--agent", "acme", "--mcp")
    assert "cauter hook acme" in (repo.path / ".acme/hooks.json").read_text()
    payload = {"hook_event_name": "about-to-call", "tool_name": "bash", "tool_input": {"command": "yarn add x"}}
    assert json.loads(cauter("hook", "acme", stdin=json.dumps(payload)))["permissionDecision"] == "deny"
    assert "Acme" in cauter("doctor") and "ACME.md" in cauter("export", "--format", "acme")
