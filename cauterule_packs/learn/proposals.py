"""A fix that an agent or a person names for a repeated failure. Their words are untrusted; history gives the rest."""

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cauterule_packs.documents.load import InvalidDocumentError
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import Cluster, by_error, with_key
from cauterule_packs.failures.known import KNOWN_AFTER
from cauterule_packs.failures.signatures import Kind
from cauterule_packs.files import write_atomically
from cauterule_packs.git.process import Git
from cauterule_packs.learn.drafting import rule_for_failure
from cauterule_packs.learn.settled import Settled, settled_rules
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import recorded_failures
from cauterule_packs.replay.from_rule import lint_evidence
from cauterule_packs.replay.verdict import INCONCLUSIVE, Cause, Judgement
from cauterule_packs.rules import placeholders
from cauterule_packs.rules.candidates import Candidates
from cauterule_packs.rules.files import read_rule, rule_files, rule_text
from cauterule_packs.rules.rule import Rule, name_problem
from cauterule_packs.safety.private import private_values
from cauterule_packs.safety.redaction import redact
from cauterule_packs.shell.parse import parse
from cauterule_packs.text import one_line, printable

SOURCE = "agent"
MOST_OPEN = 5  # on branches, or not judged yet
_MOST_REJECTED = 2  # for one failure
_LONGEST_TEXT = 300
_BLANKS = ("WHAT TO DO", "TEXT", "COMMAND", "CMD")  # in the notice and the help
# Nothing was found against the rule: there is only too little for it.
_LACK_OF_PROOF = (
    Cause.TOO_FEW_CASES,
    Cause.MIXED_OUTCOMES,
    Cause.NOT_REPRODUCED,
    Cause.NO_SANDBOX,
    Cause.TOOL_MISSING,
    Cause.TIMED_OUT,
)


class Proposed(NamedTuple):
    id: str
    path: Path
    message: str


def propose_rule(
    project: Project, rule_id: str, key: str, directive: str, run: str = "", instead: str = ""
) -> Proposed:
    """Keep a draft for the next `learn` to judge. This runs nothing, and works where `.git` cannot be written."""
    clusters, candidates = by_error(recorded_failures(project)), Candidates(project)
    rule = _drafted(clusters, rule_id, key, directive, run, instead)
    replaced = _make_room(rule, settled_rules(project), candidates.waiting() + _outside_git(project))
    try:
        path = candidates.add(rule.document)
    except CauterError:
        if project.is_visited:  # its working tree gets no file of ours
            raise
        path = project.drafts_folder / f"{rule.id}.yaml"
        write_atomically(project.drafts_folder / ".gitignore", "*\n")
        write_atomically(path, rule_text(rule.document, schema_comment=False))
    for other in replaced:
        if other.path and other.path != path:
            with contextlib.suppress(OSError):
                other.path.unlink()
    message = f"Recorded {rule.id}. The next `cauter learn` judges it, and a person reviews it before it is used."
    return Proposed(rule.id, path, message)


def draft_rule(project: Project, rule_id: str, key: str, directive: str, run: str = "", instead: str = "") -> Rule:
    return _drafted(by_error(recorded_failures(project)), rule_id, key, directive, run, instead)


def take_in_drafts(project: Project, clusters: Sequence[Cluster], settled: Settled) -> list[CauterError]:
    """Make candidates of the drafts that were left outside `.git`, and return why any was dropped.

    Anything could have written those files, so each is drafted again from the words that a proposal may give.
    """
    candidates, refusals = Candidates(project), []
    for draft in _outside_git(project):
        try:
            rule = _drafted(clusters, draft.id, draft.provenance.failure, draft.directive, draft.run, draft.instead)
            for other in _make_room(rule, settled, candidates.waiting()):
                candidates.remove(other.id)
            candidates.add(rule.document)
        except CauterError as error:
            refusals.append(CauterError(f"the draft {draft.id} was dropped: {error}"))
        if draft.path:
            draft.path.unlink(missing_ok=True)
    return refusals


def is_proposed(rule: Rule) -> bool:
    return rule.provenance.source == SOURCE and bool(rule.provenance.failure)


def deserves_review(judgement: Judgement) -> bool:
    """Of a draft that did not pass: its trigger holds, and its command, if it has one, was seen to work."""
    history = judgement.evidence.get("history")
    if not is_proposed(judgement.rule) or judgement.verdict != INCONCLUSIVE or history is None:
        return False
    if history.facts["seen"] < KNOWN_AFTER:
        return False
    if not judgement.rule.fix:
        return Cause.HEALS_ITSELF not in judgement.causes
    worked = history.facts["succeeded"] or 0
    return worked * 2 > (history.facts["tried"] or 0) and all(cause in _LACK_OF_PROOF for cause in judgement.causes)


