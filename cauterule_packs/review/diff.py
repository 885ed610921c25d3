"""A change to the rules by its meaning: what is active, how it is judged, and which recorded failures it matches."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cauterule_packs.clients import AGENTS
from cauterule_packs.clients.hooked import hook_files, reach_of
from cauterule_packs.documents.load import InvalidDocumentError, Problem, Source
from cauterule_packs.errors import CauterError
from cauterule_packs.git.process import Git
from cauterule_packs.git.trees import project_at
from cauterule_packs.packs.authored import packs_written_in, paths_of_packs
from cauterule_packs.packs.changes import hidden_by_override
from cauterule_packs.packs.installed import read_installed
from cauterule_packs.packs.pack import parse_manifest
from cauterule_packs.packs.pins import Pin
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.matches import Match
from cauterule_packs.replay.verdict import Judgement
from cauterule_packs.review.lint_cache import Checker
from cauterule_packs.review.validate import validate_repository
from cauterule_packs.rules.compare import differences, differing
from cauterule_packs.rules.config import Config
from cauterule_packs.rules.files import manifest_in, pack_rule_files
from cauterule_packs.rules.pack_file import SUFFIX
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import TEST_KEYS
from cauterule_packs.rules.ruleset import NO_RULES, RuleSet, active, load_rules, read_all
from cauterule_packs.rules.weakening import Weakened, fate, weakened

ADDED, CHANGED = "added", "changed"
UNHOOKED = "not enforced"
# These show as changes to rules.
_RULE_SETTINGS = ("disable", "overrides", "allow", "deny", "rewrite", "exceptions", "format")


class RuleChange(NamedTuple):
    id: str
    kind: str  # added, changed, retired, superseded, disabled, removed or unreadable
    fields: dict[str, tuple[Any, Any]]  # before and after, by dotted name
    before: Judgement | None  # None where the rule is not active
    after: Judgement | None
    newly_matched: list[Match] | None  # None if there is no history
    no_longer_matched: list[Match] | None
    would_have_guarded: list[Match] | None  # the calls that it newly acts on, or acts on in another way
    reason: str = ""  # why it was retired

    @property
    def new_failings(self) -> list[str]:
        """The causes for which it fails now, and did not before."""
        if self.after is None:
            return []
        known = self.before.causes if self.before else []
        return [cause for cause in self.after.causes if cause.blame is None and cause not in known]


class PackVersions(NamedTuple):
    name: str
    before: str | None  # the version, and the source where that changed
    after: str | None
    signer: str | None = None


class HiddenChange(NamedTuple):
    """A field that a pack has changed under the project's override."""

    id: str
    field: str
    before: Any
    after: Any


class Diff(NamedTuple):
    base: str
    head: str | None  # None for the working tree
    changes: list[RuleChange]
    packs: list[PackVersions]
    settings: dict[str, tuple[Any, Any]]
    problems: list[Problem]  # those that the base did not have
    hidden: Sequence[HiddenChange] = ()
    weakened: Sequence[Weakened] = ()
    unhooked: Sequence[str] = ()  # the agents that now show our hooks less, or nothing
    unsigned: Sequence[str] = ()  # the packs that now take releases from other keys, or from anyone

    @property
    def is_weaker(self) -> bool:
        return bool(self.weakened or self.unhooked or self.unsigned)

    @property
    def has_findings(self) -> bool:
        return bool(self.problems) or any(change.new_failings for change in self.changes)

    def as_json(self) -> dict[str, Any]:
        return {
            "base": self.base,
            "head": self.head,
            "weakened": [each.id for each in self.weakened],
            "unhooked": list(self.unhooked),
            "unsigned": list(self.unsigned),
            "rules": [_change_json(change) for change in self.changes],
            "packs": [pack._asdict() for pack in self.packs],
            "settings": _sides(self.settings),
            "problems": [problem._asdict() for problem in self.problems],
            "hidden_by_overrides": [each._asdict() for each in self.hidden],
        }


def compare(project: Project, base: str, head: str | None = None, scenarios: bool = True) -> Diff:
    """From where the two parted, as a pull request shows it. With no `head`, to the working tree."""
    git = Git(project.root)
    is_first = base == "HEAD" and not git.commit_of(base)  # before the first commit, everything is new
    start = git.run("hash-object", "-t", "tree", "--stdin", stdin=b"") if is_first else _commit(git, base)
    end = head and _commit(git, head)
    parted = git.lookup("merge-base", start, end or "HEAD")
    if parted and parted != end:
        start = parted
    touched = _touched_folders(git, start, end)
    with contextlib.ExitStack() as stack:
        old, new = (
            stack.enter_context(project_at(project, at, [*hook_files(), *paths_of_packs(git, at, touched)]))
            if at
            else project
            for at in (start, end)
        )
        return _with_problems(old, new, touched, scenarios)._replace(base=start, head=end)


