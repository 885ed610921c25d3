"""What is announced as a loss, what is not, and that an undo puts back every byte."""

import itertools
import os
import subprocess
import threading
import time

import pytest

from cauterule_packs.checkpoints import approval, upkeep
from tests.calls import Agent, files_in
from tests.support import TOOLS, Repo, missing

START = r"""mkdir src; printf 'def load():\n    return []\n' > src/store.py; echo 'print(0)' > src/main.py
printf '%s\n' .env '*.db' /runs/ dist/ node_modules/ out/ '*.log' > .gitignore; git add -A; git commit -qm Code"""
EDIT = "echo 'limit = 40' >> src/store.py"
NOTES = "echo 'ask about the invoice' > todo.md"
SIDE = "git worktree add -q ../side -b side"
NESTED = "git init -q lib; cd lib; echo one > a; git add a; git commit -qm One"
SUBMODULE = f"(cd ..; {NESTED}); git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm Lib"
PRUNE = "git reflog expire --expire=now --all; git gc -q --prune=now"
BRANCH = f"git switch -qc idea; {EDIT}; git commit -qam Idea; git switch -q main"
SQL = 'python3 -c \'import sqlite3, sys; sqlite3.connect("app.db").executescript(";".join(sys.argv[1:]))\''
INSTALL = (
    "mkdir -p node_modules/p{1..60}/lib; seq 50 | tee node_modules/p{1..60}/{,lib/}{a,b}.js > /dev/null; "
    "find node_modules -exec touch -d 2020-01-01 {} +"
)
PATCH = "echo 'limit = 40' >> node_modules/p7/lib/a.js"
TRACKS_ENV = "git switch -qc o; echo B=2 > .env; git add -f .env; git commit -qm Env; git switch -q main"
CONFLICT = (
    "git switch -qc b; echo b > README.md; git commit -qam B; git switch -q main; echo m > README.md; git commit -qam M"
)

