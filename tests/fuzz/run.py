"""Fuzz the parsers, guided by coverage: python -m tests.fuzz.run FOLDER [TARGET] [--minutes 10]

FOLDER keeps each target's corpus and faults. With no target, all that it holds is read once more, without atheris.
"""

import argparse
import contextlib
import functools
import gc
import hashlib
import json
import os
import random
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

SECONDS = 3  # of CPU time for one input
STRETCHED = 30_000  # bytes: enough for a quadratic pattern to show
VALUES = [None, True, 0, -1, 2.0, 1e308, 10**30, "", " ", "a", "\0", "\ud800", [], [None], [[]], [{}], {}, {"a": 1}]
_CACHED = type(functools.cache(int))


class Hang(BaseException):
    pass


def fault_in(target, data, seconds=SECONDS):
    """The error, named by its kind and by our innermost line. None if the input was read or refused."""
    from tests.fuzz.targets import read

    def interrupt(*_):
        raise Hang

    signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        read(target, data)
    except (Exception, Hang) as error:
        frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename != __file__]
        last = [each for each in frames if "/cauterule_packs/" in each.filename or each.filename.endswith("targets.py")]
        return f"{type(error).__name__}-{Path(last[-1].filename).stem}-{last[-1].lineno}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def with_other_value(data, chance):
    """One value of the JSON is dropped or replaced, which changes to bytes seldom achieve."""
    try:
        rows = [json.loads(data)]
    except ValueError:
        rows = [json.loads(line) for line in data.splitlines()]
    places, queue = [], list(rows)
    for each in queue:
        for key in each if isinstance(each, dict) else range(len(each)) if isinstance(each, list) else ():
            places.append((each, key))
            queue.append(each[key])
    parent, key = chance.choice(places)
    parent[key] = json.loads(json.dumps(chance.choice(chance.choice([VALUES, queue]))))
    if chance.random() < 0.2:
        del parent[key]
    return "\n".join(map(json.dumps, rows)).encode()


def stretched(data, chance):
    start = chance.randint(1, max(1, len(data) - 1))
    piece = data[start : start + chance.choice([1, 1, 2, 3, 5, 8, 20])] or b" "
    return data[:start] + piece * (STRETCHED // len(piece)) + data[start:]


def fuzz(target, folder, minutes):
    import atheris

    with atheris.instrument_imports(include=["cauterule_packs"]):
        from tests.fuzz.targets import seeds
    given = seeds(target)
    words = [word for seed in given for word in seed[1:].split()]
    for name in ("corpus", "faults"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    for seed in given:
        (folder / "corpus" / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    began, chance, tally = time.process_time(), random.Random(), {"inputs": 0, "stretched": 0, "stretching": 0.0}

    # They are bounded by their entries, and thousands of stretched ones would pass libFuzzer's limit on memory.
    caches = [each for each in gc.get_objects() if type(each) is _CACHED and each.cache_info().maxsize]

    def mutate(data, size, seed):
        if (way := chance.random()) < 0.4:
            with contextlib.suppress(ValueError, IndexError, RecursionError):
                return (data[:1] + with_other_value(data[1:], chance))[:size]
        if way < 0.25:
            pieces = data[1:].split(b" ")
            pieces.insert(chance.randint(0, len(pieces)), chance.choice(words))
            return (data[:1] + b" ".join(pieces))[:size]
        return atheris.Mutate(data, size)

    def attempt(data):
        if fault := fault_in(target, data):
            path = folder / "faults" / fault
            if not path.exists() or len(data) < path.stat().st_size:
                path.write_bytes(data)

    def one_input(data):
        attempt(data)
        tally["inputs"] += 1
        now = time.process_time()
        if tally["stretching"] < (now - began) / 3:
            attempt(stretched(data, chance))
            tally["stretched"] += 1
            tally["stretching"] += time.process_time() - now
            for cache in caches if tally["stretched"] % 500 == 0 else ():
                cache.cache_clear()
        if now - began > 60 * minutes:
            faults = len(list((folder / "faults").iterdir()))
            print(f"{target}: {(now - began) / 60:.1f} CPU minutes, {tally['inputs']:,} inputs", end=" ")
            print(f"and {tally['stretched']:,} stretched ones, {faults} faults", flush=True)
            os._exit(bool(faults))  # libFuzzer's own limit is wall time

    atheris.Setup([sys.argv[0], str(folder / "corpus"), "-max_len=4096"], one_input, custom_mutator=mutate)
    atheris.Fuzz()


def read_again(folder, kept):
    paths = sorted(folder.glob(f"*/{kept}/*"))
    faults = 0
    for path in paths:
        if fault := fault_in(path.parent.parent.name, path.read_bytes()):
            print(f"{path}: {fault}", flush=True)
            faults += 1
    print(f"{len(paths):,} inputs, {faults} faults")
    return bool(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda name: Path(name).resolve())
    parser.add_argument("target", nargs="?")
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time")
    parser.add_argument("--only-faults", action="store_true", help="leave the corpus out")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
        os.environ.update(HOME=scratch, XDG_CACHE_HOME=f"{scratch}/cache", XDG_CONFIG_HOME=f"{scratch}/config")
        os.chdir(scratch)
        if options.target:
            fuzz(options.target, options.folder / options.target, options.minutes)
        return read_again(options.folder, "faults" if options.only_faults else "*")


if __name__ == "__main__":
    sys.exit(main())
