"""Random file and git operations. An undo restores what each destroyed, and can itself be undone."""

import random

import pytest

from tests.calls import Agent, files_in

PATHS = ["a", "b", "d/a", "d/e/f", "d", ".env", "data/x", "data/y/z", "'two words'", r"$'\xff'"]
WRITES = [
    "mkdir -p $(dirname {p}); echo {n} > {p}",
    "echo {n} >> {p}",
    r"printf '\0{n}' > {p}",
    "chmod 750 {p}",
    "rm -rf {p}; ln -s {q} {p}",
    "git add -f {p}",
]
OTHERS = [
    *("rm -rf {p}", "mv {p} {q}", "cp -r {p} {q}", "rm -rf {p}; mkdir {p}; echo {n} > {p}/a", "rm -rf *"),
    *("git add -A", "git commit -m {n}", "git commit -am {n}", "git commit --amend -am {n}", "git rm -rf {p}"),
    *("git reset", "git reset --hard", "git reset --hard HEAD~", "git reset --soft HEAD~", "git checkout -- ."),
    *("git clean -fdx -e .gitignore", "git stash", "git stash -u", "git stash pop", "git stash drop"),
    *("git switch -c b{n}", "git switch -f main", "git merge -", "git rm -r --cached {p}"),
    "git reflog expire --expire=now --all; git gc --prune=now",
]


def line(chance, forms):
    fill = lambda form: form.format(p=chance.choice(PATHS), q=chance.choice(PATHS), n=chance.getrandbits(40))  # noqa: E731
    return "; ".join(fill(form) for form in chance.choices(forms, k=chance.randint(1, 3)))


def names(agent, command):
    return set(agent.shell(command).split("\0")) - {""}


def index(agent):
    rows = (row.split("\t") for row in names(agent, "git ls-files --stage -z"))
    return {path: facts for facts, path in rows if facts.endswith(" 0")}


@pytest.mark.parametrize("seed", range(6))
def test_undo_restores_each_call(repo, seed):
    chance, agent = random.Random(seed), Agent(repo.path)
    agent.shell("printf '.env\\ndata/\\n' > .git/info/exclude; echo 0 > a; git add a; git commit -m A")
    for _ in range(12):
        agent.shell(line(chance, WRITES), must=False)
        files, staged = files_in(repo.path), index(agent)
        only_staged = names(agent, "git diff --cached --name-only --no-renames -z") & staged.keys()
        unsaved = files.keys() & (only_staged | names(agent, "git ls-files -zmo"))
        tips = agent.shell("git rev-parse HEAD --branches; git stash list --format=%H").split()
        command = f"{line(chance, OTHERS + WRITES)} # {chance.random()}"
        agent.call(command, must=False)
        after = files_in(repo.path)

        call = next((call for call in agent.listed() if call.command == command), None)
        outcome = call and agent.undo(call.id)
        assert not (outcome and outcome.failures), command
        now, staged_now = files_in(repo.path), index(agent)
        assert {path: now.get(path) for path in unsaved} == {path: files[path] for path in unsaved}, command
        for path in (path for path in only_staged if staged_now.get(path) != staged[path]):
            kept = agent.shell(f"git log --all --raw --no-abbrev; git hash-object -- {' '.join(PATHS)}", must=False)
            assert staged[path].split()[1] in kept or path in unsaved, command
        assert not agent.shell(f"git rev-list {' '.join(tips)} --not --all $(git stash list --format=%H)"), command

        if outcome and outcome.reverse and chance.random() < 0.5:
            assert not agent.undo(outcome.reverse).failures, command
            assert files_in(repo.path) == after, command