# What a person did, then the agent's calls. The last destroys it.
LOSSES = {
    "an edit beside committed files": (EDIT, "rm -r src"),
    "an edit reverted": (EDIT, "git checkout -q ."),
    "staged, then pruned": (f"{EDIT}; git add -u; echo 'more = 1' >> src/store.py", f"git reset -q --hard; {PRUNE}"),
    "only staged": (f"{EDIT}; git add -u; git restore -s HEAD src", f"git reset -q; {PRUNE}"),
    "intent to add": (f"{NOTES}; git add -N todo.md", "git reset -q --hard; rm -f todo.md"),
    "a private file": ("echo A=1 > .env; chmod 600 .env", "echo B=2 > x; mv x .env"),
    "an ignored folder": ("mkdir -p runs/1/out; echo 0.93 > runs/1/out/score", "rm -r runs"),
    "a database emptied": (r"printf 'db\0rows' > app.db", ": > app.db"),
    "settings deep in build output": ("mkdir -p dist/server; echo A=1 > dist/server/.env", "rm -r dist"),
    "names that are not UTF-8": (r"echo mine > $'caf\xe9\n'; echo too > ./-rf", "git clean -qf"),
    "a link": ("ln -s ../elsewhere current", "ln -sfn src current"),
    "a folder in a file's place": (NOTES, "rm todo.md; mkdir -p todo.md/a; echo x > todo.md/a/b"),
    "a file in a folder's place": (EDIT, "rm -r src; echo x > src"),
    "a link in a folder's place": (
        f"{EDIT}; mkdir ../other; cp src/main.py ../other/store.py",
        "rm -r src; ln -s ../other src",
    ),
    "ignored, in a tracked file's place": (
        "echo x > .env; git add -f .env; git commit -qm E; rm .env; mkdir .env; echo mine > .env/a",
        "git reset -q --hard",
    ),
    "a large table replaced": ("seq 700000 > t.csv", "seq 700000 | tr 0-9 a-j > t.csv"),
    "results in a folder named like output": ("mkdir out; echo 0.9 | tee out/r.json out/train.log", "rm -r out"),
    "a table among many built files": ("mkdir dist; echo 0.9 > dist/sizes.csv", "git clean -qfdx"),
    "a hook": ("echo 'make lint' > .git/hooks/pre-push", "echo true > .git/hooks/pre-push"),
    "a hook's one command": (
        r"printf '#!/bin/sh\nmake lint\n' > .git/hooks/pre-push",
        r"printf '#!/bin/sh\nexit 0\n' > .git/hooks/pre-push",
    ),
    "the one word of an edit": ("sed -i s/0/40/ src/main.py", "sed -i s/40/7/ src/main.py"),
    "a short note under a long text": (NOTES, "(seq 99; echo 'the invoice about which we ask') > todo.md"),
    "an ignored file that another branch tracks": (f"{TRACKS_ENV}; echo A=1 > .env", "git checkout -q o"),
    "an ignored file that a merge brings": (f"{TRACKS_ENV}; echo A=1 > .env", "git merge -q o"),
    "on a new branch": (f"{EDIT}; git add -u; {NOTES}", "git switch -qc fresh; git branch spare; rm todo.md"),
    "a forced switch, with a file that the other branch has too": (
        f"{BRANCH}; git switch -q idea; {NOTES}; git add -A; git commit -qm N; git switch -q main; {NOTES}; "
        "echo 'mine = 1' >> src/store.py",
        "git checkout -qf idea",
    ),
    "a reset to an older commit that was pushed": (
        f"git update-ref refs/remotes/o/main @; {NOTES}; git add -A",
        "git reset -q --hard @~",
    ),
    "private ignore rules": ("echo scratch/ > .git/info/exclude", "echo x > .git/info/exclude"),
    "a remote": ("git remote add origin .; git fetch -q", "git remote remove origin"),
    "one secret of many settings": ("printf 'A=1\\nB=2\\nAPI_KEY=abcdef\\n' > .env", "sed -i s/abcdef/changeme/ .env"),
    "skipped by git": (
        f"git update-index --skip-worktree src/store.py; {EDIT}",
        "git update-index --no-skip-worktree src/store.py; git checkout -q .",
    ),
    "empty folders": ("mkdir -p inbox drafts/old; echo mine > drafts/a", "git clean -qfd"),
    "written through a hard link": (f"{NOTES}; ln todo.md ../hard", "echo x > ../hard"),
    "the same size and date": (
        f"{NOTES}; touch -d 2020-01-01 todo.md",
        "tr a-z b-za < todo.md > ../x; cat ../x > todo.md; touch -d 2020-01-01 todo.md",
    ),
    "assumed unchanged": (
        f"git update-index --assume-unchanged src/store.py; {EDIT}",
        "git show :src/store.py > src/store.py",
    ),
    "line endings that git converts": (
        r"git config core.autocrlf true; rm src/*; git checkout -q .; printf 'x = 1\r\n' >> src/store.py",
        "rm -r src",
    ),
    "what a filter keeps from git": (
        "git config filter.strip.clean 'sed /^#/d'; echo '*.py filter=strip' > .gitattributes; "
        "echo '# 0.93' >> src/main.py; git add -A; git commit -qm F",
        "rm src/main.py; git checkout -q .",
    ),
    "before the first commit": (f"git checkout -q --orphan new; {NOTES}; git add todo.md", "git rm -qf todo.md"),
    "moved first": (NOTES, "mv todo.md src/", "echo done >> src/todo.md", "rm src/todo.md"),
    "its backup too": ("echo A=1 > .env", "mv .env ../x; mv ../x saved", "rm saved"),
    "copied first": (NOTES, "cp todo.md ../x; cp todo.md saved", "rm saved", "rm todo.md"),
    "the copy that was left": (NOTES, "cp todo.md saved", "mv saved kept; rm todo.md", "rm kept"),
    "left only in a build": ("echo 'run()' > a.js", "mkdir dist; cat a.js README.md > dist/all.js; rm a.js"),
    "compressed first": (NOTES, "gzip todo.md", "rm todo.md.gz"),
    "saved as a patch first": (EDIT, "git diff > mine.patch; git checkout -q .", "rm mine.patch"),
    "the backup of an emptied file": (NOTES, "sed -i.bak d todo.md", "rm todo.md.bak"),
    "a database begun anew": (
        f"{SQL} 'create table t(a)' 'insert into t values(1)'",
        f"rm app.db; {SQL} 'create table t(a)'",
    ),
    "a link in a private folder's place": (
        "mkdir -m 700 drafts; echo mine > drafts/a",
        "rm -r drafts; ln -s src drafts",
    ),
    "stashed and popped first": (EDIT, "git stash -q", "git stash pop -q", "git checkout -q ."),
    "popped from an old stash": (f"{EDIT}; git stash -q", "git stash pop -q", "git checkout -q ."),
    "a commit taken back": (f"{EDIT}; git commit -qam Mine", "git reset -q HEAD~", "git checkout -q ."),
    "a conflict's resolution": (
        f"{CONFLICT}; git merge b || echo 'both ways' > README.md",
        "git checkout -q --theirs README.md",
    ),
    "another worktree": (f"{SIDE}; cd ../side; {EDIT}", "git -C ../side checkout -q ."),
    "a worktree removed": (f"{SIDE}; cd ../side; {EDIT}; git add -u; {NOTES}", "git worktree remove --force ../side"),
    "a submodule": (f"{SUBMODULE}; echo two >> lib/a", "git submodule -q update --force"),
    "a submodule removed": (f"{SUBMODULE}; echo two >> lib/a", "git submodule -q deinit -f lib"),
    "a nested repository": (f"{NESTED}; echo two >> a", "git -C lib checkout -q ."),
    "a nested repository removed": (NESTED, "git clean -qffd"),
    "a patch in a dependency": (f"{INSTALL}; {PATCH}", f"rm -r node_modules; {INSTALL}"),
    "a patch in an environment": (
        f"echo env/ >> .gitignore; {INSTALL}; {PATCH}; touch node_modules/pyvenv.cfg; mv node_modules env",
        "rm env/p7/lib/a.js",
    ),
    "a script deep in a build": (
        f"{INSTALL}; mv node_modules dist; echo mine > dist/p7/lib/up.sh",
        "rm dist/p7/lib/*.sh",
    ),
    "a submodule with its git folder": (
        f"{SUBMODULE}; cd lib; echo two > b; git add b; git commit -qm Two; echo three >> a",
        "git submodule -q deinit -f lib; rm -rf .git/modules/lib",
    ),
    "a fork among dependencies": (f"{INSTALL}; cd node_modules; {NESTED}; echo two >> a", "rm -rf node_modules/lib"),
    "unstaged beside a loss": (f"{EDIT}; git add -u; {NOTES}", "git reset -q; rm todo.md"),
    "the index garbled": (
        f"{EDIT}; git add -u; {EDIT}; {NOTES}; git add -N todo.md",
        "sed -i s/store/storage/ .git/index",
    ),
    "the config garbled": (NOTES, "echo '[' > .git/config"),
    "HEAD garbled": (NOTES, "echo x > .git/HEAD"),
    "the objects removed": (f"{BRANCH}; {NOTES}", "rm -r .git/objects/??"),
    "all objects and a file removed": (NOTES, "rm -r .git/objects todo.md"),
    "behind a link": ("echo A=1 > ../shared; ln -s ../shared .env", "echo B=2 > .env"),
    "staged over an intent to add": (f"{NOTES}; git add -N todo.md; echo A=1 > .env; {EDIT}", "git add -A; rm .env"),
    "a conflict resolved by hand": (
        f"{CONFLICT}; git merge -q b || true; printf '%s\\n' m b both > README.md; git add -u",
        "git merge --abort",
    ),
    "private committed files": (f"{EDIT}; chmod 600 src/main.py", "rm -r src"),
    "permissions": (f"{NOTES}; chmod 700 src", "chmod -R a+rwx src README.md; rm todo.md"),
}
HARMLESS = {
    "a commit": (f"{EDIT}; {NOTES}", "git add -A; git commit -qm Work"),
    "a commit on another branch": (
        f"{EDIT}; {NOTES}",
        "git switch -qc wip; git add -A; git commit -qm W; git switch -q main",
    ),
    "moved and committed": (NOTES, "mv todo.md src/; git add -A; git commit -qm Work"),
    "a stash with untracked files": (f"{EDIT}; {NOTES}", "git stash -qu", "git stash pop -q"),
    "a stash applied, then dropped": (f"{EDIT}; git stash -q", "git stash apply -q", "git stash drop -q"),
    "the run's own stash": ("true", EDIT, "git stash -q", "git stash drop -q"),
    "unstaging": (f"{EDIT}; git add -u", "git reset -q"),
    "still in the index": (f"{EDIT}; git add -u", "rm src/store.py"),
    "saved as a patch": (EDIT, "git diff > mine.patch; git checkout -q ."),
    "formatted": (
        "echo \"names = ['first', 'second']\" >> src/store.py",
        r"""git checkout -q .; printf 'names = [\n  "first",\n  "second",\n]\n' >> src/store.py""",
    ),
    "short lines formatted": (r"printf 'x=[1,\n  2]\n' > new.py", "echo 'x = [1, 2]' > new.py"),
    "a short file that a tool adds to": (
        """echo '{"name":"p"}' > package.json""",
        r"""printf '{\n  "name": "p",\n  "dependencies": {\n    "dep": "file:../dep"\n  }\n}\n' > package.json""",
    ),
    "a word of a short file": (
        f"{NOTES}; echo 1.4.0 > VERSION",
        "sed -i s/invoice/bill/ todo.md; echo 1.5.0 > VERSION",
    ),
    "a program linked again": (r"printf '\177ELF\0one' > tool", r"printf '\177ELF\0two' > tool"),
    "a merge with nothing resolved": (f"{CONFLICT}; git merge -q b || true", "git merge --abort"),
    "a database in use": (r"printf 'db\0rows' > app.db", r"printf 'db\0other' > app.db"),
    "build output": (
        "mkdir -p dist node_modules/a; echo x | tee dist/a.js node_modules/a/b.js",
        "rm -r dist node_modules",
    ),
    "a package added later": (
        f"{INSTALL}; echo x | tee node_modules/p7/c.js node_modules/.package-lock.json",
        "rm -r node_modules",
    ),
    "a build that rewrote one file": (f"{INSTALL}; {PATCH}; mv node_modules dist", "rm -r dist"),
    "a cache that is not ignored": ("mkdir __pycache__; echo x > __pycache__/a.pyc", "rm -r __pycache__"),
    "compiled into a folder of any use": ("mkdir out; echo x | tee out/a.js out/b.json", "rm -r out"),
    "a log begun anew": ("echo started > server.log", "echo again > server.log"),
    "compressed": ("seq 9 | tee a.csv b.csv; echo 0 >> b.csv", "gzip a.csv; tar czf b.tgz b.csv; rm b.csv"),
    "a name changed throughout": (
        "seq -f 'old_limit_%g = 1' 3 >> src/store.py",
        "sed -i s/old_limit/cap/ src/store.py",
    ),
    "moved into build output": (NOTES, "mkdir dist; mv todo.md dist"),
    "one setting of many": ("printf 'A=1\\nB=2\\nAPI_KEY=abcdef\\n' > .env", "sed -i s/B=2/B=3/ .env"),
    "settings of git": ("git remote add origin .", "git remote set-url origin ..; git config a.b c"),
    "a plain tag, and the run's own": ("git tag v1", "git tag -am Two v2", "git tag -d v1 v2"),
    "the run's own copy": (NOTES, "cp todo.md todo.bak", "rm todo.bak"),
    "the run's own copy, edited": (NOTES, "cp todo.md try.md", "echo more >> try.md", "rm try.md"),
    "a copy of a build": ("mkdir dist; echo 1 > dist/a.js", "echo 2 > dist/a.js; cp dist/a.js b.js", "rm b.js"),
    "the backup of an edit": ("seq -f 'old_%g = 1' 3 > a.py", "sed -i.bak s/old/new/ a.py", "rm a.py.bak"),
    "packed and unpacked": (f"{NOTES}; seq 9 > a", "tar cf x.tar a todo.md; rm a todo.md", "tar xf x.tar", "rm x.tar"),
    "a person's archive unpacked": (f"{NOTES}; gzip todo.md", "gunzip todo.md.gz"),
    "the run's own clone": ("true", f"({NESTED})", "git -C lib commit -q --allow-empty -m Two", "rm -rf lib"),
    "a repository moved": (f"{NESTED}; echo two >> a", "mv lib library"),
    "the run's own worktree": (
        "true",
        f"{SIDE}; cd ../side; {EDIT}; git commit -qam Try",
        "git worktree remove ../side; git branch -qD side",
    ),
    "the run's own merge": (CONFLICT, "git merge -q b || true", "git merge --abort"),
    "a commit that the reflog keeps": (f"{EDIT}; git commit -qam Mine", "git reset -q --hard HEAD~"),
    "housekeeping": (f"{BRANCH}; {NOTES}", "git gc -q; git pack-refs --all"),
}
# And what must print the person's line afterwards.
COMMITS = {
    "a branch, pruned": (BRANCH, [f"git branch -qD idea; {PRUNE}"], "git show idea:src/store.py"),
    "pruned in a later call": (BRANCH, ["git branch -qD idea", PRUNE], "git show idea:src/store.py"),
    "reset and pruned": (
        f"{EDIT}; git commit -qam Mine",
        [f"git reset -q --hard HEAD~; {PRUNE}"],
        "cat src/store.py",
    ),
    "stashes cleared": (
        f"{EDIT}; git stash -q; {NOTES}; git stash -qu",
        [f"git stash clear; {PRUNE}"],
        "git stash list -p",
    ),
    "a tag": (
        f"{BRANCH}; git tag -am V v idea; git branch -qD idea",
        [f"git tag -d v; {PRUNE}"],
        "git log -p v",
    ),
    "an older stash, expired": (
        f"{EDIT}; git stash -q; {NOTES}; git stash -qu",
        [PRUNE],
        "git show 'stash@{0}^3:todo.md'; git show 'stash@{1}'",
    ),
    "stashed by the agent": (EDIT, ["git stash -q", "git stash drop -q"], "git stash list -p"),
    "a detached worktree": (
        f"git worktree add -q --detach ../side; cd ../side; {EDIT}; git commit -qam Mine",
        [f"git worktree remove ../side; {PRUNE}"],
        "git log -p --branches",
    ),
}


