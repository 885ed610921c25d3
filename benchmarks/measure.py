"""Whole-process timing in a scratch home and repository, for every benchmark."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parent.parent
CORPUS = CHECKOUT.parent / "shared" / "corpus"
CAUTER = str(Path(sys.executable).with_name("cauter"))
PEERS = CHECKOUT / ".tools" / "peers"
PEER_RELEASES = {"cauterule": "cauterule==0.3.1", "apm": "apm-cli==0.35.*"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """A folder to work in. Until it is left, child processes see a scratch home and none of our variables."""
    saved = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="cauter-benchmark-") as folder:
        (home := Path(folder) / "home").mkdir()
        os.environ.clear()
        os.environ.update(HOME=str(home), LANG="C.UTF-8", PATH=f"{Path(CAUTER).parent}{os.pathsep}{saved['PATH']}")
        for role in ("AUTHOR", "COMMITTER"):
            os.environ.update({f"GIT_{role}_NAME": "Benchmark", f"GIT_{role}_EMAIL": "benchmark@example.com"})
        try:
            yield Path(folder)
        finally:
            os.environ.clear()
            os.environ.update(saved)


def new_repository(path: Path) -> Path:
    subprocess.run(["git", "init", "-q", "-b", "main", path], check=True)
    subprocess.run(["git", "-C", path, "commit", "-q", "--allow-empty", "-m", "Start"], check=True)
    return path


def peer_programs(name: str) -> Path:
    """The `bin` folder of a peer's own environment. Call it outside `scratch`, where pip has its settings."""
    folder = PEERS / name
    if not (folder / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", PEER_RELEASES[name]], check=True)
        (folder / "installed").touch()
    return folder / "bin"


def once(command: Sequence[str | Path], cwd: Path, stdin: bytes = b"", statuses: Sequence[int] = (0,)) -> Cost:
    with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as printed:
        given.write(stdin)
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, stdin=given, stdout=printed, stderr=printed)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in statuses:
            printed.seek(0)
            raise SystemExit(f"{command} exited with {process.returncode}:\n{printed.read().decode()[-2000:]}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def median(run: Callable[[], Cost], times: int) -> Cost:
    return typical([run() for _ in range(times)])


def typical(costs: Sequence[Cost]) -> Cost:
    """The median time, and the highest peak of memory."""
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def medians(runs: Sequence[Callable[[], Cost]], times: int) -> list[Cost]:
    """Taking turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[run() for run in runs] for _ in range(times)]
    return [typical(costs) for costs in zip(*rounds, strict=True)]


def report(work: str, ours: Cost, against: str, theirs: Cost) -> None:
    print(
        f"{work}: {ours.seconds:.3f} s, {ours.megabytes:.0f} MB; {against}: {theirs.seconds:.3f} s, "
        f"{theirs.megabytes:.0f} MB; ratio {ours.seconds / theirs.seconds:.4g}",
        flush=True,
    )
