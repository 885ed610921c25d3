"""The rules for a task that is described in words. This ranks; only the matcher says that a rule fires."""

import contextlib
import re
import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cauterule_packs.likeness import respelled
from cauterule_packs.rules.render import Selection, within
from cauterule_packs.rules.rule import Rule
from cauterule_packs.rules.texts import written
from cauterule_packs.shell import programs

TASK_BUDGET = 2_000  # characters

# Nearly every task and rule has one of these, so they alone make no rule relevant to a task.
_COMMON = "add change check code command create error fail failure file fix make new project run set update work write"
_TABLE = "CREATE VIRTUAL TABLE {} USING fts5({}, tokenize = 'porter unicode61')"
_COMMON_WEIGHT = 0.3
_LEAST_SCORE = 0.3
_SHARE_OF_BEST = 0.4

_last_indexed: list[tuple[list[Rule], sqlite3.Connection, list[str]]] = []


class Hit(NamedTuple):
    rule: Rule
    score: float
    on_topic: bool  # it shares more with the query than a word in passing


def search(rules: Sequence[Rule], query: str) -> list[Hit]:
    """Every rule that shares a word with the query, the best first."""
    kept, known = _indexed(rules)
    scores: dict[int, float] = {}
    about: dict[int, list[bool]] = {}  # for each distinctive word in its subject, whether it names a command or a tag
    with contextlib.closing(sqlite3.connect(":memory:")) as index:
        kept.backup(index)
        words = _distinct(index, _respelled(index, known, list(_words(query))))
        for word, is_common in words.items():
            for row, score in _holding(index, word, "subject advice").items():
                scores[row] = scores.get(row, 0) + score * (_COMMON_WEIGHT if is_common else 1)
            named = _holding(index, word, "names")
            for row in () if is_common else _holding(index, word, "subject"):
                about.setdefault(row, []).append(row in named)
    is_one_word = list(words.values()).count(False) == 1
    hits = (
        Hit(rules[row], scores[row], _is_about(rules[row], about.get(row, []), is_one_word)) for row in sorted(scores)
    )
    return sorted(hits, key=lambda hit: -hit.score)


def rules_for_task(rules: Sequence[Rule], task: str, budget: int = TASK_BUDGET) -> Selection:
    """Stricter than a search, since nobody looks through these before a model reads them."""
    hits = [hit for hit in search(rules, task) if hit.on_topic]
    return within((hit.rule for hit in hits if hit.score >= _SHARE_OF_BEST * hits[0].score), budget)


def _indexed(rules: Sequence[Rule]) -> tuple[sqlite3.Connection, list[str]]:
    """And all their words. A server is asked about the same rules again and again."""
    for same, index, known in _last_indexed:
        if same == rules:
            return index, known
    rows = [[" ".join(_words(text)) for text in _fields(rule)] for rule in rules]
    with sqlite3.connect(":memory:", check_same_thread=False) as index:
        index.execute(_TABLE.format("rules", "subject, advice, names"))
        index.executemany("INSERT INTO rules VALUES (?, ?, ?)", rows)
    known = sorted({word for row in rows for text in row for word in text.split()})
    _last_indexed[:] = [(list(rules), index, known)]
    return index, known


def _is_about(rule: Rule, shared: list[bool], is_one_word: bool) -> bool:
    """One word is enough if it names the rule's command or tag, or is all that either side has to go by."""
    return len(shared) > 1 or (bool(shared) and (rule.is_text_only or is_one_word or shared[0]))


def _holding(index: sqlite3.Connection, word: str, columns: str) -> dict[int, float]:
    """With its BM25 score. In a small set FTS5 gives a word that half the rules hold next to none."""
    query = "SELECT rowid - 1, -bm25(rules, 2, 1, 0) FROM rules WHERE rules MATCH ?"
    return {row: max(score, _LEAST_SCORE) for row, score in index.execute(query, [f'{{{columns}}}: "{word}"'])}


def _distinct(index: sqlite3.Connection, words: list[str]) -> dict[str, bool]:
    """One word for each stem, and whether it is a common one."""
    index.execute(_TABLE.format("query", "word"))
    index.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(query, instance)")
    common = _COMMON.split()
    index.executemany("INSERT INTO query VALUES (?)", [[word] for word in (*common, *words)])
    firsts = index.execute("SELECT min(doc), max(doc) FROM stems GROUP BY term HAVING max(doc) > ?", [len(common)])
    return {words[last - len(common) - 1]: first <= len(common) for first, last in firsts}


def _respelled(index: sqlite3.Connection, known: list[str], words: list[str]) -> list[str]:
    """A long word that no rule has may be a slip for one that a rule has."""
    found = []
    for word in dict.fromkeys(words):
        is_unknown = len(word) >= 6 and not _holding(index, word, "subject advice")
        found.append(respelled(word, [each for each in known if each[0] == word[0]]) if is_unknown else word)
    return found


def _fields(rule: Rule) -> tuple[str, str, str]:
    return _subject(rule), f"{rule.directive} {rule.fix} {rule.because}", " ".join([*rule.commands, *rule.tags])


def _subject(rule: Rule) -> str:
    # CauterRule's keywords, and the heading that an imported instruction stood under.
    context = [rule.document["when"].get("context") or "", rule.provenance.section]
    return " ".join(
        [
            rule.id,
            rule.trigger,
            *rule.commands,
            *rule.outputs,
            *rule.tags,
            *rule.paths,
            *rule.files,
            *rule.risks,
            *rule.at,
            *map(written, (*rule.adds, *rule.removes, *rule.lacks)),
            *map(str, context),
        ]
    )


def _words(text: str) -> Iterator[str]:
    filler = programs.words("filler")
    for word in re.findall(r"[^\W_]+", text):
        if not word.isascii() and re.search("[\u3040-\u9fff]", word):  # written without spaces
            yield from (word[start : start + 2] for start in range(max(len(word) - 1, 1)))
            continue
        parts = re.findall(r"[A-Z][a-z]+", word)  # ModuleNotFoundError
        yield from (
            each for each in map(str.casefold, [word, *parts] if len(parts) > 1 else [word]) if each not in filler
        )