def _touched_folders(git: Git, start: str, end: str | None) -> set[str]:
    """A pack in any other folder is the same on both sides, and is not read."""
    if end:
        paths = git.paths("diff-tree", "-r", "-z", "--name-only", start, end, "--")
    else:
        paths = git.paths("diff-index", "-z", "--name-only", start, "--")
        paths += git.paths("ls-files", "-z", "--others", "--exclude-standard")
    return {"/".join(parts[:depth]) for parts in (path.split("/") for path in paths) for depth in range(len(parts))}


def _with_problems(old: Project, new: Project, touched: set[str], scenarios: bool) -> Diff:
    checker = Checker(new)
    old_packs, new_packs = (packs_written_in(side.root, touched) for side in (old, new))
    if problems := validate_repository(new, new_packs, checker).problems:
        known = {(each.path, each.message) for each in validate_repository(old, old_packs, checker).problems}
        problems = [each for each in problems if (each.path, each.message) not in known]
    found = compare_projects(old, new, checker, scenarios)._replace(problems=problems)
    before, versions_before = _authored(old, old_packs, checker)
    after, versions_after = _authored(new, new_packs, checker)
    checker.save()
    # A pack may be both written and installed here.
    changed, weaker = {each.id for each in found.changes}, {each.id for each in found.weakened}
    changes = [each for each in _changes(before, after, new, scenarios) if each.id not in changed]
    lost = [each for each in weakened(before.active, after.active, after.all) if each.id not in weaker]
    versions = [PackVersions(name, *sides) for name, sides in differing(versions_before, versions_after).items()]
    return found._replace(
        changes=found.changes + changes,
        weakened=[*found.weakened, *lost],
        packs=found.packs + [each for each in versions if each.name not in {pack.name for pack in found.packs}],
    )


def _authored(project: Project, folders: list[Path], checker: Checker) -> tuple[RuleSet, dict[str, str]]:
    """The rules of the packs that are written in the repository, and the version of each pack."""
    sources, versions = [], {}
    for folder in folders:
        name = folder.name if folder != project.root else "pack"
        with contextlib.suppress(CauterError):  # it is among the problems
            manifest = parse_manifest(Source.read(manifest_in(folder) or folder))
            name = manifest.name if manifest.name not in versions else project.relative(folder)
            versions[name] = manifest.version
        sources += [(path, name) for path in pack_rule_files(folder)]
    rules, problems = read_all(sources, checker.read)
    return NO_RULES._replace(active=active(rules), all=rules, problems=problems), versions


def compare_projects(old: Project, new: Project, checker: Checker, scenarios: bool) -> Diff:
    """All but the problems. Both must have the agents' hook files."""
    before, after = _rule_set(old, checker), _rule_set(new, checker)
    if after is None:  # with no config there is no telling what is active
        return Diff("", None, [], [], {}, [])
    before = before or NO_RULES
    settings = [
        {key: value for key, value in side.config.document.items() if key not in _RULE_SETTINGS}
        for side in (before, after)
    ]
    pins = [{name: each.pin for name, each in read_installed(side).packs.items() if each.pin} for side in (old, new)]
    unhooked = [agent for agent in AGENTS if reach_of(old.root, agent) - reach_of(new.root, agent)]
    weaker = {rule.id: Weakened(rule.id, UNHOOKED) for rule in before.active if rule.guard and unhooked}
    weaker |= {each.id: each for each in weakened(before.active, after.active, after.all)}
    return Diff(
        base="",
        head=None,
        changes=_changes(before, after, new, scenarios),
        packs=_pack_changes(*pins),
        settings=differing(*settings),
        problems=[],
        hidden=_hidden_changes(before, after, checker),
        weakened=sorted(weaker.values()),
        unhooked=unhooked,
        unsigned=[name for name, pin in pins[0].items() if name in pins[1] and _trusts_more(pin, pins[1][name])],
    )


def _trusts_more(old: Pin, new: Pin) -> bool:
    return bool(old.signers) and not set() < set(new.signers) <= set(old.signers)


def _commit(git: Git, revision: str) -> str:
    commit = git.commit_of(revision)
    if commit is None:
        raise CauterError(f"`{revision}` names no commit here. Check the name; in a shallow clone, fetch it first.")
    return commit


def _rule_set(project: Project, checker: Checker) -> RuleSet | None:
    try:
        return load_rules(project, checker.read)
    except InvalidDocumentError:
        return None


