"""Every parser that we wrote, in eight groups. A reader takes bytes, and may raise nothing but our own error.

Readers write only to the current folder, and run nothing that they read.
"""

import ast
import contextlib
import json
from collections import defaultdict
from pathlib import Path

from cauterule_packs import bundled
from cauterule_packs.clients import AGENTS, read_event
from cauterule_packs.clients.shared.reading import runs_in
from cauterule_packs.documents import load as documents
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.load import Source
from cauterule_packs.documents.schema import fits
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import failures_of
from cauterule_packs.failures.phrases import common_phrases
from cauterule_packs.failures.signatures import error_line, signature
from cauterule_packs.fleet.baseline import read_baseline
from cauterule_packs.fleet.repositories import read_list
from cauterule_packs.git_hooks.scripts import add_block, remove_block
from cauterule_packs.grounding.fix import clauses_of
from cauterule_packs.grounding.terms import terms_of
from cauterule_packs.history.edits import changes_in, edits_in, unified_edit
from cauterule_packs.history.outcome import outcome_of
from cauterule_packs.history.withheld import withheld
from cauterule_packs.instructions.block import SharedFile
from cauterule_packs.instructions.sources import Sources
from cauterule_packs.packs.pack import parse_manifest
from cauterule_packs.packs.pins import has_conflict_markers, parse_pin, settled
from cauterule_packs.packs.signing import signers_in
from cauterule_packs.packs.sources import parse_source
from cauterule_packs.packs.versions import full_version, ordered, parse_spec, version_tags
from cauterule_packs.project import Project
from cauterule_packs.rules import globs, texts
from cauterule_packs.rules.command_pattern import spellings
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.examples import example_findings
from cauterule_packs.rules.files import parse_rule, read_rules
from cauterule_packs.rules.lint import lint_rule
from cauterule_packs.rules.matcher import firings
from cauterule_packs.rules.older_globs import anchored
from cauterule_packs.rules.output_pattern import Output, output_pattern
from cauterule_packs.rules.pack_file import pack_file_bytes
from cauterule_packs.rules.render import rule_line
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import read_beside
from cauterule_packs.rules.yaml_lint import yaml_findings
from cauterule_packs.safety.data import destroys
from cauterule_packs.safety.effects import effects
from cauterule_packs.safety.harmless import doubts
from cauterule_packs.safety.private import masked
from cauterule_packs.safety.project_scripts import lines_of
from cauterule_packs.safety.prose import prose_findings
from cauterule_packs.safety.redaction import redact
from cauterule_packs.shell import resume
from cauterule_packs.shell.parse import parse
from cauterule_packs.sync import arrival
from cauterule_packs.sync.pooled import as_agent_run
from tests.history import transcripts
from tests.safety.shell_lines import HARMLESS, UNSAFE

TESTS = Path(__file__).parent.parent
NEXT = "\x1f"  # between the texts of one input
TARGETS = defaultdict(list)  # the readers of each, with a function that gives their seeds


def read(target, data):
    """The first byte chooses the reader."""
    readers = TARGETS[target]
    with contextlib.suppress(CauterError):
        readers[sum(data[:1]) % len(readers)][0](data[1:])


def seeds(target):
    return [
        bytes([number]) + (seed if isinstance(seed, bytes) else seed.encode(errors="replace"))
        for number, (_, given) in enumerate(TARGETS[target])
        for seed in given()
    ]


def reader(target, given):
    return lambda function: TARGETS[target].append((function, given))


def parts(data, count):
    return [*data.decode(errors="replace").split(NEXT, count - 1), *[""] * count][:count]


def saved(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)
    return Path(name).absolute()


def here():
    return Project(Path.cwd(), Path.cwd() / ".git", Path.cwd() / ".git")


def files(folder, glob):
    return [path.read_bytes() for path in sorted(folder.glob(glob))]


