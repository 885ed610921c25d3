"""The rules of the bundled packs, whether or not a project has installed them."""

import functools
from pathlib import Path

from cauterule_packs import bundled, cache
from cauterule_packs.project import cache_folder
from cauterule_packs.rules.files import claim_hash, pack_rule_files, read_rule
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.rule_tests import with_tests_beside


@functools.cache
def bundled_rules() -> tuple[Rule, ...]:
    """With their tests."""
    files = [(path, folder.name) for folder in sorted(bundled.PACKS.glob("*/")) for path in pack_rule_files(folder)]
    stamps = [(str(path), (facts := path.stat()).st_mtime_ns, facts.st_size) for path in bundled.PACKS.glob("*/*/*")]
    kept = cache_folder() / "bundled-rules"
    if (parsed := cache.load(kept, sorted(stamps))) is None:
        parsed = [with_tests_beside(read_rule(path)).document for path, _ in files]
        cache.save(kept, parsed, sorted(stamps))
    return tuple(Rule.from_document(document, pack, path) for document, (path, pack) in zip(parsed, files, strict=True))


def is_bundled(rule: Rule) -> bool:
    """Whether it does just what the bundled rule of its name does."""
    path = bundled.PACKS / rule.pack / "rules" / f"{rule.name}.yaml"
    return bool(rule.pack) and path.is_file() and _claim_of(path) == claim_hash(rule.document)


def _claim_of(path: Path) -> str:
    """Every command that loads rules asks, and most would not need the YAML parser otherwise."""
    kept, text = cache_folder() / "bundled-claims" / f"{path.parent.parent.name}.{path.stem}", path.read_bytes()
    if (claim := cache.load(kept, text)) is None:
        cache.save(kept, claim := claim_hash(read_rule(path).document), text)
    return str(claim)
