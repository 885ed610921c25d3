"""A sentence gives a guard only where the other instructions and the repository confirm it."""

import fnmatch
import functools
import re
from collections.abc import Iterable, Sequence

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import listed, reaches, sentences_of, worded
from cauterule_packs.instructions.tree import Tree, sample_of
from cauterule_packs.rules.tasks import Tasks, essence, parts_of, task_of
from cauterule_packs.safety.secrets import is_secret_file
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.programs import program, program_name, table

_NO_CODE = ("!*.md", "!*.mdx", "!*.rst", "!.git*")
_FORBIDS_RUNNING = rf"(?:never|do not|don't) (?:run|use) ({listed('[CPX]')})"
_TEMPLATES = ("!*.example", "!*.sample", "!*.template", "!*.dist", "!*.example.*")


def fitted(tree: Tree, file: InstructionFile, passage: Passage, policy: Document) -> Document | None:
    if "file" in policy["when"]:
        return _on_files(tree, passage, policy)
    if "run" in policy["do"]:
        return _on_checks(tree, file, passage, policy)
    files = [file, *(each for each in tree.instructions if each.name != file.name and not each.paths)]
    is_used = policy["do"]["guard"] == "deny" and any(_has_another_use(each, passage, policy) for each in files)
    return None if is_used else policy


def is_secret(glob: str) -> bool:
    return is_secret_file(sample_of(glob)) or is_secret_file(glob.rstrip("*"))


def _on_files(tree: Tree, passage: Passage, policy: Document) -> Document | None:
    when, near = policy["when"], re.findall(r"(?<![\w.-])[\w.-]++/[\w./-]*", _all_words(passage))
    near = [each for each in near if each not in when["file"]]
    placed = [each if is_secret(each) or each[0] == "!" else tree.placed(each, near) for each in when["file"]]
    globs = list(filter(None, placed))
    if "by_hand" in when:
        when = when | {"by_hand": "text"}
        # A ban on migrations may mean only those that exist, and adding one is how a schema is changed.
        spared = {
            each: tree.hand_written(each, "generat" in _all_words(passage).lower())
            for each in globs
            if "migrat" not in each
        }
        globs = [each for glob, own in spared.items() if own is not None for each in (glob, *(f"!/{x}" for x in own))]
    if not (sample := next((sample_of(each) for each in reversed(globs) if not each.startswith("!")), None)):
        return None
    globs += _TEMPLATES * any("*" in each and is_secret(each) for each in globs)
    step = {"read": sample} if "tool" in when else {"edit": sample, "before": "a", "after": "b"}
    return policy | {"when": when | {"file": globs}, "examples": {"fires": [step]}, "is_part": "" in placed}


def _on_checks(tree: Tree, file: InstructionFile, passage: Passage, policy: Document) -> Document | None:
    when, commands = policy["when"], policy["do"]["run"].split(" && ")
    checks, tasks = [essence(parse(each).commands[-1]) for each in commands], tree.tasks(file.folder)
    named = (each for each in when["if"].get("changed", ["*"]) if each not in _NO_CODE)
    changed = [each if re.fullmatch(r"\*[\w.]*", each) else tree.placed(each) for each in named]
    if not all(changed) or _is_qualified(file, passage, commands) or any(_is_opaque(tree, c, tasks) for c in checks):
        return None
    programs = [each.split()[0].removeprefix("./") for each in commands]
    if any(fnmatch.filter(programs, each) for each in _forbidden(tree)) or _has_another_form(file, checks):
        return None
    # Tests read data and settings too, and "every commit" leaves none of those out.
    is_for_all = "test" in " ".join(checks) and "every commit" in _all_words(passage).lower()
    if changed in (["*"], [f"/{file.folder}"]) and not (
        is_for_all or re.search(worded("about_prose"), " ".join(checks))
    ):
        changed = _sources(tree, file.folder, checks, tasks) or changed
    if not all(re.search(r"\w*\.\w+$", each) for each in changed):
        changed += _NO_CODE[-1:] if re.search(worded("about_prose"), " ".join(changed + checks)) else _NO_CODE
    ran = [{"ran": each} for each in dict.fromkeys(checks)]
    edit = {"edit": sample_of(changed[0] + "/" * (changed[0] == f"/{file.folder}"))}
    end = {"at": when["at"][0]} if "at" in when else {"command": when["command"][0]}
    return policy | {
        "when": {**when, "if": {"changed": changed, "not": {"all": ran} if ran[1:] else ran[0]}},
        "examples": {
            "fires": [{"steps": [edit], **end}],
            "silent": [{"steps": [edit, *({"command": each} for each in commands)], **end}],
        },
    }


