"""A sentence gives a guard only where the other instructions and the repository confirm it."""

import re

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.checks import fitted_step
from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.tree import Tree, sample_of
from cauterule_packs.safety.secrets import is_secret_file
from cauterule_packs.shell.programs import table

_TEMPLATES = ("!*.example", "!*.sample", "!*.template", "!*.dist", "!*.example.*")


def fitted(tree: Tree, file: InstructionFile, passage: Passage, policy: Document) -> Document | None:
    if "file" in policy["when"]:
        return _on_files(tree, file, passage, policy)
    if "run" in policy["do"]:
        return fitted_step(tree, file, passage, policy)
    when = policy["when"]
    pushes = [f"git push origin {each}" for each in policy.get("on", ()) if "git push" in when["command"]]
    banned, spared = policy.get("banned", pushes), when.get("unless", {}).get("command", [])
    if tree.under([lock for name, lock in table("wording")["lock_files"].items() if name in banned]):
        return None  # a part of the project may still use it
    is_used = policy["do"]["guard"] == "deny" and tree.remarks(file).gives(passage, banned, spared)
    return None if is_used else policy


def is_secret(glob: str) -> bool:
    return is_secret_file(sample_of(glob)) or is_secret_file(glob.rstrip("*"))


def _on_files(tree: Tree, file: InstructionFile, passage: Passage, policy: Document) -> Document | None:
    when, near = policy["when"], re.findall(r"(?<![\w.-])[\w.-]++/[\w./-]*", passage.in_context)
    near = [each for each in near if each not in when["file"]]
    placed = [each if is_secret(each) or each[0] == "!" else tree.placed(each, near) for each in when["file"]]
    placed = ["" if passage.narrows(each) else each for each in placed]
    globs = list(filter(None, placed))
    if "tool" not in when and "new" not in when and tree.remarks(file).orders_an_edit(passage, globs):
        return None
    if "by_hand" in when:
        when = when | {"by_hand": "text"}
        # A ban on migrations may mean only those that exist, and adding one is how a schema is changed.
        spared = {
            each: tree.hand_written(each, "generat" in passage.in_context.lower())
            for each in globs
            if "migrat" not in each
        }
        globs = [each for glob, own in spared.items() if own is not None for each in (glob, *(f"!/{x}" for x in own))]
    if not (sample := next((sample_of(each) for each in reversed(globs) if not each.startswith("!")), None)):
        return None
    globs += _TEMPLATES * any("*" in each and is_secret(each) for each in globs)
    step = {"read": sample} if "tool" in when else {"edit": sample, "before": "a", "after": "b"}
    return policy | {"when": when | {"file": globs}, "examples": {"fires": [step]}, "is_part": "" in placed}
