"""The real agent clients, run against the scripted model in a network namespace that has only loopback."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.scripted_model import ScriptedModel
from tests.support import CHECKOUT, TOOLS, missing, program

CLIENTS = ("claude", "codex", "gemini", "copilot", "opencode", "pi", "qwen")
_INSTALLS = {"opencode": "agents", "pi": "pi", "qwen": "qwen"}
_INHERITED = ("PATH", "LANG", "TMPDIR", "GIT_", "PYENV_")
_TIME_LIMIT = 240


class ClientRun(NamedTuple):
    requests: list[str]  # the bodies that the model received: the one at n follows the script's nth call
    stdout: str
    stderr: str


def run_client(name, folder, home, script=(), options=(), env=None, allowed=None, command=(), ways=None, install=""):
    """One headless run in `folder`. `home` is a scratch folder outside it, which may serve several runs.

    The user has allowed every call, or with `allowed` only the shell commands that start with that program.
    `command` takes the place of the usual command line, and gets the prompt on its standard input.
    `ways` takes the place of the script: each run follows the last one whose key the model has been told.
    `install` names another version's folder among the tools.
    """
    client = TOOLS / (install or _INSTALLS.get(name, "clients")) / "node_modules" / ".bin" / name
    if name == "vscode":  # it has no headless mode, so a script uses its page in a browser
        client, options = TOOLS / "vscode/bin/node", [program("chromium")]
    if not client.exists():
        missing(f"the {name} client (.ci/tools)")
    inherited = {key: value for key, value in os.environ.items() if key.startswith(_INHERITED)}
    env = {**inherited, "HOME": str(home), **(env or {})}
    order = [name, str(client), str(folder), list(script), list(options), env, allowed, command, ways]
    done = subprocess.run(
        [program("unshare"), "-Urn", sys.executable, "-m", "tests.real_clients", program("ip")],
        cwd=CHECKOUT,
        input=json.dumps(order),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return ClientRun(*json.loads(done.stdout))


def in_code_mode(command):
    """A shell command as Codex's default models send it. A script with such a call runs on the default model."""
    return "exec", f"const result = await tools.exec_command({json.dumps({'cmd': command})}); text(result.output);"


def _claude(model, home, _, allowed):
    quiet = ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TELEMETRY", "DISABLE_AUTOUPDATER")
    env = {"ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": "none", "CLAUDE_CONFIG_DIR": str(home / ".claude")}
    tools = f"Bash({allowed}:*)" if allowed else "Bash,Edit,Write"
    return ["-p", "go", "--allowedTools", tools], {**env, **dict.fromkeys(quiet, "1")}


def _codex(model, home, folder, allowed):
    url, is_code_mode = model.url, any(isinstance(call, list) and call[0] == "exec" for call in model.script)
    root = next(each for each in (folder, *folder.parents) if (each / ".git").exists())
    _write(
        home / ".codex" / "config.toml",
        f"""{"" if is_code_mode else 'model = "scripted"'}
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
model_providers.scripted = {{name = "scripted", base_url = "{url}/v1", wire_api = "responses", env_key = "MODEL_KEY"}}
projects.{json.dumps(str(root))}.trust_level = "trusted"
""",
    )
    # A person approves each hook in /hooks. The flag is the client's way to test one's own.
    arguments = ["exec", "-s", "read-only" if allowed else "workspace-write", "--dangerously-bypass-hook-trust", "go"]
    return arguments, {"CODEX_HOME": str(home / ".codex"), "MODEL_KEY": "none"}


def _gemini(model, home, _, allowed):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    }
    path = home / ".gemini" / "settings.json"
    _write(path, json.dumps({**(json.loads(path.read_text()) if path.exists() else {}), **settings}))
    env = {"GOOGLE_GEMINI_BASE_URL": model.url, "GEMINI_API_KEY": "none", "GEMINI_CLI_TRUST_WORKSPACE": "true"}
    permission = f"--allowed-tools=run_shell_command({allowed})" if allowed else "--yolo"
    return ["-m", "gemini-2.5-flash", permission, "-p", "go"], env


def _copilot(model, home, folder, allowed):
    _write(home / ".copilot" / "config.json", json.dumps({"trusted_folders": [str(folder)]}))
    return ["-p", "go", f"--allow-tool=shell({allowed}:*)" if allowed else "--allow-all-tools"], {
        "COPILOT_OFFLINE": "true",
        "COPILOT_PROVIDER_BASE_URL": f"{model.url}/v1",
        "COPILOT_PROVIDER_API_KEY": "none",
        "COPILOT_MODEL": "gpt-4.1",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PKG_CACHE_HOME": str(TOOLS / "clients" / "unpacked"),  # or it unpacks itself in each home
        **({} if allowed else {"COPILOT_ALLOW_ALL": "true"}),
    }


