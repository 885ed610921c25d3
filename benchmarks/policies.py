"""What 100 content policies add to an edit's hook, and `cauter check` on 100,000 added lines against `git diff`."""

import itertools
import json
import random
import subprocess
from collections.abc import Callable
from pathlib import Path

from measure import CAUTER, Cost, medians, new_repository, once, report, scratch

from cauterule_packs.hook import resident

GLOBS = ("*.ts", "*.py", "src/", "*.go")
WORDS = ("const", "value", "return", "total", "items", "map", "filter", "user", "if", "await", "=", "(", ")", "{", "}")


def source(chance: random.Random, lines: int) -> str:
    return "".join(f"  {' '.join(chance.choices(WORDS, k=7))} {chance.randrange(10**6)}\n" for _ in range(lines))


def project(path: Path, policies: int) -> Path:
    """Half of them cover each TypeScript file, and half have an expression."""
    repository = new_repository(path)
    (rules := repository / ".cauterule" / "rules").mkdir(parents=True)
    (rules.parent / "config.yaml").write_text("learn: 'off'\n")
    for number in range(policies):
        text = {"regex": rf"\bbanned{number}\s*\("} if number % 8 < 4 else f"@forbidden-{number}"
        when = {"trigger": f"text {number} is added", "file": GLOBS[number % 4], "adds": text}
        rule = {"format": 3, "id": f"p{number}", "when": when, "do": {"directive": "Leave it out.", "guard": "deny"}}
        (rules / f"p{number}.yaml").write_text(json.dumps(rule))
    (repository / "src").mkdir()
    (repository / "src" / "a.ts").write_text(source(random.Random(1), 300))
    commit(repository)
    return repository


def commit(repository: Path) -> None:
    subprocess.run("git add -A && git commit -qm Change", shell=True, cwd=repository, check=True)


def edit_hook(repository: Path) -> Callable[[], Cost]:
    numbers, path = itertools.count(), repository / "src" / "a.ts"

    def run() -> Cost:
        number = next(numbers)
        given = {"file_path": str(path), "content": f"{path.read_text()}// {number}\n"}
        call = {"tool_name": "Write", "tool_input": given, "tool_use_id": f"t{number}"}
        payload = {"session_id": "s", "cwd": str(repository), "hook_event_name": "PreToolUse", **call}
        return once([CAUTER, "hook", "claude"], repository, json.dumps(payload).encode())

    return run


def measure_check(repository: Path, title: str) -> None:
    """500 files of 400 lines gain 200 each."""
    chance, files = random.Random(2), [repository / "src" / f"f{number}.ts" for number in range(500)]
    for path in files:
        path.write_text(source(chance, 400))
    commit(repository)
    for path in files:
        lines = path.read_text().splitlines(keepends=True)
        path.write_text("".join(line + source(chance, 10 * (number % 20 == 0)) for number, line in enumerate(lines)))
    commit(repository)
    commands = ([CAUTER, "check", "HEAD~1..HEAD"], ["git", "diff", "HEAD~1..HEAD"])
    once(commands[0], repository)
    ours, theirs = medians([lambda each=each: once(each, repository) for each in commands], 5)  # type: ignore[misc]
    report(f"check of 100,000 added lines, {title}", ours, "git diff", theirs)


def main() -> None:
    with scratch() as folder:
        projects = {count: project(folder / f"p{count}", count) for count in (100, 10, 0)}
        try:
            hooks = [edit_hook(projects[count]) for count in (100, 0)]
            medians(hooks, 10)  # until the resident processes answer
            many, none = medians(hooks, 41)
            report("an edit's hook, 100 content policies", many, "with none", none)
        finally:
            for each in projects.values():
                resident.end(each)
        for count in (10, 100):
            measure_check(projects[count], f"{count} policies")


if __name__ == "__main__":
    main()
