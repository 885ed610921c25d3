"""The commands of other programs that a page's sentences tell people to run: each as typed, at a small size."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support import CHECKOUT, TOOLS, Repo, missing, program
from tests.test_docs import PAGES
from tests.test_documented_commands import RUN_BY_CI, Reader

QUOTED = {
    " ".join(each.split())
    for page in PAGES
    for each in re.findall(r"`([^`]*)`", re.sub(r"(?s)```.*?```", "", page.read_text()))
}
# A script of .ci/tools installs the same package.
INSTALLED_BY_CI = {
    "pip install atheris": "fuzz.sh",
    "apt install bubblewrap": "sandbox.apt",
    "npm install -g @anthropic-ai/sandbox-runtime": "srt.sh",
}
# Rules are about these, and nobody is told to run them.
ONLY_NAMED = {"make api", "make fmt lint", "make all > log", "python -c pass", "npm install"}
RUN_HERE = set()


def starting(*starts):
    lines = sorted(each for each in QUOTED if each.startswith(starts))
    assert lines, f"no page has {starts} any more"
    RUN_HERE.update(lines)
    return pytest.mark.parametrize("line", lines)


def printed(line, cwd=CHECKOUT, **variables):
    env = {**os.environ, **variables}
    done = subprocess.run(["bash", "-c", line], cwd=cwd, env=env, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]
    return done.stdout


def test_no_page_has_such_a_command_that_nothing_runs():
    kinds = r"(make|pytest|python3?|pipx?|apt|npm install)( |$).|benchmarks/\w+\.py"
    found = {each for each in QUOTED if re.match(kinds, each)}
    assert found - RUN_HERE - ONLY_NAMED - RUN_BY_CI.keys() - INSTALLED_BY_CI.keys() == set()


@pytest.mark.parametrize(("line", "script"), INSTALLED_BY_CI.items())
def test_ci_installs_what_the_pages_say_to_install(line, script):
    assert line.split()[-1] in (CHECKOUT / ".ci/tools" / script).read_text()


@starting("pytest ")
def test_the_tests_that_a_page_names_are_found(line):
    """`make test` runs them."""
    printed(f"{line} --collect-only -p no:cacheprovider")


@starting("make agreement")
def test_the_sandboxes_are_compared_on_a_pack_outside_the_sample(line, use_backend):
    program("make")
    if not (TOOLS / "official/bin/docker").exists():
        program("docker")
    for name in ("bubblewrap", "srt"):
        use_backend(name)
    in_this_venv = f"--assume-old=.venv/test.stamp BIN={shlex.quote(os.path.dirname(sys.executable))}"
    assert "1 passed" in printed(f"{line} {in_this_venv}", PYTEST_ADDOPTS="-p no:cacheprovider -k docker")


@starting("python -m tests.fuzz.run")
def test_the_fuzzer_fills_a_corpus_and_reads_it_again(line, tmp_path):
    if not (TOOLS / "fuzz/atheris").is_dir():
        missing("atheris (.ci/tools/fuzz.sh)")
    line = line.replace("FOLDER", shlex.quote(str(tmp_path)))
    fuzzing = line.replace("TARGET", "patterns --minutes 0.005")
    assert "CPU minutes" in printed(fuzzing, PYTHONPATH=str(TOOLS.resolve() / "fuzz"))
    assert re.fullmatch(r"[1-9][\d,]* inputs, 0 faults\n", printed(line.replace("TARGET", "")))


@starting("python docs/")
def test_a_generator_writes_its_page(line, tmp_path):
    shutil.copytree(CHECKOUT / "docs", tmp_path / "docs", ignore=shutil.ignore_patterns("*.md"))
    printed(line, tmp_path)
    (page,) = tmp_path.rglob("*.md")
    assert page.read_text() == (CHECKOUT / page.relative_to(tmp_path)).read_text()


@starting("benchmarks/fleet.py")
def test_the_fleet_benchmark_with_a_hundredth_of_its_repositories(line):
    script = "import fleet; fleet.SIZES = [each // 100 for each in fleet.SIZES]; fleet.main()"
    options = line.partition(" ")[2]
    assert "repeated status of 10 repositories" in printed(f"python -c '{script}' {options}", CHECKOUT / "benchmarks")


@starting(*(f"benchmarks/{name}.py" for name in ("corrections", "guards", "lessons", "pack_firings")))
def test_a_benchmark_of_transcripts_on_three_runs(line, repo, home, request, tmp_path):
    corpus = tmp_path / "corpus"
    shutil.copytree(Reader(None, repo, home, request).with_transcripts(), corpus / "app")
    rows = ["project name runs tool command output lesson", "app build 3 shell start Cannot Build."]
    (corpus / "lessons.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    folder = corpus / "app" if "pack_firings" in line else corpus
    assert re.search(r"15 (shell )?calls|mean over projects: 100%", printed(f"python {line} {folder}"))


@starting("LC_ALL=C tr")
def test_a_copy_can_be_read_by_hand(line, repo, home):
    repo.cauter("init")
    repo.write("notes", "A day's work")
    repo.cauter("run", "rm", "notes")
    copies = [path for path in home.rglob("*") if path.is_file() and path.stat().st_size == len("A day's work")]
    assert [printed(line.replace("COPY", shlex.quote(str(path)))) for path in copies] == ["A day's work"]


@starting("git push REMOTE")
def test_what_a_clone_has_shared_can_be_deleted_by_hand(line, repo, home, request):
    reader = Reader(None, repo, home, request)
    reader.with_origin()
    repo.cauter("ingest", reader.with_transcripts())
    repo.cauter("sync")
    origin = Repo(repo.path.with_name("origin.git"))
    name = origin.git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/cauter")
    printed(line.replace("REMOTE", "origin").replace("ID", name), repo.path)
    assert name and not origin.git("for-each-ref", "refs/cauter")
