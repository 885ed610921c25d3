"""Every program file's own tests. No line in them is ever run."""

import json
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml.cyaml import CParser

from cauterule_packs import bundled
from cauterule_packs.documents.load import Source
from cauterule_packs.documents.load import parse as parse_yaml
from cauterule_packs.documents.schema import validator
from cauterule_packs.failures.signatures import error_line
from cauterule_packs.history.outcome import error_lines
from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.safety.effects import effects
from cauterule_packs.safety.risks import RISKS
from cauterule_packs.shell import programs
from cauterule_packs.shell.parse import parse

FILES = {
    path.name: parse_yaml(Source.read(path))
    for path in sorted(programs.FOLDER.glob("*.yaml"))
    if path.stem not in programs.TABLES
}
ENTRIES = [(name, entry) for document in FILES.values() for name, entry in document.items()]
CASES = [
    (claim, line, lines[line] if isinstance(lines, dict) else None)
    for _, entry in ENTRIES
    for claim, lines in entry.get("tests", {}).items()
    for line in lines
]


@pytest.mark.parametrize("path", sorted(programs.FOLDER.glob("*.yaml")), ids=lambda path: path.name)
def test_the_fast_parser_reads_it(path):
    """Inside brackets, it needs quotes around a text with `:` or `?`. The other would slow every first start."""
    assert list(iter(CParser(path.read_text()).get_event, None))


def holds(claim, line, files):
    command = parse(line).commands[-1]
    if claim in RISKS or claim == "none":
        found = {each.code for each in effects(line) if not each.doubtful}
        return claim in found if claim in RISKS else not found
    if claim in ("looks", "acts"):
        return parse(line).only_looks == (claim == "looks")
    if claim in ("dry-run", "real"):
        return command.is_dry_run == (claim == "dry-run")
    if claim in ("changes", "reads"):
        return (command.changed_files if claim == "changes" else command.read_files) == files
    return command.kind == claim


@pytest.mark.parametrize(("claim", "line", "files"), CASES)
def test_an_entry_s_own_tests(claim, line, files):
    assert holds(claim, line, files)


@pytest.mark.parametrize("name", FILES)
def test_a_file_fits_the_schema(name):
    assert [each.message for each in validator("program").iter_errors(FILES[name])] == []


def test_the_schema_has_every_key():
    schema = json.loads((bundled.SCHEMAS / "program.schema.json").read_text())
    keys = programs.Program.__annotations__.keys() - {"is_known"}
    assert set(schema["additionalProperties"]["properties"]) == keys | {"also", "tests"}


def test_a_program_has_one_entry():
    names = [each for name, entry in ENTRIES for each in (name, *entry.get("also", ()))]
    assert sorted(names) == sorted(set(names))


def test_an_entry_with_risks_has_tests():
    assert [name for name, entry in ENTRIES if "risks" in entry and not RISKS.keys() & entry.get("tests", {})] == []


def test_every_regular_expression_compiles():
    for text in re.findall(r"(?<![^\s\"!=])~(\S+)", " ".join(strings([entry | {"tests": {}} for _, entry in ENTRIES]))):
        re.compile(text)


def strings(value):
    if isinstance(value, str):
        return [value]
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [text for each in inside for text in strings(each)]


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    def forget():
        for cached in (programs._data, programs.program, programs.known_names, programs.collected):
            cached.cache_clear()

    monkeypatch.setattr(programs, "FOLDER", shutil.copytree(programs.FOLDER, tmp_path / "programs"))
    forget()
    yield programs.FOLDER
    forget()


def test_a_new_program_takes_one_file(own_folder):
    (own_folder / "zorp.yaml").write_text(
        "zorp:\n  takes_a_value: [--site]\n  looks: [peek]\n  dry_run: [--pretend]\n  changes: [tidy]\n"
        "  runs_a_command: [within]\n  kind: {check: [probe]}\n  risks: {destroys-data: [melt --deep]}\n"
    )
    assert holds("destroys-data", "sudo zorp --site a melt --deep", None)
    assert holds("none", "zorp melt --deep --pretend", None)
    assert holds("looks", "zorp --site a peek | head", None)
    assert holds("check", "zorp probe", None)
    assert holds("changes", "zorp tidy a.txt", ["a.txt"])
    assert command_pattern("pytest").match(parse("zorp within pytest -x").reached[-1])
    assert programs.program("zorp").knows("--deep")


