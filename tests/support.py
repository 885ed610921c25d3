"""Real repositories, and the real command, for every test."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from cauterule_packs.documents.load import Source
from cauterule_packs.rules.files import parse_rule

CHECKOUT = Path(__file__).parent.parent
SHARED = CHECKOUT.parent / "shared"
TOOLS = Path(os.environ.get("CAUTER_TEST_TOOLS") or CHECKOUT / ".tools")
CAUTER = Path(sys.executable).with_name("cauter")

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the corpus and trials in ../shared")


def missing(what):
    """Skip by name. CI installs everything, so there a missing program is a failure."""
    if os.environ.get("CAUTER_TEST_SKIP_NONE"):
        pytest.fail(f"needs {what}, which CI must install")
    pytest.skip(f"needs {what}")


def program(name):
    return shutil.which(name) or missing(name)


def rule_from(text, pack=""):
    return parse_rule(Source("rule.yaml", textwrap.dedent(text)), pack)


class Repo:
    server = None  # the `forked.Server` of this test session

    def __init__(self, path):
        self.path = path

    @classmethod
    def create(cls, path, *init_options, commit=True):
        path.mkdir(parents=True, exist_ok=True)
        repo = cls(path)
        repo.git("init", "-q", "-b", "main", *init_options)
        if commit:
            repo.write("README.md", "A project.\n")
            repo.commit("Start")
        return repo

    def git(self, *args):
        done = subprocess.run(["git", *map(str, args)], cwd=self.path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, name, content):
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return path

    def add_rule(self, text):
        return self.write(f".cauterule/rules/{rule_from(text).id}.yaml", text)

    def commit(self, message="Change"):
        self.git("add", "-A")
        self.git("commit", "-q", "-m", message)
        return self.git("rev-parse", "HEAD")

    def cauter(self, *args, stdin="", status=0, cwd=".", env=None):
        """Run the installed command. `status=None` accepts any exit code."""
        argv, cwd, env = [str(CAUTER), *map(str, args)], self.path / cwd, {**os.environ, **(env or {})}
        if self.server and self.server.can_run(env):
            done = self.server.run(argv, cwd, stdin, env)
        else:
            done = subprocess.run(argv, cwd=cwd, input=stdin, capture_output=True, text=True, errors="replace", env=env)
        assert "Traceback (most recent call last)" not in done.stderr or "run" in args, done.stderr
        assert status is None or done.returncode == status, f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
        return done

    def json(self, *args, **options):
        return json.loads(self.cauter(*args, "--json", **options).stdout)
