"""Texts that are nearly the same. The library is slow to import, and most commands have nothing to compare."""

from collections.abc import Collection


def alike(text: str, choices: Collection[str], least: float = 0, limit: int | None = 1) -> list[tuple[str, float, int]]:
    """The nearest first, each with its likeness of 100 and its place among the choices."""
    if not choices:
        return []
    from rapidfuzz import fuzz, process

    return process.extract(text, choices, scorer=fuzz.ratio, score_cutoff=least, limit=limit)


def respelled(word: str, choices: Collection[str]) -> str:
    """The choice that is one slip of the hand away, or else the word itself."""
    if not choices:
        return word
    from rapidfuzz import distance, process

    close = process.extractOne(word, choices, scorer=distance.OSA.distance, score_cutoff=1)
    return close[0] if close else word
