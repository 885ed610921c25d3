import hashlib
import itertools
from pathlib import Path

import click

from cauterule_packs.cli.common import at_most_one, readable_rules
from cauterule_packs.cli.output import json_option, note, say, say_json, say_some, warn
from cauterule_packs.cli.problems import annotation, no_command
from cauterule_packs.files import read_text
from cauterule_packs.git import diffs
from cauterule_packs.git.process import Git, operation_in_progress
from cauterule_packs.project import FOLDER, open_project
from cauterule_packs.rules.check import NOT_IN_A_DIFF, Broken, Checked, check
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.text import counted, one_line

_MOST_SHOWN = 20  # breaches of one rule
_MAX_MESSAGE_BYTES = 64 << 20  # with `git commit -v` it holds the diff
_UNSEEN = {"by_hand": "whether an edit was made by hand", "ran": "what was run", "read": "what was read"}


@click.command(
    "check",
    epilog="""\b
Examples:
  cauter check                 all that is not committed yet
  cauter check --staged        what the next commit would hold
  cauter check main..HEAD      a branch, with the message of each commit""",
)
@click.argument("revisions", metavar="[A..B]", required=False)
@click.option("--staged", is_flag=True, help="Check what is staged.")
@click.option(
    "--message-file", type=click.Path(path_type=Path), help="With --staged: the commit's message, as git passes it."
)
@click.option("--github", is_flag=True, help="Print the breaches as GitHub Actions annotations.")
@click.option("--gitlab", is_flag=True, help="Print them as a GitLab code quality report.")
@json_option
def command(
    revisions: str | None, staged: bool, message_file: Path | None, github: bool, gitlab: bool, as_json: bool
) -> int:
    """Apply the project's policies to a diff and its messages. Exits 1 if a `deny` is broken."""
    at_most_one(github=github, gitlab=gitlab, json=as_json)
    if (staged and revisions) or (message_file and not staged):
        raise click.UsageError("give a range or --staged, not both. --message-file goes with --staged.")
    project = open_project()
    git, rule_set = Git(project.root, keep_index=True), readable_rules(project)
    operation = operation_in_progress(project.git_dir) if staged else None
    if operation in ("a merge", "a rebase", "a cherry-pick", "a revert"):
        note(f"This commit is part of {operation}, and is left alone.")
        found = Checked([], {}, [])
    else:
        diff = diffs.of_range(git, revisions) if revisions else diffs.uncommitted(git, staged)
        found = check(rule_set.active, git, diff, _message(git, message_file) if message_file else None)
    if as_json:
        say_json({"breaches": [each.as_json() for each in found.broken], "undecided": list(found.undecided)})
    elif gitlab:
        say_json(list(map(_for_gitlab, found.broken)))
        for each in found.broken:
            note(f"{_rule_id(each)}: {_place(each)}: {one_line(each.firing.directive, 500)}")
    else:
        (_annotate if github else _print)(found.broken)
        _summarise(found, [rule for rule in rule_set.active if rule.guard])
    return 1 if rule_set.problems or any(each.firing.rule.guard == Guard.DENY for each in found.broken) else 0


def _message(git: Git, path: Path) -> str:
    text = read_text(path, _MAX_MESSAGE_BYTES).partition(" ------------------------ >8 ")[0]
    return git.run("stripspace", "--strip-comments", stdin=text.encode())


def _print(broken: list[Broken]) -> None:
    for name, group in itertools.groupby(sorted(broken, key=_rule_id), _rule_id):
        first, *_ = rows = list(group)
        level = first.firing.rule.guard
        say(
            no_command(f"{name} ({level}): {one_line(first.firing.directive, 500)}"),
            "red" if level == Guard.DENY else "yellow",
        )
        say_some([no_command(place) for place in map(_place, rows) if place], _MOST_SHOWN, "  ")


def _annotate(broken: list[Broken]) -> None:
    for each in broken:
        rule, (path, line, _) = each.firing.rule, each.breach or (None, None, None)
        text = f"{_place(each)}: {each.firing.directive}" if each.commit else each.firing.directive
        say(annotation(text, rule.id, rule.guard == Guard.DENY, path, line))


def _for_gitlab(broken: Broken) -> dict[str, object]:
    """It wants a file for each, so a breach that has none is put on the rules' folder."""
    rule, (path, line, _) = broken.firing.rule, broken.breach or (FOLDER, None, None)
    return {
        "description": broken.firing.directive,
        "check_name": rule.id,
        "fingerprint": hashlib.sha256(f"{rule.id} {_place(broken)}".encode()).hexdigest(),
        "severity": "major" if rule.guard == Guard.DENY else "minor",
        "location": {"path": path, "lines": {"begin": line or 1}},
    }


def _summarise(found: Checked, guards: list[Rule]) -> None:
    doubts = {name: reason for name, reason in found.undecided.items() if reason != NOT_IN_A_DIFF}
    doubts |= {rule.id: "by_hand" for rule in guards if rule.by_hand and rule.id in found.undecided}
    for name, reason in doubts.items():
        tell, why = warn if ": " in reason else note, f"cannot settle this condition of it: {one_line(reason, 300)}"
        why = f"does not show {_UNSEEN[reason]} (`{reason}` in its file)" if reason in _UNSEEN else why
        tell(no_command(f"{name} is skipped, as a diff {why}."))
    checked = len(guards) - len(found.undecided)
    if not (checked or found.broken):
        hooks = " The hooks still apply the rules to agents." if guards else ""
        more = "" if doubts else " For policies on files and messages: cauter new --help"
        note(f"Nothing was checked, as no policy here can be judged from a diff.{hooks}{more}")
        return
    breaches = counted(len(found.broken), "breach", "breaches") if found.broken else "no breaches"
    say(f"{counted(checked, 'policy', 'policies')} checked: {breaches}.", None if found.broken else "green")


def _place(broken: Broken) -> str:
    if broken.commit:
        return f"commit {broken.commit[:10]}"
    return f"{broken.breach}{': ' * bool(broken.breach.text)}{one_line(broken.breach.text)}" if broken.breach else ""


def _rule_id(broken: Broken) -> str:
    return broken.firing.rule.id
