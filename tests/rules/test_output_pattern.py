import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cauterule_packs.rules import placeholders
from cauterule_packs.rules.output_pattern import Output, output_pattern


def search(pattern, printed):
    return output_pattern(pattern).search(Output.of(printed))


@pytest.mark.parametrize(
    ("pattern", "printed", "captures"),
    [
        ("no upstream", "fatal: \x1b[31mNO\x1b[0m \r\n\t upstream", {}),
        ("a.*b [x] (y", "a.*b [x] (y", {}),
        ("a.*b", "axxb", None),
        ("branch {b} has", "Branch Feat/X has", {"b": "Feat/X"}),
        ("branch {b} has", "branch two words has", None),
        ("branch {b} has", "branch two words; branch x has", {"b": "x"}),
        ("{f}: denied", "bash: line 1: ./a:b.sh: denied", {"f": "./a:b.sh"}),
        ("named '{m}'", "named 'a.b'; 'c'", {"m": "a.b"}),
        ("on {b}.", "on v1.2. Next.", {"b": "v1.2"}),
        ("port {n}", "port 80 is", {"n": "80"}),
        ("port {n}", "port ", None),
        ("{a}=={b}", "x 1==2", {"a": "1", "b": "2"}),
        ("{a} is {a}", "x is y, z is z", {"a": "z"}),
        ("{{a}} ${X} @{u} {1}", "{a} ${X} @{u} {1}", {}),
        ("é {x} ok", "İİ É Ünï OK", {"x": "Ünï"}),
    ],
)
def test_literal_text_with_captures(pattern, printed, captures):
    assert search(pattern, printed) == captures


_LITERAL = st.text("ab: ", min_size=1, max_size=3)


@settings(max_examples=600)
@given(st.lists(_LITERAL, min_size=2, max_size=4), st.booleans(), st.booleans(), st.text("ab: ", max_size=16))
def test_it_finds_what_a_regular_expression_finds(literals, leading, trailing, printed):
    parts = [""] * leading + literals + [""] * trailing
    text = parts[0] + "".join(f"{{c{number}}}{part}" for number, part in enumerate(parts[1:]))
    pattern, output = output_pattern(text), Output.of(printed)
    expected = re.search(r"\S+".join(map(re.escape, pattern.literals)), output.text)
    found = pattern.search(output)
    assert (found is None) == (expected is None)
    if found is not None:
        assert placeholders.fill(" ".join(text.split()), found) in output.text


class Counted(str):
    """Counts the characters that searches pass over: a clock would be unreliable."""

    passed = 0

    def find(self, part, start=0, end=sys.maxsize):
        found = super().find(part, start, end)
        self.passed += (found if found >= 0 else min(end, len(self))) - start + 1
        return found

    def rfind(self, part, start=0, end=sys.maxsize):
        found = super().rfind(part, start, end)
        self.passed += min(end, len(self)) - max(found, start) + 1
        return found


@pytest.mark.parametrize("pattern", ["a{x}b{y}c d", "{x}a{y} c d", "{x} {y} {z}c d", "a{x}a{y}a{z}c d"])
@pytest.mark.parametrize("unit", ["a", "ab", "a ", "ab a"])
def test_the_search_is_linear(pattern, unit):
    text = Counted("b c d " + unit * 5000)
    assert output_pattern(pattern).search(Output(text, text)) is None
    assert text.passed < 20 * len(text)


@given(st.text("{}a$@", max_size=10))
def test_escaped_text_stands_for_itself(text):
    assert placeholders.split(placeholders.escape(text)) == ([text], [])
