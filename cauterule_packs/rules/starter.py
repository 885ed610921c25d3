"""A new rule file. It is a small rule that works, so that its author edits from a pass."""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.errors import CauterError
from cauterule_packs.files import write_atomically
from cauterule_packs.project import FOLDER, User, open_project
from cauterule_packs.rules.files import SCHEMA_COMMENT, manifest_in, rule_files
from cauterule_packs.rules.rule import name_problem
from cauterule_packs.rules.tasks import commands_that_test

POLICIES = {
    "never-run": "never run `npm publish`",
    "use-instead": "use `uv pip`, not `pip`",
    "never-push-on": "never push on main",
    "never-edit": "never edit gen/ by hand",
    "never-read": "never read .env",
    "never-create": "no new Markdown files in the root",
    "never-add": "add no `@ts-ignore`",
    "must-contain": "each source file has a licence header",
    "never-install": "do not depend on moment",
    "run-before": "run the tests before a commit",
    "run-before-finish": "run the checks before saying that it is done",
    "change-together": "a change to the schema needs a migration",
    "read-first": "read the guide before changing src/auth/",
    "commit-message": "a commit message starts with its type",
    "branch-name": "a branch is called feature/NAME or fix/NAME",
    "never-call": "drop no table through an MCP server",
}

_STARTERS = Path(__file__).with_name("starters")  # in each, `ID` stands for the new rule's id
_USUAL_TESTS = ("pytest", "npm test", "make test", "go test", "cargo test")


class Started(NamedTuple):
    path: Path  # from the working folder, unless it is a personal rule's
    tests: list[str]  # the project's own test commands, if the rule names them
    is_in_project: bool  # and not a pack's or a personal one


def start_rule(name: str, policy: str | None = None, personal: bool = False) -> Started:
    if problem := name_problem(name):
        raise CauterError(f"`{name}` {problem}")
    here = Path.cwd()
    pack = next((each for each in (here, here.parent) if manifest_in(each)), None)
    if personal:
        folder = User().rules_folder
    else:
        folder = pack / "rules" if pack and FOLDER not in pack.parts else open_project().rules_folder
    shown = Path if personal else lambda path: Path(os.path.relpath(path))
    if taken := next((each for each in rule_files(folder) if each.stem.lower() == name.lower()), None):
        raise CauterError(f"{shown(taken)} exists already (case is ignored). Edit it, or choose another id.")
    has_schema = (folder.parent / "schemas" / "rule.schema.json").is_file()
    is_plain = name[0].isalpha() and name.lower() not in ("true", "false", "null")
    head, _, rest = (_STARTERS / f"{policy or 'failure'}.yaml").read_text(encoding="utf-8").partition("id: ID")
    is_in_project = folder.parent.name == FOLDER
    tests = commands_that_test(folder.parent.parent) if "TESTS" in rest and is_in_project else []
    words = {"ID": name, "TESTS": ", ".join(tests or _USUAL_TESTS), "TEST": (tests or _USUAL_TESTS)[0]}
    words["WHICH"] = f" with `{tests[0]}`" if tests else ""
    rest = re.sub("|".join(words), lambda found: words[found[0]], rest)
    text = f"{head}id: {name if is_plain else json.dumps(name)}{rest}"
    write_atomically(folder / f"{name}.yaml", (SCHEMA_COMMENT if has_schema else "") + text)
    return Started(shown(folder / f"{name}.yaml"), tests, is_in_project)
