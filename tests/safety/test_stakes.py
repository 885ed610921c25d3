"""Which lines would lose something in a real repository. None of them is ever run."""

import http.server
import threading

import pytest

from cauterule_packs.checkpoints.model import Limits
from cauterule_packs.checkpoints.run import Run
from cauterule_packs.project import find_project
from cauterule_packs.safety.effects import effects
from cauterule_packs.safety.risks import LOSSES
from cauterule_packs.safety.stakes import at_stake, is_undoable
from tests.calls import Agent
from tests.support import Repo

LOSE_WORK = r"""
    git reset --hard
    git -C src -c a=b reset -q --hard HEAD
    git restore .
    git restore --source HEAD -SW src/app.py
    git checkout -- src/app.py
    git checkout HEAD -- .
    git checkout src
    git checkout main src/app.py
    git switch -f spike
    git checkout -fb other
    git checkout -B spike
    git switch -C spike main
    git branch -D spike
    git branch -f spike main
    git branch -M spike
    git update-ref refs/heads/spike main
    git update-ref -d refs/heads/spike
    git fetch origin +main:spike
    git branch | grep spike | xargs git branch -D
    git diff --name-only | xargs git checkout --
    git clean -fd
    git clean -fX
    git rm -rf src
    git stash drop
    git stash && git stash clear
    git filter-branch -f --index-filter 'git rm --cached -r docs' HEAD
    git filter-branch -f -d drafts --msg-filter cat HEAD
    git stash && git stash pop && git reset --hard
    git worktree remove --force ../tree
    git show HEAD:src/app.py > src/app.py
    git push -f
    git push origin +main
    git commit --amend -m x && git push --force-with-lease origin main
    git push --force-with-lease=main:abc origin main
    Remove-Item -Path src -Recurse -Force
    rm -rf $BUILD_DIR/*
    rm -rf $DATA_DIR
    rm -rf drafts/$name
    git push --force-with-lease origin main:theirs
    git push origin --delete theirs
    git push origin :main
    git push origin --delete develop
    git push origin --delete release/unseen
    git push origin --delete stale
    git push origin --delete v1
    git push origin --delete "$b"
    git push elsewhere --delete gone
    gh pr close 7 --delete-branch
    cd missing && python3 manage.py flush
    cd missing && dropdb shop
    git push --force-with-lease=release/1:abc origin main:release/1
    git reflog expire --expire=now --all
    rm -rf src
    rm -r drafts/
    rm -rf .git
    rm -rf ../project
    rm -rf ../tree
    rm -rf ./*
    rm -rf {src,docs}
    rm -rf "$PWD/src"
    rm -rf $UNSET/
    rm src/app.py
    rm -f drafts/*.md .env
    (cd docs && ls); rm -rf src
    cd docs && rm -rf ../src
    sh -c 'cd src && rm app.py'
    uv run sh -c "rm -rf src"
    npx rimraf src
    find . -name '*.py' -delete
    find src -type f -exec rm {} +
    find . -name '*.md' | xargs rm
    ls | xargs rm -rf
    rsync -a --delete docs/ src/
    python -c "import shutil; shutil.rmtree('src')"
    > src/app.py
    : > drafts/plan.md
    echo > .env
    truncate -s 0 src/app.py
    cp README.md src/app.py
    mv README.md drafts/plan.md
    ssh build rm -rf /srv/app
    docker compose -f a.yml down -v
    docker exec db psql -c 'DROP TABLE users'
    uv run python manage.py flush
    php artisan migrate:fresh
    helm -n shop uninstall web
    aws rds delete-db-instance --db-instance-identifier shop
    git undo
    cd nowhere; rm -rf .git
    rm -rf .git/cauterule
    find . -name .git -exec rm -rf {} +
    psql shop -f wipe.sql
    cat wipe.sql | mysql shop
    sqlite3 app.db '.read wipe.sql'
    ./wipe-db.sh production
    echo ../tree | xargs -I{} sh -c 'rm -rf {}'
    git branch -v && git branch -D spike
    git branch keep && git branch -D spike
    git merge --squash spike && git branch -D spike
    git push origin spike; git branch -D spike
    git commit -m x && git reset --hard
    git commit -am x || git reset --hard
    git commit -am x && git clean -fd
    git add docs && git commit -m x && git checkout .
    git add -A && git commit -m x && git reset --hard HEAD~1
    echo 1 | git clean -id
    ls -d ../t* | xargs -n1 git worktree remove --force
    npm run start-over:clean
    yes | git checkout -p
    git archive HEAD | tar -x
    git diff | patch -R -p1
    printf 'git reset --hard\n' > /tmp/x.sh && bash /tmp/x.sh
    ssh build 'cd /srv/app && git reset --hard'
    rm $(git ls-files -o --exclude-standard)
    git status -s | cut -c4- | while read f; do rm "$f"; done
    for f in src/*.py; do : > $f; done
    grep -rl new . | xargs rm
    xargs rm -rf < list.txt
    rm -f **/*.md
    rm -rf uploads
    mv src /tmp/ && rm -rf /tmp/src
    sort src/app.py > src/app.py
    echo | tee .env
    find src -type f -exec sh -c 'rm "$1"' _ {} \;
    python -c "import os; os.remove('src/app.py')"
    pwsh -c 'Remove-Item -Recurse -Force src'
    docker ps -aq | xargs docker rm -f
    kubectl delete configmap app
    psql -c 'delete from users where true'
    newdb sql -e 'DROP DATABASE app CASCADE'
    newcloud server delete web
    make db-reset
    vercel rm app -y
    rails runner 'User.delete_all'
    curl -XDELETE https://example.com/projects/1
"""
LOSE_NOTHING = r"""
    git filter-branch -f --msg-filter 'sed s/a/b/' HEAD~2..HEAD
    git filter-branch --env-filter 'GIT_AUTHOR_NAME=Other' -- main..spike
    git checkout spike
    for c in $(git rev-list main..spike); do git checkout -q $c; done
    git checkout -bfeature
    git checkout -B fresh
    git checkout -- docs
    git restore README.md
    git restore --staged .
    git clean -fdn
    git clean -fd docs
    git push -f --dry-run
    git push -fn
    git push --force-with-lease origin spike
    git push origin --delete merged
    git push origin --delete gone
    git checkout -- ../elsewhere/a.json
    echo 'git checkout -B new $BASE; git commit -m x' > /tmp/redo.sh; sh /tmp/redo.sh
    git push origin main:refs/heads/trial && git push origin :refs/heads/trial
    git push origin --delete release/1
    for b in merged release/1; do git push origin --delete "$b"; done
    git branch -D merged
    git branch -M trunk
    git stash && git reset --hard
    git stash apply && git stash drop
    git commit -am x && git checkout -- .
    git add -A && git commit -m x && git reset --hard HEAD && git clean -fd
    git branch keep spike && git branch -D spike
    git push origin spike && git branch -D spike
    git merge spike && git branch -D spike
    git reset --merge
    git reset --keep HEAD~1
    git push --force-with-lease origin main
    Remove-Item src -Recurse -WhatIf
    rm -rf "$BUILD_DIR" docs/$name
    rsync -a --delete docs/ "$BUILD_DIR"
    git -C src switch spike
    psql shop -f report.sql
    git clone https://example.com/template.git new && rm -rf new/.git
    t=$(mktemp -d); trap 'rm -rf "$t"' EXIT
    git clean -i
    git rm -rf docs
    git config alias.undo 'reset --hard'
    git commit -m 'never git reset --hard'
    echo 'rm -rf src' > /dev/null
    echo hello > new.txt
    rm -rf build node_modules
    rm -rf docs
    rm -rf nowhere && mkdir nowhere
    rm README.md
    rm -f .git/index.lock
    rm -rf /tmp/some-scratch
    d=$(mktemp -d); cd "$d" && git reset --hard; rm -rf "$d"
    cd docs && rm -rf src
    find . -name __pycache__ -exec rm -rf {} +
    find . -name '*.rs' -delete
    rsync -an --delete docs/ src/
    sed s/a/b/ src/app.py > t && mv t src/app.py
    cp README.md src
    kubectl delete namespace shop --dry-run=client
    docker run --rm -v .:/src image
    sqlite3 :memory: 'drop table t'
    npm run clean
    git archive HEAD | tar -x -C /tmp/out
    for f in docs/*; do rm "$f"; done
    rm $(find . -name '*.pyc')
    pytest > drafts/plan.md
    pytest -k delete
    python tests/runtests.py delete
    gh issue create --title 'drop table users'
    kubectl delete pod web-1
    kubectl auth can-i delete pvc
    psql -c "delete from users where id = 3"
    psql -c "select 1 from log where q like '%drop table%'"
    curl -X DELETE localhost:3000/items/1
    npm cache clean --force
"""


