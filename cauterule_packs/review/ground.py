"""Give text-only rules a pattern and a fix, from history or else from a pack's failure, and judge the result."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.errors import CauterError
from cauterule_packs.failures.clusters import clustered
from cauterule_packs.files import write_atomically
from cauterule_packs.grounding import embeddings
from cauterule_packs.grounding.ground import Grounder, Grounding
from cauterule_packs.project import Project
from cauterule_packs.replay.analysis import Analysis
from cauterule_packs.replay.judge import judge_rules
from cauterule_packs.replay.library import Library
from cauterule_packs.replay.verdict import FAIL, INCONCLUSIVE, Judgement
from cauterule_packs.review.privacy import refuse_private_pattern
from cauterule_packs.rules.rule import Rule


class GroundedRule(NamedTuple):
    text_only: Rule
    grounding: Grounding
    judgement: Judgement | None  # None if no pattern was found
    written_to: str | None

    def as_json(self) -> dict[str, Any]:
        found = self.grounding
        unjudged = {"verdict": INCONCLUSIVE, "cause": found.cause, "reason": found.reason, "remedy": found.remedy}
        verdict = {key: self.judgement.as_json()[key] for key in unjudged} if self.judgement else unjudged
        return {
            "id": found.rule.id,
            **found.facts(),
            **verdict,
            "written_to": self.written_to,
            "rule": found.rule.document,
        }


class GroundedRules(NamedTuple):
    results: list[GroundedRule]
    used_embeddings: bool
    why_words_alone: str | None  # where embeddings might have found more


def ground_rules(project: Project, rules: Sequence[Rule], write: bool) -> GroundedRules:
    with Analysis.open(project) as analysis:
        grounder, library = Grounder(clustered(analysis.failures()) if rules else []), Library(project)
    done = []
    from_history = [grounder.ground(rule) for rule in rules]
    judged = iter(judge_rules([each.rule for each in from_history if not each.cause], project, scenarios=False))
    for rule, grounding in zip(rules, from_history, strict=True):
        judgement = None if grounding.cause else next(judged)
        if grounding.cause and not grounding.is_ambiguous and (from_pack := library.ground(rule)):
            grounding, judgement = from_pack, judge_rules([from_pack.rule], project)[0]
        saved = _write(project, rule, grounding.rule) if write and judgement and judgement.verdict != FAIL else None
        done.append(GroundedRule(rule, grounding, judgement, saved))
    could_help = grounder.ranker.profiles and not grounder.embedder and any(each.grounding.cause for each in done)
    return GroundedRules(done, grounder.embedder is not None, embeddings.why_no_embedder() if could_help else None)


def additions(text_only: Rule, grounded: Rule) -> dict[tuple[str, str], Any]:
    return {
        (part, key): value
        for part in ("when", "do")
        for key, value in grounded.document[part].items()
        if text_only.document[part].get(key) != value
    }


def _write(project: Project, text_only: Rule, grounded: Rule) -> str:
    """An installed pack's files are pinned, so its rule gets an override in the config. Returns the file's name."""
    path, above = (project.config_file, ("overrides", text_only.id)) if text_only.pack else (text_only.path, ())
    if path is None:
        raise CauterError(f"{text_only.id} has no file to write to. Add the fields by hand.")
    refuse_private_pattern(grounded)
    editor = Editor(project.relative(path), path.read_bytes() if path.exists() else b"")
    for field, value in additions(text_only, grounded).items():
        editor.put((*above, *field), value)
    write_atomically(path, editor.data)
    return project.relative(path)
