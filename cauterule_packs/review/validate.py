"""All that can be checked without running anything: schema, lint, examples, conflicts, config and pins."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.load import InvalidDocumentError, Problem
from cauterule_packs.documents.problems import ERROR, WARNING
from cauterule_packs.errors import CauterError
from cauterule_packs.git.trees import project_at
from cauterule_packs.packs.authored import packs_written_in
from cauterule_packs.packs.pack import manifest_problems
from cauterule_packs.packs.verify import pin_problems
from cauterule_packs.project import FOLDER, Project, User, find_project, open_project
from cauterule_packs.review.lint_cache import Checker
from cauterule_packs.review.misplaced import misplaced_in_pack, misplaced_in_project, misplaced_in_repository
from cauterule_packs.review.references import instruction_problems, reference_problems, settings_without_effect
from cauterule_packs.rules.conflicts import set_findings
from cauterule_packs.rules.files import MANIFESTS, loose_rule_files, manifest_in, pack_rule_files, searched_subfolders
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import rule_file_of
from cauterule_packs.rules.ruleset import active, load_rules, read_all, rule_sources


class Validation(NamedTuple):
    found: list[Problem]
    rules: list[Rule]  # all that could be read
    active: Sequence[Rule] = ()  # only where a whole project was checked

    @property
    def problems(self) -> list[Problem]:
        return [each for each in self.found if each.severity != WARNING]

    @property
    def warnings(self) -> list[Problem]:
        return [each for each in self.found if each.severity == WARNING]


def validate_project(project: Project, checker: Checker | None = None) -> Validation:
    """Paths are given from the project's root."""
    checker = checker or Checker(project if project.git_dir.is_dir() else None)
    sources = rule_sources(project)
    checker.read_ahead(path for path, _ in sources)
    try:
        rule_set = load_rules(project, checker.read)
    except InvalidDocumentError as error:  # the config's; the rule files can still be checked
        rules, problems = read_all(sources, checker.read)
        return _joined(project.root, Validation([*error.problems, *problems], rules))
    found = [
        *rule_set.problems,
        *_rule_problems(rule_set.all, rule_set.active, checker, ERROR, installed=True),
        *reference_problems(project, rule_set, checker),
        *misplaced_in_project(project),
        *pin_problems(project),
    ]
    checker.save()
    return _joined(project.root, Validation(found, rule_set.all, rule_set.active))


def validate_repository(project: Project, packs: Iterable[Path], checker: Checker) -> Validation:
    """The project, and packs that are written in its repository."""
    reports = [validate_project(project, checker), *(_validate_pack(folder, checker) for folder in packs)]
    checker.save()
    return _joined(project.root, *reports)


def validate_personal(user: User) -> Validation:
    """Paths are given in full."""
    report = validate_project(user, Checker(user if user.folder.is_dir() else None))
    found = [each._replace(path=user.shown(each.path)) for each in report.found]
    return report._replace(found=found + list(settings_without_effect(user)))


def validate_here(paths: Sequence[Path]) -> Validation:
    """With no paths, what the working folder belongs to: a project, or in a pack's own repository the pack."""
    project, here = find_project(), Path.cwd()
    root = project.root if project else here
    if not paths:
        packs = [each for each in (here, root) if _is_authored_pack(each)]
        paths = packs[:1] + ([root / FOLDER] if (root / FOLDER).is_dir() and (packs or not project) else [])
    if paths:
        return validate_paths(paths, root)
    project = open_project()
    report = validate_repository(project, packs_written_in(project.root), Checker(project))
    found = [*misplaced_in_repository(project), *instruction_problems(project, report.active)]
    return _joined(root, report, Validation(found, []))


def _is_authored_pack(folder: Path) -> bool:
    """Many projects have a `manifest.yaml` of another kind, so one of that name counts only where it is named."""
    manifest = manifest_in(folder)
    return manifest is not None and manifest.stem == "pack" and FOLDER not in folder.parts


def validate_staged(project: Project) -> Validation:
    with project_at(project, None) as staged:
        return validate_project(staged)


def validate_paths(paths: Sequence[Path], shown_from: Path) -> Validation:
    """Rule files, packs, projects and folders of them, in a repository or not."""
    reports: list[Validation] = []
    loose: list[Path] = []
    in_projects: dict[Path, list[Path]] = {}
    personal = User().folder
    for path in dict.fromkeys(each for given in paths for each in _targets(given)):
        if path.resolve().is_relative_to(personal):
            in_projects.setdefault(personal, []).append(path.resolve())
        elif folder := next((each for each in (path, *path.parents) if each.name == FOLDER), None):
            in_projects.setdefault(folder.parent, []).append(path)
        elif path.is_dir() or path.name in MANIFESTS:
            reports.append(_validate_pack(path if path.is_dir() else path.parent, Checker(None)))
        else:
            loose.append(path)
    reports += [_validate_part(root, parts) for root, parts in in_projects.items()]
    return _joined(shown_from, *reports, _validate_files(loose, WARNING, Checker(None)))


