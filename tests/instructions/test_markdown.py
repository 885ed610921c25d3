import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cauterule_packs.instructions.bans import bans_in
from cauterule_packs.instructions.front_matter import scope_of
from cauterule_packs.instructions.markdown import passages_in
from cauterule_packs.instructions.steps import steps_in

FIVE = ["Use pnpm, not npm", "Never push to main", "Keep functions small", "Tests go in tests/", "Run `make` first"]
PIECES = [
    "- ",
    "1. ",
    "\n",
    "\n\n",
    "  ",
    "## ",
    "```",
    "`",
    "`git push`",
    "Never",
    "Before committing",
    ":",
    "|",
    "> ",
]


@pytest.mark.parametrize(
    "form", ["- {}\n", "* {}\n\n", "1. {}\n", "- [ ] {}\n", "\u2022 {}\n", "> - {}\n", "{}\n", "{}\n\n"]
)
def test_five_instructions_however_they_are_laid_out(form):
    text = "---\nname: a\n---\n# Shop\n<!--\n- Hidden\n-->\n@AGENTS.md\n" + "".join(map(form.format, FIVE))
    assert [each.text for each in passages_in(text)] == FIVE
    assert passages_in(text)[0].line == 9


def test_a_wrapped_paragraph_is_one_passage():
    assert [each.text for each in passages_in(textwrap.fill(". ".join(FIVE), 30))] == [". ".join(FIVE)]


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_gives_passages_within_it(text):
    for passage in passages_in(text):
        assert 1 <= passage.line <= text.count("\n") + 1
        assert all(each["do"]["guard"] for each in (*bans_in(passage), *steps_in(passage)))


@pytest.mark.parametrize(
    ("front_matter", "paths"),
    [
        ("description: a: b\nglobs: *.py,src/**/*.{ts,tsx}\nalwaysApply: false", ["*.py", "src/**/*.{ts,tsx}"]),
        ('globs: ["*.py", "b/**"]', ["*.py", "b/**"]),
        ('paths:\n  - "web/**"\n  - api/**', ["web/**", "api/**"]),
        ('applyTo: "a/**, b/**"', ["a/**", "b/**"]),
        ('applyTo: "**"', []),
        ("globs: *.py\nalwaysApply: true", []),
    ],
)
def test_front_matter_gives_the_scope(front_matter, paths):
    assert list(scope_of(front_matter, "a.md").paths) == paths
