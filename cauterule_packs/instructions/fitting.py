"""A guard as its sentence gives it, fitted to what the rest of the file and the repository say."""

import re
from collections.abc import Iterator
from pathlib import Path

from cauterule_packs.documents.problems import Document
from cauterule_packs.git.process import Git
from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import PLAIN_COMMAND, as_check, reaches, sentences_of, worded
from cauterule_packs.safety.project_scripts import tasks_in
from cauterule_packs.shell.programs import program, program_name, table

_PROSE = ("!*.md", "!*.mdx", "!*.rst", "!*.adoc")
_MOST_OTHERS = 6
_NO_STAND_IN = r"\bcd | (?:-C|-F|--filter|--prefix|--dir)\b|watch|bench|publish|release"  # it runs elsewhere, or less


def fitted(root: Path, file: InstructionFile, passage: Passage, policy: Document) -> Document:
    """Its `when` and its examples."""
    when = policy["when"]
    if "file" in when:
        globs = when["file"] if "tool" in when else [_placed(root, each) for each in when["file"]]
        sample = next(_sample(each) for each in reversed(globs) if not each.startswith("!"))
        step = {"read": sample} if "tool" in when else {"edit": sample, "before": "a", "after": "b"}
        return {"when": {**when, "file": globs}, "examples": {"fires": [step]}}
    if "run" not in policy["do"]:
        return {}
    commands, tasks = policy["do"]["run"].split(" && "), tasks_in(root / file.folder) or tasks_in(root)
    shortcuts = [each for each in _shortcuts(file, passage) if each not in commands]
    written = [each for command in commands for each in _one_by_one(as_check(command))]
    checks = list(map(_without_options, written))
    checks = checks if len(set(checks)) == len(checks) else written
    ran = [_has_run(each, tasks, shortcuts) for each in checks]
    changed = _watched([_placed(root, each) for each in when["if"].get("changed", ["*"])], commands)
    edit = {"edit": _sample(changed[0] + "/" * (changed[0] == f"/{file.folder}"))}
    end = {"at": when["at"][0]} if "at" in when else {"command": when["command"][0]}
    return {
        "when": {**when, "if": {"changed": changed, "not": {"all": ran} if ran[1:] else ran[0]}},
        "examples": {
            "fires": [{"steps": [edit], **end}],
            "silent": [{"steps": [edit, *({"command": each} for each in commands)], **end}],
        },
    }


def _placed(root: Path, glob: str) -> str:
    """People write a path from the folder that they have in mind, and a glob with no slash matches at any depth."""
    folder, _, name = glob.rpartition("**/")
    if re.search(r"[*?\[]|^[/!~]|\.\./", folder + name) or not name:
        return glob
    pattern, path = f":(glob){folder}**/{name.rstrip('/')}", folder + name
    tracked = (Git(root).lookup("ls-files", "-z", "--", pattern, f"{pattern}/**") or "").split("\0")[:-1]
    is_there = (root / path).exists() or any(each.startswith(path) for each in tracked)
    if "/" in name[:-1]:
        return f"{folder}**/{name}" if tracked and not is_there else glob
    # An ignored `build/` is not the source folder of that name further down.
    return f"/{path}" if is_there or (tracked and Git(root).lookup("check-ignore", path)) else glob


def _watched(globs: list[str], commands: list[str]) -> list[str]:
    """The changes that call for the checks: not those of another language, nor prose."""
    globs = [each for each in globs if each not in _PROSE]
    tools, files = table("wording")["tools_of"], table("wording")["source_files"]
    programs = {as_check(each).split()[0].rpartition("/")[2] for each in commands}
    if globs == ["*"] and (language := next((each for each in tools if programs <= set(tools[each].split())), None)):
        return str(files[language]).split()
    is_named = all(re.search(r"\w*\.\w+$", each) for each in globs)
    return globs if is_named or re.search(worded("about_prose"), " ".join(globs + commands)) else [*globs, *_PROSE]


def _one_by_one(check: str) -> list[str]:
    return [f"make {each}" for each in check.split()[1:]] if re.fullmatch(r"make( \w[\w-]*)+", check) else [check]


def _without_options(check: str) -> str:
    """They seldom make it another check, unless the task or the script comes after them."""
    head = check.partition(" -")[0]
    facts = program(program_name(head))
    return check if " " not in head and (facts.runs_tasks or {"shell", "interpreter"} & facts.kind.keys()) else head


def _has_run(check: str, tasks: dict[str, list[str]], shortcuts: list[str]) -> Document:
    """The check itself, a task that runs it, or all that it is made of."""
    here = {name: lines for name, lines in tasks.items() if not re.search(_NO_STAND_IN, " ".join([name, *lines]))}
    names = [check]
    for name in names:  # it grows by the tasks that run each
        callers = (task for task, lines in here.items() if any(reaches(line, name) for line in lines))
        names += [task for task in callers if task not in names][: _MOST_OTHERS - len(names)]
    parts = next((lines for task, lines in tasks.items() if reaches(task, check) and reaches(check, task)), [])
    is_plain = all(re.fullmatch(PLAIN_COMMAND, each) and not each.startswith("cd ") for each in parts)
    parts = list(map(as_check, parts)) if is_plain and len(parts) <= _MOST_OTHERS else []
    names = list(dict.fromkeys([*names, *map(as_check, shortcuts), *(() if parts[1:] else parts)]))
    whole = {"ran": names if names[1:] else check}
    return {"any": [whole, {"all": [{"ran": each} for each in parts]}]} if parts[1:] else whole


def _shortcuts(file: InstructionFile, passage: Passage) -> Iterator[str]:
    """The commands that its section offers for all its checks at once."""
    for other in (each for each in file.passages if each.headings == passage.headings):
        inline = [(each, other.words) for each in sentences_of(other.words).commands]
        for command, remark in (*inline, *(f"{line} #{other.words}".partition("#")[::2] for line in other.code)):
            if re.search(worded("shortcut"), remark.lower()) and re.fullmatch(PLAIN_COMMAND, command.strip()):
                yield command.strip()


def _sample(glob: str) -> str:
    """A path that it matches."""
    return re.sub(r"[*?]+", "a", re.sub(r"\[(.)[^\]]*\]", r"\1", glob)).lstrip("/") + "a" * glob.endswith("/")
