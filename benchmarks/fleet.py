"""`cauter fleet status` against a shallow clone of each repository, two at a time.

Each repository is served over file:// with filters allowed, as git hosts allow them. It holds this project's own source
(about 3 MB), three packs, an agent's hooks, and a config and a rule that no other repository has.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import measure

SIZES = (200, 1000) if "--large" in sys.argv else (200,)
_RULE = "id: own\nwhen: {trigger: make lacks target %d, command: make}\ndo: {directive: Run cmake first.}\n"


def main() -> None:
    with measure.scratch() as folder:
        urls = _repositories(folder, max(SIZES))
        for size in SIZES:
            listing = folder / "list"
            listing.write_text("\n".join(urls[:size]) + "\n")
            (clones := folder / f"clones-{size}").mkdir()
            script = f"xargs -P2 -n1 git clone -q --depth=1 < {listing}"
            theirs = measure.once(["sh", "-c", script], clones)
            shutil.rmtree(clones)
            os.environ["XDG_CACHE_HOME"] = str(folder / f"cache-{size}")
            for run in ("first", "repeated"):
                ours = measure.once([measure.CAUTER, "fleet", "status", listing], folder)
                measure.report(f"{run} status of {size:,} repositories", ours, "shallow clones", theirs)


def _repositories(folder: Path, count: int) -> list[str]:
    app = measure.new_repository(folder / "app")
    shutil.copytree(measure.CHECKOUT / "cauterule_packs", app / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for arguments in ("init", "pack install git shell python", "hooks install --agent claude"):
        subprocess.run([measure.CAUTER, *arguments.split()], cwd=app, check=True, capture_output=True)
    _git(app, "add", "-A")
    _git(app, "commit", "-qnm", "Start")
    _git(app, "gc", "-q")
    config = (app / ".cauterule/config.yaml").read_text()
    for number in range(count):
        (app / ".cauterule/rules").mkdir(exist_ok=True)
        (app / ".cauterule/rules/own.yaml").write_text(_RULE % number)
        (app / ".cauterule/config.yaml").write_text(f"{config}# {number}\n")
        _git(app, "add", ".cauterule")
        _git(app, "commit", "-qnm", "Our own")
        settings = ("-c", "uploadpack.allowFilter=true")
        _git(folder, "clone", "-q", "--bare", "--shared", "--template=", *settings, "app", f"served/{number}.git")
    return [f"file://{folder}/served/{number}.git" for number in range(count)]


def _git(folder: Path, *arguments: str) -> None:
    subprocess.run(["git", "-c", "core.hooksPath=/dev/null", "-c", "gc.auto=0", *arguments], cwd=folder, check=True)


if __name__ == "__main__":
    main()
