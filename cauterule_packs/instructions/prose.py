"""Passages as text-only rules. Each keeps all that it stands under, since we cannot tell which of that limits it."""

import itertools
import re
from collections.abc import Iterable, Iterator

from cauterule_packs.documents.problems import Document
from cauterule_packs.instructions.bans import as_ordered
from cauterule_packs.instructions.files import InstructionFile
from cauterule_packs.instructions.markdown import Passage
from cauterule_packs.instructions.origins import provenance_of
from cauterule_packs.rules.candidates import candidate_id
from cauterule_packs.safety.redaction import redact

# As CauterRule's exports put a rule.
_FIELD = r"(?i)\W*(when|do|because|why|rationale|tags|categories|confidence|taxonomy)\**:\** *(.+)"
_WHEN_DO = r"\*\*When\*\* (.+) \u2192 \*\*Do\*\* (.+)|When `(.+)` then \*\*(.+)\*\*"
_SAME_FIELD = {"why": "because", "rationale": "because", "categories": "tags"}
_ONLY_NAMES = r"\**(?:`[^` ]+`|\[[^\]]+\]\([^)]+\)|\w+)\**(?: [-\u2013\u2014] (?!.*\b(?:never|not|must)\b).*)?"
_RULES_APART = r"(?i)rule|guideline|principle|convention|practice|important|polic|never|do not|don.t"


def stated_rules(file: InstructionFile) -> tuple[list[Document], list[Passage]]:
    """Those that are written as a `When` and a `Do`, and the passages that are left."""
    rules: list[tuple[Passage, dict[str, str]]] = []
    rest: dict[Passage, Passage] = {}  # without repeats
    for passage in file.passages:
        whole, field = re.fullmatch(_WHEN_DO, passage.words), re.fullmatch(_FIELD, passage.words)
        name = _SAME_FIELD.get(field[1].lower(), field[1].lower()) if field else ""
        if whole:
            rules.append((passage, dict(zip(("when", "do"), filter(None, whole.groups()), strict=True))))
        elif field and name == "when":
            rules.append((passage, {name: field[2]}))
        elif field and rules and name not in rules[-1][1]:
            rules[-1][1][name] = field[2]
        else:
            rest.setdefault(passage._replace(line=0), passage)
    documents = [
        text_rule(fields, file.paths, {"source": "import", "origin": f"{file.name}:{passage.line}"})
        for passage, fields in rules
        if "do" in fields
    ]
    return documents, list(rest.values())


def text_rules(file: InstructionFile, passages: Iterable[Passage]) -> Iterator[Document]:
    titles = {each.headings[:1] for each in file.passages}
    has_title = len(titles) == 1 and any(each.headings[1:] for each in file.passages)
    for passage, steps in _procedures(passages):
        directive = passage._replace(words=as_ordered(passage)).text
        has_its_lead = directive != passage.text
        if steps[1:]:
            directive = "; ".join(f"{each.step}. {each.text}" if each.step else each.text for each in steps)
        if passage.leads and not has_its_lead:
            directive = f"{': '.join(map(_bare, passage.leads))}: {directive}"
        elif not passage.words or re.fullmatch(_ONLY_NAMES, directive):
            continue
        above = [file.scope.condition, *map(_bare, passage.headings[has_title:])]
        fields = {"when": ", ".join(filter(None, above)), "do": directive}
        yield text_rule(fields, file.paths, provenance_of(file, passage))


def text_rule(fields: dict[str, str], paths: list[str], provenance: Document) -> Document:
    """`fields` has `when` and `do`, and may have `because` and `tags`."""
    said = {name: redact(text) for name, text in fields.items() if text or name == "do"}
    trigger = said.get("when") or said["do"]
    do = {"directive": said["do"], **({"because": said["because"]} if "because" in said else {})}
    return {
        "id": candidate_id(" ".join(said["do"].split()[:8]), {"trigger": " ".join([trigger, *paths])}, do),
        **({"tags": re.findall(r"[^,\s][^,]*", said["tags"])} if "tags" in said else {}),
        "when": {"trigger": trigger, **({"paths": paths} if paths else {})},
        "do": do,
        "provenance": provenance,
    }


def _procedures(passages: Iterable[Passage]) -> Iterator[tuple[Passage, list[Passage]]]:
    """Numbered steps stay together, with their details: one alone would be an order for all times."""
    for _, section in itertools.groupby(passages, lambda each: each.headings):
        groups: list[list[Passage]] = []
        for passage in section:
            first = groups[-1][0] if groups else None
            above = first and (first.leads or first.headings)
            is_open = first and first.step and above and not re.search(_RULES_APART, above[-1])
            if first and is_open and (passage.step > 1 or not passage.words or passage.leads[len(first.leads) :]):
                groups[-1].append(passage)
            else:
                groups.append([passage])
        yield from ((steps[0], steps) for steps in groups)


def _bare(lead: str) -> str:
    return re.sub(r"\*+|(?<![\s:.])[\s:.*]++$", "", lead)
