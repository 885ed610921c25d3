"""Every parser that we wrote, in nine groups. A reader takes bytes, and may raise nothing but our own error.

Readers write only to the current folder, and run nothing that they read.
"""

import ast
import contextlib
import functools
import gzip
import json
import sqlite3
from collections import defaultdict
from pathlib import Path
from unittest import mock

from cauterule_packs import bundled, http
from cauterule_packs.checkpoints import store
from cauterule_packs.checkpoints.archives import unpacked
from cauterule_packs.checkpoints.model import Difference, File, Move, Record, Version
from cauterule_packs.checkpoints.place import made_for
from cauterule_packs.clients import AGENTS, read_event
from cauterule_packs.clients.shared.fields import embedded
from cauterule_packs.clients.shared.reading import runs_in
from cauterule_packs.documents import load as documents
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.load import Source
from cauterule_packs.documents.schema import fits
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import clustered, failures_of
from cauterule_packs.failures.phrases import common_phrases
from cauterule_packs.failures.signatures import error_line, signature
from cauterule_packs.fleet.baseline import read_baseline
from cauterule_packs.fleet.repositories import read_list
from cauterule_packs.git.process import Git
from cauterule_packs.git_hooks.scripts import add_block, remove_block
from cauterule_packs.grounding.fix import clauses_of
from cauterule_packs.grounding.terms import terms_of
from cauterule_packs.history import spool
from cauterule_packs.history.edits import changes_in, edits_in, unified_edit
from cauterule_packs.history.env_secrets import without_env_secrets
from cauterule_packs.history.model import AgentRun, Outcome, Step
from cauterule_packs.history.outcome import outcome_of
from cauterule_packs.history.withheld import ci_result, withheld
from cauterule_packs.hook import main as hook
from cauterule_packs.hook.memory import Memory
from cauterule_packs.instructions.block import SharedFile
from cauterule_packs.instructions.sources import Sources
from cauterule_packs.learn.asking import Asker
from cauterule_packs.learn.llm import question_about
from cauterule_packs.learn.llm_client import Model
from cauterule_packs.learn.llm_policies import Item, PolicyQuestion
from cauterule_packs.packs.pack import parse_manifest
from cauterule_packs.packs.pins import has_conflict_markers, parse_pin, settled
from cauterule_packs.packs.signing import signers_in
from cauterule_packs.packs.sources import parse_source
from cauterule_packs.packs.versions import full_version, ordered, parse_spec, version_tags
from cauterule_packs.project import Project
from cauterule_packs.replay.trial_agent import HEADLESS
from cauterule_packs.reports import labels
from cauterule_packs.review.hosts import api, remote
from cauterule_packs.review.hosts.auth import Login
from cauterule_packs.rules import globs, texts
from cauterule_packs.rules.call import Call
from cauterule_packs.rules.command_pattern import spellings
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.corrections import is_as_it_stands
from cauterule_packs.rules.event import BEFORE, Event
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
from cauterule_packs.rules.situation import Situation
from cauterule_packs.rules.targets import targets
from cauterule_packs.rules.tasks import parts_of, stand_ins, tasks_in
from cauterule_packs.rules.yaml_lint import yaml_findings
from cauterule_packs.safety.data import destroys
from cauterule_packs.safety.effects import effects
from cauterule_packs.safety.harmless import doubts
from cauterule_packs.safety.private import masked
from cauterule_packs.safety.project_scripts import lines_of
from cauterule_packs.safety.prose import prose_findings
from cauterule_packs.safety.redaction import redact
from cauterule_packs.safety.vocabulary import Vocabulary
from cauterule_packs.setup import mcp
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
    """The first byte chooses the reader. False if it refuses the input."""
    readers = TARGETS[target]
    with contextlib.suppress(CauterError):
        readers[sum(data[:1]) % len(readers)][0](data[1:])
        return True
    return False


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


def repository():
    if not Path(".git/index").exists():
        for name in ("a.py", "src/b.py"):
            saved(name, b"")
        Git(Path.cwd()).run("init", "--quiet")
        Git(Path.cwd()).run("add", "a.py", "src")
    return here()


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
    when = {"trigger": "a", "command": command, "output": output}
    document = {"id": "a", "when": when, "do": {"run": fix, "directive": "Do it."}}
    if not fits(document, "rule"):
        raise CauterError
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


