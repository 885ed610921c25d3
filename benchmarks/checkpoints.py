"""What checkpoints add to the two hooks of a shell call, against one bare look.

A bare look is `git status` and a `stat` of each kept ignored file. The call edits one file and creates another.
A turn's first call comes a second after its prompt, as no model answers sooner.
Usage: python benchmarks/checkpoints.py [real] [data] [files]
"""

import compileall
import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from measure import CAUTER, CHECKOUT, Cost, medians, new_repository, once, scratch, typical

from cauterule_packs.checkpoints.upkeep import catch_up
from cauterule_packs.hook import resident
from cauterule_packs.project import open_project

TIMES = 15
CALLS = itertools.count()


def real(root: Path) -> None:
    """This project, with its dependencies installed"""
    subprocess.run(["git", "clone", "-q", CHECKOUT, root], check=True)
    shutil.copytree(sys.prefix, root / ".venv", symlinks=True)
    compileall.compile_dir(root / "cauterule_packs", quiet=1)


def data(root: Path) -> None:
    """This project, with 2 GB in an ignored folder of 4,000 files"""
    subprocess.run(["git", "clone", "-q", CHECKOUT, root], check=True)
    noise = os.urandom(2**19)
    for number in range(4000):
        (folder := root / f"data/day{number // 100}").mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.bin").write_bytes(b"%d" % number + noise)


def files(root: Path) -> None:
    """200,000 tracked files"""
    new_repository(root)
    for number in range(200_000):
        if number % 20 == 0:
            (folder := root / f"package{number // 2000}/module{number // 20}").mkdir(parents=True)
        (folder / f"file{number}.py").write_text(f"NUMBER = {number % 100}\n")
    (root / "README.md").write_text("A project.\n")


def call(root: Path, command: str, writes: tuple[str, ...] = ()) -> Cost:
    """Both hooks. In between, the command's work is done, and the agent thinks."""
    number = next(CALLS)
    payload = {"session_id": "one", "cwd": str(root), "tool_name": "Bash", "tool_input": {"command": command}}
    payload |= {"tool_use_id": f"call-{number}", "tool_response": {"stdout": ""}}
    seconds = 0.0
    for event in ("PreToolUse", "PostToolUse"):
        time.sleep(0.05)
        given = json.dumps(payload | {"hook_event_name": event}).encode()
        seconds += once([CAUTER, "hook", "claude"], root, given).seconds
        for name in writes if event == "PreToolUse" else ():
            with (root / name.format(number)).open("a") as file:
                file.write(f"Line {number}.\n")
    return Cost(seconds, 0)


def prompt(root: Path) -> float:
    time.sleep(0.05)
    payload = {"session_id": "one", "cwd": str(root), "hook_event_name": "UserPromptSubmit", "prompt": "Go on."}
    return once([CAUTER, "hook", "claude"], root, json.dumps(payload).encode()).seconds


def measure(root: Path, title: str) -> None:
    config = root / ".cauterule/config.yaml"
    config.parent.mkdir()
    config.write_text("learn: 'off'\ncheckpoints: {enabled: false}\n")
    (root / ".git/info/exclude").write_text("/data/\n.env\n.venv/\n__pycache__/\n")
    (root / ".env").write_text("KEY=1\n")
    time.sleep(1)  # or git distrusts the index, and `git status` looks slower than it is
    subprocess.run("git add . && git -c gc.auto=0 commit -qm Files", shell=True, cwd=root, check=True)
    ignored = [str(each) for each in (root / ".env", *root.glob("data/*/*"))]

    def bare_look() -> Cost:
        status, start = once(["git", "status"], root).seconds, time.perf_counter()
        for path in ignored:
            os.lstat(path)
        return Cost(status + time.perf_counter() - start, 0)

    [without] = medians([lambda: call(root, "git log")], TIMES)
    [bare_prompt] = medians([lambda: Cost(prompt(root), 0)], TIMES)
    config.write_text("learn: 'off'\n")
    first = call(root, "make")
    catch_up(open_project(root))
    resident.end(root)  # it may still be copying
    catch_up(open_project(root))

    committed = subprocess.run(["git", "ls-files", "*.py"], cwd=root, capture_output=True, text=True).stdout.split()

    def after_a_save() -> Cost:
        """Of a file that was as committed, which costs more than one that has its copy already."""
        with (root / committed.pop()).open("a") as file:
            file.write("# Mine.\n")
        return writes()

    def writes() -> Cost:
        return call(root, "make", ("README.md", "new{}.txt"))

    def first_of_a_turn() -> Cost:
        prompts.append(Cost(prompt(root), 0))
        time.sleep(1)
        return writes()

    prompts: list[Cost] = []
    runs = [bare_look, lambda: call(root, "git log"), writes, after_a_save, first_of_a_turn]
    bare, reads, usual, saved, first_in_turn = (each.seconds for each in medians(runs, TIMES))
    turn, at_prompt = first_in_turn - reads, typical(prompts).seconds - bare_prompt.seconds
    resident.end(root)
    print(
        f"{title}. A bare look: {bare:.4f} s. A call that writes adds {usual - reads:.4f} s; ratio "
        f"{(usual - reads) / bare:.2f}. After a person has saved a file: {saved - reads:.4f} s; ratio "
        f"{(saved - reads) / bare:.2f}. A turn's first: {turn:.4f} s; ratio {turn / bare:.2f}. "
        f"Its prompt's hook: {at_prompt:+.4f} s. "
        f"A read-only call: {reads:.4f} s, and {without.seconds:.4f} s with "
        f"checkpoints off. The very first call: {first.seconds:.2f} s",
        flush=True,
    )


def main() -> None:
    for make in (real, data, files):
        if make.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with scratch() as folder:
                make(folder / "project")
                measure(folder / "project", str(make.__doc__))


if __name__ == "__main__":
    main()
