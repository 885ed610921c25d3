import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cauterule_packs.rules.command_pattern import command_pattern
from cauterule_packs.rules.matcher import _ALWAYS_READ
from cauterule_packs.safety.commands import command_findings
from cauterule_packs.shell.parse import parse
from cauterule_packs.shell.syntax import MAX_LINE_LENGTH, statements

_SYNTAX = [*"|&;()<>{}'\"`\\$#\n é\0", "&&", "<<EOF", "\nEOF\n", "$(", "$'", "2>&1", "a=b", "-c", "--", "\ud800"]
_WORDS = ["git ", "sudo ", "bash -c ", "eval ", "if ", "then ", "fi", "x", "timeout ", "set -e", "curl ", "sh ", "-m "]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(_SYNTAX + _WORDS), max_size=14).map("".join))
def test_any_text_can_be_parsed_matched_and_linted(text):
    pattern = command_pattern(text)
    for command in parse(text).commands:
        assert all(0 <= word.start <= word.end <= len(command.source) for word in command.words)
        assert pattern.match(command) is None or pattern.program == command.program
    assert all(finding.message for finding in command_findings(text))
    assert statements(text) is None or all(statements(text))


@given(st.lists(st.text("ab '\"$`\\;|é-", max_size=6), max_size=4))
def test_quoted_words_come_back_as_they_were(arguments):
    [command] = parse(shlex.join(["tool", *arguments])).commands
    assert command.arguments == arguments
    assert all(word.literal for word in command.words)


@pytest.mark.parametrize(
    ("line", "count"), [("a && " * 1900 + "b", 1901), ("a | " * 1900 + "b", 1901), ("a\n" * 1900, 1900)], ids=range(3)
)
def test_long_chains_are_read_whole(line, count):
    assert (len(parse(line).commands), parse(line).broken) == (count, False)


@pytest.mark.parametrize(
    "line", ["$(" * 3000 + "a" + ")" * 3000, "a " * MAX_LINE_LENGTH, "sudo " * 1200 + "a"], ids=range(3)
)
def test_what_is_too_deep_or_too_long_is_marked_as_broken(line):
    assert parse(line).broken


@pytest.mark.parametrize("rest", ["; a" * 2_000, " a" * 10_000], ids=["commands", "words"])
def test_the_start_of_a_line_with_too_many_parts_is_read(rest):
    line = parse(f"rm -r{rest}")
    assert line.cut and line.commands[0].parsed.words[:2] == ("rm", "-r")


def test_a_line_that_guards_take_for_short_is_never_cut():
    assert not any(parse(("env " * count + "a " * 150)[:_ALWAYS_READ]).cut for count in range(0, 80, 5))


def test_statements_are_the_top_level_ones():
    assert statements("a && b\n# why\nif c; then d; fi; e &") == ["a && b", "if c; then d; fi", "e &"]
    assert statements("if a") is None


def test_threads_parse_side_by_side():
    lines = [f"echo {number}; " * 500 for number in range(16)]
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert [len(each.commands) for each in pool.map(parse, lines)] == [500] * len(lines)
    finally:
        sys.setswitchinterval(usual)


def test_an_endless_pipeline_is_cut_and_a_table_is_not():
    stages = "a|" * 5_000
    assert parse(f"git push; {stages}").cut and parse(f"git push; {stages}").commands[0].program == "git"
    assert not parse(f"grep -E '{stages}b' c").cut and not parse(f"cat <<END\n{stages}\nEND").cut


@pytest.mark.parametrize("line", ["cat <<END\nEND\nSTAGES", "bash -c 'STAGES'", "echo \\'; STAGES # '"])
def test_an_endless_pipeline_is_cut_wherever_it_stands(line):
    assert parse(line.replace("STAGES", "a|" * 5_000)).cut


def test_a_line_that_is_cut_inside_a_character_does_not_crash_the_parser(monkeypatch):
    monkeypatch.setattr("cauterule_packs.shell.syntax._MOST_READS", 1)
    assert parse(f"echo {'€' * 2_000}").cut


def test_a_heredoc_may_end_with_a_word_in_any_script():
    assert [each.program for each in parse("cat <<終\nx\n終\nls").commands] == ["cat", "ls"]
