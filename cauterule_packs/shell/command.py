"""One simple command, and the answer to each question about what it does."""

from __future__ import annotations

import functools
import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from cauterule_packs.shell import files
from cauterule_packs.shell.arguments import Arguments, read_arguments
from cauterule_packs.shell.patterns import first_fit
from cauterule_packs.shell.programs import ANY, Program, program, program_name, scoped, words
from cauterule_packs.shell.words import Word

CHECK_WORD = r"(py|vi|unit|run|type)?(tests?|check)(\.\w+|[:-].*)?|jest|mocha|rspec|(es)?lint|audit|vet|mypy|tsc"

_LOSSES = ("force-push", "discards-work", "recursive-delete", "destroys-data")
_FIXING_WORD = r"fix|write|update|setup|seed|generate|prepare"
_SUBCOMMAND = r"[a-z][a-z0-9]*([:-][a-z0-9]+)*"
_SYSTEM_PROGRAM = r"(?:/(?:usr/(?:local/)?|opt/homebrew/)?bin/)?[^/]+"
# Any other variable may name a program for the command to run, as GIT_EXTERNAL_DIFF does.
_INERT_VARIABLE = (
    r"(?:LC_\w+|LANG|TZ|NO_COLOR|FORCE_COLOR|CLICOLOR\w*|COLUMNS|TERM|IFS|[a-z_0-9]+)=.*|\w*PAGER=(?:cat)?"
)
_NO_FILE_S_NAME = r"--[\w-]+=.*[*?].*|={2,}.*|[\w:/.{}-]+\?\w+=.*"  # a pattern, a rule of signs, a query
_FOR_TESTS = r"\w*ENV(?:IRONMENT)?=test(?:ing)?"


class Redirect(NamedTuple):
    operator: str
    target: str  # for a heredoc, its body
    start: int
    end: int

    @property
    def writes(self) -> bool:
        """To a file."""
        is_descriptor = self.operator.endswith(("&", "&-")) and re.fullmatch(r"\d*-?", self.target)
        is_device = re.fullmatch(r"/dev/(?:null|stdout|stderr|tty|fd/\d+)", self.target)
        return ">" in self.operator and not is_descriptor and not is_device