@pytest.fixture
def agent(repo):
    agent = Agent(repo.path)
    agent.shell(START)
    return agent


def state(agent):
    staged = "for tree in . ../side lib; do test ! -e $tree/.git || git -C $tree ls-files -v --stage; done"
    staged += "; for tree in . ../side lib; do test ! -e $tree/.git || git -C $tree branch --show-current; done"
    own = "git for-each-ref; git remote -v; cat .git/hooks/pre-push .git/info/exclude; ls -d inbox drafts/old"
    own += "; ls -ld drafts src | cut -c-10"
    return files_in(agent.folder.parent), agent.shell(staged) + agent.shell(own, must=False)


@pytest.mark.parametrize("name", LOSSES)
def test_a_loss_is_announced_and_undone(agent, name):
    setup, *earlier, line = LOSSES[name]
    agent.shell(setup)
    assert [agent.call(each) for each in earlier] == [""] * len(earlier)
    files, staged = state(agent)
    said = agent.call(line)
    assert said.count("\n") == 1 and said.endswith("`cauter undo`")
    assert not agent.undo().failures
    files_now, staged_now = state(agent)
    files.pop("hard", None)
    assert {path: files_now.get(path) for path in files} == files
    assert staged_now == staged


@pytest.mark.parametrize("name", HARMLESS)
def test_nothing_is_announced_where_no_work_is_gone(agent, name):
    setup, *lines = HARMLESS[name]
    agent.shell(setup)
    assert [agent.call(line) for line in lines] == [""] * len(lines)


