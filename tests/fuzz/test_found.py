"""Inputs at which fuzzing found a crash, or work that grew with the square of the size."""

import json

import pytest

from cauterule_packs.checkpoints import store
from cauterule_packs.checkpoints.place import made_for
from cauterule_packs.documents.edit_yaml import Editor
from cauterule_packs.errors import CauterError
from cauterule_packs.learn.llm_program import reply_of
from cauterule_packs.setup import mcp
from cauterule_packs.shell import resume
from tests.fuzz.run import fault_in
from tests.fuzz.targets import RUN, TARGETS, WAIVER, here, saved, whole_journal
from tests.history import transcripts

LONG_EDIT = {"hook_event_name": "PreToolUse", "tool_name": "Edit", "cwd": "/"}
LONG_EDIT["tool_input"] = {"file_path": "n" * 300, "old_string": "a", "new_string": "b"}
EMPTY_DRAFT = {"from": 1, "do": {"directive": "", "guard": "deny"}, "examples": {"fires": [1], "silent": [1]}}
# So large that quadratic work passes the limit.
FOUND = {
    "a long word as a source": ("source_or_range", b"a" * 200_000),
    "a digit right after code": ("instruction_file", b"Never edit `a.py`2\n"),
    "a key with no colon": ("edited_yaml", b" ?"),
    "a few bytes with a NUL": ("edited_markdown", b"!\0\n"),
    "many wrappers": ("shell_line", b"command " * 900 + b"a " * 15_000),
    "many open brackets": ("glob", b"[b" * 40_000),
    "a list that a merge key brings": ("edited_yaml", b"<<:\n  disable: [a]\n"),
    "many syntax errors": ("shell_line", b"a)s|" * 24_000),
    "many backticks": ("prose", b"Run " + b"`" * 100_000),
    "a count with a point": ("evidence", json.dumps({"format": 2, "runs": [RUN]}).replace("2}]", "2.0}]").encode()),
    "many commands after a failure": (
        "transcript",
        transcripts.text_of(transcripts.plain, [transcripts.RUN[0], ("a `b` " + "`c` " * 8_000, "built", 0)]).encode(),
    ),
    "an alias of its own mapping": ("edited_yaml", b"&a: #b\n:d:\n *a:"),
    "a pre-release of very many digits": ("source_or_range", b"2.0.0-c." + b"1" * 5_000),
    "an edit of a file with too long a name": ("payload", json.dumps({"payload": LONG_EDIT}).encode()),
    "a shell that starts a shell, and so on": ("shell_line", b"sh " * 2_000),
    "many redirections": ("shell_line", b"tool" + b" >a" * 10_000),
    "redirections with no space before a fallback": ("corrected_line", b"python a " + b">a" * 60 + b" b"),
    "many open brackets in a remote's URL": ("remote_url", b"[" * 200_000),
    "a list in place of a repository": ("reply_of_a_server", b"[]"),
    "a server's error in very many lists": ("reply_of_a_server", b"[" * 600 + b"]" * 600),
    "a number of very many digits in TOML": ("edited_toml", b"a = " + b"1" * 5_000),
    "too long a folder name in a baseline": ("baseline", b"packs: [{source: ./" + b"a" * 300 + b"}]"),
    "a NUL in the name of the signers' file": ("baseline", b'packs: [{source: ./a, signers: "\\0"}]'),
    "many open brackets in a waiver": (
        "baseline",
        json.dumps({"waivers": [WAIVER | {"repository": "[" * 100_000}]}).encode(),
    ),
    "a long file that only the slow parser reads": ("edited_yaml", b":\n- <" * 9_000),
    "many dashes in a line to publish": ("line_to_publish", b"a " + b"-" * 100_000),
    "a string that is never closed": ("edited_json", b'\\"' * 100_000),
    "a comment that is never closed": ("edited_json", b"/* " * 100_000),
    "a key of very many parts": ("task_file", b"a." * 15_000 + b"a = 1"),
    "a variable that names itself": ("task_file", b"A=" + b"$(A)" * 50_000),
    "a task of very many words": ("task_file", b"pytest " + b"a " * 9_000),
    "one instruction very many times": ("instruction_file", b"Never edit `a.py`.\n" * 10_000),
    "a long word beside a ban": ("instruction_file", b"Never edit `a.py`. " + b"a" * 100_000),
    "a tab inside a key": ("edited_yaml", b"t\t): b"),
    "a draft with an empty directive": ("drafts_of_a_model", json.dumps({"rules": [EMPTY_DRAFT]}).encode()),
    "half of a run's memory": ("file_of_the_hook", b"1.5\n{\n{}"),
}


@pytest.mark.parametrize("name", FOUND)
def test_it_is_read_or_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    reader, data = FOUND[name]
    [(target, number)] = [
        (target, number)
        for target, readers in TARGETS.items()
        for number, (function, _) in enumerate(readers)
        if function.__name__ == reader
    ]
    assert fault_in(target, bytes([number]) + data, seconds=10) is None


def test_a_tab_before_a_comment_does_not_stop_an_edit():
    editor = Editor("config.yaml", b"a:\t1\t# why\n")
    editor.put(["a"], 2)
    assert editor.data == b"a:\t2\t# why\n"


def test_a_line_of_very_many_commands_is_not_taken_up_again():
    with pytest.raises(resume.UncertainError):
        resume.resumption("ls; " * 300 + "make", [1200])


def test_an_edit_after_letters_of_several_bytes_falls_in_its_place():
    editor = Editor("config.yaml", "# 😀\né: ['€']\na: 1\n".encode())
    editor.put(["a"], 2)
    assert editor.data.decode() == "# 😀\né: ['€']\na: 2\n"


@pytest.mark.parametrize("damage", [b'"lost,]', b"1,1,1 ]", b'"l\xffst"]'], ids=["no JSON", "more fields", "no text"])
def test_a_journal_with_a_damaged_row_is_set_aside(damage, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = saved(made_for(here()) / "journal.sqlite", whole_journal().replace(b'"lost"]', damage))
    with pytest.raises(CauterError, match="set aside"), store.opened(here()) as journal:
        journal.moves()
    assert not path.exists()


def test_a_program_may_reply_in_utf_16(tmp_path):
    path = saved(tmp_path / "reply", '{"rules": []}'.encode("utf-16"))
    assert reply_of("cmd", f"cat {path}", "", 60) == '{"rules": []}'


def test_codexs_settings_in_utf_16_are_refused_with_the_cause(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(".codex/config.toml", 'model = "a"\n'.encode("utf-16"))
    with pytest.raises(CauterError, match="Save it as UTF-8"):
        mcp.register(here(), "codex")
