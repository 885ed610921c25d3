"""A project's tasks, and which commands do the same work as a check that is asked for."""

import contextlib
import fnmatch
import functools
import itertools
import json
import posixpath
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from cauterule_packs.documents.edit_json import bare_json
from cauterule_packs.documents.load import Source
from cauterule_packs.documents.load import parse as parse_yaml
from cauterule_packs.documents.toml import parse_toml
from cauterule_packs.errors import CauterError
from cauterule_packs.files import read_text
from cauterule_packs.rules.command_pattern import CommandPattern, spellings
from cauterule_packs.safety.project_scripts import TARGET
from cauterule_packs.shell.parse import Command, parse
from cauterule_packs.shell.programs import program, table

Tasks = dict[str, list[str]]  # by the command that starts each, the lines that it is seen to run

_MAX_BYTES, _MOST_SCRIPTS, _MOST_TASKS, _MOST_FOLLOWED = 256 * 1024, 100, 1_000, 25
_PATH = r"\.|src|tests|(?!-)\S*/[^./]*(?:\.\.\.)?|\S+\.(?:go|rs|py|rb|[cm]?[jt]sx?|php|dart|swift)(?:::.*)?"
_EVERYTHING = (".", "src", "test", "tests")
_ELSEWHERE = r"\bcd | (?:-C|-F|--filter|--prefix|--cwd|--dir|workspace)\b"
_RUNS_SEVERAL = r"\b(?:run-[sp]|npm-run-all2?|concurrently) ((?:[^&|;'\"]|'[^']*'|\"[^\"]*\")*)"


def tasks_in(folder: Path) -> Tasks:
    """A file that cannot be read has none."""
    tasks: Tasks = {}
    for runner, files in table("tasks")["files"].items():
        for path, keys in ((path, keys) for glob, keys in files.items() for path in sorted(folder.glob(glob))):
            with contextlib.suppress(CauterError, ValueError, RecursionError):
                for name, lines in _defined(runner, path.suffix, keys, read_text(path, _MAX_BYTES)):
                    tasks.setdefault(f"{runner} {name}", []).extend(lines)
    scripts = (path for glob in table("tasks")["scripts"].split() for path in sorted(folder.glob(glob)))
    for path in itertools.islice((each for each in scripts if each.suffix in ("", ".sh")), _MOST_SCRIPTS):
        with contextlib.suppress(CauterError):
            if re.match(r"#!.*sh\b", script := read_text(path, _MAX_BYTES)) or path.suffix:
                tasks[f"./{path.relative_to(folder).as_posix()}"] = _lines_of(script)
    return {name: lines for name, lines in tasks.items() if re.fullmatch(r"(?:[a-z ]+ \w|\./)[\w.:/-]*", name)}


def commands_that_test(folder: Path) -> list[str]:
    """Those that run a project's tests, its own tasks first."""

    def shown(key: str) -> list[str]:
        rows = table("tasks")[key].items()
        return [name for name, globs in rows if any(any(folder.glob(each)) for each in globs.split())]

    manager = [*shown("package_managers"), "npm"][0]
    tasks = [
        name.replace("npm", manager, name.startswith("npm "))
        for name, lines in tasks_in(folder).items()
        if re.search(r"[ /]tests?(?:\.sh)?$", name) and "no test specified" not in str(lines)  # as `npm init` writes
    ]
    return tasks + shown("test_commands")


def is_run_of(check: str, command: Command, changed: Iterable[str] = ()) -> bool:
    """Under any of its names. A check that names its paths is not done by a run on other files, or on one test."""
    named = (each for each in _names(check) if each.program == command.program)
    fits = any(each.match(command) or _runs_the_task(each, command) for each in named)
    if not (fits or _runs_the_script(_names(check)[0], command)):
        return (tool := _tool_behind(command)) is not command and is_run_of(check, tool, changed)
    if command.is_dry_run or (check.startswith("./") and not command.is_project_script and command.only_looks):
        return False  # the shell's `test` is not `./script/test`
    wanted, given = [path for each in parse(check).commands[:1] for path in _paths(each)], _paths(command)
    if wanted and any(command.has(each) and each not in check for each in command.facts.does_less):
        return False
    if not (wanted and given):
        return True
    sources = [path for path in changed if re.fullmatch(_PATH, posixpath.basename(path))]
    return any(_lies_in(each, given) for each in wanted) or bool(sources and all(_lies_in(x, given) for x in sources))


