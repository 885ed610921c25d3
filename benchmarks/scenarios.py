"""What judging a scenario costs beyond its own commands."""

import json
import os

from measure import CAUTER, median, once, scratch

RULES = 60
SETUP = """git init -q -b main work
cd work
printf '#!/bin/sh\\necho built > out/result\\n' > build
chmod +x build
git add .
git commit -qm one
"""
COMMAND, FIX, CHECK = "./build", "mkdir out", "grep -q built out/result"
BARE = (
    'mkdir a b; cd a; bash -c "$1"; cd ../b; bash -c "$2"; cd ..; rm -rf a b',
    f"{SETUP}{COMMAND}; {COMMAND}",
    f"{SETUP}{COMMAND}; {FIX}; {COMMAND}; {CHECK}",
)


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # so that running in parallel hides nothing
    with scratch() as folder:
        (folder / "rules").mkdir()
        for number in range(RULES + 1):
            rule = {
                "id": f"rule-{number}",
                "when": {"trigger": "the build finds no out folder", "output": "cannot create out/result"},
                "do": {"directive": "Create the out folder.", "run": FIX},
                "scenario": {"needs": ["git"], "setup": SETUP, "command": COMMAND, "check": CHECK},
            }
            (folder / f"rules/rule-{number}.yaml").write_text(json.dumps(rule))
        one = median(lambda: once([CAUTER, "replay", "rules/rule-0.yaml"], folder), 3).seconds
        many = median(lambda: once([CAUTER, "replay", "rules"], folder), 3).seconds
        loop = f"for _ in {{1..{RULES}}}; do {BARE[0]}; done"
        bare = median(lambda: once(["bash", "-c", loop, "bash", *BARE[1:]], folder), 3).seconds / RULES
    each = (many - one) / RULES
    print(
        f"a scenario, on one core: {each * 1000:.1f} ms; its commands in plain bash: {bare * 1000:.1f} ms; "
        f"overhead {(each - bare) * 1000:.1f} ms; `cauter replay` of one rule: {one:.3f} s"
    )


if __name__ == "__main__":
    main()
