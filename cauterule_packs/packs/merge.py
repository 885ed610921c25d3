"""Several packs merged into one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.documents.load import dump
from cauterule_packs.documents.problems import Document
from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.packs.authoring import manifest_bytes
from cauterule_packs.packs.contents import Files, licence_paths
from cauterule_packs.packs.queries import FoundPack
from cauterule_packs.packs.sources import FOLDER, Requirement
from cauterule_packs.packs.versions import ANY, BRANCH, RANGE, VersionSpec
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.conflicts import set_findings
from cauterule_packs.rules.files import claim_hash, rule_text
from cauterule_packs.rules.rule import Guard, Rule, latest
from cauterule_packs.rules.rule_tests import TEST_KEYS
from cauterule_packs.rules.ruleset import active, configured


class MergedPack(NamedTuple):
    files: Files
    rules: int
    notes: list[str]


def merge_packs(name: str, parts: Sequence[FoundPack], config: Config, prefer: Sequence[str] = ()) -> MergedPack:
    """Installed packs come as the config has them. Of rules that conflict, that of the preferred pack stays."""
    names = [part.name for part in parts]
    if twice := [each for each, count in Counter(names).items() if count > 1]:
        raise CauterError(f"two of these packs are named {twice[0]}. Install one with --as, and name it so here.")
    if unknown := [each for each in prefer if each not in names]:
        raise CauterError(f"--prefer names {unknown[0]}, which is not being merged. Use one of: {', '.join(names)}.")
    rules = [rule for part in parts for rule in _active(part, config if part.is_installed else Config({}))]
    notes: list[str] = []
    rules = _without_conflicts(_without_repeats(rules, notes), prefer, notes)
    files = _rule_files(rules, {part.name: part for part in parts}, config, notes)
    notes += _left_in_config(name, rules)
    for part in parts:
        files |= {f"LICENSE-{part.name}-{path}": part.pack.files[path] for path in licence_paths(part.pack.files)}
    description = "Merged from " + ", ".join(f"{part.name} {part.release.version}" for part in parts)
    files["pack.yaml"] = manifest_bytes(name, description, license=_licence(parts), requires=_requires(parts, notes))
    return MergedPack(files, len(rules), notes)


def _active(part: FoundPack, config: Config) -> list[Rule]:
    return sorted(active((configured(rule, config) for rule in part.rules()), config), key=lambda rule: rule.id)


def _left_in_config(name: str, rules: list[Rule]) -> Iterator[str]:
    """What a project permits or excepts goes by the pack's name, and cannot be written into a rule."""
    for rule in rules:
        if rule.exceptions:
            yield f"{rule.id} has `exceptions` in the config: name the rule of {name} there too"
    if any(rule.guard == Guard.FIX for rule in rules):
        yield f"list {name} under `rewrite` in the config, for its guards to do what they do now"


def _without_repeats(rules: list[Rule], notes: list[str]) -> list[Rule]:
    """Of rules that say the same word for word, the first that has a scenario stays."""
    kept: dict[str, Rule] = {}
    for rule in sorted(rules, key=lambda rule: not rule.scenarios):
        if (first := kept.setdefault(claim_hash(rule.document), rule)) is not rule:
            notes.append(f"left out {rule.id}: it repeats {first.id}")
    ids = {rule.id for rule in kept.values()}
    return [rule for rule in rules if rule.id in ids]


def _without_conflicts(rules: list[Rule], prefer: Sequence[str], notes: list[str]) -> list[Rule]:
    def rank(rule: Rule) -> int:
        return prefer.index(rule.pack) if rule.pack in prefer else len(prefer)

    pairs = [sorted((one, other), key=rank) for one, other, each in set_findings(rules) if each.code == "conflict"]
    lost, undecided = set(), []
    for winner, loser in sorted(pairs, key=lambda pair: rank(pair[0])):
        if winner.id in lost or loser.id in lost:
            continue
        if rank(winner) == rank(loser):
            undecided.append(f"  {loser.id} (`{loser.fix}`) and {winner.id} (`{winner.fix}`)")
        else:
            lost.add(loser.id)
            notes.append(f"left out {loser.id}: it conflicts with {winner.id}")
    if undecided:
        remedy = "Choose with --prefer PACK, or install the packs and `cauter pack disable` one of each pair."
        raise FindingError("\n".join(["these rules give different fixes for one pattern:", *undecided, remedy]))
    return [rule for rule in rules if rule.id not in lost]


