import shutil
import tempfile
import time
from pathlib import Path

import pytest

from cauterule_packs.errors import CauterError, FindingError
from cauterule_packs.git.commits import commit_on_branch
from cauterule_packs.git.process import Git
from cauterule_packs.project import open_project
from cauterule_packs.review.hosts.pull_request import host_status, open_pull_request
from cauterule_packs.review.hosts.remote import Remote, chosen_remote, host_kind
from tests.review.host_servers import TOKEN, StandIn, running_gitea, tool
from tests.runs import missing_build, missing_yarn, record, runs
from tests.support import Repo, program

BRANCH = "cauter/make-setup"
PATH = ".cauterule/rules/make-setup.yaml"
RULE = """id: make-setup
when: {{trigger: make test fails before setup, command: make test, output: run make setup first}}
do: {{directive: "{}", run: make setup}}
"""


def promote(repo, directive="Run the setup first.", subject="Add the rule make-setup"):
    project = open_project(repo.path)
    commit_on_branch(project, BRANCH, {PATH: RULE.format(directive).encode()}, f"{subject}\n\n{directive}\n")
    return open_pull_request(project, BRANCH)


def again(repo):
    return open_pull_request(open_project(repo.path), BRANCH)


def connect(repo, url):
    repo.git("remote", "add", "origin", url)
    repo.git("push", "-q", "-u", "origin", "main")


@pytest.fixture(autouse=True)
def _http_allowed(monkeypatch):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file:http")


@pytest.fixture
def stand_in(repo, monkeypatch):
    started = []
    monkeypatch.setattr("cauterule_packs.review.hosts.auth.shutil", _OnlyTheTestsGh)

    def start(kind, variable=None):
        started.append(StandIn(kind, Path(tempfile.mkdtemp())))  # a socket's path must be short
        connect(repo, f"{started[-1].url}/team/app.git")
        if variable:
            monkeypatch.setenv(variable, TOKEN)
        return started[-1]

    yield start
    for each in started:
        each.close()
        shutil.rmtree(each.folder)


class _OnlyTheTestsGh:
    """A `gh` that the machine happens to have would not be pointed at the stand-in."""

    @staticmethod
    def which(name):
        found = shutil.which(name)
        return found if found and Path(found).is_relative_to(Path.home()) else None


@pytest.fixture
def github(stand_in):
    return stand_in("github", "GH_ENTERPRISE_TOKEN")


@pytest.fixture(scope="module")
def gitea():
    with running_gitea() as server:
        yield server


def test_a_pull_request_on_a_real_gitea_is_opened_updated_and_never_reopened(repo, gitea, home, monkeypatch):
    gitea.api("POST", "user/repos", {"name": "app", "private": True, "default_branch": "main"})
    (home / ".git-credentials").write_text(gitea.url.replace("//", f"//team:{gitea.token}@") + "\n")
    repo.git("config", "credential.helper", "store")
    connect(repo, f"{gitea.url}/team/app.git")
    while gitea.api("GET", "repos/team/app")["empty"]:  # Gitea takes in a first push in the background
        time.sleep(0.1)
    repo.write("private.txt", "Not for the team yet.\n")
    repo.commit("Unfinished work")
    pulls = "repos/team/app/pulls"

    opened = promote(repo)
    (pull,) = gitea.api("GET", pulls)
    assert (opened.url, opened.message) == (pull["html_url"], f"Opened {gitea.url}/team/app/pulls/1")
    assert pull["title"] == "Add the rule make-setup"
    assert [each["filename"] for each in gitea.api("GET", f"{pulls}/1/files")] == [PATH]

    monkeypatch.setenv("GITEA_TOKEN", gitea.token)
    assert host_status(open_project(repo.path)) == (True, "gitea at 127.0.0.1, through GITEA_TOKEN")
    assert promote(repo, "Prepare the tree first.", "Add a better rule").message == f"Updated {opened.url}"
    (pull,) = gitea.api("GET", pulls)
    assert pull["title"] == "Add a better rule"
    assert "Prepare the tree first" in pull["body"]

    gitea.api("PATCH", f"{pulls}/1", {"state": "closed"})
    gitea.api("DELETE", f"repos/team/app/branches/{BRANCH}")
    closed = promote(repo, "A third wording.")
    assert closed.url is None
    assert "was closed" in closed.message
    assert [each["state"] for each in gitea.api("GET", f"{pulls}?state=all")] == ["closed"]
    assert BRANCH not in repo.git("ls-remote", "origin")

    # However many others there are: it is found without the list, which is never read to its end.
    monkeypatch.setattr("cauterule_packs.review.hosts.api._GITEA_PAGES", 0)
    assert "was closed" in again(repo).message