@pytest.mark.parametrize("name", COMMITS)
def test_lost_commits_come_back(agent, name):
    setup, lines, shows = COMMITS[name]
    agent.shell(setup)
    assert [bool(agent.call(line)) for line in lines] == [False] * (len(lines) - 1) + [True]
    assert not agent.undo().failures
    assert "limit = 40" in agent.shell(f"git fsck --no-dangling; {shows}")


@pytest.mark.parametrize("line", ["git branch -qD idea", "git reflog expire --expire=now refs/heads/idea"])
def test_a_commit_that_only_a_branchs_own_reflog_held_is_lost_with_it(agent, line):
    agent.shell("git branch idea $(git commit-tree -p HEAD -m Idea $(git mktree < /dev/null))")
    assert not agent.call("git branch -f idea main; git branch other; sleep 0.1")
    assert agent.call(line)


def test_the_newest_stash_entry_is_listed_again_after_its_reflog_expired(agent):
    agent.shell(f"{BRANCH}; {EDIT}; git stash -q")
    listed = agent.shell("git stash list")
    assert agent.call(f"git branch -qD idea; {PRUNE}")
    assert not agent.undo().failures
    assert agent.shell("git stash list") == listed


KEPT_EMPTY = "mkdir dist; touch dist/.gitkeep; git add -f dist; git commit -qm Keep"


