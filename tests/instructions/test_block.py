import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cauterule_packs.errors import FindingError
from cauterule_packs.instructions.block import BEGIN, END, SharedFile

PIECES = ["\n", "\r\n", "\r", "\ufeff", "```", "<!--", "-->", "cauter:begin", "<<<<<<< x", "\u2028", " ", "# a"]
texts = st.lists(st.sampled_from(PIECES) | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=8)).map(
    "".join
)
encodings = st.sampled_from([(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")])


def written(data, body="- a rule"):
    return SharedFile.parse("AGENTS.md", data).with_block(body)


@given(texts, encodings)
def test_a_first_export_keeps_every_byte_and_a_second_changes_none(text, encoding):
    data = encoding[0] + text.encode(encoding[1])
    once = written(data)
    assert once.startswith(data)
    assert "- a rule".encode(encoding[1]) in once
    assert written(once) == once


@given(texts, texts, st.sampled_from(["\n", "\r\n"]), encodings)
def test_a_later_export_changes_only_the_block(before, after, newline, encoding):
    def file(rule):
        # A fence around the block would make it an example.
        text = newline.join([before, BEGIN, "", rule, "", END, after.replace("```", "").replace("~~~", "")])
        return encoding[0] + text.encode(encoding[1])

    assert written(file("- old"), "- new") == file("- new")


@given(st.binary())
def test_bytes_in_no_encoding_are_kept_too(data):
    data = b"# ab" + data
    assert written(data).startswith(data)


def test_the_block_takes_the_line_ends_of_the_file():
    assert written(b"one\r\ntwo").count(b"\n") == written(b"one\r\ntwo").count(b"\r\n") == 8


def test_a_conflict_inside_the_block_is_replaced():
    conflict = f"mine\n\n{BEGIN}\n<<<<<<< HEAD\n- a\n||||||| base\n=======\n- b\n>>>>>>> other\n{END}\n"
    assert written(conflict.encode()) == written(b"mine\n")


def test_markers_shown_in_a_code_fence_are_not_the_block():
    example = f"It looks like this:\n```\n{BEGIN}\nexample\n{END}\n```\n".encode()
    assert written(example).startswith(example)
    assert written(written(example)) == written(example)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["a", BEGIN, "mine"], r"AGENTS.md:2: .*damaged \(`cauter:begin` on line 2\)"),
        (["mine", END], "damaged"),
        ([END, "mine", BEGIN], "damaged"),
        ([BEGIN, END, "mine", BEGIN, END], "damaged"),
        ([BEGIN, "<<<<<<< HEAD", "mine", END, "=======", ">>>>>>> other"], "conflict reaches out"),
    ],
)
def test_damage_gets_a_message_and_no_guess(lines, message):
    with pytest.raises(FindingError, match=message):
        written("\n".join(lines).encode())
