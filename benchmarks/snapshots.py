"""A snapshot of a large repository, against `git status`."""

import subprocess
import time

from measure import Cost, median, new_repository, once, scratch

from cauterule_packs.history.snapshots import new_name, take_snapshot
from cauterule_packs.project import open_project

FILES, CHANGED = 20_000, 10


def main() -> None:
    with scratch() as folder:
        root = new_repository(folder / "project")
        paths = [root / f"package{number // 500}/module{number // 20}/file{number}.py" for number in range(FILES)]
        for path in paths:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"NAME = {path.name!r}\n" * 50)
        time.sleep(1)  # or git distrusts the index, and `git status` looks slower than it is
        subprocess.run("git add . && git -c gc.auto=0 commit -qm Files", shell=True, cwd=root, check=True)
        for path in paths[:: FILES // CHANGED]:
            path.write_text("CHANGED = 1\n" * 200)
            path.with_suffix(".new").write_text(f"NEW = {path.name!r}\n" * 200)
        project = open_project(root)

        def snapshot() -> Cost:
            start = time.perf_counter()
            assert take_snapshot(project, new_name())
            return Cost(time.perf_counter() - start, 0)

        first = snapshot().seconds
        ours = median(snapshot, 15).seconds
        status = median(lambda: once(["git", "status"], root), 15).seconds
    print(
        f"a snapshot of {FILES:,} files: {ours:.3f} s; git status: {status:.3f} s; ratio {ours / status:.2f}; "
        f"the first in a process, with its imports: {first:.3f} s; ratio {first / status:.2f}"
    )


if __name__ == "__main__":
    main()
