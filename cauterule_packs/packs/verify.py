"""Whether the installed packs are what their pins say. Asks no remote."""

from collections.abc import Iterator

from cauterule_packs.documents.load import InvalidDocumentError, Problem
from cauterule_packs.documents.problems import ERROR, WARNING
from cauterule_packs.errors import CauterError
from cauterule_packs.packs.graph import origins_of, requirements_of
from cauterule_packs.packs.installed import (
    CONFLICTED,
    EDITED,
    INTACT,
    MISSING,
    UNPINNED,
    UNRESOLVED,
    Installed,
    read_installed,
)
from cauterule_packs.packs.sources import Requirement
from cauterule_packs.project import Project

_INSTALL = "Run `cauter pack install`."
_BY_STATE = {
    MISSING: f"the pack {{name}} is pinned, and the rules of that release are missing. {_INSTALL}",
    UNRESOLVED: f"the pin of {{name}} has no hash yet. {_INSTALL}",
    CONFLICTED: f"a merge left conflicts in the pack {{name}}. {_INSTALL}",
    UNPINNED: "the pack {name} has no pin. Restore {name}.yaml, or run `cauter pack remove {name} --force`.",
    EDITED: "the pack {name} was edited by hand: its rules are not as installed. Keep the change as an override "
    "(`cauter pack override`); `cauter pack install --force` restores the files.",
}


def pin_problems(project: Project) -> list[Problem]:
    packs, problems = read_installed(project)
    for pack in packs.values():
        if pack.state != INTACT:
            message = _BY_STATE[pack.state].format(name=pack.name)
            place = pack.path if pack.state in (EDITED, UNPINNED) else pack.pin_path
            problems.append(Problem(str(place), 1, message, ERROR, "drift"))
    if not problems:
        problems += _unmet(packs, project)
    return problems


def _unmet(packs: dict[str, Installed], project: Project) -> Iterator[Problem]:
    """A merge with no conflict can still leave pins that do not fit together."""
    known = origins_of(packs)
    demands = [
        (each, "this project", Requirement(each.name, each.pin.origin, each.pin.spec))
        for each in packs.values()
        if each.pin and each.pin.spec
    ]
    for name, origin in known.items():
        try:
            demands += [
                (packs[name], name, each) for each in requirements_of(packs[name].pack, origin, known, project.root)
            ]
        except InvalidDocumentError as error:
            yield from error.problems
        except CauterError as error:
            yield Problem(str(packs[name].pin_path), 1, str(error))
    for asker, who, requirement in demands:
        pin = packs[requirement.name].pin if requirement.name in packs else None
        if not (pin and pin.release and requirement.is_met_by(pin.release)):
            found = f"the pin has {pin.release} from {pin.origin}" if pin else "it is not installed"
            message = f"{who} needs {requirement.name} {requirement.spec}, and {found}. {_INSTALL}"
            yield Problem(str(asker.pin_path), 1, message, ERROR, "unmet")
    for each in packs.values():
        if not each.is_folder and (folder := each.pin_path.with_name(each.name)).is_dir():
            message = f"{each.path.name} has taken the place of this folder, which is not read. Delete it."
            yield Problem(str(folder), 1, message, WARNING, "unneeded")
    for name in packs.keys() - {requirement.name for _, _, requirement in demands}:
        message = f"nothing needs the pack {name}. `cauter pack install` removes it."
        yield Problem(str(packs[name].pin_path), 1, message, WARNING, "unneeded")
