"""A sentence gives a guard only where the rest of its file and the repository confirm it."""

import os
import re
from pathlib import Path

from cauterule_packs.documents.problems import Document
from cauterule_packs.git.process import Git
from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import PLAIN_COMMAND, as_check, reaches, sentences_of, worded
from cauterule_packs.rules.globs import is_under
from cauterule_packs.safety.project_scripts import tasks_in
from cauterule_packs.safety.secrets import is_secret_file
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.programs import program, program_name, table

_PROSE = ("!*.md", "!*.mdx", "!*.rst", "!*.adoc")
_TEMPLATES = ("!*.example", "!*.sample", "!*.template", "!*.dist", "!*.example.*")
_PUTTING_BACK = ("git restore", "git checkout")  # like clearing build output, that is no edit by hand
_MOST_PARTS = 6
_NO_STAND_IN = r"\bcd | (?:-C|-F|--filter|--prefix|--dir)\b|watch|bench|publish|release"  # it runs elsewhere, or less


def fitted(root: Path, file: InstructionFile, passage: Passage, policy: Document) -> Document | None:
    when = policy["when"]
    if "file" in when:
        return _on_files(root, policy)
    if "run" not in policy["do"]:
        return None if _has_another_use(file, passage, policy) else policy
    commands, tasks = policy["do"]["run"].split(" && "), tasks_in(root / file.folder) or tasks_in(root)
    checks = [each for command in commands for each in _one_by_one(as_check(command))]
    named = (each for each in when["if"].get("changed", ["*"]) if each not in _PROSE)
    changed = [each if re.fullmatch(r"\*[\w.]*", each) else _placed(root, each) for each in named]
    if not all(changed) or _is_qualified(file, passage, commands) or any(_is_opaque(root, c, tasks) for c in checks):
        return None
    ran, changed = [_has_run(each, tasks) for each in checks], _watched(changed, commands)
    edit = {"edit": _sample(changed[0] + "/" * (changed[0] == f"/{file.folder}"))}
    end = {"at": when["at"][0]} if "at" in when else {"command": when["command"][0]}
    return policy | {
        "when": {**when, "if": {"changed": changed, "not": {"all": ran} if ran[1:] else ran[0]}},
        "examples": {
            "fires": [{"steps": [edit], **end}],
            "silent": [{"steps": [edit, *({"command": each} for each in commands)], **end}],
        },
    }


def is_secret(glob: str) -> bool:
    return is_secret_file(_sample(glob)) or is_secret_file(glob.rstrip("*"))


def _on_files(root: Path, policy: Document) -> Document | None:
    when = dict(policy["when"])
    when["file"] = [each if is_secret(each) or each[0] == "!" else _placed(root, each) for each in when["file"]]
    when["file"] = globs = list(filter(None, when["file"]))
    if not (sample := next((_sample(each) for each in reversed(globs) if not each.startswith("!")), None)):
        return None
    if any("*" in each and is_secret(each) for each in globs):
        globs += _TEMPLATES
    if "by_hand" in when and any("migrat" in each for each in globs):
        return None  # it may mean only those that exist, and adding one is how a schema is changed
    if "by_hand" in when:
        is_output = all(Git(root).lookup("check-ignore", "--", _sample(each)) for each in globs)
        when["unless"] = {"command": [*_PUTTING_BACK, *["rm"] * is_output]}
    step = {"read": sample} if "tool" in when else {"edit": sample, "before": "a", "after": "b"}
    return policy | {"when": when, "examples": {"fires": [step]}}