def _sources(tree: Tree, folder: str, checks: list[str], tasks: Tasks) -> list[str]:
    """The files that call for the checks: those in their tools' languages, or else in any that the project uses."""
    reached = list(checks)
    for check in reached:  # it grows by the parts of each
        reached += [each for each in parts_of(check, tasks) if each not in reached]
    sources, tools = table("wording")["source_files"], table("wording")["tools_of"]

    def read_by(commands: Iterable[str]) -> list[str]:
        names = {program_name(each.partition(" ")[0]) for each in commands}
        return [glob for name in tools if names & set(tools[name].split()) for glob in sources[name].split()]

    of_tools = read_by(each for each in reached if not program(each.partition(" ")[0]).runs_tasks)
    found = tree.in_use(of_tools, folder) or of_tools or tree.in_use(read_by(reached), folder)
    if not found and tree.are_many(known := " ".join(sources.values()).split(), folder):
        found = tree.in_use(known, folder, share=1 / 5)
    return [f"{folder}/**/{each}" if folder else each for each in found]


def _all_words(passage: Passage) -> str:
    return " ".join([*passage.headings[-1:], *passage.leads, passage.words])


def _remarks(file: InstructionFile, naming: Sequence[str] = ("",)) -> list[tuple[Passage, str, str]]:
    """Each command that the file names, with its place and what is said of it. `naming` spares other passages."""
    found = []
    for passage in (each for each in file.passages if any(word in f"{each.words} {each.code}" for word in naming)):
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


@functools.lru_cache(maxsize=1)
def _forbidden(tree: Tree) -> set[str]:
    """The programs that any instruction bans, as where all must run in a container."""
    passages = (each.words for file in tree.instructions for each in file.passages if "`" in each.words)
    return {
        banned.removeprefix("./")
        for read in map(sentences_of, passages)
        for banned in read.pieces(" ".join(re.findall(_FORBIDS_RUNNING, ". ".join(read.words))))
        if " " not in banned
    }


def _has_another_form(file: InstructionFile, checks: list[str]) -> bool:
    """Whether the file also gives one with options in front, as for another folder, which would not count for it."""
    forms = {check: r" -.* ".join(map(re.escape, check.split(" ", 1))) for check in checks if " " in check}
    return any(
        re.fullmatch(form, command) and not reaches(command, check)
        for _, command, _ in _remarks(file, [f"{each.split()[0]} -" for each in forms])
        for check, form in forms.items()
    )


def _has_another_use(file: InstructionFile, passage: Passage, policy: Document) -> bool:
    """Whether the file gives another command that the ban would stop."""
    pushes = [f"git push origin {each}" for each in policy.get("on", ()) if "git push" in policy["when"]["command"]]
    banned, spared = policy.get("banned", pushes), policy["when"].get("unless", {}).get("command", [])
    return any(
        any(reaches(command, each) for each in banned) and not any(reaches(command, each) for each in spared)
        for other, command, words in _remarks(file, [each.split()[0] for each in banned])
        if other != passage and command not in passage.words and not re.search(worded("qualifies"), words)
    )


def _is_opaque(tree: Tree, check: str, tasks: Tasks) -> bool:
    """Whether it is a task that we did not find, or a task may run it in a way that we cannot read."""
    name, files = program_name(check.split()[0]), table("wording")["task_files"]
    if own := [file for file in files if name in files[file].split()]:
        return " " not in check or bool(tree.under(own) and not (task_of(check, tasks) or parts_of(check, tasks)))
    if program(name).runs_tasks or name in ("pre-commit", "prek"):
        return False
    head = re.split(" [-.]", check)[0]
    naming = (line for lines in tasks.values() for line in lines if re.search(rf"[=(]\W?{re.escape(head)}\b", line))
    unread = table("wording")["unread_task_files"].split()
    return any(not reaches(each, head) for each in naming) or tree.git.succeeds(
        "grep", "-qwF", "-e", name, "--", *unread
    )