def with_json(yaml_files):
    """JSON is YAML, and the fuzzer can change its values one by one."""
    return [*yaml_files, *(json.dumps(documents.parse(Source.decode("", each))) for each in yaml_files)]


def quoted_in(*test_files):
    """The texts in our own tests."""
    nodes = (node for glob in test_files for data in files(TESTS, glob) for node in ast.walk(ast.parse(data)))
    found = (node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return sorted({each for each in found if 5 < len(each) < 2000})


def rule_files():
    starters = files(bundled.PACKS.parent, "cauterule_packs/rules/starters/*.yaml")
    return [*starters, *(each for each in files(bundled.PACKS, "*/rules/*.yaml")[::5] if b"\nwhen:" in each)]


def official_failures():
    rules = (rule for path in sorted(bundled.PACKS.glob("*/rules/*.yaml"))[::5] for rule in read_rules(path)[0])
    return [
        (rule, example)
        for rule in rules
        for example in documents.parse(Source.read(rule.path.with_suffix(".test.yaml")))["examples"].get("fires", ())
        if rule.outputs and "output" in example
    ]


@reader("shell", lambda: [*"\n".join([*UNSAFE.values(), HARMLESS]).split("\n"), *quoted_in("shell/test_*.py")])
def shell_line(data):
    [line] = parts(data, 1)
    commands = parse(line).commands
    for command in commands:
        assert isinstance([command.kind, command.read_files, command.changed_files, command.is_dry_run], list)
    effects(line)
    doubts(line)
    with contextlib.suppress(resume.UncertainError):
        for command in commands[-1:]:
            resume.resumption(line, [resume.position_of(command)])


@reader("shell", lambda: ["SELECT 1; -- a\nDROP TABLE b;", "/* a */ DELETE FROM b WHERE c = 'd'", "db.a.drop()"])
def query(data):
    destroys(*parts(data, 1))


@reader("shell", lambda: [*files(TESTS.parent, "Makefile"), '{"scripts": {"pretest": "tsc", "test": "jest"}}'])
def project_script(data):
    lines_of(["make"], saved("Makefile", data).parent)
    lines_of(["npm", "test"], saved("package.json", data).parent)


@reader(
    "patterns",
    lambda: [
        NEXT.join([rule.commands[0], rule.outputs[0], rule.fix, example["command"], example["output"][:500]])
        for rule, example in official_failures()
        if rule.commands
    ],
)
def patterns_and_fix(data):
    command, output, fix, line, printed = parts(data, 5)
    spellings(command)
    document = {"id": "a", "when": {"command": command, "output": output}, "do": {"run": fix, "directive": "Do it."}}
    if fits(document, "rule"):
        output_pattern(output).search(Output.of(printed))
        for firing in firings([Rule.from_document(document)], line, printed, 1):
            firing.as_json()


@reader("patterns", lambda: [f"{glob}{NEXT}src/a/b.py" for glob in ("src/**/*.py", "!/a/[b-c]?/", "./*a*\\*", "~/a")])
def glob(data):
    written, path = parts(data, 2)
    globs.glob_problem(written)
    globs.is_under(path, [written, *anchored([written])])


@reader("patterns", lambda: [f"{regex}{NEXT}\ufeffprint(1)\r\n" for regex in (r"^print\(", r"(?i)\bto-?do\b|a{2,}$")])
def text(data):
    regex, content = parts(data, 2)
    wanted = [regex] if texts.regex_problem(regex) else [regex, {"regex": regex}]
    for each in wanted if regex else ():
        plain = texts.plain(content.encode()) or b""
        assert texts.Finder(wanted).may_hold(plain, each) or not texts.has_any(plain, [each])


@reader("documents", lambda: with_json(rule_files()))
def rule(data):
    source = Source.decode("a.yaml", data)
    found = parse_rule(source)
    assert isinstance([*lint_rule(found), *yaml_findings(source), *example_findings(found)], list)
    assert "\n" not in rule_line(found)


@reader("documents", lambda: with_json(files(bundled.PACKS, "*/rules/*.test.yaml")[::20]))
def tests_of_a_rule(data):
    saved("a.test.yaml", data)
    read_beside(saved("a.yaml", b""))


@reader("documents", lambda: with_json(files(bundled.PACKS, "*/pack.yaml")[:5]))
def manifest(data):
    parse_manifest(Source.decode("pack.yaml", data))


PIN = f"format: 3\nsource: ../a.git//b\nwanted: ^1\nversion: 1.0.0\ncommit: {'a' * 40}\nhash: sha256:{'b' * 64}\n"
CONFIG = b"# Ours\nformat: 3\ndisable: [a/b]\noverrides:\n  a/c: {paths: [src]}  # why\ngates:\n  window: 5\n"


@reader("documents", lambda: [*with_json([PIN.encode()]), f"<<<<<<< a\n{PIN}=======\n{PIN}>>>>>>> b\n"])
def pin(data):
    source = Source.decode("a.yaml", data)
    (settled if has_conflict_markers(source.text) else parse_pin)(source)


@reader("documents", lambda: [pack_file_bytes({"pack.yaml": b"name: a\n", "rules/b.yaml": rule_files()[0]}, "c")])
def installed_pack(data):
    read_rules(saved("a.rules.lock", data), "a")


@reader("documents", lambda: [*with_json([CONFIG]), *quoted_in("documents/test_load.py")])
def config(data):
    document = documents.parse(Source.decode("a.yaml", data))
    assert documents.parse(Source("a.yaml", documents.dump(document))) == document
    saved(".cauterule/config.yaml", data)
    found = read_config(here())
    assert isinstance([found.gates, found.checkpoints, found.history_days], list)


@reader("editors", lambda: [CONFIG, *quoted_in("documents/test_edit_yaml.py")])
def edited_yaml(data):
    editor = Editor("a.yaml", data)
    assert editor.data == data
    first = list(editor.document)[:1] or ["a"]
    editor.add_item(["disable"], "a/z")
    editor.put(["overrides", "a/c", "paths"], ["x: y"])
    editor.remove_item(["disable"], "a/z")
    editor.put(first, "b")
    editor.remove(first)
    after = Editor("a.yaml", editor.data)
    assert after.document == editor.document and first[0] not in after.document


@reader("editors", lambda: ['{\n  // a\n  "hooks": {"b": [1, {}]}\n}\n', *quoted_in("documents/test_edit_json.py")])
def edited_json(data):
    path = saved("settings.json", data)
    settings = SettingsFile(path)
    if settings.is_blank or "ours" in settings.document:
        return
    for change in (lambda: settings.document.update(ours=[{"a": 1}]), lambda: settings.document.pop("ours")):
        change()
        settings.save()
        assert json.dumps(SettingsFile(path).document) == json.dumps(settings.document)
    assert path.read_bytes() == data
    for value in settings.document.values():
        if isinstance(value, dict | list):
            value.clear()
    settings.save()
    assert json.dumps(SettingsFile(path).document) == json.dumps(settings.document)


@reader("editors", lambda: ["# A\r\n\r\n```\r\nb\r\n```\r\n", *quoted_in("instructions/test_block.py")])
def edited_markdown(data):
    before = SharedFile.parse("AGENTS.md", data)
    written = before.with_block("- A rule.")
    after = SharedFile.parse("AGENTS.md", written)
    assert after.outside.split() == before.outside.split()
    assert after.with_block("- A rule.") == written


@reader("instructions", lambda: quoted_in("instructions/test_[pm]*.py", "instructions/test_importer.py"))
def instruction_file(data):
    Sources(here(), True).add(saved("AGENTS.md", data))


@reader("instructions", lambda: ["---\nglobs: *.py, src/**\nalwaysApply: false\n---\nNever edit `a.py`.\n"])
def scoped_instructions(data):
    Sources(here(), True).add(saved(".cursor/rules/a.mdc", data))
    Sources(here(), True).add(saved(".cursorignore", data))


@reader("instructions", lambda: quoted_in("grounding/prose.py", "safety/test_prose.py")[::3])
def prose(data):
    [words] = parts(data, 1)
    for function in (prose_findings, clauses_of, terms_of):
        function(words)


@reader("transcripts", lambda: map(transcripts.text_of, transcripts.FORMATS))
def transcript(data):
    for agent_run in runs_in(saved("run.jsonl", data), [], []):
        failures_of(agent_run)


@reader("transcripts", lambda: b"".join(files(TESTS, "clients/*/payloads.jsonl")).splitlines())
def payload(data):
    try:
        given = json.loads(data)["payload"]
    except (ValueError, RecursionError, LookupError, TypeError):
        return
    for agent in AGENTS if isinstance(given, dict) else ():
        read_event(agent, "post", given, str(Path.cwd()))


@reader(
    "output",
    lambda: [
        *(f"{example['output']}{NEXT}{example['command']}" for _, example in official_failures()),
        *quoted_in("safety/test_redaction.py", "failures/test_signatures.py", "history/test_outcome.py"),
    ],
)
def printed(data):
    output, command = parts(data, 2)
    masked(redact(output, unnamed=True))
    signature(error_line(output))
    outcome_of(command or "make", output, None)
    withheld(command or "gh run view", output)
    common_phrases([output[:2000], output[5:2000]])


@reader("sources", lambda: [*quoted_in("packs/test_sources.py", "packs/test_versions.py"), "^1.2 || >=2.0.0-rc.1"])
def source_or_range(data):
    [written] = parts(data, 1)
    version_tags([written], "a", ["b"])
    if version := full_version(written):
        ordered(version)
    with contextlib.suppress(CauterError):
        parse_spec(written).covers("1.2.3")
    parse_source(written)


@reader("sources", lambda: quoted_in("history/test_edits.py"))
def patch(data):
    [written] = parts(data, 1)
    changes_in([*edits_in("apply_patch", {"input": written}), unified_edit("a", written)])


@reader("sources", lambda: [f"a@example.com ssh-ed25519 {'A' * 68} b\n", "# Ours\nhttps://example.com/a.git # b\n"])
def lists(data):
    read_list(saved("repositories.txt", data))
    signers_in(Source.decode("signers", data))


@reader("sources", lambda: ["#!/bin/sh\nexit 0\n", "#!/usr/bin/env bash\r\nset -e"])
def git_hook(data):
    hook = saved("pre-commit", data)
    hook.chmod(0o755)
    add_block(hook, bundled.HOOKS.joinpath("pre-commit.sh").read_bytes())
    remove_block(hook)
    assert hook.read_bytes() == data or b"cauter" in data


WAIVER = {"repository": "a/*", "rule": "b/c", "until": "2027-03-01", "reason": "d"}


@reader("sources", lambda: [json.dumps({"packs": [{"source": "./a", "version": "^1"}], "waivers": [WAIVER]})])
def baseline(data):
    for waiver in read_baseline(str(saved("baseline.yaml", data)), None).waivers:
        waiver.is_for("git@example.com:a/b.git")


FAILURE = {"key": "a" * 12, "tool": "shell", "command": "make", "error": "make: not found", "exit": 127, "cost": 2}
ATTEMPTS = [{"edit": True}, {"command": "gmake", "ended": "worked"}, {"ended": "same error"}]
RUN = {"run": "b" * 20, "hour": 1, "guards": [{"rule": "a", "ending": "stopped", "times": 2}]}


@reader("sources", lambda: [json.dumps({"format": 2, "runs": [RUN | {"failures": [FAILURE | {"then": ATTEMPTS}]}]})])
def evidence(data):
    with contextlib.suppress(arrival._UnusableError):
        for each in arrival._runs_in("a.json", data):
            failures_of(as_agent_run(each, "a"))