def _opencode(model, home, _, allowed):
    provider = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": f"{model.url}/v1"}, "models": {"model": {}}}
    settings = {"provider": {"scripted": provider}, "model": "scripted/model", "autoupdate": False, "share": "disabled"}
    permission = {"bash": {"*": "deny", f"{allowed} *": "allow"}} if allowed else {"*": "allow"}
    _write(home / ".config/opencode/opencode.json", json.dumps({**settings, "permission": permission}))
    return ["run", "go"], {"OPENCODE_DISABLE_MODELS_FETCH": "1", "npm_config_offline": "true"}


def _pi(model, home, *_):
    provider = {"baseUrl": f"{model.url}/v1", "api": "openai-completions", "apiKey": "none", "models": [{"id": "m"}]}
    _write(home / ".pi/agent/models.json", json.dumps({"providers": {"scripted": provider}}))
    _write(home / ".pi/agent/settings.json", json.dumps({"defaultProvider": "scripted", "defaultModel": "m"}))
    return ["--print", "go"], {"PI_OFFLINE": "1"}


def _qwen(model, home, _, allowed):
    model.script = [
        ("run_shell_command", {"command": each}) if isinstance(each, str) else each for each in model.script
    ]
    settings = {
        "security": {"auth": {"selectedType": "openai"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False},
        "memory": {"enableManagedAutoMemory": False},
    }
    path = home / ".qwen" / "settings.json"
    _write(path, json.dumps({**(json.loads(path.read_text()) if path.exists() else {}), **settings}))
    env = {"OPENAI_BASE_URL": f"{model.url}/v1", "OPENAI_API_KEY": "none", "OPENAI_MODEL": "scripted"}
    return [f"--allowed-tools=run_shell_command({allowed})" if allowed else "--yolo", "-p", "go"], env


def _vscode(model, home, *_):
    terminal = {"explanation": "run", "goal": "run", "mode": "sync"}
    model.script = [
        ("run_in_terminal", {"command": each, **terminal}) if isinstance(each, str) else each for each in model.script
    ]
    abilities = {"toolCalling": True, "vision": False, "maxInputTokens": 500_000, "maxOutputTokens": 4_000}
    entry = {"id": "scripted", "name": "scripted", "url": f"{model.url}/v1/chat/completions", **abilities}
    provider = {"name": "scripted", "vendor": "customendpoint", "models": [entry]}
    settings = {"chat.disableAIFeatures": False, "chat.useClaudeHooks": True, "workbench.startupEditor": "none"}
    user = home / ".local/share/code-server/User"
    _write(user / "chatLanguageModels.json", json.dumps([provider]))
    _write(user / "settings.json", json.dumps(settings))
    _write(home / ".profile", f"PATH={shlex.quote(os.environ['PATH'])}\n")  # hooks get a login shell's PATH
    person = Path(__file__).parent / "clients/vscode/person.js"
    return [str(person)], {"NODE_PATH": str(TOOLS / "vscode/lib/node_modules"), "SHELL": program("bash")}


class _Ways:
    def __init__(self, model, ways):
        self.model, self.ways = model, ways

    def pop(self, _):
        request = self.model.requests[-1]
        made = sum(
            map(request.count, ('"tool_result"', '"function_call_output"', '"functionResponse"', '"role":"tool"'))
        )
        way = [way for told, way in self.ways.items() if told in request][-1]
        return way[made] if made < len(way) else None


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def _run_inside_namespace(ip):
    name, client, folder, script, options, env, allowed, command, ways = json.load(sys.stdin)
    subprocess.run([ip, "link", "set", "lo", "up"], check=True)
    model = ScriptedModel(script)
    prepare = globals()[f"_{name}"]
    arguments, variables = prepare(model, Path(env["HOME"]), Path(folder), allowed)
    model.script = _Ways(model, ways) if ways else model.script
    env["PATH"] += f"{os.pathsep}{Path(client).parent}"
    done = subprocess.run(
        [client if word == name else word for word in command] or [client, *arguments, *options],
        cwd=folder,
        env={**variables, **env},
        input="go on" if command else "",
        capture_output=True,
        text=True,
        timeout=_TIME_LIMIT,
    )
    if done.returncode:
        sys.exit(f"{name} exited with {done.returncode}:\n{done.stdout}\n{done.stderr}")
    json.dump(ClientRun(model.requests, done.stdout, done.stderr), sys.stdout)


if __name__ == "__main__":
    _run_inside_namespace(sys.argv[1])