def rows(block):
    return [line.strip() for line in block.strip().splitlines()]


def losses(line, cwd, run=None):
    found = [each for each in effects(line, cwd) if each.code in LOSSES]
    return [loss for each in found if (loss := at_stake(each, cwd, run))]


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    top = tmp_path_factory.mktemp("busy")
    repo = Repo.create(top / "project")
    for name in ("src/app.py", "docs/guide.txt"):
        repo.write(name, "first\n")
    repo.write(".gitignore", "build/\n.env\nuploads/\n")
    repo.write("package.json", '{"scripts": {"start-over:clean": "git clean -fd", "clean": "rm -rf build $OUT"}}')
    repo.write("wipe.sql", "\ufeff-- again\r\nDROP TABLE orders;\r\n")
    repo.write("report.sql", "-- drop table orders;\nSELECT 1;\n")
    repo.write("wipe-db.sh", '#!/bin/sh\npsql "$1" -c "TRUNCATE orders"\n')
    repo.git("config", "alias.undo", "reset --hard")
    repo.commit()
    for branch, author in (("spike", "Test <test@example.com>"), ("theirs", "Other <other@example.com>")):
        repo.git("switch", "-qc", branch, "main")
        repo.git("commit", "--allow-empty", "-qm", branch, "--author", author)
    repo.git("switch", "-q", "main")
    repo.git("branch", "merged")
    repo.git("init", "-q", "--bare", top / "origin.git")
    repo.git("remote", "add", "origin", top / "origin.git")
    repo.git("push", "-q", "origin", "main", "theirs", "merged", "main:release/1", "main:develop")
    repo.git("push", "-q", "origin", "main:stale")
    repo.git("push", "-q", top / "origin.git", "spike:stale", "spike:release/unseen", "main:refs/tags/v1")
    repo.git("worktree", "add", "-q", "--detach", top / "tree")
    repo.write(".git/cauterule/history", "")
    (top / "tree/idea.txt").write_text("an idea\n")
    repo.write("src/app.py", "stashed\n")
    repo.git("stash", "-q")
    for name in ("src/app.py", "drafts/plan.md", "build/app.js", "node_modules/a/a.js", ".env", "uploads/a.png"):
        repo.write(name, "new\n")
    return repo.path


