"""What we know of other programs, from the bundled `programs/*.yaml`. No pack or project can add to it."""

import functools
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cauterule_packs import cache
from cauterule_packs.documents.load import Source, parse
from cauterule_packs.project import cache_folder

FOLDER = Path(__file__).parent.parent / "programs"
TABLES = ("errors", "tasks", "wording", "words")  # the files that describe no program
ANY = "*"  # the entry for what holds of every program

Patterns = Sequence[str]
_EMPTY: Mapping[str, Any] = {}


class Program:
    """One entry. schemas/program.schema.json says what each key means."""

    is_known: bool = True

    takes_a_value: Sequence[str] = ()
    synonyms: Sequence[str] = ()
    aliases: Sequence[str] = ()
    encloses: Sequence[str] = ()
    folder_options: Sequence[str] = ()
    one_dash: bool = False
    abbreviates: bool = False
    own_options_first: bool = False
    late_options_are_files: bool = False
    takes_variables: bool = False
    levels: int = 1
    subcommands: str = ""
    words: str = ""

    wraps: Mapping[str, Any] | None = None
    runs_a_command: Sequence[str] = ()
    runs_a_package: Sequence[str] = ()
    runs_a_binary: Patterns = ()
    runs_tasks: Patterns = ()
    runs_elsewhere: Patterns = ()
    takes_a_script: Patterns = ()
    names_programs: Patterns = ()
    package_scripts: Patterns = ()

    kind: Mapping[str, Patterns] = _EMPTY
    looks: Patterns = ()
    dry_run: Patterns = ()
    does_less: Sequence[str] = ()
    shows: Patterns = ()
    silent: Patterns = ()
    idle: Patterns = ()
    steady: Patterns = ()
    answers: Patterns = ()
    sets_scene: Patterns = ()
    repeatable: Patterns = ()
    starts_services: Patterns = ()
    stops_processes: Patterns = ()

    takes_files: Patterns = ()
    lists_files: Patterns = ()
    script_options: Sequence[str] = ()
    reads: Patterns = ()
    changes: Patterns = ()
    changes_tree: Patterns = ()
    replaces: Patterns = ()
    copies: Patterns = ()
    moves: Patterns = ()
    patches: Patterns = ()
    reads_from: Sequence[str] = ()
    writes_to: Sequence[str] = ()

    risks: Mapping[str, Patterns] = _EMPTY
    spares: Patterns = ()
    may_discard: Patterns = ()
    service: Patterns = ()
    takes_queries: Patterns = ()
    opens_a_file: Patterns = ()
    removes_by_name: Patterns = ()
    downloads: Patterns = ()
    sends_input: Patterns = ()
    uploads: Patterns = ()
    looks_up_hosts: Patterns = ()
    decodes: Patterns = ()
    variables: Mapping[str, Sequence[str]] = _EMPTY
    credentials: Sequence[str] = ()
    hosts: Sequence[str] = ()

    def __init__(self, name: str, **entry: Any) -> None:
        self.name = name
        vars(self).update(entry)

    def valued_options(self, operands: Sequence[str]) -> frozenset[str]:
        """The options that take a value, after these first operands."""
        return frozenset(name for names in self._in_scope(self._valued, operands) for name in names)

    def spellings(self, options: Sequence[str], operands: Sequence[str]) -> Sequence[str]:
        if not self.synonyms:
            return options
        rows = reversed(list(self._in_scope(self._synonyms, operands)))  # the first that has an option counts
        known = {name: names for names in rows for name in names}
        return [name for option in options for name in known.get(option, (option,))]

    def is_short_for(self, typed: str, option: str) -> bool:
        """`--har` is short for `--hard`. `--force` is an option of its own, and `--stat` may well be."""
        if not option.startswith(typed) or typed == option:
            return False
        is_whole = self.knows(typed) or not typed.startswith("--")
        return not is_whole and (option in self._known or not (option[len(typed)] == "-" or self.knows(option)))

    def knows(self, word: str) -> bool:
        """Whether the word is one of the program's subcommands or options, or one that most programs have."""
        known = self._known_with_common
        is_cluster = self.is_known and not self.one_dash and re.fullmatch(r"-[a-zA-Z]{2,4}", word)
        return word in known or bool(is_cluster and all(f"-{letter}" in known for letter in word[1:]))

    @property
    def is_shell(self) -> bool:
        return "shell" in self.kind

    @property
    def is_interpreter(self) -> bool:
        return "" in self.kind.get("interpreter", ())

    @functools.cached_property
    def can_do_harm(self) -> bool:
        talks = self.service or self.takes_queries or self.uploads or self.sends_input
        return bool(self.risks or talks or self.is_shell or self.is_interpreter)

    @functools.cached_property
    def _known_with_common(self) -> frozenset[str]:
        return self._known | program(ANY)._known

    @functools.cached_property
    def _known(self) -> frozenset[str]:
        lists = (
            *(self.takes_a_value, self.synonyms, self.runs_a_command, self.runs_a_package, self.script_options),
            *(self.looks, self.dry_run, self.shows, self.changes, self.changes_tree, self.may_discard, self.does_less),
            *(*self.kind.values(), *self.risks.values(), self.sets_scene, (self.subcommands, self.words)),
        )
        parts = (part.lstrip("!\\").partition("=")[0] for each in lists for text in each for part in text.split())
        words = (word for part in parts if not part.startswith("~") for word in part.split("|"))
        return frozenset(word for word in words if "*" not in word and word not in ("$", "..."))

    @functools.cached_property
    def _valued(self) -> list[tuple[tuple[str, ...], list[str]]]:
        return [scoped(each) for each in self.takes_a_value]

    @functools.cached_property
    def _synonyms(self) -> list[tuple[tuple[str, ...], list[str]]]:
        return [scoped(each) for each in self.synonyms]

    def _in_scope(self, rows: list[tuple[tuple[str, ...], list[str]]], operands: Sequence[str]) -> Iterator[list[str]]:
        for subcommand, names in rows:
            if tuple(operands[: len(subcommand)]) == subcommand and (
                subcommand or not (operands and self.own_options_first)
            ):
                yield names


