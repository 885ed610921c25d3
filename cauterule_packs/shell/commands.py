"""How two commands of a run relate, and what part a command plays in a repair."""

import posixpath
import re
from collections.abc import Iterable

from cauterule_packs.shell.command import CHECK_WORD, Command
from cauterule_packs.shell.programs import program_name, words

# They change how much is printed or asked, not what is done.
QUIET_OPTIONS = frozenset(("-q", "--quiet", "-s", "--silent", "-v", "--verbose", "-y", "--yes", "--no-pager"))

_LOOKUP_OPTIONS = frozenset(("--version", "-h", "--list"))
_GIT_EDITS = frozenset({"apply", "checkout", "restore", "stash", "reset", "revert", "cherry-pick"})


def spelled_program(command: Command) -> str:
    """As written, for `python3` is not `python` when one is missing. A leading `./` makes no difference."""
    word = command.words[0].value
    return posixpath.normpath(word) if "/" in word else word


def options(command: Command) -> set[str]:
    return {value for value in command.arguments if value.startswith("-")}


def related(one: str, other: str) -> bool:
    """The same operand, or one that narrows the other: `tests/a.py` and `tests/a.py::test_b`."""
    short, long = sorted((one.removeprefix("./").rstrip("/"), other.removeprefix("./").rstrip("/")), key=len)
    return short == long or (bool(short) and long.startswith((f"{short}::", f"{short}/")))


def all_related(some: Iterable[str], others: list[str]) -> bool:
    return all(any(related(one, other) for other in others) for one in some)


def is_retry(failed: Command, later: Command) -> bool:
    return (
        spelled_program(failed) == spelled_program(later)
        and (failed.operands == later.operands or _both_push(failed, later))
        and options(failed) ^ options(later) <= QUIET_OPTIONS
        and set(failed.assignments) == set(later.assignments)
        and failed.prefix.count("sudo") == later.prefix.count("sudo")
    )


def _both_push(failed: Command, later: Command) -> bool:
    """`git push` and `git push origin topic` are mostly the same push."""
    shorter = min(len(each.operands) for each in (failed, later))
    return failed.head == later.head == ["git", "push"] and shorter == 1


def is_same_task(failed: Command, later: Command) -> bool:
    """Whatever its options. Two scripts have one head, `python`, and are two tasks."""
    if failed.head != later.head:
        return False
    facts = failed.facts
    runs_scripts = facts.is_interpreter or facts.is_shell or "" in facts.runs_a_package
    return not runs_scripts or _first_operands(failed) == _first_operands(later)


def _first_operands(command: Command) -> list[str]:
    subcommands = [word for word in command.head[1:] if word != "-m"]
    return command.operands[len(subcommands) :][:2]


def syncs_with_remote(command: Command) -> bool:
    """The remote and branch that it names belong to one run."""
    return command.head in (["git", "pull"], ["git", "fetch"])


def is_lookup(command: Command) -> bool:
    """Whether the agent seems to be finding something out. `Command.only_looks` says what is sure to change nothing."""
    if command.program in ("export", "unset") and not command.is_project_script:
        return False
    if command.program == "cd":  # an absolute path is mostly the agent making sure of where it stands
        return not re.fullmatch(r"\w[\w./-]*", " ".join(command.arguments))
    if not command.does_work or command.substituted or command.is_dry_run:
        return True
    if command.fits(command.facts.looks) and not command.is_project_script and not command.facts.sets_scene:
        return True
    return not _LOOKUP_OPTIONS.isdisjoint(command.arguments) or not words("looking").isdisjoint(command.head[1:])


def stands_in_for(failed: Command, words: list[str], could_not_start: bool) -> bool:
    """Whether these words can be the same task done another way. Whatever an agent runs next will often succeed."""
    task = posixpath.basename(failed.head[-1])
    names = [program_name(word) for word in words]
    if "install" in words and "install" not in failed.arguments:
        return False
    if not could_not_start:
        return task in names and failed.program in names
    if task in names:
        return True
    if any(_is_variant(task, name) for name in names):
        return True
    shares_operand = any(all_related([word], words) for word in failed.operands)
    return shares_operand and (failed.kind == "check") == any(re.fullmatch(CHECK_WORD, name) for name in names[:4])


def _is_variant(one: str, other: str) -> bool:
    """As `test` is of `tests` and of `pytest`."""
    short, long = sorted((one, other), key=len)
    return len(short) > 3 and short in long


def written_files(command: Command) -> list[str]:
    targets = [each.target for each in command.redirects if each.operator in (">", ">>", ">|")]
    if command.program == "tee":
        targets += command.operands
    return [target for target in targets if not target.startswith("/dev/") and not target.endswith((".log", ".out"))]


def edits_files(command: Command, failed_program: str) -> bool:
    """An edit made through the shell. Stashing and restoring are edits too, unless it was git that failed."""
    if written_files(command) or command.known_kind == "editor":
        return True
    if command.facts.is_interpreter:
        return re.search(r"\.write|writeFile", command.code) is not None
    if command.program == "git" and failed_program != "git":
        return not _GIT_EDITS.isdisjoint(command.operands[:1])
    return False


def is_generator(command: Command) -> bool:
    """A program whose output is saved, as in `./gen.py > table.c`. Saving text from `echo` or `cat` is an edit."""
    return (
        command.does_work
        and not edits_files(command._replace(redirects=()), command.program)
        and not any(each.operator == "<<" for each in command.redirects)
    )
