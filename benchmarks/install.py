"""Installing two packs of 25 rules, against APM, from one HTTPS server on loopback.

It runs in a network namespace of its own, so that neither tool can reach or wait for anything else.
"""

import fcntl
import itertools
import os
import socket
import struct
import subprocess
import sys
from pathlib import Path

import measure

sys.path.insert(0, str(measure.CHECKOUT))

from cauterule_packs import bundled
from cauterule_packs.rules.files import read_rule, rule_files
from tests.git_server import serving

PACKS, RULES, RUNS = ("one", "two"), 25, 7
_ISOLATED = "--isolated"


def main() -> None:
    apm = measure.peer_programs("apm") / "apm"
    if _ISOLATED not in sys.argv:
        subprocess.run(["unshare", "--map-root-user", "--net", sys.executable, __file__, _ISOLATED], check=True)
        return
    _bring_up_loopback()
    with measure.scratch() as folder, serving(folder / "served", _certificate(folder)) as server:
        _publish(folder / "served" / "team")
        urls = [f"{server.url}/team/{name}.git" for name in PACKS]
        tools = {
            "cauter": (
                [measure.CAUTER, "pack", "install"],
                [f"{url}@v1.0.0" for url in urls],
                ".cauterule/packs/*.rules.lock",
            ),
            "apm": ([apm, "install", "--target", "claude"], [f"{url}#v1.0.0" for url in urls], ".claude/rules/*"),
        }
        costs: dict[tuple[str, str], list[measure.Cost]] = {}
        # The tools take turns, so that a change in the machine's load falls on both.
        for run, (tool, (command, sources, installed)) in itertools.product(range(RUNS), tools.items()):
            os.environ["HOME"] = str(home := folder / f"home-{tool}-{run}")  # an empty cache
            home.mkdir()
            project = measure.new_repository(folder / f"{tool}-{run}")
            costs.setdefault(("first", tool), []).append(measure.once([*command, *sources], project))
            files = len(PACKS) * (1 if tool == "cauter" else RULES)
            assert len(list(project.glob(installed))) == files, f"{tool} did not install every rule"
            costs.setdefault(("repeated", tool), []).append(measure.once(command, project))
    for work in ("first", "repeated"):
        ours, theirs = (measure.typical(costs[work, tool]) for tool in tools)
        measure.report(f"{work} install of two packs of {RULES} rules", ours, "APM", theirs)


def _publish(served: Path) -> None:
    """Each repository holds the same rules of the bundled git pack in both tools' formats."""
    paths = iter(rule_files(bundled.PACKS / "git" / "rules"))
    for name in PACKS:
        pack = measure.new_repository(served / f"{name}.git")
        files = dict.fromkeys(("pack.yaml", "apm.yml"), f"name: {name}\nversion: 1.0.0\n")
        for path in itertools.islice(paths, RULES):
            rule = read_rule(path)
            files[f"rules/{path.name}"] = path.read_text()
            files[f".apm/instructions/{rule.id}.instructions.md"] = (
                f'---\ndescription: {rule.id}\napplyTo: "**"\n---\n{rule.trigger}: {rule.directive}\n'
            )
        for relative, text in files.items():
            (pack / relative).parent.mkdir(parents=True, exist_ok=True)
            (pack / relative).write_text(text)
        for args in (["add", "."], ["commit", "-qm", "Rules"], ["tag", "-am", "1.0.0", "v1.0.0"], ["gc", "-q"]):
            subprocess.run(["git", "-C", pack, *args], check=True)


def _certificate(folder: Path) -> Path:
    path = folder / "loopback.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=127.0.0.1"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request.split(), *names, "-keyout", path, "-out", path], check=True, capture_output=True)
    os.environ.update(dict.fromkeys(("GIT_SSL_CAINFO", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), str(path)))
    return path


def _bring_up_loopback() -> None:
    set_flags, up = 0x8914, 1  # SIOCSIFFLAGS, IFF_UP
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


if __name__ == "__main__":
    main()
