import html.parser
import subprocess
import time
from collections import Counter

import pytest

from cauterule_packs.history.model import AgentRun
from cauterule_packs.history.steps import Call
from cauterule_packs.project import open_project
from cauterule_packs.reports.guards import guarded_calls
from cauterule_packs.reports.html import page
from cauterule_packs.reports.summary import FIGURES, summary
from tests.runs import failed, missing_build, missing_yarn, ok, record, runs
from tests.support import program

MARKUP = "<img src=x onerror=\"document.title='ran'\"><script>document.title='ran'</script>"
RULE = f"""
id: build
when:
  trigger: |
    </small>{MARKUP}
  command: npm start
  output: Cannot find module
do:
  directive: Build first.
  run: npm run build
"""


def fill(repo):
    def shown(n):
        return [missing_build(n)[0]._replace(shown=("build",)), *missing_build(n)[1:]]

    def lost(n):
        return [failed("deploy", f"error: \x1b[2J{MARKUP}"), ok("ls"), ok("pwd"), ok("deploy")]

    repo.add_rule(RULE)
    found = runs(missing_build, 2) + runs(shown, 3, start=2) + runs(lost, 3, start=5) + runs(missing_yarn, 2, start=8)
    record(repo, [each._replace(started=1_772_000_000 + n * 43_200) for n, each in enumerate(found)])


