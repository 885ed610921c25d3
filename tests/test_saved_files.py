"""Each file that we read gives the same result however an editor or a checkout saved it."""

import json
import subprocess
import unicodedata

import pytest

from cauterule_packs.documents import load as documents
from cauterule_packs.documents.edit_json import SettingsFile
from cauterule_packs.errors import CauterError
from cauterule_packs.fleet.baseline import read_baseline
from cauterule_packs.fleet.repositories import read_list
from cauterule_packs.git_hooks import lefthook
from cauterule_packs.instructions.sources import Sources
from cauterule_packs.packs.signing import signers_in
from cauterule_packs.project import Project
from cauterule_packs.rules import texts
from cauterule_packs.rules.config import read_config
from cauterule_packs.rules.files import read_rule
from cauterule_packs.rules.globs import is_under
from cauterule_packs.rules.rule_tests import read_beside
from cauterule_packs.safety.effects import effects

WAYS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 1).encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
}
RULE = "id: a\nwhen:\n  trigger: the café is shut\ndo:\n  directive: |\n    Wait.\n    Go on.\n"
WAIVER = "waivers:\n  - {repository: a, rule: b/c, until: 2030-01-02, reason: Moving.}\n"


def project_in(folder):
    return Project(folder, folder / ".git", folder / ".git")


def imported(path):
    subprocess.run(["git", "init", "-q", path.parent], check=True)
    sources = Sources(project_in(path.parent), with_prose=True)
    sources.add(path)
    return sources.documents


def fixtures(path):
    rule = path.parent.parent / "rules/a.yaml"
    rule.parent.mkdir(exist_ok=True)
    rule.with_suffix(".test.yaml").write_text("scenario: {from: base}\n")
    return read_beside(rule).fixtures


def risks(line, path):
    return [each.code for each in effects(line, path.parent)]


FILES = {
    "a.yaml": (RULE, lambda path: read_rule(path).document),
    "fixtures/base.sh": ("touch a \\\n  b\n", fixtures),
    ".cauterule/config.yaml": ("format: 3\ndisable:\n  - a/b\n", lambda path: read_config(project_in(path.parents[1]))),
    "baseline.yaml": (f"agents: [claude]\n{WAIVER}", lambda path: read_baseline(str(path), None).waivers),
    "signers": (f"# Ours\na ssh-ed25519 {'A' * 68}\n", lambda path: signers_in(documents.Source.read(path))),
    "repositories.txt": ("file:///a\n# Ours\nfile:///b\n", read_list),
    "settings.json": ('{\n  // Ours\n  "a": "é"\n}\n', lambda path: SettingsFile(path).document),
    "lefthook.yml": (
        "a:\n  run: .git/cauterule/b\n",
        lambda path: lefthook.configs_that_call_us(project_in(path.parent)),
    ),
    "AGENTS.md": ("# Rules\n\n- Never run `npm publish`.\n- Keep it short.\n", imported),
    ".cursorignore": (".env\nsecrets/\n", imported),
    "R-1.YAML": (RULE, imported),
    "under-a-policy.py": ("# Licence\nprint('é')\n", lambda path: texts.plain(path.read_bytes())),
    "reset.sql": ("-- Anew\nDROP TABLE users;\n", lambda path: risks("psql -f reset.sql", path)),
    "package.json": ('{\n"scripts": {"clean": "git reset --hard"}}\n', lambda path: risks("npm run clean", path)),
}


@pytest.mark.parametrize("name", FILES)
def test_the_result_is_that_of_the_clean_file(name, tmp_path):
    (text, read), path = FILES[name], tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    assert (clean := read(path))
    for way, saved in WAYS.items():
        path.write_bytes(saved(text))
        assert read(path) == clean, way


def test_a_suffix_in_capitals_names_the_same_format(tmp_path):
    (tmp_path / "R-1.YAML").write_bytes(RULE.encode())
    assert [each["id"] for each in imported(tmp_path / "R-1.YAML")] == ["a"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('\n{"a": [1,\n]}', "a comma follows the last item before line 3"),
        ('{"a": 1, }', "a comma follows the last item before line 1"),
        ("```json\n{}\n```\n", "line 1 is a Markdown code fence"),
    ],
)
def test_settings_that_are_no_json_get_their_cause(text, cause, tmp_path):
    (tmp_path / "settings.json").write_text(text)
    with pytest.raises(CauterError, match=cause):
        SettingsFile(tmp_path / "settings.json")


@pytest.mark.parametrize(
    ("agent", "name", "key"),
    [("vscode", ".vscode/mcp.json", "servers"), ("opencode", ".opencode/opencode.json", "mcp")],
)
def test_trailing_commas_stay_where_the_agent_takes_them(repo, agent, name, key):
    text = f'{{\n  "{key}": {{\n    "own": {{"args": ["a,]",],}}, // mine\n  }},\n}}\n'
    path = repo.write(name, text)
    repo.cauter("hooks", "install", "--agent", agent, "--mcp")
    assert list(SettingsFile(path, trailing_commas=True).document[key]) == ["own", "cauter"]
    repo.cauter("hooks", "uninstall")
    assert path.read_text() == text


def test_a_trailing_comma_goes_with_the_only_item(tmp_path):
    (tmp_path / "a.json").write_text('{"a": {"b": 1 /* , */,},}')
    settings = SettingsFile(tmp_path / "a.json", trailing_commas=True)
    settings.document["a"].clear()
    settings.save()
    assert settings.text == '{"a": { /* , */},}'


def test_a_pasted_space_is_named_in_a_list_too():
    with pytest.raises(CauterError, match=r"a:2: .* no-break space"):
        documents.parse(documents.Source("a", "a:\n  - b:\xa0c\n    d: e\n"))


@pytest.mark.parametrize("forms", [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_glob_matches_an_accent_however_it_is_composed(forms):
    path, glob = map(unicodedata.normalize, forms, ("café/a.md", "café/"))
    assert is_under(path, [glob])


def test_a_long_text_is_written_as_it_was():
    document = {"a": "b  " * 3000 + "c"}
    assert json.dumps(documents.parse(documents.Source("a", documents.dump(document)))) == json.dumps(document)