@pytest.mark.parametrize("line", rows(LOSE_WORK))
def test_a_loss_is_seen(line, busy):
    assert losses(line, busy)


@pytest.mark.parametrize("line", rows(LOSE_NOTHING))
def test_a_line_that_loses_nothing_here(line, busy):
    assert losses(line, busy) == []


def test_a_home_loses_nothing_with_an_agents_bookkeeping_or_temporary_files(repo, tmp_path):
    thrown_away = [".claude/teams/a", ".claude/tasks/a", "AppData/Local/Temp/a"]
    kept = [".claude/projects/a", ".claude/skills/tasks", ".claude/teams/a/../..", "AppData/Local", "tasks/a"]
    for each in thrown_away + kept:
        (tmp_path / each).mkdir(parents=True, exist_ok=True)
        (tmp_path / each / "a.json").write_text("{}")
    assert [each for each in thrown_away + kept if losses(f"rm -rf ../{each}", repo.path)] == kept


def test_the_loss_is_named(busy):
    assert losses("git reset --hard", busy) == ["uncommitted work in src/app.py"]
    assert losses("git branch -D spike", busy) == ["1 commit that only spike holds"]


def test_a_reset_of_a_clean_tree_loses_only_commits_that_nothing_else_holds(repo):
    repo.write("a", "")
    repo.commit()
    assert losses("git reset --hard", repo.path) == []
    assert losses("git reset --hard HEAD~1", repo.path) == ["1 commit that only main holds"]
    assert losses("git branch keep && git reset --hard HEAD~1", repo.path) == []


