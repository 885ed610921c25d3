"""Which of many words a text holds, in one pass. A cue is a word that must be there for a slower test to succeed."""

from collections.abc import Iterable

import re2

_MEMORY = 64 << 20  # bytes that RE2 may use for its states


class Cues:
    def __init__(self, words: Iterable[str], literal: bool = True) -> None:
        """Unless `literal`, they are expressions, and one that does not compile raises `re2.error`."""
        self._words = list(words)
        options = re2.Options()
        options.literal, options.max_mem, options.log_errors = literal, _MEMORY, False
        options.encoding = re2.Options.Encoding.LATIN1 if literal else re2.Options.Encoding.UTF8
        self._set = re2.Set.SearchSet(options)
        for word in (*self._words, ""):
            self._set.Add(word.encode(errors="surrogatepass"))
        self._set.Compile()

    def found_in(self, text: str | bytes) -> list[str]:
        """In the order given."""
        found = self._set.Match(text.encode(errors="surrogatepass") if isinstance(text, str) else text)
        if found is None:  # not even the empty word, so RE2 gave up: a cue too many only costs time
            return self._words
        return [self._words[number] for number in sorted(found)[:-1]] if found[1:] else []