@reader("editors", lambda: [CONFIG, "é: [€] # 😀\ndisable: [a:b]\n", *quoted_in("documents/test_edit_yaml.py")])
def edited_yaml(data):
    editor = Editor("a.yaml", data)
    assert editor.data == data or b"\xfe\xff" in data[:4]  # big-endian with a mark is saved little-endian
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
    assert path.read_bytes() == data or b"\xfe\xff" in data[:4]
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
    Sources(repository(), True).add(saved("AGENTS.md", data))


@reader("instructions", lambda: ["---\nglobs: *.py, src/**\nalwaysApply: false\n---\nNever edit `a.py`.\n"])
def scoped_instructions(data):
    Sources(repository(), True).add(saved(".cursor/rules/a.mdc", data))
    Sources(repository(), True).add(saved(".cursorignore", data))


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
SIGNED = {"source": "https://example.com/a.git//b@^1", "signers": "allowed"}


@reader("sources", lambda: [json.dumps({"packs": [{"source": "./a", "version": "^1"}, SIGNED], "waivers": [WAIVER]})])
def baseline(data):
    saved("allowed", f"a@example.com ssh-ed25519 {'A' * 68}\n".encode())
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


FAILED = Step("shell", "make build", "make: gmake: not found", 127, Outcome.FAILED)
FIX = {"trigger": "a", "command": "make", "output": "{name}: not found", "directive": "Do it."}
FIX |= {"fix": "gmake {args}", "fix_kind": "instead"}
BAN = {"from": 1, "when": {"command": "git push", "if": {"not": {"ran": "make"}}}}
BAN |= {"do": {"directive": "Run make.", "guard": "deny", "run": "make"}}
BAN |= {"examples": {"fires": [{"steps": [{"edit": "a"}], "command": "git push"}], "silent": [{"command": "ls"}]}}
FILE_BAN = {"from": [2], "when": {"file": "*.py", "adds": [{"regex": "^print"}]}, "do": BAN["do"]}
FILE_BAN |= {"examples": {"fires": [{"file": "a.py", "after": "print"}], "silent": [{"file": "a", "after": ""}]}}
DRAFTS = [json.dumps({"rules": [each]}) for each in (FIX, BAN, FILE_BAN, {"from": 2, "do": {"directive": "Ask."}})]


@functools.cache
def questions():
    [cluster] = clustered(each for run in "ab" for each in failures_of(AgentRun(run, agent="a", steps=[FAILED])))
    about_failure = question_about(cluster, lambda _: None, 1)
    items = [Item({}, {"source": "import"}), Item({}, {"source": "correction", "written_from": ["a" * 12]})]
    return about_failure, PolicyQuestion(about_failure.request, items)


def asked(kind, answer):
    asker = Asker(Model(kind, "a", "http://127.0.0.1/"), None)
    asker.client._post = lambda _: answer
    for question in questions():
        if drafts := asker.drafts_for(question, question.request):
            question.request.again(drafts.rejected)
    assert asker.summary


@reader("others", lambda: [*DRAFTS, f"<think>a</think>Here:\n```json\n{DRAFTS[0]}\n```"])
def drafts_of_a_model(data):
    asked("ollama", http.Reply(200, {}, json.dumps({"message": {"content": parts(data, 1)[0]}})))


REPLIES = [
    {"choices": [{"finish_reason": "stop", "message": {"content": "{}"}}], "usage": {"prompt_tokens": 1}},
    {"content": [{"type": "text", "text": "{}"}], "stop_reason": "max_tokens", "usage": {"input_tokens": 1}},
    {"message": {"content": "{}"}, "eval_count": 1, "errors": [{"message": "a"}]},
    [{"number": 1, "state": "open", "html_url": "a", "title": "b", "head": {"ref": "c", "repo": {"full_name": "a/b"}}}],
    [{"iid": 1, "state": "merged", "web_url": "a", "title": "b", "source_project_id": 1, "target_project_id": 1}],
]


