"""A sentence gives a guard only where the other instructions and the repository confirm it."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import reaches, worded
from cauterule_packs.instructions.tree import Tree, sample_of
from cauterule_packs.rules.tasks import Tasks, essence, parts_of, task_of
from cauterule_packs.safety.secrets import is_secret_file
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.programs import program, program_name, table

_NO_CODE = ("!*.md", "!*.mdx", "!*.rst", "!.git*")
_OWN_SCRIPT = r"(?:\./)?(?:scripts?|tools)/[\w./-]+\w|\./[\w-]+(?:\.sh)?"
_FEW_FILES = 20  # a project with no more may not have written all that its instructions name
_TEMPLATES = ("!*.example", "!*.sample", "!*.template", "!*.dist", "!*.example.*")


def fitted(tree: Tree, file: InstructionFile, passage: Passage, policy: Document) -> Document | None:
    if "file" in policy["when"]:
        return _on_files(tree, file, passage, policy)
    if "run" in policy["do"]:
        return _on_checks(tree, file, passage, policy)
    when = policy["when"]
    pushes = [f"git push origin {each}" for each in policy.get("on", ()) if "git push" in when["command"]]
    banned, spared = policy.get("banned", pushes), when.get("unless", {}).get("command", [])
    if tree.under([lock for name, lock in table("wording")["lock_files"].items() if name in banned]):
        return None  # a part of the project may still use it
    is_used = policy["do"]["guard"] == "deny" and tree.remarks(file).gives(file, passage, banned, spared)
    return None if is_used else policy


def is_secret(glob: str) -> bool:
    return is_secret_file(sample_of(glob)) or is_secret_file(glob.rstrip("*"))


def _on_files(tree: Tree, file: InstructionFile, passage: Passage, policy: Document) -> Document | None:
    when, near = policy["when"], re.findall(r"(?<![\w.-])[\w.-]++/[\w./-]*", _all_words(passage))
    near = [each for each in near if each not in when["file"]]
    placed = [each if is_secret(each) or each[0] == "!" else tree.placed(each, near) for each in when["file"]]
    placed = ["" if _is_meant_nearby(each, passage) else each for each in placed]
    globs = list(filter(None, placed))
    if "tool" not in when and "new" not in when and tree.remarks(file).orders_an_edit(passage, globs):
        return None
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
    remarks = tree.remarks(file)
    if (
        not all(changed)
        or any(_is_meant_nearby(each, passage) for each in changed)
        or remarks.limits(file, passage, commands)
    ):
        return None
    if not all(_can_run_in(tree, file.folder, each) for each in commands):
        return None
    if any(_is_opaque(tree, each, tasks) or remarks.has_another_form(file, passage, each) for each in checks):
        return None
    # Tests read data and settings too, and "every commit" leaves none of those out.
    is_for_all = "test" in " ".join(checks) and "every commit" in _all_words(passage).lower()
    whole = re.fullmatch(r"\*|/?([\w./-]+?)(?:/|/\*\*|/\*\*/\*)?", " ".join(changed))
    folder = (whole and whole[1]) or ""
    is_a_folder = whole and (tree.git.folder / folder).is_dir()
    is_about_prose = all(re.search(worded("about_prose"), each) for each in checks)
    if is_a_folder and not (is_for_all or is_about_prose):
        changed = _sources(tree, folder, checks, tasks) or changed
        if folder and not tree.under([*changed, *_NO_CODE]):  # such a folder describes code that lies elsewhere
            return None
    if not all(re.search(r"\w*\.\w+$", each) for each in changed):
        changed += _NO_CODE[-1:] if is_about_prose or re.search(worded("about_prose"), " ".join(changed)) else _NO_CODE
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
    """The files in the languages of the checks' tools. Empty if those do not show what is looked at."""
    reached = list(checks)
    for check in reached:  # it grows by the parts of each
        reached += [each for each in parts_of(check, tasks) if each not in reached]
    sources, tools = table("wording")["source_files"], table("wording")["tools_of"]

    def read_by(commands: Iterable[str]) -> list[str]:
        names = {program_name(each.partition(" ")[0]) for each in commands}
        return [glob for name in tools if names & set(tools[name].split()) for glob in sources[name].split()]

    of_tools = read_by(each for each in reached if not program(each.partition(" ")[0]).runs_tasks)
    of_runners = read_by(reached) if re.search(worded("checks_code"), " ".join(checks)) else []
    found = tree.in_use(of_tools, folder) or of_tools or tree.in_use(of_runners, folder)
    return [f"{folder}/**/{each}" if folder else each for each in found]


def _is_meant_nearby(glob: str, passage: Passage) -> bool:
    """Beside a folder, "`.md` files" may be only those in it."""
    return bool(
        re.fullmatch(r"\*\.\w+", glob) and f"`{glob[1:]}`" in passage.words and re.search(r"`\S+/", passage.words)
    )


def _all_words(passage: Passage) -> str:
    return " ".join([*passage.headings[-1:], *passage.leads, passage.words])


def _can_run_in(tree: Tree, folder: str, command: str) -> bool:
    """Not if its script is gone, or if its tool's project lies in another folder."""
    words, manifests = command.split(), table("wording")["manifests"]
    scripts = [each.removeprefix("./") for each in words[:2] if re.fullmatch(_OWN_SCRIPT, each)]
    own = [glob for globs in manifests if words[0] in manifests[globs].split() for glob in globs.split()]
    places = {PurePosixPath(each).parent for each in tree.under(own)}
    here = (PurePosixPath(folder), *PurePosixPath(folder).parents)
    is_gone = any(not any((tree.git.folder / place / each).exists() for place in here) for each in scripts)
    return not (is_gone and tree.files[_FEW_FILES:]) and not (places and places.isdisjoint(here))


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
