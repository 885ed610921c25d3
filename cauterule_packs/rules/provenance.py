"""Where a rule came from, and what was known of it then. Anyone can write this into a file, so it proves nothing."""

from typing import Any, NamedTuple

from cauterule_packs.documents.problems import Document


class Proof(NamedTuple):
    """What one source of evidence found."""

    kind: str = ""  # such as "history", "scenario" or "live"
    verdict: str = ""
    cause: str = ""
    summary: str = ""
    where: str = ""  # the scenario, or the kind of machine and sandbox; never a person or a path
    tried: int | None = None
    worked: int | None = None


class RecordedEvidence(NamedTuple):
    hash: str = ""  # the rule's `claim_hash` at the time
    verdict: str = ""
    cause: str = ""
    summary: str = ""
    seen: int | None = None  # this and the next three count agent runs
    followed: int | None = None
    cleared: int | None = None
    succeeded: int | None = None
    proofs: tuple[Proof, ...] = ()

    def proof(self, kind: str) -> Proof | None:
        return next((each for each in self.proofs if each.kind == kind), None)

    def as_json(self) -> Document:
        return dict(_written(self._asdict()))


class Provenance(NamedTuple):
    source: str = ""  # what proposed it, such as "history", "live", "import" or "agent"
    origin: str = ""  # the file that it was imported from
    section: str = ""  # the heading that it stood under there
    instruction: str = ""  # the words that stood there
    model: str = ""  # that drafted it
    project: str = ""  # the benchmark project that it was learned in
    failure: str = ""  # the key of the known failure that it was written for
    written_from: tuple[str, ...] | None = None  # marks of the agent runs that it was learned from
    evidence: RecordedEvidence | None = None
    promoted_unproven: bool = False
    flags: tuple[str, ...] = ()

    @classmethod
    def read(cls, fields: Any) -> "Provenance":
        """The schema leaves these fields free, as CauterRule has its own. One of the wrong type counts as absent."""
        if not isinstance(fields, dict):
            return cls()
        marks, evidence = fields.get("written_from"), fields.get("evidence")
        return cls(**_plain_fields(cls._field_defaults, fields))._replace(
            written_from=_texts(marks) if "written_from" in fields else None,
            evidence=_evidence(evidence) if isinstance(evidence, dict) else None,
            promoted_unproven=fields.get("promoted_unproven") is True,
            flags=_texts(fields.get("flags")),
        )

    def written_over(self, fields: Any) -> Document:
        """As a file has it. Keys of `fields` that are not ours stay, and so does their order."""
        ours = _written(self._asdict())
        if self.written_from == ():
            ours["written_from"] = []
        earlier = fields if isinstance(fields, dict) else {}
        return {**{key: value for key, value in earlier.items() if key in ours or key not in self._fields}, **ours}


def _evidence(fields: Document) -> RecordedEvidence:
    rows = fields["proofs"] if isinstance(fields.get("proofs"), list) else []
    proofs = (Proof(**_plain_fields(Proof._field_defaults, row)) for row in rows if isinstance(row, dict))
    return RecordedEvidence(**{**_plain_fields(RecordedEvidence._field_defaults, fields), "proofs": tuple(proofs)})


def _plain_fields(defaults: Document, fields: Document) -> Document:
    """The texts and the counts. YAML reads a hash that is all digits as a number."""
    given = {key: value for key, value in fields.items() if key in defaults and type(value) in (str, int, float)}
    texts = {key: str(value) for key, value in given.items() if defaults[key] == ""}
    return texts | {key: value for key, value in given.items() if defaults[key] is None and isinstance(value, int)}


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else ()


def _written(value: Any) -> Any:
    if isinstance(value, Proof | RecordedEvidence):
        return _written(value._asdict())
    if isinstance(value, dict):
        return {key: _written(each) for key, each in value.items() if each or type(each) is int}
    if isinstance(value, tuple | list):
        return [_written(each) for each in value]
    return str(value) if isinstance(value, str) else value  # an enum as its text
