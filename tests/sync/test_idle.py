"""A sync with nothing to do answers without history, and never when there is something."""

from cauterule_packs.history import spool
from cauterule_packs.project import open_project
from cauterule_packs.sync.exchange import sync, withdraw
from cauterule_packs.sync.idle import idle_sync
from tests.runs import missing_build, record, runs


def test_any_change_here_or_on_the_remote_ends_it(team, monkeypatch):
    monkeypatch.setattr("cauterule_packs.sync.idle.time", _OneHour)
    repo = team.clone("one")
    project = open_project(repo.path)
    changes = {
        "a run": lambda: record(repo, runs(missing_build)),
        "a step that a hook saw": lambda: spool.add(project, "new", "claude", missing_build(1)[0]),
        "another ref": lambda: team.plant({"a": "b"}),
        "a lost ref": lambda: team.server.git("update-ref", "-d", min(team.refs())),
        "a withdrawal": lambda: withdraw(project),
    }
    for name, change in changes.items():
        last = sync(project, by_hand=True)
        assert idle_sync(project, None) == last._replace(sent=0, received=0), name
        assert idle_sync(project, "other") is None
        change()
        assert idle_sync(project, None) is None, name


class _OneHour:
    time = float
