"""A required step gives a guard only where we can tell that it has run, and which changes call for it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from cauterule_packs.documents.problems import Document
from cauterule_packs.git.process import Git
from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.sentences import reaches, worded
from cauterule_packs.instructions.tree import Tree, sample_of
from cauterule_packs.rules.tasks import Tasks, essence, parts_of, task_of
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.programs import program, program_name, table

_NO_CODE = ("!*.md", "!*.mdx", "!*.rst", "!.git*")
_OWN_PATH = r"(?!.*\.\.\.|(?:\./)?(?:vendor|node_modules|\.?venv)/)[\w.][\w.-]*/[\w./-]*"
_FEW_FILES = 20  # a project with no more may not have written all that its instructions name
_PLAIN_LENGTH = 300  # a longer passage may say what a check of the project's own is for


def fitted_step(tree: Tree, file: InstructionFile, passage: Passage, policy: Document) -> Document | None:
    when, commands, remarks = policy["when"], policy["do"]["run"].split(" && "), tree.remarks(file)
    checks, tasks = [essence(parse(each).commands[-1]) for each in commands], tree.tasks(file.folder)
    if remarks.limits(file, passage, commands) or not all(_can_run_in(tree, file.folder, each) for each in commands):
        return None
    if any(_is_opaque(tree, each, tasks) or remarks.has_another_form(passage, each) for each in checks):
        return None
    if is_left_to_a_hook(tree.git, when.get("at", ()), policy["do"]["run"]):
        return None
    if not (changed := _calling_for(tree, passage, when["if"].get("changed", ["*"]), checks, tasks)):
        return None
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


def _calling_for(tree: Tree, passage: Passage, named: list[str], checks: list[str], tasks: Tasks) -> list[str]:
    """The files whose change calls for the checks. Empty if that is unclear."""
    changed = [each if re.fullmatch(r"\*[\w.]*", each) else tree.placed(each) for each in named if each not in _NO_CODE]
    if not all(changed) or any(map(passage.narrows, changed)):
        return []
    # Tests read data and settings too, and "every commit" leaves none of those out.
    is_for_all = "test" in " ".join(checks) and "every commit" in passage.in_context.lower()
    is_about_prose = all(re.search(worded("about_prose"), each) for each in checks)
    whole = re.fullmatch(r"\*|/?([\w./-]+?)(?:/|/\*\*|/\*\*/\*)?", " ".join(changed))
    if whole and (tree.git.folder / (folder := whole[1] or "")).is_dir() and not (is_for_all or is_about_prose):
        sources = _sources(tree, folder, checks, tasks)
        changed = sources or changed
        is_elsewhere = folder and not tree.under([*changed, *_NO_CODE])  # the folder only describes the code
        if is_elsewhere or (not sources and len(passage.words) > _PLAIN_LENGTH):
            return []
    if all(re.search(r"\w*\.\w+$", each) for each in changed):
        return changed
    return [*changed, *_NO_CODE[-1 if is_about_prose or re.search(worded("about_prose"), " ".join(changed)) else 0 :]]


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
    found = tree.in_use(of_tools, folder) or of_tools
    if not found and re.search(worded("checks_code"), " ".join(checks)):
        in_use = tree.in_use(" ".join(sources.values()).split(), folder)
        found = in_use if set(in_use) <= set(read_by(reached)) else []  # a runner may start another language's tools
    return [f"{folder}/**/{each}" if folder else each for each in found]


def _can_run_in(tree: Tree, folder: str, command: str) -> bool:
    """Instructions go stale. Its paths and its tool's project must be there, or else some file must name the tool."""
    words, wording = command.split(), table("wording")
    here, name = (PurePosixPath(folder), *PurePosixPath(folder).parents), program_name(words[0])
    projects = wording["manifests"] | wording["task_files"]
    own = [glob for globs, names in projects.items() if name in names.split() for glob in globs.split()]
    places = {PurePosixPath(each).parent for each in tree.under(own)}
    if not places and len(tree.files) <= _FEW_FILES:
        return True
    paths = [each for each in words if re.fullmatch(_OWN_PATH, each)]
    if not all(any((tree.git.folder / place / each).exists() for place in here) for each in paths):
        return False
    if own or set(words[:2]) & set(paths):
        return not (own and places.isdisjoint(here))
    return tree.git.succeeds("grep", "-qiwFI", "-e", name, "--", ":!*.md", ":!*.mdc")


def is_left_to_a_hook(git: Git, moments: Sequence[str], line: str) -> bool:
    """Whether it only formats before a commit, as the project's own hook does. A stop would have it done twice."""
    only_formats = [*moments] == ["commit"] and all(re.search(worded("formats"), each) for each in line.split("&&"))
    hooks = table("wording")["commit_hooks"].split()
    return only_formats and git.succeeds("grep", "-qiE", "-e", worded("formats"), "--", *hooks)


def _is_opaque(tree: Tree, check: str, tasks: Tasks) -> bool:
    """Whether it is a task that we did not find, or a task may run it in a way that we cannot read."""
    name, files = program_name(check.split()[0]), table("wording")["task_files"]
    if own := [file for file in files if name in files[file].split()]:
        return " " not in check or bool(tree.under(own) and not (task_of(check, tasks) or parts_of(check, tasks)))
    if program(name).runs_tasks or name in ("pre-commit", "prek"):
        return False
    is_known = program(name).is_known or name in " ".join(table("wording")["tools_of"].values()).split()
    if check.startswith("go run ") or (not is_known and re.match(r"\S+ [\w:-]+(?: |$)", check)):
        return True  # a runner of the project's own, whose other commands may do the same
    head = re.split(" [-.]", check)[0]
    naming = (line for lines in tasks.values() for line in lines if re.search(rf"[=(]\W?{re.escape(head)}\b", line))
    unread = table("wording")["unread_task_files"].split()
    return any(not reaches(each, head) for each in naming) or tree.git.succeeds(
        "grep", "-qwF", "-e", name, "--", *unread
    )