def _targets(given: Path) -> list[Path]:
    path = Path(os.path.abspath(given))
    if not os.path.lexists(path):
        raise CauterError(f"{given}: there is no such file or folder. Name a rule file, a pack or a folder of them.")
    targets = list(_below(path)) if path.is_dir() and FOLDER not in path.parts else [rule_file_of(path)]
    if not targets:
        raise CauterError(f"{given}: no .yaml or .yml file in this folder. Name a folder that holds rules.")
    return targets


def _below(folder: Path) -> Iterator[Path]:
    if folder.resolve() == User().folder:
        yield folder
        return
    if manifest_in(folder):
        yield folder
    if (folder / FOLDER).is_dir():
        yield folder / FOLDER
    elif not manifest_in(folder):
        yield from loose_rule_files(folder)
        for each in searched_subfolders(folder):
            yield from _below(each)


def _validate_part(root: Path, parts: list[Path]) -> Validation:
    """A project's files are judged with its config and its other rules."""
    project = User() if root == User().folder else find_project(root)
    if project is None or project.root != root:
        project = Project(root, root / ".git", root / ".git")
    whole = validate_project(project)
    chosen = set(parts)

    def is_chosen(path: Path) -> bool:
        return rule_file_of(path) in chosen or not chosen.isdisjoint(path.parents) or path == project.config_file

    found = [each._replace(path=str(root / each.path)) for each in whole.found if is_chosen(root / each.path)]
    read = {rule.path for rule in whole.rules} | {Path(each.path) for each in found} | {project.config_file}
    # A draft that lies where the project does not look for rules.
    drafts = [path for path in parts if path.is_file() and path not in read and "packs" not in path.parts[-4:]]
    apart = _validate_files(drafts, WARNING, Checker(None))
    rules = [rule for rule in whole.rules if rule.path and is_chosen(rule.path)]
    return Validation(found + apart.found, rules + apart.rules)


def _validate_pack(folder: Path, checker: Checker) -> Validation:
    report = _validate_files(pack_rule_files(folder), ERROR, checker)
    return report._replace(found=[*manifest_problems(folder), *misplaced_in_pack(folder), *report.found])


def _validate_files(files: list[Path], name_mismatch: str, checker: Checker) -> Validation:
    checker.read_ahead(files)
    rules, problems = read_all([(path, "") for path in files], checker.read)
    by_folder: dict[Path | None, list[Rule]] = {}
    for rule in rules:
        by_folder.setdefault(rule.path and rule.path.parent, []).append(rule)
    for together in by_folder.values():
        problems += _rule_problems(together, active(together), checker, name_mismatch)
    return Validation(problems, rules)


def _rule_problems(
    rules: list[Rule], active_rules: list[Rule], checker: Checker, name_mismatch: str, installed: bool = False
) -> Iterator[Problem]:
    """An inactive rule harms nobody, but for a secret in it. An installed pack's warnings are its author's."""
    in_force = set(map(id, active_rules))
    for rule in rules:
        for problem in checker.problems(rule):
            is_ours = problem.severity != WARNING or not (installed and rule.pack)
            if problem.code not in rule.allowed and (problem.code == "secret" or (id(rule) in in_force and is_ours)):
                yield problem
    yield from _name_problems(rules, checker, name_mismatch)
    for rule, other, finding in set_findings(active_rules):
        if rule.id != other.id:
            both = (rule, other) if finding.severity == ERROR else [each for each in (rule, other) if not each.pack][:1]
            for each in both:
                yield checker.source(each).problem(("when",), finding.message, finding.severity, finding.code)


def _name_problems(rules: list[Rule], checker: Checker, name_mismatch: str) -> Iterator[Problem]:
    first: dict[str, Rule] = {}
    for rule in rules:
        source, other = checker.source(rule), first.setdefault(rule.id.lower(), rule)
        if other is not rule:
            taken = f"`{other.id}` in {os.path.basename(checker.source(other).name)}"
            message = f"the id `{rule.id}` collides with {taken} (case is ignored). Rename one."
            yield source.problem(("id",), message, code="duplicate-id")
        if not rule.pack and (stem := os.path.basename(source.name).rpartition(".")[0]) != rule.name:
            message = f"the id `{rule.name}` is not the file's name, `{stem}`. Rename the file or the rule."
            yield source.problem(("id",), message, name_mismatch, "id-mismatch")


def _joined(root: Path, *reports: Validation) -> Validation:
    """With paths given from the root."""
    prefix = f"{root}{os.sep}"

    def shown(problem: Problem) -> Problem:
        path = problem.path.removeprefix(prefix).replace(os.sep, "/")
        return problem._replace(path=path, message=problem.message.replace(prefix, ""))

    found = sorted({shown(each) for report in reports for each in report.found})
    return Validation(found, [rule for report in reports for rule in report.rules], reports[0].active)