@pytest.mark.parametrize("way", ["gh", "GH_ENTERPRISE_TOKEN", "GITLAB_TOKEN"])
def test_the_life_of_a_pull_request(repo, stand_in, home, monkeypatch, way):
    host = stand_in("gitlab" if "LAB" in way else "github", None if way == "gh" else way)
    if way == "gh":
        (home / "gh").symlink_to(tool("gh"))
        monkeypatch.setenv("PATH", str(home), prepend=":")
        settings = Repo(home / ".config" / "gh")
        settings.write("config.yml", f'version: "1"\nhttp_unix_socket: {host.socket_path}\n')
        settings.write("hosts.yml", f"127.0.0.1:\n  user: team\n  oauth_token: {TOKEN}\n")

    url = promote(repo).url
    assert url.endswith("/1")
    assert ("GitHub CLI" in host.calls[-1][2]["User-Agent"]) == (way == "gh")
    pushed = host.bare.git("rev-parse", BRANCH)
    host.pulls[0]["body"] += "\nA reviewer's note."
    assert promote(repo, subject="The same rule again") == (f"{url} is up to date.", url)
    assert host.bare.git("rev-parse", BRANCH) == pushed
    assert "reviewer's note" in host.pulls[0]["body"]

    assert promote(repo, "Prepare the tree first.") == (f"Updated {url}", url)
    assert "Prepare the tree first" in host.pulls[0]["body"]
    assert "Prepare the tree first" in host.bare.git("show", f"{BRANCH}:{PATH}")

    host.pulls[0]["state"] = "closed"
    assert "was closed" in promote(repo, "A third wording.").message
    assert [(each["base"], each["state"]) for each in host.pulls] == [("main", "closed")]


def test_gitlab_needs_no_token(repo, stand_in):
    host = stand_in("gitlab")
    host.take_push_options()
    url = f"{host.url}/team/app/-/merge_requests/1"
    assert promote(repo) == (f"Opened {url}", url)
    assert again(repo).url == url
    assert promote(repo, "Prepare the tree first.") == (f"Updated {url}", url)
    assert "Prepare the tree first" in host.pulls[0]["body"]

    host.pulls[0]["state"] = "closed"
    assert "no open pull request" in promote(repo, "A third wording.").message
    host.bare.git("branch", "-D", BRANCH)
    assert "not proposed again" in promote(repo, "A fourth wording.").message
    assert len(host.pulls) == 1
    assert not any("Authorization" in headers for _, _, headers in host.calls)


def test_in_a_gitlab_fork_the_merge_request_stays_in_the_fork(repo, stand_in):
    host = stand_in("gitlab")
    host.take_push_options()
    host.parent = "upstream/app"
    assert promote(repo).url == f"{host.url}/team/app/-/merge_requests/1"


@pytest.mark.parametrize("hook", ["pre-commit", "commit-msg", "pre-push"])
def test_the_projects_hooks_have_their_say(repo, github, hook):
    script = repo.write(f".git/hooks/{hook}", "#!/bin/sh\necho not today; exit 1\n")
    script.chmod(0o755)
    with pytest.raises(CauterError, match="not today"):
        promote(repo)
    assert BRANCH not in github.bare.git("branch")
    script.write_text("#!/bin/sh\ntest -f README.md\n")
    assert again(repo).url


def test_a_learned_rule_with_a_private_value_is_not_pushed_from_an_old_branch(repo, github):
    text = RULE.format("Ask pat@acme.com.") + "provenance: {source: history}\n"
    commit_on_branch(open_project(repo.path), BRANCH, {PATH: text.encode()}, "Add a rule\n")
    with pytest.raises(FindingError, match="holds an address"):
        again(repo)
    assert BRANCH not in github.bare.git("branch")


@pytest.mark.parametrize("token", [TOKEN, "good-for-git-alone"])
def test_gitlab_opens_by_push_options_even_with_a_token(repo, stand_in, monkeypatch, token):
    host = stand_in("gitlab")
    host.take_push_options()
    monkeypatch.setenv("GITLAB_TOKEN", token)
    assert promote(repo).url.endswith("/merge_requests/1")
    assert {method for method, _, _ in host.calls} == {"GET"}


