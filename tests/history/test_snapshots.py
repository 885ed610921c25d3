import json
import os

import pytest

from cauterule_packs.checkpoints.run import Run
from cauterule_packs.errors import CauterError
from cauterule_packs.history import snapshots
from cauterule_packs.history.snapshots import begin_snapshot, new_name, read_snapshot, snapshot_folders
from cauterule_packs.project import open_project
from cauterule_packs.sandbox.restore import restored
from tests.support import TOOLS, Repo, missing


def take_snapshot(project, name):
    return begin_snapshot(project, name, Run(project, "").working_tree(looks=True))()


def taken(repo):
    project, name = open_project(repo.path), new_name()
    assert take_snapshot(project, name)
    return read_snapshot(project, name)


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return {
        str(path.relative_to(folder)): os.readlink(path) if path.is_symlink() else path.read_bytes() for path in found
    }


def test_the_files_and_what_is_staged_come_back_as_they_were(repo):
    for name in ("gone", "becomes-a-folder", "staged", "folder/becomes-a-file", "same"):
        repo.write(name, "committed\n")
    repo.commit()
    repo.write("staged", "staged\n")
    repo.git("add", "staged")
    repo.git("mv", "README.md", "moved.md")
    for name in ("gone", "becomes-a-folder", "folder/becomes-a-file"):
        (repo.path / name).unlink()
    (repo.path / "folder").rmdir()
    for name in ("staged", "becomes-a-folder/x", "folder", "a b/ü\n.txt", "-n"):
        repo.write(name, b"\0binary\r\n")
    repo.write("empty", "").chmod(0o755)
    (repo.path / "link").symlink_to("/nowhere")
    project, status = open_project(repo.path), repo.git("status", "--porcelain")
    with restored(project, taken(repo), ()) as scene:
        there, here = (
            {name: data for name, data in files_in(each).items() if not name.startswith(".git/")}
            for each in (scene.folder, repo.path)
        )
        assert there == here
        assert (scene.folder / "same").stat().st_mtime_ns == (repo.path / "same").stat().st_mtime_ns
        assert os.access(scene.folder / "empty", os.X_OK)
        (scene.folder / ".git/objects/info/alternates").write_text(str(repo.path / ".git/objects"))
        assert Repo(scene.folder).git("status", "--porcelain") == status


@pytest.mark.parametrize("setting", ["core.untrackedCache", "core.splitIndex"])
def test_nothing_of_the_repository_changes(repo, setting):
    repo.git("config", setting, "true")
    repo.git("status")
    repo.write("README.md", "Changed.\n")
    repo.write("new", "New.\n")
    before = files_in(repo.path)
    taken(repo)
    assert {name: data for name, data in files_in(repo.path).items() if ".git/cauterule/" not in name} == before


def test_what_is_left_out(repo, monkeypatch):
    monkeypatch.setattr(snapshots, "MAX_FILE_BYTES", 100)
    left_out = {".env": "A=1", "deploy/id_rsa": "x", "site.pem": "x", "notes": "ghp_" + "aB3x" * 9, "large": "x " * 51}
    left_out |= dict.fromkeys(("prod-kubeconfig.yaml", ".dev.vars", "ci/service-account-2.json", "secrets/db"), "x")
    left_out["odd.conf"] = "q7Xk2LmP9vRt4WzB8nYc"
    never_listed = {"ignored": "x", "web/node_modules/a/index.js": "x"}
    kept = {".gitignore": "ignored", ".env.example": "A=", "tokenizer.py": "", "secrets/load.py": "x"}
    kept["package-lock.json"] = "q7Xk2LmP9vRt4WzB8nYc"
    for name, text in {**left_out, **never_listed, **kept}.items():
        repo.write(name, text)
    snapshot = taken(repo)
    assert ({change.path for change in snapshot.changes}, set(snapshot.left_out)) == (set(kept), set(left_out))


def test_an_earlier_snapshot_loses_its_credentials_and_nothing_else(repo, monkeypatch):
    repo.write(".dev.vars", "A=1")
    repo.write("new.py", "kept")
    (repo.path / "README.md").unlink()
    with monkeypatch.context() as earlier:
        earlier.setattr(snapshots, "is_secret_file", lambda _: False)
        project, name = open_project(repo.path), taken(repo).name
    snapshots.drop_credentials(project, name)
    snapshot = read_snapshot(project, name)
    assert snapshot.left_out == [".dev.vars"]
    with restored(project, snapshot, ()) as tree:
        assert {path.name: path.read_text() for path in tree.folder.iterdir() if path.is_file()} == {"new.py": "kept"}


def test_a_reftable_repository_comes_back_with_its_commits(tmp_path, monkeypatch):
    if not (newest := TOOLS / "git-2.56.0" / "bin").exists():
        missing("a git that has reftable")
    monkeypatch.setenv("PATH", f"{newest}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GIT_DEFAULT_REF_FORMAT", "reftable")
    repo = Repo.create(tmp_path / "project")
    repo.git("tag", "v1")
    assert (repo.path / ".git/reftable").is_dir()
    with restored(open_project(repo.path), taken(repo), ()) as tree:
        (tree.folder / ".git/objects/info/alternates").write_text(str(repo.path / ".git/objects"))
        assert Repo(tree.folder).git("log", "--format=%H %D") == repo.git("log", "--format=%H %D")


def test_none_is_kept_of_too_much(repo, monkeypatch):
    project = open_project(repo.path)
    repo.write("notes", "More than five bytes.")
    monkeypatch.setattr(snapshots, "MAX_CHANGED_BYTES", 5)
    assert not take_snapshot(project, new_name())
    assert not list(project.snapshots_folder.iterdir())


def test_it_is_of_the_failure_however_soon_the_repair_comes(repo):
    project, name = open_project(repo.path), new_name()
    repo.write("notes", "Broken.")
    finish = begin_snapshot(project, name, Run(project, "").working_tree(looks=True))
    repo.write("notes", "Repaired.")
    repo.commit()
    assert finish()
    with restored(project, read_snapshot(project, name), ()) as tree:
        assert (tree.folder / "notes").read_text() == "Broken."


def test_they_expire_by_age_and_by_size(repo):
    project = open_project(repo.path)
    repo.write(".cauterule/config.yaml", "snapshots: {max_megabytes: 1}")
    old = taken(repo).folder
    old.rename(old.with_name("1000000000000-00000000"))
    abandoned = old.with_name(".1000000000000-00000000")
    abandoned.mkdir()
    assert [taken(repo).folder] == snapshot_folders(project) and not abandoned.exists()
    for _ in range(3):
        repo.write("data", bytes(byte | 0x80 for byte in os.urandom(450_000)))
        newest = taken(repo).folder
    assert snapshot_folders(project)[0] == newest and len(snapshot_folders(project)) == 2


def test_reading_a_missing_damaged_or_newer_one(repo):
    project, snapshot = open_project(repo.path), taken(repo)
    description = snapshot.folder / "snapshot.json"
    assert read_snapshot(project, new_name()) is None
    assert read_snapshot(project, f"../snapshots/{snapshot.name}") is None
    description.write_text(json.dumps({"format": 2}))
    with pytest.raises(CauterError, match="upgrade cauter"):
        read_snapshot(project, snapshot.name)
    description.write_text("[")
    assert read_snapshot(project, snapshot.name) is None