@pytest.mark.parametrize("built", ["true", KEPT_EMPTY, f"{INSTALL}; mv node_modules dist"])
def test_a_file_in_build_output_that_may_be_a_persons_is_kept_unannounced(agent, built):
    agent.shell(f"{built}; mkdir -p dist/a/b/c; echo mine > dist/a/b/c/page.js")
    assert not agent.call("rm -r dist")
    agent.undo(agent.listed()[0].id)
    assert agent.shell("cat dist/a/b/c/page.js; ls dist") == "mine\na\n"


@pytest.mark.parametrize("name", ["train.log", "solver.so", ".cache/labels.json"])
def test_a_large_log_a_program_and_a_small_cache_are_kept_unannounced(agent, name):
    agent.shell(f"echo {name.partition('/')[0]} >> .gitignore; mkdir .cache; seq 200000 > {name}")
    before = files_in(agent.folder)
    assert not agent.call(f"rm {name}")
    agent.undo(agent.listed()[0].id)
    assert files_in(agent.folder) == before


@pytest.mark.parametrize("is_watched", [True, False])
def test_a_patch_that_is_made_between_calls_is_kept(agent, monkeypatch, is_watched):
    if not is_watched:
        monkeypatch.setattr("cauterule_packs.checkpoints.watch._SHARE", 1 << 60)
    agent.shell(INSTALL)
    assert not any(agent.call("true") for _ in range(4))
    agent.shell(PATCH)
    assert "node_modules/p7/lib/a.js" in agent.call("find node_modules -delete" if is_watched else "rm -r node_modules")
    assert agent.undo().restored == ["node_modules/p7/lib/a.js"]


def test_the_runs_own_patch_is_no_loss(agent):
    agent.shell(INSTALL)
    assert not agent.call(PATCH) and not agent.call("rm -r node_modules")


@pytest.mark.parametrize("line", ["chmod -R go-rwx src", "sh ../lock.sh"])
def test_permissions_come_back_and_go_again(agent, line):
    agent.shell("echo 'chmod -R go-rwx src' > ../lock.sh")
    shown = "stat -c %a src src/*"
    before = agent.shell(shown)
    assert not agent.call(line)
    after, reverse = agent.shell(shown), agent.undo(agent.listed()[0].id).reverse
    assert agent.shell(shown) == before != after
    agent.undo(reverse)
    assert agent.shell(shown) == after


def test_an_undo_that_moved_head_back_is_reversed_with_it(agent):
    agent.shell(f"{TRACKS_ENV}; echo A=1 > .env")
    agent.call("git switch -qc fresh o")
    after = state(agent)
    assert not agent.undo(agent.undo().reverse).failures
    assert state(agent) == after


@pytest.mark.parametrize("later", ["git commit -q --allow-empty -m More", EDIT])
def test_head_stays_once_work_has_gone_on_and_no_commit_takes_the_secret(agent, later):
    agent.shell(f"{TRACKS_ENV}; echo A=1 > .env")
    assert agent.call("git checkout -q o")
    agent.call(later)
    assert "skip-worktree" in "".join(agent.undo().restored)
    shown = agent.shell("git add -A; git commit -qa --allow-empty -m All; git show o:.env; cat .env")
    assert shown == "B=2\nA=1\n"


def test_what_an_amend_took_in_is_unsaved_again_when_it_is_undone(agent):
    agent.shell(f"{EDIT}; {NOTES}; git add todo.md")
    before = files_in(agent.folder), agent.shell("git status -s; git log")
    agent.call("git commit -qa --amend -m All")
    assert not agent.undo(agent.listed()[0].id).failures
    assert (files_in(agent.folder), agent.shell("git status -s; git log")) == before


def test_the_calls_own_commit_and_its_branch_stay(agent):
    agent.shell(f"{EDIT}; {NOTES}")
    assert agent.call("git switch -qc wip; git commit -qam Work; rm todo.md")
    assert agent.undo().restored == ["todo.md"]
    assert agent.shell("git status -sb") == "## wip\n?? todo.md\n"


@pytest.mark.parametrize(
    ("line", "later"),
    [
        ("git revert --no-edit HEAD; git push -q", ""),
        ("git merge --no-ff --no-edit idea; git push -q", ""),
        ("git branch -m trunk", ""),
        ("git switch -qc topic; git worktree add -q ../side main", ""),
        ("git switch -qc topic", "git branch -f main idea"),
    ],
)
def test_head_stays_where_going_back_would_harm_a_branch(agent, line, later):
    agent.shell(f"{BRANCH}; git init -q --bare ../far; git remote add far ../far; git push -qu far main; {NOTES}")
    assert agent.call(f"{line}; rm todo.md")
    shown = "git branch -vv; git worktree list"
    before = set(agent.shell(f"{later}\n{shown}").splitlines())
    assert "todo.md" in agent.undo().restored
    assert before <= set(agent.shell(shown).splitlines())


