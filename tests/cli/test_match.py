"""`cauter match` and `cauter list`."""

import pytest

UPSTREAM = """
    id: upstream
    tags: [push]
    when: {trigger: no upstream, command: git push, output: "branch {branch} has no upstream"}
    do: {directive: Set the upstream., instead: "git push -u origin {branch}"}
"""
GUARD = """
    id: no-force
    when: {trigger: a forced push, command: git push --force, paths: web}
    do: {directive: Pull first., guard: deny}
"""


@pytest.fixture
def project(repo):
    repo.add_rule(UPSTREAM)
    repo.add_rule(GUARD)
    repo.add_rule("{id: old, status: retired, when: {trigger: t, command: git}, do: {directive: d}}")
    repo.write("web/index.html", "")
    return repo


def test_match_gives_the_whole_corrected_line(project):
    step = ("match", "--command", "cd x && git push 2>&1 | tail", "--exit")
    printed = "noise\n" * 500_000 + "The branch x has no upstream"
    [rule] = project.json(*step, "0", stdin=printed)["rules"]
    assert (rule["id"], rule["fix"]) == ("upstream", "cd x && git push -u origin x 2>&1 | tail")
    assert project.json(*step, "unknown", stdin="branch +main has no upstream")["rules"][0]["fix"] is None
    assert "Run instead: cd x && git push -u" in project.cauter(*step, "1", stdin="branch x has no upstream").stdout
    assert "give a number" in project.cauter(*step, "one", status=2).stderr


def test_without_an_exit_code_only_guards_of_this_folder_match(project):
    assert project.json("match", "--command", "git push --force")["rules"] == []
    [rule] = project.json("match", "--command", "git push --force", cwd="web")["rules"]
    assert (rule["id"], rule["guard"]) == ("no-force", "deny")


def test_list_shows_what_is_in_force_and_names_what_it_left_out(project):
    project.write(".cauterule/rules/broken.yaml", "id: [")
    done = project.cauter("list")
    rows = [line.split()[:2] for line in done.stdout.splitlines() if line.startswith(" ")]
    assert rows == [["no-force", "deny"], ["upstream", "fix"]]
    assert "broken.yaml" in done.stderr
    assert [rule["id"] for rule in project.json("list", "--tag", "push")["rules"]] == ["upstream"]
    assert [rule["id"] for rule in project.json("list", "--all")["rules"] if not rule["in_force"]] == ["old"]


def test_a_policy_is_tried_on_the_uncommitted_work_and_says_why_it_is_silent(repo):
    do = "do: {directive: d, guard: deny}"
    repo.add_rule(f"{{id: typed, when: {{trigger: t, file: '*.ts', adds: as any}}, {do}}}")
    repo.add_rule(f"{{id: tested, when: {{trigger: t, at: finish, if: {{changed: src/, not: {{ran: make}}}}}}, {do}}}")
    repo.add_rule(f"{{id: no-drop, when: {{trigger: t, tool: mcp__db__*, input: {{sql: DROP}}}}, {do}}}")
    repo.write("src/a.ts", "a as any\n")
    repo.commit()

    def tried(*args, **options):
        found = repo.json("match", *args, **options)
        return [each["places"] or each["id"] for each in found["rules"]] or found["silent"][0]["reason"]

    assert tried("--edit", "a.ts", stdin="a as any\nb as any", cwd="src") == ["src/a.ts:2"]
    assert "no more of `as any`" in tried("--edit", "src/a.ts", stdin="b as any")
    assert "`when.file` matches no file" in tried("typed", "--edit", "a.js", stdin="b as any")
    assert "changed no file" in tried("tested", "--at", "finish")
    repo.write("src/b.ts", "")
    assert tried("--at", "finish") == ["tested"]
    assert "`{ran: make}` is true" in tried("tested", "--at", "finish", "--ran", "make -j")
    assert tried("--tool", "mcp__db__run", "--input", "sql=DROP x") == ["no-drop"]


def test_a_candidate_can_be_tried_before_it_is_promoted(repo):
    repo.write("AGENTS.md", "Never run `make deploy`.")
    [name] = [each["id"] for each in repo.json("import")["candidates"]]
    assert [each["id"] for each in repo.json("match", name, "--command", "make deploy")["rules"]] == [name]
    assert repo.json("match", "--command", "make deploy")["rules"] == []
