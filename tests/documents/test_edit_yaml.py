import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.errors import CauterError

CASES = [
    ("", "add_item", "d", "x", "d:\n  - x\n"),
    ("# only a comment", "put", "a.b", 1, "# only a comment\na:\n  b: 1\n"),
    ("---\n# c\n", "put", "a", 1, "---\n# c\na: 1\n"),
    ("a: 'é'  # c\nb: \"y\"\n", "put", "a", "it's", "a: 'it''s'  # c\nb: \"y\"\n"),
    ("a: 1\n\n# next\n", "put", "b", "*", "a: 1\nb: '*'\n\n# next\n"),
    ("a:\n    b: 1  # c\n# d\nz: 2\n", "put", "a.c", 2, "a:\n    b: 1  # c\n    c: 2\n# d\nz: 2\n"),
    ("a: |\n  one\n  two\n\nz: 2\n", "put", "a", "x", "a: x\n\nz: 2\n"),
    ("a: {b: 1}  # c\n", "put", "a.c", "x, {y}", 'a: {b: 1, c: "x, {y}"}  # c\n'),
    ("a: {}\n", "put", "a.b.c", 1, "a: {b: {c: 1}}\n"),
    ("a:  # later\nz: 2\n", "put", "a.b", 1, "a:  # later\n  b: 1\nz: 2\n"),
    ("a:\n\n# c\nz:\n", "put", "y", 1, "a:\n\n# c\nz:\ny: 1\n"),
    ("d: null  # c\n", "add_item", "d", "x", "d:  # c\n  - x\n"),
    ("d: []\n", "add_item", "d", "git/*", "d: [git/*]\n"),
    ("d: [\n  a,  # c\n]\n", "add_item", "d", "b", "d: [\n  a, b,  # c\n]\n"),
    ("d:\n- a-b  # c\nz: 1", "add_item", "d", "c", "d:\n- a-b  # c\n- c\nz: 1"),
    ("d:\n  - k: 1\n    l: 2\n", "add_item", "d", {"k": 3}, "d:\n  - k: 1\n    l: 2\n  - k: 3\n"),
    ("d: [a, b]  # c\n", "remove_item", "d", "a", "d: [b]  # c\n"),
    ("d: [a, b]\n", "remove_item", "d", "b", "d: [a]\n"),
    ("d:\n  # why\n  - a\nz: 1\n", "remove_item", "d", "a", "d:\n  # why\nz: 1\n"),
    ("a:\n  b:\n    c: 1\n# d\nz: 1\n", "remove", "a.b.c", None, "# d\nz: 1\n"),
    ("a:\n  b: 1\n  c:\n\nz: 1\n", "remove", "a.c", None, "a:\n  b: 1\n\nz: 1\n"),
]


@pytest.mark.parametrize(
    ("newline", "mark", "encoding"),
    [("\n", "", "utf-8"), ("\r", "", "utf-8"), ("\r\n", "\ufeff", "utf-8"), ("\r\n", "\ufeff", "utf-16-le")],
)
def test_only_the_edited_value_changes(newline, mark, encoding):
    def saved(text):
        return (mark + text.replace("\n", newline)).encode(encoding)

    for before, method, keys, value, after in CASES:
        if "\n" in before or newline == "\n":
            editor = Editor("config.yaml", saved(before))
            getattr(editor, method)(keys.split("."), *([] if value is None else [value]))
            assert editor.data == saved(after), before


def test_an_edit_that_would_reach_through_an_alias_is_refused():
    with pytest.raises(CauterError, match="edit it by hand"):
        Editor("config.yaml", b"x-shared: &list [a]\ndisable: *list\n").add_item(("disable",), "b")


def test_a_refusal_names_mixed_line_ends_where_they_are_the_cause():
    with pytest.raises(CauterError, match="line ends"):
        Editor("config.yaml", b"disable:\r  - a\rformat: 1\n").add_item(("disable",), "b")


@settings(max_examples=150)
@given(st.sampled_from([case[0] for case in CASES]), st.sampled_from(["a", "a.b", "n.m"]), st.text(max_size=8))
def test_any_text_reads_back(before, keys, value):
    editor = Editor("config.yaml", before.encode())
    editor.put(keys.split("."), value)
    assert Editor("config.yaml", editor.data).get(keys.split(".")) == value