def test_unpushed_commits_tags_and_edits_stay_at_home(repo, github):
    repo.write("private.txt", "Not yet.\n")
    head = repo.commit("Unfinished work")
    repo.git("config", "push.followTags", "true")
    repo.git("tag", "-a", "-m", "Mine", "mine", "HEAD^")
    repo.write("README.md", "Edited.\n")
    promote(repo)
    assert github.bare.git("log", "--all", "--format=%s").splitlines() == ["Add the rule make-setup", "Start"]
    assert github.bare.git("tag") == ""
    assert (repo.git("rev-parse", "HEAD"), repo.git("status", "--short")) == (head, "M README.md")


def test_a_change_on_top_of_an_unpushed_edit_of_the_same_file_is_refused(repo, github):
    repo.write(PATH, RULE.format("Mine, and unpushed."))
    repo.commit()
    with pytest.raises(FindingError, match="Push or pull first"):
        promote(repo)
    assert BRANCH not in github.bare.git("branch")


def test_a_persons_own_commit_on_the_branch_goes_with_it(repo, github):
    promote(repo)
    commit_on_branch(open_project(repo.path), BRANCH, {PATH: RULE.format("Reworded.").encode()}, "Reword", BRANCH)
    assert again(repo).message.startswith("Updated")
    assert github.bare.git("rev-list", "--count", f"main..{BRANCH}") == "2"
    assert github.pulls[0]["title"] == "Add the rule make-setup"


def test_a_reviewers_commit_is_not_overwritten(repo, github, tmp_path):
    url = promote(repo).url
    repo.git("clone", "-q", "-b", BRANCH, github.bare.path, tmp_path / "reviewer")
    reviewer = Repo(tmp_path / "reviewer")
    reviewer.write(PATH, RULE.format("The reviewer's words."))
    theirs = reviewer.commit()
    reviewer.git("push", "-q")
    proposal = promote(repo, "Other words.")
    assert proposal.url == url
    assert "left as it is" in proposal.message
    assert github.bare.git("rev-parse", BRANCH) == theirs


def test_what_is_merged_is_not_proposed_again(repo, github):
    promote(repo)
    github.bare.git("update-ref", "refs/heads/main", BRANCH)
    github.pulls[0]["state"] = "merged"
    assert "already has" in promote(repo, subject="Once more").message
    assert len(github.pulls) == 1


@pytest.mark.parametrize("place", ["directive", "subject", "home"])
def test_a_secret_is_never_pushed(repo, github, home, place):
    secret = f"{home}/notes" if place == "home" else "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"
    with pytest.raises(FindingError, match="looks like a secret") as refusal:
        promote(repo, **{place.replace("home", "directive"): f"Use {secret} here."})
    assert secret not in str(refusal.value)
    assert BRANCH not in github.bare.git("branch")


def test_tokens_meant_for_other_hosts_are_not_sent(repo, stand_in, monkeypatch):
    host = stand_in("github")
    for variable in ("GH_TOKEN", "GITHUB_TOKEN", "GITLAB_TOKEN", "GITEA_TOKEN"):
        monkeypatch.setenv(variable, TOKEN)
    proposal = promote(repo)
    assert proposal.url is None
    assert f"{host.url}/team/app/compare/main...{BRANCH}" in proposal.message
    assert "gh auth login" in proposal.message
    monkeypatch.setenv("GITEA_HOST", "https://git.example.com")
    repo.write(".cauterule/config.yaml", "forge: {kind: gitea}\n")
    assert again(repo).url is None
    assert not any("Authorization" in headers for _, _, headers in host.calls)


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [
        ((401, {"message": "Bad credentials"}), "Bad credentials. Check that GH_ENTERPRISE_TOKEN may"),
        ((403, {"message": "API rate limit exceeded"}), "Try again later"),
        ((301, {}, [("Location", "/elsewhere")]), "may have moved"),
        ((200, {"not": "a list"}), "forge.kind"),
        ((200, [{}]), "forge.kind"),
    ],
)
def test_a_refusal_says_what_to_do_and_nothing_is_pushed(repo, github, refusal, advice):
    github.refusal = refusal
    with pytest.raises(CauterError, match=advice):
        promote(repo)
    assert BRANCH not in github.bare.git("branch")
    assert "/elsewhere" not in [path for _, path, _ in github.calls]


def test_the_config_names_the_base_and_can_name_only_a_known_remote(repo, github):
    repo.write(".cauterule/config.yaml", "forge: {base: develop}\n")
    with pytest.raises(CauterError, match="no branch develop"):
        promote(repo)
    github.bare.git("branch", "develop", "main")
    again(repo)
    assert github.pulls[0]["base"] == "develop"
    repo.write(".cauterule/config.yaml", f"forge: {{remote: '{github.url}/team/app.git'}}\n")
    with pytest.raises(CauterError, match="no remote of that name"):
        again(repo)


