import difflib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cauterule_packs.history.tools import read_call
from cauterule_packs.rules.event import BEFORE, Event

TEXT = "def a():\n    return 1\ndef b():\n    return 1\n"
SECOND = "def a():\n    return 1\ndef b():\n    return 2\n"


def content(folder, tool, arguments):
    event = Event(BEFORE, cwd=str(folder))
    read_call(event, tool, arguments)
    assert set(event.content) <= set(event.files)
    return event.content


def patch(body):
    return {"command": f"*** Begin Patch\n{body}\n*** End Patch"}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("Edit", {"file_path": "f", "old_string": "b():\n    return 1", "new_string": "b():\n    return 2"}, SECOND),
        ("edit", {"filePath": "f", "oldString": "1", "newString": "2", "replaceAll": True}, TEXT.replace("1", "2")),
        ("edit", {"path": "f", "old_str": "1", "new_str": "2"}, None),  # which of the two?
        ("replace", {"file_path": "f", "old_string": "absent", "new_string": "2"}, None),
        (
            "mcp__files__edit_file",
            {"path": "f", "edits": [{"oldText": "a(", "newText": "c("}, {"oldText": "c(", "newText": "d("}]},
            TEXT.replace("a(", "d("),
        ),
        (
            "multi_replace_string_in_file",
            {"replacements": [{"filePath": "f", "oldString": "a(", "newString": "c("}]},
            TEXT.replace("a(", "c("),
        ),
        ("NotebookEdit", {"notebook_path": "f", "new_source": "x"}, None),
        ("mcp__files__write_file", {"path": "f", "content": "x", "mode": "append"}, None),
        ("apply_patch", patch("*** Update File: f\n@@ def b():\n-    return 1\n+    return 2"), SECOND),
        ("apply_patch", patch("*** Update File: f\n@@\n-  return 1 \n+    return 2\n*** End of File"), SECOND),
        ("apply_patch", patch("*** Update File: f\n@@\n+last"), f"{TEXT}last\n"),
        ("apply_patch", patch("*** Update File: f\n@@\n-absent\n+x"), None),
    ],
)
def test_the_text_after_an_edit_is_right_or_unknown(tmp_path, tool, arguments, expected, newline):
    (tmp_path / "f").write_text(TEXT, "utf-8-sig", newline=newline)
    assert content(tmp_path, tool, arguments) == ({"f": expected.replace("\n", newline)} if expected else {})


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("Write", {"file_path": "new", "content": ""}, {"new": ""}),
        ("create", {"path": "new", "file_text": "x"}, {"new": "x"}),
        ("Edit", {"file_path": "new", "old_string": "", "new_string": "x"}, {"new": "x"}),
        ("Edit", {"file_path": ".", "old_string": "a", "new_string": "x"}, {}),
        ("Delete", {"file_path": "f"}, {"f": None}),
        ("mcp__files__move_file", {"source": "f", "destination": "g"}, {"f": None, "g": TEXT}),
        ("apply_patch", patch("*** Add File: a\n+x\n+\n*** Delete File: f"), {"a": "x\n\n", "f": None}),
        (
            "apply_patch",
            patch("*** Update File: f\n*** Move to: g\n@@ def b():\n-    return 1\n+    return 2"),
            {"f": None, "g": SECOND},
        ),
    ],
)
def test_files_that_come_and_go(tmp_path, tool, arguments, expected):
    (tmp_path / "f").write_text(TEXT)
    assert content(tmp_path, tool, arguments) == expected


_LINES = st.lists(st.integers(0, 30).map("line {}".format), unique=True, min_size=1, max_size=20)


@given(old=_LINES, new=_LINES)
def test_a_patch_made_from_a_diff_gives_the_new_text(tmp_path, old, new):
    (tmp_path / "f").write_text("".join(f"{line}\n" for line in old))
    lines = ["@@" if line.startswith("@@") else line for line in difflib.unified_diff(old, new, n=1, lineterm="")]
    found = content(tmp_path, "apply_patch", patch("\n".join(["*** Update File: f", *lines[2:]])))
    assert found == {"f": "".join(f"{line}\n" for line in new)}