def _drafted(clusters: Sequence[Cluster], rule_id: str, key: str, directive: str, run: str, instead: str) -> Rule:
    if problem := name_problem(rule_id):
        raise CauterError(f"`{one_line(rule_id)}` {problem}")
    if run and instead:
        raise CauterError("give a command to run first or one to run instead, and not both.")
    directive, fix = " ".join(directive.split()), (run or instead).strip()
    _check_words(directive, fix)
    cluster = with_key(clusters, key.strip().lower())
    if cluster is None or cluster.runs < 2:
        raise CauterError(f"no repeated failure has the key `{one_line(key, 20)}`. See `cauter learn --all`.")
    if cluster.kind != Kind.REPAIRABLE:
        raise CauterError(f"{cluster.key} is a fault in the code or a passing mistake, so it needs no rule.")
    rule = rule_for_failure(cluster, rule_id, directive, "instead" if instead else "run", fix, SOURCE)
    for objection in lint_evidence(rule).objections:
        raise CauterError(f"the rule is unsafe ({objection.reason.rstrip('.')}). Name a fix that loses nothing.")
    return rule


def _check_words(directive: str, fix: str) -> None:
    if not directive:
        raise CauterError("the directive is empty. Say in a sentence what to do.")
    for name, text in (("directive", directive), ("command", fix)):
        if text in _BLANKS:
            raise CauterError(f"`{text}` only marks the place of the {name}. Put your own in.")
        if len(text) > _LONGEST_TEXT or "\n" in text or printable(text) != text:
            raise CauterError(f"the {name} must be one line of plain text, of at most {_LONGEST_TEXT} characters.")
        held = [each.kind for each in private_values(text)] + ["a secret or a home path"] * (redact(text) != text)
        if held:
            raise CauterError(f"the {name} holds {held[0]}, and rules are kept in git. Leave it out.")
    if unknown := set(placeholders.names(fix)) - {"args"}:
        raise CauterError(f"`{{{min(unknown)}}}` stands for nothing. Only `{{args}}` does, for the failed arguments.")
    if fix and (parse(fix).broken or not parse(fix).commands):
        raise CauterError("the command is no complete shell line. Check its quotes.")


def _make_room(rule: Rule, settled: Settled, waiting: list[Rule]) -> list[Rule]:
    """The earlier drafts for the same failure that it replaces. Raises if review has no room for it."""
    key = rule.provenance.failure

    def for_it(rules: list[Rule]) -> list[Rule]:
        return [each for each in rules if each.provenance.failure == key]

    unjudged = [each for each in waiting if is_proposed(each) and each.provenance.evidence is None]
    for other in for_it(settled.waiting):
        raise CauterError(f"{other.id} was proposed for this failure already, and waits for review. Leave it at that.")
    for other in for_it([each for each in unjudged if each.id != rule.id]):
        raise CauterError(f"{other.id} was proposed for this failure already. To correct it, give that id again.")
    for other in for_it(settled.active):
        raise CauterError(f"the rule {other.id} was written for this failure. If it is wrong, edit its file.")
    rejected = for_it(settled.declined)
    is_same = (each.fix == rule.fix and (rule.fix or each.directive == rule.directive) for each in rejected)
    if len(rejected) >= _MOST_REJECTED or any(is_same):
        raise CauterError(
            f"a person turned down {rejected[-1].id} for this failure. Ask them before you write another."
        )
    replaced = for_it(waiting)
    if any(each.id.lower() == rule.id.lower() and each not in replaced for each in settled.all + waiting):
        raise CauterError(f"a rule or a candidate is called {rule.id} already (case is ignored). Choose another id.")
    if sum(is_proposed(each) and each not in replaced for each in settled.waiting + unjudged) >= MOST_OPEN:
        raise CauterError(
            f"{MOST_OPEN} proposed rules wait for review already. A person must merge or reject one first."
        )
    return replaced


def _outside_git(project: Project) -> list[Rule]:
    """A file that git tracks came with the project, and is no draft of anyone's here."""
    files = [] if project.drafts_folder.is_symlink() else rule_files(project.drafts_folder)
    tracked = Git(project.root).run("ls-files", "-z", "--", project.relative(project.drafts_folder)) if files else ""
    drafts = []
    for path in files:
        if not path.is_symlink() and project.relative(path) not in tracked.split("\0"):
            with contextlib.suppress(InvalidDocumentError):
                drafts.append(read_rule(path))
    return drafts