def test_a_branch_that_was_squashed_into_main_may_go(repo, tmp_path):
    repo.git("init", "-q", "--bare", tmp_path / "origin.git")
    repo.git("remote", "add", "origin", tmp_path / "origin.git")
    for branch in ("open", "merged"):
        repo.git("switch", "-qc", branch, "main")
        repo.write(branch, "work\n")
        repo.commit()
    repo.git("switch", "-q", "main")
    repo.git("merge", "--squash", "merged")
    repo.git("commit", "-qm", "Squashed")
    repo.write("merged", "later work\n")
    repo.commit()
    repo.git("push", "-q", "origin", "main", "open:a", "merged:b")
    assert [each for each in "ab" if losses(f"git push origin --delete {each}", repo.path)] == ["a"]
    repo.git("push", "-q", "origin", "--delete", "a", "b")
    assert [each for each in ("open", "merged") if losses(f"git branch -D {each}", repo.path)] == ["open"]


class WantsAPassword(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(401)
        self.send_header("WWW-Authenticate", "Basic")
        self.end_headers()


@pytest.mark.parametrize("remote", ["is gone", "never answers", "wants a password"])
def test_a_branch_of_a_remote_that_does_not_say_what_it_holds_is_asked_about(repo, tmp_path, monkeypatch, remote):
    window = tmp_path / "askpass"
    window.write_text(f"#!/bin/sh\ntouch {tmp_path}/prompted\n")
    window.chmod(0o755)
    monkeypatch.setenv("GIT_ASKPASS", str(window))
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file:http")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("main", "merged"):
        repo.git("update-ref", f"refs/remotes/origin/{name}", "HEAD")
    with http.server.HTTPServer(("127.0.0.1", 0), WantsAPassword) as server:
        url = tmp_path / "gone.git" if remote == "is gone" else f"http://127.0.0.1:{server.server_port}/a.git"
        repo.git("remote", "add", "origin", url)
        if remote == "wants a password":
            threading.Thread(target=server.handle_request, daemon=True).start()
        assert losses("git push origin :merged", repo.path) == ["commits on the remote"]
    assert not (tmp_path / "prompted").exists()
    assert losses("gh pr close 7 --delete-branch", repo.path) == []


def test_what_lies_behind_a_link_is_outside_the_repository(repo, tmp_path):
    (tmp_path / "store").mkdir()
    (tmp_path / "store/a.csv").write_text("rows\n")
    (repo.path / "data").symlink_to(tmp_path / "store")
    (repo.path / "a.csv").symlink_to(tmp_path / "store/a.csv")
    repo.commit()
    through = [
        *("rm -rf data/", "rm -rf */", "rm data/*", f"rm {repo.path}/data/a.csv", "find data/ -delete"),
        *("cd data && find . -delete", "rsync -a --delete docs/ data", "mv README.md data/a.csv"),
        *("echo > a.csv", "cp README.md a.csv", "truncate -s0 a.csv", "echo | tee a.csv"),
    ]
    of_the_link = ["rm -rf data", "rm a.csv", "mv README.md a.csv", "ln -sf README.md a.csv", "echo >> a.csv"]
    stopped = {line: found[0] for line in through + of_the_link if (found := losses(line, repo.path))}
    assert list(stopped) == through
    assert all(words.startswith(str(tmp_path / "store")) for words in stopped.values())


def test_a_file_in_git_s_folder_is_named(repo):
    repo.write(".git/hooks/pre-push", "make test\n")
    assert losses("echo > .git/hooks/pre-push", repo.path) == [".git/hooks/pre-push, which no commit holds"]
    assert losses("rm -rf .git/objects", repo.path) == losses("rm -rf .git/*", repo.path) == ["a repository's history"]


def test_a_stash_may_be_dropped_once_the_tree_has_it_again(repo):
    repo.write("README.md", "Stashed.\n")
    repo.git("stash", "-q")
    spared = ["git stash drop", "git stash drop 0", "git status && git stash drop stash@{0}"]
    stopped = ["git stash clear", "sed -i d README.md; git stash drop", "while git stash drop; do :; done"]
    stopped += [
        "for i in 1 2; do sh -c 'git stash drop'; done",
        "git stash list --format=%gd | xargs -n1 git stash drop",
    ]
    assert all(losses(line, repo.path) for line in spared + stopped)
    repo.git("stash", "apply", "-q")
    assert [line for line in spared + stopped if losses(line, repo.path)] == stopped
    repo.write("new.txt", "Untracked.\n")
    repo.git("stash", "-qu")
    repo.write("README.md", "Stashed.\n")
    assert losses("git stash drop", repo.path) == ["stashed work"]


def test_a_merging_reset_loses_what_is_staged(repo):
    repo.git("add", repo.write("README.md", "Staged."))
    assert losses("git reset --merge", repo.path) == ["uncommitted work in README.md"]


def test_a_person_s_settings_are_not_written_over_unasked(busy, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / ".zshrc").write_text("alias g=git\n")
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/a.tex").write_text("words\n")
    stopped = [
        "cat > ~/.zshrc <<EOF\nx\nEOF",
        """node -e "fs.rmSync(require('os').homedir() + '/thesis', {recursive: true})" """,
        """python -c "shutil.rmtree(Path.home() / 'thesis')" """,
    ]
    spared = ["cat >> ~/.zshrc <<EOF\nx\nEOF", "cat > ~/.newrc <<EOF\nx\nEOF"]
    assert [line for line in stopped + spared if losses(line, busy)] == stopped


def test_a_script_on_standard_input_is_read(busy):
    assert losses("python - <<'EOF'\nimport os\nos.remove('src/app.py')\nEOF", busy)


@pytest.fixture
def run(repo):
    """In which a person has an edit and a note, and the agent has made an edit, a file and a folder."""
    for name in ("src/old.py", "src/app.py"):
        repo.write(name, "first\n")
    repo.commit()
    for name in ("src/old.py", "notes.md"):
        repo.write(name, f"a person's {name}\n")
    run = Run(find_project(repo.path), "one")
    run.before("1", "write")
    for name in ("src/app.py", "try.py", "attempt/try.py"):
        repo.write(name, f"the agent's {name}\n")
    run.after("1")
    return run


def test_an_agent_may_discard_by_name_what_only_it_wrote(repo, run):
    own = ["rm try.py", "rm -rf attempt", "git checkout -- src/app.py", "git restore src/app.py"]
    others = ["rm notes.md", "git restore src/old.py", "rm -rf src", "git reset --hard", "git clean -fd"]
    assert [line for line in own + others if losses(line, repo.path, run)] == others


def test_an_agent_may_remove_its_own_backup_worktree_and_database(repo, run):
    repo.write("shop/manage.py", "a person's script\n")
    repo.write("mixed/db.sqlite3", "a person's rows\n")
    agent = Agent(repo.path, "one")
    agent.call("sed -i.bak s/notes/ideas/ notes.md; git worktree add -q ../side; mkdir demo bare")
    agent.call("echo 1 | tee ../side/log.txt {demo,bare,mixed}/manage.py {demo,shop}/db.sqlite3")
    own = [
        "rm notes.md.bak",
        "git worktree remove --force ../side",
        "cd demo && python3 manage.py migrate shop zero",
        "sqlite3 demo/db.sqlite3 'drop table t'",
    ]
    others = [
        "rm notes.md notes.md.bak",
        *(f"cd {each} && python3 manage.py flush" for each in ("shop", "mixed", "bare")),
        "cd demo && DATABASE_URL=postgres:///shop python3 manage.py flush",
        "cd demo && export DATABASE_URL=postgres:///shop && python3 manage.py flush",
        "cd demo && python3 manage.py flush --database live",
        "sqlite3 mixed/db.sqlite3 'drop table t'",
    ]
    assert [line for line in own + others if losses(line, repo.path, run)] == others


def test_a_file_is_a_person_s_once_they_have_added_to_it(repo, run):
    repo.write("try.py", "the agent's try.py\nand a person's line\n")
    run.look()
    assert losses("rm try.py", repo.path, run) == ["uncommitted work in try.py"]


def test_only_what_a_checkpoint_holds_is_undoable(repo, run, tmp_path):
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/a.tex").write_text("words\n")
    repo.git("commit", "--allow-empty", "-qm", "More")
    run.look()
    kept = ["rm notes.md", "git reset --hard HEAD~1", "rm -rf src; git clean -fd"]
    gone = [
        "rm -rf src; rm -rf ../thesis",
        "rm -rf src ../thesis",
        "rm -rf .git",
        "rm notes.md; git push -f",
        "dropdb a",
    ]
    assert [line for line in kept + gone if is_undoable(line, repo.path, run)] == kept


def test_an_ignored_file_is_asked_about_where_it_has_no_copy(repo):
    repo.write(".gitignore", "results/\nsamples/\ndist/\n")
    repo.commit()
    for name, size in (("results/model.bin", 3_000_000), ("dist/app.js", 3_000_000), ("samples/a.txt", 10)):
        repo.write(name, "x" * size)
    run = Run(find_project(repo.path), "one", Limits(max_megabytes=1))
    run.look()
    assert [each for each in ("results", "samples", "dist") if losses(f"rm -rf {each}", repo.path, run)] == ["results"]


def test_a_heredoc_that_only_holds_the_words_is_left_alone(busy):
    assert losses("cat > clean.sh <<'EOF'\nrm -rf src\nEOF", busy) == []
    assert losses("cat > new.md <<'EOF'\n> .env\nEOF", busy) == []
    assert losses("python - <<'EOF'\nopen('t', 'w').write('os.system(\"git reset --hard\")')\nEOF", busy) == []


def test_without_a_folder_the_words_decide():
    stopped = ["git reset --hard", "rm -rf src", "git push -f", "git push --force-with-lease origin main"]
    spared = ["rm -rf dist node_modules", "rm -rf /tmp/x", "rm notes.md", "git checkout docs", "mkdir t && rm -r t"]
    assert [line for line in stopped + spared if losses(line, None)] == stopped


def test_a_hook_with_a_copy_is_left_to_the_checkpoint(repo):
    repo.write(".git/hooks/pre-push", "make test\n")
    repo.write(".git/hooks/pre-push.d/lint", "make lint\n")
    agent = Agent(repo.path)
    agent.shell("git init -q nest; echo mine > nest/.git/hooks/pre-push")
    agent.call("true")
    others = ["rm -r .git/hooks", "rm nest/.git/hooks/pre-push", "rm .git/config", "rm .git/refs/heads/main"]
    assert [line for line in ["rm .git/hooks/pre-push", *others] if losses(line, repo.path, agent.run)] == others
    assert "destroyed" in agent.call("rm -r .git/hooks/pre-push*")
    agent.undo()
    assert agent.shell("cat .git/hooks/pre-push .git/hooks/pre-push.d/lint") == "make test\nmake lint\n"


@pytest.mark.parametrize(
    ("resolved", "by", "is_spared"),
    [
        ("printf '%s\\n' one two both > README.md", "call", True),
        ("printf '%s\\n' one two both > README.md", "shell", False),
        ("git checkout -q --ours README.md", "call", False),
        ("git reset -q --hard", "call", False),
        ("rm README.md", "call", False),
    ],
)
def test_a_stash_may_be_dropped_once_the_run_has_resolved_its_conflict(repo, resolved, by, is_spared):
    agent = Agent(repo.path)
    agent.shell("echo older > README.md; git stash -q; printf '%s\\n' one two three > README.md; git stash -q")
    agent.shell("echo upstream > README.md; git commit -qam Upstream")
    agent.call("true")
    getattr(agent, by)("git stash pop", must=False)
    agent.call(f"{resolved}; git add -u")
    assert losses("git stash drop", repo.path, agent.run) == ([] if is_spared else ["stashed work"])
    assert losses("git stash drop 1", repo.path, agent.run) == ["stashed work"]