def _changes(before: RuleSet, after: RuleSet, project: Project, scenarios: bool) -> list[RuleChange]:
    old, new = ({rule.id: rule for rule in side.active} for side in (before, after))
    fields = {
        name: _fields(old.get(name), new.get(name), before.config, after.config)
        for name in sorted({*old, *new}, key=lambda name: ("/" in name, name))
    }
    fields = {name: changed for name, changed in fields.items() if changed}
    rules = [side[name] for name in fields for side in (old, new) if name in side]
    if not rules:
        return []
    with Analysis.open(project) as history:
        judgements = judge_rules(rules, project, scenarios=scenarios, history=history)
        records = history.records(rules) if history.projects else []
    matched = {id(rule): [each for each in found if each.advised and each.failed] for rule, found, _ in records}
    guarded = {id(rule): [each for each in found if each.guarded] for rule, found, _ in records}
    judged = {id(rule): judgement for rule, judgement in zip(rules, judgements, strict=True)}
    still_there = {rule.id: rule for rule in after.all}
    changes = []
    for name, changed in fields.items():
        was, now = old.get(name), new.get(name)
        kind = CHANGED if name in old else ADDED
        if name not in new:
            kind = _fate(old[name], after)
        change = RuleChange(
            name,
            kind,
            changed,
            before=judged.get(id(was)),
            after=judged.get(id(now)),
            newly_matched=_less(matched, now, was) if matched else None,
            no_longer_matched=_less(matched, was, now) if matched else None,
            would_have_guarded=_less(guarded, now, None if "do.guard" in changed else was) if matched else None,
            reason=(still_there[name].document.get("retirement_reason") or "") if kind == "retired" else "",
        )
        changes.append(change)
    return changes


def _fields(old: Rule | None, new: Rule | None, before: Config, after: Config) -> dict[str, tuple[Any, Any]]:
    """What a reviewer must see: the rule's meaning, and what the config allows it despite the lint."""

    def allowed(rule: Rule | None, config: Config) -> dict[str, Any]:
        entries = [each for each in config.items("allow") if rule and each["rule"] == rule.id]
        return {"allow": [f"{each['finding']}: {each['reason']}" for each in entries]} if entries else {}

    # An installed pack comes without its tests, unless an earlier release installed it.
    hidden = TEST_KEYS if any(rule and rule.path and rule.path.name.endswith(SUFFIX) for rule in (old, new)) else ()
    meaning = {name: sides for name, sides in differences(old, new).items() if name not in hidden}
    return meaning | differing(allowed(old, before), allowed(new, after))


def _hidden_changes(before: RuleSet, after: RuleSet, checker: Checker) -> list[HiddenChange]:
    def published(side: RuleSet) -> dict[str, Rule]:
        overridden = (rule for rule in side.all if rule.pack and rule.id in after.config.section("overrides"))
        return {rule.id: checker.as_published(rule) for rule in overridden}

    old, new = published(before), published(after)
    return [
        HiddenChange(name, field, *sides)
        for name in sorted(old.keys() & new.keys())
        for field, sides in hidden_by_override(old[name], new[name], after.config).items()
    ]


def _fate(was: Rule, after: RuleSet) -> str:
    kind, broken = fate(was.id, after.all), {Path(each.path).parts[-2:] for each in after.problems}
    return "unreadable" if kind == "removed" and was.path and was.path.parts[-2:] in broken else kind


def _less(calls: dict[int, list[Match]], one: Rule | None, other: Rule | None) -> list[Match]:
    """The two sides of a rule share an id, so rules go by identity."""
    others = {each.place for each in calls.get(id(other), ())}
    return [each for each in calls.get(id(one), ()) if each.place not in others]


def _pack_changes(before: dict[str, Pin], after: dict[str, Pin]) -> list[PackVersions]:
    changes = []
    for name in sorted({*before, *after}):
        one, other = before.get(name), after.get(name)
        moved = one is None or other is None or str(one.origin) != str(other.origin)
        was, now = (pin and _release(pin, moved, with_hash=False) for pin in (one, other))
        # A branch or a folder can change and keep its version.
        if was == now and one and other and one.release != other.release:
            was, now = (pin and _release(pin, moved, with_hash=True) for pin in (one, other))
        if was != now or (one and other and one.signer != other.signer):
            changes.append(PackVersions(name, was, now, (other and other.signer) or None))
    return changes


def _release(pin: Pin, with_source: bool, with_hash: bool) -> str:
    text = pin.release.version if pin.release else "not installed"
    if with_hash and pin.release:
        text += f" ({pin.release.hash[:19]})"
    return f"{text} from {pin.origin}" if with_source else text


def _sides(fields: dict[str, tuple[Any, Any]]) -> dict[str, dict[str, Any]]:
    return {name: {"before": before, "after": after} for name, (before, after) in fields.items()}


def _change_json(change: RuleChange) -> dict[str, Any]:
    def verdict(judgement: Judgement | None) -> dict[str, Any] | None:
        return judgement and {key: value for key, value in judgement.as_json().items() if key not in ("id", "rule")}

    def calls(found: list[Match] | None) -> list[dict[str, Any]] | None:
        if found is None:
            return None
        return [{"trajectory": each.agent_run, "step": each.index_of_step, "command": each.command} for each in found]

    return {
        "id": change.id,
        "change": change.kind,
        "fields": _sides(change.fields),
        "before": verdict(change.before),
        "after": verdict(change.after),
        "newly_met": calls(change.newly_matched),
        "no_longer_met": calls(change.no_longer_matched),
        "would_have_guarded": calls(change.would_have_guarded),
    }
