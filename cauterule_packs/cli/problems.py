"""Problems in files, for a terminal and for GitHub Actions."""

from collections.abc import Iterable

from cauterule_packs.cli.output import say
from cauterule_packs.documents.load import Problem
from cauterule_packs.documents.problems import WARNING


def print_problems(problems: Iterable[Problem]) -> None:
    for each in problems:
        line = f"{each.path}:{each.line}: {each.severity}: {each.message} [{each.code}]"
        say(no_command(" ".join(line.split())), "yellow" if each.severity == WARNING else "red")


def print_annotations(problems: Iterable[Problem]) -> None:
    for each in problems:
        say(annotation(each.message, each.code, each.severity != WARNING, each.path, each.line))


def annotation(message: str, title: str, is_error: bool, path: str | None, line: int | None) -> str:
    fields = {"file": path, "line": line, "title": title}
    given = (
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in fields.items()
        if value
    )
    return f"::{'error' if is_error else 'warning'} {','.join(given)}::{_escaped(no_command(message))}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def no_command(line: str) -> str:
    """GitHub's runner obeys `::` at the start of a line, and its older `##[` anywhere."""
    return ("./" if line.startswith("::") else "") + line.replace("##[", "## [")