def stand_ins(check: str, tasks: Tasks, changed: Sequence[str] = ()) -> Iterator[str]:
    """The tasks that run it, or run a task that does. Another package's task of the same name is another task."""
    found = [check]
    for name in itertools.islice(found, _MOST_FOLLOWED):  # it grows by the tasks that run each
        words = {posixpath.basename((each.program, *each.plain)[-1]) for each in _names(name)}
        words.add(name.partition(" ")[0])
        elsewhere = _ELSEWHERE if task_of(name, tasks) else "$^"
        # This spares most lines the parser.
        may_run_it = re.compile(rf"(?!.*(?:{elsewhere})).*\b(?:{'|'.join(map(re.escape, words))})\b").match
        for task in (each for each in tasks if each not in found):
            commands = (each for line in filter(may_run_it, tasks[task]) for each in parse(line).reached)
            if any(is_run_of(name, each, changed) for each in commands):
                found.append(task)
                yield task


def task_of(check: str, tasks: Tasks) -> str:
    """The task that it starts, if any."""
    commands = parse(check).reached
    return next((task for task in tasks if any(is_run_of(task, each) for each in commands)), "")


def parts_of(check: str, tasks: Tasks) -> list[str]:
    """The checks that it is made of, which together do its work."""
    if re.fullmatch(r"make( \w[\w-]*){2,}", check):
        return [f"make {each}" for each in check.split()[1:]]
    commands = [each for line in tasks.get(task_of(check, tasks), [check]) for each in parse(line).reached]
    parts = [essence(each, with_paths=True) for each in commands if not each.inner and is_check(each)]
    return [] if check in parts else list(dict.fromkeys(parts))


def is_check(command: Command) -> bool:
    """As far as its name shows."""
    is_chore = (
        command.only_looks or command.substituted or command.facts.takes_files or command.program in ("git", "gh")
    )
    name = " ".join(re.findall("[a-z]+", " ".join(map(posixpath.basename, command.innermost.head))))
    is_other = re.search(rf"\b(?:{'|'.join(table('tasks')['no_check'])})\b", name) or command.kind == "install"
    return command.does_work and not command.has("--watch") and (_is_a_tool(command) or not (is_chore or is_other))


def essence(command: Command, with_paths: bool = False) -> str:
    """Without its runner, and the options and paths that leave it the same check."""
    if command.innermost.facts.is_known or not command.facts.runs_tasks:  # `pdm run lint` names a task
        command = command.innermost if "run" in command.innermost.operands[:1] else _tool_behind(command.innermost)
    words = [word.value for word in command.words]
    is_a_tool = _is_a_tool(command)
    is_detail = [each[:1] == "-" or bool(is_a_tool and re.fullmatch(_PATH, each)) for each in words[1:]]
    head = words[: 1 + [*is_detail, True].index(True)]
    if head[1:] in ([], ["run"]) and (command.facts.runs_tasks or command.kind in ("shell", "interpreter")):
        head = [words[0], *command.operands[: 1 + ("run" in command.operands[:1])]]  # after the options
    picked = re.findall(table("tasks")["picking"], command.text) if "test" in " ".join(head) else []
    paths = [each for each in _paths(command) or ["."] * with_paths if with_paths or each in (".", "./...")]
    return " ".join([*head, *picked, *paths * is_a_tool])


@functools.lru_cache(maxsize=64)
def _defined(runner: str, suffix: str, keys: str, text: str) -> list[tuple[str, list[str]]]:
    if not keys:
        return list(itertools.islice(_recipes(runner, text), _MOST_TASKS))
    readers: dict[str, Any] = {".json": lambda text: json.loads(bare_json(text)), ".toml": parse_toml}
    readers[".jsonc"] = readers[".json"]
    named = readers[suffix](text) if suffix in readers else parse_yaml(Source(runner, text))
    for key in keys.split():
        named = named[key] if isinstance(named, dict) and isinstance(named.get(key), dict) else {}
    named = dict(itertools.islice(named.items(), _MOST_TASKS))
    return [
        (name, _run_by([named.get(f"pre{name}"), task], runner, [each for each in named if each != name]))
        for name, task in named.items()
    ]