def test_with_no_git_host_the_branch_stays(repo, tmp_path):
    assert "git remote add" in promote(repo).message
    bare = Repo.create(tmp_path / "bare", "--bare", commit=False)
    connect(repo, bare.path)
    proposal = again(repo)
    assert proposal.url is None
    assert f"git merge {BRANCH}" in proposal.message
    assert BRANCH in repo.git("branch")
    assert BRANCH not in bare.git("branch")


@pytest.mark.parametrize(
    ("url", "site", "path", "kind"),
    [
        ("git@github.com:team/app.git", "https://github.com", "team/app", "github"),
        ("git@github.com-work:team/app", "https://github.com", "team/app", "github"),
        ("ssh://git@ssh.github.com:443/team/app.git", "https://github.com", "team/app", "github"),
        ("https://me:pw@gitlab.example.com:8443/a/b/c.git/", "https://gitlab.example.com:8443", "a/b/c", "gitlab"),
        ("https://codeberg.org/team/app", "https://codeberg.org", "team/app", "gitea"),
        ("git@example.com:team/app.git", "https://example.com", "team/app", None),
        ("../team/app.git", "", "", None),
        ("file:///srv/team/app.git", "", "", None),
    ],
)
def test_remote_addresses(url, site, path, kind):
    remote = Remote.at("origin", url, "ssh -F none")
    assert (remote.site, remote.path, host_kind(remote, {})) == (site, path, kind)


@pytest.mark.parametrize(
    ("alias", "real", "site"),
    [
        ("github-work", "github.com", "github.com"),
        ("github-work", "github.example.com", "github.example.com"),
        ("github-work", "%h", "github.com"),
        ("work.github.com", "ssh.github.com", "github.com"),
        ("lab", "gitlab.example.com", "gitlab.example.com"),
        ("gitlab.example.com", "192.0.2.7", "gitlab.example.com"),
    ],
)
def test_an_alias_in_sshs_config(repo, home, alias, real, site):
    (home / "ssh_config").write_text(f"Host {alias}\n  HostName {real}\n")
    repo.git("config", "core.sshCommand", f"{program('ssh')} -F ~/ssh_config")
    repo.git("remote", "add", "origin", f"git@{alias}:acme/app.git")
    assert chosen_remote(Git(repo.path), {}).site == f"https://{site}"


def test_a_pulled_config_cannot_change_what_a_public_host_is():
    assert host_kind(Remote.at("origin", "git@github.com:team/app.git"), {"kind": "gitlab"}) == "github"


def test_learn_and_promote_open_pull_requests_whose_body_is_the_review(repo, github):
    record(repo, runs(missing_build) + runs(missing_yarn, times=2, start=4))
    learned = repo.json("learn", "--pr")
    assert [each["url"] for each in learned["promotions"]] == [f"{github.url}/team/app/pull/1"]
    assert "npm run build" in github.pulls[0]["body"]
    assert "pass" in github.pulls[0]["body"]
    unproven = next(each["id"] for each in learned["results"] if each["verdict"] != "pass")
    assert "/pull/2" in repo.cauter("promote", unproven, "--pr", "--force").stdout
    assert repo.cauter("learn", "--pr").stdout.count("is up to date") == 2
    assert len(github.pulls) == 2
    repo.git("branch", "-D", f"cauter/{unproven}")
    assert f"another clone. See {github.url}/team/app/pull/2" in repo.cauter("learn", "--pr").stdout


def test_a_pack_update_is_one_pull_request(repo, github, tmp_path):
    pack = Repo.create(tmp_path / "pack")

    def release(version, directive):
        pack.write("pack.yaml", f"name: web\nversion: {version}\ndescription: Ours\n")
        pack.write("rules/make-setup.yaml", RULE.format(directive))
        pack.commit()
        pack.git("tag", f"v{version}")

    release("1.0.0", "Run the setup first.")
    repo.cauter("pack", "install", pack.path.as_uri())
    repo.commit()
    repo.git("push", "-q")
    release("1.1.0", "Prepare the tree first.")
    for _ in range(2):
        assert repo.json("pack", "update", "--pr")["url"] == f"{github.url}/team/app/pull/1"
    (pull,) = github.pulls
    assert "1.1.0" in pull["body"]
    assert "Prepare the tree first" in pull["body"]