@reader("others", lambda: map(json.dumps, REPLIES))
def reply_of_a_server(data):
    for reply in (http.Reply(status, {}, *parts(data, 1)) for status in (200, 400)):
        for kind in ("openai", "anthropic", "ollama"):
            asked(kind, reply)
        login = Login("a token", lambda *_, reply=reply: reply)
        for host in api.HOST_APIS.values():
            with contextlib.suppress(CauterError):
                host(remote.Remote("origin", "", "a", "https://a", "a/b"), login, None).find("c")


URLS = ["git@github.com-work:a/b.git", "https://me:a@gitlab.com:8443/a/b/c.git/", "ssh://git@[::1]:22/a/b", "../a"]


@reader("others", lambda: [*URLS, "[git@host:22]:a/b", "helper::a/b"])
def remote_url(data):
    with mock.patch.object(remote, "_ssh_host_name", lambda host, _: host):  # which would run ssh
        found = remote.Remote.at("origin", *parts(data, 1))
    if found.host:
        remote.gitlab_root(found)
        remote.gitea_root(found)


CORRECTION = {
    "id": "a",
    "when": {"trigger": "a", "command": "python"},
    "do": {"instead": "python3 {args}", "directive": "Do it."},
}
MEANING = "alias -g a=b\nsetopt nonomatch\nfunction a() { :; }\n/usr/bin/a\n"  # what the user's shell says of a name


@reader("others", lambda: [f"{line}{NEXT}{MEANING}" for line in ("ls; A=1 python a >b 2>&1 || c", "python a >b")])
def corrected_line(data):
    line, text = parts(data, 2)
    situation = Situation({"meaning": lambda _: text})
    correction, call = Rule.from_document(CORRECTION), Call(Event(BEFORE, command=line), situation)
    for target in list(targets(correction, call))[:1]:
        is_as_it_stands(correction, call, target)


CI_LOGS = [
    "lint\tfail\t12s\thttps://example.com\ntest\tpending\t0\n",
    "X lint in 12s (ID 1)\n  X Run ruff\n✓ test in 1s (ID 2)\n",
    "(failed) • 00m 12s\ttest\t\tlint\n",
    "lint\tRun ruff\t2026-01-01T00:00:00Z ##[error]Process completed with exit code 1.\n",
    '{"conclusion": "failure", "name": "lint", "state": "FAILURE"}',
]


@reader("others", lambda: CI_LOGS)
def ci_log(data):
    ci_result("gh run view", withheld("gh run view", *parts(data, 1)))


HEADLESS_ROW = {"type": "message_end", "usage": {"input_tokens": 1}, "stats": {"total_tokens": 1}, "result": "a"}
HEADLESS_ROW |= {"part": {"tokens": {"input": 1}}, "message": {"usage": {"totalTokens": 1}}}


@reader("others", lambda: [json.dumps(HEADLESS_ROW), json.dumps({"tool_name": "Bash", "cwd": "/a", "b": ["c"]})])
def said_by_an_agent(data):
    rows = [*filter(None, map(embedded, parts(data, 1)[0].splitlines()))]
    assert all(isinstance(each.tokens(rows), int) for each in HEADLESS.values())
    with contextlib.suppress(ValueError):  # as its caller does
        hook._outline(data)


TASK_FILES = {
    "Makefile": "A = pytest\nci: lint\n\t$(A) -q tests\nlint:\n\t@ruff check .\n",
    "Taskfile.yml": '{"tasks": {"ci": {"deps": ["lint"], "cmds": [{"cmd": "pytest"}]}, "lint": "ruff check ."}}',
    "check.sh": "#!/bin/sh\n# a\nuv run pytest\n",
    "package.json": '{"scripts": {"ci": "run-s lint:* && npm run b", "lint:a": "eslint .", "b": "tsc"}}',
    "mise.toml": '[tasks.ci]\ndepends = ["lint"]\nrun = "a && b"\n',
    "justfile": "alias c := ci\n@ci a: lint\n  # b\n  -pytest \\\n  -q\n",
}


