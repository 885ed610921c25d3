import html.parser
import subprocess
from collections import Counter

from cauterule_packs.history.steps import Call
from tests.runs import failed, missing_build, missing_yarn, ok, record, runs
from tests.support import program

MARKUP = "<img src=x onerror=\"document.title='ran'\"><script>document.title='ran'</script>"
RULE = f"""
id: build
when: {{trigger: no build, command: npm start, output: Cannot find module}}
do:
  directive: |
    </small>{MARKUP}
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
    assert "9 steps in 3 runs" in printed and "not enough data" in printed and "\x1b" not in printed


def test_the_page_loads_in_a_browser_and_log_text_stays_text(repo, tmp_path):
    fill(repo)
    repo.cauter("report", "--html", path := tmp_path / "report.html")
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    # Chromium will not start its own sandbox as root, which CI is.
    browser = [program("chromium"), "--headless", "--no-sandbox", *offline, f"--user-data-dir={tmp_path / 'profile'}"]
    loaded = subprocess.run([*browser, "--dump-dom", path.as_uri()], capture_output=True, text=True, timeout=180)
    page = Page(loaded.stdout)
    assert "<title>Agent failures in project</title>" in loaded.stdout, loaded.stderr
    assert (page.tags["section"], page.tags["script"], page.tags["img"]) == (5, 0, 0)
    assert page.tags["rect"] > 15 and page.text.count(MARKUP) == 3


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


def test_what_guards_did_and_which_keep_being_overridden(repo, tmp_path):
    def held(command, *act):
        return Call("shell", command).stopped("")._replace(acts=(act,))

    def run(n):
        asked = [ok("git push -f")._replace(acts=(("ask", "force"),))]
        stopped_once = [held("git push -f", "ask", "force"), ok("git push -f")]
        rewritten = ok("uv pip list")._replace(acts=(("fix", "uv"), ("replaced", "pip list")))
        return [*(asked if n else stopped_once), held(f"rm -r {MARKUP}", "deny", "delete"), rewritten]

    record(repo, runs(run, 3))
    result = repo.json("report", "--html", tmp_path / "page.html")
    rows = [[each[key] for key in ("id", "stopped", "rewritten", "overridden")] for each in result["guards"]]
    assert rows == [["force", 0, 0, 3], ["delete", 3, 0, 0], ["uv", 0, 3, 0]]
    assert [each["often_overridden"] for each in result["guards"]] == [True, False, False]
    assert result["help"]["prevented"] == {"repeats": 0, "estimated_steps": 0, "next_call_worked": 0}
    printed = repo.cauter("report").stdout
    assert "rewritten: pip list → uv pip list" in printed and printed.count("keeps being overridden") == 1
    assert Page((tmp_path / "page.html").read_text()).tags["img"] == 0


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
