"""`learn` against a bare `json.loads` pass, and over a generated history of a million steps.

    python benchmarks/learn.py [FOLDER]

FOLDER holds transcripts as agents wrote them, with the prompts and file contents that the corpus lacks.
"""

import json
import random
import sys
from pathlib import Path

from measure import CAUTER, CORPUS, Cost, medians, new_repository, once, report, scratch

FOLDERS = [CORPUS / name for name in ("bun-app", "go-cli", "ts-monorepo", "swebench")]
BARE_PASS = """
import json, pathlib, sys
for folder in sys.argv[1:]:
    for path in pathlib.Path(folder).iterdir():
        with path.open("rb") as file:
            try:
                for text in file if path.suffix == ".jsonl" else [file.read()]:
                    json.loads(text)
            except ValueError:  # one document after all, or damaged
                try:
                    json.loads(path.read_bytes())
                except ValueError:
                    pass
"""
STEPS_A_RUN = 50


def against_a_bare_pass(work: str, transcripts: list[Path], folder: Path, times: int) -> None:
    names = iter(range(times))

    def afresh() -> Cost:
        return once([CAUTER, "learn", *transcripts], new_repository(folder / f"{work} {next(names)}"))

    ours, bare = medians([afresh, lambda: once([sys.executable, "-c", BARE_PASS, *transcripts], folder)], times)
    report(f"learn, {work}", ours, "json.loads", bare)


def generated_run(number: int) -> list[dict[str, object]]:
    """Like the corpus, about 7 steps in 100 fail: most are code bugs, and some have one of 20 repairs."""
    chance, steps = random.Random(number), []
    while len(steps) < STEPS_A_RUN:
        draw, name, task = chance.random(), f"part_{chance.randrange(5000)}", chr(97 + chance.randrange(20))
        listing = "\n".join(f"src/{name}.py:{line}: value = compute({line})" for line in range(12))
        if draw < 0.01:
            failure = (f"make build-{task}", 2, f"error: the generated {task}-tables are out of date")
            steps += [failure, (f"make generate-{task}", 0, "done"), (f"make build-{task}", 0, "done")]
        elif draw < 0.07:
            steps.append(
                (f"pytest tests/test_{name}.py", 1, f"{listing}\nFAILED tests/test_{name}.py - AssertionError")
            )
        else:
            line = chance.choice(
                ("grep -rn {} src | head", "cat src/{}.py", "git diff src/{}.py", "pytest tests/{}.py")
            )
            steps.append((line.format(name), 0, listing))
    return [
        {"trajectory": f"run-{number}", "command": line, "exit": code, "output": text} for line, code, text in steps
    ]


def write_runs(path: Path, numbers: range) -> Path:
    with path.open("w") as file:
        file.writelines(json.dumps(step) + "\n" for number in numbers for step in generated_run(number))
    return path


def large_history(folder: Path, steps: int) -> tuple[Cost, Cost]:
    """The cost of learning from all of it, then from one more run."""
    count, repository = steps // STEPS_A_RUN, new_repository(folder / f"large-{steps}")
    (logs := folder / f"logs-{steps}").mkdir()
    for start in range(0, count, 100):
        write_runs(logs / f"{start:07}.jsonl", range(start, start + 100))
    whole = once([CAUTER, "learn", logs], repository)
    write_runs(logs / "last.jsonl", range(count, count + 1))
    return whole, once([CAUTER, "learn", logs], repository)


def main() -> None:
    with scratch() as folder:
        if CORPUS.is_dir():
            against_a_bare_pass("the corpus", FOLDERS, folder, 25)
        if sys.argv[1:]:
            against_a_bare_pass("full transcripts", [Path(sys.argv[1]).resolve()], folder, 9)
        tenth, _ = large_history(folder, 100_000)
        whole, one_more = large_history(folder, 1_000_000)
        report("learn, 1,000,000 steps", whole, "100,000 steps", tenth)
        report("learn, one more trajectory", one_more, "the 1,000,000 steps", whole)


if __name__ == "__main__":
    main()
