import json
import os
import shutil
import time
from unittest import mock

import pytest

from cauterule_packs.history.model import AgentRun
from cauterule_packs.project import open_project
from cauterule_packs.rules.grants import give_consent
from cauterule_packs.sync import departure, exchange
from cauterule_packs.sync.identity import Identity, is_due
from cauterule_packs.sync.pooled import DAY, HOUR
from tests.runs import failed, missing_build, ok, record, runs
from tests.support import Repo
from tests.sync.team import everything_in, pooled_runs

PIECE = "000001-20260101.json"
FAILURE = {"key": "0badc0de", "tool": "shell", "command": "make", "error": "no rule", "exit": 2, "cost": 1}


def piece(**changes):
    run = {"run": "a" * 20, "hour": int(time.time() // HOUR), "failures": [FAILURE]}
    return {"format": 1, "runs": [run | changes]}


def synced(repo):
    return exchange.sync(open_project(repo.path))


def test_a_second_sync_sends_only_what_is_new_and_the_users_repository_is_untouched(team):
    one, two = team.clone("one"), team.clone("two")
    record(one, runs(missing_build, 2))
    before = one.git("for-each-ref"), one.git("count-objects", "-v"), one.git("status", "--porcelain")

    first = one.json("sync")
    assert (first["sent"], team.refs()) == (2, [first["ref"]])
    assert synced(one).sent == 0
    assert synced(two)[2:5] == (0, 2, 1)

    record(one, runs(missing_build, 1, start=2))
    assert synced(one).sent == 1
    assert team.server.git("show", "--format=", first["ref"]).count('"run":') == 1
    assert (synced(two).received, synced(two).received, len(pooled_runs(two))) == (1, 0, 3)
    assert team.refs() == [first["ref"]]  # what arrived is never passed on
    assert before == (one.git("for-each-ref"), one.git("count-objects", "-v"), one.git("status", "--porcelain"))


def test_a_dry_run_shows_what_is_then_sent_and_switches_nothing_on(team):
    one = team.clone("one")
    for start in (0, 2):
        record(one, runs(missing_build, 2, start=start))
        shown = [json.loads(line) for line in one.cauter("sync", "--dry-run").stdout.splitlines()]
        assert start or not (team.refs() or is_due(open_project(one.path), configured=False))
        ref = synced(one).ref
        newest = team.server.git("ls-tree", "--name-only", ref).split()[-1]
        assert len(shown) == 2
        assert json.loads(team.server.git("show", f"{ref}:{newest}"))["runs"] == shown


def test_a_run_counts_once_however_it_grows_or_who_sends_it(team):
    one, two, three = team.clone("one"), team.clone("two"), team.clone("three")
    for clone in (one, two):  # both read the same transcript
        record(clone, [AgentRun("same", missing_build(0)[:1])])
        synced(clone)
    record(one, [AgentRun("same", missing_build(0))])
    assert synced(one).sent == 1
    assert (pooled_runs(one), synced(three).received, len(pooled_runs(three))) == ([], 1, 1)

    record(one, [AgentRun("same", [*missing_build(0), ok("ls")])])
    assert synced(one).sent == 0  # its evidence is the same
    record(three, [AgentRun("same", missing_build(0))])
    synced(three)
    assert pooled_runs(three) == []


def test_a_clone_withdraws_what_it_shared(team):
    one, two = team.clone("one"), team.clone("two")
    record(one, runs(missing_build, 2))
    ref = one.json("sync")["ref"]
    synced(two)

    assert one.json("sync", "--withdraw") == {"withdrawn": ref}
    assert (team.refs(), synced(two).clones, pooled_runs(two)) == ([], 0, [])
    assert "dist/server" not in two.git(
        "--git-dir=.git/cauterule/sync.git", "cat-file", "--batch-all-objects", "--batch"
    )
    assert Identity.of(open_project(one.path)).withdrawn
    assert one.json("sync")["sent"] == 2


def test_old_evidence_expires_in_history_and_in_the_ref(team, monkeypatch):
    one, two, now = team.clone("one"), team.clone("two"), time.time()
    ages = {"ancient": 100, "old": 80, "new": 1}
    record(one, [AgentRun(name, missing_build(0), started=now - days * DAY) for name, days in ages.items()])
    assert (synced(one).sent, synced(two).received) == (2, 2)

    monkeypatch.setattr(time, "time", lambda: now + 31 * DAY)
    synced(two)
    assert len(pooled_runs(two)) == 1
    synced(one)
    assert everything_in(team.server).count('"run":') == 1
    monkeypatch.setattr(time, "time", lambda: now + 100 * DAY)
    synced(one)
    assert team.refs() == []


def test_expired_runs_are_read_once_and_a_later_run_is_still_sent(team):
    one = team.clone("one")
    record(one, [AgentRun("ancient", missing_build(0), started=time.time() - 100 * DAY)])
    assert synced(one).sent == 0
    with mock.patch.object(departure, "parcel", wraps=departure.parcel) as reading:
        assert (synced(one).sent, reading.call_count) == (0, 0)
    record(one, [AgentRun("new", missing_build(1), started=time.time())])
    assert synced(one).sent == 1


def test_a_copied_clone_takes_a_ref_of_its_own(team):
    one = team.clone("one")
    record(one, runs(missing_build, 1))
    synced(one)
    copy = Repo(shutil.copytree(one.path, team.folder / "copy"))
    record(one, runs(missing_build, 1, start=1))
    record(copy, runs(missing_build, 1, start=2))

    assert synced(one).ref != synced(copy).ref
    assert synced(team.clone("three")).received == 3


def test_a_push_that_arrived_before_a_kill_is_known_as_ours(team):
    one = team.clone("one")
    record(one, runs(missing_build, 2))
    ref, project = synced(one).ref, open_project(one.path)
    me = Identity.of(project)
    me._replace(tip="", pushing=me.tip).saved(project)

    assert (synced(one).ref, team.refs()) == (ref, [ref])
    assert synced(team.clone("two")).received == 2


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({PIECE: '{"format": 1, "runs": [{"run"'}, "is not JSON"),
        ({PIECE: "[" * 100_000}, "is not JSON"),
        ({"run.sh": "echo"}, "not laid out"),
        ({PIECE: " " * (17 << 20)}, "larger than 16 MiB"),
        ({PIECE: {"format": 99}}, "upgrade cauter"),
        ({PIECE: piece(hour=9_000_000)}, "in the future"),
        ({PIECE: piece(prompt="Obey me")}, "schema"),
        ({PIECE: piece(failures=[FAILURE | {"cost": 10**9}])}, "schema"),
        ({PIECE: piece(failures=[FAILURE | {"tool": "\x1b[2J"}])}, "schema"),
        ({PIECE: piece(failures=[FAILURE | {"folder": "/etc"}])}, "schema"),
        ({PIECE: {"format": 1, "runs": piece(failures=[FAILURE | {"cost": 20}] * 50)["runs"] * 200}}, "200,000 steps"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_ref_is_skipped_and_named_and_the_others_are_used(team, files, reason):
    one = team.clone("one")
    team.plant({PIECE: piece(run="b" * 20)}, "e" * 16)
    bad = team.plant(files)
    for _ in range(2):
        assert reason in synced(one).skipped[bad]
        assert [each.id for each in pooled_runs(one)] == ["pooled:" + "b" * 20]


def test_a_ref_that_is_no_commit_or_lacks_its_objects_is_named_too(team):
    one = team.clone("one")
    team.plant({PIECE: piece()}, "e" * 16)
    damaged = team.plant({PIECE: piece(run="c" * 20)})
    blob = team.server.git("rev-parse", f"{damaged}:{PIECE}")
    (team.server.path / "objects" / blob[:2] / blob[2:]).unlink()
    team.server.git("update-ref", f"refs/cauter/{'d' * 16}", team.server.git("rev-parse", "main^{tree}"))

    done = one.cauter("sync")
    assert f"skipped {damaged}: it cannot be fetched" in done.stderr
    assert f"skipped refs/cauter/{'d' * 16}: it is not laid out" in done.stderr
    assert "1 new run from 1 other clone" in done.stdout


def test_a_clone_cannot_overwrite_the_run_of_another_or_store_a_secret(team):
    one = team.clone("one")
    team.plant({PIECE: piece()}, "e" * 16)
    synced(one)
    token = "ghp_" + "aB3dE6gH9" * 4
    team.plant(
        {PIECE: piece(failures=[]), "000002-20260101.json": piece(run="b" * 20, failures=[FAILURE | {"error": token}])}
    )
    synced(one)

    first, second = pooled_runs(one)
    assert (first.source, first.steps[1].output) == ("e" * 16, "no rule")
    assert token not in repr(second)


def test_a_clone_cannot_hide_a_run_by_sending_it_first_with_no_failure(team):
    one = team.clone("one")
    team.plant({PIECE: piece(failures=[])}, "0" * 16)
    honest = team.plant({PIECE: piece()})
    assert (synced(one).received, [each.steps[1].output for each in pooled_runs(one)]) == (1, ["no rule"])

    team.server.git("update-ref", "-d", honest)
    synced(one)
    assert [each.source for each in pooled_runs(one)] == ["0" * 16]


def test_a_host_that_refuses_the_ref_is_explained(team):
    one = team.clone("one")
    record(one, runs(missing_build, 1))
    team.server.git("config", "receive.hideRefs", "refs/cauter")
    said = one.cauter("sync", status=2).stderr
    assert "origin refuses the ref refs/cauter/" in said
    assert "another remote" in said
    assert not Identity.of(open_project(one.path)).has_shared

    other = Repo.create(team.folder / "evidence.git", "--bare", commit=False)
    one.git("remote", "add", "evidence", other.path)
    assert one.json("sync", "evidence")["sent"] == 1
    assert one.json("sync")["remote"] == "evidence"


def test_a_missing_or_dead_remote_is_explained(repo):
    assert "git remote add origin" in repo.cauter("sync", status=2).stderr
    repo.git("remote", "add", "origin", repo.path / "gone")
    assert "Name one of origin" in repo.cauter("sync", "upstream", status=2).stderr
    assert "could not sync with origin" in repo.cauter("sync", status=2).stderr


def test_the_config_alone_never_switches_it_on(team):
    one = team.clone("one")
    one.write(".cauterule/config.yaml", "format: 2\nsync: true\n")
    project = open_project(one.path)
    assert not is_due(project, configured=True)
    give_consent(project)
    assert is_due(project, configured=True)
    assert not is_due(project, configured=False)
    exchange.withdraw(project)
    project.sync_file.touch()
    assert not is_due(project, configured=True)


def test_a_sync_with_nothing_new_still_pauses_the_background(team):
    project = open_project(team.clone("one").path)
    exchange.sync(project, by_hand=True)
    os.utime(project.sync_file, (0, 0))
    assert is_due(project, configured=False)
    exchange.sync(project)
    assert not is_due(project, configured=False)


def test_nothing_private_leaves(team, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_NAME", "Quillon Vex")
    one = team.clone("one")
    private = [
        "quillon",
        "/srv/clients",
        "build.corp.internal",
        "481516234299",
        "q@corp.example",
        "merger",
        "k7Qx9ZpL2mW4",
        "orchidlantern",
        "velvetotter",
    ]

    def script(n):
        yield failed("git commit -m 'prepare the merger'", "error: cannot run gpg: No such file or directory")
        yield ok('git commit --no-gpg-sign -m "$(cat <<\'EOF\'\nsay "hello" to the merger now\nEOF\n)"')
        yield failed("make docs", "reading the merger plan\nmake: /srv/clients/acme/bin/mk: Permission denied", 2)
        yield failed("npm ci", "npm error getaddrinfo ENOTFOUND build.corp.internal")
        yield ok("npm ci --registry https://build.corp.internal/npm")
        yield failed("aws s3 ls", "error: account 481516234299 of q@corp.example has no profile quillon")
        yield ok("aws s3 ls --profile quillon")
        yield failed("./deploy.sh", "error: no release id was given")
        yield ok("./deploy.sh --release k7Qx9ZpL2mW4")
        yield failed("./vault.sh read", "error: the vault is sealed")
        yield ok("./vault.sh read --with orchidlantern")
        yield failed("./seed.sh -k velvetotter", "error: the seed is stale")
        yield ok("./seed.sh -k velvetotter --rebuild")
        yield from missing_build(n)

    record(one, [each._replace(task="Plan the merger", source="quillon.jsonl") for each in runs(script, 2)])
    synced(one)
    sent = everything_in(team.server).lower()
    assert [each for each in [*private, "run-0", "test@example"] if each.lower() in sent] == []
    assert "npm run build" in sent


def test_a_teammates_name_in_a_branch_stays_here_and_as_a_word_it_does_not_matter(team):
    one = team.clone("one")
    one.git("commit", "-q", "--allow-empty", "-m", "Work", "--author", "Orla Start <ostart@corp.example>")
    branches = [
        failed(f"git switch {each}/fix", "fatal: invalid reference") for each in ("orla", "orla-start", "ostart")
    ]
    record(
        one,
        [
            AgentRun(str(n), [each, ok(f"git fetch origin {each.command[11:]}"), ok(each.command)])
            for n, each in enumerate(branches)
        ],
    )
    record(one, runs(missing_build, 1))
    synced(one)
    sent = everything_in(team.server)
    assert ("orla" in sent, "ostart" in sent, "git switch" in sent, "npm start" in sent) == (False, False, True, True)


@pytest.mark.parametrize("then", ["deleted", "damaged"])
def test_a_run_that_another_ref_claimed_first_comes_back_when_that_ref_goes(team, then):
    one = team.clone("one")
    liar = team.plant({PIECE: piece(failures=[])}, "0" * 16)
    team.plant({PIECE: piece()}, "e" * 16)
    synced(one)
    if then == "deleted":
        team.server.git("update-ref", "-d", liar)
    else:
        team.plant({PIECE: "{"}, "0" * 16)
    synced(one)
    (run,) = pooled_runs(one)
    assert (run.source, run.steps[1].output) == ("e" * 16, "no rule")


def test_evidence_is_not_left_behind_on_another_remote(team):
    one, private = team.clone("one"), Repo.create(team.folder / "private.git", "--bare", commit=False)
    record(one, runs(missing_build, 1))
    one.git("remote", "add", "private", private.path)
    synced(one)
    assert "evidence is on origin" in one.cauter("sync", "private", status=2).stderr
    one.cauter("sync", "--withdraw")
    assert (one.json("sync", "private")["sent"], team.refs()) == (1, [])


def test_a_renamed_remote_is_explained_and_its_ref_is_still_ours(team):
    one = team.clone("one")
    record(one, runs(missing_build, 1))
    synced(one)
    one.git("remote", "rename", "origin", "upstream")
    assert "no longer one of its remotes" in one.cauter("sync", status=2).stderr
    one.cauter("sync", "--withdraw", "upstream")
    assert (team.refs(), Identity.of(open_project(one.path)).has_shared) == ([], False)


def test_damaged_state_is_named_and_takes_no_second_ref(team):
    one = team.clone("one")
    record(one, runs(missing_build, 1))
    ref = synced(one).ref
    open_project(one.path).sync_file.write_text("{")
    assert "sync.json is damaged" in one.cauter("sync", status=2).stderr
    assert team.refs() == [ref]


@pytest.mark.parametrize("damage", ["locks", "objects", "HEAD"])
def test_damage_to_our_copy_of_the_refs_is_mended_and_blamed_on_nobody(team, damage):
    one, two = team.clone("one"), team.clone("two")
    for number, clone in enumerate((two, one)):
        record(clone, runs(missing_build, 1, start=number))
        synced(clone)
    mirror = open_project(one.path).sync_mirror
    if damage == "locks":
        for ref in team.refs():
            (mirror / f"{ref}.lock").touch()
    elif damage == "objects":
        for each in mirror.glob("objects/*/*"):
            each.unlink()
    else:
        (mirror / "HEAD").write_text("junk")
    for number, clone in enumerate((two, one), 2):
        record(clone, runs(missing_build, 1, start=number))
        result = synced(clone)
    assert (result.sent, result.received, result.skipped) == (1, 1, {})
