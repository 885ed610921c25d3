"""The CI templates in hooks/: linted, and their cauter steps run for real."""

import json
import os
import subprocess

import pytest

from cauterule_packs import bundled
from cauterule_packs.documents import load as documents
from tests.fleet.acme import NO_DEPLOY, Acme
from tests.support import TOOLS, missing, program

RULE = "{id: a, when: {trigger: make lacks a target, command: make}, do: {directive: Run cmake., run: %s}}"


def template(name):
    return documents.parse(documents.Source.read(bundled.HOOKS / name))


def statuses(repo, scripts, **env):
    return [
        subprocess.run(["bash", "-ec", each], cwd=repo.path, env={**os.environ, **env}).returncode for each in scripts
    ]


def test_actionlint_and_shellcheck_have_no_complaint():
    programs = TOOLS / "review/lint/bin"
    if not (programs / "actionlint").exists():
        missing("actionlint")
    shellcheck = programs / "shellcheck"
    subprocess.run(
        [programs / "actionlint", "-shellcheck", shellcheck, *bundled.HOOKS.glob("github-*.yml")], check=True
    )
    subprocess.run([shellcheck, "--shell=sh", *bundled.HOOKS.glob("*.sh")], check=True)


@pytest.mark.parametrize(("fix", "status"), [("cmake .", 0), ("git push -f", 1)])
def test_the_steps_annotate_summarise_and_fail_on_findings(repo, capfd, fix, status):
    base = repo.git("rev-parse", "HEAD")
    repo.add_rule(RULE % fix)
    repo.commit()
    steps = [step.get("run", "") for step in template("github-actions.yml")["jobs"]["rules"]["steps"]]
    ours = [script for script in steps if script.startswith("cauter ")]
    assert statuses(repo, ours, GITHUB_STEP_SUMMARY="summary.md") == [status, status]
    assert ("::error file=.cauterule/rules/a.yaml,line=1" in capfd.readouterr().out) == bool(status)
    assert "### Added: `a`" in (repo.path / "summary.md").read_text()

    job = template("gitlab-ci.yml")["agent-rules"]
    assert statuses(repo, ["\n".join(job["script"])], CI_MERGE_REQUEST_DIFF_BASE_SHA=base) == [status]
    assert "### Added: `a`" in (repo.path / job["artifacts"]["paths"][0]).read_text()


def test_without_a_sandbox_the_review_fails_and_says_why(repo, tmp_path, capfd):
    base = repo.git("rev-parse", "HEAD")
    repo.add_rule(RULE[:-1] % "mkdir out" + ", scenario: {command: make, check: 'true'}}")
    repo.commit()
    for name in ("bash", "git", "cauter", "touch", "make"):
        (tmp_path / name).symlink_to(program(name))
    jobs = template("github-actions.yml")["jobs"]
    scripts = [jobs[name]["steps"][-1]["run"] for name in ("rules", "macos")]
    scripts += ["\n".join(template("gitlab-ci.yml")[name]["script"]) for name in ("agent-rules", "agent-rules-macos")]
    env = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "GITHUB_STEP_SUMMARY": "summary.md"}
    assert statuses(repo, scripts, PATH=str(tmp_path), **env) == [1, 1, 1, 1]
    assert capfd.readouterr().err.count("the scenarios were not run") >= 4


def test_a_forks_pull_request_needs_no_variable_of_the_repository():
    text = (bundled.HOOKS / "github-actions.yml").read_text()
    assert "vars." not in text and "secrets." not in text


def test_the_policies_are_checked_on_the_requests_own_change(repo, capfd):
    repo.add_rule("{id: no-todo, when: {trigger: t, file: '*', adds: TODO}, do: {directive: Do it., guard: deny}}")
    repo.commit()
    base = repo.git("rev-parse", "HEAD")
    repo.git("switch", "-qc", "topic")
    repo.write("a", "\nTODO")
    repo.commit()
    job = template("gitlab-ci.yml")["agent-policies"]
    assert statuses(repo, ["\n".join(job["script"])], CI_MERGE_REQUEST_DIFF_BASE_SHA=base) == [1]
    [row] = json.loads((repo.path / job["artifacts"]["reports"]["codequality"]).read_text())
    assert row["location"] == {"path": "a", "lines": {"begin": 2}}
    repo.git("switch", "-q", "--detach", base)
    repo.git("merge", "-q", "--no-ff", "--no-edit", "topic")
    assert statuses(repo, [template("github-actions.yml")["jobs"]["policies"]["steps"][-1]["run"]]) == [1]
    assert "::error file=a,line=2" in capfd.readouterr().out


def test_gitlabs_jobs_start_no_pipeline_of_their_own_and_work_in_a_branchs(repo, tmp_path):
    jobs = template("gitlab-ci.yml")
    assert not any("rules" in jobs[name] for name in (".agent-rules", "agent-policies", "agent-rules"))
    repo.git("remote", "add", "origin", repo.path)
    repo.git("switch", "-qc", "topic")
    repo.add_rule(RULE % "git push -f")
    repo.commit()
    assert statuses(repo, ["\n".join(jobs["agent-rules"]["script"])], CI_DEFAULT_BRANCH="main") == [1]
    assert "### Added: `a`" in (repo.path / "rule-review.md").read_text()


@pytest.mark.parametrize("host", ["github", "gitlab"])
def test_a_repository_of_packs_is_reviewed_signed_published_and_rolled_out(tmp_path, host):
    acme = Acme(tmp_path)
    app, rules = acme.project("app"), acme.rules
    rules.write("repositories.txt", app.url)
    if host == "github":
        jobs = template("github-actions-packs.yml")["jobs"]
        review, release = ([step["run"] for step in jobs[name]["steps"][-2:]] for name in ("review", "release"))
    else:
        review, release = (
            ["\n".join(template("gitlab-ci-packs.yml")[name]["script"])] for name in ("review", "release")
        )
    env = {
        "GITHUB_STEP_SUMMARY": tmp_path / "summary",
        "RUNNER_TEMP": tmp_path,
        "KEY": acme.key.read_text(),
        "CI_DEFAULT_BRANCH": "main",
        "CI_PROJECT_URL": acme.url.removesuffix(".git"),
        "CAUTER_SIGNING_KEY": acme.key,
        **dict.fromkeys(("GITHUB_SERVER_URL", "CI_SERVER_URL"), "https://git.example.com"),
    }
    rules.write("packs/acme/rules/no-deploy.yaml", NO_DEPLOY)
    rules.commit()
    assert statuses(rules, review, **env)[-1] == 1
    rules.write("packs/acme/pack.yaml", "name: acme\nversion: 1.1.0\n")
    rules.commit()
    assert set(statuses(rules, review + release, **env)) == {0}
    assert "cauter/update-acme-1.1.0" in app.git("ls-remote", "origin")


def test_the_scheduled_update_proposes_a_new_release(tmp_path):
    acme = Acme(tmp_path)
    app = acme.project("app")
    acme.release("1.1.0", {"no-deploy": NO_DEPLOY})
    github = template("github-actions-update.yml")["jobs"]["update"]["steps"][-1]["run"]
    gitlab = "\n".join(template("gitlab-ci.yml")["agent-pack-updates"]["script"])
    assert statuses(app, [github, gitlab], GITHUB_SERVER_URL="https://git.example.com") == [0, 0]
    assert app.git("branch", "--list", "cauter/update-acme-1.1.0-*")
