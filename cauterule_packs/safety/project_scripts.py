"""What a project's own script runs, where that can be read: a package script, a make target or a shell script."""

import json
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from cauterule_packs.errors import CauterError
from cauterule_packs.files import decoded, read_bytes
from cauterule_packs.shell.programs import program, program_name

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")  # make reads the first that exists

# By the manifest that holds them. With no lock file, Composer's install is an update.
_RUN_BY_AN_INSTALL = {
    "package.json": r"(?:pre|post)?(?:install|prepare)|prepublish|pnpm:devPreinstall",
    "composer.json": r"(?:pre|post)-(?!create-project|root-package|archive|status)[\w-]+|init",
}
# What ties more work to a plain build, by the files in which it would stand.
_ADDS_TO_A_BUILD = {
    r"gradlew?": (("build.gradle", "build.gradle.kts"), r"finalizedBy|dependsOn|doFirst|doLast|\b[Ee]xec\b"),
    r"mvnw?": (("pom.xml",), r"<execution>"),
}
_MAX_BYTES = 256 * 1024
_QUIET = ("-s", "--silent", "--quiet", "--if-present")
TARGET = r"(?m)^([^\s:=#][^:=#\n]*):(?![:=])([^#\n]*).*((?:\n\t.*|\n#.*|\n *(?=\n))*)"


def lines_of(words: Sequence[str], folder: Path) -> list[str] | None:
    """None if this is no such script, or there is any doubt about what it runs."""
    facts, arguments = program(program_name(words[0])), [each for each in words[1:] if each not in _QUIET]
    try:
        if facts.package_scripts:
            return _package_script(facts.name, arguments, folder)
        if facts.name == "make":
            name = next((each for each in MAKEFILES if (folder / each).exists()), MAKEFILES[-1])
            return _make_targets(arguments, _text(folder / name))
        if facts.is_shell and arguments:
            return [_text(folder / arguments[0])] if not arguments[1:] else None
        if "/" in words[0] and not arguments:
            script = _text(folder / words[0])
            return [script] if re.match(r"#!.*\b(?:ba|z|da)?sh\b", script) else None
    except (CauterError, ValueError, RecursionError):
        return None
    return None


def install_scripts(words: Sequence[str], folder: Path) -> list[str] | None:
    """What the project's own manifest has this install run. None if that cannot be read."""
    facts = program(program_name(words[0]))
    if not (facts.package_scripts or facts.name == "composer") or "--ignore-scripts" in words:
        return []
    manifest = folder / ("package.json" if facts.package_scripts else "composer.json")
    try:
        scripts = _scripts(manifest) if manifest.exists() else {}
    except (CauterError, ValueError, RecursionError):
        return None
    run = (script for name, script in scripts.items() if re.fullmatch(_RUN_BY_AN_INSTALL[manifest.name], name))
    return [str(line) for script in run for line in (script if isinstance(script, list) else [script]) if line]


def adds_to_build(words: Sequence[str], folder: Path) -> bool:
    """Whether the project has Gradle or Maven do more than build, which cannot be read as commands."""
    for programs, (names, addition) in _ADDS_TO_A_BUILD.items():
        if re.fullmatch(programs, program_name(words[0])):
            try:
                return any(re.search(addition, _text(folder / name)) for name in names if (folder / name).exists())
            except (CauterError, ValueError):
                return True
    return False


def _scripts(path: Path) -> dict[str, object]:
    manifest = json.loads(_text(path))
    scripts = manifest.get("scripts") if isinstance(manifest, dict) else None
    return scripts if isinstance(scripts, dict) else {}


def _text(path: Path) -> str:
    return decoded(read_bytes(path, _MAX_BYTES), "strict")


def _package_script(manager: str, arguments: list[str], folder: Path) -> list[str] | None:
    if arguments[:1] in (["run"], ["run-script"]):
        arguments = arguments[1:]
    elif manager == "npm" and arguments[:1] not in (["test"], ["start"]):
        return None
    elif not re.match(r"(?:build|test|lint|format|fmt|check|typecheck|compile)\b|.*:", "".join(arguments[:1])):
        return None  # a manager's own subcommand comes before a script of that name
    scripts = _scripts(folder / "package.json")
    if not arguments or arguments[0] not in scripts:
        return None
    name, *given = arguments
    own = f"{scripts[name]} {shlex.join(each for each in given if each != '--')}"
    return [str(each) for each in (scripts.get(f"pre{name}"), own, scripts.get(f"post{name}")) if each]


def _make_targets(wanted: list[str], makefile: str) -> list[str] | None:
    """Only for plain makefiles: one that includes, computes or has pattern rules may run anything."""
    makefile = makefile.replace("\\\n", " ")
    if re.search(
        r"(?m)^-?(?:include|if|define|\.DEFAULT|SHELL)|\$[({](?:shell|eval|file)|!=|^[^\t\n#=%]*+%.*:", makefile
    ):
        return None
    values = dict(re.findall(r"(?m)^(\w+) *[:?]?= *(.*)", makefile))
    targets: dict[str, list[tuple[str, str]]] = {}
    for names, needs, recipe in re.findall(TARGET, makefile):
        for name in names.split():
            targets.setdefault(name, []).append((needs, recipe))
    queue = wanted or [name for name in targets if not name.startswith(".")][:1]
    if not queue or not all(name in targets for name in queue):
        return None
    lines, seen = [], set()
    for name in queue:
        if name in seen:
            continue
        seen.add(name)
        for needs, recipe in targets.get(name, ()):
            if re.search(r"[$;=]", needs):
                return None
            queue += needs.split()
            lines += [line.lstrip("\t@+- ") for line in recipe.splitlines() if line.startswith("\t")]
    filled = [re.sub(r"\$[({](\w+)[)}]", lambda found: values.get(found[1], found[0]), line) for line in lines]
    return None if any("$" in line for line in filled) else filled
