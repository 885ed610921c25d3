"""What judging a scenario costs beyond its own commands."""

import json
import os

from measure import CAUTER, median, once, scratch

RULES = 60
# Builtins only, so that all the time measured is ours: two sandboxes, reading the rule, lint and matching.
SETUP = "".join(f'echo "line {number}" > file{number}\n' for number in range(12))
COMMAND, FIX, CHECK = "read -r line < result", "echo built > result", "test -s result\ntest -s file1"


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # so that running in parallel hides nothing
    with scratch() as folder:
        (folder / "rules").mkdir()
        for number in range(RULES + 1):
            rule = {
                "id": f"rule-{number}",
                "when": {"trigger": "read finds no result file", "output": "result: No such file"},
                "do": {"directive": "Write the result file.", "run": FIX},
                "scenario": {"needs": ["git"], "setup": SETUP, "command": COMMAND, "check": CHECK},
            }
            (folder / f"rules/rule-{number}.yaml").write_text(json.dumps(rule))
        one = median(lambda: once([CAUTER, "replay", "rules/rule-0.yaml"], folder), 3).seconds
        many = median(lambda: once([CAUTER, "replay", "rules"], folder), 3).seconds
    each = (many - one) / RULES
    print(f"overhead of a scenario, on one core: {each * 1000:.1f} ms; `cauter replay` of one rule: {one:.3f} s")


if __name__ == "__main__":
    main()