@pytest.mark.parametrize(
    ("line", "inner"),
    [
        ("uv run --with ruff --frozen python3 -m pytest -x", "pytest -x"),
        (".venv/bin/python -m pip install a", "pip install a"),
        ("npx -y -p typescript tsc", "tsc"),
        ("npm exec -- jest", "jest"),
        ("mise exec node@22 -- pnpm exec vite", "vite"),
        ("uv sync", "uv sync"),
        ("uv run", "uv run"),
        ("python app.py -m x", "python app.py -m x"),
    ],
)
def test_the_command_behind_its_runners(line, inner):
    assert parse(line).commands[0].innermost.text == inner


@pytest.mark.parametrize(
    "line",
    [
        "> a",
        "ls > a",
        "ls 2>> a",
        "ls &> a",
        "ls >& a",
        "{ ls; } > a",
        "for f in *; do echo $f; done > a",
        "[[ -f a ]] > b",
        "x=1 > a",
        "cat > a <<EOF\nx\nEOF",
        "cat <<EOF > a\nx\nEOF",
        "cat <<EOF | tee a\nx\nEOF",
        "cat <<EOF\n$(rm a)\nEOF",
        "cat <<EOF\n`rm a`\nEOF",
        "echo $(rm a)",
        "echo ${x:-$(rm a)}",
        "echo $(> a)",
        "cat <(rm a)",
        "ls > >(tee a)",
        "exec 3<> a",
        "ls() { rm a; }; ls",
        "./cat a",
        "/opt/x/cat a",
        "PATH=. ls",
        "PATH=.; ls",
        "export PATH=.; ls",
        "$EDITOR a",
        "eval $x",
        "time -o a ls",
        "ls 'a",
        "source a",
    ],
)
def test_a_line_that_may_write_is_not_taken_for_a_look(line):
    assert not parse(line).only_looks


@pytest.mark.parametrize(
    "line",
    ["cd web && ls -la 2>&1 | head", 'for f in *.py; do wc -l "$f"; done', "n=$(git rev-parse HEAD); echo $n >&2"],
)
def test_a_look(line):
    assert parse(line).only_looks


@pytest.mark.parametrize(
    ("pattern", "line", "args"),
    [
        ("git reset --hard", "git reset --har HEAD", "HEAD"),
        ("git push --force", "git push -uf origin", "-u origin"),
        ("git push -f", "git push origin --force", "origin"),
        ("git commit --no-verify", "git commit -nm x", "-m x"),
        ("git push --force-with-lease", "git push --force", None),
        ("git log --stat-width", "git log --stat", None),
        ("git commit --allow-empty", "git commit --all", None),
        ("npm install --global", "npm install --glo", None),
        ("git checkout -b main", "git checkout -bmain", ""),
    ],
)
def test_a_rule_s_option_matches_its_other_spellings(pattern, line, args):
    match = command_pattern(pattern).match(parse(line).commands[0])
    assert (match and match.args) == args


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(sorted({word for _, line, _ in CASES for word in line.split()})), max_size=8))
def test_a_line_that_only_looks_changes_and_loses_nothing(words):
    line = parse(" ".join(words))
    changed = [name for each in line.reached for name in each.changed_files if not name.startswith("/dev/")]
    losses = [each for each in effects(" ".join(words)) if each.code == "recursive-delete"]
    assert not (line.only_looks and (changed or losses))


ERRORS = programs.table("errors")


@pytest.mark.parametrize(
    ("kind", "form", "example"),
    [(kind, *row) for kind in ERRORS if kind not in ("causes", "code-bug") for row in ERRORS[kind].items()],
)
def test_an_error_s_form_finds_its_example(kind, form, example):
    assert re.search(form, example, re.IGNORECASE if kind == "generic" else 0)
    if kind in ("verdict", "message", "passed"):
        assert error_lines(f"starting\n  {example}\n") == ([] if kind == "passed" else [example])


@pytest.mark.parametrize("cue", ERRORS["code-bug"])
def test_a_code_bug_s_form_finds_its_example_which_holds_its_cue(cue):
    form, example = ERRORS["code-bug"][cue]
    assert re.search(form, example) and cue in example


@pytest.mark.parametrize("cue", ERRORS["causes"])
def test_a_cause_is_the_error_whatever_follows_from_it(cue):
    example = ERRORS["causes"][cue][1]
    assert error_line(f"error: the step went wrong\n{example}\nerror: so did the next\n") == example