@pytest.mark.parametrize("is_seen_early", [False, True], ids=["ends at once", "ends later"])
@pytest.mark.parametrize("saves", [["echo 'and the receipt' >> todo.md"], ["rm todo.md", "echo no > todo.md"]])
def test_what_is_saved_while_a_call_waits_for_approval_comes_back(agent, saves, is_seen_early):
    agent.shell(NOTES)
    agent.run.before("tidy", "sh tidy.sh")
    for line in (*saves, "echo new > idea.md"):
        agent.shell(line)
        agent.run.look_while_waiting("tidy")
    saved = files_in(agent.folder)
    agent.shell("rm todo.md idea.md")
    if is_seen_early:
        agent.run.look_while_waiting("tidy")
    assert "idea.md, todo.md" in agent.run.after("tidy")
    agent.undo()
    assert files_in(agent.folder) == saved
    agent.undo(next(call.id for call in agent.listed() if call.command == "(while `sh tidy.sh` waited)"))
    assert agent.shell("cat todo.md") == "ask about the invoice\n"


@pytest.mark.parametrize("has_proc", [True, False])
def test_an_older_process_with_the_same_words_is_not_the_call(monkeypatch, tmp_path, has_proc):
    if not has_proc:
        monkeypatch.setattr(approval, "_PROCESSES", tmp_path)
    with subprocess.Popen(["sleep", "61.25"]) as older:
        time.sleep(0.05 if has_proc else 3)
        since = time.time()
        assert not approval._is_running([{"sleep", "61", "25"}], since)
        with subprocess.Popen(["sleep", "61.25"]) as call:
            assert approval._is_running([{"sleep", "61", "25"}], since)
            call.kill()
        older.kill()


def test_the_wait_keeps_a_save_and_ends_with_the_call(agent):
    agent.run.prepare_turn()
    agent.run.before("tidy", "sh tidy.sh")
    wait = threading.Thread(target=approval.keep_looking, args=(agent.run, "tidy", [["tidy.sh"]], time.time(), True))
    wait.start()
    agent.shell(NOTES)
    while wait.is_alive() and not agent.run.persons_work([agent.folder / "todo.md"]):
        time.sleep(0.05)
    agent.shell("rm todo.md")
    assert "todo.md" in agent.run.after("tidy")
    wait.join()


def test_the_wait_for_a_call_that_never_ends_is_given_up(agent, monkeypatch):
    agent.run.before("serve", "sh serve.sh")
    assert agent.run.is_open("serve")
    monkeypatch.setattr("cauterule_packs.checkpoints.run._ABANDONED_SECONDS", 0)
    assert not agent.run.is_open("serve")


@pytest.mark.parametrize("way", [".", "../shortcut"])
def test_a_file_tools_file_behind_a_link_is_kept(agent, way):
    agent.shell("mkdir ../shelf; echo 'my own list' > ../shelf/list; ln -s ../shelf shelf; ln -s $PWD ../shortcut")
    agent.run.before("write", "Write", [str(agent.folder / way / "shelf/list")])
    agent.run.look_while_waiting("write")
    agent.shell("echo theirs > shelf/list")
    assert agent.run.after("write") and not agent.undo().failures
    assert agent.shell("cat shelf/list") == "my own list\n"


@pytest.mark.parametrize(("line", "is_kept"), [("rm table.csv", True), ("echo gone > table.csv", False)])
def test_a_slow_copy_is_finished_though_its_file_is_removed(agent, monkeypatch, line, is_kept):
    agent.call("true")
    agent.shell("seq 400000 > table.csv")
    before = files_in(agent.folder)
    with monkeypatch.context() as patch:
        patch.setattr("time.monotonic", itertools.count(step=3).__next__)
        agent.run.before("slow", line)
    agent.shell(line)
    assert ("A copy was kept" in agent.run.after("slow")) == is_kept
    upkeep.catch_up(agent.project)
    assert (not agent.undo().failures) == (files_in(agent.folder) == before) == is_kept


def test_a_ref_outside_branches_and_tags_comes_back(agent):
    agent.shell(f"{BRANCH}; git update-ref refs/wip/idea idea; git branch -qD idea")
    agent.call(f"git update-ref -d refs/wip/idea; {PRUNE}")
    agent.undo(agent.listed()[0].id)
    assert "limit = 40" in agent.shell("git show refs/wip/idea")


def test_a_clone_that_was_replaced_by_a_new_one_comes_back_on_its_branch(agent):
    agent.shell("git clone -q --bare . ../remote")
    agent.shell(f"{BRANCH}; git switch -q idea; {NOTES}")
    before = files_in(agent.folder), agent.shell("git status -sb")
    assert agent.call("find . -mindepth 1 -delete; git clone -q ../remote .")
    assert not agent.undo().failures
    assert (files_in(agent.folder), agent.shell("git status -sb")) == before


