"""The real clients, with the hooks as `cauter hooks install --user` writes them."""

import pytest

from cauterule_packs.clients import AGENTS
from tests.hooking import NO_YARN, QUIET, UPSTREAM, UPSTREAM_FIX, steps
from tests.real_clients import CLIENTS, run_client
from tests.support import Repo

ECHO = """{format: 2, id: echo, when: {trigger: old-greet is used, command: old-greet},
    do: {directive: It was replaced by echo., instead: "echo {args}", guard: fix, policy: true}}"""


# Were a client to ignore our personal hooks, the project's would hide it: so each has them alone, and two have both.
@pytest.mark.parametrize(
    ("client", "levels"), [*((each, "user") for each in CLIENTS), ("claude", "both"), ("copilot", "both")]
)
def test_personal_rules_reach_the_model_and_each_call_is_handled_once(repo, tmp_path, home, client, levels):
    for name, text in {"upstream": UPSTREAM, "no-yarn": NO_YARN, "echo": ECHO}.items():
        Repo(home).write(f".config/cauterule/rules/{name}.yaml", text)
    Repo(home).write(".config/cauterule/config.yaml", "learn: 'off'\n")
    repo.git("remote", "add", "origin", Repo.create(tmp_path / "origin", "--bare", commit=False).path)
    repo.git("switch", "-q", "-c", "topic")
    repo.cauter("hooks", "install", "--user", f"--agent={client}", "--agent=claude")  # Copilot may run Claude Code's
    if levels == "both":
        repo.write(".cauterule/config.yaml", QUIET)
        repo.cauter("hooks", "install", f"--agent={client}")
    script = ["git push", "touch ran && yarn add x", "old-greet hello"]
    last = run_client(client, repo.path, home, script).requests[-1]
    assert last.count(UPSTREAM_FIX) == 1 and last.count("It was replaced by echo.") == 1
    assert "npm install x" in last and not (repo.path / "ran").exists()
    ran = "echo hello" if AGENTS[client].rewrites else script[2]
    assert [step.command for step in steps(repo)] == [*script[:2], ran]
    assert levels == "both" or repo.git("status", "--porcelain", "--ignored") == ""
