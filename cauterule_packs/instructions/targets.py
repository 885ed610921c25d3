"""The formats that rules are exported in."""

from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.clients import CLIENTS
from cauterule_packs.clients.client import ExportTarget
from cauterule_packs.instructions.front_matter import FRONT_MATTER, scope_of

OF_AGENTS = {name: target for client in CLIENTS.values() for name, target in client.instructions.exports.items()}
TARGETS = {
    "agents": ExportTarget("AGENTS.md", limit=32 * 1024),
    **OF_AGENTS,
    "markdown": ExportTarget("RULES.md", budgeted=False),
    "json": ExportTarget("cauter-rules.json", budgeted=False),
}
OTHER_PLACES = [place for target in TARGETS.values() for _, place in target.other_places]


def target_of(name: str, root: Path) -> ExportTarget:
    """The format's usual place, unless the repository already keeps that agent's instructions in another."""
    target = TARGETS[name]
    in_use = (place for glob, place in target.other_places if any(root.glob(glob)))
    return target if (root / target.file).exists() else next(in_use, target)


def is_our_opening(text: str) -> bool:
    """Whether it is no more than what an export puts before its block. A person may have added to that."""
    front = FRONT_MATTER.match(text)
    globs = scope_of(front[1], "").paths if front else ()
    targets = (*TARGETS.values(), *OTHER_PLACES)
    ours = [*(each.opening for each in targets), *(each.front_matter(globs) for each in targets if each.front_matter)]
    return text.strip() in map(str.strip, ours)


def file_globs(paths: Sequence[str]) -> tuple[str, ...]:
    """`when.paths` names folders, and agents match files. Empty if the rule applies everywhere."""
    globs = set()
    for path in paths:
        glob = " ".join(path.split()).removeprefix("./").strip("/")
        last = glob.rpartition("/")[2]
        if glob in ("", ".", "**", "**/*"):
            return ()
        names_files = last == "**" or ("*" in last and "." in last)
        globs.add(glob if names_files else f"{glob}/**")
    return tuple(sorted(globs))