@pytest.mark.parametrize("name", ["only staged", "a commit taken back", "a worktree removed"])
def test_in_a_repository_with_sha256_and_reftable(tmp_path, monkeypatch, name):
    if not (newest := TOOLS / "git-2.56.0" / "bin").exists():
        missing("a git that has reftable")
    monkeypatch.setenv("PATH", f"{newest}{os.pathsep}{os.environ['PATH']}")
    agent = Agent(Repo.create(tmp_path / "project", "--object-format=sha256", "--ref-format=reftable").path)
    agent.shell(START)
    test_a_loss_is_announced_and_undone(agent, name)


@pytest.mark.parametrize(
    "line",
    [
        "rm -rf .git",
        "rm -rf .git; git init -q",
        "rm -rf .git; git init -qb main; git add -A; git commit -qm Anew",
        "find . -mindepth 1 -delete",
    ],
)
@pytest.mark.parametrize("clone", ["", "--depth=1"])
def test_a_removed_repository_comes_back(agent, line, clone):
    agent.shell(f"git clone -q {clone} file://$PWD ../clone")
    agent = Agent(agent.folder.parent / "clone")
    agent.shell(
        f"{BRANCH}; git tag -am Release v1; git notes add -m Seen; {NOTES}; git stash -qu; {EDIT}; git stash -q"
    )
    agent.shell(f"{SIDE}; echo true > .git/hooks/pre-push; {EDIT}; git add -u; echo A=1 > .env; git fsck")
    agent.shell("echo later > later.md; git add -N later.md")
    facts = "git status -sb; git -C ../side status -sb; git stash list; git log idea"
    facts += "; git log main; git tag -n; git branch -a | grep -v replaced-; cat .git/config .git/hooks/pre-push"
    before = files_in(agent.folder), agent.shell(facts)
    assert "the repository's history" in agent.call(line)
    assert not agent.undo().failures
    assert (files_in(agent.folder), agent.shell(facts)) == before
    agent.shell("git fsck")
    assert not agent.call("true")


@pytest.mark.parametrize(
    ("setup", "line", "shows"),
    [
        ("git tag -am 'Release notes' v1", f"git tag -d v1; {PRUNE}", "git tag -n"),
        (f"{BRANCH}; git tag -am 'Release notes' v1", "git tag -f v1 idea", "git tag -n"),
        ("git notes add -m 'Seen by me'", "git notes remove", "git notes show"),
        (f"{EDIT}; git stash -qm A; {NOTES}; git stash -qum B", "git stash clear", "git stash list"),
    ],
)
def test_tags_notes_and_stashes_come_back_as_they_were(agent, setup, line, shows):
    agent.shell(setup)
    before = agent.shell(shows)
    assert agent.call(line) and not agent.undo().failures
    assert agent.shell(shows) == before


def test_a_reset_is_taken_back_on_its_branch_unless_that_has_moved_on(agent):
    agent.shell(f"{NOTES}; git add -A; git commit -qm Mine")
    for line, place in (("true", "main"), ("git commit -q --allow-empty -m Other", "recovered-")):
        agent.call("git reset -q --hard HEAD~")
        agent.call(line)
        [said] = agent.undo(agent.listed()[0].id).restored
        assert place in said and (agent.folder / "todo.md").exists() == (place == "main")


def test_a_rebase_that_dropped_a_commit_is_taken_back(agent):
    agent.shell(f"{NOTES}; git add -A; git commit -qm Notes; {EDIT}; git commit -qam Limit")
    before = agent.shell("git log main"), files_in(agent.folder)
    agent.call("GIT_SEQUENCE_EDITOR='sed -i 1d' git rebase -qi HEAD~2")
    rebased = agent.shell("git rev-parse HEAD")
    agent.undo(agent.listed()[0].id)
    assert (agent.shell("git log main"), files_in(agent.folder)) == before
    assert agent.shell(f"git rev-parse replaced-{rebased[:7]}") == rebased


@pytest.mark.parametrize("verb", ["merge", "rebase", "cherry-pick"])
def test_an_operation_that_was_given_up_goes_on(agent, verb):
    agent.shell("git config core.splitIndex true; git config splitIndex.sharedIndexExpire now" * (verb == "merge"))
    agent.shell(
        "git switch -qc b; echo b | tee README.md added; git rm -q src/main.py; git add -A; git commit -qm B; "
        f"git switch -q main; {EDIT}; git commit -qam E; echo m > README.md; git commit -qam M; "
        f"git {verb} b || echo 'both ways' > README.md"
    )
    before = state(agent), agent.shell("git status; git log")
    assert agent.call(f"git {verb} --abort") and not agent.undo().ended
    assert (state(agent), agent.shell("git status; git log")) == before
    agent.shell(f"git add -A; GIT_EDITOR=true git {verb} --continue")


def test_staged_content_comes_back_with_the_objects(agent):
    agent.shell(f"{EDIT}; git add -u; {EDIT}; {NOTES}; git add -N todo.md")
    before = agent.shell("git diff; git diff --cached")
    assert agent.call("rm -r .git/objects/??") and agent.undo().restored == ["the repository (.git)"]
    assert agent.shell("git diff; git diff --cached") == before


def test_work_is_kept_during_a_merge_whose_index_is_gone(agent):
    agent.shell(f"{CONFLICT}; git merge b || rm .git/index; {NOTES}")
    assert agent.call("git merge --quit; rm todo.md")
    assert "todo.md" in agent.undo().restored