@reader("others", TASK_FILES.values)
def task_file(data):
    for name in TASK_FILES:
        saved(f"tasks/{name}", data)
    tasks = tasks_in(Path("tasks"))
    for check in ("pytest", *list(tasks)[:2]):
        assert isinstance([*stand_ins(check, tasks), *parts_of(check, tasks)], list)


@reader("others", lambda: ['model = "a"\r\n\r\n[mcp_servers.b]\r\nargs = [1]\r\n', "[mcp_servers.cauter]\na = 1\n"])
def edited_toml(data):
    path = saved(".codex/config.toml", data)
    was_registered = mcp.is_registered(here(), "codex")
    mcp.register(here(), "codex")
    mcp.unregister(here(), "codex")
    assert was_registered or not path.exists() or path.read_bytes() == data


@reader("others", lambda: ["# a\nexport API_KEY='abcd1234efgh5678'\r\nURL=postgres://a:b1c2d3e4f5@c/d\n"])
def env_file(data):
    without_env_secrets(AgentRun("a", agent="a", steps=[FAILED]), [str(saved("env/.env", data).parent)])


@reader("others", lambda: quoted_in("safety/test_private.py")[::4])
def line_to_publish(data):
    Vocabulary(also="make build").command(*parts(data, 1))


LABELLED = {"trajectory_id": "a", "steps": [{"tool": "bash", "input": "make", "error": "no"}]}
LABELLED |= {"expected_rule": {"when": "a", "do": {"directive": "b"}}, "expected_outcome": "should_extract"}


@reader("others", lambda: [json.dumps(LABELLED), "rule\tverdict\n# a\na.yaml\tfail\tnoisy|missing\n"])
def labelled(data):
    labels.read_runs(saved("corpus/a.jsonl", data).parent, [])
    saved("trials/a.yaml", json.dumps(CORRECTION).encode())
    labels.read_trials(saved("trials/expected.tsv", data).parent)


@reader("others", lambda: [gzip.compress(b"a" * 257 + b"ustar", mtime=0), b"PK\3\4"])
def archive(data):
    list(unpacked(data, 1 << 16))


STEP = {"format": 2, "trajectory": "a", "agent": "b", "step": FAILED._asdict()}


@reader("others", lambda: [json.dumps(STEP), '1.5\n{}\n{"turn": 1}'])
def file_of_the_hook(data):
    saved(here().spool_folder / "a.json", data)
    with spool.drained(here()):
        pass
    memory = Memory(here(), Event(BEFORE, time=1.5))
    saved(memory.path, data)
    assert isinstance(memory.read().state, dict)


FILE = File("", work=Version(0o100644, "a" * 40))
JOURNAL = {
    "state": {"hash": "sha1", "look": 1, "revision": "a", "limits": [7, 1]},
    "files": FILE,
    "differences": Difference(1, "a", FILE, File("")),
    "moves": Move(1, ".git", "refs/heads/a", "b" * 40, "lost"),
    "calls": Record(1, "a", "b", "call", "rm a", 1.5, "", 0, 1),
}


@functools.cache
def whole_journal():
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.executescript(f"PRAGMA page_size = 512; {store._SCHEMA} DELETE FROM state;")
        keys = {"state": (), "files": (b"a",), "differences": (1,), "moves": (1,), "calls": (1, '"a"', 1)}
        for table, value in JOURNAL.items():
            row = (*keys[table], json.dumps(value))
            database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        database.commit()
        return database.serialize()


@reader("others", lambda: [b"\0\0", b"\2\0a", b"\7\xf0\0\0\0", b"\x0f\xf0[]"])
def damaged_journal(data):
    """The first two bytes say where the rest is written over the checkpoints' journal."""
    whole, damage = whole_journal(), data[2:]
    start = int.from_bytes(data[:2]) % len(whole)
    saved(made_for(here()) / "journal.sqlite", whole[:start] + damage + whole[start + len(damage) :])
    store._FILES.clear()
    store._CONNECTIONS.clear()
    with store.opened(here()) as journal:
        journal.save(JOURNAL["calls"])
        assert [journal.files(), journal.differences(), journal.moves(), journal.open_calls(), journal.start_of("a")]
        assert [journal.calls(), journal.limits]
