"""Every speed benchmark, one after another. The peers are installed in environments of their own under .tools/.

It ends with the table of targets. `tests` times `make test`, and ./FOLDER holds full transcripts for `learn`.
Usage: python benchmarks/all.py [--targets | NAME…] [./FOLDER]
"""

import os
import platform
import re
import subprocess
import sys
import time
from pathlib import Path

BENCHMARKS = (
    "hook",
    "matching",
    "policies",
    "replay",
    "validate",
    "learn",
    "ingest",
    "history",
    "background",
    "branch",
    "install",
    "fleet",
    "scenarios",
    "checkpoints",
    "interfaces",
    "agent_interfaces",
    "tests",
)

FASTER, SLOWER, MINUTES = "times as fast", "times as long", "minutes"
# The benchmark, what the line of its report holds, and the target.
TARGETS = (
    ("validate", "validate 1,000 rules, cold", 3, FASTER),
    ("validate", "validate 1,000 rules, after one edit", 12, FASTER),
    ("replay", "replay, 100 rules over", 150, FASTER),
    ("install", "first install", 5, FASTER),
    ("install", "repeated install", 15, FASTER),
    ("hook", "before, read-only.*cc-safety-net", 4, FASTER),
    ("hook", "a risk guard looks at git.*cc-safety-net", 3, FASTER),
    ("learn", "learn, the corpus", 5, SLOWER),
    ("learn", "learn, full transcripts", 3, SLOWER),
    ("hook", "whole commit that touches no rule", 2, SLOWER),
    ("learn", "learn, one more", 0.01, SLOWER),
    ("tests", "make test", 4, MINUTES),
)


def run(name: str, folders: list[str], lines: list[str]) -> bool:
    """Show what it prints, and add that to `lines`."""
    print(f"\n== {name}", flush=True)
    here, start = Path(__file__).parent, time.perf_counter()
    if name == "tests":
        passed = not subprocess.run(["make", "test"], cwd=here.parent).returncode
        lines += [f"make test: ratio {(time.perf_counter() - start) / 60:.4g}"] * passed
        return passed
    command = [sys.executable, "-u", here / f"{name}.py", *(folders if name == "learn" else ())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout or ():
            print(line, end="", flush=True)
            lines.append(line)
    return not process.returncode


def print_targets(lines: list[str]) -> None:
    print("\n| Work | Measured | Target | Held |\n|---|--:|--:|---|")
    for _, work, target, unit in TARGETS:
        found = next(filter(None, (re.search(rf"{work}.* ratio (\S+)$", line) for line in lines)), None)
        value = found and (1 / float(found[1]) if unit == FASTER else float(found[1]))
        held = "" if not value else "yes" if (value >= target if unit == FASTER else value <= target) else "no"
        shown = f"{value:.3g} {unit}" if value else "not measured"
        print(f"| {work.replace('.*', ', against ')} | {shown} | {target} | {held} |")


def main() -> None:
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    words = [each for each in sys.argv[1:] if each != "--targets"]
    folders = [each for each in words if "/" in each]
    wanted = dict.fromkeys(row[0] for row in TARGETS) if "--targets" in sys.argv else BENCHMARKS
    lines: list[str] = []
    failed = [name for name in [each for each in words if "/" not in each] or wanted if not run(name, folders, lines)]
    print_targets(lines)
    if failed:
        raise SystemExit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