def scoped(row: str) -> tuple[tuple[str, ...], list[str]]:
    """The subcommand and the options of a row such as `commit -m --message`."""
    parts = row.split()
    return tuple(each for each in parts if each[0] != "-"), [each for each in parts if each[0] == "-"]


def program_name(word: str) -> str:
    """The base name, with `python3.12` as `python` and `pip3` as `pip`."""
    name = word.rpartition("/")[2]
    if name.startswith(("python", "pip")):
        return re.sub(r"^(python|pip)\d[\d.]*$", r"\1", name)
    return "pytest" if name == "py.test" else name


@functools.lru_cache(maxsize=2048)
def program(name: str) -> Program:
    """`mkfs.ext4` and `kafka-topics.sh` are found too. Of a program with no entry, nothing is known."""
    entries = _data()["programs"]
    entry = entries.get(name, entries.get(re.sub(r"^(mkfs)\..*|^(kafka-.*)\.sh$", r"\1\2", name)))
    return Program(name, is_known=False) if entry is None else Program(name, **entry)


@functools.cache
def known_names() -> frozenset[str]:
    """The programs that have an entry."""
    return frozenset(_data()["programs"]) - {ANY}


@functools.cache
def collected(key: str) -> tuple[Any, ...]:
    """What all the entries say under a key."""
    found = (entry[key] for entry in _data()["programs"].values() if key in entry)
    return tuple({id(each): each for each in found}.values())


def is_credential_file(path: str) -> bool:
    return _credentials().search(path) is not None


@functools.cache
def _credentials() -> re.Pattern[str]:
    return re.compile("|".join(pattern for patterns in collected("credentials") for pattern in patterns))


@functools.cache
def words(name: str) -> frozenset[str]:
    """One list of `words.yaml`."""
    return frozenset(table("words")[name].split())


def table(name: str) -> Any:
    return _data()[name]


@functools.cache
def _data() -> dict[str, Any]:
    """Parsing the YAML would take longer than most commands do."""
    spare = cache_folder() / f"programs-{zlib.crc32(bytes(FOLDER)):08x}"
    return dict(cache.compiled("programs", lambda: read_folder(FOLDER), FOLDER, spare))


def read_folder(folder: Path) -> dict[str, Any]:
    data: dict[str, Any] = {"programs": {}}
    for path in sorted(folder.glob("*.yaml")):
        document = parse(Source.read(path))
        if path.stem in TABLES:
            data[path.stem] = document
            continue
        for name, entry in document.items():
            fields = {key: _in_full(key, value) for key, value in entry.items() if key not in ("also", "tests")}
            data["programs"] |= dict.fromkeys((name, *entry.get("also", ())), fields)
    return data


def _in_full(key: str, value: Any) -> Any:
    """In the place of patterns, `true` is the one that every command fits."""
    if key == "risks":  # a pattern may be in parts, so that several can share one by an anchor
        return {code: [each if isinstance(each, str) else " ".join(each) for each in value[code]] for code in value}
    if key == "kind":
        kinds = {value: True} if isinstance(value, str) else value
        return {kind: [""] if patterns is True else patterns for kind, patterns in kinds.items()}
    return [""] if value is True and getattr(Program, key) is not False else value