def _placed(root: Path, glob: str) -> str:
    """People write a path from the folder that they have in mind. Empty if the repository does not show which."""
    glob, path, git = re.sub(r"^\*/", "**/", glob), glob.lstrip("/"), Git(root)
    files = git.paths("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    if "*" not in glob and (os.path.exists(root / path) or git.lookup("check-ignore", "--", path)):
        # An ignored `build/` is every package's, unless source folders have that name too.
        return f"/{glob}" if "/" not in glob[:-1] and any(is_under(name, [glob]) for name in files) else glob
    for each in (glob, f"**/{glob}"):
        if places := {name.partition(glob.strip("/"))[0] for name in files if is_under(name, [each])}:
            return each if len(places) == 1 or re.search(r"\*|gen|lock", glob) else ""
    # A whole folder, spelled as a glob, can be nothing but a path.
    return glob if re.fullmatch(r"\w[^*]*/\*\*", glob) or git.lookup("check-ignore", "--", _sample(glob)) else ""


def _remarks(file: InstructionFile) -> list[tuple[Passage, str, str]]:
    """Each command that the file names, with its place and what is said of it."""
    found = []
    for passage in file.passages:
        read = sentences_of(passage.words)
        clauses = (each for words in read.words for each in re.split(r"(?:[;,]| -) (?=use |run )", words))
        found += [(passage, each, words) for words in clauses for each in read.pieces(words)]
        for command, _, comment in (line.partition("#") for line in passage.code):
            found.append((passage, command.strip(), f"{comment.strip()} {passage.words}".lower()))
    return found


def _is_qualified(file: InstructionFile, passage: Passage, commands: list[str]) -> bool:
    """Whether the file also forbids or limits one, or offers something else in their place."""
    return any(
        other != passage and re.search(worded("qualifies"), words)
        if command in commands
        else other.headings == passage.headings and "&&" not in command and re.search(worded("shortcut"), words)
        for other, command, words in _remarks(file)
    )


def _has_another_use(file: InstructionFile, passage: Passage, policy: Document) -> bool:
    """Whether the file itself gives a longer command that the ban would stop."""
    banned, spared = policy.get("banned", []), policy["when"].get("unless", {}).get("command", [])
    return any(
        any(reaches(command, each) for each in banned) and not any(reaches(command, each) for each in spared)
        for other, command, words in (_remarks(file) if banned else ())
        if other != passage and command not in banned and not re.search(worded("qualifies"), words)
    )


def _is_opaque(root: Path, check: str, tasks: dict[str, list[str]]) -> bool:
    """Whether it is a task that we did not find, or one that we cannot read may run it."""
    name, files = program_name(check.split()[0]), table("wording")["task_files"]
    if own := [f":(glob)**/{file}" for file in files if name in files[file].split()]:
        return " " not in check or (not _task(check, tasks) and bool(Git(root).lookup("ls-files", "--", *own)))
    unread = table("wording")["unread_task_files"].split()
    is_a_runner = program(name).runs_tasks or name == "pre-commit"
    return not is_a_runner and bool(Git(root).lookup("grep", "-lwF", "-e", name, "--", *unread))


def _watched(globs: list[str], commands: list[str]) -> list[str]:
    """The changes that call for the checks: not those of another language, nor prose."""
    tools, files = table("wording")["tools_of"], table("wording")["source_files"]
    programs = {as_check(each).split()[0].rpartition("/")[2] for each in commands}
    language = next((each for each in tools if programs <= set(tools[each].split())), None)
    if globs == ["*"] and language and "test" not in " ".join(commands):  # tests read data and settings too
        return str(files[language]).split()
    is_named = all(re.search(r"\w*\.\w+$", each) for each in globs)
    return globs if is_named or re.search(worded("about_prose"), " ".join(globs + commands)) else [*globs, *_PROSE]


def _one_by_one(check: str) -> list[str]:
    return [f"make {each}" for each in check.split()[1:]] if re.fullmatch(r"make( \w[\w-]*)+", check) else [check]


def _essence(check: str) -> str:
    """Options and paths seldom make it another check, unless they pick the tests, or the task comes after them."""
    is_a_tool = any(each.known_kind in ("check", "formatter", "build") for each in parse(check).commands)
    head = re.split(r" (?:-|\S*[/.*]|src\b|tests\b)" if is_a_tool else " -", check)[0]
    facts = program(program_name(head))
    runs_more = " " not in head and (facts.runs_tasks or {"shell", "interpreter"} & facts.kind.keys())
    return check if runs_more or re.search(worded("picks_tests"), check) else head


def _task(check: str, tasks: dict[str, list[str]]) -> str:
    return next((task for task in tasks if reaches(task, _essence(check)) and reaches(check, task)), "")


def _has_run(check: str, tasks: dict[str, list[str]]) -> Document:
    """The check itself, a task that runs it, or all that it is made of."""
    names, lines = [_essence(check)], tasks.get(own := _task(check, tasks), [])
    others = {task: tasks[task] for task in tasks if task != own}
    parts = [as_check(line) for line in lines if not re.match("(?:echo|printf|rm|mkdir|chmod) ", line)]
    is_plain = not re.search(r"[$|;`]|\bcd ", " ".join(lines)) and all(
        each and re.fullmatch(PLAIN_COMMAND, _essence(each)) for each in parts
    )
    ways = [_has_run(each, others) for each in parts] if is_plain and len(parts) <= _MOST_PARTS else []
    here = {task: lines for task, lines in others.items() if not re.search(_NO_STAND_IN, " ".join([task, *lines]))}
    for name in names:  # it grows by the tasks that run each
        names += [task for task in here if task not in names and any(reaches(line, name) for line in here[task])]
    whole = {"ran": names if names[1:] else names[0]}
    return {"any": [whole, {"all": ways} if ways[1:] else ways[0]]} if ways else whole


def _sample(glob: str) -> str:
    """A path that it matches."""
    return re.sub(r"[*?]+", "a", re.sub(r"\[(.)[^\]]*\]", r"\1", glob)).lstrip("/") + "a" * glob.endswith("/")
