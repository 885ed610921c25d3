"""When an agent applies a rule file, as its front matter says."""

import re
from typing import NamedTuple

FRONT_MATTER = re.compile(r"(?s)---[ \t]*\n(?=[\w-]+:)(.*?)\n---[ \t]*(?:\n|\Z)")

_EVERYWHERE = {"**", "**/*", "*"}


class Scope(NamedTuple):
    paths: tuple[str, ...] = ()
    condition: str = ""  # for a file that the agent reads only for some tasks


def scope_of(front_matter: str, file_name: str) -> Scope:
    """Line by line: some agents' front matter is not YAML, and lists, quotes and commas all occur."""
    mode = _value(front_matter, "trigger")
    if _value(front_matter, "alwaysApply").lower() == "true" or mode == "always_on":
        return Scope()
    globs = _globs(front_matter)
    if globs and mode not in ("model_decision", "manual"):
        return Scope(() if _EVERYWHERE & set(globs) else globs)
    # With no paths, some agents apply a rule always, and others wait to be asked.
    if not (mode or _value(front_matter, "alwaysApply") or file_name.endswith((".mdc", ".instructions.md"))):
        return Scope()
    if (description := _value(front_matter, "description").rstrip(".")) and mode != "manual":
        return Scope(condition=f"When this applies ({description})")
    return Scope(condition=f"When asked to follow the {file_name.partition('.')[0]} rule")


def _field(front_matter: str, names: str) -> str:
    found = re.search(rf"(?m)^(?:{names}):(.*(?:\n(?:[ \t]+|[ \t]*- ).*)*)", front_matter)
    return found[1] if found else ""


def _value(front_matter: str, name: str) -> str:
    return " ".join(_field(front_matter, name).strip().lstrip(">|-").split()).strip("\"'")


def _globs(front_matter: str) -> tuple[str, ...]:
    listed = re.sub(r"\n[ \t]*- ", ",", _field(front_matter, "globs|paths|applyTo")).strip()
    globs = re.findall(r"(?:\{[^{}]*\}|[^,])+", listed.removeprefix("[").removesuffix("]"))
    return tuple(glob for each in dict.fromkeys(globs) if (glob := each.strip(" \t\n\"'")) not in ("", "null"))