def _run_by(task: Any, runner: str, others: Sequence[str]) -> list[str]:
    """One that is only another task's name starts that task."""
    if isinstance(task, dict):
        task = [task.get(key) for key in table("tasks")["keys"].split()]
    if not isinstance(task, str):
        return [line for each in task for line in _run_by(each, runner, others)] if isinstance(task, list) else []
    several = " ".join(re.findall(_RUNS_SEVERAL, task))
    globs = dict.fromkeys(re.findall(r"[\w:*-]{1,100}", several.replace("npm:", "")) or [task.removeprefix("@")[:100]])
    started = [f"{runner} {name}" for glob in globs for name in fnmatch.filter(others, glob)]
    return started + _lines_of(re.sub(_RUNS_SEVERAL, "true ", task)) if several or not started else started


def _recipes(runner: str, text: str) -> Iterator[tuple[str, list[str]]]:
    """Of a makefile or a justfile."""
    text = text.replace("\\\n", " ")
    text = re.sub(r"(?m)^(?:ifn?eq|ifn?def|else|endif)\b.*\n", "", text)  # any branch may be the one that runs
    values = dict(re.findall(r"(?m)^(\w+) *[:?]?= *\"?([^\"#\n]{0,200})", text)) | {"MAKE": "make"}
    for _ in range(2):  # a value may name another
        text = re.sub(r"(?:\$[({]|\{\{ *)(\w+)(?: *\}\}|[)}])", lambda found: values.get(found[1], found[0]), text)
        text = text[:_MAX_BYTES]
    text = re.sub(r"(?m)^alias (\S+) *:=", r"\1:", re.sub(r"(?m)^ +", "\t", text))
    for names, needs, recipe in re.findall(TARGET, text):
        lines = [f"{runner} {each}" for each in needs.split() if re.fullmatch(r"\w[\w:-]*", each)]
        lines += _lines_of(re.sub(r"(?m)^\t[@+-]*", "", recipe))
        yield from dict.fromkeys(names.lstrip("@").split()[: None if runner == "make" else 1], lines).items()


def _lines_of(script: str) -> list[str]:
    lines = map(str.strip, script.replace("\\\n", " ").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def _tool_behind(command: Command) -> Command:
    """`pnpm eslint` runs `eslint`."""
    rest = command.text.partition(" ")[2].removeprefix("run ") if command.facts.package_scripts else ""
    return next(filter(_is_a_tool, parse(rest).commands[:1]), command)


@functools.lru_cache(maxsize=4096)
def _names(check: str) -> tuple[CommandPattern, ...]:
    """Without the paths of a tool, which are compared apart."""
    is_a_tool = any(map(_is_a_tool, parse(check).commands[:1]))
    found: list[CommandPattern] = []
    for pattern in spellings(check):
        words = (pattern.program, *(each for each in pattern.plain if not (is_a_tool and re.fullmatch(_PATH, each))))
        names = [text := shlex.join(words)]
        for row in table("tasks")["same"]:
            for old in (each for each in row.partition(" > ")[0].split("|") if f"{text} ".startswith(f"{each} ")):
                names += (new + text.removeprefix(old) for new in re.split(r"\|| > ", row))
        found += (each._replace(options=pattern.options) for name in names for each in spellings(name))
    return tuple(dict.fromkeys(found))


def _is_a_tool(command: Command) -> bool:
    return command.known_kind in ("check", "formatter", "build") and not command.facts.runs_tasks


def _paths(command: Command) -> list[str]:
    return [each for each in command.operands if re.fullmatch(_PATH, each)] if _is_a_tool(command) else []


def _lies_in(path: str, places: Iterable[str]) -> bool:
    """Either may be written from another folder."""
    path, *places = (posixpath.normpath(re.sub(r"\.\.\.$|\*.*", "", each)) for each in (path, *places))
    return any(each in _EVERYTHING or f"/{each}/" in f"/{path}/" or each.endswith(f"/{path}") for each in places)


def _runs_the_task(pattern: CommandPattern, command: Command) -> bool:
    """`make fmt lint` runs `make lint`."""
    is_among = "" in command.facts.runs_tasks and set(pattern.plain) <= set(command.operands)
    return is_among and bool(pattern._replace(plain=()).match(command))


def _runs_the_script(pattern: CommandPattern, command: Command) -> bool:
    """`./check.sh` and `bash check.sh` are one."""

    def bare(name: str, words: Sequence[str]) -> list[str]:
        is_started = words and not {"shell", "interpreter"}.isdisjoint(program(name).kind)
        return [posixpath.basename(words[0]), *words[1:]] if is_started else [name, *words]

    wanted, given = bare(pattern.program, pattern.plain), bare(command.program, command.operands)
    is_a_file = "." in wanted[0] or (given[0] != command.program and "/" in command.operands[0])
    return not pattern.options and is_a_file and given[: len(wanted)] == wanted
