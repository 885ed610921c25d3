"""Repositories that publish packs, and ways to look at a project's."""

import json
import shutil

from cauterule_packs.files import write_atomically
from cauterule_packs.packs import contents
from cauterule_packs.packs.installed import installed_packs
from cauterule_packs.project import open_project
from cauterule_packs.rules.ruleset import load_rules
from tests.support import Repo


def rule(name, fix="", directive="Run make deps first.", more=""):
    return (
        f"id: {name}\nwhen:\n  trigger: make cannot find {name}\n  command: make\n  output: no target {name}!\n"
        f"do:\n  directive: {directive}\n  run: {fix or 'make deps'}\n{more}"
    )


class Publisher(Repo):
    """A repository of one pack, or of several in folders."""

    @property
    def url(self):
        return f"file://{self.path}"

    def put(self, version, rules=None, requires=None, folder="", name=None):
        """`requires` maps a name to a publisher or a source, and a range."""
        name = name or folder.rpartition("/")[2] or self.path.name
        needs = {
            key: {"source": getattr(at, "url", at), "version": spec} for key, (at, spec) in (requires or {}).items()
        }
        base = self.path / folder
        shutil.rmtree(base / "rules", ignore_errors=True)
        self.write(base / "pack.yaml", f"name: {name}\nversion: {version}\nrequires: {json.dumps(needs)}\n")
        for key, text in (rules or {name: rule(name)}).items():
            self.write(base / "rules" / f"{key}.yaml", text)
        return self.commit(f"{name} {version}")

    def release(self, version, rules=None, requires=None, folder="", name=None):
        commit = self.put(version, rules, requires, folder, name)
        self.git("tag", "-f", "-am", version, f"{folder}/v{version}".lstrip("/"))
        return commit


class Shop:
    def __init__(self, path):
        self.path = path

    def pack(self, name, /, *versions, init=(), **contents):
        publisher = Publisher.create(self.path / name, *init, commit=False)
        for version in versions:
            publisher.release(version, **contents)
        return publisher


def project_of(repo):
    return open_project(repo.path)


def versions(repo):
    return {name: each.pin.release.version for name, each in installed_packs(project_of(repo)).items()}


def rule_ids(repo):
    return sorted(each.id for each in load_rules(project_of(repo)).active)


def snapshot(repo, times=False):
    """Every file under .cauterule/."""
    files = (path for path in (repo.path / ".cauterule").rglob("*") if path.is_file())
    return {
        path.relative_to(repo.path).as_posix(): (path.read_bytes(), times and path.stat().st_mtime_ns) for path in files
    }


def clone(repo, path, *options):
    repo.git("clone", "-q", *options, f"file://{repo.path}", path)
    return Repo(path)


def edit(project, name, old, new):
    """Change an installed pack by hand."""
    path = project.packs_folder / f"{name}.rules.lock"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def as_a_folder(project, name, source):
    """Put an installed pack back into the form that earlier releases wrote."""
    files = contents.from_folder(source, name)
    (project.packs_folder / f"{name}.rules.lock").unlink()
    for path, data in files.items():
        write_atomically(project.packs_folder / name / path, data)
    with (project.packs_folder / f"{name}.yaml").open("a") as pin:
        pin.write(f"x-reformatted: {contents.reformatted_hash(files, contents.content_hash(files))}\n")


def empty_cache(home):
    shutil.rmtree(home / ".cache", ignore_errors=True)