class Page(html.parser.HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = Counter(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        assert not {"src", "href"} & dict(attrs).keys()
        self.tags[tag] += 1

    def handle_data(self, data):
        self.text += data


def test_the_figures(repo):
    fill(repo)
    result = repo.json("report")
    assert (result["trajectories"], result["failures"], len(result["periods"])) == (10, 10, 5)
    repeats = [sum(each[key] for each in result["periods"]) for key in ("repeats_with_rule", "repeats_without_rule")]
    assert repeats == [4, 3]
    assert [(each["met"], each["shown"], each["worked"]) for each in result["rules"]] == [(5, 3, 3)]
    assert (result["costliest"][0]["command"], result["costliest"][0]["steps_spent"]) == ("deploy", 9)
    assert result["inconclusive"]["causes"] == [{"cause": "too-few-cases", "whose": "the data's", "rules": 1}]
    printed = repo.cauter("report").stdout
    assert "9 calls in 3 runs" in printed and "not enough data" in printed and "\x1b" not in printed


def test_the_official_rules_are_counted_as_unproven_only_in_json(repo):
    repo.cauter("pack", "install", "github")
    repo.cauter("run", "true")
    assert repo.json("report")["inconclusive"]["causes"]
    assert "not proven" not in repo.cauter("report").stdout
    repo.add_rule("{id: a, when: {trigger: make fails, command: make, output: no rule}, do: {directive: Run cmake.}}")
    assert "its fix cannot be checked  1 " in repo.cauter("report").stdout


def test_the_page_loads_in_a_browser_and_log_text_stays_text(repo, tmp_path):
    fill(repo)
    repo.cauter("report", "--html", path := tmp_path / "report.html")
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    # Chromium will not start its own sandbox as root, which CI is.
    browser = [program("chromium"), "--headless", "--no-sandbox", *offline, f"--user-data-dir={tmp_path / 'profile'}"]
    loaded = subprocess.run([*browser, "--dump-dom", path.as_uri()], capture_output=True, text=True, timeout=180)
    shown = Page(loaded.stdout)
    assert "<title>Agents and their rules in project</title>" in loaded.stdout, loaded.stderr
    assert (shown.tags["section"], shown.tags["script"], shown.tags["img"]) == (5, 0, 0)
    assert shown.tags["rect"] > 15 and shown.text.count(MARKUP) == 2


def test_known_failures_and_the_help_that_hooks_gave(repo):
    unreachable = failed("deploy", "error: the registry is not reachable")
    repo.add_rule(RULE)
    record(repo, runs(lambda n: [unreachable, *missing_build(n)], 3))
    [known] = repo.json("report")["known"]
    assert f"cauter new ID --from {known['key']}" in repo.cauter("report").stdout
    advised = [unreachable._replace(acts=(("notice", known["key"]),)), missing_build(0)[0]._replace(shown=("build",))]
    briefed = [ok("ls")._replace(acts=(("brief", "build"),)), *missing_build(0)]
    record(repo, runs(lambda n: advised, 2, start=3) + runs(lambda n: briefed, 1, start=5))
    counts = {kind: count["repeats"] for kind, count in repo.json("report")["help"].items()}
    assert counts == {"prevented": 0, "briefed": 1, "advised": 2, "noticed": 2, "unaided": 4}


def held(command, *act):
    return Call("shell", command).stopped("")._replace(acts=(act,))


def ran(command, *acts):
    return ok(command)._replace(acts=acts)


@pytest.mark.parametrize(
    ("steps", "endings"),
    [
        ([ran("rm a", ("ask", "g"))], ["approved"]),
        ([held("rm a", "ask", "g")], ["stopped"]),
        ([held("rm a", "ask", "g"), ran("rm a", ("allow", "g"))], ["approved"]),
        ([held("rm a", "ask", "g"), ran("rm a", ("insist", "g"))], ["overridden"]),
        ([held("rm a", "deny", "g"), ran("rm a", ("allow", "g"))], ["overridden"]),
        ([held("git commit", "deny", "g"), ok("pytest"), ok("git commit")], ["stopped"]),
        ([ran("./generate.sh", ("deny", "g"))], ["stopped"]),  # after the call, or at the end of a turn
    ],
)
def test_a_persons_approval_is_no_override_and_nor_is_doing_as_told(steps, endings):
    assert [each.ending for each in guarded_calls(AgentRun("run", steps))] == endings


def test_it_leads_with_what_guards_did_since_a_date(repo, tmp_path):
    def run(n):
        forced = [held("make deploy", "deny", "deploy"), ran("make deploy", ("allow", "deploy"))]
        rewritten = ran("uv pip list", ("fix", "uv"), ("replaced", "pip list"))
        return [
            held("git reset --hard", "ask", "git/guard-reset-hard"),
            held("yarn", "deny", "npm"),
            rewritten,
            *forced,
        ]

    repo.cauter("pack", "install", "git")
    record(repo, [each._replace(started=time.time() - 86_400 * (40 - 12 * n)) for n, each in enumerate(runs(run))])
    result = repo.json("report", "--html", tmp_path / "page.html")
    assert [result["summary"][key] for key in FIGURES] == [4, 0, 4, 4, 4]
    assert [(each["id"], each["often_overridden"]) for each in result["guards"][:2]] == [
        ("deploy", True),
        ("git/guard-reset-hard", False),
    ]
    assert "pip list" not in (tmp_path / "page.html").read_text()
    printed = repo.cauter("report", "--since", "30d").stdout
    assert printed.startswith("In 3 sessions since ") and "3 losses of work or data stopped" in printed
    assert "rewritten: pip list → uv pip list" in printed and printed.count("keeps being overridden") == 1
    assert repo.json("report", "--since", "2999-01-01")["trajectories"] == 0
    assert "30d" in repo.cauter("report", "--since", "lately", status=2).stderr


def test_a_loss_that_was_undone_is_counted_once(repo):
    repo.cauter("init")
    repo.commit()
    repo.write("notes.txt", "A morning's work.\n")
    repo.cauter("run", "--", "sh", "-c", "rm notes.txt")
    call = repo.json("undo")["id"]
    (repo.path / "notes.txt").unlink()
    repo.cauter("undo", call)
    assert repo.json("report")["summary"]["losses_undone"] == 1


def test_a_page_for_several_repositories(repo):
    record(repo, runs(lambda n: [held("yarn", "deny", "npm")._replace(time=time.time())], 2))
    text = Page(page([summary(open_project(repo.path), name=name) for name in ("shop", MARKUP)])).text
    assert "in 2 repositories" in text and "4forbidden actions stopped" in text and MARKUP in text


def test_with_no_history(repo, tmp_path):
    done = repo.cauter("report", "--json", "--html", tmp_path / "empty.html")
    assert '"rate": null' in done.stdout and "cauter ingest" in done.stderr
    assert "History is empty" in (tmp_path / "empty.html").read_text()


def test_a_failure_whose_rule_waits_for_review_asks_for_no_other(repo):
    repo.cauter("init")
    record(repo, runs(missing_build, 4))
    repo.cauter("learn", "--branch")
    printed = repo.cauter("report").stdout
    assert "waits for review" in printed and "To record its fix" not in printed
