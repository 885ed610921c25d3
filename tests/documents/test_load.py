import codecs
import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cauterule_packs.documents import load as documents
from cauterule_packs.documents import schema as schemas
from cauterule_packs.documents.load import InvalidDocumentError, Source
from cauterule_packs.rules.files import parse_rule, read_rule, rule_text

RULE = """\
id: shut
when:
  trigger: the café is shut
  command: [make, gmake]
do:
  directive: |
    Wait.
    Then order.
examples:
  fires:
    - {command: make, exit: 2, output: shut}
"""
DOCUMENT = parse_rule(Source("r", RULE)).document


def refusal(content):
    with pytest.raises(InvalidDocumentError) as caught:
        parse_rule(Source.decode("r.yaml", content if isinstance(content, bytes) else content.encode()))
    return str(caught.value)


@pytest.mark.parametrize(
    "data",
    [
        RULE.replace("\n", "\r\n").encode(),
        RULE.replace("\n", "\r").encode(),
        codecs.BOM_UTF8 + RULE.encode(),
        RULE.replace("\n", "\r\n").encode("utf-16"),
        RULE.encode("utf-16-be"),
        RULE.encode("utf-32"),
        f"%YAML 1.2\n---\n{RULE}...\n".encode(),
        f"---\n# A remark\n\n{RULE}---\n".encode(),
        RULE.rstrip().replace("  ", "    ").encode(),
    ],
    ids=range(9),
)
def test_a_rule_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "r.yaml").write_bytes(data)
    assert read_rule(tmp_path / "r.yaml").document == DOCUMENT


@pytest.mark.parametrize("written", ["1.10", "1234e56", "007", "0x1f", "no", "on", "2026-01-02", "12:30", "1_000"])
def test_text_that_looks_like_something_else_keeps_its_spelling(written):
    assert documents.parse(Source("f", f"key: {written}")) == {"key": written}


def test_anchors_merges_and_foreign_keys_are_read():
    text = "x-a: &a {trigger: t}\nx-b: &b {command: c}\nid: 12\nwhen: {<<: [*a, *b], x-note: 1}\ndo: {directive: d}"
    rule = parse_rule(Source("r", text))
    assert (rule.id, rule.trigger, rule.commands) == ("12", "t", ("c",))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "r.yaml:1: the file lacks the key `do`"),
        ("- a", "r.yaml:1: expected `key: value` lines"),
        (RULE.replace("command: [", "comand: ["), "r.yaml:4: unknown key `comand` in `when`. Did you mean `command`?"),
        (RULE.replace("  command", "\tcommand"), "r.yaml:4: not valid YAML: this line has a tab"),
        (RULE.replace("  command", "\xa0\xa0command"), "r.yaml:4: this line is indented with no-break spaces"),
        (RULE.replace("is shut", "is: shut"), "r.yaml:3: not valid YAML"),
        (RULE.replace("the café is shut", "! shut"), "r.yaml:3: YAML reads a leading `!` as a tag"),
        (RULE.replace("the café is shut", "!!python/name:os.system ''"), "r.yaml:3: YAML reads a leading `!` as a tag"),
        (
            "id: r\nwhen: {trigger: t, file: a, by_hand: yes}\ndo: {directive: d}",
            "r.yaml:2: `when.by_hand` is `yes`. Use one of: true, false, text.",
        ),
        (RULE.replace("the café is shut", "{name}"), "r.yaml:3: `when.trigger` must be text. If it is text, put it in"),
        (f"```yaml\n{RULE}```", "r.yaml:1: not valid YAML: this is a Markdown code fence"),
        (RULE.replace("id: ", "id:\xa0"), "r.yaml:1: not valid YAML: this line has a no-break space"),
        (RULE.replace("the café is shut", "# a remark"), "r.yaml:3: `when.trigger` is empty"),
        (RULE + "id: again", "r.yaml:12: the key `id` appears twice"),
        (RULE + "---\n" + RULE, "r.yaml:12: a second document starts here"),
        (RULE + "<<<<<<< HEAD\na\n=======\n", "r.yaml:12: a merge left conflict markers"),
        (RULE + "format: 4\nnovelty: 1", "r.yaml:12: this file has format 4, and this release reads up to 3: upgrade"),
        (RULE.replace("id: shut", "id: NUL"), "r.yaml:1: `NUL` is the name of a device"),
        (RULE.replace("do:", "do:\n  run: a\n  instead: b"), "r.yaml:5: `do` has both `instead` and `run`"),
        (RULE.encode("latin-1"), "r.yaml:3: this is not UTF-8 or UTF-16 text"),
        (RULE + "#" * documents.MAX_FILE_BYTES, "larger than the limit of 256 KiB"),
        ("a: " + "[" * 100_000, "nested deeper than the limit"),
        ("".join(f"{' ' * n}a:\n" for n in range(600)), "nested deeper than the limit"),
        ("a: &a [*a]", "nested deeper than the limit"),
        (
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(25)),
            "Use fewer aliases",
        ),
    ],
    ids=lambda value: str(value)[-24:].encode("ascii", "ignore").decode(),
)
def test_a_refusal_names_the_line_and_the_cause(content, expected):
    assert expected in refusal(content)


def test_brackets_in_text_are_no_nesting():
    progress = "[" * 600 + "- " * 200
    assert parse_rule(Source("r", RULE.replace("Wait.", progress))).directive.startswith(progress)


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"[]{},:-?&*!|>'\"#%@\\\n\t a1\0\x85\u2028", ": ", "- ", "\n  ", "<<", "---", "!!"])))
def test_any_text_is_read_or_refused(pieces):
    with pytest.raises(InvalidDocumentError):
        parse_rule(Source("r", "".join(pieces)))


@given(st.text(st.characters(exclude_categories=["Cs"])) | st.text("a \n#:'\r\t"))
def test_what_we_write_we_read_back(text):
    document = {**DOCUMENT, "x-text": text}
    assert parse_rule(Source.decode("r", rule_text(document).encode())).document == document


_VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1, 1.5, "", " ", "a", "warn", "unknown", "active"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["command", "x-a", "z"]), inner),
    max_leaves=3,
)
_FIELDS = (
    "id format status tags when do scenario examples z when.output when.z do.guard do.instead do.because do.policy"
)


@settings(max_examples=400)
@given(st.sampled_from([*_FIELDS.split(), "examples.fires"]), _VALUES)
def test_the_first_pass_agrees_with_jsonschema(field, value):
    document = copy.deepcopy(DOCUMENT)
    document["do"]["run"] = "x"
    parent, _, key = field.rpartition(".")
    (document[parent] if parent else document)[key] = value
    validator = schemas.validator("rule")
    assert (not list(schemas.misfits(document, "rule"))) == validator.is_valid(document)


@pytest.mark.parametrize(
    ("more", "remedy"),
    [({"if": {}}, "Indent it under `when` or `do`."), ({"when": {"trigger": "t", "if": {"flie": "a"}}}, "`file`?")],
)
def test_a_key_that_is_misplaced_or_misspelt(more, remedy):
    document = {"id": "a", "when": {"trigger": "t"}, "do": {"directive": "d"}, **more}
    [(_, message)] = schemas.misfits(document, "rule")
    assert message.endswith(remedy)
