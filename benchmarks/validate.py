"""`cauter validate` on 1,000 rules, cold and after one edit, beside CauterRule's; and the git hook's toll."""

import itertools
import shutil
import subprocess
from pathlib import Path

from measure import CAUTER, Cost, median, new_repository, once, peer_programs, report, scratch

RULES = 1_000
OURS = """\
id: rule-{n}
when:
  trigger: tool{family} cannot build target {n} because its input is missing
  command: tool{family} build
  output: "error E{n:04}: the input {{name}} is missing"
do:
  directive: Run `tool{family} fetch --part {n}`, then try again. Never use `--no-verify`.
  because: Inputs are fetched on demand, and a fresh checkout has none.
  run: tool{family} fetch --part {n} {{name}}
examples:
  fires:
    - command: cd part{n} && tool{family} build --all
      exit: 1
      output: "error E{n:04}: the input base.dat is missing"
  silent:
    - command: tool{family} build part{n}
      exit: 1
      output: "error E{n:04}: the disk is full"
"""
THEIRS = """\
id: R-{n:04}
when:
  trigger: tool{family} cannot build target {n} because its input is missing
do:
  directive: Run `tool{family} fetch --part {n}`, then try again. Never use `--no-verify`.
  because: Inputs are fetched on demand, and a fresh checkout has none.
confidence: 0.9
provenance:
  source_trajectory: run-{n}
  extracted_by: benchmark
  extract_timestamp: "2026-01-01T00:00:00Z"
  extraction_pass: 1
status: active
promoted_at: "2026-01-01T00:00:00Z"
"""


def write_rules(folder: Path, template: str, name: str) -> None:
    folder.mkdir(parents=True)
    for n in range(RULES):
        (folder / name.format(n=n)).write_text(template.format(n=n, family=n % 20))


def main() -> None:
    peer = peer_programs("cauterule") / "cauterule"
    with scratch() as folder:
        ours, theirs = new_repository(folder / "ours"), new_repository(folder / "theirs")
        write_rules(ours / ".cauterule" / "rules", OURS, "rule-{n}.yaml")
        write_rules(theirs / "rules", THEIRS, "R-{n:04}.yaml")
        edits = itertools.count()

        def cold() -> Cost:
            shutil.rmtree(ours / ".git" / "cauterule", ignore_errors=True)
            return once([CAUTER, "validate"], ours)

        def edited() -> Cost:
            text = OURS.format(n=7, family=7).replace("has none", f"has none of {next(edits)}")
            (ours / ".cauterule" / "rules" / "rule-7.yaml").write_text(text)
            return once([CAUTER, "validate"], ours)

        peers = median(lambda: once([peer, "validate"], theirs, statuses=(0, 1)), 3)
        report("validate 1,000 rules, cold", median(cold, 5), "cauterule validate", peers)
        report("validate 1,000 rules, after one edit", median(edited, 5), "cauterule validate", peers)
        _commits(ours)


def _commits(repository: Path) -> None:
    commit = ["git", "commit", "-q", "--allow-empty", "-m", "Change"]
    (repository / ".cauterule" / "config.yaml").write_text("learn: 'off'\n")
    subprocess.run(["git", "add", "-A"], cwd=repository, check=True)
    bare = median(lambda: once(commit, repository), 7)
    once([CAUTER, "hooks", "install"], repository)
    report("a commit that touches no rule", median(lambda: once(commit, repository), 7), "with no hook", bare)


if __name__ == "__main__":
    main()
