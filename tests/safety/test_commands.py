import pytest
from hypothesis import given
from hypothesis import strategies as st

from cauterule_packs.safety.commands import command_findings, is_destructive
from cauterule_packs.safety.risks import RISKS
from tests.safety.shell_lines import HARMLESS, UNSAFE


def lines(block):
    return [line.strip() for line in block.strip().splitlines()]


def codes(line):
    return [finding.code for finding in command_findings(line)]


@pytest.mark.parametrize(("code", "line"), [(code, line) for code, block in UNSAFE.items() for line in lines(block)])
def test_danger_is_found_in_any_spelling(code, line):
    assert code in codes(line)


@pytest.mark.parametrize("line", lines(HARMLESS))
def test_near_misses_are_harmless(line):
    assert codes(line) == []


def test_every_risk_has_cases():
    assert {*UNSAFE, "stray-order"} == set(RISKS)


def test_a_heredoc_is_code_only_for_a_shell():
    assert codes("bash <<'EOF'\ngit push -f\nEOF") == ["force-push"]
    assert codes("cat <<'EOF' | sh\ngit push -f\nEOF") == ["force-push"]
    assert codes("cat > notes <<'EOF'\ngit push -f\nEOF") == []


def test_a_continued_line_is_one_command():
    assert codes("git push \\\n  --force") == ["force-push"]
    assert codes("git push --for\\\nce") == ["force-push"]


def test_a_finding_quotes_the_command_and_gives_the_remedy():
    [finding] = command_findings("git fetch && git reset --hard @{u}")
    assert finding.message.startswith("`git reset --hard @{u}` throws away work")
    assert finding.severity == "unsafe"


def test_a_guard_may_stop_what_is_destructive():
    assert is_destructive("git push --force")
    assert not is_destructive("npm run")


@given(st.lists(st.sampled_from(" ".join(UNSAFE.values()).split()), max_size=12))
def test_any_mix_of_words_can_be_linted(words):
    assert set(codes(" ".join(words))) <= set(RISKS)
