"""An install that is struck leaves whole files, and `pack install` makes them fit again."""

import errno
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.packs.install import install, update
from cauterule_packs.packs.verify import pin_problems
from cauterule_packs.rules.ruleset import load_rules
from tests.packs.shop import rule, rule_ids, snapshot, versions
from tests.support import CAUTER, program

pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

WRITES = ("os.mkdir", "os.link", "os.rename", "os.remove", "os.rmdir")


class Upgrade:
    """A project with three packs from folders, of which two have a new version."""

    def __init__(self, repo, project):
        self.repo, self.project = repo, project
        for name in ("one", "two", "same"):
            self.put(name, "1.0.0")
        install(project, [str(repo.path / name) for name in ("one", "two", "same")])
        self.old = self.state()
        shutil.copytree(project.folder, repo.path / "saved")
        for name in ("one", "two"):
            self.put(name, "2.0.0")
        update(project)
        self.new = self.state()
        self.reset()

    def put(self, name, version):
        shutil.rmtree(self.repo.path / name, ignore_errors=True)
        self.repo.write(f"{name}/pack.yaml", f"name: {name}\nversion: {version}\n")
        self.repo.write(f"{name}/rules/v{version}.yaml", rule(f"v{version}"))

    def state(self):
        return rule_ids(self.repo), snapshot(self.repo)

    def reset(self):
        shutil.rmtree(self.project.folder)
        shutil.copytree(self.repo.path / "saved", self.project.folder)

    def run_until(self, point, strike):
        """Update in a child, which is struck just before its nth write. Returns 0 if it got through untouched."""
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        writes, status = itertools.count(), 3

        def watch(event, args):
            if (event in WRITES or (event == "open" and args[1] in ("w", "x"))) and next(writes) == point:
                strike(event)

        try:
            sys.addaudithook(watch)
            update(self.project)
            status = int(next(writes) > point)
        except (CauterError, OSError):
            status = 2
        finally:
            os._exit(status)


def kill(event):
    os.kill(os.getpid(), signal.SIGKILL)


def fill_disk(event):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("strike", [kill, fill_disk])
def test_struck_at_every_write(repo, project, strike):
    upgrade, outcomes = Upgrade(repo, project), []
    for point in itertools.count():
        status = upgrade.run_until(point, strike)
        rules = load_rules(project)
        assert status != 3 and not rules.problems and len(rules.active) == 3, point
        outcomes.append(rule_ids(repo) == upgrade.old[0] and not pin_problems(project))
        assert outcomes[-1] or rule_ids(repo) == upgrade.new[0] or pin_problems(project), point
        install(project)
        assert not pin_problems(project), point
        update(project)
        assert upgrade.state() == upgrade.new, point
        if status == 0:
            break
        upgrade.reset()
    assert outcomes.count(True) > 4 and not outcomes[-1]  # nothing is in place until all four files are written


def test_killed_at_random_while_fetching(repo, project, shop, server, home, tmp_path):
    shop.pack("web", "1.0.0", requires={"base": (f"{server.url}/base", "^1")})
    shop.pack("base", "1.0.0")
    command, start = ["pack", "install", f"{server.url}/web"], time.monotonic()
    repo.cauter(*command)
    seconds, new, dice = time.monotonic() - start, snapshot(repo), random.Random(4)
    shutil.rmtree(home / ".cache")
    for _ in range(4):
        shutil.rmtree(project.folder, ignore_errors=True)
        with subprocess.Popen(
            [CAUTER, *command], cwd=repo.path, env={**os.environ, "TMPDIR": str(tmp_path)}
        ) as running:
            time.sleep(seconds * dice.uniform(0.4, 1))
            running.kill()
        install(project, [f"{server.url}/web"])
        assert snapshot(repo) == new


def test_eight_installs_at_once_keep_all_eight(repo, project, shop, server):
    shop.pack("base", "1.0.0")
    names = [f"pack{number}" for number in range(8)]
    for name in names:
        shop.pack(name, "1.0.0", requires={"base": (f"{server.url}/base", "^1")})
    running = [subprocess.Popen([CAUTER, "pack", "install", f"{server.url}/{name}"], cwd=repo.path) for name in names]
    assert [each.wait() for each in running] == [0] * 8
    assert (list(versions(repo)), pin_problems(project)) == (["base", *names], [])


def test_a_read_only_checkout_is_checked_and_not_changed(repo, project):
    upgrade = Upgrade(repo, project)
    unprivileged = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    def run(*args):
        return subprocess.run([*unprivileged, CAUTER, "pack", *args], cwd=repo.path, capture_output=True, text=True)

    subprocess.run(["chmod", "-R", "a-w", repo.path], check=True)
    try:
        checked, refused = run("install", "--frozen"), run("update")
    finally:
        subprocess.run(["chmod", "-R", "u+w", repo.path], check=True)
    assert (checked.returncode, refused.returncode) == (0, 2), checked.stderr
    assert "No pack was changed" in refused.stderr
    assert upgrade.state() == upgrade.old
