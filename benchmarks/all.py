"""Every speed benchmark, one after another. The peers are installed in environments of their own under .tools/.

Usage: python benchmarks/all.py [NAME…]
"""

import os
import platform
import subprocess
import sys
from pathlib import Path

BENCHMARKS = (
    "hook",
    "matching",
    "policies",
    "replay",
    "validate",
    "learn",
    "ingest",
    "background",
    "branch",
    "install",
    "fleet",
    "scenarios",
    "checkpoints",
)


def main() -> None:
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failed = []
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")]).returncode:
            failed.append(name)
    if failed:
        raise SystemExit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
