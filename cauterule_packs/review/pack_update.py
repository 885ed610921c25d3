"""An update of packs, proposed as one commit."""

import hashlib

from cauterule_packs.errors import CauterError
from cauterule_packs.git.commits import FileChanges
from cauterule_packs.git.process import Git
from cauterule_packs.packs.changes import changed_fields
from cauterule_packs.packs.plan import Plan
from cauterule_packs.project import FOLDER, Project
from cauterule_packs.review.branches import BRANCH_PREFIX
from cauterule_packs.review.deliver import Proposal, ReadFile, inert, uncommitted
from cauterule_packs.rules.pack_file import SUFFIX
from cauterule_packs.rules.rule import Guard, Rule
from cauterule_packs.text import counted

_PACKS = f"{FOLDER}/packs"


def pack_update(project: Project, plan: Plan) -> Proposal:
    if uncommitted(project, [_PACKS]):
        raise CauterError(
            f"{_PACKS} has changes that are not committed, so a branch would not hold this update alone. "
            "Commit them first."
        )

    def changes(read: ReadFile) -> FileChanges:
        # The pins are edited as git has them: a checkout may have changed their line ends.
        dropped, written = plan.edits(lambda name: read(f"{_PACKS}/{name}"))
        tracked = Git(project.root).paths("ls-files", "-z", "--", *(f"{_PACKS}/{name}" for name in dropped))
        return dict.fromkeys(tracked) | {f"{_PACKS}/{path}": data for path, data in written.items()}

    names = [step.name for step in plan.steps]
    names += [each.name for step in plan.steps if step.pack for each in step.pack.manifest().requires]
    paths = [f"{_PACKS}/{name}{suffix}" for name in names for suffix in ("", ".yaml", ".yml", SUFFIX)]
    return Proposal(names[0], _branch_name(plan), _message(plan), paths, changes)


def new_fix(old: Rule | None, new: Rule) -> str:
    """Whole, since this is read to decide on trust."""
    if not new.fix or (old and (old.instead, old.run, old.guard) == (new.instead, new.run, new.guard)):
        return ""
    verb = "rewrites to" if new.guard == Guard.FIX and new.instead else "runs instead" if new.instead else "runs first"
    return f" ({verb} `{' '.join(new.fix.split())}`)"


def _branch_name(plan: Plan) -> str:
    """It stands for the result, so the same update is proposed once."""
    outcome = repr([(step.name, step.new and (step.new.commit, step.new.hash)) for step in plan.steps])
    outcome += "".join(line for step in plan.steps if step.pin for line in step.pin.signers)
    first = plan.steps[0]
    subject = f"{first.name}-{first.new.version}" if first.new and len(plan.steps) == 1 else "packs"
    return f"{BRANCH_PREFIX}update-{subject.replace('..', '.')}-{hashlib.sha256(outcome.encode()).hexdigest()[:8]}"


def _message(plan: Plan) -> str:
    subject = f"the pack {plan.steps[0].title}" if len(plan.steps) == 1 else counted(len(plan.steps), "pack")
    weaker = sum(len(step.weakened) for step in plan.steps)
    lines = [f"Update {subject}" + (f", which weakens {counted(weaker, 'guard')}" if weaker else "")]
    for step in plan.steps:
        lines += ["", f"{step.action.capitalize()} {step.title}"]
        lines += [f"Signed by {step.pin.signer}"] if step.pin and step.pin.signer else []
        lines += [f"- WEAKENED {each.id}: {each.how}" for each in step.weakened]
        lines += [f"- added {rule.id}{new_fix(None, rule)}" for rule in step.rules.added]
        for old, new in step.rules.changed:
            lines.append(f"- changed {new.id}: {', '.join(changed_fields(old, new))}{new_fix(old, new)}")
        lines += [f"- removed {rule.id}" for rule in step.rules.removed]
    return inert("\n".join([*lines, "", *plan.warnings]).strip()) + "\n"