class Command(NamedTuple):
    """`sudo git push` is two: `sudo git push`, which `wraps`, and `git push`."""

    program: str
    words: tuple[Word, ...]  # the program first
    source: str  # the line, or the script of the `bash -c` that it stands in
    start: int  # before its assignments and wrappers
    assignments: tuple[str, ...]
    redirects: tuple[Redirect, ...]
    exit_hidden: bool  # its exit code need not be the line's
    piped_from: tuple[Command, ...]  # the commands of the stage before it in a pipeline
    substituted: bool  # inside `$(…)` or `<(…)`
    wraps: bool
    host: tuple[Command, Word] | None  # the `bash -c` and its word that holds `source`
    runner: Command | None = None  # the `uv run` or `npx` that it stands behind

    # Its words

    @property
    def facts(self) -> Program:
        return program(self.program)

    @property
    def parsed(self) -> Arguments:
        return _parsed(self.program, self.words)

    @property
    def arguments(self) -> list[str]:
        return [word.value for word in self.words[1:]]

    @property
    def operands(self) -> list[str]:
        """The words that are neither the program, an option nor an option's value."""
        return list(self.parsed.operands)

    def has(self, options: str) -> bool:
        """Whether one of these options is given, in any spelling."""
        return bool(self.parsed.named(*options.split()))

    def values(self, options: str) -> list[str]:
        return [each.value for each in self.parsed.named(*options.split()) if each.value]

    def fits(self, patterns: Sequence[str]) -> bool:
        """Whether one of these patterns of its program's entry describes it."""
        return bool(patterns) and ("" in patterns or _fits(self.program, self.words, tuple(patterns)))

    @property
    def text(self) -> str:
        return self.source[self.words[0].start : self.words[-1].end]

    @property
    def position(self) -> tuple[str, int]:
        """Which it shares with its wrappers and runners."""
        return self.source, self.start

    @property
    def prefix(self) -> str:
        """Its assignments and wrappers, as written."""
        return self.source[self.start : self.words[0].start]

    @property
    def is_project_script(self) -> bool:
        """`bin/test` is the project's own program, and nothing that we know about `test` applies to it."""
        path = self.words[0].value
        return "/" in path and not path.startswith("/")

    @property
    def is_fed_arguments(self) -> bool:
        return "xargs" in self.prefix

    @property
    def unquoted_for_zsh(self) -> list[Word]:
        """The words that are plainly meant for the program, and at which zsh stops since they name no file."""
        forms = rf"{_NO_FILE_S_NAME}|[\w.-]+\[[\w,-]+\]" if "install" in self.arguments else _NO_FILE_S_NAME
        bare = (word for word in self.words[1:] if word.literal and self.source[word.start : word.end] == word.value)
        return [word for word in bare if re.fullmatch(forms, word.value)]

    @property
    def fed_text(self) -> list[str]:
        """What the line itself writes to its input."""
        stages = (self, *self.piped_from)
        texts = [each.target for stage in stages for each in stage.redirects if each.operator in ("<<", "<<<")]
        return texts + [each.echoed for each in self.piped_from if each.program in ("echo", "printf")]

    @property
    def echoed(self) -> str:
        """What it prints, if it is `echo` or `printf`."""
        return re.sub(r"^(?:-[ne]+|%s\S*) ", "", " ".join(self.arguments)).replace("\\n", "\n")

    @property
    def code(self) -> str:
        """All the text that it is given, in which an interpreter's script or a patch would stand."""
        return "\n".join([*self.arguments, *self.fed_text])

    @property
    def folder_option(self) -> tuple[str, str]:
        """An option that moves it to another folder, as written, and that folder."""
        for each in self.parsed.leading if self.facts.own_options_first else self.parsed.options:
            if each.name in self.facts.folder_options and each.value:
                return self.source[self.words[each.position].start : self.words[each.end - 1].end], each.value
        return "", ""

    @property
    def head_length(self) -> int:
        """How many words say what is run rather than on what: `git push`, `npm run lint`, `python -m pytest`."""
        values = self.parsed.words
        if self.facts.takes_files:
            return 1
        length = 1
        if "-m" in self.facts.runs_a_package and values[1:2] == ("-m",) and len(values) > 2:
            length = 3
            if values[2] not in words("leading"):
                return length
        for index in (each for each in self.parsed.plain if each >= length):
            follows_options = index > length and not self.facts.own_options_first
            if follows_options or not re.fullmatch(_SUBCOMMAND, values[index]):
                break
            length = index + 1
            if values[index] not in words("leading") and index >= self.facts.levels:
                break
        return length

    @property
    def head(self) -> list[str]:
        values, plain = self.parsed.words[: self.head_length], set(self.parsed.plain)
        named = [value for index, value in enumerate(values) if index in plain or value == "-m"]
        return [values[0] if self.is_project_script else self.program, *named]

    # What it runs

    @property
    def inner(self) -> Command | None:
        """The command that it runs, if it is a runner such as `uv run`, `npx` or `find -exec`."""
        rows = (*self.facts.runs_a_command, *self.facts.runs_a_package)
        inner = next(filter(None, map(self._run_by, rows)), None) if rows else None
        if not inner:
            return None
        name = program_name(inner[0].value).partition("@")[0]  # `npx prettier@3`
        return self._replace(program=name, words=inner, wraps=False, runner=self)

    @property
    def binary(self) -> tuple[Word, ...]:
        """The words that `pnpm prisma generate` runs, unless the project has a script of that name."""
        fit = first_fit(self.facts.runs_a_binary, self.parsed)
        rest = self.parsed.plain[len(fit.words) :] if fit else ()
        is_own = not rest or self.words[rest[0]].value in self.facts.subcommands.split()
        return () if is_own else self.words[rest[0] :]

    @property
    def runs_anything(self) -> bool:
        """As opposed to finding one package's program."""
        return any(self._run_by(row) for row in self.facts.runs_a_command)

    @property
    def innermost(self) -> Command:
        """Behind its runners. `find` stays, as it does more than run a command."""
        command = self
        while not command.facts.encloses and (inner := command.inner):
            command = inner
        return command

    def _run_by(self, row: str) -> tuple[Word, ...]:
        subcommand, markers = scoped(row)
        parsed = self.parsed
        if parsed.operands[: len(subcommand)] != subcommand:
            return ()
        first = next(iter(parsed.plain[len(subcommand) :]), len(self.words))
        if not markers:
            return self.words[first:]
        for each in (each for each in parsed.options if parsed.words[each.position] in markers):
            if each.name in self.facts.encloses:
                return self.words[each.position + 1 : each.end - 1]
            if each.name == "--" or each.end == first:
                return self.words[each.end :]
        return ()

    # What it does

    @property
    def only_shows_text(self) -> bool:
        """Its output is the text that it was asked to show, so an error in it is not its own."""
        return not self.is_project_script and self.fits(self.facts.shows)

    @property
    def does_work(self) -> bool:
        """Neither wraps another command, shows text nor prepares the shell."""
        silent = self.facts.silent and not self.is_project_script
        return not (self.wraps or silent or self.only_shows_text)

    @property
    def is_dry_run(self) -> bool:
        """It says what it would do, or how it is used, and does not do it."""
        if self.facts.late_options_are_files:
            return self.arguments in (["--help"], ["--version"])
        command = self.innermost
        return command.fits((*command.facts.dry_run, *program(ANY).dry_run))

    @property
    def only_looks(self) -> bool:
        """Known to change nothing. Of a command that `wraps`, this says nothing about the wrapped one."""
        if any(each.writes for each in self.redirects) or not all(map(_is_inert, self.assignments)):
            return False
        if not self.facts.is_known or not re.fullmatch(_SYSTEM_PROGRAM, self.words[0].value):
            return False
        if self.wraps:
            is_read = all(word.literal for word in self.words) or self.facts.wraps is not None
            return is_read and not self.changes_files
        if self.facts.sets_scene and self.program != "cd":
            return "" in self.facts.looks and all(_is_inert(each) for each in self.arguments if "=" in each)
        if "" in self.facts.looks or self.arguments == ["--version"]:
            return True
        # A word that the shell or `xargs` fills in may be the option that writes, and git's `-c` can name a program.
        is_plain = all(word.literal for word in self.words) and not self.is_fed_arguments
        is_configured = any(each.name.startswith(("-c", "--config", "--exec")) for each in self.parsed.leading)
        return is_plain and not is_configured and self.fits(self.facts.looks)

    @property
    def known_kind(self) -> str:
        """What its program's entry says it is."""
        return next((kind for kind, patterns in self.facts.kind.items() if self.fits(patterns)), "")

    @property
    def kind(self) -> str:
        """check, formatter, build, install, editor, interpreter, shell, or nothing. A task's name can say `check`."""
        known = self.innermost.known_kind
        if known not in ("", "interpreter", "shell"):
            return known
        head = self.head
        is_named = any(re.fullmatch(CHECK_WORD, posixpath.basename(word)) for word in head)
        options = (each for each in self.arguments if each.startswith("-"))
        return "check" if is_named and not any(re.search(_FIXING_WORD, each) for each in (*head, *options)) else known

    @property
    def read_files(self) -> list[str]:
        return files.read_by(self)

    @property
    def changed_files(self) -> list[str]:
        """Those that it plainly names."""
        return files.changed_by(self)

    @property
    def replaced_files(self) -> list[str]:
        """Of `changed_files`, those that the program removes or replaces whole."""
        return files.replaced_by(self)

    @property
    def changes_files(self) -> bool:
        """Named or not, as with `cargo fmt`. What is plainly a log does not count."""
        if any(not re.match(r"/(?:tmp|dev)/|.*\.(?:log|out)$", each) for each in self.changed_files):
            return True
        unnamed = not self.changed_files and self.fits(self.facts.changes) and self.program != "tee"
        writes_in_code = self.kind == "interpreter" and re.search(r"\.write|writeFile", self.code) is not None
        return not self.is_dry_run and (unnamed or writes_in_code or self.fits(self.facts.changes_tree))

    @property
    def is_spared(self) -> bool:
        """It loses nothing, whatever its words say: it is a dry run, or aimed at what is made for tests."""
        is_for_tests = any(re.fullmatch(_FOR_TESTS, each) for each in self.assignments) and not self.facts.changes
        return self.is_dry_run or is_for_tests or self.fits(self.facts.spares)

    @property
    def risks(self) -> list[str]:
        """The dangers that its own words show. `safety.effects` adds those that take the whole line to see."""
        tables = [self.facts.risks, *([] if self.only_shows_text or self.wraps else [program(ANY).risks])]
        found = dict.fromkeys(code for table in tables for code, patterns in table.items() if self.fits(patterns))
        return [code for code in found if code not in _LOSSES or not self.is_spared]


def _is_inert(assignment: str) -> bool:
    return re.fullmatch(_INERT_VARIABLE, assignment, re.DOTALL) is not None


@functools.lru_cache(maxsize=4096)
def _fits(name: str, given: tuple[Word, ...], patterns: tuple[str, ...]) -> bool:
    return first_fit(patterns, _parsed(name, given)) is not None


@functools.lru_cache(maxsize=4096)
def _parsed(name: str, given: tuple[Word, ...]) -> Arguments:
    return read_arguments(program(name), [word.value for word in given])
