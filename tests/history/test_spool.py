import pytest

from cauterule_packs.errors import CauterError
from cauterule_packs.history import spool
from cauterule_packs.history.model import Outcome, Step
from cauterule_packs.project import open_project

FIRST = Step("shell", "make", "boom \ud800", 2, Outcome.FAILED, time=9.5, shown=("a",))
SECOND = Step("edit", "a.c", time=10.5)


@pytest.fixture
def project(repo):
    return open_project(repo.path)


def taken(project):
    with spool.drained(project) as batches:
        return batches


def test_steps_come_once_by_run_and_in_time_order(project):
    assert taken(project) == []
    for run, step in (("one", SECOND), ("two", SECOND._replace(time=11)), ("one", FIRST)):
        spool.add(project, run, "claude", step)
    assert taken(project) == [("one", "claude", [FIRST, SECOND]), ("two", "claude", [SECOND._replace(time=11)])]
    assert taken(project) == []


def test_steps_stay_when_storing_them_fails(project):
    spool.add(project, "one", "claude", FIRST)
    with pytest.raises(CauterError), spool.drained(project):
        raise CauterError("locked")
    assert taken(project) == [("one", "claude", [FIRST])]


def test_a_step_that_is_added_again_counts_once(project):
    for _ in range(2):
        spool.add(project, "one", "claude", FIRST)
    assert taken(project) == [("one", "claude", [FIRST])]


def test_a_file_cut_short_is_dropped_and_a_newer_one_is_kept(repo, project):
    cut = repo.write(".git/cauterule/spool/1.json", '{"format": 1, "traj')
    assert taken(project) == [] and not cut.exists()
    newer = repo.write(".git/cauterule/spool/2.json", '{"format": 3}')
    with pytest.raises(CauterError, match="upgrade cauter"):
        taken(project)
    assert newer.exists()