def _rule_files(rules: list[Rule], parts: dict[str, FoundPack], config: Config, notes: list[str]) -> Files:
    taken = {rule.name.lower() for rule in rules}
    used: set[str] = set()
    files = {}
    for rule in rules:
        part, name = parts[rule.pack], rule.name
        if name.lower() in used:
            stem = f"{rule.pack}-{rule.name}"[:60]
            options = (stem, *(f"{stem}-{number}" for number in range(2, len(rules) + 2)))
            name = next(each for each in options if each.lower() not in taken | used)
            notes.append(f"renamed {rule.id} to {name}: its id is taken")
        used.add(name.lower())
        is_overridden = part.is_installed and rule.id in config.section("overrides")
        data = part.pack.files[part.pack.file_of(rule)]
        written = part.pack.rule(part.pack.file_of(rule), "").document
        # The parts may have fixtures of one name, so their tests come with these written out.
        if tests := {key: rule.document[key] for key in TEST_KEYS if key in rule.document and key not in written}:
            files[f"rules/{name}.test.yaml"] = dump(tests).encode()
        if is_overridden:
            data = rule_text(
                {key: value for key, value in latest(rule.document).items() if key not in tests}, False
            ).encode()
        editor = Editor(rule.id, data)
        editor.put(("id",), name)
        editor.remove(("supersedes",))  # those rules are left out, and their ids may now mean others
        files[f"rules/{name}.yaml"] = editor.data
    return files


def _licence(parts: Sequence[FoundPack]) -> str:
    licences = list(dict.fromkeys(part.pack.manifest().document.get("license") for part in parts))
    if not all(licences):
        return ""
    return " AND ".join(f"({each})" if " " in str(each) and len(licences) > 1 else str(each) for each in licences)


def _requires(parts: Sequence[FoundPack], notes: list[str]) -> Document:
    """What the parts need from outside, with the ranges of all."""
    joined: dict[str, Requirement] = {}
    for each in (each for part in parts for each in part.pack.manifest().requires):
        if not any(_is_met_within(each, part) for part in parts):
            joined[each.name] = _both(joined.get(each.name, each), each)
    entries: Document = {}
    for name, (_, origin, spec) in joined.items():
        if origin and origin.kind == FOLDER:
            notes.append(f"{name} is required by the path {origin}: check that it holds from the new folder")
        entry = {"source": origin and str(origin), "ref" if spec.kind == BRANCH else "version": spec.text}
        entries[name] = {key: value for key, value in entry.items() if value}
    return entries


def _is_met_within(requirement: Requirement, part: FoundPack) -> bool:
    if requirement.origin is None or requirement.origin.kind == FOLDER:
        return requirement.name in (part.name, part.pack.manifest().name)
    return requirement.origin.same_as(part.release.origin)


def _both(one: Requirement, other: Requirement) -> Requirement:
    specs = [spec for spec in dict.fromkeys((one.spec, other.spec)) if spec != ANY] or [ANY]
    two_sources = one.origin and other.origin and not one.origin.same_as(other.origin)
    if two_sources or (len(specs) > 1 and any(spec.kind != RANGE or " - " in spec.text for spec in specs)):
        raise FindingError(
            f"the packs require {one.name} in ways that cannot be joined: {one.origin} {one.spec}, and "
            f"{other.origin} {other.spec}. Merge {one.name} in as well, or make the two agree."
        )
    if len(specs) > 1:
        choices = (f"{a.strip()} {b.strip()}" for a in specs[0].text.split("||") for b in specs[1].text.split("||"))
        specs = [VersionSpec(RANGE, " || ".join(choices))]
    return Requirement(one.name, one.origin or other.origin, specs[0])
