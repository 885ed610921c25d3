"""The real agent clients, run against the scripted model in a network namespace that has only loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.scripted_model import ScriptedModel
from tests.support import CHECKOUT, TOOLS, missing, program

CLIENTS = ("claude", "codex", "gemini", "copilot")
_PROGRAMS = TOOLS / "clients" / "node_modules" / ".bin"
_INHERITED = ("PATH", "LANG", "TMPDIR", "GIT_", "PYENV_")
_TIME_LIMIT = 240


class Run(NamedTuple):
    requests: list[str]  # the bodies that the model received: the one at n follows the script's nth call
    stdout: str
    stderr: str


def run_client(name, folder, home, script=(), options=(), env=None):
    """One headless run in `folder`. `home` is a scratch folder outside it, which may serve several runs."""
    if not (_PROGRAMS / name).exists():
        missing(f"the {name} client (.ci/tools/clients.sh)")
    inherited = {key: value for key, value in os.environ.items() if key.startswith(_INHERITED)}
    order = [name, str(folder), list(script), list(options), {**inherited, "HOME": str(home), **(env or {})}]
    done = subprocess.run(
        [program("unshare"), "-Urn", sys.executable, "-m", "tests.clients", program("ip")],
        cwd=CHECKOUT,
        input=json.dumps(order),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return Run(*json.loads(done.stdout))


def _claude(url, home, _):
    quiet = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
    env = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "none", "CLAUDE_CONFIG_DIR": str(home / ".claude")}
    return ["-p", "go", "--allowedTools", "Bash,Edit,Write"], {**env, **dict.fromkeys(quiet, "1")}


def _codex(url, home, folder):
    root = next(each for each in (folder, *folder.parents) if (each / ".git").exists())
    _write(
        home / ".codex" / "config.toml",
        f"""model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
model_providers.scripted = {{name = "scripted", base_url = "{url}/v1", wire_api = "responses", env_key = "MODEL_KEY"}}
projects.{json.dumps(str(root))}.trust_level = "trusted"
""",
    )
    # A person approves each hook in /hooks. The flag is the client's way to test one's own.
    arguments = ["exec", "-s", "workspace-write", "--dangerously-bypass-hook-trust", "go"]
    return arguments, {"CODEX_HOME": str(home / ".codex"), "MODEL_KEY": "none"}


def _gemini(url, home, _):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    }
    path = home / ".gemini" / "settings.json"
    _write(path, json.dumps({**(json.loads(path.read_text()) if path.exists() else {}), **settings}))
    env = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "none", "GEMINI_CLI_TRUST_WORKSPACE": "true"}
    return ["-m", "gemini-2.5-flash", "--yolo", "-p", "go"], env


def _copilot(url, *_):
    return ["-p", "go", "--allow-all-tools"], {
        "COPILOT_OFFLINE": "true",
        "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
        "COPILOT_PROVIDER_API_KEY": "none",
        "COPILOT_MODEL": "gpt-4.1",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_ALLOW_ALL": "true",
    }


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _run_inside_namespace(ip):
    name, folder, script, options, env = json.load(sys.stdin)
    subprocess.run([ip, "link", "set", "lo", "up"], check=True)
    model = ScriptedModel(script)
    prepare = {"claude": _claude, "codex": _codex, "gemini": _gemini, "copilot": _copilot}[name]
    arguments, variables = prepare(model.url, Path(env["HOME"]), Path(folder))
    done = subprocess.run(
        [_PROGRAMS / name, *arguments, *options],
        cwd=folder,
        env={**variables, **env},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=_TIME_LIMIT,
    )
    if done.returncode:
        sys.exit(f"{name} exited with {done.returncode}:\n{done.stdout}\n{done.stderr}")
    json.dump(Run(model.requests, done.stdout, done.stderr), sys.stdout)


if __name__ == "__main__":
    _run_inside_namespace(sys.argv[1])
