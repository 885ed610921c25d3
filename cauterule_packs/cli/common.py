"""What several commands need before they start."""

from cauterule_packs.cli.output import warn
from cauterule_packs.project import Project
from cauterule_packs.rules.index import load_rules
from cauterule_packs.rules.merge import RuleSet


def readable_rules(project: Project) -> RuleSet:
    """The project's rules, with a warning for each file that had to be left out."""
    rules = load_rules(project)
    for problem in rules.problems:
        warn(f"left out {problem._replace(path=project.relative(problem.path))}")
    return rules