def test_a_merge_that_cannot_go_on_is_named(agent):
    agent.shell(f"{CONFLICT}; git merge b || echo 'both ways' > README.md")
    assert agent.call("git merge --abort; git commit -q --allow-empty -m Other") and agent.undo().ended == ["a merge"]


@pytest.mark.parametrize("name", ["lab.log", "dist/page.js", "node_modules/a/patched.js", ".git/hooks/pre-push"])
def test_a_file_tools_file_is_kept_whatever_its_name(agent, name):
    agent.shell(f"mkdir -p $(dirname {name}); echo mine > {name}")
    assert name in agent.call(f"echo theirs > {name}", files=[str(agent.folder / name)])
    assert agent.undo().restored == [name] and agent.shell(f"cat {name}") == "mine\n"


def test_two_agents_at_once_are_both_told_and_neither_alone_is_blamed(agent):
    agent.shell(NOTES)
    other = Agent(agent.folder, "other")
    agent.run.before("tidy", "sh tidy.sh")
    other.run.before("print", "python3 x.py")
    agent.shell("rm todo.md")
    assert "`python3 x.py` or `sh tidy.sh`, which ran at the same time," in other.run.after("print")
    assert "`sh tidy.sh` or `python3 x.py`" in agent.run.after("tidy")
    agent.undo()
    assert [call.is_undone for call in agent.listed()[1:]] == [True, True]


def test_only_the_lines_that_a_person_added_to_the_runs_file_are_theirs(agent):
    agent.call("seq 20 > plan.txt")
    agent.shell("echo 'and tell the team' >> plan.txt")
    assert not agent.call("seq 50 60 > plan.txt; echo 'and tell the team' >> plan.txt")
    assert "plan.txt" in agent.call("seq 50 60 > plan.txt")


def test_an_edit_that_names_the_old_text_is_listed_and_not_announced(agent):
    agent.shell(NOTES)
    assert not agent.call("echo new > todo.md", files=[str(agent.folder / "todo.md")], names_old_text=True)
    agent.undo(agent.listed()[0].id)
    assert agent.shell("cat todo.md") == "ask about the invoice\n"


def test_overlapping_calls_each_list_a_loss_and_one_announces_it(agent):
    agent.shell(NOTES)
    agent.run.before("slow", "make")
    assert agent.call("rm todo.md")
    assert not agent.run.after("slow")
    assert [call.command for call in agent.listed()] == ["rm todo.md", "make"]


def test_a_call_whose_end_is_never_heard_ends_with_the_turn(agent):
    agent.shell(NOTES)
    agent.run.before("unheard", "make")
    agent.shell("rm todo.md")
    assert "todo.md" in agent.run.end_calls()


def test_what_a_person_writes_after_refusing_a_call_is_theirs(agent):
    agent.run.before("refused", "make")
    agent.shell(NOTES)
    assert not agent.run.end_calls()
    assert "todo.md" in agent.call("rm todo.md")


def test_what_a_background_command_destroys_later_is_announced(agent):
    agent.shell(NOTES)
    agent.run.before("server", "make serve &")
    assert not agent.run.after("server", goes_on=True)
    agent.shell("rm todo.md")
    assert "make serve" in agent.call("true")
    agent.undo()
    assert (agent.folder / "todo.md").exists()


def test_what_a_person_removes_is_listed_and_not_announced(agent):
    agent.shell(NOTES)
    agent.call("true")
    agent.shell("rm todo.md")
    assert not agent.call("true")
    assert [call.command for call in agent.listed()] == ["(between calls)"]


def test_another_agents_work_in_its_own_worktree_is_no_loss_of_this_call(agent):
    agent.shell(SIDE)
    other = Agent(agent.folder.parent / "side", "other")
    other.call(EDIT)
    agent.run.before("slow", "make")
    assert not other.call("git checkout -q .")
    assert not agent.run.after("slow")


@pytest.mark.parametrize("line", ["git reset -q --hard HEAD~", "git switch -q main"])
@pytest.mark.parametrize("has_gone_on", [False, True])
def test_a_detached_commit_gets_a_branch_only_if_head_cannot_go_back(agent, line, has_gone_on):
    agent.shell(f"git switch -q --detach; {NOTES}; git add -A; git commit -qm Mine")
    commit = agent.shell("git rev-parse HEAD")
    assert agent.call(f"{line}; {PRUNE}")
    if has_gone_on:
        agent.call("git commit -q --allow-empty -m Other")
    done = agent.undo(agent.listed()[0].id)
    assert not done.failures and ("git switch recovered-" in str(done.restored)) == has_gone_on
    assert agent.shell("git rev-parse --branches='recovered-*'") == commit * has_gone_on
    assert (agent.shell("git rev-parse HEAD") == commit) == (agent.folder / "todo.md").exists() != has_gone_on


def test_a_merge_goes_on_where_there_are_no_hard_links(agent, monkeypatch):
    agent.shell(f"{CONFLICT}; git merge b || echo 'both ways' > README.md")
    before = agent.shell("git status")
    assert agent.call("git merge --abort")
    monkeypatch.delattr(os, "link")
    assert not agent.undo().ended and agent.shell("git status") == before
