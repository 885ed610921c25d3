"""What an install, update or removal would change. Nothing here writes."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.git.process import Git
from cauterule_packs.packs.catalog import Catalog
from cauterule_packs.packs.changes import PackGuard, RuleChanges, config_warnings, new_guards, rule_changes
from cauterule_packs.packs.contents import content_hash, installed_part
from cauterule_packs.packs.installed import CONFLICTED, EDITED, UNPINNED, Installed
from cauterule_packs.packs.pack import Pack
from cauterule_packs.packs.pins import Pin, pin_bytes
from cauterule_packs.packs.resolver import Choice
from cauterule_packs.packs.solver import Goal, Solver
from cauterule_packs.packs.sources import Release
from cauterule_packs.packs.versions import ANY, VersionSpec, ordered
from cauterule_packs.packs.vetting import vetted_rules
from cauterule_packs.project import Project
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.pack_file import SUFFIX, pack_file_bytes
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.ruleset import active
from cauterule_packs.rules.weakening import Weakened, weakened


class PackStep(NamedTuple):
    name: str
    before: Installed | None
    pin: Pin | None  # None removes the pack
    pack: Pack | None = None  # to be written; None leaves the rules as they are
    rules: RuleChanges = RuleChanges([], [], [])
    guards: Sequence[PackGuard] = ()
    weakened: Sequence[Weakened] = ()

    @property
    def old(self) -> Release | None:
        return self.before.pin.release if self.before and self.before.pin else None

    @property
    def new(self) -> Release | None:
        return self.pin.release if self.pin else None

    @property
    def writes_files(self) -> bool:
        return self.pack is not None or self.pin is None

    @property
    def action(self) -> str:
        old, new = self.old, self.new
        if new is None:
            return "removed"
        if old is None or self.before is None:
            return "installed"
        if self.before.state == CONFLICTED:
            return "repaired"
        if (old.version, old.commit, old.hash) == (new.version, new.commit, new.hash):
            return "pinned" if not self.writes_files else "converted" if self.before.has_pinned_files else "restored"
        return "downgraded" if ordered(new.version) < ordered(old.version) else "updated"

    @property
    def title(self) -> str:
        """Such as `web 1.0.0 -> 1.1.0`."""
        releases = dict.fromkeys(str(each) for each in (self.old, self.new) if each)
        return f"{self.name} {' -> '.join(releases)}".strip()

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "action": self.action,
            "from": self.old and self.old.version,
            "to": self.new and self.new.version,
            "commit": (self.new and self.new.commit) or None,
            "signer": (self.pin and self.pin.signer) or None,
            "rules": self.rules.as_json(),
            "weakened": [each.id for each in self.weakened],
            "guards": [each._asdict() for each in self.guards],
        }


class Plan(NamedTuple):
    steps: list[PackStep]
    warnings: list[str]
    unreachable: dict[str, CauterError]  # by pack: one source that is out of reach does not hold up the others

    def edits(self, read_pin: Callable[[str], bytes | None] | None = None) -> tuple[set[str], dict[str, bytes]]:
        """The entries of the packs folder to drop, and the files to write there."""
        dropped, written = set(), {}
        for step in self.steps:
            pin_file = step.before.pin_path.name if step.before else f"{step.name}.yaml"
            if step.pin is None or step.before is None or step.before.pin_data is None or step.before.pin != step.pin:
                dropped.add(pin_file)
                if step.pin:
                    previous = read_pin(pin_file) if read_pin else step.before.pin_data if step.before else None
                    written[pin_file] = pin_bytes(step.pin, pin_file, previous)
            if step.writes_files and step.before:
                dropped.add(step.before.path.name)
            if step.pack and step.new:
                written[step.name + SUFFIX] = pack_file_bytes(installed_part(step.pack.files), step.new.hash)
        return dropped, written


def plan(project: Project, packs: Mapping[str, Installed], catalog: Catalog, goal: Goal) -> Plan:
    packs = _with_unmerged(project, packs)
    left_alone = [name for name, each in packs.items() if each.state == EDITED and not goal.restores(name)]
    solver = Solver(project, packs, catalog, goal, left_alone)
    solution = _frozen(solver) if goal.frozen else solver.solution()
    steps = [step for name, release in solution.items() if (step := _step(name, release, solver))]
    unneeded = [each for name, each in packs.items() if name not in solution and (each.pin or name in goal.removed)]
    steps += [PackStep(each.name, each, None) for each in unneeded]
    if not goal.force:
        for step in steps:
            _refuse_to_overwrite(step)
    touched = {step.name for step in steps}
    warnings = [
        _drift(each) for each in packs.values() if each.state in (EDITED, UNPINNED) and each.name not in touched
    ]
    result = Plan(steps, warnings + solver.warnings, dict(sorted(solver.unreachable.items())))
    return _vetted(project, result, solver) if steps else result


def _with_unmerged(project: Project, packs: Mapping[str, Installed]) -> Mapping[str, Installed]:
    """Some conflicts leave no markers, as when one side deleted what the other changed. Git knows of those."""
    edited = [name for name, each in packs.items() if each.state == EDITED]
    if not edited:
        return packs
    folder = project.relative(project.packs_folder)
    rows = Git(project.root).attempt("ls-files", "--unmerged", "-z", "--", folder).stdout.decode(errors="replace")
    in_conflict = re.findall(rf"\t{re.escape(folder)}/([^/\0]+?)(?:/|\.ya?ml\0|{re.escape(SUFFIX)}\0)", rows)
    unmerged = set(edited).intersection(in_conflict)
    return {name: each._replace(state=CONFLICTED) if name in unmerged else each for name, each in packs.items()}


def _frozen(solver: Solver) -> dict[str, Release]:
    """The pins as they are, provided that they meet every requirement."""
    remedy = "--frozen changes no pin: run `cauter pack install` without it, and commit the result."
    for name, each in solver.packs.items():
        if each.pin and each.pin_data is None:
            raise FindingError(f"a merge left conflict markers in the pin of {name}. {remedy}")
    demands = [("this project", each) for each in solver.roots.values()]
    demands += [
        (name, each) for name in solver.pinned for each in solver.requirements(Choice(name, solver.pinned[name]))
    ]
    for who, requirement in demands:
        release = solver.pinned.get(requirement.name)
        if release is None or not requirement.is_met_by(release):
            found = f"the pin has {release} from {release.origin}" if release else "it is not pinned"
            raise FindingError(f"{who} needs {requirement.name} {requirement.spec}, and {found}. {remedy}")
    return solver.pinned


def _step(name: str, release: Release, solver: Solver) -> PackStep | None:
    before, root = solver.packs.get(name), solver.roots.get(name)
    pin, pack = before.pin if before else None, None
    stays = solver.is_on_disk(name, release) or (pin and name in solver.left_alone and release == pin.release)
    if not stays or (before and before.is_folder and before.has_pinned_files and name in solver.goal.updated):
        pack = solver.pack(name, release)
        release = release._replace(hash=release.hash or content_hash(pack.files))
    if not solver.goal.frozen:
        reformatted = pin.reformatted_hash if pin and not pack else ""
        pin = _signed(name, Pin(release.origin, root.spec if root else None, release, reformatted), pin, solver)
    elif pack and pin and pin.signers:
        solver.catalog.signer(release, pin.signers)
    is_same = before is not None and before.pin == pin and before.pin_data is not None and pack is None
    return None if is_same else PackStep(name, before, pin, pack)


def _signed(name: str, pin: Pin, earlier: Pin | None, solver: Solver) -> Pin:
    """A pack that a signed one brings along from its own repository is held to the same signers."""
    assert pin.release is not None
    signers = solver.signers_of(name) or (() if pin.spec else solver.signers_at(pin.origin))
    if not signers:
        return pin
    is_known = earlier is not None and (earlier.release, earlier.signers) == (pin.release, signers)
    signer = earlier.signer if earlier and is_known else ""
    return pin._replace(signer=signer or solver.catalog.signer(pin.release, signers), signers=signers)


def _refuse_to_overwrite(step: PackStep) -> None:
    before = step.before
    if not (before and before.may_hold_edits and step.writes_files) or before.state == CONFLICTED:
        return
    if step.pack and before.is_folder and before.files == step.pack.files:  # a folder whose pin has lost its hash
        return
    cause = "was edited by hand" if before.state == EDITED else "holds rules that no pin accounts for"
    raise FindingError(
        f".cauterule/packs/{before.path.name} {cause}, so nothing was changed. Keep your changes as overrides "
        "(`cauter pack override`) or rules of your own; then run this again with --force, which discards them."
    )


def _drift(pack: Installed) -> str:
    if pack.state == EDITED:
        return f".cauterule/packs/{pack.path.name} was edited by hand. `cauter pack install --force` restores it."
    return f".cauterule/packs/{pack.path.name} has no pin. `cauter pack remove {pack.name} --force` deletes it."


def _vetted(project: Project, draft: Plan, solver: Solver) -> Plan:
    """The steps with their rules read and linted."""
    config, steps, warnings = read_config(project), list(draft.steps), list(draft.warnings)
    for index, step in enumerate(steps):
        if not step.writes_files:
            continue
        rules: list[Rule] = []
        if step.new and (pack := step.pack):
            rules, notes = vetted_rules(pack, step.name, config)
            warnings += [*notes, *_oddities(step.name, step.new, step.pin and step.pin.spec, pack)]
        if step.action not in ("restored", "repaired", "converted"):
            earlier = step.before.pack.rules(step.name)[0] if step.before else []
            changes = rule_changes(earlier, rules)
            weaker = weakened(active(earlier), active(rules), rules)
            steps[index] = step._replace(rules=changes, guards=new_guards(changes, rules, config), weakened=weaker)
            warnings += config_warnings(changes, config)
    return draft._replace(steps=steps, warnings=warnings)


def _oddities(name: str, release: Release, spec: VersionSpec | None, pack: Pack) -> Iterator[str]:
    declared = pack.manifest().version
    if declared != release.version:
        yield f"{name} is tagged {release.tag}, and its manifest says {declared}. The tag counts."
    if release.commit and not (release.tag or release.branch) and spec == ANY:
        yield f"{release.origin} has no version tags, so {name} is pinned to a commit of its default branch."
